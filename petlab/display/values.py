"""How the default table writes a game's public values and its cards' columns, and finds a spot's move."""

from ast import literal_eval
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.engine import Card
from petlab.engine.components import Component
from petlab.engine.plain_data import all_in
from petlab.engine.views import BySeat, PlainBoard, plain

if TYPE_CHECKING:
    from petlab.display.scene import Scene


class SmallTable(NamedTuple):
    """`headings` may be empty. Each row opens with its own name, or with "" if it has none."""

    headings: list[str]
    rows: list[list[str]]


def in_words(value: Any) -> str:
    """
    >>> in_words([3, 0.5, None]), in_words({"is_open": True}), in_words([[1, 2], []])
    ('3, 0.5, none', 'is open: yes', '1, 2; none')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 2):,g}"
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        words = [in_words(item) for item in items]
        if isinstance(value, dict):
            words = [f"{heading(key)}: {said}" for key, said in zip(value, words, strict=True)]
        return ("; " if any(isinstance(item, dict | list) for item in items) else ", ").join(words) or "none"
    return "none" if value is None or value == "" else str(value)


def heading(key: str) -> str:
    """A name or a key. A view has made every key a text, a tuple too.

    >>> heading("last_bid"), heading("(2, 'north')")
    ('last bid', '2, north')
    """
    if key.startswith("("):
        with suppress(ValueError, SyntaxError):
            return in_words(plain(literal_eval(key)))
    return key.replace("_", " ")


def as_table(value: Any) -> SmallTable | None:
    """A dict, or a list of lists or of dicts, as a table. Anything else reads better in words."""
    if not value or not isinstance(value, dict | list):
        return None
    named = [(heading(key), row) for key, row in value.items()] if isinstance(value, dict) else []
    rows = named or [("", row) for row in value]
    if all(isinstance(row, dict) and row for _, row in rows):
        keys = list(dict.fromkeys(key for _, row in rows for key in row))
        cells = [[name, *(in_words(row[key]) if key in row else "" for key in keys)] for name, row in rows]
        return SmallTable(list(map(heading, keys)), cells)
    if all(isinstance(row, list) for _, row in rows) and any(row for _, row in rows):
        return SmallTable([], [[name, *map(in_words, row)] for name, row in rows])
    if named:
        return SmallTable([name for name, _ in named], [["", *(in_words(item) for _, item in named)]])
    return None


def values_at(board: PlainBoard, seat: int | None) -> dict[str, Any]:
    """The public values, components aside, that are shown at a seat or with None in the middle."""
    return {
        name: value if seat is None else value[seat]
        for name, value in board.public.items()
        if isinstance(value, BySeat) == (seat is not None) and not any(True for _ in all_in(value, Component))
    }


def only_move(scene: "Scene | None", on: str) -> dict[str, Any]:
    """What to tell `scene.spot`, so that a click there makes its one move, or is told why not.

    Several moves on one spot stay buttons.
    """
    within = [move for move in scene.offered() if move.on.startswith(on)] if scene else []
    # A whole component is no button while a part of it is one.
    moves = within if on.endswith(":") else [move for move in within if move.on == on]
    return {"on": on} if [move.on for move in moves] in ([], [on]) else {}


class Column(NamedTuple):
    words: str
    number: str  # its value, if that is a number


def own_columns(card: Card) -> list[Column]:
    """The columns that a game has added to its cards. One left at an empty or zero default says nothing."""
    columns = []
    for name, field in type(card).model_fields.items():
        value = getattr(card, name)
        if name in Card.model_fields or (
            not value and (value != 0 or value is False or value == field.default)
        ):
            continue
        said = in_words(card.model_dump(mode="json", include={name})[name])
        if value is True:
            columns.append(Column(heading(name), ""))
        elif isinstance(value, int | float):
            columns.append(Column(f"{heading(name)} {said}", said))
        else:
            columns.append(Column(said, ""))
    return columns
