"""The lessons' figures. Each must have a title and say what its axes measure."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

from petlab.display.palette import INK, SEATS, TEMPLATE, figure_text

# A number, or a number and the two ends of its interval.
Value = float | Sequence[float]
Figure = dict[str, Any]

PATTERNS = ("", "/", ".", "x", "-", "|")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")


def bars(
    series: Mapping[str, Mapping[str, Value]],
    *,
    title: str,
    axis: str,
    percent: bool = False,
    mark: tuple[str, float] | None = None,
) -> Figure:
    """Bars that lie down, so that their names fit a phone. `mark` is a named line across them."""
    data = [
        {
            "type": "bar",
            "orientation": "h",
            "name": figure_text(name),
            "y": [_wrapped(label, 18) for label in values],
            "x": _middles(values),
            "error_x": _errors(values),
            "marker": {"color": SEATS[place % len(SEATS)], "pattern": _pattern(place)},
        }
        for place, (name, values) in enumerate(series.items())
    ]
    rows = len({label for values in series.values() for label in values})
    layout = _layout(title, len(series), 170 + rows * max(48, 22 + 22 * len(series)))
    layout["xaxis"] = _axis(axis, percent)
    layout["yaxis"] = {"type": "category", "autorange": "reversed", "ticksuffix": " ", "fixedrange": True}
    if mark:
        line = {"x0": mark[1], "x1": mark[1], "yref": "paper", "y0": 0, "y1": 1}
        layout |= {"shapes": [_marker(mark[0]) | line], "showlegend": True}
    return {"data": data, "layout": layout}


def lines(
    series: Mapping[str, Mapping[Any, Value]],
    *,
    title: str,
    across: str,
    axis: str,
    percent: bool = False,
    mark: tuple[str, float] | None = None,
) -> Figure:
    """A line for each series. `across` names what its keys are."""
    data = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": figure_text(name),
            "x": [figure_text(key) if isinstance(key, str) else key for key in values],
            "y": _middles(values),
            "error_y": _errors(values),
            "marker": {"symbol": SYMBOLS[place % len(SYMBOLS)], "size": 9},
        }
        for place, (name, values) in enumerate(series.items())
    ]
    layout = _layout(title, len(series), 380)
    layout["xaxis"] = {"title": {"text": _wrapped(across, 40), "standoff": 8}, "fixedrange": True}
    layout["yaxis"] = _axis(axis, percent)
    if mark:
        line = {"y0": mark[1], "y1": mark[1], "xref": "paper", "x0": 0, "x1": 1}
        layout |= {"shapes": [_marker(mark[0]) | line], "showlegend": True}
    return {"data": data, "layout": layout}


def narrowing(series: Mapping[str, Mapping[int, Sequence[float]]], *, title: str, across: str) -> Figure:
    """Each series is a share, with its interval as a band, by the number of trials so far."""
    data: list[dict[str, Any]] = []
    for place, (name, values) in enumerate(series.items()):
        colour, trials = SEATS[place % len(SEATS)], list(values)
        shares, lows, highs = map(list, zip(*values.values(), strict=True))
        band = {"x": trials + trials[::-1], "y": highs + lows[::-1], "fill": "toself", "fillcolor": colour}
        shared = {"type": "scatter", "name": figure_text(name), "line": {"color": colour}}
        marker = {"symbol": SYMBOLS[place % len(SYMBOLS)], "size": 8}
        data += [
            shared | band | {"mode": "lines", "opacity": 0.25, "showlegend": False, "hoverinfo": "skip"},
            shared | {"x": trials, "y": shares, "mode": "lines+markers", "marker": marker},
        ]
    layout = _layout(title, len(series), 340)
    return {"data": data, "layout": layout | {"xaxis": _axis(across, False), "yaxis": _axis("Share", True)}}


def _layout(title: str, series: int, height: int) -> dict[str, Any]:
    return {
        "template": TEMPLATE,
        "title": {"text": _wrapped(title, 40), "y": 1, "yanchor": "top", "pad": {"t": 22}},
        "margin": {"t": 72, "b": 56},
        "height": height + 20 * series,
        "showlegend": series > 1,
        "legend": {
            "orientation": "h",
            "xref": "container",
            "x": 0.02,
            "yref": "container",
            "y": 0,
            "yanchor": "bottom",
        },
    }


def _axis(title: str, percent: bool) -> dict[str, Any]:
    formats = {"tickformat": ".1~%", "hoverformat": ".2~%"} if percent else {"hoverformat": ",.2~f"}
    return {
        "title": {"text": _wrapped(title, 32), "standoff": 8},
        "rangemode": "tozero",
        "fixedrange": True,
        **formats,
    }


def _pattern(place: int) -> dict[str, Any]:
    return {
        "shape": PATTERNS[place % len(PATTERNS)],
        "fillmode": "overlay",
        "fgcolor": "white",
        "solidity": 0.2,
    }


def _marker(name: str) -> dict[str, Any]:
    line = {"color": INK, "dash": "dash", "width": 2}
    return {"type": "line", "line": line, "name": figure_text(name), "showlegend": True}


def _wrapped(text: str, width: int) -> str:
    return "<br>".join(map(figure_text, wrap(text, width)))


def _middles(values: Mapping[Any, Value]) -> list[float]:
    return [value[0] if isinstance(value, Sequence) else value for value in values.values()]


def _errors(values: Mapping[Any, Value]) -> dict[str, Any]:
    spans = [value if isinstance(value, Sequence) else (value,) * 3 for value in values.values()]
    return {
        "visible": any(low != high for _, low, high in spans),
        "array": [high - middle for middle, _, high in spans],
        "arrayminus": [middle - low for middle, low, _ in spans],
        "color": INK,
        "thickness": 1.5,
    }
