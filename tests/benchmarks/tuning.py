"""The tuner against random search with the same budget, on problems whose answer is known.

    python -m tests.benchmarks.tuning [--runs 40] [--games 2000]

Each problem is a game of one move, whose "length" is a known formula of its options, times noise as wide as
a real game's. Random search gets the same play-offs and final, so only the choice of variants differs.
"""

import argparse
import warnings
from itertools import product
from math import prod
from statistics import fmean

from pydantic import create_model

import petlab
from petlab.analysis.estimates import wilson
from petlab.engine import GameDefinition, Move, Options, Rule, State

USUAL = 4
VALUES = range(1, 9)


def times(*rates):
    """A length of 50 that each option multiplies by its rate for each step from the usual value."""
    return lambda values: (
        50 * prod(rate ** (value - USUAL) for rate, value in zip(rates, values, strict=True))
    )


# The options, the true length, and the target.
PROBLEMS = {
    "One of five options is enough": (5, times(1.19, 1.04, 0.97, 1, 1), (27, 33)),
    "Two of five must change": (5, times(1.16, 0.9, 1.02, 1, 1), (19, 24)),
    "Three of six must change": (6, times(1.15, 0.9, 1.15, 1, 1, 1), (13, 17)),
    "Two of four matter only together": (4, lambda v: 50 - 2 * max(v[0] - 3, 0) * max(4 - v[1], 0), (27, 33)),
    "Out of reach": (4, times(1.05, 0.96, 1, 1), (18, 22)),
}


class Bare(State):
    def set_up(self):
        """It has no pieces."""


def one_move(state):
    turn = state.begin_turn(0, rule="play")
    yield state.ask("act", 0, "Well?", [Move("go")], rule="play")
    state.end([0], "over", text="Over.", rule="play", cause=turn)


def attempt(count, truth, target, games, seed, search):
    """The best variant's true length, how many things it changes, the verdict, and the figure shown."""
    names = [f"option_{place}" for place in range(count)]
    options = create_model("Knobs", __base__=Options, **dict.fromkeys(names, (int, USUAL)))
    rules = [Rule("play", "Play.", "invented")]
    game = GameDefinition(
        name="toy", players=range(2, 3), rules=rules, options=options, state=Bare, play=one_move
    )

    def length(played):
        values = [getattr(played.options, name) for name in names]
        return truth(values) * (0.4 + 1.2 * played.state.roll(f"noise {values}", 1001) / 1000)

    vary, own = dict.fromkeys(names, VALUES), {"length": length}
    result = petlab.tune(
        game, vary, {"length": target}, games=games, seed=seed, fast=True, measures=own, search=search
    )
    return (
        truth([result.best[name] for name in names]),
        len(result.changes),
        result.met,
        result.finalists()[0].readings[0].found,
    )


def share(flags):
    found = wilson(fmean(flags), len(flags))
    return f"{found.value:.0%} ({found.low:.0%} to {found.high:.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--games", type=int, default=2000)
    asked = parser.parse_args()
    print(
        "| Problem | Search | Truly on target | With fewest changes | Said to be met |\n|---|---|--:|--:|--:|"
    )
    warnings.simplefilter("error", UserWarning)  # such as that games crashed
    shown = []
    for title, (count, truth, (least, most)) in PROBLEMS.items():
        hits = (values for values in product(VALUES, repeat=count) if least <= truth(values) <= most)
        fewest = min((sum(value != USUAL for value in values) for values in hits), default=None)
        for search in ("optuna", "random"):
            runs = [
                attempt(count, truth, (least, most), asked.games, seed, search) for seed in range(asked.runs)
            ]
            on_target = [least <= true <= most for true, *_ in runs]
            smallest = [
                hit and changes == fewest for hit, (_, changes, *_) in zip(on_target, runs, strict=True)
            ]
            met = [is_met for _, _, is_met, _ in runs]
            print(
                f"| {title} | {search} | {share(on_target)} | {share(smallest)} | {fmean(met):.0%} |",
                flush=True,
            )
            shown += [(true, found) for true, _, _, found in runs]
    held = share([found.low <= true <= found.high for true, found in shown])
    bias = fmean(found.value / true - 1 for true, found in shown)
    print(f"\nThe best variant's interval held the truth in {held} of runs; its bias was {bias:+.1%}.")


if __name__ == "__main__":
    main()
