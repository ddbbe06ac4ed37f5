"""The ladder's audit, on games whose true answers are known."""

from dataclasses import replace
from statistics import mean

import pytest

from tests.benchmarks.audit import audit
from tests.bots.toys import GOOD_SNATCH, NIM, WAGER


def first(view, rng):
    return view.moves[0]


def last(view, rng):
    return view.moves[-1]


def test_the_heuristic_gains_nothing_on_itself_even_if_it_plays_by_chance():
    def any_move(view, rng):
        return rng.choice(view.moves)

    game = replace(NIM, heuristic=any_move)
    assert [audit(game, any_move, 2, deal, seed=1, rollouts=2).gains for deal in range(6)] == [[]] * 6


def test_a_better_bet_gains_its_odds_whatever_the_top_card_is():
    # Three cards in four are duds, so betting on one wins 0.75 where the prize wins 0.25.
    games = [audit(replace(WAGER, heuristic=first), last, 2, deal, 1, 100) for deal in range(0, 24, 2)]
    assert {game.won for game in games} == {0, 1}
    assert mean(sum(game.gains) for game in games) == pytest.approx(0.5, abs=0.08)
    assert min(sum(game.gains) for game in games) > 0.2


def test_gains_add_up_to_the_edge():
    # Taking one stick at a time, seat 0 loses. Taking all it may, it leaves 3, meets 2 and wins.
    assert audit(replace(NIM, heuristic=first), last, 2, 0, 1, 1) == ([0, 1], 1)


def test_a_chance_to_cut_in_that_is_let_pass_is_a_loss():
    def snatcher(view, rng):
        return next((move for move in view.moves if move.verb == "snatch"), view.moves[0])

    assert audit(replace(GOOD_SNATCH, heuristic=snatcher), first, 2, 1, 1, 1) == ([-1], 0)
