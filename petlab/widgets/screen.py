"""The one widget that shows petlab's HTML and sends clicks back."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from petlab.pages.channel import Channel, click_in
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
        self._channel = Channel()
        self._on_click = on_click
        self.on_msg(self._received)

    def show_drawing(self, drawing: Drawing) -> None:
        """Draw, sending styles, pictures and figures only when they are new."""
        with self.hold_sync():
            for name, part in self._channel.parts_of(drawing).items():
                setattr(self, name, part)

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
            case {"kind": "listening", "revision": revision}:
                for message in self._channel.pictures_again():  # perhaps sent before the browser could hear
                    self.send(*message)
                if revision != self._revision:
                    self.send_state([*DRAWN, "_revision"])
                if self._address:
                    self.remember(self._address)
            case _ if answer := self._channel.answer(content):
                self.send(*answer)
            case _:
                self._clicked(content, buffers)

    def _clicked(self, content: Any, buffers: list[memoryview]) -> None:
        if self._on_click and (click := click_in(content, buffers)):
            self._on_click(click)
