"""Turns the rows of one tab into cards, and notes every fault on the way."""

from collections import defaultdict
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from petlab.abilities import AbilityCard
from petlab.engine import Card, Deck
from petlab.engine.art_files import names_a_picture
from petlab.engine.cards import MAX_ROWS
from petlab.engine.errors import shorten
from petlab.engine.words import listed
from petlab.sheets.changes import honestly_sourced, text_caution
from petlab.sheets.columns import NOTHING, Column, columns_of, key, number
from petlab.sheets.headings import SYNONYMS, Headings, heading_key
from petlab.sheets.labels import sort_rows
from petlab.sheets.remarks import Findings, Remark, SheetError, column_letter, fault_words, some
from petlab.sheets.tabs import Row, Tab

_FOR_PEOPLE = ("text", "art")
# Where a sheet has no such column, these headings mean text that its author expects to work.
_PROMISES = ("effect", "ability")


class RowReader:
    """Reads one tab as one of a game's sheets."""

    def __init__(
        self, tab: Tab, headings: Headings, kind: type[Card], stock: Deck, findings: Findings
    ) -> None:
        self.tab, self.kind, self.stock, self.findings = tab, kind, stock, findings
        self.columns = columns_of(kind)
        self.header = tab.rows[headings.line]
        self.body = [row for row in tab.rows[headings.line + 1 :] if row.cells != self.header.cells]
        self.originals = {card.name.casefold(): card for card in stock if type(card) is kind}
        self.spellings = {
            name: {getattr(card, name).casefold(): getattr(card, name) for card in self.originals.values()}
            for name, column in self.columns.items()
            if column.type is str and column.default is not None and name not in _FOR_PEOPLE
        }
        self.claims = headings.places
        self.places: dict[str, int] = {}

    def cards(self) -> list[Card]:
        self.places = {column: self._settle(column, places) for column, places in self.claims.items()}
        self._account_for_other_columns()
        self._account_for_promises()
        above = [str(row.number) for row in self.tab.rows if row.number < self.header.number]
        if above:
            self._say(f"What stands above the headings, in row {some(above, 4)}, was not read.")
        rows = self._card_rows()
        if len(rows) > MAX_ROWS:
            raise SheetError(
                [self._remark(f"It has {len(rows):,} rows; a deck may have {MAX_ROWS:,} at most.")]
            )
        self.typed_names = {row.at(self.places["name"]) for row in rows}
        cards = [card for row in rows if (card := self._card(row))]
        self._account_for_absent_columns(cards)
        return cards

    def _card_rows(self) -> list[Row]:
        name_suffices = not any(column.required for column in self.columns.values() if column.is_rule)
        verdicts = list(sort_rows(self.body, self.places, self.originals, name_suffices))
        alike = defaultdict(list)
        for verdict in verdicts:
            if verdict.words:
                alike[verdict.words, verdict.is_doubtful].append(verdict.row)
        for (words, is_doubtful), (first, *others) in alike.items():
            also = [self._row_name(row) for row in others]
            self._say(
                words + (f" The same goes for row {some(also, 8)}." if also else ""), first, is_doubtful
            )
        return [verdict.row for verdict in verdicts if verdict.is_card]

    def _row_name(self, row: Row) -> str:
        name = self._remark("", row).card
        return f"{row.number} ({name})" if name else str(row.number)

    def _say(self, words: str, row: Row | None = None, is_weighty: bool = False) -> None:
        (self.findings.cautions if is_weighty else self.findings.notes).append(self._remark(words, row))

    def _remark(self, words: str, row: Row | None = None, column: str = "") -> Remark:
        if row is None:
            return Remark(words, self.tab.name)
        place = self.places.get(column)
        label = column if place is None else self._label(place)
        name = "" if row is self.header else " ".join(row.at(self.places["name"])[:60].split())
        return Remark(words, self.tab.name, row.number, label, name)

    def _label(self, place: int) -> str:
        heading = " ".join(self.header.at(place)[:40].split())
        return column_letter(place) + (f" ({heading})" if heading else "")

    def _settle(self, column: str, places: list[int]) -> int:
        """Choose among headings that mean one column. Where the choice could matter, the author must."""
        filled = [place for place in places[:10] if any(row.at(place) for row in self.body)] or places[:1]
        chosen = min(filled, key=lambda place: heading_key(self.header.at(place)) != key(column))
        if any(
            key(row.at(place)) != key(row.at(chosen))
            for place in filled
            if place != chosen
            for row in self.body
        ):
            rivals = f"Columns {listed(map(self._label, filled))} could each be the {column}."
            if column in _FOR_PEOPLE:
                self.findings.notes.append(self._remark(f"{rivals} {self._label(chosen)} was used."))
            else:
                self.findings.fault(self._remark(f"{rivals} Rename or remove all but one.", self.header))
        return chosen

    def _account_for_other_columns(self) -> None:
        claimed = {place for places in self.claims.values() for place in places}
        filled = {place for row in self.body for place, cell in enumerate(row.cells) if cell}
        absent = self._absent()
        wanted = {
            spelling: column
            for column in absent
            if column not in (*_FOR_PEOPLE, "source")
            for spelling in (key(column), *SYNONYMS.get(column, ()))
        }
        ignored = []
        for place in sorted(filled - claimed):
            if close := get_close_matches(heading_key(self.header.at(place)), wanted, n=1, cutoff=0.8):
                words = f"Did you mean {wanted[close[0]]!r}? If not, give the column a heading less like it."
                self.findings.fault(Remark(words, self.tab.name, self.header.number, self._label(place)))
            else:
                ignored.append(self._label(place))
        if ignored:
            words = f"The rules do not read column {some(ignored, 12)}."
            lacking = [column for column in absent if self.columns[column].is_rule or column == "count"]
            if any(names_a_picture(row.at(place)) for place in filled - claimed for row in self.body[:5]):
                lacking.append("art")
            if issubclass(self.kind, AbilityCard) and any("abilit" in label.casefold() for label in ignored):
                lacking.append("ability")
            if lacking:
                words += f" If it is meant as {listed(lacking, 'or')}, give it that heading."
            self._say(words, is_weighty=bool(lacking))

    def _absent(self) -> list[str]:
        """A sheet whose cards have no sentences needs no column for them."""
        needless = ("ability",) if issubclass(self.kind, AbilityCard) else ()
        return [column for column in self.columns if column not in (*self.places, *needless)]

    def _account_for_absent_columns(self, cards: list[Card]) -> None:
        absent = self._absent()
        are_stock = [card.name.casefold() in self.originals for card in cards]
        if absent and any(are_stock):
            self._say(
                f"It has no column for {listed(absent, 'or')}, so stock cards keep what they had there."
            )
        if "count" in absent and not all(are_stock):
            self._say("It has no count column, so each new card has one copy.")

    def _account_for_promises(self) -> None:
        """A column headed "effect" that is only text. That is fine where a card's face shows its text."""
        for place in self.claims.get("text", ()):
            if heading_key(self.header.at(place)) not in _PROMISES:
                continue
            rows = [row for row in self.body if row.at(place) and not self._is_stock_text(row, place)]
            rules = listed(name for name, column in self.columns.items() if column.is_rule)
            if rows and (not rules or self.kind.describe is Card.describe):
                words = "was read as the cards' text. It is for people: the rules do not act on it."
                self._say(f"Column {self._label(place)} {words}", is_weighty=True)
            elif rows:
                words = (
                    f"{shorten(rows[0].at(place), 60)} is prose, with no executable effect: "
                    f"the rules read only {rules}."
                    " If the column is just for people, head it 'text'."
                )
                self.findings.fault(self._remark(words, rows[0])._replace(column=self._label(place)))

    def _is_stock_text(self, row: Row, place: int) -> bool:
        original = self.originals.get(row.at(self.places["name"]).casefold())
        return original is not None and row.at(place) in (original.text, original.describe())

    def _card(self, row: Row) -> Card | None:
        name = self._name(row)
        original = self.originals.get(name.casefold())
        values, faults = self._values(row, original)
        if name:
            values["name"] = name
            here = f"row {row.number} of {self.tab.name}"
            if name.casefold() in self.findings.first_seen:
                first = self.findings.first_seen[name.casefold()]
                faults["name"] = f"The name is also on {first}. Give one row a count, or rename one."
            self.findings.first_seen.setdefault(name.casefold(), here)
        try:
            card = self.kind.model_validate(values)
        except ValidationError as error:
            faults = self._explain(error, values, bool(faults.keys() - {"name"})) | faults
            lacks_columns = faults.keys() - {"", *self.places}
            if lacks_columns and not original:  # only a stock card can do without them
                for close in get_close_matches(name.casefold(), self.originals, n=1, cutoff=0.8):
                    faults.setdefault("name", f"Did you mean the stock card {self.originals[close].name!r}?")
        else:
            if not faults:
                return self._vouch_for(card, row)
        for column in (*self.columns, ""):
            if column in faults:
                self.findings.fault(self._remark(faults[column], row, column))
        return None

    def _name(self, row: Row) -> str:
        name = " ".join(row.at(self.places["name"]).split())
        value = number(name)
        if isinstance(value, int) and name not in self.originals:
            # A spreadsheet takes the name +5 for a number, and saves it as 5 or 5.0.
            signed = f"{value:+}"
            if signed in self.originals and signed not in self.typed_names:
                self.findings.notes.append(self._remark(f"It was taken for the card {signed}.", row, "name"))
                return signed
        original = self.originals.get(name.casefold())
        return original.name if original else name

    def _values(self, row: Row, original: Card | None) -> tuple[dict[str, Any], dict[str, str]]:
        """A row's values and faults by column. An empty cell is left out, and so takes its default."""
        values = original.model_dump(exclude={*self.places}) if original else {}
        faults = {}
        for name, place in self.places.items():
            if trouble := self.tab.unreadable.get((row.number, place)):
                faults[name] = trouble
            elif name != "name" and (text := row.at(place)):
                try:
                    values[name] = self._value(self.columns[name], text)
                except ValueError as error:
                    faults[name] = str(error)
        # Saving in a Windows encoding turns each emoji into question marks.
        if original and values.get("art") and not values["art"].strip("?"):
            values["art"] = original.art
        if values.get("ability") and issubclass(self.kind, AbilityCard):
            self._settle_ability(values, row, self.kind.cleared_keywords(), original)
        return values, faults

    def _settle_ability(
        self, values: dict[str, Any], row: Row, empty: dict[str, Any], original: Card | None
    ) -> None:
        """A sentence takes the place of the row's keywords."""
        filled = [name for name in empty if values.get(name, empty[name]) != empty[name]]
        is_plain = original is not None and getattr(original, "played_as", None) is None
        if (
            "ability" in self.places
            and (filled or is_plain)
            and self._is_stock_text(row, self.places["ability"])
        ):
            # Before there were sentences, this heading could stand over the stock cards' own texts.
            text = values.pop("ability")
            if "text" not in self.places:
                values["text"] = text
            return
        values |= empty
        if typed := [name for name in filled if name in self.places]:
            self._say(f"It plays its ability, so what stands under {listed(typed)} was left out.", row)

    def _value(self, column: Column, text: str) -> Any:
        if column.type not in (str, bool) and text.startswith("="):
            raise ValueError(f"{shorten(text, 40)} is a formula, and petlab runs none. Type its value.")
        if column.name == "ability" and issubclass(self.kind, AbilityCard):
            if key(text) in NOTHING:
                return ""
            if key(text) in self.kind.words.keywords:
                return key(text)
        value = column.parse(text)
        if column.name in self.spellings and not column.choices:
            return self.spellings[column.name].get(text.casefold(), value)
        return value

    def _explain(self, error: ValidationError, values: dict[str, Any], has_gaps: bool) -> dict[str, str]:
        faults = {}
        for fault in error.errors():
            name = str(fault["loc"][0]) if fault["loc"] else ""
            if fault["type"] == "missing":
                column = self.columns[name]
                is_prose = column.is_rule and values.get("text")
                faults[name] = (
                    ("The card has text but no executable effect. " if is_prose else "")
                    + ("It is empty. " if name in self.places else "The sheet lacks this column. ")
                    + f"It takes {'one of ' if column.choices else ''}{column.allowed}."
                )
            elif name or not has_gaps:  # a check of the whole card means nothing while cells are unread
                faults[name] = fault_words(fault["msg"])
        return faults

    def _vouch_for(self, card: Card, row: Row) -> Card:
        if caution := text_caution(card, self.stock):
            self.findings.cautions.append(self._remark(caution, row))
        honest = honestly_sourced(card, self.stock)
        if honest is not card:
            words = f"It is not as the {card.source} has it, so its source is now 'invented'."
            self.findings.notes.append(self._remark(words, row))
        return honest
