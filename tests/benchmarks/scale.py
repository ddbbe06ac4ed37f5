"""Memory at two batch sizes, and two workers against one. Run it on an idle machine.

python -m tests.benchmarks.scale [--game mewmew] [--sizes 10000 100000] [--games 10000]
"""

import argparse
import gc
import pickle
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import psutil

import petlab

MEGABYTE = 1e6


def memory(game, games, fast):
    """How much this process grows: with the games played, then with their DataFrame too."""
    petlab.simulate(game, games=200, fast=fast).games.describe()  # imports and caches are not growth
    before = held()
    result = petlab.simulate(game, games=games, fast=fast)
    played = growth(before)
    assert len(result.games) == games
    return played, growth(before), pickle.dumps(result.rows)


def rows_alone(packed):
    """How much a process grows by holding the same rows, without playing anything."""
    import_module("petlab.analysis.plans")
    before, rows = held(), pickle.loads(packed)
    assert rows
    return growth(before)


def held():
    """Resident memory hides small growth, which reuses freed pages. Python's count of blocks does not."""
    gc.collect()
    return psutil.Process().memory_info().rss, sys.getallocatedblocks()


def growth(before):
    size, blocks = (now - then for now, then in zip(held(), before, strict=True))
    return f"{size / MEGABYTE:.1f} MB in {blocks:,} blocks"


def afresh(function, *arguments):
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def wall_time(game, games, fast, workers):
    start = time.perf_counter()
    rows = petlab.simulate(game, games=games, fast=fast, workers=workers).rows
    return time.perf_counter() - start, rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="mewmew")
    parser.add_argument("--sizes", type=int, nargs="*", default=[10_000, 100_000], help="games for memory")
    parser.add_argument("--games", type=int, default=10_000, help="games for wall time")
    parser.add_argument("--fast", action="store_true", help="use the fastest setting")
    asked = parser.parse_args()

    print(f"{asked.game}, random bots. Growth of resident memory, each size in a new process:")
    for games in asked.sizes:
        played, framed, packed = afresh(memory, asked.game, games, asked.fast)
        alone = afresh(rows_alone, packed)
        print(f"{games:>9,} games: {played}; the rows alone {alone}; with the DataFrame {framed}", flush=True)

    petlab.simulate(asked.game, games=50, fast=asked.fast)
    (one, rows), *twos = (wall_time(asked.game, asked.games, asked.fast, workers) for workers in (1, 2, 2))
    print(f"{asked.games:,} games in wall time. One worker: {one:.1f} s")
    for when, (two, same_rows) in zip(("starting them", "already started"), twos, strict=True):
        assert same_rows == rows
        print(f"Two workers, {when}: {two:.1f} s, {one / two:.2f} times as fast, with the same rows")


if __name__ == "__main__":
    main()
