"""A match as the people at one screen see it. It draws views, and never the game."""

import time
from collections.abc import Sequence
from typing import Any

from petlab.bots.choosing import BotChoice, usual_bot
from petlab.display.rules_page import rules_page
from petlab.display.templating import render
from petlab.engine import GameDefinition, View
from petlab.engine.errors import IllegalMove, PetlabError, SetupError
from petlab.engine.game import Game
from petlab.games.starting import load_quietly, new_game
from petlab.pages.table.highlights import Highlights
from petlab.pages.table.hot_seat import HotSeat
from petlab.pages.table.match_page import MatchPage
from petlab.pages.window import Click, Window
from petlab.playtest.match import Match, StaleMove, checked_pace
from petlab.playtest.standing import repeatable
from petlab.playtest.storage import USUAL_PACE, MemoryStorage, Storage

PACES = {1.8: "slow", 0.9: "steady", 0.35: "brisk", 0.0: "instant"}
HINTS_SHOWN = 3
MAX_UPLOAD = 8_000_000  # under what the server takes in one message

Bots = BotChoice | Sequence[BotChoice | None] | None


def local_match(
    game: Game | str | GameDefinition,
    bots: Bots = None,
    people: Sequence[int] | None = None,
    pace: float = USUAL_PACE,
) -> Match:
    """A match in memory, on the very game that is passed. The arguments are those of `petlab.Table`."""
    game = game if isinstance(game, Game) else new_game(game)
    return Match(MemoryStorage(game, _lineup(game, bots, people), checked_pace(pace)))


class TablePage(MatchPage):
    """Plays any match by clicks, for every seat that has no bot.

    >>> page = TablePage(Window(), local_match("petopolis"))
    >>> page.handle(Click(act="move", value="collect stones", number=0))
    >>> page.game.decision.seat  # the bots have answered
    0
    """

    template = "pages/table/table.html.j2"

    def __init__(self, window: Window, match: Match) -> None:
        self._storage: Storage | None = None
        super().__init__(window, match)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def pace(self) -> float:
        """The pause in seconds before a bot's move."""
        return self.match.pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self.match.set_pace(pace)

    @property
    def may_see_all(self) -> bool:
        """Whether this visitor may have the whole record, which gives every card away."""
        return True

    @property
    def holds_bots_up(self) -> bool:
        return bool(self._panel)

    def view(self) -> View:
        return self.match.view(self.seats.viewer)

    # Following the match

    def seats_here(self) -> Sequence[int]:
        """The seats that are played at this screen."""
        return self.match.storage.people

    def sit_down(self) -> None:
        """Begin a game that this page has not shown before."""
        self.seats = HotSeat(self.seats_here())
        self._revision: int | None = None
        self._hints: tuple[int, Sequence[Any]] = (-1, ())
        self._asked: tuple[object, float] = (None, time.monotonic())  # the state shown, and since when
        self._answered: tuple[int, str] | None = None
        self._panel = self._explained = ""
        self._highlights = Highlights(self.seats.viewer)
        self.close_inner("stepper")

    def catch_up(self) -> None:
        storage = self.match.storage
        if storage is not self._storage:
            self._storage = storage
            self.sit_down()
        # Only after a change, so that someone who cuts in keeps the screen.
        if storage.is_playable and storage.revision != self._revision:
            self._revision = storage.revision
            self.seats.follow(self.game)

    def has_moved_on(self) -> bool:
        """A rival's secret answer must not wipe a refusal that is still being read."""
        viewer = self.seats.viewer
        return self.match.is_playable and self._asked[0] != (viewer, self.match.number(viewer))

    # Drawing

    def draw(self) -> str:
        view = self.view()
        self.definition = view.variant.definition
        number = self.match.number(view.seat)
        if self._asked[0] != (view.seat, number):
            self._asked = (view.seat, number), time.monotonic()
        if not self._highlights.follows(view):
            self._highlights, self._explained = Highlights(view.seat), ""
        is_live = not (isinstance(view.seat, int) and self.match.has_bot(view.seat))
        scene = self._highlights.scene(view, is_live)
        return render(
            self.template,
            self.definition,
            view=view,
            number=number,
            scene=scene,
            home=self.home,
            notice=self.notice,
            fresh=self._highlights.fresh,
            newcomer=view.turn <= 2 * view.players and len(view.events) < 150,
            explained=view.cards.get(self._explained),
            panel=self._panel,
            panel_html=self._draw_panel(view),
            **self.context(view),
        )

    def context(self, view: View) -> dict[str, Any]:
        """The names for the template that say what this visitor is offered."""
        # Offered to everyone alike, so that the offer shows nothing of anyone's hand.
        open_floor = self.game.decision is not None and self.game.decision.side is not None
        orders = self.match.storage.orders[view.seat] if isinstance(view.seat, int) else ()
        hinted_at, hints = self._hints
        return {
            "covered": self.seats.covered,
            "may_cut_in": self.seats.others if open_floor else [],
            "may_see_all": self.may_see_all,
            "may_play_again": True,
            "may_hint": self._can_hint(view),
            "hints": hints if hinted_at == self.match.number(view.seat) else (),
            "orders": orders,
            "repeatable": [card for card in repeatable(view) if card not in orders],
            "pace": self.pace,
            "paces": PACES if self.pace in PACES else {self.pace: f"{self.pace:g} s"} | PACES,
            "divergence": self.game.divergence,
            "max_bytes": MAX_UPLOAD,
        }

    def _draw_panel(self, view: View) -> str:
        """What takes the board's place while a panel is open."""
        if self._panel == "chain":
            # Imported here, as networkx would double the time that the page takes to open.
            from petlab.analysis.reactions import reaction_graph
            from petlab.display.graphs import chain_figure

            graph = reaction_graph(view, chain="last")
            figure = self.figure("chain", chain_figure(graph) if graph else None)
            return render("pages/table/last_chain.html.j2", self.definition, graph=graph, figure=figure)
        if self._panel == "stepper":
            return self.region("stepper")
        return rules_page(view.variant) if self._panel == "rules" else ""

    # Moves

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        seconds = time.monotonic() - self._asked[1] if note is None else note / 1000
        self.match.play(seat, move, number, note, seconds)

    def act_move(self, click: Click) -> None:
        view = self.view()
        if click.number != self.match.number(view.seat):
            if self._answered == (click.number, click.value):
                return  # the second half of a double click
            if click.value not in view.hurried_moves():
                raise StaleMove
        if isinstance(view.seat, int):
            self._explained = ""
            reaction = click.ms if view.decision and view.decision.timed else None
            self.submit(view.seat, click.value, reaction, click.number)
            self._answered = click.number, click.value

    def act_take_back(self, click: Click) -> None:
        if isinstance(seat := self._current(click).seat, int):
            self.match.take_back(seat, click.number)

    def act_always(self, click: Click) -> None:
        view = self._current(click)
        if (move := repeatable(view).get(click.value)) is None or not isinstance(view.seat, int):
            raise IllegalMove("That card is not being asked to answer now.")
        self.match.always_use(view.seat, click.value)
        self.submit(view.seat, str(move), None, click.number)

    def act_ask_again(self, click: Click) -> None:
        if self.seats.viewer is not None:
            self.match.always_use(self.seats.viewer, click.value, False)

    def act_hint(self, click: Click) -> None:
        from petlab.bots.search import hints  # most visits never ask

        view = self._current(click)
        if self._can_hint(view):
            self._hints = click.number, hints(self.game.glance(view.seat))[:HINTS_SHOWN]

    # Looking

    def act_cover(self, click: Click) -> None:
        for seat in self.seats.people:
            if str(seat) == click.value:
                self.seats.cover(seat)

    def act_uncover(self, click: Click) -> None:
        self.seats.uncover()

    def act_about(self, click: Click) -> None:
        self._explained = "" if click.value == self._explained else click.value

    def act_panel(self, click: Click) -> None:
        self._panel = "" if click.value == self._panel else click.value
        self.close_inner("stepper")

    def act_step_through(self, click: Click) -> None:
        self.check_may_see_all()
        from petlab.pages.stepper.page import StepperPage  # it brings networkx

        stepper = self.open_inner("stepper", lambda window: StepperPage(window, self.game))
        stepper.go_to_move(0 if self.game.outcome else self.steps)
        self._panel = "stepper"

    # The game as a whole

    def act_pace(self, click: Click) -> None:
        self.pace = next((pace for pace in PACES if str(pace) == click.value), self.pace)

    def act_save(self, click: Click) -> None:
        self.check_may_see_all()
        self.window.download(self.match.file_name, self.match.saved())

    def act_open(self, click: Click) -> None:
        game = load_quietly(click.file)
        same_seats = game.players == self.game.players and game.definition is self.game.definition
        bots = self.match.storage.bots if same_seats else _lineup(game, None, None)
        self.match.move_to(MemoryStorage(game, bots, self.pace))

    def act_again(self, click: Click) -> None:
        if self.game.outcome:
            self.match.play_again()

    def check_may_see_all(self) -> None:
        if not self.may_see_all:
            raise PetlabError("Only the host can do that before the game is over.")

    def _current(self, click: Click) -> View:
        view = self.view()
        if click.number != self.match.number(view.seat):
            raise StaleMove
        return view

    def _can_hint(self, view: View) -> bool:
        is_alone = len(self.seats.people) == len(self.match.storage.people) == 1
        return is_alone and view.decision is not None and not view.decision.timed and len(view.moves) > 1


def _lineup(game: Game, bots: Bots, people: Sequence[int] | None) -> Sequence[BotChoice | None]:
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
