"""A game of one's own, served from its file and played on the default table."""

from playwright.sync_api import expect

from petlab.examples import reversi
from tests.browser.pages import visit
from tests.browser.playing import click_a_move


def test_a_grid_fits_a_phone_and_takes_clicks(new_page, scratchpad):
    page = new_page(width=390, height=720)
    game = f"petlab.new_game(open_game({reversi.__file__!r}))"
    visit(
        page,
        scratchpad.add("import petlab; from petlab.games import open_game", f"petlab.Table({game}, pace=60)"),
    )
    space = page.locator('.pb-space[data-move="place b3"]')
    assert space.bounding_box()["width"] > 44
    assert page.locator(".pl-board").evaluate("board => board.scrollHeight <= board.clientHeight + 1")
    click_a_move(page, space)
    expect(page.locator(".pb-token[title^=A]")).to_have_count(3)
