"""What testers tell the host: flags, the survey, and the refusals that they ran into."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import Field, create_model

from petlab.engine.errors import PetlabError, unknown
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import feedback_rows

MAX_NOTE = 500
MAX_FLAGS = 100  # for each seat
MAX_REFUSALS = 500  # for each seat; later ones are not counted


class Mood(NamedTuple):
    label: str
    art: str


class SurveyItem(NamedTuple):
    """Answered from 1 to 5."""

    words: str
    lowest: str
    highest: str


MOODS = {
    "confused": Mood("Confused", "😕"),
    "bored": Mood("Bored", "🥱"),
    "great": Mood("Great", "🤩"),
    "bug": Mood("Looks like a bug", "🐞"),
}
SURVEY = {
    "fun": SurveyItem("How much fun was it?", "none", "lots"),
    "clarity": SurveyItem("How clear were the rules?", "baffling", "clear"),
    "length": SurveyItem("How was the length?", "too short", "too long"),
    "again": SurveyItem("Would you play again?", "never", "gladly"),
}
SCALE = range(1, 6)

_ratings: dict[str, Any] = {
    name: (int | None, Field(default=None, ge=SCALE[0], le=SCALE[-1], title=item.words))
    for name, item in SURVEY.items()
}
Survey = create_model(
    "Survey",
    **_ratings,
    comment=(str, Field(default="", max_length=MAX_NOTE, title="What would you change?")),
)


def flag(
    shared: SharedGame, seat: int, mood: str, note: str = "", moment: tuple[int, int] | None = None
) -> None:
    """Mark a moment, given as its turn and its number of steps; the present one if none is given."""
    if mood not in MOODS:
        raise PetlabError(unknown("flag", mood, MOODS))
    note = _checked_note(note)
    with shared.store.writing():
        table = shared.store.table(shared.id)
        if feedback_rows.count(shared.store, "flags", shared.id, seat) >= MAX_FLAGS:
            raise PetlabError(f"This seat's list of flags is full, at {MAX_FLAGS}.")
        turn, step = moment or (table.turn, table.steps)
        flagged = {"turn": turn, "step": min(step, table.steps), "mood": mood, "note": note}
        feedback_rows.add(shared.store, "flags", table.id, seat, flagged)


def count_refusal(shared: SharedGame, seat: int, rule: str, move: str) -> None:
    game = shared.game
    text = game.definition.rulebook[rule].text
    with shared.store.writing():
        table = shared.store.table(shared.id)
        if feedback_rows.count(shared.store, "refusals", shared.id, seat) < MAX_REFUSALS:
            refused = {"turn": game.turn, "rule": rule, "rule_text": text, "move": _as_text(move[:200])}
            feedback_rows.add(shared.store, "refusals", table.id, seat, refused)


def answer_survey(shared: SharedGame, seat: int, ratings: Mapping[str, int], comment: str = "") -> None:
    """Keep a seat's answers. Questions may be skipped, and what it said to those before then stays."""
    comment = _checked_note(comment)
    for name, rating in ratings.items():
        if name not in SURVEY:
            raise PetlabError(unknown("question", name, SURVEY))
        if rating not in SCALE:
            raise PetlabError(f"An answer is a number from {SCALE[0]} to {SCALE[-1]}.")
    if not ratings and not comment:
        raise PetlabError("Answer at least one question first.")
    with shared.store.writing():
        if shared.store.table(shared.id).winners is None:
            raise PetlabError("The survey opens when the game is over.")
        before = answers_of(shared, seat)
        answers = {**before, **ratings, "comment": comment or before.get("comment", "")}
        feedback_rows.drop_survey(shared.store, shared.id, seat)
        feedback_rows.add(shared.store, "surveys", shared.id, seat, answers)


def answers_of(shared: SharedGame, seat: int) -> dict[str, Any]:
    """A seat's ratings and comment so far."""
    row = feedback_rows.read_survey(shared.store, shared.id, seat)
    return {name: row[name] for name in Survey.model_fields if row.get(name)}


def has_answered(shared: SharedGame, seat: int) -> bool:
    return feedback_rows.count(shared.store, "surveys", shared.id, seat) > 0


def _checked_note(note: str) -> str:
    if len(note.strip()) > MAX_NOTE:
        raise PetlabError(f"That note is too long: {MAX_NOTE} characters at most.")
    return _as_text(note.strip())


def _as_text(typed: str) -> str:
    """Without what no file can hold: half of an emoji, and control characters."""
    kept = "".join(letter for letter in typed if letter >= " " or letter in "\n\t")
    return kept.encode("utf-8", "replace").decode()
