"""Lets games and views draw themselves in a notebook, though the engine knows nothing of drawing."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    # The petlab package sets this as it is imported. A subclass may be given one of its own.
    painter: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return type(self).painter(self)
