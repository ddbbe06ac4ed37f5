"""The vocabulary of MewMew Woof cards, and the sentences that it makes."""

from collections.abc import Iterator
from math import ceil
from typing import Literal, Self

from pydantic import Field, model_validator

from petlab.abilities import AbilityCard
from petlab.engine import Card, Deck, DeckError
from petlab.games.mewmew.beating import ELEMENTS as ELEMENTS
from petlab.games.mewmew.beating import Element
from petlab.games.mewmew.state import MAX_DECKS, MewMewOptions
from petlab.games.mewmew.words import WORDS

Kind = Literal["animal", "stampede", "trap", "shield", "woof", "crossing", "hurricane", "scratch", "special"]
Trait = Literal["", "tiny", "giant", "cat", "roars"]

SPECIAL_EDITION = ("crossing", "hurricane", "scratch")
SEATS_A_DECK = 7

_SPECIALS = {
    "stampede": "Play turns around. The next card must be {element}.",
    "trap": "Any turn: all slap! The slowest draws 2. You lead.",
    "shield": "Wild: tuck an animal under it. Or block a Trap.",
    "woof": "Brings any number of animals of one element along.",
    "crossing": "Swap hands with a rival, then lead.",
    "hurricane": "Everyone passes a card, or takes one. Then you lead.",
    "scratch": "Any turn: you lead. Add a Cat, and a rival draws 3.",
}
_POWERS = {
    "tiny": "Beats an Elephant.",
    "giant": "Only a Mouse beats it.",
    "cat": "Two Cats and a Woof win.",
}


class MewMewCard(AbilityCard):
    words = WORDS

    kind: Kind = Field(
        description="An animal, the stock card whose rule it follows, or a special that only has an ability."
    )
    rank: int = Field(default=0, ge=0, le=99, description="An animal's strength, from 1. Specials have none.")
    element: Element = Field(default="", description="The colour of an animal or a Stampede, weakest first.")
    trait: Trait = Field(
        default="", description="Only a tiny animal beats a giant; a cat makes combos; some animals roar."
    )
    language: str = Field(default="", max_length=30, description="The language that an animal speaks.")
    word: str = Field(default="", max_length=30, description="The animal's name in that language.")
    greeting: str = Field(default="", max_length=30, description="Hello in that language.")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if faults := list(self._faults()):
            raise ValueError("; ".join(faults))
        return self

    def _faults(self) -> Iterator[str]:
        if self.kind == "animal" and not self.rank:
            yield "an animal needs a rank of 1 or more"
        if self.kind != "animal" and (self.rank or self.trait):
            yield "only an animal has a rank or a trait"
        if self.kind in ("animal", "stampede"):
            if not self.element:
                yield "an animal or a stampede needs an element"
        elif self.element and self.kind != "special":
            yield "only an animal, a stampede or a special has an element"
        if self.kind == "special" and not self.ability:
            yield "a special needs a sentence in 'ability', such as 'Skip the next player.'"

    @property
    def place(self) -> str:
        return "special" if self.kind == "special" else "animal"

    @property
    def cry(self) -> str:
        """What its player calls out."""
        return "Roar" if self.trait == "roars" else self.word or self.greeting or self.name

    @property
    def power(self) -> str:
        """What its trait and its ability change in play, if anything."""
        return f"{_POWERS.get(self.trait, '')} {self.played_as or ''}".strip()

    def blank(self) -> Self | None:
        if self.kind == "special":
            return self.model_copy(update={"ability": "Do nothing."})
        return self.model_copy(update={"trait": "", "ability": ""}) if self.power else None

    def describe(self) -> str:
        if self.kind == "animal":
            trait = f"It roars! {self.power}" if self.trait == "roars" else self.power
            return f"Rank {self.rank}, {self.element.title()}. {trait}".strip()
        return f"{_SPECIALS.get(self.kind, '').format(element=self.element.title())} {self.power}".strip()


def _edition(deck: Deck, options: MewMewOptions) -> list[MewMewCard]:
    rows = [card for card in deck if isinstance(card, MewMewCard)]
    return [card for card in rows if options.special_edition or card.kind not in SPECIAL_EDITION]


def make_room(deck: Deck, options: MewMewOptions, players: int) -> tuple[dict[str, int], str] | None:
    """One deck seats seven, or fewer if their hands would take more cards than it has."""
    size = sum(card.count for card in _edition(deck, options)) or 1
    decks = min(max(ceil(players / SEATS_A_DECK), ceil(players * options.hand_size / size)), MAX_DECKS)
    if decks <= options.decks:
        return None
    why = f"{players} hands of {options.hand_size} need more cards, so {decks} decks are shuffled together."
    return {"decks": decks}, why


def select(deck: Deck, options: MewMewOptions, players: int) -> list[tuple[Card, int]]:
    """The cards of the chosen edition, once for each deck."""
    rows = _edition(deck, options)
    if not any(card.kind == "animal" and card.count for card in rows):
        raise DeckError("The deck has no animals.")
    if (size := options.decks * sum(card.count for card in rows)) < players * options.hand_size:
        raise DeckError(
            f"{size} cards are too few to deal {options.hand_size} each to {players} players. "
            "Raise the option 'decks', or lower 'hand_size'."
        )
    return [(card, card.count * options.decks) for card in rows]
