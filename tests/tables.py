"""Stored tables for tests, and a page driven without a browser."""

import re
import time
from html import unescape
from random import Random

import pytest

import petlab
from petlab.pages.window import Click
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.standing import repeatable
from petlab.playtest.store import Store, usual_names


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        opened.skip_syncing()
        yield opened


class Clock:
    def __init__(self):
        self.now, self.waiting = time.time(), []

    def timer(self, seconds, action):
        self.waiting.append((self.now + seconds + 1e-3, action))
        return True

    def run(self, seconds):
        end = self.now + seconds
        while due := [alarm for alarm in self.waiting if alarm[0] <= end]:
            self.waiting.remove(first := min(due, key=lambda alarm: alarm[0]))
            self.now = first[0]
            first[1]()
        self.now = end


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


def open_table(store, bots=(None, None), game="petopolis", seed=7, pages=1, one_screen=False, **options):
    """A table whose bots never pause, and a `SharedGame` for each page that is open on it."""
    if isinstance(game, str):
        game = petlab.new_game(game, seed=seed, names=usual_names(bots), **options)
    table = store.open_table(game, bots, pace=0, one_screen=one_screen)
    opened = [SharedGame(store, table.id) for _ in range(pages)]
    return opened if pages > 1 else opened[0]


def attacked_snake():
    game = petlab.scenario("petopolis", "snake", played=True)
    return next(moment for steps in range(9) if repeatable((moment := game.at(steps)).view("all")))


def move(shared, text=None, seat=None, **more):
    """Make a move for a seat, or for whoever decides: the first on offer unless one is named."""
    shared.refresh()
    seat = shared.game.decision.seat if seat is None else seat
    shared.play(seat, text or shared.game.decision_for(seat).moves[0], shared.number(seat), **more)


def play_to_the_end(shared, seed=0):
    rng = Random(seed)
    while shared.game.decision:
        if not shared.let_bots_move():
            move(shared, rng.choice(shared.game.decision.moves), seconds=1.0)


def shown(page):
    """The HTML of a page or a widget."""
    return page.screen.html if hasattr(page, "screen") else page.html


def click(page, act, value="", file=b"", number=None, ms=None, **fields):
    """Send what the browser would, and return what the page then shows."""
    drawn = re.search(r'data-number="(\d+)"', shown(page))
    number = int(drawn[1]) if number is None and drawn else number or 0
    fields = {name.replace("_", "-", 1): text for name, text in fields.items()}
    page.handle(Click(act=act, value=str(value), number=number, ms=ms, fields=fields, file=file))
    return shown(page)


def moves_on(page):
    return [unescape(text) for text in re.findall(r'data-move="([^"]*)"', shown(page))]
