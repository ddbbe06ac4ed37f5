"""Keeps a page in step with a match: it hears of changes, and gives the match its ticks."""

from collections.abc import Iterator
from contextlib import contextmanager

from petlab.pages.page import Page
from petlab.pages.window import Window
from petlab.playtest.match import Match

PAUSE_AFTER_TROUBLE = 3.0


class MatchPage(Page):
    """The match says when its bots move. This lends it the window's timer, and redraws once per change."""

    def __init__(self, window: Window, match: Match) -> None:
        super().__init__(window)
        self.match = match
        self._is_busy = False  # the match is being changed from here
        self._had_trouble = False
        self._alarm: object = None
        self._drawn = match.storage, 0  # the game that was drawn last, and its steps
        with self._busy():
            self.catch_up()
            self._carry_on()
        self._unsubscribe = match.subscribe(self._changed_elsewhere)
        self.redraw()

    @property
    def steps(self) -> int:
        """How many steps the game has made."""
        return len(self.match.game.steps) if self.match.is_playable else 0

    @property
    def holds_bots_up(self) -> bool:
        """Whether bots should wait, because someone is reading or watching."""
        return False

    def catch_up(self) -> None:
        """Called before drawing, whenever the match may have changed."""

    def has_moved_on(self) -> bool:
        """Whether the notice was about a moment that has passed."""
        return True

    @contextmanager
    def changing(self) -> Iterator[None]:
        with super().changing(), self._busy():
            try:
                yield
            finally:
                self._carry_on()

    def tick(self) -> bool:
        """Catch up with other pages, and let bots move if it is time. False if that failed."""
        with self.lock:
            if self.match.is_shared:
                self._tick_after(PAUSE_AFTER_TROUBLE)  # replaced below, if all goes well
            try:
                with self._busy():
                    changed = self.match.tick()
            except Exception:
                self._had_trouble = True
                with super().changing():  # which shows the error
                    self.catch_up()
                    raise
                return False
            if changed or self._had_trouble:
                self._changed_elsewhere()
            else:
                self._tick_after(self.match.until_tick())
            return True

    def close(self) -> None:
        if not self.is_closed:
            self._unsubscribe()
            self.match.close()
        super().close()

    def _changed_elsewhere(self) -> None:
        with self.lock:
            if not self._is_busy:
                with self.changing():
                    if self._had_trouble or self.has_moved_on():
                        self.notice = ""
                    self._had_trouble = False

    def _carry_on(self) -> None:
        """After any change: let the bots answer, now or later."""
        match = self.match
        self.catch_up()
        match.is_paused = self.holds_bots_up
        # After an undo they wait for the timer, or a second undo would find their move made again.
        went_back = match.storage is self._drawn[0] and self.steps < self._drawn[1]
        try:
            if not went_back:
                match.hurry_bots()
            has_timer = self._tick_after(match.until_tick())
            if not (went_back or match.is_shared or (has_timer and match.pace)):
                while match.let_bots_move(paced=False):
                    pass
        finally:
            self._drawn = match.storage, self.steps
            self.catch_up()
            match.is_paused = self.holds_bots_up

    def _tick_after(self, seconds: float | None) -> bool:
        """Not `later`, which would redraw at every look at the store."""
        self._alarm = mine = object()

        def ring() -> None:
            if self._alarm is mine and not self.is_closed:
                self.tick()

        return seconds is not None and self.window.timer(seconds, ring)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = was_busy
