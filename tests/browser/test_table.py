"""The table that every game shares: it fits the screen, things move, and a card can be read."""

from playwright.sync_api import expect

from tests.browser.fitting import SIZES, misfits
from tests.browser.pages import visit
from tests.games.test_own import NOTEBOOK

# One table, which shows the next of several moments whenever it is told to.
MOMENTS = f"""
from pathlib import Path
import petlab
from petlab.games.own import load_game_file
from petlab.pages.table.page import TablePage, local_match
from petlab.widgets.page_widget import PageWidget

def moments():
    games = [
        ("petopolis", 3, {{}}),
        ("petopolis", 7, {{}}),
        ("mewmew", 4, {{"special_edition": True}}),
        ("mewmew", 14, {{"decks": 2}}),
        ("shapeshift", 4, {{}}),
        ("shapeshift", 12, {{}}),
        *[(own, own.players[-1], {{}}) for own in load_game_file(Path({str(NOTEBOOK)!r}))],
    ]
    for name, players, options in games:
        game = petlab.play_out(petlab.new_game(name, players, seed=3, **options))
        mine = [nth for nth, (seat, move) in enumerate(game.steps) if seat == 0 and move.by is None]
        yield from (game.at(steps) for steps in (mine[0], mine[len(mine) // 2], mine[-1]))
        yield game

class Slides(TablePage):
    def act_next(self, click):
        self.match.move_to(local_match(next(games), pace=0).storage)

games = moments()
PageWidget(lambda window: Slides(window, local_match(next(games), pace=0)))
"""
NEXT = """root => {
    root.insertAdjacentHTML('beforeend', '<i data-act="next" data-value=""></i>');
    root.lastChild.click();
}"""

# Notes all that the script puts on the stage, and each voice that it sounds.
WATCH = """
window.staged = [], window.voices = 0;
const {animate} = Element.prototype, {start} = OscillatorNode.prototype;
Element.prototype.animate = function (...how) {
    staged.push(this.closest('[data-stage]') ? this.className + ' ' + this.title : 'on the board');
    return animate.apply(this, how);
};
OscillatorNode.prototype.start = function (when) { voices += 1; start.call(this, when) };
"""


def test_every_card_game_fits_a_phone_and_a_laptop_from_first_to_last(page, scratchpad):
    visit(page, scratchpad.add(MOMENTS))
    found = []
    for moment in range(1, 29):
        page.wait_for_selector(f'[data-stage^="{moment}:"]', state="attached")
        title = page.inner_text("h1") + page.inner_text(".pt-turn")
        found += [f"{title}, {fault}" for fault in misfits(page)]
        if moment < 28:
            page.locator(".petlab").evaluate(NEXT)
    assert found == []
    expect(page.locator(".pl-standings")).to_be_visible()


def test_on_a_phone_cards_are_read_first_and_then_things_move_and_sound(new_page, scratchpad):
    page = new_page(**SIZES["phone"], reduced_motion="no-preference")
    page.add_init_script(WATCH)
    table = "hands=[['Rockslide', 'Hen'], []], pets=[[], ['Owl', 'Turtle']], eggs=[[], ['Dog']]"
    visit(
        page, scratchpad.add(f"import petlab\npetlab.Table(petlab.scenario('petopolis', {table}), pace=0.35)")
    )
    reader = page.locator(".pl-explained")

    for answer in (".pl-explained", ".pp-chosen"):  # the first tap reads, and the second plays
        page.click(".pp-hand [data-move='play Rockslide']")
        page.wait_for_selector(answer)
    page.click(".pp-rival [data-move*=Owl]")
    expect(reader).to_contain_text("Owl")
    expect(page.locator(".pl-asking")).to_be_visible()
    assert page.evaluate("voices") == 0

    page.click("[data-value=tools]")
    page.click("[data-sound-switch]")
    bell = page.evaluate("voices")
    reader.locator("[data-move]").click()
    page.wait_for_function("staged.some(thing => thing.includes('pt-shell'))")
    staged = " | ".join(page.evaluate("staged"))
    assert all(thing in staged for thing in ("Rockslide", "pt-attack", "pt-block", "pt-shield"))
    assert page.evaluate("voices") > bell > 0

    page.emulate_media(reduced_motion="reduce")
    page.evaluate("staged.length = 0")
    page.click("[data-move='collect stones']")
    expect(page.locator(".pp-mine .pp-stones")).to_contain_text("2")
    assert page.evaluate("staged.filter(thing => !/pt-arrow|pt-shield/.test(thing))") == []

    # A card that sticks out in mid-slide is no reason to draw the board smaller.
    page.locator(".pp-hand .pl-card").first.evaluate(
        "card => { card.animate({translate: ['0 900px', '0 800px']}, 1e6) }"
    )
    page.set_viewport_size({"width": 390, "height": 740})
    page.evaluate("async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }")
    assert page.locator(".pl-board").evaluate("board => board.fitted") == 1
