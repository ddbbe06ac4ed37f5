"""A shopkeeper that buys what its pets need, shows them and sells them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from petlab.bots.calibrated import Calibrated
from petlab.engine import Move, View
from petlab.games.petz.board import PlotSeen, ShopSeen
from petlab.games.petz.care import CARE, careful_move
from petlab.games.petz.dealing import next_card
from petlab.games.petz.prospects import chances
from petlab.games.petz.scoring import Entry, match, sale_points
from petlab.games.petz.weighing import ABILITY_QUESTIONS, best_answer, worth_selling
from petlab.games.petz.wishes import Wishes, next_in_groups

evaluate = Calibrated(chances, players=range(2, 5))

# How glad a keeper is to be rid of a card.
_NUISANCE = {"disease": 3, "poop": 2, "anger": 1.5, "magic": 1.5, "play": 1, "hunger": 0, "potion": -9}
_FACILITIES = {"heal": 5, "nurse": 4, "clean": 3, "gold": 1, "vegetables": 2, "meat": 2}


def heuristic(view: View, rng: Random) -> Move:
    moves = view.moves
    if len(moves) == 1:
        return moves[0]
    (seat, kind, about), rows = view.question, view.cards
    match kind:  # these need no look at the table, which takes longer than the choice
        case "discard":
            return max(moves, key=lambda move: _NUISANCE[rows[move.card].need])
        case "swap":
            return max(moves, key=lambda move: _NUISANCE[rows[move.card].need] if move.card else 1.9)
        case "facility":
            return max(moves[:-1], key=lambda move: _FACILITIES.get(rows[move.card].effect, 0))
        case "clean":
            return moves[-2]
    if kind in ABILITY_QUESTIONS:
        return best_answer(view)
    shop: ShopSeen = view.board.seats[seat]
    if kind in CARE:
        return careful_move(kind, moves, about, shop, rows, view.options)
    match kind:
        case "group":
            if "groups" not in view.notes:
                view.notes["groups"] = Wishes(view, shop).groups()
            return next_in_groups(view.notes["groups"], about["groups"], moves)
        case "send":
            return Wishes(view, shop).errand(about["group"], moves)
        case "install":
            return max(moves[:-1], key=lambda move: _site(rows[move.card], shop.plots[move.value]))
        case "house":
            pet = rows[about["card"]].colours(about["size"])
            return max(moves[:-1], key=lambda move: _comfort(pet, move.card, shop.plots[move.value]))
        case "assign":
            return next_card(view, shop, about["plot"] - 1, about["plan"])
        case "sell":
            return max(moves, key=lambda move: _sale(view, shop, move))
        case "crate":
            return max(moves, key=lambda move: Wishes(view, shop).food(*move.value))
    return moves[0]


def _site(tile: Any, plot: PlotSeen) -> float:
    if tile.kind == "cage":
        return 5 + bool(plot.addon) if not plot.cage else -sum(plot.bare)
    return -5 * bool(plot.addon) + 2 * bool(plot.cage) + bool(plot.pet)


def _comfort(bars: Sequence[str], name: str, plot: PlotSeen) -> float:
    home = plot.home
    fit = min(home.strength, bars.count("red")) + 1.5 * min(home.antimagic, bars.count("purple"))
    fit += 0.5 * min(home.toys, bars.count("yellow")) + 0.5 * min(
        home.grazing + home.absorbing, bars.count("green")
    )
    return fit - 0.3 * plot.manure - 1.2 * bool(plot.pet and plot.pet.name != name)


def _sale(view: View, shop: ShopSeen, move: Move) -> float:
    if move.verb != "sell":
        return 0
    index, customer, platform = move.value
    plot = shop.plots[index]
    assert plot.pet is not None
    cards = [view.cards[face.name] for face in plot.cards if face.name]
    entry = Entry(tuple([(card.back, card.need) for card in cards]), plot.pet.suffering, plot.pet.mutations)
    points = sale_points(match(view.cards[customer], entry), platform)
    # A young, healthy pet can wait for a keener customer.
    patience = 0 if view.turn == view.board.rounds else 9 - plot.pet.size - plot.pet.suffering
    return points - patience + 0.1 + worth_selling(view, view.question[0], plot.pet.name, index + 1)
