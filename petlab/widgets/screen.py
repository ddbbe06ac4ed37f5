"""The one widget that shows petlab's HTML and sends clicks back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from pydantic import BaseModel, Field, ValidationError

from petlab.display.art import art_codes, art_styles
from petlab.display.templating import style_sheet
from petlab.engine import GameDefinition


class Click(BaseModel):
    """What the browser sent. Anyone can send anything, so none of it is to be trusted."""

    act: str = Field(max_length=40)
    value: str = Field(default="", max_length=100_000)
    number: int = -1  # the state number that the page showed
    ms: int | None = None  # since a race was first shown
    fields: dict[str, str] = Field(default={}, max_length=5000)
    file: bytes = b""
    too_big: int | None = None  # the limit that a chosen file was past


class Screen(anywidget.AnyWidget):
    """An element with `data-move` makes that move; one with `data-act` sends that act."""

    _esm = Path(__file__).with_name("screen.js").read_text("utf-8")

    html = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)
    art = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_click: Callable[[Click], None] | None = None) -> None:
        super().__init__(layout={"width": "100%"})
        self._codes: set[str] = set()
        self._on_click = on_click
        self.on_msg(self._received)

    def show(self, html: str, definition: GameDefinition | None = None) -> None:
        """Draw, sending styles and pictures only when they are new."""
        with self.hold_sync():
            self.css = style_sheet(definition)
            if not (codes := art_codes(html)) <= self._codes:
                self._codes |= codes
                self.art = art_styles(self._codes)
            self.html = str(html)

    def download(self, name: str, data: bytes) -> None:
        self.send({"download": name}, [data])

    def go(self, address: str) -> None:
        """Send the browser to another page."""
        self.send({"go": address})

    def remember(self, address: str) -> None:
        """Change the address that a reload opens, without leaving the page."""
        self.send({"address": address})

    def _received(self, widget: object, content: Any, buffers: list[memoryview]) -> None:
        try:
            click = Click.model_validate({**content, "file": bytes(buffers[0]) if buffers else b""})
        except (ValidationError, TypeError):
            return  # not from our page
        if self._on_click:
            self._on_click(click)
