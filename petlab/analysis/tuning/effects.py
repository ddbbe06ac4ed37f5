"""What mattered in a tuning: how far each knob moves each target's measure."""

from collections.abc import Mapping
from math import isfinite
from typing import NamedTuple

import numpy as np

from petlab.analysis.estimates import Kind
from petlab.analysis.simulation import Simulation
from petlab.analysis.tuning.knobs import Choice, Knob, Knobs
from petlab.analysis.tuning.targets import Target


class Effect(NamedTuple):
    """The swing of a measure from one end of a knob to the other, with the other knobs held still."""

    knob: Knob
    measure: str
    label: str
    kind: Kind
    swing: float
    way: str  # such as "rises with it"; none where the values have no order


def effects(knobs: Knobs, target: Target, tried: Mapping[Choice, Simulation]) -> list[Effect]:
    """The largest first. They come from a straight-line fit to all variants, each weighted by its games."""
    readings = {choice: target.read(games) for choice, games in tried.items() if games.played}
    readings = {choice: one for choice, one in readings.items() if isfinite(one.found.value)}
    if len(readings) < 2:
        return []
    means = np.array([reading.found.value for reading in readings.values()])
    weights = np.array([tried[choice].played for choice in readings], dtype=float)
    codes = [_codes(knob) for knob in knobs]
    columns = np.hstack([code[[choice[which] for choice in readings]] for which, code in enumerate(codes)])
    columns -= np.average(columns, axis=0, weights=weights)
    means -= np.average(means, weights=weights)
    slopes = np.linalg.lstsq(columns * np.sqrt(weights)[:, None], means * np.sqrt(weights))[0]
    name, label, kind, *_ = next(iter(readings.values()))
    found = []
    for knob, code in zip(knobs, codes, strict=True):
        fitted, slopes = code @ slopes[: code.shape[1]], slopes[code.shape[1] :]
        has_way = knob.is_ordered or (knob.kind == "house rule" and len(knob.values) == 2)
        way = ("rises with it" if fitted[-1] > fitted[0] else "falls with it") if has_way else ""
        found.append(Effect(knob, name, label, kind, float(np.ptp(fitted)), way))
    return sorted(found, key=lambda effect: -effect.swing)


def _codes(knob: Knob) -> np.ndarray:
    """A row for each value: its number from 0 to 1, or else a column of its own."""
    if not knob.is_ordered:
        return np.delete(np.eye(len(knob.values)), knob.usual, axis=1)
    values = np.array(knob.values, dtype=float)[:, None]
    return np.asarray((values - values.min()) / np.ptp(values))
