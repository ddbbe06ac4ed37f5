"""`petlab lab`'s copies, and a real round of nbgrader, with the commands that docs/teaching.md gives."""

import csv
import json
import os
import subprocess
import sys
import sysconfig
from copy import deepcopy

import pytest

from petlab.cli.lab import lab
from petlab.course import copies
from petlab.course.mending import mended
from tests.classes import RIGHT, notebook, teacher_of
from tests.course.lessons import SOURCES, cells_of, run, source_of
from tests.visits import click


def cell_with(book, tag):
    return next(cell for cell in book["cells"] if tag in cell["metadata"].get("tags", ()))


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.*")}


def test_lab_writes_the_student_copy_and_never_overwrites(tmp_path):
    lab(tmp_path, no_launch=True)
    assert not any(b"BEGIN SOLUTION" in file for file in contents(tmp_path).values())
    for number, file in SOURCES.items():
        assert copies.read(tmp_path / "lessons" / file.name) == copies.student_copy(source_of(number))

    (tmp_path / "lessons" / SOURCES[1].name).write_bytes(b"my work")
    before = contents(tmp_path)
    lab(tmp_path, no_launch=True, teacher=True)
    assert before.items() < contents(tmp_path).items()
    for number, file in SOURCES.items():
        full = copies.read(tmp_path / "teacher" / file.name)
        assert all(
            cells_of(full, role) == cells_of(source_of(number), role) for role in ("teacher", "answer")
        )

    for name in contents(tmp_path):
        (tmp_path / name).write_bytes(b"mine")
    lab(tmp_path, no_launch=True, teacher=True)
    assert set(contents(tmp_path).values()) == {b"mine"}


@pytest.mark.slow
def test_a_round_of_marking(tmp_path):
    pytest.importorskip("nbgrader")
    lab(tmp_path, no_launch=True, teacher=True)
    course, name = tmp_path / "marking", SOURCES[1].name

    def nbgrader(*words):
        private = {"JUPYTER_CONFIG_DIR": str(tmp_path / "config"), "JUPYTER_PREFER_ENV_PATH": "1"}
        private["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # it runs alembic
        # jsonschema's optional IRI grammar would add seconds to each command.
        start = (
            "import sys; sys.modules['rfc3987_syntax'] = None; from nbgrader.apps.nbgraderapp "
            "import main; main()"
        )
        done = subprocess.run(
            [sys.executable, "-c", start, *words], cwd=course, env=os.environ | private, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")

    nbgrader("generate_assignment", "lesson1")
    released = copies.read(course / "release" / "lesson1" / name)
    assert not any(word in str(released) for word in ("SOLUTION", "HIDDEN", "Common mistakes"))

    # One student edits nbgrader's release: a right answer, a wrong one, and a check that they broke.
    solutions = run(copies.marking_copy(source_of(1)))
    edits = {
        ("answer", "verdicts"): copies.assignment("verdicts", solutions["verdicts"]),
        ("answer", "position"): 'position = {"top": "Tree Fox", "first": "Fire Lion"}',
        ("check", "position"): "pass",
    }
    for cell in released["cells"]:
        cell["source"] = edits.get(copies.role_of(cell), cell["source"])
    # The other hands in what the served page downloads, which is petlab lab's copy filled in.
    work = {"verdicts": solutions["verdicts"], "position": solutions["position"], "why": "It comes up most."}
    downloaded = copies.student_copy(source_of(1), work)
    # The first also pasted every cell twice, and wrote a script for an answer.
    cell_with(released, "written:why")["source"] = "<script>alert(1)</script>"
    released["cells"] = [twin for cell in released["cells"] for twin in (cell, cell)]
    for student, book in {"student1": released, "student2": downloaded}.items():
        folder = course / "submitted" / student / "lesson1"
        folder.mkdir(parents=True)
        (folder / name).write_bytes(copies.as_bytes(book))

    nbgrader("autograde", "lesson1")
    nbgrader("export")
    with (course / "grades.csv").open(encoding="utf-8") as file:
        grades = {
            row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in csv.DictReader(file)
        }
    assert grades == {"student1": (2, 8), "student2": (4, 8)}  # written answers wait for the teacher
    nbgrader("generate_feedback", "lesson1", "--student", "student1")
    feedback = (course / "feedback/student1/lesson1" / name).with_suffix(".html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)" in feedback and "<script>alert" not in feedback


def test_a_student_cannot_delete_what_a_mark_rests_on():
    copy = copies.student_copy(source_of(1))
    assert (
        cell_with(copy, "check:position")["metadata"].items()
        >= {"deletable": False, "editable": False}.items()
    )
    for tag in ("answer:position", "written:why"):
        locks = cell_with(copy, tag)["metadata"]
        assert locks["deletable"] is False and "editable" not in locks


def test_mending_keeps_a_students_own_code_and_puts_the_rest_back():
    blank = copies.student_copy(source_of(3))
    cells = deepcopy(blank["cells"])
    answer = cell_with({"cells": cells}, "answer:big_hand")
    stub, place = deepcopy(answer), cells.index(answer)
    answer["source"] = "big_hand = half / 2"
    cells[place : place + 1] = [{"cell_type": "code", "metadata": {}, "source": "half = 0.5"}, answer, stub]
    cells = [cell for cell in cells[3:] if copies.role_of(cell) != ("check", "draws")]
    whole = mended(cells, blank)
    assert cells_of(whole, "check") == cells_of(blank, "check")
    assert cells_of(whole, "answer") == cells_of(blank, "answer") | {"big_hand": "big_hand = half / 2"}
    assert whole["cells"][place]["source"] == "half = 0.5" and len(whole["cells"]) == len(blank["cells"]) + 1


@pytest.mark.slow
def test_one_bad_file_does_not_stop_the_marking_of_a_class(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader")
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    teacher, fatal, careless = teacher_of(), notebook(), notebook(position=RIGHT)
    cell_with(fatal, "answer:position")["source"] = "import os; os._exit(1)"
    careless["cells"].remove(cell_with(careless, "check:position"))
    careless["cells"].append(cell_with(careless, "answer:position"))
    for name, file in {"Ant": fatal, "Bee": careless}.items():
        click(teacher, "upload", name, json.dumps(file).encode())
    click(teacher, "mark_all")
    assert teacher.marking.wait() == 0
    click(teacher, "export")
    ant, bee = csv.DictReader(teacher.window.file[1].decode("utf-8-sig").splitlines())
    assert ant["exercises"] == "" and "could not run" in ant["note"]
    assert (bee["exercises"], bee["note"]) == ("2", "")
