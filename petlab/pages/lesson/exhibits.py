"""Tools that a lesson opens on a click, so that a whole room does not load them at once."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from petlab.course.work import Work
from petlab.display.lesson_figures import Figure
from petlab.display.templating import render
from petlab.engine import Deck, DeckError, GameDefinition
from petlab.pages.lesson.parts import WorkPage
from petlab.pages.page import Page
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelve, shelved

if TYPE_CHECKING:
    from petlab.pages.balance.page import BalancePage
    from petlab.pages.workshop.page import WorkshopPage

DEALS = 300


class ExhibitPage(Page):
    """A figure that shows when the student asks for it."""

    def __init__(self, window: Window, title: str, figure: Callable[[], Figure]) -> None:
        super().__init__(window)
        self.title, self._make = title, figure
        self._made: Figure | None = None
        self.redraw()

    def draw(self) -> str:
        figure = self.figure("exhibit", self._made)
        return render("pages/lesson/exhibit.html.j2", title=self.title, figure=figure, notice=self.notice)

    def act_show(self, click: Click) -> None:
        self._made = self._made or self._make()


class BenchPage(WorkPage):
    """The card workshop and the balance lab, sharing a deck. The lab starts with these `rules`."""

    kind = "bench"

    def __init__(
        self, window: Window, work: Work, game: GameDefinition, players: int, rules: Mapping[str, object]
    ) -> None:
        super().__init__(window, "bench", work)
        self._game, self.step = game, ""
        self._players, self._rules = players, rules
        self.workshop: WorkshopPage | None = None
        self.lab: BalancePage | None = None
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
        return render(
            "pages/lesson/bench.html.j2", step=self.step, tool=self.region(self.step), notice=self.notice
        )

    def act_design(self, click: Click) -> None:
        from petlab.pages.lesson.workshop import BenchWorkshop

        if self.workshop is None:
            self.workshop = self.open_inner(
                "design", lambda window: BenchWorkshop(window, self._game, self.deck)
            )
        self.step = "design"

    def act_test(self, click: Click) -> None:
        from petlab.pages.balance.page import BalancePage

        deck, stock = self.deck, self._game.stock
        if deck.game != stock.game:
            raise DeckError(f"This lesson tests cards for {self._game.title}. Choose it in the workshop.")
        own = [card.name for card in deck if card.name not in stock or not card.plays_like(stock[card.name])]
        if not own:
            raise DeckError("There is no card of yours to test yet. Design one, and press “Keep it”.")
        if self.lab is None or deck != self._weighed:
            self.lab = self.open_inner("test", lambda window: BalancePage(window, self._game, deck))
            self.lab.ask("worth", self._rules, card=own[-1], players=self._players, games=DEALS, workers=1)
            self._weighed = deck
        self.step = "test"

    def inner_changed(self) -> None:
        """Keep the workshop's deck with the student's answers."""
        kept = self.entries.forms.get(self.name, {}).get("deck", self._game.stock.digest)
        if self.work.key and self.deck.game == self._game.name and self.deck.digest != kept:
            with self.changing(), self.keeping() as entries:
                entries.forms[self.name] = {"deck": shelve(self.deck)}
        super().inner_changed()
