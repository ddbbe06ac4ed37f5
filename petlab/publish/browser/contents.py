"""What one site holds, as its builder tells its pages."""

from importlib import import_module
from typing import Any

from pydantic import BaseModel

from petlab.pages.page import Page
from petlab.pages.window import Window
from petlab.playtest.shipped import LESSONS

FILE = "contents.json"

# The dashboards that need no server, and the page that each shows. A class is imported when it is opened.
DASHBOARDS = {
    "home": "publish.browser.home:SiteHomePage",
    "play": "pages.table.play:PlayPage",
    "stepper": "pages.stepper.explorer:ExplorerPage",
    "need-lab": "pages.need_lab.page:NeedLabPage",
    "workshop": "pages.workshop.page:WorkshopPage",
    "balance": "pages.balance.page:BalancePage",
}


class OwnDeck(BaseModel):
    name: str
    game: str
    digest: str
    summary: str
    rows: dict[str, list[dict[str, Any]]]


class Tour(BaseModel):
    page: str
    title: str


class Contents(BaseModel):
    pages: dict[str, str]  # the title of each
    game_files: list[str] = []
    decks: list[OwnDeck] = []
    tours: list[Tour] = []
    only: str | None = None
    set_up: dict[str, str] = {}  # a demo's own cards and rules, as parameters of the play page


def open_page(name: str, window: Window, contents: Contents) -> Page:
    if name.startswith(LESSONS):
        from petlab.course.lessons import find_lesson
        from petlab.course.stored_work import StoredWork
        from petlab.pages.lesson.page import LessonPage

        number = int(name.removeprefix(LESSONS).partition("-")[0])
        return LessonPage(window, find_lesson(number), StoredWork.of_visitor(window.visit, number))
    module, _, kind = DASHBOARDS[name].partition(":")
    given = [contents] if name == "home" else []
    page: Page = getattr(import_module(f"petlab.{module}"), kind)(window, *given)
    return page
