"""What the Petopolis deck is tuned for: python -m tests.benchmarks.petopolis_deck [GAMES]"""

import sys

import petlab
from petlab.games import find_game

if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print(
        "| Players | Median turns | Longest | Won within 300 turns | A reaction to a reaction |"
        "\n|--:|--:|--:|--:|--:|"
    )
    for players in find_game("petopolis").players:
        games = petlab.simulate("petopolis", players=players, games=count, bots="heuristic", seed=1).games
        in_time, deep = (games.turns <= 300).mean(), (games.chain_depth >= 2).mean()
        print(
            f"| {players} | {games.turns.median():.0f} | {games.turns.max()} | {in_time:.1%} | {deep:.0%} |",
            flush=True,
        )
