"""The moves on offer in Shapeshift, and why the others are refused."""

from collections.abc import Iterable, Iterator, Sequence

from petlab.abilities import Use
from petlab.engine import PASS, Move, Refusal, Zone, interned, per_variant
from petlab.engine.variant import Variant
from petlab.games.shapeshift.passives import forbidder, protector
from petlab.games.shapeshift.slots import PARTS, STACKING
from petlab.games.shapeshift.state import Shapeshift

_AIM_WORDS = {
    "change": "change {rival}",
    "attach": "attach to {rival}'s {value}",
    "alone": "change all of {rival}",
    "revert": "revert {rival}'s {value}",
    "mix": "mix {rival}",
    "start": "start with {rival}",
    "give": "give {value}",
    "take": "take {rival}'s {value}",
    "swap": "swap with {rival}",
    "pull": "pull to {rival}",
    "spin": "pass {value}",
    "mirror": "mirror {rival}",
    "copy": "copy {rival}",
    "shield": "shield {rival}",
    "deal": "hand it to {rival}",
    "pick": "choose {rival}",
    "shed": "discard {value}",
}


@interned
def _aim(verb: str, rival: int | None = None, value: str | None = None) -> Move:
    return Move(verb, _AIM_WORDS[verb], rival=rival, value=value)


@interned
def _change_moves(living: tuple[int, ...]) -> tuple[tuple[int, Move], ...]:
    return tuple((seat, _aim("change", seat)) for seat in living)


@per_variant
def _plays_by_card(variant: Variant) -> tuple[Move, ...]:
    by_name = {name: Move("play", card=name) for name in variant.names}
    return tuple(by_name[name] for name in variant.names)


# Which card


def plays(state: Shapeshift, seat: int, hand: Zone, may_pass: bool) -> list[Move]:
    """Each card that can be played, once; and to pass, if that is allowed or nothing else is."""
    slot_of, play_of = state.slot_of, _plays_by_card(state.variant)
    neighbours_slots = state.slots[state.right_of(seat)]
    moves, previous = [], None
    for card in sorted(hand):  # which brings copies together
        # Most cards fit the neighbour, which settles it.
        fits = slot_of[card] not in neighbours_slots or takers(state, seat, slot_of[card])
        if fits and play_of[card] is not previous:
            moves.append(previous := play_of[card])
    if state.variant.abilities.passives:
        moves = [move for move in moves if _is_allowed(state, seat, state.row(move.card).slot)]
    if may_pass or not moves:
        moves.append(PASS)
    return moves


def _is_allowed(state: Shapeshift, seat: int, slot: str) -> bool:
    return bool(takers(state, seat, slot)) if slot else not forbidder(state, seat)


def _refused_by(move: Move, passive: Use) -> Refusal:
    return Refusal(move, passive.citing("ability-passive"), f"By {passive.name}: {passive.power.ability}")


def discards(state: Shapeshift, seat: int) -> list[Move]:
    """Each card in the seat's hand, once."""
    return [Move("discard", card=name) for name in sorted(state.names_in(state.hand(seat)))]


def refused_plays(state: Shapeshift, seat: int, hand: Zone, moves: list[Move]) -> Iterator[Refusal]:
    """Why the seat's other cards cannot be played, and why it cannot pass."""
    for name in sorted(state.names_in(hand)):
        if (move := Move("play", card=name)) in moves:
            continue
        if not state.row(name).slot and (passive := forbidder(state, seat)):
            yield _refused_by(move, passive)
        else:
            why = f"{name} fits nobody: every {state.row(name).slot} slot in reach is taken."
            yield Refusal(move, "duplicate", why)
    if hand is not state.hand(seat):
        for name in sorted(set(state.names_in(state.hand(seat))) - set(state.names_in(hand))):
            why = f"{name} is not one of the cards just drawn."
            yield Refusal(Move("play", card=name), "swift-order", why)
    if PASS not in moves:
        yield Refusal(PASS, "must-play", "You have a card that can be played.")


# Which player


def takers(state: Shapeshift, seat: int, slot: str) -> list[Move]:
    """Each player on whom the seat may play a change for this slot."""
    slots, options = state.slots, state.options
    anyone = slot in STACKING or options.duplicate == "wasted_turn"
    barred = None if options.self_target else seat
    moves = [
        move
        for other, move in _change_moves(state.living)
        if (anyone or slot not in slots[other]) and other != barred
    ]
    if state.variant.abilities.passives:
        return [move for move in moves if not protector(state, seat, move.target, slot)]
    return moves


def refused_takers(state: Shapeshift, seat: int, slot: str, moves: list[Move]) -> Iterator[Refusal]:
    """Why each other player cannot get the change."""
    yield from _refused_as_out(state, "change")
    for other in state.living:
        if (move := _aim("change", other)) in moves:
            continue
        if other == seat and not state.options.self_target:
            yield Refusal(move, "aim", "At this table you may not change yourself.")
        elif passive := protector(state, seat, other, slot):
            yield _refused_by(move, passive)
        else:
            older = state.cards[state.changes[other][state.slots[other].index(slot)]]
            yield Refusal(move, "duplicate", f"{state.wording.seats[other]} already has {older.name}.")


def players(verb: str, among: Iterable[int]) -> list[Move]:
    """Each of those players."""
    return [_aim(verb, seat) for seat in among]


def refused_players(
    state: Shapeshift, verb: str, moves: list[Move], rule: str, why: str
) -> Iterator[Refusal]:
    """Those who are out, and with the given reason those who are in but not on offer."""
    yield from _refused_as_out(state, verb)
    for move in players(verb, state.living):
        if move not in moves:
            yield Refusal(move, rule, why)


def _refused_as_out(state: Shapeshift, verb: str) -> Iterator[Refusal]:
    for seat in state.exits:
        yield Refusal(_aim(verb, seat), "frozen", f"{state.wording.seats[seat]} is out.")


def directions() -> list[Move]:
    """The two ways round the table."""
    return [_aim("spin", None, "right"), _aim("spin", None, "left")]


# Which card on the table


def hosts(state: Shapeshift, seat: int, slot: str) -> list[Move]:
    """For a form, each of the seat's body parts; for a material, each change or the whole body."""
    moves = changes(state, "attach", [seat])
    if slot == "form":
        return [move for move in moves if state.row(move.value).slot in PARTS]
    return [*moves, _aim("alone", seat)] if moves else []


def changes(state: Shapeshift, verb: str, seats: Iterable[int]) -> list[Move]:
    """Each change in front of those players."""
    return [_aim(verb, seat, name) for seat in seats for name in state.names_in(state.changes[seat])]


def reverts(state: Shapeshift, seats: Sequence[int]) -> list[Move]:
    """Each change and each Mirror of those players."""
    moves = changes(state, "revert", seats)
    for seat in seats:
        if (mirror := state.gear_of(seat, "mirror")) is not None:
            moves.append(_aim("revert", seat, state.cards[mirror].name))
    return moves


def refused_changes(state: Shapeshift, asker: int, verb: str, moves: list[Move]) -> Iterator[Refusal]:
    """Why each other card on the table cannot be reverted or taken."""
    for seat in range(state.players):
        for name in state.names_in(state.changes[seat]) + state.names_in(state.gear[seat]):
            if (move := _aim(verb, seat, name)) in moves:
                continue
            if seat in state.exits:
                yield Refusal(move, "frozen", f"{state.wording.seats[seat]} is out.")
            elif not state.row(name).slot:
                yield Refusal(move, "stays", f"{name} is not a change.")
            elif verb == "revert" or seat != asker:
                yield Refusal(move, "ability", "The sentence names another player.")
            else:
                yield Refusal(move, "swap", "You take a change from another player.")
