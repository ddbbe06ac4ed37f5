"""Lets games, views and results draw themselves in a notebook, though they know nothing of drawing."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    # The petlab package sets this as it is imported. A subclass may be given one of its own.
    # It takes the subject, and may take the name of another drawing than its picture, such as "chart".
    painter: ClassVar[Callable[..., Any]]
    drawn_as: ClassVar[str] = "game"

    def _repr_html_(self) -> str:
        return str(type(self).painter(self))
