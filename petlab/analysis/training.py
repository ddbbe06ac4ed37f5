"""Trains a bot for any game by self-play, and measures it as it learns."""

import time
import warnings
from math import isfinite, isnan
from typing import Any

from petlab.analysis.plans import Plan, settled_seed
from petlab.analysis.simulation import Simulation
from petlab.bots.choosing import BotChoice, find_bot
from petlab.bots.features import encodings
from petlab.bots.judging import score_span
from petlab.bots.learning import Learner
from petlab.bots.trained import CurvePoint, Schooling, TrainedBot
from petlab.engine import GameDefinition, SetupError
from petlab.engine.errors import is_within, shorten, whole
from petlab.engine.variant import Variant
from petlab.games.starting import Cards, make_variant

USUAL_SECONDS = 180
MAX_SECONDS = 7 * 24 * 3600
MAX_GAMES = 100_000_000
CHECKPOINTS = 10
EXAM_SHARE = 0.12  # of the budget, for all checkpoints together
EXAM_DEALS = 200


class _Budget:
    def __init__(self, seconds: float | None, games: int | None) -> None:
        if seconds is not None and games is not None:
            raise SetupError("Give `seconds` or `games`, not both.")
        if seconds is not None and not (is_within(seconds, 0, MAX_SECONDS) and seconds):
            raise SetupError(
                f"`seconds` is a number above 0 and up to {MAX_SECONDS:,}, not {shorten(seconds)}."
            )
        self.games = None if games is None else whole(games, "`games`", 1, MAX_GAMES)
        self._seconds = seconds or USUAL_SECONDS

    def spent(self, games: int, since: float) -> float:
        """The share of the budget that so many games, begun at that time, have taken."""
        return games / self.games if self.games else (time.monotonic() - since) / self._seconds


def train(
    game: str | GameDefinition,
    players: int | None = None,
    *,
    seconds: float | None = None,
    games: int | None = None,
    against: BotChoice | None = None,
    seed: int | None = 0,
    deck: Cards = None,
    progress: bool = True,
    **options: Any,
) -> TrainedBot:
    """Teach a bot a game by self-play, for three minutes. Ctrl-C keeps what it has learnt so far.

    seconds: train for this long instead.
    games: or for this many games, which gives the same bot each time.
    against: whom its learning curve is measured against. Left out, the heuristic, or else the random bot.
    """
    from threadpoolctl import threadpool_limits
    from tqdm import tqdm

    start, budget, seed = time.monotonic(), _Budget(seconds, games), settled_seed(seed)
    variant = make_variant(game, players, options, deck)
    if against is None:
        against = "heuristic" if variant.definition.heuristic else "random"
    find_bot(against, variant.definition)
    bot = _untrained(variant)
    exam = Plan(variant, (bot, *[against] * (variant.players - 1)), seed, rotate=True, fast=True)
    bot.schooling.against = exam.labels[-1] if variant.players > 1 else "nobody"
    learner, schooling, due = Learner(variant, bot, seed), bot.schooling, 0.0

    look = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    # The network is so small that threads would only get in each other's way.
    with tqdm(total=100, bar_format=look, disable=not progress, leave=False) as bar, threadpool_limits(1):
        try:
            while (spent := budget.spent(schooling.games, start)) < 1 or not schooling.games:
                if spent >= due:
                    _examine(bot, exam, budget)
                    due = (int(spent * CHECKPOINTS) + 1) / CHECKPOINTS
                learner.play(min(spent, 1))
                if (percent := min(int(100 * spent), 100)) > bar.n:
                    bar.set_postfix_str(_standing(schooling), refresh=False)
                    bar.update(percent - bar.n)
        except KeyboardInterrupt:
            warnings.warn(f"Interrupted. The bot has learnt from {schooling.games:,} games.", stacklevel=2)
        else:
            learner.learn()
            _examine(bot, exam, budget)
    return bot


def _untrained(variant: Variant) -> TrainedBot:
    definition = variant.definition
    schooling = Schooling(
        game=definition.name,
        players=variant.players,
        deck=variant.deck.digest,
        options=variant.options.model_dump(mode="json", exclude_defaults=True),
        scores=score_span(variant) if definition.payoff == "score" else None,
        against="",
    )
    return TrainedBot(schooling, *encodings(variant), layers=())


def _examine(bot: TrainedBot, plan: Plan, budget: _Budget) -> None:
    """Add a point to the curve. Every exam is on the same deals, and the bot learns nothing from them."""
    exam, start = Simulation(plan, EXAM_DEALS * plan.per_deal), time.monotonic()
    for deal in exam.deals_left():
        exam.take(exam.task()(deal))
        if deal and budget.spent(exam.played, start) >= EXAM_SHARE / CHECKPOINTS:
            break
    if exam.errors:
        warnings.warn(exam.trouble(), stacklevel=3)
    found = (exam.bot_scores() if bot.schooling.scores else exam.bot_results()).get(plan.labels[0])
    if found and not isnan(found.value):
        bounds = [bound if isfinite(bound) else found.value for bound in found]
        bot.schooling.curve.append(CurvePoint(bot.schooling.games, *bounds))


def _standing(schooling: Schooling) -> str:
    words = f"{schooling.games:,} games"
    if not schooling.curve:
        return words
    result = schooling.curve[-1].result
    does = f"scores {result:.3g}" if schooling.scores else f"wins {result:.0%}"
    return f"{words}, {does} against {schooling.against}"
