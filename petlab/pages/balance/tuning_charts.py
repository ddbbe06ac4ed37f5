"""A tuning's charts, as plain data for plotly."""

from math import isfinite
from textwrap import shorten
from typing import Any

from petlab.analysis.provenance import capital, small
from petlab.analysis.tuning.study import Tuning
from petlab.display.palette import GOLD, MUTED, ORANGE, TEAL, figure_text
from petlab.engine.errors import PetlabError, unknown
from petlab.pages.balance.charts import layout_of


def mattered(study: Tuning) -> dict[str, Any]:
    """A bar for each thing that was varied: how far it moves the first target's measure."""
    effects = next(iter(study.effects()), [])
    aim = study.aims()[0]
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": list(range(len(effects))),
        "x": [effect.swing for effect in effects],
        "hovertext": [figure_text(capital(effect.knob.label)) for effect in effects],
        "marker": {"color": TEAL},
        "hovertemplate": "%{hovertext}: %{x}<extra></extra>",
    }
    names = [figure_text(shorten(capital(effect.knob.label), 36, placeholder="…")) for effect in effects]
    upward = {"autorange": "reversed", "tickvals": trace["y"], "ticktext": names}
    layout = layout_of("What mattered", f"How far it moves {figure_text(small(aim.label))}", upward)
    layout["xaxis"]["tickformat"] = _ticks(aim.kind)
    return {"data": [trace], "layout": layout | {"height": 160 + 30 * len(effects)}}


def searched(study: Tuning, name: str) -> dict[str, Any]:
    """Every variant in the order that it was tried, over the band of one target."""
    targets = {target.name: target for target in study.targets}
    if name not in targets:
        raise PetlabError(unknown("target", name, targets))
    readings = {choice: targets[name].read(games) for choice, games in study.rounds.tried.items()}
    aim = readings[study.knobs.unchanged]
    points = [
        (place, choice, reading.found.value)
        for place, (choice, reading) in enumerate(readings.items(), 1)
        if isfinite(reading.found.value)
    ]
    best = next((finalist.choice for finalist in study.finalists()), None)
    groups: dict[str, tuple[dict[str, Any], set[Any]]] = {
        "Tried": ({"color": MUTED, "size": 8}, set(readings) - {best, study.knobs.unchanged}),
        "As it is": ({"color": ORANGE, "size": 11, "symbol": "square"}, {study.knobs.unchanged}),
        "Best": ({"color": TEAL, "size": 17, "symbol": "star"}, {best}),
    }
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": label,
            "x": [place for place, choice, _ in points if choice in choices],
            "y": [value for _, choice, value in points if choice in choices],
            "hovertext": [figure_text(study.words(choice)) for _, choice, _ in points if choice in choices],
            "hovertemplate": "%{hovertext}: %{y}<extra></extra>",
            "marker": marker,
        }
        for label, (marker, choices) in groups.items()
    ]
    reached = [*(value for *_, value in points), *filter(isfinite, (aim.least, aim.most))]
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line": {"width": 0}}
    band |= {"y0": max(aim.least, min(reached)), "y1": min(aim.most, max(reached))}
    upward = {"title": {"text": figure_text(aim.label)}, "tickformat": _ticks(aim.kind)}
    layout = layout_of("The search", "Variants in order; the band is the target", upward)
    layout["legend"] = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}
    return {"data": traces, "layout": layout | {"shapes": [band | {"fillcolor": GOLD, "opacity": 0.35}]}}


def _ticks(kind: str) -> str:
    return ",.3~r" if kind == "amount" else ".1~%"
