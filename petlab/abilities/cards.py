"""A card with an `ability` column."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from petlab.abilities.advice import SentenceError
from petlab.abilities.shape import MAX_LENGTH, Ability
from petlab.abilities.vocabulary import Vocabulary
from petlab.engine import Card, Deck


class AbilityCard(Card):
    """Subclass this, and give it the game's `words`."""

    words: ClassVar[Vocabulary]
    # The columns that a sentence takes the place of, in a game whose `played_as` compiles them to one.
    keyword_columns: ClassVar[tuple[str, ...]] = ()

    ability: str = Field(
        default="", max_length=MAX_LENGTH, description="One sentence, which the card prints and plays."
    )

    @field_validator("ability")
    @classmethod
    def _can_be_read(cls, sentence: str) -> str:
        if sentence:
            _read(cls.words, sentence, None)
        return sentence

    @model_validator(mode="after")
    def _can_stand_here(self) -> Self:
        if self.ability:
            _read(self.words, self.ability, self.place)
            empty = self.cleared_keywords()
            if twice := [name for name in self.keyword_columns if getattr(self, name) != empty[name]]:
                raise ValueError(f"its ability says what it does, so {twice[0]!r} must be left empty")
        return self

    @classmethod
    def cleared_keywords(cls) -> dict[str, Any]:
        return {name: cls.model_fields[name].default for name in cls.keyword_columns}

    def cells_with(self, columns: Mapping[str, Any]) -> dict[str, Any]:
        """A new sentence takes the place of the old keywords, and new keywords that of the old sentence."""
        stale = self.cleared_keywords() if columns.get("ability") else {}
        if "ability" not in columns and columns.keys() & self.keyword_columns:
            stale = {"ability": ""}
        return super().cells_with({**stale, **columns})

    @property
    def place(self) -> str:
        """Which of its vocabulary's places this card is."""
        return "card"

    @property
    def has_sentence(self) -> bool:
        """Whether its ability is written out, and not as keywords."""
        return bool(self.ability) and self.ability not in self.words.keywords

    @property
    def played_as(self) -> Ability | None:
        """What the card does. A game with keyword columns overrides this, to compile them."""
        return self.words.parse(self.ability) if self.ability else None

    def as_sentence(self) -> Self:
        """The same card, with a sentence in place of its keyword columns."""
        if self.has_sentence or (ability := self.played_as) is None:
            return self
        return self.model_copy(update=self.cleared_keywords() | {"ability": str(ability)})

    def plays_like(self, other: Card) -> bool:
        if not (isinstance(other, AbilityCard) and (self.ability or other.ability)):
            return super().plays_like(other)
        apart = {*Card.model_fields, *self.keyword_columns, "ability"}
        same_columns = self.model_dump(exclude=apart) == other.model_dump(exclude=apart)
        return same_columns and self.played_as == other.played_as

    def describe(self) -> str:
        return str(self.played_as) if self.ability else super().describe()

    def blank(self) -> Self | None:
        return self.model_copy(update={"ability": ""}) if self.ability else None

    def to_row(self) -> dict[str, Any]:
        """Without an ability it is stored as it was before there were any, so digests stay the same."""
        return self.model_dump(mode="json", exclude=None if self.ability else {"ability"})


def in_sentences(deck: Deck) -> Deck:
    """The same cards, with sentences in place of their keyword columns."""
    sheets = {
        sheet: tuple(card.as_sentence() if isinstance(card, AbilityCard) else card for card in cards)
        for sheet, cards in deck.sheets.items()
    }
    return Deck(deck.game, sheets)


def _read(words: Vocabulary, sentence: str, place: str | None) -> None:
    try:
        words.parse(sentence, place)
    except SentenceError as error:
        raise ValueError(str(error).removesuffix(".")) from error
