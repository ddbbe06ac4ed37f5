import csv
import io
import warnings
from dataclasses import replace

import pytest

import petlab
from petlab.analysis.rollouts import win_chances
from petlab.analysis.watching import race
from petlab.bots import loop
from petlab.engine import Move
from petlab.games import find_game, game_names
from tests.analysis.toys import GO, RAFFLE, STAY, Charm, charms, clumsy, eager

GAMES = game_names()
BASICS = ["seed", "winners", "reason", "turns", "decisions", "choices"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bots", ["random", pytest.param("heuristic", marks=pytest.mark.slow)])
def test_a_row_is_the_game_that_its_seed_deals_at_either_speed(game, bots):
    result = petlab.simulate(game, games=2, bots=bots, seed=3)
    assert (
        petlab.simulate(game, games=2, bots=bots, seed=3, fast=True)
        .games[BASICS]
        .equals(result.games[BASICS])
    )
    row = result.games.iloc[1]
    again = petlab.play_out(petlab.new_game(game, seed=row.seed), bots)
    assert (*again.outcome, again.turn, len(again.steps)) == tuple(row[BASICS[1:5]])
    assert result.replay(row).steps == again.steps


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_race_and_draws_its_result(game):
    result = petlab.simulate(game, games=2, rollouts=2)
    assert not result.errors
    assert result.games.drama.between(0, 1).all()
    assert "Lead changes" in result._repr_html_()
    assert result.cards.played.sum() > 0


def test_more_games_extend_a_batch_and_another_seed_shares_none():
    few, more, other = (
        petlab.simulate(RAFFLE, games=games, seed=seed) for games, seed in [(5, 1), (9, 1), (9, 2)]
    )
    assert more.rows[:5] == few.rows
    assert not set(more.games.seed) & set(other.games.seed)


@pytest.mark.parametrize("declared", [{"counts_rounds": True}, {"turn_name": "Round"}])
def test_a_game_of_rounds_still_has_waiting(declared):
    two_in_a_round = replace(charms(*(Charm(name=name) for name in "WXYZ")), play=one_round, **declared)
    games = petlab.simulate(two_in_a_round, games=1).games
    assert games[["turns", "waiting", "longest_wait"]].values.tolist() == [[1, 0.5, 1]]


@pytest.mark.parametrize(("game", "label"), [("petopolis", "Go"), ("petz", "Turn")])
def test_what_a_turn_is_called_changes_no_measure(game, label):
    renamed = replace(find_game(game), turn_name=label)
    assert petlab.simulate(renamed, games=1, seed=1).rows == petlab.simulate(game, games=1, seed=1).rows


def one_round(state):
    state.begin_turn(0, "play")
    for seat in (0, 0, 1):
        yield state.ask("act", "play", seat, "Well?", [GO, STAY])
    state.end([0], "lot", "play", None, "Over.")


@pytest.mark.parametrize("turn_name", ["Turn", "Round"])
def test_waiting_elimination_and_chain_depth(turn_name):
    result = petlab.simulate(replace(RAFFLE, turn_name=turn_name), players=2, games=20, knockout=True)
    for row in result.games.itertuples():
        # A chooses in every odd turn. B never does, and is out after turn 2.
        assert row.choices == (row.turns + 1) // 2
        assert row.waiting == pytest.approx((row.turns // 2 + 2) / (2 * row.turns))
        assert row.eliminated == pytest.approx((row.turns - 2) / (2 * row.turns))
        assert (row.longest_wait, row.chain_depth) == (2, 2)


@pytest.mark.slow
def test_chain_depth_is_the_reaction_graphs():
    result = petlab.simulate("petopolis", games=10, seed=1)
    row, depth = result.highlights()["deepest"]
    graph = petlab.reaction_graph(result.replay(row))
    assert depth == max(depth for _, depth in graph.nodes(data="depth")) > 1


def test_card_use_is_out_of_the_turns_when_it_could_be_played():
    result = petlab.simulate(charms(*(Charm(name=name) for name in "WXYZ")), games=600)
    assert set(result.cards.playable) == {600}
    assert result.cards.use.between(0.27, 0.40).all()  # one move in three
    assert (result.cards.high - result.cards.low).between(0.06, 0.09).all()


def test_stalls_are_counted_apart():
    result = petlab.simulate(RAFFLE, games=200, turn_cap=9)  # half of the games take 10 to 14 turns
    stalls = result.endings.loc["turn cap"]
    assert stalls.low < 0.5 < stalls.high
    assert result.summary.value["completed"] == pytest.approx(1 - stalls.share)


@pytest.mark.parametrize("fast", [False, True])
def test_a_turn_that_never_ends_is_a_deadlock(monkeypatch, fast):
    def forever(state):
        yield state.ask("act", "play", 0, "Well?", [GO])

    monkeypatch.setattr(loop, "MAX_DECISIONS", 50)
    endless = replace(RAFFLE, play=forever)
    assert list(petlab.simulate(endless, games=2, fast=fast).games.reason) == ["deadlock"] * 2


def test_a_favoured_seat_is_found():
    seats = petlab.simulate(RAFFLE, players=2, games=600, favour=30).seats
    assert seats.low[0] < 0.65 < seats.high[0]
    assert list(seats.verdict) == ["higher", "lower"]


def test_rotation_cancels_a_seats_edge():
    result = petlab.simulate(RAFFLE, games=60, bots=[eager, "random", "random"], rotate=True, favour=100)
    for _, deal in result.games.groupby("seed"):
        assert sorted(bots.index("eager") for bots in deal.bots) == [0, 1, 2]
    assert list(result.bots.wins) == pytest.approx([1 / 3, 1 / 3])


def test_rotated_games_count_as_their_deals():
    rotated = petlab.simulate(RAFFLE, games=300, bots=[eager, "random", "random"], rotate=True)
    plain = petlab.simulate(RAFFLE, players=3, games=100)
    assert list(rotated.summary.loc["turns"]) == pytest.approx(list(plain.summary.loc["turns"]))


@pytest.mark.parametrize("fast", [False, True])
def test_a_bot_that_raises_is_reported_with_its_seed(fast):
    with pytest.warns(UserWarning, match=r"crashed. The first has seed \d+: ValueError") as caught:
        result = petlab.simulate(RAFFLE, games=30, bots=clumsy, fast=fast)
    crashed = result.games[result.games.reason == "error"]
    assert len(result.games) == 30 > len(crashed) > 0
    assert [fault.seed for fault in result.errors] == list(crashed.seed)
    assert str(crashed.seed.iloc[0]) in str(caught.pop(UserWarning).message)
    assert len(result.replay(crashed.iloc[0]).steps) == crashed.decisions.iloc[0]
    assert "&lt;b&gt;oops" in result._repr_html_()


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("move", [Move("cheat"), None, "fly"])
def test_a_bot_cannot_make_an_illegal_move(move, fast):
    with pytest.warns(UserWarning, match="2 games crashed.*IllegalMove"):
        result = petlab.simulate(RAFFLE, games=2, bots=lambda view: move, fast=fast)
    assert "No game" in str(result)
    assert "No game" in result._repr_html_()


def test_ctrl_c_keeps_the_games_played_and_can_go_on():
    calls = iter(range(10**6))

    def interrupted(view):
        if next(calls) == 100:
            raise KeyboardInterrupt
        return view.moves[0]

    with pytest.warns(UserWarning, match=r"Interrupted. Kept \d+ of 40 games"):
        result = petlab.simulate(RAFFLE, games=40, bots=interrupted)
    whole = petlab.simulate(RAFFLE, games=40, bots=eager)
    assert 0 < len(result.games) < 40
    assert result.rows == whole.rows[: result.played]
    assert "Stopped early" in result._repr_html_()
    assert result.run().rows == whole.rows


def test_a_result_says_what_made_it():
    deck = petlab.load_deck("petopolis").changed("Snake", count=1)
    result = petlab.simulate("petopolis", players=2, games=2, seed=77, deck=deck, hand_size=4)
    for words in ("seed 77", "2 players", "random bots", "hand size 4", deck.digest, "Snake count 4 → 1"):
        assert words in str(result)
        assert words in result._repr_html_()
    assert result.games.attrs["options"]["hand_size"] == 4
    first = next(csv.DictReader(io.StringIO(result.to_csv().decode("utf-8-sig"))))
    assert (first["deck"], first["options"], first["batch_seed"]) == (deck.digest, "hand_size=4", "77")
    assert int(first["seed"]) == result.rows[0].seed < 10**15


def test_replay_takes_any_form_of_row_and_refuses_a_stranger():
    result = petlab.simulate(RAFFLE, games=4)
    rows = [2, result.games.loc[2], list(result.games.itertuples())[2]]
    assert {result.replay(row).seed for row in rows} == {result.rows[2].seed}
    for stranger in (4, "second", petlab.simulate(RAFFLE, games=4, seed=9).games.loc[2]):
        with pytest.raises(petlab.PetlabError, match="row"):
            result.replay(stranger)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"games": 0}, "`games` must be"),
        ({"games": 2.5}, "`games` must be"),
        ({"games": 10**9}, "`games` must be"),
        ({"workers": 0}, "`workers` must be"),
        ({"seed": "one"}, "`seed` must be"),
        ({"bots": "rando"}, "Did you mean 'random'"),
        ({"bots": ["random", None]}, "a bot in every seat"),
        ({"bots": ["random"] * 3, "players": 2}, "a list of 2"),
        ({"rotate": True}, "different bots"),
        ({"fast": True, "rollouts": 5}, "cannot be used with"),
        ({"favor": 3}, "Did you mean 'favour'"),
    ],
)
def test_mistakes_are_named(keywords, words):
    with pytest.raises(petlab.SetupError, match=words):
        petlab.simulate(RAFFLE, **keywords)


def test_win_chances_match_the_odds_and_leave_the_game_alone():
    game = petlab.new_game(RAFFLE, players=2, seed=1, favour=60)
    chances = win_chances(game, rollouts=500, seed=1)
    assert chances == pytest.approx([0.8, 0.2], abs=0.06)
    assert chances == win_chances(game, rollouts=500, seed=1)
    assert not game.steps


def test_noise_is_not_a_lead_change():
    wobble = [[0.8, 0.2], [0.48, 0.52], [0.53, 0.47], [0.47, 0.53]]
    assert race(wobble, winners=[0], rollouts=100).lead_changes == 0
    assert race(wobble, winners=[0], rollouts=100_000).lead_changes == 4


def test_a_settled_game_has_no_race():
    games = petlab.simulate(RAFFLE, games=3, favour=100, rollouts=3).games
    assert games[["lead_changes", "comeback", "drama", "decided_early"]].values.tolist() == [[0, 0, 0, 1]] * 3


def test_one_game_without_cards_still_draws():
    bare = replace(RAFFLE, cards=[])
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert "Seat A wins" in petlab.simulate(bare, games=1)._repr_html_()
