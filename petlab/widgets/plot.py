"""A plotly figure as a light widget that reports clicks."""

import gzip
import json
import logging
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import traitlets

log = logging.getLogger(__name__)


class Plot(anywidget.AnyWidget):
    """Draws a plotly figure, given as a `go.Figure` or a plain dict.

    Unlike plotly's FigureWidget it sends only the figure: the page loads plotly.js once.

    >>> plot = Plot({"data": [{"type": "bar", "y": [2, 5], "customdata": ["Snake", "Tiger"]}]})
    >>> plot.on_click(print)
    >>> plot.click("Tiger")
    Tiger
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    figure = traitlets.Dict().tag(sync=True)

    def __init__(self, figure: Any = None, **options: Any) -> None:
        super().__init__(figure=_plain(figure), **options)
        self._callbacks: list[Callable[[Any], object]] = []
        self.layout.width = self.layout.width or "100%"
        self.layout.min_width = self.layout.min_width or "0"
        self.on_msg(self._receive)

    def show(self, figure: Any) -> None:
        """Draw another figure in place of this one. None clears it."""
        self.figure = _plain(figure)

    def on_click(self, callback: Callable[[Any], object]) -> None:
        """Call back with the customdata of each clicked point that has one. A browser sends it: check it."""
        self._callbacks.append(callback)

    def click(self, customdata: Any) -> None:
        """Act as if a point with this customdata were clicked."""
        for callback in self._callbacks:
            try:
                callback(customdata)
            except Exception:
                log.exception("A click on a plot failed.")

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"kind": "click", "customdata": customdata}:
                self.click(customdata)
            case {"kind": "need plotly"}:
                script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
                self.send({"kind": "plotly"}, [gzip.compress(script, compresslevel=1)])


def _plain(figure: Any) -> dict[str, Any]:
    """A copy made of JSON's types alone."""
    if figure is None:
        return {}
    try:
        text = json.dumps(figure, allow_nan=False)  # spares the kernel plotly's import
    except (TypeError, ValueError):
        from plotly.io.json import to_json_plotly

        text = to_json_plotly(figure)
    return dict(json.loads(text))
