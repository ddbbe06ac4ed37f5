"""Stampede, Shield, Woof, and the Special Edition's three cards."""

from functools import partial

import pytest

import petlab
from tests.games.mewmew.tables import asides, hand, leader, menu, play, playable, refusing_rule, sizes, table

special = partial(table, special_edition=True)


@pytest.mark.rule("stampede", "stampede-lock", "stampede-any-rank")
@pytest.mark.parametrize("element", ["Tree", "Fire", "Water", "Energy"])
def test_a_stampede_turns_play_around_and_calls_for_its_element(element):
    mice = ["Tree Mouse", "Fire Mouse", "Water Mouse", "Energy Mouse"]
    game = table(mice, [f"{element} Stampede", "Trap"], on="Fire Tiger", starting_seat=1)
    game.play(f"play {element} Stampede")
    assert (game.decision.seat, playable(game)) == (0, {f"{element} Mouse"})
    assert play(game, f"play {element} Mouse").decision.seat == 2


def test_a_stampede_skips_nobody_of_two():
    assert play(table(["Fire Stampede", "Trap"], players=2), "play Fire Stampede").decision.seat == 1


@pytest.mark.rule("lock")
def test_a_lock_binds_only_cards_with_an_element():
    free = ["Trap", "Shield", "Scratch", "Hurricane", "Great Crossing", "Water Stampede"]
    assert playable(special([*free, "Fire Stampede", "Woof", "Fire Lion"], on="Water Stampede")) == set(free)
    game = play(table(["Woof", "Fire Lion", "Water Cat"], on="Water Stampede"), "play Woof")
    assert menu(game) == {"bring Water Cat"}
    assert refusing_rule(game, "bring Fire Lion") == "lock"


def test_a_lock_outlasts_draws_until_the_reset():
    game = table(
        ["Water Stampede", "Fire Fox", "Tree Fox"], ["Tree Lion", "Fire Lion"], ["Tree Cat", "Fire Cat"]
    )
    play(game, "play Water Stampede", "draw a card")
    assert menu(game) == {"draw a card"}
    game.play("draw a card")
    assert leader(game) == 0
    assert play(game, "play Fire Fox").decision.seat == 2


@pytest.mark.rule("shield", "tuck", "tuck-beat")
def test_a_tucked_animal_must_be_beaten_by_rank():
    game = table(["Shield", "Tree Monkey", "Trap", "Woof"], ["Tree Fox", "Energy Monkey"], on="Fire Tiger")
    game.play("play Shield")
    assert menu(game) == {"tuck Tree Monkey", "tuck nothing"}
    assert refusing_rule(game, "tuck Trap") == "tuck"
    game.play("tuck Tree Monkey")
    assert (sizes(game)[0], playable(game)) == (2, {"Tree Fox"})


@pytest.mark.rule("tuck-shown")
def test_a_tucked_elephant_falls_to_any_mouse():
    game = table(
        ["Shield", "Fire Elephant", "Trap"], ["Tree Mouse", "Energy Elephant"], elephant_on_elephant=True
    )
    play(game, "play Shield", "tuck Fire Elephant")
    assert playable(game) == {"Tree Mouse"}
    assert game.view(None).board.sanctuary == ("Shield", "Fire Elephant")


@pytest.mark.rule("woof-alone")
def test_woof_needs_a_friend_unless_it_leads():
    assert refusing_rule(table(["Woof", "Trap", "Shield"], on="Fire Fox"), "play Woof") == "woof-alone"
    assert "Woof" in playable(table(["Woof", "Trap", "Shield"]))


@pytest.mark.rule("open-pile")
@pytest.mark.parametrize("moves", [("play Shield", "tuck nothing"), ("play Woof", "no more friends")])
def test_anything_follows_a_lone_shield_or_woof(moves):
    game = play(table(["Shield", "Woof", "Trap"], ["Tree Mouse", "Fire Lion"]), *moves)
    assert playable(game) == {"Tree Mouse", "Fire Lion"}


@pytest.mark.rule("woof", "woof-beat")
def test_woof_brings_friends_of_one_element():
    mine = ["Woof", "Fire Rabbit", "Fire Bear", "Fire Lion", "Water Fox"]
    game = play(table(mine, ["Fire Lion", "Water Tiger", "Fire Wolf"]), "play Woof", "bring Fire Bear")
    assert refusing_rule(game, "bring Water Fox") == "woof"
    play(game, "bring Fire Rabbit", "no more friends")
    assert (sizes(game)[0], playable(game)) == (2, {"Fire Lion"})


@pytest.mark.rule("woof-any-rank")
def test_whether_the_friends_must_beat_the_top():
    mine = ["Woof", "Fire Rabbit", "Fire Lion", "Water Cat"]
    assert menu(play(table(mine, on="Tree Bear"), "play Woof")) == {f"bring {name}" for name in mine[1:]}
    strict = play(table(mine, on="Tree Bear", woof_must_beat=True), "play Woof")
    assert menu(strict) == {"bring Fire Lion"}
    assert menu(play(strict, "bring Fire Lion")) == {"bring Fire Rabbit", "no more friends"}
    assert playable(table(mine, on="Tree Tiger", woof_must_beat=True)) == set()


@pytest.mark.rule("woof-elephant")
def test_an_elephant_among_friends_falls_to_its_own_mouse():
    game = table(["Fire Mouse", "Water Mouse", "Fire Tiger"], on=["Woof", "Fire Elephant", "Fire Mouse"])
    assert playable(game) == {"Fire Mouse"}


@pytest.mark.rule("crossing", "crossing-safe", "crossing-how")
def test_a_great_crossing_swaps_with_anyone_who_has_not_called():
    game = special(
        ["Great Crossing", "Tree Cat", "Fire Cat"], ["Tree Lion"], ["Shield"], on="Fire Fox", called=[1]
    )
    game.play("play Great Crossing")
    assert refusing_rule(game, "swap hands with B") == "crossing-safe"
    game.play("swap hands with C")
    assert (hand(game, 0), hand(game, 2), leader(game)) == ({"Shield"}, {"Tree Cat", "Fire Cat"}, 0)
    assert "B calls Busted on A" in asides(game)
    assert "Tree Cat" not in str(game.view(1).to_dict())


def test_a_great_crossing_needs_a_rival_unless_it_is_the_last_card():
    game = special(["Great Crossing", "Great Crossing"], ["Tree Lion"], players=2, called=[1])
    assert menu(game) == {"draw a card"}
    assert leader(play(game, "draw a card")) == 1
    game = special(["Great Crossing"], ["Tree Lion"], players=2, called=[1])
    assert play(game, "play Great Crossing", "call Woof").outcome.winners == (0,)


@pytest.mark.rule("hurricane", "hurricane-how")
def test_a_hurricane_passes_chosen_cards_on_at_once():
    game = special(
        ["Hurricane", "Tree Cat", "Fire Cat"], ["Tree Lion"], ["Tree Fox", "Fire Fox"], on="Fire Bear"
    )
    play(game, "play Hurricane", "everyone passes a card")
    game.play("give Fire Fox", seat=2)
    play(game, "give Tree Cat", "give Tree Lion")
    assert [hand(game, seat) for seat in range(3)] == [
        {"Fire Cat", "Fire Fox"},
        {"Tree Cat"},
        {"Tree Fox", "Tree Lion"},
    ]
    assert leader(game) == 0
    assert "Tree Lion" not in str(game.view(0).to_dict())
    assert "Tree Lion" in [face.name for face in game.view(1).board.seats[2].hand], "its giver remembers"


def test_a_hurricane_takes_from_the_next_player():
    game = play(
        special(["Hurricane", "Tree Cat"], ["Tree Lion"], ["Tree Fox"]),
        "play Hurricane",
        "everyone takes a card",
    )
    assert [hand(game, seat) for seat in range(3)] == [{"Tree Lion"}, {"Tree Fox"}, {"Tree Cat"}]


@pytest.mark.rule("scratch", "scratch-lead")
def test_a_scratch_resets_the_pile_at_any_time():
    game = special(["Trap", "Tree Cat", "Tree Fox"], ["Scratch", "Fire Fox", "Water Fox"], on="Fire Elephant")
    assert not play(game.copy(), "play Trap").side_moves
    assert leader(play(special(["Scratch", "Tree Fox", "Fire Fox"], on="Fire Elephant"), "play Scratch")) == 0
    game.play("B cuts in with Scratch")
    assert (leader(game), sizes(game)) == (1, [3, 2, 2])


@pytest.mark.rule("scratch-cat", "scratch-victim")
def test_a_cat_scratches_the_last_rival_who_played():
    mine = ["Scratch", "Fire Cat", "Tree Mouse", "Tree Fox", "Water Fox"]
    game = special(mine, ["Trap", "Tree Cat"], ["Shield", "Tree Lion"], on="Fire Elephant")
    assert sizes(play(game.copy(), "play Scratch with Fire Cat")) == [3, 2, 5]
    play(game, "play Tree Mouse", "A cuts in with Scratch and Fire Cat")
    assert (leader(game), sizes(game)) == (0, [2, 2, 5])
    assert sizes(play(special(mine), "play Scratch with Fire Cat")) == [3, 2, 2]


@pytest.mark.rule("woof-any-rank")
def test_a_small_friend_is_told_to_follow_the_one_that_beats_the_top():
    game = table(["Woof", "Fire Rabbit", "Fire Bear", "Tree Cat", "Trap"], on="Tree Fox", woof_must_beat=True)
    with pytest.raises(petlab.IllegalMove, match="Pick the best friend first"):
        play(game, "play Woof", "bring Fire Rabbit")
    assert hand(play(game, "bring Fire Bear", "bring Fire Rabbit"), 0) == {"Tree Cat", "Trap"}
