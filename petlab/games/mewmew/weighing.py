"""How the bot weighs a sentence: by its words, and by how near each player is to going out."""

from typing import Any

from petlab.abilities import QUESTIONS, Guess, Phrase, Power, power_asking
from petlab.engine import Move, View
from petlab.games.mewmew import effects

ABILITY_QUESTIONS = frozenset({*QUESTIONS, "react", "element"})
CARD = 2.0  # turns that a card in hand costs
GOING_OUT = 50.0
ROUNDS_IN_PLAY = 4


class MewGuess(Guess):
    def __init__(self, view: View, seat: int, power: Power, in_hand: bool = False) -> None:
        super().__init__(view, seat, power, None if view.active == seat else view.active)
        self.sizes = [len(place.hand) for place in view.board.seats]
        self.sizes[seat] -= in_hand

    def played(self) -> float:
        """What playing the card brings, beyond being rid of it."""
        return self.now() if self.power.ability.is_action else self.lasting(ROUNDS_IN_PLAY)

    def tallies(self, tally: Phrase, seats: Any) -> dict[int, int]:
        """The card that is weighed will have left the hand."""
        counts = super().tallies(tally, seats)
        if self.seat in counts and counts[self.seat] == len(self.board.seats[self.seat].hand):
            counts[self.seat] = self.sizes[self.seat]
        return counts

    def for_owner(self, seat: int, gain: float) -> float:
        """The fewer cards a rival has, the more their gain is the owner's loss."""
        if seat == self.seat:
            return gain
        nearness = [1 / max(size, 1) for other, size in enumerate(self.sizes) if other != self.seat]
        return -gain / max(self.sizes[seat], 1) / sum(nearness)

    def to(self, seat: int, phrase: Phrase, values: dict[str, Any]) -> float:
        meaning, n, me = phrase.word.meaning, values.get("n", 1), self.seat
        if meaning is effects.discard:
            return self._shedding(seat, n)
        if meaning not in (effects.give, effects.take, effects.swap):
            return super().to(seat, phrase, values)
        if seat == me:
            return 0
        if meaning is effects.swap:
            n = 0 if self.board.seats[seat].called else self.sizes[me] - self.sizes[seat]
        elif meaning is effects.take:
            n = -n
        return self._shedding(me, n) + self._shedding(seat, -n)

    def _shedding(self, seat: int, count: int) -> float:
        if count >= self.sizes[seat] and not self.is_forecast:
            return GOING_OUT if seat == self.seat else -GOING_OUT
        return self.for_owner(seat, CARD * min(count, self.sizes[seat]))


def answer_worth(view: View, move: Move) -> float:
    """The worth of a move in one of the ABILITY_QUESTIONS."""
    seat, _, _ = view.question
    if move.verb == "element":
        rivals = [
            face for other, place in enumerate(view.board.seats) if other != seat for face in place.hand
        ]
        held = [view.cards[face.name].element for face in view.board.seats[seat].hand if face.name]
        seen = [view.cards[face.name].element for face in rivals if face.name]
        return float(held.count(move.value.lower()) - seen.count(move.value.lower()))
    if move.verb == "pass":
        return 0
    if move.verb == "react":
        return MewGuess(view, seat, power_asking(view, move)).now()
    return MewGuess(view, seat, power_asking(view)).answer(move)
