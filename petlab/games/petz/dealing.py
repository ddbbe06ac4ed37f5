"""How the bot shares its need cards out among its pets."""

from collections.abc import Sequence

from petlab.engine import Move, View
from petlab.games.petz import needs as reckon
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.board import Board, ShopSeen
from petlab.games.petz.care import meals_for, trouble
from petlab.games.petz.scoring import SELLING_SIZE, Entry, match, pet_score
from petlab.games.petz.state import Gift
from petlab.games.petz.weighing import ignored_by

_KEEPING_A_POTION = 2.0
_APART = (("carnivore", "herbivore"), ("herbivore", "carnivore"))  # diets that share no food


def next_card(view: View, shop: ShopSeen, index: int, plan: Sequence[Gift]) -> Move:
    """One of the cards that the pet in that plot should still get."""
    offers = {_gift(view, index, move): move for move in view.moves}
    # The cards that go with one choice were worked out with it.
    for made in range(len(plan), -1, -1):
        wanted = list(view.notes.get((index, tuple(plan[:made])), ()))
        if wanted and _take(wanted, plan[made:]) and (left := [gift for gift in wanted if gift in offers]):
            return offers[left[0]]
    _, wanted = _best_gifts(view, shop, index, plan)
    view.notes[index, tuple(plan)] = wanted
    if left := [gift for gift in wanted if gift in offers]:
        return offers[left[0]]
    # None of those is on offer, as when an experiment forbids a card.
    return offers[max(offers, key=lambda gift: _best_gifts(view, shop, index, [*plan, gift])[0])]


def _gift(view: View, index: int, move: Move) -> Gift:
    return Gift(index, move.card, move.value or view.cards[move.card].colour)


def _take(gifts: list[Gift], taken: Sequence[Gift]) -> bool:
    """Cross those off, and say whether all were there."""
    for gift in taken:
        if gift not in gifts:
            return False
        gifts.remove(gift)
    return True


def _best_gifts(view: View, shop: ShopSeen, index: int, plan: Sequence[Gift]) -> tuple[float, list[Gift]]:
    """Fill the pet's open bars as well as single swaps can, and say what that is worth."""
    table: Board = view.board
    plot, rows, options = shop.plots[index], view.cards, view.options
    pet = plot.pet
    assert pet is not None
    held = [*[face.name for face in shop.hand if face.name], *shop.potions]
    shows = {name: (rows[name].back, rows[name].need) for name in held}
    for given in plan:
        held.remove(given.card)
    meals, imps = _spare(view, shop, index, plan)
    ignored = ignored_by(view, view.question[0], pet)
    own = [given for given in plan if given.plot == index]
    buyers = [rows[name] for name in table.customers] if pet.size >= SELLING_SIZE else []

    def worth(names: list[str]) -> float:
        cards = tuple([shows[name] for name in (*[given.card for given in own], *names)])
        entry = Entry(cards, pet.suffering, pet.mutations, plot.manure)
        needs = reckon.count_needs([need for _, need in cards])
        value = -trouble(pet, needs.less(ignored), plot.home, plot.manure, meals, imps, options)
        value += 0.7 * pet_score(rows[table.exhibition], entry) if table.exhibition else 0
        value += 2 * max([0, *[match(buyer, entry) for buyer in buyers]])
        return value - _KEEPING_A_POTION * needs.potion

    bars, chosen = [], []
    for colour in replaced_colours(pet.slots, [given.colour for given in own]):
        if name := next((name for name in held if shows[name][0] == colour), None):
            held.remove(name)
            bars.append(colour)
            chosen.append(name)
    best, improved, tried = worth(chosen), True, {tuple(sorted(chosen))}
    while improved:
        improved = False
        for slot, colour in enumerate(bars):
            for name in dict.fromkeys(held):
                if name != chosen[slot] and shows[name][0] in (colour, "potion"):
                    trial = [*chosen[:slot], name, *chosen[slot + 1 :]]
                    if (cards := tuple(sorted(trial))) not in tried and (value := worth(trial)) > best + 1e-9:
                        held[held.index(name)] = chosen[slot]
                        best, chosen, improved = value, trial, True
                    tried.add(cards)
    return best, [Gift(index, name, colour) for name, colour in zip(chosen, bars, strict=True)]


def _spare(view: View, shop: ShopSeen, index: int, plan: Sequence[Gift]) -> tuple[int, int]:
    """The meals and imps that the pets in earlier plots leave for this one."""
    pet = shop.plots[index].pet
    assert pet is not None
    meals, imps = meals_for(shop, pet), shop.imps
    for other, earlier in enumerate(shop.plots[:index]):
        if earlier.pet:
            needs = reckon.count_needs([view.cards[given.card].need for given in plan if given.plot == other])
            meals -= needs.hunger if (earlier.pet.diet, pet.diet) not in _APART else 0
            imps -= reckon.excess_anger(needs.anger, earlier.home)
            imps -= reckon.play_left(needs.play, earlier.home) // 2
    return max(meals, 0), max(imps, 0)
