"""Every lesson in real Voila."""

import json
import re

import pytest
from playwright.sync_api import expect

from petlab.course import copies
from petlab.course.lessons import find_lesson
from tests.browser import pages
from tests.course.lessons import SOURCES, cells_of


def predict(page, name):
    experiment = page.locator(f'[data-experiment="{name}"]')
    experiment.get_by_role("radio").first.check()
    experiment.get_by_role("button", name="Lock in").click()
    expect(experiment.locator("[data-outcome]")).to_be_visible()


@pytest.mark.parametrize("number", [2, 5])  # two tables, and graphs; plain pages try every lesson
def test_a_served_lesson_shows_no_code_and_no_result_before_a_prediction(new_page, server, number):
    page, lesson = new_page(width=390), find_lesson(number)
    pages.visit(page, f"{server.url}lessons/{SOURCES[number].stem}")
    expect(page.locator("[data-hand-in]")).to_be_visible()
    expect(page.locator("[data-experiment]")).to_have_count(len(lesson.experiments))
    assert not re.search(r"open_lesson|lesson\.\w+\(|SOLUTION|Common mistakes", page.content())
    assert page.locator(".petlab-plot, [data-reading]").count() == 0

    predict(page, next(iter(lesson.experiments)))
    expect(page.locator(".petlab-plot .gtitle")).to_be_visible()
    form = page.locator("[data-exercise]").first
    form.get_by_role("button", name="Check").click()
    expect(form).to_contain_text("No answer yet")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_with_no_class_a_student_answers_reloads_and_downloads(page, start_server):
    server = start_server("--lessons", guarded=True)
    pages.visit(page, f"{server.url}?token={server.keys['guest']}")
    page.get_by_role("link", name="Rules as a system").click()
    page.locator('[data-move="draw a card"]').first.click()
    expect(page.locator("[data-over]")).to_contain_text("B")
    predict(page, "rulings")
    form = page.locator("[data-exercise=position]")
    for name, card in {"top": "Tree Lion", "first": "Woof", "second": "Fire Cat"}.items():
        form.locator(f"[name={name}]").select_option(card)
    form.get_by_role("button", name="Check").click()
    expect(form).to_contain_text("Right.")
    page.locator("[data-written=why] textarea").fill("It comes up most.")
    expect(page.locator("[data-written=why] .ls-saved")).to_have_text("Saved", use_inner_text=True)

    page.reload()
    expect(page.locator("[data-experiment]")).to_contain_text("You predicted")
    expect(page.locator("[data-hand-in]")).to_contain_text("2 of 4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    notebook = json.loads(download.value.path().read_text("utf-8"))
    assert cells_of(notebook, "written") == {"why": "It comes up most.", "ruling": copies.UNWRITTEN}
    assert "'second': 'Fire Cat'" in cells_of(notebook, "answer")["position"]
