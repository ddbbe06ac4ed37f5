import warnings

import pytest

from petlab.games import find_game
from petlab.pages.window import Click
from petlab.playtest.shelf import shelved
from petlab.sheets import read_deck
from petlab.sheets.changes import changes
from petlab.widgets.workshop import Workshop

STOCK = find_game("petopolis").stock


def click(shop, act, value="", file=b"", **cells):
    fields = {f"cell-{name}": text for name, text in cells.items()}
    shop.handle(Click(act=act, value=value, file=file, fields=fields))
    return shop.screen.html


@pytest.fixture
def shop():
    return Workshop("petopolis")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["petopolis", "mewmew", "shapeshift", "petz"])
def test_every_sheet_takes_a_new_card_and_keeping_a_stock_one_changes_nothing(game):
    shop, stock = Workshop(game), find_game(game).stock
    for sheet, cards in stock.sheets.items():
        click(shop, "edit", cards[-1].name)
        click(shop, "keep")
        click(shop, "sheet", sheet)
        click(shop, "add")
        click(shop, "keep", name=f"My {sheet}")
        assert (shop.notice, shop.deck.sheets[sheet][-1].name) == ("", f"My {sheet}")
    assert len(changes(stock, shop.deck)) == len(stock.sheets)


def test_an_edited_card_is_the_rulebooks_only_while_it_plays_alike(shop):
    click(shop, "edit", "Snake")
    assert "no longer from the rulebook" in click(shop, "type", amount="2")
    click(shop, "keep")
    assert (shop.deck["Snake"].amount, shop.deck["Snake"].source) == (2, "invented")
    click(shop, "edit", "Snake")
    click(shop, "keep", amount="1")
    assert shop.deck == STOCK


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"trigger": ""}, "needs a trigger"),
        ({"name": "tiger"}, "Another card"),
        ({"count": "2.5"}, "whole number"),
    ],
)
def test_a_card_that_cannot_be_played_is_not_kept_and_nothing_typed_is_lost(shop, cells, cause):
    click(shop, "edit", "Snake")
    assert "my notes" in click(shop, "keep", text="my notes", **cells)
    assert cause in shop.notice
    assert shop.deck == STOCK


def test_changes_can_be_restored_and_undone(shop):
    click(shop, "more", "Snake")
    assert "2 changes" in click(shop, "remove", "Tiger")
    click(shop, "restore", "Tiger")
    assert shop.deck == STOCK.changed("Snake", count=STOCK["Snake"].count + 1)
    click(shop, "reset")
    assert shop.deck == STOCK
    click(shop, "undo")
    click(shop, "game", "mewmew")
    click(shop, "game", "petopolis")
    assert shop.deck["Snake"].count == STOCK["Snake"].count + 1


def test_a_faulty_upload_lists_its_faults_as_text_and_keeps_the_deck(shop):
    html = click(shop, "upload", "<i>.csv", b"name,kind\n<script>,evnt\nB,skil")
    assert "2 faults" in html and "<script>" not in html and "<i>" not in html
    assert shop.deck == STOCK
    assert "cannot be played yet" in click(shop, "upload", "few.csv", b"name\nSnake")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_download_reads_back_as_the_deck(shop, kind, monkeypatch):
    sent = []
    monkeypatch.setattr(shop.screen, "download", lambda name, data: sent.append(data))
    click(shop, "fewer", "Snake")
    click(shop, "download", kind)
    assert read_deck(shop.game, sent[0]) == shop.deck != STOCK


def test_links_carry_the_deck_and_a_stale_one_still_opens(monkeypatch):
    monkeypatch.setenv("PETLAB_PAGE", "workshop")
    monkeypatch.setenv("PETLAB_ROLE", "host")
    monkeypatch.setenv("QUERY_STRING", "game=petopolis&deck=0123456789")
    shop = Workshop()
    assert "not kept here" in shop.notice
    html = click(shop, "more", "Snake")
    for page in ("play", "balance", "host"):
        assert f'href="{page}?game=petopolis&amp;deck={shop.deck.digest}"' in html
    assert shelved(shop.game, shop.deck.digest) == shop.deck


def test_the_games_advice_is_shown_but_not_a_warning_of_pythons_own(monkeypatch):
    def setting_up(game, deck):
        warnings.warn("unclosed socket", ResourceWarning, stacklevel=1)  # as the collector may, at any moment
        warnings.warn("Add more cards.", stacklevel=1)

    monkeypatch.setattr("petlab.pages.workshop.page.Variant", setting_up)
    html = Workshop("petopolis").screen.html
    assert "Add more cards." in html and "unclosed" not in html
