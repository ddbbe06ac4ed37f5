"""The form that sets a game up, which the play page and the host's page share."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from petlab.bots.choosing import named_bots, usual_bot
from petlab.engine import GameDefinition, Scenario, SetupError
from petlab.engine.errors import whole
from petlab.engine.game import MAX_NAME, Game
from petlab.engine.variant import Variant
from petlab.engine.words import LETTERS
from petlab.games import find_game, game_names
from petlab.games.starting import load_quietly, scenario
from petlab.pages.forms import Form
from petlab.pages.page import Page
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click
from petlab.playtest.shelf import shelved
from petlab.playtest.store import checked_name, usual_names

PERSON = "person"
BOT_WORDS = {
    "random": "Easy bot (random)",
    "heuristic": "Good bot (heuristic)",
    "search": "Thinking bot (search)",
}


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
        self.deck_name = "" if self.deck is definition.stock else f"deck {self.deck.digest}"
        self.upload: SheetUpload | None = None
        self.players = definition.usual_players
        self.ready: Game | None = None
        self.scenario: Scenario | None = None
        self.options = Form(definition.options, "option-")
        most = max(definition.players)
        self.names = Form(_text_for_each_seat(most, "Name of seat"), "name-")
        self.seats = Form(_text_for_each_seat(most, "Who plays seat"), "seat-")
        for seat in range(most):
            self.seats.offer(str(seat), {PERSON: "A person"} | self.bot_choices)
            self._seat(seat, is_bot=seat > 0 and not all_people)

    @property
    def bot_choices(self) -> dict[str, str]:
        return {name: BOT_WORDS.get(name, f"Bot ({name})") for name in named_bots(self.definition)}

    @property
    def bots(self) -> list[str | None]:
        chosen = (self.seats.typed[str(seat)] for seat in range(self.players))
        return [None if choice == PERSON else choice for choice in chosen]

    def start_from(self, game: Game) -> None:
        self.ready, self.players = game, game.players
        named_as_bots = [name.startswith("Bot ") for name in game.names]
        deciding = game.decision.seat if game.decision else 0
        for seat, name in enumerate(game.names):
            is_bot = named_as_bots[seat] if any(named_as_bots) else seat != deciding
            self._seat(seat, is_bot, "" if len(name) == 1 or named_as_bots[seat] else name)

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
            if not bot and (typed := self.names.typed[str(seat)].strip()):
                names[seat] = checked_name(typed)
        if len({name.casefold() for name in names}) < len(names):
            raise SetupError("Two seats have the same name. Change one, so that the log can tell them apart.")
        if self.ready is not None:
            return self.ready if self.ready.divergence else self.ready.renamed(names)
        options = self.options.changes()
        with self.options.by_label():
            return Game(Variant(self.definition, self.players, options, self.deck), names=names)

    def context(self) -> dict[str, Any]:
        options = self.options.controls()
        return {"setup": self, "options": options, "max_name": MAX_NAME}

    def _seat(self, seat: int, is_bot: bool, name: str = "") -> None:
        self.seats.fill(**{str(seat): usual_bot(self.definition) if is_bot else PERSON})
        self.names.fill(**{str(seat): name})


class SetupPage(Page):
    """A page that shows setup.html.j2, and answers its clicks."""

    all_people = False  # whether each seat is a person's until it is changed
    setup: Setup

    def choose(self, game: str | GameDefinition, deck: str | None = None) -> None:
        self.setup = Setup(find_game(game), deck, self.all_people)

    def choose_from_link(self, query: Mapping[str, str]) -> None:
        """Follow `game` and `deck` in the address. A link that has gone stale still leads to a form."""
        self.choose(query["game"] if query.get("game") in game_names() else offered_games()[0])
        self.choose(query.get("game", self.setup.definition), query.get("deck"))

    def before_act(self, click: Click) -> None:
        for form in (self.setup.options, self.setup.seats, self.setup.names):
            form.take(click.fields)

    def act_game(self, click: Click) -> None:
        self.choose(click.value)

    def act_seat(self, click: Click) -> None:
        """The form has taken the choice, and is drawn again with or without a box for a name."""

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
        game = load_quietly(click.file)
        self.choose(game.definition)
        self.setup.start_from(game)
