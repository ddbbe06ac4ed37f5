"""How changes come and go, and how they put a player out."""

from petlab.engine import Zone
from petlab.games.shapeshift.passives import move_limits
from petlab.games.shapeshift.slots import PARTS
from petlab.games.shapeshift.state import Exit, Shapeshift


def gain(
    state: Shapeshift, seat: int, card: int, source: Zone, rule: str, cause: int, host: int | None = None
) -> None:
    """A change arrives in front of a player, or is discarded if its slot is taken."""
    slot = state.slot_of[card]
    if not state.fits(slot, seat):
        state.move(card, source, state.discard)
        text = "{card} is discarded, as {seat}'s {slot} slot is taken."
        state.emit("bounce", seat, text, rule="arrivals", cause=cause, card=card, slot=slot)
        return
    put_on(state, seat, card, source, host)
    if seat in state.reflects:
        rule, text = "mirror-new", "{seat} gains {card}, turned over behind the Mirror."
    else:
        text = "{seat} gains {card}."
    gained = state.emit("change", seat, text, rule=rule, cause=cause, card=card)
    if host is not None:
        announce_host(state, seat, card, rule=slot, cause=gained)
    elif "form" in state.slots[seat]:
        settle_form(state, seat, cause=gained)


def put_on(state: Shapeshift, seat: int, card: int, source: Zone, host: int | None = None) -> None:
    """A change fills its slot, attached to its host if it has one."""
    state.move(card, source, state.changes[seat])
    state.slots[seat].append(state.slot_of[card])
    if host is not None:
        state.hosts[card] = host


def take_off(state: Shapeshift, seat: int, card: int, target: Zone) -> None:
    """One change leaves, and whatever was attached to it stays behind."""
    del state.slots[seat][state.changes[seat].index(card)]
    state.move(card, state.changes[seat], target)
    state.hosts = {guest: host for guest, host in state.hosts.items() if card not in (guest, host)}


def take_all_off(state: Shapeshift, seat: int, target: Zone) -> None:
    """All a player's changes leave, and come apart."""
    for card in state.changes[seat]:
        state.hosts.pop(card, None)
    state.slots[seat].clear()
    state.move_all(state.changes[seat], target)


# Forms and Mirrors


def settle_form(state: Shapeshift, seat: int, cause: int) -> None:
    """A form that has no host takes one as soon as it can."""
    form = find_form_a_host(state, seat)
    if form is not None:
        announce_host(state, seat, form, rule="form", cause=cause)


def find_form_a_host(state: Shapeshift, seat: int) -> int | None:
    """Attach a waiting form to the oldest body part, and return the form if there were both."""
    slots, changes = state.slots[seat], state.changes[seat]
    if "form" in slots and (form := changes[slots.index("form")]) not in state.hosts:
        for card, slot in zip(changes, slots, strict=True):
            if slot in PARTS:
                state.hosts[form] = card
                return form
    return None


def announce_host(state: Shapeshift, seat: int, card: int, rule: str, cause: int) -> None:
    """Everyone is told what a form or a material is attached to."""
    text = "{card} attaches to {seat}'s {host:card}."
    state.emit("attach", seat, text, rule=rule, cause=cause, card=card, host=state.hosts[card])


def end_mirror(state: Shapeshift, seat: int, cause: int) -> int:
    """A Mirror is discarded, and the changes under it count again."""
    mirror = state.gear_of(seat, "mirror")
    assert mirror is not None
    state.move(mirror, state.gear[seat], state.discard)
    del state.reflects[seat]
    text = "{seat}'s {card} is discarded."
    return state.emit("unmirror", seat, text, rule="mirror-ends", cause=cause, card=mirror)


# Going out and winning


def check_limits(state: Shapeshift, cause: int) -> None:
    """All who have reached their limit go out together, and the last player left wins."""
    if state.variant.abilities.passives:
        move_limits(state)
    # A Mirror that goes uncovers changes, which may put someone else out.
    while losers := state.at_their_limit():
        for seat in losers:
            out = go_out(state, seat, cause=cause)
        cause = out
        for seat, copied in sorted(state.reflects.items()):
            if seat in losers or copied in losers:
                cause = end_mirror(state, seat, cause=out)
    if len(state.living) == 1:
        text = "{seat} is the last one left, and wins!"
        state.end(state.living, "last standing", text=text, rule="win", cause=cause)
    if not state.living:
        text = "Nobody is left, so the game is a draw."
        state.end((), "nobody left", text=text, rule="nobody-left", cause=cause)


def go_out(state: Shapeshift, seat: int, cause: int) -> int:
    """A player who is out keeps their cards, and takes no more turns."""
    source, count = state.source(seat), state.count(seat)
    state.exits[seat] = Exit(state.turn, state.worn(source), count, source)
    state.living = state.living_but(seat)
    text = "{seat} is out, with {count:#change}!"
    return state.emit("out", seat, text, rule="limit", cause=cause, count=count)
