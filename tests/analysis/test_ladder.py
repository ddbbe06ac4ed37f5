import pytest

import petlab
from petlab.analysis.ladder import ladder
from tests.bots.toys import NIM, WAGER


def perfect(view):
    return next((move for move in view.moves if move.value == view.board.public["sticks"] % 4), view.moves[0])


def timid(view):
    return view.moves[0]


def twin(view):
    return view.moves[0]


def test_a_stronger_bot_stands_higher():
    result = ladder(NIM, [timid, perfect], deals=10)
    (row,) = result.table.itertuples()
    assert (row.bot, row.against, row.games, row.wins, row.verdict) == ("perfect", "timid", 20, 1, "higher")
    assert 0.5 < row.low < row.high == 1
    assert ladder(NIM, [perfect, timid], deals=10).rungs[0].edge.verdict == "lower"


def test_rotation_cancels_the_luck_of_seat_and_deal():
    # Seat 0 loses three of these games in four, and 400 separate games would leave 5 points either way.
    (rung,) = ladder(WAGER, [timid, twin], deals=200).rungs
    assert rung.wins.value == 0.5
    assert rung.wins.high - rung.wins.low < 0.03


def test_an_even_share_depends_on_the_players():
    (rung,) = ladder(NIM, [timid, twin], players=4, deals=3).rungs
    assert (rung.wins.value, rung.simulation.played) == (0.25, 12)


def test_a_stalled_game_is_shared():
    (rung,) = ladder(NIM, [timid, twin], deals=2, turn_cap=1).rungs
    assert rung.wins.value == 0.5


def test_it_draws_itself_and_says_what_made_it():
    def crafty(view):
        return perfect(view)

    crafty.__name__ = "<b>crafty"
    result = ladder(NIM, ["random", timid, crafty], deals=4, seed=9)
    html = result._repr_html_()
    assert "&lt;b&gt;crafty against timid" in html and "<b>crafty" not in html
    assert "timid against random" in str(result) and "seed 9" in str(result) and "seed 9" in html
    assert list(result.figure().data[0].x) == [rung.wins.value for rung in result.rungs]


def test_it_stops_goes_on_and_exports_like_any_result(tmp_path):
    calls = iter(range(10**6))

    def wary(view):
        if next(calls) == 12:
            raise KeyboardInterrupt
        return perfect(view)

    with pytest.warns(UserWarning, match="Interrupted"):
        result = ladder(NIM, ["random", timid, wary], deals=6)
    first, second = result.table.games
    assert 0 < first == second < 12 and not result.complete and "Stopped early" in result._repr_html_()
    assert result.run().to_csv() == ladder(NIM, ["random", timid, wary], deals=6).to_csv()
    assert (result.played, result.wanted) == (24, 24)
    assert result.games.rung.value_counts().to_dict() == {"1": 12, "2": 12}
    result.to_html(tmp_path / "ladder.html")
    assert "wary against timid" in (tmp_path / "ladder.html").read_text("utf-8")


def test_a_bot_that_crashes_is_reported():
    with pytest.warns(UserWarning, match="crashed"):
        result = ladder(NIM, ["random", lambda view: 1 / 0], deals=2)
    assert "ZeroDivisionError" in str(result) and "ZeroDivisionError" in result._repr_html_()


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"bots": "search"}, "two or more"),
        ({"bots": ["random", "random"]}, "different"),
        ({"bots": ["random", "serch"]}, "Did you mean 'search'"),
        ({"deals": 0}, "deals"),
        ({"sticks": 3}, "Unknown option"),
    ],
)
def test_bad_input_is_refused(given, why):
    with pytest.raises(petlab.SetupError, match=why):
        ladder(NIM, **given)
