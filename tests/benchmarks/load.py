"""A class arrives at once and plays: scripted websocket clients against a server on loopback.

    python -m tests.benchmarks.load [--players 30] [--tables 8] [--seconds 60] [--game petopolis]

Clients speak the widgets' protocol as a browser does, but fetch no scripts and draw nothing. They share
the machine's cores with the server. The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import json
import re
import secrets
import sys
import tempfile
import time
from html import unescape
from http.cookies import SimpleCookie
from random import Random
from statistics import quantiles

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

import petlab
from petlab.playtest.store import Store, usual_names
from tests.servers import PATIENCE, Server, free_port

TARGETS = {"arrival": 40, "own": 150, "rival": 500, "memory": 3.5}
MAX_PLAYERS, MAX_SECONDS = 60, 600


class Player:
    """One tester's tab. `table` is shared with the others at the same table."""

    def __init__(self, server, key, table):
        self.server, self.key, self.table = server, key, table
        self.screen, self.html, self.number = None, "", None
        self.changed = asyncio.Event()
        self.own, self.rivals = [], []
        self.made = self.stale = 0

    async def arrive(self, name):
        address = f"{self.server.url}table?key={self.key}&token={self.server.keys['guest']}"
        page = await AsyncHTTPClient().fetch(address, request_timeout=PATIENCE)
        cookies = SimpleCookie()
        for cookie in page.headers.get_list("Set-Cookie"):
            cookies.load(cookie)
        self.headers = {
            "Cookie": "; ".join(f"{name}={cookie.coded_value}" for name, cookie in cookies.items()),
            "X-XSRFToken": cookies["_xsrf"].value,
        }
        self.kernel = re.search(r'"kernelId": "([^"]+)"', page.body.decode())[1]
        self.session = secrets.token_hex(8)
        channels = f"ws{self.server.url[4:]}api/kernels/{self.kernel}/channels?session_id={self.session}"
        request = HTTPRequest(channels, headers=self.headers, request_timeout=PATIENCE)
        self.socket = await websocket_connect(request, on_message_callback=self._receive)
        control = {"comm_id": secrets.token_hex(16)}
        self._send("comm_open", control | {"target_name": "jupyter.widget.control", "data": {}})
        self._send("comm_msg", control | {"data": {"method": "request_states"}})
        await self._until(lambda: 'data-act="join"' in self.html)
        self._click("join", fields={"name": name})
        await self._until(lambda: self.number is not None)

    async def play(self, until, think, rng):
        while time.monotonic() < until:
            if not self._moves():
                await asyncio.sleep(0.05)
                continue
            await asyncio.sleep(think * (0.5 + rng.random()))
            if moves := self._moves():
                await self._move(rng.choice(moves))

    async def leave(self):
        address = f"{self.server.url}voila/api/shutdown/{self.kernel}"
        await AsyncHTTPClient().fetch(
            address, method="POST", body="", headers=self.headers, request_timeout=60
        )
        self.socket.close()

    async def _move(self, move):
        started, number = time.monotonic(), self.number
        self.table["click"] = self, started
        self._click("move", value=move, number=number, ms=500)
        await self._until(lambda: self.number != number)
        self.own.append(time.monotonic() - started)
        self.made += 1

    def _moves(self):
        return [unescape(move) for move in re.findall(r'data-move="([^"]*)"', self.html)]

    def _click(self, act, **click):
        region = re.findall(r'data-region="([^"]*)"', self.html)[:1]  # the table is a page inside the page
        data = {"method": "custom", "content": {"act": act, "region": region, **click}}
        self._send("comm_msg", {"comm_id": self.screen, "data": data})

    def _send(self, kind, content):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self.session, "version": "5.3"}
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {"version": "1.0.0"},
            "channel": "shell",
        }
        self.socket.write_message(json.dumps(message | {"content": content}))

    def _receive(self, text):
        if not isinstance(text, str):
            return
        content = json.loads(text)["content"]
        data = content.get("data", {})
        states = {name: model["state"] for name, model in data.get("states", {}).items()}
        for screen, state in (states or {content.get("comm_id"): data.get("state", {})}).items():
            if state.get("html"):
                self._show(screen, state["html"])

    def _show(self, screen, html):
        found = re.search(r'data-number="(\d+)"', html)
        number = found and int(found[1])
        # A side move or a bot may get in first, and the page then says that the click was not taken.
        self.stale += "The table changed just before" in html and "The table changed just" not in self.html
        mover, clicked = self.table.get("click", (self, 0))
        if number != self.number and mover is not self and not self.table["has_bots"]:
            self.rivals.append(time.monotonic() - clicked)
        self.screen, self.html, self.number = screen, html, number
        self.changed.set()

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.changed.clear()
                await self.changed.wait()


def open_tables(store, server, game, players, tables):
    """Tables of one size, with bots in the seats that are left over."""
    seated, size = [], max(2, -(-players // tables))
    for table in range(tables):
        people = players // tables + (table < players % tables)
        bots = [None] * people + ["heuristic"] * (size - people)
        row = store.open_table(petlab.new_game(game, seed=table, names=usual_names(bots)), bots)
        shared = {"has_bots": any(bots)}
        seated += [Player(server, seat.key, shared) for seat in row.seats if seat.key]
    return seated


def gigabytes(server):
    """Resident memory, summed. Pages that processes share are counted again for each."""
    return (
        sum(part.memory_info().rss for part in [psutil.Process(server.process.pid), *server.kernels()]) / 1e9
    )


def p95(seconds):
    return 1000 * quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else float("nan")


async def measure(server, store, game, players, tables, seconds, think):
    AsyncHTTPClient.configure(None, max_clients=MAX_PLAYERS)
    seated = open_tables(store, server, game, players, tables)
    started = time.monotonic()
    await asyncio.gather(*(player.arrive(f"Tester {nth}") for nth, player in enumerate(seated, 1)))
    figures = {"arrival": time.monotonic() - started, "memory": gigabytes(server)}

    until = time.monotonic() + seconds
    await asyncio.gather(*(player.play(until, think, Random(nth)) for nth, player in enumerate(seated)))
    await asyncio.sleep(1)  # for the last answers
    figures["memory"] = max(figures["memory"], gigabytes(server))
    await asyncio.gather(*(player.leave() for player in seated))
    deadline = time.monotonic() + 20
    while server.kernels() and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
    return figures | {
        "own": p95([wait for player in seated for wait in player.own]),
        "rival": p95([wait for player in seated for wait in player.rivals]),
        "accepted": sum(player.made - player.stale for player in seated),
        "stored": store.value("SELECT count(*) FROM answers WHERE made_by = 'person'"),
        "kernels": len(server.kernels()),
    }


def run(game="petopolis", players=30, tables=8, seconds=60, think=1.0):
    port = free_port()
    flags = ["--public-url", f"http://127.0.0.1:{port}", "--max-kernels", MAX_PLAYERS]
    with (
        tempfile.TemporaryDirectory() as data,
        Server(*flags, data=data, port=port) as server,
        Store(data) as store,
    ):
        return asyncio.run(measure(server, store, game, players, tables, seconds, think))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="petopolis")
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=1.0, help="mean seconds before each click")
    chosen = parser.parse_args()
    if not (1 <= chosen.tables <= chosen.players <= MAX_PLAYERS and 0 < chosen.seconds <= MAX_SECONDS):
        parser.error(
            f"Give up to {MAX_PLAYERS} players, no more tables than that, and up to {MAX_SECONDS} s."
        )
    if not 0.05 <= chosen.think <= 30:
        parser.error("--think runs from 0.05 to 30 seconds.")

    figures = run(**vars(chosen))
    words = {
        "arrival": "all seated within {:.1f} s",
        "own": "click to own update, p95: {:.0f} ms",
        "rival": "click to a rival's update, p95: {:.0f} ms",
        "memory": "server and kernels: {:.2f} GB resident",
    }
    lines = {
        f"{words[name].format(figures[name])} (under {most})": figures[name] < most
        for name, most in TARGETS.items()
    }
    lines["{stored} of {accepted} moves stored".format(**figures)] = (
        0 < figures["accepted"] == figures["stored"]
    )
    lines[f"{figures['kernels']} kernels left after the tabs closed"] = not figures["kernels"]
    print(f"{chosen.players} players at {chosen.tables} tables of {chosen.game}, {psutil.cpu_count()} cores")
    for line, is_met in lines.items():
        print(f"{'ok    ' if is_met else 'MISSED'} {line}")
    return int(not all(lines.values()))


if __name__ == "__main__":
    sys.exit(main())
