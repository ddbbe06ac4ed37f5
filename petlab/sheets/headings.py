"""Finds the row of headings in a tab, and which column each heading means."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from petlab.sheets.columns import key

# How far down a tab the headings may stand, in rows that are not empty.
SEARCHED_ROWS = 30

SYNONYMS = {
    "name": ("title", "card", "card name", "card title", "cardname"),
    "count": ("qty", "quantity", "copies", "duplication", "number of copies", "no of copies", "card count"),
    "text": ("description", "effect", "instructions", "rules text", "rules", "card text", "ability"),
    "art": ("emoji", "icon"),
    "kind": ("type", "card type", "category"),
    "type": ("kind", "card type", "category"),
    "colour": ("color",),
    "color": ("colour",),
}


class Headings(NamedTuple):
    """`line` is the headings' index among a tab's rows; `places` has every place that claims a column."""

    line: int
    places: dict[str, list[int]]


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """
    >>> heading_key(" Qty. "), heading_key("# Name*")
    ('qty', 'name')
    """
    return key(re.sub(r"[.:*#?]", "", heading[:60]))


def find_headings(rows: Iterable[Sequence[str]], columns: Collection[str]) -> Headings | None:
    """The row that names the most columns, a name among them. Titles and notes may stand above it."""
    meanings = {synonym: column for column in columns for synonym in SYNONYMS.get(column, ())}
    meanings |= {key(column).replace(" ", ""): column for column in columns}
    meanings |= {key(column): column for column in columns}
    best = None
    for line, cells in zip(range(SEARCHED_ROWS), rows, strict=False):
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(cells):
            if cell and (column := meanings.get(heading_key(cell))):
                places.setdefault(column, []).append(place)
        if "name" in places and (best is None or len(places) > len(best.places)):
            best = Headings(line, places)
    return best
