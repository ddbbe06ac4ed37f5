"""A bot that plays Petopolis by rules of thumb, and a quick estimate of who is ahead."""

from random import Random
from typing import NamedTuple

from petlab.bots.odds import softmax
from petlab.engine import Face, Move, View, per_variant
from petlab.engine.variant import Variant
from petlab.games.petopolis.board import Board, Yard
from petlab.games.petopolis.cards import ATTACKS, ON_CARDS, ON_EGGS, ON_PETS, ONE_AT_A_TIME, PetopolisCard
from petlab.games.petopolis.state import Petopolis
from petlab.games.petopolis.stopping import Leader, actions_to_stop, after_attack

WIN = 1000.0
URGENT = 40.0  # for stopping a rival who would win at their next hatch
KEEP_A_STONE = 1.2
KEEP_AN_ANSWER = 4.8
# Without a limit, Lucky Find and Field Trip can make each turn longer than the last.
ENOUGH_STONES = 15

# What a card adds to its owner's log-odds of winning.
EVENT_ODDS = {
    "take card": 0.25,
    "gain stones": 0.19,
    "return": 0.15,
    "trash": 0.17,
    "steal": 0.15,
    "draw": 0.07,
}
SKILL_ODDS = {"take card": 0.26, "draw": 0.17}
TRIGGER_ODDS = {"any": 0.32, "hand": 0.19, "steal": 0.1}


def heuristic(view: View, rng: Random) -> Move:
    if len(view.moves) == 1:
        return view.moves[0]
    judge = _Judge(view)
    return max(view.moves, key=lambda move: judge.worth(move) + rng.random() / 4)


class _Facts(NamedTuple):
    """What the bot knows of the cards before any game."""

    odds: dict[str, float]  # of each pet but the mythicals
    defenders: dict[str, frozenset[str]]  # by attack: the pets that answer it
    answers: frozenset[str]
    blockers: frozenset[str]


@per_variant
def _facts(variant: Variant) -> _Facts:
    cards = variant.deck.by_name.values()
    return _Facts(
        {card.name: _pet_odds(card) for card in cards if card.back == "pet"},
        {attack: frozenset(card.name for card in cards if card.answers(attack)) for attack in ATTACKS},
        frozenset(card.name for card in cards if _is_answer(card)),
        frozenset(card.name for card in cards if card.effect == "block"),
    )


def _is_answer(card: PetopolisCard) -> bool:
    """Whether it is an event that could reach a mythical."""
    reaches = card.effect in ("trash", "steal", "return", "take card") and card.only != "ordinary"
    return reaches and card.kind == "event"


def _backs(faces: tuple[Face, ...]) -> list[str]:
    return [face.back for face in faces]


class _Judge:
    """Puts a worth on each move, in points of which a plain pet is about five. Self-play tuned them."""

    def __init__(self, view: View) -> None:
        assert view.decision is not None
        self.view, self.question = view, view.decision
        self.seat: int = view.decision.seat
        self.board: Board = view.board
        self.mine: Yard = self.board.seats[self.seat]
        self.goal: int = view.options.mythicals_to_win
        self.cards, self.facts = view.cards, _facts(view.variant)
        # By seat: the mythicals on the table, eggs included, and those in hand.
        self.laid = [yard.mythicals + _backs(yard.eggs).count("mythical") for yard in self.board.seats]
        self.hands = [_backs(yard.hand) for yard in self.board.seats]
        self.held = self.hands[self.seat].count("mythical")

    def worth(self, move: Move) -> float:
        match move.verb:
            case "pass":
                return 0.3
            case "end":
                return KEEP_A_STONE
            case "collect":
                return self._collecting()
            case "lay":
                return self._laying(self.cards[move.card])
            case "block":
                return self._blocking(self.cards[move.card])
            case "play":
                return self._playing(self.cards[move.card])
            case "use" | "react":
                card: PetopolisCard = self.cards[move.card]
                return self._using(card) - (card.cost == "stone") + 0.9 * (move.verb == "react")
        return self._aiming(self.cards[self.question.about["card"]], move.target, move.value)

    def _playing(self, card: PetopolisCard) -> float:
        if card.name not in self.facts.answers:
            return self._using(card)
        answers = len([face for face in self.mine.hand if face.name in self.facts.answers])
        return self._using(card) - KEEP_AN_ANSWER / answers

    def _collecting(self) -> float:
        to_lay = self.goal - self.laid[self.seat]
        # Eggs cannot be stolen, so it pays to save up and lay all the missing mythicals in one turn.
        if 0 < to_lay <= self.held and self.mine.stones + 1 < to_lay:
            return 14
        return 1.9 - 0.4 * self.mine.stones if self.mine.stones else 10

    def _laying(self, card: PetopolisCard) -> float:
        if card.kind != "mythical":
            return 5 + 9 * _pet_odds(card) - 0.4 * (card.name in self.mine.pets) - len(self.mine.pets) / 6
        to_lay = self.goal - self.laid[self.seat]
        if 0 < to_lay <= self.held:
            actions = self.mine.stones + (self.question.kind == "action")
            return 30 if actions >= to_lay else 2.5
        return 4.3 if to_lay <= 0 else 0.3 * (len(self.mine.pets) - 1)

    def _blocking(self, card: PetopolisCard) -> float:
        assert self.board.threat is not None
        aim = self.board.threat.aim
        if aim.verb == "hatch":
            winning = (
                self.mine.eggs[aim.value - 1].back == "mythical" and self.mine.mythicals + 1 >= self.goal
            )
            return -WIN if winning else 0
        return 3 - bool(card.cost) - (card.cost == "stone")

    def _using(self, card: PetopolisCard) -> float:
        if card.effect == "draw":
            return 2 * (card.amount + (self.board.deck_top == "mythical"))
        if card.effect in ("gain stones", "top up stones"):
            stones = self.mine.stones + self.mine.fresh_stones
            gained = card.amount - (stones if card.effect == "top up stones" else 0)
            return 4 * gained * max(1 - stones / ENOUGH_STONES, 0)
        if card.effect not in ATTACKS:
            return 0
        seats = range(self.view.players)
        rivals = [self.question.about["rival"]] if self.question.kind == "react" else list(seats)
        rivals = [seat for seat in (seats if card.target == "each rival" else rivals) if seat != self.seat]
        reach = {"you": [self.seat], "anyone": [*rivals, self.seat]}.get(card.target, rivals)
        best = [
            max([self._aiming(card, seat, at) for at in self._best_targets(card, seat)], default=0)
            for seat in reach
        ]
        return sum(best) if card.target == "each rival" else max(best)

    def _best_targets(self, card: PetopolisCard, seat: int) -> list[str | int | None]:
        """The best target of each back that the card can reach, and the blockers of one who may win."""
        yard, odds = self.board.seats[seat], self.facts.odds
        if card.effect in ON_PETS:
            ordinary = [name for name in yard.pets if name in odds] if card.only != "mythical" else []
            if ordinary:
                blockers = self.facts.blockers if self.laid[seat] >= self.goal else ()
                ordinary = [max(ordinary, key=odds.__getitem__), *filter(blockers.__contains__, ordinary)]
            if yard.mythicals and card.only != "ordinary":
                return [*ordinary, next(name for name in yard.pets if name not in odds)]
            return [*ordinary]
        if card.effect in ON_EGGS:
            return [*{egg.back: at for at, egg in enumerate(yard.eggs, 1) if card.covers(egg.back)}.values()]
        if card.effect in ON_CARDS:
            return [back for back in set(self.hands[seat]) if card.covers(back)]
        return [None]

    def _aiming(self, card: PetopolisCard, seat: int, at: str | int | None) -> float:
        yard, effect, laid = self.board.seats[seat], card.effect, self.laid[seat]
        if isinstance(at, int):
            mythical = yard.eggs[at - 1].back == "mythical"
        else:
            mythical = at not in self.facts.odds if effect in ON_PETS else at == "mythical"
        if effect == "hatch" and mythical and yard.mythicals + 1 >= self.goal:
            return WIN if seat == self.seat else -WIN
        if seat == self.seat:
            if effect == "hatch":
                return WIN / 2 if mythical and self._can_hatch_the_rest(card) else -2 if mythical else 1
            # A mythical that is an egg again cannot be taken before it hatches to win.
            return 12 if effect == "flip" and mythical and laid >= self.goal else -2

        gain = self._gain(card, yard, at, mythical, laid + self.hands[seat].count("mythical") >= self.goal)
        if mythical and effect in ("trash", "steal", "return"):
            gain += laid
        defenders = self.facts.defenders[effect]
        for name in () if defenders.isdisjoint(yard.pets) else yard.pets:
            if name in defenders and (self.cards[name].cost != "stone" or yard.stones):
                gain = gain / 3 if self.cards[name].effect == "block" else gain - 1.8
        if laid >= self.goal and effect in ONE_AT_A_TIME:
            gain += self._stopping(card, seat, at, mythical)
        return gain + laid / 2

    def _stopping(self, card: PetopolisCard, seat: int, at: str | int | None, mythical: bool) -> float:
        """What an attack is worth as the first step in stopping a rival who has laid enough to win."""
        if not (mythical or at in self.facts.blockers):
            return 0
        yard = self.board.seats[seat]
        blockers = tuple([self.cards[name] for name in yard.pets if name in self.facts.blockers])
        blocker = next((pet for pet in blockers if pet.name == at), None)
        leader = Leader(yard.mythicals, self.laid[seat] - yard.mythicals, blockers, yard.stones)
        if not (after := after_attack(leader, card, blocker)):
            return 0
        further = actions_to_stop(after, self.goal, self._other_tools(card), self._stones_after(card))
        if further is None:
            return 0
        # Stopping a winner costs a card, so leave an easy stop to whoever moves last before they hatch.
        order = self.view.variant.turn_orders[self.view.active]
        between = [other for other in order[1 : order.index(seat) or None] if other != self.seat]
        if not further and any("event" in self.hands[other] for other in between):
            return 0
        return URGENT - URGENT / 8 * further

    def _can_hatch_the_rest(self, card: PetopolisCard) -> bool:
        """Whether hatching one mythical with this card leaves enough cards and stones to win this turn."""
        hatchers = [
            tool
            for tool in self._other_tools(card)
            if tool.effect == "hatch" and tool.covers("mythical") and tool.target in ("you", "anyone")
        ]
        more = self.goal - self.mine.mythicals - 1
        return self.laid[self.seat] >= self.goal and more <= min(len(hatchers), self._stones_after(card))

    def _other_tools(self, card: PetopolisCard) -> list[PetopolisCard]:
        """The events and skills that are left for this turn once the card is used."""
        ready = [name for name, used in zip(self.mine.pets, self.mine.used, strict=True) if not used]
        events = [str(face.name) for face in self.mine.hand if face.back == "event"]
        names = events + [name for name in ready if self.cards[name].kind == "skill"]
        if card.name in names:
            names.remove(card.name)
        return [self.cards[name] for name in names]

    def _stones_after(self, card: PetopolisCard) -> int:
        """The stones that are left to buy actions with once the card is used."""
        if self.seat != self.view.active:
            return 0
        return self.mine.stones - (self.question.kind == "extra-action") - (card.cost == "stone")

    def _gain(
        self, card: PetopolisCard, yard: Yard, at: str | int | None, mythical: bool, is_close: bool
    ) -> float:
        """What an attack on a rival brings. One who `is_close` holds all the mythicals that they need."""
        match card.effect:
            case "steal" | "take card" if mythical:
                return 13.5 + 8 * is_close
            case "trash" | "discard card" if mythical:
                return (5.5 if card.effect == "trash" else 3) + 8 * is_close
            case "steal" | "trash":
                return (4.9 if card.effect == "steal" else 2.7) + 14 * self.facts.odds[str(at)]
            case "take card":
                return 1.5
            case "flip" if mythical:
                return -2
            case "return":
                return 0 if mythical else 1.5
            case "take stones" | "discard stones":
                stones = min(card.amount, yard.stones + yard.fresh_stones)
                return stones * ((4.1 if card.effect == "take stones" else 1.6) + 1.4 * is_close)
        return 0.2


def evaluate(state: Petopolis) -> list[float]:
    """Each seat's chance to win. The weights are a logistic fit to games between bots, rounded."""
    return softmax([_log_odds(state, seat) for seat in range(state.players)])


def _log_odds(state: Petopolis, seat: int) -> float:
    cards, stones, is_active = state.cards, state.all_stones(seat), seat == state.active
    hand = [cards[card] for card in state.hands[seat]]
    table = [cards[card] for card in (*state.pets[seat], *state.eggs[seat])]
    held, laid = (sum(card.kind == "mythical" for card in zone) for zone in (hand, table))
    to_lay = state.options.mythicals_to_win - laid
    missing = to_lay - held

    odds = 0.4 * held + 0.45 * laid + (0.95 if missing <= 0 else 0.28 if missing == 1 else 0)
    odds += 0.18 * is_active + 0.06 * min(stones, 8) + (0.15 if missing == 1 else 0.08) * min(stones, 3)
    if to_lay <= 0:
        odds += 0.95 + 0.5 * (to_lay < 0 or not state.mythicals(seat))
    elif missing <= 0 and stones + 1 >= to_lay:
        odds += 0.35 + 0.5 * is_active
    different = {card.name: card for card in table if card.kind != "mythical"}
    odds += 0.1 * (len(table) - laid) + sum(map(_pet_odds, different.values()))
    events = [card for card in hand if card.kind == "event" and card.only != "ordinary"]
    return odds + 0.02 * len(hand) + sum(EVENT_ODDS.get(card.effect, 0) for card in events)


def _pet_odds(pet: PetopolisCard) -> float:
    """What a pet adds beyond being one."""
    if pet.kind == "skill":
        return SKILL_ODDS.get(pet.effect, -0.04)
    return TRIGGER_ODDS.get(pet.trigger, 0.02) + 0.15 * (pet.effect == "block")
