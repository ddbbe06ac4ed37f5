"""What a seat sees of a table, wherever the game is kept. It is given views, and never the game."""

from typing import Any

from petlab.display.rules_page import rules_page
from petlab.display.scene import Scene, Spots
from petlab.display.templating import render
from petlab.engine import View
from petlab.playtest.match import StaleMove
from petlab.widgets.page import Page
from petlab.widgets.screen import Click


class TableFace(Page):
    """Subclasses say where views come from and where moves go."""

    template = "table.html.j2"

    def __init__(self) -> None:
        super().__init__()
        self._panel = ""
        self._explained = ""
        self._plot: Any = None
        self._answered: tuple[int, str] | None = None
        self.forget_drawings()

    def view(self) -> View:
        raise NotImplementedError

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        raise NotImplementedError

    def take_back(self, seat: int, number: int) -> None:
        raise NotImplementedError

    def number(self, view: View) -> int:
        """The state number that the page shows, and that its clicks must answer."""
        return view.number

    def is_live(self, view: View) -> bool:
        """Whether the view's moves may be made from this page."""
        return True

    def context(self, view: View) -> dict[str, Any]:
        """More names for the template."""
        return {}

    def forget_drawings(self) -> None:
        """Start afresh, so that another game or another seat's view is not all lit up as changed."""
        self._spots: Spots | None = None
        self._before: Spots | None = None
        self._events_drawn = 0
        self._fresh: int | None = None

    def draw(self) -> str:
        view = self.view()
        self.definition = definition = view.variant.definition
        if len(view.events) != self._events_drawn:
            self._before = self._spots
            self._fresh = self._events_drawn or None
            self._events_drawn = len(view.events)
        scene = Scene(view, self._before, live=self.is_live(view))
        self._spots = scene.spots
        return render(
            self.template,
            definition,
            view=view,
            number=self.number(view),
            scene=scene,
            home=self.home,
            notice=self.notice,
            fresh=self._fresh,
            newcomer=view.turn <= 2 * view.players and len(view.events) < 150,
            explained=view.cards.get(self._explained),
            panel=self._panel,
            panel_html=self.draw_panel(self._panel, view),
            **self.context(view),
        )

    def draw_panel(self, panel: str, view: View) -> str:
        """What takes the board's place while a panel is open."""
        if panel == "chain":
            return self._draw_chain(view)
        self.children = [self.screen]
        return rules_page(view.variant) if panel == "rules" else ""

    def act_move(self, click: Click) -> None:
        if self._answered == (click.number, click.value) and click.number != self.number(self.view()):
            return  # the second half of a double click
        view = self.view()
        if click.number != self.number(view) and click.value not in view.hurried_moves():
            raise StaleMove
        if isinstance(view.seat, int):
            self._explained = ""
            reaction = click.ms if view.decision and view.decision.timed else None
            self.submit(view.seat, click.value, reaction, click.number)
            self._answered = click.number, click.value

    def act_take_back(self, click: Click) -> None:
        if isinstance(seat := self._current(click).seat, int):
            self.take_back(seat, click.number)

    def act_about(self, click: Click) -> None:
        self._explained = "" if click.value == self._explained else click.value

    def act_panel(self, click: Click) -> None:
        self._panel = "" if click.value == self._panel else click.value

    def _current(self, click: Click) -> View:
        view = self.view()
        if click.number != self.number(view):
            raise StaleMove
        return view

    def _draw_chain(self, view: View) -> str:
        # Imported here, as networkx would double the time that the page takes to open.
        from petlab.analysis.reactions import reaction_graph
        from petlab.display.graphs import chain_figure
        from petlab.widgets.plot import Plot

        graph = reaction_graph(view, chain="last")
        self._plot = self._plot or Plot()
        self._plot.show(chain_figure(graph))
        self.children = [self.screen, self._plot] if graph else [self.screen]
        return render("last_chain.html.j2", view.variant.definition, graph=graph)
