"""Business: sales, discards, a facility, and the day's last jobs."""

from typing import Final

from petlab.abilities import settle
from petlab.engine import Steps
from petlab.games.petz.actions import discharge
from petlab.games.petz.cards import COLOURS, CustomerCard, FacilityCard
from petlab.games.petz.chores import clear_manure, discard_from_hand, possible_loads
from petlab.games.petz.menus import business as menus
from petlab.games.petz.menus.offers import goods
from petlab.games.petz.scoring import match, sale_gold, sale_points
from petlab.games.petz.state import NO_NEEDS, Petz, Shop, entry_of

CLEANING: Final = 2  # manure that one imp clears


def do_business(state: Petz) -> Steps[None]:
    """All sell their pets; then each in turn discards, uses a facility, and puts its last imps to work."""
    if customers := state.customers():
        for shop in state.shops_in_order():
            state.active = shop.seat
            yield from sell_pets(state, shop, customers.copy())
    for shop in state.shops_in_order():
        state.active = shop.seat
        discard_shown_needs(state, shop)
        if shop.fortune:
            yield from repay_fortune_teller(state, shop)
        if shop.permission:
            yield from use_facility(state, shop)
        yield from clean_empty_cages(state, shop)
        do_odd_jobs(state, shop)


def sell_pets(state: Petz, shop: Shop, customers: list[CustomerCard]) -> Steps[None]:
    """A shop may sell one pet to each of this round's customers."""
    while sales := menus.possible_sales(state, shop, customers):
        move = yield menus.ask_sale(state, shop, sales, customers)
        if move.verb == "decline":
            return
        index, name, from_platform = move.value
        customer = state.row(name)
        customers.remove(customer)
        sell(state, shop, index, customer, from_platform)
        yield from settle(state)


def sell(state: Petz, shop: Shop, index: int, customer: CustomerCard, from_platform: bool) -> None:
    """A sale brings VP for the match and gold for the pet; an imp on the platform makes it more VP."""
    plot, pet = shop.plots[index], shop.pet_in(index)
    if from_platform:
        shop.platform -= 1
        shop.busy += 1
        shop.used += ("platform",)
    points = sale_points(match(customer, entry_of(plot, pet)), from_platform)
    gold = sale_gold(pet.row, pet.size, pet.mutations, len(pet.accessories))
    shop.reputation += points
    shop.gold += gold
    was = shop.traits(pet)
    state.part_with(shop, pet)
    where = " from the platform" if from_platform else ""
    takings = " and {gold} gold." if gold > 0 else ", and pays {fee} gold." if gold else "."
    state.emit(
        "sell",
        shop.seat,
        "{seat} sells {card} to {customer}" + where + " for {points} VP" + takings,
        rule="platform-sale" if from_platform else "sell",
        cause=state.phase_event,
        card=pet.name,
        customer=customer.name,
        points=points,
        gold=gold,
        fee=max(-gold, 0),
        copy=pet.card,
        was=was,
    )


def discard_shown_needs(state: Petz, shop: Shop) -> None:
    """The cards that the pets showed this round are discarded."""
    for plot, pet in shop.occupied():
        state.discard_assigned(plot)
        pet.shown, pet.needs, pet.need_causes = (), NO_NEEDS, {}


def repay_fortune_teller(state: Petz, shop: Shop) -> Steps[None]:
    """Whoever visited the Fortune Teller gives back a card of each colour."""
    why = "The Fortune Teller takes a {colour} card back."
    for colour in COLOURS:
        yield from discard_from_hand(state, shop, colour, why, rule="fortune-discard")
    shop.fortune = False


def use_facility(state: Petz, shop: Shop) -> Steps[None]:
    """A shop may use one of the facilities that its permit covers."""
    if not (uses := menus.facility_uses(state, shop)):
        return
    move = yield menus.ask_facility(state, shop, uses)
    if move.verb == "decline":
        return
    facility: FacilityCard = state.row(move.card)
    effect, amount = facility.effect, facility.amount
    match effect:
        case "gold":
            shop.gold += amount
            report_facility(state, shop, facility, f", and gets {goods(gold=amount)}")
        case "vegetables" | "meat":
            shop.food[effect][0] += amount
            report_facility(state, shop, facility, f", and gets {goods(**{effect: amount})}")
        case "heal":
            pet = shop.pet_in(move.value)
            healed = min(amount, pet.suffering)
            pet.suffering -= healed
            report_facility(state, shop, facility, f", which takes {healed} suffering off {pet.name}")
        case "nurse":
            used = report_facility(state, shop, facility)
            discharge(state, shop, amount, rule="use-facility", cause=used)
        case "clean":
            report_facility(state, shop, facility)
            yield from clear_manure(state, shop, [shop.plots[move.value]], amount, rule="use-facility")
        case "nothing":
            report_facility(state, shop, facility)


def report_facility(state: Petz, shop: Shop, facility: FacilityCard, does: str = "") -> int:
    """Log that a facility is used, and what it does."""
    text, cause = "{seat} uses {card}{does}.", state.phase_event
    return state.emit(
        "facility", shop.seat, text, rule="use-facility", cause=cause, card=facility.name, does=does
    )


def clean_empty_cages(state: Petz, shop: Shop) -> Steps[None]:
    """Each free imp may clear two manure from cages that have no pet."""
    empty = [plot for plot in shop.plots if not plot.pet]
    while shop.imps and (manure := sum([plot.manure for plot in empty])):
        move = yield menus.ask_cleaning(state, shop, possible_loads(shop, CLEANING, manure))
        if move.verb == "decline":
            return
        shop.put_to_work(as_employee=move.value > CLEANING)
        yield from clear_manure(state, shop, empty, move.value, rule="clean")


def do_odd_jobs(state: Petz, shop: Shop) -> None:
    """Each imp that is still free earns 1 gold."""
    if count := shop.imps:
        shop.put_to_work(count)
        shop.gold += count
        text = "{seat} earns {count} gold from odd jobs."
        state.emit("odd-jobs", shop.seat, text, rule="odd-jobs", cause=state.phase_event, count=count)
