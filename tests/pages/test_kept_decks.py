"""The workshop loses nothing: not on a reload, on Back, in a second tab or on a full disk."""

import pytest

import petlab
from petlab.pages.workshop.page import WorkshopPage
from petlab.playtest.shelf import shelve
from tests.visits import click, fill_disk, open_page, reload

STOCK = petlab.load_deck("petopolis")


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    return open_page(WorkshopPage, "?game=petopolis")


def cells(**typed):
    return {f"cell-{name}": text for name, text in typed.items()}


def test_looking_around_stores_nothing(shop):
    for act, value in [("edit", "Snake"), ("back", ""), ("add", ""), ("back", ""), ("game", "mewmew")]:
        click(shop, act, value)
    linked = open_page(WorkshopPage, f"?game=petopolis&deck={shelve(STOCK.changed('Snake', count=9))}")
    assert (linked.deck["Snake"].count, shop.shelf.pieces()) == (9, [])


def test_versions_and_undo_outlive_a_reload(shop):
    click(shop, "more", "Snake")
    click(shop, "remove", "Tiger")
    shop = reload(shop)
    assert "Snake: count 4 → 5" in shop.html and "Removed Tiger" in shop.html
    click(shop, "undo")
    assert shop.deck == STOCK.changed("Snake", count=5)
    click(shop, "more", "Snake")
    click(shop := reload(shop), "version", "3")  # the one that was undone
    assert "Tiger" not in shop.deck and shop.deck["Snake"].count == 5
    [piece] = shop.shelf.pieces()
    assert (piece.name, "4 versions" in piece.summary) == ("Petopolis deck with Snake", True)


def test_a_card_in_the_editor_outlives_a_reload_and_goes_into_the_deck_on_back(shop):
    click(shop, "add")
    click(shop, "type", **cells(name="Newt"))
    shop = reload(shop)
    assert shop.draft.typed["name"] == "Newt"
    click(shop, "back")
    assert reload(shop).deck["Newt"].source == "invented"


def test_a_card_that_cannot_be_played_waits_beside_the_deck(shop):
    click(shop, "edit", "Snake")
    click(shop, "back", **cells(trigger="", text="my notes"))
    shop = reload(shop)
    assert "1 unfinished card" in shop.html and shop.deck == STOCK
    assert "my notes" in click(shop, "resume", "0")
    click(shop, "cancel")
    assert "unfinished" not in reload(shop).html.partition("In My work")[2]


def test_two_tabs_on_one_deck_keep_both_changes(shop):
    click(shop, "more", "Snake")
    other = reload(shop)
    click(shop, "more", "Tiger")
    assert "Both are kept" in click(other, "remove", "Turtle")
    assert reload(shop).deck["Tiger"].count == 5 and "Turtle" in reload(shop).deck
    assert "Turtle" not in reload(other).deck


def test_each_game_has_its_own_piece(shop):
    for game, card in [("petopolis", "Snake"), ("mewmew", "Trap"), ("petopolis", "Tiger")]:
        click(shop, "game", game)
        click(shop, "more", card)
    assert sorted(piece.game for piece in shop.shelf.pieces()) == ["mewmew", "petopolis"]


def test_a_full_disk_is_said_and_spoils_nothing(shop, tmp_path, monkeypatch):
    click(shop, "more", "Snake")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with monkeypatch.context() as patch:
        fill_disk(patch)
        shop = reload(shop)
        assert (shop.notice, shop.deck["Snake"].count) == ("", 5)
        assert "No space left" in click(shop, "more", "Snake")
        assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    click(shop, "sheet", "pets")
    assert (shop.notice, reload(shop).deck["Snake"].count) == ("", 6)


def test_a_guest_with_the_hosts_address_gets_the_cards_but_cannot_change_the_work(shop):
    click(shop, "more", "Snake")
    guest = reload(shop, guest="ant")
    click(guest, "more", "Snake")
    assert (reload(guest, guest="ant").deck["Snake"].count, reload(shop).deck["Snake"].count) == (6, 5)
