"""A whole lesson as one page: its prose, with each part as a region."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, TypeVar

import mistune
from markupsafe import Markup

from petlab.course import measuring
from petlab.course.outline import outline
from petlab.course.parts import Lesson
from petlab.course.stored_work import StoredWork
from petlab.course.work import Work
from petlab.display.qr import qr_code
from petlab.display.templating import render
from petlab.engine.errors import PetlabError, unknown
from petlab.pages.lesson.exhibits import BenchPage, ExhibitPage
from petlab.pages.lesson.parts import ExperimentPage, FormPage, HandInPage, PracticePage, WritingPage
from petlab.pages.page import Page
from petlab.pages.window import Window
from petlab.playtest.store.classrooms import Student
from petlab.playtest.visit import Visit

REFRESH = 2.0  # seconds between looks at what the teacher and other devices have done

Part = TypeVar("Part")


class Parts:
    """Makes a lesson's parts. `lesson.NAME("x")` in its notebook is the method NAME here."""

    def __init__(self, lesson: Lesson, work: Work) -> None:
        self.lesson, self.work = lesson, work
        self._results: dict[tuple[str, str], Any] = {}

    def result(self, name: str, setting: str) -> Any:
        named("setting", setting, named("experiment", name, self.lesson.experiments).settings)
        if (name, setting) not in self._results:
            self._results[name, setting] = measuring.result(self.lesson, name, setting)
        return self._results[name, setting]

    def play(self, name: str, window: Window) -> PracticePage:
        return PracticePage(window, named("position", name, self.lesson.practices), name, self.work)

    def experiment(self, name: str, window: Window) -> ExperimentPage:
        named("experiment", name, self.lesson.experiments)
        return ExperimentPage(window, self.lesson, name, self.work, partial(self.result, name))

    def form(self, name: str, window: Window) -> FormPage:
        return FormPage(window, name, named("exercise", name, self.lesson.exercises), self.work)

    def write(self, name: str, window: Window) -> WritingPage:
        return WritingPage(window, name, self.work)

    def exhibit(self, name: str, window: Window) -> ExhibitPage:
        return ExhibitPage(window, *named("exhibit", name, self.lesson.exhibits))

    def bench(self, name: str, window: Window) -> BenchPage:
        return BenchPage(window, self.work, *named("bench", name, self.lesson.benches))

    def hand_in(self, name: str, window: Window) -> HandInPage:
        return HandInPage(window, self.lesson, self.work)


class LessonPage(Page):
    """
    >>> from petlab.course.lessons import find_lesson
    >>> list(LessonPage(Window(), find_lesson(1), Work()).parts)[:3]
    ['play-standoff', 'experiment-rulings', 'write-why']
    """

    def __init__(self, window: Window, lesson: Lesson, work: Work) -> None:
        super().__init__(window)
        self.work, self.outline = work, outline(lesson.number)
        maker = Parts(lesson, work)
        self.parts: dict[str, Page] = {
            part.place: self.open_inner(part.place, partial(getattr(maker, part.kind), part.name))
            for part in self.outline.sections
            if part.kind != "prose"
        }
        with self.changing():
            if isinstance(work, StoredWork):
                self.later(REFRESH, self._watch)
            if work.key and not window.is_inner:
                if packed := self.visit.query.get("work"):
                    self.notice = work.take_address(packed)
                if self.visit.is_served:
                    self.remember()

    def draw(self) -> str:
        student = self.work.student if isinstance(self.work, StoredWork) else None
        has_server = self.visit.is_served and not (self.visit.is_published or self.window.is_inner)
        return render(
            "pages/lesson/lesson.html.j2",
            sections=self.outline.sections,
            prose=prose,
            region=self.region,
            is_stored=bool(self.work.key),
            own=own_link(self.visit, student, self.outline.number) if student and has_server else None,
            home=self.home,
            notice=self.notice,
        )

    def _watch(self) -> None:
        self.later(REFRESH, self._watch)
        self.work.refresh()


def own_link(visit: Visit, student: Student, lesson: int | None = None) -> dict[str, Any]:
    """What devices.html.j2 shows."""
    link = visit.share_link("class", code=student.code, lesson=lesson)
    return {"student": student, "link": link, "qr": qr_code(link), "door": visit.link("class", enter=1)}


@cache
def prose(markdown: str) -> Markup:
    """A lesson's own words, never a student's."""
    return Markup(mistune.html(markdown))


def named(what: str, name: str, parts: Mapping[str, Part]) -> Part:
    if not isinstance(name, str) or name not in parts:
        raise PetlabError(unknown(what, name, parts))
    return parts[name]
