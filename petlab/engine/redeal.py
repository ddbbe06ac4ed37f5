"""Deals afresh all that some seats cannot know."""

from collections import defaultdict
from random import Random
from typing import Any

from petlab.engine.chance import stable_hash
from petlab.engine.state import State
from petlab.engine.zones import Zone


def redeal(state: State[Any, Any], knowers: int, seed: int) -> None:
    """Swap the cards that `knowers` cannot tell apart, and replace all future chance.

    Cards are put in a standard order first, so the result depends on what is known and on the seed,
    never on where the hidden cards really were.
    """
    backs, glimpses = state.variant.backs, state.glimpses
    chance = Random(seed).random  # the one method whose sequence Python promises to keep
    places: dict[str, list[tuple[Zone, int]]] = defaultdict(list)
    piles: list[tuple[Zone, list[int]]] = []
    glimpsed: list[tuple[Zone, int, int]] = []

    def standard(card: int) -> tuple[int, str, int]:
        seen = glimpses.get(card, 0)
        return (card if seen & knowers else -1, backs[card], seen)

    for zone in state.zones():
        if zone.viewers & knowers:
            continue
        if zone.layout == "hand":
            zone.sort(key=standard)
        unknown = [index for index, card in enumerate(zone) if not glimpses.get(card, 0) & knowers]
        glimpsed += [(zone, index, glimpses.pop(zone[index])) for index in unknown if zone[index] in glimpses]
        if zone.layout == "pile":
            buried = [index for index in unknown if index != len(zone) - 1]
            _lay(zone, buried, sorted((zone[index] for index in buried), key=backs.__getitem__))
            piles.append((zone, buried))
        for index in unknown:
            places[backs[zone[index]]].append((zone, index))

    for back in sorted(places):
        cards = sorted(zone[index] for zone, index in places[back])
        for (zone, index), card in zip(places[back], sorted(cards, key=lambda _: chance()), strict=True):
            zone[index] = card
    # Under its top card a pile hides even the backs.
    for zone, buried in piles:
        _lay(zone, buried, sorted((zone[index] for index in buried), key=lambda _: chance()))
    # Another seat that knew a card now knows the one that took its place.
    for zone, index, seats in glimpsed:
        glimpses[zone[index]] = seats
    state.seed = stable_hash("redeal", seed)


def _lay(zone: Zone, indexes: list[int], cards: list[int]) -> None:
    for index, card in zip(indexes, cards, strict=True):
        zone[index] = card
