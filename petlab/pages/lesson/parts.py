"""A lesson's positions, experiments, forms and written answers, and handing them in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from petlab.course import copies, measuring
from petlab.course.parts import Exercise, Experiment, Lesson, Mark, Practice
from petlab.course.questions import MAX_TEXT, Hint, is_blank, read_answers
from petlab.course.work import Work
from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.pages.page import Page
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Click, Window


class PracticePage(Page):
    def __init__(self, window: Window, practice: Practice) -> None:
        super().__init__(window)
        self.practice = practice
        self._begin(next(iter(practice.starts)))
        self.redraw()

    def draw(self) -> str:
        return render(
            "pages/lesson/practice.html.j2",
            starts=self.practice.starts,
            start=self.start,
            notice=self.notice,
            table=self.region("table"),
        )

    def act_start(self, click: Click) -> None:
        if click.value in self.practice.starts:
            self._begin(click.value)

    def _begin(self, start: str) -> None:
        self.start = start
        match = local_match(self.practice.starts[start](), self.practice.bots, self.practice.people)
        self.table = self.open_inner("table", lambda window: TablePage(window, match))


class WorkPage(Page):
    """A part whose entries are the student's work."""

    def __init__(self, window: Window, name: str, work: Work) -> None:
        super().__init__(window)
        self.name, self.work, self.entries = name, work, work.entries

    def keep(self) -> None:
        for watcher in self.work.watchers:
            watcher()
        if not self.visit.hides_code:
            return
        if address := self.work.address():
            self.window.remember(address)
        else:
            self.notice = "You have written more than a reload keeps. Download your answers before you leave."


class ExperimentPage(WorkPage):
    """Nothing is measured, and so nothing reaches the browser, until the student has predicted."""

    def __init__(
        self, window: Window, lesson: Lesson, name: str, work: Work, result: Callable[[str], Any]
    ) -> None:
        super().__init__(window, name, work)
        self.experiment: Experiment = lesson.experiments[name]
        self.lesson, self._result = lesson, result
        self.results: dict[str, Any] = {}
        self.redraw()

    @property
    def guess(self) -> str | None:
        guess = self.entries.guesses.get(self.name)
        return guess if guess in self.experiment.guesses else None

    def draw(self) -> str:
        experiment, outcome = self.experiment, None
        if self.results:
            outcome = experiment.outcome({setting: self.results[setting] for setting in experiment.first})
        return render(
            "pages/lesson/experiment.html.j2",
            name=self.name,
            experiment=experiment,
            guess=self.guess,
            outcome=outcome,
            shown=self.results,
            figure=self.figure("result", experiment.figure(self.results) if self.results else None),
            reading=self._reading() if self.results else "",
            notice=self.notice,
        )

    def act_predict(self, click: Click) -> None:
        if self.guess is None:
            if (guess := click.fields.get(f"guess-{self.name}", "")) not in self.experiment.guesses:
                raise PetlabError("Choose a prediction first. A wrong one costs nothing.")
            self.entries.guesses[self.name] = guess
            self.keep()
        self._measure({*self.experiment.first})

    def act_setting(self, click: Click) -> None:
        if self.results and click.value not in self.experiment.first:
            self._measure(self.results.keys() ^ {click.value})

    def _measure(self, settings: set[str]) -> None:
        experiment = self.experiment
        self.results = {name: self._result(name) for name in experiment.settings if name in settings}

    def _reading(self) -> str:
        experiment = self.experiment
        return render(
            "pages/lesson/reading.html.j2",
            sentences=experiment.reading(self.results),
            method=experiment.method.format(trials=f"{experiment.trials:,}"),
            remake=f"{measuring.REMAKE} {self.lesson.number}" if experiment.shipped else None,
            stale=experiment.shipped and measuring.changed_games(self.lesson),
            in_notebook=not self.visit.hides_code,
        )


class FormPage(WorkPage):
    def __init__(self, window: Window, name: str, exercise: Exercise, work: Work) -> None:
        super().__init__(window, name, work)
        self.exercise = exercise
        self.mark: Mark | None = None
        self.redraw()

    def draw(self) -> str:
        typed = self.entries.forms.get(self.name, {})
        to_copy = self.mark and self.mark.passed and not self.visit.hides_code
        return render(
            "pages/lesson/form.html.j2",
            name=self.name,
            questions=self.exercise.questions,
            typed=typed,
            mark=self.mark,
            code=copies.assignment(self.name, answer_of(self.exercise, typed)) if to_copy else None,
            most=MAX_TEXT,
            notice=self.notice,
        )

    def act_enter(self, click: Click) -> None:
        names = (question.name for question in self.exercise.questions)
        typed = {name: click.fields.get(name, "")[:MAX_TEXT] for name in names}
        if typed != self.entries.forms.get(self.name):
            self.entries.forms[self.name], self.mark = typed, None
        self.keep()

    def act_check(self, click: Click) -> None:
        self.act_enter(click)
        self.mark = self.exercise.mark(self.entries.forms[self.name])


class WritingPage(WorkPage):
    def __init__(self, window: Window, name: str, work: Work) -> None:
        super().__init__(window, name, work)
        self.redraw()

    def draw(self) -> str:
        text = self.entries.written.get(self.name, "")
        return render(
            "pages/lesson/writing.html.j2", name=self.name, text=text, most=MAX_TEXT, notice=self.notice
        )

    def act_enter(self, click: Click) -> None:
        self.entries.written[self.name] = click.fields.get("text", "")[:MAX_TEXT]
        self.keep()


class HandInPage(Page):
    def __init__(self, window: Window, lesson: Lesson, work: Work) -> None:
        super().__init__(window)
        self.lesson, self.entries = lesson, work.entries
        self.file = copies.sources()[lesson.number]
        self.source = copies.read(self.file)
        work.watchers.append(self.redraw)
        self.redraw()

    def answers(self) -> dict[str, Any]:
        forms = {
            name: answer_of(exercise, self.entries.forms.get(name, {}))
            for name, exercise in self.lesson.exercises.items()
            if exercise.questions
        }
        roles = map(copies.role_of, self.source["cells"])
        return forms | {name: self.entries.written.get(name, "") for role, name in roles if role == "written"}

    def draw(self) -> str:
        answers = self.answers()
        done = sum(not is_blank(answer) for answer in answers.values())
        return render(
            "pages/lesson/hand_in.html.j2",
            done=done,
            asked=len(answers),
            home=self.visit.link("home") if self.visit.hides_code and self.visit.can_open("home") else None,
            notice=self.notice,
        )

    def act_download(self, click: Click) -> None:
        given = {name: answer for name, answer in self.answers().items() if not is_blank(answer)}
        self.window.download(self.file.name, copies.as_bytes(copies.student_copy(self.source, given)))


def answer_of(exercise: Exercise, typed: dict[str, str]) -> dict[str, Any]:
    """A form's entries as plain values: tidied if they can be read, and else as they were typed."""
    with suppress(Hint):
        return read_answers(exercise.questions, typed)
    return typed
