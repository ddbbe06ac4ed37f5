"""Every error that petlab raises on purpose, and the words that go in them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from numbers import Real
from operator import index
from typing import SupportsIndex, cast

from pydantic import BaseModel, ValidationError

MAX_DIGITS = 100
_TYPED_NUMBER = re.compile(r"[+-]?(\d+|\d{1,3}(,\d{3})+)")


class PetlabError(Exception):
    """Something petlab was asked cannot be done; the message says why."""


class IllegalMove(PetlabError):
    """A move that the rules refuse. `rule` is the id of the rule that refuses it, if one does."""

    def __init__(self, why: str, rule: str | None = None) -> None:
        super().__init__(why)
        self.rule = rule


class SetupError(PetlabError):
    """A game, player count, option or scenario that cannot be set up."""


class DeckError(SetupError):
    """Cards that cannot be read or played."""


class SaveError(PetlabError):
    """A saved game that cannot be read or written."""


class DamagedFile(SaveError):
    """A page shows `why` alone. The `detail` speaks of the file's insides, and is for a programmer."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(f"{why} {detail}".strip())
        self.why = why


def shorten(value: object, limit: int = 80) -> str:
    """Quote what a user gave, on one short line."""
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:  # Python refuses to write the longest
        return f"a number of over {MAX_DIGITS} digits"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def whole(value: object, what: str, least: int, most: int) -> int:
    """A whole number that a user gave, in Python or as typed text. `what` opens the refusal.

    >>> whole(" 1,200 ", "The number of deals", 1, 5000)
    1200
    """
    number = None
    if isinstance(value, str):
        if len(text := value.strip()) <= MAX_DIGITS and _TYPED_NUMBER.fullmatch(text):
            number = int(text.replace(",", ""))
    elif type(value) is int:
        number = value
    elif not isinstance(value, bool):
        with suppress(TypeError):
            number = index(cast(SupportsIndex, value))
    if number is None or not least <= number <= most:
        low, high = (f"{end:,}" if abs(end) < 10**16 else f"{end:.2e}" for end in (least, most))
        wanted = low if least == most else f"a whole number from {low} to {high}"
        raise SetupError(f"{what} must be {wanted}, not {shorten(value, 40)}.")
    return number


def is_within(value: object, least: float, most: float) -> bool:
    """Whether a user gave a number in that span. numpy's count too."""
    return isinstance(value, Real) and least <= cast(float, value) <= most


def expect(value: object, kind: type, advice: str) -> None:
    """Refuse an argument of the wrong kind, and say what gives the right one."""
    if not isinstance(value, kind):
        raise SetupError(f"This takes {advice}, not {shorten(value, 40)}.")


def nearest(word: object, known: Iterable[str]) -> str:
    """Suggest what a user meant.

    >>> nearest("snak", ["Snake", "Tiger"])
    "Did you mean 'Snake'?"
    """
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(str(word)[:200].casefold(), names, n=3):
        return f"Did you mean {' or '.join(repr(names[name]) for name in close)}?"
    if not names:
        return "There is none to choose from."
    shown = list(names.values())
    return f"Choose from {', '.join(map(repr, shown[:12]))}{', …' if len(shown) > 12 else '.'}"


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    return f"Unknown {what} {shorten(word)}. {nearest(word, known)}"


def explain(error: ValidationError, what: str, model: type[BaseModel]) -> str:
    """Turn pydantic's report into one line that names each faulty field."""
    faults = []
    for fault in error.errors()[:5]:
        where = ".".join(str(part)[:40] for part in fault["loc"])
        reason = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            faults.append(unknown(what, where, model.model_fields))
        elif fault["type"] == "missing":
            faults.append(f"The {what} {where!r} is missing.")
        elif where:
            faults.append(f"The {what} {where!r} cannot be {shorten(fault['input'], 40)}: {reason}.")
        else:
            faults.append(f"{reason}.")
    return " ".join(faults)
