"""A match in the store, which several pages share and a host looks after."""

from petlab.bots.choosing import find_bot
from petlab.engine.errors import IllegalMove, PetlabError, SetupError
from petlab.engine.game import MAX_NAME, Game
from petlab.engine.playout import Redeal
from petlab.engine.record import Record, to_record
from petlab.engine.words import LETTERS
from petlab.playtest.match import Match, StaleMove
from petlab.playtest.store import NO_SUCH_TABLE, Store, TableRow, checked_name, records, seat_rows
from petlab.playtest.store.sqlite_storage import SqliteStorage

__all__ = ["MAX_CLASS_TABLES", "SharedGame", "StaleMove", "join_class"]

MAX_CLASS_TABLES = 40  # in play at once


class SharedGame(Match):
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

    storage: SqliteStorage

    def __init__(self, store: Store, table: int) -> None:
        super().__init__(SqliteStorage(store, table))
        self.store = store

    @property
    def id(self) -> int:
        return self.storage.id

    @property
    def table(self) -> TableRow:
        return self.storage.table

    @property
    def file_name(self) -> str:
        return f"{self.table.game}-table-{self.id}.json"

    def replay(self) -> Game:
        """A copy to step through, with every secret in it."""
        if self.storage.replayed is None:
            raise PetlabError(f"This table cannot be replayed, but it can be read. {self.storage.trouble}")
        return self.storage.replayed.copy()

    def record(self) -> Record:
        game = self.storage.replayed
        record = self.store.record(self.id) if game is None else to_record(game)
        return records.with_players(self.store, self.id, record)

    def arrive(self, seat: int, name: str, owner: str | None = None, look: str = "") -> None:
        """Give a seat its player's name and look, and note their browser. A second tab finds it named."""
        name = checked_name(name)
        with self._changing():
            if not self.table.seats[seat].arrived:
                if look and (looks := self.game.definition.looks):
                    chosen = [looks.chosen(self.game.options, other) for other in range(self.game.players)]
                    chosen[seat] = look
                    self.storage.keep_looks({looks.option: chosen})
                sitter = seat_rows.read_sitter(self.store, self.id, seat)
                self._seat(seat, sitter._replace(name=name, owner=owner))

    def reseat(self, seat: int, sitter: seat_rows.Sitter) -> None:
        """Put someone else in a seat, or nobody. The game goes on from where it is."""
        with self._changing():
            self._seat(seat, sitter)

    def _seat(self, seat: int, sitter: seat_rows.Sitter) -> None:
        name, names = sitter.name or LETTERS[seat], list(self.game.names)
        taken = {other.casefold() for other in names[:seat] + names[seat + 1 :]}
        names[seat] = f"{name[: MAX_NAME - 4]} ({seat + 1})" if name.casefold() in taken else name
        self.storage.keep_sitter(seat, sitter, names)

    def hand_to(self, seat: int, bot: str | None) -> None:
        """Let a bot play a person's seat, or with None give it back."""
        with self._changing() as game:
            if seat not in range(game.players) or not self.table.seats[seat].is_person:
                raise SetupError("Only a person's seat can change hands.")
            if bot is not None:
                find_bot(bot, game.definition)
            self.storage.keep_bot(seat, bot)

    def rewind(self) -> None:
        """Go back to just before the last move of a seat that a person plays."""
        with self._changing():
            self.storage.keep_rewind(self.last_persons_move()[1])

    def last_persons_move(self) -> tuple[int, Game]:
        """Whose move `rewind` would take back, and the game as it stood before it."""
        for index, step in reversed(list(enumerate(self.game.steps))):
            if isinstance(step, Redeal) or self.has_bot(step[0]):
                continue
            earlier = self.game.at(index)
            if self._standing_move(earlier) is None:  # or it would be made again at once
                return step[0], earlier
        raise IllegalMove("Nobody has made a move to take back.")


def join_class(store: Store, class_id: int, name: str, owner: str | None = None, look: str = "") -> str:
    """Seat someone at the class's first free seat, at a new table if need be. Returns the seat's key."""
    name = checked_name(name)
    game, bots, pace = store.deal_for_class(class_id)
    with store.writing():
        while True:
            for table, seat, key in store.free_seats(class_id):
                if (shared := SharedGame(store, table)).is_playable:
                    shared.arrive(seat, name, owner, look)
                    return key
            if all(link.id != class_id for link in store.classes()):
                raise PetlabError(NO_SUCH_TABLE)
            if store.tables_in_play(class_id) >= MAX_CLASS_TABLES:
                raise PetlabError(
                    f"This class is full, at {MAX_CLASS_TABLES} tables. Ask the host for a link."
                )
            store.open_table(game, bots, pace=pace, class_id=class_id)
