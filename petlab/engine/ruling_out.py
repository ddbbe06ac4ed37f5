"""What seats know that a hidden card is not: how that follows the cards, and how a redeal respects it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import and_
from typing import TYPE_CHECKING, Any

from petlab.engine.zones import SPECTATOR, Zone

if TYPE_CHECKING:
    from petlab.engine.state import State

Names = frozenset[str]
# By a card and the mask of one seat: the names that the seat knows it not to have.
KnownNot = dict[tuple[int, int], Names]

NONE: Names = frozenset()
SWAPS_FOR_EACH_PLACE = 20


def each_seat(mask: int, players: int) -> Iterator[int]:
    """The mask of each single seat in a mask, the spectator's included."""
    return (seat for seat in (*[1 << seat for seat in range(players)], SPECTATOR) if seat & mask)


def names_ruled_out(state: "State[Any, Any]", card: int, knowers: int) -> Names:
    known = state.known_not
    return NONE.union(*[known.get((card, seat), NONE) for seat in each_seat(knowers, state.players)])


def note(known: KnownNot, card: int, seat: int, names: Names) -> None:
    if names:
        known[card, seat] = names
    else:
        known.pop((card, seat), None)


def single_out(state: "State[Any, Any]", card: int, hand: Zone, watchers: int, leaves: bool) -> None:
    """A card leaves a hand or is shown from it, and the other seats cannot tell which look-alike it was.

    So each keeps only what would hold whichever it was. Anything more would give that away.
    """
    known, names, backs = state.known_not, state.variant.names, state.variant.backs
    others = [other for other in hand if other != card and backs[other] == backs[card]]
    for seat in each_seat(~hand.viewers, state.players):
        if not (leaves or watchers & seat) or not any((one, seat) in known for one in (card, *others)):
            continue
        glimpsed = [one for one in (card, *others) if state.glimpses.get(one, 0) & seat]
        for one in glimpsed:
            known.pop((one, seat), None)
        sees = bool(watchers & seat)
        if sees and card in glimpsed:
            continue
        if sees and leaves and (twins := [one for one in glimpsed if names[one] == names[card]]):
            # The seat takes it for the copy that it knew, so the copy that stays is the unknown one.
            note(known, twins[0], seat, known.pop((card, seat), NONE))
            continue
        pool = [card, *[other for other in others if not (sees and other in glimpsed)]]
        before = {one: known.get((one, seat), NONE) for one in pool}
        pool.sort(key=lambda one: (-len(before[one]), sorted(before[one])))
        # What is true of one card or more, of two or more, and so on. One card fewer now has each name.
        shared: list[Names] = list(accumulate([before[one] for one in pool], and_))
        seen = {names[card]} if sees else set()
        for place, other in enumerate([one for one in pool if one != card]):
            note(known, other, seat, shared[place + 1] | (shared[place] & seen))
        note(known, card, seat, NONE if sees else shared[-1])


def respect(
    cards: list[int], barred: Sequence[Names], names: Sequence[str], chance: Callable[[], float]
) -> None:
    """Rearrange shuffled cards until no place holds a name that is barred from it."""

    def fits(card: int, place: int) -> bool:
        return names[card] not in barred[place]

    gaps = [place for place, card in enumerate(cards) if not fits(card, place)]
    if not gaps:
        return
    spare = [cards[place] for place in gaps]
    settled = set(range(len(cards))).difference(gaps)

    def fill(place: int, tried: set[int]) -> bool:
        """With a spare card, or with one whose own place can then be filled."""
        if (card := next((card for card in spare if fits(card, place)), None)) is not None:
            spare.remove(card)
            cards[place] = card
            return True
        for other in sorted(settled, key=lambda other: (len(barred[other]), other)):
            card = cards[other]
            if fits(card, place) and other not in tried:
                tried.add(other)
                if fill(other, tried):
                    cards[place] = card
                    return True
        return False

    for place in gaps:
        fill(place, set())
        settled.add(place)

    # Mending favours some deals over others, and random swaps even that out.
    narrowed = [place for place, its in enumerate(barred) if its]
    for _ in range(SWAPS_FOR_EACH_PLACE * len(narrowed)):
        one, other = narrowed[int(chance() * len(narrowed))], int(chance() * len(cards))
        if fits(cards[one], other) and fits(cards[other], one):
            cards[one], cards[other] = cards[other], cards[one]
