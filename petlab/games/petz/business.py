"""Business: sales, discards, a facility, and the day's last jobs."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal, Steps
from petlab.games.petz.actions import discharge
from petlab.games.petz.cards import COLOURS, CustomerCard, FacilityCard
from petlab.games.petz.chores import clear_plots, discard_from_hand
from petlab.games.petz.needs import EMPLOYEE_WORTH
from petlab.games.petz.scoring import SELLING_SIZE, match, sale_gold, sale_points
from petlab.games.petz.state import NO_NEEDS, Pet, Petz, Plot, Shop, entry_of, goods, offer

CLEANING: Final = 2  # manure that one imp clears
NO_SALE: Final = Move("decline", "sell no more")
NO_FACILITY: Final = Move("decline", "use no facility")
ODD_JOBS: Final = Move("decline", "do odd jobs for gold")


def do_business(state: Petz) -> Steps[None]:
    shops, customers = [state.shops[seat] for seat in state.order()], state.customers()
    for shop in shops if customers else ():
        state.active = shop.seat
        yield from _sell(state, shop, customers.copy())
    for shop in shops:
        state.active = shop.seat
        for plot, pet in shop.occupied():
            state.discard_assigned(plot)
            pet.shown, pet.needs, pet.signs = (), NO_NEEDS, {}
        for colour in COLOURS if shop.fortune else ():
            why = "The Fortune Teller takes a {colour} card back."
            yield from discard_from_hand(state, shop, colour, "fortune-discard", why)
        shop.fortune = False
        if shop.permission:
            yield from _use_facility(state, shop)
        yield from _last_jobs(state, shop)


def _sale(plot: Plot, pet: Pet, customer: CustomerCard, platform: bool) -> Move:
    words = "sell {card} in plot {plot} to {customer}" + (" from the platform" if platform else "")
    deal = plot.index, customer.name, platform
    return offer("sell", words, pet.name, deal, plot=plot.number, customer=customer.name)


def _why_not_sell(shop: Shop, plot: Plot, pet: Pet, customer: CustomerCard) -> tuple[str, str] | None:
    if pet.size < SELLING_SIZE:
        return "sell", f"{pet.name} is too small to sell."
    if match(customer, entry_of(plot, pet)) <= 0:
        return "match", f"{customer.name} does not want {pet.name}."
    if shop.gold + sale_gold(pet.row, pet.size, pet.mutations, len(pet.accessories)) < 0:
        return "mutant-fee", f"You cannot pay the fee for {pet.name}'s mutation."
    return None


def _refused_sales(shop: Shop, customers: list[CustomerCard]) -> Iterator[Refusal]:
    for plot, pet in shop.occupied():
        for customer in dict.fromkeys(customers):
            if reason := _why_not_sell(shop, plot, pet, customer):
                yield Refusal(_sale(plot, pet, customer, False), *reason)
            elif not shop.platform or "platform" in shop.used:
                why = (
                    "You have used the platform this round." if shop.platform else "You have no imp up there."
                )
                yield Refusal(_sale(plot, pet, customer, True), "platform-sale", why)


def _sell(state: Petz, shop: Shop, customers: list[CustomerCard]) -> Steps[None]:
    while True:
        ways = (False, True) if shop.platform and "platform" not in shop.used else (False,)
        sales = {
            _sale(plot, pet, customer, platform): (plot, pet, customer)
            for plot, pet in shop.occupied()
            for customer in customers
            if not _why_not_sell(shop, plot, pet, customer)
            for platform in ways
        }
        if not sales:
            return
        prompt, refused = (
            "Sell a pet? Each customer buys one from you.",
            partial(_refused_sales, shop, customers),
        )
        move = yield state.ask("sell", "sell", shop.seat, prompt, [*sales, NO_SALE], refused)
        if move.verb == "decline":
            return
        (plot, pet, customer), platform = sales[move], move.value[2]
        customers.remove(customer)
        if platform:
            shop.platform -= 1
            shop.busy += 1
            shop.used += ("platform",)
        points = sale_points(match(customer, entry_of(plot, pet)), platform)
        gold = sale_gold(pet.row, pet.size, pet.mutations, len(pet.accessories))
        shop.reputation += points
        shop.gold += gold
        state.part_with(shop, pet, plot)
        rule, where = ("platform-sale", " from the platform") if platform else ("sell", "")
        takings = " and {gold} gold." if gold > 0 else ", and pays {fee} gold." if gold else "."
        text = "{seat} sells {card} to {customer}" + where + " for {points} VP" + takings
        state.emit(
            "sell",
            rule,
            state.phase_event,
            shop.seat,
            text,
            card=pet.name,
            customer=customer.name,
            points=points,
            gold=gold,
            fee=max(-gold, 0),
        )


def _facility_uses(shop: Shop, facility: FacilityCard) -> list[Move]:
    if facility.effect in ("clean", "heal"):
        cleans = facility.effect == "clean"
        plots = [plot for plot in shop.plots if (plot.manure if cleans else plot.pet and plot.pet.suffering)]
        return [
            offer("use", "use {card} on plot {plot}", facility.name, plot.index, plot=plot.number)
            for plot in plots
        ]
    return [] if facility.effect == "nurse" and not shop.hospital else [offer("use", "", facility.name)]


def _use_facility(state: Petz, shop: Shop) -> Steps[None]:
    open_to_it = [state.cards[card] for card in state.known["facility"][: shop.permission]]
    moves = list(dict.fromkeys([move for facility in open_to_it for move in _facility_uses(shop, facility)]))
    if not moves:
        return
    move = yield state.ask("facility", "use-facility", shop.seat, "Use one facility?", [*moves, NO_FACILITY])
    if move.verb == "decline":
        return
    facility: FacilityCard = state.row(move.card)
    text, does = "{seat} uses {card}{does}.", ""
    if facility.effect == "gold":
        shop.gold += facility.amount
        does = f", and gets {goods(gold=facility.amount)}"
    elif facility.effect in shop.food:
        shop.food[facility.effect][0] += facility.amount
        does = f", and gets {goods(**{facility.effect: facility.amount})}"
    elif facility.effect == "heal" and (pet := shop.plots[move.value].pet):
        healed = min(facility.amount, pet.suffering)
        pet.suffering -= healed
        does = f", which takes {healed} suffering off {pet.name}"
    cause = state.emit(
        "facility", "use-facility", state.phase_event, shop.seat, text, card=facility.name, does=does
    )
    if facility.effect == "nurse":
        discharge(state, shop, facility.amount, "use-facility", cause)
    elif facility.effect == "clean":
        yield from clear_plots(state, shop, [shop.plots[move.value]], facility.amount, "use-facility")


def _last_jobs(state: Petz, shop: Shop) -> Steps[None]:
    empty = [plot for plot in shop.plots if not plot.pet]
    while shop.imps and (dirt := sum([plot.manure for plot in empty])):
        doubled = dirt > CLEANING and shop.uses_left("employee")
        loads = (CLEANING, CLEANING * EMPLOYEE_WORTH) if doubled else (CLEANING,)
        moves = [*[offer("clean", "clean up to {value} manure", "", most) for most in loads], ODD_JOBS]
        prompt = "You have {count:#free imp}. One can clean empty cages; the rest earn 1 gold each."
        move = yield state.ask("clean", "clean", shop.seat, prompt, moves, count=shop.imps)
        if move.verb == "decline":
            break
        shop.put_to_work()
        if move.value > CLEANING:
            shop.used += ("employee",)
        yield from clear_plots(state, shop, empty, move.value, "clean")
    if count := shop.imps:
        shop.put_to_work(count)
        shop.gold += count
        state.emit(
            "odd-jobs",
            "odd-jobs",
            state.phase_event,
            shop.seat,
            "{seat} earns {count} gold from odd jobs.",
            count=count,
        )
