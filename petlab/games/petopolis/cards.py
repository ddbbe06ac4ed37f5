"""The vocabulary of Petopolis cards, and the sentences that it makes."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from petlab.engine import Card, Deck, DeckError
from petlab.engine.words import counted, listed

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

# Each attack, and the triggers that it sets off besides "any".
ATTACKS: dict[str, tuple[Trigger, ...]] = {
    "trash": ("trash",),
    "steal": ("steal",),
    "flip": ("flip", "egg"),
    "hatch": ("hatch", "egg"),
    "return": ("return", "egg"),
    "take card": ("hand",),
    "discard card": ("hand",),
    "peek": ("hand",),
    "take stones": ("stones",),
    "discard stones": ("stones",),
}
ON_PETS = ("trash", "steal", "flip")
ON_EGGS = ("hatch", "return")
ON_CARDS = ("take card", "discard card")
ON_STONES = ("take stones", "discard stones")
ONE_AT_A_TIME = (*ON_PETS, *ON_EGGS)
EGG_TRICKS = ("flip", "hatch", "return")
# The backs within each value of the column `only`.
COVERED = {"": ("event", "mythical", "pet"), "ordinary": ("event", "pet"), "mythical": ("mythical",)}

_TRIGGERS = {
    "trash": "trashes your pet",
    "steal": "steals your pet",
    "hand": "attacks your hand",
    "egg": "plays an egg trick on you",
    "hatch": "hatches your egg",
    "flip": "flips your pet",
    "return": "returns your egg",
    "stones": "attacks your stones",
    "any": "attacks you",
}
_EFFECTS = {
    "trash": "trash {their_pets}",
    "steal": "steal {pets} from {whom}",
    "flip": "flip {their_pets} back to {an_egg}",
    "hatch": "hatch {their_eggs}",
    "return": "send {their_eggs} back to hand",
    "take card": "take {cards} from {whom}",
    "discard card": "make {whom} discard {cards}",
    "peek": "look at {whose} hand",
    "take stones": "take {stones} from {whom}",
    "discard stones": "make {whom} lose {stones}",
    "draw": "draw {cards}",
    "gain stones": "gain {stones}",
    "top up stones": "top up to {stones}",
    "block": "block it",
    "nothing": "do nothing",
}
_WHOM = {
    "": ("a rival", "a rival's"),
    "rival": ("a rival", "a rival's"),
    "each rival": ("each rival", "each rival's"),
    "rivals": ("your rivals", "your rivals'"),
    "them": ("them", "their"),
    "you": ("you", "your"),
    "anyone": ("anyone", "anyone's"),
}
_COSTS = {"": "", "stone": " Costs a stone.", "nap": " To do so, it naps as an egg."}


class PetopolisCard(Card):
    kind: Kind = Field(description="An event, or one of the three kinds of pet.")
    trigger: Trigger = Field(
        default="", description="The attack that a defense pet answers; egg covers hatch, flip and return."
    )
    effect: Effect = Field(default="", description="What the card does. Mythicals have none.")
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
        if faults := list(self._faults()):
            raise ValueError("; ".join(faults))
        return self

    def _faults(self) -> Iterator[str]:
        effect, is_defense = self.effect, self.kind == "defense"
        if self.kind == "mythical" and (effect or self.cost):
            yield "a mythical has no effect or cost"
        if self.kind != "mythical" and not effect:
            yield f"it has {'text but ' if self.text else ''}no effect to play; write 'nothing' for a blank"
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

    def answers(self, attack: str) -> bool:
        """Whether this is a defense pet that the attack sets off."""
        return self.trigger == "any" or self.trigger in ATTACKS[attack]

    def covers(self, back: str) -> bool:
        """Whether a card with that back is within this card's `only`."""
        return back in COVERED[self.only]

    def blank(self) -> Self | None:
        if self.kind == "mythical":
            return None
        return self.model_copy(
            update={"effect": "nothing", "target": "", "amount": 1, "only": "", "cost": ""}
        )

    def describe(self) -> str:
        """The card's text, made from its columns so that it always says what the card does."""
        if self.kind == "mythical":
            return "Hatch enough of these and you win."
        whom, whose = _WHOM[self._whom()]
        words = {f"{noun}s": self._some(noun) for noun in ("pet", "egg", "card", "stone")}
        words["an_egg"] = "an egg" if self.amount == 1 else "eggs"
        for noun in ("pet", "egg"):
            thing = f"{self.only} {noun}".strip()
            one = whose in ("a rival's", "anyone's") and self.amount == 1
            some = f"{'one' if self.amount == 1 else self.amount} of {whose} {thing}s"
            words[f"their_{noun}s"] = f"{whose} {thing}" if one else some
        does = _EFFECTS[self.effect].format(whom=whom, whose=whose, **words)
        if self.effect == "block" and self.only:
            does += f" if it is aimed at {self._some('card')}"
        sentence = f"When a rival {_TRIGGERS[self.trigger]}, {does}" if self.trigger else does.capitalize()
        if self.effect == "block" and self.cost == "nap":
            return f"{sentence}. Then it naps as an egg."
        return f"{sentence}.{_COSTS[self.cost]}"

    def _whom(self) -> str:
        if self.target not in ("", "rival"):
            return self.target
        if self.trigger:
            return "them"
        return "rivals" if self.amount > 1 and self.effect in ONE_AT_A_TIME else "rival"

    def _some(self, noun: str) -> str:
        noun = f"{self.only} {noun}".strip()
        return counted(self.amount, noun) if self.amount > 1 else f"{'an' if noun[0] in 'eo' else 'a'} {noun}"


def select(deck: Deck, options: "PetopolisOptions", players: int) -> list[tuple[Card, int]]:
    """Every card but the mythicals, and the first of those that the player count calls for."""
    needed = 2 * players + 2
    in_box = (card.name for card in deck if card.back == "mythical" for _ in range(card.count))
    mythicals = list(islice(in_box, needed))
    if len(mythicals) < needed:
        raise DeckError(f"{players} players need {needed} mythicals, but the deck has {len(mythicals)}.")
    if options.mythicals_to_win > needed:
        raise DeckError(f"Nobody can hatch {options.mythicals_to_win} mythicals: the game has {needed}.")
    counts = [(card, mythicals.count(card.name) if card.back == "mythical" else card.count) for card in deck]
    if (size := sum(count for _, count in counts)) < players * options.hand_size:
        raise DeckError(f"{size} cards are too few to deal {options.hand_size} each to {players} players.")
    return counts
