"""The Trap: a race to slap the pile, which a Shield can stop."""

from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Move, Steps
from petlab.games.mewmew import menus
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.state import MewMew

SLOWEST_CARDS = 2
UNMEASURED_MS = range(600, 1800)  # a slap that nobody timed counts as one of these


class Slap(NamedTuple):
    """One hand on the pile. Slaps sort from the first to the last."""

    ms: float
    tie_break: int
    seat: int
    measured: bool


def trap(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Everyone races to slap the pile and the trapper leads, unless a rival blocks with a Shield."""
    yield from finish_play(state, seat, cause=cause)
    answers = yield Batch(range(state.players), lambda racer: race(state, racer, trapper=seat))
    heroes = [rival for rival in state.onward_from(seat) if answers[rival].verb == "block"]
    if heroes:  # no slap is logged then: a missing one would give a second Shield away
        yield from hero_move(state, heroes[0], answers[heroes[0]], trapper=seat, cause=cause)
    else:
        settle_race(state, answers, cause=cause)
        state.new_round(seat, rule="trap-lead", cause=cause)


def race(state: MewMew, seat: int, trapper: int) -> Dialogue[Move]:
    """Every seat gets this one question, so that being asked shows nothing."""
    return (yield menus.ask_slap(state, seat, trapper))


def hero_move(state: MewMew, hero: int, move: Move, trapper: int, cause: int) -> Steps[None]:
    """A Shield stops the Trap: nobody draws, and the player after the trapper leads."""
    card = state.lay(hero, move.card)
    text = "{seat} blocks the Trap with {card}!"
    blocked = state.emit("block", hero, text, rule="hero", cause=cause, card=card)
    yield from finish_play(state, hero, cause=blocked)
    state.new_round(state.after(trapper), rule="hero-lead", cause=blocked)


def settle_race(state: MewMew, answers: dict[int, Move], cause: int) -> None:
    """The last to slap draws two cards."""
    *quicker, last = sorted([time_slap(state, seat, answer) for seat, answer in answers.items()])
    for slap in quicker:
        text = "{seat} slaps in {ms} ms." if slap.measured else "{seat} slaps."
        state.emit("slap", slap.seat, text, rule="slap-time", cause=cause, ms=round(slap.ms))
    text = "{seat} slaps last, in {ms} ms." if last.measured else "{seat} slaps last."
    slowest = state.emit("slowest", last.seat, text, rule="slap", cause=cause, ms=round(last.ms))
    state.draw_cards(last.seat, SLOWEST_CARDS, rule="slap", cause=slowest)


def time_slap(state: MewMew, seat: int, answer: Move) -> Slap:
    """A slap takes as long as was measured; chance settles ties, and slaps that nobody timed."""
    tie_break, chance = divmod(state.roll("slap", 2**64), len(UNMEASURED_MS))
    if isinstance(answer.note, int | float) and not state.options.untimed:
        return Slap(answer.note, tie_break, seat, measured=True)
    return Slap(UNMEASURED_MS[chance], tie_break, seat, measured=False)
