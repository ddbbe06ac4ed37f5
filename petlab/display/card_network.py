"""A card graph as a plotly figure that reads at any width.

Cards that are only ever answered stand on the left, and those that answer on the right. An answer to an
answer is an arc beyond them. Across, the scale is the figure's width; down, it is pixels.
"""

from collections.abc import Sequence
from math import pi, sin, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.display import palette
from petlab.display.art import art_address
from petlab.display.palette import figure_text
from petlab.engine.words import counted

if TYPE_CHECKING:
    import networkx as nx

MAX_EDGES = 50
MAX_LABEL = 16
ROW, ART = 54, 34  # pixels
LEFT, RIGHT, CLEAR = 0.12, 0.62, 0.055
STEPS = [step / 24 for step in range(25)]
LOOP_SIGN = "↻"

Point = tuple[float, float]


class _Edge(NamedTuple):
    card: str
    by: str
    weight: float
    games: int
    loop: bool


def network_figure(graph: "nx.DiGraph", only: str | None = None) -> dict[str, Any]:
    """With `only`, the edges of that card. A click on an edge gives its two cards, and on a card that one."""
    every = [
        _Edge(card, by, edge["weight"], edge["games"], edge["loop"])
        for card, by, edge in graph.edges(data=True)
        if only in (None, card, by)
    ]
    edges = _strongest(every)
    places, height = _places(edges)
    heaviest = max((edge.weight for edge in edges), default=1)
    lines = [
        _line(edge, _route(edge, edges, places, height), sqrt(edge.weight / heaviest))
        for edge in sorted(edges, key=lambda edge: edge.weight)
    ]
    hidden = {"visible": False, "fixedrange": True}
    layout = {
        "template": palette.TEMPLATE,
        "title": {"text": _title(graph.graph["games"], edges, len(every)), "font": {"size": 13}},
        "height": height + 72,
        "margin": {"l": 4, "r": 4, "t": 64, "b": 8, "autoexpand": False},
        "showlegend": False,
        "hovermode": "closest",
        "xaxis": {**hidden, "range": [0, 1]},
        "yaxis": {**hidden, "range": [height, 0]},
        "images": [_picture(graph.nodes[card]["art"], place) for card, place in places.items()],
    }
    return {"data": [*lines, *_cards(graph, places)], "layout": layout}


def _strongest(edges: list[_Edge]) -> list[_Edge]:
    """Loops are often rare, and are what a designer looks for, so up to half the room goes to them first."""
    ranked = sorted(edges, key=lambda edge: -edge.weight)
    loops = [edge for edge in ranked if edge.loop][: MAX_EDGES // 2]
    return list(dict.fromkeys([*loops, *ranked]))[:MAX_EDGES]


def _title(games: int, edges: list[_Edge], out_of: int) -> str:
    played = f"{games:,} game{'' if games == 1 else 's'}"
    if not edges:
        return f"No card answered another in {played}."
    shown = f"{len(edges)} of {out_of} pairs" if len(edges) < out_of else counted(out_of, "pair")
    loops = f"<span style='color:{palette.RED}'>{LOOP_SIGN} marks a loop.</span>"
    key = loops if any(edge.loop for edge in edges) else "No loops."
    return f"<b>Card → the card that answered it</b><br>{shown}, from {played}. {key}"


def _places(edges: list[_Edge]) -> tuple[dict[str, Point], int]:
    """Each card stands near those that it meets most, which keeps the thick lines from crossing."""
    right = list(dict.fromkeys(edge.by for edge in edges))
    left = list(dict.fromkeys(edge.card for edge in edges if edge.card not in right))
    height = ROW * max(len(left), len(right), 1)

    def spread(cards: list[str], x: float) -> dict[str, Point]:
        return {card: (x, height * (row + 0.5) / len(cards) - 7) for row, card in enumerate(cards)}

    def pull(card: str) -> float:
        met = [
            (edge.by if edge.card == card else edge.card, edge.weight) for edge in edges if card in edge[:2]
        ]
        return sum(places[other][1] * weight for other, weight in met) / sum(weight for _, weight in met)

    places = spread(left, LEFT) | spread(right, RIGHT)
    for column, x in [(left, LEFT), (right, RIGHT)] * 4:
        places |= spread(sorted(column, key=pull), x)
    return places, height


def _route(edge: _Edge, edges: list[_Edge], places: dict[str, Point], height: int) -> list[Point]:
    (x, start), (_, end) = places[edge.card], places[edge.by]
    if x == LEFT:
        across = [other for other in edges if places[other.card][0] == LEFT]
        start += _port(end, [places[other.by][1] for other in across if other.card == edge.card])
        end += _port(places[edge.card][1], [places[other.card][1] for other in across if other.by == edge.by])
        width = RIGHT - LEFT - 2 * CLEAR
        return [(LEFT + CLEAR + width * t, start + (end - start) * t * t * (3 - 2 * t)) for t in STEPS]
    # An arc leaves below its card's middle and arrives above, and one that goes up swings wider.
    reach = 0.07 + 0.2 * sqrt(abs(end - start) / height) + 0.04 * (end < start)
    start, end = start + 10, end - 10
    return [
        (RIGHT + CLEAR + reach * sin(pi * t), start + (end - start) * sin(pi * t / 2) ** 2) for t in STEPS
    ]


def _port(other_end: float, all_ends: Sequence[float]) -> float:
    """How far from a card's middle a line meets it, so that its lines fan out in order."""
    gap = min(7.0, (ART - 6) / len(all_ends))
    return gap * (sorted(all_ends).index(other_end) - (len(all_ends) - 1) / 2)


def _line(edge: _Edge, route: list[Point], strength: float) -> dict[str, Any]:
    colour = palette.RED if edge.loop else palette.TEAL
    times = f"{edge.weight:,} time{'' if edge.weight == 1 else 's'}, in {edge.games:,} of the games"
    return {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": [round(x, 4) for x, _ in route],
        "y": [round(y, 1) for _, y in route],
        "opacity": round(0.9 if edge.loop else 0.4 + 0.5 * strength, 2),
        "line": {"color": colour, "width": round(1 + 6 * strength, 1), "shape": "spline"},
        "marker": {
            "color": colour,
            "symbol": "arrow-wide",
            "angleref": "previous",
            "size": [0] * (len(route) - 1) + [round(9 + 7 * strength)],
            "opacity": 1,
            "line": {"width": 0},
        },
        "text": [
            f"<b>\u00a0{LOOP_SIGN}</b>" if edge.loop and step == len(route) // 2 else ""
            for step in range(len(route))
        ],
        "textposition": "middle right",
        "textfont": {"color": colour, "size": 16},
        "customdata": [[edge.card, edge.by]] * len(route),
        "hovertext": f"<b>{figure_text(edge.by)}</b> answered <b>{figure_text(edge.card)}</b><br>{times}",
        "hoverinfo": "text",
    }


def _cards(graph: "nx.DiGraph", places: dict[str, Point]) -> list[dict[str, Any]]:
    across = {"type": "scatter", "x": [x for x, _ in places.values()]}
    discs = {
        **across,
        "mode": "markers",
        "y": [y for _, y in places.values()],
        "marker": {"size": ART + 2, "color": "white", "line": {"color": palette.LINE, "width": 1.5}},
        "customdata": [[card] for card in places],
        "hovertext": [
            f"<b>{figure_text(card)}</b><br>answers given: {graph.in_degree(card, 'weight'):,}"
            f"<br>answers met: {graph.out_degree(card, 'weight'):,}"
            for card in places
        ],
        "hoverinfo": "text",
    }
    short = (card if len(card) <= MAX_LABEL else f"{card[: MAX_LABEL - 1]}…" for card in places)
    names = {
        **across,
        "mode": "text",
        "y": [y + ART / 2 + 8 for _, y in places.values()],
        "text": [figure_text(name) for name in short],
        "textfont": {"size": 11, "shadow": "auto"},
        "hoverinfo": "skip",
    }
    return [discs, names]


def _picture(art: str, place: Point) -> dict[str, Any]:
    anchors = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle"}
    return {
        "source": art_address(art),
        "x": place[0],
        "y": place[1],
        "sizex": 0.1,
        "sizey": ART - 4,
        **anchors,
    }
