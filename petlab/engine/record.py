"""Saved games: JSON that holds the whole record, and the transcript that it gave when it was saved."""

import codecs
import json
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from petlab.engine.decisions import Note
from petlab.engine.errors import DamagedFile, SaveError, explain
from petlab.engine.files import read_file, write_file
from petlab.engine.playout import Redeal, Step

if TYPE_CHECKING:
    from petlab.engine.game import Game

FORMAT = 1
EXTENDED_FORMAT = 2  # a game with the stepper's branches and notes, or with a table's bots
MAX_BYTES = 20_000_000
MAX_STEPS = 100_000
MAX_BRANCHES = 50
MAX_BRANCH_NAME = 60
MAX_NOTE = 2000
_TOO_LONG = f"The game is too long to save: the limits are {MAX_BYTES // 10**6} MB and {MAX_STEPS} moves."


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class StoredStep(_Strict):
    """A move, or with `redeal` the seed of a redeal."""

    seat: int | Literal["all"] | None
    move: str = ""
    note: Note | None = None
    redeal: int | None = None


class StoredEvent(_Strict):
    id: int
    cause: int | None
    kind: str
    seat: int | None
    rule: str
    text: str


class StoredNote(_Strict):
    """A reader's note, at the moment when so many moves were made and so many events had happened."""

    moves: int = Field(ge=0)
    events: int = Field(ge=0)
    text: str = Field(max_length=MAX_NOTE)
    written_as: int | Literal["all"] | None = "all"


class StoredBranch(_Strict):
    """One way that the game went. The `shown` one has its moves and transcript in the record itself."""

    name: str = Field(default="", max_length=MAX_BRANCH_NAME)
    named_as: int | Literal["all"] | None = "all"
    shown: bool = False
    notes: list[StoredNote] = []
    moves: list[StoredStep] = Field(default=[], max_length=MAX_STEPS)
    transcript: list[StoredEvent] = []


class Record(_Strict):
    """The saved-game format; docs/formats.md describes it."""

    petlab: Literal["saved game"]
    format: int = Field(ge=1)
    game: str
    players: int
    names: list[str]
    bots: list[str | None] | None = None  # from a table: who played each seat, with None for a person
    seed: int
    options: dict[str, Any]
    position: dict[str, Any] | None
    cards: dict[str, list[dict[str, Any]]]
    moves: list[StoredStep] = Field(max_length=MAX_STEPS)
    transcript: list[StoredEvent]
    branches: list[StoredBranch] = Field(default=[], max_length=MAX_BRANCHES)


class ReplayDivergence(NamedTuple):
    """Where a saved game and today's rules part. The game stands just before that point."""

    record: Record
    steps: int
    event: int
    why: str

    @property
    def transcript(self) -> list[StoredEvent]:
        """The whole game as it was saved."""
        return self.record.transcript

    def __str__(self) -> str:
        return (
            f"This saved game replays differently from event {self.event} on, so it stands after move "
            f"{self.steps} of {len(self.record.moves)}. {self.why} Its stored transcript is whole."
        )


def store_step(step: Step) -> StoredStep:
    if isinstance(step, Redeal):
        return StoredStep(seat=step.seat, redeal=step.seed)
    seat, move = step
    return StoredStep(seat=seat, move=str(move), note=move.note)


def to_record(game: "Game") -> Record:
    if game.divergence and game.divergence.steps == len(game.steps):
        return game.divergence.record  # saving again must not cut the stored game short
    logged = game if game.state.log is not None else game.renamed(game.names)
    variant, seed, position, names = game.start
    return Record(
        petlab="saved game",
        format=FORMAT,
        game=variant.definition.name,
        players=variant.players,
        names=list(names),
        seed=seed,
        options=variant.options.model_dump(mode="json"),
        position=None if position is None else position.model_dump(mode="json"),
        cards=variant.deck.to_rows(),
        moves=[store_step(step) for step in game.steps],
        transcript=[
            StoredEvent(
                id=event.id,
                cause=event.cause,
                kind=event.kind,
                seat=event.seat,
                rule=event.rule,
                text=event.text,
            )
            for event in logged.events
        ],
    )


def to_json(game: "Game") -> str:
    return record_json(to_record(game))


def record_json(record: Record) -> str:
    """The saved game, with a line for each card, move and event so that two can be compared."""
    return _lines(record.model_dump(mode="json", exclude_defaults=True), "") + "\n"


def _lines(value: Any, indent: str) -> str:
    inner = indent + " "
    if isinstance(value, dict) and len(indent) < 2:
        rows = ",\n".join(f"{inner}{json.dumps(key)}: {_lines(item, inner)}" for key, item in value.items())
        return f"{{\n{rows}\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        rows = ",\n".join(inner + json.dumps(row, ensure_ascii=False) for row in value)
        return f"[\n{rows}\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def save_game(game: "Game", path: str | PathLike[str]) -> None:
    if len(game.steps) > MAX_STEPS:
        raise SaveError(_TOO_LONG)
    write_file(path, record_bytes(to_record(game)))


def record_bytes(record: Record) -> bytes:
    """A file that can be opened again."""
    text = record_json(record).encode("utf-8")
    if len(text) > MAX_BYTES:
        raise SaveError(_TOO_LONG)
    return text


def read_record(source: str | PathLike[str] | bytes) -> Record:
    """Read a saved game from its path or its bytes."""
    if not isinstance(source, bytes):
        source = read_file(source, MAX_BYTES)
    if len(source) > MAX_BYTES:
        raise SaveError(f"The file is too large: a saved game is {MAX_BYTES // 10**6} MB at most.")
    if not source.removeprefix(codecs.BOM_UTF8).strip():
        raise SaveError("The file is empty, so it is not a saved game.")
    try:
        data = json.loads(source)
        # A lone surrogate is valid JSON but not text, and would break whatever shows it.
        json.dumps(data, ensure_ascii=False).encode("utf-8")
    except (ValueError, RecursionError) as error:
        raise DamagedFile(
            "The file is damaged, or not a saved game.", f"It is not valid JSON ({error!s:.100})."
        ) from None
    if not isinstance(data, dict) or data.get("petlab") != "saved game":
        raise DamagedFile("The file is not a saved game of petlab.", "It is JSON of another kind.")
    if isinstance(version := data.get("format"), int) and version > EXTENDED_FORMAT:
        raise SaveError(
            f"The game was saved in format {version} by a newer petlab; "
            f"this one reads up to {EXTENDED_FORMAT}."
        )
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        raise DamagedFile("The saved game is damaged.", explain(error, "field", Record)) from None
