"""Three students, from the QR code's link to exported grades."""

import csv

import pytest
from playwright.sync_api import expect

from petlab.course.lessons import find_lesson
from petlab.engine.files import MAX_UPLOAD
from tests.browser.pages import visit, wait_ready
from tests.classes import RIGHT, WRONG


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, link, name):
    visit(page, link).get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    press(page, "Start")
    return page


def box(page):
    return page.locator("[data-written=why] textarea")


def saved(page):
    return expect(page.locator("[data-written=why] .ls-saved", has_text="Saved"))


def answer(page, cards, verdict):
    form = page.locator("[data-exercise=position]")
    for name, card in cards.items():
        form.locator(f"[name={name}]").select_option(card)
    form.get_by_role("button", name="Check").click()
    expect(form).to_contain_text(verdict)


def test_three_students_go_from_the_qr_code_to_exported_grades(new_page, start_server):
    pytest.importorskip("nbgrader")
    server = start_server(guarded=True)
    teacher = visit(new_page(), f"{server.url}classroom?token={server.keys['host']}")
    teacher.get_by_label("The class's name").fill("Period 3")
    press(teacher, "Make a class")
    teacher.locator('[data-lesson="1"]').get_by_role("button", name="Open").click()
    link = teacher.locator("[data-class-link]").inner_text()

    # Fox closes the tab in the middle of a sentence, and scans the code again.
    fox = join(new_page(width=390, height=720), link, "Fox")
    answer(fox, RIGHT, "Right.")
    box(fox).fill("The Woof comes up most")
    phone = fox.context
    fox.close()
    fox = visit(phone.new_page(), link)
    press(fox, "Go on")
    expect(box(fox)).to_have_value("The Woof comes up most")
    saved(fox).to_be_visible()
    press(fox, "Hand in")
    expect(fox.locator("[data-hand-in]")).to_contain_text("Handed in.")
    fox.goto("about:blank")

    # Owl moves to a laptop that has no link at all, and types the short code.
    owl = join(new_page(width=390, height=720), link, "Owl")
    guess = find_lesson(1).experiments["rulings"].guesses[1]
    owl.get_by_label(guess).check()
    box(owl).press_sequentially("<script>alert(1)</script>")
    saved(owl).to_be_visible()
    owl.get_by_text("Another device", exact=False).first.click()
    code = owl.locator("[data-own-code]").inner_text()
    owl.goto("about:blank")
    laptop = new_page()
    assert laptop.goto(server.url).status == 403
    laptop.get_by_label("your own").fill(code.lower())
    press(laptop, "Go on")
    wait_ready(laptop).locator('[data-lesson="1"]').get_by_role("button").click()
    expect(box(laptop)).to_have_value("<script>alert(1)</script>")
    expect(laptop.get_by_label(guess)).to_be_checked()
    answer(laptop, WRONG, "Keep going.")
    press(laptop, "Hand in")
    expect(laptop.locator("[data-hand-in]")).to_contain_text("Handed in.")
    laptop.goto("about:blank")

    # Hen writes on while the server is down. Both open pages come back by themselves.
    hen = join(new_page(width=390, height=720), link, "Hen")
    box(hen).fill("Before.")
    saved(hen).to_be_visible()
    server.stop()
    box(hen).fill("Before. And during.")
    expect(hen.locator("[data-written=why] .ls-late")).to_be_visible()
    saved(hen).to_be_hidden()
    with hen.expect_navigation(), teacher.expect_navigation():
        server = start_server(guarded=True, port=server.port)
    expect(box(hen)).to_have_value("Before. And during.")
    saved(hen).to_be_visible()
    answer(hen, RIGHT, "Right.")
    press(hen, "Hand in")
    expect(hen.locator("[data-hand-in]")).to_contain_text("Handed in.")

    press(teacher, "Marking")
    files = {"huge.ipynb": bytes(MAX_UPLOAD + 1), "notes.txt": b"No notebook"}
    teacher.locator("[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    expect(teacher.locator("[data-files]")).to_contain_text("notes.txt: not taken")
    expect(teacher.locator(".cr-alert")).to_contain_text("the limit is 10 MB: huge.ipynb")
    press(teacher, "Mark all the work")
    for name, words, points in [("Fox", "comes up", "2"), ("Owl", "<script>", "0"), ("Hen", "during", "0.5")]:
        written = teacher.locator("[data-answer]", has=teacher.get_by_text(name, exact=True))
        expect(written).to_contain_text(words)
        press(written, points)
    expect(teacher.locator("[data-marking]")).to_contain_text("3 of 3 papers", timeout=180_000)
    with teacher.expect_download() as download:
        press(teacher, "Export grades")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["student"]: (row["exercises"], row["total"], row["note"]) for row in rows} == {
        "Fox": ("2", "4", ""),
        "Hen": ("2", "2.5", ""),
        "Owl": ("0", "0", ""),
    }
    assert "warning" not in server.log.lower()
