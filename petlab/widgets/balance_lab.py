"""The balance lab as a widget."""

from petlab.engine import GameDefinition
from petlab.games.starting import Cards
from petlab.pages.balance.page import BalancePage
from petlab.widgets.page_widget import PageTrait, PageWidget


def _settled_result(page: BalancePage) -> object:
    """A result grows in place, so observers hear of it each time that it comes to rest."""
    return None if page.is_running else (page.result, page.result and page.result.played)


class BalanceLab(PageWidget[BalancePage]):
    """Simulate, compare, sweep, weigh cards and tune by clicking.

    A `deck` is compared with the stock one. On a served page, `?game=` and `&deck=` say the same.

    >>> lab = BalanceLab("petopolis")
    >>> lab.deck = lab.deck.changed("Snake", count=8)
    """

    deck = PageTrait("The cards that the next run plays with.")
    result = PageTrait(
        "What was last run. Observers hear when a run ends or is stopped.",
        read_only=True,
        stamp=_settled_result,
    )

    def __init__(self, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(lambda window: BalancePage(window, game, deck))
