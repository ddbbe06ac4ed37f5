"""What a tuning may vary: options, the number of players, cards' counts and house rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import prod
from numbers import Real
from typing import Any, Literal, NamedTuple

from petlab.analysis.plans import Plan
from petlab.analysis.provenance import option_label, option_value, value_words
from petlab.engine import SetupError
from petlab.engine.errors import shorten, unknown
from petlab.engine.options import validated
from petlab.engine.variant import Variant

MAX_KNOBS = 20
MAX_VALUES = 1000
HOUSE_RULES = "house_rules"

# One variant: for each knob, the place of its value.
Choice = tuple[int, ...]


class Knob(NamedTuple):
    """One thing that may vary. It may always stay as it is, which is `values[usual]`."""

    kind: Literal["option", "players", "card", "house rule"]
    name: str
    label: str
    values: tuple[Any, ...]
    usual: int
    said: tuple[str, ...] = ()  # the words for each value

    @property
    def is_ordered(self) -> bool:
        return _are_numbers(self.values)

    def size(self, place: int) -> float:
        """Changing it at all counts 1, and going far up to a half more."""
        if place == self.usual:
            return 0.0
        if not self.is_ordered:
            return 1.25
        span = self.values[-1] - self.values[0]
        return float(1 + abs(self.values[place] - self.values[self.usual]) / span / 2)

    def words(self, place: int) -> str:
        value = self.values[place]
        if self.kind == "house rule":
            return f"the house rule “{value.rstrip('.')}”"
        return f"{self.label} {self.said[self.usual]} → {self.said[place]}"


class Knobs:
    """Every variant that can be made of a plan by turning some knobs."""

    def __init__(self, plan: Plan, vary: object) -> None:
        if not isinstance(vary, Mapping) or not vary:
            raise SetupError("`vary` gives options or cards their values, as in {'hand_size': range(3, 8)}.")
        self._plan, self._options = plan, plan.variant.options.model_dump(exclude_unset=True)
        self.knobs = [knob for name, values in vary.items() for knob in self._read(str(name), values)]
        if len(self.knobs) > MAX_KNOBS:
            raise SetupError(f"A tuning may vary {MAX_KNOBS} things at most.")
        labels = [knob.label for knob in self.knobs]
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise SetupError(f"“{twice[0]}” is to be varied twice. Give it once.")
        self.unchanged: Choice = tuple(knob.usual for knob in self.knobs)
        self.count = prod(len(knob.values) for knob in self.knobs)

    def __iter__(self) -> Iterator[Knob]:
        return iter(self.knobs)

    def size(self, choice: Choice) -> float:
        return sum(knob.size(place) for knob, place in zip(self, choice, strict=True))

    def turned(self, choice: Choice) -> list[tuple[Knob, int]]:
        return [(knob, place) for knob, place in zip(self, choice, strict=True) if place != knob.usual]

    def keywords(self, choice: Choice) -> dict[str, Any]:
        """For `new_game`: all that was set or varied, with the deck if it is not the stock one."""
        variant = self._plan.variant
        keywords, deck = {"players": variant.players, **self._options}, variant.deck
        for knob, place in zip(self, choice, strict=True):
            value = knob.values[place]
            if knob.kind == "house rule":
                keywords[HOUSE_RULES] = [*keywords.get(HOUSE_RULES, ()), *filter(None, [value])]
            elif knob.kind != "card":
                keywords[knob.name] = value
            elif place != knob.usual:
                deck = deck.changed(knob.name, count=value)
        return keywords if deck is variant.definition.stock else keywords | {"deck": deck}

    def plan(self, choice: Choice) -> Plan:
        """Raises SetupError if the game refuses those values together."""
        options, plan = self.keywords(choice), self._plan
        players, deck = options.pop("players"), options.pop("deck", None)
        variant = Variant(plan.variant.definition, players, options, deck)
        bots = plan.bots if players == plan.variant.players else plan.bots[:1] * players
        return replace(plan, variant=variant, bots=bots)

    def _read(self, name: str, given: object) -> Iterator[Knob]:
        variant = self._plan.variant
        definition, fields = variant.definition, variant.definition.options.model_fields
        if name == HOUSE_RULES and fields[name].annotation == tuple[str, ...]:
            yield from map(self._house_rule, _listed(name, [given] if isinstance(given, str) else given))
        elif name == "players":
            if len(set(self._plan.labels)) > 1:
                raise SetupError("To vary the players, give one bot for all seats.")
            values = [Variant(definition, count).players for count in _listed(name, given)]
            yield _knob("players", name, name, values, variant.players)
        elif name in fields:
            checked = (
                validated(definition.options, self._options | {name: value}, "option")
                for value in _listed(name, given)
            )
            values, usual = [getattr(options, name) for options in checked], getattr(variant.options, name)
            say = partial(option_value, definition, name)
            yield _knob("option", name, option_label(definition, name), values, usual, say)
        elif card := next((card for card in variant.deck if card.name.casefold() == name.casefold()), None):
            values = [variant.deck.changed(name, count=count)[name].count for count in _listed(name, given)]
            yield _knob("card", card.name, f"copies of {card.name}", values, card.count)
        else:
            raise SetupError(unknown("option or card", name, ["players", *fields, *variant.deck.by_name]))

    def _house_rule(self, given: object) -> Knob:
        """A sentence is in or out. Of a list of sentences, one at most is in."""
        sentences = [given] if isinstance(given, str) else _listed(HOUSE_RULES, given)
        variant = self._plan.variant
        for sentence in sentences:
            if not isinstance(sentence, str) or not sentence.strip():
                raise SetupError(f"A house rule to try is a sentence, not {shorten(sentence)}.")
            Variant(variant.definition, variant.players, {HOUSE_RULES: [sentence]}, variant.deck)
        label = " or ".join(f"“{sentence.strip().rstrip('.')}”" for sentence in sentences)
        values = ("", *dict.fromkeys(sentence.strip() for sentence in sentences))
        return Knob("house rule", HOUSE_RULES, f"the house rule {label}", values, 0)


def typed_values(text: str) -> list[str]:
    """Values as people type them, with commas between, and spans of whole numbers.

    >>> typed_values("1, 3..5, 8 to 9")
    ['1', '3', '4', '5', '8', '9']
    """
    values = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        if span := re.fullmatch(r"(-?\d{1,9})\s*(?:\.\.|to|-|–)\s*(-?\d{1,9})", part):
            first, last = sorted(map(int, span.groups()))
            values += [str(value) for value in range(first, last + 1)[: MAX_VALUES + 1]]
        else:
            values += part.split() if re.fullmatch(r"[-\d.\s]+", part) else [part]
    return values


def _listed(name: str, given: object) -> list[Any]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    values = list(islice(given, MAX_VALUES + 1)) if is_list else []  # type: ignore[call-overload]
    if not 1 <= len(values) <= MAX_VALUES:
        raise SetupError(f"Give {name!r} a list of 1 to {MAX_VALUES:,} values to try, not {shorten(given)}.")
    return [value.item() if hasattr(value, "item") else value for value in values]  # numpy's numbers


def _knob(
    kind: Any,
    name: str,
    label: str,
    given: Sequence[Any],
    usual: Any,
    say: Callable[[Any], str] = value_words,
) -> Knob:
    values = [usual]
    for value in given:
        values += [] if value in values else [value]
    if len(values) < 2:
        raise SetupError(f"There is nothing to try for {label}: it is {say(usual)} already.")
    values = sorted(values) if _are_numbers(values) else values
    return Knob(kind, name, label, tuple(values), values.index(usual), tuple(map(say, values)))


def _are_numbers(values: Iterable[Any]) -> bool:
    return all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
