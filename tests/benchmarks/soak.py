"""Random games at every player count with switches drawn at random: no crash, deadlock or lost card.

python -m tests.benchmarks.soak [GAME ...] [--share 1.0]
"""

import argparse
import sys
import warnings
from collections import Counter
from random import Random

from petlab.engine.game import Game
from petlab.games import find_game, game_names
from petlab.testing.checks import check_cards
from petlab.testing.suite import MAX_MOVES
from tests.variety import random_game

GAMES = {"petz": 2_000}
CARD_GAMES = 20_000
GAMES_A_VARIANT = 10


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
            variant = random_game(definition, rng, players).variant
        try:
            endings[play(Game(variant, number), Random(number))] += 1
        except Exception as error:
            faults += 1
            print(f"{variant}, seed {number}: {error!r}")
    print(f"{name}: {games:,} games, {faults} faults; endings: {dict(endings)}", flush=True)
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--share", type=float, default=1, help="of the full number of games")
    chosen = parser.parse_args()
    warnings.simplefilter("ignore")
    faults = sum(soak(name, round(GAMES.get(name, CARD_GAMES) * chosen.share)) for name in chosen.games)
    sys.exit(faults > 0)
