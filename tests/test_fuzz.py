"""Mangled input raises petlab's own errors and no others.

For a long run under caps on time and memory: python -m tests.test_fuzz [ROUNDS [READER ...]]
"""

import copy
import io
import json
import sys
import tempfile
import time
import warnings
import zipfile
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import pytest

import petlab
from petlab.course import papers
from petlab.engine.record import to_json
from petlab.engine.typed import read_position, write_position
from petlab.games import find_game, game_names
from petlab.pages.stepper.reading import opened
from petlab.playtest import visitor_file
from petlab.playtest.links import held_by
from petlab.playtest.store import Store
from petlab.playtest.store.classrooms import Classrooms
from petlab.sheets import read_deck, write_deck
from tests.bots.classics import KUHN
from tests.sheets.files import PLAIN, SVG, ods, packed, png, workbook
from tests.sheets.test_real_sheets import row, table

STORED = Path(__file__).parent / "stored"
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


def mangled_sample(sample, rng):
    """A stored JSON file, mangled as data and as bytes."""
    data = (STORED / sample).read_bytes()
    yield json.dumps(mangled_data(json.loads(data), rng)).encode()
    yield mangled_bytes(data, rng)


def branches_and_pictures(rng):
    for sample in ("format-2/two-orders", "format-1/own-picture", "format-1/sentences-and-a-house-rule"):
        for data in mangled_sample(f"{sample}.json", rng):
            yield lambda data=data: (opened(data), play_on(petlab.load(data), rng))
    for name, data in (("a.png", png()), ("a.svg", SVG)):
        yield lambda name=name, data=data: petlab.Picture(name, mangled_bytes(data, rng))


def links(rng):
    text = zlib.decompress(urlsafe_b64decode((STORED / "site/link-1.txt").read_text().split("=")[1] + "=="))
    for data in (json.dumps(mangled_data(json.loads(text), rng)).encode(), mangled_bytes(text, rng)):
        yield lambda data=data: held_by(urlsafe_b64encode(zlib.compress(data)).decode())


def files_for_a_host(rng):
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        room = Classrooms(store).make("Period 3").id
        for data in mangled_sample("site/feedback-1.json", rng):
            yield lambda data=data: visitor_file.take_in(store, data)
        for data in mangled_sample("lesson-1/4-risk-and-randomness.ipynb", rng):
            yield lambda data=data: papers.take_in(store, room, "mine.ipynb", data)
        yield lambda: [paper.mended() for paper in chain(*papers.papers_of(store, room).values())]


def trained_bots(rng):
    with tempfile.TemporaryDirectory() as folder:
        for data in mangled_sample("bot-1/kuhn.json", rng):
            (path := Path(folder, "bot.json")).write_bytes(data)
            yield lambda path=path: petlab.play_out(petlab.new_game(KUHN), petlab.load_bot(path))


def packed_sheets(rng):
    """The XML inside a workbook, which mangling the zip's bytes would never reach."""
    tables = mangled_bytes(table(row("Map", "2"), row("Key", "1")).encode(), rng)
    yield lambda: read_deck(PLAIN, ods(tables.decode(errors="replace")), name="cards.ods")
    with zipfile.ZipFile(io.BytesIO(workbook(cards=[["name", "count"], ["Map", 2]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    spoilt = rng.choice([name for name in parts if name.startswith("xl/") and "theme" not in name])
    parts[spoilt] = mangled_bytes(parts[spoilt], rng)
    yield lambda: read_deck(PLAIN, packed(parts), name="cards.xlsx")


READERS = {
    **{
        f"{reader.__name__} of {name}": partial(reader, name)
        for reader in (saved_games, scenarios, move_texts, sheets)
        for name in game_names()
    },
    **{
        reader.__name__: reader
        for reader in (branches_and_pictures, links, files_for_a_host, trained_bots, packed_sheets)
    },
}


def fuzz(name, seed):
    """How long each input took."""
    times = []
    with warnings.catch_warnings(action="ignore"):
        for attempt in READERS[name](Random(f"{name} {seed}")):
            start = time.process_time()
            with suppress(petlab.PetlabError):
                attempt()
            times.append(time.process_time() - start)
    return times


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
def test_only_petlabs_own_errors_come_out(reader):
    assert all(fuzz(reader, seed) for seed in range(3))


if __name__ == "__main__":
    import resource
    import traceback

    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60 + 5 * rounds,) * 2)
    for reader in sys.argv[2:] or READERS:
        times, faults = [], 0
        for seed in range(rounds):
            try:
                times += fuzz(reader, seed)
            except Exception:
                faults += 1
                print(reader, seed, traceback.format_exc(limit=-2))
        print(
            f"{reader}: {len(times):,} inputs, {faults} faults, the slowest {max(times):.2f} s",
            flush=True,
        )
