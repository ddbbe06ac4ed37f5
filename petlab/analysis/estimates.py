"""Intervals, and the verdicts that they allow."""

from math import ceil, floor, inf, log, log10, nan, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from petlab.engine.intervals import student_bound, wilson_bounds

ALPHA = 0.05
POWER = 0.8
WIDE = 0.25  # an interval that reaches further than this, in a rate, is no ground for saying "no sign"
MIXTURE = 0.02  # makes the intervals that hold at any time narrowest at about 400 deals

HIGHER = "higher"
LOWER = "lower"
TOO_SMALL = "too small to matter"
CANNOT_TELL = "cannot tell yet"

# A rate is won or lost in each game, a share is a part of each game, and an amount is counted.
Kind = Literal["rate", "share", "amount"]
Values = NDArray[np.float64]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    verdict: str
    tolerance: float
    games: int
    games_needed: int | None  # in all, where the verdict is "cannot tell yet" and it can be guessed


def wilson(rate: float, trials: float) -> Estimate:
    """
    >>> [round(bound, 2) for bound in wilson(0.7, trials=10)]
    [0.7, 0.4, 0.89]
    """
    if not trials:
        return Estimate(nan, 0.0, 1.0)
    return Estimate(rate, *wilson_bounds(rate, trials, ALPHA))


def linked_rate(rate: float, variance: float, trials: float, deals: float) -> Estimate:
    """A rate whose trials are linked within deals: Wilson's, for as many trials as would vary this much."""
    return wilson(rate, min(trials, rate * (1 - rate) / variance) if 1e-18 < variance < inf else deals)


def estimate(values: Values, kind: Kind, per_deal: int = 1, any_time: bool = False) -> Estimate:
    """The mean of a value for each game, with its 95% interval. NaN marks a game that has none."""
    mean, error, games, deals = _spread(values, per_deal)
    wider = _for_any_time(ALPHA, deals) if any_time else 1.0
    if kind == "rate" and per_deal == 1:
        return wilson(mean, games / wider**2)
    if kind == "rate":
        return linked_rate(mean, (wider * error) ** 2, games / wider**2, deals / wider**2)
    half = wider * _student(ALPHA, deals) * error
    least = -inf if (values < 0).any() else 0.0  # a score may be negative
    return Estimate(mean, max(mean - half, least), min(mean + half, 1.0 if kind == "share" else inf))


def difference(
    changes: Values,
    kind: Kind,
    tolerance: float,
    per_deal: int = 1,
    tests: int = 1,
    scale: float = 1.0,
    any_time: bool = False,
) -> Difference:
    """Judge the change in each matched game. `scale` is how large one game's change could well be.

    The interval is widened (Bonferroni) so that `tests` of them all hold at once, 95 times in 100.
    With `any_time` they do so however often they are looked at, and whenever the games are stopped.
    """
    mean, error, games, deals = _spread(changes, per_deal)
    if deals < 2:
        return Difference(mean, -inf, inf, CANNOT_TELL, tolerance, games, None)
    wider = _for_any_time(ALPHA / tests, deals) if any_time else 1.0
    normal = wider * _normal(ALPHA / tests)
    # Seeing no change in a few games does not show that there is none: Wilson's bound for zero in so many.
    unseen = scale * normal**2 if kind == "rate" or error < 1e-12 else 0.0
    half = max(wider * _student(ALPHA / tests, deals) * error, unseen / (deals + normal**2))
    furthest = inf if kind == "amount" else max(1.0, abs(mean))
    low, high, needed = max(mean - half, -furthest), min(mean + half, furthest), None
    if -tolerance <= low and high <= tolerance:
        verdict = TOO_SMALL
    elif low > 0 or high < 0:
        verdict = HIGHER if low > 0 else LOWER
    else:
        verdict = CANNOT_TELL
        # The interval must shrink until it either leaves out zero or fits inside the tolerance.
        if room := max(abs(mean), tolerance - abs(mean)):
            wanted = max(deals * ((normal + NormalDist().inv_cdf(POWER)) * error / room) ** 2, unseen / room)
            needed = _rounded_up(max(wanted / deals, 1.2) * len(changes))
    return Difference(mean, low, high, verdict, tolerance, games, needed)


def _spread(values: Values, per_deal: int) -> tuple[float, float, int, int]:
    """The mean, its standard error, and the games and deals behind it. Only deals are independent."""
    known = ~np.isnan(values)
    if not (games := int(known.sum())):
        return nan, inf, 0, 0
    mean, deal_of = float(values[known].mean()), np.flatnonzero(known) // per_deal
    deals = int(np.count_nonzero(np.bincount(deal_of)))
    squares = float((np.bincount(deal_of, values[known] - mean) ** 2).sum())
    return mean, sqrt(squares * deals / (deals - 1)) / games if deals > 1 else inf, games, deals


def _for_any_time(alpha: float, deals: int) -> float:
    """How much wider Robbins's normal-mixture confidence sequence is than an interval for one look.

    >>> round(_for_any_time(0.05, deals=400), 2)
    1.55
    """
    mixed = MIXTURE * max(deals, 1)
    return sqrt((1 + 1 / mixed) * log((1 + mixed) / alpha**2)) / _normal(alpha)


def _normal(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def _student(alpha: float, deals: int) -> float:
    return student_bound(alpha, deals - 1) if deals > 1 else inf


def _rounded_up(games: float) -> int:
    unit = int(10 ** max(floor(log10(games)) - 1, 1))
    return ceil(games / unit) * unit
