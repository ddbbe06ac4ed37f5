"""The host's page: open tables and hand out their links, watch them, and learn from them."""

import io
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from petlab.display.templating import render
from petlab.engine.errors import PetlabError, whole
from petlab.pages.host.chores import Steps
from petlab.pages.host.tables import LAST_ID, TablesTab
from petlab.pages.table.setup import SetupPage, offered_games
from petlab.pages.window import Click, Window
from petlab.playtest import feedback
from petlab.playtest.exporting import write_export
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store, feedback_rows, groups
from petlab.playtest.store.records import variant_digest, variant_of
from petlab.playtest.visitor_file import take_in

if TYPE_CHECKING:
    from petlab.pages.host.findings import Findings

TABS = {"new": ("New table", "🎲"), "tables": ("Tables", "🪑"), "results": ("Results", "📊")}
REFRESH = 1.0  # seconds between looks at the live tables


class HostPage(TablesTab, SetupPage):
    """Reads `game` and `deck` from the address, to set a new table up with."""

    all_people = True
    is_for_host = True

    def __init__(
        self, window: Window, query: Mapping[str, str] | None = None, store: Store | None = None
    ) -> None:
        super().__init__(window)
        query = self.visit.query if query is None else query
        self._store = store or Store()
        self._variant, self._solo = "", True
        self._findings: Findings | None = None
        self._files_said: list[tuple[bool, str, str]] = []  # whether each was taken in, its name, and words
        self._caption = ""  # says what the stepper shows, while it is open
        is_first_time = not (self._store.tables(1) or self._store.classes())
        with self.changing():
            self._show("new" if "game" in query or is_first_time else "tables")
            self.choose_from_link(query)

    def draw(self) -> str:
        shown: dict[str, Any] = {"tabs": TABS, "tab": self._tab, "home": self.home, "notice": self.notice}
        allowances = map(self._store.allowance, (False, True))
        shown |= {"news": self.news, "chore": self.chore}
        shown["running_out"] = [allowance for allowance in allowances if allowance.is_running_out]
        if self._caption:
            return render(
                "pages/host/host.html.j2", caption=self._caption, stepper=self.region("stepper"), **shown
            )
        if self._tab == "new":
            return render(
                "pages/host/new.html.j2",
                self.setup.definition,
                games=offered_games(),
                **self.setup.context(),
                **shown,
            )
        if self._tab == "tables":
            return render("pages/host/tables.html.j2", **self.tables_context(), **shown)
        return render(
            "pages/host/results.html.j2",
            variants=self._variants(),
            variant=self._variant,
            solo=self._solo,
            files_said=self._files_said,
            found=self._findings.context() if self._findings else None,
            figure=self.figure("lengths", self._findings.figure() if self._findings else None),
            moods=feedback.MOODS,
            survey=feedback.SURVEY,
            **shown,
        )

    def act_tab(self, click: Click) -> None:
        self._files_said = []
        self._show(click.value if click.value in TABS else self._tab)

    # Opening tables

    def act_open_table(self, click: Click) -> None:
        if self._tab == "new":  # or a double click would open two
            table = self._store.open_table(self.setup.deal(), self.setup.bots)
            self.show_group(groups.HOSTED, links=f"table:{table.id}")
            self._show("tables")

    def act_open_class(self, click: Click) -> None:
        if self._tab == "new" and self.setup.ready is None:
            group = f"class:{self._store.open_class(self.setup.deal(), self.setup.bots).id}"
            self.show_group(group, links=group)
            self._show("tables")

    def act_step_through(self, click: Click) -> None:
        shared = self._shared(click.value)
        steps = shared.table.steps if shared.table.winners is None else 0
        self._step_through(shared, steps, f"Table {shared.id}: {shared.table.label}")

    # Learning from them

    def act_variant(self, click: Click) -> None:
        self._variant, self._solo = click.fields.get("variant", ""), click.fields.get("solo") != "false"
        self._show("results")

    def act_moment(self, click: Click) -> None:
        if flag := feedback_rows.find_flag(self._store, whole(click.value, "A flag", 1, LAST_ID)):
            said = f"{feedback.MOODS[flag.mood].label}{': ' + flag.note if flag.note else ''}"
            caption = f"{flag.name}, at table {flag.table}. {said}"
            self._step_through(SharedGame(self._store, flag.table), flag.step, caption)

    def act_back(self, click: Click) -> None:
        self._close_stepper()

    def act_take_in(self, click: Click) -> None:
        """Files that were chosen together come one by one, so what became of each is added to a list."""
        try:
            taken = take_in(self._store, click.file)
        except PetlabError as error:
            self._files_said.append((False, click.value[:80], str(error)))
        else:
            self._files_said.append((True, click.value[:80], str(taken)))
            if taken.tables:
                self._variant = variant_digest(variant_of(taken.tables[0].record))
            self._show("results")

    def act_export(self, click: Click) -> None:
        self.start_chore("Exporting", self._exporting())

    def _exporting(self) -> Steps:
        name, packed = f"playtests-{time.strftime('%Y-%m-%d')}.zip", io.BytesIO()
        yield from write_export(self._store, packed)
        self.window.download(name, packed.getvalue())
        self.news = f"Exported as {name}. Look in your downloads."

    def _show(self, tab: str) -> None:
        self._tab = tab
        self._close_stepper()
        self.cancel_later()
        if tab == "tables":
            self._watch()
        elif tab == "results":
            from petlab.pages.host.findings import Findings  # it brings pandas

            variants, self._findings = self._variants(), None
            self._variant = self._variant if self._variant in variants else next(iter(variants), "")
            if variants:
                self._findings = Findings(self._store, self._variant, self._solo)
                self.later(0.2, self._let_bots_play)

    def _watch(self) -> None:
        self.later(REFRESH, self._watch)  # each ring redraws, and only a change is sent

    def _let_bots_play(self) -> None:
        if self._findings is None:
            return
        deadline = time.monotonic() + 0.4
        while not self._findings.bots_are_done and time.monotonic() < deadline:
            self._findings.play_bot_games()
        if not self._findings.bots_are_done:
            self.later(0.05, self._let_bots_play)

    def _step_through(self, shared: SharedGame, steps: int, caption: str) -> None:
        from petlab.pages.stepper.page import StepperPage  # it brings networkx

        game = shared.replay()
        stepper = self.open_inner("stepper", lambda window: StepperPage(window, game))
        stepper.go_to_move(min(steps, len(game.steps)))
        self._caption = caption

    def _close_stepper(self) -> None:
        self._caption = ""
        self.close_inner("stepper")

    def _variants(self) -> dict[str, str]:
        return {row.digest: f"{row.label} ({row.tables})" for row in self._store.variants()}
