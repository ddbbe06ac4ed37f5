"""What every petlab widget shares: a screen, acts that answer clicks, a timer, and errors that show."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import ipywidgets

from petlab.engine import GameDefinition
from petlab.engine.errors import PetlabError
from petlab.playtest import visit
from petlab.widgets.screen import Click, Screen

logger = logging.getLogger("petlab")

FAULT = "Something went wrong inside petlab. The log has the details."


class Page(ipywidgets.VBox):
    """Subclass this with `draw`, and a method `act_NAME(click)` for each `data-act` in the template."""

    def __init__(self) -> None:
        self.screen = Screen(self.handle)
        # Keeps an address for a reload. A page that holds this one puts its own function here.
        self.remember: Callable[[str], None] = self.screen.remember
        self.definition: GameDefinition | None = None
        self.notice = ""
        self.is_changing = False
        # JupyterLab may deliver clicks on another thread than the one that the timer runs on.
        self._lock = threading.RLock()
        self._timer: object = None
        super().__init__([self.screen], layout={"width": "100%", "overflow": "visible"})

    @property
    def home(self) -> str | None:
        """The link to the home page, where there is one that this visitor may open."""
        return visit.link("home") if visit.is_served() and visit.can_open("home") else None

    def draw(self) -> str:
        raise NotImplementedError

    def redraw(self) -> None:
        self.screen.show(self.draw(), self.definition)

    def handle(self, click: Click) -> None:
        act = getattr(self, f"act_{click.act}", None)
        if act is None:
            return
        with self.changing():
            self.notice = ""
            if click.too_big is not None:
                raise PetlabError(f"That file is too large: the limit is {click.too_big // 10**6} MB.")
            act(click)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Redraw afterwards, and show any error: one raised in a callback would show nowhere."""
        with self._lock:
            self.is_changing = True
            try:
                yield
            except PetlabError as error:
                self.notice = str(error)
            except Exception:
                logger.exception("A petlab page failed")
                self.notice = FAULT
            finally:
                self.is_changing = False
            try:
                self.redraw()
            except Exception:
                logger.exception("A petlab page could not be drawn")
                self.screen.show(f'<div role="alert" class="pl-notice">{FAULT}</div>')

    def later(self, seconds: float, action: Callable[[], None]) -> bool:
        """Do something after a pause, in place of whatever was waiting. False where no kernel keeps time."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return False
        self._timer = mine = object()

        def ring() -> None:
            if self._timer is mine:
                with self.changing():
                    action()

        loop.call_later(seconds, ring)
        return True

    def cancel_later(self) -> None:
        self._timer = None

    def close(self) -> None:
        self.cancel_later()
        super().close()


def side_by_side(*columns: tuple[str, Sequence[ipywidgets.Widget]]) -> ipywidgets.HBox:
    """Columns of widgets, each with its CSS `flex`. On a narrow page they stand one under another."""
    boxes = [
        ipywidgets.VBox(list(widgets), layout={"flex": flex, "min_width": "0", "overflow": "visible"})
        for flex, widgets in columns
    ]
    layout = {"flex_flow": "row wrap", "grid_gap": "12px", "align_items": "flex-start", "overflow": "visible"}
    return ipywidgets.HBox(boxes, layout=layout)


def whole_number(text: str, what: str, within: range) -> int:
    """Read a number that came from the browser."""
    try:
        if (number := int(text.strip()[:80])) in within:
            return number
    except ValueError:
        pass
    raise PetlabError(f"{what} must be a whole number from {within.start} to {within.stop - 1}.")
