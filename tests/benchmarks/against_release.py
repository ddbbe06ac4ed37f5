"""This checkout's speed beside that of another, such as the last release, in one run.

python -m tests.benchmarks.against_release PATH [GAME ...] [--rounds 40] [--random]

It times heuristic batches; or with --random, random moves for four through `Game.play`, as `speed` does.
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

GAMES_A_ROUND = {"petopolis": 4, "mewmew": 20, "shapeshift": 8, "petz": 2}
PLAYER = """
import random, sys, time, petlab

def heuristic(name, games, seed):
    petlab.simulate(name, games=games, bots="heuristic", seed=seed)

def at_random(name, games, seed):
    for deal in range(seed * games, (seed + 1) * games):
        game, rng = petlab.new_game(name, 4, deal), random.Random(deal)
        while decision := game.decision:
            game.play(rng.choice(decision.moves))

for line in sys.stdin:
    how, name, games, seed = line.split()
    start = time.process_time()
    globals()[how](name, int(games), int(seed))
    print(time.process_time() - start, flush=True)
"""


def start(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=checkout, env=env, **pipes)


def seconds(player, *order):
    print(*order, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("games", nargs="*", default=list(GAMES_A_ROUND))
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--random", action="store_true")
    chosen = parser.parse_args()
    how, more = ("at_random", 4) if chosen.random else ("heuristic", 1)
    print("| Game | Games a second | The other checkout | Ratio (95% interval) |\n|---|--:|--:|---|")
    with start(Path(__file__).parents[2]) as ours, start(chosen.checkout) as theirs:
        for name in chosen.games:
            size, rounds = GAMES_A_ROUND[name] * more, chosen.rounds
            times = [
                [seconds(one, how, name, size, seed) for one in (ours, theirs)] for seed in range(rounds + 1)
            ]
            times = times[1:]  # the first round fills caches
            logs = [log(other / own) for own, other in times]
            mean, margin = fmean(logs), t.ppf(0.975, rounds - 1) * stdev(logs) / rounds**0.5
            own, other = (size * rounds / sum(column) for column in zip(*times, strict=True))
            ratio = f"{exp(mean):.2f} ({exp(mean - margin):.2f} to {exp(mean + margin):.2f})"
            print(f"| {name} | {own:.1f} | {other:.1f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
