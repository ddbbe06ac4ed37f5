"""Shows a page as an ipywidget, and makes traits of the page's attributes."""

import asyncio
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import ipywidgets
import traitlets

from petlab.pages.page import Page, logger
from petlab.pages.window import Drawing, Window
from petlab.playtest import visit
from petlab.widgets.screen import Screen

Shown = TypeVar("Shown", bound=Page)


def kernel_timer(seconds: float, action: Callable[[], None]) -> bool:
    try:
        asyncio.get_running_loop().call_later(seconds, action)
    except RuntimeError:  # not in a kernel
        return False
    return True


class PageTrait(traitlets.TraitType[Any, Any]):
    """The page's attribute of the same name. Observers hear of a change once it is drawn.

    `stamp` is for a value that changes in place: it gives what to compare, or None while that is unsettled.
    """

    def __init__(self, help: str, read_only: bool = False, stamp: Callable[[Any], Any] | None = None) -> None:
        super().__init__(allow_none=True, read_only=read_only, help=help)
        self.stamp = stamp

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj.page, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        with obj.page.lock:
            # `link` sends back what it was just sent.
            if value is not (now := self.get(obj)) and (type(value) is not type(now) or value != now):
                setattr(obj.page, str(self.name), value)
                obj.page.redraw()


class PageWidget(ipywidgets.VBox, Generic[Shown]):
    """A box whose first child shows a page; add children of your own. It has the page's methods too."""

    def __init__(self, make: Callable[[Window], Shown]) -> None:
        self.screen = Screen(lambda click: self.page.handle(click))
        self._announced: dict[str, tuple[Any, Any]] = {}
        self.page = make(_ScreenWindow(self))
        super().__init__([self.screen], layout={"width": "100%", "overflow": "visible"})
        self.announce()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "page" not in vars(self):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.page, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in dir(self.page) if not name.startswith(("_", "act_")))]

    def announce(self) -> None:
        """Tell observers of each trait that has changed since they last heard."""
        if "page" not in vars(self):
            return
        for name, trait in self.traits().items():
            if not isinstance(trait, PageTrait):
                continue
            value = getattr(self.page, name)
            stamp = trait.stamp(self.page) if trait.stamp else (value,)
            old, old_stamp = self._announced.setdefault(name, (value, stamp))
            if stamp is not None and stamp != old_stamp:
                self._announced[name] = value, stamp
                self._notify(traitlets.Bunch(name=name, old=old, new=value, owner=self, type="change"))

    def _notify(self, change: traitlets.Bunch) -> None:
        try:
            self.notify_change(change)
        except Exception:  # a fault in someone's observer must not take the page down
            logger.exception("An observer of %s.%s failed", type(self).__name__, change.name)

    def close(self) -> None:
        if page := vars(self).get("page"):
            page.close()
        if screen := vars(self).get("screen"):
            screen.close()
        super().close()


class _ScreenWindow(Window):
    def __init__(self, widget: PageWidget[Any]) -> None:
        super().__init__(visit.current(), kernel_timer)
        self._widget = widget

    def show(self, drawing: Drawing) -> None:
        super().show(drawing)
        self._widget.screen.show_drawing(drawing)
        self._widget.announce()

    def download(self, name: str, data: bytes) -> None:
        super().download(name, data)
        self._widget.screen.download(name, data)

    def go(self, address: str) -> None:
        super().go(address)
        self._widget.screen.go(address)

    def remember(self, address: str) -> None:
        super().remember(address)
        self._widget.screen.remember(address)
