"""The card workshop as a widget."""

from petlab.engine import GameDefinition
from petlab.games.starting import Cards
from petlab.pages.workshop.page import WorkshopPage
from petlab.widgets.page_widget import PageTrait, PageWidget


class Workshop(PageWidget[WorkshopPage]):
    """Edit a game's cards by clicking. With no game, it takes `game` and `deck` from the page's address.

    >>> Workshop("petopolis").deck["Snake"].count
    4
    """

    deck = PageTrait("The deck as it stands. Setting it is a change that Undo takes back.")

    def __init__(self, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(lambda window: WorkshopPage(window, game, deck))
