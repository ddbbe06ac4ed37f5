"""The guided first games and the set-up, clicked on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import SIZES, misfits
from tests.browser.pages import visit, wait_ready
from tests.browser.playing import click_a_move, tool

RINGED = """() => document.querySelector('[data-act=go_on], [data-over]')
    ?? [...document.querySelectorAll('[data-move]')]
        .find(move => getComputedStyle(move).outlineColor === 'rgb(255, 79, 216)')"""


def ringed_moves(page):
    """Each thing to click in turn, until the game is over."""
    while (move := page.wait_for_function(RINGED).as_element()).get_attribute("data-over") is None:
        yield move


@pytest.mark.parametrize("game", ["mewmew", "petz"])
def test_a_guided_game_fits_and_outlives_a_reload(new_page, server, game):
    page = visit(new_page(**SIZES["phone"]), server.url)
    page.click(f".hm-learn[href*={game}]")
    tool(page, "[name=pace]").select_option(label="instant")
    page.click("[data-act=panel][data-value=tools]")
    page.wait_for_selector(".pt-open", state="detached")
    for clicks, move in enumerate(ringed_moves(page)):
        if clicks % 4 == 0:
            assert misfits(page, smallest=0.75) == []
            page.set_viewport_size(SIZES["phone"])
        click_a_move(page, move)
        if clicks == 2:
            page.reload()
            wait_ready(page)
    expect(page.locator(".pt-last")).to_contain_text("Rookie")
    page.click("[data-act=real_game]")
    page.click("[data-act=start]")
    expect(page.locator(".pt-bar")).to_be_in_viewport(ratio=1)
    expect(page.locator(".pl-prompt")).to_be_in_viewport(ratio=1)
