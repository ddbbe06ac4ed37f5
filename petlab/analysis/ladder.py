"""Which bot is stronger: each plays the one below it, from every seat of the same deals."""

from collections.abc import Sequence
from itertools import pairwise
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from petlab.analysis.batches import Workers
from petlab.analysis.estimates import Difference, Estimate, difference
from petlab.analysis.matched import MatchedStudy
from petlab.analysis.numbers import interval, number, verdict
from petlab.analysis.plans import Plan, make_plan, settled_seed
from petlab.analysis.rollouts import scores
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import frame
from petlab.bots.choosing import BotChoice, named_bots
from petlab.engine import GameDefinition, SetupError
from petlab.engine.errors import whole
from petlab.games.starting import Cards, make_variant

if TYPE_CHECKING:
    from pandas import DataFrame

TOLERANCE = 0.02
MAX_DEALS = 500_000


class Rung(NamedTuple):
    """One bot against a table of another. `simulation` has the games."""

    bot: str
    against: str
    wins: Estimate
    edge: Difference  # over an even share
    simulation: Simulation


def rung_of(simulation: Simulation) -> Rung:
    """How the first bot of a rotated simulation did. A game that nobody wins is shared by all."""
    plan, players = simulation.plan, simulation.plan.variant.players
    even, edges = 1 / players, np.zeros(simulation.played)
    for place, row in enumerate(simulation.rows):
        won = scores(row.winners or range(players), players)[plan.order(place).index(0)]
        edges[place] = nan if row.error else won - even
    # The games of a deal are linked, so the interval comes from how whole deals differ.
    edge = difference(edges, "rate", TOLERANCE, per_deal=players, scale=1 - even)
    wins = Estimate(even + edge.value, max(even + edge.low, 0.0), min(even + edge.high, 1.0))
    return Rung(plan.labels[0], plan.labels[1], wins, edge, simulation)


class Ladder(MatchedStudy):
    """The result of `ladder`. It draws itself in a notebook. `played` counts the games of every rung."""

    kind = "ladder"
    side = "rung"

    def __init__(self, plans: Sequence[Plan], games: int) -> None:
        super().__init__({str(rung): plan for rung, plan in enumerate(plans, 1)}, games, base="1")
        self.wanted = games * len(plans)
        self.even = 1 / self.plan.variant.players

    @property
    def played(self) -> int:
        return self.played_each * len(self.variants)

    @property
    def wanted_each(self) -> int:
        return self.wanted // len(self.variants)

    @property
    def rungs(self) -> list[Rung]:
        return [rung_of(simulation) for simulation in self.variants.values()]

    @property
    def table(self) -> "DataFrame":
        """A row for each rung."""
        return frame(
            {"bot": bot, "against": against, "games": games.played}
            | {"wins": wins.value, "low": wins.low, "high": wins.high, "verdict": edge.verdict}
            for bot, against, wins, edge, games in self.rungs
        )

    def question(self) -> str:
        return "Does each bot beat the one below?"

    def headline(self) -> str:
        said = (
            f"{rung.bot} bot wins {number(rung.wins.value, 'rate')} against {rung.against}"
            for rung in self.rungs
        )
        return f"The {', and the '.join(said)}."

    def lines(self) -> list[list[str]]:
        return [["", "Games", "Wins", "95% interval", "Against an even share"]] + [
            [
                f"{bot} against {against}",
                f"{games.played:,}",
                number(wins.value, "rate"),
                interval(wins, "rate"),
                verdict(edge),
            ]
            for bot, against, wins, edge, games in self.rungs
        ]


def ladder(
    game: str | GameDefinition,
    bots: Sequence[BotChoice] | None = None,
    players: int | None = None,
    deals: int = 20,
    seed: int | None = 0,
    workers: Workers = 1,
    *,
    deck: Cards = None,
    progress: bool = False,
    **options: Any,
) -> Ladder:
    """Seat each bot at a table of the bot before it. Other keywords are the game's options.

    bots: weakest first. Left out, they are random, heuristic and search.
    players: the fewest that the game takes, if left out.
    deals: each is played once for each seat.

    >>> rung, = ladder("mewmew", ["random", "heuristic"], deals=20).rungs
    >>> rung.bot, rung.simulation.played, rung.edge.verdict
    ('heuristic', 40, 'higher')
    """
    definition = make_variant(game, players, options, deck).definition
    players = max(definition.players[0], 2) if players is None else players
    bots = list(named_bots(definition)) if bots is None else bots
    if not isinstance(bots, list | tuple) or len(bots) < 2 or any(one == two for one, two in pairwise(bots)):
        raise SetupError("A ladder needs a list of two or more different bots, weakest first.")
    if players < 2:
        raise SetupError("A ladder needs two or more players.")
    seed, games = settled_seed(seed), whole(deals, "`deals`", 1, MAX_DEALS) * players
    plans = [
        make_plan(game, options, seed, players, deck, [bot, *[below] * (players - 1)], rotate=True, fast=True)
        for below, bot in pairwise(bots)
    ]
    return Ladder(plans, games).run(workers, progress)
