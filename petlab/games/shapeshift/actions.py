"""The actions that work on the table. Those that play more cards are in turn.py."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Steps
from petlab.games.shapeshift.aims import Aim, pick_own_change, pick_player, targets
from petlab.games.shapeshift.changes import end_mirror, gain, settle_form, take_all_off, take_off
from petlab.games.shapeshift.piles import refill_deck
from petlab.games.shapeshift.state import Shapeshift


class Play(NamedTuple):
    """An action under way: who played which card, how it is aimed, and the event that told of it."""

    seat: int
    card: int
    aim: Aim
    event: int


def _no_effect(state: Shapeshift, play: Play, rule: str = "action") -> None:
    state.emit("fizzle", rule, play.event, play.seat, "{card} has no effect.", card=play.card)


def discard_hand(state: Shapeshift, play: Play, rule: str = "empty-hand") -> None:
    hand = state.hand(play.seat)
    hand.sort()  # the order in which they were drawn is a secret
    if cards := tuple(hand):
        state.move_all(hand, state.discard)
        state.emit("discard", rule, play.event, play.seat, "{seat} discards {cards}.", cards=cards)


def revert(state: Shapeshift, play: Play) -> None:
    if not play.aim:
        return _no_effect(state, play)
    (seat,), name = targets(play.aim), play.aim[0].value
    if state.row(name).effect == "mirror":
        end_mirror(state, seat, play.event)
        return None
    card = state.find(name, state.changes[seat])
    take_off(state, card, seat, state.discard)
    return settle_form(
        state, seat, state.emit("revert", "revert", play.event, seat, "{seat} loses {card}.", card=card)
    )


def mix_two(state: Shapeshift, play: Play) -> None:
    _mix(state, play, targets(play.aim), "mix-two")


def mix_all(state: Shapeshift, play: Play) -> None:
    _mix(state, play, state.living_from(play.aim[0].rival or 0), "mix-all")


def _mix(state: Shapeshift, play: Play, seats: Sequence[int], rule: str) -> None:
    for seat in seats:
        take_all_off(state, seat, state.mix)
    if not state.mix:
        _no_effect(state, play)
        return
    state.shuffle(state.mix)
    text = "The changes of {mixed:seats} are shuffled and dealt face down, then turned up."
    mixed = state.emit("mix", rule, play.event, play.seat, text, mixed=tuple(seats))
    for card, seat in zip(state.mix[::-1], cycle(seats)):
        gain(state, card, state.mix, seat, "mix-deal", mixed)


def _exchange(state: Shapeshift, gifts: Sequence[tuple[int, int, int]], rule: str, cause: int) -> None:
    """Move each (giver, card, taker). All the cards leave before any arrives."""
    given = []
    for giver, card, taker in gifts:
        take_off(state, card, giver, state.moving)
        given.append(
            state.emit("give", rule, cause, giver, "{seat} hands {card} to {rival}.", card=card, rival=taker)
        )
        settle_form(state, giver, given[-1])
    for (_, card, taker), event in zip(gifts, given, strict=True):
        gain(state, card, state.moving, taker, rule, event)


def swap(state: Shapeshift, play: Play) -> None:
    if not play.aim:
        _no_effect(state, play, "swap-both")
        return
    seat, (rival,) = play.seat, targets(play.aim)
    mine = state.find(play.aim[0].value, state.changes[seat])
    theirs = state.find(play.aim[1].value, state.changes[rival])
    _exchange(state, [(seat, mine, rival), (rival, theirs, seat)], "swap", play.event)


def full_swap(state: Shapeshift, play: Play) -> None:
    seat, (rival,) = play.seat, targets(play.aim)
    state.move_all(state.changes[seat], state.moving)
    state.move_all(state.changes[rival], state.changes[seat])
    state.move_all(state.moving, state.changes[rival])
    state.slots[seat], state.slots[rival] = state.slots[rival], state.slots[seat]
    state.emit(
        "swap", "full-swap", play.event, seat, "{seat} and {rival} trade all their changes.", rival=rival
    )


def _keep(state: Shapeshift, play: Play, seat: int) -> None:
    state.move(play.card, state.playing, state.gear[seat])


def safety_net(state: Shapeshift, play: Play) -> None:
    seat = play.seat
    _keep(state, play, seat)
    state.limits[seat] += state.cards[play.card].amount
    text = "It now takes {count:#change} to put {seat} out."
    state.emit("net", "safety-net", play.event, seat, text, count=state.limits[seat])


def shield(state: Shapeshift, play: Play) -> None:
    (seat,) = targets(play.aim)
    _keep(state, play, seat)
    state.emit("shield", "shield", play.event, seat, "{seat} is shielded.")


def mirror(state: Shapeshift, play: Play) -> None:
    if not play.aim:
        _no_effect(state, play, "mirror-loop")
        return
    seat, copied = targets(play.aim)
    _keep(state, play, seat)
    state.reflects[seat] = copied
    text = "{seat}'s changes turn over, and {rival}'s count in their place."
    state.emit("mirror", "mirror", play.event, seat, text, rival=copied)


def one_each(state: Shapeshift, play: Play) -> Steps[None]:
    waiting = list(state.living)
    changes: list[int] = []
    while len(changes) < len(waiting) and (state.deck or refill_deck(state, play.event)):
        card = state.draw(state.deck, state.moving)
        if state.cards[card].slot:
            changes.append(card)
    if not state.moving:
        _no_effect(state, play)
        return
    seat = play.seat
    shown = state.emit(
        "reveal", "one-each", play.event, seat, "{seat} turns up {cards}.", cards=tuple(state.moving)
    )
    for card in changes:
        taker = waiting[0]
        if len(waiting) > 1:
            prompt, why_not = "Everybody gets one. Who gets {card}?", "That player has had theirs."
            name = state.cards[card].name
            move = yield from pick_player(
                state, seat, "deal", "hand-out", prompt, waiting, why_not, card=name
            )
            taker = move.rival or 0
        waiting.remove(taker)
        gain(state, card, state.moving, taker, "hand-out", shown)
    if actions := tuple(state.moving):
        state.move_all(state.moving, state.discard)
        state.emit("discard", "one-each", shown, seat, "{seat} discards {cards}, unplayed.", cards=actions)


def magnet(state: Shapeshift, play: Play) -> Steps[None]:
    (taker,), name = targets(play.aim), state.cards[play.card].name
    givers = [seat for seat in state.living_from(play.seat) if seat != taker and state.changes[seat]]
    if not givers:
        _no_effect(state, play)
    for giver in givers:
        card = yield from pick_own_change(state, "magnet", _GIVE, name, taker, giver)
        _exchange(state, [(giver, card, taker)], "magnet", play.event)


def pass_round(state: Shapeshift, play: Play) -> Steps[None]:
    ring, step = state.living, 1 if play.aim[0].value == "right" else -1
    takers = {
        seat: ring[(place + step) % len(ring)] for place, seat in enumerate(ring) if state.changes[seat]
    }
    if not takers:
        _no_effect(state, play)
        return

    def choose(seat: int) -> Dialogue[int]:
        return pick_own_change(state, "pass-round", _GIVE, state.cards[play.card].name, takers[seat], seat)

    chosen: dict[int, int] = yield Batch(tuple(takers), choose)
    _exchange(state, [(seat, chosen[seat], takers[seat]) for seat in takers], "pass-round", play.event)


_GIVE = "{card}: which change do you give to {rival}?"

# An action that asks questions returns its steps; the others are done when they return.
ACTIONS: dict[str, Callable[[Shapeshift, Play], Steps[None] | None]] = {
    "empty hand": discard_hand,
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
    "nothing": _no_effect,
}
