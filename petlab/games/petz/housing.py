"""The start of the need phase: new cages and addons go in, pets move, and accessories go on."""

from typing import Final

from petlab.engine import Steps
from petlab.games.petz.cards import AccessoryCard, AddonCard, CageCard
from petlab.games.petz.chores import set_tune
from petlab.games.petz.menus import housing as menus
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop

MAX_ACCESSORIES: Final = 2


def house_pets(state: Petz) -> Steps[None]:
    """Each shop installs its new cages and then its addons, gives each pet a cage, and dresses its pets."""
    for shop in state.shops_in_order():
        state.active = shop.seat
        for cage in shop.crated(CageCard):
            yield from install(state, shop, cage)
        for addon in shop.crated(AddonCard):
            yield from install(state, shop, addon)
        yield from choose_cages(state, shop)
        for accessory in shop.crated(AccessoryCard):
            yield from dress(state, shop, accessory)


def install(state: Petz, shop: Shop, tile: CageCard | AddonCard) -> Steps[None]:
    """A new cage or addon goes on a plot for good, or is thrown away."""
    move = yield menus.ask_where_to_install(state, shop, tile)
    shop.unpack(tile)
    if move.verb == "decline":
        state.scrap(tile, shop.tiles)
        text = "{seat} throws {card} away."
        state.emit("scrap", shop.seat, text, rule="scrap", cause=state.phase_event, card=tile.name)
        return
    plot = shop.plots[move.value]
    fit_tile(state, shop, plot, tile)
    if isinstance(tile, AddonCard) and tile.effect == "jukebox":
        choice = yield menus.ask_first_tune(state, shop, plot, tile)
        set_tune(state, shop, plot, choice, fee=0)


def fit_tile(state: Petz, shop: Shop, plot: CagePlot, tile: CageCard | AddonCard) -> None:
    """A plot holds one cage and one addon, so a new one replaces the old."""
    old = plot.cage if isinstance(tile, CageCard) else plot.addon
    if old:
        state.scrap(old, shop.tiles)
    if isinstance(tile, CageCard):
        plot.build(tile)
    else:
        plot.attach(tile)
    state.emit(
        "install",
        shop.seat,
        "{seat} puts {card} on plot {plot}" + (", in place of {old}." if old else "."),
        rule="install",
        cause=state.phase_event,
        card=tile.name,
        plot=plot.number,
        old=old.name if old else None,
    )


def choose_cages(state: Petz, shop: Shop) -> Steps[None]:
    """Each pet gets a cage of its own, the new ones first, and a pet without one is lost."""
    open_plots = [plot for plot in shop.plots if plot.cage]
    waiting = [*shop.strays, *[pet for _, pet in shop.occupied()]]
    while waiting:
        crowded = len(waiting) > len(open_plots)
        pet = waiting.pop(0)
        if not open_plots:
            state.lose(shop, pet, "{seat} has no cage for {pet}, which is lost.", rule="no-cage")
            continue
        move = yield menus.ask_cage(state, shop, pet, open_plots, crowded)
        if move.verb == "decline":
            state.lose(shop, pet, "{seat} lets {pet} go, and it is lost.", rule="no-cage")
            continue
        plot = shop.plots[move.value]
        open_plots.remove(plot)
        if plot.pet is not pet:
            move_in(state, shop, pet, plot)


def move_in(state: Petz, shop: Shop, pet: Pet, plot: CagePlot) -> None:
    """A pet moves into a cage, and any pet that lived there waits for another."""
    if old_plot := shop.plot_of(pet):
        old_plot.pet = None
    else:
        shop.strays.remove(pet)
    if plot.pet:
        shop.strays.append(plot.pet)
    plot.pet = pet
    text = "{seat} puts {pet} in plot {plot}."
    state.emit(
        "house", shop.seat, text, rule="house", cause=state.phase_event, pet=pet.name, plot=plot.number
    )


def dress(state: Petz, shop: Shop, accessory: AccessoryCard) -> Steps[None]:
    """An accessory goes on a pet that wears fewer than two, or is kept for later."""
    wearers = [(plot, pet) for plot, pet in shop.occupied() if len(pet.accessories) < MAX_ACCESSORIES]
    if not wearers:
        return
    move = yield menus.ask_wearer(state, shop, accessory, wearers)
    if move.verb == "dress":
        pet = shop.pet_in(move.value)
        shop.unpack(accessory)
        pet.accessories += (accessory,)
        text, cause = "{pet} puts on {card}.", state.phase_event
        state.emit("dress", shop.seat, text, rule="accessories", cause=cause, pet=pet.name, card=move.card)
