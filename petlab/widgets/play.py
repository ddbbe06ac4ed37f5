"""The play page as a widget."""

from collections.abc import Mapping

from petlab.pages.table.play import PlayPage
from petlab.playtest.store import Store
from petlab.widgets.page_widget import PageWidget


class Play(PageWidget[PlayPage]):
    """Set a game up, and play it. `query` stands in for the address's parameters."""

    def __init__(self, query: Mapping[str, str] | None = None, store: Store | None = None) -> None:
        super().__init__(lambda window: PlayPage(window, query, store))
