"""A round of Dungeon Petz, phase by phase, and the finals that follow the last."""

from collections.abc import Callable
from typing import Final

from petlab.engine import Steps, carry_out
from petlab.games.petz.aging import age
from petlab.games.petz.assigning import assign_needs, draw_needs
from petlab.games.petz.business import do_business
from petlab.games.petz.evaluation import show_off
from petlab.games.petz.exhibitions import hold_exhibition, hold_finals
from petlab.games.petz.housing import house_pets
from petlab.games.petz.market import set_up_round
from petlab.games.petz.shopping import go_shopping
from petlab.games.petz.state import Petz, Phase

# The stages of a round in order, each with its rule.
ROUND: Final[dict[Phase, Callable[[Petz], Steps[None] | None]]] = {
    "setup": set_up_round,
    "shopping": go_shopping,
    "housing": house_pets,
    "needs": draw_needs,
    "assign": assign_needs,
    "evaluation": show_off,
    "exhibition": hold_exhibition,
    "business": do_business,
    "aging": age,
}
# The six phases as the rulebook counts them, by the stage with which each begins.
PHASE_NAMES: Final[dict[Phase, str]] = {
    "setup": "Setup",
    "shopping": "Shopping",
    "housing": "Need cards",
    "evaluation": "Showing off",
    "business": "Business",
    "aging": "Aging",
}


def play_phase(state: Petz) -> Steps[None]:
    """Play the stage that the game has reached, and move on to the next."""
    if state.phase == "finals":
        hold_finals(state)
    else:
        announce_phase(state)
        yield from carry_out(ROUND[state.phase](state))
        state.phase = next_phase(state)


def announce_phase(state: Petz) -> None:
    """Begin a round or one of its six phases, with the event that all else in it follows from."""
    if state.phase == "setup":
        text = "Round {round} of {rounds} begins. {seat} goes first."
        state.phase_event = state.begin_turn(
            state.starter, text=text, rule="round", round=state.turn + 1, rounds=state.rounds
        )
    elif name := PHASE_NAMES.get(state.phase):
        state.active = state.starter
        state.phase_event = state.emit("phase", None, "{name}.", rule="round", cause=None, name=name)


def next_phase(state: Petz) -> Phase:
    """After aging comes a new round, or the finals if that was the last."""
    if state.phase == "aging":
        return "finals" if state.turn == state.rounds else "setup"
    stages = list(ROUND)
    return stages[stages.index(state.phase) + 1]
