"""Tells cards from the rows that people put among them: labels, comments and totals."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from petlab.sheets.columns import number
from petlab.sheets.headings import heading_key
from petlab.sheets.tabs import Row

_TOTALS = ("", "total", "totals", "sum", "total cards", "grand total", "subtotal", "deck size")
# These may be a card's name too, so the count has to add up as well.
_LIKE_A_TOTAL = re.compile(r"^$|\b(sub ?)?totals?\b|\b(sum|size|cards|all|summe|gesamt)\b|^deck$")
_DECORATED = re.compile(r"[-=*_~#]{2}.*|[—–\[].*[—–\]]|.*:")


class Verdict(NamedTuple):
    """What a row was taken for, if that was not plain. A doubtful verdict may have gained or lost a card."""

    row: Row
    is_card: bool
    words: str = ""
    is_doubtful: bool = False


def sort_rows(
    rows: Sequence[Row], places: Mapping[str, int], stock: Collection[str], name_suffices: bool
) -> Iterator[Verdict]:
    """`stock` has the stock cards' names, folded. `name_suffices` if a card needs no other cell."""
    names = {row.number: row.at(places["name"]) for row in rows}
    full = [row for row in rows if _filled(row) > 1]
    in_capitals = all(names[row.number].isupper() for row in full)
    is_counted = "count" in places and all(row.at(places["count"]) for row in full)
    has_more = any(_filled(row) > 2 for row in full)
    last = max((row.number for row in rows if not _is_summed(row, places, _TOTALS)), default=0)
    total = section = cards = 0
    for row in rows:
        name = names[row.number]
        copies = number(row.at(places["count"])) if "count" in places else None
        adds_up = cards > 1 and copies in (total, section) and _is_summed(row, places)
        heads_others = _filled(row) == 1 and bool(full) and row.number < full[-1].number
        if name.casefold() in stock:
            verdict = Verdict(row, True)
        elif len(row.cells) == 1 and row.cells[0].startswith(("# ", "//", "```")):
            verdict = Verdict(row, False, "It was taken for a comment, not a card.")
        elif not any(map(row.at, places.values())):
            verdict = Verdict(row, False, "It fills none of the cards' columns, so it was not read.")
        elif row.number > last or (adds_up and _LIKE_A_TOTAL.search(heading_key(name))):
            verdict = Verdict(row, False, "It was taken for a total, not a card.")
        elif heads_others and _is_label(row, name, stock, name_suffices, in_capitals):
            words = "It was taken for a label, not a card. If it is a card, fill another of its cells."
            verdict = Verdict(row, False, words, is_doubtful=True)
        elif heads_others and is_counted and name_suffices:
            words = "It has only a name, and was read as one card. If it is a label, end it with a colon."
            verdict = Verdict(row, True, words, is_doubtful=True)
        elif adds_up and has_more and name_suffices and row is rows[-1]:
            words = (
                "Its count is the sum of those above. It was read as a card; if it is none, name it Total."
            )
            verdict = Verdict(row, True, words, is_doubtful=True)
        else:
            verdict = Verdict(row, True)
        if verdict.is_card:
            added = 1 if copies is None else int(copies)
            total, section, cards = total + added, section + added, cards + 1
        else:
            section = 0
        yield verdict


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_summed(row: Row, places: Mapping[str, int], names: Collection[str] | None = None) -> bool:
    """Whether the row holds only numbers beside its name, and that is one of `names`."""
    numbers = [
        number(row.at(place)) for column, place in places.items() if column != "name" and row.at(place)
    ]
    is_named = names is None or heading_key(row.at(places["name"])) in names
    return is_named and bool(numbers) and None not in numbers


def _is_label(row: Row, name: str, stock: Collection[str], name_suffices: bool, in_capitals: bool) -> bool:
    """For a row with one cell filled, above fuller ones."""
    if not name:
        return bool(row.cells[0]) and number(row.cells[0]) is None
    if _DECORATED.fullmatch(name) or (name.isupper() and len(name) > 2 and not in_capitals):
        return True
    return not name_suffices and not get_close_matches(name.casefold(), stock, n=1, cutoff=0.8)
