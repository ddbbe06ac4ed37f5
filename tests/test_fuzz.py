"""Mangled input raises petlab's own errors and no others.

For a long run under caps on time and memory: python -m tests.test_fuzz [ROUNDS]
"""

import copy
import json
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import petlab
from petlab.engine.record import to_json
from petlab.engine.typed import read_position, write_position
from petlab.games import find_game, game_names
from petlab.sheets import read_deck, write_deck

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    99,
    10**30,
    1.5,
    float("inf"),
    "",
    " ",
    "x",
    "{0}",
    "\ud800",
    "<b>",
    [],
    {},
    [[]],
    [None],
]


def mangled_data(data, rng):
    """The data with one part replaced, dropped, doubled or swapped for another part."""
    data = copy.deepcopy(data)
    holder = data
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = rng.choice(keys)
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
            break
        holder = holder[key]
    how = rng.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.3 and isinstance(holder, list):
        holder += [holder[key]] * rng.choice((1, 5, 60))
    else:
        holder[key] = copy.deepcopy(holder[rng.choice(keys)] if how < 0.45 else rng.choice(ODD))
    return data


def mangled_bytes(data, rng):
    start = rng.randrange(len(data))
    end = start + rng.choice((0, 1, 1, 5, 200, len(data)))
    return (
        data[:start]
        + rng.choice((b"", b",", b'"', b"\n", b"\0", b"\xff", b"9" * 30, rng.randbytes(3)))
        + data[end:]
    )


def play_on(game, rng):
    """Whatever is accepted must also play and draw."""
    for _ in range(40):
        if game.decision:
            game.play(rng.choice(game.decision.moves))
    return game._repr_html_()


def saved_games(name, rng):
    scenario = rng.choice(find_game(name).scenarios).name
    text = to_json(petlab.scenario(name, scenario, played=True))
    for _ in range(5):
        data = json.dumps(mangled_data(json.loads(text), rng)).encode()
        yield lambda data=data: play_on(petlab.load(data), rng)
    yield lambda: play_on(petlab.load(mangled_bytes(text.encode(), rng)), rng)


def scenarios(name, rng):
    definition = find_game(name)
    position = definition.position(**rng.choice(definition.scenarios).position)
    parts = position.model_dump(mode="json") | definition.options().model_dump(mode="json")
    for _ in range(5):
        yield lambda: play_on(petlab.scenario(name, **mangled_data(parts, rng)), rng)
    typed = mangled_bytes(write_position(position).encode(), rng).decode(errors="replace")
    yield lambda: play_on(petlab.scenario(name, **read_position(definition.position, typed)), rng)


def move_texts(name, rng):
    game = petlab.new_game(name, seed=rng.getrandbits(16))
    while game.decision and len(game.steps) < 20:
        move = rng.choice(game.decision.moves)
        typed = mangled_bytes(str(move).encode(), rng).decode(errors="replace")
        yield lambda typed=typed: game.copy().play(typed)
        yield lambda move=move: game.copy().play(
            rng.choice([move, *ODD]), seat=rng.choice(ODD), note=rng.choice(ODD)
        )
        game.play(move)


def sheets(name, rng):
    definition = find_game(name)
    with tempfile.TemporaryDirectory() as folder:
        write_deck(definition, definition.stock, Path(folder, rng.choice(["cards.csv"] * 5 + ["cards.xlsx"])))
        path = rng.choice(sorted(Path(folder).iterdir()))
        data = path.read_bytes()
    for _ in range(3):
        mangled = mangled_bytes(data, rng)
        yield lambda mangled=mangled: play_on(
            petlab.new_game(name, seed=1, deck=read_deck(definition, mangled, name=path.name)), rng
        )


READERS = (saved_games, scenarios, move_texts, sheets)


def fuzz(reader, name, seed):
    """How long each input took."""
    times = []
    with warnings.catch_warnings(action="ignore"):
        for attempt in reader(name, Random(f"{name} {seed}")):
            start = time.process_time()
            with suppress(petlab.PetlabError):
                attempt()
            times.append(time.process_time() - start)
    return times


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("reader", READERS)
def test_only_petlabs_own_errors_come_out(reader, name):
    assert all(fuzz(reader, name, seed) for seed in range(3))


if __name__ == "__main__":
    import resource
    import traceback

    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60 + 5 * rounds,) * 2)
    for reader in READERS:
        times, faults = [], 0
        for name in game_names():
            for seed in range(rounds):
                try:
                    times += fuzz(reader, name, seed)
                except Exception:
                    faults += 1
                    print(reader.__name__, name, seed, traceback.format_exc(limit=-2))
        print(
            f"{reader.__name__}: {len(times):,} inputs, {faults} faults, the slowest {max(times):.2f} s",
            flush=True,
        )
