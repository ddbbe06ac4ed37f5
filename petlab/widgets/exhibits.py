"""Tools that a lesson opens on a click, so that a whole room does not load them at once."""

from collections.abc import Callable

from petlab.course.work import Work
from petlab.display.lesson_figures import Figure
from petlab.engine import GameDefinition
from petlab.pages.lesson.exhibits import BenchPage, ExhibitPage
from petlab.widgets.page_widget import PageWidget


class Exhibit(PageWidget[ExhibitPage]):
    """A figure that shows when the student asks for it."""

    def __init__(self, title: str, figure: Callable[[], Figure]) -> None:
        super().__init__(lambda window: ExhibitPage(window, title, figure))


class Bench(PageWidget[BenchPage]):
    """The card workshop and the balance lab, sharing a deck. The lab starts with these `rules`."""

    def __init__(self, work: Work, game: GameDefinition, players: int, **rules: object) -> None:
        super().__init__(lambda window: BenchPage(window, work, game, players, rules))
