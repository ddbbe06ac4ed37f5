"""The balance lab's charts, as plain data for plotly."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, isfinite
from typing import Any

from petlab.display.palette import BLUE, MUTED, ORANGE, TEAL, TEMPLATE, figure_text

BARS = 24


def lengths(turns: Mapping[str, Sequence[int]], turn_name: str) -> dict[str, Any]:
    """How long games run, for one variant or two."""
    every = [length for some in turns.values() for length in some] or [0]
    width = max(1, ceil((max(every) - min(every) + 1) / BARS))
    unit, traces = figure_text(f"{turn_name.lower()}s"), []
    for place, (label, some) in enumerate(turns.items()):
        counts = sorted(Counter(length // width * width for length in some).items())
        colour = TEAL if len(turns) == 1 else (BLUE, ORANGE)[place % 2]
        traces.append(
            {
                "type": "bar",
                "name": figure_text(label),
                "x": [start + (width - 1) / 2 for start, _ in counts],
                "y": [count / len(some) for _, count in counts],
                "hovertext": [
                    f"{start} to {start + width - 1}" if width > 1 else start for start, _ in counts
                ],
                "hovertemplate": f"%{{hovertext}} {unit}: %{{y:.1%}} of games<extra></extra>",
                "marker": {"color": colour, "pattern": {"shape": "/" if place else "", "solidity": 0.75}},
            }
        )
    layout = layout_of(
        "How long games run", f"Length in {unit}", {"title": {"text": "Games"}, "tickformat": ".0%"}
    )
    return {"data": traces, "layout": layout | {"showlegend": len(turns) > 1, "bargap": 0.12}}


def trend(
    option: str, values: Sequence[str], label: str, kind: str, found: Sequence[Sequence[float]]
) -> dict[str, Any]:
    """One measure over the values of an option. `found` holds each mean and its interval."""
    trace = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [figure_text(value) for value in values],
        "y": _plottable([mean for mean, _, _ in found]),
        "error_y": _whiskers(found),
        "line": {"color": TEAL, "width": 3},
        "marker": {"size": 10},
        "hovertemplate": "%{x}: %{y}<extra></extra>",
    }
    axis = {"tickformat": ",.3~r" if kind == "amount" else ".1~%"}
    layout = layout_of(f"{figure_text(label)}, with 95% intervals", figure_text(option), axis)
    layout["xaxis"]["type"] = "category"
    return {"data": [trace], "layout": layout}


def ranking(worths: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    """Cards by worth, the strongest on top."""
    found = list(worths.values())
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": [figure_text(card) for card in worths],
        "x": _plottable([worth[0] for worth in found]),
        "error_x": _whiskers(found),
        "marker": {"color": TEAL},
        "hovertemplate": "%{y}: %{x:+.1%}<extra></extra>",
    }
    layout = layout_of(
        "What each card is worth", "Added win chance", {"autorange": "reversed", "type": "category"}
    )
    layout["xaxis"]["tickformat"] = "+.0%"
    return {"data": [trace], "layout": layout | {"height": 150 + 24 * len(found)}}


def ladder_bars(rungs: Sequence[Any], even: float) -> dict[str, Any]:
    """A bar for each rung, against the even share."""
    wins = [rung.wins for rung in rungs]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [figure_text(f"{rung.bot} against {rung.against}") for rung in rungs],
        "x": _plottable([won.value for won in wins]),
        "error_x": _whiskers(wins),
        "marker": {"color": TEAL},
        "hovertemplate": "%{y}: %{x:.1%}<extra></extra>",
    }
    mark = {"type": "line", "x0": even, "x1": even, "yref": "paper", "y0": 0, "y1": 1}
    layout = {
        "template": TEMPLATE,
        "height": 150 + 44 * len(rungs),
        "title": {"text": "Wins, with 95% intervals"},
        "xaxis": {
            "title": {"text": "The dashed line is an even share"},
            "range": [0, 1],
            "tickformat": ".0%",
        },
        "yaxis": {"type": "category"},
        "shapes": [mark | {"line": {"color": MUTED, "dash": "dash"}}],
    }
    return {"data": [bars], "layout": layout}


def layout_of(title: str, across: str, upward: dict[str, Any]) -> dict[str, Any]:
    return {
        "template": TEMPLATE,
        "height": 320,
        "title": {"text": title},
        "xaxis": {"title": {"text": across}, "fixedrange": True},
        "yaxis": upward | {"fixedrange": True},
        "legend": {"x": 1, "xanchor": "right", "y": 1},
    }


def _whiskers(found: Sequence[Sequence[float]]) -> dict[str, Any]:
    return {
        "array": _plottable([one[2] - one[0] for one in found]),
        "arrayminus": _plottable([one[0] - one[1] for one in found]),
        "thickness": 1.5,
    }


def _plottable(values: Sequence[float]) -> list[float | None]:
    return [value if isfinite(value) else None for value in values]
