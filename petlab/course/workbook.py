"""One student's way through a lesson. A lesson's notebook calls this and little else."""

from collections.abc import Mapping
from typing import Any, TypeVar

from IPython.display import display

from petlab.course import measuring
from petlab.course.pages import ExperimentPage, FormPage, HandInPage, PracticePage, WritingPage
from petlab.course.parts import Lesson, Mark
from petlab.course.work import Work
from petlab.display.templating import render, with_styles
from petlab.engine.errors import PetlabError, unknown

Part = TypeVar("Part")


class Workbook:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.work = Work()
        self._results: dict[tuple[str, str], Any] = {}

    def play(self, name: str) -> PracticePage:
        """A prepared position, at a table."""
        return PracticePage(_named("position", name, self.lesson.practices))

    def experiment(self, name: str) -> ExperimentPage:
        """Ask for a prediction; then show the result, and a control to change."""
        _named("experiment", name, self.lesson.experiments)
        return ExperimentPage(self.lesson, name, self.work, lambda setting: self.result(name, setting))

    def result(self, name: str, setting: str) -> Any:
        """What an experiment measures at one setting, as plain data."""
        _named("setting", setting, _named("experiment", name, self.lesson.experiments).settings)
        if (name, setting) not in self._results:
            self._results[name, setting] = measuring.result(self.lesson, name, setting)
        return self._results[name, setting]

    def form(self, name: str) -> FormPage:
        """An exercise that needs no programming."""
        return FormPage(name, _named("exercise", name, self.lesson.exercises), self.work)

    def write(self, name: str) -> WritingPage:
        """A box for a written answer, on a served page."""
        return WritingPage(name, self.work)

    def hand_in(self) -> HandInPage:
        """Download the answers given on a served page, as a notebook to be marked."""
        return HandInPage(self.lesson, self.work)

    def mark(self, name: str, answer: Any) -> Mark:
        return _named("exercise", name, self.lesson.exercises).mark(answer)

    def check(self, name: str, answer: Any) -> None:
        """Show praise or a hint. A wrong answer never stops the notebook."""
        mark = self.mark(name, answer)
        html = with_styles(render("lesson_mark.html.j2", mark=mark))
        display({"text/html": html, "text/plain": mark.words}, raw=True)

    def require(self, name: str, answer: Any) -> None:
        """Raise unless the answer is right, which is how nbgrader tells."""
        if not (mark := self.mark(name, answer)).passed:
            raise AssertionError(mark.words)


def _named(what: str, name: str, parts: Mapping[str, Part]) -> Part:
    if not isinstance(name, str) or name not in parts:
        raise PetlabError(unknown(what, name, parts))
    return parts[name]
