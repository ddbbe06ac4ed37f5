"""`petlab lab`'s copies, and a real round of nbgrader, with the commands that docs/teaching.md gives."""

import csv
import os
import subprocess
import sys
import sysconfig

import pytest

from petlab.cli.lab import lab
from petlab.course import copies
from tests.course.lessons import SOURCES, cells_of, run, source_of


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
    for student, notebook in {
        "student1": released,
        "student2": copies.student_copy(source_of(1), work),
    }.items():
        folder = course / "submitted" / student / "lesson1"
        folder.mkdir(parents=True)
        (folder / name).write_bytes(copies.as_bytes(notebook))

    nbgrader("autograde", "lesson1")
    nbgrader("export")
    with (course / "grades.csv").open(encoding="utf-8") as file:
        grades = {
            row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in csv.DictReader(file)
        }
    assert grades == {"student1": (2, 8), "student2": (4, 8)}  # written answers wait for the teacher
