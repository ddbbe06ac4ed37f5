"""What a designer has typed into the balance lab, and the study that it asks for."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from petlab.analysis.comparison import Comparison, changed_plan
from petlab.analysis.plans import make_plan
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import plan_sweep
from petlab.analysis.worth import CardWorth
from petlab.bots.choosing import named_bots
from petlab.engine import Card, Deck, GameDefinition, Options, SetupError
from petlab.engine.cards import MAX_COPIES
from petlab.pages import forms
from petlab.pages.forms import Control, read_value
from petlab.widgets.page import whole_number

MAX_GAMES = 100_000
CORES = os.cpu_count() or 1
ROLLOUTS = {"0": "skip", "20": "measure"}


class Question(NamedTuple):
    title: str
    art: str
    help: str
    go: str


QUESTIONS = {
    "play": Question(
        "How does it play?", "🔍", "Length, fairness, waiting and the use of each card.", "Play the games"
    ),
    "rules": Question(
        "What if a rule changes?", "📜", "Your rules against the usual ones, on the same deals.", "Compare"
    ),
    "cards": Question(
        "What if the cards change?", "🃏", "Your cards against the stock ones, on the same deals.", "Compare"
    ),
    "worth": Question(
        "Is a card too strong?", "💪", "What it adds to its holder's chance of winning.", "Weigh it"
    ),
    "range": Question(
        "Which value is best?", "📈", "One rule, or a card's count, over several values.", "Try them all"
    ),
}


class Form:
    def __init__(self, definition: GameDefinition, deck: Deck, asked: str) -> None:
        self.definition, self.deck, self.asked = definition, deck, asked
        self.rules = forms.Form(definition.options, "option:")
        self.cautions: list[str] = []
        changed = [card for card in deck if card != definition.stock.by_name.get(card.name)]
        self.typed = {
            "players": str(definition.usual_players),
            "bots": "heuristic" if definition.heuristic else "random",
            "games": "1000",
            "seed": "1",
            "workers": str(max(1, min(CORES - 1, 8))),
            "rollouts": "0",
            "card": next((card.name for card in (*changed, *deck)), ""),
        }
        own = [name for name in definition.options.model_fields if name not in Options.model_fields]
        self.sweep_over(f"option:{own[0]}" if own else "players")

    @property
    def card(self) -> Card | None:
        """The chosen card, or None for every card."""
        if self.asked == "worth" and not self.typed["card"]:
            return None
        return self.deck.by_name.get(self.typed["card"]) or next(iter(self.deck), None)

    def card_choices(self) -> dict[str, str]:
        every = {"": "Every card (slow)"} if self.asked == "worth" else {}
        return every | {name: name for name in sorted(self.deck.by_name, key=str.casefold)}

    def player_choices(self) -> dict[int, int]:
        return {count: count for count in self.definition.players}

    def bot_choices(self) -> dict[str, str]:
        return {name: name for name in named_bots(self.definition)}

    def sweep_choices(self) -> dict[str, str]:
        options = {f"option:{one.name}": one.label for one in self.option_controls() if one.kind != "text"}
        cards = {f"card:{name}": f"Copies of {name}" for name in sorted(self.deck.by_name)}
        return {"players": "Players"} | options | cards

    def option_controls(self) -> list[Control]:
        """The game's own rules come before those that every game has."""
        self.rules.take(self.typed)
        made = self.rules.controls()
        return sorted(made, key=lambda control: control.name in Options.model_fields)

    def options(self) -> dict[str, Any]:
        self.rules.take(self.typed)
        return self.rules.changes()

    def forget_options(self) -> None:
        self.rules.reset()
        self.typed = {name: text for name, text in self.typed.items() if not name.startswith("option:")}

    def recount(self, fields: Mapping[str, str]) -> None:
        for name, text in fields.items():
            if name.startswith("count:"):
                count = whole_number(text, "The number of copies", range(MAX_COPIES + 1))
                self.deck = self.deck.changed(name.removeprefix("count:"), count=count)

    def sweep_over(self, swept: str) -> None:
        """Choose what to vary, and suggest values around its usual one."""
        kind, _, name = swept.partition(":")
        values: Any = self.definition.players[:6]
        if kind == "card":
            count = self.deck[name].count
            values = sorted({0, count // 2, count, min(2 * count or 2, MAX_COPIES)})
        elif control := next((one for one in self.rules.controls() if one.name == name), None):
            values = list(filter(None, control.choices)) or _around(control)
        self.typed |= {"swept": swept, "values": ", ".join(map(str, values))}

    def workers(self) -> int:
        return whole_number(self.typed["workers"], "The number of cores", range(1, CORES + 1))

    def study(self) -> Study:
        """The study that the form describes, with no game played yet."""
        definition, typed, options = self.definition, self.typed, self.options()
        games = whole_number(typed["games"], "The number of deals", range(1, MAX_GAMES + 1))
        shared: dict[str, Any] = {
            "players": whole_number(typed["players"], "The number of players", definition.players),
            "seed": whole_number(typed["seed"], "The seed", range(10**15)),
            "bots": typed["bots"],
            "deck": self.deck,
        }
        if self.asked == "worth":
            card = self.card.name if self.card else None
            return CardWorth(make_plan(definition, options, **shared), games, card)
        shared["rollouts"] = int(typed["rollouts"]) if typed["rollouts"] in ROLLOUTS else 0
        if self.asked == "play":
            return Simulation(make_plan(definition, options, **shared), games)
        if self.asked == "range":
            return self._sweep(games, options, shared)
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
        return Comparison({"a": before, "b": make_plan(definition, options, **shared)}, games)

    def _sweep(self, games: int, options: dict[str, Any], shared: dict[str, Any]) -> Study:
        kind, _, name = self.typed["swept"].partition(":")
        texts = self.typed["values"].replace(",", " ").split()
        if kind == "option":
            options.pop(name, None)
            values = [read_value(self.definition.options, name, text) for text in texts]
        else:
            values = [whole_number(text, "Each value", range(MAX_COPIES + 1)) for text in texts]
        if kind == "players":
            name, shared["players"] = kind, None
        return plan_sweep(self.definition, name, values, games, options, **shared)


def _around(control: Control) -> list[str]:
    usual = float(control.value or control.least or 0)
    step = max(1, round(abs(usual) / 5)) if control.kind == "integer" else abs(usual) / 2 or 0.25
    least = usual - 2 * step if control.least is None else control.least
    most = usual + 2 * step if control.most is None else control.most
    values = (usual + steps * step for steps in range(-2, 3))
    return [f"{value:g}" for value in values if least <= value <= most]
