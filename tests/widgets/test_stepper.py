import re

import pytest

import petlab
from petlab.engine.record import to_json
from petlab.pages.window import Click
from petlab.widgets.explorer import Explorer


@pytest.fixture
def stepper():
    return petlab.Stepper(petlab.scenario("petopolis", "snake", played=True))


def shown(stepper):
    return stepper.view.events[-1].text


def test_stepping_by_event_shows_the_board_between_decisions(stepper):
    stepper.go_to_event(3)
    assert (shown(stepper), stepper.view.board.seats[1].pets) == (
        "A's Rockslide tries to trash B's Owl.",
        ("Snake", "Owl"),
    )
    assert stepper.view.decision is None
    stepper.forward()
    assert (shown(stepper), stepper.view.board.seats[1].pets) == ("B's Owl is trashed.", ("Snake",))
    assert re.search(r'data-key="trash[^"]*" data-changed', stepper.html)
    assert "Trashing sends" in stepper.html and "B</bdi> decides" in stepper.html


def test_stepping_by_decision_and_by_turn(stepper):
    kinds = []
    for _ in range(4):
        stepper.forward("decision")
        kinds.append(stepper.view.decision.kind)
    assert kinds == ["aim", "react", "aim", "action"]
    stepper.back("turn")
    assert shown(stepper) == "A's turn begins."
    stepper.forward("turn")
    assert shown(stepper) == "B's turn begins."
    with pytest.raises(petlab.PetlabError, match="'decision'"):
        stepper.forward("decisions")


def test_another_move_keeps_both_branches_and_the_same_move_makes_none(stepper):
    stepper.go_to_move(2)
    stepper.play("react with Snake")
    assert len(stepper.branches) == 1
    stepper.go_to_move(2)
    stepper.play("pass")
    stepper.play("collect stones")
    assert [len(game.steps) for game in stepper.branches] == [4, 4]
    stepper.switch(0)
    assert stepper.view.decision.kind == "react"


def test_a_seats_view_shows_no_hidden_card_and_no_secret_choice():
    game = petlab.scenario("petopolis", hands=[["Goose"], []], top=["Crab"], moves=["lay Goose"])
    stepper = petlab.Stepper(game, seat=1)
    for _ in range(5):
        page = stepper.html + str(stepper.screen.figures)
        assert "Goose" not in page and "Crab" not in page
        stepper.forward()
    stepper.view_as("all")
    assert "Goose" in stepper.html


def test_clicking_a_node_goes_there_and_clicking_an_ending_plays_it(stepper):
    stepper.handle(Click(act="point", value="4"))
    assert shown(stepper) == "B's Owl is trashed."
    stepper.handle(Click(act="tab", value="endings"))
    stepper.handle(Click(act="point", value="2"))
    assert str(stepper.branches[1].steps[-1][1]) == "pass"


def test_a_bad_file_is_refused_and_a_good_one_opens(stepper, tmp_path):
    stepper.handle(Click(act="open", file=b"not json"))
    assert "damaged, or not a saved game" in stepper.screen.html and len(stepper.branches[0].steps) == 4
    game = petlab.scenario("petopolis", "snake-duel", played=True, names=["<img src=x>", "B"])
    stepper.handle(Click(act="open", file=to_json(game).encode()))
    assert stepper.branches[0].events == game.events
    assert "<img" not in stepper.html
    game.save(tmp_path / "duel.json")
    assert petlab.Stepper(tmp_path / "duel.json").branches[0].events == game.events


def test_the_dashboard_sets_up_a_typed_position_and_keeps_it_when_the_next_is_wrong():
    page = Explorer()
    page.handle(Click(act="describe", fields={"position": "pets: Owl | Snake, Tiger"}))
    assert page.view.board.seats[1].pets == ("Snake", "Tiger")
    page.handle(Click(act="describe", fields={"position": "pets: Owl | Snaek"}))
    assert "Did you mean" in page.screen.html and "Snaek" in page.screen.html
    assert page.view.board.seats[1].pets == ("Snake", "Tiger")
