"""The best ways to give out a hand: all are weighed if there are few, and a seeded search runs if not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, islice
from math import exp, inf
from random import Random
from typing import Final, NamedTuple

from petlab.engine.errors import whole
from petlab.games.petz.lab.bounds import Aid, Bounds
from petlab.games.petz.lab.costs import Cost
from petlab.games.petz.lab.keeper import MAX_TRIES, Care, Rehearsal, best_care
from petlab.games.petz.lab.shops import NO_CARDS, Assignment, LabShop, expect_shop
from petlab.games.petz.lab.story import Story, tell

MAX_WEIGHED: Final = 12_000  # assignments times ways to use the aids, up to which all are weighed
SWAPS: Final = 2500  # tried in one run of the search
RUNS: Final = 7
SAMPLED_TRIES: Final = 1200  # the keeper's, for each candidate of a search
MAX_PLAYED: Final = 40  # candidates that go through the seven steps, for each plan asked for
# The search's temperature falls between these, on a scale where a manure is 2.
HOT: Final = 9.0
WARM: Final = 3.0
COLD: Final = 0.7
SHORTFALL: Final = 22
POINT: Final = 12
NO_LOSS: Final = Cost(0, inf, 0)  # a floor at which the keeper stops as soon as no pet is lost

Hands = tuple[tuple[str, ...], ...]  # by pet
Cell = tuple[int | None, str]  # a bar of a pet, or with None a place in the hand, and its colour


class _Layout(NamedTuple):
    """Where a search stands."""

    cost: tuple[float, float]  # the score forgone and the harm
    kept: tuple[int, ...]  # the pets that it tries to keep
    cells: list[Cell]
    held: list[str]  # the card in each cell
    aids: list[Aid]


@dataclass(frozen=True, repr=False)
class Plans(Sequence[Story]):
    """Assignments, the best first. If not `exact`, the true best lies between the first and the limits."""

    stories: tuple[Story, ...]
    exact: bool
    weighed: int
    least_lost: int
    top_score: float  # that any assignment could reach

    def __getitem__(self, index):  # type: ignore[no-untyped-def]
        return self.stories[index]

    def __len__(self) -> int:
        return len(self.stories)

    def __repr__(self) -> str:
        lines = [f"{rank}. {story!r} (score {story.score:g})" for rank, story in enumerate(self.stories, 1)]
        limits = f"none loses fewer than {self.least_lost} or scores over {self.top_score:g}"
        if self.top_score == inf:
            limits = "a sentence puts the true best out of reach"
        return "\n".join([*lines, "Exact." if self.exact else f"Best of {self.weighed:,} sampled; {limits}."])


def best_assignments(shop: LabShop, goal: str = "safety", top: int = 3, effort: int = 1) -> Plans:
    """The best assignments for "safety", the "exhibition", the "customer", or a judge given by name.

    Whatever the goal, fewer lost pets come first. `effort` multiplies the time that a large shop may take.

    >>> from petlab.games.petz.lab import example
    >>> best_assignments(example("doomed"))[0].lost
    []
    """
    expect_shop(shop)
    top, effort = whole(top, "`top`", 1, 20), whole(effort, "`effort`", 1, 100)
    if not shop.drawn:
        shop.refuse("draw", "No cards have been drawn yet.")
    planner = Planner(shop, goal)
    bounds, most = planner.bounds, MAX_WEIGHED * effort // len(planner.bounds.mixes)
    every = list(islice(planner.assignments(shop.cards, bounds.everyone), most + 1))
    if complete := len(every) <= most:
        planner.found, planner.weighed = {hands: bounds.floor(hands) for hands in every}, len(every)
    else:
        planner.most_tries = SAMPLED_TRIES * effort
        planner.search(shop.cards, Random(0), RUNS * effort, SWAPS)
    ranked, settled = planner.play_best(top, MAX_PLAYED * effort * top if complete else top + 2 * effort)
    stories = [
        tell(replace(shop, assigned=planner.by_plot(hands)), bounds.judge, care.script, care.proven)
        for care, hands in ranked
    ]
    # The keeper never courts suffering, mutations or manure, though a home-made judge might reward them.
    perverse = any(getattr(bounds.judge, token, 0) > 0 for token in ("suffering", "mutations", "manure"))
    exact = complete and settled and not perverse and not shop.unforeseeable
    limits = (ranked[0][0].cost.lost, stories[0].score) if exact else planner.limits()
    return Plans(tuple(stories), exact, planner.weighed, *limits)


class Planner:
    def __init__(self, shop: LabShop, goal: str = "safety") -> None:
        self.shop, self.state = shop, Rehearsal(shop.variant)
        self.bare = self.state.furnished(shop.position)
        self.bounds = Bounds(self.state, self.bare, shop.judge(goal))
        self.slots = [pet.slots() for _, pet in shop.pets]
        self.found: dict[Hands, Cost] = {}  # each with the least that it may cost
        self.weighed, self.most_tries = 0, MAX_TRIES
        self.is_unforeseeable = bool(shop.unforeseeable)  # then the floors are only a guide

    def by_plot(self, hands: Hands) -> Assignment:
        given = {plot.index: cards for (plot, _), cards in zip(self.bounds.pets, hands, strict=True)}
        return tuple(given.get(index, none) for index, none in enumerate(NO_CARDS))

    def care(self, hands: Hands, floor: Cost) -> Care:
        if self.is_unforeseeable:
            story = tell(replace(self.shop, assigned=self.by_plot(hands)), self.bounds.judge, ())
            return Care(story.cost, story.moves, False)
        return best_care(
            self.state,
            self.state.dealt(self.bare, self.by_plot(hands)),
            self.bounds.judge,
            floor,
            most_tries=self.most_tries,
        )

    def keeps_all(self, hands: Hands) -> bool:
        may_keep = self.is_unforeseeable or not self.bounds.floor(hands).lost
        return may_keep and not self.care(hands, NO_LOSS).cost.lost

    def can_keep_all(self, cards: Sequence[str], chance: Random) -> bool:
        """Whether a short search finds a way to give these cards that loses no pet."""
        for swaps in (SWAPS // 40, SWAPS // 4):
            self.found = {}
            self._anneal(self._dealt(cards, self.bounds.everyone, chance), chance, swaps)
            if any(map(self.keeps_all, sorted(self.found, key=self.found.__getitem__)[:3])):
                return True
        return False

    def assignments(self, cards: Sequence[str], pets: Sequence[int]) -> Iterator[Hands]:
        """Every way to fill these pets' bars."""
        left, hands = Counter(cards), [list[str]() for _ in pets]
        groups = [
            (hand, list(combinations_with_replacement(self._fits(left, colour), count)))
            for hand, at in zip(hands, pets, strict=True)
            for colour, count in sorted(Counter(self.slots[at]).items())
        ]

        def fill(done: int) -> Iterator[Hands]:
            if done == len(groups):
                yield tuple(map(tuple, hands))
                return
            hand, picks = groups[done]
            for pick in picks:
                for name in pick:
                    if left[name] < pick.count(name):
                        break
                else:
                    for name in pick:
                        left[name] -= 1
                    hand += pick
                    yield from fill(done + 1)
                    for _ in pick:
                        left[hand.pop()] += 1

        return fill(0)

    def _fits(self, cards: Counter[str], colour: str) -> list[str]:
        return sorted(name for name in cards if self.state.row(name).colour in (colour, ""))

    def search(self, cards: Sequence[str], chance: Random, runs: int, swaps: int) -> None:
        """Try to keep every pet, then all but one, and so on. Then go on from the best that was found."""
        everyone = self.bounds.everyone
        for lost in range(len(everyone) + 1):
            groups = list(combinations(everyone, len(everyone) - lost))
            tries = groups * (1 if lost else max(runs // 2, 1))
            ends = [
                self._anneal(self._dealt(cards, kept, chance), chance, swaps // (lost + 1)) for kept in tries
            ]
            if self.found:
                best = min(ends, key=lambda end: end.cost)
                for _ in range(runs - runs // 2):
                    best = self._anneal(best, chance, swaps, WARM)
                return

    def _dealt(self, cards: Sequence[str], kept: tuple[int, ...], chance: Random) -> _Layout:
        held = sorted(cards, key=lambda _: chance.random())
        cells: list[Cell] = [(at, bar) for at, bars in enumerate(self.slots) for bar in bars]
        given = [held.pop([self.state.row(name).colour for name in held].index(bar)) for _, bar in cells]
        cells += [(None, self.state.row(name).colour) for name in held]
        return _Layout((inf, inf), kept, cells, given + held, [ways[0] for ways in self.bounds.aids])

    def _anneal(self, start: _Layout, chance: Random, swaps: int, hot: float = HOT) -> _Layout:
        """Swap cards at random, taking a worse swap ever more seldom. Returns the best layout seen."""
        _, kept, cells, held, aids = best = start
        bounds, random, lost = self.bounds, chance.random, len(self.slots) - len(kept)
        colour_of = {name: self.state.row(name).colour for name in held}
        if bounds.judge and hot == HOT:
            hot += POINT  # enough to give up a point, and so to try another pet as the favourite
        pairs = [
            (one, other)
            for one, other in combinations(range(len(cells)), 2)
            if cells[one][0] != cells[other][0] and cells[other][1] in (cells[one][1], "")
        ]
        spans = [[cell for cell, (owner, _) in enumerate(cells) if owner == at] for at in bounds.everyone]
        mix, energy = bounds.mix(aids), inf
        hands = [tuple(sorted([held[cell] for cell in span])) for span in spans]
        for swap in range(swaps):
            new_held, new_hands, new_aids, new_mix = held, hands, aids, mix
            if aids and random() < 0.2:
                new_aids, which = aids.copy(), int(random() * len(aids))
                new_aids[which] = bounds.aids[which][int(random() * len(bounds.aids[which]))]
                new_mix = bounds.mix(new_aids)
            elif swap and pairs:
                one, other = pairs[int(random() * len(pairs))]
                if held[one] == held[other] or colour_of[held[other]] not in (cells[one][1], ""):
                    continue
                new_held, new_hands = held.copy(), hands.copy()
                new_held[one], new_held[other] = held[other], held[one]
                for owner, _ in (cells[one], cells[other]):
                    if owner is not None:
                        new_hands[owner] = tuple(sorted([new_held[cell] for cell in spans[owner]]))
            wants = [bounds.wants(at, hand, new_mix) for at, hand in enumerate(new_hands)]
            short, forgone, damage = bounds.weigh(wants, kept, new_mix)
            self.weighed += 1
            if not short:
                key, cost = tuple(new_hands), Cost(lost, forgone, damage)
                self.found[key] = min(cost, self.found.get(key, cost))
                if (forgone, damage) <= best.cost:
                    best = _Layout((forgone, damage), kept, cells, new_held, new_aids)
            # Saving a pet must outweigh any points that its danger could win.
            new_energy = short * (SHORTFALL + 4 * POINT * bool(bounds.judge)) + POINT * forgone + damage
            heat = hot * (COLD / hot) ** (swap / swaps)
            if new_energy <= energy or random() < exp((energy - new_energy) / heat):
                held, hands, aids, mix, energy = new_held, new_hands, new_aids, new_mix, new_energy
        return best

    def play_best(self, top: int, most: int) -> tuple[list[tuple[Care, Hands]], bool]:
        """Play the most promising through the rules. Also tells whether no other could be among the best.

        Assignments that differ only in which colour brings a need count as one.
        """
        played: dict[object, tuple[Care, Hands]] = {}
        ranked: list[tuple[Care, Hands]] = []
        proven = True
        for hands in sorted(self.found, key=self.found.__getitem__):
            floor = self.found[hands]
            if len(ranked) == top and ranked[-1][0].cost <= floor:
                break
            needs = tuple(tuple(sorted([self.state.row(name).need for name in hand])) for hand in hands)
            if needs in played and played[needs][0].cost <= floor:
                continue
            if not most:
                return ranked, False
            care, most = self.care(hands, self.bounds.floor(hands)), most - 1
            proven &= care.proven
            if needs not in played or care.cost < played[needs][0].cost:
                played[needs] = care, hands
            ranked = sorted(played.values(), key=lambda plan: plan[0].cost)[:top]
        return ranked, proven

    def limits(self) -> tuple[int, float]:
        """The fewest losses and the top score, if each pet had its pick of the hand and all the supplies."""
        if self.is_unforeseeable:
            return 0, inf
        lost, scores = 0, []
        for at, (plot, _) in enumerate(self.bounds.pets):
            alone = self.state.dealt(self.bare, NO_CARDS)
            for other in alone.plots:
                if other.index != plot.index and other.cage:
                    other.pet, other.manure = None, 0
            bounds = Bounds(self.state, alone, self.bounds.judge)
            bounds.mixes = [bounds.generous()]
            best = Cost(1, 0, 0)
            for hands in self.assignments(self.shop.cards, [at]):
                best = min(best, bounds.floor(hands))
                if not best.lost and not bounds.judge:
                    break
            lost += best.lost
            scores.append(0 - best.forgone)
        adds_up = getattr(self.bounds.judge, "scope", "") == "display"
        return lost, sum(max(score, 0) for score in scores) if adds_up else max(scores)
