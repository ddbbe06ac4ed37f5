"""Win chances over a game, as plain data for plotly."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from petlab.display.palette import GOLD, INK, TEMPLATE, figure_text, seat_colour

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "x", "star")


def chance_figure(
    moments: Sequence[Any],
    turning_points: Sequence[Any],
    names: Sequence[str],
    now: int,
    turn_starts: Sequence[int],
    turn_name: str,
) -> dict[str, Any]:
    """A line for each seat. `now` and `turn_starts` are event ids, and so is what a click reports."""
    bounds = [*turn_starts, max(now, moments[-1].event) + 1]

    def across(event: int) -> float:
        """The turn, and how far through it an event comes."""
        if not (turn := bisect_right(turn_starts, event)):
            return 1.0 if turn_starts else 0.0
        return round(turn + (event - bounds[turn - 1]) / (bounds[turn] - bounds[turn - 1]), 3)

    def upright(start: int, end: int) -> dict[str, Any]:
        return {"x0": across(start), "x1": across(end), "yref": "paper", "y0": 0, "y1": 1}

    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": figure_text(name),
            "x": [across(moment.event) for moment in moments],
            "y": [round(moment.chances[seat], 3) for moment in moments],
            "customdata": [moment.event for moment in moments],
            "text": [figure_text(f"{turn_name.lower()} {moment.turn}") for moment in moments],
            "hovertemplate": f"{figure_text(name)}: %{{y:.0%}} in %{{text}}<extra></extra>",
            "line": {"color": seat_colour(seat), "width": 2.5},
            "marker": {"size": 7, "symbol": SYMBOLS[seat % len(SYMBOLS)]},
        }
        for seat, name in enumerate(names)
    ]
    band = {"type": "rect", "layer": "below", "fillcolor": GOLD, "opacity": 0.3, "line": {"width": 0}}
    shapes = [band | upright(leap.before.event, leap.after.event) for leap in turning_points]
    shapes.append({"type": "line", "line": {"color": INK, "width": 2, "dash": "dot"}} | upright(now, now))
    above = {"yref": "paper", "y": 1, "showarrow": False}
    labels = [
        above
        | {
            "x": (across(leap.before.event) + across(leap.after.event)) / 2,
            "yanchor": "top",
            "text": f"<b>{number}</b>",
            "bgcolor": GOLD,
        }
        for number, leap in enumerate(turning_points, 1)
    ]
    labels.append(above | {"x": across(now), "yanchor": "bottom", "text": "now"})
    start, end = across(0), across(bounds[-1] - 1)
    margin = max(end - start, 1) / 30
    layout = {
        "template": TEMPLATE,
        "height": 360,
        "margin": {"t": 26},
        "xaxis": {
            "title": {"text": figure_text(turn_name), "standoff": 4},
            "range": [start - margin, end + margin],
            "dtick": 1 if end - start < 9 else None,
            "fixedrange": True,
        },
        "yaxis": {"range": [-0.04, 1.1], "tickformat": ".0%", "dtick": 0.25, "fixedrange": True},
        "legend": {"orientation": "h", "y": -0.18},
        "hovermode": "closest",
        "hoverdistance": -1,  # a click anywhere finds the nearest dot
        "shapes": shapes,
        "annotations": labels,
    }
    return {"data": lines, "layout": layout}
