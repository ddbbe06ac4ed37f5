"""Small jobs that more than one phase asks for."""

from collections.abc import Sequence

from petlab.engine import Move, Steps
from petlab.games.petz.needs import EXPERIMENTS, TUNES
from petlab.games.petz.state import Petz, Plot, Shop, offer

RETUNING_FEE = 1
_FEATURES = {"toys": "a toy", "meat": "a meat feeder", "absorbing": "absorbing litter"}


def boost(plot: Plot, feature: str, amount: int = 1) -> None:
    """Improve a cage until the round ends."""
    plot.boosts += (feature,) * amount
    plot.refit()


def setting(name: str, feature: str, words: str = "set {card} to {feature}") -> Move:
    return offer("set", words, name, feature, feature=_FEATURES.get(feature, feature))


def tune(state: Petz, shop: Shop, plot: Plot, move: Move, fee: int = 0) -> None:
    shop.gold -= fee
    plot.tune = move.value
    plot.refit()
    text = "{seat} pays {fee} gold to set {card} to {feature}." if fee else "{seat} sets {card} to {feature}."
    feature = _FEATURES.get(move.value, move.value)
    state.emit("set", "jukebox", state.phase_event, shop.seat, text, card=move.card, feature=feature, fee=fee)


def set_up_cages(state: Petz, shop: Shop) -> Steps[None]:
    """Before the needs: an experimental cage gets its feature, and a jukebox may change its tune."""
    state.active = shop.seat
    for plot, pet in shop.occupied():
        if plot.cage and plot.cage.experimental:
            name, prompt = plot.cage.name, "Pick this round's extra for {pet} in plot {plot}."
            moves = [setting(name, feature) for feature in EXPERIMENTS]
            move = yield state.ask(
                "experiment", "experiment", shop.seat, prompt, moves, pet=pet.name, plot=plot.number
            )
            boost(plot, move.value)
            text, feature = "{seat} sets {card} to {feature}.", _FEATURES.get(move.value, move.value)
            state.emit("set", "experiment", state.phase_event, shop.seat, text, card=name, feature=feature)
        if plot.addon and plot.addon.effect == "jukebox" and shop.gold >= RETUNING_FEE:
            name, prompt = plot.addon.name, "Change the tune for {pet} in plot {plot}?"
            moves = [offer("decline", "leave {card} as it is", name)]
            moves += [
                setting(name, new, "pay 1 gold to set {card} to {feature}")
                for new in TUNES
                if new != plot.tune
            ]
            move = yield state.ask(
                "retune", "jukebox", shop.seat, prompt, moves, pet=pet.name, plot=plot.number
            )
            if move.verb == "set":
                tune(state, shop, plot, move, RETUNING_FEE)


def clear_plots(state: Petz, shop: Shop, plots: Sequence[Plot], most: int, rule: str) -> Steps[None]:
    """Clear up to `most` manure. The player says from where, unless there is nothing to choose."""
    while most and (dirty := [plot for plot in plots if plot.manure]):
        plot, count = dirty[0], min(most, dirty[0].manure)
        if len(dirty) > 1 and sum([plot.manure for plot in dirty]) > most:
            moves = [offer("clear", "clear plot {plot}", "", plot.index, plot=plot.number) for plot in dirty]
            prompt = "The imp can carry {count} more manure. From where?"
            move = yield state.ask("clear", rule, shop.seat, prompt, moves, count=most)
            plot, count = shop.plots[move.value], 1
        plot.clear_manure(count)
        most -= count
        text = "{seat} clears {count} manure from plot {plot}."
        state.emit("clean", rule, state.phase_event, shop.seat, text, count=count, plot=plot.number)


def held_names(state: Petz, shop: Shop, colour: str | None = None) -> list[str]:
    """Each different card in a hand, or each of one colour."""
    names, backs = state.wording.cards, state.variant.backs
    return list(dict.fromkeys([names[card] for card in sorted(shop.hand) if colour in (None, backs[card])]))


def discard_from_hand(state: Petz, shop: Shop, colour: str, rule: str, why: str) -> Steps[None]:
    def menu() -> list[Move]:
        return [offer("discard", "", name) for name in held_names(state, shop, colour)]

    # Asked even when the cards are alike, or the others would learn that they are.
    if menu():
        move = yield state.ask("discard", rule, shop.seat, why + " Discard one.", menu, colour=colour)
        state.discard_need(state.find(move.card, shop.hand), shop.hand)
        state.emit("discard", rule, state.phase_event, shop.seat, "{seat} discards {card}.", card=move.card)
