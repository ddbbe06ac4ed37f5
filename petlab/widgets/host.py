"""The host's page as a widget."""

from collections.abc import Mapping

from petlab.pages.host.page import HostPage
from petlab.playtest.store import Store
from petlab.widgets.page_widget import PageWidget


class Host(PageWidget[HostPage]):
    """Open tables, and learn from them. `query` stands in for the address's parameters."""

    def __init__(self, query: Mapping[str, str] | None = None, store: Store | None = None) -> None:
        super().__init__(lambda window: HostPage(window, query, store))
