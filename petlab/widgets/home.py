"""The home page as a widget."""

from petlab.pages.home.page import HomePage
from petlab.widgets.page_widget import PageWidget


class Home(PageWidget[HomePage]):
    def __init__(self) -> None:
        super().__init__(HomePage)
