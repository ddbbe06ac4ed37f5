"""Cards and decks. A card is a row of a sheet; a deck is a game's sheets."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from petlab.engine.art_files import MAX_DECK_PICTURE_BYTES, Picture
from petlab.engine.errors import DeckError, explain, shorten, unknown
from petlab.engine.rules import Source

MAX_COPIES = 200
MAX_ROWS = 1000
MAX_CARDS = 5000
# In a stored deck, the first row to name a picture holds it under this key, which no column can have.
ART_FILE = "art file"


class Card(BaseModel):
    """One row of a card sheet. A game's subclass adds the columns that its rules read."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)

    name: str = Field(min_length=1, max_length=60, description="The card's name; no two rows share one.")
    count: int = Field(default=1, ge=0, le=MAX_COPIES, description="Copies in the deck; 0 benches the card.")
    art: str = Field(
        default="", max_length=200, description="An emoji, or the name of a PNG, JPEG or SVG file."
    )
    text: str = Field(default="", max_length=500, description="Words for people. The rules never read them.")
    source: Source = Field(default="invented", description="Where the card comes from.")

    @field_validator("art", mode="wrap")
    @classmethod
    def _keep_the_picture(cls, art: Any, as_text: ValidatorFunctionWrapHandler) -> Any:
        name = as_text(art)
        return art if isinstance(art, Picture) else name

    @property
    def back(self) -> str:
        """What the card shows while face down. Only cards with one back can be mistaken for each other."""
        return "card"

    def describe(self) -> str:
        """What the card does, in words."""
        return self.text

    def plays_like(self, other: "Card") -> bool:
        """Whether two cards agree in every column that the rules read."""
        common = set(Card.model_fields)
        return type(self) is type(other) and self.model_dump(exclude=common) == other.model_dump(
            exclude=common
        )

    def cells_with(self, columns: Mapping[str, Any]) -> dict[str, Any]:
        """The card's cells, once those columns are changed."""
        return {**self.model_dump(), **columns}

    def to_row(self) -> dict[str, Any]:
        """The card as decks and saved games store it."""
        return self.model_dump(mode="json")

    def blank(self) -> Self | None:
        """This card with its effect taken out, or None where the game has no such thing."""
        return None


def make_card(kind: type[Card], row: Mapping[str, Any]) -> Card:
    try:
        return kind.model_validate(row)
    except ValidationError as error:
        raise DeckError(f"Card {shorten(row.get('name'))}: {explain(error, 'column', kind)}") from None


def _with_its_picture(row: Mapping[str, Any], held: dict[str, Picture | None]) -> Mapping[str, Any]:
    name = str(row.get("art"))
    if ART_FILE in row:
        held[name] = Picture.from_base64(name, row[ART_FILE]) if row[ART_FILE] else None
        row = {column: value for column, value in row.items() if column != ART_FILE}
    return {**row, "art": held[name]} if held.get(name) else row


@dataclass(frozen=True, repr=False)
class Deck:
    """A game's cards, by sheet. It never changes: `changed` and `adding` give a new one."""

    game: str
    sheets: Mapping[str, tuple[Card, ...]]

    def __post_init__(self) -> None:
        names = Counter(card.name.casefold() for card in self)
        if names.total() > MAX_ROWS or self.size > MAX_CARDS:
            raise DeckError(f"A deck may hold {MAX_ROWS} rows and {MAX_CARDS} cards at most.")
        if twins := [card.name for card in self if names[card.name.casefold()] > 1]:
            raise DeckError(f"Two cards are named {twins[0]!r}. Give one row a count, or rename one.")
        if (size := sum(len(picture.content) for picture in self.pictures)) > MAX_DECK_PICTURE_BYTES:
            raise DeckError(
                f"The pictures take {size / 10**6:.1f} MB; a deck's may take "
                f"{MAX_DECK_PICTURE_BYTES // 10**6} MB in all. Save them smaller, or as JPEG."
            )

    @classmethod
    def from_rows(
        cls, game: str, kinds: Mapping[str, type[Card]], rows: Mapping[str, Sequence[Mapping[str, Any]]]
    ) -> Self:
        """The opposite of `to_rows`."""
        if strange := rows.keys() - kinds.keys():
            raise DeckError(unknown("sheet", min(strange), kinds))
        sheets = {}
        for name, kind in kinds.items():
            held: dict[str, Picture | None] = {}
            sheets[name] = tuple(make_card(kind, _with_its_picture(row, held)) for row in rows.get(name, ()))
        return cls(game, sheets)

    def to_rows(self) -> dict[str, list[dict[str, Any]]]:
        """The deck as JSON's types, with its pictures."""
        rows = {name: [card.to_row() for card in cards] for name, cards in self.sheets.items()}
        for name, cards in self.sheets.items():
            held: dict[str, str] = {}
            for card, row in zip(cards, rows[name], strict=True):
                content = card.art.base64 if isinstance(card.art, Picture) else ""
                if content != held.get(row["art"], ""):
                    row[ART_FILE] = held[row["art"]] = content
        return rows

    def __iter__(self) -> Iterator[Card]:
        for cards in self.sheets.values():
            yield from cards

    def __len__(self) -> int:
        return self.size

    def __contains__(self, name: object) -> bool:
        return name in self.by_name

    def __getitem__(self, name: str) -> Card:
        """The card of that name, in any case."""
        card = self.by_name.get(name) or self._by_folded_name.get(str(name).strip().casefold())
        if card is None:
            raise DeckError(unknown("card", name, self.by_name))
        return card

    def __repr__(self) -> str:
        return f"<Deck for {self.game}: {self.size} cards, {self.digest}>"

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self}

    @cached_property
    def _by_folded_name(self) -> dict[str, Card]:
        return {card.name.casefold(): card for card in self}

    @cached_property
    def pictures(self) -> tuple[Picture, ...]:
        """The designer's own pictures, each once."""
        return tuple(dict.fromkeys(card.art for card in self if isinstance(card.art, Picture)))

    @cached_property
    def size(self) -> int:
        """How many cards there are, copies included."""
        return sum(card.count for card in self)

    @cached_property
    def digest(self) -> str:
        """A short stamp that changes when any cell does."""
        return hashlib.sha256(json.dumps(self.to_rows(), sort_keys=True).encode()).hexdigest()[:10]

    def changed(self, card: str, /, **columns: Any) -> "Deck":
        """This deck with some columns of one card changed, such as `changed("Snake", count=1)`."""
        old = self[card]
        new = make_card(type(old), old.cells_with(columns))
        if "source" not in columns and not new.plays_like(old):
            new = new.model_copy(update={"source": "invented"})  # it is no longer the rulebook's card
        return self.replacing(card, new)

    def replacing(self, card: str, new: Card) -> "Deck":
        old = self[card]
        sheets = {
            name: tuple(new if row is old else row for row in rows) for name, rows in self.sheets.items()
        }
        return Deck(self.game, sheets)

    def adding(self, sheet: str | None = None, /, **columns: Any) -> "Deck":
        """This deck with one more row, on the first sheet unless another is named."""
        filled = {name: rows for name, rows in self.sheets.items() if rows}
        sheet = sheet or next(iter(filled), "")
        if sheet not in filled:
            raise DeckError(unknown("sheet", sheet, filled))
        card = make_card(type(filled[sheet][0]), columns)
        return Deck(self.game, {**self.sheets, sheet: (*filled[sheet], card)})
