"""The Trap: a race to slap the pile, which a Shield can stop."""

from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Move, Steps
from petlab.games.mewmew import menus
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.passives import more_drawn
from petlab.games.mewmew.state import MewMew

SLOWEST_CARDS = 2
UNMEASURED_MS = range(600, 1800)  # a slap that nobody timed counts as one of these
SHIELD_MS = 1500  # how long after the first slap a Shield still comes "at once"; petlab's own figure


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
    shields = [rival for rival in state.onward_from(seat) if answers[rival].verb == "block"]
    opening = first_two_slaps(state, answers)
    if heroes := [rival for rival in shields if is_in_time(state, answers[rival], opening)]:
        if opening:  # the first alone: a missing one among the rest would give a second Shield away
            log_slap(state, opening[0], cause=cause)
        yield from hero_move(state, heroes[0], answers[heroes[0]], trapper=seat, cause=cause)
    else:
        for rival in shields:
            text = "The Shield of {seat} comes too late, and counts as a slap."
            state.emit("late", rival, text, rule="hero-time", cause=cause, seen_by=state.hands[rival].viewers)
        settle_race(state, answers, cause=cause)
        state.new_round(seat, rule="trap-lead", cause=cause)


def race(state: MewMew, seat: int, trapper: int) -> Dialogue[Move]:
    """Every seat gets this one question, so that being asked shows nothing."""
    return (yield menus.ask_slap(state, seat, trapper))


def first_two_slaps(state: MewMew, answers: dict[int, Move]) -> list[Slap]:
    """The slaps that a Shield is timed against."""
    if state.options.late_shields:
        return []
    times = {seat: measured_ms(state, answer) for seat, answer in answers.items() if answer.verb == "slap"}
    return sorted([Slap(ms, 0, seat, measured=True) for seat, ms in times.items() if ms is not None])[:2]


def is_in_time(state: MewMew, shield: Move, opening: list[Slap]) -> bool:
    """A Shield must follow the first slap at once."""
    ms = measured_ms(state, shield)
    if ms is None or not opening:
        return True
    first, *second = opening
    return ms <= first.ms + SHIELD_MS and all(ms <= slap.ms for slap in second)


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
        log_slap(state, slap, cause=cause)
    text = "{seat} slaps last, in {ms} ms." if last.measured else "{seat} slaps last."
    slowest = state.emit("slowest", last.seat, text, rule="slap", cause=cause, ms=round(last.ms))
    count = SLOWEST_CARDS + more_drawn(state, last.seat, "when slowest")
    state.draw_cards(last.seat, count, rule="slap", cause=slowest)


def log_slap(state: MewMew, slap: Slap, cause: int) -> None:
    text = "{seat} slaps in {ms} ms." if slap.measured else "{seat} slaps."
    state.emit("slap", slap.seat, text, rule="slap-time", cause=cause, ms=round(slap.ms))


def measured_ms(state: MewMew, answer: Move) -> float | None:
    """How long an answer took, if anybody timed it."""
    return answer.note if isinstance(answer.note, int | float) and not state.options.untimed else None


def time_slap(state: MewMew, seat: int, answer: Move) -> Slap:
    """A slap takes as long as was measured; chance settles ties, and slaps that nobody timed."""
    tie_break, chance = divmod(state.roll("slap", 2**64), len(UNMEASURED_MS))
    if (ms := measured_ms(state, answer)) is not None:
        return Slap(ms, tie_break, seat, measured=True)
    return Slap(UNMEASURED_MS[chance], tie_break, seat, measured=False)
