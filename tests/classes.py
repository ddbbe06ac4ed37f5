"""A class on plain pages: a teacher, and students who each have a browser."""

import json
from urllib.parse import parse_qsl, urlsplit

from petlab.course import copies
from petlab.pages.classroom.page import ClassroomPage
from petlab.pages.classroom.student import StudentPage
from petlab.pages.window import Click, Window
from petlab.playtest.visit import Visit
from tests.visits import click

TOKEN = "t" * 24
RIGHT = {"top": "Tree Lion", "first": "Woof", "second": "Fire Cat"}  # lesson 1's "position"
WRONG = {"top": "Tree Fox", "first": "Fire Lion"}


class Clock:
    """A window's timer that rings when it is told to."""

    def __init__(self):
        self.waiting = []

    def __call__(self, seconds, action):
        self.waiting.append(action)
        return True


def tick(page):
    clock = page.window.timer
    ringing, clock.waiting = clock.waiting, []
    for action in ringing:
        action()
    return page.html


def window(page, address="", browser=None):
    query = {name: value for name, value in parse_qsl(urlsplit(address).query) if name != "token"}
    guests = ("home", "class", "table")
    visit = Visit(query, page, browser is None, guests, "http://petlab.test/", TOKEN, browser=browser or "")
    return Window(visit, Clock())


def teacher_of(name="Period 3", lessons=(1,)):
    teacher = ClassroomPage(window("classroom"))
    click(teacher, "class", "")
    click(teacher, "make", name=name)
    for number in lessons:
        click(teacher, "open", str(number))
    return teacher


def desk(address, browser):
    return StudentPage(window("class", address, browser))


def join(teacher, name, lesson=1):
    student = desk(f"?code={teacher.room.code}", browser=name)
    click(student, "join", name=name)
    if lesson:
        click(student, "lesson", str(lesson))
    return student


def do(student, place, act, value="", **fields):
    """Click in one part of the student's lesson. Returns that part's HTML."""
    student.handle(Click(act=act, value=value, fields=fields, region=("lesson", place)))
    return student.lesson.parts[place].html


def notebook(number=1, **work):
    """A student's copy as JupyterLab would save it."""
    return json.loads(copies.as_bytes(copies.student_copy(copies.read(copies.sources()[number]), work)))
