"""The Trap: a race to slap the pile, which a Shield can stop."""

from functools import partial

from petlab.engine import Batch, Dialogue, Move, Steps
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.state import MewMew

SLAP = Move("slap")
SLOWEST_CARDS = 2
UNMEASURED_MS = range(600, 1800)  # a slap that nobody timed counts as one of these


def trap(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    yield from finish_play(state, seat, played)
    answers: dict[int, Move] = yield Batch(range(state.players), partial(race, state, seat))
    # No slap is told of once there is a hero: a missing one would give a second Shield away.
    for rival in state.onward_from(seat):
        if answers[rival].verb == "block":
            card = state.lay(rival, answers[rival].card)
            hero = state.emit(
                "block", "hero", played, rival, "{seat} blocks the Trap with {card}!", card=card
            )
            yield from finish_play(state, rival, hero)
            state.new_round(state.after(seat), "hero-lead", hero)
            return
    slowest, slapped = tell_slaps(state, answers, played)
    state.draw_cards(slowest, SLOWEST_CARDS, "slap", slapped)
    state.new_round(seat, "trap-lead", played)


def race(state: MewMew, trapper: int, seat: int) -> Dialogue[Move]:
    """Every seat gets this one question, so that being asked shows nothing."""
    moves = [SLAP]
    if seat != trapper and (shields := state.held(seat, "shield")):
        moves += {Move("block", "block with {card}", shield.name): None for shield in shields}
    return (
        yield state.ask(
            "slap", "slap", seat, "A Trap! Slap the pile!", moves, timed=not state.options.untimed
        )
    )


def tell_slaps(state: MewMew, answers: dict[int, Move], played: int) -> tuple[int, int]:
    """Tell of the slaps from first to last. Returns the last seat, and its event."""
    slaps = []
    for seat, answer in answers.items():
        tie_break, chance = divmod(state.roll("slap", 2**64), len(UNMEASURED_MS))
        if isinstance(answer.note, int | float) and not state.options.untimed:
            slaps.append((answer.note, tie_break, seat, " in {ms} ms."))
        else:
            slaps.append((UNMEASURED_MS[chance], tie_break, seat, "."))
    *others, (last_ms, _, slowest, last_ending) = sorted(slaps)
    for ms, _, seat, ending in others:
        state.emit("slap", "slap-time", played, seat, "{seat} slaps" + ending, ms=round(ms))
    text = "{seat} slaps last" + last_ending.replace(" in", ", in")
    return slowest, state.emit("slowest", "slap", played, slowest, text, ms=round(last_ms))
