"""Drawing need cards, and giving them to the pets in secret."""

from collections import Counter
from collections.abc import Sequence

from petlab.engine import Batch, Dialogue, Steps, only
from petlab.games.petz.cards import COLOURS
from petlab.games.petz.menus import assigning as menus
from petlab.games.petz.state import CagePlot, Gift, Pet, Petz, Shop


def draw_needs(state: Petz) -> Steps[None]:
    """Each shop draws a need card for each colour bar that its pets show."""
    for shop in state.shops_in_order():
        state.active = shop.seat
        if "swap" in shop.powers:
            yield from swap_cards(state, shop)
        colours = tuple([colour for _, pet in shop.occupied() for colour in pet.slots()])
        state.draw_needs(shop.seat, colours, rule="draw", cause=state.phase_event)


def swap_cards(state: Petz, shop: Shop) -> Steps[None]:
    """A crystal ball lets its owner first discard a few cards, and draw new ones of the same colours."""
    colours: tuple[str, ...] = ()
    swapped, ball = state.phase_event, shop.artifact("swap").name
    while (left := shop.powers["swap"] - len(colours)) and shop.hand:
        move = yield menus.ask_swap(state, shop, left)
        if move.verb == "decline":
            break
        state.discard_need(state.find(move.card, shop.hand), shop.hand)
        colours += (state.row(move.card).colour,)
        text, cause = "{seat} uses {card} to swap {old}.", state.phase_event
        swapped = state.emit(
            "swap", shop.seat, text, rule="crystal-ball", cause=cause, card=ball, old=move.card
        )
    state.draw_needs(shop.seat, colours, rule="crystal-ball", cause=swapped)


def assign_needs(state: Petz) -> Steps[None]:
    """All choose their pets' cards at the same time, and then lay them out face down."""
    keepers = [shop.seat for shop in state.shops if shop.occupied()]
    chosen = yield Batch(keepers, lambda seat: choose_needs(state, state.shops[seat]))
    for shop in state.shops_in_order():
        if shop.seat in chosen:
            hand_out(state, shop, chosen[shop.seat])


def choose_needs(state: Petz, shop: Shop) -> Dialogue[list[Gift]]:
    """Pick a card for each colour bar of each pet; a potion stands in for any colour."""
    hand = names_by_colour(state, shop)
    given: list[Gift] = []
    for plot, pet in shop.occupied():
        bars = list(pet.slots())
        while wanted := [colour for colour in COLOURS if colour in bars and hand[colour]]:
            decision = menus.ask_gift(state, shop, plot, pet, wanted, hand, given)
            move = (yield decision) if len(decision.moves) > 1 else decision.moves[0]
            back = state.row(move.card).back
            colour = move.value if back == "potion" else back
            hand[back].remove(move.card)
            bars.remove(colour)
            given.append(Gift(plot.index, move.card, colour))
    yield menus.ask_to_confirm(state, shop, given)
    return given


def names_by_colour(state: Petz, shop: Shop) -> dict[str, list[str]]:
    """A list of the cards that a shop can give, to cross off while it chooses."""
    hand: dict[str, list[str]] = {back: [] for back in (*COLOURS, "potion")}
    for card in sorted([*shop.hand, *shop.potions]):
        hand[state.variant.backs[card]].append(state.variant.names[card])
    return hand


def hand_out(state: Petz, shop: Shop, gifts: Sequence[Gift]) -> None:
    """Each pet gets the cards that were chosen for it."""
    for plot, pet in shop.occupied():
        give_cards(state, shop, plot, pet, [gift for gift in gifts if gift.plot == plot.index])


def give_cards(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, gifts: Sequence[Gift]) -> None:
    """Lay a pet's cards face down; for each potion, a card of the colour that it replaces is owed."""
    # In colour order, so that the row of backs tells nothing of the order of choosing.
    for _, name, colour in sorted(gifts, key=lambda gift: gift.colour):
        is_potion = state.row(name).need == "potion"
        source = shop.potions if is_potion else shop.hand
        state.move(state.find(name, source), source, plot.cards)
        if is_potion:
            shop.owed += (colour,)
    state.emit(
        "assign",
        shop.seat,
        "{seat} gives {pet} {given:cards}.",
        rule="assign",
        cause=state.phase_event,
        seen_by=only(shop.seat),
        cover="{seat} gives {pet} {count:#card}, face down.",
        pet=pet.name,
        given=tuple(plot.cards),
        count=len(plot.cards),
    )


def replaced_colours(slots: Sequence[str], colours: Sequence[str]) -> list[str]:
    """The bars that cards of these colours leave open.

    >>> replaced_colours(["green", "red", "green"], ["green", "potion", "red"])
    ['green']
    """
    return list((Counter(slots) - Counter(colours)).elements())
