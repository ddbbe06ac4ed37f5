"""A plan settles a batch of bot games, so that any one of them can be played alone, in any process."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from petlab.analysis.answers import Pair, answers
from petlab.analysis.rollouts import MAX_ROLLOUTS
from petlab.analysis.watching import Pace, PaceObserver, Race, RaceObserver, race
from petlab.bots.choosing import BotChoice, find_bot
from petlab.bots.loop import BotLoop
from petlab.bots.random_play import random_bot
from petlab.bots.seating import Lineup, Seating
from petlab.engine import GameDefinition, SetupError
from petlab.engine.chance import stable_hash
from petlab.engine.definition import Bot
from petlab.engine.errors import PetlabError, shorten, whole
from petlab.engine.game import Game
from petlab.engine.outcome import Outcome
from petlab.engine.variant import Variant
from petlab.games.starting import Cards, make_variant

ERROR = "error"
DEADLOCK = "deadlock"
SEED_BITS = 48  # a spreadsheet keeps only 15 digits

# By name, functions of a finished game. Each gives a number, yes or no, or None to leave that game out.
OwnMeasures = Mapping[str, Callable[[Game], Any]]


class Row(NamedTuple):
    """What is kept of a game."""

    seed: int
    winners: tuple[int, ...]
    reason: str
    turns: int
    decisions: int
    choices: int
    players: int
    pace: Pace | None = None
    race: Race | None = None
    error: str = ""
    scores: tuple[float, ...] | None = None
    measured: tuple[float | None, ...] = ()  # by the plan's own measures

    @property
    def margin(self) -> float | None:
        return Outcome(self.winners, self.reason, self.scores).margin


_COLUMNS = {*Row._fields, *Pace._fields, *Race._fields, "completed", "bots", "variant", "batch_seed"}


class Played(NamedTuple):
    """The games of one deal, and for each card the turns when it was played and when it could have been."""

    rows: list[Row]
    use: dict[str, list[int]]
    answers: dict[int, list[Pair]]  # by the game's number


@dataclass(frozen=True)
class Plan:
    variant: Variant
    bots: tuple[BotChoice, ...]
    seed: int
    rotate: bool = False
    fast: bool = False
    rollouts: int = 0
    measures: OwnMeasures = field(default_factory=dict, hash=False)
    until_settled: bool = False  # the games may stop early, so intervals must hold at any time

    @property
    def per_deal(self) -> int:
        return self.variant.players if self.rotate else 1

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each bot's name. Different bots never share one."""
        labels: list[str] = []
        for bot in self.bots:
            name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
            first = self.bots.index(bot)
            if first < len(labels):
                name = labels[first]
            elif name in labels:
                name = f"{name} {first + 1}"
            labels.append(name)
        return tuple(labels)

    @cached_property
    def _found(self) -> list[Bot]:
        return [find_bot(bot, self.variant.definition) for bot in self.bots]

    def deal_seed(self, deal: int) -> int:
        return stable_hash("deal", self.seed, deal) % (1 << SEED_BITS)

    def order(self, number: int) -> Sequence[int]:
        """Which of the bots sits in each seat, in the game of that number."""
        places = range(self.variant.players)
        if not self.rotate:
            return places
        deal, shift = divmod(number, self.per_deal)
        # Each deal has its own ring, since it can matter who sits next to whom.
        ring = sorted(places, key=lambda place: stable_hash("ring", self.seed, deal, place))
        return ring[shift:] + ring[:shift]

    def lineup(self, number: int) -> list[Bot]:
        return [self._found[place] for place in self.order(number)]

    def play_deal(self, deal: int, games: int) -> Played:
        """Play a deal once, or once for each rotation, short of game number `games`."""
        played = Played([], {}, {})
        for number in range(deal * self.per_deal, min((deal + 1) * self.per_deal, games)):
            played.rows.append(self._play(number, played))
        return played

    def replay(self, number: int) -> Game:
        """The game of that number, as far as it got."""
        game = Game(self.variant, self.deal_seed(number // self.per_deal))
        bots = BotLoop(self.variant, self.lineup(number), game.seed)
        with suppress(Exception):  # its row reports the fault
            bots.run(game, apply=game.apply_or_undo)
        return game

    def _play(self, number: int, played: Played) -> Row:
        """Play one game, and add to `played` the cards that it used and those that answered."""
        seed, lineup = self.deal_seed(number // self.per_deal), self.lineup(number)
        bots, game, error = BotLoop(self.variant, lineup, seed), None, ""
        measured: tuple[float | None, ...] = ()
        try:
            if self.fast:
                # A measure may read the log. So may any other bot, which would play differently without it.
                is_read = bool(self.measures) or any(bot is not random_bot for bot in lineup)
                game = Game(self.variant, seed, log=is_read)
                bots.run(game)
            else:
                game = Game(self.variant, seed)
                pace, lead = PaceObserver(game), RaceObserver(game, self.rollouts)
                bots.run(game, *([lead, pace] if self.rollouts else [pace]))
            if self.measures:
                measured = tuple(_measure(game, *measure) for measure in self.measures.items())
        except Exception as fault:
            error = describe_fault(fault)
        scores = game.outcome.scores if game and game.outcome and not error else None
        counts = bots.decisions, bots.choices, len(lineup)
        row = Row(seed, *_ending(game, error), *counts, error=error, scores=scores, measured=measured)
        if self.fast or error:
            return row

        for card, (used, playable) in pace.card_use().items():
            sums = played.use.setdefault(card, [0, 0])
            sums[:] = sums[0] + used, sums[1] + playable
        assert game is not None
        played.answers[number] = [one.pair for one in answers(game.events, game.definition.reactions)]
        run_of_play = race(lead.chances, row.winners, self.rollouts) if lead.chances else None
        return row._replace(pace=pace.pace(), race=run_of_play)


def _measure(game: Game, name: str, measure: Callable[[Game], Any]) -> float | None:
    try:
        value = measure(game)
    except Exception as fault:
        raise PetlabError(f"The measure {name!r} raised {describe_fault(fault)}") from fault
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, int):
        return value
    if not isinstance(value, Real):
        raise PetlabError(f"The measure {name!r} gave {shorten(value, 40)}, which is not a number.")
    return float(value)


def describe_fault(fault: Exception) -> str:
    return " ".join(f"{type(fault).__name__}: {fault}".split())[:300]


def _ending(game: Game | None, error: str) -> tuple[tuple[int, ...], str, int]:
    if game is None or error:
        return (), ERROR, game.turn if game else 0
    return (*game.outcome, game.turn) if game.outcome else ((), DEADLOCK, game.turn)


def settled_seed(seed: int | None) -> int:
    return secrets.randbits(31) if seed is None else whole(seed, "`seed`", 0, 2**64)


def make_plan(
    game: str | GameDefinition,
    options: Mapping[str, Any],
    seed: int,
    players: int | None = None,
    deck: Cards = None,
    bots: Lineup = "random",
    rotate: bool = False,
    fast: bool = False,
    rollouts: int = 0,
    measures: OwnMeasures | None = None,
    until_settled: bool = False,
) -> Plan:
    """Check everything before any game is played."""
    if players is None and isinstance(bots, list | tuple):
        players = len(bots)
    variant = make_variant(game, players, options, deck)
    if None in Seating(variant, bots, seed).bots:
        raise SetupError("A simulation needs a bot in every seat.")
    lineup: Any = (bots,) * variant.players if isinstance(bots, str) or callable(bots) else tuple(bots)
    rollouts = whole(rollouts, "`rollouts`", 0, MAX_ROLLOUTS)
    if fast and rollouts:
        raise SetupError("`fast` keeps only how each game ended, so it cannot be used with `rollouts`.")
    if rotate and all(bot == lineup[0] for bot in lineup):
        raise SetupError("`rotate` needs a list of different bots: identical ones would repeat each game.")
    own = checked_measures(measures)
    return Plan(variant, lineup, seed, bool(rotate), bool(fast), rollouts, own, bool(until_settled))


def checked_measures(measures: object) -> OwnMeasures:
    if measures is None:
        return {}
    if not isinstance(measures, Mapping) or not all(
        isinstance(name, str) and name.strip() and callable(measure) for name, measure in measures.items()
    ):
        raise SetupError(
            "`measures` names functions of a finished game, such as {'moves': lambda game: len(game.steps)}."
        )
    if taken := [name for name in measures if name in _COLUMNS]:
        raise SetupError(f"Every result has a column {taken[0]!r} already. Give your measure another name.")
    return dict(measures)
