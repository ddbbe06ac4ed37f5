"""A bot that has learnt by self-play: a small network, which is plain data and needs only numpy to run."""

import json
import warnings
from collections.abc import Sequence
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from petlab.bots.features import Encoding, Vector, move_features, view_features
from petlab.engine import GameDefinition, Move, SetupError, State, View
from petlab.engine.drawable import Drawable
from petlab.engine.errors import SaveError, explain
from petlab.engine.files import read_file, write_file

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1
MAX_BYTES = 20_000_000

Number = Annotated[float, Field(gt=-1e30, lt=1e30)]
Layer = tuple[Vector, Vector]  # weights and biases


class CurvePoint(NamedTuple):
    """A point of the learning curve: a share of wins, or a mean score, with its 95% interval."""

    games: int
    result: Number
    low: Number
    high: Number


class Schooling(BaseModel):
    """What a bot was trained on, and how that went."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    game: str
    players: int = Field(ge=1)
    deck: str
    options: dict[str, Any]
    # The scores that the network's 0 and 1 stand for, in a game that is played for its score.
    scores: tuple[Number, Number] | None = None
    games: int = Field(default=0, ge=0)
    against: str
    curve: list[CurvePoint] = []


class _Saved(BaseModel):
    """The file; docs/formats.md describes it."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    petlab: Literal["trained bot"]
    format: Literal[1]
    schooling: Schooling
    views: dict[str, Number]
    moves: dict[str, Number]
    layers: list[tuple[list[list[Number]], list[Number]]] = Field(min_length=2)

    @model_validator(mode="after")
    def _layers_fit(self) -> Self:
        width = len(self.views) + len(self.moves)
        for weights, biases in self.layers:
            if len(weights) != width or {len(row) for row in weights} != {len(biases)}:
                raise ValueError("its layers do not fit each other")
            width = len(biases)
        if width != 1:
            raise ValueError("its last layer must give one value")
        return self


class TrainedBot(Drawable):
    """Makes the move that its network values most. In a notebook it shows its learning curve."""

    drawn_as = "bot"

    def __init__(
        self, schooling: Schooling, views: Encoding, moves: Encoding, layers: Sequence[Layer]
    ) -> None:
        self.schooling, self.views, self.moves, self.layers = schooling, views, moves, list(layers)
        self.__name__ = "trained"
        self._move_vectors: dict[tuple[Any, int, Move], Vector] = {}

    def __call__(self, view: View, rng: Random | None = None) -> Move:
        moves = view.moves
        if len(moves) == 1:
            return moves[0]
        self._check(view)
        return moves[int(self.outputs(*self.inputs(view, moves)).argmax())]

    def values(self, view: View) -> dict[Move, float]:
        """What the seat can expect after each move, best first: about its chance to win, or its score."""
        self._check(view)
        outputs = self.outputs(*self.inputs(view, view.moves)) if view.moves else ()
        valued = zip(view.moves, map(self._as_payoff, outputs), strict=True)
        return dict(sorted(valued, key=lambda pair: -pair[1]))

    def value(self, view: View) -> float:
        """What the seat can expect from the position, whether or not it is to move."""
        self._check(view)
        return self._as_payoff(self.outputs(*self.inputs(view, view.moves)).max())

    def evaluate(self, state: State[Any, Any]) -> list[float]:
        """Every seat's value, to use as a game's `evaluate`. Chances are made to add up to 1."""
        values = [self.value(View(state, seat)) for seat in range(state.players)]
        if self.schooling.scores or state.players == 1:
            return values
        odds = [max(value, 0.01) for value in values]
        return [one / sum(odds) for one in odds]

    def inputs(self, view: View, moves: Sequence[Move]) -> tuple[Vector, Vector]:
        """The view's vector, and a row for each move. With no moves, one of zeros stands for the position."""
        known, rows = self._move_vectors, []
        for move in moves:
            if (key := (view.seat, view.players, move)) not in known:
                known[key] = self.moves.vector(move_features(move, view))
            rows.append(known[key])
        return self.views.vector(view_features(view)), np.array(rows or [self.moves.vector({})])

    def outputs(self, position: Vector, moves: Vector) -> Vector:
        (first, biases), *later = self.layers
        values: Vector = moves @ first[len(position) :] + (position @ first[: len(position)] + biases)
        for weights, biases in later:
            values = np.maximum(values, 0) @ weights + biases
        return values[:, 0]

    @property
    def curve(self) -> "DataFrame":
        """How it did against a fixed opponent, by the games that it had learnt from."""
        from pandas import DataFrame

        return DataFrame(self.schooling.curve, columns=CurvePoint._fields).set_index("games")

    def check_game(self, definition: GameDefinition) -> None:
        if definition.name != self.schooling.game:
            raise SetupError(
                f"This bot was trained on {self.schooling.game}, so it cannot play {definition.name}."
            )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the bot as JSON, for `petlab.load_bot`."""
        saved = {
            "petlab": "trained bot",
            "format": FORMAT,
            "schooling": self.schooling.model_dump(mode="json"),
        }
        layers = [[_shortest(part) for part in layer] for layer in self.layers]
        network = {"views": self.views.scales, "moves": self.moves.scales, "layers": layers}
        write_file(path, json.dumps(saved | network) + "\n")

    def __repr__(self) -> str:
        schooling = self.schooling
        return f"<Bot trained on {schooling.games:,} games of {schooling.game} for {schooling.players}>"

    def _as_payoff(self, output: Any) -> float:
        if self.schooling.scores is None:
            return min(max(float(output), 0.0), 1.0)
        low, high = self.schooling.scores
        return low + float(output) * (high - low)

    def _check(self, view: View) -> None:
        self.check_game(view.variant.definition)
        if view.players != self.schooling.players:
            trained = self.schooling.players
            warnings.warn(
                f"This bot was trained for {trained} players, and may play badly with others.", stacklevel=1
            )


def _shortest(numbers: Vector) -> Any:
    """As lists, with no more digits than it takes to read each number back exactly."""
    return numbers.astype(str).astype(float).tolist()


def load_bot(path: str | PathLike[str]) -> TrainedBot:
    """Open a bot that `petlab.train` made and `save` wrote. No code is run."""
    content = read_file(path, MAX_BYTES)
    if len(content) > MAX_BYTES:
        raise SaveError(f"The file is too large: a trained bot is {MAX_BYTES // 10**6} MB at most.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise SaveError("The file is not a trained bot: it is not whole JSON.") from None
    if not isinstance(data, dict) or data.get("petlab") != "trained bot":
        raise SaveError("The file is not a trained bot.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise SaveError("This bot was saved by a newer petlab. Upgrade to open it.")
    try:
        saved = _Saved.model_validate(data)
    except ValidationError as error:
        raise SaveError(f"The trained bot is damaged: {explain(error, 'field', _Saved)}") from None
    layers = [
        (np.array(weights, np.float32), np.array(biases, np.float32)) for weights, biases in saved.layers
    ]
    return TrainedBot(saved.schooling, Encoding(saved.views), Encoding(saved.moves), layers)
