"""A sentence while someone writes it: what is wrong so far, and menus of what can come next."""

import re
from typing import TYPE_CHECKING, NamedTuple

from petlab.abilities.advice import Next, Offer, SentenceError

if TYPE_CHECKING:
    from petlab.abilities.vocabulary import Vocabulary

# A menu's heading, by the role of its words. Any other word only carries the sentence on.
MENUS = {"trigger": "When", "cost": "Cost", "effect": "Do", "passive": "Always", "number": "How many"}
MENUS |= dict.fromkeys(("who", "whom", "whose"), "Who") | {"condition": "If", "name": "Cards"}
ONWARD = "Go on"
_LAST_WORD = re.compile(r"([\w'’]+|[^\w\s])\s*$")


class Choice(NamedTuple):
    """Words on a menu, and all that the field holds once they are chosen."""

    words: str
    result: str
    help: str = ""


class Composition(NamedTuple):
    """`reads` is the sentence as a card would print it, once it is whole."""

    reads: str = ""
    fault: SentenceError | None = None
    menus: tuple[tuple[str, list[Choice]], ...] = ()
    shorter: str = ""  # the field without its last word


def compose(words: "Vocabulary", typed: str, place: str, above: str = "") -> Composition:
    """Where `typed` stands. `above` is what the field holds ahead of it, such as other house rules."""
    if not typed:
        return Composition()  # spares a page that nobody writes on the parser's start
    fault, rest = None, ""
    try:
        following = words.next(typed, place)
    except SentenceError as error:
        fault, rest = error, typed[error.end :].lstrip()
        following = words.next(typed[: error.start] + " ", place) if error.sentence else Next("", (), False)
    reads = str(words.parse(typed, place)) if following.is_whole and not fault else ""
    if typed.strip() and not (reads or fault):
        fault = _misfit(words, typed, place)

    menus: dict[str, list[Choice]] = {heading: [] for heading in (*MENUS.values(), ONWARD)}
    for offer in following.offers:
        choice = Choice(offer.text, above + following.taking(offer) + rest, offer.help)
        menus[_heading(offer, following)].append(choice)
    shorter = above + (_LAST_WORD.sub("", typed) or " ")
    return Composition(reads, fault, tuple((name, menu) for name, menu in menus.items() if menu), shorter)


def fault_of(words: "Vocabulary", sentence: str, place: str) -> SentenceError | None:
    """Why a finished sentence cannot be played, if it cannot."""
    try:
        words.parse(sentence, place)
    except SentenceError as error:
        return error
    return None


def _misfit(words: "Vocabulary", typed: str, place: str) -> SentenceError | None:
    """A sentence that merely stops too soon has no fault yet."""
    fault = fault_of(words, typed, place)
    return fault if fault and not fault.sentence and not fault.expected else None


def _heading(offer: Offer, following: Next) -> str:
    """The end of a phrase, such as "pet" after "Trash a rival's", starts nothing new."""
    opens = not offer.pattern or offer.pattern.casefold().startswith(offer.text.split()[0].casefold())
    is_gap = offer.role not in ("trigger", "cost", "effect", "passive", "condition")
    return MENUS.get(offer.role, ONWARD) if opens or is_gap or not following.kept.strip() else ONWARD
