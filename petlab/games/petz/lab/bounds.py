"""The least that an assignment can cost, reckoned quickly with the game's arithmetic of needs.

Searches use it to choose what to try, and when to stop. No result comes from here: whatever the lab
reports was played through the game's seven steps.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, combinations_with_replacement, product
from math import prod
from typing import Final, NamedTuple

from petlab.games.petz import needs as reckon
from petlab.games.petz.chores import RETUNING_FEE
from petlab.games.petz.lab.costs import Cost, Judge, harm, score
from petlab.games.petz.lab.keeper import Rehearsal
from petlab.games.petz.needs import EMPLOYEE_WORTH, EXPERIMENTS, FATAL_MUTATIONS, FOODS, GAPS, TUNES
from petlab.games.petz.scoring import Entry
from petlab.games.petz.state import Shop

PLENTY: Final = 99
MAX_MIXES: Final = 40  # ways to use the aids, past which `floor` gives every pet all of them
# Every gap joins a plot of this diagonal to a plot of the other, so each imp at play serves both.
DIAGONAL: Final = tuple(index for index in range(4) if (0, index) not in GAPS)

Boost = tuple[str, int]  # a feature of a home, or "manure", and how much it changes


class Aid(NamedTuple):
    """One way to use an artifact or a setting."""

    boosts: tuple[tuple[int, Boost], ...] = ()  # each with its plot
    imps: int = 0


class Mix(NamedTuple):
    """A way to use each aid: what it does for each plot, and the imps that it leaves."""

    boosts: tuple[tuple[Boost, ...], ...]
    imps: int


class Wants(NamedTuple):
    """What a pet's cards leave for food and imps to meet, and what they do in any case."""

    hunger: int
    play: int
    anger: int
    magic: int
    manure: int
    suffering: int  # if nobody feeds it or plays with it
    fatal: int  # how much of that it must be spared
    potions: int
    cards: tuple[tuple[str, str], ...]


class Bounds:
    """Pets are counted from 0 here, in the order of their plots."""

    def __init__(self, state: Rehearsal, shop: Shop, judge: Judge = None) -> None:
        self.state, self.shop, self.judge = state, shop, judge
        self.pets = shop.occupied()
        self.everyone = tuple(range(len(self.pets)))
        self.aids = list(_aids(shop))
        self._keen = shop.powers.get("employee", 0) * (EMPLOYEE_WORTH - 1) if shop.imps else 0
        self._larder = {food: sum(chambers) for food, chambers in shop.food.items()}
        self._diets = [FOODS[pet.diet] for _, pet in self.pets]
        self._sides = [plot.index in DIAGONAL for plot, _ in self.pets]
        self._radiant = [at for at, (_, pet) in enumerate(self.pets) if pet.radiates]
        self._bare = [plot for plot in shop.plots if plot.manure and not plot.pet]
        self._wants: dict[object, Wants] = {}
        self._faces: dict[object, tuple[tuple[tuple[str, str], ...], reckon.Needs]] = {}
        self._homes: dict[object, reckon.Home] = {}
        self.mixes = self._mixes()

    def mix(self, aids: Sequence[Aid]) -> Mix:
        boosts = [[boost for aid in aids for at, boost in aid.boosts if at == index] for index in range(4)]
        imps = self.shop.imps + self._keen - sum([aid.imps for aid in aids])
        return Mix(tuple(map(tuple, boosts)), imps)

    def generous(self) -> Mix:
        """More than any mix can do: every aid used in every way at once, for nothing."""
        boosts = [boost for ways in self.aids for aid in ways for boost in aid.boosts]
        gains = [(at, (what, amount)) for at, (what, amount) in boosts if amount > 0 or what == "manure"]
        return self.mix([Aid(tuple(gains))])

    def _mixes(self) -> list[Mix]:
        if prod(map(len, self.aids)) > MAX_MIXES:
            return [self.generous()]
        return [mix for mix in map(self.mix, product(*self.aids)) if mix.imps >= 0]

    def wants(self, at: int, names: tuple[str, ...], mix: Mix) -> Wants:
        plot, pet = self.pets[at]
        key = at, names, mix.boosts[plot.index]
        if key in self._wants:
            return self._wants[key]
        if names not in self._faces:
            cards = tuple([(row.back, row.need) for row in map(self.state.row, names)])
            self._faces[names] = cards, reckon.count_needs([need for _, need in cards])
        if (at, key[2]) not in self._homes:
            self._homes[at, key[2]] = reduce(lambda home, boost: home.plus(*boost), key[2], plot.home)
        (cards, needs), home, options = self._faces[names], self._homes[at, key[2]], self.state.options
        needs = needs.less(pet.ignores)
        manure = _shovelled(plot.manure + reckon.manure_added(needs.poop, home), key[2])
        hunger, play = reckon.hunger_left(needs.hunger, pet.diet, home), reckon.play_left(needs.play, home)
        suffering = pet.suffering + hunger + play + reckon.illness(needs.disease, manure, options)
        fatal = max(suffering + 1 - reckon.fatal_suffering(pet.size, options), 0)
        anger, magic = reckon.excess_anger(needs.anger, home), reckon.excess_magic(needs.magic, home)
        wants = self._wants[key] = Wants(
            hunger, play, anger, magic, manure, suffering, fatal, needs.potion, cards
        )
        return wants

    def floor(self, hands: Sequence[tuple[str, ...]]) -> Cost:
        """No keeper does better than this with these cards, given by pet."""
        mixed = [([self.wants(at, hands[at], mix) for at in self.everyone], mix) for mix in self.mixes]
        for lost in range(len(self.pets) + 1):
            costs = [
                Cost(lost, forgone, damage)
                for kept in combinations(self.everyone, len(self.pets) - lost)
                for wants, mix in mixed
                for short, forgone, damage in [self.weigh(wants, kept, mix)]
                if not short
            ]
            if costs:
                return min(costs)
        raise AssertionError("Keeping no pet takes nothing.")

    def weigh(self, wants: Sequence[Wants], kept: tuple[int, ...], mix: Mix) -> tuple[int, float, int]:
        """If these pets are to be kept: how far the shop falls short of that, the score forgone, the harm."""
        manure = potions = catches = suffering = short = glow = 0
        for want in wants:
            manure += want.manure
            potions += want.potions
        for plot in self._bare:
            manure += _shovelled(plot.manure, mix.boosts[plot.index])
        for at in self._radiant:
            if at in kept or (not wants[at].anger and len(self._radiant) == 1):
                glow += wants[at].magic
        mutations = {}
        for at in kept:
            want = wants[at]
            catches += want.anger
            suffering += want.suffering
            mutations[at] = (
                self.pets[at][1].mutations + glow + (-1 if at in self._radiant else 1) * want.magic
            )
            short += max(mutations[at] + 1 - FATAL_MUTATIONS, 0)
        imps = mix.imps - catches
        if imps < 0:
            short, imps = short - imps, 0
        # Food and imps can keep every pet alive just if they suffice for each group of those in danger.
        groups: list[tuple[tuple[int, ...], int]] = [((), 0)]
        for at in kept:
            if fatal := wants[at].fatal:
                groups += [((*group, at), due + fatal) for group, due in groups]
        if len(groups) > 1:
            short += max([due - self._relief(wants, group, imps) for group, due in groups])
        suffering -= self._relief(wants, kept, imps)
        hospital = self.shop.hospital + max(catches - self._keen, 0)
        damage = harm(sum(mutations.values()), suffering, hospital, manure, potions)
        if self.judge is None:
            return short, 0, damage
        entries = {}
        for at in kept:
            want, spared = wants[at], 0
            if self.judge.suffering and (want.hunger or want.play):
                spared = min(
                    [
                        self._relief(wants, (*group, at), imps) - due
                        for group, due in groups
                        if at not in group
                    ]
                )
            entries[self.pets[at][1]] = Entry(want.cards, want.suffering - spared, mutations[at], want.manure)
            manure -= want.manure
        return short, -score(self.judge, self.shop, entries, manure), damage

    def _relief(self, wants: Sequence[Wants], group: Sequence[int], imps: int) -> int:
        """The most suffering that food and imps can spare a group of pets."""
        meat = vegetables = either = here = there = 0
        for at in group:
            want, diet = wants[at], self._diets[at]
            if len(diet) > 1:
                either += want.hunger
            elif diet[0] == "meat":
                meat += want.hunger
            else:
                vegetables += want.hunger
            if self._sides[at]:
                here += want.play
            else:
                there += want.play
        larder, boxed = self._larder, self.shop.boxed
        eaten = either + min(meat, larder["meat"] + boxed) + min(vegetables, larder["vegetables"] + boxed)
        return min(eaten, larder["meat"] + larder["vegetables"] + boxed) + min(here, imps) + min(there, imps)


def _shovelled(manure: int, boosts: Sequence[Boost]) -> int:
    return max(manure + sum([amount for feature, amount in boosts if feature == "manure"]), 0)


def _aids(shop: Shop) -> Iterator[list[Aid]]:
    """For each artifact or setting, the ways to use it. In doubt, it is taken to do more than it does."""
    powers, places = shop.powers, [plot.index for plot, _ in shop.occupied()]
    for plot, _ in shop.occupied():
        if plot.cage and plot.cage.experimental:
            yield [Aid(((plot.index, (feature, 1)),)) for feature in EXPERIMENTS]
        if plot.addon and plot.addon.effect == "jukebox" and shop.gold >= RETUNING_FEE:
            off, amount = (plot.index, (plot.tune, -plot.addon.amount)), plot.addon.amount
            yield [Aid((off, (plot.index, (tune, amount)))) for tune in TUNES]
    for _ in range(powers.get("feast", 0)):
        yield [Aid(((at, ("grazing", PLENTY)), (at, ("meat", PLENTY)))) for at in places]
    for _ in range(powers.get("treat", 0)):
        yield [Aid(((at, ("toys", PLENTY)),)) for at in places]
    if not shop.imps:
        return
    keen = powers.get("employee", 0)
    for _ in range(powers["armor"] + keen if "armor" in powers else 0):
        yield [
            Aid(),
            *[Aid(((at, (feature, 1)),), 1) for at in places for feature in ("strength", "antimagic")],
        ]
    if "shovel" in powers:
        dirty = [plot.index for plot in shop.plots if plot.pet or plot.manure]
        loads = combinations_with_replacement(dirty, powers["shovel"] * (EMPLOYEE_WORTH if keen else 1))
        yield [Aid(), *[Aid(tuple((at, ("manure", -1)) for at in load), 1) for load in loads]]
