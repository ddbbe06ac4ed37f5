"""A class's work as its teacher sees it: who is where, who is stuck, the marks, and files handed in."""

import json
import re
import time
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import PurePath

from petlab.course import answers, copies
from petlab.course.lessons import find_lesson
from petlab.course.mending import mended, written_answers
from petlab.course.outline import Section, outline
from petlab.course.work import Entries, short_digest
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME
from petlab.playtest.store import Store, checked_name, lesson_rows
from petlab.playtest.store.classrooms import Classrooms, Student
from petlab.playtest.store.lesson_rows import MarkRow, WorkRow
from petlab.sheets.csv_files import write_csv

STUCK_CHECKS = 3  # wrong checks of one exercise
STUCK_SECONDS = 180  # of silence after a wrong check
UNNAMED = "Unnamed"


@dataclass(frozen=True)
class Paper:
    """One student's work on one lesson. What is marked is what was handed in, or else what there is."""

    student: Student
    row: WorkRow
    marks: dict[str, MarkRow]

    @property
    def is_begun(self) -> bool:
        return bool(self.row.changed)

    @cached_property
    def entries(self) -> Entries:
        return Entries.model_validate_json(self.row.entries)

    @cached_property
    def handed(self) -> Entries:
        return Entries.model_validate_json(self.row.handed) if self.row.handed else self.entries

    @property
    def cells(self) -> list[copies.Cell]:
        if self.row.notebook:
            return list(json.loads(self.row.notebook))
        return list(answers.as_notebook(self.row.lesson, self.handed)["cells"])

    @cached_property
    def written(self) -> dict[str, str]:
        """Those that are not blank."""
        texts = written_answers(self.cells) if self.row.notebook else self.handed.written
        return {
            part.name: texts[part.name] for part in self._parts("write") if texts.get(part.name, "").strip()
        }

    @cached_property
    def digest(self) -> str:
        """Of all that the exercises' marks rest on."""
        return short_digest(self.row.notebook or json.dumps(self.handed.forms, sort_keys=True))

    @property
    def exercises(self) -> list[str]:
        """A page has no programming exercises, so only a notebook is marked on those."""
        if self.row.notebook:
            return list(find_lesson(self.row.lesson).exercises)
        return [part.name for part in self._parts("form")]

    @property
    def exercise_points(self) -> float | None:
        """None until nbgrader has marked the work as it now is."""
        marks = [self.marks.get(name) for name in self.exercises]
        current = [mark.points for mark in marks if mark and mark.digest == self.digest]
        return sum(current) if len(current) == len(marks) else None

    @property
    def awaits_nbgrader(self) -> bool:
        return self.is_begun and self.exercise_points is None

    def points_for(self, name: str) -> float | None:
        """Of a written answer. None until the teacher has marked it as it now is."""
        mark = self.marks.get(name)
        return mark.points if mark and mark.digest == short_digest(self.written.get(name, "")) else None

    @property
    def written_points(self) -> float:
        return sum(self.points_for(name) or 0 for name in self.written)

    @property
    def unread(self) -> int:
        return sum(self.points_for(name) is None for name in self.written)

    @property
    def total(self) -> float:
        return (self.exercise_points or 0) + self.written_points

    @property
    def out_of(self) -> int:
        points = copies.POINTS
        return points["check"] * len(self.exercises) + points["written"] * len(self._parts("write"))

    @property
    def place(self) -> str:
        """The heading that the student last did something under."""
        sections = outline(self.row.lesson).sections
        return next((part.heading for part in sections if part.place == self.row.place), "")

    @property
    def stuck_on(self) -> list[Section]:
        is_silent = time.time() - self.row.changed > STUCK_SECONDS
        return [
            part
            for part in self._parts("form")
            if (checks := self.entries.checks.get(part.name)) and not checks.passed and not self.row.handed_in
            if checks.wrong >= STUCK_CHECKS or (checks.wrong and is_silent and part.place == self.row.place)
        ]

    def as_file(self) -> tuple[str, bytes]:
        """What is marked, as a notebook."""
        name, content = answers.as_file(self.row.lesson, self.handed, self.student.name)
        return name, copies.as_bytes(self.mended()) if self.row.notebook else content

    def mended(self) -> copies.Notebook:
        return mended(self.cells, copies.student_copy(copies.read(copies.sources()[self.row.lesson])))

    def _parts(self, kind: str) -> list[Section]:
        return outline(self.row.lesson).parts(kind)


def papers_of(store: Store, classroom: int) -> dict[int, list[Paper]]:
    """A paper for every student, in each lesson that has been opened or has work."""
    rooms = Classrooms(store)
    with store.reading():
        rows = {(row.student_id, row.lesson): row for row in lesson_rows.work_of_class(store, classroom)}
        marks, students = lesson_rows.marks_of_class(store, classroom), rooms.students(classroom)
        lessons = {number for number, state in rooms.lessons(classroom).items() if state.is_open}
    return {
        lesson: [
            Paper(one, rows.get((one.id, lesson), WorkRow(one.id, lesson)), marks.get((one.id, lesson), {}))
            for one in students
        ]
        for lesson in sorted((lessons | {lesson for _, lesson in rows}) & copies.sources().keys())
    }


def grades_csv(store: Store, classroom: int) -> bytes:
    heads = "student lesson handed_in exercises written total out_of note"
    rows: list[list[object]] = [[*heads.split()]]
    for lesson, papers in papers_of(store, classroom).items():
        for paper in papers:
            at = paper.row.handed_in
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(at)) if at else ""
            points = paper.exercise_points, paper.written_points, paper.total, paper.out_of
            figures = ["" if figure is None else f"{figure:g}" for figure in points]
            rows.append([paper.student.name, lesson, when, *figures, _note(paper)])
    return write_csv(rows)


def _note(paper: Paper) -> str:
    notes = {
        "Not begun.": not paper.is_begun,
        "Not handed in: marked as it stands.": paper.is_begun and not paper.row.handed_in,
        paper.row.fault or "The exercises are not marked yet.": paper.awaits_nbgrader,
        f"Written answers still to mark: {paper.unread}.": paper.unread,
    }
    return " ".join(note for note, holds in notes.items() if holds)


def take_in(store: Store, classroom: int, file_name: str, content: bytes) -> str:
    """Store a file as somebody's hand-in, and say whose. It never replaces other work."""
    file, rooms = answers.read_file(content), Classrooms(store)
    handed = file.entries.model_dump_json(exclude_defaults=True)
    notebook = file.cells and json.dumps(file.cells)
    name = _student_name(file.entries.name, file_name, file.lesson)
    with store.writing():
        for nth in count(1):
            numbered = name if nth == 1 else f"{name[: MAX_NAME - 6]} ({nth})"
            student = rooms.named(classroom, numbered) or rooms.enrol(classroom, numbered)
            row = lesson_rows.read_work(store, student.id, file.lesson)
            if (row.handed, row.notebook) == (handed, notebook):
                return f"The same as {student.name}'s lesson {file.lesson}, which is here already."
            # Nothing says that two nameless files are one person's.
            if not (lesson_rows.work_of_student(store, student.id) if name == UNNAMED else row.handed_in):
                break
        entries = row.entries if row.changed else handed
        columns = {"entries": entries, "handed": handed, "handed_in": time.time(), "notebook": notebook}
        lesson_rows.write_work(store, student.id, file.lesson, **columns)
    clash = "" if nth == 1 or name == UNNAMED else f" {name} had handed in something else, so both are kept."
    return f"Taken in as {student.name}'s lesson {file.lesson}.{clash}"


def discard_hand_in(store: Store, paper: Paper) -> None:
    """What the student has done on the page stays."""
    where = paper.student.id, paper.row.lesson
    if paper.row.place:
        lesson_rows.write_work(store, *where, handed=None, handed_in=None, notebook=None, fault="")
    elif paper.row.handed_in:
        lesson_rows.delete_work(store, *where)


def rename(store: Store, student: Student, typed: str) -> None:
    """Under the name of another student, the hand-ins of someone who only sent files become theirs."""
    rooms, name = Classrooms(store), checked_name(typed)
    with store.writing():
        other = rooms.named(student.classroom_id or 0, name)
        if other is None or other.id == student.id:
            return rooms.rename(student.id, name)
        rows = lesson_rows.work_of_student(store, student.id)
        if not rows or any(row.place or not row.handed_in for row in rows):
            raise PetlabError(f"There is another {other.name} in this class.")
        for row in rows:
            if lesson_rows.read_work(store, other.id, row.lesson).handed_in:
                raise PetlabError(f"{other.name} has handed in lesson {row.lesson} too. Discard one first.")
            columns = {"handed": row.handed, "handed_in": row.handed_in, "notebook": row.notebook}
            lesson_rows.write_work(store, other.id, row.lesson, **columns)
            marks = lesson_rows.marks_of_class(store, other.classroom_id or 0)
            lesson_rows.write_marks(store, other.id, row.lesson, marks.get((student.id, row.lesson), {}))
        return rooms.remove(student.id)


def _student_name(inside: str, file_name: str, lesson: int) -> str:
    """
    >>> _student_name("", "1-rules-as-a-system_Red_Fox.ipynb", 1), _student_name("", "Lesson 1 (3).ipynb", 1)
    ('Red Fox', 'Unnamed')
    """
    stem = PurePath(file_name).stem.replace(copies.sources()[lesson].stem, " ")
    stem = re.sub(r"(?i)\.ipynb|lesson[ _-]?\d+|\(\d+\)|\bcopy\d*\b|[_-]", " ", stem)
    words = "".join(letter for letter in " ".join((inside.strip() or stem).split()) if letter.isprintable())
    return words[:MAX_NAME].strip() or UNNAMED
