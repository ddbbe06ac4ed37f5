"""A sheet's columns, read off its card class, and how a cell's text becomes a column's value."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from petlab.abilities import AbilityCard
from petlab.engine import Card
from petlab.engine.errors import nearest, shorten

_YES = frozenset({"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero"})
_NO = frozenset({"no", "n", "false", "f", "0", "off", "falsch", "faux", "falso"})
NOTHING = frozenset({"-", "–", "—", "none", "n/a", "(empty)"})
_NUMBER = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# A cell with this many words was written for people, and is no misspelt keyword.
_PROSE_WORDS = 3


def key(words: object) -> str:
    """What is left of a heading or a keyword when case and spacing are ignored.

    >>> key(" Take_Card "), key("-10")
    ('take card', '-10')
    """
    plain = unicodedata.normalize("NFKC", str(words)).casefold().rstrip(". ")
    return " ".join(re.sub(r"_|(?<=\w)-(?=\w)", " ", plain).split())


def written(value: object) -> str:
    """A value as a cell shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def number(text: str) -> int | float | None:
    """
    >>> number("2,0"), number("2.5"), number("two")
    (2, 2.5, None)
    """
    text = text.casefold().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


@dataclass(frozen=True)
class Column:
    """One field of a card class. `choices` is its vocabulary, if it has one."""

    name: str
    meaning: str
    type: type
    choices: tuple[Any, ...]
    required: bool
    default: Any
    least: float | None
    most: float | None
    longest: int | None

    @property
    def is_rule(self) -> bool:
        """Whether the game added this column, so that its rules read it."""
        return self.name not in Card.model_fields

    @property
    def is_number(self) -> bool:
        return self.type in (int, float)

    @property
    def words(self) -> list[str]:
        """What a drop-down offers."""
        return [written(choice) for choice in self.choices if choice != ""]

    @property
    def allowed(self) -> str:
        """What may be written here, for the legend."""
        if self.choices:
            return ", ".join(self.words)
        if not self.is_number:
            return f"text, up to {self.longest} characters" if self.longest else "text"
        least = "" if self.least is None else f" from {self.least:g}"
        most = "" if self.most is None else f" up to {self.most:g}"
        return f"a {'whole ' if self.type is int else ''}number{least}{most}"

    def parse(self, text: str) -> Any:
        """The value of a cell that is not empty. Raises ValueError with words for its author."""
        if self.type is bool:
            return self._truth(text)
        if self.choices:
            return self._choice(text)
        return self._number(text) if self.is_number else text

    def _truth(self, text: str) -> bool:
        value = number(text)
        word = key(text if value is None else value)
        if word not in _YES | _NO | NOTHING:
            raise ValueError(f"{shorten(text, 40)} is neither 'yes' nor 'no'.")
        return word in _YES

    def _choice(self, text: str) -> Any:
        word, value = key(text), number(text)
        for choice in self.choices:
            if word and key(choice) == word:
                return choice
        for choice in self.choices:
            if value is not None and number(str(choice)) == value:
                return choice
        if word in NOTHING and "" in self.choices:
            return ""
        if self.is_rule and len(word.split()) >= _PROSE_WORDS:
            mentioned = [repr(choice) for choice in self.words if f" {key(choice)}" in f" {word[:500]}"]
            hint = f"Did you mean {' or '.join(mentioned)}?" if mentioned else nearest(word, self.words)
            raise ValueError(
                f"{shorten(text, 60)} is prose, with no executable effect. Move it to the text column, "
                f"and write a keyword here. {hint}"
            )
        raise ValueError(f"{shorten(text, 40)} is not a word that it takes. {nearest(word, self.words)}")

    def _number(self, text: str) -> int | float:
        value = number(text)
        if _THOUSANDS.fullmatch(text) and (self.type is int or "," in text):
            raise ValueError(f"{text!r} could be thousands or a decimal. Write {self.allowed}, plainly.")
        if (
            value is None
            or (self.type is int and not isinstance(value, int))
            or (self.least is not None and value < self.least)
            or (self.most is not None and value > self.most)
        ):
            raise ValueError(f"{shorten(text, 40)} is not {self.allowed}.")
        return value


@cache
def columns_of(kind: type[Card]) -> dict[str, Column]:
    """A card class's columns in the order of a sheet: the game's own stand between art and source."""
    fields = kind.model_fields
    # `ability` came later, and stands last so that the other columns keep their letters.
    last = ("source", "text", "ability") if issubclass(kind, AbilityCard) else ("source", "text")
    names = [*(name for name in fields if name not in last), *last]
    return {name: _column(name, fields[name]) for name in names}


def _column(name: str, field: FieldInfo) -> Column:
    def bound(attribute: str) -> Any:
        return next((getattr(rule, attribute) for rule in field.metadata if hasattr(rule, attribute)), None)

    is_union = get_origin(field.annotation) in (Union, UnionType)
    members = [
        member
        for member in (get_args(field.annotation) if is_union else [field.annotation])
        if member is not NoneType
    ]
    choices: tuple[Any, ...] = ()
    held: Any = members[0] if len(members) == 1 else str
    if all(get_origin(member) is Literal for member in members):
        choices = tuple(choice for member in members for choice in get_args(member))
        held = type(choices[-1])
    elif held is bool:
        choices = (True, False)
    return Column(
        name=name,
        meaning=field.description or "",
        type=held,
        choices=choices,
        required=field.is_required(),
        default=None if field.is_required() else field.get_default(call_default_factory=True),
        least=bound("ge"),
        most=bound("le"),
        longest=bound("max_length"),
    )
