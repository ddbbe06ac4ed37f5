"""What the tests of every lesson share."""

import pytest

from petlab.course import copies

SOURCES = copies.sources()

every_lesson = pytest.mark.parametrize("number", SOURCES, ids=lambda number: f"lesson{number}")


def source_of(number):
    return copies.read(SOURCES[number])


def cells_of(notebook, role):
    """The texts of the cells with this role, by their exercise's name or else their id."""
    found = ((copies.role_of(cell), cell) for cell in notebook["cells"])
    return {name or cell["id"]: copies.text_of(cell) for (its, name), cell in found if its == role}


def run(notebook):
    """Run a notebook's code in this process, and return its variables."""
    variables = {"__name__": "lesson"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec(copies.text_of(cell), variables)
    return variables
