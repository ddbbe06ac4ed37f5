"""The start of the need phase: new cages and addons go in, pets move, and accessories go on."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal, Steps
from petlab.games.petz.cards import AccessoryCard, AddonCard, CageCard, Tile
from petlab.games.petz.chores import setting, tune
from petlab.games.petz.needs import TUNES
from petlab.games.petz.state import Pet, Petz, Plot, Shop, offer

MAX_ACCESSORIES: Final = 2


def house_pets(state: Petz) -> Steps[None]:
    for seat in state.order():
        state.active, shop = seat, state.shops[seat]
        for kind in ("cage", "addon"):
            for tile in shop.crates:
                if tile.kind == kind:
                    yield from _install(state, shop, tile)
        yield from _move_pets(state, shop)
        for tile in shop.crates:
            assert isinstance(tile, AccessoryCard)
            yield from _dress(state, shop, tile)


def _unpack(shop: Shop, tile: Tile) -> None:
    index = shop.crates.index(tile)
    shop.crates = shop.crates[:index] + shop.crates[index + 1 :]


def _install(state: Petz, shop: Shop, tile: Tile) -> Steps[None]:
    moves = [
        offer("install", "put {card} on plot {plot}", tile.name, index, plot=index + 1) for index in range(4)
    ]
    moves.append(offer("decline", "throw {card} away", tile.name))
    prompt = "Where does {card} go? It stays there for good, and replaces any {what} there."
    move = yield state.ask("install", "install", shop.seat, prompt, moves, card=tile.name, what=tile.kind)
    _unpack(shop, tile)
    if move.verb == "decline":
        state.scrap(tile, shop.tiles)
        state.emit(
            "scrap", "scrap", state.phase_event, shop.seat, "{seat} throws {card} away.", card=tile.name
        )
        return
    plot = shop.plots[move.value]
    if old := plot.cage if isinstance(tile, CageCard) else plot.addon:
        state.scrap(old, shop.tiles)
    if isinstance(tile, CageCard):
        plot.build(tile)
    elif isinstance(tile, AddonCard):
        plot.addon = tile
        plot.refit()
    text = "{seat} puts {card} on plot {plot}" + (", in place of {old}." if old else ".")
    state.emit(
        "install",
        "install",
        state.phase_event,
        shop.seat,
        text,
        card=tile.name,
        plot=plot.number,
        old=old and old.name,
    )
    if isinstance(tile, AddonCard) and tile.effect == "jukebox":
        moves = [setting(tile.name, feature) for feature in TUNES]
        prompt = "What does {card} add to plot {plot}?"
        move = yield state.ask("tune", "jukebox", shop.seat, prompt, moves, card=tile.name, plot=plot.number)
        tune(state, shop, plot, move)


def _lodging(pet: Pet, plot: Plot) -> Move:
    words = "keep {card} in plot {plot}" if plot.pet is pet else "put {card} in plot {plot}"
    return offer("house", words, pet.name, plot.index, plot=plot.number)


def _move_pets(state: Petz, shop: Shop) -> Steps[None]:
    """Ask about each pet once, the new ones first. One that is turned out is asked about in its turn."""
    open_plots = [plot for plot in shop.plots if plot.cage]
    pets = [*shop.strays, *[pet for _, pet in shop.occupied()]]
    for settled, pet in enumerate(pets):
        here = next((plot for plot in shop.plots if plot.pet is pet), None)
        if not open_plots:
            state.lose(shop, pet, here, "no-cage", (), "{seat} has no cage for {pet}, which is lost.")
            continue
        moves = [_lodging(pet, plot) for plot in open_plots]
        moves.append(offer("decline", "let {card} go", pet.name))
        prompt = "Which cage does {card} (size {size}) live in this round?"
        if len(pets) - settled > len(open_plots):
            prompt += " You have too few cages, and a pet left without one is lost."
        refused = partial(_refused_plots, shop, pet, open_plots)
        move = yield state.ask(
            "house", "house", shop.seat, prompt, moves, refused, card=pet.name, size=pet.size
        )
        if move.verb == "decline":
            state.lose(shop, pet, here, "no-cage", (), "{seat} lets {pet} go, and it is lost.")
            continue
        plot = shop.plots[move.value]
        open_plots.remove(plot)
        if plot is here:
            continue
        if here:
            here.pet = None
        else:
            shop.strays.remove(pet)
        if plot.pet:
            shop.strays.append(plot.pet)
        plot.pet = pet
        text = "{seat} puts {pet} in plot {plot}."
        state.emit("house", "house", state.phase_event, shop.seat, text, pet=pet.name, plot=plot.number)


def _refused_plots(shop: Shop, pet: Pet, open_plots: list[Plot]) -> Iterator[Refusal]:
    for plot in shop.plots:
        if plot not in open_plots:
            why = "You have just given that cage to another pet." if plot.cage else "That plot has no cage."
            yield Refusal(_lodging(pet, plot), "house", why)


def _dress(state: Petz, shop: Shop, accessory: AccessoryCard) -> Steps[None]:
    name, words = accessory.name, "put {card} on {pet} in plot {plot}"
    moves = [
        offer("dress", words, name, plot.index, pet=pet.name, plot=plot.number)
        for plot, pet in shop.occupied()
        if len(pet.accessories) < MAX_ACCESSORIES
    ]
    if not moves:
        return
    moves.append(offer("decline", "keep {card} for later", name))
    prompt = "Who wears {card}? That pet takes one more {colour} need card each round."
    move = yield state.ask(
        "dress", "accessories", shop.seat, prompt, moves, card=name, colour=accessory.colour
    )
    if move.verb == "dress" and (pet := shop.plots[move.value].pet):
        _unpack(shop, accessory)
        pet.accessories += (accessory,)
        state.emit(
            "dress",
            "accessories",
            state.phase_event,
            shop.seat,
            "{pet} puts on {card}.",
            pet=pet.name,
            card=name,
        )
