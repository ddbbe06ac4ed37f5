"""Petopolis with the largest deck, beside one a tenth its size: python -m tests.benchmarks.big_deck"""

import time
import tracemalloc
from random import Random

import petlab
from petlab.engine import Deck
from petlab.engine.record import to_json

STOCK = petlab.load_deck("petopolis")


def deck_of(rows):
    """Rows of five copies, which repeat the stock cards under new names."""
    mythicals = [card for card in STOCK if card.kind == "mythical"]
    others = [card for card in STOCK if card.kind != "mythical"]
    cards = [*mythicals, *(others[row % len(others)] for row in range(rows - len(mythicals)))]
    named = (card.model_copy(update={"name": f"Card {row}", "count": 5}) for row, card in enumerate(cards))
    return Deck("petopolis", {"cards": tuple(named)})


def join(saved):
    """What a tester's kernel does: read the stored game, see it, and have a bot move."""
    game = petlab.load(saved)
    game.view(0)
    game.definition.heuristic(game.glance(0), Random(0))


if __name__ == "__main__":
    print("| Rows | Set-up, s | Joining, s | Peak of joining, MB |\n|--:|--:|--:|--:|")
    for rows in (100, 1000):
        deck, start = deck_of(rows), time.process_time()
        game = petlab.new_game("petopolis", 7, 1, deck=deck)
        set_up, saved, start = time.process_time() - start, to_json(game).encode(), time.process_time()
        join(saved)
        joining = time.process_time() - start
        tracemalloc.start()
        join(saved)
        print(f"| {rows} | {set_up:.3f} | {joining:.3f} | {tracemalloc.get_traced_memory()[1] / 1e6:.1f} |")
        tracemalloc.stop()
