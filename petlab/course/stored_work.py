"""A student's work on one lesson, in the host's store."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from petlab.course.work import Entries, Work, short_digest
from petlab.engine.errors import PetlabError
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import Classrooms, LessonState, Student
from petlab.playtest.visit import Visit

CLOSED = "Your teacher has closed this lesson."


class StoredWork(Work):
    """With `any_time` it can be changed while the teacher has the lesson closed, though not handed in."""

    def __init__(self, store: Store, student: Student, lesson: int, any_time: bool = False) -> None:
        super().__init__("")
        self.store, self.student, self.lesson, self._any_time = store, student, lesson, any_time
        self.key = short_digest(f"{student.code} {lesson}")
        self._rooms = Classrooms(store)
        self.row, self.state = lesson_rows.WorkRow(student.id, lesson), LessonState()
        self.refresh()

    @classmethod
    def of_visitor(cls, visit: Visit, lesson: int) -> "StoredWork":
        """For a lesson that is opened at its own address, which needs no class."""
        store = Store()
        return cls(store, Classrooms(store).whoever(visit), lesson, any_time=True)

    @property
    def is_in_class(self) -> bool:
        return self.student.classroom_id is not None

    @property
    def differs_from_handed(self) -> bool:
        handed = Entries.model_validate_json(self.row.handed or "{}")
        return (handed.forms, handed.written) != (self.entries.forms, self.entries.written)

    def refresh(self) -> None:
        row = lesson_rows.read_work(self.store, self.student.id, self.lesson)
        state = self._rooms.lesson(self.student.classroom_id, self.lesson)
        if (row, state) != (self.row, self.state):
            self.row, self.state, self.entries = row, state, Entries.model_validate_json(row.entries)
            self._announce()

    def holds_back(self, experiment: str) -> bool:
        return self.state.holds and experiment not in self.state.revealed

    def hand_in(self) -> None:
        """What is stored now is what gets marked, until it is handed in again."""
        with self.store.writing():
            self._check_open()
            handed = lesson_rows.read_work(self.store, self.student.id, self.lesson).entries
            self._write(handed=handed, handed_in=time.time(), notebook=None, fault="")
        self.refresh()

    @contextmanager
    def _keeping(self, place: str) -> Iterator[Entries]:
        with self.store.writing():  # read afresh, so that two devices do not undo each other
            if not self._any_time:
                self._check_open()
            row = lesson_rows.read_work(self.store, self.student.id, self.lesson)
            yield (entries := Entries.model_validate_json(row.entries))
            text = entries.model_dump_json(exclude_defaults=True)
            row = row._replace(entries=text, place=place or row.place, changed=time.time())
            self._write(entries=text, place=row.place, changed=row.changed)
        self.row = row

    def _check_open(self) -> None:
        if self.is_in_class and not self._rooms.lesson(self.student.classroom_id, self.lesson).is_open:
            raise PetlabError(CLOSED)

    def _write(self, **columns: object) -> None:
        lesson_rows.write_work(self.store, self.student.id, self.lesson, **columns)
