"""Every page that takes a card sheet says the same of it, and the workshop takes pictures and prints."""

import pytest

from petlab import Picture
from petlab.games import find_game
from petlab.pages.balance.page import BalancePage
from petlab.pages.host.page import HostPage
from petlab.pages.table.play import PlayPage
from petlab.pages.window import Click, Window
from petlab.pages.workshop.page import WorkshopPage
from petlab.playtest import visit
from petlab.playtest.shelf import shelve, shelved
from petlab.sheets import read_deck
from petlab.sheets.writing import as_zip
from tests.sheets.files import SVG, png, workbook

GAME, MEWMEW = find_game("petopolis"), find_game("mewmew")


def click(page, act, value="", file=b"", **fields):
    page.handle(Click(act=act, value=value, file=file, fields=fields))
    return page.html


def host():
    page = HostPage(Window())
    click(page, "tab", "new")
    return page


PAGES = {
    "workshop": (lambda: WorkshopPage(Window(), "petopolis"), "upload", lambda page: page.deck),
    "balance": (lambda: BalancePage(Window(), "petopolis"), "upload", lambda page: page.deck),
    "play": (lambda: PlayPage(Window()), "sheet", lambda page: page.setup.deck),
    "host": (host, "sheet", lambda page: page.setup.deck),
}


@pytest.mark.parametrize("name", PAGES)
def test_each_upload_asks_for_tabs_and_gives_every_remark(name):
    make, upload, deck_of = PAGES[name]
    page = make()
    tabs = {"Base": [["name", "drawn"], ["Snake", "yes"]], "<i>More": [["name", "art"], ["Tiger", "t.png"]]}
    assert "Which tabs" in click(page, upload, "mine.xlsx", workbook(**tabs))
    assert deck_of(page) == GAME.stock and "<i>More" not in page.html

    html = click(page, "tabs", **{"tab:Base": "true", "tab:<i>More": "true"})
    assert list(deck_of(page).by_name) == ["Snake", "Tiger"]
    assert all(words in html for words in ("B (drawn)", "keep what they had", "No picture file was found"))
    assert "More: It was not chosen" in click(page, "tabs", **{"tab:Base": "true"})
    assert list(deck_of(page).by_name) == ["Snake"]

    assert "cards for MewMew Woof" in click(page, upload, "other.zip", as_zip(MEWMEW, MEWMEW.stock))
    assert list(deck_of(page).by_name) == ["Snake"]


@pytest.fixture
def shop():
    return WorkshopPage(Window(), "petopolis")


def test_pictures_find_their_cards_and_outlive_a_new_upload_of_the_sheet(shop):
    sheet = b"name,art\nSnake,art/hiss.png\nTiger,art/stripes.png\nOwl,"
    click(shop, "upload", "mine.csv", sheet)
    click(shop, "pictures", "Hiss.PNG", png())
    click(shop, "pictures", "owl.svg", SVG)
    html = click(shop, "pictures", "nobody.png", png())
    assert shop.deck.pictures == (Picture("art/hiss.png", png()), Picture("owl.svg", SVG))
    assert all(words in html for words in ("is on Snake", "No card names", "1 picture still missing"))
    click(shop, "upload", "mine.csv", sheet)
    assert shop.deck["Snake"].art == Picture("art/hiss.png", png())


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_two_uploads_of_one_name_stay_two_pictures_in_a_download(shop, kind):
    for card, colour in [("Snake", (0, 9, 0)), ("Tiger", (9, 0, 0))]:
        click(shop, "edit", card)
        click(shop, "own_picture", "image.png", png(colour))
        click(shop, "keep")
    click(shop, "download", kind)
    assert shop.deck["Tiger"].art == Picture("image-2.png", png((9, 0, 0)))
    assert read_deck(GAME, shop.window.file[1]) == shop.deck


def test_an_unfinished_card_keeps_its_picture(shop):
    click(shop, "edit", "Snake")
    click(shop, "own_picture", "hiss.png", png(), **{"cell-trigger": ""})
    click(shop, "back")
    click(shop, "resume", "0")
    assert shop.draft.card.art == Picture("hiss.png", png())


def test_shelved_decks_share_their_pictures():
    deck = GAME.stock.changed("Snake", art=Picture("hiss.png", png(padding=500_000)))
    for count in range(4):
        assert shelved(GAME, shelve(other := deck.changed("Snake", count=count))) == other
    assert sum(file.stat().st_size for file in (visit.data_folder() / "decks").rglob("*")) < 700_000


def test_one_new_pet_prints_one_page():
    shop = WorkshopPage(Window(), "petz")
    click(shop, "sheet", "pets")
    click(shop, "add")
    assert "Get 1 card on 2 pages" in click(shop, "keep")
    assert "on 1 page" in click(shop, "print", **{"print-backs": "no backs", "print-paper": "Letter"})
    printed = shop.window.file[1].decode()
    assert (printed.count("<section"), "size: 215.9mm" in printed) == (1, True)
    assert f"Get {shop.deck.size} cards" in click(shop, "print_settings", **{"print-cards": "the whole deck"})
