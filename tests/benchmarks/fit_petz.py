"""Fits the weights by which Dungeon Petz judges a position: python -m tests.benchmarks.fit_petz [--games N]

Heuristic bots play, with a random move now and then, so that every asset varies. A ridge regression
then finds what each asset at the start of a round adds to a shop's final VP, over those of its rivals. The
target leans on the next round's estimate (TD(lambda)), which takes most of the luck out of it.
"""

import argparse
import json
import pickle
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import petlab
from petlab.bots.loop import Observer
from petlab.bots.seating import Seating
from petlab.games.petz import GAME, prospects

FIRST_SEED = 1_000_000  # no benchmark plays these deals
WHIMS = 0.04
LAMBDA = 0.4
RIDGE = 30.0


class RoundStarts(Observer):
    def __init__(self, state):
        self.state, self.rounds = state, {}

    def before_move(self):
        state = self.state
        if state.turn not in self.rounds:
            assets = [prospects.assets(state, shop) for shop in state.shops]
            self.rounds[state.turn] = prospects.rounds_left(state), assets


def whimsical(view, rng):
    if rng.random() < WHIMS and view.question[1] in ("send", "sell", "assign", "group"):
        return rng.choice(view.moves)
    return GAME.heuristic(view, rng)


def play(seed):
    game = petlab.new_game("petz", players=2 + seed % 3, seed=seed)
    game.state.log, starts = None, RoundStarts(game.state)
    Seating(game.variant, whimsical, seed).run(game, starts)
    return list(starts.rounds.values()), [shop.reputation for shop in game.state.shops]


def centred(values):
    values = np.array(values, dtype=float)
    return values - values.mean(axis=0)


def fit(games):
    names = list(games[0][0][0][1][0])
    tables = [
        [
            (
                centred(
                    [
                        np.outer([shop[name] for name in names], prospects.stage(left)).ravel()
                        for shop in shops
                    ]
                ),
                centred([10 * shop["reputation"] for shop in shops]),
            )
            for left, shops in rounds
        ]
        for rounds, _ in games
    ]
    rows = np.concatenate([assets for table in tables for assets, _ in table])
    inverse = np.linalg.inv(rows.T @ rows + RIDGE * np.eye(rows.shape[1]))
    weights = np.zeros(rows.shape[1])
    for _ in range(10):
        targets = []
        for table, (_, final) in zip(tables, games, strict=True):
            ahead, own = centred(final), []
            for assets, points in reversed(table):
                own.insert(0, ahead - points)
                ahead = LAMBDA * ahead + (1 - LAMBDA) * (points + assets @ weights)
            targets += own
        weights = inverse @ rows.T @ np.concatenate(targets)
    fitted = dict(zip(names, weights.reshape(len(names), -1).round(2).tolist(), strict=True))
    return fitted | {"luck": luck(games, tables, weights)}


def luck(games, tables, weights):
    """How many VP of expected lead make one unit of log-odds."""
    expected, won, lefts = [], [], []
    for table, (rounds, final) in zip(tables, games, strict=True):
        winners, empty_seats = np.array(final) == max(final), (0, 4 - len(final))
        for (assets, points), (left, _) in zip(table, rounds, strict=True):
            expected.append(np.pad(points + assets @ weights, empty_seats, constant_values=-1e6))
            won.append(np.pad(winners / winners.sum(), empty_seats))
            lefts.append([left + 1])
    expected, won, lefts = map(np.array, (expected, won, lefts))

    def loss(parts):
        return -(won * log_softmax(expected / (parts[0] + parts[1] * lefts**0.5), axis=1)).sum() / len(won)

    return minimize(loss, [3.0, 3.0], bounds=[(0, 50), (0.1, 50)]).x.round(2).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1800)
    parser.add_argument(
        "--keep", type=Path, help="a file for the games, so that a second fit need not play them"
    )
    chosen = parser.parse_args()
    games = pickle.loads(chosen.keep.read_bytes()) if chosen.keep and chosen.keep.exists() else []
    games += map(play, range(FIRST_SEED + len(games), FIRST_SEED + chosen.games))
    if chosen.keep:
        chosen.keep.write_bytes(pickle.dumps(games))
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(parts)}" for name, parts in fit(games).items())
    prospects.WEIGHTS.write_text(f"{{\n{lines}\n}}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
