"""A lesson's positions, experiments, forms and written answers, and handing them in."""

import secrets
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any, ClassVar

from petlab.course import answers, copies, measuring
from petlab.course.answers import answer_of
from petlab.course.parts import Exercise, Experiment, FromForm, Lesson, Mark, Practice
from petlab.course.questions import MAX_TEXT, is_blank
from petlab.course.stored_work import StoredWork
from petlab.course.work import MAX_POOLED, MAX_WRITTEN, Checks, Entries, Played, Sample, Work, checked_text
from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME, Game
from petlab.pages.page import Page
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Click, Window


class WorkPage(Page):
    """A part whose entries are the student's work. It follows that work, wherever it is changed."""

    kind: ClassVar[str]

    def __init__(self, window: Window, name: str, work: Work) -> None:
        super().__init__(window)
        self.name, self.work = name, work
        self._followed = self.follows()
        work.watchers.append(self.work_changed)

    @property
    def entries(self) -> Entries:
        return self.work.entries

    def keeping(self) -> AbstractContextManager[Entries]:
        return self.work.changing(f"{self.kind}-{self.name}")

    def follows(self) -> object:
        """What this part shows of the work."""
        return None

    def work_changed(self) -> None:
        if (now := self.follows()) != self._followed and not self.is_closed:
            self._followed = now
            self.redraw()

    def render(self, template: str, **context: Any) -> str:
        key = self.work.key and f"{self.work.key}:{self.kind}-{self.name}"
        return render(
            f"pages/lesson/{template}.html.j2", name=self.name, key=key, notice=self.notice, **context
        )


class PracticePage(WorkPage):
    kind = "play"

    def __init__(self, window: Window, practice: Practice, name: str = "", work: Work | None = None) -> None:
        super().__init__(window, name, work or Work(""))
        self.practice = practice
        self._counted: Game | None = None
        self._begin(next(iter(practice.starts)))
        self.redraw()

    def draw(self) -> str:
        return self.render(
            "practice", starts=self.practice.starts, start=self.start, table=self.region("table")
        )

    def act_start(self, click: Click) -> None:
        if click.value in self.practice.starts:
            self._begin(click.value)

    def inner_changed(self) -> None:
        """Count a decided game for the class, if it is the one that was dealt here."""
        game = self._dealt
        if game is not self._counted and (won := self.practice.counts.reached(game)) is not None:
            self._counted = game
            with self.changing(), self.keeping() as entries:
                games = [*entries.games.get(self.name, ()), Played(self.start, won, time.time())]
                entries.games[self.name] = games[:MAX_POOLED]
        super().inner_changed()

    def _begin(self, start: str) -> None:
        way = self.practice.starts[start]
        game = way.make(self.entries.forms.get(way.exercise, {})) if isinstance(way, FromForm) else way()
        self.start, self._dealt = start, game
        match = local_match(self._dealt, self.practice.bots, self.practice.people)
        self.table = self.open_inner("table", lambda window: TablePage(window, match))


class ExperimentPage(WorkPage):
    """Nothing is measured, and so nothing reaches the browser, until the student has predicted."""

    kind = "experiment"

    def __init__(
        self, window: Window, lesson: Lesson, name: str, work: Work, result: Callable[[str], Any]
    ) -> None:
        super().__init__(window, name, work)
        self.experiment: Experiment = lesson.experiments[name]
        self.lesson, self._result = lesson, result
        self.results: dict[str, Any] = {}
        self._is_waiting = False  # for the teacher to reveal the result
        self.redraw()

    @property
    def guess(self) -> str | None:
        guess = self.entries.guesses.get(self.name)
        return guess if guess in self.experiment.guesses else None

    def follows(self) -> object:
        kinds = self.entries.picks, self.entries.guesses, self.entries.samples
        return [kind.get(self.name) for kind in kinds], self.work.holds_back(self.name)

    def draw(self) -> str:
        experiment, outcome = self.experiment, None
        was_waiting, self._is_waiting = self._is_waiting, bool(self.guess) and self.work.holds_back(self.name)
        if was_waiting and not self._is_waiting:
            self._measure({*experiment.first})
        if self.results:
            outcome = experiment.outcome({setting: self.results[setting] for setting in experiment.first})
        return self.render(
            "experiment",
            experiment=experiment,
            pick=self.entries.picks.get(self.name, ""),
            guess=self.guess,
            is_waiting=self._is_waiting,
            outcome=outcome,
            shown=self.results,
            samples=self.entries.samples.get(self.name, []),
            is_pooled=isinstance(self.work, StoredWork) and self.work.is_in_class,
            figure=self.figure("result", experiment.figure(self.results) if self.results else None),
            reading=reading(self.lesson, self.name, self.results, self.visit.hides_code)
            if self.results
            else "",
        )

    def act_pick(self, click: Click) -> None:
        if click.value in self.experiment.guesses:
            with self.keeping() as entries:
                entries.picks[self.name] = click.value

    def act_predict(self, click: Click) -> None:
        if self.guess is None:
            if (guess := click.fields.get(f"guess-{self.name}", "")) not in self.experiment.guesses:
                raise PetlabError("Choose a prediction first. A wrong one costs nothing.")
            with self.keeping() as entries:
                if entries.guesses.get(self.name) not in self.experiment.guesses:  # as on another device
                    entries.guesses[self.name] = guess
        if not self.work.holds_back(self.name):
            self._measure({*self.experiment.first})

    def act_setting(self, click: Click) -> None:
        if self.results and click.value not in self.experiment.first:
            self._measure(self.results.keys() ^ {click.value})

    def act_sample(self, click: Click) -> None:
        if (sampling := self.experiment.sampling) is None or self.guess is None:
            return
        if len(self.entries.samples.get(self.name, ())) >= MAX_POOLED:
            raise PetlabError(f"You have taken {MAX_POOLED} samples, which is the most.")
        first = secrets.randbelow(2**31)  # so that classmates do not pool the same deals
        hits = sum(map(sampling.trial, range(first, first + sampling.size)))
        with self.keeping() as entries:
            entries.samples.setdefault(self.name, []).append(Sample(hits, sampling.size, time.time()))

    def _measure(self, settings: set[str]) -> None:
        experiment = self.experiment
        self.results = {name: self._result(name) for name in experiment.settings if name in settings}


def reading(lesson: Lesson, name: str, results: dict[str, Any], hides_code: bool = True) -> str:
    """An experiment's results in sentences, with its method."""
    experiment = lesson.experiments[name]
    return render(
        "pages/lesson/reading.html.j2",
        sentences=experiment.reading(results),
        method=experiment.method.format(trials=f"{experiment.trials:,}"),
        remake=f"{measuring.REMAKE} {lesson.number}" if experiment.shipped else None,
        stale=experiment.shipped and measuring.changed_games(lesson),
        in_notebook=not hides_code,
    )


class FormPage(WorkPage):
    kind = "form"

    def __init__(self, window: Window, name: str, exercise: Exercise, work: Work) -> None:
        self.exercise = exercise
        super().__init__(window, name, work)
        self._checked: tuple[dict[str, str], Mark] | None = None
        self.redraw()

    @property
    def typed(self) -> dict[str, str]:
        stored = self.entries.forms.get(self.name, {})
        with suppress(PetlabError):  # a check will say what is wrong with it
            return self.exercise.upgrade(stored)
        return stored

    @property
    def mark(self) -> Mark | None:
        """What the last check said, unless the answer has changed since."""
        if self._checked and self._checked[0] == self.typed:
            return self._checked[1]
        return Mark(True, "") if self.entries.checks.get(self.name, Checks()).passed else None

    def follows(self) -> object:
        return self.typed, self.entries.checks.get(self.name)

    def draw(self) -> str:
        to_copy = self.mark and self.mark.passed and not self.visit.hides_code
        return self.render(
            "form",
            questions=self.exercise.questions,
            typed=self.typed,
            mark=self.mark,
            code=copies.assignment(self.name, answer_of(self.exercise, self.typed)) if to_copy else None,
        )

    def act_enter(self, click: Click) -> None:
        names = [question.name for question in self.exercise.questions]
        typed = {name: checked_text(click.fields.get(name, ""), MAX_TEXT) for name in names}
        # Only what was changed here, since another device may have filled in the rest.
        if changes := {name: text for name, text in typed.items() if text != self.typed.get(name, "")}:
            with self.keeping() as entries:
                entries.forms[self.name] = typed | entries.forms.get(self.name, {}) | changes
                if self.name in entries.checks:
                    entries.checks[self.name] = entries.checks[self.name]._replace(passed=False)

    def act_check(self, click: Click) -> None:
        self.act_enter(click)
        is_repeat = self._checked is not None and self._checked[0] == self.typed
        mark = self.exercise.mark(self.typed)
        self._checked = self.typed, mark
        if not is_blank(self.typed):
            with self.keeping() as entries:
                wrong = entries.checks.get(self.name, Checks()).wrong
                entries.checks[self.name] = Checks(wrong + (not mark.passed and not is_repeat), mark.passed)


class WritingPage(WorkPage):
    kind = "write"

    def __init__(self, window: Window, name: str, work: Work) -> None:
        super().__init__(window, name, work)
        self.redraw()

    def follows(self) -> object:
        return self.entries.written.get(self.name, "")

    def draw(self) -> str:
        return self.render("writing", text=self.follows())

    def act_enter(self, click: Click) -> None:
        if (text := checked_text(click.fields.get("text", ""), MAX_WRITTEN)) != self.follows():
            with self.keeping() as entries:
                entries.written[self.name] = text


class HandInPage(WorkPage):
    """In a class it is one button. Anywhere else the answers leave as a file."""

    kind = "hand_in"

    def __init__(self, window: Window, lesson: Lesson, work: Work) -> None:
        self.lesson = lesson
        self._in_class = work if isinstance(work, StoredWork) and work.is_in_class else None
        super().__init__(window, "", work)
        self.redraw()

    def follows(self) -> object:
        handed = self._in_class and (self._in_class.row.handed_in, self._in_class.differs_from_handed)
        return answers.answered(self.lesson.number, self.entries), self.entries.name, handed

    def draw(self) -> str:
        done, asked = answers.answered(self.lesson.number, self.entries)
        has_home = self.visit.hides_code and self.visit.can_open("home") and not self._in_class
        return self.render(
            "hand_in",
            done=done,
            asked=asked,
            in_class=self._in_class,
            student=self.entries.name,
            max_name=MAX_NAME,
            home=self.visit.link("home") if has_home else None,
        )

    def act_hand_in(self, click: Click) -> None:
        if self._in_class:
            self._in_class.hand_in()

    def act_name(self, click: Click) -> None:
        with self.work.changing() as entries:
            entries.name = checked_text(click.fields.get("student", ""), MAX_NAME)

    def act_download(self, click: Click) -> None:
        student = self._in_class.student.name if self._in_class else ""
        self.window.download(*answers.as_file(self.lesson.number, self.entries, student))

    def act_open(self, click: Click) -> None:
        file = answers.read_file(click.file)
        if file.lesson != self.lesson.number:
            raise PetlabError(f"That file is of lesson {file.lesson}. Open it there.")
        if file.entries == Entries():
            raise PetlabError("That file holds no answers from a lesson's page. Give it to your teacher.")
        with self.work.changing() as entries:
            is_whole, entries.name = entries.fill_from(file.entries), entries.name or file.entries.name
        if not is_whole:
            self.notice = "Where the file and this page differ, this page's answers have stayed."
        elif file.cells:
            self.notice = "These are the answers as they were downloaded, without later changes to the file."
