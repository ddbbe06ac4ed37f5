"""A card while someone edits it in a form."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations, count
from typing import Any, Self

from pydantic import ValidationError

from petlab.abilities import AbilityCard
from petlab.engine import Card, Deck, DeckError, GameDefinition
from petlab.engine.art_files import Picture
from petlab.sheets.changes import honestly_sourced
from petlab.sheets.columns import Column, columns_of, written
from petlab.sheets.remarks import fault_words
from petlab.sheets.tabs import tidy

MOST_CLEARED = 5  # columns at one change


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())


class Draft:
    """`typed` is what the form holds; `card` is the last card that it made, and `faults` why not now.

    `replaces` names the deck's card that this one will take the place of, if any.
    """

    def __init__(self, definition: GameDefinition, deck: Deck, card: Card, replaces: str | None) -> None:
        self._stock, self._deck = definition.stock, deck
        self.sheet = next(name for name, kind in definition.sheets.items() if type(card) is kind)
        self.replaces = replaces
        self.card = card
        self.columns = {name: column for name, column in columns_of(type(card)).items() if name != "source"}
        self.typed = {name: written(getattr(card, name)) for name in self.columns}
        self.faults: dict[str, str] = {}
        self.cleared: list[str] = []  # the columns that the last change made stale
        self.place = card.place if isinstance(card, AbilityCard) else ""  # where its sentence stands
        self._keywords = card.keyword_columns if isinstance(card, AbilityCard) else ()
        self._pictures = {
            _one_line(art): art for art in (*deck.pictures, card.art) if isinstance(art, Picture)
        }

    @classmethod
    def copy_of(cls, definition: GameDefinition, deck: Deck, card: Card, name: str) -> Self:
        """A new card that starts out like another, so that it is playable from the first moment."""
        taken = {other.name.casefold() for other in deck}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(name for name in names if name.casefold() not in taken)
        fresh = {"name": free, "count": max(card.count, 1), "source": "invented", "text": ""}
        return cls(definition, deck, card.model_copy(update=fresh), None)

    @classmethod
    def saying(cls, definition: GameDefinition, deck: Deck, place: str, sentence: str) -> Self:
        """A new card with that sentence, of a kind that can have it."""
        patterns = [card for card in definition.stock if isinstance(card, AbilityCard)]
        pattern = next((card for card in patterns if card.place == place), patterns[0])
        draft = cls.copy_of(definition, deck, pattern, "New card")
        draft.retype({"ability": sentence} | ({} if pattern.place == place else {"kind": place}))
        return draft

    @property
    def has_sentence(self) -> bool:
        return bool(self.place and self.typed["ability"].strip())

    def sections(self) -> tuple[list[Column], list[Column], list[Column]]:
        """The columns before the sentence; the keywords, while there is no sentence; and the rest."""
        is_writing = bool(self.place and self.typed["ability"])
        apart = (*self._keywords, "ability") if self.place else ()
        plain = [column for name, column in self.columns.items() if name not in apart]
        keywords = [] if is_writing else [self.columns[name] for name in self._keywords if name != "ability"]
        return (
            [one for one in plain if one.name != "text"],
            keywords,
            [one for one in plain if one.name == "text"],
        )

    def faults_in_short(self) -> list[str]:
        """A sentence's own fault is marked where it is typed."""
        short = "Its sentence is not finished, or cannot be read."
        return [short if name == "ability" and self.place else words for name, words in self.faults.items()]

    def retype(self, typed: Mapping[str, str]) -> None:
        changed = {name for name in self.columns if typed.get(name, self.typed[name]) != self.typed[name]}
        self.typed |= {name: typed[name] for name in changed}
        if changed:
            self.cleared = []
        if any(self.columns[name].choices or name == "ability" for name in changed):
            self._clear_stale(changed)
        self.faults = {}
        values = self._values()
        if isinstance(self.card, AbilityCard):
            self.place = self.card.model_copy(update=values).place
        try:
            card = type(self.card).model_validate(values)
        except ValidationError as error:
            for fault in error.errors():
                if fault["loc"] or not self.faults:
                    words = "Fill this in." if fault["type"] == "missing" else fault_words(fault["msg"])
                    self.faults.setdefault(str(fault["loc"][0]) if fault["loc"] else "", words)
            self.card = self.card.model_copy(
                update={
                    name: values[name]
                    for name in ("name", "art")
                    if name in values and name not in self.faults
                }
            )
            return
        # An edit that is undone makes the card the rulebook's again.
        original = self._stock.by_name.get(card.name)
        self.card = honestly_sourced(
            card.model_copy(update={"source": (original or card).source}), self._stock
        )
        with suppress(DeckError):
            if self._deck[card.name].name != self.replaces:
                self.faults["name"] = "Another card has this name."

    def illustrate(self, picture: Picture) -> None:
        """Give the card an uploaded picture, under a name that no other card's picture has."""
        taken = {str(card.art).casefold(): card.art for card in self._deck if card.name != self.replaces}
        stem, _, suffix = picture.rpartition(".")
        names = (str(picture) if number == 1 else f"{stem}-{number}.{suffix}" for number in count(1))
        pictures = (Picture(name, picture.content) for name in names)
        free = next(new for new in pictures if taken.get(new.casefold(), new) == new)
        self._pictures[_one_line(free)] = free
        self.retype({"art": str(free)})

    def _clear_stale(self, changed: set[str]) -> None:
        """A new effect or kind may leave, say, a target that refuses the card. As few go as will do."""
        values, kept = self._values(), {*Card.model_fields, "ability", *changed}
        filled = [name for name in values if name not in kept and not self.columns[name].required]
        for size in range(MOST_CLEARED + 1):
            for stale in combinations(filled, size):
                try:
                    type(self.card).model_validate({name: values[name] for name in values.keys() - stale})
                except ValidationError as error:
                    if any(fault["loc"] for fault in error.errors()):
                        return  # one cell is wrong by itself, and no clearing will help
                else:
                    self.typed |= {name: written(self.columns[name].default) for name in stale}
                    self.cleared = [name.replace("_", " ") for name in stale]
                    return

    def _values(self) -> dict[str, Any]:
        """A sentence takes the place of the keywords, which come back if it is erased."""
        values = {}
        for name, column in self.columns.items():
            is_replaced = self.has_sentence and name in self._keywords and name != "ability"
            text = "" if is_replaced else tidy(self.typed[name])
            try:
                if text:
                    values[name] = column.parse(text if name == "text" else _one_line(text))
            except ValueError as error:
                self.faults[name] = str(error)
        if picture := self._pictures.get(values.get("art", "")):
            values["art"] = picture
        return values

    def into_deck(self) -> Deck:
        if self.faults:
            raise DeckError("The card cannot be kept yet. " + " ".join(self.faults.values()))
        if self.replaces is not None:
            return self._deck.replacing(self.replaces, self.card)
        sheets = self._deck.sheets
        return Deck(self._deck.game, {**sheets, self.sheet: (*sheets[self.sheet], self.card)})
