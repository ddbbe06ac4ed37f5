"""The parts of an ability, and how they read. What they print parses back to the same parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias

from petlab.abilities.phrases import Phrase

MAX_LENGTH = 300  # characters in a sentence
MAX_NESTING = 3  # conditions and choices inside each other
MAX_NUMBER = 99  # typed, or counted by "for each"

Limit = Literal["", "turn", "round", "game"]


@dataclass(frozen=True)
class Do:
    """One effect, perhaps once for each of something, and perhaps only if its owner likes."""

    effect: Phrase
    for_each: Phrase | None = None
    optional: bool = False

    def __str__(self) -> str:
        effect = str(self.effect)
        if self.optional:
            effect = f"you may {self.effect.as_order()}"
        return f"{effect} for each {self.for_each.say(plural=False)}" if self.for_each else effect


@dataclass(frozen=True)
class If:
    condition: Phrase
    then: "Run"
    otherwise: "Run" = ()

    def __str__(self) -> str:
        otherwise = f". Otherwise, {worded(self.otherwise)}" if self.otherwise else ""
        return f"if {self.condition}, {worded(self.then)}{otherwise}"


@dataclass(frozen=True)
class Choose:
    options: tuple["Run", ...]

    def __str__(self) -> str:
        return f"choose one: {'; or '.join(map(worded, self.options))}"


Step: TypeAlias = Do | If | Choose
Run: TypeAlias = tuple[Step, ...]  # steps, one after another


@dataclass(frozen=True, repr=False)
class Ability:
    """A parsed sentence: steps with their limit, trigger and cost; or a passive, perhaps with a condition."""

    steps: Run = ()
    limit: Limit = ""
    trigger: Phrase | None = None
    cost: Phrase | None = None
    passive: Phrase | None = None
    condition: Phrase | None = None

    @property
    def is_action(self) -> bool:
        """Whether it waits for its owner to play or use it."""
        return self.trigger is None and self.passive is None

    @cached_property
    def effects(self) -> tuple[Phrase, ...]:
        """Every effect that it may have, whatever is chosen."""
        return tuple(step.effect for step in _all_steps(self.steps) if isinstance(step, Do))

    def phrases(self) -> Iterator[Phrase]:
        """Every phrase in it."""
        outer = [self.trigger, self.cost, self.passive, self.condition]
        for step in _all_steps(self.steps):
            if not isinstance(step, Choose):
                outer += [step.effect, step.for_each] if isinstance(step, Do) else [step.condition]
        for phrase in outer:
            yield from phrase.within() if phrase else ()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Ability: {self}>"

    @cached_property
    def _text(self) -> str:
        parts = [
            self.limit and f"once per {self.limit}, ",
            self.trigger and f"{self.trigger}, ",
            self.cost and f"{self.cost}: ",
            self.condition and f"while {self.condition}, ",
            str(self.passive) if self.passive else worded(self.steps, outermost=True),
        ]
        return _capital("".join(part for part in parts if part)) + "."


def worded(steps: Run, outermost: bool = False) -> str:
    """A condition or a choice reaches to the next full stop, so one must follow it."""
    text = str(steps[0])
    for before, step in pairwise(steps):
        says_then = isinstance(before, Do) and (isinstance(step, Do) or not outermost)
        text += f", then {step}" if says_then else f". {_capital(str(step))}"
    return text


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _all_steps(steps: Run) -> Iterator[Step]:
    for step in steps:
        yield step
        if not isinstance(step, Do):
            for branch in step.options if isinstance(step, Choose) else (step.then, step.otherwise):
                yield from _all_steps(branch)
