"""Shapeshift, played by clicking in a served page."""

from playwright.sync_api import expect

from tests.browser.pages import visit
from tests.browser.playing import click_a_move, play_to_the_end


def click(page, move):
    click_a_move(page, page.locator(f'[data-move="{move}"]').first)


def test_a_whole_game_ends_in_the_gallery(page, scratchpad):
    visit(
        page,
        scratchpad.add(
            "import petlab", 'petlab.Table(petlab.new_game("shapeshift", 4, seed=5), people=[0, 2], pace=0)'
        ),
    )
    assert play_to_the_end(page, seed=1) > 8
    expect(page.locator("[data-gallery] figure")).to_have_count(4)
    expect(page.locator("[data-gallery] figure svg.ss-avatar")).to_have_count(4)


def test_a_card_lights_its_targets_and_changes_the_avatar(page, scratchpad):
    visit(
        page,
        scratchpad.add(
            "import petlab", 'petlab.Table(petlab.scenario("shapeshift", "first-one-out"), pace=60)'
        ),
    )
    click(page, "play Lizard legs")
    expect(page.locator(".ss-stage[data-move]")).to_have_count(3)
    page.locator('[data-try="change D"]').click()
    expect(page.locator(".pl-notice")).to_contain_text("D already has Feline legs")

    avatar = page.locator('[data-key="avatar:1"]')
    before = avatar.inner_html()
    click(page, "change B")
    expect(page.locator(".ss-place .ss-sentence").nth(1)).to_contain_text("legs")
    assert avatar.inner_html() != before


def test_twelve_players_fit_a_phone(new_page, scratchpad):
    page = new_page(width=390)
    visit(
        page,
        scratchpad.add("import petlab", 'petlab.Table(petlab.new_game("shapeshift", 12, seed=2), pace=0)'),
    )
    felt = page.locator(".pl-felt")
    expect(felt.locator(".ss-place")).to_have_count(12)
    assert felt.evaluate("felt => felt.scrollWidth <= felt.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
