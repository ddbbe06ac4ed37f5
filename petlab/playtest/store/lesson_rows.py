"""Each student's work on each lesson, and its marks. The course says what the JSON in them means."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from petlab.engine.errors import PetlabError
from petlab.playtest.database import Database

GONE = "Your teacher has deleted this work, so nothing more can be saved."


class WorkRow(NamedTuple):
    student_id: int
    lesson: int
    entries: str = "{}"
    place: str = ""
    changed: float = 0
    handed_in: float | None = None
    handed: str | None = None
    notebook: str | None = None
    fault: str = ""


class MarkRow(NamedTuple):
    points: float
    digest: str


def read_work(store: Database, student: int, lesson: int) -> WorkRow:
    """An empty row, if the student has not begun."""
    return next(
        iter(_rows(store, "student_id = ? AND lesson = ?", student, lesson)), WorkRow(student, lesson)
    )


def work_of_student(store: Database, student: int) -> list[WorkRow]:
    return _rows(store, "student_id = ?", student)


def work_of_class(store: Database, classroom: int) -> list[WorkRow]:
    return _rows(store, "student_id IN (SELECT id FROM students WHERE classroom_id = ?)", classroom)


def write_work(store: Database, student: int, lesson: int, **columns: object) -> None:
    """Set some columns. Their names come from petlab's code, never from a visitor."""
    with store.writing():
        if not store.rows("SELECT 1 FROM students WHERE id = ?", student):
            raise PetlabError(GONE)
        begin = "INSERT OR IGNORE INTO lesson_work (student_id, lesson, changed) VALUES (?, ?, ?)"
        store.rows(begin, student, lesson, time.time())
        changes = ", ".join(f"{name} = ?" for name in columns)
        sql = f"UPDATE lesson_work SET {changes} WHERE student_id = ? AND lesson = ?"
        store.rows(sql, *columns.values(), student, lesson)


def note_fault(store: Database, student: int, lesson: int, fault: str) -> None:
    store.rows("UPDATE lesson_work SET fault = ? WHERE student_id = ? AND lesson = ?", fault, student, lesson)


def delete_work(store: Database, student: int, lesson: int) -> None:
    store.rows("DELETE FROM lesson_work WHERE student_id = ? AND lesson = ?", student, lesson)


def write_marks(store: Database, student: int, lesson: int, marks: Mapping[str, MarkRow]) -> None:
    """Work that was deleted while it was being marked gets none."""
    sql = """INSERT OR REPLACE INTO marks SELECT student_id, lesson, ?, ?, ? FROM lesson_work
        WHERE student_id = ? AND lesson = ?"""
    with store.writing():
        for name, mark in marks.items():
            store.rows(sql, name, *mark, student, lesson)


def marks_of_class(store: Database, classroom: int) -> dict[tuple[int, int], dict[str, MarkRow]]:
    """By student and lesson, and then by what was marked."""
    sql = """SELECT student_id, lesson, marks.name, points, digest FROM marks
        JOIN students ON students.id = student_id WHERE classroom_id = ?"""
    found: dict[tuple[int, int], dict[str, MarkRow]] = {}
    for student, lesson, name, points, digest in store.rows(sql, classroom):
        found.setdefault((student, lesson), {})[name] = MarkRow(points, digest)
    return found


def _rows(store: Database, condition: str, *values: object) -> list[WorkRow]:
    sql = (
        f"SELECT {', '.join(WorkRow._fields)} FROM lesson_work WHERE {condition} ORDER BY lesson, student_id"
    )
    return [WorkRow(*row) for row in store.rows(sql, *values)]
