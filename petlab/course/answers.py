"""A student's answers as one file: the lesson's notebook, filled in. docs/formats.md describes it."""

import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from petlab.course import copies
from petlab.course.lessons import find_lesson
from petlab.course.outline import outline
from petlab.course.parts import Exercise
from petlab.course.questions import Hint, is_blank, read_answers
from petlab.course.work import Entries
from petlab.engine.errors import PetlabError

MAX_CELLS = 1000
MAX_CHARACTERS = 500_000  # in all the cells, without their outputs


class _Cell(BaseModel):
    cell_type: str
    source: str | list[str]
    metadata: dict[str, Any] = {}


class _Answers(BaseModel):
    format: Literal[1] = 1
    entries: Entries


class _Metadata(BaseModel):
    petlab_answers: _Answers | None = None


class _Notebook(BaseModel):
    cells: list[_Cell] = Field(max_length=MAX_CELLS)
    metadata: _Metadata = _Metadata()


class AnswerFile(NamedTuple):
    lesson: int
    entries: Entries  # what was done on a page, if the file came from one
    cells: list[copies.Cell] | None  # None if they hold those entries and nothing more


def answer_of(exercise: Exercise, typed: dict[str, str]) -> dict[str, Any]:
    """A form's entries as plain values: tidied if they can be read, and else as they were typed."""
    with suppress(Hint):
        return read_answers(exercise.questions, typed)
    return typed


def answered(number: int, entries: Entries) -> tuple[int, int]:
    """How many of a page's exercises and written answers have something in them, and how many there are."""
    given = [
        (entries.forms if part.kind == "form" else entries.written).get(part.name)
        for part in outline(number).parts("form", "write")
    ]
    return sum(not is_blank(answer) for answer in given), len(given)


def as_notebook(number: int, entries: Entries) -> copies.Notebook:
    given: dict[str, Any] = {name: text for name, text in entries.written.items() if not is_blank(text)}
    for name, exercise in find_lesson(number).exercises.items():
        if exercise.questions and not is_blank(entries.forms.get(name)):
            given[name] = answer_of(exercise, entries.forms[name])
    notebook = copies.student_copy(copies.read(copies.sources()[number]), given)
    notebook["metadata"]["petlab_answers"] = _Answers(entries=entries).model_dump(mode="json")
    return notebook


def as_file(number: int, entries: Entries, student: str = "") -> tuple[str, bytes]:
    """The file's name and bytes."""
    name = student or entries.name
    words = [copies.sources()[number].stem, *re.findall(r"\w+", name)]
    notebook = as_notebook(number, entries.model_copy(update={"name": name}))
    return "-".join(words) + ".ipynb", copies.as_bytes(notebook)


def read_file(content: bytes) -> AnswerFile:
    """Any notebook that was made from a lesson, whatever has been done to it since."""
    try:
        notebook = _Notebook.model_validate_json(content.decode("utf-8-sig", errors="replace"))
    except ValidationError as error:
        if error.errors()[0]["loc"][:2] == ("metadata", "petlab_answers"):
            raise PetlabError("Its answers are damaged, or were written by a newer petlab.") from None
        raise PetlabError("It is not a lesson's notebook (.ipynb), or it is damaged.") from None
    cells = [_bare(cell.model_dump()) for cell in notebook.cells]
    if sum(len(cell["source"]) for cell in cells) > MAX_CHARACTERS:
        raise PetlabError(f"Its cells hold more than {MAX_CHARACTERS:,} characters.")
    number = _lesson_of(cells)
    if (answers := notebook.metadata.petlab_answers) is None:
        return AnswerFile(number, Entries(), cells)
    is_untouched = cells == [_bare(cell) for cell in as_notebook(number, answers.entries)["cells"]]
    return AnswerFile(number, answers.entries, None if is_untouched else cells)


def _bare(cell: copies.Cell) -> copies.Cell:
    """Without its outputs, and with only the metadata that says what it is."""
    role, name = copies.role_of(cell)
    role = role or ("notebook" if cell["metadata"].get("nbgrader") else "")
    tags = [f"{role}:{name}"] if role else []
    return {"cell_type": cell["cell_type"], "source": copies.text_of(cell), "metadata": {"tags": tags}}


def _lesson_of(cells: list[copies.Cell]) -> int:
    """By the cell that opens it; or, if that is gone, by the names of its exercises."""
    for cell in cells:
        if (opening := copies.OPENING.search(cell["source"])) and int(opening[1]) in copies.sources():
            return int(opening[1])
    names = {name for role, name in map(copies.role_of, cells) if role == "answer"}
    fitting = [number for number in copies.sources() if names <= find_lesson(number).exercises.keys()]
    if len(fitting) != 1:
        raise PetlabError("It is a notebook, but none of the lessons.")
    return fitting[0]
