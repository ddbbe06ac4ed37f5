"""The arithmetic of needs. The game, its preview, its bot and the need lab all reckon with these."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from petlab.games.petz.cards import NEEDS, AddonCard, CageCard
from petlab.games.petz.options import PetzOptions

# Plots lie 0 1 over 2 3. An imp in a gap plays with the pets on both sides.
GAPS: Final = ((0, 1), (2, 3), (0, 2), (1, 3))
FOODS: Final = {"carnivore": ("meat",), "herbivore": ("vegetables",), "omnivore": ("meat", "vegetables")}
FATAL_MUTATIONS: Final = 2
EMPLOYEE_WORTH: Final = 2  # imps that the Employee of the Month counts as
EXPERIMENTS: Final = ("strength", "antimagic", "toys", "grazing", "meat", "absorbing")
TUNES: Final = ("strength", "antimagic", "toys")


class Needs(NamedTuple):
    """How many cards of each need a pet has."""

    hunger: int = 0
    poop: int = 0
    play: int = 0
    anger: int = 0
    magic: int = 0
    disease: int = 0
    potion: int = 0

    def less(self, ignored: "Needs") -> "Needs":
        """What is left for a pet that ignores some cards."""
        if not any(ignored):
            return self
        return Needs._make([max(shown - fewer, 0) for shown, fewer in zip(self, ignored, strict=True)])


class Home(NamedTuple):
    """What a cage and its addon do between them."""

    strength: int = 0
    antimagic: int = 0
    grazing: int = 0
    meat: int = 0
    absorbing: int = 0
    toys: int = 0

    def plus(self, feature: str, amount: int = 1) -> "Home":
        if feature not in self._fields:
            return self
        return self._replace(**{feature: getattr(self, feature) + amount})


def count_needs(needs: Iterable[str]) -> Needs:
    """How many cards of each need there are among these.

    >>> count_needs(["poop", "hunger", "poop"])[:3]
    (1, 2, 0)
    """
    return Needs._make(map(list(needs).count, NEEDS))


def home_of(cage: CageCard) -> Home:
    """What a cage does by itself."""
    return Home(cage.strength, cage.antimagic, cage.grazing, 0, cage.absorbing, cage.toys)


def with_addon(home: Home, addon: AddonCard | None, tune: str = TUNES[0]) -> Home:
    """What a cage does with its addon; a jukebox adds the feature that it is tuned to."""
    if addon is None:
        return home
    return home.plus(tune if addon.effect == "jukebox" else addon.effect, addon.amount)


def hunger_left(hunger: int, diet: str, home: Home) -> int:
    """The hunger that the cage does not meet. Each takes one food, or gives one suffering."""
    supplied = (home.grazing if diet != "carnivore" else 0) + (home.meat if diet != "herbivore" else 0)
    return max(hunger - supplied, 0)


def manure_added(poop: int, home: Home) -> int:
    """The poop that the cage does not soak up."""
    return max(poop - home.absorbing, 0)


def play_left(play: int, home: Home) -> int:
    """The play that toys do not meet. Each takes an imp beside the cage, or gives one suffering."""
    return max(play - home.toys, 0)


def excess_anger(anger: int, home: Home) -> int:
    """How many imps it takes to catch the pet."""
    return max(anger - home.strength, 0)


def excess_magic(magic: int, home: Home) -> int:
    """How many mutations the magic causes."""
    return max(magic - home.antimagic, 0)


def illness(disease: int, manure: int, options: PetzOptions) -> int:
    """The suffering from disease cards and the cage's manure, this round's included.

    >>> [illness(1, manure, PetzOptions()) for manure in (1, 2, 3)]
    [0, 2, 3]
    """
    total = disease + manure
    return total - 1 if total > 2 and (disease or not options.disease_needs_card) else 0


def fatal_suffering(size: int, options: PetzOptions) -> int:
    """The least suffering that loses a pet."""
    return size if options.loses_at_size else size + 1


def loss_cost(reputation: float, options: PetzOptions) -> int:
    """A lost pet costs 1 VP for every full 10 that its keeper has."""
    return int(max(reputation, 0) // 10) if options.loss_penalty else 0
