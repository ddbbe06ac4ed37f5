"""Games that end with scores, bots that play for them, and measures of one's own."""

import pickle
from dataclasses import replace

import pytest

import petlab
from petlab.engine import GameDefinition, Move, Rule, State, leaders


class Wager(State):
    def set_up(self):
        pass


def wager(state):
    """A sure point wins every time. A gamble brings 9 or -3: it wins half as often, and is worth 3."""
    turn = state.begin_turn(0, "bet")
    move = yield state.ask("bet", 0, "Which?", [Move("sure"), Move("gamble")], rule="bet")
    scores = [1 if move.verb == "sure" else (9, -3)[state.roll("coin", 2)], 0]
    state.end(leaders(scores), "paid", text="Paid.", rule="bet", cause=turn, scores=scores)


WAGER = GameDefinition(
    name="wager", players=range(2, 3), rules=[Rule("bet", "Bet.")], state=Wager, play=wager
)


def gambled(game):
    return game.steps[0][1].verb == "gamble"


def test_an_outcome_with_scores_is_still_a_pair():
    game = petlab.new_game(WAGER)
    game.play("sure")
    assert game.outcome == ((0,), "paid")
    assert game.outcome.scores == pickle.loads(pickle.dumps(game.outcome)).scores == (1, 0)
    assert game.view(1).to_dict()["outcome"] == {"winners": [0], "reason": "paid", "scores": [1, 0]}


def test_dungeon_petz_scores_its_victory_points():
    game = petlab.play_out(petlab.new_game("petz", 2, seed=1))
    assert game.outcome.scores == tuple(shop.reputation for shop in game.state.shops)


@pytest.mark.parametrize("scores", [[1], "12", [1, None], {0: 1, 1: 2}, [1, float("nan")]])
def test_scores_are_a_number_for_each_seat(scores):
    with pytest.raises(petlab.PetlabError, match="a list of 2 numbers"):
        petlab.new_game(WAGER).state.end([0], "paid", text="Paid.", rule="bet", cause=None, scores=scores)


@pytest.mark.parametrize(("payoff", "best"), [("win", "sure"), ("score", "gamble")])
def test_the_search_plays_for_the_payoff(payoff, best):
    game = replace(WAGER, payoff=payoff)
    chosen = [str(petlab.play_out(petlab.new_game(game, seed=n), "search:400").steps[0][1]) for n in range(9)]
    assert chosen.count(best) >= 7


def test_a_simulation_reports_score_and_margin():
    result = petlab.simulate(replace(WAGER, payoff="score"), games=40, bots=lambda view: "gamble")
    games, means = result.games, result.summary.value
    assert set(zip(games.scores, games.margin, strict=True)) == {((9, 0), 9), ((-3, 0), 3)}
    assert means["margin"] == games.margin.mean() and means["score_B"] == 0
    assert means["score"] == pytest.approx(means["score_A"] / 2)
    assert "margin" not in petlab.simulate("petopolis", games=1).summary.index


def test_a_measure_of_ones_own_is_a_column_and_a_mean():
    own = {"gambled": gambled, "debt": lambda game: -len(game.events) if gambled(game) else None}
    result = petlab.simulate(WAGER, games=30, fast=True, measures=own)
    assert list(result.games.gambled) == [scores != (1, 0) for scores in result.games.scores]
    assert list(result.summary.loc["debt"]) == [-2, -2, -2]
    assert f"{result.games.gambled.mean():.1%}" in str(result)


def test_a_comparison_judges_it_beside_the_usual_ones_or_alone():
    sides = {"bots": lambda view: "sure"}, {"bots": lambda view: "gamble"}
    verdicts = petlab.compare(WAGER, *sides, games=40, measures={"gambled": gambled}).differences.verdict
    assert verdicts["gambled"] == verdicts["margin"] == "higher"
    alone = petlab.compare(WAGER, *sides, games=4, measures=["turns", {"gambled": gambled}])
    assert list(alone.differences.index) == ["turns", "gambled"]


def test_a_faulty_measure_is_named():
    for measures in (["turns"], {"x": 3}, {"seed": gambled}, gambled):
        with pytest.raises(petlab.SetupError, match="measure"):
            petlab.simulate(WAGER, measures=measures)
    for measure, words in ((lambda game: 1 / 0, "raised ZeroDivisionError"), (str, "gave")):
        with pytest.warns(UserWarning, match=f"The measure 'mine' {words}"):
            petlab.simulate(WAGER, games=2, measures={"mine": measure})
