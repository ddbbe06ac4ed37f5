"""Decides which tab is which of a game's sheets, and makes a deck of them."""

import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from petlab.engine import Card, Deck, DeckError, GameDefinition
from petlab.engine.errors import shorten, unknown
from petlab.engine.words import listed
from petlab.sheets.columns import columns_of, key
from petlab.sheets.headings import Headings, find_headings
from petlab.sheets.remarks import Remark, SheetError, SheetWarning
from petlab.sheets.rows import Findings, RowReader
from petlab.sheets.sources import Source, open_tabs
from petlab.sheets.tabs import Tab

LEGEND = "legend"


class Reading(NamedTuple):
    """A deck, what the reader assumed or left out, and what may not play as its author thinks."""

    deck: Deck
    notes: tuple[Remark, ...]
    cautions: tuple[Remark, ...]


class _Fit(NamedTuple):
    """A tab taken as one sheet, and the evidence for that."""

    tab: Tab
    sheet: str
    headings: Headings
    own_columns: int
    is_named: bool
    stock_cards: int

    @property
    def strength(self) -> tuple[int, bool, int]:
        return self.own_columns, self.is_named, self.stock_cards


def read_deck(
    definition: GameDefinition, source: Source, name: str | None = None, *, tabs: Sequence[str] = ()
) -> Deck:
    """Read a deck from a CSV, an XLSX, a folder or zip of CSVs, or the bytes and `name` of an upload.

    Raises a DeckError that lists every fault, and warns of what may not play as meant.
    """
    reading = read_sheets(definition, source, name, tabs=tabs)
    if reading.cautions:
        warnings.warn("\n".join(map(str, reading.cautions)), SheetWarning, stacklevel=2)
    return reading.deck


def read_sheets(
    definition: GameDefinition, source: Source, name: str | None = None, *, tabs: Sequence[str] = ()
) -> Reading:
    """As `read_deck`, with the reader's remarks. `tabs` chooses tabs or files by name, and joins them."""
    columns = {column for kind in definition.sheets.values() for column in columns_of(kind)}
    opened = open_tabs(source, name, definition.sheets, columns)
    findings = Findings()
    fits = _assign(definition, _chosen(opened, tabs), findings, join=bool(tabs))
    if not fits and not findings.faults:
        raise DeckError(_no_headings(definition, opened))

    stock = definition.stock
    kept = [sheet for sheet in definition.sheets if all(fit.sheet != sheet for fit in fits)]
    sheets: dict[str, tuple[Card, ...]] = dict.fromkeys(definition.sheets, ())
    for sheet in kept:
        sheets[sheet] = stock.sheets[sheet]
        findings.first_seen |= {card.name.casefold(): f"the stock {sheet} sheet" for card in sheets[sheet]}
    for fit in fits:
        findings.notes += [Remark(note, fit.tab.name) for note in fit.tab.notes]
        reader = RowReader(fit.tab, fit.headings, definition.sheets[fit.sheet], stock, findings)
        sheets[fit.sheet] += tuple(reader.cards())
    if findings.faults:
        raise SheetError(findings.faults)
    if not any(sheets[fit.sheet] for fit in fits):
        raise DeckError(f"{fits[0].tab.name} has headings but no cards.")
    if kept:
        findings.notes.append(Remark(f"The file has no {listed(kept, 'or')}, so the stock ones are used."))
    return Reading(Deck(definition.name, sheets), tuple(findings.notes), tuple(findings.cautions))


def _chosen(opened: list[Tab], names: Sequence[str]) -> list[Tab]:
    if not names:
        return opened
    names = [names] if isinstance(names, str) else names
    for name in names:
        if all(key(tab.name) != key(name) for tab in opened):
            raise DeckError(unknown("tab", name, (tab.name for tab in opened)))
    return [tab for tab in opened if key(tab.name) in map(key, names)]


def _is_named(tab: Tab, sheet: str) -> bool:
    """Whether a tab is called after a sheet, as "Pets", "mine-pets.csv" and "pet (2).csv" are."""
    stem = key(re.sub(r"( ?\(\d+\))?\.[ct]sv$", "", tab.name, flags=re.IGNORECASE))
    return f" {stem}".removesuffix("s").endswith(f" {key(sheet)}".removesuffix("s"))


def _fit(definition: GameDefinition, tab: Tab, sheet: str) -> _Fit | None:
    columns = columns_of(definition.sheets[sheet])
    headings = find_headings((row.cells for row in tab.rows), columns)
    if headings is None or (tab.name.casefold() == LEGEND and sheet != LEGEND):
        return None
    names = {row.at(headings.places["name"][0]).casefold() for row in tab.rows}
    return _Fit(
        tab,
        sheet,
        headings,
        own_columns=sum(columns[column].is_rule for column in headings.places),
        is_named=_is_named(tab, sheet),
        stock_cards=sum(card.name.casefold() in names for card in definition.stock.sheets[sheet]),
    )


def _assign(definition: GameDefinition, tabs: list[Tab], findings: Findings, join: bool) -> list[_Fit]:
    claims: dict[str, list[_Fit]] = {sheet: [] for sheet in definition.sheets}
    for tab in tabs:
        fits = [fit for sheet in definition.sheets if (fit := _fit(definition, tab, sheet))]
        best = [fit for fit in fits if fit.strength == max(other.strength for other in fits)]
        if len(best) == 1:
            claims[best[0].sheet].append(best[0])
        elif best and (best[0].own_columns or len(tabs) == 1 or join):
            sheets = listed((repr(fit.sheet) for fit in best), "or")
            findings.fault(Remark(f"It could hold {sheets}. End its name with the one it is.", tab.name))
        elif len(tabs) > 1 and (join or any(_is_named(tab, sheet) for sheet in definition.sheets)):
            findings.fault(Remark("It has no row of headings with a 'name' column.", tab.name))

    used = []
    for sheet, fits in claims.items():
        if len(fits) > 1 and not join:
            fits = _likeliest(fits)
            if len(fits) > 1:
                rivals = listed(repr(fit.tab.name) for fit in fits)
                advice = f"Name just one of them {sheet!r}, or put the cards together."
                findings.fault(Remark(f"{rivals} could each hold the {sheet}. {advice}"))
        used += fits[: None if join else 1]
    for tab in tabs:
        if tab.rows and not _is_named(tab, LEGEND) and all(fit.tab is not tab for fit in used):
            findings.notes.append(Remark("It was not read as cards.", tab.name))
    return used


def _likeliest(fits: list[_Fit]) -> list[_Fit]:
    """The tabs with the best claim to one sheet."""

    def claim(fit: _Fit) -> tuple[bool, ...]:
        is_exact = key(fit.tab.name).removesuffix(".csv") == key(fit.sheet)
        return not fit.tab.hidden, is_exact, fit.is_named, fit.own_columns > 0, "count" in fit.headings.places

    return [fit for fit in fits if claim(fit) == max(map(claim, fits))]


def _no_headings(definition: GameDefinition, tabs: list[Tab]) -> str:
    first = next((tab for tab in tabs if tab.rows), None)
    if first is None:
        return "The file holds no cards."
    return (
        f"{first.name} has no row of headings with a 'name' column; it starts "
        f"{shorten(', '.join(first.rows[0].cells[:8]), 60)}. "
        f"`petlab deck export {definition.name} cards.xlsx` writes a sheet to start from."
    )
