"""What someone who writes a sentence is told: where it goes wrong, and what can come next."""

from collections.abc import Sequence
from typing import NamedTuple

from petlab.engine import SetupError
from petlab.engine.words import listed

_MARKS = ",.;:"
_MOST_LISTED = 30


class SentenceError(SetupError, ValueError):
    """`sentence[start:end]` is the word at fault, and `expected` lists what could stand there."""

    def __init__(
        self, why: str, sentence: str = "", span: tuple[int, int] | None = None, expected: Sequence[str] = ()
    ) -> None:
        self.why, self.sentence, self.expected = why, sentence, tuple(expected)
        self.start, self.end = span or (0, 0)
        message = why
        if span:
            marked = (
                f"{sentence[: self.start]} ▶{sentence[self.start : self.end] or '…'}◀{sentence[self.end :]}"
            )
            message = f"{why}: {' '.join(marked.split())}"
            message += "" if message.endswith(".") else "."
        if expected:
            shown = [f"“{words}”" for words in expected[:_MOST_LISTED]]
            more = [f"{len(expected) - len(shown)} more"] if len(expected) > len(shown) else []
            message += f" What can stand there: {listed([*shown, *more], 'or')}."
        super().__init__(message.encode("utf-8", "replace").decode())


class Offer(NamedTuple):
    """Words that can come next. Where they are part of a game's word, the rest tells of that word."""

    text: str
    role: str = ""
    pattern: str = ""
    help: str = ""
    needs: str = ""


class Next(NamedTuple):
    """`kept` is what was typed, less any half-typed word that the offers finish."""

    kept: str
    offers: tuple[Offer, ...]
    is_whole: bool  # whether what was typed can be played as it is

    def taking(self, offer: Offer) -> str:
        """The text after choosing an offer."""
        kept, text = self.kept.rstrip(), offer.text
        if not kept or kept.endswith("."):
            text = text[:1].upper() + text[1:]
        return f"{kept}{' ' if kept and text[0] not in _MARKS else ''}{text} "


class Place(NamedTuple):
    """Somewhere that a sentence can stand, such as a kind of card, and what that allows."""

    name: str  # as a sentence begins with it: "An event"
    actions: bool = True  # it may have steps with no trigger, which its owner plays or uses
    standing: bool = True  # it may have a trigger, or be a passive
    has: tuple[str, ...] = ()  # what it offers to words that need something, such as "this pet"
    otherwise: str = ""  # advice for a sentence that does not fit
