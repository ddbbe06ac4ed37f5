"""A bot's share of wins against the heuristic, from far fewer games than counting wins would take.

Whenever the bot leaves the heuristic's move, heuristic bots play both moves out on the true hands and
fresh shuffles. On average, a game's gains add up to exactly the bot's edge over an even share: this is
the performance difference lemma of Kakade and Langford (2002). The bot sees nothing of these rollouts.
"""

from copy import copy
from typing import NamedTuple

import petlab
from petlab.analysis.rollouts import scores
from petlab.bots.rollout_bots import RolloutBots
from petlab.engine import PASS
from petlab.engine.chance import stable_hash


class Audit(NamedTuple):
    """One game."""

    gains: list[float]  # in chance of winning, for each move that was not the heuristic's
    won: float


def share(outcome, seat, players):
    return scores(outcome.winners or range(players), players)[seat]


def played_out(game, question, move, seed, known_to="all"):
    playout, seat = game.sample(known_to, seed), question.seat
    bots = RolloutBots(game.variant, game.definition.heuristic)
    bots.restart(seed)
    if question.kind == "side" and move == PASS:
        bots.let_pass(playout, seat)
    else:
        playout.apply(seat, bots.timed(playout, seat, move) if question.timed else move)
    bots.run(playout)
    return share(playout.outcome, seat, game.players)


def audit(name, bot, players, deal, seed, rollouts):
    """Play one deal, with the bot in the seat whose turn it is to have it."""
    game = petlab.new_game(name, players=players, seed=stable_hash(seed, deal) % 2**31)
    seat, gains = deal % players, []

    def audited(view, rng):
        usual, question = game.definition.heuristic(view, copy(rng)), view.decision
        if (move := bot(view, rng)) != usual:
            seeds = [stable_hash("audit", game.seed, len(gains), number) for number in range(rollouts)]
            gaps = [
                played_out(game, question, move, one) - played_out(game, question, usual, one)
                for one in seeds
            ]
            gains.append(sum(gaps) / rollouts)
        return move

    petlab.play_out(game, [audited if other == seat else "heuristic" for other in range(players)])
    return Audit(gains, share(game.outcome, seat, players))
