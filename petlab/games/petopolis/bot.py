"""A bot that plays Petopolis by rules of thumb, and a quick estimate of who is ahead."""

from collections.abc import Sequence
from random import Random
from typing import Any

from petlab.abilities import Guess, Phrase, Power, power_asking
from petlab.bots.calibrated import Calibrated
from petlab.bots.odds import softmax
from petlab.engine import Face, Move, View
from petlab.games.petopolis.abilities import (
    ATTACKS,
    KINDS,
    ON_CARDS,
    ON_EGGS,
    ON_PETS,
    ON_STONES,
    ONE_AT_A_TIME,
    RIVALS_ONLY,
)
from petlab.games.petopolis.board import Board, Yard
from petlab.games.petopolis.cards import PetopolisCard
from petlab.games.petopolis.state import Petopolis
from petlab.games.petopolis.stopping import Leader, actions_to_stop, after_attack
from petlab.games.petopolis.weighing import BENEFITS, Tool, facts_of, main_tool

WIN = 1000.0
URGENT = 40.0  # for stopping a rival who would win at their next hatch
KEEP_A_STONE = 1.2
KEEP_AN_ANSWER = 4.8
# Without a limit, Lucky Find and Field Trip can make each turn longer than the last.
ENOUGH_STONES = 15
ENOUGH_CARDS = 15


def heuristic(view: View, rng: Random) -> Move:
    if len(view.moves) == 1:
        return view.moves[0]
    judge = _Judge(view)
    return max(view.moves, key=lambda move: judge.worth(move) + rng.random() / 4)


def _backs(faces: tuple[Face, ...]) -> list[str]:
    return [face.back for face in faces]


class _Judge:
    """Puts a worth on each move, in points of which a plain pet is about five. Self-play tuned them."""

    def __init__(self, view: View) -> None:
        self.view, (self.seat, self.kind, self.about) = view, view.question
        self.board: Board = view.board
        self.mine: Yard = self.board.seats[self.seat]
        self.goal: int = view.options.mythicals_to_win
        self.cards, self.facts = view.cards, facts_of(view.variant)
        # By seat: the mythicals on the table, eggs included, and those in hand.
        self.laid: list[int] = [
            yard.mythicals + (_backs(yard.eggs).count("mythical") if yard.eggs else 0)
            for yard in self.board.seats
        ]
        self.hands = [_backs(yard.hand) for yard in self.board.seats]
        self.is_attacked = self.kind == "react" and "rival" in self.about
        self.held = self.hands[self.seat].count("mythical")
        self._best_pets: dict[int, tuple[list[str], list[str]]] = {}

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
                return self._blocking(self._tool(move))
            case "play":
                return self._playing(self._tool(move))
            case "use" | "react":
                return self._using(self._tool(move)) + 0.9 * (move.verb == "react")
            case "do" | "pick":
                return _Guess(self, power_asking(self.view)).answer(move)
            case "keep" | "fetch":
                return self._holding(move.value)
            case "nest":
                return self._laying(self.cards[move.value])
            case "discard" | "give":
                return -self._holding(move.value)
        return self._aiming(self._aimed_tool(move), move.target, move.value)

    def _tool(self, move: Move | None) -> Tool:
        if move and move.card:
            return self.facts.tools[move.card]
        power = power_asking(self.view, move)
        return main_tool(power) if power.house else self.facts.tools[power.name]

    def _aimed_tool(self, aim: Move) -> Tool:
        """The attack that is being aimed, which need not be its ability's first."""
        if (tool := self._tool(None)).effect == aim.verb:
            return tool
        values = (effect.values for effect in tool.power.ability.effects)
        return Tool(
            tool.power, next((one for one in values if one.get("attack") == aim.verb), {"attack": aim.verb})
        )

    def _holding(self, name: str) -> float:
        """What a card in hand is worth."""
        if self.cards[name].kind == "mythical":
            return 20 if self.laid[self.seat] + self.held <= self.goal else 8
        return 3 + 10 * self.facts.odds.get(name, self.facts.event_odds.get(name, 0))

    def _playing(self, card: Tool) -> float:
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
            odds = self.facts.odds[card.name]
            return 5 + 9 * odds - 0.4 * (card.name in self.mine.pets) - len(self.mine.pets) / 6
        to_lay = self.goal - self.laid[self.seat]
        if 0 < to_lay <= self.held:
            actions = self.mine.stones + (self.kind == "action")
            return 30 if actions >= to_lay else 2.5
        ability = 20 * self.facts.mythical_odds.get(card.name, 0)
        return ability + (4.3 if to_lay <= 0 else 0.3 * (len(self.mine.pets) - 1))

    def _blocking(self, card: Tool) -> float:
        assert self.board.threat is not None
        aim = self.board.threat.aim
        if aim.verb == "hatch":
            winning = (
                self.mine.eggs[aim.value - 1].back == "mythical" and self.mine.mythicals + 1 >= self.goal
            )
            return -WIN if winning else 0
        return 3 - bool(card.cost) - (card.cost == "stone") if card.is_plain else self._using(card)

    def _using(self, card: Tool) -> float:
        """What an ability would bring now, less its cost."""
        if not card.is_plain:
            return _Guess(self, card.power).now()
        gain = self._attacking(card) if card.effect in ATTACKS else self.benefit(card.effect, card.amount)
        return gain - (card.cost == "stone")

    def benefit(self, effect: str, amount: int) -> float:
        if effect == "draw":
            room = max(ENOUGH_CARDS - len(self.mine.hand), 3)
            return 2 * (min(amount, room) + (self.board.deck_top == "mythical"))
        if effect == "nothing":
            return 0
        stones = self.mine.stones + self.mine.fresh_stones
        gained = amount - (stones if effect == "top up stones" else 0)
        return 4 * max(gained, 0) * max(1 - stones / ENOUGH_STONES, 0)

    def hitting(self, card: Tool, seat: int) -> float:
        """What all of an effect's attacks on one seat would bring."""
        if seat == self.seat and card.effect in (*ON_CARDS, *ON_STONES):
            has = (
                len(self.mine.hand) if card.effect in ON_CARDS else self.mine.stones + self.mine.fresh_stones
            )
            return -3 * min(card.amount, has)
        if card.effect in ONE_AT_A_TIME:
            yard = self.board.seats[seat]
            targets: list[Any] = (
                [name for name in yard.pets if self.cards[name].kind in KINDS[card.only]]
                if card.effect in ON_PETS
                else [at for at, egg in enumerate(yard.eggs, 1) if card.covers(egg.back)]
            )
            return sum(sorted((self._aiming(card, seat, at) for at in targets), reverse=True)[: card.amount])
        best = max([self._aiming(card, seat, at) for at in self._best_targets(card, seat)], default=0)
        return best * (min(card.amount, len(self.hands[seat])) ** 0.5 if card.effect in ON_CARDS else 1)

    def _attacking(self, card: Tool) -> float:
        target = card.target
        if target == "you":
            reach = [self.seat]
        elif card.power.answers and self.is_attacked and target != "each rival":
            reach = [self.about["rival"]]
        else:
            reach = [seat for seat in range(len(self.laid)) if seat != self.seat]
        best = []
        for seat in [*reach, self.seat] if target == "anyone" else reach:
            targets = self._best_targets(card, seat)
            best.append(max([self._aiming(card, seat, at) for at in targets]) if targets else 0)
        return sum(best) if target == "each rival" else max(best)

    def _best_targets(self, card: Tool, seat: int) -> Sequence[str | int | None]:
        """The best target of each back that the card can reach, and the blockers of one who may win."""
        yard = self.board.seats[seat]
        if card.effect in ON_PETS:
            ordinary, mythical = self._best_pets.get(seat) or self._pick_pets(seat)
            return {"ordinary": ordinary, "mythical": mythical}.get(card.only, ordinary + mythical)
        if card.effect in ON_EGGS:
            if not yard.eggs:
                return []
            return [*{egg.back: at for at, egg in enumerate(yard.eggs, 1) if card.covers(egg.back)}.values()]
        if card.effect in ON_CARDS:
            return [back for back in set(self.hands[seat]) if card.covers(back)]
        return [None]

    def _pick_pets(self, seat: int) -> tuple[list[str], list[str]]:
        pets, odds = self.board.seats[seat].pets, self.facts.odds
        if ordinary := [name for name in pets if name in odds]:
            blockers = self.facts.blockers if self.laid[seat] >= self.goal else ()
            ordinary = [max(ordinary, key=odds.__getitem__), *filter(blockers.__contains__, ordinary)]
        self._best_pets[seat] = ordinary, [name for name in pets if name not in odds][:1]
        return self._best_pets[seat]

    def _aiming(self, card: Tool, seat: int, at: str | int | None) -> float:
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
            if effect == "trash":
                return -20 if mythical else -5 - 9 * self.facts.odds[str(at)]
            return 12 if effect == "flip" and mythical and laid >= self.goal else -2

        gain = self._gain(card, yard, at, mythical, laid + self.hands[seat].count("mythical") >= self.goal)
        if mythical and effect in ("trash", "steal", "return"):
            gain += laid
        defenders = self.facts.defenders[effect]
        for name in () if defenders.isdisjoint(yard.pets) else yard.pets:
            if name in defenders and (self.facts.tools[name].cost != "stone" or yard.stones):
                gain = gain / 3 if name in self.facts.blockers else gain - 1.8
        if laid >= self.goal and effect in ONE_AT_A_TIME:
            gain += self._stopping(card, seat, at, mythical)
        return gain + laid / 2

    def _stopping(self, card: Tool, seat: int, at: str | int | None, mythical: bool) -> float:
        """What an attack is worth as the first step in stopping a rival who has laid enough to win."""
        if not (mythical or at in self.facts.blockers):
            return 0
        yard = self.board.seats[seat]
        blockers = tuple([self.facts.tools[name] for name in yard.pets if name in self.facts.blockers])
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

    def _can_hatch_the_rest(self, card: Tool) -> bool:
        """Whether hatching one mythical with this card leaves enough cards and stones to win this turn."""
        hatchers = [
            tool
            for tool in self._other_tools(card)
            if tool.effect == "hatch" and tool.covers("mythical") and tool.target in ("you", "anyone")
        ]
        more = self.goal - self.mine.mythicals - 1
        return self.laid[self.seat] >= self.goal and more <= min(len(hatchers), self._stones_after(card))

    def _other_tools(self, card: Tool) -> list[Tool]:
        """The events and skills that are left for this turn once the card is used."""
        ready = [name for name, used in zip(self.mine.pets, self.mine.used, strict=True) if not used]
        events = [str(face.name) for face in self.mine.hand if face.back == "event"]
        tools = self.facts.tools
        names = events + [name for name in ready if name in tools and tools[name].power.ability.is_action]
        if card.name in names:
            names.remove(card.name)
        return [tools[name] for name in names]

    def _stones_after(self, card: Tool) -> int:
        """The stones that are left to buy actions with once the card is used."""
        if self.seat != self.view.active:
            return 0
        return self.mine.stones - (self.kind == "extra-action") - (card.cost == "stone")

    def _gain(self, card: Tool, yard: Yard, at: str | int | None, mythical: bool, is_close: bool) -> float:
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


class _Guess(Guess):
    """Weighs a sentence by its words, but attacks, cards and stones as the judge does."""

    def __init__(self, judge: _Judge, power: Power) -> None:
        threat = judge.board.threat
        them = threat.attacker if threat else judge.about["rival"] if judge.is_attacked else None
        super().__init__(judge.view, judge.seat, power, them)
        self.judge = judge

    def to(self, seat: int, phrase: Phrase, values: dict[str, Any]) -> float:
        if "attack" in values:
            is_idle = seat == self.seat and values["attack"] in RIVALS_ONLY
            return 0 if is_idle else self.judge.hitting(Tool(self.power, values), seat)  # type: ignore[arg-type]
        if seat == self.seat and phrase.word in BENEFITS:
            return self.judge.benefit(BENEFITS[phrase.word], values.get("n", 0))
        return super().to(seat, phrase, values)


def _chances(state: Petopolis) -> list[float]:
    """Each seat's chance to win. The weights are a logistic fit to games between bots, rounded."""
    return softmax([_log_odds(state, seat) for seat in range(state.players)], scale=0.8)


evaluate = Calibrated(_chances, players=range(2, 8))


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
    facts, different = facts_of(state.variant), dict.fromkeys(card.name for card in table)
    abilities = sum(facts.odds.get(name) or facts.mythical_odds.get(name, 0) for name in different)
    odds += 0.1 * (len(table) - laid) + abilities
    return odds + 0.02 * len(hand) + sum(facts.event_odds.get(card.name, 0) for card in hand)
