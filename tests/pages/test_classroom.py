"""A class from its first scan to its deletion, on plain pages."""

import csv
import json
import re
import time

import pytest

from petlab import PetlabError, new_game, play_out
from petlab.course import copies
from petlab.course.lessons import find_lesson
from petlab.course.outline import outline
from petlab.course.pooling import Pool
from petlab.course.stored_work import StoredWork
from petlab.course.work import MAX_WRITTEN, Work
from petlab.engine.files import MAX_UPLOAD
from petlab.pages.classroom.page import ClassroomPage
from petlab.pages.classroom.projector import ProjectorPage
from petlab.pages.home.page import HomePage
from petlab.pages.host.page import HostPage
from petlab.pages.lesson.page import LessonPage
from petlab.pages.window import Click
from petlab.playtest.database import StoreError
from petlab.playtest.store import Store, lesson_rows
from petlab.server.access import Keys, admits
from tests.classes import RIGHT, TOKEN, WRONG, desk, do, join, notebook, teacher_of, tick, window
from tests.course.lessons import cells_of, every_lesson
from tests.visits import click

GUESSES = find_lesson(1).experiments["rulings"].guesses


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def teacher():
    return teacher_of()


def alone(browser, address="", number=1):
    shown = window(outline(number).page, address, browser)
    return LessonPage(shown, find_lesson(number), StoredWork.of_visitor(shown.visit, number))


def predict(student, guess):
    return do(student, "experiment-rulings", "predict", **{"guess-rulings": guess})


def grades(teacher):
    click(teacher, "export")
    return {
        row["student"]: row for row in csv.DictReader(teacher.window.file[1].decode("utf-8-sig").splitlines())
    }


def test_a_student_sees_the_lessons_that_are_open(teacher):
    fox = join(teacher, "Fox", lesson=None)
    assert re.findall(r'data-lesson="(\d)"', fox.html) == ["1"]
    assert "not open" in click(fox, "lesson", "2") and fox.lesson is None
    click(teacher, "open", "3")
    assert re.findall(r'data-lesson="(\d)"', tick(fox)) == ["1", "3"]


@pytest.mark.slow
@every_lesson
def test_a_lesson_is_one_page_with_no_key_on_it(number):
    student = join(teacher_of(lessons=[number]), "Fox", number)
    assert not student.notice and not [part.notice for part in student.lesson.parts.values() if part.notice]
    assert "Hand in" in student.html and "Common mistakes" not in student.html
    assert not [part for part in outline(number).parts("write") if part.key[10:40] in student.html]
    assert len(copies.one_page_copy(copies.read(copies.sources()[number]))["cells"]) == 1
    for name, experiment in find_lesson(number).experiments.items():
        if sampling := experiment.sampling:
            do(student, f"experiment-{name}", "predict", **{f"guess-{name}": experiment.guesses[0]})
            assert f"of {sampling.size}</b>" in do(student, f"experiment-{name}", "sample")


def test_work_comes_back_by_the_same_link_and_on_another_device_by_a_code(teacher):
    fox = join(teacher, "Fox")
    do(fox, "write-why", "enter", text="Because </textarea> é")
    do(fox, "experiment-rulings", "pick", GUESSES[2])
    code = fox.student.code
    assert f"token={TOKEN}" in fox.window.address and code not in fox.window.address

    laptop = desk(fox.window.address, "laptop")
    assert "Because" not in laptop.html and "opens nothing" in click(laptop, "code", code="222-222-222")
    click(laptop, "code", code=code.lower().replace("-", " "))
    click(laptop, "lesson", "1")
    link = re.search("data-own-link>(.*?)<", fox.html)[1].replace("&amp;", "&")
    for again in (desk(fox.window.address, "Fox"), laptop, desk(link, "tablet")):
        assert "Because &lt;/textarea&gt; é" in again.html and re.search(
            f'{GUESSES[2]}"[^>]* checked', again.html
        )


def test_two_devices_do_not_undo_each_other(teacher):
    phone = join(teacher, "Fox")
    laptop = desk(f"?code={phone.student.code}&lesson=1", "laptop")
    do(laptop, "form-position", "enter", top="Tree Lion")
    predict(laptop, GUESSES[0])
    do(phone, "form-position", "enter", top="", first="Woof")
    predict(phone, GUESSES[1])
    tick(laptop)
    entries = laptop.lesson.work.entries
    assert entries.forms["position"].items() >= {"top": "Tree Lion", "first": "Woof"}.items()
    assert entries.guesses == {"rulings": GUESSES[0]} and '"Woof" selected' in laptop.html


def test_no_student_reaches_another(teacher):
    fox, owl = join(teacher, "Fox"), join(teacher, "Owl")
    do(fox, "write-why", "enter", text="Fox's own words")
    posing = desk(f"?code={teacher.room.code}", "Owl's other browser")
    assert "in this class already" in click(posing, "join", name=" fox ") and posing.student is None
    for page in (owl, posing, desk(fox.window.address, "Owl"), HomePage(window("home", browser="Owl"))):
        assert "own words" not in tick(page) and fox.student.code not in page.html
    for page in (ClassroomPage, ProjectorPage, HostPage):
        with pytest.raises(PetlabError, match="Only the host"):
            page(window("classroom", browser="Owl"))
    click(fox, "leave")
    assert "Join the class" in desk(f"?code={teacher.room.code}", "Fox").html


def test_no_click_of_a_students_changes_a_classmates_work_or_the_class(teacher):
    fox, owl = join(teacher, "Fox"), join(teacher, "Owl")
    do(fox, "write-why", "enter", text="Fox's own words")
    store, me = Store(), fox.student.id

    def others():
        tables = ("classrooms", "class_lessons", "students", "marks", f"lesson_work WHERE student_id = {me}")
        return [[tuple(row) for row in store.rows(f"SELECT * FROM {table}")] for table in tables]

    before, fields = others(), {"name": "Fox", "student": str(me), "code": str(me), "text": "Owl's"}
    acts = {
        name[4:]
        for page in (teacher, owl, *owl.lesson.parts.values())
        for name in dir(page)
        if name[:4] == "act_"
    }
    for region in [("lesson", "write-why"), ("lesson", "hand_in-"), ()]:
        for act in sorted(acts - {"leave"}):
            for value in (str(me), f"{me}:1"):
                owl.handle(Click(act=act, value=value, fields=fields, region=region))
                assert "own words" not in owl.html + str(owl.window.file) and fox.student.code not in owl.html
    assert others() == before
    assert owl.window.file and lesson_rows.read_work(store, owl.student.id, 1).handed_in  # its own were taken


def test_each_upload_of_a_class_refuses_a_file_past_the_limit_by_name(teacher):
    content = json.dumps(notebook(why="Too long")).encode().ljust(MAX_UPLOAD + 1)
    pages = {"upload": teacher, "open": alone("phone").parts["hand_in-"], "take_in": HostPage(window("host"))}
    for act, page in pages.items():
        assert "the limit is 10 MB: big.ipynb" in click(page, act, "big.ipynb", content)
    assert not Store().value("SELECT count(*) FROM lesson_work")


def test_what_is_not_stored_is_not_drawn_as_stored(teacher, monkeypatch):
    fox = join(teacher, "Fox")
    do(fox, "write-why", "enter", text="First")
    html = do(fox, "write-why", "enter", text="x" * (MAX_WRITTEN + 1))
    assert "not saved" in html and 'data-stored="First"' in html

    def locked(*_, **__):
        raise StoreError("The tables are locked.")

    monkeypatch.setattr(lesson_rows, "write_work", locked)
    html = do(fox, "write-why", "enter", text="Second")
    assert "locked" in html and 'data-stored="First"' in html


def test_a_closed_lesson_takes_no_more_and_keeps_what_it_had(teacher):
    fox = join(teacher, "Fox")
    do(fox, "write-why", "enter", text="In time")
    click(teacher, "close", "1")
    assert "has closed" in do(fox, "write-why", "enter", text="Too late")
    assert "has closed" in do(fox, "hand_in-", "hand_in")
    assert "Closed" in tick(fox) and fox.lesson is None
    click(fox, "download", "1")
    assert cells_of(json.loads(fox.window.file[1]), "written")["why"] == "In time"


def test_with_no_class_work_is_stored_listed_and_brought_into_one(teacher):
    page = alone("phone")
    click(page.parts["write-why"], "enter", text="By myself")
    assert "By myself" in alone("phone").html and "By myself" not in alone("other").html
    desk(f"?code={page.work.student.code}", "other")
    assert "By myself" in alone("other").html
    home = HomePage(window("home", browser="phone"))
    assert "1. Rules as a system" in home.html and "1 of 4 answered" in home.html
    assert "You are in" in home.html and "play?" not in home.html
    assert "By myself" in join(teacher, "phone").html


def test_an_old_address_opens_and_never_replaces_newer_work():
    old = Work()
    old.entries.written = {"why": "From the address"}
    page = alone("phone", old.address())
    assert "From the address" in page.html and "work=" not in page.window.address
    click(page.parts["write-why"], "enter", text="Newer")
    again = alone("phone", old.address())
    assert "Newer" in again.html and "you see your saved work" in again.notice
    assert "cut short" in alone("phone", old.address()[:30]).notice


def test_codes_let_people_in_until_the_keys_are_replaced(teacher, data):
    codes = teacher.room.code, join(teacher, "Fox").student.code.lower()
    assert all(admits(code, Keys("h", TOKEN), data) for code in codes)
    assert not any(admits(code, Keys("h", TOKEN), data) for code in ("", "-", "222-222-222", "é" * 9000))
    assert not any(admits(code, Keys("h", "new"), data) for code in codes)


def test_the_teacher_sees_who_is_where_and_who_is_stuck(teacher, monkeypatch):
    fox, owl, _ = (join(teacher, name) for name in ("Fox", "Owl", "<b>Hen"))
    for first in ("Fire Lion", "Fire Fox", "Fire Rabbit"):
        do(fox, "form-position", "check", top="Tree Fox", first=first)
        do(owl, "form-position", "check", **WRONG)  # the same answer again is no new try
    html = click(teacher, "tab", "room")
    assert "Stuck on Exercise 2. Start an argument</b><br>Fox<" in html and "&lt;b&gt;Hen" in html
    do(fox, "form-position", "check", **RIGHT)
    assert "Nobody is stuck" in tick(teacher) and "✓ right" in teacher.html
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    assert "<br>Owl<" in tick(teacher)


def test_the_projector_shows_predictions_then_the_result_and_no_name(teacher):
    click(teacher, "hold", "1", **{"hold-1": "true"})
    students = [join(teacher, name) for name in ("Vixen", "Owlet", "Pullet")]
    for student, guess in zip(students, (GUESSES[0], GUESSES[0], GUESSES[3]), strict=True):
        assert "when your teacher reveals" in predict(student, guess) and not student.window.drawing.figures
    wall = ProjectorPage(window("projector", "?show=experiment-rulings"))
    assert re.findall(r"</span><b>(\d)</b>", wall.html) == ["2", "0", "0", "1"]
    assert "what happened" not in wall.html and not wall.window.drawing.figures
    assert "what happened" in click(wall, "reveal") and "data-outcome" in tick(students[0])

    for student in students:
        do(student, "experiment-rulings", "sample")
    hits = sum(student.lesson.work.entries.samples["rulings"][0].hits for student in students)
    assert f"{hits} of 30 deals" in click(wall, "show", "samples-rulings")
    assert wall.window.drawing.figures["pooled"]["data"][1]["x"] == [10, 20, 30]
    assert not re.search("Vixen|Owlet|Pullet", wall.html + click(wall, "show", ""))


def test_the_projector_pools_the_games_that_students_finish(teacher):
    wall, widths = ProjectorPage(window("projector", "?show=play-standoff")), []
    for name in ("Fox", "Owl"):
        student = join(teacher, name)
        table = student.lesson.parts["play-standoff"].table
        table.handle(Click(act="move", value="draw a card", number=table.match.number(0)))
        for _ in range(30):
            table.pace = 0
            tick(student)
        widths.append(re.search(r"Won 0 of (\d) games?: .*? to ([\d.]+)%", tick(wall)).groups())
    assert widths == [("1", "79.3"), ("2", "65.8")]  # Wilson's upper end for no wins is z² / (n + z²)


@pytest.mark.slow
def test_lesson_4_pools_its_one_round_and_its_blind_deals():
    fox = join(teacher_of("Period 4", [4]), "Fox", 4)
    wall = ProjectorPage(window("projector", "?show=play-feeding"))
    for start, reds in [("Monday's draw", "hunger play anger"), ("Tuesday's draw", "play anger anger")]:
        do(fox, "play-feeding", "start", start)
        table = fox.lesson.parts["play-feeding"].table
        cards = ["green hunger", *(f"red {need}" for need in reds.split()), "yellow play"]
        for move in [*(f"give Direbunny {card}" for card in cards), "confirm these needs"]:
            table.handle(Click(act="move", value=move, number=table.match.number(0)))
        assert "No result yet" in tick(wall).partition(start[:4])[2].partition("</p>")[0]
        table.handle(Click(act="move", value="feed Direbunny meat", number=table.match.number(0)))
    assert re.findall(r"Kept Direbunny in (\d) of 1 game", tick(wall)) == ["1", "0"]

    experiment = find_lesson(4).experiments["choosing"]
    pool = Pool(sum(map(experiment.sampling.trial, range(60))), 60).estimate
    assert pool.low < experiment.measure("1", 1)["blind"] < pool.high


def test_a_game_between_two_classmates_is_not_always_a_win():
    practice = find_lesson(9).practices["classmates"]
    games = [
        play_out(new_game(practice.starts["Pig"]().definition, seed=seed), "random") for seed in range(8)
    ]
    assert {practice.counts.reached(game) for game in games} == {True, False}


def test_written_answers_are_marked_beside_the_key_as_they_were_handed_in(teacher):
    fox = join(teacher, "=Fox")
    do(fox, "write-why", "enter", text="<script>Handed</script>")
    assert "Handed in." in do(fox, "hand_in-", "hand_in")
    do(fox, "write-why", "enter", text="Later")
    html = click(teacher, "tab", "marking")
    assert "&lt;script&gt;Handed" in html and "Later" not in html and "The Woof ruling matters most" in html
    one_and_a_half = re.search(r'data-value="([^"]*:1\.5)"', html)[1]
    click(teacher, "points", one_and_a_half)
    assert grades(teacher)["'=Fox"].items() >= {"written": "1.5", "exercises": "", "out_of": "8"}.items()

    assert "Hand in again to have" in fox.html
    do(fox, "hand_in-", "hand_in")
    assert "has just changed" in click(teacher, "points", one_and_a_half)
    assert "changed since you gave it 1.5" in teacher.html and grades(teacher)["'=Fox"]["written"] == "0"


def test_files_are_taken_in_under_any_name_and_never_replace_work(teacher):
    join(teacher, "Red Fox")
    click(teacher, "tab", "marking")
    first, second = (json.dumps(notebook(why=words)).encode() for words in ("One", "Two"))
    for name, content, words in [
        ("red_fox.ipynb", b"\xef\xbb\xbf" + first, "as Red Fox&#39;s lesson 1"),
        ("red fox (1).txt", first, "here already"),
        ("1-rules-as-a-system.ipynb", first, "as Unnamed&#39;s"),
        ("1-rules-as-a-system.ipynb", second, "as Unnamed (2)&#39;s"),
        ("owl", json.dumps(notebook(3)).encode(), "as owl&#39;s lesson 3"),
        ("cut.ipynb", first[:500], "it is damaged"),
        ("other.ipynb", b'{"cells": []}', "none of the lessons"),
    ]:
        assert words in click(teacher, "upload", name, content).rpartition(f"<bdi>{name}</bdi></b>:")[2], name
    join(teacher, "Hen")
    unnamed = {one.name: str(one.id) for one in teacher._rooms.students(teacher.room.id)}["Unnamed (2)"]
    assert "Discard one first" in click(teacher, "rename", unnamed, student="red fox")
    click(teacher, "rename", unnamed, student="hen")
    assert re.search(r"<bdi>Hen</bdi></b>\s*<p[^>]*>Two<", click(teacher, "lesson", "1"))


def test_discarding_a_file_leaves_the_work_done_on_the_page(teacher):
    fox = join(teacher, "Fox")
    do(fox, "write-why", "enter", text="On the page")
    click(teacher, "tab", "marking")
    assert "On the page" not in click(teacher, "upload", "fox", json.dumps(notebook(why="By file")).encode())
    html = click(teacher, "discard", f"{fox.student.id}:1")
    assert "On the page" in html and "By file" not in html


def test_with_no_server_the_answers_travel_as_one_file(teacher):
    shown = window("lessons/1")
    page = LessonPage(shown, find_lesson(1), StoredWork.of_visitor(shown.visit, 1))
    click(page.parts["write-why"], "enter", text="a < b & [c]")
    click(page.parts["hand_in-"], "name", student="Émeu")
    assert StoredWork.of_visitor(shown.visit, 1).entries.written == {"why": "a < b & [c]"}
    click(page.parts["hand_in-"], "download")
    name, content = shown.file
    assert name == "1-rules-as-a-system-Émeu.ipynb"

    click(teacher, "tab", "marking")
    html = click(teacher, "upload", "download.ipynb", content)
    assert "as Émeu&#39;s lesson 1" in html and "a &lt; b &amp; [c]" in html
    elsewhere = alone("laptop")
    click(elsewhere.parts["hand_in-"], "open", name, content)
    assert "a &lt; b &amp; [c]" in elsewhere.html


def test_a_deleted_class_leaves_nothing_behind(teacher, data):
    other = teacher_of("Period 4")
    do(join(other, "Owl"), "write-why", "enter", text="Words that stay")
    fox = join(teacher, "Reynard")
    do(fox, "write-why", "enter", text="Words that must go")
    click(teacher, "upload", "file.ipynb", json.dumps(notebook(why="Words that must go")).encode())
    doomed = str(teacher.room.id)
    for _ in range(2):
        click(teacher, "delete", doomed)
    stored = b"".join(file.read_bytes() for file in data.rglob("*") if file.is_file())
    assert b"Words that stay" in stored and b"must go" not in stored and b"Reynard" not in stored
    assert "deleted" in tick(fox) and Store().value("SELECT count(*) FROM students") == 1
