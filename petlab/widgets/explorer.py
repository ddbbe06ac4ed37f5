"""The stepper's dashboard as a widget."""

from petlab.pages.stepper.explorer import ExplorerPage
from petlab.widgets.page_widget import PageWidget


class Explorer(PageWidget[ExplorerPage]):
    def __init__(self) -> None:
        super().__init__(ExplorerPage)
