"""The files that `petlab lab` writes, by their paths in the folder."""

from collections.abc import Callable
from pathlib import Path

from petlab.course import copies
from petlab.playtest import shipped

TEACHER = "teacher"
MARKING = "marking"


def for_student() -> dict[str, bytes]:
    """A tour comes without its asserts, which would fail as soon as its reader changed a number."""
    tours = {
        file.name: copies.as_bytes(copies.public_copy(copies.read(file)))
        for file in shipped.notebooks().glob("[!.]*.ipynb")
    }
    lessons = _lessons(shipped.LESSONS + "{name}.ipynb", copies.student_copy)
    return _files(shipped.notebooks()) | tours | lessons


def for_teacher() -> dict[str, bytes]:
    """The full lessons have a folder of their own, so a student's copy that is there already hides none."""
    return (
        for_student()
        | _lessons(TEACHER + "/{name}.ipynb", copies.teacher_copy)
        | _lessons(MARKING + "/source/lesson{number}/{name}.ipynb", copies.marking_copy)
        | {f"{MARKING}/nbgrader_config.py": copies.NBGRADER_CONFIG.encode()}
    )


def for_pages() -> dict[str, bytes]:
    """JupyterLab's Voila runs a notebook as it finds it, so it needs the served copies on disk."""
    dashboards = {f"dashboards/{name}": file for name, file in _files(shipped.root() / "dashboards").items()}
    return dashboards | _lessons(shipped.file_of(shipped.LESSONS + "{name}"), copies.one_page_copy)


def _files(folder: Path) -> dict[str, bytes]:
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    wanted = (name for name in names if not any(part.startswith((".", "__")) for part in name.parts))
    return {name.as_posix(): (folder / name).read_bytes() for name in wanted}


def _lessons(path: str, copy: Callable[[copies.Notebook], copies.Notebook]) -> dict[str, bytes]:
    return {
        path.format(number=number, name=file.stem): copies.as_bytes(copy(copies.read(file)))
        for number, file in copies.sources().items()
    }
