"""Where a game's win chances have been checked, and so may be shown as percentages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from petlab.engine import Options
from petlab.engine.variant import Variant


@dataclass(frozen=True)
class Calibrated:
    """An `evaluate` whose chances were measured to come true, with the stock cards and the usual rules."""

    chances: Callable[[Any], Sequence[float]]
    players: range
    # How many turns of each seat, or rounds, a search should play out before it asks.
    horizon: int = 1

    def __call__(self, state: Any) -> Sequence[float]:
        return self.chances(state)


def is_calibrated(variant: Variant) -> bool:
    """Whether the game's `evaluate` was measured with these players, cards and rules.

    >>> import petlab
    >>> [is_calibrated(petlab.new_game("petz", **rules).variant) for rules in ({}, {"dark_alleys": False})]
    [True, False]
    """
    definition = variant.definition
    changed = variant.options.model_dump(exclude_defaults=True).keys() - Options.model_fields.keys()
    return (
        isinstance(definition.evaluate, Calibrated)
        and variant.players in definition.evaluate.players
        and variant.deck.digest == definition.stock.digest
        and not changed
    )
