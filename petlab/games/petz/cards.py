"""The columns of Dungeon Petz's nine sheets, and the sentences that they make."""

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, Self

from pydantic import Field, field_validator, model_validator

from petlab.abilities import AbilityCard
from petlab.engine import Card, Deck, DeckError
from petlab.engine.words import counted, listed

if TYPE_CHECKING:
    from petlab.games.petz.options import PetzOptions

Colour = Literal["green", "red", "yellow", "purple"]
AnyColour = Literal["", "green", "red", "yellow", "purple"]
Need = Literal["hunger", "poop", "play", "anger", "magic", "disease", "potion"]
Diet = Literal["carnivore", "herbivore", "omnivore"]

COLOURS: Final[tuple[Colour, ...]] = ("green", "red", "yellow", "purple")
NEEDS: Final[tuple[Need, ...]] = ("hunger", "poop", "play", "anger", "magic", "disease", "potion")
MAX_SIZE: Final = 7
FACILITIES: Final = 6

FEATURES: Final = {
    "strength": "+{} strength",
    "antimagic": "+{} antimagic",
    "grazing": "meets {} hunger of a plant eater",
    "meat": "meets {} hunger of a meat eater",
    "absorbing": "soaks up {} poop a round",
    "toys": "meets {} play need",
}
_ARTIFACTS = {
    "book": "Pick {colour} or {other_colour}: hold {amount} more of those need cards for good.",
    "swap": "Before you draw needs, swap up to {amount} cards of your hand.",
    "shovel": "Once a round an imp clears {amount} manure before disease, even around a pet.",
    "armor": "Up to {amount} imps a round each add 1 strength or antimagic to a cage, unhurt.",
    "employee": "{amount} imp a round counts double at playing, catching or cleaning.",
    "whip": "+{half:g} in each round's exhibition.",
    "box": "Holds {amount} food that suits any pet and never spoils. Comes full.",
    "feast": "Use it up to meet all the hunger of one pet.",
    "treat": "Use it up to meet all the play needs of one pet.",
    "nothing": "Does nothing.",
}
_FACILITIES = {
    "gold": "Gain {} gold.",
    "vegetables": "Gain {} vegetables.",
    "meat": "Gain {} meat.",
    "clean": "Clear {} manure from one plot, even around a pet.",
    "heal": "Take {} suffering off one pet.",
    "nurse": "Fetch up to {} of your imps from the hospital.",
    "nothing": "Does nothing.",
}


@lru_cache(maxsize=4096)
def bar_colours(bars: str, size: int) -> tuple[Colour, ...]:
    """
    >>> bar_colours("GYGYRRG", 3)
    ('green', 'yellow', 'green')
    """
    return tuple(COLOURS["GRYP".index(letter)] for letter in bars[:size])


def _number(default: int, description: str, least: int = 0, most: int = 9) -> Any:
    return Field(default=default, ge=least, le=most, description=description)


def _weight(what: str) -> Any:
    return _number(0, f"Points for each {what}.", least=-9)


class Tile(Card):
    """Any component but a need card. Its back tells its kind."""

    kind: ClassVar[str]

    expansion: bool = Field(default=False, description="Used only with Dark Alleys.")

    @property
    def back(self) -> str:
        return self.kind


class PetCard(Tile, AbilityCard):
    kind = "pet"

    diet: Diet = Field(description="What it eats: meat, vegetables or both.")
    bars: str = Field(description="Seven letters of G, R, Y and P: its colour bars, as it grows into them.")
    price_4: int = _number(2, "Gold that it sells for at size 4.", most=20)
    price_5: int = _number(3, "Gold that it sells for at size 5.", most=20)
    price_6: int = _number(4, "Gold that it sells for at size 6.", most=20)
    price_7: int = _number(5, "Gold that it sells for at size 7.", most=20)
    leaves: Literal["meat", "vegetable", "gold", "nothing"] = Field(
        default="meat", description="What it adds to the meat stand if nobody buys it."
    )

    @field_validator("bars")
    @classmethod
    def _seven_letters(cls, bars: str) -> str:
        letters = "".join(bars.replace(",", " ").replace("-", " ").upper().split())
        if len(letters) != MAX_SIZE or set(letters) - set("GRYP"):
            raise ValueError("write seven letters of G, R, Y and P, such as GYGYRRG")
        return letters

    def colours(self, size: int) -> tuple[Colour, ...]:
        """The bars that show at a size."""
        return bar_colours(self.bars, size)

    def price(self, size: int) -> int:
        return (self.price_4, self.price_5, self.price_6, self.price_7)[size - 4] if size >= 4 else 0

    def describe(self) -> str:
        eats = {"carnivore": "meat", "herbivore": "vegetables", "omnivore": "anything"}[self.diet]
        prices = "/".join(str(self.price(size)) for size in range(4, MAX_SIZE + 1))
        return f"Eats {eats}. Sells for {prices} gold at sizes 4 to 7. {self.quirk}".strip()

    @property
    def quirk(self) -> str:
        return str(self.played_as or "")

    @property
    def place(self) -> str:
        return "pet"

    def to_row(self) -> dict[str, Any]:
        """Pets had this column before it took sentences, so it is stored even when empty."""
        return self.model_dump(mode="json")


class CageCard(Tile):
    kind = "cage"

    strength: int = _number(1, "Anger that it holds.")
    antimagic: int = _number(1, "Magic that it holds.")
    grazing: int = _number(0, "Hunger that it meets for a pet that eats vegetables.")
    absorbing: int = _number(0, "Poop that it soaks up each round.")
    toys: int = _number(0, "Play needs that it meets.")
    experimental: bool = Field(default=False, description="Its owner picks one more feature each round.")
    printed: bool = Field(default=False, description="The cage that every shop starts with.")

    def describe(self) -> str:
        parts = [f"Strength {self.strength}", f"antimagic {self.antimagic}"]
        extras = {"grazing": self.grazing, "absorbing": self.absorbing, "toys": self.toys}
        parts += [FEATURES[feature].format(amount) for feature, amount in extras.items() if amount]
        return ", ".join(parts) + (", and a feature that you pick each round." if self.experimental else ".")


class AddonCard(Tile):
    kind = "addon"

    effect: Literal["strength", "antimagic", "grazing", "meat", "absorbing", "toys", "jukebox", "nothing"] = (
        Field(description="What it adds to its cage. A jukebox is set to strength, antimagic or toys.")
    )
    amount: int = _number(1, "How much it adds.", least=1)

    def describe(self) -> str:
        if self.effect == "jukebox":
            return f"Set it to +{self.amount} strength, antimagic or toy. A new setting costs 1 gold."
        return FEATURES.get(self.effect, "does nothing").format(self.amount).capitalize() + "."

    def blank(self) -> Self:
        return self.model_copy(update={"effect": "nothing"})


class ArtifactCard(Tile):
    kind = "artifact"

    effect: Literal[
        "book", "swap", "shovel", "armor", "employee", "whip", "box", "feast", "treat", "nothing"
    ] = Field(description="What it lets its owner do.")
    amount: int = _number(1, "How many cards, manure, imps, food or half points.", least=1)
    colour: AnyColour = Field(default="", description="One colour that a book offers.")
    other_colour: AnyColour = Field(default="", description="The other colour that a book offers.")
    worth: int = _number(1, "Points in the business final.")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.effect == "book" and len({self.colour, self.other_colour} - {""}) < 2:
            raise ValueError("a book needs two different colours")
        if self.effect != "book" and (self.colour or self.other_colour):
            raise ValueError("only a book has colours")
        if self.effect in ("feast", "treat") and self.amount != 1:
            raise ValueError(f"the effect {self.effect!r} takes no amount")
        return self

    def describe(self) -> str:
        does = _ARTIFACTS[self.effect].format(half=self.amount / 2, **self.model_dump())
        return does if self.worth == 1 else f"{does} Worth {self.worth} if kept."

    def blank(self) -> Self:
        return self.model_copy(update={"effect": "nothing", "colour": "", "other_colour": ""})


class AccessoryCard(Tile):
    kind = "accessory"

    colour: Colour = Field(description="The colour of the need card that it adds.")

    def describe(self) -> str:
        return f"Its pet takes one more {self.colour} need card, and sells for 1 more gold."


class FacilityCard(Tile):
    kind = "facility"

    effect: Literal["gold", "vegetables", "meat", "clean", "heal", "nurse", "nothing"] = Field(
        description="What using it gives."
    )
    amount: int = _number(1, "How much it gives.", least=1)

    def describe(self) -> str:
        return _FACILITIES[self.effect].format(self.amount)

    def blank(self) -> Self:
        return self.model_copy(update={"effect": "nothing"})


class NeedCard(Card):
    colour: AnyColour = Field(default="", description="Its deck. A potion has none.")
    need: Need = Field(description="What it asks of the pet's keeper.")
    spare: bool = Field(default=False, description="Drawn only when its deck and discards are both empty.")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if (self.need == "potion") == bool(self.colour):
            raise ValueError("a potion has no colour, and every other need card has one")
        if self.spare and not self.colour:
            raise ValueError("a potion cannot be a spare")
        return self

    @property
    def back(self) -> str:
        return self.colour or "potion"

    def describe(self) -> str:
        return {
            "hunger": "Feed it, or it suffers.",
            "poop": "Adds manure to its cage.",
            "play": "A toy or an imp plays, or it suffers.",
            "anger": "Hold it or catch it, or it escapes.",
            "magic": "Hold it in, or it mutates.",
            "disease": "With manure, makes it suffer.",
            "potion": "Stands in for any colour, and asks nothing.",
        }[self.need]


class Judge(Tile):
    """An exhibition or a customer: points for what a pet shows."""

    hunger: int = _weight("hunger card")
    poop: int = _weight("poop card")
    play: int = _weight("play card")
    anger: int = _weight("anger card")
    magic: int = _weight("magic card")
    disease: int = _weight("disease card")
    potion: int = _weight("potion")
    suffering: int = _weight("suffering token")
    mutations: int = _weight("mutation")

    counts: ClassVar[tuple[str, ...]] = (*NEEDS, "suffering", "mutations")

    def weights(self) -> dict[str, int]:
        """What counts, the most liked first."""
        weights = {what: getattr(self, what) for what in self.counts if getattr(self, what)}
        return dict(sorted(weights.items(), key=lambda item: -item[1]))

    @model_validator(mode="after")
    def _likes_something(self) -> Self:
        if not any(weight > 0 for weight in self.weights().values()):
            raise ValueError("nothing scores above 0, so no pet could ever please it")
        return self

    def _sum_in_words(self, **nouns: str) -> str:
        nouns["mutations"] = "mutation"
        return listed(f"{weight:+} per {nouns.get(what, what)}" for what, weight in self.weights().items())


class ExhibitionCard(Judge):
    kind = "exhibition"
    counts = (*Judge.counts, "manure", "pets", "favourite", "variety", "colours")

    scope: Literal["pet", "display"] = Field(description="It judges your best pet, or your whole display.")
    manure: int = _weight("manure")
    pets: int = _weight("pet")
    favourite: int = _weight("card of a pet's commonest need")
    variety: int = _weight("different need")
    colours: int = _weight("different card colour")
    vegetable_stand: int = _number(2, "Vegetables on their stand in its round.")
    meat_stand: int = _number(2, "Meat on its stand in its round.")
    mixed_vegetables: int = _number(1, "Vegetables on the mixed stand in its round.")
    mixed_meat: int = _number(1, "Meat on the mixed stand in its round.")

    def describe(self) -> str:
        points = self._sum_in_words(
            pets="pet", favourite="card of one need", variety="different need", colours="card colour"
        )
        return f"{'Your best pet' if self.scope == 'pet' else 'Your whole shop'}: {points}."


class CustomerCard(Judge):
    kind = "customer"

    per_colour: Literal["", "hunger", "poop", "play", "anger", "magic", "disease"] = Field(
        default="", description="A need that counts only once for each card colour."
    )

    def describe(self) -> str:
        return f"Match: {self._sum_in_words(**{self.per_colour or 'none': f'colour of {self.per_colour}'})}."


SHEETS: Final[dict[str, type[Card]]] = {
    "pets": PetCard,
    "cages": CageCard,
    "addons": AddonCard,
    "artifacts": ArtifactCard,
    "accessories": AccessoryCard,
    "needs": NeedCard,
    "exhibitions": ExhibitionCard,
    "customers": CustomerCard,
    "facilities": FacilityCard,
}


def is_printed(card: Card) -> bool:
    return isinstance(card, CageCard) and card.printed


def select(deck: Deck, options: "PetzOptions", players: int) -> list[tuple[Card, int]]:
    """The tiles and cards in play. The printed cage is part of each shop, so it is no tile."""
    if (printed := sum(map(is_printed, deck))) != 1:
        raise DeckError(f"Exactly one cage must be the printed one, but {printed} are.")
    counts = [
        (card, card.count)
        for card in deck
        if not is_printed(card)
        and (options.dark_alleys or not getattr(card, "expansion", False))
        and (options.dark_alleys or card.back not in ("accessory", "facility"))
    ]
    have: Counter[str] = Counter()
    for card, count in counts:
        have[card.back] += 0 if getattr(card, "spare", False) else count
    rounds = options.rounds(players)
    needed = {"exhibition": rounds - 1 + options.dark_alleys, "customer": rounds - 1, "pet": 4}
    for back, least in (needed | dict.fromkeys(COLOURS, 2 * players)).items():
        if have[back] < least:
            what = counted(least, f"{back} need card" if back in COLOURS else back)
            raise DeckError(f"This game needs {what}, but the deck has {have[back]}.")
    return counts
