"""A game with people and bots at it: whose click counts, when bots move, and who hears of it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from petlab.bots.seating import Seating
from petlab.engine import Move, View
from petlab.engine.chance import stable_hash
from petlab.engine.decisions import Note
from petlab.engine.errors import IllegalMove, SetupError, is_within
from petlab.engine.game import Game
from petlab.engine.playout import Redeal
from petlab.engine.record import Record, record_json, to_record
from petlab.engine.views import Seat
from petlab.playtest.lineups import with_lineup
from petlab.playtest.standing import standing_move
from petlab.playtest.storage import Answer, Storage

NUMBERS_PER_REWIND = 1_000_000
BOTS_STINT = 0.25  # seconds after which a page that plays the bots goes back to its own visitor
SLOWEST_PACE = 60


class StaleMove(IllegalMove):
    def __init__(self) -> None:
        super().__init__("The table changed just before that click. Have another look.")


class Match:
    """People `play`, each seat has its `view`, `tick` lets bots move, and `subscribe` hears of it all.

    >>> import petlab
    >>> from petlab.playtest.storage import MemoryStorage
    >>> game = petlab.new_game("petopolis", players=2, seed=7)
    >>> match = Match(MemoryStorage(game, [None, "heuristic"], pace=0))
    >>> match.play(0, "collect stones", match.number(0))
    >>> match.tick(), match.view(0).turn
    (True, 3)
    """

    _hurried: int  # the revision at which bots were last asked for their urgent calls

    def __init__(self, storage: Storage) -> None:
        self._subscribers: list[Callable[[], object]] = []
        self.is_paused = False  # bots then make only the calls that cannot wait
        self._use(storage)

    @property
    def game(self) -> Game:
        return self.storage.game

    @property
    def is_playable(self) -> bool:
        """False for a stored table that today's rules replay differently."""
        return self.storage.is_playable

    @property
    def pace(self) -> float:
        """The seconds that bots wait after everyone has seen something happen."""
        return self.storage.pace

    @property
    def is_shared(self) -> bool:
        """Whether other processes may be playing it too."""
        return self.storage.poll is not None

    @property
    def file_name(self) -> str:
        """What to call the `saved` game."""
        return f"{self.game.definition.name}-turn-{self.game.turn}.json"

    def view(self, seat: Seat) -> View:
        return self.game.view(seat)

    def number(self, seat: Seat) -> int:
        """The state number that a seat's move must answer. None comes round again after a rewind."""
        return self.game.number(seat) + self.storage.rewinds * NUMBERS_PER_REWIND

    def has_bot(self, seat: int) -> bool:
        return self.storage.bots[seat] is not None

    def record(self) -> Record:
        """The match as a saved game, with who played each seat, and every secret."""
        return with_lineup(to_record(self.game), self.storage.bots)

    def saved(self) -> bytes:
        return record_json(self.record()).encode()

    def subscribe(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call back after every change, whoever made it. Returns the function that stops that."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def close(self) -> None:
        self.storage.close()

    # What players do

    def play(
        self, seat: int, move: Move | str, number: int, note: Note | None = None, seconds: float | None = None
    ) -> None:
        """Make a person's move, which answers state `number` and took them `seconds`."""
        with self._changing() as game:
            is_hurried = seat in range(game.players) and str(move) in game.glance(seat).hurried_moves()
            self._check_turn(seat, self.number(seat) if is_hurried else number)
            self._answer(seat, move, note, "person", seconds)

    def take_back(self, seat: int, number: int) -> None:
        with self._changing() as game:
            self._check_turn(seat, number)
            game.take_back(seat)

    def always_use(self, seat: int, card: str, wanted: bool = True) -> None:
        """Have a card answer in every chain where it can, without asking; or stop that."""
        with self._changing() as game:
            name = game.variant.deck[card].name
            cards = [other for other in self.storage.orders[seat] if other != name]
            self.storage.keep_orders(seat, [*cards, name] if wanted else cards)

    def set_pace(self, pace: float) -> None:
        with self._changing():
            self.storage.keep_pace(checked_pace(pace))

    def play_again(self) -> None:
        """Go on to a fresh deal, with the same cards, options, players and pace."""
        old = self.game
        self.move_to(self.storage.for_next_game(Game(old.variant, None, old.start.position, old.names)))

    def move_to(self, storage: Storage) -> None:
        """Go on to another game. Subscribers come along."""
        self.storage.close()
        self._use(storage)
        self._announce()

    # What happens by itself

    def tick(self) -> bool:
        """Catch up with others, or else make the moves that are due. True if anything changed."""
        # Others' moves are shown before any bot starts to think.
        return self.refresh() or self.let_bots_move()

    def until_tick(self) -> float | None:
        """The seconds after which `tick` may have work, or None if it has none until the next change."""
        if self.is_shared:
            return self.storage.poll
        return self._pause_left() if self._awaits_bots() and self.storage.bots_are_free() else None

    def refresh(self) -> bool:
        """Catch up with the storage, and say whether there was anything to catch up with."""
        if changed := self.storage.refresh():
            self._announce()
        return changed

    def let_bots_move(self, paced: bool = True) -> bool:
        """Make bots' moves and standing orders that are due, until there is something new to see.

        Any page may call this at any time. One takes the turn, and thinks with the storage unlocked.
        """
        first = self.storage.revision
        if self._awaits_bots():
            self.hurry_bots()
            if not (paced and self._pause_left()) and self.storage.take_bots_turn():
                self.storage.end_bots_turn(rested=self._play_stint(paced))
        return self.storage.revision != first

    def hurry_bots(self) -> None:
        """Make the calls that do not wait for the pace, or people could always catch a bot out."""
        while self._hurried != self.storage.revision and self.is_playable and self.game.definition.at_once:
            self._hurried = self.storage.revision
            if self.storage.may_move_bots() and (chosen := self._seating().hurried_move(self.game)):
                self._make(*chosen, "bot")

    def _play_stint(self, paced: bool) -> bool:
        """True if it ends because the bots choose to do nothing more."""
        deadline = time.monotonic() + BOTS_STINT
        while not (paced and self._pause_left()):
            standing = self._standing_move(self.game)
            if (chosen := standing or self._seating().next_move(self.game)) is None:
                return True
            is_made = self._make(*chosen, "always" if standing else "bot")
            self.hurry_bots()
            if not is_made or time.monotonic() > deadline:
                break
        return False

    def _make(self, seat: int, move: Move, by: str) -> bool:
        """Keep a move that was chosen with the storage unlocked, unless the table has moved on."""
        asked = self._situation(seat)
        try:
            with self._changing():
                if asked != self._situation(seat):
                    raise StaleMove
                self._answer(seat, move, None, by, None)
        except StaleMove:
            return False
        return True

    def _situation(self, seat: int) -> object:
        return self.number(seat), self.storage.bots[seat], self.storage.orders[seat]

    def _awaits_bots(self) -> bool:
        if self.is_paused or not self.is_playable or not self.storage.may_move_bots():
            return False
        game = self.game
        seats = {asked.seat for asked in game.decisions} | {move.by for move in game.side_moves}
        return any(seat is not None and self.has_bot(seat) for seat in seats) or bool(
            self._standing_move(game)
        )

    def _pause_left(self) -> float:
        # abs(), so that a clock that was set back holds nobody up.
        return max(0.0, self.pace - abs(time.time() - self.storage.last_shown()))

    def _seating(self) -> Seating:
        # Seeded by the position, so that it makes no difference which page asks, or where the game is kept.
        game = self.game
        return Seating(game.variant, self.storage.bots, stable_hash(game.seed, len(game.steps)))

    def _standing_move(self, game: Game) -> tuple[int, Move] | None:
        for asked in game.decisions:
            orders = () if self.has_bot(asked.seat) else self.storage.orders[asked.seat]
            if orders and (move := standing_move(game.glance(asked.seat), orders)):
                return asked.seat, move
        return None

    # Making changes

    def _use(self, storage: Storage) -> None:
        self.storage = storage
        storage.announce = self._announce
        self._hurried = -1

    def _announce(self) -> None:
        for callback in self._subscribers.copy():
            callback()

    @contextmanager
    def _changing(self) -> Iterator[Game]:
        revision = self.storage.revision
        try:
            with self.storage.changing() as game:
                yield game
        finally:
            if self.storage.revision != revision:  # even a refused change may have caught up with others
                self._announce()

    def _check_turn(self, seat: int, number: int) -> None:
        if seat not in range(self.game.players) or self.has_bot(seat):
            raise IllegalMove("A bot is playing this seat.")
        if number != self.number(seat):
            raise StaleMove

    def _answer(self, seat: int, move: Move | str, note: Note | None, by: str, seconds: float | None) -> None:
        game = self.game
        asked, turn = game.decision_for(seat), game.turn
        game.play(move, seat=seat, note=note)
        made = next(
            step[1] for step in reversed(game.steps) if not isinstance(step, Redeal) and step[0] == seat
        )
        kind = asked.kind if asked and made.by is None else "side move"
        self.storage.keep_answer(Answer(seat, turn, kind, str(made), by, seconds))


def checked_pace(pace: float) -> float:
    if not is_within(pace, 0, SLOWEST_PACE):
        raise SetupError(f"The pace is a pause of 0 to {SLOWEST_PACE} seconds.")
    return float(pace)
