"""A table on one screen."""

import warnings
from collections.abc import Sequence
from typing import Any

from petlab.bots.choosing import BotChoice, usual_bot
from petlab.bots.seating import Seating
from petlab.engine import GameDefinition, SetupError, View
from petlab.engine.game import Game
from petlab.engine.record import MAX_BYTES, to_json
from petlab.games.starting import load, new_game
from petlab.widgets.screen import Click
from petlab.widgets.table_face import TableFace

PACES = {1.8: "slow", 0.9: "steady", 0.35: "brisk", 0.0: "instant"}


class Table(TableFace):
    """Play a game by clicking. Moves are made on the game that is passed in.

    `people` are the seats that people play; `bots` is one bot for the rest, or a list with one for each
    seat and None for a person. `pace` is the pause in seconds before a bot's move.

    >>> import petlab
    >>> table = Table(petlab.new_game("petopolis", players=3, seed=7), people=[0, 1])
    """

    template = "local_table.html.j2"

    def __init__(
        self,
        game: Game | str | GameDefinition,
        bots: BotChoice | Sequence[BotChoice | None] | None = None,
        people: Sequence[int] | None = None,
        pace: float = 0.9,
    ) -> None:
        super().__init__()
        game = game if isinstance(game, Game) else new_game(game)
        if not isinstance(pace, int | float) or not 0 <= pace <= 60:
            raise SetupError("The pace is a pause of 0 to 60 seconds.")
        self.pace = float(pace)
        self._sit(game, _lineup(game, bots, people))
        self.redraw()

    def view(self) -> View:
        return self.game.view(self._viewer)

    def submit(self, seat: int, move: str, note: int | None) -> None:
        self.game.play(move, seat=seat, note=note)
        self._moved()

    def take_back(self, seat: int) -> None:
        self.game.take_back(seat)

    def context(self) -> dict[str, Any]:
        # Offered to everyone alike, so that the offer shows nothing of anyone's hand.
        open_floor = self.game.decision is not None and self.game.decision.side is not None
        others = [seat for seat in self._people if seat not in (self._viewer, self._covered)]
        return {
            "covered": self._covered,
            "may_cut_in": others if open_floor else [],
            "pace": self.pace,
            "paces": PACES if self.pace in PACES else {self.pace: f"{self.pace:g} s"} | PACES,
            "parting": self.game.parting,
            "max_bytes": MAX_BYTES,
        }

    def act_cover(self, click: Click) -> None:
        self._cover(next((seat for seat in self._people if str(seat) == click.value), self._covered))

    def act_uncover(self, click: Click) -> None:
        if self._covered is not None:
            self._viewer, self._covered = self._covered, None
            self.forget_drawings()

    def act_pace(self, click: Click) -> None:
        self.pace = next((pace for pace in PACES if str(pace) == click.value), self.pace)
        self._moved()

    def act_panel(self, click: Click) -> None:
        super().act_panel(click)
        self._moved()

    def act_save(self, click: Click) -> None:
        name = f"{self.game.definition.name}-turn-{self.game.turn}.json"
        self.screen.download(name, to_json(self.game).encode("utf-8"))

    def act_open(self, click: Click) -> None:
        with warnings.catch_warnings(action="ignore"):  # the page shows where a replay parts
            game = load(click.file)
        same_seats = game.players == self.game.players and game.definition is self.game.definition
        self._sit(game, self._lineup if same_seats else _lineup(game, None, None))

    def act_again(self, click: Click) -> None:
        if self.game.outcome:
            self._sit(Game(self.game.variant, None, self.game.start.position, self.game.names), self._lineup)

    def _sit(self, game: Game, lineup: Sequence[BotChoice | None]) -> None:
        self._seating = Seating(game.variant, lineup, game.seed)
        self.game, self._lineup, self._panel = game, lineup, ""
        self._people = [seat for seat, bot in enumerate(lineup) if bot is None]
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._covered: int | None = None
        self.forget_drawings()
        self._moved()

    def _moved(self) -> None:
        if self._panel or self.game.outcome:
            self.cancel_later()  # bots wait while someone reads
        elif not (self.pace and self.later(self.pace, self._let_bots_move)):
            self.cancel_later()
            while self._seating.step(self.game):
                pass
        self._hand_over()

    def _let_bots_move(self) -> None:
        """Play on until there is something new to see."""
        seen = len(self.view().events)
        while self._seating.step(self.game):
            if len(self.view().events) != seen:
                self._moved()
                return
        self._hand_over()

    def _hand_over(self) -> None:
        asked = [decision.seat for decision in self.game.decisions if decision.seat in self._people]
        if asked and self._viewer not in asked:
            self._cover(asked[0])
        elif self.game.outcome:
            self._covered = None

    def _cover(self, seat: int | None) -> None:
        if seat is not None:
            self._viewer, self._covered, self._explained = None, seat, ""
            self.forget_drawings()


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
