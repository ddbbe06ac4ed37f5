"""A class arrives at once at a server that has preheated for it, and works or plays.

    python -m tests.benchmarks.load --lesson 4 [--players 30] [--seconds 60]
    python -m tests.benchmarks.load [--players 30] [--tables 8] [--seconds 60] [--game petopolis]

In a lesson, students join, predict and type. Then the server and its kernels are killed, and each student
comes back for what their page had called saved. Clients are scripted tabs on loopback, which fetch no scripts
and draw nothing, and share the machine's cores with the server. The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from html import unescape
from random import Random
from statistics import quantiles

import psutil
from tornado.httpclient import AsyncHTTPClient

import petlab
from petlab.course.lessons import find_lesson
from petlab.course.outline import outline
from petlab.playtest.store import Store, usual_names
from petlab.playtest.store.classrooms import Classrooms, LessonState
from tests.servers import Server, free_port, wait_until
from tests.tabs import Tab

TARGETS = {"arrival": 8, "own": 150, "rival": 500, "memory": 5}  # seconds, ms, ms and GB
WORDS = {
    "preheating": "preheating took {:.0f} s",
    "first page": "all asked for their name within {:.1f} s",
    "arrival": "all at work within {:.1f} s",
    "own": "click to own update, p95: {:.0f} ms",
    "rival": "click to a rival's update, p95: {:.0f} ms",
    "saving": "typed to saved, p95: {:.0f} ms",
    "memory": "server and kernels: {:.2f} GB, with each shared page counted once",
    "resident": "their resident sizes add up to {:.2f} GB",
    "return": "all back at their work {:.1f} s after the restart, with nothing preheated",
}
PREHEAT = 30  # as `petlab serve` does
MAX_PLAYERS, MAX_SECONDS = 60, 600


class Player(Tab):
    """One tester. `table` is shared with the others at the same table."""

    def __init__(self, server, key, table):
        super().__init__(server)
        self.key, self.table, self.number = key, table, None
        self.own, self.rivals = [], []
        self.made = self.stale = 0

    async def arrive(self, name):
        await self.open(f"table?key={self.key}&token={self.server.keys['guest']}")
        self.asked = time.monotonic()
        self.click("join", fields={"name": name})
        await self.until(lambda: self.number is not None)

    async def play(self, until, think, rng):
        while time.monotonic() < until:
            if not self._moves():
                await asyncio.sleep(0.05)
                continue
            await asyncio.sleep(think * (0.5 + rng.random()))
            if moves := self._moves():
                await self._move(rng.choice(moves))

    def show(self, html):
        found = re.search(r'data-number="(\d+)"', html)
        number = found and int(found[1])
        # A side move or a bot may get in first, and the page then says that the click was not taken.
        self.stale += "The table changed just before" in html and "The table changed just" not in self.html
        mover, clicked = self.table.get("click", (self, 0))
        if number != self.number and mover is not self and not self.table["has_bots"]:
            self.rivals.append(time.monotonic() - clicked)
        self.html, self.number = html, number

    async def _move(self, move):
        started, number = time.monotonic(), self.number
        self.table["click"] = self, started
        self.click("move", region=["table"], value=move, number=number, ms=500)
        await self.until(lambda: self.number != number)
        self.own.append(time.monotonic() - started)
        self.made += 1

    def _moves(self):
        return [unescape(move) for move in re.findall(r'data-move="([^"]*)"', self.html)]


class Student(Tab):
    """Predicts, and then types one long answer, a word at a time."""

    def __init__(self, server, code, lesson):
        super().__init__(server)
        self.link, self.lesson = f"class?code={code}&token={server.keys['guest']}", lesson
        self.experiment, self.box = (outline(lesson).parts(kind)[0] for kind in ("experiment", "write"))
        self.guess = find_lesson(lesson).experiments[self.experiment.name].guesses[0]
        self.saving = []

    @property
    def saved(self):
        """The text that the page shows as saved."""
        return re.search(rf'data-draft="\w+:{self.box.place}:text" data-stored="([^"]*)"', self.html)[1]

    async def arrive(self, name):
        await self.open(self.link)
        self.asked = time.monotonic()
        self.click("join", fields={"name": name})
        await self.until(lambda: "data-student" in self.html)
        self.click("lesson", value=str(self.lesson))
        await self.until(lambda: "data-hand-in" in self.html)

    async def work(self, think, rng):
        fields = {f"guess-{self.experiment.name}": self.guess}
        await asyncio.sleep(think * 10 * rng.random())
        self.click("predict", region=["lesson", self.experiment.place], fields=fields)
        await self.until(lambda: "data-outcome" in self.html)
        while True:
            await asyncio.sleep(think * (0.5 + rng.random()))
            started, text = time.monotonic(), f"{self.saved}w{rng.randrange(1000)} "
            self.click("enter", region=["lesson", self.box.place], fields={"text": text})
            await self.until(lambda text=text: self.saved == text)
            self.saving.append(time.monotonic() - started)

    async def finds_work_again(self, server):
        self.server, saved = server, self.saved
        await self.open(f"{self.link}&lesson={self.lesson}")
        return bool(saved) and self.saved.startswith(saved) and f"<b>{self.guess}" in unescape(self.html)


def processes(server):
    return [psutil.Process(server.process.pid), *server.kernels()]


def memory(server):
    """Only Linux can share out the pages that processes have in common. Elsewhere each counts them all."""
    sizes = [part.memory_full_info() for part in processes(server)]
    return {
        "memory": sum(getattr(size, "pss", size.rss) for size in sizes) / 1e9,
        "resident": sum(size.rss for size in sizes) / 1e9,
    }


def p95(seconds):
    return 1000 * quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else float("nan")


async def arrive(server, tabs, preheat):
    started = time.monotonic()
    if preheat:
        wait_until(lambda: "Ready for a class" in server.log, "preheating", timeout=MAX_SECONDS)
    ready = time.monotonic()
    await asyncio.gather(*(tab.arrive(f"Tester {nth}") for nth, tab in enumerate(tabs, 1)))
    asked = max(tab.asked for tab in tabs)
    return {"preheating": ready - started, "first page": asked - ready, "arrival": time.monotonic() - ready}


async def leave(server, tabs):
    """Close the tabs, and count the kernels that are left."""
    await asyncio.gather(*(tab.leave() for tab in tabs))
    deadline = time.monotonic() + 20
    while server.kernels() and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
    return len(server.kernels())


async def play_at_tables(start, store, game, players, tables, seconds, think, preheat):
    """Tables of one size, with bots in the seats that are left over."""
    server, seated, size = start(preheat), [], max(2, -(-players // tables))
    link = store.open_class(petlab.new_game(game, players=size), [None] * size)  # it has the server preheat
    for table in range(tables):
        people = players // tables + (table < players % tables)
        bots = [None] * people + ["heuristic"] * (size - people)
        row = store.open_table(petlab.new_game(game, seed=table, names=usual_names(bots)), bots)
        shared = {"has_bots": any(bots)}
        seated += [Player(server, seat.key, shared) for seat in row.seats if seat.key]
    figures = await arrive(server, seated, preheat)
    until = time.monotonic() + seconds
    await asyncio.gather(*(player.play(until, think, Random(nth)) for nth, player in enumerate(seated)))
    await asyncio.sleep(1)  # for the last answers
    figures |= memory(server)
    store.close_class(link.id)
    return figures | {
        "own": p95([wait for player in seated for wait in player.own]),
        "rival": p95([wait for player in seated for wait in player.rivals]),
        "accepted": sum(player.made - player.stale for player in seated),
        "stored": store.value("SELECT count(*) FROM answers WHERE made_by = 'person'"),
        "kernels": await leave(server, seated),
    }


async def take_lesson(start, store, lesson, players, seconds, think, preheat):
    server, rooms = start(preheat), Classrooms(store)
    room = rooms.make("A full room", server.keys["guest"])
    rooms.set_lesson(room.id, lesson, LessonState(is_open=True))
    store.close()  # so that only the killed processes have had it open
    students = [Student(server, room.code, lesson) for _ in range(players)]
    figures = await arrive(server, students, preheat)
    working = [asyncio.create_task(one.work(think, Random(nth))) for nth, one in enumerate(students)]
    await asyncio.sleep(seconds)
    await asyncio.gather(*(one.until(lambda one=one: one.saving) for one in students))
    figures |= await asyncio.to_thread(memory, server)
    for process in processes(server):
        process.kill()
    server.process.wait()
    for task in working:
        if task.done():
            task.result()  # it can only have failed
        task.cancel()

    server, restarted = start(0), time.monotonic()
    found = await asyncio.gather(*(one.finds_work_again(server) for one in students))
    return figures | {
        "saving": p95([wait for one in students for wait in one.saving]),
        "return": time.monotonic() - restarted,
        "accepted": players,
        "stored": sum(found),
        "kernels": await leave(server, students),
    }


def run(game="petopolis", lesson=None, players=30, tables=8, seconds=60, think=1.0, preheat=PREHEAT):
    AsyncHTTPClient.configure(None, max_clients=MAX_PLAYERS)
    with tempfile.TemporaryDirectory() as data, ExitStack() as servers, Store(data) as store:
        port = free_port()

        def start(preheat):
            flags = "--public-url", f"http://127.0.0.1:{port}", "--preheat", preheat
            return servers.enter_context(Server(*flags, data=data, port=port))

        if lesson:
            return asyncio.run(take_lesson(start, store, lesson, players, seconds, think, preheat))
        return asyncio.run(play_at_tables(start, store, game, players, tables, seconds, think, preheat))


def report(figures, chosen):
    """Each line, with whether it meets its target, or None if it has none."""
    targets = dict(TARGETS)
    if chosen.players <= PREHEAT:
        targets["resident"] = 3.5
    if chosen.players > chosen.preheat:
        del targets["arrival"]  # the others wait for a new kernel
    lines = {}
    for name in [name for name in WORDS if name in figures]:
        words, most = WORDS[name].format(figures[name]), targets.get(name)
        lines[f"{words} (under {most})" if most else words] = most and figures[name] < most
    kept = "students found all that was saved before the kill" if chosen.lesson else "moves stored"
    lines[f"{figures['stored']} of {figures['accepted']} {kept}"] = (
        0 < figures["accepted"] == figures["stored"]
    )
    lines[f"{figures['kernels']} kernels left after the tabs closed"] = not figures["kernels"]
    return lines


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lesson", type=int, choices=range(1, 10), help="take a lesson, at no table")
    parser.add_argument("--game", default="petopolis")
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=1.0, help="mean seconds before each click or word")
    parser.add_argument("--preheat", type=int, default=PREHEAT, help="as for petlab serve")
    chosen = parser.parse_args()
    if not (1 <= chosen.players <= MAX_PLAYERS and 0 < chosen.seconds <= MAX_SECONDS):
        parser.error(f"Give up to {MAX_PLAYERS} players, and up to {MAX_SECONDS} s.")
    if not (chosen.lesson or 1 <= chosen.tables <= chosen.players):
        parser.error("Give no more tables than players.")
    if not (0.05 <= chosen.think <= 30 and 0 <= chosen.preheat <= MAX_PLAYERS):
        parser.error(f"--think runs from 0.05 to 30 seconds, and --preheat from 0 to {MAX_PLAYERS}.")

    lines = report(run(**vars(chosen)), chosen)
    where = f"in lesson {chosen.lesson}" if chosen.lesson else f"at {chosen.tables} tables of {chosen.game}"
    print(f"{chosen.players} people {where}, {chosen.preheat} pages preheated, {psutil.cpu_count()} cores")
    for line, is_met in lines.items():
        print(f"{'' if is_met is None else 'ok' if is_met else 'MISSED':6} {line}")
    return int(False in lines.values())


if __name__ == "__main__":
    sys.exit(main())
