"""The things that the lab can vary, and the values that a designer types for one.

A thing's key is "players", "option:NAME" or "card:NAME".
"""

from typing import Any

from petlab.analysis.tuning.knobs import typed_values
from petlab.engine import Deck, GameDefinition, Options
from petlab.engine.cards import MAX_COPIES
from petlab.engine.errors import whole
from petlab.pages.forms import Control, Form


def rule_controls(rules: Form[Any]) -> list[Control]:
    """The game's own rules come before those that every game has. House rules have a place of their own."""
    controls = [one for one in rules.controls() if not (one.name == "house_rules" and one.kind == "lines")]
    return sorted(controls, key=lambda control: control.name in Options.model_fields)


def variables(rules: Form[Any], deck: Deck) -> dict[str, str]:
    """The words for each thing, by its key."""
    options = [one for one in rule_controls(rules) if one.kind not in ("text", "lines")]
    cards = {f"card:{name}": f"Copies of {name}" for name in sorted(deck.by_name, key=str.casefold)}
    return {"players": "Players"} | {f"option:{one.name}": one.label for one in options} | cards


def suggested_values(key: str, definition: GameDefinition, deck: Deck) -> str:
    """Values around the usual one."""
    kind, _, name = key.partition(":")
    values: Any = definition.players[:6]
    if kind == "card":
        count = deck[name].count
        values = sorted({0, count // 2, count, min(2 * count or 2, MAX_COPIES)})
    elif kind == "option" and name in definition.options.model_fields:
        usual = Form(definition.options)[name]
        values = [words for value, words in usual.choices.items() if value] or _around(usual)
    return ", ".join(map(str, values))


def read_values(key: str, text: str, rules: Form[Any]) -> list[Any]:
    """A rule's values are read as if each were typed into that rule's control."""
    kind, _, name = key.partition(":")
    if kind != "option":
        what = "Each number of players" if kind == "players" else f"Each number of copies of {name}"
        return [whole(one, what, 0, MAX_COPIES) for one in typed_values(text)]
    by_words = {words.casefold(): value for value, words in rules[name].choices.items()}
    trial, values = Form(rules.model), []
    for one in typed_values(text):
        trial.fill(**rules.typed | {name: by_words.get(one.casefold(), one)})
        values.append(getattr(trial.read(), name))
    return values


def _around(control: Control) -> list[str]:
    usual = float(control.value or control.least or 0)
    step = max(1, round(abs(usual) / 5)) if control.kind == "integer" else abs(usual) / 2 or 0.25
    least = usual - 2 * step if control.least is None else control.least
    most = usual + 2 * step if control.most is None else control.most
    values = (usual + steps * step for steps in range(-2, 3))
    return [f"{value:g}" for value in values if least <= value <= most]
