"""Showing off: each shop turns up its pets' cards, and goes through the seven needs in order."""

from collections.abc import Callable
from typing import Final

from petlab.abilities import settle
from petlab.engine import EVERYONE, Steps, carry_out
from petlab.games.petz.chores import set_up_cages
from petlab.games.petz.keeping import (
    anger,
    disease,
    hunger,
    ignore_needs,
    lose_if_suffering,
    magic,
    play,
    poop,
    potions,
)
from petlab.games.petz.needs import count_needs
from petlab.games.petz.passives import read_natures
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop

STEPS: Final[dict[str, Callable[[Petz, Shop], Steps[None] | None]]] = {
    "hunger": hunger,
    "poop": poop,
    "play": play,
    "anger": anger,
    "magic": magic,
    "disease": disease,
    "potion": potions,
}


def show_off(state: Petz) -> Steps[None]:
    """All set up their cages, and then each in turn shows its cards and meets the needs."""
    shops = [shop for shop in state.shops_in_order() if takes_part(state, shop)]
    for shop in shops:
        yield from set_up_cages(state, shop)
    for shop in shops:
        state.active = shop.seat
        turn_up_cards(state, shop)
        yield from meet_needs(state, shop)


def takes_part(state: Petz, shop: Shop) -> bool:
    """A shop with no pets has nothing to do, unless its shovel can clear manure that the judges would see."""
    judges = state.exhibition() if "shovel" in shop.powers else None
    return bool(shop.occupied() or (judges and judges.scope == "display" and judges.manure))


def evaluate_shop(state: Petz, shop: Shop) -> Steps[None]:
    """One shop's whole part in showing off, for trying it out away from a game."""
    yield from set_up_cages(state, shop)
    turn_up_cards(state, shop)
    yield from meet_needs(state, shop)


def turn_up_cards(state: Petz, shop: Shop) -> None:
    """Everyone gets to see the cards that a shop gave its pets."""
    for plot, pet in shop.occupied():
        state.hand_over(plot.cards, EVERYONE)
        rows = [state.cards[card] for card in plot.cards]
        show(state, shop, plot, pet, [(row.name, row.back, row.need) for row in rows])
    read_natures(state, shop)
    shrug_off(state, shop)


def shrug_off(state: Petz, shop: Shop) -> None:
    """Pets ignore the cards that a passive lets them."""
    for plot, pet in shop.occupied():
        if any(pet.ignores):
            ignore_needs(state, plot, pet)


def show(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, cards: list[tuple[str, str, str]]) -> None:
    """A pet's cards, given as (name, colour, need), are its needs for this round."""
    pet.shown = tuple([(colour, need) for _, colour, need in cards])
    pet.needs = count_needs([need for _, _, need in cards])
    pet.need_causes = {}
    for name, _, need in cards:
        shown = state.emit(
            "need",
            shop.seat,
            "{seat}'s {pet} shows {card}.",
            rule="evaluate",
            cause=state.phase_event,
            pet=pet.name,
            copy=pet.card,
            card=name,
            plot=plot.number,
            need=need,
        )
        pet.need_causes[need] = (*pet.need_causes.get(need, ()), shown)


def meet_needs(state: Petz, shop: Shop) -> Steps[None]:
    """Go through the seven needs for all the shop's pets, and then see which have suffered too much."""
    for need, step in STEPS.items():
        state.step = need
        if need == "hunger":
            yield from settle(state)  # what the cards set off as they turned up
        yield from carry_out(step(state, shop))
        yield from settle(state)
    state.step = ""
    for _, pet in shop.occupied():
        lose_if_suffering(state, shop, pet)
    yield from settle(state)
