"""Any game's view as named numbers, and those as a vector. They hold only what the seat may know.

Seats are named from the viewer on, "seat+0" being its own, so what is learnt in one seat holds in all.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from petlab.bots.loop import BotLoop
from petlab.bots.random_play import random_bot
from petlab.engine import Face, Move, View
from petlab.engine.components import Component, Counter, Dice, Supply, Token
from petlab.engine.game import Game
from petlab.engine.spaces import Spaces, Track
from petlab.engine.variant import Variant
from petlab.engine.views import PlainBoard, ZoneSeen, plain

PRACTICE_MOVES = 3000
MOST_COLUMNS = 2000
LARGEST = 10.0  # no entry of a vector is further from 0
# Where there are few features, a number with few values also gets a column for each: in Nim, 4 is not near 5.
FEW_FEATURES = 60
FEW_VALUES = 24

Features = dict[str, float]
Vector = NDArray[np.float32]


def view_features(view: View) -> Features:
    """The board, whose turn it is, and what the seat is asked.

    >>> import petlab
    >>> view_features(petlab.new_game("petopolis", seed=1).view(0))["seats seat+1 hand"]
    5
    """
    reader = _Reader(view)
    reader.add("turn", view.turn)
    reader.add("seat", str(view.seat))
    reader.add("active", reader.seat(view.active))
    if isinstance(board := view.board, PlainBoard):
        for zone in board.zones:
            reader.add_zone(zone)
        board = board.public
    for name, part in _parts(board) if _has_parts(board) else [("board", board)]:
        reader.add_part(str(name), part)
    if view.moves:
        _, kind, about = view.question
        reader.add("asked", kind)
        reader.add("about", about)
        reader.found.update({f"may {move.verb}": 1 for move in view.moves})
    return reader.found


def move_features(move: Move, view: View) -> Features:
    """What a move does, with which card, and to whom.

    >>> import petlab
    >>> move_features(Move("take", card="Owl", rival=0), petlab.new_game("petopolis", 3).view(2))
    {'verb=take': 1, 'card=Owl': 1, 'rival=seat+1': 1}
    """
    reader = _Reader(view)
    reader.add("verb", move.verb)
    reader.add("words", move.words or None)
    reader.add("card", move.card or None)
    reader.add("rival", None if move.rival is None else reader.seat(move.rival))
    if move.value is not None:
        reader.add("value", str(plain(move.value)))
        reader.add(move.verb, move.value)
    return reader.found


class _Reader:
    def __init__(self, view: View) -> None:
        self.found: Features = {}
        self._own = view.seat if isinstance(view.seat, int) else 0
        self._players, self._cards = view.players, view.cards

    def seat(self, seat: int | None) -> str:
        return "table" if seat is None else f"seat+{(seat - self._own) % self._players}"

    def add(self, name: str, value: Any) -> None:
        if isinstance(value, int | float):
            self.found[name] = value
        elif isinstance(value, str):
            self._count(f"{name}={value}")
        elif value is None:
            return
        elif isinstance(value, Face):
            self._count(f"{name} back={value.back}")
            self.add(name, value.name)
        elif isinstance(value, Token):
            self._count(f"{name}={self.seat(value.owner)} {value}")
        elif isinstance(value, Component):
            self._add_component(
                name if value.owner is None else f"{value.name} {self.seat(value.owner)}", value
            )
        elif _has_parts(value):
            for key, part in _parts(value):
                self.add(f"{name} {key}", part)
        elif isinstance(value, Sequence):
            self.found[name] = len(value)
            for place, item in enumerate(value):
                self.add(name if self._is_piece(item) else f"{name} {place}", item)
        else:
            self.add(name, plain(value))

    def add_part(self, name: str, part: Any) -> None:
        """A part of the board that is a list with an entry for each seat is read from the viewer on."""
        is_list = isinstance(part, list | tuple) and not _has_parts(part)
        if is_list and len(part) == self._players and not any(map(self._is_piece, part)):
            self._add_by_seat(name, part)
        else:
            self.add(name, part)

    def add_zone(self, zone: ZoneSeen) -> None:
        name = f"{zone.name} {self.seat(zone.owner)}"
        self.add(name, zone.faces)
        if zone.faces and zone.layout != "hand":
            self.add(f"{name} top", zone.faces[-1].name)

    def _add_by_seat(self, name: str, values: Iterable[Any]) -> None:
        for seat, value in enumerate(values):
            self.add(f"{name} {self.seat(seat)}", value)

    def _add_component(self, name: str, component: Component) -> None:
        if isinstance(component, Counter) and component.seats == self._players:
            self._add_by_seat(name, component.values)
        elif isinstance(component, Counter):
            self.add(name, component.values if component.seats else component.value)
        elif isinstance(component, Dice):
            for place, face in enumerate(component):
                self.add(f"{name} {place}", face)
                self._count(f"{name} {'held' if place in component.held else 'free'}={face}")
            self.found.update({f"{name} {place} held": 1 for place in component.held})
        elif isinstance(component, Supply):
            self.add(name, component.tokens)
        elif isinstance(component, Spaces):
            for space, mark in component.marks.items():
                self.add(f"{name} {space} mark", mark)
            for space, tokens in component.tokens.items():
                for token in tokens:
                    self.add(f"{name} {space}", token)
                    self.add(name, token)
                    if isinstance(component, Track):
                        self._count(f"{name} progress {self.seat(token.owner)} {token}", space)
        else:
            self.add(name, component.contents())

    def _is_piece(self, item: Any) -> bool:
        """Cards and tokens are counted, and anything else is known by its place in the list."""
        return isinstance(item, Face | Token) or (isinstance(item, str) and item in self._cards)

    def _count(self, name: str, amount: Any = 1) -> None:
        self.found[name] = self.found.get(name, 0) + amount


def _has_parts(value: Any) -> bool:
    return isinstance(value, dict) or hasattr(value, "_fields") or is_dataclass(value)


def _parts(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, tuple):
        return zip(value._fields, value, strict=True)  # type: ignore[attr-defined]
    return (value if isinstance(value, dict) else vars(value)).items()


class Encoding:
    """Turns features into vectors of one length. A feature that has no column is left out.

    >>> Encoding({"gold": 0.5, "card=Owl": 1}).vector({"gold": 3, "card=Hen": 1}).tolist()
    [1.5, 0.0]
    """

    def __init__(self, scales: Mapping[str, float]) -> None:
        """`scales` has each column's name, and what its feature is multiplied by."""
        self.scales = dict(scales)
        self._columns = {name: (column, scale) for column, (name, scale) in enumerate(scales.items())}
        self._by_value = {name.rpartition(" is ")[0] for name in scales} & scales.keys()

    @classmethod
    def fitted(cls, examples: Iterable[Features]) -> Self:
        """A column for each of the commonest features, scaled so that a usual value is about 1."""
        seen: dict[str, list[float]] = defaultdict(list)
        for example in examples:
            for name, value in example.items():
                seen[name].append(value)
        scales = {}
        for name in sorted(sorted(seen, key=lambda name: (-len(seen[name]), name))[:MOST_COLUMNS]):
            sizes = np.array([value for value in seen[name] if value] or [1], dtype=float)
            scales[name] = float(f"{np.mean(sizes**2) ** -0.5:.3g}")
            if len(seen) <= FEW_FEATURES and 2 < len(values := set(seen[name])) <= FEW_VALUES:
                scales |= {f"{name} is {value:g}": 1.0 for value in sorted(values)}
        return cls(scales)

    def __len__(self) -> int:
        return len(self.scales)

    def vector(self, features: Features) -> Vector:
        entries, columns = [0.0] * len(self), self._columns
        for name, value in features.items():
            if found := columns.get(name):
                scaled = value * found[1]
                entries[found[0]] = (
                    scaled if -LARGEST < scaled < LARGEST else LARGEST * ((scaled > 0) - (scaled < 0))
                )
                if name in self._by_value and (found := columns.get(f"{name} is {value:g}")):
                    entries[found[0]] = 1.0
        return np.array(entries, dtype=np.float32)


def encodings(variant: Variant) -> tuple[Encoding, Encoding]:
    """One for a variant's views and one for its moves, from practice games that are always the same."""
    views: list[Features] = []
    moves: dict[tuple[Any, Move], Features] = {}
    heuristic = variant.definition.heuristic

    def looking(view: View, rng: Random) -> Move:
        views.append(view_features(view))
        for move in view.moves:
            if (view.seat, move) not in moves:
                moves[view.seat, move] = move_features(move, view)
        return (heuristic if heuristic and seed % 2 else random_bot)(view, rng)

    seed = made = 0
    while made < PRACTICE_MOVES:
        game, bots = (
            Game(variant, seed, log=heuristic is not None),
            BotLoop(variant, [looking] * variant.players, seed),
        )
        bots.run(game, limit=PRACTICE_MOVES)
        views += [view_features(game.glance(seat)) for seat in range(variant.players)]
        seed, made = seed + 1, made + bots.decisions + 1
    return Encoding.fitted(views), Encoding.fitted(moves.values())
