"""The workshop's page: a deck, its versions, and the card that is being edited."""

import time
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from petlab.analysis.card_trials import card_trial
from petlab.display.printing import pages_needed, print_and_play
from petlab.display.templating import render
from petlab.engine import Card, Deck, DeckError, GameDefinition, SetupError
from petlab.engine.art_files import MAX_DECK_PICTURE_BYTES, MAX_PICTURE_BYTES, Picture
from petlab.engine.cards import MAX_COPIES
from petlab.engine.errors import PetlabError, whole
from petlab.engine.variant import Variant
from petlab.games import find_game, game_names
from petlab.games.starting import Cards, load_deck
from petlab.pages.forms import Form
from petlab.pages.kept import KeptPage
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click, Window
from petlab.pages.workshop.bench import Bench, Unfinished
from petlab.pages.workshop.editor import card_ideas, draw_editor
from petlab.pages.workshop.files import PrintSettings, as_download, to_reprint, with_picture
from petlab.playtest.links import holding
from petlab.playtest.shelf import shelve, shelved
from petlab.playtest.work import Piece, ShelfWork
from petlab.sheets.changes import changes
from petlab.sheets.drafts import Draft
from petlab.sheets.pictures import lacks_its_picture
from petlab.sheets.remarks import some

EARLIER_DECKS = 3
ONWARD = {"play": ("Play it", "🎲"), "balance": ("Compare with stock", "⚖️"), "host": ("Host a table", "👥")}


class WorkshopPage(KeptPage):
    page_name = "workshop"

    def __init__(self, window: Window, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(window)
        self.table: TablePage | None = None
        self.draft: Draft | None = None
        self._upload: SheetUpload | None = None
        self._pictures_said: list[tuple[bool, str]] = []  # whether each upload found its card, and in words
        self._printing = Form(PrintSettings, "print-")
        self._benches: dict[str, Bench] = {}  # by game, so that a look at another loses nothing
        self._untouched: Mapping[str, str] | None = None  # what the editor held when it opened
        if game is not None:
            self._open(find_game(game))
            self._take(self._as_deck(deck))
            self.begin_work()
            self.redraw()
            return
        if deck is not None:
            raise SetupError("Name the game that the deck is for.")
        with self.changing():
            self._follow(self.visit.query)

    @property
    def deck(self) -> Deck:
        return self.bench.deck

    @deck.setter
    def deck(self, cards: Cards) -> None:
        deck = self._as_deck(cards)
        if deck.game != self.game.name:
            self._open(find_game(deck.game))
        self._end_trial()
        self._take(deck)

    def draw(self) -> str:
        if self.table is not None:
            return render(
                "pages/workshop/trial.html.j2", self.game, table=self.region("trial"), **self._tried
            )
        context: dict[str, Any] = {"home": self.home, "notice": self.notice, "deck": self.deck}
        context["picture_mb"] = MAX_PICTURE_BYTES // 10**6, MAX_DECK_PICTURE_BYTES // 10**6
        if self.draft is not None:
            return draw_editor(self.game, self.draft, **context)
        obstacle, advice = self._try_setting_up()
        return render(
            "pages/workshop/workshop.html.j2",
            self.game,
            games={name: find_game(name).title for name in game_names()},
            sheet=self._sheet,
            changes=changes(self.game.stock, self.deck),
            obstacle=obstacle,
            advice=advice,
            links=self._links(),
            is_published=self.visit.is_published,
            upload=self._upload,
            can_undo=len(self.bench.history.trail) > 1,
            bench=self.bench,
            piece=self.piece,
            earlier=self._earlier(),
            now=time.time(),
            max_copies=MAX_COPIES,
            pictures_said=self._pictures_said,
            lacking=list(dict.fromkeys(card.art for card in self.deck if lacks_its_picture(card))),
            printing=self._print_panel(),
            ideas=card_ideas(self.game),
            **context,
        )

    def work(self) -> ShelfWork:
        return self.bench.work(self._editing())

    def address(self) -> dict[str, str | None]:
        """With the deck's digest, the address also shows the cards to someone whose work this is not."""
        with suppress(PetlabError):
            return self._onward()
        return {"game": self.game.name}

    @classmethod
    def as_file(cls, content: Any) -> tuple[str, bytes]:
        bench = Bench.from_content(content)
        return as_download(bench.game, bench.deck, workbook=True)

    def before_act(self, click: Click) -> None:
        if click.act != "pictures":
            self._pictures_said = []

    # The deck as a whole

    def act_game(self, click: Click) -> None:
        self._open(find_game(click.value))

    def act_sheet(self, click: Click) -> None:
        if click.value in self.game.sheets:
            self._sheet = click.value

    def act_upload(self, click: Click) -> None:
        self._upload = None
        self._use(SheetUpload(self.game, click, self.deck.pictures))

    def act_tabs(self, click: Click) -> None:
        if upload := self._upload:
            upload.choose(click)
            self._use(upload)

    def act_pictures(self, click: Click) -> None:
        """Files that were chosen together come one by one, so what became of each is added to a list."""
        try:
            deck, names = with_picture(self.deck, Picture(click.value, click.file))
        except DeckError as error:
            self._pictures_said.append((False, str(error)))
        else:
            self._take(deck, f"Added the picture {click.value[:80]}")
            self._pictures_said.append((True, f"{click.value[:80]} is on {some(names, 4)}."))

    def act_download(self, click: Click) -> None:
        suffix, content = as_download(self.game, self.deck, workbook=click.value != "csv")
        self.window.download(f"{self.game.name}-cards.{suffix}", content)

    def act_link(self, click: Click) -> None:
        words = "Whoever opens it gets a copy of this deck, to play or change."
        self.window.offer_link(self.visit.link(self.page_name) + holding(self.deck), words)

    def act_print_settings(self, click: Click) -> None:
        self._printing.take(click.fields)

    def act_print(self, click: Click) -> None:
        self._printing.take(click.fields)
        chosen = self._printing.read()
        cards = chosen.cards_of(self.game, self.deck)
        page = print_and_play(self.game, self.deck, chosen.paper, chosen.has_backs, cards)
        self.window.download(f"{self.game.name}-cards.html", page.encode("utf-8"))

    def act_undo(self, click: Click) -> None:
        self._leave_editor()
        self.bench.undo()
        self._upload = None

    def act_version(self, click: Click) -> None:
        versions = self.bench.history.versions
        self._leave_editor()
        self.bench.go_to(whole(click.value, "The version", min(versions), max(versions)))
        self._upload = None

    def act_reset(self, click: Click) -> None:
        self._take(self.game.stock, "Back to the stock deck")

    # One card

    def act_more(self, click: Click) -> None:
        self._take(self.deck.changed(click.value, count=min(self.deck[click.value].count + 1, MAX_COPIES)))

    def act_fewer(self, click: Click) -> None:
        self._take(self.deck.changed(click.value, count=max(self.deck[click.value].count - 1, 0)))

    def act_restore(self, click: Click) -> None:
        """Put a card back as the stock deck has it, and where."""
        stock, original = self.game.stock, self.game.stock[click.value]
        order = {name: place for place, name in enumerate(stock.by_name)}
        sheets = self._without(original.name)
        sheet = next(name for name, cards in stock.sheets.items() if original in cards)
        cards = list(sheets[sheet])
        later = (
            place
            for place, card in enumerate(cards)
            if order.get(card.name, len(order)) > order[original.name]
        )
        cards.insert(next(later, len(cards)), original)
        self._take(Deck(stock.game, sheets | {sheet: tuple(cards)}))

    def act_remove(self, click: Click) -> None:
        self.draft = None
        self._take(Deck(self.deck.game, self._without(self.deck[click.value].name)))

    def act_try(self, click: Click) -> None:
        game, fires = card_trial(self.game, self.deck, click.value)
        self.table = self.open_inner("trial", lambda window: TablePage(window, local_match(game)))
        self._tried = {"card": self.deck[click.value], "fires": fires}

    def act_back(self, click: Click) -> None:
        """A card that was worked on goes into the deck, or waits beside it if it cannot be played yet."""
        self._end_trial()
        self.act_type(click)
        if self.draft is not None and self._editing() and not self.draft.faults:
            self._keep(self.draft)
        self._leave_editor()

    # The editor

    def act_cancel(self, click: Click) -> None:
        self.draft = None

    def act_resume(self, click: Click) -> None:
        self._edit(self.bench.draft_of(self._pick_up(click)), is_touched=True)

    def act_drop(self, click: Click) -> None:
        self._pick_up(click)

    def act_edit(self, click: Click) -> None:
        card = self.deck[click.value]
        self._edit(Draft(self.game, self.deck, card, card.name))

    def act_add(self, click: Click) -> None:
        pattern = (*self.game.stock.sheets[self._sheet], *self.deck.sheets[self._sheet])
        if not pattern:
            raise DeckError(
                f"There is no card among the {self._sheet} to start from. Upload a sheet with one."
            )
        self._edit(Draft.copy_of(self.game, self.deck, pattern[0], "New card"))

    def act_idea(self, click: Click) -> None:
        place, _, sentence = click.value.partition(":")
        if sentence in card_ideas(self.game).get(place, ()):
            self._edit(Draft.saying(self.game, self.deck, place, sentence), is_touched=True)

    def act_copy(self, click: Click) -> None:
        if self.draft is not None:
            card = self.draft.card
            self._edit(Draft.copy_of(self.game, self.deck, card, f"{card.name[:50]} copy"), is_touched=True)

    def act_type(self, click: Click) -> None:
        if self.draft is not None:
            self.draft.retype(_cells(click.fields))

    def act_picture(self, click: Click) -> None:
        if self.draft is not None:
            self.draft.retype(_cells(click.fields) | {"art": click.value})

    def act_own_picture(self, click: Click) -> None:
        if self.draft is not None:
            self.act_type(click)
            self.draft.illustrate(Picture(click.value, click.file))
            self._untouched = None

    def act_keep(self, click: Click) -> None:
        if (draft := self.draft) is not None:
            draft.retype(_cells(click.fields))
            self._keep(draft)
            if click.value == "try":
                self.act_try(Click(act="try", value=draft.card.name))

    def _edit(self, draft: Draft, is_touched: bool = False) -> None:
        self.draft, self._untouched = draft, None if is_touched else dict(draft.typed)

    def _editing(self) -> Unfinished | None:
        """The card in the editor, once it is somebody's work."""
        return Unfinished.of(self.draft) if self.draft and self.draft.typed != self._untouched else None

    def _keep(self, draft: Draft) -> None:
        deck = draft.into_deck()
        self.draft, self._sheet = None, draft.sheet
        self._take(deck)

    def _leave_editor(self) -> None:
        if card := self._editing():
            self.bench.set_aside.append(card)
        self.draft = None

    def _pick_up(self, click: Click) -> Unfinished:
        if click.value not in map(str, range(len(self.bench.set_aside))):
            raise DeckError("That card is no longer among the unfinished ones.")
        return self.bench.set_aside.pop(int(click.value))

    # Opening and keeping

    def _follow(self, query: Mapping[str, str]) -> None:
        """Open what a link asks for. One that has gone stale still leads to a workshop."""
        if self.reopen(self._restore):
            return
        name = query.get("game", game_names()[0])
        self._open(find_game(name if name in game_names() else game_names()[0]))
        self._take(shelved(find_game(name), query.get("deck")), "The deck of a link")
        self.begin_work()
        if self.notice and "deck" in query:
            self.notice = "You have the cards of this link, without their history. A change makes them yours."

    def _restore(self, content: Any) -> None:
        bench = Bench.from_content(content)
        editing = content.get("editing")
        draft = bench.draft_of(Unfinished.model_validate(editing)) if editing else None
        self._benches[bench.game.name] = bench
        self._open(bench.game)
        if draft:
            self._edit(draft, is_touched=True)

    def _open(self, game: GameDefinition) -> None:
        if hasattr(self, "bench"):
            self._leave_editor()
            self.keep_work()
            self.bench.piece = self.piece
        self.game = self.definition = game
        self.bench: Bench = self._benches.setdefault(game.name, Bench(game))
        self._sheet = next(iter(game.sheets))
        self._upload = None
        self.begin_work(self.bench.piece)

    def _take(self, deck: Deck, words: str = "") -> None:
        """Make this the deck. `words` say in its history how it came about."""
        if deck.game != self.game.name:
            raise DeckError(f"These cards are for {deck.game}, not for {self.game.name}.")
        self._leave_editor()
        self.bench.take(deck, words)
        self._upload = None

    def _use(self, upload: SheetUpload) -> None:
        if upload.deck is not None:
            self._take(upload.deck, f"Uploaded {upload.name}")
        self._upload = upload

    def _print_panel(self) -> dict[str, Any]:
        chosen = PrintSettings() if self._printing.faults() else self._printing.read()
        cards, has_changes = chosen.cards_of(self.game, self.deck), bool(to_reprint(self.game, self.deck))
        return {
            "controls": [one for one in self._printing.controls() if has_changes or one.name != "cards"],
            "cards": sum(card.count for card in cards),
            "pages": pages_needed(cards, chosen.has_backs),
        }

    def _earlier(self) -> list[tuple[Piece, str]]:
        """While nothing is made yet, the decks that this visitor may have come back for."""
        if self.piece or not self.visit.hides_code:
            return []
        decks = [
            one for one in self.shelf.pieces() if (one.page, one.game) == (self.page_name, self.game.name)
        ]
        return [(deck, self.visit.link(self.page_name, work=deck.id)) for deck in decks[:EARLIER_DECKS]]

    def _as_deck(self, cards: Cards) -> Deck:
        return cards if isinstance(cards, Deck) else load_deck(self.game, cards)

    def _end_trial(self) -> None:
        self.close_inner("trial")
        self.table = None

    def _without(self, name: str) -> dict[str, tuple[Card, ...]]:
        sheets = self.deck.sheets.items()
        return {sheet: tuple(card for card in cards if card.name != name) for sheet, cards in sheets}

    def _onward(self) -> dict[str, str | None]:
        return {"game": self.game.name, "deck": None if self.deck == self.game.stock else shelve(self.deck)}

    def _links(self) -> list[tuple[str, str, str]]:
        """Outside `petlab serve` there are no other pages to link to."""
        try:
            address = self._onward() if self.visit.is_served else None
        except PetlabError:
            return []  # the deck cannot be shelved, as on a full disk
        pages = [page for page in ONWARD if address and self.visit.can_open(page)]
        return [(self.visit.link(page, **(address or {})), *ONWARD[page]) for page in pages]

    def _try_setting_up(self) -> tuple[str, list[str]]:
        """Why the deck cannot be played by the usual number of players, and what the game advises."""
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
            try:
                Variant(self.game, deck=self.deck)
            except SetupError as error:
                return str(error), []
        return "", [str(warning.message) for warning in caught]


def _cells(fields: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix("cell-"): text for name, text in fields.items() if name.startswith("cell-")}
