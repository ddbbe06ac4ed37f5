"""The balance lab: questions about a game's balance, answered by bots, with no code."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from petlab.analysis.provenance import deck_changes
from petlab.analysis.runs import StudyRun
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import Sweep
from petlab.analysis.watching import deepest
from petlab.display.templating import render
from petlab.engine import GameDefinition
from petlab.engine.cards import MAX_COPIES, Deck
from petlab.engine.errors import PetlabError
from petlab.games import find_game, game_names
from petlab.games.starting import Cards, load_deck
from petlab.pages.balance.form import MOST_DEALS, StudyForm
from petlab.pages.balance.kept_study import OLD_RULES, KeptStudy
from petlab.pages.balance.network import Network
from petlab.pages.balance.status import draw_status, highlights, status_chart, watched_games
from petlab.pages.kept import KeptPage
from petlab.pages.stepper.page import StepperPage
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelve, shelved
from petlab.playtest.work import Work

REFRESH_SECONDS = 0.4  # between provisional findings


class BalancePage(KeptPage):
    """Simulates, compares, sweeps and weighs cards. `result` is the study that was last started."""

    page_name = "balance"

    def __init__(self, window: Window, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(window)
        self._kept: KeptStudy | None = None
        self._run: StudyRun | None = None
        self._network: Network | None = None
        self._edge = ""  # the click on the card graph that opened the game which is watched
        self._has_another = self._was_running = False
        self._charted: str | None = None
        self._watching = ""
        # Findings are slow to work out, so they are kept until the result changes.
        self._status: tuple[str, dict[str, Any] | None] | None = None
        self._refresh_at = 0.0
        if game is None and deck is None:
            self._open_link(self.visit.query)
        else:
            self._open(find_game(game or (deck.game if isinstance(deck, Deck) else game_names()[0])))
            self.deck = deck
        self.redraw()

    @property
    def result(self) -> Study | None:
        return self._kept.study if self._kept else None

    @property
    def is_running(self) -> bool:
        return self._run is not None

    @property
    def deck(self) -> Deck:
        """The cards that the next run plays with. Another game's deck opens that game."""
        return self.form.deck

    @deck.setter
    def deck(self, cards: Cards) -> None:
        if isinstance(cards, Deck) and cards.game != self.form.definition.name:
            self._open(find_game(cards.game))
        form, stock = self.form, self.form.definition.stock
        deck = cards if isinstance(cards, Deck) else load_deck(form.definition, cards)
        if form.asked == "play" and form.deck.digest == stock.digest != deck.digest:
            form.ask("cards")
        form.use_deck(deck)

    def ask(self, question: str, rules: Mapping[str, Any] | None = None, **settings: Any) -> None:
        """Fill in the form: "play", "rules", "cards", "worth" or "range", the game's options, and settings.

        >>> lab = BalancePage(Window(), "petopolis")
        >>> lab.ask("worth", {"mythicals_to_win": 2}, card="Snake", players=2, games=200)
        >>> lab.form.study()
        <CardWorth of petopolis: 0 of 200 deals>
        """
        self.form.ask(question)
        self.form.rules.fill(**rules or {})
        self.form.settings.fill(**settings)
        if "swept" in settings and "values" not in settings:
            self.form.suggest_values()
        self.redraw()

    def draw(self) -> str:
        form, cards = self.form, list(self.form.deck)
        status, chart = ("", None) if self._watching else self._drawn_status()
        network = None if self._watching else self._card_network()
        return render(
            "pages/balance/lab.html.j2",
            form.definition,
            home=self.home,
            notice=self.notice,
            games={name: find_game(name).title for name in game_names()},
            form=form,
            changes=deck_changes(form.definition.stock, form.deck),
            max_copies=MAX_COPIES,
            some_cards=cards[:: max(len(cards) // 4, 1)][:4],
            status=status,
            figure=self.figure("chart", chart),
            piece=self.piece,
            network=network,
            network_figure=self.figure("network", network and network.figure(), "pair"),
            is_back_at_network=bool(self._edge),
            another=self._edge if self._has_another else "",
            watching=self._watching,
            stepper=self.region("stepper"),
        )

    def work(self) -> Work | None:
        if self._kept is None or self._kept.has_old_rules:
            return None
        work = self._kept.work(self.is_running)
        # A long batch is megabytes, which need not be compared at every click.
        return None if self.piece and self.piece.summary == work.summary else work

    def address(self) -> dict[str, str | None]:
        definition, deck, digest = self.form.definition, self.form.deck, None
        if self.visit.hides_code and deck.digest != definition.stock.digest:
            digest = shelve(deck)
        return {"game": definition.name, "deck": digest}

    @classmethod
    def as_file(cls, content: Any) -> tuple[str, bytes]:
        study = KeptStudy.from_content(content).study
        if not study.played:
            raise PetlabError("No game has been played yet, so there is no report. Open it first.")
        return "html", study.to_html() or b""

    def close(self) -> None:
        self._halt()
        super().close()

    # The form

    def act_game(self, click: Click) -> None:
        asked = self.form.asked
        self._open(find_game(click.value))
        if asked in self.form.questions:
            self.form.ask(asked)

    def act_ask(self, click: Click) -> None:
        self.form.ask(click.value)

    def act_type(self, click: Click) -> None:
        self.form.take(click.fields)

    def act_count(self, click: Click) -> None:
        self.form.recount(click.fields)

    def act_swept(self, click: Click) -> None:
        self.form.take(click.fields)
        self.form.suggest_values()

    def act_usual(self, click: Click) -> None:
        self.form.rules.reset()

    def act_stock(self, click: Click) -> None:
        self.form.use_deck(self.form.definition.stock)

    def act_upload(self, click: Click) -> None:
        self._use(SheetUpload(self.form.definition, click, self.form.deck.pictures))

    def act_tabs(self, click: Click) -> None:
        if upload := self.form.upload:
            upload.choose(click)
            self._use(upload)

    def _use(self, upload: SheetUpload) -> None:
        if upload.deck is not None:
            self.form.use_deck(upload.deck)
        self.form.upload = upload

    # The run

    def act_run(self, click: Click) -> None:
        self.act_type(click)
        self.act_count(click)
        kept = KeptStudy(self.form)
        self._put_away()
        self._kept = kept
        self._start(kept)

    def act_more(self, click: Click) -> None:
        if (kept := self._kept) and not self._run:
            self._check_rules()
            self.form.settings.read()
            if kept.study.complete:
                kept.study.wanted = min(2 * kept.study.wanted, MOST_DEALS)
            self._start(kept)

    def act_cancel(self, click: Click) -> None:
        self._halt()

    # The result

    def act_chart(self, click: Click) -> None:
        if isinstance(self.result, Sweep) and click.value in (one.name for one in self.result.measures()):
            self._charted, self._status = click.value, None

    def act_csv(self, click: Click) -> None:
        if self.result:
            self.window.download(_file_name(self.result, "csv"), self.result.to_csv() or b"")

    def act_report(self, click: Click) -> None:
        if self.result:
            self.window.download(_file_name(self.result, "html"), self.result.to_html() or b"")

    def act_watch(self, click: Click) -> None:
        if (highlight := highlights(self.result).get(click.value)) is None:
            return
        self._check_rules()
        game = highlight.games.replay(highlight.row)
        stepper = self.open_inner("stepper", lambda window: StepperPage(window, game))
        if click.value == "deepest":
            stepper.go_to_event(deepest(game.events, game.definition.reactions)[1] or 0)
        elif click.value == "crashed":
            stepper.go_to_move(len(game.steps))
        self._watching = f"{highlight.words}, from seed {game.seed}"
        self._edge, self._has_another = "", False

    def act_only(self, click: Click) -> None:
        if self._network:
            self._network.narrow(click.value)

    def act_pair(self, click: Click) -> None:
        self._check_rules()
        if self._network and (example := self._network.follow(click.value)):
            stepper = self.open_inner("stepper", lambda window: StepperPage(window, example.game))
            stepper.go_to_event(example.event)
            self._watching = f"{example.words}, from seed {example.game.seed}"
            self._edge, self._has_another = click.value, example.has_another

    def act_back(self, click: Click) -> None:
        self._stop_watching()

    def _open_link(self, query: Mapping[str, str]) -> None:
        """A link that names a game or deck which is not here still opens the lab, and says so."""
        if self.reopen(self._restore):
            self._go_on(query)
            return
        definition, deck = find_game(game_names()[0]), None
        try:
            definition = find_game(query.get("game") or definition)
            deck = shelved(definition, query.get("deck"))
        except PetlabError as error:
            self.notice = str(error)
        self._open(definition)
        self.deck = deck

    def _restore(self, content: Any) -> None:
        kept, self._was_running = KeptStudy.from_content(content), bool(content["running"])
        self.form = kept.recipe.form()
        self.definition, self._kept = self.form.definition, kept

    def _go_on(self, query: Mapping[str, str]) -> None:
        """Take up a stored result: the cards as they were left since, and a batch that was cut off."""
        with suppress(PetlabError):
            if "game" in query and (deck := shelved(self.form.definition, query.get("deck"))) != self.deck:
                self.deck = deck
        with self.changing():
            self._check_rules()
            if self._kept and self._was_running and not self._kept.study.complete:
                self._start(self._kept)

    def _check_rules(self) -> None:
        if self._kept and self._kept.has_old_rules:
            raise PetlabError(OLD_RULES)

    def _open(self, definition: GameDefinition) -> None:
        self._put_away()
        self._stop_watching()
        self.definition, self.form = definition, StudyForm(definition)

    def _put_away(self) -> None:
        """Leave the result on the shelf. The next one is a piece of its own."""
        self._halt()
        if self._kept:
            self.keep_work()
        self._kept = self._charted = self._network = None
        self.begin_work()

    def _card_network(self) -> Network | None:
        """It would not hold still for a click while games are played, so it comes when they stop."""
        games, side = watched_games(self.result)
        if self._network is None and games and games.played and games.definition.reactions and not self._run:
            self._network = Network(games, side)
        return self._network

    def _stop_watching(self) -> None:
        self._watching = ""
        self.close_inner("stepper")

    def _start(self, kept: KeptStudy) -> None:
        self._run = run = StudyRun(kept.study, self.form.settings.read().workers, kept.is_slow)
        self._status = self._network = None
        self._edge = ""
        while self._run is run and not self.window.timer(run.pause, lambda: self._ring(run)):
            time.sleep(run.pause)  # nothing keeps time, as in a script, so the click lasts as long as the run
            self._advance(run)

    def _ring(self, run: StudyRun) -> None:
        """Play on. This is not `later`, which would redraw after every slice."""
        with self.lock:
            if self._run is run:
                self._advance(run)
            if self._run is run:
                if (start := time.monotonic()) >= self._refresh_at:
                    with self.changing():
                        self._status = None
                    # Most of the time must go to the games, however long storing and the findings take.
                    now = time.monotonic()
                    self._refresh_at = now + max(REFRESH_SECONDS, 4 * (now - start))
                self.window.timer(run.pause, lambda: self._ring(run))

    def _advance(self, run: StudyRun) -> None:
        try:
            run.advance()
        except Exception:
            with self.changing():  # which shows the fault
                self._halt()
                raise
        if run.study.complete:
            with self.changing():
                self._halt()

    def _halt(self) -> None:
        if self._run:
            self._run.stop()
        self._run = self._status = None

    def _drawn_status(self) -> tuple[str, dict[str, Any] | None]:
        if self.result is None:
            return "", None
        if self._status is None:
            study = self.result
            self._status = draw_status(study, self._run, self._charted), status_chart(study, self._charted)
        return self._status


def _file_name(study: Study, suffix: str) -> str:
    return f"{study.definition.name}-{study.kind}-seed-{study.plan.seed}.{suffix}"
