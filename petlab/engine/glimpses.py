"""Who knows a card besides those who see its zone, and whether they can keep track of it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from petlab.engine.zones import EVERYONE, Zone

if TYPE_CHECKING:
    from petlab.engine.state import State


def glimpse(state: "State[Any, Any]", cards: Iterable[int], zone: Zone, to: int) -> None:
    """These seats now know the cards, if the zone does not show them anyway."""
    glimpses, outside = state.glimpses, ~zone.viewers
    for card in cards:
        if seats := (glimpses.get(card, 0) | to) & outside:
            glimpses[card] = seats
        elif card in glimpses:
            del glimpses[card]


def follow(state: "State[Any, Any]", card: int, source: Zone, watchers: int) -> int:
    """Who can tell, without seeing its face, which card just left the zone."""
    knew = state.glimpses.pop(card, 0)
    if source.layout != "hand" or (watchers == EVERYONE and card not in state.variant.twinned):
        return knew
    glimpses, backs, names = state.glimpses, state.variant.backs, state.variant.names
    back, has_lookalike = backs[card], False
    for other in source:
        if backs[other] == back:
            has_lookalike = True
            if other in glimpses:
                # Those who did not see what left can no longer be sure of what stayed.
                sure = glimpses.pop(other) & watchers
                if names[other] == names[card]:
                    # Those who saw a twin leave take it for the copy that they knew.
                    sure, knew = sure & knew, knew | sure
                if sure := sure & ~source.viewers:
                    glimpses[other] = sure
    return 0 if has_lookalike else knew
