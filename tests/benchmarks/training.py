"""A trained bot against the optimal Pig player: python -m tests.benchmarks.training [--games N]

Without --games it trains for the usual three minutes, but of CPU time. Training uses one core, so that is
what an idle machine would give it.
"""

import argparse
import time
from types import SimpleNamespace
from unittest.mock import patch

import petlab
from petlab.analysis.numbers import interval, number
from tests.bots.classics import PIG, optimal_pig, pig_solution

SEED = 2024


def train_on_cpu_time(game, **budget):
    with patch("petlab.analysis.training.time", SimpleNamespace(monotonic=time.process_time)):
        return petlab.train(game, progress=False, **budget)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="of self-play, which gives the same bot on a busy machine")
    parser.add_argument("--deals", type=int, default=1000, help="of the match, each played from both seats")
    chosen = parser.parse_args()
    start = time.process_time()
    bot = train_on_cpu_time(PIG, games=chosen.games)
    print(f"{bot!r}, in {time.process_time() - start:.0f} s of CPU", flush=True)
    print(f"Between two optimal players, the first wins {pig_solution(100)[0][0, 0, 0]:.2%}.")
    [rung] = petlab.ladder(PIG, [optimal_pig, bot], deals=chosen.deals, seed=SEED).rungs
    print(f"The bot wins {number(rung.wins.value, 'rate')} ({interval(rung.wins, 'rate')}) against one.")


if __name__ == "__main__":
    main()
