"""The lab's tuning question: what to aim for, and what may change."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from petlab.analysis.measures import measures
from petlab.analysis.plans import Plan, make_plan
from petlab.analysis.tuning.knobs import HOUSE_RULES, MAX_KNOBS
from petlab.analysis.tuning.study import Tuning
from petlab.analysis.tuning.targets import FAIR_SEATS
from petlab.engine import Deck, GameDefinition, Options, SetupError
from petlab.pages.balance.values import read_values, rule_controls, suggested_values, variables
from petlab.pages.forms import Control, Form

FIRST_VARIED = 2


class Aims(BaseModel):
    measure: str = Field(default="turns", title="What to aim at")
    value: float | None = Field(default=None, ge=-(10**6), le=10**6, title="Aim for")
    within: float | None = Field(default=None, ge=0, le=10**6, title="Give or take")
    fair: bool = Field(default=False, title="Fair seats too")
    ideas: str = Field(
        default="",
        max_length=4000,
        title="House rules that it may add",
        description="One sentence to a line, if you have any in mind.",
        json_schema_extra={"lines": True},
    )


class TuningForm:
    """`aims` is a form, and `varied` holds the typed values of each thing that may change, by its key."""

    def __init__(self, definition: GameDefinition, rules: Form[Any]) -> None:
        self._definition, self._rules = definition, rules
        self._measures = {one.name: one for one in measures(make_plan(definition, {}, 0))}
        self.aims = Form(Aims, "aim:")
        labels = {name: one.label for name, one in self._measures.items()}
        self.aims.offer("measure", labels | {FAIR_SEATS: "Fair seats"})
        if definition.is_in_rounds:  # its length is set by its rules
            self.aims.fill(measure=FAIR_SEATS)
        else:
            self.aims.fill(value=30, within=3)
        own = [one for one in rule_controls(rules) if one.name not in Options.model_fields]
        own = [one for kind in ("integer", "number", "choice") for one in own if one.kind == kind]
        keys = [f"option:{one.name}" for one in own[:FIRST_VARIED]]
        self.varied = {key: suggested_values(key, definition, definition.stock) for key in keys}

    @property
    def is_only_fairness(self) -> bool:
        return self.aims.typed["measure"] == FAIR_SEATS

    @property
    def is_in_percent(self) -> bool:
        measure = self._measures.get(self.aims.typed["measure"])
        return measure is not None and measure.kind != "amount"

    def amounts(self) -> list[Control]:
        unit = " (%)" if self.is_in_percent else ""
        controls = (self.aims[name] for name in ("value", "within"))
        return [] if self.is_only_fairness else [one._replace(label=one.label + unit) for one in controls]

    def take(self, fields: Mapping[str, str]) -> None:
        self.aims.take(fields)
        self.varied = {key: fields.get(f"vary:{key}", text)[:200] for key, text in self.varied.items()}

    def add(self, key: str, deck: Deck) -> None:
        if key in variables(self._rules, deck) and key not in self.varied:
            if len(self.varied) >= MAX_KNOBS:
                raise SetupError(f"A tuning may vary {MAX_KNOBS} things at most.")
            self.varied[key] = suggested_values(key, self._definition, deck)

    def keep_to(self, deck: Deck) -> None:
        """Forget the cards that a new deck lacks."""
        known = variables(self._rules, deck)
        self.varied = {key: text for key, text in self.varied.items() if key in known}

    def study(self, plan: Plan, games: int) -> Tuning:
        aims, labels = self.aims.read(), variables(self._rules, plan.variant.deck)
        vary: dict[str, Any] = {}
        for key, text in self.varied.items():
            if not (values := read_values(key, text, self._rules)):
                raise SetupError(f"Give “{labels[key]}” some values to try, or take it off the list.")
            vary[key.partition(":")[2] or key] = values
        if ideas := [line for line in aims.ideas.splitlines() if line.strip()]:
            vary[HOUSE_RULES] = ideas
        if not vary:
            raise SetupError("Add something that may change.")
        targets: dict[str, Any] = {FAIR_SEATS: True} if aims.fair or self.is_only_fairness else {}
        if self.is_only_fairness:
            return Tuning(plan, games, vary, targets)
        if aims.value is None:
            raise SetupError("Give a number to aim for.")
        if self.is_in_percent and not 0 <= aims.value <= 100:
            raise SetupError("“Aim for” is a percentage here, from 0 to 100.")
        scale = 100 if self.is_in_percent else 1
        tolerance = None if aims.within is None else {aims.measure: aims.within / scale}
        return Tuning(plan, games, vary, {aims.measure: aims.value / scale} | targets, tolerance)
