"""A careful keeper, who tries out the game's own seven steps and makes the choices that end best."""

from collections.abc import Callable, Iterator, Sequence
from operator import le
from typing import Any, Final, NamedTuple, TypeVar

from petlab.engine import Card, Move, Steps, Zone
from petlab.engine.decisions import Decision
from petlab.engine.variant import Variant
from petlab.games.petz.chores import set_up_cages
from petlab.games.petz.evaluation import STEPS, show, shrug_off
from petlab.games.petz.lab.costs import Cost, Judge, harm, score
from petlab.games.petz.needs import fatal_suffering
from petlab.games.petz.passives import read_natures
from petlab.games.petz.position import ShopPosition, furnish
from petlab.games.petz.state import CagePlot, Petz, Shop, entry_of

MAX_TRIES: Final = 8000  # runs of one step; only a shop full of pets and artifacts comes near it
STAGES: Final = (("", set_up_cages), *STEPS.items())

Script = tuple[Move, ...]
Thing = TypeVar("Thing")


class Rehearsal(Petz):
    """A table where tiles and cards stay put, so that a shop is cheap to copy and to try things on."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant, 0, variant.wording, None)
        self.set_up()

    def place(self, name: str, source: Zone, target: Zone, shown: bool = False) -> int:
        if source is self.piles["pet"]:  # its number tells whose sentence is whose
            copies = [card for card in source if self.variant.names[card] == name]
            target += [card for card in copies if card not in target][:1] or copies[:1]
        return 0

    def scrap(self, tile: Card, source: Zone) -> None:
        pass

    def discard_assigned(self, plot: CagePlot) -> None:
        pass

    def furnished(self, position: ShopPosition) -> Shop:
        shop = self.shops[0] = Shop(0, self.options)
        shop.plots[0].build(self.printed_cage)
        furnish(self, shop, position.model_copy(update={"hand": None}))
        read_natures(self, shop)
        return shop

    def dealt(self, shop: Shop, assigned: Sequence[Sequence[str]]) -> Shop:
        """A copy of the shop with these cards face up."""
        shop = twin_of(shop)
        for plot, pet in shop.occupied():
            rows = map(self.row, assigned[plot.index])
            show(self, shop, plot, pet, [(row.name, row.back, row.need) for row in rows])
        self.step = ""
        shrug_off(self, shop)
        return shop


def _shallow(thing: Thing) -> Thing:
    twin = object.__new__(type(thing))
    twin.__dict__ = thing.__dict__.copy()
    return twin


def twin_of(shop: Shop) -> Shop:
    """A copy of all that a rehearsal changes."""
    twin = _shallow(shop)
    twin.food = {food: chambers.copy() for food, chambers in shop.food.items()}
    twin.plots = [_shallow(plot) if plot.cage else plot for plot in shop.plots]
    for plot in twin.plots:
        if plot.pet:
            plot.pet = _shallow(plot.pet)
    return twin


class Care(NamedTuple):
    cost: Cost
    script: Script
    proven: bool  # that no other choices end better


def best_care(
    state: Rehearsal,
    shop: Shop,
    judge: Judge = None,
    floor: Cost | None = None,
    chosen: Sequence[Move] = (),
    most_tries: int = MAX_TRIES,
) -> Care:
    """The best choices after those `chosen`. The search stops early at `floor`, a cost that none can beat."""
    return _Search(state, shop, judge, floor, tuple(chosen)).run(most_tries)


def cage_settings(state: Rehearsal, shop: Shop) -> list[Shop]:
    """The shop after each way to set its cages, with nothing left to set."""
    shops = [after for after, _ in _Search(state, shop, None, None, ()).endings(*STAGES[0], shop, ())]
    for after in shops:
        after.gold = 0  # for a new tune
        for plot in after.plots:
            if plot.cage and plot.cage.experimental:
                plot.cage = state.printed_cage
    return shops


class _Search:
    def __init__(
        self, state: Rehearsal, shop: Shop, judge: Judge, floor: Cost | None, chosen: Script
    ) -> None:
        self.state, self.shop, self.judge, self.floor, self.chosen = state, shop, judge, floor, chosen
        self.pets = len(shop.occupied())
        self.potions = sum([pet.needs.potion for _, pet in shop.occupied()])
        self.reached: dict[Any, list[tuple[int, ...]]] = {}
        self.best: tuple[Cost, Script] | None = None
        self.tries, self.most_tries = 0, MAX_TRIES

    def run(self, most_tries: int) -> Care:
        self.most_tries = most_tries
        self._go_on(0, self.shop, ())
        assert self.best is not None
        return Care(*self.best, self.tries <= self.most_tries)

    def _go_on(self, stage: int, shop: Shop, script: Script) -> bool:
        """Try everything from this stage on. True once there is no point in trying more."""
        if stage == len(STAGES):
            cost = self._cost(shop)
            if self.best is None or cost < self.best[0]:
                self.best = cost, script
            return self.floor is not None and cost <= self.floor
        name, rule = STAGES[stage]
        for after, moves in self.endings(name, rule, shop, self.chosen[len(script) :]):
            if moves and not self._is_promising(stage, after):
                continue
            if self._go_on(stage + 1, after, script + moves) or self.tries > self.most_tries:
                return True
        return False

    def endings(
        self, name: str, rule: Callable[[Petz, Shop], Steps[None] | None], start: Shop, chosen: Script
    ) -> Iterator[tuple[Shop, Script]]:
        """Each way in which one step can end, the plainest first. A rule cannot be copied, so it is rerun."""
        paths, seen = [chosen], set()
        while paths and (self.best is None or self.tries <= self.most_tries):
            path, shop, made = paths.pop(), twin_of(start), list[Move]()
            self.state.step = name
            self.tries += 1
            steps = rule(self.state, shop)
            if steps is None:  # a step that never asks
                yield shop, ()
                continue
            try:
                asked = next(steps)
                while True:
                    assert isinstance(asked, Decision)
                    if len(made) < len(path):
                        made.append(path[len(made)])
                    elif (moment := _moment(shop, asked)) in seen:
                        break
                    else:
                        seen.add(moment)
                        paths += [(*made, move) for move in asked.moves[:0:-1]]
                        made.append(asked.moves[0])
                    asked = steps.send(made[-1])
            except StopIteration:
                yield shop, tuple(made)

    def _is_promising(self, stage: int, shop: Shop) -> bool:
        if self.best and self.pets - len(self._survivors(shop)) > self.best[0].lost:
            return False
        kind, burdens = _standing(shop)
        others = self.reached.setdefault((stage, kind), [])
        if any(all(map(le, other, burdens)) for other in others):
            return False
        others.append(burdens)
        return True

    def _survivors(self, shop: Shop) -> list[CagePlot]:
        options = self.state.options
        return [plot for plot, pet in shop.occupied() if pet.suffering < fatal_suffering(pet.size, options)]

    def _cost(self, shop: Shop) -> Cost:
        entries = {plot.pet: entry_of(plot, plot.pet) for plot in self._survivors(shop) if plot.pet}
        manure = sum([plot.manure for plot in shop.plots])
        elsewhere = manure - sum([entry.manure for entry in entries.values()])
        mutations, suffering = (
            sum([pet.mutations for pet in entries]),
            sum([pet.suffering for pet in entries]),
        )
        return Cost(
            self.pets - len(entries),
            -score(self.judge, shop, entries, elsewhere),
            harm(mutations, suffering, shop.hospital, manure, self.potions),
        )


def _standing(shop: Shop) -> tuple[Any, tuple[int, ...]]:
    """What later steps depend on: what must be alike to compare two shops, and where less is better."""
    kind: list[Any] = sorted(shop.used)
    burdens = [-shop.imps, shop.hospital]
    for plot in shop.plots:
        burdens.append(plot.manure)
        if pet := plot.pet:
            kind += plot.index, plot.home, plot.tune, plot.boosts, plot.addon is None
            burdens += pet.suffering, pet.mutations, pet.bored
    return tuple(kind), tuple(burdens)


def _moment(shop: Shop, asked: Decision) -> Any:
    food = tuple(map(sum, shop.food.values()))
    return (
        *asked.moves,
        *asked.fields.values(),
        *shop.powers.items(),
        food,
        shop.boxed,
        shop.gold,
        _standing(shop),
    )
