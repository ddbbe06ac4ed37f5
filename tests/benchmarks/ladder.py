"""Prints the ladder of docs/bots.md: python tests/benchmarks/ladder.py [GAME ...] [--scale 4]"""

import argparse
import time

from petlab.analysis.ladder import ladder
from petlab.bots.search import search_bot
from petlab.display.numbers import interval, number

SEED = 2024
# Deals for heuristic against random, and for search against heuristic. Each is played from both seats.
DEALS = {"petopolis": (50, 15), "mewmew": (200, 82), "shapeshift": (80, 95), "petz": (10, 2)}


def cells(rung):
    wins = f"{number(rung.wins.value, 'rate')} ({interval(rung.wins, 'rate')})"
    return [f"{rung.bot} against {rung.against}", f"{rung.simulation.played}", wins, rung.edge.verdict]


def climb(game, scale):
    seconds = []

    def search(view, rng):
        start = time.process_time()
        move = search_bot()(view, rng)
        if len(view.moves) > 1:
            seconds.append(time.process_time() - start)
        return move

    for bots, deals in zip((["random", "heuristic"], ["heuristic", search]), DEALS[game], strict=True):
        result = ladder(game, bots, players=2, deals=max(round(deals * scale), 2), seed=SEED)
        pace = f"{sum(seconds) / len(seconds):.2f} s, {max(seconds):.2f} s" if seconds else ""
        print(f"| {' | '.join([result.definition.title, *cells(result.rungs[0]), pace])} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(DEALS), metavar="GAME", help=", ".join(DEALS))
    parser.add_argument("--scale", type=float, default=1, help="play this many times as many deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(DEALS):
        parser.error(f"unknown game: {', '.join(sorted(unknown))}")
    print("| Game | Match | Games | Wins (95% interval) | Verdict | CPU a choice: mean, longest |")
    print("|---|---|---|---|---|---|")
    for name in arguments.games:
        climb(name, arguments.scale)
    print(f"\n{time.process_time() / 60:.1f} CPU-minutes")
