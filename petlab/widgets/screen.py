"""The one widget that shows petlab's HTML and sends clicks back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from pydantic import ValidationError

from petlab.display.art import art_codes, art_styles
from petlab.display.templating import style_sheets
from petlab.engine import GameDefinition
from petlab.pages.window import Click as Click
from petlab.pages.window import Drawing


class Screen(anywidget.AnyWidget):
    """An element with `data-move` makes that move; one with `data-act` sends that act."""

    _esm = Path(__file__).with_name("screen.js").read_text("utf-8")

    html = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)
    art = traitlets.Unicode().tag(sync=True)
    figures = traitlets.Dict().tag(sync=True)

    def __init__(self, on_click: Callable[[Click], None] | None = None) -> None:
        super().__init__(layout={"width": "100%"})
        self._codes: set[str] = set()
        self._on_click = on_click
        self.on_msg(self._received)

    def show(self, html: str, definition: GameDefinition | None = None) -> None:
        self.show_drawing(Drawing(str(html), style_sheets(definition)))

    def show_drawing(self, drawing: Drawing) -> None:
        """Draw, sending styles, pictures and figures only when they are new."""
        with self.hold_sync():
            self.css = "\n".join(drawing.css)
            self.figures = dict(drawing.figures)
            if not (codes := art_codes(drawing.html)) <= self._codes:
                self._codes |= codes
                self.art = art_styles(self._codes)
            self.html = drawing.html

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
