"""Deals afresh all that some seats cannot know."""

from collections import defaultdict
from random import Random
from typing import Any

from petlab.engine.chance import stable_hash
from petlab.engine.ruling_out import NONE, Names, each_seat, names_ruled_out, note, respect
from petlab.engine.state import State
from petlab.engine.zones import EVERYONE, Zone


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

    barred: dict[int, Names] = {}  # by card that the knowers have not seen: what they know it is not
    for card, _ in state.known_not:
        if not glimpses.get(card, 0) & knowers and (names := names_ruled_out(state, card, knowers)):
            barred[card] = names

    def standard(card: int) -> tuple[int, str, list[str], int]:
        seen = glimpses.get(card, 0)
        return (
            card if seen & knowers else -1,
            backs[card],
            sorted(barred[card]) if card in barred else [],
            seen,
        )

    for zone in state.zones():
        if zone.viewers & knowers:
            continue
        if zone.layout == "hand":
            zone.sort(key=standard)
        unknown = [index for index, card in enumerate(zone) if not glimpses.get(card, 0) & knowers]
        glimpsed += [(zone, index, glimpses.pop(zone[index])) for index in unknown if zone[index] in glimpses]
        if zone.layout == "pile":
            buried = [index for index in unknown if index != len(zone) - 1 and zone[index] not in barred]
            _lay(zone, buried, sorted((zone[index] for index in buried), key=backs.__getitem__))
            piles.append((zone, buried))
        for index in unknown:
            places[backs[zone[index]]].append((zone, index))

    for back in sorted(places):
        before = [zone[index] for zone, index in places[back]]
        cards = sorted(sorted(before), key=lambda _: chance())
        if state.known_not:
            respect(cards, [barred.get(card, NONE) for card in before], state.variant.names, chance)
            _pass_on_what_is_ruled_out(state, before, cards, barred)
        for (zone, index), card in zip(places[back], cards, strict=True):
            zone[index] = card
    # Under its top card a pile hides even the backs.
    for zone, buried in piles:
        _lay(zone, buried, sorted((zone[index] for index in buried), key=lambda _: chance()))
    # Another seat that knew a card now knows the one that took its place.
    for zone, index, seats in glimpsed:
        glimpses[zone[index]] = seats
    state.seed = stable_hash("redeal", seed)


def _pass_on_what_is_ruled_out(
    state: State[Any, Any], before: list[int], after: list[int], barred: dict[int, Names]
) -> None:
    """It now holds of the card in the same place. What only other seats knew is a secret, and goes."""
    known, seats = state.known_not, list(each_seat(EVERYONE, state.players))
    kept = [
        (new, seat, known.pop((old, seat), NONE) & barred.get(old, NONE))
        for old, new in zip(before, after, strict=True)
        for seat in seats
    ]
    for card, seat, names in kept:
        note(known, card, seat, names)


def _lay(zone: Zone, indexes: list[int], cards: list[int]) -> None:
    for index, card in zip(indexes, cards, strict=True):
        zone[index] = card
