"""A site's pages, driven by the messages that its worker passes on."""

import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import petlab
from petlab.engine.record import to_record
from petlab.games import find_game
from petlab.playtest.links import holding
from petlab.publish.browser.loader import Loader, Pictures, picture_parcel
from petlab.publish.browser.tab import Tab
from petlab.publish.choosing import Choice
from petlab.publish.parcels import zipped
from petlab.sheets import write_deck


@pytest.fixture
def tab(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    return Tab(Choice([], [], None, print).contents)


def send(tab, **message):
    return {
        key: value for text, _ in tab.take(json.dumps(message)) for key, value in json.loads(text).items()
    }


def follow(tab, address):
    parts = urlsplit(address)
    page = parts.path.removesuffix(".html").replace("index", "home")
    return send(tab, open=page, query=parts.query, fragment=f"#{parts.fragment}")["drawn"]["html"]


def test_only_what_changed_is_sent_and_a_closed_pages_alarms_are_dropped(tab):
    follow(tab, "play.html?game=shapeshift")
    started = send(tab, act="start")
    assert started["address"].startswith("?key=") and "pl-fit" in started["drawn"]["html"]
    assert set(send(tab, act="panel", value="log", region=["table"])["drawn"]) <= {"html", "art"}
    assert send(tab, nonsense=1) == {}
    assert "Shapeshift for" in follow(tab, "index.html")
    assert send(tab, ring=started["alarm"]) == {}


def test_a_game_and_a_deck_go_from_their_buttons_to_another_browser(tab, tmp_path, monkeypatch):
    follow(tab, "play.html?game=shapeshift")
    send(tab, act="start")
    game, link = tab.page.table.game, send(tab, act="link", region=["table"])["link"]
    follow(tab, "workshop.html?game=petopolis")
    send(tab, act="more", value="Snake")
    deck = send(tab, act="link")["link"]

    monkeypatch.setenv("PETLAB_DATA", str(tmp_path / "elsewhere"))
    assert "Your saved game" in follow(tab, link)
    send(tab, act="start")
    assert (tab.page.table.game.seed, tab.page.table.game.steps) == (game.seed, game.steps)
    follow(tab, deck)
    assert tab.page.deck["Snake"].count == 5


def test_a_cut_link_is_said_and_leads_home(tab):
    link = holding(to_record(petlab.scenario("petopolis", "snake")))
    html = follow(tab, f"stepper.html{link[:-20]}")
    assert "cut short" in html and 'href="index.html"' in html


def test_a_package_is_fetched_when_it_is_imported(tmp_path, monkeypatch):
    online = {"toy": zipped({"toy_package/__init__.py": b"answer = 42"})}
    loader = Loader({"toy_package": "toy", "far_away": "far"}, online.get, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, loader])
    assert __import__("toy_package").answer == 42
    del sys.modules["toy_package"]
    with pytest.raises(petlab.PetlabError, match="Go online"):
        __import__("far_away")
    with pytest.raises(petlab.PetlabError, match="needs not_carried") as refusal:
        exec("import not_carried", {"__name__": "petlab.pages"})
    assert isinstance(refusal.value, ImportError)


def test_a_picture_is_fetched_only_if_there_is_one(tmp_path):
    (tmp_path / "openmoji").mkdir()
    (tmp_path / "openmoji" / "names.txt").write_text("1F6FC")
    online = {picture_parcel("1F6FC"): zipped({"openmoji/1F6FC.svg": b"<svg/>"})}
    pictures = Pictures(Loader({}, online.pop, tmp_path))
    assert not (pictures / "1F6FC-FE0F.svg").is_file()
    assert [(pictures / "1F6FC.svg").read_bytes() for _ in range(2)] == [b"<svg/>"] * 2


LABS = """
import html, json, re, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # so that importing them fails
from petlab.publish.browser.tab import Tab
from petlab.publish.choosing import Choice
tab = Tab(Choice([], [], None, print).contents)
def send(**message):
    tab.take(json.dumps(message))
    assert not tab.page.notice and "went wrong" not in tab.page.html, (message, tab.page.notice)
send(open="home", query="", fragment="")
links = sorted(set(re.findall('href="([^"]+)[.]html([^"]*)"', html.unescape(tab.page.html))))
assert {page for page, _ in links} == set(tab.contents.pages) - {"home"}
for page, query in links:
    send(open=page, query=query, fragment="")
    assert "data-page-error" not in tab.page.html, page
    for onward in re.findall('href="(?:[.][.]/)?([^"#?]+)', tab.page.html):
        assert onward.removesuffix(".html") in {"index", *tab.contents.pages}, (page, onward)
send(open="need-lab", query="", fragment="")
send(act="tab", value="odds")
send(open="balance", query="game=shapeshift", fragment="")
tab.page.ask("rules", {"starting_seat": 1}, games=10, players=2)
send(act="run")
while tab.page.is_running:
    send(ring=max(tab.page.window.alarms))
send(act="report")
send(act="csv")
assert tab.page.result.played == 10
"""


@pytest.mark.slow
def test_every_link_of_the_home_page_opens_without_what_a_browser_lacks(tab):
    lacking = ["scipy", "pandas", "tqdm", "psutil", "ipywidgets", "IPython", "nbformat", "optuna"]
    subprocess.run([sys.executable, "-c", LABS, *lacking], check=True)


def test_a_demo_bears_its_games_name_and_plays_its_designers_cards_and_rules(tab, tmp_path):
    rule = "At the start of your turn, gain a stone."
    deck = petlab.load_deck("petopolis").changed("Snake", count=9)
    (sheet,) = write_deck(find_game("petopolis"), deck, tmp_path / "mine.xlsx")
    options = {"mythicals_to_win": 2, "house_rules": [rule]}
    demo = Tab(Choice([], [str(sheet)], "petopolis", print, options).contents)
    assert re.search("<h1>.* Petopolis</h1>", follow(demo, "index.html"))
    assert "Snake count 4 → 9" in follow(demo, "play.html?game=petopolis")
    game = demo.page.setup.deal()
    assert (game.variant.deck, game.options.mythicals_to_win, list(game.options.house_rules)) == (
        deck,
        2,
        [rule],
    )
    with pytest.raises(petlab.SetupError, match="mythicals_to_win"):
        Choice([], [], "petopolis", print, {"mythicals_to_win": 0})


def test_the_labs_cards_rules_and_players_go_on_to_a_table(tab):
    rule = "At the start of your turn, gain a stone."
    assert "Play it" not in follow(tab, "balance.html?game=petopolis")
    tab.page.deck = deck = tab.page.deck.changed("Snake", count=9)
    tab.page.ask("rules", {"hand_size": 4, "house_rules": [rule]}, players=5)
    (link,) = re.findall(r'href="(play[^"]+)"', tab.page.html)
    follow(tab, link.replace("&amp;", "&"))
    game = tab.page.setup.deal()
    assert (game.variant.deck, game.players, game.options.hand_size) == (deck, 5, 4)
    assert list(game.options.house_rules) == [rule]
    assert "Players" in follow(tab, "play.html?game=petopolis&players=99") and tab.page.notice
