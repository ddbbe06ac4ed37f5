"""Interludes: stretches of play that a game tells in slides of its own, such as a podium.

They are made from the record and add nothing to it. Whoever shares the screen may see them.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple


class CloseUp(NamedTuple):
    """A page on which to look into what a slide shows. Unlike a slide, it may show its seat's hand."""

    label: str
    page: str  # "package.module:Class", which is called with a window and the subject
    subject: object


class Slide(NamedTuple):
    """What takes the board's place, and what the prompt says meanwhile."""

    words: str
    draw: Callable[[], str]
    beats: float = 1  # how long it stays, in pauses of the table's pace
    close_up: CloseUp | None = None


class Interlude(NamedTuple):
    """Its slides play by themselves. Once it `is_whole`, the last one waits for a click."""

    key: Hashable  # the same in every seat's view, and as the interlude grows
    seat: int | None  # whom it is for; None is everyone
    first: int  # the ids of the events that it tells
    last: int
    is_whole: bool
    slides: Callable[[Any], Sequence[Slide]]  # given the game: those that are settled by now
