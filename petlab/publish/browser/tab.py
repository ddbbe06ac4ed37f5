"""One tab of a visitor's browser: it opens pages, and stands between them and worker.js."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from petlab.display.templating import PACKAGE, render
from petlab.engine import Deck
from petlab.engine.errors import PetlabError
from petlab.engine.record import Record, record_bytes
from petlab.games import find_game, offer_game_file
from petlab.pages.channel import Channel, Message, click_in
from petlab.pages.page import FAULT, Page, logger
from petlab.pages.window import Click, Window
from petlab.playtest.links import MARK, held_by
from petlab.playtest.shelf import shelve
from petlab.playtest.visit import Visit
from petlab.publish.browser.contents import FILE, Contents, open_page


class TabWindow(Window):
    """Collects what its page has to say, until the tab has stored the page's work."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, self._set_alarm)
        self.outbox: list[Message] = []
        self.alarms: dict[int, Callable[[], None]] = {}
        self._numbers = count()

    def download(self, name: str, data: bytes) -> None:
        self.outbox.append(({"download": name}, [data]))

    def offer_link(self, address: str, words: str) -> None:
        self.outbox.append(({"link": address, "words": words}, []))

    def go(self, address: str) -> None:
        self.outbox.append(({"go": address}, []))

    def remember(self, address: str) -> None:
        self.outbox.append(({"address": address}, []))

    def _set_alarm(self, seconds: float, action: Callable[[], None]) -> bool:
        self.alarms[number := next(self._numbers)] = action
        self.outbox.append(({"alarm": number, "seconds": seconds}, []))
        return True


class ProblemPage(Page):
    def __init__(self, window: Window, words: str) -> None:
        super().__init__(window)
        self.words = words
        self.redraw()

    def draw(self) -> str:
        return render("publish/browser/problem.html.j2", home=self.home, notice=self.words)


class Tab:
    def __init__(self, contents: Contents | None = None) -> None:
        self.contents = contents or Contents.model_validate_json((PACKAGE.parent / FILE).read_bytes())
        for file in self.contents.game_files:
            offer_game_file(Path(file))
        self.page: Page | None = None
        self._window = TabWindow(Visit())
        self._channel = Channel()
        self._drawn = self._window.drawing
        self._sent: dict[str, Any] = {}

    def take(self, text: str, file: bytes = b"") -> list[tuple[str, list[bytes]]]:
        """Answer one message, which opens a page, rings an alarm, or comes from screen.js. All are JSON."""
        match content := json.loads(text):
            case {"open": str(name), "query": str(query), "fragment": str(fragment)}:
                self._open(name, dict(parse_qsl(query.removeprefix("?"))), fragment)
            case {"ring": int(number)}:
                self._ring(number)
            case _ if answer := self._channel.answer(content):
                self._window.outbox.append(answer)
            case _ if self.page and (click := click_in(content, [file])):
                self.page.handle(click)
        messages, self._window.outbox = [*self._news(), *self._window.outbox], []
        return [(json.dumps(message), buffers) for message, buffers in messages]

    def _open(self, name: str, query: dict[str, str], fragment: str) -> None:
        if self.page:
            self.page.close()
        self._sent.pop("html", None)
        try:
            self._follow(name, query, held_by(fragment[len(MARK) :]) if fragment.startswith(MARK) else None)
        except PetlabError as error:
            self.page = ProblemPage(self._new_window(name, {}), str(error))
        except Exception:
            logger.exception("A petlab page could not be opened")
            self.page = ProblemPage(self._new_window(name, {}), FAULT)

    def _follow(self, name: str, query: dict[str, str], held: Record | Deck | None) -> None:
        """A deck that comes with the site or the link is shelved. A game opens as its file would."""
        if name == "play" and "scenario" not in query:
            query = self.contents.set_up | query
        for own in self.contents.decks:
            if query.get("deck") == own.digest:
                shelve(Deck.from_rows(own.game, find_game(own.game).sheets, own.rows))
        if held is not None:
            query = {"game": held.game} | ({"deck": shelve(held)} if isinstance(held, Deck) else {})
        self.page = open_page(name, self._new_window(name, query), self.contents)
        if isinstance(held, Record):
            title = f"{find_game(held.game).title}, from a link"
            self.page.handle(Click(act="open", value=title, file=record_bytes(held)))

    def _new_window(self, name: str, query: dict[str, str]) -> Window:
        self._window = TabWindow(Visit(query, name, site_pages=tuple(self.contents.pages)))
        return self._window

    def _ring(self, number: int) -> None:
        try:
            self._window.alarms.pop(number, lambda: None)()
        except Exception:
            logger.exception("A petlab page failed")

    def _news(self) -> list[Message]:
        """Only the last of a message's drawings is seen, and only its new parts are sent."""
        if "html" in self._sent and self._drawn is self._window.drawing:
            return []
        self._drawn = self._window.drawing
        parts = self._channel.parts_of(self._drawn)
        new = {name: part for name, part in parts.items() if self._sent.get(name) != part}
        self._sent = parts
        return [({"drawn": new}, [])] if new else []
