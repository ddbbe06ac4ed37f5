"""How a game ended, and what that is worth to each seat."""

from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

TURN_CAP = "turn cap"


class _Ending(NamedTuple):
    winners: tuple[int, ...]
    reason: str


class Outcome(_Ending):
    """How a game ended. `reason` is a short phrase that stays the same from game to game.

    It unpacks as `winners, reason`. `scores` has a number for each seat, or is None if the game keeps none.

    >>> Outcome((1,), "last round", scores=(12, 17, 9)).margin
    5
    """

    scores: tuple[float, ...] | None

    def __new__(cls, winners: tuple[int, ...], reason: str, scores: tuple[float, ...] | None = None) -> Self:
        outcome = tuple.__new__(cls, (winners, reason))
        outcome.scores = scores
        return outcome

    @classmethod
    def _make(cls, parts: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*parts)

    @property
    def margin(self) -> float | None:
        """How far the winner's score is from the nearest other. It is 0 for a shared win."""
        if not self.scores or not self.winners or len(self.scores) < 2:
            return None
        if len(self.winners) > 1:
            return 0
        others = list(self.scores)
        winning = others.pop(self.winners[0])
        return min(abs(winning - other) for other in others)

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | ({} if self.scores is None else {"scores": self.scores})

    def __repr__(self) -> str:
        return f"Outcome({', '.join(f'{part}={value!r}' for part, value in self._asdict().items())})"


class GameOver(Exception):
    """Unwinds every suspended rule when a game ends, in mid-chain too."""


def leaders(scores: Iterable[float]) -> tuple[int, ...]:
    """The seats with the highest score.

    >>> leaders([7, 3, 7])
    (0, 2)
    """
    scores = list(scores)
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def as_scores(given: object, players: int) -> tuple[float, ...] | None:
    """A plain number for each seat, or None if that is not what was given."""
    if not isinstance(given, Iterable) or isinstance(given, Mapping | set | frozenset):
        return None
    scores = list(given)
    if len(scores) != players or not all(isinstance(score, Real) and isfinite(score) for score in scores):
        return None
    return tuple(int(score) if isinstance(score, Integral) else float(score) for score in scores)
