"""The card workshop and the printed pages, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import petlab
from petlab.display.printing import print_and_play
from petlab.engine import Card
from petlab.games import find_game
from tests.browser.pages import visit, wait_ready
from tests.browser.playing import click_a_move, open_log
from tests.sheets.files import PLAIN, png

PIXELS_PER_MM = 96 / 25.4
CHANGES = ".ws-difference:not([data-key^=version])"


def test_a_new_card_is_made_played_downloaded_and_taken_to_the_play_page(server, new_page, tmp_path):
    page = visit(new_page(width=390), server.url + "workshop?game=petopolis")
    page.get_by_role("button", name="New card").click()
    page.fill("[name=cell-name]", "Newt")
    page.select_option("[name=cell-kind]", "defense")
    expect(page.locator(".ws-verdict")).to_contain_text("needs a trigger")
    page.select_option("[name=cell-trigger]", "steal")
    expect(page.locator(".ws-picture")).to_contain_text("When a rival steals your pet")
    page.get_by_role("button", name="Build one from menus").click()
    page.get_by_role("button", name="when a rival attacks you", exact=True).click()
    page.keyboard.type(", draw a crad")
    expect(page.locator("mark")).to_have_text("crad")
    page.get_by_role("button", name="card", exact=True).click()
    expect(page.locator(".ws-picture")).to_contain_text("When a rival attacks you, draw a card.")
    page.get_by_role("button", name="Keep it and try it").click()
    page.wait_for_selector("[data-move='react with Newt']")
    click_a_move(page, page.locator("[data-move='react with Newt']").first)
    expect(open_log(page)).to_contain_text(re.compile("Newt.*reacts"))
    page.get_by_role("button", name="Back to the workshop").click()

    wait_ready(page.reload() and page)
    expect(page.locator(CHANGES)).to_contain_text("added Newt")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").click()
    download.value.save_as(sheet := tmp_path / "mine.xlsx")
    deck = petlab.load_deck("petopolis", sheet)
    assert deck["Newt"].describe() == "When a rival attacks you, draw a card."

    page.get_by_role("button", name="Back to the stock deck").click()
    expect(page.locator(CHANGES)).to_have_count(0)
    page.set_input_files("input[data-act=upload]", sheet)
    expect(page.locator(CHANGES)).to_contain_text("added Newt")
    page.get_by_role("link", name="Play it").click()
    page.wait_for_url("**/play?*")
    expect(wait_ready(page).locator(".petlab").first).to_contain_text(deck.digest)


@pytest.mark.parametrize(
    ("game", "paper", "width"),
    [
        ("petopolis", "A4", 210),
        ("mewmew", "Letter", 215.9),
        ("shapeshift", "A4", 210),
        ("petz", "Letter", 215.9),
    ],
)
def test_printed_cards_are_63_by_88_mm_with_each_back_behind_its_front(page, game, paper, width):
    definition = find_game(game)
    one_of_each = [card.model_copy(update={"count": 1}) for card in definition.stock]
    page.set_content(print_and_play(definition, definition.stock, paper, only=one_of_each))
    page.emulate_media(media="print")
    boxes = """cards => cards.map(card => {
        const box = card.getBoundingClientRect(), page = card.closest('.pr-page').getBoundingClientRect();
        return [box.left - page.left, box.top - page.top, box.width, box.height];
    })"""
    fronts, backs = (
        [
            [pixels / PIXELS_PER_MM for pixels in box]
            for box in page.locator(f".pr-{side} .pl-card").evaluate_all(boxes)
        ]
        for side in ("fronts", "backs")
    )
    assert len(fronts) == len(one_of_each)
    for (left, top, *size), back in zip(fronts, backs, strict=True):
        assert size == pytest.approx([63, 88], abs=0.05)
        assert back == pytest.approx([width - left - 63, top, 63, 88], abs=0.05)
    clipped = (
        "texts => texts.filter(text => text.scrollHeight > text.clientHeight + 3).map(text => text.innerText)"
    )
    assert page.locator(".pl-card-text").evaluate_all(clipped) == []


def test_print_fits_all_of_a_cards_text_with_its_line_breaks(page):
    texts = ["Cost 2\nDraw a card.", "Wow, " * 99 + "END", "W" * 500, "A line\n" * 40 + "END"]
    cards = [Card(name=f"{number} " + "Long name " * 5, text=text) for number, text in enumerate(texts)]
    page.set_content(print_and_play(PLAIN, PLAIN.stock, backs=False, only=cards))
    page.emulate_media(media="print")
    inside = """texts => texts.map(text => {
        const words = new Range(), card = text.closest('.pl-card').getBoundingClientRect();
        words.selectNodeContents(text);
        const box = words.getBoundingClientRect();
        return box.top >= card.top && box.bottom <= card.bottom && box.right <= card.right;
    })"""
    assert page.locator(".pl-card-text").evaluate_all(inside) == [True] * 4
    assert page.locator(".pl-card-text").all_inner_texts() == texts


def test_uploaded_pictures_show_as_images_and_outlive_a_reload(server, page):
    scripted = b'<svg xmlns="http://www.w3.org/2000/svg" onload="top.document.title=\'ran\'"/>'
    visit(page, server.url + "workshop?game=petopolis").set_input_files(
        "input[data-act=pictures]",
        [
            {"name": "snake.png", "mimeType": "image/png", "buffer": png()},
            {"name": "tiger.svg", "mimeType": "image/svg+xml", "buffer": scripted},
        ],
    )
    expect(page.locator(CHANGES)).to_have_count(2)
    wait_ready(page.reload() and page)
    for card, kind in [("Snake", "png"), ("Tiger", "svg")]:
        picture = page.locator(f".ws-face[data-value={card}] [data-picture]")
        expect(picture).to_have_css("background-image", re.compile(f"data:image/{kind}"))
    assert page.title() != "ran"


def test_the_pdf_has_a_page_for_each_side_and_no_more(page):
    definition = find_game("petopolis")
    ten = [definition.stock.changed("Snake", count=10)["Snake"]]
    page.set_content(print_and_play(definition, definition.stock, "Letter", only=ten))
    assert (
        re.findall(rb"/MediaBox \[0 0 (\d+) (\d+)", page.pdf(prefer_css_page_size=True))
        == [(b"612", b"792")] * 4
    )
