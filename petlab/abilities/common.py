"""The words that every game has: players, and the conditions and counts that are made from its tallies.

They read only the board that everyone sees, so no sentence can act on a secret, and a bot can read them too.
"""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.abilities.phrases import Pattern, Phrase, Phrasing, Word

if TYPE_CHECKING:
    from petlab.abilities.using import Reader

THEM = "a trigger to say who they are"
_CASES = ("who", "whom", "whose")
TESTS = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "fewer than": operator.lt,
    "less than": operator.lt,
    "exactly": operator.eq,
}
_EXTREMES: dict[str, Callable[..., Any]] = {"the most": max, "the fewest": min, "the least": min}


class Players(NamedTuple):
    """Some seats: `each` of them in turn, or one that the ability's owner chooses."""

    seats: Sequence[int]
    each: bool = False


def word(role: str, meaning: Callable[..., Any], *patterns: Pattern, **details: Any) -> Word:
    """Its help is the first line of its function's docstring, unless given."""
    details.setdefault("help", (meaning.__doc__ or "").strip().partition("\n")[0])
    return Word([Phrasing.of(role, pattern) for pattern in patterns], meaning, **details)


def player(meaning: Callable[..., Players], *cases: str, **details: Any) -> Word:
    """`cases` are the subject, object and possessive, and then perhaps those of another way to say it."""
    forms = [Phrasing.of(_CASES[at % 3], pattern) for at, pattern in enumerate(cases) if pattern]
    return Word(forms, meaning, (meaning.__doc__ or "").strip(), **details)


def you(reader: "Reader") -> Players:
    """The ability's owner."""
    return Players((reader.seat,))


def a_rival(reader: "Reader") -> Players:
    """One rival, whom the owner chooses. In a trigger, a condition or a passive, any rival."""
    return Players(reader.order()[1:])


def each_rival(reader: "Reader") -> Players:
    """Every rival, in turn order."""
    return Players(reader.order()[1:], each=True)


def anyone(reader: "Reader") -> Players:
    """One player, whom the owner chooses. In a trigger, a condition or a passive, any player."""
    return Players(reader.order())


def everyone(reader: "Reader") -> Players:
    """Every player in turn order, the owner first."""
    return Players(reader.order(), each=True)


def they(reader: "Reader") -> Players:
    """The player who set the trigger off."""
    return Players(() if reader.them is None else (reader.them,))


def next_player(reader: "Reader") -> Players:
    """Whoever plays after the owner."""
    return Players(reader.order()[1:2])


def previous_player(reader: "Reader") -> Players:
    """Whoever plays before the owner."""
    return Players(reader.order()[1:][-1:])


def leader(reader: "Reader", among: str, extreme: str, tally: Phrase) -> Players:
    """The owner chooses among those who tie."""
    counts = reader.tallies(tally, reader.order()["rival" in among :])
    best = _EXTREMES[extreme](counts.values(), default=0)
    return Players([seat for seat, count in counts.items() if count == best])


def _holds(reader: "Reader", who: Phrase, tally: Phrase, test: Callable[[int], bool]) -> bool:
    seats, each = who(reader)
    return (all if each else any)(map(test, reader.tallies(tally, seats).values()))


def has_so_many(reader: "Reader", who: Phrase, test: str, n: int, tally: Phrase) -> bool:
    """Counts what a player has. A bare number means at least that many."""
    return _holds(reader, who, tally, lambda count: TESTS[test](count, n))


def has_extreme(reader: "Reader", who: Phrase, extreme: str, tally: Phrase) -> bool:
    """Nobody has more, or nobody has fewer: a tie counts."""
    best = _EXTREMES[extreme](reader.tallies(tally, reader.order()).values())
    return _holds(reader, who, tally, lambda count: count == best)


def has_more(reader: "Reader", who: Phrase, way: str, tally: Phrase, whom: Phrase) -> bool:
    """Compares two players. A tie does not count."""
    test = TESTS[f"{way} than"]
    return _holds(reader, who, tally, lambda own: _holds(reader, whom, tally, lambda other: test(own, other)))


def did(reader: "Reader") -> bool:
    """The step before was carried out: neither declined nor skipped."""
    return reader.did


def did_not(reader: "Reader") -> bool:
    """The step before was declined or skipped."""
    return not reader.did


def is_your_turn(reader: "Reader", answer: str) -> bool:
    """Whether the turn is the owner's."""
    return (reader.table().active == reader.seat) == (answer != "not")


def count_tally(reader: "Reader", who: Phrase, tally: Phrase) -> int:
    """What a player has. Of "a rival" or "anyone", the one who has most is counted."""
    seats, each = who(reader)
    counts = reader.tallies(tally, seats).values()
    return sum(counts) if each else max(counts, default=0)


def count_players(reader: "Reader", among: str) -> int:
    """Those who are still in the game."""
    return len(reader.order()) - (among == "rival")


def do_nothing(reader: "Reader") -> None:
    """A blank."""


def done_by(reader: "Reader", event: Any, who: Phrase) -> bool:
    """The meaning of a trigger that asks only whose event it is."""
    return event.seat in who(reader).seats


YOU = player(you, "you", "you", "your", "", "yourself")
A_RIVAL = player(a_rival, "a rival", "a rival", "a rival's", "", "your rivals", "your rivals'")
EACH_RIVAL = player(each_rival, "each rival", "each rival", "each rival's")
ANYONE = player(anyone, "anyone", "anyone", "anyone's", "a player", "a player", "a player's")
EVERYONE = player(
    everyone, "each player", "each player", "each player's", "everyone", "everyone", "everyone's"
)
THEY = player(they, "they", "them", "their", "that player", "that player", "that player's", needs=THEM)
DO_NOTHING = word("effect", do_nothing, "do nothing")

_LEADER = "{among:the rival with|the player with} {extreme:the most|the fewest|the least} {tally}"
COMMON_WORDS = (
    YOU,
    A_RIVAL,
    EACH_RIVAL,
    ANYONE,
    EVERYONE,
    THEY,
    player(next_player, "the next player", "the next player", "the next player's"),
    player(previous_player, "the previous player", "the previous player", "the previous player's"),
    player(leader, _LEADER, _LEADER),
    word(
        "condition",
        has_so_many,
        f"{{who}} has {{test:{'|'.join(TESTS)}}} {{n}} {{tally}}",
        ("{who} has {n:a} {tally}", {"test": "at least"}),
        ("{who} has {n} or more {tally}", {"test": "at least"}),
        ("{who} has {n} or fewer {tally}", {"test": "at most"}),
        ("{who} has no {tally}", {"test": "at most", "n": 0}),
    ),
    word("condition", has_extreme, "{who} has {extreme:the most|the fewest|the least} {tally}"),
    word("condition", has_more, "{who} has {way:more|fewer|less} {tally} than {whom}"),
    word("condition", is_your_turn, "it is {answer:|not} your turn"),
    word("condition", did, "you do"),
    word("condition", did_not, "you do not", "you don't"),
    word("count", count_tally, "of {who:whose} {tally}", "{tally} {_:|that} {who} has"),
    word("count", count_players, "{among:rival|player}"),
    DO_NOTHING,
)
