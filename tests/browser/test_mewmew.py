"""MewMew Woof, played by clicking in a served page."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

import petlab
from tests.browser.pages import visit
from tests.browser.playing import open_log, play_to_the_end, tool


@pytest.fixture
def sit_down(scratchpad):
    def open_table(page, game, pace=0):
        return visit(page, scratchpad.add(f"import petlab\npetlab.Table(petlab.{game}, pace={pace})"))

    return open_table


def saved_game(page):
    with page.expect_download() as download:
        tool(page, "[data-act=save]").click()
    return petlab.load(Path(download.value.path()).read_bytes())


def test_a_whole_game_on_a_phone(new_page, sit_down):
    page = sit_down(new_page(width=390), "new_game('mewmew', 3, seed=4, special_edition=True)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    clicks = play_to_the_end(page, prefer=("A calls", "call Woof"))
    game = saved_game(page)
    assert game.outcome.winners
    assert clicks == sum(seat == 0 for seat, _ in game.steps) >= 5
    expect(page.locator(".pl-won .pl-badge")).to_have_text(game.names[game.outcome.winners[0]])


def test_the_slap_is_timed_in_the_browser_and_recorded(page, sit_down):
    hands = [["Trap", "Tree Cat", "Fire Fox"], ["Tree Lion", "Fire Lion"]]
    sit_down(page, f"scenario('mewmew', hands={hands}, bot_reaction_ms=200)")
    began = time.monotonic()
    page.click("[data-move='play Trap']")
    page.wait_for_selector(".mm-slap")
    page.wait_for_timeout(600)
    page.click(".mm-slap")
    expect(page.locator(".mm-mine .mm-bubble")).to_contain_text("Too slow!")
    at_most = (time.monotonic() - began) * 1000

    times = {seat: move.note for seat, move in saved_game(page).steps if move.verb == "slap"}
    assert 600 <= times[0] <= at_most
    assert 120 <= times[1] <= 280
    expect(page.locator(".mm-mine .mm-bubble")).to_contain_text(f"{times[0]} ms")
    expect(page.locator(".mm-hand > .pl-card")).to_have_count(4)


def test_a_person_who_forgets_is_busted(page, sit_down):
    hands = [["Energy Tiger", "Tree Cat"], ["Tree Fox", "Fire Fox"]]
    top = ["Tree Mouse", "Fire Mouse", "Water Mouse"]
    sit_down(page, f"scenario('mewmew', hands={hands}, top={top})", pace=0.3)
    page.click("[data-move='play Energy Tiger']")
    expect(open_log(page)).to_contain_text("B calls “Busted!”: A did not say MewMew.")
    expect(page.locator(".mm-hand > .pl-card")).to_have_count(3)


def test_a_bot_that_forgets_can_be_busted(page, sit_down):
    hands = [["Tree Cat", "Fire Cat"], ["Tree Lion", "Tree Mouse"]]
    sit_down(
        page, f"scenario('mewmew', hands={hands}, sanctuary=['Tree Fox'], starting_seat=1, bot_forgets=1)"
    )
    expect(page.locator(".mm-rival .mm-bubble")).to_contain_text("ROAR!")
    page.click(".mm-bust")
    expect(page.locator(".mm-count")).to_contain_text("3")
