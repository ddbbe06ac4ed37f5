"""Chooses the variants to try next, with Optuna.

Nothing is kept between calls: Optuna is told every result afresh. So a search that was stopped and
stored goes on exactly as it would have.
"""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import islice, product
from typing import Any

from petlab.analysis.tuning.knobs import Choice, Knobs
from petlab.engine import SetupError

SEARCHES = ("optuna", "random")
ASKS = 3  # for each new variant that is wanted: a sampler often names one that has been tried


def has_optuna() -> bool:
    return find_spec("optuna") is not None


def check_search(search: object) -> None:
    if search not in SEARCHES:
        raise SetupError("`search` is 'optuna', or 'random' to draw variants blindly.")
    if not has_optuna():
        raise SetupError("Tuning needs the package Optuna, which is not installed here.")


def every_variant(knobs: Knobs) -> list[Choice]:
    return sorted(product(*(range(len(knob.values)) for knob in knobs)), key=knobs.size)


def single_changes(knobs: Knobs) -> list[Choice]:
    """Each knob alone at its ends. These show what matters, and one of them is often enough."""
    ends = [
        _with(knobs.unchanged, which, place)
        for which, knob in enumerate(knobs)
        for place in ({0, len(knob.values) - 1} if knob.is_ordered else range(len(knob.values)))
        if place != knob.usual
    ]
    return sorted(ends, key=lambda choice: -knobs.size(choice))


def suggested(
    knobs: Knobs, costs: Mapping[Choice, float], count: int, seed: int, search: str
) -> list[Choice]:
    """Up to `count` new variants, given the cost of each that has been tried."""
    found: dict[Choice, None] = {}
    if search == "optuna":
        simpler = (choice for choice in _simpler(knobs, costs) if choice not in costs)
        found = dict.fromkeys(islice(simpler, count // 2))
    with _quiet_optuna() as optuna:
        space = {
            str(which): optuna.distributions.IntDistribution(0, len(knob.values) - 1)
            if knob.is_ordered
            else optuna.distributions.CategoricalDistribution(range(len(knob.values)))
            for which, knob in enumerate(knobs)
        }
        samplers = optuna.samplers
        learner = samplers.TPESampler(seed=seed, n_startup_trials=4, multivariate=True)
        study = optuna.create_study(sampler=learner)
        for choice, cost in costs.items():
            params = dict(zip(space, choice, strict=True))
            study.add_trial(optuna.trial.create_trial(params=params, distributions=space, value=cost))
        for asked in range(10 * ASKS * count):
            if len(found) >= count:
                break
            if asked == (ASKS * count if search == "optuna" else 0):  # it has run out of ideas
                study.sampler = samplers.RandomSampler(seed)
            params = study.ask(space).params
            if (choice := tuple(params[name] for name in space)) not in costs:
                found[choice] = None
    return list(found)


def _simpler(knobs: Knobs, costs: Mapping[Choice, float]) -> Iterator[Choice]:
    """The leaders with a change undone, or moved a step. A sampler seldom leaves a knob alone by itself."""
    for leader in sorted(costs, key=costs.__getitem__)[:3]:
        turned = [(which, knob) for which, knob in enumerate(knobs) if leader[which] != knob.usual]
        for which, knob in turned:
            yield _with(leader, which, knob.usual)
        for which, knob in turned:
            for place in (leader[which] - 1, leader[which] + 1):
                if knob.is_ordered and 0 <= place < len(knob.values):
                    yield _with(leader, which, place)


def _with(choice: Choice, which: int, place: int) -> Choice:
    return (*choice[:which], place, *choice[which + 1 :])


@contextmanager
def _quiet_optuna() -> Iterator[Any]:
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)
