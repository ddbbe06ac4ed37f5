"""The one file in which a published site's visitor sends the host their flags and surveys, with the games."""

import hashlib
import json
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from petlab.engine.errors import DamagedFile, SaveError, explain
from petlab.engine.files import MAX_UPLOAD
from petlab.engine.record import Record
from petlab.engine.replay import definition_of, from_record
from petlab.engine.words import counted, listed
from petlab.games import find_game
from petlab.playtest.feedback import MAX_NOTE, MOODS, SCALE
from petlab.playtest.store import Store, visitor_rows

FORMAT = 1
MAX_TABLES = 200
NOT_ONE = "That is not a feedback file from a published site"

Count = Annotated[int, Field(ge=0, le=10**6)]
Seconds = Annotated[float, Field(ge=0, le=4e9)]
Words = Annotated[str, Field(max_length=5000)]
Note = Annotated[str, Field(max_length=MAX_NOTE)]
Rating = Annotated[int, Field(ge=SCALE[0], le=SCALE[-1])] | None


class Row(BaseModel):
    seat: Count
    at: Seconds


class AnswerRow(Row):
    turn: Count
    kind: Words
    move: Words
    made_by: Literal["person", "bot", "always"]
    seconds: Seconds | None


class RefusalRow(Row):
    turn: Count
    rule: Words
    rule_text: Words
    move: Words


class FlagRow(Row):
    turn: Count
    step: Count
    mood: str
    note: Note


class SurveyRow(Row):
    fun: Rating
    clarity: Rating
    length: Rating
    again: Rating
    comment: Note


class PlayedTable(BaseModel):
    """schema/1.sql explains the fields."""

    watch_key: str = Field(pattern="^[0-9a-f]{40}$")  # longer than any key that the host's store makes
    origin: Literal["deal", "scenario", "saved game"]
    created: Seconds
    moved: Seconds
    rewinds: Count
    bots: list[str | None]
    record: Record
    answers: list[AnswerRow]
    refusals: list[RefusalRow]
    flags: list[FlagRow]
    surveys: list[SurveyRow]

    @property
    def rows(self) -> list[Row]:
        return [*self.answers, *self.refusals, *self.flags, *self.surveys]

    @property
    def latest(self) -> float:
        return max([self.moved, *(row.at for row in self.rows)])

    @model_validator(mode="after")
    def _fits_its_game(self) -> Self:
        if any(row.seat >= self.record.players for row in self.rows):
            raise ValueError("it names a seat that its game lacks")
        if len({survey.seat for survey in self.surveys}) < len(self.surveys):
            raise ValueError("a seat has two surveys")
        if any(flag.mood not in MOODS for flag in self.flags):
            raise ValueError("a flag is of an unknown kind")
        return self


class VisitorFile(BaseModel):
    petlab: Literal["visitor's feedback"] = "visitor's feedback"
    format: int = FORMAT
    tables: list[PlayedTable] = Field(max_length=MAX_TABLES)


class TakenIn(NamedTuple):
    tables: list[PlayedTable]
    known: int  # those that the store had already, as new or newer

    def __str__(self) -> str:
        sizes = {
            "game": len(self.tables),
            "flag": sum(len(table.flags) for table in self.tables),
            "survey": sum(len(table.surveys) for table in self.tables),
        }
        news = listed(counted(size, word) for word, size in sizes.items()) if self.tables else "nothing new"
        return f"Took in {news}." + (f" Here already: {counted(self.known, 'game')}." if self.known else "")


def write_visitor_file(store: Store, current: int) -> bytes:
    """The table that is open, and the newest of those with a flag or a survey that an upload has room for."""
    tables: list[PlayedTable] = []
    room = MAX_UPLOAD - 1000
    with store.reading():
        others = sorted(set(visitor_rows.tables_with_feedback(store)) - {current}, reverse=True)
        for number in [current, *others][:MAX_TABLES]:
            table = _played(store, number)
            room -= len(table.model_dump_json().encode()) + 1
            if tables and room < 0:
                break
            tables.append(table)
    return VisitorFile(tables=tables).model_dump_json().encode()


def take_in(store: Store, file: bytes) -> TakenIn:
    """Store a visitor's tables beside the host's, all or none. A newer copy replaces an older."""
    tables = _read(file).tables
    games = [from_record(table.record, definition_of(table.record, find_game)) for table in tables]
    new = []
    with store.writing():
        for table, game in zip(tables, games, strict=True):
            if (old := visitor_rows.find(store, table.watch_key)) is not None:
                if _played(store, old).latest >= table.latest:
                    continue
                store.delete_table(old)
            content = table.model_dump(exclude={"record"})
            visitor_rows.write(store, store.open_table(game, table.bots).id, content, content)
            new.append(table)
    return TakenIn(new, len(tables) - len(new))


def _played(store: Store, number: int) -> PlayedTable:
    row = store.table(number)
    return PlayedTable.model_validate(
        row._asdict()
        | visitor_rows.read(store, number)
        | {
            "watch_key": hashlib.sha256(row.watch_key.encode()).hexdigest()[:40],
            "bots": [seat.bot for seat in row.seats],
            "record": store.record(number),
        }
    )


def _read(file: bytes) -> VisitorFile:
    try:
        content = json.loads(file)
        json.dumps(content, ensure_ascii=False).encode()  # half an emoji is valid JSON, but not text
    except (ValueError, RecursionError):
        raise SaveError(f"{NOT_ONE}, or it is cut short.") from None
    kind = content.get("petlab") if isinstance(content, dict) else None
    if kind != VisitorFile.model_fields["petlab"].default:
        raise SaveError(f"{NOT_ONE}{': it is a saved game' if kind == 'saved game' else ''}.")
    if content.get("format") != FORMAT:
        raise SaveError("That feedback file was written by a newer petlab.")
    try:
        return VisitorFile.model_validate(content)
    except ValidationError as error:
        raise DamagedFile("That feedback file is damaged.", explain(error, "field", VisitorFile)) from None
