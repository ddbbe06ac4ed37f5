"""The questions of an exercise, and how to read an answer as a student really types it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, Literal

from petlab.engine.errors import PetlabError, nearest, shorten

MAX_TEXT = 2000


class Hint(PetlabError):
    """An answer is not right yet. The message helps without giving the answer away."""


@dataclass(frozen=True)
class Question:
    """One box of a form. With `choices` it is a drop-down. A percentage is read as 0 to 100."""

    name: str
    label: str
    choices: Sequence[str] = ()
    kind: Literal["text", "integer", "number", "percent"] = "text"
    least: float = 0
    most: float = 1_000_000
    optional: bool = False  # left blank, it reads as None

    def read(self, given: Any) -> Any:
        """
        >>> Question("odds", "The odds", kind="percent").read(" 1,5 %")
        1.5
        """
        if is_blank(given):
            if self.optional:
                return None
            raise Hint(f"This one has no answer yet: {self.label}")
        if self.kind != "text":
            return self._number(given)
        text = " ".join(str(given).split())
        if len(text) > MAX_TEXT:
            raise Hint(f"{self.label} Keep this under {MAX_TEXT:,} characters.")
        if not self.choices:
            return text
        for choice in self.choices:
            if choice.casefold() == text.casefold():
                return choice
        raise Hint(f"{shorten(text)} is not a choice for “{self.label}” {nearest(text, self.choices)}")

    def _number(self, given: Any) -> float:
        most = min(self.most, 100) if self.kind == "percent" else self.most
        value = read_number(given, self.kind == "percent")
        if value is None or not self.least <= value <= most or (self.kind == "integer" and value % 1):
            wanted = {"integer": "a whole number", "percent": "a percentage"}.get(self.kind, "a number")
            raise Hint(
                f"“{self.label}” needs {wanted} from {self.least:,} to {most:,}, not {shorten(given)}."
            )
        return int(value) if self.kind == "integer" else float(value)


def read_number(given: Any, percent: bool = False) -> Fraction | float | None:
    """A number, or None. A fraction such as 1/4 is a chance, so as a percentage it is 25.

    >>> [float(read_number(text)) for text in ("1,000", "0,125", "2,5", "1/4")]
    [1000.0, 0.125, 2.5, 0.25]
    """
    if isinstance(given, Real) and not isinstance(given, bool):
        return float(given) if abs(given) < 1e15 else None  # type: ignore[operator]  # NaN fails too
    text = re.sub(r" ?([/%]) ?", r"\1", " ".join(str(given).split())).replace("−", "-")
    text = text.removesuffix("%") if percent else text
    in_thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text) and not percent
    text = text.replace(",", "" if in_thousands else ".")
    if not re.fullmatch(r"[+-]?(\d{1,12}\.?|\d{0,12}\.\d{1,20}|\d{1,12}/[1-9]\d{0,11})", text):
        return None
    return Fraction(text) * (100 if percent and "/" in text else 1)


def is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        return all(map(is_blank, answer.values()))
    if isinstance(answer, list | tuple):
        return all(map(is_blank, answer))
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def read_answers(questions: Sequence[Question], answer: Any) -> dict[str, Any]:
    names = [question.name for question in questions]
    if not isinstance(answer, Mapping):
        shape = ", ".join(f'"{name}": ...' for name in names)
        raise Hint(f"Keep the answer's curly brackets and names, like this: {{{shape}}}")
    for name in answer:
        if name not in names:
            raise Hint(f"No question is named {shorten(name)}. {nearest(name, names)}")
    return {question.name: question.read(answer.get(question.name)) for question in questions}
