"""Random games at every player count with random switches and house rules: no crash, deadlock or lost card.

python -m tests.benchmarks.soak [GAME ...] [--share 1.0]

With --heuristic, the game's own bots play by the usual rules, and 99% of games must end at every count.
"""

import argparse
import sys
import warnings
from collections import Counter
from random import Random

import petlab
from petlab.engine.game import Game
from petlab.games import find_game, game_names
from petlab.testing.checks import check_cards
from petlab.testing.suite import MAX_MOVES
from tests.abilities.random_decks import random_house_rules
from tests.variety import random_game

GAMES = {"petz": 2_000}
CARD_GAMES = 20_000
GAMES_A_VARIANT = 10
GAMES_A_COUNT = {"petz": 100}
CARD_GAMES_A_COUNT = 500


def play(game, rng):
    """Cards are counted every 25 moves and at the end: a lost card never comes back."""
    for made in range(MAX_MOVES):
        if game.decision is None:
            check_cards(game.state)
            return game.outcome.reason
        if made % 25 == 0:
            check_cards(game.state)
        decision, side = rng.choice(game.decisions), game.side_moves if rng.random() < 0.2 else ()
        if side:
            game.play(rng.choice(side))
        else:
            game.play(rng.choice(decision.moves), seat=None if decision is game.decision else decision.seat)
    raise AssertionError("deadlock")


def soak(name, games):
    definition, rng, endings, faults = find_game(name), Random(name), Counter(), 0
    for number in range(games):
        if number % GAMES_A_VARIANT == 0:
            players = definition.players[number // GAMES_A_VARIANT % len(definition.players)]
            rules = random_house_rules(definition, rng)
            variant = random_game(definition, rng, players, house_rules=rules).variant
        try:
            endings[play(Game(variant, number), Random(number))] += 1
        except Exception as error:
            faults += 1
            print(f"{variant}, seed {number}: {error!r}")
    print(f"{name}: {games:,} games, {faults} faults; endings: {dict(endings)}", flush=True)
    return faults


def soak_heuristic(name, games):
    ended = {}
    for players in find_game(name).players:
        options = {"decks": 2} if name == "mewmew" and players > 7 else {}  # one deck seats seven
        rows = petlab.simulate(name, players, games, "heuristic", seed=2024, fast=True, **options).rows
        ended[players] = sum(row.reason not in ("turn cap", "deadlock", "error") for row in rows)
    print(f"{name}: of {games:,} games at each player count, these ended: {ended}", flush=True)
    return sum(count < 0.99 * games for count in ended.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--share", type=float, default=1, help="of the full number of games")
    parser.add_argument("--heuristic", action="store_true")
    chosen = parser.parse_args()
    warnings.simplefilter("ignore")
    run, sizes, usual = (
        (soak_heuristic, GAMES_A_COUNT, CARD_GAMES_A_COUNT) if chosen.heuristic else (soak, GAMES, CARD_GAMES)
    )
    faults = sum(run(name, round(sizes.get(name, usual) * chosen.share)) for name in chosen.games)
    sys.exit(faults > 0)
