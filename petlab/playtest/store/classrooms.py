"""Classes that take lessons: their codes, their students, and which browser is whose."""

import json
import re
import secrets
import time
from contextlib import suppress
from typing import NamedTuple

from petlab.engine.errors import PetlabError
from petlab.playtest.database import Database, StoreError
from petlab.playtest.store.tables import checked_name
from petlab.playtest.visit import Visit

MAX_CLASSROOMS = 100
MAX_STUDENTS = 300  # in one class
MAX_ALONE = 10_000  # people with lesson work and no class
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is taken for another

NO_SUCH_CLASS = "This class has been deleted."


class Classroom(NamedTuple):
    id: int
    code: str
    name: str


class Student(NamedTuple):
    id: int
    classroom_id: int | None
    code: str
    name: str


class LessonState(NamedTuple):
    """What the teacher has decided about one lesson."""

    is_open: bool = False
    holds: bool = False
    revealed: tuple[str, ...] = ()


class Classrooms:
    def __init__(self, store: Database) -> None:
        self.store = store

    # Classes

    def make(self, name: str, token: str | None = None) -> Classroom:
        name = checked_name(name)
        with self.store.writing():
            if len(every := self.every()) >= MAX_CLASSROOMS:
                raise PetlabError(f"There are {MAX_CLASSROOMS} classes already. Delete one first.")
            if any(room.name.casefold() == name.casefold() for room in every):
                raise PetlabError(f"There is a class called {name} already.")
            code = _new_code()
            made = self.store.insert("classrooms", code=code, name=name, token=token, created=time.time())
        return Classroom(made, code, name)

    def every(self) -> list[Classroom]:
        return [
            Classroom(*row) for row in self.store.rows("SELECT id, code, name FROM classrooms ORDER BY id")
        ]

    def find(self, classroom: int | None) -> Classroom | None:
        rows = self.store.rows("SELECT id, code, name FROM classrooms WHERE id = ?", classroom)
        return Classroom(*rows[0]) if rows else None

    def by_code(self, typed: str) -> Classroom | None:
        return self.find(self.store.value("SELECT id FROM classrooms WHERE code = ?", as_code(typed)))

    def delete(self, classroom: int) -> None:
        """Delete a class with its students, their work and their marks."""
        self.store.rows("DELETE FROM classrooms WHERE id = ?", classroom)
        with suppress(StoreError):  # the log still holds the words; this kind of checkpoint keeps writers out
            self.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def lessons(self, classroom: int | None) -> dict[int, LessonState]:
        sql = "SELECT lesson, is_open, holds, revealed FROM class_lessons WHERE classroom_id = ?"
        return {
            lesson: LessonState(bool(is_open), bool(holds), tuple(json.loads(revealed)))
            for lesson, is_open, holds, revealed in self.store.rows(sql, classroom)
        }

    def lesson(self, classroom: int | None, lesson: int) -> LessonState:
        return self.lessons(classroom).get(lesson, LessonState())

    def open_lessons(self) -> tuple[int, ...]:
        """The lessons that any class has open."""
        sql = "SELECT DISTINCT lesson FROM class_lessons WHERE is_open ORDER BY lesson"
        return tuple(lesson for (lesson,) in self.store.rows(sql))

    def set_lesson(self, classroom: int, lesson: int, state: LessonState) -> None:
        with self.store.writing():
            if self.find(classroom) is None:
                raise PetlabError(NO_SUCH_CLASS)
            values = classroom, lesson, state.is_open, state.holds, json.dumps(state.revealed)
            self.store.rows("INSERT OR REPLACE INTO class_lessons VALUES (?, ?, ?, ?, ?)", *values)

    # Codes as invitations

    def admits(self, typed: str, token: str) -> bool:
        """Whether a code stands in for this token. So new keys shut out old codes, as they do old links."""
        sql = "SELECT 1 FROM {} WHERE code = ? AND token = ?"
        return any(
            self.store.rows(sql.format(of), as_code(typed), token) for of in ("classrooms", "students")
        )

    def renew_codes(self, token: str | None) -> None:
        """Have every class's code stand in for today's token."""
        if token:
            self.store.rows("UPDATE classrooms SET token = ? WHERE token IS NOT ?", token, token)

    # Students

    def students(self, classroom: int) -> list[Student]:
        return sorted(self._students("classroom_id = ?", classroom), key=lambda one: one.name.casefold())

    def student(self, student: int) -> Student | None:
        return next(iter(self._students("id = ?", student)), None)

    def student_by_code(self, typed: str) -> Student | None:
        return next(iter(self._students("code = ?", as_code(typed))), None)

    def named(self, classroom: int, name: str) -> Student | None:
        return next((one for one in self.students(classroom) if one.name.casefold() == name.casefold()), None)

    def enrol(self, classroom: int, name: str) -> Student:
        name = checked_name(name)
        with self.store.writing():
            if self.find(classroom) is None:
                raise PetlabError(NO_SUCH_CLASS)
            if self.named(classroom, name):
                raise PetlabError(
                    f"{name} is in this class already. If that is you, type your own code, which your "
                    "teacher can look up. If not, add a letter of your last name."
                )
            return self._add(classroom, name, MAX_STUDENTS)

    def rename(self, student: int, name: str) -> None:
        self.store.rows("UPDATE students SET name = ? WHERE id = ?", checked_name(name), student)

    def remove(self, student: int) -> None:
        self.store.rows("DELETE FROM students WHERE id = ?", student)

    # Browsers

    def known_to(self, visit: Visit) -> list[Student]:
        """Who this browser has worked as, the latest first."""
        sql = """SELECT id, classroom_id, code, name FROM students JOIN devices ON student_id = id
            WHERE owner = ? ORDER BY used DESC"""
        return [Student(*row) for row in self.store.rows(sql, visit.owner)]

    def sign_in(self, visit: Visit, student: Student) -> Student:
        with self.store.writing():
            device = "INSERT OR REPLACE INTO devices SELECT ?, id, ? FROM students WHERE id = ?"
            self.store.rows(device, visit.owner, time.time(), student.id)
            self.store.rows("UPDATE students SET token = ? WHERE id = ?", visit.token, student.id)
        return student

    def sign_out(self, visit: Visit) -> None:
        self.store.rows("DELETE FROM devices WHERE owner = ?", visit.owner)

    def whoever(self, visit: Visit) -> Student:
        """Who this browser worked as last. A new browser gets a nameless student, in no class."""
        with self.store.writing():
            known = self.known_to(visit)
            return self.sign_in(visit, known[0] if known else self._add(None, "", MAX_ALONE))

    def _add(self, classroom: int | None, name: str, most: int) -> Student:
        if self.store.value("SELECT count(*) FROM students WHERE classroom_id IS ?", classroom) >= most:
            raise PetlabError(f"There is no room for more than {most:,} students.")
        code = _new_code()
        made = self.store.insert("students", classroom_id=classroom, code=code, name=name)
        return Student(made, classroom, code, name)

    def _students(self, condition: str, value: object) -> list[Student]:
        sql = f"SELECT id, classroom_id, code, name FROM students WHERE {condition}"
        return [Student(*row) for row in self.store.rows(sql, value)]


def as_code(typed: str) -> str:
    """
    >>> as_code(" k7m 2qx.94b")
    'K7M-2QX-94B'
    """
    return "-".join(re.findall(".{1,3}", re.sub("[^A-Z0-9]", "", typed[:100].upper())))


def _new_code() -> str:
    return as_code("".join(secrets.choice(CODE_LETTERS) for _ in range(9)))
