"""A match as the people at one screen see it. It draws views, and never the game."""

import time
from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

from petlab.bots.choosing import BotChoice, usual_bot
from petlab.display.cues import causes
from petlab.display.rules_page import rules_page
from petlab.display.scene import Reading
from petlab.display.templating import render
from petlab.engine import GameDefinition, View
from petlab.engine.errors import IllegalMove, PetlabError, SetupError, whole
from petlab.engine.game import Game
from petlab.engine.views import ALL, Seat
from petlab.games.starting import load_quietly, new_game
from petlab.pages.table.attention import Attention, Question
from petlab.pages.table.film import Film
from petlab.pages.table.highlights import Highlights
from petlab.pages.table.hot_seat import HotSeat
from petlab.pages.table.interludes import Interludes
from petlab.pages.table.match_page import MatchPage
from petlab.pages.table.story import chapters, recap, seen_at_last_move
from petlab.pages.window import Click, Window
from petlab.playtest.match import Match, StaleMove, checked_pace
from petlab.playtest.standing import repeatable
from petlab.playtest.storage import USUAL_PACE, MemoryStorage, Storage

PACES = {1.8: "slow", 0.9: "steady", 0.35: "brisk", 0.0: "instant"}
DRAWERS = ("log", "rules", "chain", "tools")
INNER_PAGES = ("stepper", "close-up")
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
        self._games_shown = 0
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
    def is_only_screen(self) -> bool:
        return True

    @property
    def own_pace(self) -> float:
        """The pace at which this screen plays events out."""
        return self.pace

    @property
    def is_reading(self) -> bool:
        """Whether something covers the board."""
        return self._panel not in ("", "log", "tools") or bool(
            self.attention.question or self.attention.opened
        )

    @property
    def holds_bots_up(self) -> bool:
        return bool(self.film.frames) or self.is_reading

    def view(self) -> View:
        return self.match.view(self.seats.viewer)

    # Following the match

    def seats_here(self) -> Sequence[int]:
        """The seats that are played at this screen."""
        return self.match.storage.people

    def sit_down(self) -> None:
        """Begin a game that this page has not shown before."""
        self.seats = HotSeat(self.seats_here())
        self._games_shown += 1
        self._revision: int | None = None
        self._hints: tuple[int, Sequence[Any]] = (-1, ())
        self._asked: tuple[object, float] = (None, time.monotonic())  # the state shown, and since when
        self._answered: tuple[int, str] | None = None
        self._panel = ""
        self._acted: dict[int, int | None] = {}  # by seat: the events that it had seen when it last moved
        self._rewinds = self.match.storage.rewinds
        self.film, self.interludes = Film(), Interludes(self.seats.people)
        self._on_screen: View | str | None = None  # the frame or slide whose beat is being timed
        self._look_afresh()
        for name in INNER_PAGES:
            self.close_inner(name)

    def _look_afresh(self) -> None:
        self.attention, self._highlights = Attention(), Highlights(self.seats.viewer)

    def catch_up(self) -> None:
        storage = self.match.storage
        if storage is not self._storage:
            self._storage = storage
            self.sit_down()
        if not storage.is_playable:
            return
        if storage.rewinds != self._rewinds:
            self._rewinds, self._acted = storage.rewinds, {}
            self.film.stop()
            self.interludes = Interludes(self.seats.people)
        self._run_film()
        # Only after a change, so that someone who cuts in keeps the screen; and once it has been seen.
        if storage.revision != self._revision and not self.film.frames:
            self._revision = storage.revision
            self.seats.follow(self.game)
        if self._highlights.seat != self.seats.viewer:
            self._look_afresh()

    def _run_film(self) -> None:
        film = self.film
        if self.own_pace:
            film.follow(self.game, self.seats.viewer)
        else:
            film.stop()
        if not self._run_interlude() and film.frames and film.frames[0] is not self._on_screen:
            self._on_screen = film.frames[0]
            if not self.later(film.beat(self.own_pace), film.advance, "film"):
                film.skip()
                self._run_interlude()

    def _run_interlude(self) -> bool:
        """Whether a slide is on the screen, for which the film waits."""
        interludes = self.interludes
        interludes.follow(self.game, self.view, self.film)
        if (slide := interludes.slide) is None:
            return False
        if interludes.waits or interludes.is_paused:
            self._on_screen = None
            self.cancel_later("film")
        elif self._on_screen != interludes.mark:
            self._on_screen, seconds = interludes.mark, slide.beats * self.own_pace
            if not (seconds and self.later(seconds, partial(interludes.turn, interludes.mark), "film")):
                interludes.hurry()
                return self._run_interlude()
        return True

    def has_moved_on(self) -> bool:
        """A rival's secret answer must not wipe a refusal that is still being read."""
        viewer = self.seats.viewer
        return self.match.is_playable and self._asked[0] != (viewer, self.match.number(viewer))

    # Drawing

    def draw(self) -> str:
        view = present = self.view()
        self.definition, number = view.variant.definition, self.match.number(view.seat)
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

    def _since(self, view: View) -> int | None:
        if not isinstance(seat := view.seat, int):
            return None
        if seat not in self._acted:
            self._acted[seat] = seen_at_last_move(self.game, seat)
        return self._acted[seat]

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
            "may_skip": self.is_only_screen and any(map(self.match.has_bot, range(view.players))),
            "may_hint": self._can_hint(view),
            "hints": hints if hinted_at == self.match.number(view.seat) else (),
            "orders": orders,
            "repeatable": [card for card in repeatable(view) if card not in orders],
            "pace": (pace := self.own_pace),
            "paces": PACES if pace in PACES else {pace: f"{pace:g} s"} | PACES,
            "divergence": self.game.divergence,
            "max_bytes": MAX_UPLOAD,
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

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        seconds = time.monotonic() - self._asked[1] if note is None else note / 1000
        seen = len(self.view().events)
        self.match.play(seat, move, number, note, seconds)
        self._acted[seat] = seen
        self.attention.move_made()

    def before_act(self, click: Click) -> None:
        if click.act != "confirm":
            self.attention.question = None
        if self._panel == "tools" and click.act not in ("panel", "pace"):
            self._panel = ""

    def act_move(self, click: Click) -> None:
        view = self.view()
        if click.number != self.match.number(view.seat):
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
            self.attention.question = Question(warning, f"Yes, {move.label(view.names)}", make)
        else:
            make()

    def act_confirm(self, click: Click) -> None:
        question, self.attention.question = self.attention.question, None
        if question and click.value == "yes":
            question.action()

    def act_not_now(self, click: Click) -> None:
        self.notice = self._scene.answers.get(click.value, "")

    def act_take_back(self, click: Click) -> None:
        if isinstance(seat := self._current(click).seat, int):
            self.match.take_back(seat, click.number)
            self.attention.move_made()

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
        reading = Reading(click.value) if click.value in self.view().cards else None
        self.attention.reading = None if reading == self.attention.reading else reading

    def act_read(self, click: Click) -> None:
        """Read a card that is also a move, without making it."""
        self.attention.reading = self._scene.readings.get(click.value)

    def act_unfold(self, click: Click) -> None:
        self.attention.opened = "" if click.value == self.attention.opened else click.value

    def act_skip(self, click: Click) -> None:
        """Jump to the present, and on to the next person's move unless other screens are watching."""
        self.film.stop()
        self.match.is_paused = False
        while (
            self.is_only_screen and not self.view().hurried_moves() and self.match.let_bots_move(paced=False)
        ):
            pass

    def act_go_on(self, click: Click) -> None:
        self.interludes.turn(click.value)

    def act_hurry(self, click: Click) -> None:
        self.interludes.hurry()

    def act_slide(self, click: Click) -> None:
        self.interludes.pause_at(whole(click.value, "A slide", 0, 100))

    def act_close_up(self, click: Click) -> None:
        if not (close_up := self.interludes.slide and self.interludes.slide.close_up):
            return

        def look() -> None:
            self.open_inner("close-up", lambda window: resolve_name(close_up.page)(window, close_up.subject))
            self._panel = "close-up"

        if len(self.seats.people) > 1:
            warning = "That shows this player's hand. Is everyone else looking away?"
            self.attention.question = Question(warning, "Yes, show it", look)
        else:
            look()

    def act_log(self, click: Click) -> None:
        self._panel, self.attention.only_mine = "log", click.value == "mine"

    def act_why(self, click: Click) -> None:
        event = next((event.id for event in self.view().events if str(event.id) == click.value), None)
        is_open = self._panel == "log" and event == self.attention.asked_why
        self._panel, self.attention.asked_why = "log", None if is_open else event

    def act_last_table(self, click: Click) -> None:
        self.attention.sees_last_table = not self.attention.sees_last_table

    def act_panel(self, click: Click) -> None:
        self._panel = click.value if click.value in DRAWERS and click.value != self._panel else ""
        for name in INNER_PAGES:
            self.close_inner(name)

    def act_step_through(self, click: Click) -> None:
        self.check_may_see_all()
        from petlab.pages.stepper.page import StepperPage  # it brings networkx

        seat: Seat = ALL if self.game.outcome else self.seats.viewer
        stepper = self.open_inner("stepper", lambda window: StepperPage(window, self.game, seat, seat != ALL))
        stepper.go_to_move(0 if self.game.outcome else self.steps)
        self._panel = "stepper"

    # The game as a whole

    def act_pace(self, click: Click) -> None:
        self.change_pace(next((pace for pace in PACES if str(pace) == click.value), self.own_pace))

    def change_pace(self, pace: float) -> None:
        self.pace = pace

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
