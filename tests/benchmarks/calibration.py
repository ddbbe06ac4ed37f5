"""Do win chances come true? python -m tests.benchmarks.calibration [GAME ...] [--scale 1] [--plot FILE]

Heuristic bots play deals that nothing was fitted on, at each player count that the usual rules seat. The
chances that `evaluate` gives at random moments are put in ten bins, and each bin's mean is set against how
often those seats won. The error is the mean gap, weighted by the bins' sizes. Its interval is a bootstrap
over games. Luck alone makes some gap, so the true error is if anything smaller.

--hints N does the same for the best hint in N positions, each played out ten times as its seat sees it.
--trained SECONDS sets a bot from `petlab.train` against `evaluate`, by log loss on the same positions.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

import petlab
from petlab.bots.loop import Observer
from petlab.bots.search import hints
from petlab.bots.seating import Seating
from petlab.games import find_game
from tests.benchmarks.audit import played_out
from tests.benchmarks.training import train_on_cpu_time

SEED = 50_000
GAMES = {"petopolis": 480, "mewmew": 1200, "shapeshift": 1000, "petz": 240}
LOOKS = {"petopolis": 0.08, "mewmew": 0.2, "shapeshift": 0.4, "petz": 0.025}  # the share of moves looked at
PLAYOUTS = 10
BINS = 10
HINT_BINS = 5  # there are far fewer hints, and small bins would measure only luck


class Forecasts(Observer):
    def __init__(self, game, judges):
        self.game, self.judges, self.rng, self.said = game, judges, Random(game.seed), []

    def before_move(self):
        if self.rng.random() < LOOKS[self.game.definition.name]:
            self.said.append([judge(self.game.state) for judge in self.judges])


def forecasts(name, players, seed, *judges):
    """What each judge said, by [moment, judge, seat], and how the game ended."""
    game = petlab.new_game(name, players, SEED + seed)
    observer = Forecasts(game, judges)
    Seating(game.variant, "heuristic", game.seed).run(game, observer)
    return np.array(observer.said).reshape(-1, len(judges), players), np.array(game.state.payoffs())


def binned(said, won, count=BINS):
    """For each bin: how many chances fell in it, their sum, and the wins that followed."""
    said, won = np.ravel(said), np.broadcast_to(won, np.shape(said)).ravel()
    bins = np.minimum((said * count).astype(int), count - 1)
    return np.array([np.bincount(bins, weights, count) for weights in (None, said, won)])


def error(tallies):
    count, said, won = np.sum(tallies, axis=0)
    return 100 * np.abs(said - won).sum() / count.sum()


def resampled(values):
    values, rng = np.array(values), np.random.default_rng(0)
    return [values[rng.integers(len(values), size=len(values))] for _ in range(400)]


def with_interval(measure, values, digits=1):
    low, high = np.percentile([measure(some) for some in resampled(values)], [2.5, 97.5])
    return f"{measure(values):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def check_evaluate(name, scale):
    evaluate, by_count, sums = find_game(name).evaluate, {}, []
    # A small table has few chances in each game, so it is played more often.
    counts = [players for players in range(2, evaluate.players.stop) for _ in range(max(24 // players**2, 1))]
    for seed in range(round(GAMES[name] * scale)):
        players = counts[seed % len(counts)]
        said, won = forecasts(name, players, seed, evaluate)
        by_count.setdefault(players, []).append(binned(said[:, 0], won))
        sums += said.sum(axis=2).ravel().tolist()
    tallies = [tally for some in by_count.values() for tally in some]
    worst = max(by_count, key=lambda players: error(by_count[players]))
    cells = len(tallies), with_interval(error, tallies), f"{error(by_count[worst]):.1f} with {worst}"
    show(name, "evaluate", *cells, f"sums {min(sums):.3f} to {max(sums):.3f}")
    return tallies


def check_hints(name, positions):
    tallies, rng = [], Random(SEED)
    while len(tallies) < positions:
        played = petlab.play_out(petlab.new_game(name, seed=rng.getrandbits(40)), "heuristic")
        game = played.at(rng.randrange(len(played.steps)))
        if len((asked := game.decision).moves) > 1 and not asked.timed:
            move, chance = hints(game.view(asked.seat))[0]
            seeds = [rng.getrandbits(40) for _ in range(PLAYOUTS)]
            won = np.mean([played_out(game, asked, move, seed, asked.seat) for seed in seeds])
            tallies.append(binned([chance], won, HINT_BINS))
    _, said, won = np.sum(tallies, axis=(0, 2)) / positions
    show(name, "best hint", positions, with_interval(error, tallies), "", f"said {said:.1%}, won {won:.1%}")


def check_trained(name, seconds, scale):
    definition, bot = find_game(name), train_on_cpu_time(name, seconds=seconds)
    losses = []
    for seed in range(round(GAMES[name] * scale / 4)):
        said, won = forecasts(name, definition.usual_players, seed, definition.evaluate, bot.evaluate)
        if len(said):
            losses.append(-(won * np.log(np.maximum(said, 0.01))).sum(axis=2).mean(axis=0))
    gap = with_interval(lambda some: np.diff(np.mean(some, axis=0))[0], losses, digits=2)
    show(name, f"trained on {bot.schooling.games:,} games", len(losses), "", "", f"more log loss: {gap}")


def panel(name, tallies, left, top):
    """One game's bins against the diagonal, with 95% intervals."""

    def at(said, won):
        return f"{left + 200 * said:.1f} {top + 200 - 200 * won:.1f}"

    def text(said, won, words, more=""):
        x, y = at(said, won).split()
        return f'<text x="{x}" y="{y}" {more}>{words}</text>'

    count, said, won = np.sum(tallies, axis=0)
    again = np.array([some.sum(axis=0) for some in resampled(tallies)])
    low, high = np.percentile(again[:, 2] / np.maximum(again[:, 0], 1), [2.5, 97.5], axis=0)
    parts = [
        f'<rect x="{left}" y="{top}" width="200" height="200" fill="none" stroke="#bbb"/>',
        f'<path d="M{at(0, 0)}L{at(1, 1)}" stroke="#888" stroke-dasharray="4 4"/>',
        text(0.5, 1.05, find_game(name).title, 'font-weight="bold"'),
        text(0.5, -0.17, "Chance given"),
        text(0.2, 0.9, "Games won"),
    ]
    for tick in (0, 0.5, 1):
        parts += [text(tick, -0.08, f"{tick:.0%}"), text(-0.11, tick - 0.02, f"{tick:.0%}")]
    for place in np.flatnonzero(count >= 30):
        mean = said[place] / count[place]
        parts.append(f'<path d="M{at(mean, low[place])}L{at(mean, high[place])}" stroke="#0b7a75"/>')
        dot = 'stroke="#0b7a75" stroke-width="7" stroke-linecap="round"'
        parts.append(f'<path d="M{at(mean, won[place] / count[place])}h0" {dot}/>')
    return "\n".join(parts)


def plot(found):
    panels = [
        panel(*one, 50 + 270 * (place % 2), 30 + 270 * (place // 2))
        for place, one in enumerate(found.items())
    ]
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 550 550" width="550" {style}>'
    return "\n".join([start, '<rect width="550" height="550" fill="#fff"/>', *panels, "</svg>\n"])


def show(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--scale", type=float, default=1, help="play this many times as many games")
    parser.add_argument("--plot", type=Path, help="such as docs/calibration.svg")
    parser.add_argument("--hints", type=int)
    parser.add_argument("--trained", type=float)
    chosen, found = parser.parse_args(), {}
    show("Game", "Chances from", "Games", "Error in points (95% interval)", "Worst player count", "")
    for name in chosen.games:
        if chosen.hints:
            check_hints(name, chosen.hints)
        elif chosen.trained:
            check_trained(name, chosen.trained, chosen.scale)
        else:
            found[name] = check_evaluate(name, chosen.scale)
    if chosen.plot and found:
        chosen.plot.write_text(plot(found), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
