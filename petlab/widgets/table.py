"""A table in a notebook, played on the game that is passed in."""

from collections.abc import Sequence
from typing import Any

from petlab.bots.choosing import BotChoice, usual_bot
from petlab.bots.seating import Seating
from petlab.engine import GameDefinition, SetupError, View
from petlab.engine.errors import is_within
from petlab.engine.game import Game
from petlab.games.starting import load_quietly, new_game
from petlab.playtest.standing import standing_move
from petlab.widgets.screen import Click
from petlab.widgets.seated_table import SeatedTable, chosen_pace, pace_choices
from petlab.widgets.setup import MAX_UPLOAD


class Table(SeatedTable):
    """Play a game by clicking. Moves are made on the game that is passed in.

    `people` are the seats that people play; `bots` is one bot for the rest, or a list with one for each
    seat and None for a person. `pace` is the pause in seconds before a bot's move.

    >>> import petlab
    >>> table = Table(petlab.new_game("petopolis", players=3, seed=7), people=[0, 1])
    """

    def __init__(
        self,
        game: Game | str | GameDefinition,
        bots: BotChoice | Sequence[BotChoice | None] | None = None,
        people: Sequence[int] | None = None,
        pace: float = 0.9,
    ) -> None:
        super().__init__()
        game = game if isinstance(game, Game) else new_game(game)
        if not is_within(pace, 0, 60):
            raise SetupError("The pace is a pause of 0 to 60 seconds.")
        self.pace = float(pace)
        self._begin(game, _lineup(game, bots, people))
        self.redraw()

    @property
    def game(self) -> Game:
        return self._game

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        self.game.play(move, seat=seat, note=note)
        self._moved()

    def take_back(self, seat: int, number: int) -> None:
        self.game.take_back(seat)

    def standing_orders(self, seat: int) -> Sequence[str]:
        return self._orders[seat]

    def always_use(self, seat: int, card: str, wanted: bool) -> None:
        others = [other for other in self._orders[seat] if other != card]
        self._orders[seat] = [*others, card] if wanted else others

    def context(self, view: View) -> dict[str, Any]:
        return super().context(view) | {
            "pace": self.pace,
            "paces": pace_choices(self.pace),
            "divergence": self.game.divergence,
            "may_play_again": True,
            "max_bytes": MAX_UPLOAD,
        }

    def act_pace(self, click: Click) -> None:
        self.pace = chosen_pace(click.value, self.pace)
        self._moved()

    def act_panel(self, click: Click) -> None:
        super().act_panel(click)
        self._moved()

    def act_open(self, click: Click) -> None:
        game = load_quietly(click.file)
        same_seats = game.players == self.game.players and game.definition is self.game.definition
        self._begin(game, self._lineup if same_seats else _lineup(game, None, None))

    def act_again(self, click: Click) -> None:
        if self.game.outcome:
            self._begin(
                Game(self.game.variant, None, self.game.start.position, self.game.names), self._lineup
            )

    def _begin(self, game: Game, lineup: Sequence[BotChoice | None]) -> None:
        self._seating = Seating(game.variant, lineup, game.seed)
        self._game, self._lineup = game, lineup
        self._orders: list[list[str]] = [[] for _ in lineup]
        self.sit([seat for seat, bot in enumerate(lineup) if bot is None], against_bots=True)
        self._moved()

    def _moved(self) -> None:
        while self._seating.step(self.game, hurried=True):
            pass
        if self._panel or self.game.outcome:
            self.cancel_later()  # bots wait while someone reads
        elif not (self.pace and self.later(self.pace, self._let_bots_move)):
            self.cancel_later()
            while self._step():
                pass
        self.hand_over()

    def _let_bots_move(self) -> None:
        """Play on until there is something new to see."""
        seen = len(self.view().events)
        while not self._panel and self._step():
            if len(self.view().events) != seen:
                self._moved()
                return
        self.hand_over()

    def _step(self) -> bool:
        for asked in self.game.decisions:
            if move := standing_move(self.game.glance(asked.seat), self._orders[asked.seat]):
                self.game.play(move, seat=asked.seat)
                return True
        return self._seating.step(self.game)


def _lineup(
    game: Game, bots: BotChoice | Sequence[BotChoice | None] | None, people: Sequence[int] | None
) -> Sequence[BotChoice | None]:
    if isinstance(bots, list | tuple):
        if people is not None:
            raise SetupError("Give either a list of bots, with None for each person, or `people`; not both.")
        return bots
    people = [0] if people is None else people
    if not isinstance(people, list | tuple | range) or any(
        seat not in range(game.players) for seat in people
    ):
        raise SetupError(f"`people` is a list of seats, which run from 0 to {game.players - 1}.")
    bot: Any = usual_bot(game.definition) if bots is None else bots
    return [None if seat in people else bot for seat in range(game.players)]
