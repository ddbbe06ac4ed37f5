"""The one widget that shows petlab's HTML and sends clicks back."""

import gzip
from collections.abc import Callable
from importlib.resources import files
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from pydantic import ValidationError

from petlab.display.art import OWN, art_codes, art_styles
from petlab.pages.script import screen_script
from petlab.pages.window import Click, Drawing

DRAWN = ("html", "css", "art", "figures")


def _read(name: str) -> str:
    return (files("petlab") / name).read_text("utf-8")


class Screen(anywidget.AnyWidget):
    """An element with `data-move` makes that move; one with `data-act` sends that act."""

    _esm = screen_script() + _read("widgets/adapter.js")
    _css = _read("widgets/adapter.css")

    html = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)
    art = traitlets.Unicode().tag(sync=True)
    figures = traitlets.Dict().tag(sync=True)
    _own_id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a script which model it has
    _revision = traitlets.Int().tag(sync=True)  # counts changes, to show whether a browser missed one

    def __init__(self, on_click: Callable[[Click], None] | None = None, **options: Any) -> None:
        own_id = options.setdefault("model_id", uuid4().hex)
        super().__init__(_own_id=own_id, _dom_classes=["petlab-screen"], **options)
        self.layout.width = self.layout.width or "100%"
        self._address = ""
        self._codes: set[str] = set()
        self._pictures_sent: set[str] = set()
        self._on_click = on_click
        self.on_msg(self._received)

    def show_drawing(self, drawing: Drawing) -> None:
        """Draw, sending styles, pictures and figures only when they are new."""
        with self.hold_sync():
            self.css = "\n".join(drawing.css)
            self.figures = dict(drawing.figures)
            if not (codes := art_codes(drawing.html)) <= self._codes:
                self._codes |= codes
                self.art = art_styles({code for code in self._codes if not code.startswith(OWN)})
            self.html = drawing.html

    def download(self, name: str, data: bytes) -> None:
        self.send({"download": name}, [data])

    def go(self, address: str) -> None:
        """Send the browser to another page."""
        self.send({"go": address})

    def remember(self, address: str) -> None:
        """Change the address that a reload opens, without leaving the page."""
        self._address = address
        self.send({"address": address})

    @traitlets.observe(*DRAWN)
    def _count_change(self, change: traitlets.Bunch) -> None:
        self._revision += 1

    def _received(self, widget: object, content: Any, buffers: list[memoryview]) -> None:
        match content:
            case {"kind": "need plotly"}:
                script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
                self.send({"kind": "plotly"}, [gzip.compress(script, compresslevel=1)])
            case {"kind": "need picture", "code": str(code)} if code in self._codes:
                self._send_picture(code)
            case {"kind": "listening", "revision": revision}:
                for sent in sorted(self._pictures_sent):  # perhaps before the browser could hear
                    self._send_picture(sent)
                if revision != self._revision:
                    self.send_state([*DRAWN, "_revision"])
                if self._address:
                    self.remember(self._address)
            case _:
                self._clicked(content, buffers)

    def _send_picture(self, code: str) -> None:
        """A designer's pictures are large, so each goes alone: `art` is sent whole at every change."""
        self._pictures_sent.add(code)
        self.send({"kind": "picture", "code": code, "style": art_styles({code})})

    def _clicked(self, content: Any, buffers: list[memoryview]) -> None:
        try:
            click = Click.model_validate({**content, "file": bytes(buffers[0]) if buffers else b""})
        except (ValidationError, TypeError):
            return  # not from our page
        if self._on_click:
            self._on_click(click)
