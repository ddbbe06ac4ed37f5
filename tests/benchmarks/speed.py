"""petlab's games beside their peers, in CPU time, in one run.

python -m tests.benchmarks.speed [--seconds 3]     (needs the `bench` extra)

Every contender plays whole games with random moves, deal included. They take turns in short rounds, so a
machine that speeds up or slows down does so for all alike.
"""

import argparse
import itertools
import random
import statistics
import time
from collections import Counter

import petlab
from petlab.games import game_names

ROUNDS = 10
PLAYERS = 4


def through_play(name):
    def play(seed, rng):
        game, decisions, choices = petlab.new_game(name, PLAYERS, seed), 0, 0
        while decision := game.decision:
            decisions += 1
            choices += len(decision.moves) > 1
            game.play(rng.choice(decision.moves))
        return 1, decisions, choices

    return play


def in_a_batch(name, size=200):
    def play(seed, rng):
        games = petlab.simulate(name, players=PLAYERS, games=size, seed=seed * size, fast=True).games
        return size, int(games.decisions.sum()), int(games.choices.sum())

    return play


def uno(raw):
    import rlcard

    env = rlcard.make("uno", config={"seed": 1})

    def play(seed, rng):
        decisions = choices = 0
        state, _ = env.game.init_game() if raw else env.reset()
        step, is_over = (env.game.step, env.game.is_over) if raw else (env.step, env.is_over)
        while not is_over():
            moves = list(state["legal_actions"])
            decisions += 1
            choices += len(moves) > 1
            state, _ = step(rng.choice(moves))
        return 1, decisions, choices

    return play


def crazy_eights():
    import pyspiel

    rules = pyspiel.load_game("crazy_eights", {"players": PLAYERS})

    def play(seed, rng):
        state, decisions, choices = rules.new_initial_state(), 0, 0
        while not state.is_terminal():
            moves = state.legal_actions()
            if not state.is_chance_node():
                decisions += 1
                choices += len(moves) > 1
            state.apply_action(rng.choice(moves))
        return 1, decisions, choices

    return play


def catan():
    from catanatron import Color, Game, RandomPlayer

    def play(seed, rng):
        game, decisions, choices = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1), 0, 0
        while game.winning_color() is None and game.state.num_turns < 1000:
            moves = game.state.playable_actions
            decisions += 1
            choices += len(moves) > 1
            game.execute(rng.choice(moves))
        return 1, decisions, choices

    return play


def race(contenders, seconds):
    totals = {name: Counter() for name in contenders}
    seeds, rng = itertools.count(), random.Random(1)
    for play in contenders.values():
        play(0, rng)  # imports and caches
    for _, (name, play) in itertools.product(range(ROUNDS), contenders.items()):
        start = time.process_time()
        while (spent := time.process_time() - start) < seconds / ROUNDS:
            totals[name].update(
                dict(zip(("games", "decisions", "choices"), play(next(seeds), rng), strict=True))
            )
        totals[name]["seconds"] += spent
    return {
        name: {what: count / total["seconds"] for what, count in total.items()}
        for name, total in totals.items()
    }


def copy_and_move(name):
    """Microseconds for `copy()` and one move: the median over the positions of some games."""
    times, rng = [], random.Random(1)
    for seed in range(5):
        game = petlab.new_game(name, PLAYERS, seed)
        while game.decision:
            move = rng.choice(game.decision.moves)
            start = time.process_time()
            for _ in range(10):
                game.copy().play(move)
            times.append((time.process_time() - start) * 1e5)
            game.play(move)
    return statistics.median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="CPU time for each contender")
    seconds = parser.parse_args().seconds
    step, raw, board_game = "RLCard Uno, env.step", "RLCard Uno, game.step", "catanatron"
    peers = {
        step: uno(raw=False),
        raw: uno(raw=True),
        "OpenSpiel crazy_eights": crazy_eights(),
        board_game: catan(),
    }
    ours = {name: through_play(name) for name in game_names()}
    rates = race({**ours, "mewmew, fast batch": in_a_batch("mewmew"), **peers}, seconds)
    rival = {"petz": board_game, "mewmew, fast batch": raw}
    print("| Random play | Decisions/s | Real choices/s | Games/s | Against its peer | copy + move |")
    print("|---|--:|--:|--:|---|--:|")
    for name, rate in rates.items():
        peer = rival.get(name, step)
        ratio = "" if name in peers else f"{rate['decisions'] / rates[peer]['decisions']:.2f} × {peer}"
        copying = f"{copy_and_move(name):.0f} µs" if name in ours else ""
        counts = f"{rate['decisions']:,.0f} | {rate['choices']:,.0f} | {rate['games']:,.1f}"
        print(f"| {name} | {counts} | {ratio} | {copying} |")


if __name__ == "__main__":
    main()
