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
from petlab.analysis.tuning.rounds import Round
from petlab.analysis.tuning.study import Tuning
from petlab.analysis.watching import Pace, Race
from petlab.analysis.worth import CardWorth
from petlab.engine import GameDefinition

# Rows are stored as lists. With the names of their columns, they outlive the adding of one.
COLUMNS = {kind.__name__: kind._fields for kind in (Row, Pace, Race, Trial)}


def progress_of(study: Study) -> dict[str, Any]:
    played: Any
    if isinstance(study, CardWorth):
        played = list(study.deals)
    elif isinstance(study, Tuning):
        rounds = study.rounds
        played = {
            "round": rounds.round,
            "refused": list(rounds.refused),
            "tried": [[choice, _games_of(games)] for choice, games in rounds.tried.items()],
            "final": [[choice, _games_of(games)] for choice, games in rounds.final.items()],
        }
    else:
        played = [_games_of(side) for side in _sides(study)]
    times = {"settled_at": study.settled_at, "asked_at": study.asked_at}
    return {"wanted": study.wanted, "columns": COLUMNS, "played": played, **times}


def restore(study: Study, progress: Any) -> None:
    """Give a study that has played nothing the progress of one with the same plans."""

    def made(kind: Any, values: list[Any] | None) -> Any:
        cells = [tuple(value) if isinstance(value, list) else value for value in values or ()]
        return values and kind(**dict(zip(progress["columns"][kind.__name__], cells, strict=True)))

    def fill(side: Simulation, played: Any) -> None:
        rows = (made(Row, row) for row in played["rows"])
        side.rows = [row._replace(pace=made(Pace, row.pace), race=made(Race, row.race)) for row in rows]
        side.wanted, side.use_sums = side.played if isinstance(study, Tuning) else study.wanted, played["use"]
        side.answers = {(card, by): Tally(*tally) for card, by, *tally in played["answers"]}

    study.wanted, played = progress["wanted"], progress["played"]
    study.settled_at, study.asked_at = progress.get("settled_at", 0), progress.get("asked_at", 0.0)
    if isinstance(study, CardWorth):
        study.deals = [[made(Trial, trial) for trial in deal] for deal in played]
    elif isinstance(study, Tuning):
        rounds, (stage, entrants, deals) = study.rounds, played["round"]
        rounds.enter([tuple(choice) for choice in (*(one for one, _ in played["tried"]), *played["refused"])])
        rounds.enter_final([tuple(choice) for choice, _ in played["final"]])
        rounds.round = Round(stage, tuple(map(tuple, entrants)), deals)
        for games, kept in ((rounds.tried, played["tried"]), (rounds.final, played["final"])):
            for choice, its_own in kept:
                fill(games[tuple(choice)], its_own)
    else:
        for side, its_own in zip(_sides(study), played, strict=True):
            fill(side, its_own)


def _games_of(side: Simulation) -> dict[str, Any]:
    return {
        "rows": list(side.rows),
        "use": dict(side.use_sums),
        "answers": [[*pair, one.times, one.games, one.examples[:]] for pair, one in side.answers.items()],
    }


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
