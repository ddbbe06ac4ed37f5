"""What passes between a page and whatever shows it: clicks come in, and drawings go out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from petlab.playtest.visit import Visit

Timer = Callable[[float, Callable[[], None]], bool]
"""Calls a function after some seconds. It answers False where nothing keeps time, as in a script."""


class Click(BaseModel):
    """What the browser sent. Anyone can send anything, so none of it is to be trusted."""

    act: str = Field(max_length=40)
    value: str = Field(default="", max_length=100_000)
    number: int = -1  # the state number that the page showed
    ms: int | None = None  # since a race was first shown
    fields: dict[str, str] = Field(default={}, max_length=5000)
    file: bytes = b""
    too_big: int | None = None  # the limit that a chosen file was past
    region: tuple[str, ...] = Field(default=(), max_length=10)  # the inner pages around it, outermost first
    panel: str = Field(default="", max_length=40)  # the `data-panel` around it


class Drawing(NamedTuple):
    html: str = ""
    css: tuple[str, ...] = ()
    figures: Mapping[str, Any] = {}  # plotly's JSON for each `data-figure`


def no_timer(seconds: float, action: Callable[[], None]) -> bool:
    return False


class Window:
    """Where a page is shown. This one shows nothing and keeps what it is sent, which suits a script."""

    is_inner = False

    def __init__(self, visit: Visit | None = None, timer: Timer = no_timer) -> None:
        self.visit, self.timer = visit or Visit(), timer
        self.drawing = Drawing()
        self.address = ""
        self.link = ""
        self.file: tuple[str, bytes] | None = None

    def show(self, drawing: Drawing) -> None:
        self.drawing = drawing

    def download(self, name: str, data: bytes) -> None:
        self.file = name, data

    def offer_link(self, address: str, words: str) -> None:
        """On a published site, show an address for the visitor to send on. `words` say what it holds."""
        self.link = address

    def go(self, address: str) -> None:
        """Send the browser to another page."""
        self.address = address

    def remember(self, address: str) -> None:
        """Change the address that a reload opens, without leaving the page."""
        self.address = address
