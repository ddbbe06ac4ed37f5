"""The actions that work on the table. Those that play more cards are in turn.py."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Steps
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.aims import Aim, ask_for_player
from petlab.games.shapeshift.changes import end_mirror, gain, settle_form, take_all_off, take_off
from petlab.games.shapeshift.piles import refill_deck
from petlab.games.shapeshift.state import Shapeshift


class Play(NamedTuple):
    """A card under way: who played it, how it is aimed, at whom, and the event that announced it."""

    seat: int
    card: int
    aim: Aim
    targets: tuple[int, ...]
    event: int


class Gift(NamedTuple):
    """A change on its way from one player to another."""

    giver: int
    card: int
    taker: int


def fizzle(state: Shapeshift, play: Play, rule: str = "action") -> None:
    """An action may be played even if it does nothing."""
    state.emit("fizzle", play.seat, "{card} has no effect.", rule=rule, cause=play.event, card=play.card)


def empty_hand(state: Shapeshift, play: Play) -> None:
    """Empty hand: discard the whole hand, and draw nothing."""
    discard_hand(state, play.seat, rule="empty-hand", cause=play.event)


def discard_hand(state: Shapeshift, seat: int, rule: str, cause: int) -> None:
    """The hand goes face up to the discards."""
    hand = state.hand(seat)
    hand.sort()  # the order in which they were drawn is a secret
    if cards := tuple(hand):
        state.move_all(hand, state.discard)
        state.emit("discard", seat, "{seat} discards {cards}.", rule=rule, cause=cause, cards=cards)


def revert(state: Shapeshift, play: Play) -> None:
    """Revert: discard one change, or a Mirror, from any player."""
    if not play.aim:
        fizzle(state, play)
        return
    (seat,), name = play.targets, play.aim[0].value
    if state.row(name).effect == "mirror":
        end_mirror(state, seat, cause=play.event)
        return
    card = state.find(name, state.changes[seat])
    take_off(state, seat, card, state.discard)
    reverted = state.emit("revert", seat, "{seat} loses {card}.", rule="revert", cause=play.event, card=card)
    settle_form(state, seat, cause=reverted)


# Mixing


def mix_two(state: Shapeshift, play: Play) -> None:
    """Mix it up: two players' changes are mixed."""
    mix(state, play, play.targets, rule="mix-two")


def mix_all(state: Shapeshift, play: Play) -> None:
    """Mix everything up: everyone's changes are mixed, and you say who is dealt to first."""
    mix(state, play, state.living_from(play.aim[0].target), rule="mix-all")


def mix(state: Shapeshift, play: Play, seats: Sequence[int], rule: str) -> None:
    """Shuffle those players' changes together, and deal them back one at a time."""
    for seat in seats:
        take_all_off(state, seat, state.mix)
    if not state.mix:
        fizzle(state, play)
        return
    state.shuffle(state.mix)
    text = "The changes of {mixed:seats} are shuffled and dealt face down, then turned up."
    mixed = state.emit("mix", play.seat, text, rule=rule, cause=play.event, mixed=tuple(seats))
    from_the_top = list(reversed(state.mix))
    for card, seat in zip(from_the_top, cycle(seats)):
        gain(state, seat, card, state.mix, rule="mix-deal", cause=mixed)


# Giving and taking


def swap(state: Shapeshift, play: Play) -> None:
    """Swap: give a player one of your changes, and take one of theirs."""
    if not play.aim:
        fizzle(state, play, rule="swap-both")
        return
    seat, (rival,), (give, take) = play.seat, play.targets, play.aim
    mine = state.find(give.value, state.changes[seat])
    theirs = state.find(take.value, state.changes[rival])
    exchange(state, [Gift(seat, mine, rival), Gift(rival, theirs, seat)], rule="swap", cause=play.event)


def full_swap(state: Shapeshift, play: Play) -> None:
    """Full Swap: trade all your changes for all of another player's."""
    seat, (rival,) = play.seat, play.targets
    state.move_all(state.changes[seat], state.moving)
    state.move_all(state.changes[rival], state.changes[seat])
    state.move_all(state.moving, state.changes[rival])
    state.slots[seat], state.slots[rival] = state.slots[rival], state.slots[seat]
    text = "{seat} and {rival} trade all their changes."
    state.emit("swap", seat, text, rule="full-swap", cause=play.event, rival=rival)


def magnet(state: Shapeshift, play: Play) -> Steps[None]:
    """Magnetic: everyone else, in turn, gives the chosen player a change."""
    (taker,) = play.targets
    givers = [seat for seat in state.living_from(play.seat) if seat != taker and state.changes[seat]]
    if not givers:
        fizzle(state, play)
    for giver in givers:
        gift = yield from choose_gift(state, play, giver, taker, rule="magnet")
        exchange(state, [gift], rule="magnet", cause=play.event)


def pass_round(state: Shapeshift, play: Play) -> Steps[None]:
    """Centrifugal force: everyone at once passes a change to the right, or to the left."""
    ring, step = state.living, 1 if play.aim[0].value == "right" else -1
    neighbours = {seat: ring[(place + step) % len(ring)] for place, seat in enumerate(ring)}
    givers = [seat for seat in ring if state.changes[seat]]
    if not givers:
        fizzle(state, play)
        return
    gifts = yield Batch(
        givers, lambda seat: choose_gift(state, play, seat, neighbours[seat], rule="pass-round")
    )
    exchange(state, [gifts[seat] for seat in givers], rule="pass-round", cause=play.event)


def choose_gift(state: Shapeshift, play: Play, giver: int, taker: int, rule: str) -> Dialogue[Gift]:
    """Each giver picks their own change, and is not asked if there is only one."""
    moves = menus.changes(state, "give", [giver])
    move = moves[0]
    if len(moves) > 1:
        prompt, name = "{card}: which change do you give to {rival}?", state.cards[play.card].name
        move = yield state.ask("give", giver, prompt, moves, rule=rule, card=name, rival=taker)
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


def one_each(state: Shapeshift, play: Play) -> Steps[None]:
    """Everybody gets one: turn up a change for each player, hand them out, and discard the actions."""
    seat = play.seat
    changes = turn_up_changes(state, len(state.living), cause=play.event)
    if not state.moving:
        fizzle(state, play)
        return
    text = "{seat} turns up {cards}."
    shown = state.emit("reveal", seat, text, rule="one-each", cause=play.event, cards=tuple(state.moving))
    yield from hand_out(state, seat, changes, cause=shown)
    if actions := tuple(state.moving):
        state.move_all(state.moving, state.discard)
        text = "{seat} discards {cards}, unplayed."
        state.emit("discard", seat, text, rule="one-each", cause=shown, cards=actions)


def turn_up_changes(state: Shapeshift, count: int, cause: int) -> list[int]:
    """Turn up cards until that many are changes, or the cards run out."""
    changes: list[int] = []
    while len(changes) < count and (state.deck or refill_deck(state, cause=cause)):
        card = state.draw(state.deck, state.moving)
        if state.slot_of[card]:
            changes.append(card)
    return changes


def hand_out(state: Shapeshift, seat: int, changes: list[int], cause: int) -> Steps[None]:
    """The card's player says who gets which change, and nobody gets two."""
    prompt, why_not = "Everybody gets one. Who gets {card}?", "That player has had theirs."
    waiting = list(state.living)
    for card in changes:
        taker = waiting[0]
        if len(waiting) > 1:
            move = yield ask_for_player(
                state, seat, "deal", prompt, waiting, rule="hand-out", card=state.cards[card], why_not=why_not
            )
            taker = move.target
        waiting.remove(taker)
        gain(state, taker, card, state.moving, rule="hand-out", cause=cause)


# Actions that stay


def safety_net(state: Shapeshift, play: Play) -> None:
    """Safety net: it takes one more change to put you out."""
    seat = play.seat
    state.move(play.card, state.playing, state.gear[seat])
    state.limits[seat] += state.cards[play.card].amount
    text = "It now takes {count:#change} to put {seat} out."
    state.emit("net", seat, text, rule="safety-net", cause=play.event, count=state.limits[seat])


def shield(state: Shapeshift, play: Play) -> None:
    """Shield: it waits in front of the chosen player for the next card that targets them."""
    (seat,) = play.targets
    state.move(play.card, state.playing, state.gear[seat])
    state.emit("shield", seat, "{seat} is shielded.", rule="shield", cause=play.event)


def mirror(state: Shapeshift, play: Play) -> None:
    """Mirror: one player's changes are turned over, and a second player's count as theirs."""
    if not play.aim:
        fizzle(state, play, rule="mirror-loop")
        return
    seat, copied = play.targets
    state.move(play.card, state.playing, state.gear[seat])
    state.reflects[seat] = copied
    text = "{seat}'s changes turn over, and {rival}'s count in their place."
    state.emit("mirror", seat, text, rule="mirror", cause=play.event, rival=copied)


# By effect. An action that asks questions returns its steps; the others are done when they return.
ACTIONS: dict[str, Callable[[Shapeshift, Play], Steps[None] | None]] = {
    "empty hand": empty_hand,
    "revert": revert,
    "mix two": mix_two,
    "mix all": mix_all,
    "swap": swap,
    "full swap": full_swap,
    "one each": one_each,
    "magnet": magnet,
    "pass round": pass_round,
    "mirror": mirror,
    "safety net": safety_net,
    "shield": shield,
    "nothing": fizzle,
}
