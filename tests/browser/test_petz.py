"""Dungeon Petz, played by clicking in a served page."""

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import SIZES, misfits
from tests.browser.pages import visit
from tests.browser.playing import click_a_move, open_log


@pytest.fixture
def sit_down(scratchpad):
    def open_table(page, game):
        return visit(page, scratchpad.add(f"import petlab\npetlab.Table(petlab.{game}, pace=0)"))

    return open_table


def click(page, *moves):
    for move in moves:
        click_a_move(page, page.locator(f'[data-move="{move}"]').first)


SPILLS = """() => [...document.querySelectorAll('.pz-plot, .pz-tile, .pz-goods, .pz-shop')]
    .filter(box => box.checkVisibility())
    .filter(box => box.scrollWidth > box.clientWidth + 4 || box.scrollHeight > box.clientHeight + 4)
    .map(box => `${box.className} spills: ${box.innerText}`)"""


SMALLEST_WORDS = """words => Math.min(...words.map(word => parseFloat(getComputedStyle(word).fontSize)))"""


def faults(page):
    """Names never break, so one that does not fit makes its tile or plot spill."""
    found = misfits(page)
    for size in SIZES.values():
        page.set_viewport_size(size)
        found += page.evaluate(SPILLS)
    return found


def test_a_round_at_the_table(page, sit_down):
    top = ["Fluffy", "Birdie", "Paddock", "green hunger", "green hunger", "yellow play", "yellow magic"]
    sit_down(page, f"scenario('petz', players=4, phase='setup', top={top}, shops=[{{'gold': 12}}])")
    phase, own = page.locator("[aria-label=Phases] [aria-current]"), page.locator(".pz-shop").first
    expect(phase).to_contain_text("Shopping")

    click(page, "new group of 1 imp", "add 6 gold", "new group of 2 imps", "add 4 gold")
    click(page, "new group of 1 imp", "add 3 gold")
    expect(page.locator(".pz-holes .pz-full")).to_contain_text(["size 7", "size 6", "size 4"])
    assert not faults(page)
    click(page, "done: reveal my groups")
    assert not faults(page)

    page.set_viewport_size(SIZES["phone"])
    assert (
        page.locator(".pz-stall :is(header, .pz-tile-text) > :is(b, small)").evaluate_all(SMALLEST_WORDS)
        >= 11
    )
    page.set_viewport_size(SIZES["laptop"])

    page.click('[data-try="take Paddock"]')
    expect(page.locator(".pl-notice")).to_contain_text("One imp cannot carry a cage")
    click(page, "buy Birdie", "take Paddock", "empty the vegetable stand")
    expect(phase).to_contain_text("Need cards")
    click(page, "put Paddock on plot 2", "put Birdie in plot 1", "give Birdie yellow play")
    expect(page.locator("[data-preview]")).to_contain_text("An imp meets 1 play need of Birdie.")
    expect(own.locator(".pz-forecast")).to_contain_text("Will be fine")
    assert not faults(page)

    page.click("[data-act=take_back]")
    expect(own.locator(".pz-open")).to_have_count(2)
    click(page, "give Birdie green hunger", "give Birdie yellow play", "confirm these needs")
    expect(page.locator("[aria-label=Steps] [aria-current]")).to_contain_text("hunger")
    click(page, "feed Birdie vegetables", "play between plots 1 and 2")
    expect(page.locator(".pz-verdict")).to_contain_text("all needs met")
    page.keyboard.press("Enter")

    expect(page.locator(".pz-round")).to_have_text("Round 2 of 6")
    expect(own.locator(".pz-pet")).to_contain_text("size 4")
    page.get_by_role("radio", name="Player C").check()
    expect(page.locator("[data-part=shop-2]")).to_be_visible()
    expect(page.locator("[data-part=market]")).to_be_hidden()


def test_the_last_round_of_four_full_shops_fits_to_its_end(page, sit_down):
    cages = ["Experimental Cage", "Hall of Mirrors", "Climbing Frame", "Warded Circle"]
    pets = {"Stegobully": 7, "Fiery Fairy": 4, "Stareplant": 2, "Baby Golem": 2}
    own = [{"pet": pet, "size": pets[pet], "cage": cage} for pet, cage in zip(pets, cages, strict=True)]
    shops = [{"plots": own, "potions": 1, "platform": 1, "meat": 1, "artifacts": ["Lollipop"]}]
    shops[0]["bought"] = ["Scarf"]  # which it keeps for later
    shops += [{"plots": [{"pet": pet, "size": 5}], "vegetables": 3} for pet in ("Uni", "Birdie", "Wormie")]
    sit_down(page, f"scenario('petz', players=4, round=6, phase='setup', seed=2, shops={shops})")
    moments = set()
    while not page.locator("[data-over]").count():
        moves = page.locator("[data-act=go_on], [data-move]")
        texts = moves.evaluate_all(
            "all => all.map(one => one.dataset.move ?? document.querySelector('[data-step]').dataset.step)"
        )
        liked = [nth for nth, text in enumerate(texts) if text.startswith(("done", "keep"))]
        nth = liked[0] if liked else 0
        if (moment := texts[nth].split()[0]) not in moments:
            moments.add(moment)
            assert not faults(page), moment
        click_a_move(page, moves.nth(nth))
    assert {"new", "keep", "give", "confirm", "set", "result", "podium", "sales"} <= moments
    expect(page.locator(".pz-scores")).to_contain_text("Display final")
    assert not faults(page)


def test_the_preview_warns_on_a_phone(new_page, sit_down):
    page = sit_down(new_page(width=390), "scenario('petz', 'dirty-cage')")
    click(page, "give Direbunny green poop", "give Direbunny yellow disease")
    expect(page.locator(".pz-doom")).to_contain_text("Will be lost")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_sale_by_keyboard(page, sit_down):
    sit_down(page, "scenario('petz', 'farmer-troll')")
    sale = page.locator(".pz-deal", has_text="from the platform")
    expect(sale).to_contain_text("15 VP, 1 gold")
    sale.press("Enter")
    expect(page.locator(".pz-sales")).to_contain_text("+15 VP")
    expect(open_log(page)).to_contain_text("A sells Dunguin to Farmer Troll")
