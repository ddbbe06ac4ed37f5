"""The balance lab: questions about a game's balance, answered by bots, with no code."""

import threading
import time
from importlib import import_module
from typing import Any

from petlab.analysis.comparison import Comparison
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import Sweep
from petlab.analysis.watching import deepest
from petlab.analysis.worth import CardWorth
from petlab.display.balance import deck_changes, findings
from petlab.display.templating import render
from petlab.engine import GameDefinition
from petlab.engine.cards import MAX_COPIES, Deck
from petlab.engine.errors import PetlabError
from petlab.engine.words import counted
from petlab.games import find_game, game_names
from petlab.games.starting import Cards, load_deck
from petlab.playtest import visit
from petlab.playtest.shelf import shelved
from petlab.sheets import MAX_BYTES, read_sheets
from petlab.widgets.balance_form import CORES, MAX_GAMES, QUESTIONS, ROLLOUTS, Form
from petlab.widgets.balance_run import Run
from petlab.widgets.page import Page, side_by_side
from petlab.widgets.plot import Plot
from petlab.widgets.screen import Click, Screen

PAUSE = 0.4  # seconds between looks at a run


class BalanceLab(Page):
    """Simulate, compare, sweep and weigh cards by clicking. `result` is what was last run.

    A `deck` is compared with the stock one. On a served page, `?game=` and `&deck=` say the same.

    >>> lab = BalanceLab("petopolis")
    """

    def __init__(self, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__()
        self.result: Study | None = None
        self.controls, self.findings, self.plot = Screen(self.handle), Screen(self.handle), Plot()
        self._bench = side_by_side(("1 1 320px", [self.controls]), ("20 1 520px", [self.findings, self.plot]))
        self._run: Run | None = None
        self._stepper: Any = None
        self._drawing_took = 0.0
        self._charted: str | None = None
        if game is None and deck is None:
            self._open_link(visit.query())
        else:
            definition = find_game(game or (deck.game if isinstance(deck, Deck) else game_names()[0]))
            self._open(definition, deck if isinstance(deck, Deck) else load_deck(definition, deck))
        self.redraw()
        # The first results need it, and there is time while the question is being chosen.
        threading.Thread(target=import_module, args=("scipy.special",), daemon=True).start()

    def draw(self) -> str:
        start, form, definition = time.monotonic(), self.form, self.form.definition
        controls = render(
            "balance_form.html.j2",
            definition,
            form=form,
            question=QUESTIONS[form.asked],
            changes=deck_changes(definition.stock, form.deck),
            notice=self.notice,
            cores=CORES,
            rollouts=ROLLOUTS,
            max_bytes=MAX_BYTES,
            max_copies=MAX_COPIES,
            max_games=MAX_GAMES,
        )
        self.controls.show(controls, definition)
        self.findings.show(self._draw_findings(), definition)
        self._drawing_took = time.monotonic() - start
        return render(
            "balance_lab.html.j2",
            definition,
            home=self.home,
            games={name: find_game(name).title for name in game_names()},
            questions={
                name: one for name, one in QUESTIONS.items() if form.deck or name not in ("cards", "worth")
            },
            asked=form.asked,
            watching=self._watching,
        )

    def close(self) -> None:
        if self._run:
            self._run.stop()
        super().close()

    def act_game(self, click: Click) -> None:
        definition = find_game(click.value)
        self._halt()
        self._open(definition, definition.stock, self.form.asked)
        if visit.is_served():
            self.remember(visit.link("balance", game=definition.name))

    def act_ask(self, click: Click) -> None:
        self.form.asked = click.value if click.value in QUESTIONS else self.form.asked

    def act_type(self, click: Click) -> None:
        self.form.typed |= click.fields
        self.form.rules.take(click.fields)

    def act_count(self, click: Click) -> None:
        self.form.recount(click.fields)

    def act_swept(self, click: Click) -> None:
        self.form.sweep_over(click.value)

    def act_usual(self, click: Click) -> None:
        self.form.forget_options()

    def act_stock(self, click: Click) -> None:
        self.form.deck, self.form.cautions = self.form.definition.stock, []

    def act_upload(self, click: Click) -> None:
        reading = read_sheets(self.form.definition, click.file, click.value)
        self.form.deck, self.form.cautions = reading.deck, [str(caution) for caution in reading.cautions[:5]]

    def act_run(self, click: Click) -> None:
        self.act_type(click)
        self.act_count(click)
        study, workers = self.form.study(), self.form.workers()
        self._halt()
        self.result, self._charted = study, None
        self._start(study, workers)

    def act_more(self, click: Click) -> None:
        if (study := self.result) and not self._run:
            workers = self.form.workers()
            if study.complete:
                study.wanted = min(2 * study.wanted, MAX_GAMES)
            self._start(study, workers)

    def act_cancel(self, click: Click) -> None:
        self._halt()

    def act_chart(self, click: Click) -> None:
        if isinstance(self.result, Sweep) and click.value in (one.name for one in self.result.measures()):
            self._charted = click.value

    def act_csv(self, click: Click) -> None:
        if self.result:
            self.screen.download(f"{self._file_name(self.result)}.csv", self.result.to_csv() or b"")

    def act_report(self, click: Click) -> None:
        if self.result:
            self.screen.download(f"{self._file_name(self.result)}.html", self.result.to_html() or b"")

    def act_watch(self, click: Click) -> None:
        from petlab.widgets.stepper import Stepper

        games = self._games()
        if games is None or (found := games.highlights().get(click.value)) is None:
            return
        game, words = games.replay(found[0]), self._sights()[click.value][1]
        if self._stepper is None:
            self._stepper = Stepper(game)
        else:
            self._stepper.load(game)
        if click.value == "deepest":
            self._stepper.go_to_event(deepest(game.events, game.definition.reactions)[1])
        elif click.value == "crashed":
            self._stepper.go_to_move(len(game.steps))
        self._watching, self.children = f"{words}, from seed {game.seed}", [self.screen, self._stepper]

    def act_back(self, click: Click) -> None:
        self._watching, self.children = "", [self.screen, self._bench]

    def _open_link(self, query: dict[str, str]) -> None:
        """A link that names a game or deck which is not here still opens the lab, and says so."""
        definition = find_game(game_names()[0])
        try:
            definition = find_game(query.get("game") or definition)
            deck = shelved(definition, query.get("deck"))
        except PetlabError as error:
            deck, self.notice = definition.stock, str(error)
        self._open(definition, deck)

    def _open(self, definition: GameDefinition, deck: Deck, asked: str = "play") -> None:
        self.definition, self.result = definition, None
        self.form = Form(definition, deck, asked if deck.digest == definition.stock.digest else "cards")
        self.act_back(Click(act="back"))

    def _start(self, study: Study, workers: int) -> None:
        self._run = Run(study, workers)
        if not self.later(PAUSE, self._look):
            self._run.wait()  # no kernel keeps time, so there is nothing to show meanwhile
            self._look()

    def _look(self) -> None:
        run, self._run = self._run, None
        if run and run.collect():
            self._run = run
            self.later(max(PAUSE, 4 * self._drawing_took), self._look)

    def _halt(self) -> None:
        self.cancel_later()
        if self._run:
            self._run.stop()
            self._look()

    def _games(self) -> Simulation | None:
        """The games that can be watched: of a comparison, those with the change."""
        if isinstance(self.result, Comparison):
            return list(self.result.variants.values())[-1]
        return self.result if isinstance(self.result, Simulation) else None

    def _sights(self) -> dict[str, tuple[str, str]]:
        games, turn, sights = self._games(), self.form.definition.turn_name.lower(), {}
        side = " after the change" if type(self.result) is Comparison else ""
        if isinstance(self.result, Sweep):
            side = f" at {list(self.result.variants)[-1]}"
        for name, (_, figure) in games.highlights().items() if games else ():
            sights[name] = {
                "longest": ("🐢", f"Longest game{side}: {counted(figure, turn)}"),
                "shortest": ("🐇", f"Shortest: {counted(figure, turn)}"),
                "deepest": ("⛓️", f"Deepest chain: {counted(figure, 'reaction')}"),
                "swingiest": ("🎢", f"Closest race: {counted(figure, 'lead change')}"),
                "crashed": ("💥", "First crash"),
            }[name]
        return sights

    def _draw_findings(self) -> str:
        study, running, definition = self.result, self._run is not None, self.form.definition
        chart = None
        if isinstance(study, Sweep) and study.played:
            chart = study.chart(self._charted)
        elif study and study.played and not isinstance(study, CardWorth):  # its panel is its chart
            chart = study.chart()
        self.plot.show(chart)
        left = self._run.seconds_left() if self._run else None
        cards = list(self.form.deck)
        return render(
            "balance_status.html.j2",
            definition,
            study=study,
            running=running,
            findings=findings(study, running) if study and study.played else "",
            some_cards=cards[:: max(len(cards) // 4, 1)][:4],
            time_left="" if left is None else f", about {_roughly(left)} to go",
            can_go_on=study and study.played < MAX_GAMES,
            sights=self._sights(),
            charts={one.name: one.label for one in study.measures()} if isinstance(study, Sweep) else {},
            charted=self._charted or "turns",
        )

    @staticmethod
    def _file_name(study: Study) -> str:
        return f"{study.definition.name}-{study.kind}-seed-{study.plan.seed}"


def _roughly(seconds: float) -> str:
    return counted(round(seconds / 60), "minute") if seconds > 90 else f"{5 * (seconds // 5 + 1):g} seconds"
