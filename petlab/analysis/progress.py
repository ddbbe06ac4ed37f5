"""What a study has played so far, as JSON's types, so that it can be stored and played on later."""

import hashlib
import inspect
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from petlab.analysis.answers import Tally
from petlab.analysis.interventions import Trial
from petlab.analysis.matched import MatchedStudy
from petlab.analysis.plans import Row
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.watching import Pace, Race
from petlab.analysis.worth import CardWorth
from petlab.engine import GameDefinition

# Rows are stored as lists. With the names of their columns, they outlive the adding of one.
COLUMNS = {kind.__name__: kind._fields for kind in (Row, Pace, Race, Trial)}


def progress_of(study: Study) -> dict[str, Any]:
    played: Any
    if isinstance(study, CardWorth):
        played = list(study.deals)
    else:
        played = [
            {
                "rows": list(side.rows),
                "use": dict(side.use_sums),
                "answers": [
                    [*pair, one.times, one.games, one.examples[:]] for pair, one in side.answers.items()
                ],
            }
            for side in _sides(study)
        ]
    return {"wanted": study.wanted, "columns": COLUMNS, "played": played}


def restore(study: Study, progress: Any) -> None:
    """Give a study that has played nothing the progress of one with the same plans."""

    def made(kind: Any, values: list[Any] | None) -> Any:
        cells = [tuple(value) if isinstance(value, list) else value for value in values or ()]
        return values and kind(**dict(zip(progress["columns"][kind.__name__], cells, strict=True)))

    study.wanted = progress["wanted"]
    if isinstance(study, CardWorth):
        study.deals = [[made(Trial, trial) for trial in deal] for deal in progress["played"]]
        return
    for side, played in zip(_sides(study), progress["played"], strict=True):
        rows = (made(Row, row) for row in played["rows"])
        side.rows = [row._replace(pace=made(Pace, row.pace), race=made(Race, row.race)) for row in rows]
        side.wanted, side.use_sums = study.wanted, played["use"]
        side.answers = {(card, by): Tally(*tally) for card, by, *tally in played["answers"]}


def rules_stamp(definition: GameDefinition) -> str:
    """Changes with petlab's version, or with the files of a game's rules and bot."""
    code = hashlib.sha256()
    for part in (definition.play, definition.state, definition.heuristic):
        with suppress(TypeError, OSError):  # it has no file
            code.update(Path(inspect.getfile(part)).read_bytes())  # type: ignore[arg-type]
    return f"{version('petlab')} {code.hexdigest()[:10]}"


def _sides(study: Study) -> list[Simulation]:
    if isinstance(study, MatchedStudy):
        return list(study.variants.values())
    assert isinstance(study, Simulation)
    return [study]
