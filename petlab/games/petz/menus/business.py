"""The last choices of a round: sales, a facility, cleaning, and food for the box."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal
from petlab.engine.decisions import Decision
from petlab.games.petz import passives
from petlab.games.petz.cards import CustomerCard, FacilityCard
from petlab.games.petz.menus.offers import offer
from petlab.games.petz.scoring import SELLING_SIZE, match, sale_gold
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop, entry_of

NO_SALE: Final = Move("decline", "sell no more")
NO_FACILITY: Final = Move("decline", "use no facility")
ODD_JOBS: Final = Move("decline", "do odd jobs for gold")
LEAVE_BOX: Final = Move("decline", "leave the box as it is")


def possible_sales(state: Petz, shop: Shop, customers: Sequence[CustomerCard]) -> list[Move]:
    """Each sale's value is the plot's index, the customer's name, and whether it is from the platform."""
    ways = (False, True) if shop.platform and "platform" not in shop.used else (False,)
    sales = [
        _sale(plot, pet, customer, from_platform)
        for plot, pet in shop.occupied()
        for customer in customers
        if not _why_not_sell(state, shop, plot, pet, customer)
        for from_platform in ways
    ]
    return list(dict.fromkeys(sales))


def ask_sale(state: Petz, shop: Shop, sales: list[Move], customers: Sequence[CustomerCard]) -> Decision:
    prompt = "Sell a pet? Each customer buys one from you."
    refused = partial(_refused_sales, state, shop, customers)
    return state.ask("sell", shop.seat, prompt, [*sales, NO_SALE], rule="sell", refused=refused)


def _sale(plot: CagePlot, pet: Pet, customer: CustomerCard, from_platform: bool) -> Move:
    words = "sell {card} in plot {plot} to {customer}" + (" from the platform" if from_platform else "")
    deal = plot.index, customer.name, from_platform
    return offer("sell", words, pet.name, deal, plot=plot.number, customer=customer.name)


def _why_not_sell(
    state: Petz, shop: Shop, plot: CagePlot, pet: Pet, customer: CustomerCard
) -> tuple[str, str] | None:
    if pet.size < SELLING_SIZE:
        return "sell", f"{pet.name} is too small to sell."
    if passives.own(state, shop, pet, passives.unsellable):
        return "ability-passive", f"By {pet.name}: {pet.row.quirk}"
    if match(customer, entry_of(plot, pet)) <= 0:
        return "match", f"{customer.name} does not want {pet.name}."
    if shop.gold + sale_gold(pet.row, pet.size, pet.mutations, len(pet.accessories)) < 0:
        return "mutant-fee", f"You cannot pay the fee for {pet.name}'s mutation."
    return None


def _refused_sales(state: Petz, shop: Shop, customers: Sequence[CustomerCard]) -> Iterator[Refusal]:
    for plot, pet in shop.occupied():
        for customer in dict.fromkeys(customers):
            if reason := _why_not_sell(state, shop, plot, pet, customer):
                yield Refusal(_sale(plot, pet, customer, from_platform=False), *reason)
            elif not shop.platform or "platform" in shop.used:
                why = (
                    "You have used the platform this round." if shop.platform else "You have no imp up there."
                )
                yield Refusal(_sale(plot, pet, customer, from_platform=True), "platform-sale", why)


def facility_uses(state: Petz, shop: Shop) -> list[Move]:
    """What the facilities that the shop's permit covers could do for it now."""
    permitted = [state.cards[card] for card in state.known["facility"][: shop.permission]]
    return list(dict.fromkeys([move for facility in permitted for move in _uses_of(facility, shop)]))


def _uses_of(facility: FacilityCard, shop: Shop) -> list[Move]:
    if facility.effect == "clean":
        plots = [plot for plot in shop.plots if plot.manure]
    elif facility.effect == "heal":
        plots = [plot for plot, pet in shop.occupied() if pet.suffering]
    else:
        return [] if facility.effect == "nurse" and not shop.hospital else [offer("use", "", facility.name)]
    words = "use {card} on plot {plot}"
    return [offer("use", words, facility.name, plot.index, plot=plot.number) for plot in plots]


def ask_facility(state: Petz, shop: Shop, uses: list[Move]) -> Decision:
    return state.ask("facility", shop.seat, "Use one facility?", [*uses, NO_FACILITY], rule="use-facility")


def ask_cleaning(state: Petz, shop: Shop, loads: Sequence[int]) -> Decision:
    moves = [*[offer("clean", "clean up to {value} manure", "", most) for most in loads], ODD_JOBS]
    prompt = "You have {count:#free imp}. One can clean empty cages; the rest earn 1 gold each."
    return state.ask("clean", shop.seat, prompt, moves, rule="clean", count=shop.imps)


def ask_food_to_box(state: Petz, shop: Shop, foods: Sequence[str]) -> Decision:
    box = shop.artifact("box").name
    moves = [*[offer("store", "put {value} in {card}", box, food) for food in foods], LEAVE_BOX]
    return state.ask("store", shop.seat, "Food is about to age. Refill {card}?", moves, rule="box", card=box)
