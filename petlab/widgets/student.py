"""The student's page as a widget."""

from petlab.pages.classroom.student import StudentPage
from petlab.widgets.page_widget import PageWidget


class StudentDesk(PageWidget[StudentPage]):
    """Where a class's link leads."""

    def __init__(self) -> None:
        super().__init__(StudentPage)
