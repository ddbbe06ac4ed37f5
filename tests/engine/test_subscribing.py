import copy
import pickle

import pytest

import petlab


def test_a_listener_hears_each_change_until_it_leaves():
    game, heard = petlab.new_game("petopolis", players=2, seed=7), []
    leave = game.subscribe(lambda: heard.append(len(game.steps)))
    game.play("collect stones")
    with pytest.raises(petlab.IllegalMove):
        game.play("fly away")
    game.undo()
    leave()
    game.play("collect stones")
    assert heard == [1, 0]


@pytest.mark.parametrize(
    "twin_of", [copy.copy, lambda game: game.at(0), lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_has_no_listeners(twin_of):
    game, heard = petlab.new_game("petopolis", players=2, seed=7), []
    game.subscribe(lambda: heard.append("changed"))
    twin_of(game).play("collect stones")
    assert heard == []
