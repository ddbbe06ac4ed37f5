"""The size of the stepper's shared file, and the time to write it: python -m tests.benchmarks.sharing

Times are this process's CPU time, from the finished game to the file. It fails if a limit is passed.
"""

import sys
import tempfile
import time
from pathlib import Path

import petlab
from petlab.pages.stepper.page import StepperPage
from petlab.pages.window import Window


def cases():
    """Each with its seat, and its limits in MB and seconds."""
    for name in ("petopolis", "mewmew", "shapeshift", "petz"):
        scenarios = petlab.new_game(name).definition.scenarios
        games = [petlab.scenario(name, named.name, played=True) for named in scenarios]
        yield f"{name}, the longest dispute", max(games, key=lambda game: len(game.events)), "all", 1, 10
    for players, seat in ((2, "all"), (3, "all"), (4, "all"), (4, 0)):
        game = petlab.play_out(petlab.new_game("petz", players=players, seed=1), "heuristic")
        yield f"petz, a whole game of {players}, as {seat}", game, seat, 5, 10


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.html"
        for label, game, seat, most_mb, most_seconds in cases():
            began = time.process_time()
            page = StepperPage(Window(), game, seat)
            page.to_html(path)
            seconds, megabytes = time.process_time() - began, path.stat().st_size / 10**6
            is_over = megabytes >= most_mb or seconds >= most_seconds
            missed |= is_over
            print(f"{label:42}{page.last + 1:6} steps{megabytes:7.2f} MB{seconds:6.1f} s{'  OVER' * is_over}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
