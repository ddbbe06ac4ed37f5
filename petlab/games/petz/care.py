"""How a careful keeper answers the questions of an evaluation. The preview and the bot both do this."""

from collections.abc import Mapping, Sequence
from typing import Any

from petlab.engine import Move
from petlab.games.petz import needs as reckon
from petlab.games.petz.board import PetSeen, PlotSeen, ShopSeen
from petlab.games.petz.needs import FATAL_MUTATIONS, FOODS, Home, Needs
from petlab.games.petz.options import PetzOptions

CARE = frozenset({"experiment", "retune", "feed", "play", "catch", "ward", "shovel", "clear"})
LOSS = 25.0


def meals_for(shop: ShopSeen, pet: PetSeen) -> int:
    return shop.boxed + sum([sum(getattr(shop, food)) for food in FOODS[pet.diet]])


def trouble(
    pet: PetSeen, needs: Needs, home: Home, manure: int, meals: int, imps: int, options: PetzOptions
) -> float:
    """Roughly what these needs cost a keeper with so many meals and imps to spare, in VP."""
    hungry, bored = reckon.hunger_left(needs.hunger, pet.diet, home), reckon.play_left(needs.play, home)
    hurt, mutations = reckon.excess_anger(needs.anger, home), reckon.excess_magic(needs.magic, home)
    dirt = reckon.manure_added(needs.poop, home)
    suffering = max(hungry - meals, 0) + max(bored - max(imps - hurt, 0), 0)
    suffering += reckon.illness(needs.disease, manure + dirt, options)
    lost = (
        hurt > imps
        or pet.mutations + mutations >= FATAL_MUTATIONS
        or pet.suffering + suffering >= reckon.fatal_suffering(pet.size, options)
    )
    return LOSS * lost + 3 * suffering + 4 * mutations + 2.5 * hurt + 0.8 * dirt + 0.4 * (hungry + bored)


def needs_of(plot: PlotSeen, rows: Mapping[str, Any]) -> Needs:
    return reckon.count_needs([rows[face.name].need for face in plot.cards if face.name])


def careful_move(
    kind: str,
    moves: Sequence[Move],
    about: Mapping[str, Any],
    shop: ShopSeen,
    rows: Mapping[str, Any],
    options: PetzOptions,
) -> Move:
    """The answer to a decision of one of the kinds in CARE."""
    if kind in ("experiment", "retune"):
        plot = shop.plots[about["plot"] - 1]
        return min(moves, key=lambda move: _after_setting(move, kind, plot, shop, rows, options))
    if kind == "feed":
        return min(moves, key=lambda move: _meal_rank(move, shop))
    if kind == "play":
        reserved = sum([reckon.excess_anger(needs_of(plot, rows).anger, plot.home) for plot in shop.plots])
        games = [move for move in moves if move.verb == "play" and not 0 < shop.imps <= reserved]
        treats = [move for move in moves if move.verb == "treat"]
        return max(games, key=lambda move: _fun(move, shop)) if games else (treats or moves[-1:])[0]
    if kind in ("catch", "ward"):
        armor = [move for move in moves if move.verb == "armor"]
        return armor[-1] if armor else moves[-2]
    ills = [
        reckon.illness(needs_of(plot, rows).disease, plot.manure, options) * bool(plot.pet)
        for plot in shop.plots
    ]
    if kind == "shovel":
        return moves[-2] if any(plot.pet and plot.manure for plot in shop.plots) else moves[-1]
    return max(moves, key=lambda move: (ills[move.value], bool(shop.plots[move.value].pet)))


def _after_setting(
    move: Move, kind: str, plot: PlotSeen, shop: ShopSeen, rows: Mapping[str, Any], options: PetzOptions
) -> float:
    assert plot.pet is not None
    home, fee = plot.home, 0.0
    if kind == "experiment":
        home = home.plus(move.value)
    elif move.value:
        amount = rows[move.card].amount
        home, fee = home.plus(plot.tune, -amount).plus(move.value, amount), 0.6
    return fee + trouble(
        plot.pet, needs_of(plot, rows), home, plot.manure, meals_for(shop, plot.pet), shop.imps, options
    )


def _meal_rank(move: Move, shop: ShopSeen) -> int:
    """Food that is about to spoil comes first, and going hungry last."""
    if move.verb in ("meat", "vegetables"):
        return [count > 0 for count in reversed(getattr(shop, move.verb))].index(True)
    return {"box": 10, "feast": 11, "decline": 12}[move.verb]


def _fun(move: Move, shop: ShopSeen) -> int:
    pets = [shop.plots[index].pet for index in move.value]
    return sum([min(pet.bored, reckon.EMPLOYEE_WORTH if move.card else 1) for pet in pets if pet])
