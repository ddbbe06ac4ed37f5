"""Where the dashboards and notebooks are: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

HOME = "home"
LESSONS = "lessons/"


def root() -> Path:
    """The folder that holds `dashboards` and `notebooks`."""
    package = Path(__file__).resolve().parent.parent
    in_wheel = package / "_shipped"
    return in_wheel if in_wheel.is_dir() else package.parent


def notebooks() -> Path:
    return root() / "notebooks"


def file_of(page: str) -> str:
    """The notebook behind a page, from the root.

    >>> file_of("play"), file_of("lessons/dice")
    ('dashboards/play.ipynb', 'notebooks/lessons/dice.ipynb')
    """
    return f"{'notebooks' if page.startswith(LESSONS) else 'dashboards'}/{page}.ipynb"


def pages(folder: Path | None = None) -> dict[str, Path]:
    """Every notebook that can be served, by page name."""
    folder = folder or root()
    return {
        prefix + path.stem: path
        for prefix in ("", LESSONS)
        for path in sorted(folder.glob(file_of(prefix + "*")))
    }
