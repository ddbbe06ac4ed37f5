"""One student's way through a lesson. A lesson's notebook calls this and little else."""

from functools import partial
from pathlib import Path
from typing import Any

from IPython.display import Markdown, display

from petlab.course.parts import Lesson, Mark
from petlab.course.stored_work import StoredWork
from petlab.course.work import Work
from petlab.display.templating import render, with_styles
from petlab.pages import lesson as lesson_pages
from petlab.pages.lesson.exhibits import BenchPage, ExhibitPage
from petlab.pages.lesson.page import LessonPage, Parts, named
from petlab.pages.lesson.parts import ExperimentPage, FormPage, HandInPage, PracticePage, WritingPage
from petlab.playtest import visit
from petlab.widgets.page_widget import PageWidget


class Workbook:
    """On a page the work is stored as it is done. In a notebook, only what is in the cells is saved."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, here = lesson, visit.current()
        self.work = StoredWork.of_visitor(here, lesson.number) if here.hides_code else Work()
        if self.work.key and (packed := here.query.get("work")):
            self.work.take_address(packed)
        self._parts = Parts(lesson, self.work)

    def page(self) -> PageWidget[LessonPage]:
        """The whole lesson, with no code in sight."""
        return PageWidget(lambda window: LessonPage(window, self.lesson, self.work))

    def play(self, name: str) -> PageWidget[PracticePage]:
        """A prepared position, at a table."""
        return PageWidget(partial(self._parts.play, name))

    def experiment(self, name: str) -> PageWidget[ExperimentPage]:
        """Ask for a prediction; then show the result, and a control to change."""
        return PageWidget(partial(self._parts.experiment, name))

    def result(self, name: str, setting: str) -> Any:
        """What an experiment measures at one setting, as plain data."""
        return self._parts.result(name, setting)

    def key(self) -> Markdown:
        """For the teacher: what each experiment shows at every setting."""
        lines = []
        for name, experiment in self.lesson.experiments.items():
            results = {setting: self.result(name, setting) for setting in experiment.settings}
            lines += [
                f"\n**{experiment.question}**\n",
                *(f"- {line}" for line in experiment.reading(results)),
            ]
        return Markdown("\n".join(lines))

    def exhibit(self, name: str) -> PageWidget[ExhibitPage]:
        """A figure that shows when the student asks for it."""
        return PageWidget(partial(self._parts.exhibit, name))

    def bench(self, name: str) -> PageWidget[BenchPage]:
        """The card workshop and the balance lab, sharing a deck."""
        return PageWidget(partial(self._parts.bench, name))

    def form(self, name: str) -> PageWidget[FormPage]:
        """An exercise that needs no programming."""
        return PageWidget(partial(self._parts.form, name))

    def write(self, name: str) -> PageWidget[WritingPage]:
        """A box for a written answer, on a served page."""
        return PageWidget(partial(self._parts.write, name))

    def hand_in(self) -> PageWidget[HandInPage]:
        """Hand in the answers given on a served page, or download them as a notebook to be marked."""
        return PageWidget(partial(self._parts.hand_in, ""))

    def mark(self, name: str, answer: Any) -> Mark:
        return named("exercise", name, self.lesson.exercises).mark(answer)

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
