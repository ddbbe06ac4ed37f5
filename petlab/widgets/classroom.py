"""The teacher's pages as widgets."""

from petlab.pages.classroom.page import ClassroomPage
from petlab.pages.classroom.projector import ProjectorPage
from petlab.widgets.page_widget import PageWidget


class Classroom(PageWidget[ClassroomPage]):
    """The teacher's page."""

    def __init__(self) -> None:
        super().__init__(ClassroomPage)


class Projector(PageWidget[ProjectorPage]):
    """The room's predictions and pooled games, with no names."""

    def __init__(self) -> None:
        super().__init__(ProjectorPage)
