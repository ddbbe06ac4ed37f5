"""A Petopolis card has a sentence, or keyword columns that stand for one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from petlab.abilities import Ability, AbilityCard
from petlab.engine import Card, Deck, DeckError
from petlab.engine.words import listed
from petlab.games.petopolis.abilities import ATTACKS, COVERED, EGG_TRICKS, ON_CARDS, ON_EGGS, ON_PETS
from petlab.games.petopolis.keywords import compiled
from petlab.games.petopolis.words import WORDS

if TYPE_CHECKING:
    from petlab.games.petopolis.state import PetopolisOptions

Kind = Literal["event", "skill", "defense", "mythical"]
Trigger = Literal["", "trash", "steal", "hand", "egg", "hatch", "flip", "return", "stones", "any"]
Target = Literal["", "rival", "each rival", "you", "anyone"]
Effect = Literal[
    "",
    "trash",
    "steal",
    "flip",
    "hatch",
    "return",
    "take card",
    "discard card",
    "peek",
    "take stones",
    "discard stones",
    "draw",
    "gain stones",
    "top up stones",
    "block",
    "nothing",
]

_COSTS = {"": "", "stone": " Costs a stone.", "nap": " To do so, it naps as an egg."}


class PetopolisCard(AbilityCard):
    words = WORDS
    keyword_columns = ("trigger", "effect", "target", "amount", "only", "cost")

    kind: Kind = Field(description="An event, or one of the three kinds of pet.")
    trigger: Trigger = Field(
        default="", description="The attack that a defense pet answers; egg covers hatch, flip and return."
    )
    effect: Effect = Field(default="", description="What the card does, if it has no ability.")
    target: Target = Field(
        default="", description="Whom an attack may hit; empty is a rival. Only egg tricks may hit you."
    )
    amount: int = Field(default=1, ge=1, le=9, description="How many pets, eggs, cards or stones.")
    only: Literal["", "ordinary", "mythical"] = Field(
        default="", description="Limits the cards that it hits, or that a blocker guards."
    )
    cost: Literal["", "stone", "nap"] = Field(
        default="", description="What using a pet costs: a stone, or turning back into an egg."
    )

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.ability and (faults := list(self._faults())):
            raise ValueError("; ".join(faults))
        return self

    def _faults(self) -> Iterator[str]:
        effect, is_defense = self.effect, self.kind == "defense"
        if self.kind == "mythical" and (effect or self.cost):
            yield "a mythical has no effect or cost; give it a sentence in 'ability'"
        if self.kind != "mythical" and not effect:
            has = "text but " if self.text else ""
            yield f"it has {has}no effect to play; write a sentence in 'ability', or 'nothing' for a blank"
        if is_defense != bool(self.trigger):
            yield "a defense pet needs a trigger" if is_defense else "only a defense pet has a trigger"
        if effect == "block" and not is_defense:
            yield "only a defense pet can block"
        if self.kind == "event" and self.cost:
            yield "only a pet has a cost"
        if effect in ATTACKS and effect not in EGG_TRICKS and self.target in ("you", "anyone"):
            yield f"only {listed(EGG_TRICKS)} can target {self.target!r}"
        if effect not in ATTACKS and self.target not in ("", "you"):
            yield f"the effect {effect!r} takes no target"
        if self.only and effect not in (*ON_PETS, *ON_EGGS, *ON_CARDS, "block"):
            yield f"the effect {effect!r} hits no card, so 'only' must be empty"
        if self.amount != 1 and effect in ("", "block", "peek", "nothing"):
            yield f"the effect {effect!r} takes no amount"

    @property
    def back(self) -> str:
        return "pet" if self.kind in ("skill", "defense") else self.kind

    @property
    def place(self) -> str:
        return self.kind

    @property
    def played_as(self) -> Ability | None:
        if self.effect:
            return compiled(self.trigger, self.effect, self.target, self.amount, self.only, self.cost)
        return super().played_as

    def answers(self, attack: str) -> bool:
        """Whether this is a pet that the attack wakes."""
        trigger = ability.trigger if (ability := self.played_as) else None
        return trigger is not None and attack in trigger.values.get("attacks", ())

    def covers(self, back: str) -> bool:
        """Whether a card with that back is within this card's `only`."""
        return back in COVERED[self.only]

    def blank(self) -> Self | None:
        if self.kind == "mythical":
            return super().blank()
        trigger = self.trigger or ("any" if self.kind == "defense" else "")
        return self.model_copy(
            update=self.cleared_keywords() | {"ability": "", "trigger": trigger, "effect": "nothing"}
        )

    def describe(self) -> str:
        """The card's text is what it plays."""
        if self.ability:
            return super().describe()
        if (ability := self.played_as) is None:
            return "Hatch enough of these and you win."
        naps_after = self.effect == "block" and self.cost == "nap"
        cost = " Then it naps as an egg." if naps_after else _COSTS[self.cost]
        return f"{replace(ability, cost=None)}{cost}"


def select(deck: Deck, options: "PetopolisOptions", players: int) -> list[tuple[Card, int]]:
    """Every card but the mythicals, and the first of those that the player count calls for."""
    needed = 2 * players + 2
    # Someone who gave a mythical an ability wants to see it played.
    rows = sorted(
        (card for card in deck if card.back == "mythical"), key=lambda card: not getattr(card, "ability", "")
    )
    in_box = (card.name for card in rows for _ in range(card.count))
    mythicals = list(islice(in_box, needed))
    if len(mythicals) < needed:
        raise DeckError(f"{players} players need {needed} mythicals, but the deck has {len(mythicals)}.")
    if options.mythicals_to_win > needed:
        raise DeckError(f"Nobody can hatch {options.mythicals_to_win} mythicals: the game has {needed}.")
    counts = [(card, mythicals.count(card.name) if card.back == "mythical" else card.count) for card in deck]
    hand = options.cards_in_hand(players)
    if (size := sum(count for _, count in counts)) < players * hand:
        raise DeckError(f"{size} cards are too few to deal {hand} each to {players} players.")
    return counts
