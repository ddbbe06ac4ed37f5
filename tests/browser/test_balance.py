"""The balance lab, by clicking."""

import re

import pytest
from playwright.sync_api import expect

import petlab
from tests.browser.pages import visit


def ask(page, question, games, **choices):
    page.get_by_role("button", name=question).click()
    expect(page.locator(".bl-form h2")).to_have_text(question)
    page.select_option("[name=bots]", "random")
    page.fill("[name=games]", str(games))
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)


def download(page, button, path):
    with page.expect_download() as saved:
        page.get_by_role("button", name=button).click()
    saved.value.save_as(path)
    return path


@pytest.fixture
def lab_page(server, page):
    return visit(page, f"{server.url}balance?game=petopolis")


def test_is_snake_too_strong_refines_and_cancels(lab_page, tmp_path):
    page = lab_page
    ask(page, "Is a card too strong?", 100_000, card="Snake")
    page.click(".bl-go")
    expect(page.locator(".bl-finding")).to_contain_text(re.compile("Provisional.*Snake", re.DOTALL))
    first = page.locator("progress").evaluate("bar => bar.value")
    page.wait_for_function("first => document.querySelector('progress').value > first", arg=first)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".bl-finding")).to_contain_text("Stopped early")
    kept = int(re.search(r"\d+", page.locator(".bl-finding .bl-kicker").inner_text())[0])
    assert kept > first
    assert len(download(page, "CSV", tmp_path / "worth.csv").read_bytes().splitlines()) == 1 + 2 * kept


def test_a_rule_change_its_report_and_its_deepest_chain(lab_page, new_page, tmp_path):
    page = lab_page
    ask(page, "What if a rule changes?", 40)
    page.get_by_label("Mythicals to win").fill("2")
    page.click(".bl-go")
    page.wait_for_selector("[data-state=done]")
    expect(page.locator("[data-measure=turns] .bl-pill")).to_have_text("lower")
    expect(page.locator(".petlab-plot .bars")).to_have_count(2)

    report = new_page(offline=True, width=390)
    report.goto(download(page, "Report", tmp_path / "report.html").as_uri())
    expect(report.locator("[data-measure=turns] .bl-pill")).to_have_text("lower")
    expect(report.locator("#chart .bars")).to_have_count(2)
    assert report.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("button", name="Deepest chain").click()
    expect(page.locator(".pl-felt")).to_be_visible()
    page.get_by_role("button", name="Back to the results").click()
    expect(page.locator("[data-measure=turns]")).to_be_visible()


def test_an_uploaded_sheet_on_a_phone(server, new_page):
    page = visit(new_page(width=390), f"{server.url}balance?game=petopolis")
    ask(page, "What if the cards change?", 5)
    sheet = (petlab.new_game("petopolis").definition.folder / "sheets/cards.csv").read_bytes()
    upload = {"name": "cards.csv", "mimeType": "text/csv", "buffer": sheet.replace(b"Snake,4", b"Snake,7")}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.locator(".bl-changes")).to_have_text("Snake count 4 → 7")
    page.click(".bl-go")
    expect(page.get_by_role("heading", name="The change: Snake count 4 → 7")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_tuning_a_decision_and_the_history_on_a_phone(server, new_page, tmp_path):
    page = visit(new_page(width=390, height=720), f"{server.url}balance?game=petopolis")
    ask(page, "Find the change for me", 50)
    page.get_by_role("button", name="Leave Hand size alone").click()
    expect(page.locator(".bl-varied input")).to_have_count(1)
    page.get_by_label("Mythicals to win").first.fill("1")
    page.get_by_label("Aim for").fill("15")
    page.get_by_label("Give or take").fill("14")
    page.click(".bl-go")
    page.wait_for_selector("[data-state=done]")
    expect(page.locator(".bl-headline")).to_contain_text("Try mythicals to win 3 → 1")
    expect(page.locator(".bl-headline")).to_be_in_viewport()
    page.get_by_label("What will you do about it?").fill("Try it on Friday")
    page.keyboard.press("Enter")
    expect(page.locator(".bl-decision")).to_contain_text("Try it on Friday")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("button", name="History").click()
    report = download(page, "Save as one report", tmp_path / "history.html").read_text("utf-8")
    assert "Which change gives games of 1 to 29 turns?" in report and "Try it on Friday" in report
