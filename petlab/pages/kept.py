"""A page whose work is stored as it changes, comes back from its address, and is listed under My work."""

import json
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from petlab.engine.errors import PetlabError, SaveError
from petlab.pages.page import Page, logger
from petlab.pages.window import Click, Window
from petlab.playtest.work import Piece, Shelf, ShelfWork, digest_of


class KeptPage(Page):
    """Subclass this with `page_name` and `work`. Before each drawing, work that has changed is stored.

    A page that follows its address opens with `reopen`. Whenever it starts on something else, such as a
    fresh deal or an example, it calls `begin_work`: that is stored only once it differs, as a new piece.
    A page inside another page stores nothing, and one that code set up stores nothing until it is clicked.
    """

    page_name: ClassVar[str]  # the dashboard that opens this work

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.shelf = Shelf(self.visit)
        self.piece: Piece | None = None  # the work's label, once it is stored
        self._settled: str | None = None  # the digest of the work as it began, or as it was last stored
        self._has_address = self._was_clicked = False
        self._remembered: Mapping[str, object] | None = None

    def work(self) -> ShelfWork | None:
        """What there is to keep. None leaves the shelf as it is."""
        raise NotImplementedError

    def address(self) -> Mapping[str, object]:
        """More for a reload to know, which is not work: the game, the open tab, the step that is shown."""
        return {}

    @classmethod
    def as_file(cls, content: Any) -> tuple[str, bytes]:
        """The suffix and bytes of stored work, as My work's Download gives it."""
        return "json", json.dumps(content, indent=1).encode()

    def reopen(self, restore: Callable[[Any], object]) -> bool:
        """Own the address. If it names work, hand its content to `restore`. False if nothing was restored."""
        self._has_address = True
        return "work" in self.visit.query and self.open_piece(self.visit.query["work"], restore)

    def open_piece(self, piece_id: str, restore: Callable[[Any], object]) -> bool:
        """Go on with a piece of the shelf. If it cannot be opened, the notice says why."""
        try:
            piece, content = self.shelf.read(piece_id)
            if piece.page != self.page_name:
                raise SaveError("This address names work of another page. Open it from My work.")
            restore(content)
        except PetlabError as error:
            self.notice = str(error)
            return False
        except (ValueError, LookupError, TypeError, AttributeError):
            logger.exception("Stored work could not be opened")
            self.notice = "That work's file is damaged, or was written by a newer petlab."
            return False
        self.begin_work(piece)
        return True

    def begin_work(self, piece: Piece | None = None) -> None:
        """What the page holds now is a starting point. A change makes a new piece, or goes into `piece`."""
        work = None if self.window.is_inner else self.work()
        self.piece, self._settled = piece, digest_of(work and work.content)

    def keep_work(self) -> None:
        """Store the work if it has changed. A failure is said, and the next drawing tries again."""
        if self._settled is None or self.window.is_inner or not (self._has_address or self._was_clicked):
            return
        try:
            if (work := self.work()) and (digest := digest_of(work.content)) != self._settled:
                last, self.piece = self.piece, self.shelf.keep(self.page_name, work, self.piece)
                self._settled = digest
                if last and last.id != self.piece.id:
                    self._say(f"Another tab changed this too. Both are kept; yours is “{self.piece.name}”.")
            if self._has_address:
                self._keep_address({**self.address(), "work": self.piece and self.piece.id})
        except PetlabError as error:
            self._say(f"Your latest change is on this page only, and a reload would lose it. {error}")

    def handle(self, click: Click) -> None:
        self._was_clicked = True
        super().handle(click)

    def redraw(self) -> None:
        with self.lock:
            if not self._is_changing:
                self.keep_work()
            super().redraw()

    def _keep_address(self, params: Mapping[str, object]) -> None:
        if params != self._remembered:
            self._remembered = params
            self.remember(**params)

    def _say(self, words: str) -> None:
        if words not in self.notice:
            self.notice = f"{self.notice}\n{words}".strip()
