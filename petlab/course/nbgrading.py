"""petlab's side of nbgrader. Run as a program, it marks a class: `... DATA_FOLDER CLASS_ID`."""

import logging
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from petlab.course import copies
from petlab.course.mending import mended
from petlab.course.papers import Paper, papers_of
from petlab.engine.files import write_file
from petlab.playtest.store import Store, lesson_rows

BROKE = "nbgrader could not run this work: its code may end Python, or never stop."

log = logging.getLogger("petlab.marking")


class Mend(NbGraderPreprocessor):  # type: ignore[misc]
    """Runs ahead of nbgrader's own checks, which end all marking at the first notebook that fails them."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        about = resources["nbgrader"]
        # nbgrader works in the course's folder.
        release = Path("release", about["assignment"], f"{about['notebook']}.ipynb")
        blank = nbformat.v4.reads(release.read_text("utf-8"))
        return nbformat.from_dict(mended(nb.cells, blank)), resources


class Marker:
    """An nbgrader course in a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        write_file(folder / "nbgrader_config.py", copies.NBGRADER_CONFIG)
        self._config: Config = PyFileConfigLoader("nbgrader_config.py", str(folder)).load_config()
        # Or the teacher's terminal gets a warning about loopback TCP for each student.
        self._config.Execute.extra_arguments = ["--log-level=ERROR", "--HistoryManager.hist_file=:memory:"]

    def set_lesson(self, lesson: int) -> None:
        file = copies.sources()[lesson]
        self._write(f"source/lesson{lesson}/{file.name}", copies.marking_copy(copies.read(file)))
        GenerateAssignment(coursedir=self._course(lesson), config=self._config).start()

    def points(self, paper: Paper) -> dict[str, float]:
        lesson, student = paper.row.lesson, str(paper.student.id)
        file, course = copies.sources()[lesson], self._course(lesson, student_id=student)
        self._write(f"submitted/{student}/lesson{lesson}/{file.name}", paper.mended())
        Autograde(coursedir=course, config=self._config, permissions=644).start()
        with Gradebook(course.db_url, course.course_id) as book:
            return {
                name: book.find_grade(f"check-{name}", file.stem, f"lesson{lesson}", student).score
                for name in paper.exercises
            }

    def _course(self, lesson: int, **which: str) -> Any:
        root = str(self.folder)
        return CourseDirectory(config=self._config, root=root, assignment_id=f"lesson{lesson}", **which)

    def _write(self, path: str, notebook: copies.Notebook) -> None:
        write_file(self.folder / path, copies.as_bytes(notebook), make_folder=True)


def mark_class(store: Store, classroom: int) -> None:
    """Mark all that is new or has changed. Each student's marks are stored as they come."""
    with tempfile.TemporaryDirectory(prefix="petlab-marking-", ignore_cleanup_errors=True) as folder:
        marker = Marker(Path(folder).resolve())
        for lesson, papers in papers_of(store, classroom).items():
            if waiting := [paper for paper in papers if paper.awaits_nbgrader]:
                marker.set_lesson(lesson)
            alike: dict[str, dict[str, float]] = {}  # equal answers need only one run
            for paper in waiting:
                try:
                    points = alike[paper.digest] = alike.get(paper.digest) or marker.points(paper)
                except Exception:  # whatever it is, it is this student's alone
                    log.exception("Lesson %s of student %s could not be marked.", lesson, paper.student.id)
                    lesson_rows.note_fault(store, paper.student.id, lesson, BROKE)
                else:
                    marks = {name: lesson_rows.MarkRow(got, paper.digest) for name, got in points.items()}
                    lesson_rows.write_marks(store, paper.student.id, lesson, marks)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module=r"nbgrader\.api")  # SQLAlchemy's, about nbgrader's own queries
    with Store(sys.argv[1]) as opened:
        mark_class(opened, int(sys.argv[2]))
