"""Long work on many tables, done in slices so that the host's page shows progress and answers clicks."""

import time
from collections.abc import Generator
from typing import NamedTuple

from petlab.engine.errors import PetlabError
from petlab.pages.page import Page
from petlab.pages.window import Click

SLICE = 0.3  # seconds

Steps = Generator[tuple[int, int], None, None]  # each gives the tables done, and of how many


class Chore(NamedTuple):
    verb: str
    steps: Steps
    done: int = 0
    total: int = 0


class ChorePage(Page):
    chore: Chore | None = None
    news = ""  # what the last click achieved

    def before_act(self, click: Click) -> None:
        super().before_act(click)
        self.news = ""

    def start_chore(self, verb: str, steps: Steps) -> None:
        if self.chore:
            raise PetlabError(f"{self.chore.verb} is still under way. Wait for it, or stop it.")
        self.chore = Chore(verb, steps)
        self._go_on()

    def act_stop(self, click: Click) -> None:
        if chore := self.chore:
            chore.steps.close()  # an export holds the store open
            self.chore = None
            self.news = f"{chore.verb} was stopped after {chore.done} of {chore.total} tables."

    def _go_on(self) -> None:
        chore, self.chore = self.chore, None  # so that one that fails is over
        if chore is None:
            return
        deadline = time.monotonic() + SLICE
        for done, total in chore.steps:
            if time.monotonic() >= deadline and self.later(0.01, self._go_on, "chore"):
                self.chore = chore._replace(done=done, total=total)
                return
