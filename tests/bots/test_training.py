"""A bot for any game: its features, its learning, and its file."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import petlab
from petlab.bots.features import Encoding, view_features
from petlab.bots.learning import Learner
from petlab.bots.search import search_bot
from petlab.engine import Counter, Dice, Move, State, Token
from petlab.engine.spaces import Track
from petlab.games import game_names
from tests.bots.classics import KUHN, PIG, optimal_pig, pig_solution
from tests.bots.toys import NIM

STORED = Path(__file__).parents[1] / "stored" / "bot-1" / "kuhn.json"


@pytest.fixture(scope="module")
def poker_bot():
    return petlab.load_bot(STORED)


def facing_a_bet(card, seat):
    """A hand of Kuhn poker in which that seat holds that card, and must call or fold."""
    deals = (petlab.new_game(KUHN, seed=seed) for seed in range(100))
    game = next(game for game in deals if game.state.cards[game.state.hands[seat][0]].name == card)
    for move in ["bet"] if seat else ["check", "bet"]:
        game.play(move)
    return game


@pytest.mark.parametrize(("card", "right"), [("Jack", "fold"), ("King", "call")])
@pytest.mark.parametrize("seat", [0, 1])
def test_the_search_makes_no_dominated_call_in_kuhn_poker(card, right, seat):
    view = facing_a_bet(card, seat).view(seat)
    assert {str(search_bot()(view, Random(seed))) for seed in range(10)} == {right}


@pytest.mark.parametrize(("card", "call"), [("Jack", -2), ("King", 2)])
def test_a_stored_bot_still_knows_what_a_call_brings(card, call, poker_bot):
    values = poker_bot.values(facing_a_bet(card, 1).view(1))
    assert values == pytest.approx({Move("call"): call, Move("fold"): -1}, abs=0.49)


@pytest.mark.slow
def test_it_learns_to_win_at_nim_and_its_curve_shows_that():
    bot = petlab.train(NIM, games=3000, progress=False)
    game = petlab.new_game(NIM)
    assert str(bot(game.view(0))) == "take 2"
    assert bot.value(game.view(0)) > 0.5 > bot.value(game.view(1))
    assert bot.curve.low.iloc[-1] > bot.curve.high.iloc[0]
    assert "3,000 games" in bot._repr_html_() and "<polyline" in bot._repr_html_()


def test_the_optimal_pig_player_is_right_by_hand():
    # To a goal of 2 any roll but a 1 wins: p = 5/6 + (1 - p)/6.
    assert pig_solution(2)[0][0, 0, 0] == pytest.approx(6 / 7)
    assert str(optimal_pig(petlab.new_game(PIG, goal=2).view(0))) == "roll"


@pytest.mark.slow
def test_a_number_of_games_gives_the_same_bot_and_a_file_keeps_it_exactly(tmp_path):
    for name in "ab":
        bot = petlab.train(PIG, games=30, goal=20, progress=False)
        bot.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    view = petlab.new_game(PIG, goal=20).view(0)
    assert petlab.load_bot(tmp_path / "a").values(view) == bot.values(view)


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_learnt(monkeypatch):
    play = Learner.play

    def interrupted(learner, progress):
        if learner.bot.schooling.games == 5:
            raise KeyboardInterrupt
        play(learner, progress)

    monkeypatch.setattr(Learner, "play", interrupted)
    with pytest.warns(UserWarning, match="learnt from 5 games"):
        bot = petlab.train(NIM, games=100, progress=False)
    assert petlab.play_out(petlab.new_game(NIM), bot).outcome


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"seconds": 0}, "`seconds`"),
        ({"seconds": "long"}, "`seconds`"),
        ({"games": 0}, "`games`"),
        ({"games": 1, "seconds": 1}, "not both"),
        ({"against": "nobody"}, "bot"),
    ],
)
def test_a_bad_budget_or_opponent_is_refused(given, words):
    with pytest.raises(petlab.SetupError, match=words):
        petlab.train(NIM, **given)


def test_it_sits_wherever_a_bot_can(poker_bot):
    by_name, sent = f"trained:{STORED}", pickle.loads(pickle.dumps(poker_bot))
    results = [
        petlab.simulate(KUHN, games=200, bots=[bot, "random"], rotate=True).bots.score.iloc[0]
        for bot in (poker_bot, by_name, sent)
    ]
    assert results[0] == results[1] == results[2] > 0.1
    schooled = replace(KUHN, heuristic=poker_bot, evaluate=poker_bot.evaluate)
    assert petlab.play_out(petlab.new_game(schooled, seed=1), ["heuristic", "search:10"]).outcome


def test_it_refuses_another_game_and_a_missing_file(poker_bot):
    with pytest.raises(petlab.SetupError, match="trained on kuhn"):
        petlab.simulate("mewmew", games=1, bots=poker_bot)
    with pytest.raises(petlab.SetupError, match="No such file"):
        petlab.simulate(KUHN, games=1, bots="trained:nowhere.json")


@pytest.mark.slow
def test_a_saved_bot_plays_without_the_library_that_trained_it():
    program = f"""
import sys, petlab
from tests.bots.classics import KUHN
assert petlab.play_out(petlab.new_game(KUHN), petlab.load_bot({str(STORED)!r})).outcome
assert not {{"sklearn", "scipy", "pandas"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=STORED.parents[3])


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda saved: saved["layers"][0][0].pop(), "layers do not fit"),
        (lambda saved: saved["layers"][1][1].__setitem__(0, float("nan")), "damaged"),
        (lambda saved: saved.update(format=2), "newer petlab"),
        (lambda saved: saved.update(petlab="saved game"), "not a trained bot"),
    ],
)
def test_a_damaged_file_is_refused(damage, words, tmp_path):
    damage(saved := json.loads(STORED.read_bytes()))
    (tmp_path / "bot.json").write_text(json.dumps(saved))
    with pytest.raises(petlab.SaveError, match=words):
        petlab.load_bot(tmp_path / "bot.json")


@pytest.mark.parametrize("name", game_names())
def test_features_do_not_change_when_only_hidden_cards_do(name):
    game, rng = petlab.new_game(name, seed=1), Random(1)
    for _ in range(12):
        game.play(rng.choice(game.decision.moves))
    seat = game.decision.seat
    twin = game.redeal(seat, seed=2)
    assert view_features(game.view(seat)) == view_features(twin.glance(seat))
    assert list(game.state.zones()) != list(twin.state.zones())


def test_components_are_read_from_the_viewers_seat_on():
    class Race(State):
        def set_up(self):
            self.sticks, self.die, self.coins, self.road = (
                6,
                Dice("die"),
                Counter("coins", seats=2),
                Track("road", 9),
            )
            self.die.values, self.coins[1] = [4], 7
            self.road.advance(Token(0), 3)

    found = view_features(petlab.new_game(replace(NIM, state=Race)).view(1))
    expected = {
        "sticks": 6,
        "die 0": 4,
        "coins seat+0": 7,
        "coins seat+1": 0,
        "road progress seat+1 token": 3,
    }
    assert expected.items() <= found.items()


def test_a_vector_stays_within_bounds():
    encoding = Encoding.fitted([{"gold": 2}, {"gold": -2}])
    assert [encoding.vector({"gold": gold})[0] for gold in (2, 900, -900)] == [1, 10, -10]
