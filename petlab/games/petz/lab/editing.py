"""The edits that the lab's controls make to a shop. The game's rules refuse what cannot be."""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from petlab.engine import SetupError
from petlab.engine.errors import shorten
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.cards import MAX_SIZE, NeedCard
from petlab.games.petz.lab.shops import PLOTS, LabShop

NEW_PET_SIZE: Final = 4


class Picked(NamedTuple):
    """A card that is picked up. A place is "hand" or a plot's number, a colon, and which card there."""

    place: str
    card: NeedCard


def _plot_of(place: str) -> int | None:
    owner = place.partition(":")[0]
    if owner not in ("hand", *map(str, range(1, PLOTS + 1))):
        raise SetupError(f"There is no place {shorten(place)} in this shop.")
    return None if owner == "hand" else int(owner) - 1


def card_at(shop: LabShop, place: str) -> NeedCard | None:
    """The card that lies at a place, or None for an open one."""
    index, which = _plot_of(place), place.partition(":")[2]
    cards = shop.hand if index is None else shop.assigned[index]
    return next((shop.card(name) for at, name in enumerate(cards) if str(at) == which), None)


def is_same_owner(place: str, other: str) -> bool:
    return _plot_of(place) == _plot_of(other)


def moved(shop: LabShop, picked: Picked, target: str) -> LabShop:
    """Put a card down. One that lay there goes where the first came from."""
    source, index, card, other = _plot_of(picked.place), _plot_of(target), picked.card, card_at(shop, target)
    assigned = [list(cards) for cards in shop.assigned]
    if index is not None and not other:
        pet = shop.find(index + 1)[1]
        colour = target.partition(":")[2]
        is_open = card.colour in replaced_colours(
            pet.slots(), [shop.card(name).back for name in assigned[index]]
        )
        if card.colour not in ("", colour) and is_open:
            shop.refuse("assign", f"A {card.colour} card does not fit a {colour[:20]} bar.")
    for plot, old, new in ((source, card, other), (index, other, card)):
        if plot is not None:
            at = assigned[plot].index(old.name) if old else len(assigned[plot])
            assigned[plot][at : at + 1] = [new.name] if new else []
    return shop.assign(assigned)


def with_card(shop: LabShop, heap: str, at: int, name: str) -> LabShop:
    """Turn one card of the "hand" before the draw, or of those "drawn", into another of its colour."""
    cards = list(shop.drawn if heap == "drawn" else shop.position.hand or ())
    if at not in range(len(cards)):
        raise SetupError("That card is no longer there.")
    old, cards[at] = cards[at], shop.card(name).name
    assigned = [list(given) for given in shop.assigned]
    if old not in shop.hand:
        given = next(given for given in assigned if old in given)
        given[given.index(old)] = cards[at]
    changed = replace(shop, drawn=tuple(cards)) if heap == "drawn" else shop.altered(hand=cards)
    return changed.assign(assigned)


def with_new_pet(shop: LabShop, plot: int) -> LabShop:
    taken = [pet.name for _, pet in shop.pets]
    name = next(row.name for row in shop.variant.cards if row.back == "pet" and row.name not in taken)
    return shop.change_plot(plot, pet=name, size=NEW_PET_SIZE)


def with_artifact(shop: LabShop, name: str) -> LabShop:
    """Gain an artifact, or give it up."""
    held = shop.position.artifacts
    return shop.change(
        artifacts=[one for one in held if one != name] if name in held else [*held, name], boxed=None
    )


def with_part(shop: LabShop, part: str, value: str) -> LabShop:
    """Set a part such as "imps", or one of a plot such as "2.size"."""
    owner, _, name = part.rpartition(".")
    if not owner:
        return shop.change(**{name: value} | ({"lost_at": "preset"} if name == "rules" else {}))
    index = _plot_of(owner) or 0
    parts: dict[str, Any] = {name: value}
    plot = shop.table.shops[0].plots[index]
    if name == "size" and value == str(MAX_SIZE + 1):
        shop.refuse("grow", f"No pet is larger than {MAX_SIZE}.")
    elif name == "cage":
        parts |= {"strength": None, "antimagic": None}
    elif name == "pet" and value:
        parts |= {"diet": None, "size": plot.pet.size if plot.pet else NEW_PET_SIZE}
    elif name == "pet":
        parts |= {"suffering": 0, "mutations": 0, "accessories": []}
    elif name.startswith("accessory") and plot.pet:
        worn = {f"accessory{at}": row.name for at, row in enumerate(plot.pet.accessories)} | parts
        parts = {"accessories": [name for name in worn.values() if name]}
    return shop.change_plot(index + 1, **parts)
