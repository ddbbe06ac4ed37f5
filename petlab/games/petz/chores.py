"""Small jobs that more than one phase asks for."""

from collections.abc import Sequence
from typing import Final

from petlab.engine import Move, Steps
from petlab.games.petz.cards import CageCard
from petlab.games.petz.menus.assigning import ask_discard
from petlab.games.petz.menus.evaluation import ask_plot_to_clear
from petlab.games.petz.menus.housing import ask_experiment, ask_new_tune, feature_words
from petlab.games.petz.needs import EMPLOYEE_WORTH
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop

RETUNING_FEE: Final = 1


def set_up_cages(state: Petz, shop: Shop) -> Steps[None]:
    """Before the needs, an experimental cage gets its feature, and a jukebox may change its tune."""
    state.active = shop.seat
    for plot, pet in shop.occupied():
        if plot.cage and plot.cage.experimental:
            yield from pick_feature(state, shop, plot, pet, plot.cage)
        if plot.addon and plot.addon.effect == "jukebox" and shop.gold >= RETUNING_FEE:
            move = yield ask_new_tune(state, shop, plot, pet, plot.addon)
            if move.verb == "set":
                set_tune(state, shop, plot, move, fee=RETUNING_FEE)


def pick_feature(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, cage: CageCard) -> Steps[None]:
    """An experimental cage has one more feature, of its owner's choice, for this round."""
    move = yield ask_experiment(state, shop, plot, pet, cage)
    plot.boost(move.value)
    text, feature = "{seat} sets {card} to {feature}.", feature_words(move.value)
    state.emit(
        "set", shop.seat, text, rule="experiment", cause=state.phase_event, card=cage.name, feature=feature
    )


def set_tune(state: Petz, shop: Shop, plot: CagePlot, move: Move, fee: int) -> None:
    """A jukebox adds the feature that it is set to, until it is set anew."""
    shop.gold -= fee
    plot.tune = move.value
    plot.refit()
    text = "{seat} pays {fee} gold to set {card} to {feature}." if fee else "{seat} sets {card} to {feature}."
    feature, cause = feature_words(move.value), state.phase_event
    state.emit("set", shop.seat, text, rule="jukebox", cause=cause, card=move.card, feature=feature, fee=fee)


def possible_loads(shop: Shop, usual: int, manure: int) -> tuple[int, ...]:
    """An imp clears its usual load of manure, and the Employee of the Month twice that if there is more."""
    return (usual, usual * EMPLOYEE_WORTH) if manure > usual and shop.uses_left("employee") else (usual,)


def clear_manure(state: Petz, shop: Shop, plots: Sequence[CagePlot], most: int, rule: str) -> Steps[None]:
    """Clear up to that much manure; the player says from where, unless there is nothing to choose."""
    while most and (dirty := [plot for plot in plots if plot.manure]):
        if len(dirty) > 1 and sum([plot.manure for plot in dirty]) > most:
            move = yield ask_plot_to_clear(state, shop, dirty, most, rule=rule)
            plot, count = shop.plots[move.value], 1
        else:
            plot, count = dirty[0], min(most, dirty[0].manure)
        plot.clear_manure(count)
        most -= count
        text = "{seat} clears {count} manure from plot {plot}."
        state.emit(
            "clean", shop.seat, text, rule=rule, cause=state.phase_event, count=count, plot=plot.number
        )


def discard_from_hand(state: Petz, shop: Shop, colour: str, why: str, rule: str) -> Steps[None]:
    """Discard one card of a colour, if the hand has any."""
    decision = ask_discard(state, shop, colour, why, rule=rule)
    if decision.moves:  # asked even when the cards are alike, or the others would learn that they are
        move = yield decision
        state.discard_need(state.find(move.card, shop.hand), shop.hand)
        text = "{seat} discards {card}."
        state.emit("discard", shop.seat, text, rule=rule, cause=state.phase_event, card=move.card)
