"""A plotly figure as a light widget that reports clicks."""

import logging
from collections.abc import Callable
from typing import Any

import traitlets

from petlab.pages.page import plain_figure
from petlab.widgets.screen import Screen

log = logging.getLogger(__name__)


class Plot(Screen):
    """Draws a plotly figure, given as a `go.Figure` or a plain dict.

    Unlike plotly's FigureWidget it sends only the figure: the page loads plotly.js once.

    >>> plot = Plot({"data": [{"type": "bar", "y": [2, 5], "customdata": ["Snake", "Tiger"]}]})
    >>> plot.on_click(print)
    >>> plot.click("Tiger")
    Tiger
    """

    figure = traitlets.Dict()

    def __init__(self, figure: Any = None, **options: Any) -> None:
        super().__init__(html='<div data-figure="plot" data-point="point"></div>', **options)
        self._callbacks: list[Callable[[Any], object]] = []
        self.layout.min_width = self.layout.min_width or "0"
        self.show(figure)

    def show(self, figure: Any) -> None:
        """Draw another figure in place of this one. None clears it."""
        self.figure = {} if figure is None else plain_figure(figure)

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

    @traitlets.observe("figure")
    def _draw(self, change: traitlets.Bunch) -> None:
        self.figures = {"plot": change.new}

    def _clicked(self, content: Any, buffers: list[memoryview]) -> None:
        match content:
            case {"customdata": customdata}:  # `value` cannot tell 5 from "5"
                self.click(customdata)
