import copy
import pickle
from dataclasses import replace

import pytest

import petlab
from petlab.engine import Move
from petlab.testing import check_game
from tests.engine.toys import AUCTION


def auction(seed=1):
    return petlab.new_game(AUCTION, seed=seed)


def answer(game, seats, note=None):
    for seat in seats:
        game.play(game.decision_for(seat).moves[0], seat=seat)
        game.play("shout", seat=seat, note=note)
    return game


def test_the_toy_keeps_every_promise():
    assert check_game(AUCTION, games=6).games == 6


def test_a_batch_is_answered_in_any_order_and_recorded_in_seat_order():
    game = answer(auction(), [2, 0])
    assert (game.decision.seat, game.view(0).waiting) == (1, (1,))
    assert answer(game, [1]).steps == answer(auction(), [0, 1, 2]).steps
    assert [seat for seat, _ in game.steps] == [0, 0, 1, 1, 2, 2]


def test_answers_are_hidden_until_all_are_in():
    game = auction()
    before = game.view(0).to_dict()
    game.play(game.decision_for(2).moves[0], seat=2)
    assert game.view(0).to_dict() == before
    game.play("whisper", seat=2)
    assert game.view(0).to_dict() == before | {"waiting": [0, 1]}


def test_an_unfinished_choice_can_be_taken_back_without_disturbing_others():
    game = answer(auction(), [2])
    with pytest.raises(petlab.IllegalMove):
        game.take_back(0)
    game.play(game.decision.moves[0])
    game.take_back(0)
    assert (game.decision.kind, game.steps) == ("bid", answer(auction(), [2]).steps)


def test_a_note_is_recorded_and_checked(tmp_path):
    game = answer(auction(), [0, 1, 2], note=312)
    game.save(tmp_path / "game.json")
    assert petlab.load(tmp_path / "game.json").events[-1].text.endswith("after 312.")
    game = auction()
    game.play(game.decision.moves[0])
    for note in (-1, float("nan"), "fast", [1], True):
        with pytest.raises(petlab.IllegalMove, match="reaction time"):
            game.play("shout", note=note)


def test_a_secret_question_leaves_no_trace_for_others():
    games = [answer(auction(seed), [0, 1, 2]) for seed in range(20)]
    asked = next(game for game in games if game.decision.kind == "veto")
    spared = next(game for game in games if game.decision.kind == "ring")
    assert (asked.view(0).waiting, asked.view(1).waiting) == ((), (1,))
    with pytest.raises(petlab.IllegalMove, match="another seat"):
        asked.play("ring", seat=0)
    asked.play("pass")
    assert asked.view(0).number == spared.view(0).number


def test_unseen_events_leave_no_gap():
    events = answer(auction(), [0, 1, 2]).view(2).events
    assert [event.id for event in events] == list(range(5))
    assert [event.seat for event in events if event.kind == "draw"] == [2]
    assert {event.cause for event in events if event.kind == "bid"} == {1}


def test_side_moves_hold_nobody_up_and_belong_to_their_seat():
    game = next(
        game for seed in range(20) if (game := answer(auction(seed), [0, 1, 2])).decision.kind == "ring"
    )
    assert [str(move) for move in game.view(2).side_moves] == ["C cheers"]
    with pytest.raises(petlab.IllegalMove):
        game.play("C cheers", seat=1)
    game.play("C cheers")
    assert (game.events[-1].text, game.decision.kind) == ("C cheers.", "ring")


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        ("colect stones", "Did you mean 'collect stones'"),
        (3, "not 3"),
        (None, "not None"),
        ("x" * 10**6, "not a move"),
    ],
    ids=range(4),
)
def test_a_refusal_says_why_and_changes_nothing(move, complaint):
    game = petlab.new_game("petopolis", seed=7)
    with pytest.raises(petlab.IllegalMove, match=complaint):
        game.play(move)
    assert game.steps == []


def test_typed_moves_may_differ_in_case_spaces_and_names():
    game = petlab.scenario("petopolis", "snake", names=["Red", "Blue"])
    game.play("  React  with SNAKE ")
    game.play("trash Red’s cheetah")
    assert str(game.steps[-1][1]) == "trash A's Cheetah"


def test_a_seat_is_never_told_another_seats_moves():
    game = petlab.scenario("petopolis", hands=[["Snake"], []])
    with pytest.raises(petlab.IllegalMove) as refusal:
        game.play("lay Snak", seat=1)
    assert str(refusal.value) == "It is not your move: the game is waiting for A."


def test_a_rule_that_crashes_leaves_the_game_as_it_was():
    def play(state):
        state.begin_turn(0, "bid")
        if (yield state.ask("ring", "bid", 0, "Ring.", [Move("ring"), Move("crash")])).verb == "crash":
            state.cheers += 1
            raise ZeroDivisionError

    game = petlab.new_game(replace(AUCTION, name="crashing", play=play))
    with pytest.raises(ZeroDivisionError):
        game.play("crash")
    assert (game.state.cheers, game.turn, game.steps) == (0, 1, [])


def test_undo_goes_back_to_the_start_and_never_reshuffles():
    game = petlab.play_out(petlab.new_game("petopolis", seed=2, turn_cap=8))
    steps, events = game.steps, game.events
    for _ in steps:
        game.undo()
    with pytest.raises(petlab.IllegalMove, match="no move to undo"):
        game.undo()
    for _, move in steps:
        game.play(move)
    assert game.events == events


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_pythons_own_ways_of_copying_work(clone):
    game = petlab.scenario("petopolis", "snake")
    twin = clone(game)
    twin.play("pass")
    assert (game.decision.kind, twin.decision.kind) == ("react", "action")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"game": "petopolys"}, "Did you mean 'petopolis'"),
        ({"game": ["petopolis"]}, "Unknown game"),
        ({"handsize": 4}, "Did you mean 'hand_size'"),
        ({"hand_size": 0}, "'hand_size' cannot be 0"),
        ({"revenge_target": "all"}, "'attacker' or 'any_rival'"),
        ({"players": "three"}, "takes 2 to 7"),
        ({"players": 2.5}, "takes 2 to 7"),
        ({"players": 2, "starting_seat": 2}, "from 0 to 1"),
        ({"seed": "lucky"}, "whole number"),
        ({"players": 2, "names": ["Red"]}, "2 names"),
        ({"names": ["Red", "x" * 31]}, "1 to 30 characters"),
    ],
)
def test_a_bad_set_up_says_why(arguments, complaint):
    with pytest.raises(petlab.SetupError, match=complaint):
        petlab.new_game(**{"game": "petopolis", **arguments})


def test_a_rule_and_a_cause_mean_the_same_named_or_in_their_places():
    state = auction().state
    text, cover = "{seat} bids {count}.", "{seat} bids."
    named = state.emit("bid", 1, text, rule="bid", cause=0, seen_by=2, cover=cover, count=3)
    placed = state.emit("bid", "bid", 0, 1, text, 2, cover, count=3)
    assert state.log[named][1:] == state.log[placed][1:]
    moves = [Move("bid"), Move("fold")]
    for asked in (
        state.ask("bid", 1, "Bid?", moves, rule="bidding", secret=True),
        state.ask("bid", "bidding", 1, "Bid?", moves, None, None, True),
    ):
        assert (asked.rule, asked.seat, asked.secret, asked.fields) == ("bidding", 1, True, {})
    with pytest.raises(TypeError, match="rule="):
        state.emit("bid", 1, text, cause=0)


def test_a_field_may_be_called_rule_where_the_rule_stands_in_its_place():
    state = auction().state
    event = state.log[state.emit("bid", "bid", None, 1, "{rule} by {cause}", rule="Won", cause="luck")]
    assert (event.rule, event.text) == ("bid", "Won by luck")


def test_a_move_at_no_seat_has_no_target():
    assert Move("hit", rival=0).target == 0
    with pytest.raises(petlab.PetlabError, match="aimed at no seat"):
        Move("fold").target  # noqa: B018
