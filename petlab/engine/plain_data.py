"""Copies a state's plain data, and finds the zones and components in it."""

from collections.abc import Iterator
from typing import Any, TypeVar

from petlab.engine.cards import Card
from petlab.engine.components import Component
from petlab.engine.zones import Zone

Piece = TypeVar("Piece", Zone, Component)

_PIECES = (Zone, Component)
_ATOMS = frozenset({int, float, bool, str, tuple, frozenset, type(None)})


def clone_dict(values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value if type(value) in _ATOMS else _clone(value) for key, value in values.items()}


def _clone(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [item if type(item) in _ATOMS else _clone(item) for item in value]
    if kind is dict:
        return clone_dict(value)
    if isinstance(value, tuple | Card):
        return value
    if hasattr(kind, "copy"):  # zones, sets, and objects that know a faster way
        return value.copy()
    twin = object.__new__(kind)
    twin.__dict__ = clone_dict(value.__dict__)
    return twin


def all_in(value: Any, kind: type[Piece]) -> Iterator[Piece]:
    if isinstance(value, _PIECES):
        if isinstance(value, kind):
            yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) not in _ATOMS:
                yield from all_in(item, kind)
    elif hasattr(value, "__dict__") and not isinstance(value, Card):
        yield from all_in(value.__dict__, kind)
