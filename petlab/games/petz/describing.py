"""Reads a table of Dungeon Petz back into a position."""

from typing import Any

from petlab.engine import Description, Eye
from petlab.engine.positions import names_in
from petlab.games.petz.board import shop_position, shop_seen
from petlab.games.petz.position import STALLS
from petlab.games.petz.state import Petz, Shop

# These follow from the tiles, and would not follow another cage or pet that is put in their place.
_OVERRULING = {"plots": {"__all__": {"diet", "strength", "antimagic"}}}
LEFT_OUT = (
    "The need decks and the tiles that are not on the table are shuffled afresh, discards included.",
    "The food stands are filled afresh, and what facilities and artifacts did this round is undone.",
)


def describe(state: Petz) -> Description:
    # Nobody moves in the set-up stage, so it is only ever read from its start, before the round is counted.
    number = state.turn + (state.phase == "setup")
    rows = {kind: names_in(state, [*known, *state.coming[kind]]) for kind, known in state.known.items()}
    customers = max(number - 2 + (number == state.rounds), 0)
    parts = {
        "shops": [_shop(state, shop) for shop in state.shops],
        "round": number,
        "phase": state.phase,
        "exhibition": rows["exhibition"][number - 2] if number > 1 else "",
        "later_exhibitions": rows["exhibition"][number - 1 :],
        "customers": rows["customer"][max(number - 3, 0) : customers],
        "later_customers": rows["customer"][customers:],
        "facilities": rows["facility"],
        "starting_seat": state.starter,
    }
    if state.opened:
        parts["market"] = {
            part: [tile.name for tile in state.stalls[stall] if tile] for part, stall in STALLS.items()
        }
    return Description(parts, LEFT_OUT)


def _shop(state: Petz, shop: Shop) -> dict[str, Any]:
    position = shop_position(shop_seen(state, shop, Eye(state, "all")))
    parts = position.model_dump(mode="json", exclude=_OVERRULING, exclude_defaults=True)
    parts["bought"] = [tile.name for tile in shop.crates] + [pet.name for pet in shop.strays if pet.size == 2]
    parts["bought_older"] = [pet.name for pet in shop.strays if pet.size > 2]
    if state.phase == "shopping":  # it starts over, so whoever is out comes home
        parts["imps"] += shop.busy + sum(group.imps for group in shop.groups)
        parts["gold"] += sum(group.gold for group in shop.groups)
    return parts
