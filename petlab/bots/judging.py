"""Turns a position into each seat's chance of winning, or its score's place in the usual span."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from math import isclose, log, sqrt
from typing import Any
from weakref import WeakKeyDictionary

from petlab.bots.loop import Observer
from petlab.bots.odds import softmax
from petlab.bots.random_play import random_bot
from petlab.bots.rollout_bots import RolloutBots
from petlab.engine import GameDefinition, State
from petlab.engine.game import Game
from petlab.engine.variant import Variant

PRACTICE_MOVES = 1000
# How much a usual lead may be worth in log-odds. A few games say little, so the middle is preferred.
STEEPNESSES = [0.8 * 1.25**step for step in range(-8, 9)]

_scales: WeakKeyDictionary[GameDefinition, dict[tuple[int, str, str], float]] = WeakKeyDictionary()
_last_scale: WeakKeyDictionary[Variant, float] = WeakKeyDictionary()


def judge(state: State[Any, Any]) -> Sequence[float]:
    """Scores that are chances already are taken at their word, and any others are scaled."""
    if state.variant.definition.payoff == "score":
        return _judge_scores(state)
    if state.outcome is not None:
        return state.payoffs()
    evaluate = state.variant.definition.evaluate
    if evaluate is None:
        return [1 / state.players] * state.players
    scores = evaluate(state)
    return scores if are_chances(scores) else softmax(scores, _scale(state.variant))


def _judge_scores(state: State[Any, Any]) -> Sequence[float]:
    """Scores go onto the scale of chances by a straight line, so the best mean score stays the best."""
    evaluate = state.variant.definition.evaluate
    if state.outcome is None and evaluate is None:
        return [0.5] * state.players
    low, high = score_span(state.variant)
    scores = evaluate(state) if evaluate and state.outcome is None else state.payoffs()
    return [(score - low) / (high - low) for score in scores]


@lru_cache(maxsize=32)
def score_span(variant: Variant) -> tuple[float, float]:
    """The scores that count as 0 and 1: the extremes of some practice games. Others may lie outside."""
    scores = [score for game, _ in _practice_games(variant) for score in game.state.payoffs()]
    return min(scores), max(scores) if max(scores) > min(scores) else min(scores) + 1


def are_chances(scores: Sequence[float]) -> bool:
    return all(score >= 0 for score in scores) and isclose(sum(scores), 1)


def _scale(variant: Variant) -> float:
    if variant not in _last_scale:
        known = _scales.setdefault(variant.definition, {})
        key = variant.players, variant.deck.digest, variant.options.model_dump_json()
        if key not in known:
            known[key] = _fitted_scale(variant)
        _last_scale[variant] = known[key]
    return _last_scale[variant]


def _fitted_scale(variant: Variant) -> float:
    """What a point of `evaluate` is worth: the scale that best foretells some practice games."""
    games = _practice(variant)
    gaps = [score - sum(scores) / len(scores) for seen, _ in games for scores in seen for score in scores]
    usual_lead = sqrt(sum(gap**2 for gap in gaps) / max(len(gaps), 1)) or 1.0

    def fit(steepness: float) -> float:
        total = -2 * log(steepness / STEEPNESSES[len(STEEPNESSES) // 2]) ** 2
        for seen, winners in games:
            for scores in seen if winners else ():
                chances = softmax(scores, steepness / usual_lead)
                total += log(sum(chances[seat] for seat in winners) + 1e-9) / len(seen)
        return total

    return max(STEEPNESSES, key=fit) / usual_lead


class _TurnScores(Observer):
    """Notes the scores as each turn begins."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.by_turn: dict[int, Sequence[float]] = {}

    def before_move(self) -> None:
        game = self.game
        if game.turn not in self.by_turn and (evaluate := game.definition.evaluate):
            self.by_turn[game.turn] = list(evaluate(game.state))


def _practice(variant: Variant) -> list[tuple[list[Sequence[float]], tuple[int, ...]]]:
    """For each of a few fixed games, the scores as each turn began, and the winners."""
    return [
        (list(scores.by_turn.values()), game.outcome.winners if game.outcome else ())
        for game, scores in _practice_games(variant)
    ]


def _practice_games(variant: Variant) -> Iterator[tuple[Game, _TurnScores]]:
    bots, moves_left = RolloutBots(variant, variant.definition.heuristic or random_bot), PRACTICE_MOVES
    seeds = count()
    while moves_left > 0:
        game = Game(variant, next(seeds), log=False)
        scores = _TurnScores(game)
        bots.restart(game.seed)
        moves_left -= 1  # the deal
        bots.run(game, scores, limit=moves_left)
        moves_left -= bots.decisions
        yield game, scores
