"""Fills the templates of events, prompts and moves, when somebody reads them.

A field is written as its name says (`{seat}`, `{rival}`, `{card}`, `{cards}`) or as its format says
(`{thief:seat}`, `{tied:seats}`, `{top:card}`, `{friends:cards}`, `{count:#stone}` for "2 stones",
and `{rolled:list}` for "3, 4 and 6").
"""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from string import Formatter, ascii_uppercase
from typing import Any, NamedTuple

from petlab.engine.errors import PetlabError, unknown

LETTERS = tuple(ascii_uppercase)

_FORMAT_OF = {"seat": "seat", "rival": "seat", "by": "seat", "card": "card", "cards": "cards"}


def listed(words: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["A", "B", "C"])
    'A, B and C'
    """
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: float, noun: str) -> str:
    """
    >>> counted(1, "stone"), counted(2, "stone"), counted(2, "mouse/mice")
    ('1 stone', '2 stones', '2 mice')
    """
    one, _, many = noun.partition("/")
    return f"{count:g} {one if count == 1 else many or one + 's'}"


def as_typed(value: Any) -> str:
    """A value as a person would type it.

    >>> as_typed(True), as_typed((3, 2)), as_typed(None)
    ('true', '3, 2', '')
    """
    if isinstance(value, Enum):
        return as_typed(value.value)
    if isinstance(value, list | tuple):
        return ", ".join(map(as_typed, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@lru_cache(maxsize=4096)
def _parse(template: str) -> tuple[tuple[str, str | None, str], ...]:
    return tuple(
        (literal, field, form or _FORMAT_OF.get(field or "", ""))
        for literal, field, form, _ in Formatter().parse(template)
    )


class Wording(NamedTuple):
    """The names of a game's seats and of its cards, by number."""

    seats: tuple[str, ...] = LETTERS
    cards: tuple[str, ...] = ()

    def say(self, template: str, fields: Mapping[str, Any]) -> str:
        try:
            return "".join(
                literal if field is None else literal + self._write(fields[field], form)
                for literal, field, form in _parse(template)
            )
        except KeyError as error:
            raise PetlabError(
                f"In the text {template!r}: {unknown('field', error.args[0], fields)}"
            ) from None

    def named(self, template: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that the template mentions, and no others, with cards by name."""
        return {field: self._plain(fields[field], form) for _, field, form in _parse(template) if field}

    def card_numbers(self, template: str, fields: Mapping[str, Any]) -> list[int]:
        """The cards that the template mentions by number."""
        mentioned = [
            (fields[field], form) for _, field, form in _parse(template) if field and "card" in form[:4]
        ]
        cards = [card for value, form in mentioned for card in (value if form == "cards" else [value])]
        return [card for card in cards if isinstance(card, int)]

    def _plain(self, value: Any, form: str) -> Any:
        if form == "card":
            return value if isinstance(value, str) else self.cards[value]
        if form == "cards":
            return tuple(self._plain(card, "card") for card in value)
        return value

    def _write(self, value: Any, form: str) -> str:
        match form:
            case "seat":
                return str(self.seats[value])
            case "seats":
                return listed(self.seats[seat] for seat in value) if value else "nobody"
            case "card":
                return str(self._plain(value, form))
            case "list":
                return listed(map(str, value))
            case "cards":
                return listed(self._plain(value, form))
        return counted(value, form[1:]) if form.startswith("#") else format(value, form)
