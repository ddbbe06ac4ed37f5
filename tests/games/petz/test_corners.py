"""Corners that a rules lawyer would try."""

import json

import pytest

import petlab
from tests.games.petz.tables import READY, board, events, form, keeper, menu, pet, play, shop, table, to_round

HUNGRY = pet("Wormie", "green hunger", "green hunger")


@pytest.mark.rule("experiment", "jukebox", "evaluate")
def test_every_cage_is_set_before_anyones_needs_are_shown():
    game = table(
        keeper(HUNGRY, vegetables=1),
        keeper(pet("Snappy", "red anger", "yellow play", cage="Experimental Cage")),
        keeper(pet("Uni", "yellow play", "purple magic", addon="Jukebox")),
    )
    for seat, move in ((1, "set Experimental Cage to a toy"), (2, "pay 1 gold to set Jukebox to a toy")):
        assert game.decision.seat == seat and not events(game, "need")
        assert [face.name for face in game.view(seat).board.seats[0].plots[0].cards] == [None, None]
        game.play(move)
    assert (game.decision.seat, game.decision.kind) == (0, "feed")
    assert (shop(game, 2).gold, events(game, "set")[1].text) == (2, "C pays 1 gold to set Jukebox to a toy.")


@pytest.mark.rule("shovel", "entry")
def test_a_shop_with_no_pets_may_shovel_before_the_judges_come():
    shovel = keeper({"manure": 2}, artifacts=["Long-Handled Shovel"], judging=True)
    game = table(shovel, round=2, exhibition="Children's Day")
    game.play("clear up to 2 manure with Long-Handled Shovel")
    assert events(game, "award", 0)[0].data["score"] == 2


@pytest.mark.rule("judging")
def test_the_judges_give_nothing_in_round_1():
    game = play(form(table(phase="shopping")), "help the judges")
    assert not shop(game).judging and "no exhibition" in events(game, "judging")[0].text


@pytest.mark.rule("arrivals")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_one_more_imp_is_ready_in_each_of_the_first_rounds(players):
    for dark_alleys, ready in ((True, [1, 2, 3, 4, 5, 5]), (False, [1, 2, 3, 4, 4])):
        for number, count in enumerate(ready, 1):
            game = table(phase="shopping", players=players, round=number, dark_alleys=dark_alleys)
            assert shop(game).arrivals == count


@pytest.mark.rule("freestyle")
def test_freestyle_never_counts_potions():
    game = table(
        keeper(pet("Wormie", "Potion", "Potion", "yellow play")),
        phase="exhibition",
        round=2,
        exhibition="Freestyle",
    )
    assert events(game, "award", 0)[0].data["score"] == 2


@pytest.mark.rule("left-out")
def test_an_imp_sent_to_the_accessory_shop_stays_out():
    game = form(table(phase="shopping", players=4), [2, 1])
    game.play(f"take {board(game).stalls['accessory'][0]}")
    assert (shop(game).imps, shop(game).busy, game.decision.kind) == (4, 2, "send")


@pytest.mark.rule("blocked-stock")
def test_a_blocked_meat_stand_gains_nothing_from_an_unsold_pet():
    game = to_round(petlab.new_game("petz", players=3, seed=1), 2)
    assert "meat" in board(game).blocked and board(game).stands["meat"] == (0, 0, 0)
    assert "The meat stand is blocked" in events(game, "retire")[0].text


@pytest.mark.rule("groups")
def test_a_rival_learns_nothing_from_how_groups_were_formed():
    def seen_after(*moves):
        game = petlab.new_game("petz", players=3, seed=4)
        for move in (*moves, READY):
            game.play(move, seat=1)
        return json.dumps(game.view(0).to_dict())

    assert seen_after("new group of 1 imp") == seen_after(
        "new group of 2 imps", "add 1 gold", "new group of 1 imp"
    )


def test_gold_before_a_group_is_refused_with_the_reason():
    game = table(phase="shopping")
    assert "add 3 gold" not in menu(game)
    with pytest.raises(petlab.IllegalMove, match="Start a group first"):
        game.play("add 3 gold")
