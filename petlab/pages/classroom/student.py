"""Where a class's link and a student's own link lead: give a name, choose a lesson, and do it."""

from pathlib import Path
from typing import Any

from petlab.course import answers
from petlab.course.lessons import find_lesson
from petlab.course.outline import Outline, outlines
from petlab.course.stored_work import CLOSED, StoredWork
from petlab.course.work import Entries
from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME
from petlab.pages.lesson.page import REFRESH, LessonPage, own_link
from petlab.pages.page import Page
from petlab.pages.window import Click, Window
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import Classroom, Classrooms, Student

NO_SUCH_CODE = "That code opens nothing here. Check its nine letters and digits, or ask your teacher."


class StudentPage(Page):
    """Reads `code`, a class's or a student's own, and `lesson` from the address. `enter` asks for a code."""

    page_name = "class"
    styles = (Path(__file__).parent.parent / "lesson",)

    def __init__(self, window: Window, store: Store | None = None) -> None:
        super().__init__(window)
        self._store = store or Store()
        self._rooms = Classrooms(self._store)
        self.room: Classroom | None = None
        self.student: Student | None = None
        self.lesson: LessonPage | None = None
        self._has_turned = False  # to another screen, which then takes the focus
        query = self.visit.query
        with self.changing():
            self.later(REFRESH, self._watch)
            if query.get("code"):
                self._enter(query["code"])
            elif "enter" not in query and (known := self._rooms.known_to(self.visit)):
                self._become(known[0])
            if self.student and "lesson" in query:
                self._open(query["lesson"])

    def draw(self) -> str:
        shown: dict[str, Any] = {"room": self.room, "home": self.home, "notice": self.notice}
        if self.student is None:
            return render("pages/classroom/join.html.j2", max_name=MAX_NAME, **shown)
        return render(
            "pages/classroom/student.html.j2",
            own=own_link(self.visit, self.student, self.lesson.outline.number if self.lesson else None),
            lesson=self.region("lesson"),
            lessons=[] if self.lesson else self._listed(self.student),
            has_turned=self._has_turned,
            **shown,
        )

    def act_join(self, click: Click) -> None:
        if self.room is None or self.student:
            return
        with self._store.writing():
            student = self._rooms.enrol(self.room.id, click.fields.get("name", ""))
            # What was done in this browser before there was a class comes along.
            for alone in [one for one in self._rooms.known_to(self.visit) if one.classroom_id is None][:1]:
                for row in lesson_rows.work_of_student(self._store, alone.id):
                    lesson_rows.write_work(
                        self._store, student.id, row.lesson, entries=row.entries, place=row.place
                    )
            self._rooms.sign_in(self.visit, student)
        self._become(student)

    def act_code(self, click: Click) -> None:
        self._enter(click.fields.get("code", ""))

    def act_lesson(self, click: Click) -> None:
        self._open(click.value)

    def act_list(self, click: Click) -> None:
        self._turn_to(None)

    def act_download(self, click: Click) -> None:
        for row in lesson_rows.work_of_student(self._store, self.student.id) if self.student else ():
            if self.student and str(row.lesson) == click.value:
                entries = Entries.model_validate_json(row.entries)
                self.window.download(*answers.as_file(row.lesson, entries, self.student.name))

    def act_leave(self, click: Click) -> None:
        self._rooms.sign_out(self.visit)
        self.student = None
        self._turn_to(None)

    def _enter(self, code: str) -> None:
        if student := self._rooms.student_by_code(code):
            return self._become(student)
        if (room := self._rooms.by_code(code)) is None:
            raise PetlabError(NO_SUCH_CODE)
        for known in self._rooms.known_to(self.visit):
            if known.classroom_id == room.id:
                return self._become(known)
        self.room, self.student = room, None
        return self._turn_to(None)

    def _become(self, student: Student) -> None:
        self.student, self.room = (
            self._rooms.sign_in(self.visit, student),
            self._rooms.find(student.classroom_id),
        )
        self._turn_to(None)

    def _open(self, typed: str) -> None:
        if self.student is None:
            return None
        for lesson in self._open_lessons():
            if str(lesson.number) == typed:
                return self._turn_to(StoredWork(self._store, self.student, lesson.number))
        raise PetlabError("That lesson is not open just now.")

    def _turn_to(self, work: StoredWork | None) -> None:
        self.close_inner("lesson")
        self.lesson, self._has_turned = None, bool(self.html)
        if work:
            self.lesson = self.open_inner(
                "lesson", lambda inner: LessonPage(inner, find_lesson(work.lesson), work)
            )
        # The address bar is shown around and passed on, so it never keeps the student's own code.
        self.remember(code=self.room and self.room.code, lesson=work and work.lesson)

    def _open_lessons(self) -> list[Outline]:
        if self.room is None:
            return [lesson for lesson in outlines() if self.visit.can_open(lesson.page)]
        states = self._rooms.lessons(self.room.id)
        return [lesson for lesson in outlines() if lesson.number in states and states[lesson.number].is_open]

    def _listed(self, student: Student) -> list[dict[str, Any]]:
        """The open lessons, and then the closed ones that hold work."""
        rows = {row.lesson: row for row in lesson_rows.work_of_student(self._store, student.id)}
        opened = self._open_lessons()
        return [
            {
                "outline": lesson,
                "is_open": lesson in opened,
                "handed_in": row and row.handed_in,
                "answered": row and answers.answered(lesson.number, Entries.model_validate_json(row.entries)),
            }
            for lesson in opened + [one for one in outlines() if one.number in rows and one not in opened]
            for row in [rows.get(lesson.number)]
        ]

    def _watch(self) -> None:
        self.later(REFRESH, self._watch)
        self._has_turned = False
        if self.student is None:
            return
        self.student = self._rooms.student(self.student.id)
        if self.student is None:
            self.room = self._rooms.find(self.room.id) if self.room else None
            self._turn_to(None)
            self.notice = "Your teacher has deleted your work here."
        elif self.lesson and self.lesson.outline not in self._open_lessons():
            self._turn_to(None)
            self.notice = f"{CLOSED} What was saved is safe."
