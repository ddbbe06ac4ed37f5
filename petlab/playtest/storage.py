"""Where a match keeps its game: what any storage must do, and the one that needs only memory."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

from petlab.bots.choosing import BotChoice
from petlab.bots.seating import Seating
from petlab.engine.events import Event
from petlab.engine.game import Game
from petlab.engine.views import mask_of

USUAL_PACE = 0.9


class Answer(NamedTuple):
    """A move as the host's results count it. `made_by` is "person", "bot" or "always"."""

    seat: int
    turn: int
    kind: str
    move: str
    made_by: str
    seconds: float | None


class Storage(ABC):
    """Holds a game, who plays it and how fast. It decides nothing: `Match` does."""

    poll: float | None = None  # seconds between looks, for a storage that cannot announce a change
    announce: Callable[[], None]  # set by the match; called when someone else changes the game

    bots: Sequence[BotChoice | None]  # by seat: who plays it now, with None for a person
    people: tuple[int, ...]  # the seats that belong to people, even while a bot stands in
    orders: Sequence[Sequence[str]]  # by seat: the cards that answer without asking
    pace: float
    revision: int  # goes up with every change
    rewinds: int = 0  # goes up when moves are undone

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @property
    def is_playable(self) -> bool:
        return True

    @abstractmethod
    def last_shown(self) -> float:
        """When everyone last saw something happen."""

    @abstractmethod
    def refresh(self) -> bool:
        """Catch up with others' changes, and say whether there were any."""

    @abstractmethod
    def changing(self) -> AbstractContextManager[Game]:
        """Change the newest game. The `keep` methods are called inside this."""

    @abstractmethod
    def keep_orders(self, seat: int, cards: Sequence[str]) -> None: ...

    @abstractmethod
    def keep_pace(self, pace: float) -> None: ...

    @abstractmethod
    def keep_answer(self, answer: Answer) -> None: ...

    @abstractmethod
    def may_move_bots(self) -> bool:
        """False if another match, with other bots, has taken the game over."""

    @abstractmethod
    def bots_are_free(self) -> bool:
        """False while another match has the bots' turn, or if they chose to do nothing here."""

    @abstractmethod
    def take_bots_turn(self) -> bool:
        """Keep the bots from other matches on this game, if they are free."""

    @abstractmethod
    def end_bots_turn(self, rested: bool) -> None:
        """`rested` says that the bots chose to do nothing more."""

    @abstractmethod
    def for_next_game(self, game: Game) -> "Storage":
        """A new storage of this kind, with the same players and pace."""

    @abstractmethod
    def close(self) -> None:
        """Stop following the game."""


def is_news(events: Iterable[Event]) -> bool:
    """Whether everyone sees something of these events, so that bots should pause after them."""
    return any(event.seen_by & mask_of(None) or event.cover for event in events)


# Running a cell again leaves the old table on the same game. Only the one used last may move its bots.
_USED_LAST: WeakKeyDictionary[Game, object] = WeakKeyDictionary()


class MemoryStorage(Storage):
    """Keeps the very game that it is given, which Python code may go on changing."""

    def __init__(self, game: Game, bots: Sequence[BotChoice | None], pace: float = USUAL_PACE) -> None:
        Seating(game.variant, bots, 0)  # refuses a bad line-up now, and not at its first move
        self.bots, self.pace, self.revision = list(bots), pace, 0
        self.people = tuple(seat for seat, bot in enumerate(bots) if bot is None)
        self.orders = [() for _ in bots]
        self._game = game
        self._steps, self._events, self._shown = len(game.steps), len(game.events), time.time()
        self._rested = -1
        self._is_changing = False
        self._mark = _USED_LAST[game] = object()
        self._unsubscribe = game.subscribe(self._game_changed)

    @property
    def game(self) -> Game:
        return self._game

    def last_shown(self) -> float:
        return self._shown

    def refresh(self) -> bool:
        return False

    @contextmanager
    def changing(self) -> Iterator[Game]:
        _USED_LAST[self._game] = self._mark
        self._is_changing = True
        try:
            yield self._game
        finally:
            self._is_changing = False
        self._count_change()

    def keep_orders(self, seat: int, cards: Sequence[str]) -> None:
        self.orders = [cards if other == seat else kept for other, kept in enumerate(self.orders)]

    def keep_pace(self, pace: float) -> None:
        self.pace = pace

    def keep_answer(self, answer: Answer) -> None:
        """The game's own record is all that is kept."""

    def may_move_bots(self) -> bool:
        return _USED_LAST.setdefault(self._game, self._mark) is self._mark

    def bots_are_free(self) -> bool:
        return self._rested != self.revision

    def take_bots_turn(self) -> bool:
        return self.bots_are_free()

    def end_bots_turn(self, rested: bool) -> None:
        self._rested = self.revision if rested else -1

    def for_next_game(self, game: Game) -> "MemoryStorage":
        return MemoryStorage(game, self.bots, self.pace)

    def close(self) -> None:
        self._unsubscribe()
        if _USED_LAST.get(self._game) is self._mark:
            del _USED_LAST[self._game]

    def _game_changed(self) -> None:
        if not self._is_changing:
            if len(self._game.steps) < self._steps:
                self.rewinds += 1
            self._count_change()
            self.announce()

    def _count_change(self) -> None:
        events = self._game.events
        if len(events) < self._events or is_news(events[self._events :]):
            self._shown = time.time()
        self._steps, self._events = len(self._game.steps), len(events)
        self.revision += 1
