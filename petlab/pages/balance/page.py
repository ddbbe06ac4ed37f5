"""The balance lab: questions about a game's balance, answered by bots, with no code."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from petlab.analysis.decisions import decision_on
from petlab.analysis.provenance import capital, deck_changes
from petlab.analysis.runs import StudyRun
from petlab.analysis.studies import Study
from petlab.analysis.tuning.study import Tuning
from petlab.analysis.watching import deepest
from petlab.display.templating import render
from petlab.engine import GameDefinition
from petlab.engine.cards import MAX_COPIES, Deck
from petlab.engine.errors import PetlabError, whole
from petlab.engine.words import LETTERS, counted, listed
from petlab.games import find_game, game_names
from petlab.games.starting import Cards, load_deck
from petlab.pages.balance.form import MOST_DEALS, StudyForm
from petlab.pages.balance.form_page import StudyFormPage
from petlab.pages.balance.history import kept_history
from petlab.pages.balance.journal import Journal
from petlab.pages.balance.kept_study import OLD_RULES, KeptStudy
from petlab.pages.balance.network import Network
from petlab.pages.balance.results import day
from petlab.pages.balance.status import chart_choices, draw_status, highlights, status_chart, watched_games
from petlab.pages.stepper.page import StepperPage
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelved
from petlab.playtest.work import ShelfWork

REFRESH_SECONDS = 0.4  # between provisional findings


class BalancePage(StudyFormPage):
    """Simulates, compares, sweeps, weighs cards and tunes. `result` is the study that was last started."""

    page_name = "balance"

    def __init__(self, window: Window, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(window)
        self._kept: KeptStudy | None = None
        self._run: StudyRun | None = None
        self._network: Network | None = None
        self._edge = ""  # the click on the card graph that opened the game which is watched
        self._has_another = self._was_running = False
        self._charted: str | None = None
        self._watching = self._adopted = self._refusal = ""
        self._opened: tuple[int, int] | None = None  # the deal that is watched, and its side
        self._shows_journal = self._shows_answer = False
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
    def journal(self) -> Journal:
        return Journal(self.shelf, self.form.definition.name)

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
            opened=self._opened,
            sides=self.result.sides() if self.result and self._opened else {},
            asked_at=self.result and self.result.asked_at,
            is_shown_answer=self._shows_answer and not self._edge,
            adopted=self._adopted,
            links=self.links_onward(),
            has_journal=not self.window.is_inner,
            chapters=self.journal.chapters() if self._shows_journal else None,
            capital=capital,
            day=day,
            stepper=self.region("stepper"),
        )

    def work(self) -> ShelfWork | None:
        if self._kept is None or self._kept.has_old_rules:
            return None
        work = self._kept.work(self.is_running)
        # A long batch is megabytes, which need not be compared at every click.
        return None if self.piece and self.piece.summary == work.summary else work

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

    def before_act(self, click: Click) -> None:
        self._adopted, self._shows_answer = "", False

    # The run

    def act_run(self, click: Click) -> None:
        self.act_type(click)
        self.act_count(click)
        kept = KeptStudy(self.form)
        self._put_away()
        self._kept, self._shows_answer = kept, True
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
        if click.value in chart_choices(self.result):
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
        replays = [side.replay for side in self.result.sides().values()] if self.result else []
        self._opened = highlight.row, replays.index(highlight.games.replay)

    def act_open(self, click: Click) -> None:
        """Any game behind the result. The value is its deal and its side, by number."""
        if not (sides := list(self.result.sides().items()) if self.result else []):
            return
        self._check_rules()
        deal, _, side = click.value.partition(" ")
        place = whole(side, "The side", 0, len(sides) - 1)
        words, games = sides[place]
        row = whole(deal, "The deal", 0, games.played - 1)
        game = games.replay(row)
        self.open_inner("stepper", lambda window: StepperPage(window, game))
        won = (
            listed(LETTERS[seat] for seat in game.outcome.winners)
            if game.outcome and game.outcome.winners
            else "nobody"
        )
        length = counted(game.turn, game.definition.turn_name.lower())
        self._watching = f"Deal {row + 1:,} of {games.played:,}, {words}: {won} won in {length}"
        self._opened, self._edge, self._has_another = (row, place), "", False

    def act_adopt(self, click: Click) -> None:
        if isinstance(study := self.result, Tuning) and (finalists := study.finalists()):
            finalist = finalists[whole(click.value, "The variant", 0, len(finalists) - 1)]
            self.form.adopt(study.knobs.keywords(finalist.choice))
            self._adopted = finalist.words

    def act_only(self, click: Click) -> None:
        if self._network:
            self._network.narrow(click.value)

    def act_pair(self, click: Click) -> None:
        self._check_rules()
        if self._network and (example := self._network.follow(click.value)):
            stepper = self.open_inner("stepper", lambda window: StepperPage(window, example.game))
            stepper.go_to_event(example.event)
            self._watching = f"{example.words}, from seed {example.game.seed}"
            self._opened, self._edge, self._has_another = None, click.value, example.has_another

    def act_back(self, click: Click) -> None:
        self._stop_watching()
        self._shows_answer = True

    # Decisions, and the history

    def act_decide(self, click: Click) -> None:
        self._status, self._refusal = None, ""
        try:
            if self.result is None or self.piece is None:
                raise PetlabError("This result is not in My work, so a decision on it cannot be kept.")
            self.journal.record(self.piece, decision_on(self.result, click.fields.get("decision", "")))
        except PetlabError as error:
            self._refusal = str(error)

    def act_withdraw(self, click: Click) -> None:
        self.journal.withdraw(click.value)
        self._status = None

    def act_history(self, click: Click) -> None:
        was_shown = self._shows_journal
        self._stop_watching()
        self._shows_journal = not was_shown

    def act_history_report(self, click: Click) -> None:
        name = f"{self.form.definition.name}-design-history.html"
        self.window.download(name, kept_history(self.journal).to_html() or b"")

    def act_reopen(self, click: Click) -> None:
        self._put_away()
        if self.open_piece(click.value, self._restore):
            self.act_back(click)
            self._go_on({})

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
        if (
            self._network is None
            and games
            and games.played
            and games.plan.variant.has_reactions
            and not self._run
        ):
            self._network = Network(games, side)
        return self._network

    def _stop_watching(self) -> None:
        self._watching, self._opened, self._shows_journal = "", None, False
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
        self._run, self._status, self._refusal = None, None, ""

    def _drawn_status(self) -> tuple[str, dict[str, Any] | None]:
        if self.result is None:
            return "", None
        if self._status is None:
            study = self.result
            decisions = None if self._run or self.window.is_inner else self.journal.decisions_on(self.piece)
            if decisions is not None:
                study.decisions = list(decisions.values())
            drawn = draw_status(study, self._run, self._charted, decisions, self._refusal)
            self._status = drawn, status_chart(study, self._charted)
        return self._status


def _file_name(study: Study, suffix: str) -> str:
    return f"{study.definition.name}-{study.kind}-seed-{study.plan.seed}.{suffix}"
