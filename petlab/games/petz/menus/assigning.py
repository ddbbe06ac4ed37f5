"""Choices among the need cards in a hand: which to swap, to give to a pet, or to discard."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal
from petlab.engine.decisions import Decision
from petlab.games.petz.menus.offers import offer
from petlab.games.petz.state import Assignment, CagePlot, Gift, Pet, Petz, Shop

CONFIRM: Final = Move("confirm", "confirm these needs")
KEEP_HAND: Final = Move("decline", "swap no more")


def _held_names(state: Petz, shop: Shop, colour: str | None = None) -> list[str]:
    """Each different card in a hand, or each of one colour."""
    names, backs = state.variant.names, state.variant.backs
    return list(dict.fromkeys([names[card] for card in sorted(shop.hand) if colour in (None, backs[card])]))


def ask_swap(state: Petz, shop: Shop, left: int) -> Decision:
    def moves() -> list[Move]:
        return [*[offer("swap", "", name) for name in _held_names(state, shop)], KEEP_HAND]

    prompt, ball = "{card} lets you swap {count:#more card} before you draw.", shop.artifact("swap").name
    return state.ask("swap", shop.seat, prompt, moves, rule="crystal-ball", card=ball, count=left)


def ask_discard(state: Petz, shop: Shop, colour: str, why: str, rule: str) -> Decision:
    def moves() -> list[Move]:
        return [offer("discard", "", name) for name in _held_names(state, shop, colour)]

    return state.ask("discard", shop.seat, why + " Discard one.", moves, rule=rule, colour=colour)


def _give(name: str, pet: str, colour: str | None = None) -> Move:
    """The move that gives a card; a potion also says which colour it replaces."""
    words = "give {pet} {card} for {value}" if colour else "give {pet} {card}"
    return offer("give", words, name, colour, pet=pet)


def ask_gift(
    state: Petz,
    shop: Shop,
    plot: CagePlot,
    pet: Pet,
    wanted: Sequence[str],
    hand: Mapping[str, list[str]],
    given: Sequence[Gift],
) -> Decision:
    """A card for a bar of a `wanted` colour. `hand` has the names not yet given, by colour or "potion"."""
    moves = [_give(name, pet.name) for colour in wanted for name in dict.fromkeys(hand[colour])]
    if potions := hand["potion"]:
        moves += [_give(name, pet.name, colour) for name in dict.fromkeys(potions) for colour in wanted]
    return state.ask(
        "assign",
        shop.seat,
        "Give {pet} in plot {plot} a card for each colour bar ({plan} given so far).",
        moves,
        rule="assign",
        refused=partial(_refused_gifts, hand, wanted, pet),
        pet=pet.name,
        plot=plot.number,
        plan=Assignment(given),
    )


def _refused_gifts(hand: Mapping[str, list[str]], wanted: Sequence[str], pet: Pet) -> Iterator[Refusal]:
    for colour, names in hand.items():
        if colour != "potion" and colour not in wanted:
            for name in dict.fromkeys(names):
                yield Refusal(_give(name, pet.name), "assign", f"{pet.name} has no open {colour} bar.")


def ask_to_confirm(state: Petz, shop: Shop, given: Sequence[Gift]) -> Decision:
    prompt = "You have given {plan} cards. Check what they will do, then confirm."
    return state.ask("confirm", shop.seat, prompt, (CONFIRM,), rule="assign", plan=Assignment(given))
