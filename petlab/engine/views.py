"""What one seat may know. Everything in a view is listed into it; nothing is made by deleting secrets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, Self

from petlab.engine.cards import Card
from petlab.engine.components import Component
from petlab.engine.decisions import PASS, Decision, Move, Refusal, per_variant
from petlab.engine.drawable import Drawable
from petlab.engine.errors import PetlabError
from petlab.engine.events import SeatLog, SeenEvent
from petlab.engine.plain_data import all_in
from petlab.engine.ruling_out import names_ruled_out
from petlab.engine.state import State
from petlab.engine.zones import EVERYONE, SPECTATOR, Zone, spot_of

if TYPE_CHECKING:
    from functools import cached_property

    from petlab.engine.playout import Playout
    from petlab.engine.variant import Variant
else:

    class cached_property:
        """The standard one without the lock that it takes before Python 3.12. Bots make a view a move."""

        def __init__(self, work_out):
            self.work_out, self.__doc__ = work_out, work_out.__doc__

        def __get__(self, view, owner=None):
            if view is None:
                return self
            value = view.__dict__[self.work_out.__name__] = self.work_out(view)
            return value


ALL: Final = "all"

# A seat's number, None for a spectator, or "all" for every card face up.
Seat = int | Literal["all"] | None


def mask_of(seat: Seat) -> int:
    if isinstance(seat, int):
        return 1 << seat
    return SPECTATOR if seat is None else EVERYONE


class Face(NamedTuple):
    """A card as someone sees it. One that they do not know has no name."""

    name: str | None
    back: str

    @property
    def is_not(self) -> tuple[str, ...]:
        """The names that a rule has ruled out for this hidden card."""
        return ()


class _NarrowedFace(Face):
    """Still a pair, like any other face."""

    ruled_out: tuple[str, ...]

    @property
    def is_not(self) -> tuple[str, ...]:
        return self.ruled_out

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {"is_not": self.ruled_out}


Sampler = Callable[[Seat, int], "Playout"]


@per_variant
def _faces(variant: "Variant") -> tuple[list[Face], list[Face]]:
    """Each card face up and face down. Every bot's every move lists dozens."""
    return list(map(Face, variant.names, variant.backs)), [Face(None, back) for back in variant.backs]


class Eye:
    """Looks at zones for one seat. A game's `board` function sees cards through this alone."""

    def __init__(self, state: State[Any, Any], seat: Seat) -> None:
        self.seat = seat
        self._mask = mask_of(seat)
        self._state = state
        self._glimpses = state.glimpses
        self._names = state.wording.cards
        self._fronts, self._backs = _faces(state.variant)

    def sees(self, zone: Zone) -> bool:
        return self.seat == ALL or bool(zone.viewers & self._mask)

    def face(self, card: int, zone: Zone) -> Face:
        known = self.sees(zone) or self._glimpses.get(card, 0) & self._mask
        return self._fronts[card] if known else self._hidden(card)

    def _hidden(self, card: int) -> Face:
        if not self._state.known_not or not (names := names_ruled_out(self._state, card, self._mask)):
            return self._backs[card]
        face = _NarrowedFace(*self._backs[card])
        face.ruled_out = tuple(sorted(names))
        return face

    def top(self, zone: Zone) -> Face | None:
        return self.face(zone[-1], zone) if zone else None

    def names(self, zone: Zone) -> tuple[str, ...]:
        """The names of the cards that the seat knows."""
        if zone.viewers & self._mask and zone.layout != "hand":
            return tuple(map(self._names.__getitem__, zone))
        return tuple([face.name for face in self.faces(zone) if face.name is not None])

    def faces(self, zone: Zone) -> tuple[Face, ...]:
        """Every card of the zone. A hand comes sorted, as its order could give a card away."""
        fronts, backs, glimpses, mask = self._fronts, self._backs, self._glimpses, self._mask
        if zone.viewers & mask or self.seat == ALL:
            return tuple(map(fronts.__getitem__, sorted(zone) if zone.layout == "hand" else zone))
        if zone.layout == "hand" and glimpses.keys().isdisjoint(zone) and not self._state.known_not:
            return tuple(sorted(map(backs.__getitem__, zone)))
        cards = sorted(zone) if zone.layout == "hand" else zone
        faces = [fronts[card] if glimpses.get(card, 0) & mask else backs[card] for card in cards]
        if self._state.known_not:
            faces = [self.face(card, zone) for card in cards]
            if zone.layout == "hand":
                faces.sort(key=lambda face: face.is_not)
        if zone.layout == "hand":
            faces.sort(key=lambda face: "" if face.name else face.back)
        elif zone.layout == "pile":
            faces[:-1] = [face if face.name or face.is_not else Face(None, "") for face in faces[:-1]]
        return tuple(faces)


class ZoneSeen(NamedTuple):
    name: str
    owner: int | None
    layout: str
    faces: tuple[Face, ...]

    def spot(self) -> str:
        return spot_of(self.name, self.owner)


class BySeat(list[Any]):
    """A public list with a value for each seat."""


class PlainBoard(NamedTuple):
    """The board of a game that lists none of its own: its zones, and its public attributes by name.

    Those are the definition's `public` ones as plain data, and a copy of each that holds components.
    """

    zones: tuple[ZoneSeen, ...]
    public: dict[str, Any]

    @property
    def components(self) -> list[Component]:
        return list(all_in(self.public, Component))


class SeenDecision(NamedTuple):
    """A decision as its seat is shown it, with no way back to the state."""

    seat: int
    kind: str
    rule: str
    prompt: str
    moves: tuple[Move, ...]
    about: dict[str, Any]
    timed: bool


class View(Drawable):
    """A game as one seat may know it. Bots and browsers get this and nothing else."""

    _sampler: Sampler | None = None

    def __init__(
        self, state: State[Any, Any], seat: Seat, game: "Playout | None" = None, aside: bool = False
    ) -> None:
        self.seat = seat
        self.variant = state.variant
        self.names = state.wording.seats
        self.turn = state.turn
        self.active = state.active
        self.outcome = state.outcome
        self._state = state
        self._game = game
        self._aside = aside

    def frozen(self, events: tuple[SeenEvent, ...], sampler: Sampler | None = None) -> Self:
        """Work everything out now and let go of the game, so that the view can be kept."""
        self.events, self._sampler = events, sampler
        for part in (
            "board",
            "moves",
            "decision",
            "side_moves",
            "refusals",
            "waiting",
            "number",
            "can_take_back",
        ):
            getattr(self, part)
        del self._state
        self._game = None
        return self

    @property
    def players(self) -> int:
        return self.variant.players

    @property
    def options(self) -> Any:
        return self.variant.options

    @property
    def cards(self) -> Mapping[str, Any]:
        """Every card's row, by name. What a deck holds is no secret."""
        return self.variant.deck.by_name

    @cached_property
    def board(self) -> Any:
        """The table, in the shape that the game's `board` function gives it."""
        state, definition = self._state, self.variant.definition
        eye = Eye(state, self.seat)
        if definition.board:
            return definition.board(state, eye)
        zones = tuple(ZoneSeen(zone.name, zone.owner, zone.layout, eye.faces(zone)) for zone in state.zones())
        return PlainBoard(zones, _public(state))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves of this seat's decision; none if it is not being asked."""
        if self._aside:
            return (PASS, *self.side_moves)
        return tuple(asked.moves) if (asked := self._asked()) else ()

    @cached_property
    def decision(self) -> SeenDecision | None:
        if self._aside and isinstance(self.seat, int):
            return SeenDecision(self.seat, "side", "your-move", "Will you cut in?", self.moves, {}, False)
        if (asked := self._asked()) is None:
            return None
        return SeenDecision(
            asked.seat, asked.kind, asked.rule, asked.prompt, self.moves, asked.about, asked.timed
        )

    @property
    def question(self) -> tuple[int, str, dict[str, Any]]:
        """The decision's `seat`, `kind` and `about`, for a bot that has no time to have the prompt worded."""
        asked = (None if self._aside else self._asked()) or self.decision
        if asked is None:
            raise PetlabError("This seat is not being asked anything.")
        return asked.seat, asked.kind, asked.about

    @cached_property
    def notes(self) -> dict[Any, Any]:
        """Room for what a bot works out from the board. It lasts through the steps of one secret choice."""
        return {}

    def follow(self, earlier: "View") -> None:
        """Take over the board and notes of an earlier step in the same choice, which changes nothing."""
        for part in ("board", "notes"):
            if part in earlier.__dict__:
                self.__dict__[part] = earlier.__dict__[part]

    @cached_property
    def side_moves(self) -> tuple[Move, ...]:
        moves = self._game.side_moves if self._game else ()
        return tuple(move for move in moves if self.seat in (move.by, ALL))

    @cached_property
    def refusals(self) -> tuple[Refusal, ...]:
        asked = self._asked()
        return tuple(asked.refused()) if asked and asked.refused else ()

    @cached_property
    def waiting(self) -> tuple[int, ...]:
        """The seats that are known to be deciding."""
        decisions = self._game.decisions if self._game else ()
        return tuple(asked.seat for asked in decisions if not asked.secret or self.seat in (asked.seat, ALL))

    @cached_property
    def number(self) -> int:
        return self._game.number(self.seat) if self._game else -1

    @cached_property
    def can_take_back(self) -> bool:
        asked = self._asked()
        return bool(asked and self._game and self._game.can_take_back(asked.seat))

    @cached_property
    def events(self) -> tuple[SeenEvent, ...]:
        log = self._state.log or []
        return SeatLog(mask_of(self.seat)).account(log, len(log))

    def hurried_moves(self) -> list[str]:
        """This seat's side moves that cannot wait, such as a call. No other move makes them stale."""
        return [str(move) for move in self.side_moves if move.verb in self.variant.definition.at_once]

    def sample(self, seed: int) -> "Playout":
        """One way that the hidden cards might lie, to play forward from here."""
        sample = self._sampler or getattr(self._game, "sample", None)
        if sample is None:
            raise PetlabError("This view cannot be played forward. Take one with game.view(seat).")
        playout: Playout = sample(self.seat, seed)
        return playout

    def to_dict(self) -> dict[str, Any]:
        """The view as data that `json.dumps` takes."""
        parts = ("seat", "players", "names", "turn", "active", "number", "board", "decision", "side_moves")
        listed = {part: getattr(self, part) for part in (*parts, "refusals", "waiting", "outcome", "events")}
        options = self.options.model_dump(mode="json")
        return {"game": self.variant.definition.name, "options": options, **plain(listed)}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_sampler": None}  # it holds the record, which is secret

    def __repr__(self) -> str:
        return f"<View of {self.variant.definition.name} for seat {self.seat!r}, turn {self.turn}>"

    def _asked(self) -> Decision | None:
        if self._game is None or self.seat is None:
            return None
        return self._game.decision_for(self.seat) if isinstance(self.seat, int) else self._game.decision


def _public(state: State[Any, Any]) -> dict[str, Any]:
    public: dict[str, Any] = {}
    for name, value in vars(state).items():
        if components := [component.copy() for component in all_in(value, Component)]:
            # Of anything else that holds some, such as an object with a secret beside them, only they show.
            if isinstance(value, Component):
                public[name] = components[0]
            elif isinstance(value, dict) and all(isinstance(item, Component) for item in value.values()):
                public[name] = dict(zip(value, components, strict=True))
            else:
                public[name] = components
    for name in state.variant.definition.public:
        if name not in public:
            value = getattr(state, name)
            is_by_seat = isinstance(value, list) and len(value) == state.players
            public[name] = BySeat(plain(value)) if is_by_seat else plain(value)
    return public


def plain(value: Any) -> Any:
    """Turn tuples, dataclasses, components and moves into lists, dicts and text."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Component):
        return value.to_dict()
    if isinstance(value, Card):
        return value.name
    if isinstance(value, Enum):
        return plain(value.value if isinstance(value.value, str) else value.name.lower())
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, Zone):
        raise PetlabError(f"The zone {value.name!r} is in a view as it is. List it with eye.faces().")
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(plain(key) if isinstance(key, Enum) else key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [plain(item) for item in (sorted(value) if isinstance(value, set | frozenset) else value)]
    raise PetlabError(f"A view cannot hold a {type(value).__name__}. List plain values instead.")
