"""Boards of squares and of hexagons. A space is named as in chess: "a1" is at the bottom left."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import Any, ClassVar, Self

from petlab.engine.errors import whole
from petlab.engine.spaces import Adjacency, Space, Spaces

MAX_SIDE = len(ascii_lowercase)

Direction = tuple[int, int]  # columns to the right, and rows up


class Grid(Spaces):
    """Squares, `without` any that you leave out. With `diagonals`, corners count as touching.

    >>> field = Grid("field", 3, 3)
    >>> field.neighbours("a1"), field.ray("a1", (1, 1)), len(field.lines(3))
    (('b1', 'a2'), ('b2', 'c3'), 8)
    """

    kind = "grid"
    SIDES: ClassVar[tuple[Direction, ...]] = ((1, 0), (0, 1), (-1, 0), (0, -1))
    CORNERS: ClassVar[tuple[Direction, ...]] = ((1, 1), (-1, 1), (-1, -1), (1, -1))

    def __init__(
        self,
        name: str,
        columns: int,
        rows: int,
        diagonals: bool = False,
        without: Iterable[str] = (),
        marks: Mapping[Space, str] | None = None,
        owner: int | None = None,
    ) -> None:
        self.columns = whole(columns, "A grid's columns", 1, MAX_SIDE)
        self.rows = whole(rows, "A grid's rows", 1, MAX_SIDE)
        self.directions = self.SIDES + (self.CORNERS if diagonals else ())
        adjacent = _touching(self.columns, self.rows, self.directions, frozenset(without))
        super().__init__(name, adjacent, marks, owner)

    def space(self, column: int, row: int) -> str | None:
        """The space at a column and a row, both from 0; None off the grid."""
        name = _name(column, row)
        return name if name in self._adjacent else None

    def coordinates(self, space: str) -> tuple[int, int]:
        """The column and the row of a space, both from 0."""
        return _coordinates(self.checked(space))

    def step(self, space: str, direction: Direction) -> str | None:
        """The space that lies so many columns right and rows up; None off the grid."""
        column, row = self.coordinates(space)
        return self.space(column + direction[0], row + direction[1])

    def ray(self, space: str, direction: Direction) -> tuple[str, ...]:
        """The spaces beyond this one in a direction, as far as the edge or a gap."""
        if (space, direction) not in (rays := self._adjacent.rays):
            further = self.step(space, direction) if any(direction) else None
            rays[space, direction] = (further, *self.ray(further, direction)) if further else ()
        return rays[space, direction]

    def lines(self, length: int) -> tuple[tuple[str, ...], ...]:
        """Every straight line of that many spaces, diagonal ones included."""
        return _lines(self.spaces, self.SIDES + self.CORNERS, length)

    def shape(self) -> dict[str, Any]:
        return super().shape() | {"columns": self.columns, "rows": self.rows}


class HexGrid(Grid):
    """Hexagons in a rhombus: each row is set half a space to the right of the one below.

    >>> hive = HexGrid.hexagon("hive", side=2)
    >>> hive.spaces, len(hive.neighbours("b2"))
    (('b1', 'c1', 'a2', 'b2', 'c2', 'a3', 'b3'), 6)
    """

    kind = "hex grid"
    SIDES = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
    CORNERS = ()

    @classmethod
    def hexagon(
        cls, name: str, side: int, marks: Mapping[Space, str] | None = None, owner: int | None = None
    ) -> Self:
        """One big hexagon, with that many spaces along each side."""
        side = whole(side, "A hexagon's side", 1, MAX_SIDE // 2)
        across = range(2 * side - 1)
        corners = [_name(x, y) for x in across for y in across if not side - 1 <= x + y <= 3 * (side - 1)]
        return cls(name, len(across), len(across), without=corners, marks=marks, owner=owner)


def _name(column: int, row: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}" if 0 <= column < MAX_SIDE else ""


def _coordinates(space: str) -> tuple[int, int]:
    return ord(space[0]) - ord("a"), int(space[1:]) - 1


@lru_cache(maxsize=64)
def _touching(columns: int, rows: int, ways: tuple[Direction, ...], without: frozenset[str]) -> Adjacency:
    places = {_name(x, y): (x, y) for y in range(rows) for x in range(columns) if _name(x, y) not in without}
    return Adjacency(
        (space, tuple(other for right, up in ways if (other := _name(x + right, y + up)) in places))
        for space, (x, y) in places.items()
    )


@lru_cache(maxsize=64)
def _lines(spaces: tuple[str, ...], ways: tuple[Direction, ...], length: int) -> tuple[tuple[str, ...], ...]:
    lines = (
        tuple(_name(x + step * right, y + step * up) for step in range(length))
        for x, y in map(_coordinates, spaces)
        for right, up in ways
        if (right, up) > (0, 0)  # the opposite way would give each line again
    )
    return tuple(dict.fromkeys(filter(set(spaces).issuperset, lines)))
