"""A shopkeeper that buys what its pets need, shows them and sells them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from petlab.engine import Move, View
from petlab.games.petz import needs as reckon
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.board import Board, PetSeen, PlotSeen, ShopSeen
from petlab.games.petz.care import CARE, careful_move, meals_for, trouble
from petlab.games.petz.exhibitions import business_score, display_score
from petlab.games.petz.scoring import SELLING_SIZE, Entry, match, pet_score, sale_points
from petlab.games.petz.state import Gift, Petz
from petlab.games.petz.wishes import Wishes

# How glad a keeper is to be rid of a card.
_NUISANCE = {"disease": 3, "poop": 2, "anger": 1.5, "magic": 1.5, "play": 1, "hunger": 0, "potion": -9}
_KEEPING_A_POTION = 2.0


def heuristic(view: View, rng: Random) -> Move:
    asked, moves = view.decision, view.moves
    assert asked is not None
    if len(moves) == 1:
        return moves[0]
    table: Board = view.board
    shop, kind, rows = table.seats[asked.seat], asked.kind, view.cards
    if kind in CARE:
        return careful_move(kind, moves, asked.about, shop, rows, view.options)
    match kind:
        case "group":
            return Wishes(view, shop).next_in_groups(asked.about["groups"], moves)
        case "send":
            return max(moves, key=Wishes(view, shop).worth)
        case "install":
            return max(moves[:-1], key=lambda move: _site(rows[move.card], shop.plots[move.value]))
        case "house":
            pet = rows[asked.about["card"]].colours(asked.about["size"])
            return max(moves[:-1], key=lambda move: _comfort(pet, move.card, shop.plots[move.value]))
        case "assign":
            return _next_card(view, shop, asked.about["plot"] - 1, asked.about["plan"])
        case "discard":
            return max(moves, key=lambda move: _NUISANCE[rows[move.card].need])
        case "swap":
            return max(moves, key=lambda move: _NUISANCE[rows[move.card].need] if move.card else 1.9)
        case "sell":
            return max(moves, key=lambda move: _sale(view, shop, move))
        case "facility":
            likes = {"heal": 5, "nurse": 4, "clean": 3, "gold": 1, "vegetables": 2, "meat": 2}
            return max(moves[:-1], key=lambda move: likes.get(rows[move.card].effect, 0))
        case "clean":
            return moves[-2]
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


def _entry(view: View, pet: PetSeen, names: Sequence[str], manure: int = 0) -> Entry:
    rows = [view.cards[name] for name in names]
    return Entry(tuple([(row.back, row.need) for row in rows]), pet.suffering, pet.mutations, manure)


def _sale(view: View, shop: ShopSeen, move: Move) -> float:
    if move.verb != "sell":
        return 0
    index, customer, platform = move.value
    plot = shop.plots[index]
    assert plot.pet is not None
    entry = _entry(view, plot.pet, [face.name for face in plot.cards if face.name])
    points = sale_points(match(view.cards[customer], entry), platform)
    # A young, healthy pet can wait for a keener customer.
    patience = 0 if view.turn == view.board.rounds else 9 - plot.pet.size - plot.pet.suffering
    return points - patience + 0.1


def _next_card(view: View, shop: ShopSeen, index: int, plan: Sequence[Gift]) -> Move:
    """Fill the pet's open bars as well as single swaps can, and give the first of those cards."""
    table: Board = view.board
    plot, rows = shop.plots[index], view.cards
    pet = plot.pet
    assert pet is not None
    held = [*[face.name for face in shop.hand if face.name], *shop.potions]
    meals, imps = meals_for(shop, pet), shop.imps
    for given in plan:
        held.remove(given.card)
    for other, earlier in enumerate(shop.plots[:index]):
        needs = reckon.count_needs([rows[given.card].need for given in plan if given.plot == other])
        meals -= needs.hunger if earlier.pet and (earlier.pet.diet, pet.diet) not in _APART else 0
        imps -= (
            reckon.excess_anger(needs.anger, earlier.home) + reckon.play_left(needs.play, earlier.home) // 2
        )
    own = [given for given in plan if given.plot == index]
    buyers = [rows[name] for name in table.customers] if pet.size >= SELLING_SIZE else []

    def worth(names: list[str]) -> float:
        entry = _entry(view, pet, [*[given.card for given in own], *names], plot.manure)
        needs = reckon.count_needs([need for _, need in entry.cards])
        value = -trouble(pet, needs, plot.home, plot.manure, max(meals, 0), max(imps, 0), view.options)
        value += 0.7 * pet_score(rows[table.exhibition], entry) if table.exhibition else 0
        value += 2 * max([0, *[match(buyer, entry) for buyer in buyers]])
        return value - _KEEPING_A_POTION * needs.potion

    bars, chosen = [], []
    for colour in replaced_colours(pet.slots, [given.colour for given in own]):
        if name := next((name for name in held if rows[name].colour == colour), None):
            held.remove(name)
            bars.append(colour)
            chosen.append(name)
    best, improved = worth(chosen), True
    while improved:
        improved = False
        for slot, colour in enumerate(bars):
            for name in dict.fromkeys(held):
                if name != chosen[slot] and rows[name].colour in (colour, ""):
                    trial = [*chosen[:slot], name, *chosen[slot + 1 :]]
                    if (value := worth(trial)) > best + 1e-9:
                        held[held.index(name)] = chosen[slot]
                        best, chosen, improved = value, trial, True
    return next(move for move in view.moves if move.card == chosen[0] and move.value in (None, bars[0]))


_APART = (("carnivore", "herbivore"), ("herbivore", "carnivore"))  # diets that share no food


def evaluate(state: Petz) -> list[float]:
    """Each seat's VP, with what the finals would add and what its pets may yet sell for, in tens."""
    to_come = 1 - (state.turn - 1) / state.rounds
    scores = []
    for shop in state.shops:
        pets = [*shop.strays, *[pet for _, pet in shop.occupied()]]
        promise = sum([max(8 - 2 * pet.suffering - 2 * pet.mutations, 0) for pet in pets]) + 3 * min(
            shop.platform, 2
        )
        finals = business_score(shop) + display_score(shop) + sum([group.gold for group in shop.groups]) / 2
        scores.append((shop.reputation + (0 if shop.finals else finals + to_come * promise)) / 10)
    return scores
