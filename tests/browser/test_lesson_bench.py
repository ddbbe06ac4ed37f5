"""The playtesting lesson's loop, as a class goes round it."""

from playwright.sync_api import expect

from tests.browser.pages import visit, wait_ready


def test_a_card_is_designed_weighed_and_taken_to_a_class_table(server, new_page, tmp_path):
    page = visit(new_page(), server.url + "lessons/8-playtesting")
    page.locator("[data-written=aim] textarea").fill("Comfort the robbed.")
    page.get_by_role("button", name="Design a card").click()
    page.get_by_role("button", name="New card").click()
    page.fill("[name=cell-name]", "Newt")
    page.select_option("[name=cell-kind]", "skill")
    expect(page.locator(".ws-picture")).to_contain_text("Newt")
    page.get_by_role("button", name="Keep it", exact=True).click()
    page.get_by_role("link", name="Up to the next step").click()
    page.get_by_role("button", name="Test it on bots").click()
    expect(page.locator(".bl-form [name=card]")).to_have_value("Newt")
    page.fill(".bl-form [name=games]", "10")
    page.get_by_role("button", name="Weigh it").click()
    expect(page.get_by_text("Win chance that the card adds")).to_be_visible()

    wait_ready(page.reload() and page)
    expect(page.locator("[data-written=aim] textarea")).to_have_value("Comfort the robbed.")
    page.get_by_role("button", name="Design a card").click()
    expect(page.locator(".ws-difference").first).to_contain_text("added Newt")
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").click()
    download.value.save_as(sheet := tmp_path / "newt.xlsx")

    teacher = visit(page, server.url + "workshop?game=petopolis")
    teacher.set_input_files("input[type=file]", sheet)
    expect(teacher.locator(".ws-difference").first).to_contain_text("added Newt")
    teacher.get_by_role("link", name="Host a table").click()
    teacher.wait_for_url("**/host?*")
    expect(wait_ready(teacher).locator(".pt-options summary")).to_contain_text("your cards")
    expect(teacher.get_by_role("button", name="One link for a class")).to_be_enabled()
