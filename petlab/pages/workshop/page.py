"""The workshop's page: a deck, its versions, and the card that is being edited."""

import unicodedata
import warnings
from collections.abc import Mapping
from typing import Any

from petlab.analysis.deck_check import deal_with
from petlab.display.printing import PAPERS_MM, missing_art, print_and_play
from petlab.display.templating import render
from petlab.engine import Card, Deck, DeckError, GameDefinition, SetupError
from petlab.engine.cards import MAX_COPIES
from petlab.engine.errors import PetlabError
from petlab.engine.variant import Variant
from petlab.games import find_game, game_names
from petlab.games.starting import Cards, load_deck
from petlab.pages.page import Page
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelve, shelved
from petlab.sheets import MAX_BYTES, SheetError, read_sheets
from petlab.sheets.changes import changes, text_caution
from petlab.sheets.drafts import Draft
from petlab.sheets.remarks import Remark
from petlab.sheets.writing import as_csv_files, as_xlsx, as_zip

UNDO_STEPS = 200
ONWARD = {"play": ("Play it", "🎲"), "balance": ("Compare with stock", "⚖️"), "host": ("Host a table", "👥")}
# For people who do not know how to type an emoji.
PICTURES = "🐶🐱🦊🐻🐼🐨🐯🦁🐮🐷🐸🐵🐧🦉🦇🐺🐗🦄🐝🦋🐌🐞🦂🐢🐍🦎🦖🐙🦀🐬🐳🦈🐊🦒🦔🦩🐉👻🤖🧙🔥💧⚡🌈🍄🎁💎🔮"


class WorkshopPage(Page):
    def __init__(self, window: Window, game: str | GameDefinition | None = None, deck: Cards = None) -> None:
        super().__init__(window)
        self.table: TablePage | None = None
        self.draft: Draft | None = None
        self._upload: dict[str, Any] | None = None  # what the reader said of the last file
        self._versions: dict[str, list[Deck]] = {}  # by game, so that a look at another loses nothing
        if game is not None:
            self._open(find_game(game))
            self._take(self._as_deck(deck))
            self.redraw()
            return
        if deck is not None:
            raise SetupError("Name the game that the deck is for.")
        with self.changing():
            self._follow(self.visit.query)

    @property
    def deck(self) -> Deck:
        return self._versions[self.game.name][-1]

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
                "pages/workshop/trial.html.j2", self.game, card=self._tried, table=self.region("trial")
            )
        context: dict[str, Any] = {"home": self.home, "notice": self.notice, "deck": self.deck}
        if (draft := self.draft) is not None:
            return render(
                "pages/workshop/editor.html.j2",
                self.game,
                draft=draft,
                original=self.game.stock.by_name.get(draft.replaces or ""),
                caution=text_caution(draft.card, self.game.stock),
                lacks_art=bool(missing_art([draft.card])),
                pictures={emoji: unicodedata.name(emoji).lower() for emoji in PICTURES},
                **context,
            )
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
            upload=self._upload,
            can_undo=len(self._versions[self.game.name]) > 1,
            max_bytes=MAX_BYTES,
            max_copies=MAX_COPIES,
            papers=PAPERS_MM,
            **context,
        )

    # The deck as a whole

    def act_game(self, click: Click) -> None:
        self._open(find_game(click.value))
        self._take(self.deck)

    def act_sheet(self, click: Click) -> None:
        if click.value in self.game.sheets:
            self._sheet = click.value

    def act_upload(self, click: Click) -> None:
        name, self._upload = click.value[:80], None
        try:
            reading = read_sheets(self.game, click.file, name)
        except SheetError as error:
            self._upload = {"name": name, "faults": error.faults}
            return
        lacking = [
            Remark(f"OpenMoji has no picture for {card.art!r}, so it gets paw prints.", card=card.name)
            for card in missing_art(reading.deck)
        ]
        self._take(reading.deck)
        self._upload = {"name": name, "faults": (), "notes": [*reading.cautions, *lacking, *reading.notes]}

    def act_download(self, click: Click) -> None:
        game, deck = self.game, self.deck
        if click.value in PAPERS_MM:
            suffix, content = "html", print_and_play(game, deck, click.value).encode("utf-8")
        elif click.value != "csv":
            suffix, content = "xlsx", as_xlsx(game, deck)
        elif len(game.sheets) > 1:
            suffix, content = "zip", as_zip(game, deck)
        else:
            suffix, content = "csv", as_csv_files(game, deck)[self._sheet]
        self.window.download(f"{game.name}-cards.{suffix}", content)

    def act_undo(self, click: Click) -> None:
        if len(versions := self._versions[self.game.name]) > 1:
            versions.pop()
            self._take(self.deck)

    def act_reset(self, click: Click) -> None:
        self._take(self.game.stock)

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
        self._take(Deck(self.deck.game, self._without(self.deck[click.value].name)))

    def act_try(self, click: Click) -> None:
        game = deal_with(self.game, self.deck, click.value)
        self.table = self.open_inner("trial", lambda window: TablePage(window, local_match(game)))
        self.draft, self._tried = None, self.deck[click.value]

    def act_back(self, click: Click) -> None:
        self._end_trial()
        self.draft = None

    # The editor

    def act_edit(self, click: Click) -> None:
        card = self.deck[click.value]
        self.draft = Draft(self.game, self.deck, card, card.name)

    def act_add(self, click: Click) -> None:
        pattern = (*self.game.stock.sheets[self._sheet], *self.deck.sheets[self._sheet])
        if not pattern:
            raise DeckError(
                f"There is no card among the {self._sheet} to start from. Upload a sheet with one."
            )
        self.draft = Draft.copy_of(self.game, self.deck, pattern[0], "New card")

    def act_copy(self, click: Click) -> None:
        if self.draft is not None:
            self.draft = Draft.copy_of(
                self.game, self.deck, self.draft.card, f"{self.draft.card.name[:50]} copy"
            )

    def act_type(self, click: Click) -> None:
        if self.draft is not None:
            self.draft.retype(_cells(click.fields))

    def act_picture(self, click: Click) -> None:
        if self.draft is not None:
            self.draft.retype(_cells(click.fields) | {"art": click.value})

    def act_keep(self, click: Click) -> None:
        if (draft := self.draft) is not None:
            draft.retype(_cells(click.fields))
            self._take(draft.into_deck())
            self._sheet = draft.sheet
            if click.value == "try":
                self.act_try(Click(act="try", value=draft.card.name))

    def _follow(self, query: Mapping[str, str]) -> None:
        """Open what a link asks for. One that has gone stale still leads to a workshop."""
        name = query.get("game", game_names()[0])
        self._open(find_game(name if name in game_names() else game_names()[0]))
        self._take(shelved(find_game(name), query.get("deck")))

    def _open(self, game: GameDefinition) -> None:
        self.game = self.definition = game
        self._versions.setdefault(game.name, [game.stock])
        self._sheet = next(iter(game.sheets))
        self.draft = self._upload = None

    def _take(self, deck: Deck) -> None:
        """Make this the deck, and put it in the address, so that a reload keeps it."""
        if deck.game != self.game.name:
            raise DeckError(f"These cards are for {deck.game}, not for {self.game.name}.")
        versions = self._versions[self.game.name]
        if deck != versions[-1]:
            versions[:] = [*versions[-UNDO_STEPS:], deck]
        self.draft = self._upload = None
        if self.visit.is_served:
            self.remember(**self._address())

    def _as_deck(self, cards: Cards) -> Deck:
        return cards if isinstance(cards, Deck) else load_deck(self.game, cards)

    def _end_trial(self) -> None:
        self.close_inner("trial")
        self.table = None

    def _without(self, name: str) -> dict[str, tuple[Card, ...]]:
        sheets = self.deck.sheets.items()
        return {sheet: tuple(card for card in cards if card.name != name) for sheet, cards in sheets}

    def _address(self) -> dict[str, str | None]:
        return {"game": self.game.name, "deck": None if self.deck == self.game.stock else shelve(self.deck)}

    def _links(self) -> list[tuple[str, str, str]]:
        """Outside `petlab serve` there are no other pages to link to."""
        try:
            address = self._address() if self.visit.is_served else None
        except PetlabError:
            return []  # the deck cannot be shelved, as `_take` has said
        pages = [page for page in ONWARD if address and self.visit.can_open(page)]
        return [(self.visit.link(page, **(address or {})), *ONWARD[page]) for page in pages]

    def _try_setting_up(self) -> tuple[str, list[str]]:
        """Why the deck cannot be played by the usual number of players, and what the game advises."""
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                Variant(self.game, deck=self.deck)
            except SetupError as error:
                return str(error), []
        return "", [str(warning.message) for warning in caught]


def _cells(fields: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix("cell-"): text for name, text in fields.items() if name.startswith("cell-")}
