"""The tuner, on games whose true figures are known."""

import json

import pytest

import petlab
from petlab.analysis.plans import make_plan
from petlab.analysis.progress import progress_of, restore
from petlab.analysis.runs import StudyRun
from petlab.analysis.tuning.study import Tuning
from petlab.cli import main
from tests.analysis.test_runs import finish
from tests.analysis.toys import RAFFLE, eager

# A raffle takes `shortest` + 4.5 turns on average. `luck` changes nothing that matters.
VARY = {"shortest": range(1, 13), "luck": range(4), "Ticket": [2, 3]}
CATCH_UP = "At the start of your turn, if you have the fewest mythicals, gain a stone."


def tune(vary=VARY, targets=None, **more):
    return petlab.tune(RAFFLE, vary, targets or {"turns": (5.8, 7.2)}, **{"games": 600, "fast": True} | more)


@pytest.fixture(scope="module")
def tuned():
    return tune()


def test_it_changes_the_one_thing_that_matters_and_keeps_to_its_budget(tuned):
    assert (tuned.met, tuned.changes, len(tuned.games)) == (True, {"shortest": 2}, 600)
    assert tuned.headline().startswith("Try shortest 5 → 2: that ")
    assert petlab.new_game(RAFFLE, **tuned.best).options.shortest == 2
    assert list(tuned.importance.way["turns"]) == ["more raises it", "may be luck", "may be luck"]
    swings = tuned.importance.swing["turns"]
    assert swings.idxmax() == "shortest" and swings["shortest"] == pytest.approx(11, abs=2.5)


def test_the_figures_come_from_deals_that_the_search_never_saw(tuned):
    seeds = tuned.games.groupby("stage").seed.agg(set)
    assert seeds["search"].isdisjoint(seeds["fresh"])
    shown = tuned.confirmed.iloc[0]
    assert petlab.simulate(RAFFLE, games=shown.games, **tuned.best).games.turns.mean() == shown.value


def test_it_draws_and_saves(tuned):
    assert "What mattered" in tuned._repr_html_() and "On fresh deals" in str(tuned)
    assert len(tuned.chart()["data"][0]["x"]) == 3
    assert sum(len(trace["x"]) for trace in tuned.chart("turns")["data"]) == len(tuned.trials)
    assert len(tuned.to_csv().splitlines()) == 601


def test_a_game_that_is_on_target_is_left_alone():
    result = tune({"shortest": [4, 6]}, {"turns": (7, 12)}, games=200)
    assert (result.changes, result.headline()[:14]) == ({}, "Change nothing")


def test_it_says_so_when_no_variant_meets_the_targets():
    result = tune({"shortest": [3, 8]}, {"turns": 30}, games=100)
    assert (result.met, result.changes) == (False, {"shortest": 8})
    assert result.headline().startswith("No variant that was tried meets the target: the nearest is shortest")


def test_fair_seats_and_a_measure_of_ones_own():
    short = {"short": lambda game: game.turn < 5}
    targets = {"fair_seats": 0.15, "short": (0.25, None)}
    result = tune({"favour": [0], "shortest": [1]}, targets, favour=90, measures=short, games=400)
    assert (result.met, result.changes) == (True, {"favour": 0, "shortest": 1})


@pytest.mark.slow
def test_house_rules_and_card_counts_reach_the_game():
    own = {
        "caught_up": lambda game: len(game.options.house_rules) == 1,
        "snakes": lambda game: game.variant.deck["Snake"].count,
    }
    vary, targets = {"house_rules": [CATCH_UP], "snake": [2]}, {"caught_up": 1, "snakes": 2}
    result = petlab.tune("petopolis", vary, targets, games=50, measures=own, turn_cap=2)
    game = petlab.new_game("petopolis", **result.best)
    assert (game.options.house_rules, game.variant.deck["Snake"].count) == ((CATCH_UP,), 2)
    assert "were stopped before anyone had won" in str(result)


def test_variants_that_the_game_refuses_are_left_out_and_said():
    result = tune({"players": [3], "starting_seat": [2]}, games=50)
    assert len(result.trials) == 3
    assert "refused 1 variant, such as first player seat A → seat C" in str(result)
    assert "starting_seat" not in str(result)


@pytest.mark.parametrize("after", [150, 2500])
def test_ctrl_c_then_storing_then_going_on_gives_the_unbroken_result(after):
    moves = iter(range(10**9))

    def interrupting(view, rng):
        if next(moves) == after:
            raise KeyboardInterrupt
        return view.moves[0]

    with pytest.warns(UserWarning, match="Interrupted"):
        stopped = tune(bots=interrupting, games=400)
    assert not stopped.complete and stopped.best and str(stopped)
    stored = Tuning(make_plan(RAFFLE, {}, 0, bots=eager, fast=True), 400, VARY, {"turns": (5.8, 7.2)})
    restore(stored, json.loads(json.dumps(progress_of(stopped))))
    unbroken = tune(bots=eager, games=400).games
    assert stopped.run().games.equals(unbroken) and stored.run().games.equals(unbroken)


@pytest.mark.slow
def test_workers_give_the_same_result(tuned):
    assert tune(workers=2).to_csv() == tuned.to_csv()


@pytest.mark.slow
def test_dask_and_the_labs_workers_play_every_round():
    from distributed import Client

    alone = tune(games=100).to_csv()
    place = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with Client(processes=False, n_workers=1, threads_per_worker=2, **place) as client:
        assert tune(games=100, workers=client).to_csv() == alone
    study = Tuning(make_plan(RAFFLE, {}, 0, fast=True), 100, VARY, {"turns": (5.8, 7.2)})
    assert finish(StudyRun(study, is_slow=True)).to_csv() == alone


@pytest.mark.parametrize(
    ("vary", "targets", "words"),
    [
        ({"shortst": [1]}, None, "Did you mean 'shortest'"),
        ({"shortest": [99]}, None, "'shortest' cannot be 99"),
        ({"shortest": 3}, None, "a list of 1 to 1,000 values"),
        ({"shortest": range(10**12)}, None, "a list of 1 to 1,000 values"),
        ({"shortest": [5]}, None, "it is 5 already"),
        ({"house_rules": [CATCH_UP]}, None, "no words to write house rules"),
        (VARY, {"turn": 3}, "Did you mean 'turns'"),
        (VARY, {"turns": (9, 3)}, "lower end first"),
        (VARY, {"turns": float("nan")}, "is a number, or a range"),
        (VARY, {"wins_A": 50}, "a share from 0 to 1"),
        (VARY, {"fair_seats": False}, "takes True"),
    ],
)
def test_a_mistake_is_named_before_any_game(vary, targets, words):
    with pytest.raises(petlab.SetupError, match=words):
        tune(vary, targets)


@pytest.mark.parametrize(
    ("target", "status", "words"), [("..3", 0, "Try goal 100 → 1"), ("90", 3, "No variant")]
)
def test_the_command(capsys, target, status, words):
    game = petlab.__path__[0] + "/examples/pig.py"
    with pytest.raises(SystemExit) as ended:
        main(f"tune {game} --vary goal=10..11 --target turns={target} --games 60 --bots heuristic".split())
    assert (ended.value.code, capsys.readouterr().out[: len(words)]) == (status, words)
