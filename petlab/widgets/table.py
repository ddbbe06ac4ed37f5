"""The table as a widget."""

from collections.abc import Sequence

from petlab.engine import GameDefinition
from petlab.engine.game import Game
from petlab.pages.table.page import Bots, TablePage, local_match
from petlab.playtest.storage import USUAL_PACE
from petlab.widgets.page_widget import PageTrait, PageWidget


class Table(PageWidget[TablePage]):
    """Play a game by clicking. Moves are made on the game that is passed in, and `game.play()` shows here.

    `people` are the seats that people play; `bots` is one bot for the rest, or a list with one for each
    seat and None for a person. `pace` is the pause in seconds before a bot's move.

    >>> import petlab
    >>> game = petlab.new_game("petopolis", players=3, seed=7)
    >>> table = Table(game, people=[0, 1])
    >>> table.observe(lambda change: print(change.new), "steps")
    >>> game.play("collect stones")
    1
    """

    pace = PageTrait("The pause in seconds before a bot's move, from 0 to 60.")
    steps = PageTrait("How many steps the game has made.", read_only=True)

    def __init__(
        self,
        game: Game | str | GameDefinition,
        bots: Bots = None,
        people: Sequence[int] | None = None,
        pace: float = USUAL_PACE,
    ) -> None:
        match = local_match(game, bots, people, pace)
        super().__init__(lambda window: TablePage(window, match))
