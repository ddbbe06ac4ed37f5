"""The need lab as a widget."""

from os import PathLike

from petlab.engine.game import Game
from petlab.games.petz import lab
from petlab.pages.need_lab.page import NeedLabPage
from petlab.widgets.page_widget import PageTrait, PageWidget


class NeedLab(PageWidget[NeedLabPage]):
    """Open it on an example, a shop, a game or a saved game's file. It never changes the game.

    >>> need_lab = NeedLab("doomed")
    >>> need_lab.story.lost
    ['Snakitty']
    >>> need_lab.shop = need_lab.shop.change(imps=2)
    >>> need_lab.story.lost
    []
    """

    shop = PageTrait("The shop on the bench. Set it to show another.")

    def __init__(
        self,
        game: Game | lab.LabShop | str | PathLike[str] | None = None,
        seat: int | None = None,
        round: int | None = None,
    ) -> None:
        super().__init__(lambda window: NeedLabPage(window, game, seat, round))
