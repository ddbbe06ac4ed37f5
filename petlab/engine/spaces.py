"""Components that tokens stand on: what they all share, and tracks and maps. Grids have their own file."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from petlab.engine.components import Component, Token, checked_token
from petlab.engine.errors import PetlabError, SetupError, shorten, unknown, whole

MAX_SPACES = 1000

Space = Any  # a number on a track, a name such as "c3" on a grid, and a node of a map


class Spaces(Component):
    """Spaces that each hold any number of tokens. `marks` gives some a word or an emoji to show."""

    def __init__(
        self,
        name: str,
        adjacent: "Adjacency",
        marks: Mapping[Space, str] | None,
        owner: int | None,
    ) -> None:
        super().__init__(name, owner)
        self._adjacent = adjacent
        self.spaces = tuple(adjacent)
        self.marks = {self.checked(space): mark for space, mark in (marks or {}).items()}
        self.tokens: dict[Space, tuple[Token, ...]] = {}  # by occupied space, the topmost last

    def checked(self, space: Space) -> Space:
        if space not in self._adjacent:
            raise PetlabError(f"On the {self.name}: {unknown('space', space, map(str, self.spaces))}")
        return space

    def at(self, space: Space) -> tuple[Token, ...]:
        """The tokens on a space."""
        return self.tokens.get(self.checked(space), ())

    def owner_at(self, space: Space) -> int | None:
        """The seat whose token is on top there, if any is."""
        tokens = self.tokens.get(space) or self.at(space)
        return tokens[-1].owner if tokens else None

    def find(self, token: Token) -> list[Space]:
        """Every space that holds such a token."""
        return [space for space in self.spaces if token in self.tokens.get(space, ())]

    def where(self, token: Token) -> Space:
        """The space that a token is on, or None."""
        return next(iter(self.find(token)), None)

    @property
    def empty(self) -> list[Space]:
        """The spaces with no token."""
        return [space for space in self.spaces if space not in self.tokens]

    def put(self, token: Token, space: Space) -> None:
        """Add a token."""
        self.tokens[space] = (*self.at(space), checked_token(token))

    def take(self, space: Space, token: Token | None = None) -> Token:
        """Remove a token from a space: the top one, unless you say which."""
        tokens = list(self.at(space))
        if not tokens or (token is not None and token not in tokens):
            raise PetlabError(f"There is no {token or 'token'} on {space} of the {self.name}.")
        taken = tokens.pop(-1 if token is None else tokens.index(token))
        if tokens:
            self.tokens[space] = tuple(tokens)
        else:
            del self.tokens[space]
        return taken

    def move(self, token: Token, space: Space) -> None:
        """Bring a token to a space, from wherever it is. Of several like ones, `take` one and `put` it."""
        self.checked(space)
        self.remove(token)
        self.put(token, space)

    def remove(self, token: Token) -> None:
        """Take a token off, if it is on."""
        if len(found := self.find(token)) > 1:
            raise PetlabError(f"The {self.name} has such a {token} on {len(found)} spaces. Use take(space).")
        if found:
            self.take(found[0], token)

    def clear(self) -> None:
        self.tokens = {}

    def neighbours(self, space: Space) -> tuple[Space, ...]:
        return self._adjacent[self.checked(space)]

    def reach(self, start: Space, through: Iterable[Space] | None = None) -> dict[Space, int]:
        """The steps from `start` to each space that can be reached, if need be only `through` some."""
        allowed = self._adjacent if through is None else set(through)
        steps, queue = {start: 0}, [start]
        for space in queue:
            for other in self.neighbours(space):
                if other in allowed and other not in steps:
                    steps[other] = steps[space] + 1
                    queue.append(other)
        return steps

    def group(self, space: Space) -> list[Space]:
        """A space, and all that are joined to it by tokens of the same owner."""
        owner = self.owner_at(space)
        return list(self.reach(space, [other for other in self.tokens if self.owner_at(other) == owner]))

    def shape(self) -> dict[str, Any]:
        return {"spaces": list(self.spaces)}

    def contents(self) -> dict[str, Any]:
        held = [space for space in self.spaces if space in self.tokens]
        return {
            "tokens": {str(space): [token._asdict() for token in self.tokens[space]] for space in held},
            "marks": {str(space): self.marks[space] for space in self.spaces if space in self.marks},
        }

    def _restore(self, tokens: dict[str, list[dict[str, Any]]], marks: dict[str, str]) -> None:
        named = {str(space): space for space in self.spaces}
        self.marks = {self.checked(named.get(name, name)): str(mark) for name, mark in marks.items()}
        self.clear()
        for name, stack in tokens.items():
            for token in stack:
                self.put(Token(**token), named.get(name, name))


class Adjacency(dict[Space, tuple[Space, ...]]):
    """Which spaces touch. It never changes, so copies of a component share it."""

    @cached_property
    def rays(self) -> dict[tuple[Space, tuple[int, int]], tuple[Space, ...]]:
        """Where a grid keeps the lines that it has worked out."""
        return {}


class Track(Spaces):
    """Spaces in a row, numbered from 1. A token that is not on the track is at 0.

    >>> path, pawn = Track("path", 10), Token(0)
    >>> path.advance(pawn, 4), path.advance(pawn, 9), path.position(Token(1))
    (4, 10, 0)
    """

    kind = "track"

    def __init__(
        self,
        name: str,
        length: int,
        loop: bool = False,
        marks: Mapping[Space, str] | None = None,
        owner: int | None = None,
    ) -> None:
        self.length, self.loop = whole(length, "A track's length", 1, MAX_SPACES), loop
        super().__init__(name, _in_a_row(self.length, loop), marks, owner)

    def position(self, token: Token) -> int:
        for space, tokens in self.tokens.items():
            if token in tokens:
                return int(space)
        return 0

    def advance(self, token: Token, steps: int = 1) -> int:
        """Move a token on, or back, and return where it lands. It stops at either end, except on a loop."""
        space = self.position(token) + steps
        space = (space - 1) % self.length + 1 if self.loop else min(max(space, 0), self.length)
        self.move(token, space)
        return space

    def move(self, token: Token, space: Space) -> None:
        if space == 0:
            self.remove(token)
        else:
            super().move(token, space)

    def shape(self) -> dict[str, Any]:
        return super().shape() | {"loop": self.loop}


@lru_cache(maxsize=256)
def _in_a_row(length: int, loop: bool) -> Adjacency:
    spaces, adjacent = range(1, length + 1), Adjacency()
    for space in spaces:
        beside = [(other - 1) % length + 1 if loop else other for other in (space - 1, space + 1)]
        adjacent[space] = tuple(
            dict.fromkeys(other for other in beside if other in spaces and other != space)
        )
    return adjacent


class Map(Spaces):
    """Places and the links between them, from a networkx graph whose nodes are names or numbers.

    A node's `pos`, as (x, y), says where to draw it, and its `art` marks it. An edge shows its `label` or
    `weight`. With `on_links`, links are spaces too, so that tokens can claim them.

    >>> import networkx as nx
    >>> coast = Map("coast", nx.Graph([("Port", "Mill"), ("Mill", "Peak")]), on_links=True)
    >>> coast.neighbours("Mill"), coast.reach("Port")["Peak"], coast.link("Peak", "Mill")
    (('Port', 'Peak'), 2, 'Mill-Peak')
    """

    kind = "map"

    def __init__(
        self,
        name: str,
        graph: Any,
        on_links: bool = False,
        marks: Mapping[Space, str] | None = None,
        owner: int | None = None,
    ) -> None:
        if not hasattr(graph, "adj") or graph.is_multigraph() or not 1 <= len(graph) <= MAX_SPACES:
            raise SetupError(f"A map takes a networkx Graph or DiGraph of 1 to {MAX_SPACES} places.")
        if odd := [node for node in graph if not isinstance(node, str | int)]:
            raise SetupError(f"A map's places are names or numbers, not {shorten(odd[0])}. Relabel them.")
        self.graph = graph  # shared by every copy, so rules only read it
        self.places = tuple(graph)
        self.links = {f"{one}-{other}": (one, other) for one, other in graph.edges}
        self.on_links = on_links
        adjacent = {place: tuple(graph.adj[place]) for place in graph} | (self.links if on_links else {})
        drawn = {place: art for place, art in graph.nodes(data="art") if art}
        super().__init__(name, Adjacency(adjacent), drawn | dict(marks or {}), owner)

    def link(self, one: Space, other: Space) -> str:
        """The name of the link between two places."""
        if not self.graph.has_edge(one, other):
            raise PetlabError(f"No link of the {self.name} leads from {one} to {other}.")
        return name if (name := f"{one}-{other}") in self.links else f"{other}-{one}"

    def shape(self) -> dict[str, Any]:
        return super().shape() | {"links": [list(ends) for ends in self.links.values()]}
