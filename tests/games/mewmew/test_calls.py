"""MewMew, Woof, Busted and the ways to win."""

import pytest

from tests.games.mewmew.tables import asides, leader, menu, play, refusing_rule, sizes, slap, table


def down_to_one(**keywords):
    return play(
        table(["Tree Cat", "Tree Lion"], ["Fire Fox", "Tree Fox", "Water Fox"], **keywords), "play Tree Cat"
    )


@pytest.mark.rule("mewmew")
def test_a_call_in_time_is_safe():
    game = play(down_to_one(), "A calls MewMew")
    assert (asides(game), game.decision.seat, game.turn) == (set(), 1, 2)


@pytest.mark.rule("busted")
def test_busted_costs_two_cards_until_the_next_card_is_played():
    assert sizes(play(down_to_one(), "C calls Busted on A"))[0] == 3
    late = play(down_to_one(), "play Fire Fox")
    assert asides(late) == {"A calls MewMew"}
    assert refusing_rule(late, "C calls Busted on A") == "busted"


@pytest.mark.rule("false-busted")
def test_a_wrong_busted_is_free_and_a_draw_leaves_the_chance_open():
    game = play(table(["Tree Lion", "Tree Cat"]), "play Tree Lion", "draw a card", "B calls Busted on A")
    assert refusing_rule(game, "C calls Busted on A") == "false-busted"
    assert sizes(game) == [3, 3, 2]


@pytest.mark.rule("mewmew-due")
@pytest.mark.parametrize(
    ("mine", "moves"),
    [
        (["Shield", "Tree Cat", "Fire Fox"], ["play Shield", "tuck Tree Cat"]),
        (["Woof", "Tree Cat", "Tree Fox", "Fire Fox"], ["play Woof", "bring Tree Cat", "bring Tree Fox"]),
        (["Fire Stampede", "Fire Fox"], ["play Fire Stampede"]),
        (["Hurricane", "Fire Fox"], ["play Hurricane", "everyone takes a card"]),
        (["Scratch", "Tree Cat", "Fire Fox"], ["play Scratch with Tree Cat"]),
    ],
)
def test_mewmew_is_due_by_any_route(mine, moves):
    assert {"A calls MewMew", "B calls Busted on A"} <= asides(
        play(table(mine, special_edition=True), *moves)
    )


def test_a_call_does_not_outlast_a_draw():
    game = table(
        ["Tree Cat"], ["Tree Fox", "Fire Fox"], on="Fire Lion", players=2, called=[0], top=["Tree Lion"]
    )
    play(game, "draw a card", "play Tree Fox", "play Tree Lion")
    assert "B calls Busted on A" in asides(game)


@pytest.mark.rule("win", "woof-call")
@pytest.mark.parametrize("call", ["call Woof", "A calls Woof"])
def test_the_last_card_and_a_woof_win(call):
    game = play(table(["Shield", "Tree Cat"]), "play Shield", "tuck Tree Cat")
    assert (game.outcome, menu(game)) == (None, {"call Woof"})
    assert play(game, call).outcome == ((0,), "empty hand")


@pytest.mark.rule("last-window")
def test_a_forgotten_woof_wins_unless_it_is_caught():
    game = play(table(["Fire Stampede"]), "play Fire Stampede")
    assert play(game.copy(), "A says nothing", "let A win").outcome.winners == (0,)
    for moves in (["C calls Busted on A"], ["A says nothing", "B calls Busted on A"]):
        caught = play(game.copy(), *moves)
        assert (caught.outcome, sizes(caught)[0], caught.decision.seat) == (None, 2, 2)


@pytest.mark.rule("last-special")
def test_a_last_special_wins_out_of_turn_and_does_nothing():
    game = play(table(["Tree Cat", "Fire Cat"], ["Trap"], on="Fire Fox"), "B cuts in with Trap")
    assert (play(game.copy(), "call Woof").outcome.winners, sizes(game)) == ((1,), [2, 0, 2])
    assert leader(slap(play(game, "A calls Busted on B"), 1, 2, 3)) == 1
    hero = play(
        table(["Trap", "Tree Cat"], ["Shield"]), "play Trap", "slap", "block with Shield", "slap", "call Woof"
    )
    assert hero.outcome.winners == (1,)


@pytest.mark.rule("auto-calls")
def test_auto_makes_every_call():
    game = down_to_one(calls="auto")
    assert (asides(game), game.view(None).board.seats[0].called) == (set(), True)
    assert play(table(["Tree Cat"], calls="auto"), "play Tree Cat").outcome.winners == (0,)


@pytest.mark.rule("combo", "combo-any-hand")
def test_two_cats_and_a_woof():
    three, move = ["Tree Cat", "Water Cat", "Woof"], "play two Cats and Woof"
    assert play(table([*three, "Trap"], on="Fire Stampede"), move).outcome == ((0,), "combo")
    assert play(table(three, on="Fire Elephant", combo_exact_hand=True), move).outcome == ((0,), "combo")
    assert refusing_rule(table([*three, "Trap"], combo_exact_hand=True), move) == "combo-any-hand"
    assert refusing_rule(table(three[1:]), move) == "combo"
