"""One source notebook a lesson, and the copies that are made from it. Cell tags say what goes where.

Notebooks are handled as plain JSON, since importing nbformat would slow every student's page.
"""

import html
import json
import re
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from petlab.playtest import shipped

Notebook = dict[str, Any]
Cell = dict[str, Any]

POINTS = {"check": 2, "written": 2}
UNWRITTEN = "*Double-click here and write your answer.*"
SOLUTION = re.compile(r"\n*^### BEGIN SOLUTION$.*?^### END SOLUTION$", re.DOTALL | re.MULTILINE)
OPENING = re.compile(r"^lesson = open_lesson\((\d{1,3})\)$", re.MULTILINE)
QUESTION = re.compile(r'((?:^ +#.*\n)+) +"(\w+)":', re.MULTILINE)  # in a blank: the comment over a name
SIMULATION = "simulation"  # the tag of code that is there to be changed, and that no mark rests on
PART = re.compile(r'lesson\.(\w+)\((?:"([\w-]+)")?\)')  # a cell that shows one part of the lesson

# nbgrader's own stubs would raise an error, and so stop an unanswered notebook halfway.
NBGRADER_CONFIG = f"""\
c = get_config()
c.CourseDirectory.course_id = "petlab"
c.ClearSolutions.code_stub = {{"python": ""}}
c.ClearSolutions.text_stub = "{UNWRITTEN}"
c.Execute.timeout = 120
# Each submission is mended first, or one with a cell pasted twice would end the marking.
c.Autograde.sanitize_preprocessors = [
    "petlab.course.nbgrading.Mend",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
"""


def sources() -> dict[int, Path]:
    """Each lesson's source notebook, by the number that starts its name."""
    files = (shipped.notebooks() / shipped.LESSONS).glob("[0-9]*-*.ipynb")
    return dict(sorted((int(file.name.partition("-")[0]), file) for file in files))


def read(path: Path) -> Notebook:
    return dict(json.loads(path.read_text("utf-8-sig")))


def as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def role_of(cell: Cell) -> tuple[str, str]:
    """What a cell's tag makes it, and the exercise that it belongs to.

    >>> role_of({"metadata": {"tags": ["answer:odds"]}})
    ('answer', 'odds')
    """
    tags = cell["metadata"].get("tags")
    for tag in tags if isinstance(tags, list) else ():
        role, _, name = str(tag).partition(":")
        if role in ("teacher", "notebook", "page", "answer", "check", "written"):
            return role, name
    return "", ""


def teacher_copy(source: Notebook) -> Notebook:
    """Everything: the notes, the solutions, and the asserts that hold the numbers."""
    return _without(source, "page")


def public_copy(source: Notebook) -> Notebook:
    """A source with no notes and no solutions, from which a page and a student's copy can still be made."""
    notebook = _without(source, "teacher")
    for cell in notebook["cells"]:
        role, _ = role_of(cell)
        if role in ("answer", "written"):
            cell["source"] = SOLUTION.sub("", text_of(cell)) if role == "answer" else UNWRITTEN
    return notebook


def student_copy(source: Notebook, work: Mapping[str, Any] | None = None) -> Notebook:
    """No notes and no solutions. `work` fills in the answers that a student gave on the served page."""
    notebook, work = _for_nbgrader(public_copy(source)), work or {}
    for cell in notebook["cells"]:
        role, name = role_of(cell)
        if role == "answer" and name in work:
            cell["source"] = assignment(name, work[name], text_of(cell))
        elif role == "written" and work.get(name):
            cell["source"] = as_text(work[name])
    return notebook


def marking_copy(source: Notebook) -> Notebook:
    """nbgrader's source. Only its hidden tests raise, so a student's own run is never cut short."""
    notebook = _for_nbgrader(source)
    for cell in notebook["cells"]:
        role, name = role_of(cell)
        if role == "check":
            test = f'lesson.require("{name}", {name})'
            cell["source"] = f"{text_of(cell)}\n### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
    return notebook


def served_copy(source: Notebook) -> Notebook:
    """What a page runs: no notes, no solutions, no programming, and a box for each written answer."""
    notebook = _without(source, "teacher", "notebook", "answer", "check")
    for cell in notebook["cells"]:
        role, name = role_of(cell)
        if role == "written":
            cell.update(cell_type="code", source=f'lesson.write("{name}")', outputs=[], execution_count=None)
    return notebook


def one_page_copy(source: Notebook) -> Notebook:
    """A shipped lesson as one widget, which starts sooner than a widget a part. Any other as it is served."""
    texts = list(map(text_of, source["cells"]))
    for number, file in sources().items():
        opens_it = any(f"open_lesson({number})" in text for text in texts)
        if opens_it and texts == list(map(text_of, read(file)["cells"])):
            code = f"from petlab.course import open_lesson\n\nopen_lesson({number}).page()"
            cell: Cell = {"cell_type": "code", "id": "page", "metadata": {}, "source": code}
            return {**source, "cells": [cell | {"outputs": [], "execution_count": None}]}
    return served_copy(source)


def as_text(written: str) -> str:
    """A written answer as Markdown that can hold no tag, link or picture.

    >>> as_text("<script> ![a](b)")
    '&lt;script&gt; !&#91;a](b)'
    """
    return html.escape(written, quote=False).replace("[", "&#91;")


def assignment(name: str, answer: Any, blank: str = "") -> str:
    """An answer as Python, with the questions that stand as comments in its `blank`.

    >>> print(assignment("odds", {"cats": 4}))
    odds = {
        'cats': 4,
    }
    """
    if not isinstance(answer, Mapping):
        return f"{name} = {answer!r}"
    asked = {key: comment for comment, key in QUESTION.findall(blank)}
    lines = "".join(f"{asked.get(key, '')}    {key!r}: {value!r},\n" for key, value in answer.items())
    return f"{name} = {{\n{lines}}}"


def _without(source: Notebook, *roles: str) -> Notebook:
    notebook = deepcopy(source)
    notebook["cells"] = [cell for cell in notebook["cells"] if role_of(cell)[0] not in roles]
    return notebook


def _for_nbgrader(source: Notebook) -> Notebook:
    notebook = _without(source, "teacher", "page")
    for cell in notebook["cells"]:
        role, name = role_of(cell)
        # Other code is locked, so that marking puts back whatever a student changed by accident.
        if name or (cell["cell_type"] == "code" and SIMULATION not in cell["metadata"].get("tags", ())):
            cell["metadata"]["nbgrader"] = {
                "schema_version": 3,
                "grade_id": f"{role}-{name}" if name else cell["id"],
                "grade": role in POINTS,
                "solution": role in ("answer", "written"),
                "locked": role not in ("answer", "written"),
                "task": False,
            } | ({"points": POINTS[role]} if role in POINTS else {})
        if name:  # a mark rests on it
            cell["metadata"] |= {"deletable": False} | ({"editable": False} if role == "check" else {})
    return notebook
