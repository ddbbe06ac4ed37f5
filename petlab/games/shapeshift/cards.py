"""The vocabulary of Shapeshift cards, the sentences that it makes, and which cards a game uses."""

import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from petlab.abilities import Ability, AbilityCard
from petlab.engine import Card, Deck, DeckError
from petlab.engine.words import counted, listed
from petlab.games.shapeshift.slots import GEAR, LASTING
from petlab.games.shapeshift.slots import HAND_SIZE as HAND_SIZE
from petlab.games.shapeshift.slots import PARTS as PARTS
from petlab.games.shapeshift.slots import STACKING as STACKING
from petlab.games.shapeshift.slots import limit_for as limit_for
from petlab.games.shapeshift.using import keyword_of
from petlab.games.shapeshift.words import WORDS, compiled

if TYPE_CHECKING:
    from petlab.games.shapeshift.state import ShapeshiftOptions

Kind = Literal["animal", "fantasy", "optional", "creeper", "action"]
Slot = Literal[
    "",
    "legs",
    "tail",
    "wings",
    "torso",
    "head",
    "ears",
    "back",
    "horns",
    "eyes",
    "hair",
    "gender",
    "age",
    "size",
    "form",
    "material",
]
Effect = Literal[
    "",
    "swift",
    "play and draw",
    "new hand",
    "empty hand",
    "revert",
    "mix two",
    "mix all",
    "swap",
    "full swap",
    "one each",
    "magnet",
    "pass round",
    "mirror",
    "safety net",
    "shield",
    "nothing",
]
Like = Literal[
    "",
    "canine",
    "feline",
    "horse",
    "lizard",
    "bird",
    "snake",
    "bat",
    "dragonfly",
    "butterfly",
    "bunny",
    "mouse",
    "deer",
    "tortoise",
    "armadillo",
    "dragon",
    "wyvern",
    "griffin",
    "unicorn",
    "basilisk",
    "demon",
    "plush",
    "rubber",
    "plastic",
    "stone",
    "metal",
    "wood",
]
Colour = Literal[
    "",
    "red",
    "orange",
    "yellow",
    "gold",
    "lime",
    "green",
    "teal",
    "blue",
    "purple",
    "pink",
    "brown",
    "grey",
    "black",
    "white",
]

FORMS = ("anthro", "feral", "taur")
MATERIALS = ("plush", "rubber", "plastic", "stone", "metal", "wood")
ALIASES = {"medium": "large", "tuar": "taur"}  # the rulebook's other spellings
SMALL_DECK = 30

_COUNTED_EFFECTS = ("swift", "play and draw", "new hand", "safety net")
# What a card that is written in keywords prints.
_EFFECTS = {
    "swift": "Draw {cards} and play {them} at once.",
    "play and draw": "Play {cards} more, then draw {cards}.",
    "new hand": "Discard the hand and draw {cards}. You may play one.",
    "empty hand": "Discard the whole hand.",
    "revert": "Discard anyone's change, or a Mirror.",
    "mix two": "Shuffle two players' changes and deal them back.",
    "mix all": "Shuffle everyone's changes and deal them out.",
    "swap": "Trade one of your changes for another player's.",
    "full swap": "Trade all your changes for another player's.",
    "one each": "Hand everyone a change from the deck.",
    "magnet": "Everyone gives a change to the player you choose.",
    "pass round": "Everyone passes a change right or left, as you say.",
    "mirror": "One player's changes give way to a copy of another's.",
    "safety net": "It takes {changes} more to put you out.",
    "shield": "Stops the next card aimed at the player you choose.",
    "nothing": "Do nothing.",
}
_TWO_OF = {"tail": "tails", "torso": "torsos", "head": "heads", "back": "backs", "hair": "heads of hair"}
_FORMS = {
    "anthro": "Become your animal, on two legs.",
    "feral": "Become your animal, on all fours.",
    "taur": "Become your animal, with four legs and two arms.",
}


class SmallDeckWarning(UserWarning):
    """The deck can be played, but is smaller than the rulebook advises."""


class ShapeshiftCard(AbilityCard):
    words = WORDS
    keyword_columns = ("effect",)

    kind: Kind = Field(description="An action, or which group of changes. The option `cards` picks groups.")
    slot: Slot = Field(default="", description="What a change takes up. Only age and size stack.")
    look: str = Field(
        default="", max_length=30, description="A part's species, a material, or anthro, feral or taur."
    )
    like: Like = Field(default="", description="The known species or material that a new one is drawn like.")
    colour: Colour = Field(default="", description="The colour that a species or material is drawn in.")
    effect: Effect = Field(default="", description="What an action does, if it has no ability.")
    amount: int = Field(
        default=1,
        ge=-99,
        le=99,
        description="Years of age, steps of size, cards to draw, or a net's extra room.",
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_look(cls, row: Any) -> Any:
        if isinstance(row, dict) and isinstance(row.get("look"), str):
            look = row["look"].strip().lower()
            return row | {"look": ALIASES.get(look, look) if row.get("slot") == "form" else look}
        return row

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if faults := list(self._action_faults() if self.kind == "action" else self._change_faults()):
            raise ValueError("; ".join(faults))
        return self

    def _action_faults(self) -> Iterator[str]:
        if not (self.effect or self.ability):
            has = "text but " if self.text else ""
            yield f"it has {has}no effect to play; write a sentence in 'ability', or 'nothing' for a blank"
        if self.slot or self.look or self.like or self.colour:
            yield "an action has no slot, look, like or colour"
        if self.effect in _COUNTED_EFFECTS and not 1 <= self.amount <= 9:
            yield f"the effect {self.effect!r} takes an amount from 1 to 9"
        if self.effect not in _COUNTED_EFFECTS and self.amount != 1:
            yield f"{f'the effect {self.effect!r}' if self.effect else 'a sentence'} takes no amount"

    def _change_faults(self) -> Iterator[str]:
        slot, is_drawn = self.slot, self.slot in (*PARTS, "material")
        if self.effect:
            yield "only an action has an effect"
        if not slot:
            yield "a change needs a slot, such as 'tail'"
            return
        if self.kind in ("animal", "fantasy") and slot not in PARTS:
            yield f"{slot} is no body part, so the card's kind must be 'optional' or 'creeper'"
        if is_drawn and not self.look:
            yield f"it needs a look: {'what it is made of' if slot == 'material' else 'its species'}"
        if slot == "form" and self.look not in FORMS:
            yield f"a form's look is {listed(FORMS, 'or')}"
        if not is_drawn and (self.like or self.colour or (self.look and slot != "form")):
            yield "only a body part or a material has a look of its own, a like or a colour"
        if is_drawn and self.like and (self.like in MATERIALS) != (slot == "material"):
            yield f"the slot {slot!r} cannot be drawn like {self.like!r}"
        if slot in STACKING and not self.amount:
            yield f"a change of {slot} needs an amount other than 0"
        if slot not in STACKING and self.amount != 1:
            yield f"the slot {slot!r} takes no amount"

    @property
    def place(self) -> str:
        return "action" if self.kind == "action" else "change"

    @property
    def played_as(self) -> Ability | None:
        return compiled(self.effect, self.amount) if self.effect else super().played_as

    def as_sentence(self) -> Self:
        return super().as_sentence().model_copy(update={"amount": 1}) if self.effect else self

    def cells_with(self, columns: Mapping[str, Any]) -> dict[str, Any]:
        """A sentence takes the place of an action's amount too, but not of a change's."""
        stale = {"amount": 1} if self.effect and columns.get("ability") else {}
        return super().cells_with({**stale, **columns})

    def plays_like(self, other: Card) -> bool:
        if isinstance(other, ShapeshiftCard) and (self.ability or other.ability):
            return AbilityCard.plays_like(self.as_sentence(), other.as_sentence())
        return super().plays_like(other)

    @property
    def stays_as(self) -> str:
        """What it is if it lies in front of a player, if it is an action that can."""
        if self.slot or (ability := self.played_as) is None:
            return ""
        if not ability.is_action:
            return LASTING
        return next((keyword for keyword in map(keyword_of, ability.effects) if keyword in GEAR), "")

    def blank(self) -> Self | None:
        if self.slot:
            return super().blank()
        return self.model_copy(update={"ability": "", "effect": "nothing", "amount": 1})

    def describe(self) -> str:
        """The card's text, made from its columns so that it always says what the card does."""
        if self.effect:
            cards, changes = counted(self.amount, "card"), counted(self.amount, "change")
            them = "it" if self.amount == 1 else "them"
            return _EFFECTS[self.effect].format(cards=cards, changes=changes, them=them)
        if not self.slot:
            return super().describe()
        creeps = "Lands on whoever draws it. " if self.kind == "creeper" else ""
        return f"{creeps}{self._describe_change()} {self.played_as or ''}".strip()

    def _describe_change(self) -> str:
        grows, steps = self.amount > 0, abs(self.amount)
        match self.slot:
            case "gender":
                return "Switch gender."
            case "age":
                return f"Get {counted(steps, 'year')} {'older' if grows else 'younger'}. Stacks."
            case "size":
                return f"{'Grow' if grows else 'Shrink'} by {counted(steps, 'size')}. Stacks."
            case "form":
                return _FORMS[self.look]
            case "material":
                return f"Turn to {self.look}, all over or in one part."
        return f"Nobody can have two {_TWO_OF.get(self.slot, f'sets of {self.slot}')}."


def _is_used(card: ShapeshiftCard, options: "ShapeshiftOptions") -> bool:
    if options.cards == "classroom" and card.slot in ("gender", "age"):
        return False
    if card.kind == "creeper":
        return options.creepers
    return options.cards != "base" or card.kind in ("animal", "action")


def select(deck: Deck, options: "ShapeshiftOptions", players: int) -> list[tuple[Card, int]]:
    """The cards of the chosen preset. A deck that could put nobody out is refused."""
    cards = [
        card for card in deck if isinstance(card, ShapeshiftCard) and card.count and _is_used(card, options)
    ]
    most = len({card.slot for card in cards if card.slot})
    if options.stack_counts == "each":
        stacked = [card for card in cards if card.slot in STACKING]
        most += sum(card.count for card in stacked) - len({card.slot for card in stacked})
    if most < (limit := limit_for(players)):
        raise DeckError(
            f"This deck could never put anyone out: with {players} players that takes {limit} changes,"
            f" and one player can collect only {most}. Add changes for other slots."
        )
    size = sum(card.count for card in cards)
    if not options.shared_hand and size < players * HAND_SIZE:
        raise DeckError(f"{size} cards are too few to deal {HAND_SIZE} each to {players} players.")
    if size < SMALL_DECK:
        advice = f"This deck has {counted(size, 'card')}. The rulebook advises at least {SMALL_DECK}."
        warnings.warn(advice, SmallDeckWarning, stacklevel=2)
    return [(card, card.count) for card in cards]
