"""The actions that work on the table. Those that play more cards are in turn.py."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Steps
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.changes import end_mirror, gain, settle_form, take_all_off, take_off
from petlab.games.shapeshift.piles import refill_deck
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.shapeshift.using import ShapeUse


class Gift(NamedTuple):
    """A change on its way from one player to another."""

    giver: int
    card: int
    taker: int


def fizzle(use: ShapeUse, rule: str = "action") -> None:
    """An action may be played even if it does nothing."""
    use.say("fizzle", use.power.mention + " has no effect.", rule=rule, **use.named)


def empty_hand(use: ShapeUse) -> None:
    """Empty hand: discard the whole hand, and draw nothing."""
    discard_hand(use.state, use.seat, rule=use.citing("empty-hand"), cause=use.cause)


def discard_hand(state: Shapeshift, seat: int, rule: str, cause: int) -> None:
    """The hand goes face up to the discards."""
    hand = state.hand(seat)
    hand.sort()  # the order in which they were drawn is a secret
    if cards := tuple(hand):
        state.move_all(hand, state.discard)
        state.emit("discard", seat, "{seat} discards {cards}.", rule=rule, cause=cause, cards=cards)


def revert(use: ShapeUse) -> None:
    """Revert: discard one change, or a Mirror, from any player."""
    state = use.state
    if not use.aim:
        fizzle(use)
        return
    (seat,), name = use.targets, use.aim[0].value
    if not state.row(name).slot:
        end_mirror(state, seat, cause=use.cause)
        return
    card = state.find(name, state.changes[seat])
    take_off(state, seat, card, state.discard)
    reverted = state.emit(
        "revert", seat, "{seat} loses {card}.", rule=use.citing("revert"), cause=use.cause, card=card
    )
    settle_form(state, seat, cause=reverted)


# Mixing


def mix_two(use: ShapeUse) -> None:
    """Mix it up: two players' changes are mixed."""
    mix(use, use.targets, rule=use.citing("mix-two"))


def mix_all(use: ShapeUse) -> None:
    """Mix everything up: everyone's changes are mixed, and you say who is dealt to first."""
    mix(use, use.state.living_from(use.aim[0].target), rule=use.citing("mix-all"))


def mix(use: ShapeUse, seats: Sequence[int], rule: str) -> None:
    """Shuffle those players' changes together, and deal them back one at a time."""
    state = use.state
    for seat in seats:
        take_all_off(state, seat, state.mix)
    if not state.mix:
        fizzle(use)
        return
    state.shuffle(state.mix)
    text = "The changes of {mixed:seats} are shuffled and dealt face down, then turned up."
    mixed = state.emit("mix", use.seat, text, rule=rule, cause=use.cause, mixed=tuple(seats))
    from_the_top = list(reversed(state.mix))
    for card, seat in zip(from_the_top, cycle(seats)):
        gain(state, seat, card, state.mix, rule=use.citing("mix-deal"), cause=mixed)


# Giving and taking


def swap(use: ShapeUse) -> None:
    """Swap: give a player one of your changes, and take one of theirs."""
    state = use.state
    if not use.aim:
        fizzle(use, rule="swap-both")
        return
    seat, (rival,), (give, take) = use.seat, use.targets, use.aim
    mine = state.find(give.value, state.changes[seat])
    theirs = state.find(take.value, state.changes[rival])
    exchange(
        state, [Gift(seat, mine, rival), Gift(rival, theirs, seat)], rule=use.citing("swap"), cause=use.cause
    )


def full_swap(use: ShapeUse) -> None:
    """Full Swap: trade all your changes for all of another player's."""
    state = use.state
    seat, (rival,) = use.seat, use.targets
    state.move_all(state.changes[seat], state.moving)
    state.move_all(state.changes[rival], state.changes[seat])
    state.move_all(state.moving, state.changes[rival])
    state.slots[seat], state.slots[rival] = state.slots[rival], state.slots[seat]
    text = "{seat} and {rival} trade all their changes."
    state.emit("swap", seat, text, rule=use.citing("full-swap"), cause=use.cause, rival=rival)


def magnet(use: ShapeUse) -> Steps[None]:
    """Magnetic: everyone else, in turn, gives the chosen player a change."""
    state = use.state
    (taker,) = use.targets
    givers = [seat for seat in state.living_from(use.seat) if seat != taker and state.changes[seat]]
    if not givers:
        fizzle(use)
    for giver in givers:
        gift = yield from choose_gift(use, giver, taker, rule=use.citing("magnet"))
        exchange(state, [gift], rule=use.citing("magnet"), cause=use.cause)


def pass_round(use: ShapeUse) -> Steps[None]:
    """Centrifugal force: everyone at once passes a change to the right, or to the left."""
    state = use.state
    ring, step = state.living, 1 if use.aim[0].value == "right" else -1
    neighbours = {seat: ring[(place + step) % len(ring)] for place, seat in enumerate(ring)}
    givers = [seat for seat in ring if state.changes[seat]]
    if not givers:
        fizzle(use)
        return
    gifts = yield Batch(
        givers, lambda seat: choose_gift(use, seat, neighbours[seat], rule=use.citing("pass-round"))
    )
    exchange(state, [gifts[seat] for seat in givers], rule=use.citing("pass-round"), cause=use.cause)


def choose_gift(use: ShapeUse, giver: int, taker: int, rule: str) -> Dialogue[Gift]:
    """Each giver picks their own change, and is not asked if there is only one."""
    state = use.state
    moves = menus.changes(state, "give", [giver])
    move = moves[0]
    if len(moves) > 1:
        prompt = "{card}: which change do you give to {rival}?"
        move = yield use.question("give", giver, prompt, moves, rule=rule, rival=taker)
    return Gift(giver, state.find(move.value, state.changes[giver]), taker)


def exchange(state: Shapeshift, gifts: Sequence[Gift], rule: str, cause: int) -> None:
    """All the changes leave before any arrives."""
    departures = []
    for giver, card, taker in gifts:
        take_off(state, giver, card, state.moving)
        text = "{seat} hands {card} to {rival}."
        given = state.emit("give", giver, text, rule=rule, cause=cause, card=card, rival=taker)
        settle_form(state, giver, cause=given)
        departures.append(given)
    for gift, given in zip(gifts, departures, strict=True):
        gain(state, gift.taker, gift.card, state.moving, rule=rule, cause=given)


# Everybody gets one


def one_each(use: ShapeUse) -> Steps[None]:
    """Everybody gets one: turn up a change for each player, hand them out, and discard the actions."""
    return deal_from_deck(use, use.state.living, rule=use.citing("one-each"))


def deal_from_deck(use: ShapeUse, takers: Sequence[int], rule: str) -> Steps[None]:
    """Turn up a change for each of those players, and discard the actions that come first."""
    state, seat = use.state, use.seat
    changes = turn_up_changes(state, len(takers), cause=use.cause)
    if not state.moving:
        fizzle(use)
        return
    text = "{seat} turns up {cards}."
    shown = state.emit("reveal", seat, text, rule=rule, cause=use.cause, cards=tuple(state.moving))
    yield from hand_out(use, changes, takers, cause=shown)
    if actions := tuple(state.moving):
        state.move_all(state.moving, state.discard)
        text = "{seat} discards {cards}, unplayed."
        state.emit("discard", seat, text, rule=rule, cause=shown, cards=actions)


def turn_up_changes(state: Shapeshift, count: int, cause: int) -> list[int]:
    """Turn up cards until that many are changes, or the cards run out."""
    changes: list[int] = []
    while len(changes) < count and (state.deck or refill_deck(state, cause=cause)):
        card = state.draw(state.deck, state.moving)
        if state.slot_of[card]:
            changes.append(card)
    return changes


def hand_out(use: ShapeUse, changes: list[int], takers: Sequence[int], cause: int) -> Steps[None]:
    """The card's player says who gets which change, and nobody gets two."""
    state = use.state
    prompt, why_not = "Everybody gets one. Who gets {card}?", "That player has had theirs."
    waiting = list(takers)
    for card in changes:
        taker = waiting[0]
        if len(set(waiting)) > 1:
            moves, name = menus.players("deal", waiting), state.cards[card].name
            refused = partial(menus.refused_players, state, "deal", moves, "hand-out", why_not)
            move = yield state.ask(
                "aim", use.seat, prompt, moves, rule=use.citing("hand-out"), refused=refused, card=name
            )
            taker = move.target
        waiting.remove(taker)
        gain(state, taker, card, state.moving, rule=use.citing("hand-out"), cause=cause)


# Actions that stay


def safety_net(use: ShapeUse, n: int) -> None:
    """Safety net: it takes one more change to put you out."""
    state, seat = use.state, use.seat
    if use.played is not None:
        use.stay(seat, "safety net")
    state.limits[seat] += n
    text = "It now takes {count:#change} to put {seat} out."
    state.emit("net", seat, text, rule=use.citing("safety-net"), cause=use.cause, count=state.limits[seat])


def shield(use: ShapeUse) -> None:
    """Shield: it waits in front of the chosen player for the next card that targets them."""
    if use.lies_in() is None:  # one card makes one Shield
        fizzle(use)
        return
    (seat,) = use.targets
    use.stay(seat, "shield")
    use.state.emit("shield", seat, "{seat} is shielded.", rule=use.citing("shield"), cause=use.cause)


def mirror(use: ShapeUse) -> None:
    """Mirror: one player's changes are turned over, and a second player's count as theirs."""
    state = use.state
    if not use.aim or use.lies_in() is None:
        fizzle(use, rule="mirror-loop")
        return
    seat, copied = use.targets
    use.stay(seat, "mirror")
    state.reflects[seat] = copied
    text = "{seat}'s changes turn over, and {rival}'s count in their place."
    state.emit("mirror", seat, text, rule=use.citing("mirror"), cause=use.cause, rival=copied)
