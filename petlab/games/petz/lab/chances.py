"""The odds of each result before the cards are drawn: exact for one pet, and sampled for a whole shop."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from petlab.engine.errors import SetupError, whole
from petlab.engine.intervals import wilson_bounds
from petlab.games.petz import needs as reckon
from petlab.games.petz.cards import NEEDS
from petlab.games.petz.evaluation import meet_needs
from petlab.games.petz.lab.bounds import Bounds
from petlab.games.petz.lab.costs import POTION, Cost
from petlab.games.petz.lab.keeper import Rehearsal, best_care, cage_settings
from petlab.games.petz.lab.planning import Planner
from petlab.games.petz.lab.shops import NO_CARDS, PLOTS, LabShop, Which, expect_shop
from petlab.games.petz.lab.story import RESULTS, Fate
from petlab.games.petz.needs import Home, Needs
from petlab.games.petz.resolve import run

CAGE_RANGE: Final = range(5)
MAX_SAMPLES: Final = 10_000
# A count of needs is one number with a digit for each, so that adding numbers joins cards.
BASE: Final = 16
DIGIT: Final[dict[str, int]] = {need: BASE**place for place, need in enumerate(NEEDS)}

Codes = NDArray[np.int64]


class Odds(NamedTuple):
    """The chance of each result. A pet can come to several, so they add up to more than 1."""

    met: float
    suffering: float
    manure: float
    mutation: float
    hospital: float
    lost: float

    def __repr__(self) -> str:
        return f"Odds({', '.join(f'{name}={chance:.1%}' for name, chance in self._asdict().items())})"


class PetOdds(NamedTuple):
    pet: str
    blind: Odds  # it gets the cards that are drawn for it
    best: Odds  # it gets the safest of those and the hand


class HeatMap(NamedTuple):
    """`cells[strength, antimagic]` has a pet's odds in such a cage. Its addon comes on top."""

    pet: str
    cells: dict[tuple[int, int], PetOdds]
    now: tuple[int, int]


class Sampled(NamedTuple):
    """A chance with its 95% Wilson interval."""

    chance: float
    low: float
    high: float


class ShopRisk(NamedTuple):
    """The chance that a shop loses a pet."""

    blind: Sampled
    best: Sampled
    samples: int


def odds(shop: LabShop, pet: Which = None) -> PetOdds:
    """One pet's exact odds, over every draw for its bars, if it has the hand and supplies to itself.

    >>> from petlab.games.petz.lab import shop
    >>> odds(shop({"pet": "Wormie", "size": 2, "strength": 1})).blind.lost == 4 / 32 * 3 / 31
    True
    """
    expect_shop(shop)
    table = _Table(shop, pet)
    return table.odds(table.plot.bare)


def heat_map(shop: LabShop, pet: Which = None) -> HeatMap:
    """A pet's exact odds in cages of strength and antimagic from 0 to 4."""
    expect_shop(shop)
    table = _Table(shop, pet)
    bare = table.plot.bare
    cells = {
        (strength, antimagic): table.odds(bare._replace(strength=strength, antimagic=antimagic))
        for strength in CAGE_RANGE
        for antimagic in CAGE_RANGE
    }
    return HeatMap(table.pet.name, cells, (bare.strength, bare.antimagic))


def shop_risk(shop: LabShop, samples: int = 200, seed: int = 0) -> ShopRisk:
    """The chance of losing any pet, when all share the hand, food and imps. Draws are sampled.

    `best` comes from a short search of each hand, so it errs towards danger.
    """
    expect_shop(shop)
    samples, seed = whole(samples, "`samples`", 1, MAX_SAMPLES), whole(seed, "`seed`", 0, 2**64)
    shop, chance = replace(shop, drawn=(), assigned=NO_CARDS), Random(seed)
    planner, blind, best = Planner(shop), 0, 0
    for _ in range(samples):
        drawn = shop.draws(chance)
        assigned, planner.shop = shop.blind(drawn), replace(shop, drawn=drawn)
        if not planner.keeps_all(tuple(assigned[plot.index] for plot, _ in shop.pets)):
            blind += 1
            best += not planner.can_keep_all([*shop.cards, *drawn], chance)

    def sampled(count: int) -> Sampled:
        return Sampled(count / samples, *wilson_bounds(count / samples, samples))

    return ShopRisk(sampled(blind), sampled(best), samples)


def _picks(heap: Counter[str], count: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each different handful from a heap, and in how many ways it can be taken."""
    for pick in combinations_with_replacement(sorted(heap), count):
        if ways := prod([comb(heap[need], pick.count(need)) for need in set(pick)]):
            yield pick, ways


def _draws(shop: LabShop, colour: str, count: int) -> dict[tuple[str, ...], float]:
    """The chance of each handful of needs."""
    draws: dict[tuple[str, ...], float] = {(): 1.0}
    for cards, most in shop.unseen(colour):
        heap, taken = Counter[str](shop.card(name).need for name in cards.elements()), min(count, most)
        more: dict[tuple[str, ...], float] = defaultdict(float)
        for pick, ways in _picks(heap, taken):
            for earlier, chance in draws.items():
                more[tuple(sorted(earlier + pick))] += chance * ways / comb(heap.total(), taken)
        draws, count = more, count - taken
    if count:
        shop.refuse("empty-deck", f"There are too few {colour} cards left to draw.")
    return draws


def _code(needs: Sequence[str]) -> int:
    return sum([DIGIT[need] for need in needs])


class _Dealing:
    """By colour and by draw, the sets of needs that the pet may be given."""

    def __init__(self, options: list[list[list[int]]]) -> None:
        self.sums: Codes = np.zeros(1, np.int64)
        self._places = []
        for draws in options:
            before = self.sums[:, None]
            self.sums = np.unique(before + np.unique(np.concatenate(draws)))
            self._places.append([np.searchsorted(self.sums, before + codes) for codes in draws])

    def best(self, ranks: NDArray[np.int16]) -> NDArray[np.int16]:
        """From the rank of each of `sums`, the best rank within reach of each draw, a colour at a time."""
        for places in reversed(self._places):
            ranks = np.stack([reduce(np.minimum, (ranks[one] for one in draw.T)) for draw in places], axis=1)
        return ranks.ravel()


class _Table:
    """Every draw for one pet, and what the game's rules make of each set of needs."""

    def __init__(self, shop: LabShop, which: Which) -> None:
        index = shop.find(which)[0].index
        if shop.unforeseeable:
            raise SetupError(
                f"Exact odds are out of reach. {shop.unforeseeable} The shop's risk can still be sampled."
            )
        self.state = Rehearsal(shop.variant)
        self.shop = self.state.furnished(shop.position)
        for plot in self.shop.plots:
            if plot.index != index:
                plot.pet, plot.manure = None, 0
        [(self.plot, self.pet)] = self.shop.occupied()
        self._name_of = {row.need: row.name for row in shop.variant.cards if hasattr(row, "need")}
        self._fates: dict[object, tuple[Cost, Fate]] = {}

        held = [shop.card(name) for name in shop.position.hand or ()]
        self._potions = sum(not card.colour for card in held)
        blind, best, chances = [], [], []
        for colour, count in Counter(self.pet.slots()).items():
            draws = _draws(shop, colour, count)
            extra = [card.need for card in held if card.colour in (colour, "")]
            blind.append([[_code(draw)] for draw in draws])
            best.append(
                [[_code(pick) for pick, _ in _picks(Counter([*draw, *extra]), count)] for draw in draws]
            )
            chances.append(np.array(list(draws.values())))
        self._chances = reduce(np.multiply.outer, chances).ravel()
        self._dealings = _Dealing(blind), _Dealing(best)
        self._needs = {
            code: Needs._make(code // digit % BASE for digit in DIGIT.values())
            for code in self._dealings[1].sums.tolist()
        }

    def odds(self, cage: Home) -> PetOdds:
        self.plot.bare = cage
        self.plot.refit()
        settings = [Bounds(self.state, shop) for shop in cage_settings(self.state, self.shop)]
        endings = {
            code: self._ending(needs, settings)
            for code, needs in self._needs.items()
            if needs.potion <= self._potions
        }
        ranked = {ending: rank for rank, ending in enumerate(sorted(set(endings.values())))}
        came = np.array([[result in fate.results for result in RESULTS] for _, fate in ranked])
        both = []
        for dealing in self._dealings:
            ranks = [
                ranked[endings[code]] if code in endings else len(ranked) for code in dealing.sums.tolist()
            ]
            shares = np.bincount(dealing.best(np.array(ranks, np.int16)), self._chances, len(ranked))
            both.append(Odds._make((shares @ came).clip(0, 1).tolist()))
        return PetOdds(self.pet.name, *both)

    def _ending(self, needs: Needs, settings: list[Bounds]) -> tuple[Cost, Fate]:
        cost, fate = min([self._ending_in(bounds, needs) for bounds in settings], key=lambda end: end[0])
        return (Cost(cost.lost, 0, cost.harm + POTION * needs.potion) if needs.potion else cost), fate

    def _ending_in(self, bounds: Bounds, needs: Needs) -> tuple[Cost, Fate]:
        # Needs that the home meets make no difference, so all cages share one table of what is left.
        plot = bounds.pets[0][0]
        home, wrecks, shown, needs = plot.home, self.pet.wrecks, needs, needs.less(self.pet.ignores)
        left = (
            reckon.hunger_left(needs.hunger, self.pet.diet, home),
            reckon.manure_added(needs.poop, home),
            reckon.play_left(needs.play, home),
            reckon.excess_anger(needs.anger, home),
            reckon.excess_magic(needs.magic, home),
            needs.disease,
            # A smashed addon holds no magic.
            (plot.tune, home.antimagic, needs.magic) if wrecks and plot.addon else None,
        )
        if left not in self._fates:
            self._fates[left] = self._play(shown._replace(potion=0), bounds)
        return self._fates[left]

    def _play(self, needs: Needs, bounds: Bounds) -> tuple[Cost, Fate]:
        names = tuple(
            [self._name_of[need] for need, count in zip(NEEDS, needs, strict=True) for _ in range(count)]
        )
        shop = self.state.dealt(bounds.shop, [names] * PLOTS)
        [(plot, pet)] = shop.occupied()
        care = best_care(self.state, shop, floor=bounds.floor([names]))
        script = iter(care.script)
        run(meet_needs(self.state, shop), lambda _: next(script))
        return care.cost, Fate(
            pet.name,
            pet.suffering - self.pet.suffering,
            max(plot.manure - self.plot.manure, 0),
            pet.mutations - self.pet.mutations,
            shop.hospital - self.shop.hospital,
            plot.pet is None,
        )
