"""How changes come and go, and how they put a player out."""

from petlab.engine import Zone
from petlab.games.shapeshift.cards import PARTS
from petlab.games.shapeshift.state import Exit, Shapeshift

# The rule behind each slot that has one of its own.
_SLOT_RULES = {slot: slot for slot in ("gender", "age", "size", "form", "material")}


def put_on(state: Shapeshift, card: int, source: Zone, seat: int, host: int | None = None) -> None:
    state.move(card, source, state.changes[seat])
    state.slots[seat].append(state.slot_of[card])
    if host is not None:
        state.hosts[card] = host


def gain(
    state: Shapeshift, card: int, source: Zone, seat: int, rule: str, cause: int, host: int | None = None
) -> None:
    """Put a change in front of a player, or discard it if its slot is taken."""
    slot = state.slot_of[card]
    if not state.fits(slot, seat):
        state.move(card, source, state.discard)
        text = "{card} is discarded, as {seat}'s {slot} slot is taken."
        state.emit("bounce", "arrivals", cause, seat, text, card=card, slot=slot)
        return
    put_on(state, card, source, seat, host)
    if seat in state.reflects:
        rule, text = "mirror-new", "{seat} gains {card}, turned over behind the Mirror."
    else:
        text = "{seat} gains {card}."
    gained = state.emit("change", rule or _SLOT_RULES.get(slot, "aim"), cause, seat, text, card=card)
    if host is not None:
        _tell_attached(state, card, seat, slot, gained)
    elif "form" in state.slots[seat]:
        settle_form(state, seat, gained)


def take_off(state: Shapeshift, card: int, seat: int, target: Zone) -> None:
    """Take one change away. Whatever was attached to it stays behind."""
    del state.slots[seat][state.changes[seat].index(card)]
    state.move(card, state.changes[seat], target)
    if state.hosts:
        state.hosts = {guest: host for guest, host in state.hosts.items() if card not in (guest, host)}


def take_all_off(state: Shapeshift, seat: int, target: Zone) -> None:
    for card in state.changes[seat]:
        state.hosts.pop(card, None)
    state.slots[seat].clear()
    state.move_all(state.changes[seat], target)


def find_form_a_host(state: Shapeshift, seat: int) -> int | None:
    """Attach a waiting form to the oldest body part. Returns the form if it found one."""
    slots, changes = state.slots[seat], state.changes[seat]
    if "form" in slots and (form := changes[slots.index("form")]) not in state.hosts:
        for card, slot in zip(changes, slots, strict=True):
            if slot in PARTS:
                state.hosts[form] = card
                return form
    return None


def settle_form(state: Shapeshift, seat: int, cause: int) -> None:
    if (form := find_form_a_host(state, seat)) is not None:
        _tell_attached(state, form, seat, "form", cause)


def _tell_attached(state: Shapeshift, card: int, seat: int, rule: str, cause: int) -> None:
    text = "{card} attaches to {seat}'s {host:card}."
    state.emit("attach", rule, cause, seat, text, card=card, host=state.hosts[card])


def end_mirror(state: Shapeshift, seat: int, cause: int) -> int:
    mirror = state.gear_of(seat, "mirror")
    assert mirror is not None
    state.move(mirror, state.gear[seat], state.discard)
    del state.reflects[seat]
    return state.emit("unmirror", "mirror-ends", cause, seat, "{seat}'s {card} is discarded.", card=mirror)


def _at_their_limit(state: Shapeshift) -> list[int]:
    slots, limits, losers = state.slots, state.limits, []
    for seat in state.living:
        # Counting is slow, and only a seat with enough cards or a Mirror needs it.
        if (len(slots[seat]) >= limits[seat] or seat in state.reflects) and state.count(seat) >= limits[seat]:
            losers.append(seat)
    return losers


def check_limits(state: Shapeshift, cause: int) -> None:
    """Put out everyone who has reached their limit, all together, and end the game if it is decided."""
    while losers := _at_their_limit(state):
        for seat in losers:
            source, count = state.source(seat), state.count(seat)
            state.exits[seat] = Exit(state.turn, state.worn(source), count, source)
            state.living = tuple([other for other in state.living if other != seat])
            out = state.emit("out", "limit", cause, seat, "{seat} is out, with {count:#change}!", count=count)
        cause = out
        for seat, copied in sorted(state.reflects.items()):
            if seat in losers or copied in losers:
                cause = end_mirror(state, seat, out)
    if len(state.living) == 1:
        state.end(state.living, "last standing", "win", cause, "{seat} is the last one left, and wins!")
    if not state.living:
        state.end((), "nobody left", "nobody-left", cause, "Nobody is left, so the game is a draw.")
