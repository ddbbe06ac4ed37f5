"""Which slide of a game's interludes a screen shows, if any."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress

from petlab.engine import SetupError, View
from petlab.engine.game import Game
from petlab.engine.interludes import Interlude, Slide
from petlab.pages.table.film import Film
from petlab.pages.table.story import seen_at_last_move


class Interludes:
    """Shows each interlude that is for these people, in place of the film's frames of the same events.

    Those from before their last move are over, so a reload brings back just what was waiting.
    """

    def __init__(self, people: Sequence[int]) -> None:
        self.people = people
        self.current: Interlude | None = None
        self.slides: Sequence[Slide] = ()
        self.is_paused = False  # someone is turning the slides by hand
        self._shown: dict[Hashable, int] = {}  # by interlude: how many of its slides have gone by
        self._over: set[Hashable] = set()
        self._drawn_for: object = None
        self._moves: int | None = None  # that these people had made, when the game was last followed
        self._events = self._since = 0  # the log's length then, and at their last move

    @property
    def number(self) -> int:
        return self._shown.get(self.current.key, 0) if self.current else 0

    @property
    def slide(self) -> Slide | None:
        return self.slides[self.number] if self.current else None

    @property
    def waits(self) -> bool:
        """Whether this is the end of an interlude, which only a click takes away."""
        return self.current is not None and self.current.is_whole and self.number == len(self.slides) - 1

    @property
    def mark(self) -> str:
        """Names the slide, so that a click that was meant for it turns no later one."""
        return f"{len(self._over)}:{self.number}"

    def follow(self, game: Game, look: Callable[[], View], film: Film) -> None:
        self.current = None
        if not (self.people and game.definition.interludes):
            return
        self._note_moves(game, view := look())
        for interlude in game.definition.interludes(view):
            # A move may end an interlude and add no event to it.
            is_stale = interlude.is_whole and interlude.last + 1 < self._since
            if is_stale or interlude.key in self._over or interlude.seat not in (None, *self.people):
                continue
            if film.frames and film.frames[0].events[-1].id < interlude.first:
                return
            self._draw_slides(game, interlude)
            if self._shown.get(interlude.key, 0) < len(self.slides):
                self.current = interlude
                while film.frames and film.frames[0].events[-1].id <= interlude.last:
                    film.advance()
                return

    def turn(self, mark: str) -> None:
        if mark == self.mark:
            self._go_to(self.number + 1)

    def pause_at(self, number: int) -> None:
        if self.current and number < len(self.slides):
            self._go_to(number)
            self.is_paused = True

    def hurry(self) -> None:
        if self.current:
            self._go_to(len(self.slides) - self.current.is_whole)

    def _go_to(self, number: int) -> None:
        """Past the last slide, an interlude is over, or gives way to the table until it has more."""
        if self.current:
            self._shown[self.current.key] = number
            if number >= len(self.slides):
                if self.current.is_whole:
                    self._over.add(self.current.key)
                self.current, self.is_paused = None, False

    def _note_moves(self, game: Game, view: View) -> None:
        moves = sum(step[0] in self.people for step in game.steps)
        if self._moves is None:
            last_moves = [seen_at_last_move(game, seat) or 0 for seat in self.people]
            self._since = len(view.events) if game.outcome else max(last_moves)
        elif moves != self._moves:
            self._since = self._events
        self._moves, self._events = moves, len(view.events)

    def _draw_slides(self, game: Game, interlude: Interlude) -> None:
        if (about := (interlude.key, interlude.last, interlude.is_whole)) != self._drawn_for:
            self._drawn_for, self.slides = about, ()
            with suppress(SetupError):  # home-made cards that it cannot tell of are left to the film
                self.slides = interlude.slides(game)
