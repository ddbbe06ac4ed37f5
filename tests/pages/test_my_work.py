"""My work on the home page."""

import json
import os
import shutil
from pathlib import Path

import pytest

import petlab
from petlab.pages.home.my_work import MyWorkPage
from petlab.pages.home.page import HomePage
from petlab.pages.need_lab.page import NeedLabPage
from petlab.pages.stepper.explorer import ExplorerPage
from petlab.pages.table.play import PlayPage
from petlab.pages.workshop.page import WorkshopPage
from petlab.playtest.store import Store
from petlab.sheets import read_deck
from tests.visits import click, fill_disk, open_page, reload

STOCK = petlab.load_deck("petopolis")
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    return tmp_path


def make_deck(card="Snake", guest=None):
    shop = open_page(WorkshopPage, "?game=petopolis", guest)
    click(shop, "more", card)
    return shop


def names(guest=None):
    return [line.name for line in open_page(MyWorkPage, guest=guest).lines()]


def test_a_first_visit_shows_no_list_and_writes_nothing(data):
    assert "My work" not in open_page(HomePage).html
    assert list(data.iterdir()) == []


def test_a_deck_is_opened_renamed_copied_downloaded_and_deleted():
    shop, work = make_deck(), open_page(MyWorkPage)
    [line] = work.lines()
    assert open_page(WorkshopPage, line.address).deck == shop.deck
    assert "&lt;b&gt;Mine" in click(work, "rename", line.id, name=" <b>Mine ")
    click(shop, "more", "Tiger")  # in a tab that was open all along
    assert (shop.notice, names()) == ("", ["<b>Mine"])
    click(work, "copy", line.id)
    click(work, "download", line.id)
    assert work.window.file[0] == "b-Mine.xlsx" and read_deck(shop.game, work.window.file[1]) == shop.deck
    click(work, "delete", line.id)
    assert names() == ["<b>Mine (copy)"]
    assert "may have been deleted" in open_page(WorkshopPage, line.address).notice


def test_every_unfinished_game_is_listed_and_can_be_looked_after():
    store = Store()
    for seed in range(14):
        game = petlab.new_game("petopolis", players=2, seed=seed)
        game.play("collect stones")
        store.open_table(game, [None, None], one_screen=seed > 0)
    over = petlab.new_game("shapeshift", seed=1)
    petlab.play_out(over)
    store.open_table(over, [None] * over.players, one_screen=True)
    work = open_page(MyWorkPage)
    assert click(work, "all").count('data-key="work:') == 14
    line = work.lines()[0]
    click(work, "rename", line.id, name="Sunday")
    click(work, "download", line.id)
    assert petlab.load(work.window.file[1]).seed == 13
    click(work, "copy", line.id)
    click(work, "delete", line.id)
    copy = work.lines()[0]
    assert (copy.name, len(work.lines())) == ("Sunday (copy)", 14)
    assert open_page(PlayPage, copy.address).table.game.steps == game.steps
    assert click(work, "search", "sunday").count('data-key="work:') == 1


def test_nobody_reaches_anothers_work():
    make_deck("Snake"), make_deck("Tiger", "ant"), make_deck("Turtle", "bee")
    for guest in (None, "ant"):
        click(open_page(PlayPage, "?game=petopolis", guest), "start")
    assert names("bee") == ["Petopolis deck with Turtle"]
    assert len(names("ant")) == 2 and "Petopolis deck with Tiger" not in names()
    before, bee = names() + names("ant"), open_page(MyWorkPage, guest="bee")
    for line in open_page(MyWorkPage).lines() + open_page(MyWorkPage, guest="ant").lines():
        for act in ("rename", "copy", "download", "delete"):
            assert "no longer among your work" in click(bee, act, line.id, name="Taken")
    assert (names() + names("ant"), bee.window.file) == (before, None)


def test_a_failed_rename_says_so_and_keeps_the_work(monkeypatch):
    shop, work = make_deck(), open_page(MyWorkPage)
    fill_disk(monkeypatch)
    assert "No space left" in click(work, "rename", shop.piece.id, name="Mine")
    assert reload(shop).piece == shop.piece


@pytest.mark.parametrize(
    "spoil", [lambda text: "", lambda text: text[:-9], lambda text: text.replace("Snake", "X")]
)
def test_a_damaged_piece_is_named_and_left_alone(spoil):
    shop, _ = make_deck(), make_deck("Tiger")
    path = shop.shelf.folder / f"{shop.piece.id}.jsonl"
    path.write_text(spoilt := spoil(path.read_text()))
    opened = open_page(WorkshopPage, f"?work={shop.piece.id}")
    assert "damaged" in opened.notice
    click(opened, "more", "Turtle")
    assert path.read_text() == spoilt and "Petopolis deck with Tiger" in names()
    assert spoilt or path.name in open_page(HomePage).html


def test_decks_shelved_before_there_was_a_list_open_and_are_listed(data):
    folder = shutil.copytree(STORED / "decks-1", data / "decks")
    five, six = (STOCK.changed("Snake", count=count) for count in (5, 6))
    for made, path in enumerate(sorted(folder.iterdir(), key=lambda path: path.stem != five.digest)):
        os.utime(path, (1e9, 1e9 + made + 9 * (json.loads(path.read_bytes())["game"] == "mewmew")))
    (folder / "0123456789.json").touch()  # as a full disk left it
    assert open_page(WorkshopPage, f"?game=petopolis&deck={five.digest}").deck == five
    make_deck("Tiger", "ant")
    work = open_page(MyWorkPage)
    other, snakes = work.lines()
    assert (other.game, snakes.summary) == ("mewmew", "2 versions. Snake count 4 → 6")
    shop = open_page(WorkshopPage, snakes.address)
    assert shop.deck == six
    click(shop, "undo")
    assert shop.deck == five
    click(work, "delete", snakes.id)
    assert names() == [other.name]


def test_a_position_and_a_shop_are_listed_opened_and_downloaded():
    stepper, lab = open_page(ExplorerPage, "?game=petopolis&scenario=snake"), open_page(NeedLabPage)
    assert names() == []
    stepper.go_to_move(0)
    stepper.play("collect stones")
    click(lab, "clear")
    work = open_page(MyWorkPage)
    shop, position = work.lines()
    assert len(open_page(ExplorerPage, position.address).branches) == 2
    assert open_page(NeedLabPage, shop.address).work() == lab.work()
    click(work, "download", position.id)
    assert petlab.load(work.window.file[1]).steps == stepper.game.steps
    click(work, "download", shop.id)
    assert work.window.file[0].endswith(".html")
