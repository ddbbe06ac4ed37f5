"""My work: what this visitor has made or is playing, to open, rename, copy, download or delete."""

import re
import time
from importlib import import_module
from typing import NamedTuple

from petlab.course.outline import outline
from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.words import listed
from petlab.games import find_game, game_names
from petlab.pages.home import my_lessons
from petlab.pages.page import Page
from petlab.pages.window import Click, Window
from petlab.playtest import unfinished
from petlab.playtest.older_decks import adopt_older_decks
from petlab.playtest.store import TableRow
from petlab.playtest.work import MAX_NAME, Piece, Shelf

FIRST_SHOWN = 12


class Kind(NamedTuple):
    word: str
    art: str
    opened_by: str = ""  # the page's class, which is imported only for a download


KINDS = {
    unfinished.PAGE: Kind("game", "🎲"),
    "stepper": Kind("position", "🔎", "stepper.page:StepperPage"),
    "need-lab": Kind("shop", "🔬", "need_lab.page:NeedLabPage"),
    "workshop": Kind("deck", "🎨", "workshop.page:WorkshopPage"),
    "balance": Kind("result", "⚖️", "balance.page:BalancePage"),
    my_lessons.PAGE: Kind("lesson", "🎓"),
}


class Line(NamedTuple):
    """One line of the list."""

    id: str
    page: str
    game: str
    name: str
    summary: str
    changed: float
    address: str
    is_shared: bool = False  # a table with testers at it
    acts: tuple[str, ...] = ("renaming", "copy", "download", "deleting")


class MyWorkPage(Page):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._shelf, self._games = Shelf(self.visit), unfinished.UnfinishedGames(self.visit)
        self._kind = self._search = self._done = ""
        self._shows_all = False
        self._asking = ("", "")  # "rename" or "delete", and of which line
        self._focus = ""  # the line that was last acted on
        with self.changing():
            if self.visit.is_host:
                adopt_older_decks(self._shelf)

    def lines(self) -> list[Line]:
        """The newest first. Trouble with the store still leaves the shelf's lines."""
        lines = [self._piece_line(piece) for piece in self._shelf.pieces() if _is_listed(piece)]
        try:
            lines += [self._table_line(table, name) for table, name in self._games.listed()]
            lines += [self._lesson_line(*begun) for begun in my_lessons.begun_lessons(self.visit).items()]
        except PetlabError as error:
            self.notice = self.notice or str(error)
        return sorted(lines, key=lambda line: -line.changed)

    def draw(self) -> str:
        every, words = self.lines(), self._search.casefold().split()
        counts = {page: count for page in KINDS if (count := sum(line.page == page for line in every))}
        kind = self._kind if self._kind in counts else ""
        found = [
            line
            for line in every
            if kind in ("", line.page)
            and all(word in f"{line.name} {line.summary} {line.game}".casefold() for word in words)
        ]
        return render(
            "pages/home/my_work.html.j2",
            notice=self.notice,
            done=self._done,
            lines=found if self._shows_all else found[:FIRST_SHOWN],
            found=len(found),
            counts=counts,
            kinds=KINDS,
            kind=kind,
            search=self._search if self._search or len(every) > FIRST_SHOWN else None,
            asking=self._asking,
            focus=self._focus,
            arts={name: find_game(name).art for name in game_names()},
            unreadable=[path.name for path in self._shelf.unreadable()],
            max_name=MAX_NAME,
            now=time.time(),
        )

    def before_act(self, click: Click) -> None:
        self._done = self._focus = ""

    def act_kind(self, click: Click) -> None:
        self._kind = click.value

    def act_search(self, click: Click) -> None:
        self._search = click.value[:MAX_NAME]

    def act_all(self, click: Click) -> None:
        self._shows_all = True

    def act_renaming(self, click: Click) -> None:
        self._asking = "rename", click.value

    def act_deleting(self, click: Click) -> None:
        self._asking = "delete", click.value

    def act_cancel(self, click: Click) -> None:
        self._asking, self._focus = ("", ""), click.value

    def act_rename(self, click: Click) -> None:
        line = self._line(click)
        keeper = self._games if line.page == unfinished.PAGE else self._shelf
        keeper.rename(line.id, click.fields.get("name", ""))
        self.act_cancel(click)

    def act_copy(self, click: Click) -> None:
        line = self._line(click)
        is_game = line.page == unfinished.PAGE
        self._focus = self._games.copy(line.id) if is_game else self._shelf.copy(line.id).id
        self._done = f"Copied “{line.name}”."

    def act_download(self, click: Click) -> None:
        line = self._line(click)
        if line.page == my_lessons.PAGE:
            self.window.download(*my_lessons.begun_lessons(self.visit)[line.id].as_file())
            return
        if line.page == unfinished.PAGE:
            suffix, content = "json", self._games.saved(line.id)
        else:
            module, _, name = KINDS[line.page].opened_by.partition(":")
            page = getattr(import_module(f"petlab.pages.{module}"), name)
            suffix, content = page.as_file(self._shelf.read(line.id)[1])
        stem = "-".join(re.findall(r"\w+", line.name)) or KINDS[line.page].word
        self.window.download(f"{stem}.{suffix}", content)

    def act_delete(self, click: Click) -> None:
        line = self._line(click)
        if line.page == my_lessons.PAGE:
            my_lessons.begun_lessons(self.visit)[line.id].delete()
        else:
            (self._games if line.page == unfinished.PAGE else self._shelf).delete(line.id)
        self._asking, self._done = ("", ""), f"Deleted “{line.name}”."

    def _line(self, click: Click) -> Line:
        for line in self.lines():
            if line.id == click.value:
                return line
        raise PetlabError("That is no longer among your work.")

    def _piece_line(self, piece: Piece) -> Line:
        address = self.visit.link(piece.page, work=piece.id)
        return Line(piece.id, piece.page, piece.game, piece.name, piece.summary, piece.changed, address)

    def _lesson_line(self, key: str, begun: my_lessons.BegunLesson) -> Line:
        lesson, student = outline(begun.row.lesson), begun.student
        address = self.visit.link(my_lessons.PAGE, code=student.code, lesson=lesson.number)
        if self.visit.is_published:
            address = self.visit.link(lesson.page)
        line = Line(key, my_lessons.PAGE, "", lesson.title, begun.summary, begun.row.changed, address)
        return line._replace(acts=("download",) if student.classroom_id else ("download", "deleting"))

    def _table_line(self, table: TableRow, name: str) -> Line:
        is_shared = table.screen_key is None
        turn = find_game(table.game).turn_name if table.game in game_names() else "Turn"
        summary = f"{turn} {table.turn}, with {listed(seat.name for seat in table.seats)}"
        return Line(
            table.watch_key,
            unfinished.PAGE,
            table.game,
            name,
            f"Playtest table {table.id}. {summary}" if is_shared else summary,
            table.moved,
            self.visit.link("table" if is_shared else "play", key=table.screen_key or table.watch_key),
            is_shared,
        )


def _is_listed(piece: Piece) -> bool:
    return piece.page in KINDS and piece.page != unfinished.PAGE
