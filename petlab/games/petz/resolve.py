"""One pet's round, played through the game's own rules with no game around it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from petlab.engine import Move, SetupError, Steps
from petlab.engine.decisions import Decision
from petlab.engine.events import Event
from petlab.engine.options import validated
from petlab.engine.variant import Variant
from petlab.games import find_game
from petlab.games.petz.cards import MAX_SIZE, Diet, Need
from petlab.games.petz.evaluation import meet_needs, show
from petlab.games.petz.needs import FATAL_MUTATIONS, Home, fatal_suffering
from petlab.games.petz.options import PetzOptions
from petlab.games.petz.state import Pet, Petz

Amount = Annotated[int, Field(ge=0, le=99)]


class Resolution(NamedTuple):
    """The totals after a pet's round, and how they came about."""

    suffering: int
    manure: int
    mutations: int
    lost: bool
    hospital: int
    meat: int
    vegetables: int
    imps: int  # still available
    events: tuple[Event, ...]

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value}" for name, value in zip(self._fields[:5], self, strict=False))
        return f"Resolution({shown})"


class _Case(BaseModel):
    needs: Sequence[Need] = Field(max_length=40)
    size: int = Field(ge=2, le=MAX_SIZE)
    diet: Diet
    strength: Amount
    antimagic: Amount
    grazing: Amount
    feeder: Amount
    absorbing: Amount
    toys: Amount
    manure: Amount
    suffering: Amount
    mutations: int = Field(ge=0, lt=FATAL_MUTATIONS)
    meat: Amount
    vegetables: Amount
    imps: Amount


def run(steps: Steps[Any], choose: Callable[[Decision], Move]) -> Any:
    """Play a rule to its end, and give what it returns."""
    try:
        asked = next(steps)
        while True:
            if isinstance(asked, Decision):
                asked = steps.send(choose(asked))
            else:
                asked = steps.send({seat: run(asked.dialogue(seat), choose) for seat in asked.seats})
    except StopIteration as end:
        return end.value


@lru_cache(maxsize=64)
def _variant(options: PetzOptions) -> Variant:
    return Variant(find_game("petz"), 2, options.model_dump())


def resolve_pet(
    needs: Sequence[str],
    size: int = 4,
    diet: str = "omnivore",
    strength: int = 1,
    antimagic: int = 1,
    manure: int = 0,
    suffering: int = 0,
    mutations: int = 0,
    meat: int = 0,
    vegetables: int = 0,
    imps: int = 0,
    rules: str = "summary",
    *,
    grazing: int = 0,
    feeder: int = 0,
    absorbing: int = 0,
    toys: int = 0,
    **switches: Any,
) -> Resolution:
    """Resolve one pet's needs. At each step in turn, its keeper feeds, plays and catches if it can.

    Other keywords are the game's switches, such as `lost_at`.

    >>> resolve_pet(["hunger", "poop", "disease"], size=4, diet="carnivore", manure=1, meat=1)
    Resolution(suffering=2, manure=2, mutations=0, lost=False, hospital=0)

    This keeper does not look ahead: an imp that plays is no longer there to catch. The need lab's does.

    >>> [resolve_pet(["play", "anger", "anger"], imps=imps).lost for imps in (1, 2)]
    [True, False]
    """
    case = validated(_Case, locals(), "argument")
    if idle := switches.keys() & PetzOptions.model_fields.keys() - {"lost_at", "disease_needs_card"}:
        raise SetupError(f"The switch {min(idle)!r} has no bearing on one pet's needs.")
    variant = _variant(validated(PetzOptions, {"rules": rules, **switches}, "switch"))
    if case.suffering >= fatal_suffering(case.size, variant.options):
        raise SetupError(f"With {case.suffering} suffering at size {case.size}, the pet is lost already.")
    log: list[Event] = []
    state = Petz(variant, 0, variant.wording, log)
    state.set_up()
    shop = state.shops[0]
    plot = shop.plots[0]
    plain = next(card for card in state.piles["pet"] if not state.cards[card].ability)
    state.move(plain, state.piles["pet"], shop.tiles)
    pet = plot.pet = Pet(state.cards[plain], case.size)
    pet.name, pet.diet, pet.suffering, pet.mutations = "Pet", case.diet, case.suffering, case.mutations
    plot.bare = Home(case.strength, case.antimagic, case.grazing, case.feeder, case.absorbing, case.toys)
    plot.refit()
    plot.manure, shop.imps = case.manure, case.imps
    shop.food = {"vegetables": [case.vegetables], "meat": [case.meat]}

    show(state, shop, plot, pet, [(need, "", need) for need in case.needs])
    run(meet_needs(state, shop), lambda decision: decision.moves[0])
    larder = shop.food["meat"][0], shop.food["vegetables"][0]
    lost = plot.pet is None
    return Resolution(
        pet.suffering, plot.manure, pet.mutations, lost, shop.hospital, *larder, shop.imps, tuple(log)
    )
