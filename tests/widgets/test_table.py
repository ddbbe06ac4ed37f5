import ipywidgets
import pytest

import petlab
from tests.tables import click, moves_on, open_table

LAST_TWO = {"hands": [["Tree Mouse", "Fire Fox"], ["Water Wolf", "Tree Bear", "Fire Lion"]], "players": 2}


def test_clicks_play_the_game_that_was_passed_and_bots_answer():
    game = petlab.new_game("petopolis", players=3, seed=7)
    table = petlab.Table(game)
    click(table, "move", "collect stones")
    assert (game.turn, game.decision.seat) == (4, 0)
    assert sorted(set(moves_on(table))) == sorted(map(str, game.decision.moves))


def test_a_stale_or_refused_click_says_why_and_changes_nothing():
    table = petlab.Table(petlab.new_game("petopolis", seed=7))
    assert "table changed" in click(table, "move", "collect stones", number=5)
    assert "You must act or collect" in click(table, "move", "end turn")
    assert table.game.steps == []


def test_the_cover_shows_no_hand_until_the_next_person_lifts_it():
    game = petlab.scenario("petopolis", hands=[["Goose"], ["Crab"]], top=["Owl", "Owl", "Hen", "Hen"])
    table = petlab.Table(game, people=[0, 1])
    assert "Goose" not in table.screen.html and "Crab" not in table.screen.html
    assert "Goose" in click(table, "uncover")
    covered = click(table, "move", "collect stones")
    assert "Goose" not in covered and "Crab" not in covered
    assert "Crab" in click(table, "uncover")


def test_one_who_owes_a_call_keeps_the_screen_until_it_is_made():
    table = petlab.Table(petlab.scenario("mewmew", **LAST_TWO), people=[0, 1])
    click(table, "uncover")
    assert "Hand the screen" not in click(table, "move", "play Tree Mouse")
    assert "Hand the screen" in click(table, "move", "A calls MewMew")


def test_a_call_that_crosses_a_rivals_move_still_counts(store):
    shared = open_table(store, game=petlab.scenario("mewmew", **LAST_TWO))
    shared.play(0, "play Tree Mouse", shared.number(0))
    shown = shared.number(0)
    shared.play(1, "B counts A's cards", shared.number(1))
    shared.play(0, "A calls MewMew", shown)
    assert shared.game.events[-1].kind == "call"


def test_names_and_card_texts_stay_text():
    deck = petlab.load_deck("petopolis").adding(
        name="<img src=x>{0}", kind="event", effect="draw", text="<script>"
    )
    game = petlab.scenario("petopolis", deck=deck, hands=[["<img src=x>{0}"], []], names=["<i>Red", '"><u>'])
    table = petlab.Table(game)
    pages = [game._repr_html_(), click(table, "about", "<img src=x>{0}"), click(table, "panel", "rules")]
    click(table, "panel")
    click(table, "move", "play <img src=x>{0}")
    pages += [click(table, "panel", "log"), click(table, "panel", "chain")]
    assert all("&lt;img" in page for page in pages)
    assert not any(tag in page for page in pages for tag in ("<img", "<script", "<i>Red", "<u>"))


@pytest.mark.parametrize(
    "arguments",
    [
        {"people": [3]},
        {"bots": "clever"},
        {"bots": [None]},
        {"pace": -1},
        {"bots": [None] * 3, "people": [0]},
    ],
)
def test_a_bad_seating_is_refused(arguments):
    with pytest.raises(petlab.SetupError):
        petlab.Table(petlab.new_game("petopolis", players=3), **arguments)


def two_seats(**options):
    return petlab.new_game("petopolis", players=2, seed=7, **options)


def test_a_move_from_python_is_drawn_and_answered_and_steps_are_observed():
    game, heard = two_seats(), []
    table, label = petlab.Table(game), ipywidgets.IntText()
    table.observe(lambda change: heard.append((change.old, change.new)), "steps")
    ipywidgets.dlink((table, "steps"), (label, "value"))
    game.play("collect stones")
    assert (game.turn, game.decision.seat) == (3, 0)
    assert sorted(set(moves_on(table))) == sorted(map(str, game.decision.moves))
    assert heard == [(0, len(game.steps))]
    assert label.value == table.steps == len(game.steps)


def test_the_pace_links_both_ways_and_a_bad_one_is_refused():
    table, slider = petlab.Table(two_seats()), ipywidgets.FloatSlider(max=5)
    ipywidgets.link((table, "pace"), (slider, "value"))
    slider.value = 2.5
    assert " selected>2.5 s" in table.screen.html
    click(table, "pace", "0.35")
    assert slider.value == 0.35
    with pytest.raises(petlab.SetupError, match="0 to 60"):
        table.pace = -1
    assert table.pace == 0.35


def test_a_child_stays_through_moves_and_panels():
    table, note = petlab.Table(two_seats()), ipywidgets.Label("Mine")
    table.children += (note,)
    for act, value in [("move", "collect stones"), ("panel", "chain"), ("step_through", ""), ("panel", "")]:
        assert "pl-notice" not in click(table, act, value)
    assert table.children == (table.screen, note)


def test_undo_from_python_is_not_answered_and_no_old_click_counts_after_it():
    game = two_seats()
    table = petlab.Table(game)
    click(table, "move", "collect stones")
    for _ in game.steps:
        game.undo()
    assert table.steps == 0
    assert "table changed" in click(table, "move", "end turn", number=0)


def test_only_the_table_used_last_moves_its_bots_and_a_closed_one_never():
    game = two_seats()
    against_bots = petlab.Table(game)
    with_a_friend = petlab.Table(game, people=[0, 1])
    game.play("collect stones")
    assert against_bots.steps == with_a_friend.steps == 1
    for table in (with_a_friend, against_bots):
        table.close()
    game.play("collect stones")
    game.play("collect stones")
    assert len(game.steps) == 3


def test_bots_begin_a_game_that_is_played_again():
    first = two_seats(turn_cap=2)
    table = petlab.Table(first, people=[1])
    click(table, "move", "collect stones")
    click(table, "again")
    assert first.outcome and table.game is not first
    assert table.game.decision.seat == 1
