"""Heuristic batches in this checkout beside those of another, such as the last release, in one run.

python -m tests.benchmarks.against_release PATH [GAME ...] [--rounds 10]

Each checkout plays in a process of its own. They take turns in short rounds of CPU time, so a machine that
speeds up or slows down does so for both alike.
"""

import argparse
import os
import subprocess
import sys
from math import exp, log
from pathlib import Path
from statistics import fmean, stdev

from scipy.stats import t

GAMES_A_ROUND = {"petopolis": 12, "mewmew": 60, "shapeshift": 25, "petz": 3}
PLAYER = """
import sys, time, petlab
for line in sys.stdin:
    name, games, seed = line.split()
    start = time.process_time()
    petlab.simulate(name, games=int(games), bots="heuristic", seed=int(seed))
    print(time.process_time() - start, flush=True)
"""


def start(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=checkout, env=env, **pipes)


def seconds(player, name, games, seed):
    print(name, games, seed, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("games", nargs="*", default=list(GAMES_A_ROUND))
    parser.add_argument("--rounds", type=int, default=10)
    chosen = parser.parse_args()
    print("| Game | Games a second | The other checkout | Ratio (95% interval) |\n|---|--:|--:|---|")
    with start(Path(__file__).parents[2]) as ours, start(chosen.checkout) as theirs:
        for name in chosen.games:
            size, rounds = GAMES_A_ROUND[name], chosen.rounds
            times = [[seconds(one, name, size, seed) for one in (ours, theirs)] for seed in range(rounds + 1)]
            times = times[1:]  # the first round fills caches
            logs = [log(other / own) for own, other in times]
            mean, margin = fmean(logs), t.ppf(0.975, rounds - 1) * stdev(logs) / rounds**0.5
            own, other = (size * rounds / sum(column) for column in zip(*times, strict=True))
            ratio = f"{exp(mean):.2f} ({exp(mean - margin):.2f} to {exp(mean + margin):.2f})"
            print(f"| {name} | {own:.1f} | {other:.1f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
