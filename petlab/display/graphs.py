"""Reaction and outcome graphs as plotly figures: a row for each node, set in by its layer of causes."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.display import palette
from petlab.display.card_network import network_figure
from petlab.display.palette import figure_text, seat_colour
from petlab.engine.errors import PetlabError
from petlab.engine.words import LETTERS, counted, listed

if TYPE_CHECKING:
    import networkx as nx
    import plotly.graph_objects as go

MAX_ROWS = 150
WRAP = 50

# A role's marker and the tint of its row. The shapes differ, so that colour is never the only signal.
_ROLES = {
    "event": ("circle", "#f1ebdd"),
    "reaction": ("diamond", "#d9e8ff"),
    "blocked": ("square", "#ffdcd4"),
    "unused": ("circle-open", "#f8f5ee"),
    "ending": ("star", "#d9f0cd"),
}


class Row(NamedTuple):
    key: object
    parents: tuple[object, ...]  # the first sets its layer
    text: str
    hover: str
    seat: int | None
    role: str
    click: int
    rule: str = ""


def draw(graph: "nx.DiGraph") -> "go.Figure":
    """A reaction graph, an outcome graph or a card graph as a plotly figure."""
    import plotly.graph_objects as go

    if "games" in getattr(graph, "graph", ()):
        return go.Figure(network_figure(graph))
    if "names" not in getattr(graph, "graph", ()):
        raise PetlabError("draw takes a graph from reaction_graph, outcome_graph or card_graph.")
    return go.Figure(outcome_figure(graph) if "complete" in graph.graph else chain_figure(graph))


def chain_figure(graph: "nx.DiGraph", now: int | None = None) -> dict[str, Any]:
    """Events in order, each hanging from its cause. Clicks give event ids; `now` is framed."""
    return _figure(list(chain_rows(graph)), now, "")


def chain_rows(graph: "nx.DiGraph") -> Iterator[Row]:
    """A row for each event, and under it one for each card that notably did not answer it."""
    for event in sorted(graph):
        node = graph.nodes[event]
        role = "reaction" if node["reaction"] else "event"
        role = {"block": "blocked", "decline": "unused", "silent": "unused", "end": "ending"}.get(
            node["kind"], role
        )
        causes = sorted(graph.pred[event], key=lambda cause: cause != node["cause"])
        hover = "\n".join([f"Rule: {node['rule_text']}", *(silence.why for silence in node["silent"])])
        yield Row(event, tuple(causes), node["text"], hover, node["seat"], role, event, node["rule"])
        for number, silence in enumerate(node["silent"]):
            if silence.notable:
                key, text = (event, number), f"No answer: {silence.why}"
                yield Row(key, (event,), text, silence.why, silence.seat, "unused", event, silence.rule)


def outcome_figure(graph: "nx.DiGraph") -> dict[str, Any]:
    """Each answer under the one before, down to its ending. Clicks give node numbers."""
    root = graph.nodes[0]
    rows = [Row(0, (), root["text"], "", root["seat"], "event", 0), *_outcome_rows(graph, 0)]
    endings = sum(kind == "ending" for _, kind in graph.nodes(data="kind"))
    cap = "" if graph.graph["complete"] else f", before the cap of {graph.graph['cap']} answers was hit"
    return _figure(rows, None, f"{counted(endings, 'different ending')}{cap}")


def _outcome_rows(graph: "nx.DiGraph", choice: int) -> Iterator[Row]:
    seat, names = graph.nodes[choice]["seat"], graph.graph["names"]
    for reached, edge in graph.succ[choice].items():
        node, text = graph.nodes[reached], f"{names[seat]}: {edge['label']}"
        if node["kind"] == "choice":
            yield Row(reached, (choice,), text, node["text"], seat, "reaction", reached)
            yield from _outcome_rows(graph, reached)
        else:
            won = f" ({listed(names[winner] for winner in node['winners'])} wins)" if node["winners"] else ""
            text = f"{text} → {node['text']}{won}"
            yield Row((choice, reached), (choice,), text, "\n".join(node["summary"]), seat, "ending", reached)


def depths_of(rows: list[Row]) -> dict[object, int]:
    """How far each row is set in, by its key."""
    depths: dict[object, int] = {}
    for row in rows:
        depths[row.key] = next((depths[parent] + 1 for parent in row.parents if parent in depths), 0)
    return depths


def _wrapped(text: str, width: int) -> list[str]:
    return [figure_text(part) for line in text.split("\n") for part in textwrap.wrap(line, width)]


def _figure(rows: list[Row], now: int | None, title: str) -> dict[str, Any]:
    if len(rows) > MAX_ROWS:
        title = f"{title}{': ' if title else ''}the first {MAX_ROWS} of {len(rows)} rows"
        rows = rows[:MAX_ROWS]
    depths = depths_of(rows)
    layers = list(depths.values())
    width = max(max(layers, default=0) * 2.9, 20)  # the deepest row keeps two thirds of the page
    gap = width / 32
    labels = [_wrapped(row.text, int(WRAP * (1 - depths[row.key] / width))) for row in rows]
    heights = [13 + 15 * len(label) for label in labels]
    places: dict[object, tuple[int, float]] = {}
    edges: dict[bool, list[tuple[float | None, float | None]]] = {True: [], False: []}
    top = 0
    for row, height in zip(rows, heights, strict=True):
        parents = [places[parent] for parent in row.parents if parent in places]
        layer, middle = places[row.key] = (depths[row.key], top + height / 2)
        for nth, (from_layer, from_middle) in enumerate(parents):
            edges[nth == 0] += [
                (from_layer, from_middle),
                (from_layer, middle),
                (layer, middle),
                (None, None),
            ]
        top += height

    shared = {
        "y": [middle for _, middle in places.values()],
        "customdata": [row.click for row in rows],
        "hovertext": ["<br>".join(_wrapped(row.hover, 50)) for row in rows],
        "hoverinfo": "text",
    }
    is_now = [row.key == now for row in rows]
    bars = {
        **shared,
        "type": "bar",
        "orientation": "h",
        "base": [layer + gap for layer in layers],
        "x": [width - layer - gap for layer in layers],
        "width": [height - 5 for height in heights],
        "marker": {
            "color": [_ROLES[row.role][1] for row in rows],
            "cornerradius": 6,
            "line": {"color": palette.INK, "width": [2.5 * lit for lit in is_now]},
        },
    }
    words = {
        "type": "scatter",
        "mode": "text",
        "x": [layer + gap * 1.4 for layer in layers],
        "y": shared["y"],
        "text": ["<br>".join(label) for label in labels],
        "textposition": "middle right",
        "textfont": {
            "size": 12,
            "color": [palette.MUTED if row.role == "unused" else palette.INK for row in rows],
        },
        "hoverinfo": "skip",
    }
    nodes = {
        **shared,
        "type": "scatter",
        "mode": "markers+text",
        "x": layers,
        "text": ["" if row.seat is None or row.role == "unused" else LETTERS[row.seat] for row in rows],
        "textfont": {"color": "white", "size": 10},
        "marker": {
            "size": [12 if row.role == "unused" else 18 for row in rows],
            "symbol": [_ROLES[row.role][0] for row in rows],
            "color": [palette.MUTED if row.seat is None else seat_colour(row.seat) for row in rows],
            "opacity": 1,
            "line": {"width": [2 * (row.role == "unused") for row in rows]},
        },
    }
    lines = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [layer for layer, _ in points],
            "y": [middle for _, middle in points],
            "line": {"color": "#8d8498", "width": 1.5, "dash": "solid" if main else "dot"},
            "hoverinfo": "skip",
        }
        for main, points in edges.items()
    ]
    margin = 40 if title else 8
    hidden = {"visible": False, "fixedrange": True}
    layout = {
        "template": palette.TEMPLATE,
        "title": {"text": title},
        "height": max(top, 30) + margin + 8,
        # Or the room that an earlier chart in the same plot took for its axes would stay taken.
        "margin": {"l": 6, "r": 6, "t": margin, "b": 8, "autoexpand": False},
        "showlegend": False,
        "hovermode": "closest",
        "xaxis": {**hidden, "range": [-gap, width + 0.1]},
        "yaxis": {**hidden, "range": [max(top, 30), 0]},
    }
    return {"data": [*lines, bars, words, nodes], "layout": layout}
