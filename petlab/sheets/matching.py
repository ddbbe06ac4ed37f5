"""Decides which tab is which of a game's sheets, and whose sheets they are."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from petlab.engine import GameDefinition
from petlab.engine.words import listed
from petlab.sheets.columns import columns_of, key
from petlab.sheets.headings import Headings, find_headings
from petlab.sheets.remarks import Findings, Remark, TabsToChoose
from petlab.sheets.tabs import Tab

LEGEND = "legend"
LEGEND_HEADINGS = ["sheet", "column", "meaning", "takes", "if empty"]


class Fit(NamedTuple):
    """A tab taken as one sheet, and the evidence for that."""

    tab: Tab
    sheet: str
    headings: Headings
    names: frozenset[str]
    own_columns: int
    is_named: bool
    stock_cards: int
    needs_columns: bool  # whether a new card of this sheet needs more than a name

    @property
    def strength(self) -> tuple[int, bool, int]:
        return self.own_columns, self.is_named, self.stock_cards

    @property
    def bears_the_name(self) -> bool:
        return key(self.tab.name).removesuffix(".csv") == key(self.sheet)

    @property
    def standing(self) -> tuple[bool, ...]:
        has_count = "count" in self.headings.places
        return not self.tab.hidden, self.bears_the_name, self.is_named, self.own_columns > 0, has_count

    def has_cards_like(self, other: "Fit") -> bool:
        """A list of playtesters or of rates has a name column too."""
        columns = self.headings.places.keys()
        is_enough = columns >= other.headings.places.keys() or (len(columns) > 1 and not self.needs_columns)
        return bool(self.names) and (any(self.strength) or "count" in columns or is_enough)

    def repeats(self, other: "Fit") -> bool:
        return 2 * len(self.names & other.names) > len(self.names)


def fits_of(definition: GameDefinition, tab: Tab) -> list[Fit]:
    """The sheets that the tab is likeliest to be."""
    fits = [fit for sheet in definition.sheets if (fit := _fit(definition, tab, sheet))]
    return [fit for fit in fits if fit.strength == max(other.strength for other in fits)]


def _fit(definition: GameDefinition, tab: Tab, sheet: str) -> Fit | None:
    columns = columns_of(definition.sheets[sheet])
    headings = find_headings((row.cells for row in tab.rows), columns)
    if headings is None or _is_our_legend(tab) or (tab.name.casefold() == LEGEND and sheet != LEGEND):
        return None
    names = {row.at(headings.places["name"][0]).casefold() for row in tab.rows[headings.line + 1 :]}
    return Fit(
        tab,
        sheet,
        headings,
        frozenset(names - {""}),
        own_columns=sum(columns[column].is_rule for column in headings.places),
        is_named=_is_named(tab, sheet),
        stock_cards=sum(card.name.casefold() in names for card in definition.stock.sheets[sheet]),
        needs_columns=any(column.required for column in columns.values() if column.is_rule),
    )


def _is_our_legend(tab: Tab) -> bool:
    return bool(tab.rows) and tab.rows[0].cells[: len(LEGEND_HEADINGS)] == LEGEND_HEADINGS


def _is_named(tab: Tab, sheet: str) -> bool:
    """Whether a tab is called after a sheet, as "Pets", "mine-pets.csv" and "pet (2).csv" are."""
    stem = key(re.sub(r"( ?\(\d+\))?\.[ct]sv$", "", tab.name, flags=re.IGNORECASE))
    return f" {stem}".removesuffix("s").endswith(f" {key(sheet)}".removesuffix("s"))


def assign(definition: GameDefinition, tabs: Sequence[Tab], findings: Findings, join: bool) -> list[Fit]:
    """The tabs to read. With `join` the user chose them, so all are."""
    claims: dict[str, list[Fit]] = {sheet: [] for sheet in definition.sheets}
    for tab in tabs:
        best = fits_of(definition, tab)
        if len(best) == 1:
            claims[best[0].sheet].append(best[0])
        elif best and (best[0].own_columns or len(tabs) == 1 or join):
            sheets = listed((repr(fit.sheet) for fit in best), "or")
            findings.fault(Remark(f"It could hold {sheets}. End its name with the one it is.", tab.name))
        elif len(tabs) > 1 and (join or any(_is_named(tab, sheet) for sheet in definition.sheets)):
            findings.fault(Remark("It has no row of headings with a 'name' column.", tab.name))

    used = [fit for fits in claims.values() if fits for fit in (fits if join else _settle(fits, findings))]
    remarked = {fit.tab.name for fit in used} | {caution.tab for caution in findings.cautions}
    for tab in tabs:
        if tab.rows and not _is_our_legend(tab) and tab.name not in remarked:
            findings.notes.append(Remark("It was not read as cards.", tab.name))
    return used


def _settle(fits: list[Fit], findings: Findings) -> list[Fit]:
    """Among the tabs that could be one sheet. A tab of cards is never left out in silence."""
    first = max(fits, key=lambda fit: (bool(fit.names), fit.standing))
    more = []
    for fit in fits:
        if fit is first or not fit.has_cards_like(first):
            continue
        if fit.tab.hidden and not first.tab.hidden:
            findings.cautions.append(Remark("It is hidden, so its cards were not read.", fit.tab.name))
        elif fit.repeats(first) and fit.standing < first.standing:
            words = f"It repeats cards of {first.tab.name!r}, so it was not read."
            findings.cautions.append(Remark(words, fit.tab.name))
        else:
            more.append(fit)
    together = [fit for fit in fits if fit is first or any(fit is other for other in more)]
    if more and (not first.bears_the_name or any(fit.names & first.names for fit in more)):
        raise TabsToChoose([fit.tab.name for fit in together], first.sheet)
    for fit in more:
        findings.cautions.append(
            Remark(f"Its cards were added to those of {first.tab.name!r}.", fit.tab.name)
        )
    return together


def likelier_game(
    definition: GameDefinition, tabs: Sequence[Tab], games: Iterable[GameDefinition]
) -> GameDefinition | None:
    """Another game that these tabs plainly belong to, by its cards' names or else its columns."""

    def evidence(game: GameDefinition) -> tuple[int, int]:
        fits = [best[0] for tab in tabs if (best := fits_of(game, tab))]
        return sum(fit.stock_cards for fit in fits), sum(fit.own_columns for fit in fits)

    others = {game: evidence(game) for game in games if game.name != definition.name}
    own_cards, own_columns = evidence(definition)
    plain = [
        game
        for game, (cards, columns) in others.items()
        if (cards >= 2 * own_cards + 3 and columns >= own_columns)
        or (cards >= own_cards and columns >= own_columns + 2)
    ]
    return max(plain, key=others.__getitem__, default=None)
