"""What a rule asks, and what it gets back."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from petlab.engine.errors import PetlabError
from petlab.engine.words import LETTERS, Wording

Note = int | float | str


class Move(NamedTuple):
    """A choice. It names cards instead of numbering them, so that two copies make one move.

    `card` is the card that is played or used, never its target. `words` is a template over the other
    fields; without it a move reads as its verb and card. `by` makes it a side move: one that this seat may
    throw in while another decides. `on` is the `spot` of a component, where a click makes the move.
    Saved games hold `str(move)`.

    >>> str(Move("trash", "trash {rival}'s {value}", rival=1, value="Snake"))
    "trash B's Snake"
    """

    verb: str
    words: str = ""
    card: str = ""
    rival: int | None = None
    value: Any = None
    by: int | None = None
    note: Note | None = None
    on: str = ""

    @property
    def target(self) -> int:
        """The seat that this move is aimed at: its `rival`, for a rule that knows there is one."""
        if self.rival is None:
            raise PetlabError(f"The move {str(self)!r} is aimed at no seat.")
        return self.rival

    def label(self, names: tuple[str, ...] = LETTERS) -> str:
        """The move in words, with the seats' own names."""
        if not self.words:
            return f"{self.verb} {self.card}" if self.card else self.verb
        return Wording(names).say(self.words, self._asdict())

    def noting(self, note: Note | None) -> "Move":
        """This move with a note for the record, such as a reaction time in milliseconds."""
        return Move(*self[:-2], note, self.on)

    def __str__(self) -> str:
        return self.label()

    def __repr__(self) -> str:
        return f"<Move: {self}>"


PASS = Move("pass")

Maker = TypeVar("Maker", bound=Callable[..., Any])


def interned(make: Maker) -> Maker:
    """Have a function that makes a move, or a tuple of them, hand out the same one each time.

    Menus list the same few moves millions of times, and looking one up is quicker than making it.
    """
    return cast(Maker, lru_cache(maxsize=16384)(make))


def per_variant(work_out: Maker) -> Maker:
    """Have a function of a variant, such as a table of each card's moves, worked out once for each."""
    return cast(Maker, lru_cache(maxsize=32)(work_out))


class Refusal(NamedTuple):
    """A move that someone might try, and why it is not offered. Only the deciding seat is told."""

    move: Move
    rule: str
    why: str


Menu = Sequence[Move] | Callable[[], Sequence[Move]]


class Decision:
    """A question to one seat. Rules make it with `state.ask`."""

    __slots__ = (
        "dialogue",
        "fields",
        "kind",
        "menu",
        "moves",
        "refused",
        "rule",
        "seat",
        "secret",
        "side",
        "template",
        "timed",
        "wording",
    )

    seat: int
    kind: str
    rule: str
    template: str
    fields: dict[str, Any]
    wording: Wording
    menu: Menu
    moves: Sequence[Move]
    refused: Callable[[], Iterable[Refusal]] | None
    side: Callable[[], Sequence[Move]] | None
    secret: bool
    timed: bool
    dialogue: "Dialogue[Any]"  # in a batch: what asked it, and gets its answer

    @property
    def prompt(self) -> str:
        return self.wording.say(self.template, {"seat": self.seat, **self.fields})

    @property
    def about(self) -> dict[str, Any]:
        """The fields that the prompt mentions, with cards by name."""
        return self.wording.named(self.template, {"seat": self.seat, **self.fields})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._gist() == other._gist()

    def _gist(self) -> tuple[object, ...]:
        return self.seat, self.kind, self.prompt, tuple(self.moves)

    def __repr__(self) -> str:
        moves = ", ".join(map(str, self.moves))
        return f"<Decision for {self.wording.seats[self.seat]}: {self.prompt} [{moves}]>"


Result = TypeVar("Result")

# What a rule function returns: it yields questions, gets their answers back, and may return a result.
Steps: TypeAlias = Generator["Decision | Batch", Any, Result]
Dialogue: TypeAlias = Generator[Decision, Move, Result]


@dataclass(slots=True)
class Batch:
    """Secret choices that several seats make at the same time. The rule gets back `{seat: result}`.

    `dialogue(seat)` asks that seat one or more decisions and returns its result. It must neither change
    the state nor emit, since the engine starts it over when a seat takes its answers back, and on a redeal.
    """

    seats: Sequence[int]
    dialogue: Callable[[int], Dialogue[Any]]


def privately(seat: int, dialogue: Callable[[int], Dialogue[Result]]) -> Steps[Result]:
    """Put one seat's choice together in small decisions, such as a card and then its target."""
    results: dict[int, Result] = yield Batch((seat,), dialogue)
    return results[seat]


def carry_out(step: Steps[None] | None) -> Iterable[Any]:
    """What to `yield from` after calling a step that may or may not be one that asks questions."""
    return () if step is None else step
