"""One person's unfinished games. They live in the store; the shelf holds only a mark, with a name."""

from functools import cached_property

from petlab.engine.errors import PetlabError
from petlab.playtest.database import FILE
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import NO_SUCH_TABLE, Store, TableRow
from petlab.playtest.visit import Visit, data_folder
from petlab.playtest.work import Piece, Shelf, ShelfWork, checked_title, marked

PAGE = "play"


class UnfinishedGames:
    """The host has every table, and a guest those that their browser started. The id is the watch key."""

    def __init__(self, visit: Visit) -> None:
        self._is_host, self._shelf = visit.is_host, Shelf(visit)

    @cached_property
    def store(self) -> Store:
        return Store()

    def listed(self) -> list[tuple[TableRow, str]]:
        """Each table with its name. The marks of games that have ended go from the shelf."""
        marks = {piece.id: piece for piece in self._shelf.pieces() if piece.page == PAGE}
        if not (data_folder() / FILE).exists():
            return []
        tables = {table.watch_key: table for table in self.store.tables() if table.winners is None}
        for ended in marks.keys() - tables.keys():
            self._shelf.delete(ended)
        return [
            (table, marks[key].name if key in marks else table.label)
            for key, table in tables.items()
            if self._is_host or key in marks
        ]

    def mark(self, table: TableRow, name: str = "") -> Piece:
        return self._shelf.add(PAGE, ShelfWork(None, table.game, table.label), table.watch_key, name)

    def rename(self, key: str, name: str) -> None:
        self.mark(self._find(key)[0], checked_title(name))

    def copy(self, key: str) -> str:
        """The game as it stands, to be played on one screen. Returns its id."""
        table, name = self._find(key)
        game, bots = SharedGame(self.store, table.id).replay(), [seat.bot for seat in table.seats]
        copied = self.store.open_table(game, bots, one_screen=True, pace=table.pace)
        return self.mark(copied, marked(name, "copy")).id

    def saved(self, key: str) -> bytes:
        return SharedGame(self.store, self._find(key)[0].id).saved()

    def delete(self, key: str) -> None:
        self.store.delete_table(self._find(key)[0].id)
        self._shelf.delete(key)

    def _find(self, key: str) -> tuple[TableRow, str]:
        for table, name in self.listed():
            if table.watch_key == key:
                return table, name
        raise PetlabError(NO_SUCH_TABLE)
