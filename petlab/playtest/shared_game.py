"""One table's game, kept in step with the store. Every page that is open on the table has its own."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from petlab.bots.choosing import find_bot, named_bots, usual_bot
from petlab.bots.seating import Seating
from petlab.engine import Move
from petlab.engine.chance import stable_hash
from petlab.engine.decisions import Note
from petlab.engine.errors import IllegalMove, PetlabError, SaveError, SetupError
from petlab.engine.game import MAX_NAME, Game
from petlab.engine.playout import Redeal, Step, shared_start
from petlab.engine.record import StoredStep, from_record, replay_step, store_step, to_json
from petlab.engine.views import Seat
from petlab.games import find_game
from petlab.playtest import records
from petlab.playtest.standing import standing_move
from petlab.playtest.store import MAX_CLASS_TABLES, NO_SUCH_TABLE, Store, TableRow, checked_name

NUMBERS_PER_REWIND = 1_000_000
BOTS_LEASE = 10.0  # seconds after which a page that took the bots' turn is given up for dead
BOTS_STINT = 0.25  # seconds after which it goes back to its own visitor


class StaleMove(IllegalMove):
    def __init__(self) -> None:
        super().__init__("The table changed just before that click. Have another look.")


class SharedGame:
    """`game` holds only what the store holds. Read it freely, but change it through these methods.

    >>> import petlab
    >>> store = Store()
    >>> table = store.open_table(petlab.new_game("petopolis", players=2), [None, None])
    >>> mine, yours = SharedGame(store, table.id), SharedGame(store, table.id)
    >>> mine.play(0, "collect stones", mine.number(0))
    >>> yours.refresh(), yours.game.decision.seat
    (True, 1)
    >>> store.delete_table(table.id)
    """

    table: TableRow
    _game: Game | None

    def __init__(self, store: Store, table: int) -> None:
        self.store = store
        self.id = table
        self._hurried = -1  # the revision at which bots were last asked for their urgent calls
        self._load()

    @property
    def is_playable(self) -> bool:
        """False for a table that today's rules replay differently. Its transcript can still be read."""
        return self._game is not None and not self._game.divergence

    @property
    def game(self) -> Game:
        if self._game is None or self._game.divergence:
            raise PetlabError("The rules have changed since this table began, so it can only be read.")
        return self._game

    def number(self, seat: Seat) -> int:
        """The state number that a seat's move must answer. None comes round again after a rewind."""
        return self.game.number(seat) + self.table.rewinds * NUMBERS_PER_REWIND

    def replay(self) -> Game:
        """A copy to step through, with every secret in it."""
        if self._game is None:
            raise PetlabError(f"This table cannot be replayed, but it can be read. {self._trouble}")
        return self._game.copy()

    def saved(self) -> bytes:
        """The table as a saved game, with every secret in it."""
        if self._game is None:
            return self.store.record(self.id).model_dump_json(indent=1).encode()
        return to_json(self._game).encode()

    def refresh(self) -> bool:
        """Catch up with the store, and say whether there was anything to catch up with."""
        if self.store.value("SELECT revision FROM tables WHERE id = ?", self.id) == self.table.revision:
            return False
        with self.store.reading():
            table = self.store.table(self.id)
            if self.is_playable and tuple(seat.name for seat in table.seats) == self.game.names:
                # A closing batch, a choice taken back and a rewind all rewrite moves that were known.
                changed = "SELECT min(step) FROM moves WHERE table_id = ? AND revision > ?"
                first = self.store.value(changed, self.id, self.table.revision)
                kept = table.steps if first is None else first
                self._follow(kept, records.read_moves(self.store, self.id, kept))
                self.table = table
            else:
                self._load()
        return True

    # What players do

    def play(
        self, seat: int, move: Move | str, number: int, note: Note | None = None, seconds: float | None = None
    ) -> None:
        """Make a person's move, which answers state `number` and took them `seconds`."""
        with self._changing() as game:
            is_hurried = seat in range(game.players) and str(move) in game.glance(seat).hurried_moves()
            self._check_turn(seat, self.number(seat) if is_hurried else number)
            self._answer(game, seat, move, note, "person", seconds)

    def take_back(self, seat: int, number: int) -> None:
        with self._changing() as game:
            self._check_turn(seat, number)
            game.take_back(seat)

    def arrive(self, seat: int, name: str) -> None:
        """Give a seat its player's name. A second tab that tries finds it named already."""
        name = checked_name(name)
        with self._changing() as game:
            if not self.table.seats[seat].arrived:
                names = list(game.names)
                taken = {other.casefold() for other in names[:seat] + names[seat + 1 :]}
                names[seat] = f"{name[: MAX_NAME - 4]} ({seat + 1})" if name.casefold() in taken else name
                self._game = game.renamed(names)
                self._set_seat(seat, "name", names[seat])
                self._set_seat(seat, "arrived", True)

    def always_use(self, seat: int, card: str, wanted: bool = True) -> None:
        """Have a card answer in every chain where it can, without asking; or stop that."""
        with self._changing() as game:
            name = game.variant.deck[card].name
            cards = [other for other in self.table.seats[seat].always if other != name]
            self._set_seat(seat, "always", json.dumps([*cards, name] if wanted else cards))

    def set_pace(self, pace: float) -> None:
        with self._changing():
            self.store.rows("UPDATE tables SET pace = ? WHERE id = ?", pace, self.id)

    # What the host does

    def hand_to(self, seat: int, bot: str | None) -> None:
        """Let a bot play a person's seat, or with None give it back."""
        with self._changing() as game:
            if seat not in range(game.players) or not self.table.seats[seat].is_person:
                raise SetupError("Only a person's seat can change hands.")
            if bot is not None:
                find_bot(bot, game.definition)
            self._set_seat(seat, "bot", bot)

    def rewind(self) -> None:
        """Go back to just before the last move of a seat that a person plays."""
        with self._changing() as game:
            people = {seat.seat for seat in self.table.seats if not seat.bot}
            theirs = [
                index
                for index, step in enumerate(game.steps)
                if not isinstance(step, Redeal) and step[0] in people
            ]
            for index in reversed(theirs):
                self._game = game.at(index)
                if self._standing_move() is None:  # or it would be made again at once
                    break
            else:
                raise IllegalMove("Nobody has made a move to take back.")
            self.store.rows("UPDATE tables SET rewinds = rewinds + 1 WHERE id = ?", self.id)
            self.store.rows("UPDATE flags SET step = min(step, ?) WHERE table_id = ?", index, self.id)

    # What happens by itself

    def let_bots_move(self) -> bool:
        """Make bots' moves and standing orders that are due, until there is something new to see.

        Any page may call this at any time. One takes the turn, and thinks with the store unlocked.
        """
        first = self.table.revision
        if self._awaits_bots():
            self._hurry_bots()
            if self._take_bots_turn():
                rested = self.table.revision if self._play_stint() else -1
                released = "UPDATE tables SET bots_until = 0, bots_rested = ? WHERE id = ?"
                self.store.rows(released, rested, self.id)
        return self.table.revision != first

    def _play_stint(self) -> bool:
        """True if it ends because the bots choose to do nothing more."""
        deadline = time.monotonic() + BOTS_STINT
        while self._is_due():
            standing = self._standing_move()
            if (chosen := standing or self._seating().next_move(self.game)) is None:
                return True
            is_made = self._make(*chosen, "always" if standing else "bot")
            self._hurry_bots()
            if not is_made or time.monotonic() > deadline:
                break
        return False

    def _hurry_bots(self) -> None:
        """Make the calls that do not wait for the pace, or people could always catch a bot out."""
        while self._hurried != self.table.revision and self.game.definition.at_once:
            self._hurried = self.table.revision
            if chosen := self._seating().hurried_move(self.game):
                self._make(*chosen, "bot")

    def _make(self, seat: int, move: Move, by: str) -> bool:
        """Store a move that was chosen with the store unlocked, unless the table has moved on."""
        asked = self.number(seat), self.table.seats[seat]
        try:
            with self._changing() as game:
                if asked != (self.number(seat), self.table.seats[seat]):
                    raise StaleMove
                self._answer(game, seat, move, None, by, None)
        except StaleMove:
            return False
        return True

    def _awaits_bots(self) -> bool:
        if not self.is_playable:
            return False
        seats = {asked.seat for asked in self.game.decisions} | {move.by for move in self.game.side_moves}
        return any(seat.bot for seat in self.table.seats if seat.seat in seats) or bool(self._standing_move())

    def _is_due(self) -> bool:
        # abs(), so that a clock that was set back holds nobody up.
        due = "SELECT abs(? - shown) >= pace FROM tables WHERE id = ?"
        return bool(self.store.value(due, time.time(), self.id))

    def _take_bots_turn(self) -> bool:
        now = time.time()
        free = "id = ? AND revision = ? AND bots_rested != revision AND bots_until NOT BETWEEN ? AND ?"
        values = (self.id, self.table.revision, now, now + 2 * BOTS_LEASE)
        if not self._is_due() or not self.store.rows(f"SELECT 1 FROM tables WHERE {free}", *values):
            return False
        with self.store.writing():
            self.store.rows(f"UPDATE tables SET bots_until = ? WHERE {free}", now + BOTS_LEASE, *values)
            return bool(self.store.value("SELECT changes()"))

    def _seating(self) -> Seating:
        game = self.game
        known, usual = named_bots(game.definition), usual_bot(game.definition)
        bots = [seat.bot and (seat.bot if seat.bot in known else usual) for seat in self.table.seats]
        # Seeded by the position, so that it makes no difference which page asks.
        return Seating(game.variant, bots, stable_hash(game.seed, len(game.steps)))

    def _standing_move(self) -> tuple[int, Move] | None:
        for asked in self.game.decisions:
            seat = self.table.seats[asked.seat]
            if not seat.bot and (move := standing_move(self.game.glance(seat.seat), seat.always)):
                return seat.seat, move
        return None

    # Keeping in step

    def _load(self) -> None:
        with self.store.reading():
            table, record = self.store.table(self.id), self.store.record(self.id)
        self._game = None
        try:
            self._game = from_record(record, find_game(record.game))
        except (SaveError, SetupError) as error:
            self._trouble = str(error)
        self.table = table

    def _follow(self, kept: int, moves: Sequence[StoredStep]) -> None:
        if kept < len(self.game.steps):
            self._game = self.game.at(kept)
        for move in moves:
            replay_step(self.game, move)

    @contextmanager
    def _changing(self) -> Iterator[Game]:
        """Change the newest game under the store's lock. If it cannot be stored, it never happened."""
        self.refresh()  # most of the catching up, before anyone has to wait for it
        before: tuple[Game, list[Step]] | None = None
        try:
            with self.store.writing():
                self.refresh()
                game = self.game
                before, events = (game, game.steps), len(game.events)
                yield game
                kept = shared_start(before[1], self.game.steps)
                told = min(events, len(self.game.events)) if self.game.names == game.names else 0
                records.write_game(self.store, self.id, self.game, kept, told)
                table = self.store.table(self.id)
            self.table = table
        except BaseException:
            if before is not None:
                self._game, steps = before
                kept = shared_start(steps, self.game.steps)
                self._follow(kept, [store_step(step) for step in steps[kept:]])
            raise

    def _check_turn(self, seat: int, number: int) -> None:
        if seat not in range(self.game.players) or self.table.seats[seat].bot:
            raise IllegalMove("A bot is playing this seat.")
        if number != self.number(seat):
            raise StaleMove

    def _answer(
        self, game: Game, seat: int, move: Move | str, note: Note | None, by: str, seconds: float | None
    ) -> None:
        asked, turn, now = game.decision_for(seat), game.turn, time.time()
        game.play(move, seat=seat, note=note)
        made = next(
            step[1] for step in reversed(game.steps) if not isinstance(step, Redeal) and step[0] == seat
        )
        kind = asked.kind if asked and made.by is None else "side move"
        answer = {"seat": seat, "turn": turn, "kind": kind, "move": str(made), "made_by": by}
        self.store.insert("answers", table_id=self.id, **answer, seconds=seconds, at=now)
        self.store.rows("UPDATE tables SET moved = ? WHERE id = ?", now, self.id)

    def _set_seat(self, seat: int, column: str, value: object) -> None:
        self.store.rows(
            f"UPDATE seats SET {column} = ? WHERE table_id = ? AND seat = ?", value, self.id, seat
        )


def join_class(store: Store, class_id: int, name: str) -> str:
    """Seat someone at the class's first free seat, at a new table if need be. Returns the seat's key."""
    name = checked_name(name)
    game, bots, pace = store.deal_for_class(class_id)
    free = """SELECT table_id, seat, key FROM seats JOIN tables ON tables.id = table_id
        WHERE class_id = ? AND winners IS NULL AND NOT arrived AND bot IS NULL ORDER BY table_id, seat"""
    with store.writing():
        while True:
            for table, seat, key in store.rows(free, class_id):
                if (shared := SharedGame(store, table)).is_playable:
                    shared.arrive(seat, name)
                    return str(key)
            link = next((link for link in store.classes() if link.id == class_id), None)
            if link is None:
                raise PetlabError(NO_SUCH_TABLE)
            if link.tables >= MAX_CLASS_TABLES:
                raise PetlabError(
                    f"This class is full, at {MAX_CLASS_TABLES} tables. Ask the host for a link."
                )
            store.open_table(game, bots, pace=pace, class_id=class_id)
