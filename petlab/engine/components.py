"""What lies on a table besides cards: dice, counters and tokens. Everyone sees them.

A component is plain state. Make it in `set_up`, and the default table draws it.
"""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from operator import index
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from petlab.engine.decisions import Move
from petlab.engine.errors import PetlabError, SetupError, shorten, whole
from petlab.engine.zones import MAX_PLAYERS, spot_of

if TYPE_CHECKING:
    from petlab.engine.state import State

MAX_DICE = 100
MAX_FACES = 1000


class Component:
    """Its name labels it on the table, and one with an `owner` lies at that seat."""

    kind: ClassVar[str]

    def __init__(self, name: str, owner: int | None) -> None:
        if not isinstance(name, str) or not name:
            kind = type(self).__name__
            raise SetupError(f"A component's name comes first, as in {kind}('{kind.lower()}', ...).")
        self.name = name
        self.owner = owner

    def spot(self, part: object = None) -> str:
        """Where to click for a move, as in `Move("roll", on=dice.spot())`: on all of it, or on one part."""
        return spot_of(self.name, self.owner, part)

    def offer(self, verb: str, parts: Iterable[Any], words: str = "", **fields: Any) -> list[Move]:
        """A move for each of these parts, which a click on it makes. The part is the move's `value`."""
        words = words or f"{verb} {{value}}"
        return [Move(verb, words, value=part, on=self.spot(part), **fields) for part in parts]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            key: value.copy() if type(value) in (list, dict, set) else value
            for key, value in self.__dict__.items()
        }
        return twin

    def shape(self) -> dict[str, Any]:
        """What stays the same all game, as JSON data."""
        return {}

    def contents(self) -> dict[str, Any]:
        """What changes in play, as JSON data. `restore` takes it back."""
        raise NotImplementedError

    def restore(self, contents: dict[str, Any]) -> None:
        """Set what `contents` gave, or raise SetupError."""
        try:
            self._restore(**self.contents() | contents)
        except (PetlabError, TypeError, ValueError, AttributeError) as error:
            why = f" {error}" if isinstance(error, PetlabError) else ""
            raise SetupError(f"The {self.name} cannot be set to {shorten(contents)}.{why}") from None

    def _restore(self, *contents: Any, **named: Any) -> None:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "name": self.name, "owner": self.owner, **self.shape(), **self.contents()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Component) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {shorten(self.contents(), 200)}>"


class Dice(Component):
    """Some like dice. `faces` is how many they have, numbered from 1, or a list of numbers, words or emoji.

    >>> Dice("dice", 2).faces, Dice("weather", faces=["sun", "sun", "rain"]).values
    ((1, 2, 3, 4, 5, 6), [None])
    """

    kind = "dice"

    def __init__(
        self, name: str, count: int = 1, faces: int | Sequence[int | str] = 6, owner: int | None = None
    ) -> None:
        super().__init__(name, owner)
        if not isinstance(faces, Iterable):
            faces = range(1, whole(faces, "The number of faces", 1, MAX_FACES) + 1)
        self.faces: tuple[Any, ...] = tuple(faces)
        if not self.faces:
            raise SetupError(f"The {name} must have a face or more.")
        self.values: list[Any] = [None] * whole(count, "The number of dice", 0, MAX_DICE)  # None: not rolled
        self.held: set[int] = set()  # the dice that a roll leaves as they are, by place from 0
        self.rolls = [0] * len(self)  # so that the table can show a roll that brings the same face

    def roll(self, state: "State[Any, Any]") -> tuple[Any, ...]:
        """Roll the dice that are not held, and return the faces that those now show."""
        stream = self.name if self.owner is None else f"{self.name} {self.owner}"
        free = self.free
        for die in free:
            self.values[die] = self.faces[state.roll(stream, len(self.faces))]
            self.rolls[die] += 1
        return tuple([self.values[die] for die in free])

    @property
    def free(self) -> list[int]:
        """The places of the dice that are not held."""
        return [die for die in range(len(self.values)) if die not in self.held]

    @property
    def total(self) -> int:
        return sum([value for value in self.values if isinstance(value, int)])

    def hold(self, *dice: int) -> None:
        """Set dice aside, by their places from 0."""
        self.held.update([whole(die, f"A place among the {self.name}", 0, len(self) - 1) for die in dice])

    def release(self, *dice: int) -> None:
        """Let these dice be rolled again, or with none given, all."""
        self.held = self.held.difference(dice) if dice else set()

    def clear(self) -> None:
        """Pick all the dice up, so that they show nothing."""
        self.values, self.held = [None] * len(self), set()

    def offer(self, verb: str, parts: Iterable[Any], words: str = "", **fields: Any) -> list[Move]:
        """A move for each of the dice at these places. It reads as "keep die 2", counting from 1."""
        words = words or f"{verb} die {{value}}"
        return [
            Move(verb, words.replace("{value}", str(die + 1)), value=die, on=self.spot(die), **fields)
            for die in parts
        ]

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __getitem__(self, die: int) -> Any:
        return self.values[die]

    def shape(self) -> dict[str, Any]:
        return {"faces": list(self.faces)}

    def contents(self) -> dict[str, Any]:
        return {"values": self.values.copy(), "held": sorted(self.held)}

    def _restore(self, values: list[Any], held: list[int]) -> None:
        if len(values) != len(self) or any(value not in (None, *self.faces) for value in values):
            raise SetupError(f"Give {len(self)} of the faces {shorten(list(self.faces))}.")
        self.values, self.held = list(values), set()
        self.hold(*held)


class Counter(Component):
    """A number to keep: one `value` for the table, or with `seats` one for each seat, as `points[seat]`.

    A `goal` is drawn as a bar, and enforces nothing.

    >>> points = Counter("points", seats=2, art="⭐", goal=50)
    >>> points[1] += 3
    >>> list(points)
    [0, 3]
    """

    kind = "counter"

    def __init__(
        self, name: str, start: float = 0, seats: int | None = None, art: str = "", goal: float | None = None
    ) -> None:
        super().__init__(name, None)
        self.seats = None if seats is None else whole(seats, "`seats`", 1, MAX_PLAYERS)
        self.values: list[Any] = [start] * (self.seats or 1)
        self.art = art
        self.goal = goal

    @property
    def value(self) -> Any:
        return self._shared()[0]

    @value.setter
    def value(self, value: float) -> None:
        self._shared()[0] = value

    def __getitem__(self, seat: int) -> Any:
        seat = index(seat)  # first, as a template looks an attribute up as an item
        return self._by_seat()[seat]

    def __setitem__(self, seat: int, value: float) -> None:
        self._by_seat()[seat] = value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._by_seat())

    def _shared(self) -> list[Any]:
        if self.seats:
            raise PetlabError(f"The counter {self.name!r} has a value for each seat. Give one in [brackets].")
        return self.values

    def _by_seat(self) -> list[Any]:
        if not self.seats:
            raise PetlabError(f"The counter {self.name!r} has one `value`. Make it with `seats=` for more.")
        return self.values

    def shape(self) -> dict[str, Any]:
        return {"seats": self.seats, "goal": self.goal}

    def contents(self) -> dict[str, Any]:
        return {"values": self.values.copy()}

    def _restore(self, values: list[Any]) -> None:
        if len(values) != len(self.values) or not all(isinstance(value, Real) for value in values):
            raise SetupError(f"Give a list of {len(self.values)}, each a number.")
        self.values = list(values)


class Token(NamedTuple):
    """A pawn, stone or chip. Equal tokens are alike, so `Token(seat)` always means that seat's plain one."""

    owner: int | None = None
    name: str = ""
    art: str = ""

    def __str__(self) -> str:
        return self.name or "token"


def checked_token(token: Any) -> Token:
    if not isinstance(token, Token) or not isinstance(token.owner, int | None):
        raise PetlabError(
            f"This takes a Token(owner, name, art), whose owner is a seat, not {shorten(token)}."
        )
    return token


class Supply(Component):
    """A heap of tokens that are on no board.

    >>> wood = Token(name="wood", art="🪵")
    >>> store = Supply("store", [wood] * 3)
    >>> store.take(wood).name, store.count(wood)
    ('wood', 2)
    """

    kind = "supply"

    def __init__(self, name: str, tokens: Iterable[Token] = (), owner: int | None = None) -> None:
        super().__init__(name, owner)
        self.tokens = list(map(checked_token, tokens))

    def put(self, token: Token, count: int = 1) -> None:
        self.tokens += [checked_token(token)] * count

    def take(self, token: Token | None = None) -> Token:
        """Take out one such token, or with none given the last that was put in."""
        if not self.tokens or (token is not None and token not in self.tokens):
            raise PetlabError(f"The {self.name} has no {token or 'token'} left.")
        token = token or self.tokens[-1]
        del self.tokens[-1 - self.tokens[::-1].index(token)]
        return token

    def count(self, token: Token) -> int:
        return self.tokens.count(token)

    @property
    def kinds(self) -> list[Token]:
        """One of each token that is here."""
        return list(dict.fromkeys(self.tokens))

    def spot(self, part: object = None) -> str:
        return super().spot(f"{part.name}:{part.owner}:{part.art}" if isinstance(part, Token) else part)

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def contents(self) -> dict[str, Any]:
        return {"tokens": [token._asdict() for token in self.tokens]}

    def _restore(self, tokens: list[dict[str, Any]]) -> None:
        self.tokens = [checked_token(Token(**token)) for token in tokens]
