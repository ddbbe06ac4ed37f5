"""The teacher's page: make a class, open its lessons, see how it is doing, and mark its work."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from petlab.course import answers, copies, papers
from petlab.course.marking import start_marking
from petlab.course.outline import outline, outlines
from petlab.course.papers import Paper, papers_of
from petlab.course.work import short_digest
from petlab.display.qr import qr_code
from petlab.display.templating import render
from petlab.engine.errors import PetlabError, whole
from petlab.engine.game import MAX_NAME
from petlab.pages.lesson.page import prose
from petlab.pages.page import Page
from petlab.pages.window import Click, Window
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import NO_SUCH_CLASS, Classroom, Classrooms, Student
from petlab.playtest.visit import Visit

if TYPE_CHECKING:
    from subprocess import Popen

TABS = {
    "lessons": ("Lessons", "📚"),
    "room": ("Who is where", "👀"),
    "marking": ("Marking", "✅"),
    "students": ("Students", "🧑‍🎓"),
}
REFRESH = 1.5  # seconds
POINTS = [half / 2 for half in range(2 * copies.POINTS["written"] + 1)]


class ClassroomPage(Page):
    """Reads `class`, `tab`, `lesson` and `question` from the address."""

    page_name = "classroom"
    styles = (Path(__file__).parent.parent / "lesson",)
    is_for_host = True

    def __init__(self, window: Window, store: Store | None = None) -> None:
        super().__init__(window)
        query = self.visit.query
        self._store = store or Store()
        self._rooms = Classrooms(self._store)
        every = self._rooms.every()
        self.room = next(
            (one for one in every if str(one.id) == query.get("class")), every[-1] if every else None
        )
        self._tab = query["tab"] if query.get("tab") in TABS else "lessons"
        self._lesson, self._question = query.get("lesson", ""), query.get("question", "")
        self._files: list[tuple[str, bool, str]] = []  # each one's name, whether it was taken, and why
        self._renaming = ""
        self.marking: Popen[bytes] | None = None
        with self.changing():
            self._watch()
            self._rooms.renew_codes(self.visit.token)

    def draw(self) -> str:
        shown: dict[str, Any] = {"home": self.home, "notice": self.notice, "max_name": MAX_NAME}
        shown |= {"rooms": self._rooms.every(), "room": self.room, "tabs": TABS, "tab": self._tab}
        if self.room is None:
            return render("pages/classroom/classroom.html.j2", **shown)
        by_lesson, states = papers_of(self._store, self.room.id), self._rooms.lessons(self.room.id)
        number = next((one for one in by_lesson if str(one) == self._lesson), None) or _busiest(by_lesson)
        if any(paper.is_begun for paper in by_lesson.get(number, ())):
            self._lesson = str(number)  # or the page would follow whoever typed last
        lesson = outline(number) if number else None
        questions = lesson.parts("write") if lesson else []
        return render(
            f"pages/classroom/{self._tab}.html.j2",
            students=self._rooms.students(self.room.id),
            invitation=invitation(self.visit, self.room),
            outlines=outlines(),
            states=states,
            by_lesson=by_lesson,
            lesson=lesson,
            papers=by_lesson.get(number, []),
            question=next(
                (one for one in questions if one.name == self._question), next(iter(questions), None)
            ),
            projector=lambda number: self.visit.link(
                "projector", **{"class": shown["room"].id}, lesson=number
            ),
            is_marking=self.marking is not None,
            files=self._files,
            renaming=self._renaming,
            answered=answers.answered,
            digest=short_digest,
            prose=prose,
            points=POINTS,
            now=time.time(),
            **shown,
        )

    def before_act(self, click: Click) -> None:
        self._renaming = ""

    # Finding one's way

    def act_class(self, click: Click) -> None:
        self._turn_to(next((one for one in self._rooms.every() if str(one.id) == click.value), None))

    def act_tab(self, click: Click) -> None:
        self._tab, self._files = click.value if click.value in TABS else self._tab, []
        self._keep_address()

    def act_lesson(self, click: Click) -> None:
        self._lesson, self._question = click.value[:9], ""
        self._keep_address()

    def act_question(self, click: Click) -> None:
        self._question = click.value[:80]
        self._keep_address()

    # The class

    def act_make(self, click: Click) -> None:
        self._tab = "lessons"
        self._turn_to(self._rooms.make(click.fields.get("name", ""), self.visit.token))

    def act_delete(self, click: Click) -> None:
        if click.value == str(self._id):  # or a double click would delete the next class too
            self._rooms.delete(self._id)
            self._turn_to(next(reversed(self._rooms.every()), None))

    def act_open(self, click: Click) -> None:
        self._set(click.value, is_open=True)

    def act_close(self, click: Click) -> None:
        self._set(click.value, is_open=False)

    def act_hold(self, click: Click) -> None:
        self._set(click.value, holds=click.fields.get(f"hold-{click.value}") == "true")

    def act_renaming(self, click: Click) -> None:
        self._renaming = click.value

    def act_rename(self, click: Click) -> None:
        self._renaming = click.value
        papers.rename(self._store, self._student(click.value), click.fields.get("student", ""))
        self._renaming = ""

    def act_remove(self, click: Click) -> None:
        self._rooms.remove(self._student(click.value).id)

    # Marking

    def act_mark_all(self, click: Click) -> None:
        self.marking = self.marking or start_marking(self._store, self._id)

    def act_points(self, click: Click) -> None:
        """The click names the text that was read, so a mark never lands on words that came after it."""
        student, lesson, name, digest, given = [*click.value.split(":"), *[""] * 4][:5]
        paper = self._paper(student, lesson)
        if short_digest(paper.written.get(name, "")) != digest or name not in paper.written:
            raise PetlabError(f"{paper.student.name} has just changed that answer. Read it again.")
        if given in [f"{points:g}" for points in POINTS]:
            mark = {name: lesson_rows.MarkRow(float(given), digest)}
            lesson_rows.write_marks(self._store, paper.student.id, paper.row.lesson, mark)

    def act_upload(self, click: Click) -> None:
        try:
            self._files.append(
                (click.value[:80], True, papers.take_in(self._store, self._id, click.value, click.file))
            )
        except PetlabError as error:
            self._files.append((click.value[:80], False, str(error)))

    def act_notebook(self, click: Click) -> None:
        paper = self._paper(*click.value.partition(":")[::2])
        self.window.download(*paper.as_file())

    def act_discard(self, click: Click) -> None:
        papers.discard_hand_in(self._store, self._paper(*click.value.partition(":")[::2]))

    def act_export(self, click: Click) -> None:
        words = re.findall(r"\w+", self.room.name) if self.room else []
        self.window.download("-".join(["grades", *words]) + ".csv", papers.grades_csv(self._store, self._id))

    @property
    def _id(self) -> int:
        if self.room is None:
            raise PetlabError(NO_SUCH_CLASS)
        return self.room.id

    def _set(self, typed: str, **changes: Any) -> None:
        number = outline(whole(typed, "A lesson", 1, 999)).number
        with self._store.writing():
            self._rooms.set_lesson(self._id, number, self._rooms.lesson(self._id, number)._replace(**changes))

    def _student(self, typed: str) -> Student:
        for student in self._rooms.students(self._id):
            if str(student.id) == typed:
                return student
        raise PetlabError("That student is no longer in this class.")

    def _paper(self, student: str, lesson: str) -> Paper:
        row = lesson_rows.read_work(self._store, self._student(student).id, whole(lesson, "A lesson", 1, 999))
        return Paper(self._student(student), row, {})

    def _turn_to(self, room: Classroom | None) -> None:
        self.room, self._lesson, self._question, self._files = room, "", "", []
        self._keep_address()

    def _keep_address(self) -> None:
        chosen = {"lesson": self._lesson or None, "question": self._question or None}
        self.remember(**{"class": self.room and self.room.id}, tab=self._tab, **chosen)

    def _watch(self) -> None:
        self.later(REFRESH, self._watch)  # each ring redraws, and only a change is sent
        self.room = self.room and self._rooms.find(self.room.id)
        if self.marking and (status := self.marking.poll()) is not None:
            self.marking = None
            if status:
                raise PetlabError("Marking stopped early. The terminal that runs petlab has the details.")


def invitation(visit: Visit, room: Classroom) -> dict[str, Any]:
    """What invitation.html.j2 shows."""
    link = visit.share_link("class", code=room.code)
    is_local = urlsplit(visit.public_url or "//localhost").hostname in ("localhost", "127.0.0.1")
    return {
        "link": link,
        "qr": qr_code(link),
        "code": room.code,
        "server": visit.public_url,
        "is_local": is_local,
    }


def _busiest(by_lesson: dict[int, list[Paper]]) -> int:
    """The lesson that was worked on last, or 0 if there is none."""
    changed = {number: max((one.row.changed for one in its), default=0) for number, its in by_lesson.items()}
    return max(changed, key=changed.__getitem__, default=0)
