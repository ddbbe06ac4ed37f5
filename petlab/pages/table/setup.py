"""The form that sets a game up, which the play page and the host's page share."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from petlab.analysis.provenance import deck_changes
from petlab.bots.choosing import TUTOR, named_bots, usual_bot
from petlab.engine import GameDefinition, Scenario, SetupError
from petlab.engine.errors import whole
from petlab.engine.game import MAX_NAME, Game
from petlab.engine.record import Record, read_record
from petlab.engine.variant import Variant
from petlab.engine.words import LETTERS
from petlab.games import find_game, game_names
from petlab.games.starting import load_quietly, scenario
from petlab.pages.forms import Form
from petlab.pages.page import Page
from petlab.pages.table.setup_options import OptionsForm
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click
from petlab.playtest.lineups import Lineup, saved_lineup
from petlab.playtest.shelf import shelved
from petlab.playtest.store import checked_name, usual_names

PERSON = "person"
BOT_WORDS = {"random": "Easy bot", "heuristic": "Good bot", "search": "Thinking bot", TUTOR: "The tutor"}


def offered_games() -> list[GameDefinition]:
    return [find_game(name) for name in game_names()]


@cache
def _text_for_each_seat(seats: int, label: str) -> type[BaseModel]:
    fields: dict[str, Any] = {
        str(seat): (str, Field(default="", title=f"{label} {LETTERS[seat]}")) for seat in range(seats)
    }
    return create_model("Seats", **fields)


class Setup:
    """What has been chosen so far. `ready` is a scenario or a saved game, whose cards are dealt already."""

    def __init__(self, definition: GameDefinition, deck: str | None = None, all_people: bool = False) -> None:
        self.definition = definition
        self.deck = shelved(definition, deck)
        changes = "; ".join(deck_changes(definition.stock, self.deck))
        self.deck_name = "" if self.deck is definition.stock else f"deck {self.deck.digest} ({changes})"
        self.upload: SheetUpload | None = None
        self.ready: Game | None = None
        self.scenario: Scenario | None = None
        self.assumed = ""  # about who played a saved game
        self.options = OptionsForm(definition)
        self.players = definition.usual_players
        self._saved: Lineup | None = None
        most = max(definition.players)
        self.names = Form(_text_for_each_seat(most, "Name of seat"), "name-")
        self.seats = Form(_text_for_each_seat(most, "Who plays seat"), "seat-")
        self.looks = Form(_text_for_each_seat(most, "Look of seat"), "look-")
        for seat in range(most):
            self.looks.offer(str(seat), definition.looks.words if definition.looks else {})
            self._seat(seat, usual_bot(definition) if seat and not all_people else None)

    @property
    def players(self) -> int:
        return self._players

    @players.setter
    def players(self, players: int) -> None:
        self._players = players
        self.options.seat(players)

    @property
    def bot_choices(self) -> dict[str, str]:
        bots = [*named_bots(self.definition), *filter(None, self._saved.bots if self._saved else ())]
        return {name: BOT_WORDS.get(name, f"Bot ({name})") for name in bots}

    @property
    def bots(self) -> list[str | None]:
        chosen = (self.seats.typed[str(seat)] for seat in range(self.players))
        return [None if choice == PERSON else choice for choice in chosen]

    def start_from(self, game: Game, lineup: Lineup | None = None) -> None:
        """With no line-up, the seat that is being asked is a person's, and the others are bots'."""
        asked, usual = game.decision.seat if game.decision else 0, usual_bot(self.definition)
        lineup = lineup or Lineup([None if seat == asked else usual for seat in range(game.players)])
        self.ready, self.players, self._saved, self.assumed = game, game.players, lineup, lineup.assumed
        for seat, (name, bot) in enumerate(zip(game.names, lineup.bots, strict=True)):
            self._seat(seat, bot, "" if name in (LETTERS[seat], f"Bot {LETTERS[seat]}") else name)

    def start_from_scenario(self, name: str) -> None:
        self.start_from(scenario(self.definition, name, deck=self.deck))
        self.scenario = self.definition.scenario(name)

    def use(self, upload: SheetUpload) -> None:
        self.upload = upload
        if upload.deck is not None:
            self.deck, self.deck_name = upload.deck, upload.name

    def deal(self) -> Game:
        self.seats.read()
        names = usual_names(self.bots)
        for seat, bot in enumerate(self.bots):
            was_bot = self._saved is not None and self._saved.bots[seat] is not None
            if (not bot or was_bot) and (typed := self.names.typed[str(seat)].strip()):
                names[seat] = checked_name(typed)
        if len({name.casefold() for name in names}) < len(names):
            raise SetupError("Two seats have the same name. Change one, so that the log can tell them apart.")
        if self.ready is not None:
            return self.ready if self.ready.divergence else self.ready.renamed(names)
        self.looks.read()
        variant, _ = self.variant()
        with self.options.by_label():
            return Game(variant, names=names)

    def variant(self) -> tuple[Variant, str]:
        """What would be dealt, and what had to change to seat everyone."""
        definition, options = self.definition, self.options.changes()
        room = definition.make_room and definition.make_room(self.deck, self.options.read(), self.players)
        changes, why = room or ({}, "")
        looks = [self.looks.typed[str(seat)] for seat in range(self.players)]
        if definition.looks and any(looks):
            options[definition.looks.option] = looks
        with self.options.by_label():
            return Variant(definition, self.players, {**options, **changes}, self.deck), why

    def context(self) -> dict[str, Any]:
        shown = {"setup": self, "max_name": MAX_NAME, "dealt": None, "room": ""}
        if self.ready is None:
            with suppress(SetupError):  # Start will say why
                variant, shown["room"] = self.variant()
                shown["dealt"] = len(variant.cards)
        return shown

    def _seat(self, seat: int, bot: str | None, name: str = "") -> None:
        self.seats.offer(str(seat), {PERSON: "A person"} | self.bot_choices)
        self.seats.fill(**{str(seat): bot or PERSON})
        self.names.fill(**{str(seat): name})


class SetupPage(Page):
    """A page that shows setup.html.j2, and answers its clicks."""

    all_people = False  # whether each seat is a person's until it is changed
    setup: Setup

    def choose(self, game: str | GameDefinition, deck: str | None = None) -> None:
        self.setup = Setup(find_game(game), deck, self.all_people)

    def choose_from_link(self, query: Mapping[str, str]) -> None:
        """Follow the address's game, deck, players and options. A stale link still leads to a form."""
        self.choose(query["game"] if query.get("game") in game_names() else offered_games()[0])
        self.choose(query.get("game", self.setup.definition), query.get("deck"))
        self.setup.options.take(query)
        if "players" in query:
            self.act_players(Click(act="players", value=query["players"]))

    def before_act(self, click: Click) -> None:
        for form in (self.setup.options, self.setup.seats, self.setup.names, self.setup.looks):
            form.take(click.fields)

    def act_game(self, click: Click) -> None:
        self.choose(click.value)

    def act_seat(self, click: Click) -> None:
        """The form has taken the choice, and is drawn again with or without a box for a name."""

    def act_option(self, click: Click) -> None:
        """The form has taken the change, and is drawn again with what would now be dealt."""

    def act_type(self, click: Click) -> None:
        """The form has taken a house rule as far as it is typed, and is drawn again."""

    def act_preset(self, click: Click) -> None:
        self.setup.options.use_preset(click.value)

    def act_players(self, click: Click) -> None:
        if self.setup.ready is None:
            allowed = self.setup.definition.players
            self.setup.players = whole(click.value, "Players", min(allowed), max(allowed))

    def act_sheet(self, click: Click) -> None:
        self.setup.use(SheetUpload(self.setup.definition, click, self.setup.deck.pictures))

    def act_tabs(self, click: Click) -> None:
        if upload := self.setup.upload:
            upload.choose(click)
            self.setup.use(upload)

    def act_stock(self, click: Click) -> None:
        self.setup.deck, self.setup.deck_name = self.setup.definition.stock, ""
        self.setup.upload = None

    def act_open(self, click: Click) -> None:
        self.open_saved(read_record(click.file))

    def open_saved(self, record: Record) -> None:
        game = load_quietly(record)
        self.choose(game.definition)
        self.setup.start_from(game, saved_lineup(record, game.definition))
