"""Prints the ladder of docs/figures.md: python -m tests.benchmarks.ladder [GAME ...] [--scale 4]"""

import argparse
import sys
import time
from typing import NamedTuple

import numpy as np

import petlab
from petlab.analysis.estimates import Estimate, difference
from petlab.analysis.ladder import TOLERANCE
from petlab.analysis.numbers import interval, number
from petlab.bots.choosing import find_bot
from petlab.bots.search import hints
from tests.benchmarks.audit import audit

SEED = 2024
TIMED_POSITIONS = 8
BELOW = {"heuristic": "random", "search": "heuristic"}


class Match(NamedTuple):
    game: str
    players: int
    bot: str
    games: int
    rollouts: int = 0  # of each audited move; with none, wins are counted


MATCHES = [
    Match("petopolis", 2, "heuristic", 100),
    Match("petopolis", 2, "search", 120),
    Match("mewmew", 2, "heuristic", 400),
    Match("mewmew", 2, "search", 64, rollouts=80),
    Match("shapeshift", 2, "heuristic", 160),
    Match("shapeshift", 2, "search", 190),
    Match("shapeshift", 2, "search", 100, rollouts=24),
    Match("shapeshift", 4, "search", 64, rollouts=24),
    Match("petz", 2, "heuristic", 100),
    Match("petz", 2, "search", 20),
]


def counted(match, bot, deals):
    bots = [BELOW[match.bot], bot]
    [rung] = petlab.ladder(match.game, bots, players=match.players, deals=deals, seed=SEED).rungs
    return rung.wins, rung.edge.verdict, "counted"


def audited(match, bot, deals):
    games = []
    for deal in range(deals * match.players):
        games.append(audit(match.game, bot, match.players, deal, SEED, match.rollouts))
        print(f"game {deal + 1}: gained {sum(games[-1].gains):+.3f}, won {games[-1].won:g}", file=sys.stderr)
    edge = difference(np.array([sum(game.gains) for game in games]), "amount", TOLERANCE)
    wins = Estimate(*[1 / match.players + bound for bound in edge[:3]])
    return wins, edge.verdict, f"audited (won {sum(game.won for game in games):g})"


def climb(match, scale, search):
    definition, seconds = petlab.new_game(match.game).definition, []
    choose = find_bot(search if match.bot == "search" else match.bot, definition)

    def timed(view, rng):
        start = time.process_time()
        move = choose(view, rng)
        if len(view.moves) > 1:
            seconds.append(time.process_time() - start)
        return move

    deals = max(round(match.games * scale / match.players), 2)
    wins, verdict, method = (audited if match.rollouts else counted)(match, timed, deals)
    show(
        definition.title,
        match.players,
        f"{match.bot} against {BELOW[match.bot]}",
        f"{deals * match.players} {method}",
        f"{number(wins.value, 'rate')} ({interval(wins, 'rate')})",
        verdict,
        pace(seconds) if match.bot == "search" else "",
    )


def time_hints(name):
    """At choices from all through one game. The first includes any practice games."""
    played, seconds = petlab.play_out(petlab.new_game(name, seed=SEED), "heuristic"), []
    for place in range(TIMED_POSITIONS):
        game = played.at(len(played.steps) * place // TIMED_POSITIONS)
        start = time.process_time()
        hints(game.glance(game.decision.seat))
        seconds.append(time.process_time() - start)
    show(played.definition.title, played.players, pace(seconds))


def pace(seconds):
    return f"{sum(seconds) / len(seconds):.2f} s, {max(seconds):.2f} s"


def show(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    names = list(dict.fromkeys(match.game for match in MATCHES))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=names, metavar="GAME", help=", ".join(names))
    parser.add_argument("--scale", type=float, default=1, help="play this many times as many games")
    parser.add_argument("--players", type=int, help="only the matches of this many players")
    parser.add_argument("--search", default="search", help="another budget, such as search:2000")
    parser.add_argument("--hints", action="store_true", help="time the hints instead")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(names):
        parser.error(f"unknown game: {', '.join(sorted(unknown))}")
    if arguments.hints:
        show("Game", "Players", "CPU for hints: mean, longest")
        show(*["---"] * 3)
        for name in arguments.games:
            time_hints(name)
    else:
        show(
            "Game",
            "Players",
            "Match",
            "Games",
            "Wins (95% interval)",
            "Verdict",
            "CPU a choice: mean, longest",
        )
        show(*["---"] * 7)
        for match in MATCHES:
            if match.game in arguments.games and arguments.players in (None, match.players):
                climb(match, arguments.scale, arguments.search)
    print(f"\n{time.process_time() / 60:.1f} CPU-minutes")
