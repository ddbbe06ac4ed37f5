"""What every page shares: acts that answer clicks, regions, a timer, and errors that show."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from markupsafe import Markup

from petlab.display.templating import style_sheets
from petlab.engine import GameDefinition
from petlab.engine.errors import DamagedFile, PetlabError
from petlab.engine.files import MAX_UPLOAD
from petlab.pages.window import Click, Drawing, Window
from petlab.playtest.visit import query_string

logger = logging.getLogger("petlab")

FAULT = "Something went wrong inside petlab. The log has the details."

Inner = TypeVar("Inner", bound="Page")


class Page:
    """Subclass this with `draw`, and a method `act_NAME(click)` for each `data-act` in the template.

    A page gets the shared styles, those in its own folder and its base classes', and its game's.

    >>> class Counter(Page):
    ...     count = 0
    ...     def draw(self):
    ...         return f'<button data-act="add">{self.count}</button>'
    ...     def act_add(self, click):
    ...         self.count += 1
    >>> page = Counter(Window())
    >>> page.handle(Click(act="add"))
    >>> page.html
    '<button data-act="add">1</button>'
    """

    styles: tuple[Path, ...] = ()  # more folders of CSS
    is_for_host = False

    def __init__(self, window: Window) -> None:
        if self.is_for_host and not window.visit.is_host:
            raise PetlabError("Only the host can open this page.")
        self.window, self.visit = window, window.visit
        self.definition: GameDefinition | None = None
        self.notice = ""
        self.is_closed = False
        # JupyterLab may deliver clicks on another thread than the one that the timer runs on.
        self.lock: RLock = window.outer.lock if isinstance(window, Region) else RLock()
        self._is_changing = False
        self._html = ""
        self._figures: dict[str, Any] = {}
        self._inner: dict[str, Page] = {}
        self._waiting: dict[str, object] = {}

    @property
    def html(self) -> str:
        """What is shown now, inner pages included."""
        return self.window.drawing.html

    @property
    def home(self) -> str | None:
        """The link to the home page, where there is one that this visitor may open."""
        is_offered = self.visit.is_served and self.visit.can_open("home") and not self.window.is_inner
        return self.visit.link("home") if is_offered else None

    def draw(self) -> str:
        raise NotImplementedError

    def redraw(self) -> None:
        """Draw now, or at the end of the change that is under way."""
        with self.lock:
            if self._is_changing:
                return
            self._figures, self._is_changing = {}, True
            try:
                self._html = str(self.draw())
            finally:
                self._is_changing = False
            self._send_drawing()

    def handle(self, click: Click) -> None:
        """Answer a click, or pass it to the inner page that it came from."""
        if click.region:
            name, *deeper = click.region
            if (inner := self._inner.get(name)) and _place_of(name) in self._html:
                inner.handle(click.model_copy(update={"region": tuple(deeper)}))
        elif act := getattr(self, f"act_{click.act}", None):
            with self.changing():
                self.notice = ""
                self.before_act(click)
                if click.too_big is not None or len(click.file) > MAX_UPLOAD:
                    names, most = click.value[:500] or "that file", MAX_UPLOAD // 10**6
                    raise PetlabError(f"Too large to take, as the limit is {most} MB: {names}.")
                act(click)

    def before_act(self, click: Click) -> None:
        """What every click on this page does first."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Redraw afterwards, and show any error: one raised in a callback would show nowhere."""
        with self.lock:
            was_changing, self._is_changing = self._is_changing, True
            try:
                yield
            except PetlabError as error:
                self.notice = error.why if isinstance(error, DamagedFile) else str(error)
            except Exception:
                logger.exception("A petlab page failed")
                self.notice = FAULT
            finally:
                self._is_changing = was_changing
            try:
                self.redraw()
            except Exception:
                logger.exception("A petlab page could not be drawn")
                self._html = f'<div role="alert" class="pl-notice">{FAULT}</div>'
                self._send_drawing()

    def remember(self, **params: object) -> None:
        """Have a reload open this page with these parameters. In a notebook the address stays Jupyter's."""
        if self.visit.hides_code:
            token = None if self.visit.is_host else self.visit.token  # so that another device gets in too
            self.window.remember(query_string(params | {"token": token}) or "?")

    def close(self) -> None:
        self.is_closed = True
        self._waiting.clear()
        for name in list(self._inner):
            self.close_inner(name)

    # Regions

    def figure(self, name: str, figure: Any, act: str = "") -> Markup:
        """While drawing: the place of a plotly figure. A click on a point sends its customdata to `act`."""
        if figure is None:
            return Markup()
        self._figures[name] = plain_figure(figure)
        return Markup('<div data-figure="{}" data-point="{}"></div>').format(name, act)

    def open_inner(self, name: str, make: Callable[[Window], Inner]) -> Inner:
        """Open a page inside this one, in place of any of that name. `region` shows it."""
        page = make(Region(self))
        self.close_inner(name)
        self._inner[name] = page
        return page

    def close_inner(self, name: str) -> None:
        if page := self._inner.pop(name, None):
            page.close()

    def region(self, name: str) -> Markup:
        """While drawing: the place of an inner page, which redraws by itself."""
        return Markup(_place_of(name) if name in self._inner else "")

    def inner_changed(self) -> None:
        """An inner page has redrawn."""
        if self._html and not self._is_changing:
            self._send_drawing()

    def _send_drawing(self) -> None:
        html, figures = self._html, dict(self._figures)
        css = style_sheets(self.definition, *self.styles, *_folders_of(type(self).__mro__))
        for name, page in self._inner.items():
            if _place_of(name) in html:
                inner = page.window.drawing
                within = inner.html.replace('<div data-figure="', f'<div data-figure="{name}/')
                html = html.replace(_place_of(name), f'<div data-region="{name}">{within}</div>')
                figures |= {f"{name}/{key}": figure for key, figure in inner.figures.items()}
                css += inner.css
        self.window.show(Drawing(html, tuple(dict.fromkeys(css)), figures))

    # Time

    def later(self, seconds: float, action: Callable[[], object], name: str = "") -> bool:
        """Change something after a pause, in place of what waited under that name. False with no timer."""
        self._waiting[name] = mine = object()

        def ring() -> None:
            if self._waiting.get(name) is mine:
                with self.changing():
                    action()

        return not self.is_closed and self.window.timer(seconds, ring)

    def cancel_later(self, name: str = "") -> None:
        self._waiting.pop(name, None)


class Region(Window):
    """The window of an inner page. The address stays the outer page's, so `remember` only notes it."""

    is_inner = True

    def __init__(self, outer: Page) -> None:
        super().__init__(outer.visit, outer.window.timer)
        self.outer = outer

    def show(self, drawing: Drawing) -> None:
        super().show(drawing)
        self.outer.inner_changed()

    def download(self, name: str, data: bytes) -> None:
        self.outer.window.download(name, data)

    def offer_link(self, address: str, words: str) -> None:
        self.outer.window.offer_link(address, words)

    def go(self, address: str) -> None:
        self.outer.window.go(address)


def plain_figure(figure: Any) -> dict[str, Any]:
    """A copy of a `go.Figure` or a dict, made of JSON's types alone."""
    try:
        text = json.dumps(figure, allow_nan=False)  # spares the kernel plotly's import
    except (TypeError, ValueError):
        from plotly.io.json import to_json_plotly

        text = to_json_plotly(figure)
    return dict(json.loads(text))


def _place_of(name: str) -> str:
    return f"<!--region {name}-->"  # escaped text cannot spell this


@cache
def _folders_of(lineage: tuple[type, ...]) -> tuple[Path, ...]:
    modules = [base.__module__ for base in reversed(lineage) if base.__module__.startswith("petlab.")]
    return tuple(dict.fromkeys(Path(str(sys.modules[module].__file__)).parent for module in modules))
