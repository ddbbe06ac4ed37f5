"""The course: what its notebooks call, and the copies that are made of them.

>>> from petlab.course import open_lesson
>>> open_lesson(1).mark("verdicts", None).passed
False
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from petlab.widgets.workbook import Workbook


def open_lesson(number: int) -> "Workbook":
    """A lesson's positions, experiments and exercises, for one student."""
    # Imported late: the server makes copies of lessons, and needs no widgets for that.
    from petlab.course.lessons import find_lesson
    from petlab.widgets.workbook import Workbook

    return Workbook(find_lesson(number))
