"""Python's end of what screen.js reads and sends, be it through a widget or on a published site."""

import gzip
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from petlab.display.art import OWN, art_codes, art_styles
from petlab.pages.window import Click, Drawing

Message = tuple[dict[str, Any], list[bytes]]


class Channel:
    """Knows which pictures one screen has been shown, and so may ask for."""

    def __init__(self) -> None:
        self._art = ""
        self._codes: set[str] = set()
        self._pictures_sent: set[str] = set()

    def parts_of(self, drawing: Drawing) -> dict[str, Any]:
        """What the script reads, by name, in the order in which it should change."""
        if not (codes := art_codes(drawing.html)) <= self._codes:
            self._codes |= codes
            self._art = art_styles({code for code in self._codes if not code.startswith(OWN)})
        css, figures = "\n".join(drawing.css), dict(drawing.figures)
        return {"css": css, "figures": figures, "art": self._art, "html": drawing.html}

    def answer(self, content: Any) -> Message | None:
        """What the script has asked for. None if it has asked for nothing."""
        match content:
            case {"kind": "need plotly"}:
                script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
                return {"kind": "plotly"}, [gzip.compress(script, compresslevel=1)]
            case {"kind": "need picture", "code": str(code)} if code in self._codes:
                return self._picture(code)
        return None

    def pictures_again(self) -> list[Message]:
        return [self._picture(code) for code in sorted(self._pictures_sent)]

    def _picture(self, code: str) -> Message:
        """A designer's pictures are large, so each goes alone: `art` is sent whole at every change."""
        self._pictures_sent.add(code)
        return {"kind": "picture", "code": code, "style": art_styles({code})}, []


def click_in(content: Any, buffers: Sequence[bytes | memoryview]) -> Click | None:
    """None for a message that is not from our page."""
    try:
        return Click.model_validate({**content, "file": bytes(buffers[0]) if buffers else b""})
    except (ValidationError, TypeError):
        return None
