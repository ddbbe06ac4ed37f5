"""An experiment's results: measured on the spot, or shipped with a way to tell when they are out of date."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from petlab.bots.seating import play_out
from petlab.course.parts import Experiment, Lesson
from petlab.engine.errors import PetlabError
from petlab.engine.files import write_file
from petlab.engine.options import for_digest
from petlab.games import find_game
from petlab.games.starting import new_game

FOLDER = Path(__file__).with_name("results")
REMAKE = "python -m petlab.course"


def result(lesson: Lesson, name: str, setting: str) -> Any:
    experiment = lesson.experiments[name]
    if not experiment.shipped:
        return _plain(experiment.measure(setting, experiment.trials))
    try:
        return _stored(lesson)["experiments"][name]["results"][setting]
    except KeyError:
        raise PetlabError(f"These results are missing. Make them with: {REMAKE} {lesson.number}") from None


def remake(lesson: Lesson) -> Path | None:
    """Run a lesson's long experiments and keep their results. None if it has none."""
    made = {
        name: {
            "trials": experiment.trials,
            "probe": _probe(experiment),
            "results": {
                setting: experiment.measure(setting, experiment.trials) for setting in experiment.settings
            },
        }
        for name, experiment in _shipped(lesson).items()
    }
    if not made:
        return None
    kept = {"games": _stamps(lesson), "play": _sample_games(lesson), "experiments": made}
    text = json.dumps(kept, indent=1, allow_nan=False)
    write_file(_file(lesson), text + "\n")
    return _file(lesson)


def changed_games(lesson: Lesson) -> list[str]:
    """The games whose cards or usual options are not those that the results were made with. It is quick."""
    kept = _stored(lesson).get("games", {})
    return [game for game, stamp in _stamps(lesson).items() if kept.get(game) != stamp]


def staleness(lesson: Lesson) -> Iterator[str]:
    """Each reason to remake the results. A few trials are run again, which shows a changed rule or bot."""
    if not (experiments := _shipped(lesson)):
        return
    for game in changed_games(lesson):
        yield f"The cards or options of {game} have changed."
    stored = _stored(lesson)
    for game, digest in _sample_games(lesson).items():
        if stored.get("play", {}).get(game) != digest:
            yield f"The heuristic bots now play {game} differently."
    for name, experiment in experiments.items():
        kept = stored.get("experiments", {}).get(name)
        if (
            not kept
            or kept["trials"] != experiment.trials
            or kept["results"].keys() != experiment.settings.keys()
        ):
            yield f"The experiment {name!r} has changed."
        elif kept["probe"] != _probe(experiment):
            yield f"The games of the experiment {name!r} now go differently."


def _shipped(lesson: Lesson) -> dict[str, Experiment]:
    return {name: experiment for name, experiment in lesson.experiments.items() if experiment.shipped}


def _file(lesson: Lesson) -> Path:
    return FOLDER / f"lesson{lesson.number}.json"


def _stored(lesson: Lesson) -> dict[str, Any]:
    return dict(json.loads(_file(lesson).read_text("utf-8"))) if _file(lesson).exists() else {}


def _stamps(lesson: Lesson) -> dict[str, str]:
    games = map(find_game, lesson.games)
    return {game.name: _digest([game.stock.digest, for_digest(game.options())]) for game in games}


def _sample_games(lesson: Lesson) -> dict[str, str]:
    """A whole game's moves, since a few trials may well end alike though the bots have changed."""
    games = {name: play_out(new_game(name, seed=0), "heuristic") for name in lesson.games}
    return {name: _digest([str(move) for _, move in game.steps]) for name, game in games.items()}


def _probe(experiment: Experiment) -> str:
    return _digest([experiment.measure(setting, experiment.probe) for setting in experiment.settings])


def _plain(data: Any) -> Any:
    return json.loads(json.dumps(data, allow_nan=False))


def _digest(data: Any) -> str:
    # Rounded, as the last digits of a float can differ between machines.
    rounded = json.loads(json.dumps(data), parse_float=lambda digits: round(float(digits), 6))
    return hashlib.sha256(json.dumps(rounded, sort_keys=True).encode()).hexdigest()[:10]
