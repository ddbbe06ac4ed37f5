"""What a designer has typed into the balance lab, and the study that it asks for."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from petlab.analysis.comparison import Comparison, changed_plan
from petlab.analysis.measures import seat_edge, seat_wins
from petlab.analysis.plans import make_plan
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import plan_sweep
from petlab.analysis.tuning.search import has_optuna
from petlab.analysis.worth import CardWorth
from petlab.bots.choosing import named_bots
from petlab.engine import Card, Deck, GameDefinition, Options, SetupError
from petlab.engine.cards import MAX_COPIES
from petlab.engine.errors import unknown, whole
from petlab.engine.zones import MAX_PLAYERS
from petlab.pages.balance.tuning_form import TuningForm
from petlab.pages.balance.values import read_values, rule_controls, suggested_values, variables
from petlab.pages.forms import Control, Form
from petlab.pages.uploads import SheetUpload

MOST_DEALS = 100_000
CORES = os.cpu_count() or 1
QUICK_BOTS = ("random", "heuristic")


class LabQuestion(NamedTuple):
    title: str
    art: str
    help: str
    go: str  # the words on its button
    needs_cards: bool = False


QUESTIONS = {
    "play": LabQuestion(
        "How does it play?", "🔍", "Length, fairness, waiting and the use of each card.", "Play the games"
    ),
    "rules": LabQuestion(
        "What if a rule changes?", "📜", "Your rules against the usual ones, on the same deals.", "Compare"
    ),
    "cards": LabQuestion(
        "What if the cards change?",
        "🃏",
        "Your cards against the stock ones, on the same deals.",
        "Compare",
        needs_cards=True,
    ),
    "worth": LabQuestion(
        "Is a card too strong?",
        "💪",
        "What it adds to its holder's chance of winning.",
        "Weigh it",
        needs_cards=True,
    ),
    "range": LabQuestion(
        "Which value is best?", "📈", "One rule, or a card's count, over several values.", "Try them all"
    ),
    "tune": LabQuestion(
        "Find the change for me", "🎯", "The smallest change that gives the game you want.", "Find it"
    ),
}


class LabSettings(BaseModel):
    """The lab's fields, besides the game's options. `StudyForm` offers the choices that a game has."""

    card: str = ""
    swept: str = Field(default="", title="What to vary")
    values: str = Field(default="", max_length=200, description="With commas between.")
    players: int
    bots: str
    games: int = Field(default=1000, ge=1, le=MOST_DEALS, title="Deals to play")
    seed: int = Field(default=1, ge=0, le=10**15 - 1)  # a spreadsheet keeps only 15 digits
    workers: int = Field(title="Cores", description="The result is the same.")
    until_settled: bool = Field(default=True, title="Stop")
    judged: str = Field(default="", title="Look at", description="Less is settled sooner.")
    rollouts: int = Field(default=0, title="Lead changes", description="And comebacks. Far slower.")


class StudyForm:
    """A question, a deck and two forms: the lab's `settings` and the game's `rules`."""

    def __init__(self, definition: GameDefinition) -> None:
        self.definition, self.deck, self.asked = definition, definition.stock, "play"
        self.upload: SheetUpload | None = None
        self.rules = Form(definition.options, "option:")
        self.tuning = TuningForm(definition, self.rules)
        self.settings = settings = Form(LabSettings)
        bots = "heuristic" if definition.heuristic else "random"
        settings.fill(players=definition.usual_players, bots=bots, workers=min(CORES - 1, 8))
        settings.offer("players", {count: count for count in definition.players})
        settings.offer("bots", {name: name for name in named_bots(definition)})
        settings.offer("workers", {count: count for count in range(1, CORES + 1)})
        settings.offer("rollouts", {0: "skip", 20: "measure"})
        settings.offer("until_settled", {True: "once it is clear", False: "after every deal"})
        settings.offer("judged", {"": "everything", "turns": "the length", "seats": "who wins"})
        own = [f"option:{one.name}" for one in self.rule_controls() if one.name not in Options.model_fields]
        settings.fill(card=next(iter(self.deck.by_name), ""), swept=next(iter(own), "players"))
        self._offer_cards()
        self.suggest_values()

    @property
    def questions(self) -> dict[str, LabQuestion]:
        offered = {name: one for name, one in QUESTIONS.items() if self.deck or not one.needs_cards}
        return {name: one for name, one in offered.items() if name != "tune" or has_optuna()}

    @property
    def house_rules(self) -> Control | None:
        """Their field, in a game that has words to write them with."""
        return self.rules["house_rules"] if self.definition.words else None

    @property
    def card(self) -> Card | None:
        """The chosen card, or None for every card."""
        return self.deck.by_name.get(self.settings.typed["card"])

    @property
    def is_slow(self) -> bool:
        """Whether a single deal is likely to take seconds."""
        settings = self.settings.read()
        if settings.bots not in QUICK_BOTS:
            return True
        return self.card is None if self.asked == "worth" else settings.rollouts > 0

    def ask(self, question: str) -> None:
        if question not in self.questions:
            raise SetupError(unknown("question", question, self.questions))
        self.asked = question
        self._offer_cards()

    def take(self, fields: Mapping[str, str]) -> None:
        self.settings.take(fields)
        self.rules.take(fields)
        self.tuning.take(fields)

    def use_deck(self, deck: Deck) -> None:
        """Study these cards, and choose one that has changed unless the chosen one has."""
        changed = [card.name for card in deck if card != self.deck.by_name.get(card.name)]
        if changed and self.settings.typed["card"] not in changed:
            self.settings.fill(card=changed[0])
        self.deck, self.upload = deck, None
        self.tuning.keep_to(deck)
        self._offer_cards()

    def recount(self, fields: Mapping[str, str]) -> None:
        """Each count is named for its card, so that a late click cannot change another card's."""
        for name, text in fields.items():
            if name.startswith("count:"):
                count = whole(text, "“Copies”", 0, MAX_COPIES)
                self.deck = self.deck.changed(name.removeprefix("count:"), count=count)

    def rule_controls(self) -> list[Control]:
        return rule_controls(self.rules)

    def suggest_values(self) -> None:
        self.settings.fill(values=suggested_values(self.settings.typed["swept"], self.definition, self.deck))

    def adopt(self, keywords: Mapping[str, Any]) -> None:
        """Put a variant in force, given as keywords for `new_game`, ready to set against the usual game."""
        options = dict(keywords)
        self.settings.fill(players=options.pop("players"))
        self.use_deck(options.pop("deck", self.definition.stock))
        self.rules.reset()
        self.rules.fill(**options)
        has_cards = self.deck.digest != self.definition.stock.digest
        self.ask("rules" if self.rules.edited() else "cards" if has_cards else "play")

    def study(self) -> Study:
        """The study that the form describes, with no game played yet."""
        settings, options = self.settings.read(), self.rules.changes()
        with self.rules.by_label():
            return self._study(settings, options)

    def _study(self, settings: LabSettings, options: dict[str, Any]) -> Study:
        definition, games = self.definition, settings.games
        shared = settings.model_dump(include={"players", "seed", "bots"})
        shared["deck"] = self.deck
        shared["until_settled"] = settings.until_settled and self.asked != "tune"
        if self.asked == "worth":
            return CardWorth(make_plan(definition, options, **shared), games, settings.card or None)
        if self.asked == "tune":
            return self.tuning.study(make_plan(definition, options, **shared), games)
        shared["rollouts"] = settings.rollouts
        if self.asked == "play":
            return Simulation(make_plan(definition, options, **shared), games)
        if self.asked == "range":
            return self._sweep(settings, options, shared)
        if self.asked == "rules":
            if not options:
                raise SetupError("Change a rule first, so that there is something to compare.")
            before = make_plan(definition, {}, **shared)
        elif self.deck.digest == definition.stock.digest:
            raise SetupError(
                "Change a card's copies or upload a sheet, so that there is something to compare."
            )
        else:
            before = changed_plan(definition, definition.stock, options, **shared)
        plans = {"a": before, "b": make_plan(definition, options, **shared)}
        return Comparison(plans, games, _judged(settings))

    def _sweep(self, settings: LabSettings, options: dict[str, Any], shared: dict[str, Any]) -> Study:
        kind, _, name = settings.swept.partition(":")
        values, judged = read_values(settings.swept, settings.values, self.rules), _judged(settings)
        if kind == "option":
            options.pop(name, None)
        elif kind == "players":
            name, shared["players"] = kind, None
            if settings.judged == "seats":  # only a seat's edge can be compared between player counts
                judged = [seat_edge(seat).name for seat in range(min([*values, MAX_PLAYERS]))]
        return plan_sweep(self.definition, name, values, settings.games, options, judged, **shared)

    def _offer_cards(self) -> None:
        names = sorted(self.deck.by_name, key=str.casefold)
        every = {"": "Every card (slow)"} if self.asked == "worth" else {}
        self.settings.offer("card", every | {name: name for name in names})
        swept = self.settings.typed["swept"]
        self.settings.offer("swept", variables(self.rules, self.deck))
        if self.settings.typed["swept"] != swept:
            self.suggest_values()


def _judged(settings: LabSettings) -> list[str]:
    if settings.judged == "seats":
        return [seat_wins(seat).name for seat in range(settings.players)]
    return [settings.judged] if settings.judged else []
