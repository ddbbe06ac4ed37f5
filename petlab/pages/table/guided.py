"""The table of a guided first game: it points to one move at a time, and lets the learner make any."""

from collections.abc import Callable
from typing import Any

from petlab.bots.choosing import TUTOR
from petlab.engine import View
from petlab.engine.guides import Guide
from petlab.pages.page import Page
from petlab.pages.table.hosted import HostedTablePage
from petlab.pages.window import Click, Window
from petlab.playtest.guided import Progress, progress
from petlab.playtest.store import Store, TableRow, Ticket

LINEUP = [None, TUTOR]


def is_guided(table: TableRow) -> bool:
    return table.screen_key is not None and [seat.bot for seat in table.seats] == LINEUP


class GuidedTablePage(HostedTablePage):
    """All that it shows follows from the game's record, so a reload finds the same place."""

    template = "pages/table/guided.html.j2"

    def __init__(
        self, window: Window, holder: Page, store: Store, ticket: Ticket, set_up: Callable[[str], object]
    ) -> None:
        self._set_up = set_up
        super().__init__(window, holder, store, ticket)

    @property
    def guide(self) -> Guide | None:
        return self.game.definition.guide if self.match.is_playable else None

    @property
    def progress(self) -> Progress | None:
        return progress(self.guide, self.game) if self.guide else None

    @property
    def holds_bots_up(self) -> bool:
        """The tutor waits for every ringed move, even a call that a rival could beat the learner to."""
        now = self.progress
        return super().holds_bots_up or bool(now and now.move)

    def context(self, view: View) -> dict[str, Any]:
        shown = super().context(view) | {"guide": self.guide, "may_play_again": False, "idea": None}
        if (now := self.progress) is None:
            return shown
        move = None if self.film.past else now.move
        # While the tutor plays, the last idea stays, as the next one tells of what the tutor did.
        is_done = not (move or now.is_begun) and now.idea > 0
        return shown | {
            "idea": now.idea - is_done,
            "is_done": is_done,
            "pointed": move,
            "selector": "".join(f"\\{ord(letter):06x}" for letter in str(move)) if move else "",
            "may_hint": False,
            "repeatable": [],
        }

    def act_back_to_guide(self, click: Click) -> None:
        while self.progress is None:
            self.match.rewind()

    def act_real_game(self, click: Click) -> None:
        self._set_up(self.game.definition.name)
