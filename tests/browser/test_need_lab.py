import pytest
from playwright.sync_api import expect

import petlab
from petlab.games.petz import GAME
from tests.browser.pages import visit

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_doomed_pet_is_followed_refused_a_wrong_card_and_saved(page, server):
    visit(page, f"{server.url}need-lab?example=doomed")
    side, snakitty = page.locator(".nl-tab"), page.locator("[data-plot='1']")
    press(page, "Next: hunger")
    expect(side).to_contain_text(GAME.rulebook["hunger"].text)
    expect(page.locator("[data-stock=meat]")).to_contain_text("0 meat")
    for step in ("2. Poop", "3. Play", "4. Anger"):
        page.keyboard.press("ArrowRight")
        expect(side).to_contain_text(step)
    expect(snakitty.locator(".nl-stamp")).to_be_visible()

    press(page, "Flow")
    expect(page.locator(".sankey .node-label", has_text="lost")).to_be_visible()

    press(page, "green poop in hand")
    expect(page.locator(".nl-fits")).to_have_count(3)
    press(page, "Snakitty's red anger")
    expect(page.locator(".nl-hand [role=alert]")).to_contain_text(GAME.rulebook["assign"].text)
    expect(snakitty.locator(".nl-stamp")).to_be_visible()
    press(page, "Snakitty's green anger")
    expect(snakitty).to_contain_text("1 imp in hospital")

    press(page, "Undo")
    press(page, "Rescue")
    page.locator(".nl-offer", has_text="One more imp").get_by_role("button").click()
    expect(page.locator("[data-stock=hospital]")).to_contain_text("2 in hospital")

    page.reload()
    expect(page.locator("[data-stock=hospital]")).to_contain_text("2 in hospital")

    press(page, "Build")
    side.locator("select[data-part='1.pet']").select_option("1.pet=Birdie")
    expect(side.get_by_role("alert")).to_contain_text("more copies of Birdie")
    expect(side.locator("select[data-part='1.pet']")).to_have_value("1.pet=Snakitty")


def test_odds_plans_and_a_saved_game_on_a_phone(new_page, server, tmp_path):
    page = visit(new_page(width=390), f"{server.url}need-lab?example=gamble")
    lost = page.locator("[data-value='blind:lost']")
    expect(lost).to_have_text("16.7%")
    square = page.locator(".heatmap-label", has_text="6.1%")
    square.scroll_into_view_if_needed()
    square.click(force=True)
    expect(lost).to_have_text("6.1%")

    game = petlab.scenario("petz", shops=[{"plots": [{"pet": "Uni", "size": 4}], "vegetables": 2}])
    game.save(tmp_path / "game.json")
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(page.locator("[data-plot='1']")).to_contain_text("Uni")
    press(page, "Best")
    expect(page.locator("[data-exact]")).to_contain_text("Exact")
    press(page, "Use this")
    expect(page.locator(".nl-tab")).to_contain_text("How it ends")
    expect(page.locator(".pz-open")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
