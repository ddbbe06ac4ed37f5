"""Makes a deck of a file's tabs and pictures."""

import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from petlab.engine import Card, Deck, DeckError, GameDefinition
from petlab.engine.art_files import Picture
from petlab.engine.errors import shorten, unknown
from petlab.engine.words import listed
from petlab.sheets.columns import columns_of, key
from petlab.sheets.matching import Fit, assign, fits_of
from petlab.sheets.pictures import at_hand, illustrated
from petlab.sheets.remarks import Findings, Remark, SheetError, SheetWarning
from petlab.sheets.rows import RowReader
from petlab.sheets.sources import Source, open_source
from petlab.sheets.tabs import Tab


class Reading(NamedTuple):
    """A deck, what the reader assumed or left out, and what may not play as its author thinks."""

    deck: Deck
    notes: tuple[Remark, ...]
    cautions: tuple[Remark, ...]

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """All that its author should be told, the weightiest first."""
        return *self.cautions, *self.notes

    def with_a_warning(self) -> Deck:
        """The deck, for a function that returns nothing else. Its caller is warned of the remarks."""
        if self.remarks:
            warnings.warn("\n".join(map(str, self.remarks)), SheetWarning, stacklevel=3)
        return self.deck


class CardFile:
    """A file of one game's cards, opened once, whose tabs may be read in several ways.

    `pictures` serve where the file names a picture that it does not bring. `used` names the tabs last read.
    """

    def __init__(
        self,
        definition: GameDefinition,
        source: Source,
        name: str | None = None,
        pictures: Iterable[Picture] = (),
    ) -> None:
        columns = {column for kind in definition.sheets.values() for column in columns_of(kind)}
        self.definition = definition
        self.tabs, self._brought, self._notes = open_source(source, name, definition.sheets, columns)
        self._at_hand = at_hand([*definition.stock.pictures, *pictures])
        self.used: list[str] = []

    def choices(self) -> dict[str, int]:
        """The tabs that could be read as cards, and how many names each has."""
        fits = (fits_of(self.definition, tab) for tab in self.tabs)
        return {best[0].tab.name: len(best[0].names) for best in fits if best and best[0].names}

    def read(self, tabs: Sequence[str] = ()) -> Reading:
        """`tabs` chooses tabs or files by name, and joins them."""
        findings = Findings(notes=list(self._notes))
        chosen = _chosen(self.tabs, tabs)
        left = [name for name in self.choices() if all(tab.name != name for tab in chosen)] if tabs else []
        findings.notes += [Remark("It was not chosen, so it was not read.", name) for name in left]
        fits = assign(self.definition, chosen, findings, join=bool(tabs))
        self.used = [fit.tab.name for fit in fits]
        if not fits and not findings.faults:
            raise DeckError(_no_headings(self.definition, chosen))
        deck, troubles = illustrated(self._deck(fits, findings), self._brought, self._at_hand)
        return Reading(deck, tuple(findings.notes), (*troubles, *findings.cautions))

    def _deck(self, fits: list[Fit], findings: Findings) -> Deck:
        kinds, stock = self.definition.sheets, self.definition.stock
        kept = [sheet for sheet in kinds if all(fit.sheet != sheet for fit in fits)]
        sheets: dict[str, tuple[Card, ...]] = dict.fromkeys(kinds, ())
        for sheet in kept:
            sheets[sheet] = stock.sheets[sheet]
            findings.first_seen |= {
                card.name.casefold(): f"the stock {sheet} sheet" for card in sheets[sheet]
            }
        for fit in fits:
            findings.notes += [Remark(note, fit.tab.name) for note in fit.tab.notes]
            findings.cautions += [Remark(caution, fit.tab.name) for caution in fit.tab.cautions]
            sheets[fit.sheet] += tuple(
                RowReader(fit.tab, fit.headings, kinds[fit.sheet], stock, findings).cards()
            )
        if findings.faults:
            raise SheetError(findings.faults)
        if not any(sheets[fit.sheet] for fit in fits):
            raise DeckError(f"{fits[0].tab.name} has headings but no cards.")
        if kept:
            findings.notes.append(
                Remark(f"The file has no {listed(kept, 'or')}, so the stock ones are used.")
            )
        return Deck(self.definition.name, sheets)


def read_deck(
    definition: GameDefinition, source: Source, name: str | None = None, *, tabs: Sequence[str] = ()
) -> Deck:
    """Read a deck from a CSV, an XLSX, an ODS, a folder or a zip, or the bytes and `name` of an upload.

    Raises a DeckError that lists every fault, and warns of all that was ignored or assumed.
    """
    return read_sheets(definition, source, name, tabs=tabs).with_a_warning()


def read_sheets(
    definition: GameDefinition, source: Source, name: str | None = None, *, tabs: Sequence[str] = ()
) -> Reading:
    """As `read_deck`, with the reader's remarks. `tabs` chooses tabs or files by name, and joins them."""
    return CardFile(definition, source, name).read(tabs)


def _chosen(opened: list[Tab], names: Sequence[str]) -> list[Tab]:
    if not names:
        return opened
    names = [names] if isinstance(names, str) else names
    for name in names:
        if all(key(tab.name) != key(name) for tab in opened):
            raise DeckError(unknown("tab", name, (tab.name for tab in opened)))
    return [tab for tab in opened if key(tab.name) in map(key, names)]


def _no_headings(definition: GameDefinition, tabs: list[Tab]) -> str:
    first = next((tab for tab in tabs if tab.rows), None)
    if first is None:
        return "The file holds no cards."
    return (
        f"{first.name} has no row of headings with a 'name' column; it starts "
        f"{shorten(', '.join(first.rows[0].cells[:8]), 60)}. To start from the {definition.title} cards, "
        "download them in the workshop, or export them with petlab deck export."
    )
