"""The need lab's shops are stored as they change, and leave as one file."""

import shutil
from pathlib import Path

import pytest

import petlab
from petlab.engine.record import to_json
from petlab.games.petz import GAME, lab
from petlab.pages.home.my_work import MyWorkPage
from petlab.pages.need_lab.page import NeedLabPage
from petlab.pages.offline import screens_in
from petlab.pages.window import Window
from tests.visits import click, fill_disk, open_page, reload


@pytest.fixture(autouse=True)
def _own_data(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))


def test_a_changed_shop_comes_back_with_its_choices_tab_and_step():
    page = open_page(NeedLabPage, "?example=one-imp")
    click(page, "step", "3")
    assert "Direbunny" in reload(page).html and not page.shelf.pieces()
    click(page, "set", "gold=5")
    click(page, "choose", "1:0")
    again = reload(page)
    assert (again.shop.position.gold, again.story.lost) == (5, ["Direbunny"])
    assert "3. Play" in again.html
    click(again, "set", "imps=2")
    (line,) = open_page(MyWorkPage).lines()
    assert open_page(NeedLabPage, line.address).shop.position.imps == 2
    assert [piece.name for piece in page.shelf.pieces()] == ["Shop with Direbunny and Trollie"]


def test_a_shop_keeps_its_own_cards_and_rules():
    deck = GAME.stock.adding("pets", name="Rex", diet="omnivore", bars="GGGGGGG")
    page = NeedLabPage(Window(), lab.shop({"pet": "Rex"}, deck=deck, rules="published"))
    click(page, "draw")
    again = open_page(NeedLabPage, f"?work={page.piece.id}").shop
    assert (again.drawn, again.variant.deck, again.variant.options.rules) == (
        page.shop.drawn,
        deck,
        "published",
    )


def test_an_uploaded_games_shop_outlives_a_reload_and_looking_around_leaves_one_piece():
    game = petlab.scenario("petz", shops=[{"plots": [{"pet": "Drago"}]}, {"plots": [{"pet": "Uni"}]}])
    page = open_page(NeedLabPage)
    click(page, "open", file=to_json(game).encode())
    click(page, "visit", "seat=1")
    assert reload(page).shop.pets[0][1].name == "Uni" and len(page.shelf.pieces()) == 1


def test_a_full_disk_is_said_and_the_stored_shop_stays(monkeypatch):
    page = open_page(NeedLabPage)
    click(page, "set", "gold=5")
    with monkeypatch.context() as patch:
        fill_disk(patch)
        assert "a reload would lose it" in click(page, "set", "gold=6")
    assert reload(page).shop.position.gold == 5


def test_the_stored_sample_opens(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "work-1", tmp_path / "work" / "host")
    (line,) = [line for line in open_page(MyWorkPage).lines() if line.page == "need-lab"]
    assert open_page(NeedLabPage, line.address).story.lost == ["Direbunny"]


@pytest.mark.slow
def test_the_shared_file_has_every_step_and_no_card_of_the_hand(tmp_path):
    petlab.NeedLab("doomed").to_html(tmp_path / "shop.html")
    screens = screens_in((tmp_path / "shop.html").read_text("utf-8"))
    assert len(screens) == 9 and all('data-figure="flow"' in screen for screen in screens)
    assert ["nl-stamp" in screen for screen in screens] == [False] * 4 + [True] * 5
    assert "Snakitty breaks out" in screens[4] and "purple anger" not in "".join(screens)


def test_a_shop_with_open_bars_is_shared_as_it_stands():
    page = open_page(NeedLabPage, "?example=gamble")
    click(page, "share")
    (screen,) = screens_in(page.window.file[1].decode())
    assert "Fiery Fairy" in screen and "data-act" not in screen
