"""What mattered in a tuning: how far each knob moves each target's measure."""

from collections.abc import Mapping
from math import isfinite, sqrt
from typing import NamedTuple

import numpy as np

from petlab.analysis.estimates import Kind
from petlab.analysis.simulation import Simulation
from petlab.analysis.tuning.knobs import Choice, Knob, Knobs
from petlab.analysis.tuning.targets import Target


class Influence(NamedTuple):
    """The swing of a measure from one end of a knob to the other, with the other knobs held still."""

    knob: Knob
    measure: str
    label: str
    kind: Kind
    swing: float
    way: str  # such as "more raises it", or "may be luck"


def effects(knobs: Knobs, target: Target, tried: Mapping[Choice, Simulation]) -> list[Influence]:
    """The largest first. They come from a straight-line fit to all variants, each weighted by its games."""
    readings = {choice: target.read(games) for choice, games in tried.items() if games.played}
    readings = {choice: one for choice, one in readings.items() if isfinite(one.found.value)}
    if len(readings) < 2:
        return []
    means = np.array([reading.found.value for reading in readings.values()])
    weights = np.array([tried[choice].played for choice in readings], dtype=float)
    codes = [_codes(knob) for knob in knobs]
    blocks = [code[[choice[which] for choice in readings]] for which, code in enumerate(codes)]
    columns, roots = np.hstack(blocks), np.sqrt(weights)
    columns = (columns - np.average(columns, axis=0, weights=weights)) * roots[:, None]
    means = (means - np.average(means, weights=weights)) * roots
    solver = np.linalg.pinv(columns)
    slopes = solver @ means
    # One game's spread, from the intervals or from how badly the line fits, whichever is larger.
    spreads = np.array([(one.found.high - one.found.low) / 4 for one in readings.values()]) * roots
    misfit = np.linalg.norm(means - columns @ slopes) / sqrt(max(len(means) - len(slopes) - 1, 1))
    errors = max(float(np.median(spreads)), float(misfit)) * np.linalg.norm(solver, axis=1)

    name, label, kind, *_ = next(iter(readings.values()))
    found, ends = [], np.cumsum([code.shape[1] for code in codes])
    for knob, code, block, end in zip(knobs, codes, blocks, ends, strict=True):
        if not np.ptp(block, axis=0).any():  # it has had one value only
            continue
        its_own = slice(end - code.shape[1], end)
        fitted = code @ slopes[its_own]
        swing = float(np.ptp(fitted))
        way = _way(knob, fitted[-1] > fitted[0]) if swing > 2 * errors[its_own].max() else "may be luck"
        found.append(Influence(knob, name, label, kind, swing, way))
    return sorted(found, key=lambda effect: -effect.swing)


def _way(knob: Knob, rises: bool) -> str:
    if knob.is_ordered:
        return "more raises it" if rises else "more lowers it"
    if len(knob.values) > 2:
        return "moves it"
    subject = "the rule" if knob.kind == "house rule" else f"“{knob.said[-1]}”"
    return f"{subject} {'raises' if rises else 'lowers'} it"


def _codes(knob: Knob) -> np.ndarray:
    """A row for each value: its number from 0 to 1, or else a column of its own."""
    if not knob.is_ordered:
        return np.delete(np.eye(len(knob.values)), knob.usual, axis=1)
    values = np.array(knob.values, dtype=float)[:, None]
    return np.asarray((values - values.min()) / np.ptp(values))
