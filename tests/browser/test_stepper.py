"""A rules reader's whole job: build a position, try it both ways, and send one file."""

from playwright.sync_api import expect

from tests.browser.pages import visit, wait_ready


def test_a_position_is_built_played_both_ways_reloaded_and_read_from_a_file_on_a_phone(
    new_page, server, tmp_path
):
    page = visit(new_page(width=1366, height=768), server.url + "stepper?game=petopolis")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press("Empty table")
    for zone, card in (("A: Hand", "Rockslide"), ("A: Pets", "Hen"), ("B: Pets", "Snake")):
        press(f"Add to {zone}")
        expect(page.locator(".st-picker h2")).to_have_text(zone)
        page.keyboard.type(card.lower())
        page.keyboard.press("Enter")
        expect(page.get_by_title(f"Remove {card} from {zone}")).to_be_visible()
    press("Play from here")
    for move in ("play Rockslide", "trash B's Snake", "pass"):
        page.locator(f'[data-move="{move}"]').first.click()
    expect(page.locator(".st-rows")).to_contain_text("B chooses not to use Snake.")  # the rows have moved
    page.locator("button.st-row", has_text="is trashed").click()
    page.locator('button[data-move="react with Snake"]').click()
    page.locator("""[data-move="trash A's Hen"]""").first.click()
    expect(page.locator(".st-rows")).to_contain_text("A's Hen is trashed.")
    press("Note")
    page.locator("[name=note]").fill("So it does strike back.")
    press("Keep the note")
    expect(page.locator(".st-now")).to_contain_text("So it does strike back.")

    page.reload()
    wait_ready(page)
    expect(page.locator(".st-now")).to_contain_text("So it does strike back.")
    for part in (".st-transport", ".st-event", ".st-board .pl-felt"):
        expect(page.locator(part)).to_be_in_viewport()
    with page.expect_download() as download:
        press("Share")
    download.value.save_as(tmp_path / "ruling.html")

    phone = new_page(width=390, height=720, offline=True)
    phone.goto((tmp_path / "ruling.html").as_uri())
    expect(phone.locator("#preview")).to_have_count(0)
    phone.keyboard.press("ArrowDown")
    phone.get_by_role("button", name="Forward one event").click()
    expect(phone.locator(".st-event")).to_contain_text("A plays Rockslide.")
    phone.locator("button.st-row", has_text="B's Snake is trashed").click()
    phone.get_by_role("button", name="Or follow 1. as played: pass").click()
    expect(phone.locator(".st-event")).to_contain_text("B chooses not to use Snake.")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
