"""What a screen shows of a match: whose view, which moment, and what has been opened to read."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from petlab.display.scene import ReadableCard, Scene
from petlab.engine import View
from petlab.engine.errors import whole
from petlab.engine.game import Game
from petlab.pages.table.attention import Attention, Confirmation
from petlab.pages.table.film import Film
from petlab.pages.table.highlights import Highlights
from petlab.pages.table.hot_seat import HotSeat
from petlab.pages.table.interludes import Interludes
from petlab.pages.table.match_page import MatchPage
from petlab.pages.table.story import seen_at_last_move
from petlab.pages.window import Click, Window
from petlab.playtest.match import Match
from petlab.playtest.storage import Storage

DRAWERS = ("log", "rules", "chain", "tools")
INNER_PAGES = ("stepper", "close-up")


class WatchingPage(MatchPage):
    """Follows a match at its own pace. Nothing that is clicked here makes a person's move."""

    _scene: Scene  # the one that was drawn last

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
    def is_only_screen(self) -> bool:
        return True

    @property
    def own_pace(self) -> float:
        """The pace at which this screen plays events out."""
        return self.pace

    @property
    def is_reading(self) -> bool:
        """Whether something takes the viewer's eyes off the board."""
        return self._panel not in ("", "log", "tools") or self.attention.is_taken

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
        if not self.window.timer(0, lambda: None):  # in a script, frames would hold the bots up for good
            self.film.skip()
        if interludes.waits or interludes.is_paused:
            self._on_screen = None
            self.cancel_later("film")
        elif self._on_screen != interludes.mark:
            self._on_screen, seconds = interludes.mark, slide.beats * self.own_pace
            if not (seconds and self.later(seconds, partial(interludes.turn, interludes.mark), "film")):
                interludes.hurry()
                return self._run_interlude()
        return True

    def _since(self, view: View) -> int | None:
        if not isinstance(seat := view.seat, int):
            return None
        if seat not in self._acted:
            self._acted[seat] = seen_at_last_move(self.game, seat)
        return self._acted[seat]

    # Looking

    def act_cover(self, click: Click) -> None:
        for seat in self.seats.people:
            if str(seat) == click.value:
                self.seats.cover(seat)

    def act_uncover(self, click: Click) -> None:
        self.seats.uncover()

    def act_about(self, click: Click) -> None:
        reading = ReadableCard(click.value) if click.value in self.view().cards else None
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
            self.attention.confirmation = Confirmation(warning, "Yes, show it", look)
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

    def before_act(self, click: Click) -> None:
        if click.act != "confirm":
            self.attention.confirmation = None
        if self._panel == "tools" and click.act not in ("panel", "pace"):
            self._panel = ""

    def act_confirm(self, click: Click) -> None:
        question, self.attention.confirmation = self.attention.confirmation, None
        if question and click.value == "yes":
            question.action()

    def act_not_now(self, click: Click) -> None:
        self.notice = self._scene.answers.get(click.value, "")
