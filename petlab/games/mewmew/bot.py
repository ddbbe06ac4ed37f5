"""A bot that weighs the hand that each play leaves, and an estimate of who is ahead."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from petlab.bots.calibrated import Calibrated
from petlab.bots.odds import softmax
from petlab.engine import Move, View, per_variant
from petlab.engine.variant import Variant
from petlab.games.mewmew.beating import LEAD, OPEN_PILE, Challenge, best_friend, set_by, why_not
from petlab.games.mewmew.board import Board
from petlab.games.mewmew.cards import ELEMENTS, MewMewCard
from petlab.games.mewmew.menus import card_index
from petlab.games.mewmew.state import MewMew
from petlab.games.mewmew.weighing import ABILITY_QUESTIONS, MewGuess, answer_worth

WIN = 100.0
ODDS_OF_A_TURN = 0.25  # in log-odds of winning; a logistic fit to games between bots

Hand = Sequence[MewMewCard]


class Weights(NamedTuple):
    """What things are worth, roughly in turns. The values were tuned by play between bots."""

    animal: float = 1.51  # to be rid of any animal
    weakness: float = 2.5  # and more, the weaker it is
    giant: float = 0.0
    tiny: float = 0.25
    stampede: float = 0.6  # to be rid of one
    shield: float = -0.04
    woof: float = 0.54
    lone_cat: float = 0.72  # a Cat kept beside a Woof
    leader: float = 1.08  # a card that wins the lead
    lead: float = 1.27
    stall: float = 1.39  # the next player having to draw
    stall_last: float = 1.87  # and more, if they are about to go out
    draw: float = 1.04
    hero: float = 0.11  # blocking a Trap
    cut_in: float = 0.8  # taking a rival's turn
    cut_in_last: float = 1.05  # and more, if they are about to go out
    last_card: float = 1.93  # a last card that fits on almost anything


WEIGHTS = Weights()


def heuristic(view: View, rng: Random, weights: Weights = WEIGHTS) -> Move:
    if len(view.moves) == 1:
        return view.moves[0]
    judge = _Judge(view, weights)
    if judge.question.kind in ABILITY_QUESTIONS:
        return max(view.moves, key=lambda move: answer_worth(view, move) + rng.random() / 1000)
    return max(view.moves, key=lambda move: judge.worth(move) + rng.random() / 1000)


def _without(hand: Hand, *cards: MewMewCard) -> list[MewMewCard]:
    rest = list(hand)
    for card in cards:
        for place, held in enumerate(rest):
            if held is card:
                del rest[place]
                break
    return rest


def _weight(animal: MewMewCard, weights: Weights) -> float:
    strength = (animal.rank - 1 + ELEMENTS.index(animal.element) / 4) / 10
    quirk = weights.giant if animal.trait == "giant" else weights.tiny if animal.trait == "tiny" else 0
    return weights.animal + weights.weakness * max(1 - strength, 0) + quirk


@per_variant
def _loads(variant: Variant, weights: Weights) -> dict[str, float]:
    """The weight of each animal, by name."""
    return {card.name: _weight(card, weights) for card in variant.cards if card.kind == "animal"}


@per_variant
def _copies(variant: Variant) -> dict[str, list[int]]:
    copies: dict[str, list[int]] = {}
    for number, name in enumerate(variant.names):
        copies.setdefault(name, []).append(number)
    return copies


def burden(hand: Hand, weights: Weights, loads: dict[str, float], exact_combo: bool) -> tuple[float, int]:
    """About how many turns a hand will take, and how many of its plays no Trap or Scratch can make free."""
    kinds = [card.kind for card in hand if card.name not in loads]
    animals = [card for card in hand if card.name in loads]
    woofs, shields = kinds.count("woof"), kinds.count("shield")
    cut_ins = kinds.count("trap") + kinds.count("scratch")
    cats = [card.trait for card in animals].count("cat") if woofs else 0
    if cats >= 2 and (not exact_combo or len(hand) == 3):
        return -1, 1 - cut_ins
    for _ in range(woofs):
        packs = dict.fromkeys(ELEMENTS, 0.0)
        for card in animals:
            packs[card.element] += loads[card.name]
        pack = max(packs, key=packs.__getitem__)
        animals = [card for card in animals if card.element != pack]
    left = [loads[card.name] for card in animals]
    if shields:
        left = sorted(left)[:-shields]
    stampedes = kinds.count("stampede") + kinds.count("special")  # as easy to be rid of
    leaders = cut_ins + kinds.count("hurricane") + kinds.count("crossing")
    turns = sum(left) - weights.leader * leaders - weights.lone_cat * cats
    turns += weights.stampede * stampedes + weights.shield * shields + weights.woof * woofs
    plays = len(left) + woofs + shields + stampedes - cut_ins
    return turns - weights.last_card * (plays <= 1 and not left), plays + leaders - cut_ins


class _Judge:
    """Puts a worth on each move: the fewer turns it leaves to go, the better."""

    def __init__(self, view: View, weights: Weights) -> None:
        assert view.decision is not None
        self.view, self.question, self.seat, self.weights = view, view.decision, view.decision.seat, weights
        self.board: Board = view.board
        self.cards, self.options, self.loads = view.cards, view.options, _loads(view.variant, weights)
        self.hand = self._known(self.seat)
        self.step = 1 if self.board.clockwise else -1
        self.sizes = [len(place.hand) for place in self.board.seats]
        self._unseen: set[int] | None = None

    def worth(self, move: Move) -> float:
        weights, hand = self.weights, self.hand
        card = self.cards[move.card] if move.card else None
        rest = _without(hand, card) if card else hand
        match move.verb:
            case "combo" | "call" | "bust" | "woof":
                return 2 * WIN
            case "count" | "hush":
                return -WIN
            case "pass" | "slap":
                return self._keeping(hand)
            case "draw":
                return self._keeping(hand) - weights.draw
            case "block":
                leads = ((self.board.last_player or 0) + self.step) % self.view.players == self.seat
                return weights.hero + (self._leading(rest) if leads else self._keeping(rest))
            case "give" | "discard":
                return self._keeping(rest)
            case "swap":
                return self._their_hand(move.rival or 0)
            case "blow":
                return float(move.value == "give")
            case "tuck" if card:
                return self._setting(rest, set_by(card, "tuck-beat"))
            case "bring" | "done" if self.question.kind == "friends":
                return self._bringing(card)
            case "play" if card:
                return self._playing(card, rest, move) + (self._ability(card) if card.ability and rest else 0)
        return self._setting(hand, OPEN_PILE)

    def _ability(self, card: MewMewCard) -> float:
        power = self.view.variant.abilities.by_name[card.name]
        return MewGuess(self.view, self.seat, power, in_hand=True).played()

    def _playing(self, card: MewMewCard, rest: Hand, move: Move) -> float:
        if not rest:
            return WIN
        if card.kind == "animal":
            return self._setting(rest, set_by(card, "stronger"))
        animals = [held for held in rest if held.kind == "animal"]
        match card.kind:
            case "special":
                return self._setting(
                    rest, OPEN_PILE if self.board.challenge == LEAD else self.board.challenge
                )
            case "stampede":
                return self._setting(rest, Challenge("stampede-lock", element=card.element), -self.step)
            case "shield":
                tucks = [self._setting(_without(rest, one), set_by(one, "tuck-beat")) for one in animals]
                return max([*tucks, self._setting(rest, OPEN_PILE)])
            case "woof":
                firsts = {one.element: one for one in animals if self._may_go_first(one)}
                packs = [self._with_pack(rest, [one]) for one in firsts.values()]
                return max(packs, default=self._setting(rest, OPEN_PILE))
            case "crossing":
                rivals = [seat for seat, place in enumerate(self.board.seats) if not place.called]
                swaps = [self._their_hand(seat) for seat in rivals if seat != self.seat]
                return max(swaps, default=-WIN) + self.weights.lead
        worth = self._leading(_without(rest, self.cards[move.value]) if move.value else rest)
        if card.kind in ("trap", "scratch") and worth < WIN / 4 and self._would_only_stall():
            return -WIN / 2
        if move.by is not None:
            urgent = len(self.board.seats[self.view.active].hand) <= 1
            worth += self.weights.cut_in + self.weights.cut_in_last * urgent
        elif self.board.challenge == LEAD and worth < WIN / 4:
            worth -= self.weights.lead
        return worth + bool(move.value) / 2

    def _would_only_stall(self) -> bool:
        """Whether a Trap now would only interrupt a lead, and be drawn again at once."""
        return self.options.reshuffle_traps and self.board.challenge == LEAD and self.board.wild < 2

    def _may_go_first(self, friend: MewMewCard) -> bool:
        top, options = self.board.challenge, self.options
        if options.woof_must_beat:
            return not why_not(friend, top, options.elephant_on_elephant)
        return top.lock in ("", friend.element)

    def _bringing(self, friend: MewMewCard | None) -> float:
        chosen = [self.cards[name] for name in self.question.about.get("cards", ())]
        if friend:
            return self._with_pack(self.hand, [*chosen, friend])
        asks = set_by(best_friend(chosen), "woof-beat") if chosen else OPEN_PILE
        return self._setting(_without(self.hand, *chosen), asks) - 0.01

    def _with_pack(self, hand: Hand, chosen: Hand) -> float:
        pack = [card for card in hand if card.kind == "animal" and card.element == chosen[0].element]
        return self._setting(_without(hand, *pack), set_by(best_friend(pack), "woof-beat"))

    def _burden(self, hand: Hand) -> tuple[float, int]:
        return burden(hand, self.weights, self.loads, self.options.combo_exact_hand)

    def _keeping(self, hand: Hand) -> float:
        return -self._burden(hand)[0] if hand else WIN

    def _leading(self, hand: Hand) -> float:
        return self._with_lead(*self._burden(hand)) if hand else WIN

    def _with_lead(self, turns: float, plays: int) -> float:
        return WIN / 3 if plays <= 1 and self.options.interrupts else self.weights.lead - turns

    def _setting(self, hand: Hand, challenge: Challenge, step: int = 0) -> float:
        """The worth of keeping this hand while the others face this challenge."""
        if not hand:
            return WIN
        weights, sizes = self.weights, self.sizes
        turns, plays = self._burden(hand)
        if plays <= 0 and self.options.interrupts:
            return WIN / 2  # every play that is left has a Trap or a Scratch to win it the lead
        unseen = self._unseen or self._unseen_cards()
        misses = 1 - len(card_index(self.view.variant).meeting(challenge) & unseen) / len(unseen)
        following = sizes[(self.seat + (step or self.step)) % len(sizes)]
        others = sum(sizes) - sizes[self.seat]
        stall = weights.stall + weights.stall_last / following**2
        return float(
            misses**following * stall + misses**others * (self._with_lead(turns, plays) + turns) - turns
        )

    def _their_hand(self, rival: int) -> float:
        known = self._known(rival)
        unknown = len(self.board.seats[rival].hand) - len(known)
        return (self._keeping(known) if known else 0) - self.weights.animal * unknown

    def _known(self, seat: int) -> list[MewMewCard]:
        return [self.cards[face.name] for face in self.board.seats[seat].hand if face.name]

    def _unseen_cards(self) -> set[int]:
        copies = _copies(self.view.variant)
        self._unseen = unseen = set(range(len(self.view.variant.names)))
        for name in (*self.board.sanctuary, *self.board.cleared, *[card.name for card in self.hand]):
            for copy in copies[name]:
                if copy in unseen:
                    unseen.remove(copy)
                    break
        return unseen


def _chances(state: MewMew) -> list[float]:
    """Each seat's chance to win, from the turns that its hand will take."""
    loads, exact_combo = _loads(state.variant, WEIGHTS), state.options.combo_exact_hand
    scores = [
        WEIGHTS.lead * (seat == state.next_seat and state.challenge == LEAD)
        - burden([state.cards[card] for card in hand], WEIGHTS, loads, exact_combo)[0]
        for seat, hand in enumerate(state.hands)
    ]
    return softmax(scores, ODDS_OF_A_TURN)


# Hands say little of who will get the lead, so a search does better to play on for a while.
evaluate = Calibrated(_chances, players=range(2, 8), horizon=20)
