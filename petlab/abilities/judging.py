"""How good an ability is for its owner, from a view alone, so that a bot can play a card it has never seen.

A word's `worth` is in the points of its game's bot. For an effect or a passive it is what one unit brings
the player whom it is done to: its `who`, or else the owner. For a cost it is what one unit loses the owner,
as a negative number. A function `worth(guess, **gaps)` gives the owner's gain outright. For a trigger it is
how often in a round the trigger fires for one player.
"""

from typing import Any

from petlab.abilities.phrases import Phrase
from petlab.abilities.shape import Do, If, Run
from petlab.abilities.using import Power, Reader
from petlab.engine import Move, View

MOST_UNITS = 6  # more of a good thing brings little


class Guess(Reader):
    """Weighs one power for one seat. A game's bot may subclass this, to weigh some effects more closely."""

    def __init__(self, view: View, seat: int, power: Power, them: int | None = None) -> None:
        self.view, self.variant, self.seat, self.power = view, view.variant, seat, power
        self.them = self.order()[-1] if them is None else them
        self.is_forecast = False  # it weighs later uses, when conditions may stand otherwise

    def table(self) -> View:
        return self.view

    def now(self) -> float:
        """What using the ability at once would bring, less its cost."""
        ability = self.power.ability
        return self.steps(ability.steps) + (self.phrase(ability.cost) if ability.cost else 0)

    def lasting(self, rounds: float) -> float:
        """What having the card in play for that many rounds would bring. Its owner declines what harms."""
        ability, self.is_forecast = self.power.ability, True
        if ability.passive:
            return self.phrase(ability.passive) * (0.5 if ability.condition else 1)
        often = self._often(ability.trigger) if ability.trigger else 0.5
        uses = min(often * rounds, 1) if ability.limit == "game" else often * rounds
        return uses * max(self.now(), 0)

    def steps(self, steps: Run) -> float:
        total = 0.0
        for step in steps:
            if isinstance(step, Do):
                values, times = self.counted(step)
                worth = self.phrase(step.effect, values) * min(times or self.is_forecast, MOST_UNITS)
                total += max(worth, 0) if step.optional else worth
            elif isinstance(step, If):
                chance = float(bool(step.condition(self)))
                chance = 0.2 + 0.6 * chance if self.is_forecast else chance
                then, otherwise = min(self.steps(step.then), 1e3), min(self.steps(step.otherwise), 1e3)
                total += chance * then + (1 - chance) * otherwise
            else:
                total += max(map(self.steps, step.options))
        return total

    def phrase(self, phrase: Phrase, values: dict[str, Any] | None = None) -> float:
        """What an effect, a cost or a passive brings the owner."""
        values = values or phrase.values
        if callable(worth := phrase.word.worth):
            return worth(self, **values)
        seats, each = values["who"](self) if "who" in values else ((self.seat,), False)
        gains = [self.to(seat, phrase, values) for seat in seats]
        return sum(gains) if each or phrase.word.role == "passive" else max(gains, default=0)

    def to(self, seat: int, phrase: Phrase, values: dict[str, Any]) -> float:
        """What the owner gains when it is done to that seat."""
        worth = phrase.word.worth
        amount = 0.0 if callable(worth) else worth * min(values.get("n", 1), MOST_UNITS)
        return self.for_owner(seat, amount)

    def for_owner(self, seat: int, gain: float) -> float:
        """A rival's gain is the owner's loss, shared with the other rivals."""
        return gain if seat == self.seat else -gain / max(self.variant.players - 1, 1)

    def _often(self, trigger: Phrase) -> float:
        if callable(worth := trigger.word.worth):
            return worth(self, **trigger.values)
        return worth * (len(trigger.values["who"](self).seats) if "who" in trigger.values else 1)

    def answer(self, move: Move) -> float:
        """The worth of a move in a question of one of the kinds in QUESTIONS. To pass is worth 0."""
        decision, words = self.view.decision, self.variant.abilities.words
        assert decision is not None
        if move.verb == "do":
            return self.steps(words.parse(move.value).steps)
        if move.verb == "pick":
            (effect,) = words.parse(decision.about["step"]).effects
            return self.to(move.target, effect, effect.values)
        return 0.0


QUESTIONS = ("may", "choose", "whom")


def power_asking(view: View, move: Move | None = None) -> Any:
    """The power that a move plays, uses or answers with; or without one, that asks the question."""
    powers = view.variant.abilities
    assert view.decision is not None
    if move is not None:
        return powers.by_name[move.card] if move.card else powers.house[move.value - 1]
    if "card" in (about := view.decision.about):
        return powers.by_name[about["card"]]
    return next(house for house in powers.house if house.name == about["source"])
