"""Where the spaces of tracks, grids and maps are drawn. All lengths are in spaces, from the top left."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import ceil, dist, sqrt
from typing import NamedTuple

from petlab.engine import Grid, HexGrid, Map, Track
from petlab.engine.components import Component
from petlab.engine.spaces import Space, Spaces

Point = tuple[float, float]

LONGEST_ROW = 14  # of a track; a longer one winds
WINDING_ROW = 8
SHORT_NAME = 2  # letters that fit beside a track
MAP_GAP = 1.9  # between a map's nearest places: room for a name, and for a link
WIDEST_MAP = 14


class Cell(NamedTuple):
    component: Spaces
    space: Space
    x: float
    y: float
    shape: str  # square, hexagon, step, place or link
    label: str


class Caption(NamedTuple):
    component: Spaces
    x: float
    y: float


class Line(NamedTuple):
    start: Point
    end: Point
    label: str = ""
    is_one_way: bool = False


class Layout(NamedTuple):
    name: str
    width: float
    height: float
    cells: list[Cell]
    lines: Sequence[Line] = ()
    captions: Sequence[Caption] = ()


def layouts(components: Iterable[Component]) -> list[Layout]:
    """A layout for each grid and map among these, and one for all the tracks."""
    components = list(components)
    found = [
        _grid(one) if isinstance(one, Grid) else _map(one)
        for one in components
        if isinstance(one, Grid | Map)
    ]
    tracks = [one for one in components if isinstance(one, Track)]
    return [*found, _tracks(tracks)] if tracks else found


def _grid(grid: Grid) -> Layout:
    is_hex = isinstance(grid, HexGrid)
    points = {}
    for space in grid.spaces:
        column, row = grid.coordinates(space)
        points[space] = (column + row / 2, -row * sqrt(3) / 2) if is_hex else (column, -row)
    points, width, height = _framed(points, 0.5, 0.58 if is_hex else 0.5)
    shape = "hexagon" if is_hex else "square"
    return Layout(grid.name, width, height, [Cell(grid, one, *points[one], shape, one) for one in points])


def _tracks(tracks: list[Track]) -> Layout:
    """One under another, each with its name beside it if all are short, and else above it."""
    is_beside = all(len(track.name) <= SHORT_NAME for track in tracks)
    left, top = float(is_beside), 0.0
    cells, lines, captions = [], [], []
    for track in tracks:
        top += 0 if is_beside else 0.6
        captions.append(Caption(track, 0, top + (0.5 if is_beside else -0.3)))
        points = [
            (left + x + 0.5, top + y + 0.5) for x, y in (_ring if track.loop else _winding)(track.length)
        ]
        cells += [Cell(track, space, *point, "step", str(space)) for space, point in enumerate(points, 1)]
        lines += [Line(*ends) for ends in pairwise(points + points[: track.loop])]
        top = max(y for _, y in points) + 0.5
    name = tracks[0].name if len(tracks) == 1 else "tracks"
    return Layout(name, max(cell.x for cell in cells) + 0.5, top, cells, lines, captions)


def _winding(length: int) -> list[Point]:
    across = length if length <= LONGEST_ROW else max(WINDING_ROW, ceil(sqrt(length)))
    places = (divmod(step, across) for step in range(length))
    return [(across - 1 - column if row % 2 else column, row * 1.2) for row, column in places]


def _ring(length: int) -> list[Point]:
    """Clockwise round a rectangle."""
    down = max(1, length // 6)
    across = max(1, ceil(length / 2) - down)
    points: list[Point] = [*[(x, 0) for x in range(across)], *[(across, y) for y in range(down)]]
    return (points + [(across - x, down - y) for x, y in points])[:length]


def _map(land: Map) -> Layout:
    graph = land.graph
    given = {place: (x, -y) for place, at in graph.nodes(data="pos") if at is not None for x, y in [at]}
    points = given if len(given) == len(graph) else _spread(land.places, tuple(land.links.values()))
    nearest = min(filter(None, (dist(*pair) for pair in combinations(points.values(), 2))), default=1.0)
    span = max(max(axis) - min(axis) for axis in zip(*points.values(), strict=True)) or 1.0
    scale = min(MAP_GAP / nearest, max(WIDEST_MAP, MAP_GAP * sqrt(len(points))) / span)
    points, width, height = _framed(
        {place: (x * scale, y * scale) for place, (x, y) in points.items()}, 0.9, 0.9
    )
    cells = [Cell(land, place, *points[place], "place", str(place)) for place in land.places]
    lines = []
    for name, ends in land.links.items():
        start, end = (points[place] for place in ends)
        edge = graph.edges[ends]
        label = str(edge.get("label", edge.get("weight", "")))
        lines.append(Line(start, end, "" if land.on_links else label, graph.is_directed()))
        if land.on_links:
            share = 0.38 if graph.is_directed() and graph.has_edge(*ends[::-1]) else 0.5
            x, y = (one + (other - one) * share for one, other in zip(start, end, strict=True))
            cells.append(Cell(land, name, x, y, "link", label))
    return Layout(land.name, width, height, cells, lines)


@lru_cache(maxsize=32)
def _spread(places: tuple[Hashable, ...], links: tuple[tuple[Hashable, Hashable], ...]) -> dict[Space, Point]:
    """Of a few spring layouts, the one whose places are least crowded."""
    import networkx as nx

    graph = nx.Graph(links)
    graph.add_nodes_from(places)
    tries = (
        nx.spring_layout(graph, seed=seed, iterations=100) for seed in range(8 if len(places) < 50 else 1)
    )
    best = max(tries, key=lambda at: min((dist(*pair) for pair in combinations(at.values(), 2)), default=0))
    return {place: (float(x), float(y)) for place, (x, y) in best.items()}


def _framed(points: dict[Space, Point], side: float, top: float) -> tuple[dict[Space, Point], float, float]:
    """The points moved into a frame with these margins, and its width and height."""
    xs, ys = zip(*points.values(), strict=True)
    left, above = min(xs) - side, min(ys) - top
    moved = {space: (x - left, y - above) for space, (x, y) in points.items()}
    return moved, max(xs) + side - left, max(ys) + top - above
