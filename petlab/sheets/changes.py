"""How one deck differs from another."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from petlab.engine import Card, Deck
from petlab.sheets.columns import columns_of, written


class Change(NamedTuple):
    """A card that both decks have, with different cells."""

    old: Card
    new: Card

    @property
    def cells(self) -> dict[str, tuple[Any, Any]]:
        """Each column that differs, with its old and its new value."""
        old, new = self.old.model_dump(), self.new.model_dump()
        return {name: (old[name], new[name]) for name in columns_of(type(self.new)) if old[name] != new[name]}

    def __str__(self) -> str:
        return ", ".join(
            f"{column} {_shown(old)} → {_shown(new)}" if written(old) != written(new) else "a new picture"
            for column, (old, new) in self.cells.items()
        )


def _shown(value: object) -> str:
    text = " ".join(written(value).split()) or "(empty)"
    return text if len(text) <= 40 else text[:39] + "…"


@dataclass(frozen=True)
class Changes:
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[Change, ...]

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.changed)

    @property
    def new_cards(self) -> list[Card]:
        """What someone who has the old deck on paper needs to print."""
        return [*self.added, *(change.new for change in self.changed)]


def changes(before: Deck, after: Deck) -> Changes:
    """Cards are matched by sheet and name, so a renamed card is one removed and one added."""
    old, new = (
        {(sheet, card.name): card for sheet, cards in deck.sheets.items() for card in cards}
        for deck in (before, after)
    )
    return Changes(
        added=tuple(card for place, card in new.items() if place not in old),
        removed=tuple(card for place, card in old.items() if place not in new),
        changed=tuple(
            Change(old[place], card) for place, card in new.items() if old.get(place, card) != card
        ),
    )


def honestly_sourced(card: Card, stock: Deck) -> Card:
    """The card, marked as invented unless the game has a card of that name that plays alike."""
    original = stock.by_name.get(card.name)
    if card.source == "invented" or (original is not None and card.plays_like(original)):
        return card
    return card.model_copy(update={"source": "invented"})


def text_caution(card: Card, stock: Deck) -> str | None:
    """A caution if the card's words may promise what its columns do not do."""
    original = stock.by_name.get(card.name)
    if not card.text or card.text == card.describe():
        return None
    if original is None:
        trouble = "Its text is for people, and has no executable effect."
    elif card.text != original.text and card.plays_like(original):
        trouble = "Only its text changed, which has no executable effect."
    elif card.text == original.text and card.describe() != original.describe():
        trouble = "Its effect changed, but its text did not."
    else:
        return None
    return f"{trouble} It plays as: {card.describe() or 'a plain card.'}"
