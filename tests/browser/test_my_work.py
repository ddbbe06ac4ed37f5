"""Work outlives the Back button and a restart, and an upload is never dropped in silence."""

from playwright.sync_api import expect

import petlab
from petlab.engine.files import MAX_UPLOAD
from petlab.engine.record import to_json
from tests.browser.pages import visit, wait_ready


def test_a_typed_card_and_a_running_batch_outlive_back_and_a_restart(start_server, page):
    server = start_server()
    visit(page, server.url).get_by_role("link", name="Card workshop").click()
    wait_ready(page).get_by_role("button", name="New card").click()
    page.fill("[name=cell-name]", "Newt")  # and the field is never left
    page.wait_for_url("**work=*")
    page.go_back()
    expect(wait_ready(page).locator(".hm-work li")).to_contain_text("unfinished: Newt")

    visit(page, f"{server.url}balance?game=petopolis").select_option("[name=bots]", "random")
    page.select_option("[name=workers]", "1", force=True)
    page.fill("[name=games]", "100000")
    page.click(".bl-go")
    page.wait_for_function("document.querySelector('progress')?.value > 20")
    shown = page.locator("progress").evaluate("bar => bar.value")
    server.stop()
    with page.expect_navigation():  # the page comes back by itself
        start_server(port=server.port)
    assert wait_ready(page).locator("progress").evaluate("bar => bar.value") >= shown
    page.get_by_role("button", name="Cancel").click()

    page.select_option("[name=only]", "Snake")
    expect(page.locator(".bl-pairs button", has_not_text="Snake")).to_have_count(0)
    expect(page.locator(".bl-network .js-line")).to_have_count(page.locator(".bl-pairs button").count())
    line = page.locator(".bl-network .js-line").last
    line.scroll_into_view_if_needed()
    middle = line.evaluate("""line => {
        const at = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
        return [at.x, at.y];
    }""")
    page.mouse.click(*middle)
    expect(page.locator("[data-key=watching] > .pl-row")).to_contain_text("Snake")
    page.get_by_role("button", name="Back to the results").click()
    expect(page.locator(".bl-network h2")).to_be_in_viewport()


def test_an_upload_at_the_limit_opens_and_one_past_it_is_refused_in_words(server, page, tmp_path):
    saved = to_json(petlab.new_game("shapeshift")).encode()
    visit(page, f"{server.url}play?game=petopolis")
    for size, words in [(MAX_UPLOAD + 1, "the limit is 10 MB"), (MAX_UPLOAD, "Your saved game")]:
        (file := tmp_path / "game.json").write_bytes(saved.ljust(size))
        page.set_input_files("input[data-act=open]", file)
        expect(page.get_by_text(words)).to_be_visible()
