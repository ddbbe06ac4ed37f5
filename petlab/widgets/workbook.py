"""One student's way through a lesson. A lesson's notebook calls this and little else."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from IPython.display import display

from petlab.course import measuring
from petlab.course.parts import Lesson, Mark
from petlab.course.work import Work
from petlab.display.templating import render, with_styles
from petlab.engine.errors import PetlabError, unknown
from petlab.pages import lesson as lesson_pages
from petlab.pages.lesson.parts import ExperimentPage, FormPage, HandInPage, PracticePage, WritingPage
from petlab.widgets.page_widget import PageWidget

Part = TypeVar("Part")


class Workbook:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.work = Work()
        self._results: dict[tuple[str, str], Any] = {}

    def play(self, name: str) -> PageWidget[PracticePage]:
        """A prepared position, at a table."""
        practice = _named("position", name, self.lesson.practices)
        return PageWidget(lambda window: PracticePage(window, practice))

    def experiment(self, name: str) -> PageWidget[ExperimentPage]:
        """Ask for a prediction; then show the result, and a control to change."""
        _named("experiment", name, self.lesson.experiments)
        result = partial(self.result, name)
        return PageWidget(lambda window: ExperimentPage(window, self.lesson, name, self.work, result))

    def result(self, name: str, setting: str) -> Any:
        """What an experiment measures at one setting, as plain data."""
        _named("setting", setting, _named("experiment", name, self.lesson.experiments).settings)
        if (name, setting) not in self._results:
            self._results[name, setting] = measuring.result(self.lesson, name, setting)
        return self._results[name, setting]

    def form(self, name: str) -> PageWidget[FormPage]:
        """An exercise that needs no programming."""
        exercise = _named("exercise", name, self.lesson.exercises)
        return PageWidget(lambda window: FormPage(window, name, exercise, self.work))

    def write(self, name: str) -> PageWidget[WritingPage]:
        """A box for a written answer, on a served page."""
        return PageWidget(lambda window: WritingPage(window, name, self.work))

    def hand_in(self) -> PageWidget[HandInPage]:
        """Download the answers given on a served page, as a notebook to be marked."""
        return PageWidget(lambda window: HandInPage(window, self.lesson, self.work))

    def mark(self, name: str, answer: Any) -> Mark:
        return _named("exercise", name, self.lesson.exercises).mark(answer)

    def check(self, name: str, answer: Any) -> None:
        """Show praise or a hint. A wrong answer never stops the notebook."""
        mark = self.mark(name, answer)
        html = with_styles(
            render("pages/lesson/mark.html.j2", mark=mark), None, Path(lesson_pages.__file__).parent
        )
        display({"text/html": html, "text/plain": mark.words}, raw=True)

    def require(self, name: str, answer: Any) -> None:
        """Raise unless the answer is right, which is how nbgrader tells."""
        if not (mark := self.mark(name, answer)).passed:
            raise AssertionError(mark.words)


def _named(what: str, name: str, parts: Mapping[str, Part]) -> Part:
    if not isinstance(name, str) or name not in parts:
        raise PetlabError(unknown(what, name, parts))
    return parts[name]
