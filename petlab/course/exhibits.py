"""Tools that a lesson opens on a click, so that a whole room does not load them at once."""

from collections.abc import Callable
from contextlib import suppress

import ipywidgets

from petlab.course.pages import WorkPage
from petlab.course.work import Work
from petlab.display.lesson_figures import Figure
from petlab.display.templating import render
from petlab.engine import Deck, DeckError, GameDefinition
from petlab.playtest import visit
from petlab.playtest.shelf import shelve, shelved
from petlab.widgets.balance_lab import BalanceLab
from petlab.widgets.page import Page
from petlab.widgets.plot import Plot
from petlab.widgets.screen import Click
from petlab.widgets.workshop import Workshop

DEALS = 300


class Exhibit(Page):
    """A figure that shows when the student asks for it."""

    def __init__(self, title: str, figure: Callable[[], Figure]) -> None:
        super().__init__()
        self.title, self.figure = title, figure
        self.plot: Plot | None = None
        self.redraw()

    def draw(self) -> str:
        return render("lesson_exhibit.html.j2", title=self.title, shown=bool(self.plot), notice=self.notice)

    def act_show(self, click: Click) -> None:
        self.plot = self.plot or Plot(self.figure())
        self.children = [self.screen, self.plot]


class _Workshop(Workshop):
    @property
    def home(self) -> None:
        """No way out in the middle of a lesson."""

    def _links(self) -> list[tuple[str, str, str]]:
        return [("#bench", "Up to the next step", "⬆️")]


class _Lab(BalanceLab):
    @property
    def home(self) -> None:
        """No way out in the middle of a lesson."""


class Bench(WorkPage):
    """The card workshop and the balance lab, sharing a deck. The lab starts with these `rules`."""

    def __init__(self, work: Work, game: GameDefinition, players: int, **rules: object) -> None:
        super().__init__("bench", work)
        self._game, self.step = game, ""
        self._settings = {"players": str(players), "games": str(DEALS), "workers": "1"}
        self._settings |= {f"option:{name}": str(value) for name, value in rules.items()}
        self.workshop: Workshop | None = None
        self.lab: BalanceLab | None = None
        self._weighed: Deck | None = None
        self.redraw()

    @property
    def deck(self) -> Deck:
        if self.workshop:
            return self.workshop.deck
        with suppress(DeckError):  # the address may come from another server
            return shelved(self._game, self.entries.forms.get(self.name, {}).get("deck"))
        return self._game.stock

    def draw(self) -> str:
        return render("lesson_bench.html.j2", step=self.step, notice=self.notice)

    def act_design(self, click: Click) -> None:
        if self.workshop is None:
            self.workshop = _Workshop(self._game, self.deck)
            self._share_address(self.workshop)
        self._show("design", self.workshop)

    def act_test(self, click: Click) -> None:
        deck, stock = self.deck, self._game.stock
        if deck.game != stock.game:
            raise DeckError(f"This lesson tests cards for {self._game.title}. Choose it in the workshop.")
        own = [card.name for card in deck if card.name not in stock or not card.plays_like(stock[card.name])]
        if not own:
            raise DeckError("There is no card of yours to test yet. Design one, and press “Keep it”.")
        if self.lab is None or deck != self._weighed:
            if self.lab:
                self.lab.close()
            self.lab, self._weighed = _Lab(self._game, deck), deck
            self._share_address(self.lab)
            with self.lab.changing():
                self.lab.form.asked = "worth"
                self.lab.form.typed |= self._settings | {"card": own[-1]}
        self._show("test", self.lab)

    def _show(self, step: str, tool: ipywidgets.Widget) -> None:
        self.step, self.children = step, [self.screen, tool]

    def _share_address(self, tool: Page) -> None:
        # A tool would put its own page in the address, where the lesson keeps the student's answers.
        tool.remember = lambda address: self._keep_deck()

    def _keep_deck(self) -> None:
        if visit.is_served() and self.deck.game == self._game.name:
            self.entries.forms[self.name] = {"deck": shelve(self.deck)}
            self.keep()
