"""A match as the people at one screen see it. It draws views, and never the game."""

import time
from collections.abc import Sequence
from typing import Any

from petlab.bots.calibrated import is_calibrated
from petlab.bots.choosing import BotChoice, usual_bot
from petlab.display.cues import causes
from petlab.display.rules_page import rules_page
from petlab.display.templating import render
from petlab.engine import GameDefinition, View
from petlab.engine.errors import IllegalMove, PetlabError, SetupError
from petlab.engine.game import Game
from petlab.engine.record import read_record
from petlab.engine.views import ALL, Seat
from petlab.games.starting import load_quietly, new_game
from petlab.pages.table.attention import Confirmation
from petlab.pages.table.story import chapters, recap
from petlab.pages.table.watching import INNER_PAGES, WatchingPage
from petlab.pages.window import Click
from petlab.playtest.lineups import saved_lineup
from petlab.playtest.match import Match, StaleMove, checked_pace
from petlab.playtest.standing import repeatable
from petlab.playtest.storage import USUAL_PACE, MemoryStorage

PACES = {1.8: "slow", 0.9: "steady", 0.35: "brisk", 0.0: "instant"}
HINTS_SHOWN = 3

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


class TablePage(WatchingPage):
    """Plays any match by clicks, for every seat that has no bot.

    >>> from petlab.pages.window import Window
    >>> page = TablePage(Window(), local_match("petopolis"))
    >>> page.handle(Click(act="move", value="collect stones", number=0))
    >>> page.game.decision.seat  # the bots have answered
    0
    """

    template = "pages/table/table.html.j2"

    @property
    def may_see_all(self) -> bool:
        """Whether this visitor may have the whole record, which gives every card away."""
        return True

    def sit_down(self) -> None:
        super().sit_down()
        self._hints: tuple[int, Sequence[Any]] = (-1, ())
        self._asked: tuple[object, float] = (None, time.monotonic())  # the state shown, and since when
        self._answered: tuple[int, str] | None = None

    def has_moved_on(self) -> bool:
        """A rival's secret answer must not wipe a refusal that is still being read."""
        viewer = self.seats.viewer
        return self.match.is_playable and self._asked[0] != (viewer, self.match.number(viewer))

    # Drawing

    def draw(self) -> str:
        view = present = self.view()
        self.definition, number = view.variant.definition, self.number(view)
        if past := self.film.past:
            view = past
            view.side_moves = present.side_moves  # a call does not wait for the film
        if self._asked[0] != (view.seat, number) or past:
            self._asked = (view.seat, number), time.monotonic()
        if not self._highlights.follows(view):
            self._look_afresh()
        is_live = not (isinstance(view.seat, int) and self.match.has_bot(view.seat))
        scene = self._scene = self._highlights.scene(view, is_live, self.attention.opened)
        since = self._since(view)
        return render(
            self.template,
            self.definition,
            view=view,
            number=number,
            scene=scene,
            home=self.home,
            notice=self.notice,
            attention=self.attention,
            is_past=past is not None,
            interludes=self.interludes,
            slide=self.interludes.slide,
            reel=f"{self._games_shown}:{self._rewinds}:{view.seat}",
            since=since,
            recap=recap(view, since or 0) if view.decision else [],
            chapters=chapters(view, self.attention.only_mine) if self._panel == "log" else [],
            causes=causes,
            panel=self._panel,
            panel_html=self._draw_panel(view),
            **self.context(view),
        )

    def context(self, view: View) -> dict[str, Any]:
        """The names for the template that say what this visitor is offered."""
        # Offered to everyone alike, so that the offer shows nothing of anyone's hand.
        open_floor = self.game.decision is not None and self.game.decision.side is not None
        orders = self.standing_orders(view.seat) if isinstance(view.seat, int) else ()
        hinted_at, hints = self._hints
        return {
            "covered": self.seats.covered,
            "may_cut_in": self.seats.others if open_floor else [],
            "may_see_all": self.may_see_all,
            "may_play_again": True,
            "may_skip": self.is_only_screen and any(map(self.match.has_bot, range(view.players))),
            "may_hint": self._can_hint(view),
            "hints": hints if hinted_at == self.number(view) else (),
            "hints_have_chances": bool(hints) and is_calibrated(view.variant),
            "orders": orders,
            "repeatable": [card for card in repeatable(view) if card not in orders],
            "pace": (pace := self.own_pace),
            "paces": PACES if pace in PACES else {pace: f"{pace:g} s"} | PACES,
            "divergence": self.game.divergence,
        }

    def _draw_panel(self, view: View) -> str:
        """What a drawer holds, or the inner page that takes the table's place."""
        if self._panel == "chain":
            # Imported here, as networkx would double the time that the page takes to open.
            from petlab.analysis.reactions import reaction_graph
            from petlab.display.graphs import chain_figure

            graph = reaction_graph(view, chain="last")
            figure = self.figure("chain", chain_figure(graph) if graph else None)
            return render("pages/table/last_chain.html.j2", self.definition, graph=graph, figure=figure)
        if self._panel in INNER_PAGES:
            return self.region(self._panel)
        return rules_page(view.variant) if self._panel == "rules" else ""

    # Moves

    def number(self, view: View) -> int:
        """The state number that the page shows, and that its clicks must answer."""
        return self.match.number(view.seat)

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        seconds = time.monotonic() - self._asked[1] if note is None else note / 1000
        seen = len(self.view().events)
        self.match.play(seat, move, number, note, seconds)
        self._acted[seat] = seen
        self.attention.move_made()

    def take_back(self, seat: int, number: int) -> None:
        """Let a seat start its unfinished choice over."""
        self.match.take_back(seat, number)
        self.attention.move_made()

    def standing_orders(self, seat: int) -> Sequence[str]:
        """The cards that answer for a seat without asking."""
        return self.match.storage.orders[seat]

    def always_use(self, seat: int, card: str, wanted: bool) -> None:
        """Give a standing order for a card, or withdraw it."""
        self.match.always_use(seat, card, wanted)

    def act_move(self, click: Click) -> None:
        view = self.view()
        if click.number != self.number(view):
            if self._answered == (click.number, click.value):
                return  # the second half of a double click
            if click.value not in view.hurried_moves():
                raise StaleMove
        if not isinstance(seat := view.seat, int):
            return

        def make() -> None:
            reaction = click.ms if view.decision and view.decision.timed else None
            self.submit(seat, click.value, reaction, click.number)
            self._answered = click.number, click.value

        move = next((move for move in (*view.moves, *view.side_moves) if str(move) == click.value), None)
        gives_away = view.variant.definition.gives_away
        if move and gives_away and (warning := gives_away(view, move)):
            self.attention.confirmation = Confirmation(warning, f"Yes, {move.label(view.names)}", make)
        else:
            make()

    def act_take_back(self, click: Click) -> None:
        if isinstance(seat := self._current(click).seat, int):
            self.take_back(seat, click.number)

    def act_always(self, click: Click) -> None:
        view = self._current(click)
        if (move := repeatable(view).get(click.value)) is None or not isinstance(view.seat, int):
            raise IllegalMove("That card is not being asked to answer now.")
        self.always_use(view.seat, click.value, True)
        self.submit(view.seat, str(move), None, click.number)

    def act_ask_again(self, click: Click) -> None:
        if self.seats.viewer is not None:
            self.always_use(self.seats.viewer, click.value, False)

    def act_hint(self, click: Click) -> None:
        from petlab.bots.search import hints  # most visits never ask

        view = self._current(click)
        if self._can_hint(view):
            self._hints = click.number, hints(self.game.glance(view.seat))[:HINTS_SHOWN]

    # The game as a whole

    def act_step_through(self, click: Click) -> None:
        self.check_may_see_all()
        from petlab.pages.stepper.page import StepperPage  # it brings networkx

        seat: Seat = ALL if self.game.outcome else self.seats.viewer
        stepper = self.open_inner("stepper", lambda window: StepperPage(window, self.game, seat, seat != ALL))
        stepper.go_to_move(0 if self.game.outcome else self.steps)
        self._panel = "stepper"

    def act_pace(self, click: Click) -> None:
        self.change_pace(next((pace for pace in PACES if str(pace) == click.value), self.own_pace))

    def change_pace(self, pace: float) -> None:
        self.pace = pace

    def act_save(self, click: Click) -> None:
        self.check_may_see_all()
        self.window.download(self.match.file_name, self.match.saved())

    def act_open(self, click: Click) -> None:
        game = load_quietly(record := read_record(click.file))
        lineup, here = saved_lineup(record, game.definition), self.match.storage.bots
        is_same_table = game.players == self.game.players and game.definition is self.game.definition
        # Bots that were seated in Python may be the very ones that a file cannot bring back.
        keeps_seats = is_same_table and record.bots in (None, self.match.record().bots)
        self.match.move_to(MemoryStorage(game, here if keeps_seats else lineup.bots, self.pace))
        if not keeps_seats:
            self.notice = lineup.assumed
        elif record.bots is None:
            self.notice = "This file does not say who played, so people and bots keep their seats."

    def act_again(self, click: Click) -> None:
        if self.game.outcome:
            self.match.play_again()

    def check_may_see_all(self) -> None:
        if not self.may_see_all:
            raise PetlabError("Only the host can do that before the game is over.")

    def _current(self, click: Click) -> View:
        view = self.view()
        if click.number != self.number(view):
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
