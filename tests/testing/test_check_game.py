"""The conformance suite catches the mistakes that a student makes, and says what to do."""

import random
from dataclasses import replace

import pytest

import petlab
from petlab.engine import Move, Rule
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
    "Winners are seats": game_that(lambda state, turn: state.end([7], "done", "bid", turn, "Done.")),
    "Unknown field 'crd'. Did you mean 'card'": game_that(
        lambda state, turn: state.emit("x", "bid", turn, 0, "{crd}!", card="Gong")
    ),
    "Offer Move": game_that(nothing, moves=["ring", "knock"]),
    "Unknown attribute 'dek'. Did you mean 'deck'": game_that(nothing, public=["dek"]),
    r"at `.*cards\[0\].powr": game_that(lambda state, turn: state.cards[0].powr),
}


def test_a_sound_game_passes():
    assert "keeps every promise" in repr(check_game(game_that(nothing), games=3))


@pytest.mark.parametrize("advice", SLIPS)
def test_a_slip_is_caught_and_explained(advice):
    with pytest.raises(ConformanceError, match=advice):
        check_game(SLIPS[advice])


def test_an_ignored_starting_seat_is_pointed_out():
    assert "starting_seat changes nothing" in repr(check_game(game_that(nothing), games=1))
    assert "starting_seat" not in repr(petlab.testing.check_game("mewmew", games=1))


@pytest.mark.parametrize(
    ("field", "value", "advice"),
    [
        *[("players", players, "is a range") for players in (2, (2, 4), range(2, 2), range(3), range(2, 99))],
        ("public", "score", "is a list of names"),
        ("state", None, "subclass of State"),
        ("rules", ["bid"], "is a list of Rule"),
        ("rules", [Rule("bid", "One."), Rule("bid", "Two.")], "two rules have the id 'bid'"),
        ("rules", [Rule("bid", "One.", "mine")], "is one of rulebook"),
    ],
)
def test_a_faulty_definition_is_refused_as_it_is_made(field, value, advice):
    with pytest.raises(petlab.SetupError, match=advice):
        replace(AUCTION, **{field: value})


def slips_on_its_third_turn(state, turn):
    return state.turn == 3 and {}["camp"]


@pytest.mark.parametrize("cards", [(), AUCTION.cards], ids=["no cards", "hidden cards"])
@pytest.mark.parametrize("slip", [slips_on_its_third_turn, lambda state, turn: {}["camp"]])
def test_an_ordinary_exception_is_reported_as_that_with_its_line(cards, slip):
    for seed in range(6):
        with pytest.raises(
            ConformanceError, match=r"raised KeyError .*\(line \d+ of test_check_game.py\)"
        ) as fault:
            check_game(game_that(slip, cards=cards), seed=seed)
        assert "redealt" not in str(fault.value)
