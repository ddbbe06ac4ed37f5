"""The join page as a widget."""

from collections.abc import Mapping

from petlab.pages.table.join import JoinPage
from petlab.playtest.store import Store
from petlab.widgets.page_widget import PageWidget


class Door(PageWidget[JoinPage]):
    """Where a tester's link leads. `query` stands in for the address's parameters."""

    def __init__(self, query: Mapping[str, str] | None = None, store: Store | None = None) -> None:
        super().__init__(lambda window: JoinPage(window, query, store))
