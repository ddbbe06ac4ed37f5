"""What the whole room looks at: its predictions, the result, and its pooled games. No name is on it."""

from functools import cache
from pathlib import Path
from typing import Any

from petlab.course import measuring, pooling
from petlab.course.lessons import find_lesson
from petlab.course.outline import Section, outline
from petlab.course.work import Entries
from petlab.display.lesson_figures import Figure, narrowing
from petlab.display.templating import render
from petlab.pages.classroom.page import REFRESH, invitation
from petlab.pages.lesson.parts import reading
from petlab.pages.page import Page
from petlab.pages.window import Click, Window
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import NO_SUCH_CLASS, Classrooms


class ProjectorPage(Page):
    """Reads `class`, `lesson` and `show` from the address."""

    page_name = "projector"
    styles = (Path(__file__).parent.parent / "lesson",)
    is_for_host = True

    def __init__(self, window: Window, store: Store | None = None) -> None:
        super().__init__(window)
        query = self.visit.query
        self._store = store or Store()
        self._rooms = Classrooms(self._store)
        self._class, self._lesson = query.get("class", ""), query.get("lesson", "")
        self._show = query.get("show", "")  # the place of a part, or nothing for the QR code
        with self.changing():
            self._watch()

    def draw(self) -> str:
        every = self._rooms.every()
        self.room = next((one for one in reversed(every) if self._class in (str(one.id), "")), None)
        if self.room is None:
            words = NO_SUCH_CLASS if self._class else "Make a class on the Classroom page first."
            return render("pages/classroom/projector.html.j2", room=None, notice=words)
        states = self._rooms.lessons(self.room.id)
        numbers = [one for one, state in sorted(states.items()) if state.is_open or str(one) == self._lesson]
        self.number = next((one for one in numbers if str(one) == self._lesson), max(numbers, default=0))
        slides = _slides(self.number) if numbers else []
        self.slide = next((one for one in slides if one.place == self._show), None)
        return render(
            "pages/classroom/projector.html.j2",
            room=self.room,
            invitation=invitation(self.visit, self.room),
            joined=len(self._rooms.students(self.room.id)),
            lessons=[outline(one) for one in numbers],
            number=self.number,
            slides=slides,
            slide=self.slide,
            notice=self.notice,
            **(self._slide(self.room.id, self.slide) if self.slide else {}),
        )

    def act_lesson(self, click: Click) -> None:
        self._turn_to(click.value[:9], "")

    def act_show(self, click: Click) -> None:
        self._turn_to(str(self.number) if self.room else "", click.value[:80])

    def act_reveal(self, click: Click) -> None:
        self._set_revealed(True)

    def act_hide(self, click: Click) -> None:
        self._set_revealed(False)

    def _set_revealed(self, is_revealed: bool) -> None:
        if self.room and self.slide:
            with self._store.writing():
                state = self._rooms.lesson(self.room.id, self.number)
                names = {*state.revealed} - {self.slide.name} | ({self.slide.name} if is_revealed else set())
                self._rooms.set_lesson(
                    self.room.id, self.number, state._replace(revealed=tuple(sorted(names)))
                )

    def _slide(self, classroom: int, slide: Section) -> dict[str, Any]:
        rows = lesson_rows.work_of_class(self._store, classroom)
        room = [Entries.model_validate_json(row.entries) for row in rows if row.lesson == self.number]
        lesson, name = find_lesson(self.number), slide.name
        if slide.kind == "play":
            practice = lesson.practices[name]
            games = {start: pooling.pooled_games(room, name, start) for start in practice.starts}
            figure = _narrowing(games, f"{practice.counts.words} this share of games", "Games played")
            return {"games": games, "goal": practice.counts.words, "pooled": self.figure("pooled", figure)}
        experiment = lesson.experiments[name]
        if slide.kind == "samples" and (sampling := experiment.sampling):
            samples = pooling.pooled_samples(room, name)
            figure = _narrowing(
                {"Pooled": samples}, "The room's estimate", f"{sampling.unit.capitalize()}s tried"
            )
            return {"sampling": sampling, "samples": samples, "pooled": self.figure("pooled", figure)}
        shown = {"experiment": experiment, "votes": pooling.predictions(room, name, experiment.guesses)}
        if name not in self._rooms.lesson(classroom, self.number).revealed:
            return shown | {"outcome": None}
        results = _first_results(self.number, name)
        return shown | {
            "outcome": experiment.outcome(results),
            "result": self.figure("result", _enlarged(dict(experiment.figure(results)))),
            "reading": reading(lesson, name, results),
        }

    def _turn_to(self, lesson: str, show: str) -> None:
        self._lesson, self._show = lesson, show
        self.remember(**{"class": self._class or None}, lesson=lesson, show=show or None)

    def _watch(self) -> None:
        self.later(REFRESH, self._watch)  # each ring redraws, and only a change is sent


def _slides(number: int) -> list[Section]:
    slides = []
    for part in outline(number).parts("play", "experiment"):
        slides.append(part)
        if part.kind == "experiment" and find_lesson(number).experiments[part.name].sampling:
            slides.append(part._replace(kind="samples", heading="Our own samples"))
    return slides


@cache
def _first_results(number: int, name: str) -> dict[str, Any]:
    lesson = find_lesson(number)
    return {setting: measuring.result(lesson, name, setting) for setting in lesson.experiments[name].first}


def _narrowing(pools: dict[str, list[pooling.Pool]], title: str, across: str) -> Figure | None:
    series = {name: {pool.trials: pool.estimate for pool in steps} for name, steps in pools.items() if steps}
    return _enlarged(narrowing(series, title=title, across=across)) if series else None


def _enlarged(figure: Figure) -> Figure:
    return figure | {"layout": figure["layout"] | {"font": {"size": 16}}}
