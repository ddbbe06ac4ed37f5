"""A guided first game: a prepared position, and the ideas that it teaches one at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from petlab.engine.views import View


class Idea(NamedTuple):
    """One thing to learn, and the moves that show it, as a saved game writes them. Any order will do.

    `is_true` checks `words` against the learner's view, where more than their moves could make them wrong.
    """

    title: str
    words: str
    moves: Sequence[str]
    is_true: Callable[[View], bool] | None = None


@dataclass(frozen=True, kw_only=True)
class Guide:
    """A game for two. The learner has seat A, and the tutor seat B.

    `tutor` has the tutor's moves by turn. It makes the first that is on offer, or else a usual bot's.
    `farewell` is for the last screen, and says what a whole game adds.
    """

    position: Mapping[str, Any]
    options: Mapping[str, Any] = field(default_factory=dict)
    ideas: Sequence[Idea]
    tutor: Mapping[int, Sequence[str]]
    farewell: str
