"""A word is one thing that a sentence can say. A phrase is a word with its gaps filled."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from petlab.abilities.tokens import stem
from petlab.engine import SetupError

NUMBERS = ("number", "a")  # the roles of a gap for a number; the second writes 1 as "a"

_GAP = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_COUNTED = re.compile(r"(\ban? )?\b(\w+)\((e?s)\)")
_PLURAL_SUBJECTS = ("you", "they")

# A pattern, or a pattern and the values that it stands for without a gap.
Pattern = str | tuple[str, Mapping[str, Any]]


class Gap(NamedTuple):
    """A place in a pattern for a number, a card's name, one of a few `a|b` texts, or a phrase of a role."""

    name: str
    role: str

    @property
    def options(self) -> list[str]:
        return self.role.split("|") if "|" in self.role else []


class Phrasing(NamedTuple):
    """One way to say a word."""

    role: str
    parts: tuple[str | Gap, ...]
    fixed: Mapping[str, Any]

    @classmethod
    def of(cls, role: str, pattern: Pattern) -> "Phrasing":
        text, fixed = (pattern, {}) if isinstance(pattern, str) else pattern
        parts: list[str | Gap] = []
        pieces = _GAP.split(text)
        for at in range(0, len(pieces), 3):
            parts += [pieces[at].strip()] if pieces[at].strip() else []
            if at + 1 < len(pieces):
                name = pieces[at + 1]
                parts.append(Gap(name, pieces[at + 2] or ("number" if name == "n" else name)))
        if not parts or any(isinstance(part, str) and set(part) & set("{}") for part in parts):
            raise SetupError(f"{text!r} is no pattern. Write words and gaps, such as 'draw {{n}} cards'.")
        return cls(role, tuple(parts), fixed)

    @property
    def gaps(self) -> list[Gap]:
        return [part for part in self.parts if isinstance(part, Gap)]

    def __str__(self) -> str:
        """The pattern as a manual shows it."""
        return " ".join(
            inflected(part, True) if isinstance(part, str) else _shown(part) for part in self.parts
        )


def _shown(gap: Gap) -> str:
    if not gap.options:
        return "N" if gap.role in NUMBERS else gap.role.upper()
    options = " / ".join(inflected(option, False) for option in gap.options if option)
    return f"[{options}]" if "" in gap.options else f"({options})"


@dataclass(frozen=True, eq=False, repr=False)
class Word:
    """`meaning` is called with whoever reads the word, and the value of each gap by name."""

    forms: Sequence[Phrasing]
    meaning: Callable[..., Any]
    help: str = ""
    given: Mapping[str, Any] = field(default_factory=dict)  # the values of gaps that a form leaves out
    can: Callable[..., object] | None = None  # whether an effect has something to act on, or a cost is met
    worth: float | Callable[..., float] = 0.0
    on: tuple[str, ...] = ()  # the kinds of event that a trigger looks at
    needs: str = ""  # what the card or its trigger must offer, such as "this pet"
    gives: tuple[str, ...] = ()

    @property
    def role(self) -> str:
        return self.forms[0].role

    def said(self, form: int = 0, /, **filled: Any) -> "Phrase":
        """This word in one of its forms, without any parsing."""
        return Phrase(self, self.forms[form], filled)

    def __repr__(self) -> str:
        return f"<{self.role}: {self.forms[0]}>"


class Phrase:
    """Two are equal if they mean the same, however they are put. Calling one gives its meaning."""

    def __init__(self, word: Word, form: Phrasing, filled: Mapping[str, Any]) -> None:
        self.word, self.form, self.filled = word, form, filled
        values = {**word.given, **form.fixed, **filled}
        self.values = {name: value for name, value in values.items() if not name.startswith("_")}

    def __call__(self, reader: Any, *more: Any) -> Any:
        return self.word.meaning(reader, *more, **self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.word is other.word and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.word)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Phrase: {self}>"

    @cached_property
    def text(self) -> str:
        return self.say(plural=True)

    def within(self) -> Iterator["Phrase"]:
        """This phrase and all those that fill its gaps."""
        yield self
        for value in self.values.values():
            if isinstance(value, Phrase):
                yield from value.within()

    def as_order(self) -> str:
        """As it reads after "you may", where "a rival draws" becomes "have a rival draw"."""
        first = self.form.parts[0]
        if isinstance(first, Gap) and not first.options and first.role not in NUMBERS:
            return f"have {self.say(plural=True, bare_verb=True)}"
        return self.text

    def say(self, plural: bool, bare_verb: bool = False) -> str:
        plural = self.values["n"] != 1 if "n" in self.values else plural
        said: list[str] = []
        after_subject = False
        for at, part in enumerate(self.form.parts):
            text = inflected(part, plural) if isinstance(part, str) else self._fill(at, part, plural, said)
            if after_subject and (bare_verb or said[-1] in _PLURAL_SUBJECTS):
                verb, space, rest = text.partition(" ")
                text = stem(verb) + space + rest
            after_subject = isinstance(part, Gap) and (part.role == "who" or (bare_verb and not at))
            said += text.split()
        return re.sub(r"\ban? (?=(\w))", _article, " ".join(said))

    def _fill(self, at: int, gap: Gap, plural: bool, said: list[str]) -> str:
        value = self.filled.get(gap.name, self.values.get(gap.name, ""))
        if isinstance(value, Phrase):
            return value.say(plural=said[-1] not in ("a", "1", "each") if said else plural)
        if gap.role in NUMBERS and value == 1:
            follows = self.form.parts[at + 1 : at + 2]
            return "a" if gap.role == "a" else "one" if str(*follows).split()[:1] == ["of"] else "1"
        if gap.role == "name":
            return value.counted(plural) if isinstance(value, Name) else f"“{value}”"
        return inflected(str(value), plural)


class Name(str):
    """The name of a card that the vocabulary knows, so that it needs no quotation marks."""

    def counted(self, plural: bool) -> str:
        many = self + ("es" if self.endswith(("s", "x", "ch", "sh")) else "s")
        return many if plural and stem(many) == stem(self) else str(self)


def _article(match: re.Match[str]) -> str:
    is_vowel = match[1].lower() in "aeiou" and not match.string[match.end() :].lower().startswith("uni")
    return "an " if is_vowel else "a "


def inflected(text: str, plural: bool) -> str:
    """
    >>> inflected("back to an egg(s)", True), inflected("back to an egg(s)", False)
    ('back to eggs', 'back to an egg')
    """
    return _COUNTED.sub(r"\2\3" if plural else r"\1\2", text)
