from dataclasses import replace

import pytest

import petlab
from petlab.analysis.deck_check import check_deck
from petlab.analysis.rollouts import win_chances
from petlab.bots.loop import Observer
from petlab.bots.seating import Seating
from petlab.engine import Move
from petlab.games import find_game, game_names


def cheat(view, rng):
    return Move("win")


class Diary(Observer):
    def __init__(self, game):
        self.game, self.lengths, self.moves = game, [], []

    def before_move(self):
        self.lengths.append(len(self.game.steps))

    def after_move(self, seat, move):
        self.moves.append((seat, move))


@pytest.mark.parametrize("name", game_names())
def test_a_run_makes_the_moves_that_single_steps_would(name):
    run, stepped = (petlab.new_game(name, players=3, seed=4) for _ in range(2))
    lineup = ["random", "heuristic", "random"]
    Seating(run.variant, lineup, 1).run(run, limit=60)
    bots = Seating(stepped.variant, lineup, 1)
    for _ in range(60):
        bots.step(stepped)
    assert run.steps == stepped.steps != []


def test_an_observer_sees_each_move_as_the_record_has_it():
    game = petlab.new_game("petopolis", players=2, seed=7)
    diary = Diary(game)
    Seating(game.variant, lambda view: "collect stones", 0).run(game, diary, until=lambda: game.turn == 3)
    assert diary.lengths == [0, 1]
    assert diary.moves == game.steps


def test_play_out_tells_a_listener_once_and_only_if_a_bot_moved():
    game, heard = petlab.new_game("petopolis", players=2, seed=7), []
    game.subscribe(lambda: heard.append(game.outcome))
    petlab.play_out(game, [None, "random"])
    petlab.play_out(game)
    assert heard == [game.outcome] != [None]


def test_every_route_refuses_an_illegal_move():
    game = petlab.new_game("petopolis", players=2, seed=7)
    for route in (lambda: petlab.play_out(game, cheat), lambda: win_chances(game, 1, cheat)):
        with pytest.raises(petlab.IllegalMove, match="'win' is not a move now"):
            route()
    for fast in (False, True):
        with pytest.warns(UserWarning, match="'win' is not a move now"):
            petlab.simulate("petopolis", games=1, bots=cheat, fast=fast)
    cheating = replace(find_game("petopolis"), heuristic=cheat)
    findings = check_deck(cheating, cheating.stock, games=4, players=2, seed=1).findings
    assert any("'win' is not a move now" in finding.words for finding in findings)
