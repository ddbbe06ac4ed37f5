"""Pieces that several lessons share: rates with intervals, and cases to sort."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from petlab.course.parts import Exercise
from petlab.course.questions import Hint, Question


def rate(wins: Sequence[float]) -> list[float]:
    """The share of independent games that were won, and the ends of its 95% interval."""
    from petlab.analysis.estimates import wilson

    return [round(part, 4) for part in wilson(fmean(wins), len(wins))] if wins else [0, 0, 1]


def spread(found: Sequence[float]) -> str:
    """
    >>> spread([0.7, 0.4, 0.89])
    '70% (40% to 89%)'
    """
    return "{:.0%} ({:.0%} to {:.0%})".format(*found)


class Case(NamedTuple):
    words: str
    right: str
    hint: str


def sorting(cases: Mapping[str, Case], kinds: Sequence[str], nudge: str, praise: str) -> Exercise:
    """An exercise in which each case is of one kind."""

    def judge(answer: Mapping[str, str]) -> str:
        if wrong := [case for name, case in cases.items() if answer[name] != case.right]:
            score = f"You have {len(cases) - len(wrong)} of {len(cases)}."
            raise Hint(f"{score} Look again at “{wrong[0].words}” {wrong[0].hint}")
        return praise

    return Exercise(
        questions=[Question(name, case.words, kinds) for name, case in cases.items()],
        judge=judge,
        nudge=nudge,
        mistakes=[dict.fromkeys(cases, kind) for kind in kinds],
    )
