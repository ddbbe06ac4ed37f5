"""The bot's rough picture of the table: who has room for more changes, and what a card might do to that."""

from collections.abc import Iterator, Sequence
from itertools import cycle, permutations
from random import Random
from typing import NamedTuple

from petlab.engine import View
from petlab.games.shapeshift.board import Board
from petlab.games.shapeshift.cards import STACKING, ShapeshiftCard

SHIELD_WORTH = 0.9  # in changes
TURN_WORTH = 0.15  # in changes, too
STEEPNESS = 1.6  # how fast the chance to win grows with room to spare
SHUFFLES = 4  # tried for each mix in a duel; with more players there are more pairs to try

Slots = tuple[str, ...]
_new_tuple = tuple.__new__  # skips NamedTuple's own constructor, which costs as much as the rest


class Outlook(NamedTuple):
    slots: dict[int, Slots]  # of each seat that is still in
    limits: dict[int, float]  # a sentence's smaller gains and losses count as part of a change
    shields: frozenset[int]
    reflects: dict[int, int]
    each_counts: bool

    @classmethod
    def of(cls, view: View) -> "Outlook":
        table: Board = view.board
        cards = view.cards
        living = {seat: player for seat, player in enumerate(table.seats) if player.out_on_turn is None}
        return cls(
            {
                seat: tuple([cards[worn.name].slot for worn in player.changes])
                for seat, player in living.items()
            },
            {seat: player.limit for seat, player in living.items()},
            frozenset([seat for seat, player in living.items() if player.shields]),
            {seat: player.reflects for seat, player in living.items() if player.reflects is not None},
            view.options.stack_counts == "each",
        )

    def room(self) -> dict[int, float]:
        """By seat that would survive: how many more hits put it out."""
        slots, limits, shields, reflects, each_counts = self
        room: dict[int, float] = {}
        for seat, limit in limits.items():
            source = seat
            while source in reflects:
                source = reflects[source]
            spare = limit - len(slots[source] if each_counts else set(slots[source]))
            if spare > 0:
                room[seat] = spare + SHIELD_WORTH * (source in shields)
        return room

    def chance(self, seat: int) -> float | None:
        """The seat's rough chance to win, by its `room`; None if nobody survives."""
        slots, limits, shields, reflects, each_counts = self
        mine = total = 0.0
        for other, limit in limits.items():
            source = other
            while source in reflects:
                source = reflects[source]
            spare = limit - len(slots[source] if each_counts else set(slots[source]))
            if spare > 0:
                weight = (spare + SHIELD_WORTH if source in shields else spare) ** STEEPNESS
                total += weight
                if other == seat:
                    mine = weight
        return mine / total if total else None

    def fits(self, slot: str, seat: int) -> bool:
        return slot in STACKING or slot not in self.slots[seat]

    def wearing(self, slots: dict[int, Slots]) -> "Outlook":
        return _new_tuple(Outlook, (self.slots | slots, *self[1:]))

    def gaining(self, seat: int, slot: str) -> "Outlook":
        worn = self.slots[seat]
        return self if slot in worn and slot not in STACKING else self.wearing({seat: (*worn, slot)})

    def losing(self, seat: int, slot: str) -> "Outlook":
        slots = list(self.slots[seat])
        slots.remove(slot)
        return self.wearing({seat: tuple(slots)})

    def gift(self, giver: int, taker: int) -> str:
        """The slot that a sensible giver parts with: one that frees room, and takes the other's."""
        own, theirs = self.slots[giver], self.slots[taker]
        return max(own, key=lambda slot: 2 * (own.count(slot) == 1) + (slot not in theirs))

    def mixed(self, seats: Sequence[int], rng: Random) -> "Outlook":
        pool = sorted([(rng.random(), slot) for seat in seats for slot in self.slots[seat]])
        dealt: dict[int, Slots] = dict.fromkeys(seats, ())
        for seat, (_, slot) in zip(cycle(seats), pool):
            if slot not in dealt[seat] or slot in STACKING:
                dealt[seat] += (slot,)
        return self.wearing(dealt)


class Plan(NamedTuple):
    """One way to aim a card: a (seat, slot or direction) for each click, and some tables that may follow."""

    clicks: tuple[tuple[int | None, str | None], ...]
    tables: Sequence[Outlook]


def plans(table: Outlook, seat: int, card: ShapeshiftCard, rng: Random) -> Iterator[Plan]:
    """Every way to aim a card that works on the table, with Shields allowed for."""
    ways = _unshielded_plans(table, seat, card, rng)
    if not table.shields or card.effect == "mix all":
        return ways
    return (
        _shielded(table, plan, plan.clicks[1:] if card.effect == "swap" else plan.clicks) for plan in ways
    )


def _shielded(table: Outlook, plan: Plan, hits: Sequence[tuple[int | None, str | None]]) -> Plan:
    used = table.shields.intersection([chosen for chosen, _ in hits])
    return Plan(plan.clicks, [table._replace(shields=table.shields - used)]) if used else plan


def _unshielded_plans(table: Outlook, seat: int, card: ShapeshiftCard, rng: Random) -> Iterator[Plan]:
    slots, living = table.slots, list(table.slots)
    rivals = [other for other in living if other != seat]
    shuffles = range(2 * SHUFFLES // len(living) if len(living) < 5 else 1)
    match card.effect:
        case "":
            for other in living:
                if table.fits(card.slot, other):
                    yield Plan(((other, None),), [table.gaining(other, card.slot)])
        case "revert":
            for other in living:
                for slot in dict.fromkeys(slots[other]):
                    yield Plan(((other, slot),), [table.losing(other, slot)])
            for other in table.reflects:
                reflects = {first: second for first, second in table.reflects.items() if first != other}
                yield Plan(((other, ""),), [table._replace(reflects=reflects)])
        case "swap":
            for mine in dict.fromkeys(slots[seat]):
                for other in rivals:
                    for theirs in dict.fromkeys(slots[other]):
                        bare = table.losing(seat, mine).losing(other, theirs)
                        yield Plan(
                            ((seat, mine), (other, theirs)), [bare.gaining(seat, theirs).gaining(other, mine)]
                        )
        case "full swap":
            for other in rivals:
                yield Plan(((other, None),), [table.wearing({seat: slots[other], other: slots[seat]})])
        case "mix two":
            for pair in permutations(living, 2):
                yield Plan(((pair[0], None), (pair[1], None)), [table.mixed(pair, rng) for _ in shuffles])
        case "mix all":
            for place, other in enumerate(living):
                yield Plan(
                    ((other, None),), [table.mixed(living[place:] + living[:place], rng) for _ in shuffles]
                )
        case "magnet":
            for taker in living:
                after = table
                for giver in living:
                    if giver != taker and slots[giver]:
                        slot = after.gift(giver, taker)
                        after = after.losing(giver, slot).gaining(taker, slot)
                yield Plan(((taker, None),), [after])
        case "pass round":
            for way, step in (("right", 1), ("left", -1)):
                yield Plan(((None, way),), [_passed_round(table, step)])
        case "mirror":
            for first, second in permutations(living, 2):
                if first not in table.reflects and second not in table.reflects:
                    after = table._replace(reflects=table.reflects | {first: second})
                    yield Plan(((first, None), (second, None)), [after])
        case "shield":
            for other in living:
                yield Plan(((other, None),), [table._replace(shields=table.shields | {other})])
        case "safety net":
            yield Plan((), [table._replace(limits=table.limits | {seat: table.limits[seat] + card.amount})])
        case "one each":
            after = table
            for other in rivals:
                after = after.gaining(other, "new")
            # Whoever hands them out can often keep one that does not fit.
            spared = min(len(slots[seat]) * len(living) // 6, 3)
            yield Plan((), [after] * spared + [after.gaining(seat, "new")] * (4 - spared))
        case "give" | "take" | "shed" | "gain" | "lower" | "skip":
            for other in rivals if card.effect in ("give", "take") else living:
                after = table
                for _ in range(min(card.amount, 6)):
                    after = _done_once(after, card.effect, seat, other)
                yield Plan(((other, None),), [after])


def _done_once(table: Outlook, effect: str, seat: int, other: int) -> Outlook:
    """One unit of an effect that only sentences have, when the seat aims it at the other."""
    if effect in ("lower", "skip"):
        limit = max(table.limits[other] - (1 if effect == "lower" else TURN_WORTH), 1)
        return table._replace(limits=table.limits | {other: limit})
    if effect == "gain":
        return table.gaining(other, f"new {len(table.slots[other])}")
    giver, taker = (seat, other) if effect == "give" else (other, seat)
    if not table.slots[giver]:
        return table
    slot = table.gift(giver, taker)
    return table.losing(giver, slot) if effect == "shed" else table.losing(giver, slot).gaining(taker, slot)


def _passed_round(table: Outlook, step: int) -> Outlook:
    ring = list(table.slots)
    takers = {seat: ring[(place + step) % len(ring)] for place, seat in enumerate(ring) if table.slots[seat]}
    gifts = {seat: table.gift(seat, taker) for seat, taker in takers.items()}
    for seat, slot in gifts.items():
        table = table.losing(seat, slot)
    for seat, slot in gifts.items():
        table = table.gaining(takers[seat], slot)
    return table
