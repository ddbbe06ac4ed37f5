"""Where cages, addons, pets and accessories go, and what an adjustable cage is set to."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal
from petlab.engine.decisions import Decision
from petlab.games.petz.cards import AccessoryCard, AddonCard, CageCard, Tile
from petlab.games.petz.menus.offers import offer
from petlab.games.petz.needs import EXPERIMENTS, TUNES
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop

_FEATURE_WORDS: Final = {"toys": "a toy", "meat": "a meat feeder", "absorbing": "absorbing litter"}


def ask_where_to_install(state: Petz, shop: Shop, tile: Tile) -> Decision:
    words = "put {card} on plot {plot}"
    moves = [offer("install", words, tile.name, plot.index, plot=plot.number) for plot in shop.plots]
    moves.append(offer("decline", "throw {card} away", tile.name))
    prompt = "Where does {card} go? It stays there for good, and replaces any {what} there."
    return state.ask("install", shop.seat, prompt, moves, rule="install", card=tile.name, what=tile.kind)


def ask_cage(state: Petz, shop: Shop, pet: Pet, open_plots: Sequence[CagePlot], crowded: bool) -> Decision:
    moves = [_lodging(pet, plot) for plot in open_plots]
    moves.append(offer("decline", "let {card} go", pet.name))
    prompt = "Which cage does {card} (size {size}) live in this round?"
    if crowded:
        prompt += " You have too few cages, and a pet left without one is lost."
    refused = partial(_refused_plots, shop, pet, open_plots)
    return state.ask(
        "house", shop.seat, prompt, moves, rule="house", refused=refused, card=pet.name, size=pet.size
    )


def _lodging(pet: Pet, plot: CagePlot) -> Move:
    words = "keep {card} in plot {plot}" if plot.pet is pet else "put {card} in plot {plot}"
    return offer("house", words, pet.name, plot.index, plot=plot.number)


def _refused_plots(shop: Shop, pet: Pet, open_plots: Sequence[CagePlot]) -> Iterator[Refusal]:
    for plot in shop.plots:
        if plot not in open_plots:
            why = "You have just given that cage to another pet." if plot.cage else "That plot has no cage."
            yield Refusal(_lodging(pet, plot), "house", why)


def ask_wearer(
    state: Petz, shop: Shop, accessory: AccessoryCard, wearers: Sequence[tuple[CagePlot, Pet]]
) -> Decision:
    name, words = accessory.name, "put {card} on {pet} in plot {plot}"
    moves = [offer("dress", words, name, plot.index, pet=pet.name, plot=plot.number) for plot, pet in wearers]
    moves.append(offer("decline", "keep {card} for later", name))
    prompt = "Who wears {card}? That pet takes one more {colour} need card each round."
    return state.ask(
        "dress", shop.seat, prompt, moves, rule="accessories", card=name, colour=accessory.colour
    )


def feature_words(feature: str) -> str:
    """
    >>> feature_words("toys"), feature_words("strength")
    ('a toy', 'strength')
    """
    return _FEATURE_WORDS.get(feature, feature)


def _setting(name: str, feature: str, words: str = "set {card} to {feature}") -> Move:
    return offer("set", words, name, feature, feature=feature_words(feature))


def ask_first_tune(state: Petz, shop: Shop, plot: CagePlot, jukebox: AddonCard) -> Decision:
    moves = [_setting(jukebox.name, feature) for feature in TUNES]
    prompt = "What does {card} add to plot {plot}?"
    return state.ask("tune", shop.seat, prompt, moves, rule="jukebox", card=jukebox.name, plot=plot.number)


def ask_new_tune(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, jukebox: AddonCard) -> Decision:
    words = "pay 1 gold to set {card} to {feature}"
    moves = [offer("decline", "leave {card} as it is", jukebox.name)]
    moves += [_setting(jukebox.name, tune, words) for tune in TUNES if tune != plot.tune]
    prompt = "Change the tune for {pet} in plot {plot}?"
    return state.ask("retune", shop.seat, prompt, moves, rule="jukebox", pet=pet.name, plot=plot.number)


def ask_experiment(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, cage: CageCard) -> Decision:
    moves = [_setting(cage.name, feature) for feature in EXPERIMENTS]
    prompt = "Pick this round's extra for {pet} in plot {plot}."
    return state.ask(
        "experiment", shop.seat, prompt, moves, rule="experiment", pet=pet.name, plot=plot.number
    )
