"""The conformance suite catches the mistakes that a student makes, and says what to do."""

import random
from dataclasses import replace

import pytest

from petlab.engine import Move
from petlab.testing import ConformanceError, check_game
from tests.engine.toys import AUCTION, names_in


def game_that(slip, moves=None, **changes):
    def play(state):
        turn = state.begin_turn(0, "bid")
        yield state.ask("ring", "bid", 0, "Ring.", moves or [Move("ring"), Move("knock")])
        slip(state, turn)
        if state.turn == 12:
            state.end([0], "done", "bid", turn, "Done.")

    return replace(AUCTION, name="slipping", **{"play": play, **changes})


def nothing(state, turn):
    pass


def stale_menu(state):
    turn = state.begin_turn(0, "bid")
    hand = state.hands[0]
    move = yield state.ask(
        "bid", "bid", 0, "Bid.", [Move("bid", card=name) for name in names_in(state, hand)]
    )
    state.move(state.find(move.card, hand), hand, state.pot)
    if not hand:
        state.end([0], "done", "bid", turn, "Done.")


SLIPS = {
    "is in 0 zones": game_that(lambda state, turn: state.deck and state.deck.pop()),
    "never the random module": game_that(lambda state, turn: setattr(state, "cheers", random.random())),
    "Add a Rule with that id": game_that(lambda state, turn: state.emit("x", "unwritten", turn, 0, "Hm.")),
    "has not seen it": game_that(
        lambda state, turn: state.emit("x", "bid", turn, 0, "{card}!", card=state.deck[0])
    ),
    "gives away hidden cards": game_that(nothing, board=lambda state, eye: tuple(state.hands[1])),
    "2 moves read 'ring'": game_that(nothing, moves=[Move("ring"), Move("ring", value=2)]),
    "Call state.end": game_that(lambda state, turn: setattr(state, "turn", 500)),
    "ZeroDivisionError in <lambda>": game_that(lambda state, turn: 1 / 0),
    "a function that lists it": game_that(nothing, play=stale_menu),
}


def test_a_sound_game_passes():
    assert "keeps every promise" in repr(check_game(game_that(nothing), games=3))


@pytest.mark.parametrize("advice", SLIPS)
def test_a_slip_is_caught_and_explained(advice):
    with pytest.raises(ConformanceError, match=advice):
        check_game(SLIPS[advice])
