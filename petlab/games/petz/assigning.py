"""Drawing need cards, and giving them to the pets in secret."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple

from petlab.engine import Batch, Dialogue, Move, Refusal, Steps, only
from petlab.games.petz.cards import COLOURS
from petlab.games.petz.chores import held_names
from petlab.games.petz.state import Pet, Petz, Shop, offer

CONFIRM: Final = Move("confirm", "confirm these needs")
KEEP_HAND: Final = Move("decline", "swap no more")


class Gift(NamedTuple):
    """A card for the pet in a plot (from 0), and the colour of the bar that it fills."""

    plot: int
    card: str
    colour: str


class Plan(tuple[Gift, ...]):
    """An assignment so far. A prompt tells its length, and the board draws the rest."""

    def __format__(self, form: str) -> str:
        return str(len(self))


def draw_needs(state: Petz) -> Steps[None]:
    for seat in state.order():
        state.active, shop = seat, state.shops[seat]
        if "swap" in shop.powers:
            yield from _swap(state, shop)
        colours = tuple([colour for _, pet in shop.occupied() for colour in pet.slots()])
        state.draw_needs(seat, colours, "draw", state.phase_event)


def _swap(state: Petz, shop: Shop) -> Steps[None]:
    def menu() -> list[Move]:
        return [*[offer("swap", "", name) for name in held_names(state, shop)], KEEP_HAND]

    colours: tuple[str, ...] = ()
    cause, ball = state.phase_event, shop.artifact("swap").name
    while (left := shop.powers["swap"] - len(colours)) and shop.hand:
        prompt = "{card} lets you swap {count:#more card} before you draw."
        move = yield state.ask("swap", "crystal-ball", shop.seat, prompt, menu, card=ball, count=left)
        if move.verb == "decline":
            break
        state.discard_need(state.find(move.card, shop.hand), shop.hand)
        colours += (state.row(move.card).colour,)
        text = "{seat} uses {card} to swap {old}."
        cause = state.emit(
            "swap", "crystal-ball", state.phase_event, shop.seat, text, card=ball, old=move.card
        )
    state.draw_needs(shop.seat, colours, "crystal-ball", cause)


def assign_needs(state: Petz) -> Steps[None]:
    keepers = [shop.seat for shop in state.shops if shop.occupied()]
    plans: dict[int, Plan] = yield Batch(keepers, partial(plan_needs, state))
    for seat in state.order():
        if seat in plans:
            hand_out(state, state.shops[seat], plans[seat])


def gift(name: str, pet: str, colour: str = "") -> Move:
    """The move that gives a card; a potion also says which colour it replaces."""
    words = "give {pet} {card} for {value}" if colour else "give {pet} {card}"
    return offer("give", words, name, colour or None, pet=pet)


def plan_needs(state: Petz, seat: int) -> Dialogue[Plan]:
    shop, names, backs = state.shops[seat], state.wording.cards, state.variant.backs
    hand: dict[str, list[str]] = {colour: [] for colour in COLOURS}
    for card in sorted(shop.hand):
        hand[backs[card]].append(names[card])
    potions = [names[card] for card in sorted(shop.potions)]
    plan: list[Gift] = []
    for plot, pet in shop.occupied():
        bars = list(pet.slots())
        while wanted := [colour for colour in COLOURS if colour in bars and hand[colour]]:
            moves = [gift(name, pet.name) for colour in wanted for name in dict.fromkeys(hand[colour])]
            if potions:
                moves += [
                    gift(name, pet.name, colour) for name in dict.fromkeys(potions) for colour in wanted
                ]
            move = moves[0]
            if len(moves) > 1:
                prompt = "Give {pet} in plot {plot} a card for each colour bar ({plan} given so far)."
                refused = partial(_refused_gifts, hand, wanted, pet)
                move = yield state.ask(
                    "assign",
                    "assign",
                    seat,
                    prompt,
                    moves,
                    refused,
                    pet=pet.name,
                    plot=plot.number,
                    plan=Plan(plan),
                )
            colour = move.value or state.row(move.card).colour
            (potions if move.value else hand[colour]).remove(move.card)
            bars.remove(colour)
            plan.append(Gift(plot.index, move.card, colour))
    prompt = "You have given {plan} cards. Check what they will do, then confirm."
    yield state.ask("confirm", "assign", seat, prompt, (CONFIRM,), plan=Plan(plan))
    return Plan(plan)


def _refused_gifts(hand: dict[str, list[str]], wanted: Sequence[str], pet: Pet) -> Iterator[Refusal]:
    for colour, names in hand.items():
        for name in dict.fromkeys(names) if colour not in wanted else ():
            yield Refusal(gift(name, pet.name), "assign", f"{pet.name} has no open {colour} bar.")


def hand_out(state: Petz, shop: Shop, plan: Sequence[Gift]) -> None:
    for plot, pet in shop.occupied():
        # In colour order, so that the row of backs tells nothing of the order of choosing.
        for _, name, colour in sorted([given for given in plan if given.plot == plot.index], key=_colour):
            is_potion = not state.row(name).colour
            source = shop.potions if is_potion else shop.hand
            state.move(state.find(name, source), source, plot.cards)
            if is_potion:
                shop.owed += (colour,)
        text, cover = "{seat} gives {pet} {given:cards}.", "{seat} gives {pet} {count:#card}, face down."
        cards, cause = tuple(plot.cards), state.phase_event
        state.emit(
            "assign",
            "assign",
            cause,
            shop.seat,
            text,
            only(shop.seat),
            cover,
            pet=pet.name,
            given=cards,
            count=len(cards),
        )


def _colour(given: Gift) -> str:
    return given.colour


def replaced_colours(slots: Sequence[str], colours: Sequence[str]) -> list[str]:
    """The bars that cards of these colours leave open.

    >>> replaced_colours(["green", "red", "green"], ["green", "potion", "red"])
    ['green']
    """
    return list((Counter(slots) - Counter(colours)).elements())
