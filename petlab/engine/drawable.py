"""Lets games and views draw themselves in a notebook, though the engine knows nothing of drawing."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    # The petlab package sets this as it is imported.
    painter: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return Drawable.painter(self)
