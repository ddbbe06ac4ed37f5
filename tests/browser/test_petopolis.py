from playwright.sync_api import expect

from tests.browser.pages import visit
from tests.browser.playing import play_to_the_end, tool
from tests.games.test_own import NOTEBOOK

SNAKE = "import petlab\nstepper = petlab.Stepper(petlab.scenario('petopolis', 'snake', played=True))\nstepper"


def start_from_home(page, server, title):
    visit(page, server.url)
    page.get_by_role("link", name=f"Play {title}").click()
    page.locator("[data-act=start]").click()
    page.locator("[name=pace]").select_option(label="instant")


def test_a_whole_game_from_the_home_page(page, server):
    start_from_home(page, server, "Petopolis")
    assert play_to_the_end(page, prefer=("lay", "play", "use")) > 3
    expect(page.locator("[data-over]")).to_contain_text("wins with")


def test_a_game_of_ones_own_is_served_and_played(page, start_server):
    start_from_home(page, start_server("--game", NOTEBOOK), "Picnic")
    assert play_to_the_end(page) > 2
    expect(page.locator("[data-over]")).to_contain_text("full blanket")


def test_a_card_its_targets_a_refusal_and_the_last_chain_by_keyboard_too(page, scratchpad):
    table = "hands=[['Rockslide'], []], pets=[['Hen'], ['Owl', 'Snake']], eggs=[[], ['Dog']]"
    visit(
        page,
        scratchpad.add(f"import petlab\npetlab.Table(petlab.scenario('petopolis', {table}), people=[0, 1])"),
    )
    page.locator("[data-act=uncover]").click()
    page.locator("[data-move='play Rockslide']").press("Enter")
    expect(page.locator("[data-move]")).to_have_count(2)
    page.locator(".pp-egg").click()
    expect(page.get_by_role("alert")).to_contain_text("Eggs can be neither trashed nor stolen")
    page.locator('[data-move="trash B\'s Owl"]').press(" ")
    expect(page.locator(".pl-question")).to_contain_text("Hand the screen to B")
    assert page.locator(".pp-hand").count() == 0
    tool(page, "[data-value=chain]").click()
    expect(page.locator(".petlab-plot")).to_contain_text("B's Owl is trashed.")


def test_the_stepper_in_jupyterlab(page, lab):
    lab(SNAKE, dark=True)
    now = page.locator(".st-event")
    page.get_by_role("button", name="Forward one decision").click()
    page.get_by_role("button", name="Forward one event").click()
    expect(now).to_contain_text("A plays Rockslide.")
    page.keyboard.press("ArrowRight")
    expect(now).to_contain_text("tries to trash B's Owl")
    page.locator(".st-row", has_text="Owl is trashed").click()
    expect(now).to_contain_text("B's Owl is trashed.")
    page.locator("[data-move=pass]").click()
    expect(page.locator("[name=branch] option")).to_have_count(2)
    page.locator("[name=branch]").select_option("0")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(now).to_contain_text("B's turn begins.")


def test_the_stepper_dashboard_saves_and_opens_a_game(page, server, tmp_path):
    visit(page, server.url + "stepper?game=petopolis&scenario=snake-duel")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "duel.json")
    page.locator("[name=start]").select_option("order-matters")
    expect(page.locator("[name=chain]")).to_contain_text("Tempting Treat")
    page.locator("[type=file]").set_input_files(tmp_path / "duel.json")
    expect(page.locator("[name=chain]")).to_contain_text("Rockslide. (3 reactions)")
