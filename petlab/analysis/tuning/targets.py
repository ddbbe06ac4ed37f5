"""What a tuning aims at, and how near some games come to it."""

from collections.abc import Mapping
from math import inf, isfinite, isnan, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from petlab.analysis.comparison import PART, POINTS, Tolerance, checked_tolerance
from petlab.analysis.estimates import Estimate, Kind, Values, difference
from petlab.analysis.measures import Measure, measures, seat_edge, seat_score, seat_wins
from petlab.analysis.plans import Plan
from petlab.analysis.simulation import Simulation
from petlab.engine import SetupError
from petlab.engine.errors import is_within, shorten, unknown

FAIR_SEATS = "fair_seats"
FAIR_EDGE = 0.05  # how far from an even share a seat may be, unless the target says
FAR = 1000.0  # the miss of a variant that cannot be measured

MET = "on target"
LOOKS_MET = "looks on target"
LOOKS_MISSED = "looks off target"
MISSED = "off target"


class TargetFigure(NamedTuple):
    """One target, in the games of one variant."""

    name: str
    label: str
    kind: Kind
    least: float
    most: float
    found: Estimate
    miss: float  # how far outside the range the truth is expected to lie, in half-widths of the range

    @property
    def is_on_target(self) -> bool:
        return self.least <= self.found.value <= self.most

    @property
    def verdict(self) -> str:
        """It only "looks" so while the interval lies across an end of the range."""
        if self.is_on_target:
            return MET if self.least <= self.found.low and self.found.high <= self.most else LOOKS_MET
        return MISSED if self.found.high < self.least or self.most < self.found.low else LOOKS_MISSED

    @property
    def aim(self) -> str:
        least, most = (
            f"{end:,.6g}" if self.kind == "amount" else f"{100 * end:.4g}%" for end in (self.least, self.most)
        )
        if not isfinite(self.least):
            return f"at most {most}"
        return f"{least} to {most}" if isfinite(self.most) else f"at least {least}"


class Target(NamedTuple):
    """A range. If its ends are the same it is a value, which `tolerance` widens."""

    name: str
    least: float
    most: float
    tolerance: float | None = None

    def read(self, games: Simulation, tests: int = 1) -> TargetFigure:
        """The interval is widened so that `tests` of them hold together."""
        if self.name == FAIR_SEATS:
            return self._fairness(games, tests)
        measure = _measures(games.plan, games)[self.name]
        values, is_amount = measure.of(games.rows), measure.kind == "amount"
        least, most = self.least, self.most
        size = max(abs(end) for end in (least, most) if isfinite(end))
        margin = (PART * (size or 1) if is_amount else POINTS) if self.tolerance is None else self.tolerance
        if least == most:
            least, most = least - margin, most + margin
        mean, low, high, *_ = difference(values, measure.kind, 0, tests=tests)
        if not is_amount:
            low, high = max(low, 0.0), min(high, 1.0)
            least, most = (least if least > 0 else -inf), (most if most < 1 or least <= 0 else inf)
        miss = _miss(values, least, most) / ((most - least) / 2 if 0 < most - least < inf else margin or 1)
        return TargetFigure(
            self.name, measure.label, measure.kind, least, most, Estimate(mean, low, high), miss
        )

    def _fairness(self, games: Simulation, tests: int) -> TargetFigure:
        players = games.plan.variant.players
        edges = [seat_edge(seat).of(games.rows) for seat in range(players)]
        found = [difference(edge, "rate", 0, tests=tests * (players if players > 2 else 1)) for edge in edges]
        worst = Estimate(
            max(abs(one.value) for one in found),
            max(max(one.low, -one.high, 0.0) for one in found),
            min(max(max(one.high, -one.low) for one in found), 1.0),
        )
        miss = max(_miss(edge, -self.most, self.most) for edge in edges) / self.most
        return TargetFigure(self.name, "Largest edge of a seat", "rate", -inf, self.most, worst, miss)


def read_targets(plan: Plan, targets: object, tolerance: Tolerance, fewest_players: int) -> list[Target]:
    if not isinstance(targets, Mapping) or not targets:
        raise SetupError("`targets` gives measures a value or a range, as in {'turns': (25, 35)}.")
    known, margins = _measures(plan, seats=fewest_players), checked_tolerance(tolerance)
    if strange := [name for name in margins if name not in targets]:
        raise SetupError(unknown("target", strange[0], targets))
    found = []
    for name, given in targets.items():
        if name == FAIR_SEATS:
            if given is not True and not is_within(given, 0.001, 1):
                raise SetupError("'fair_seats' takes True, or the largest edge to allow, such as 0.05.")
            found.append(Target(name, -inf, margins.get(name, FAIR_EDGE) if given is True else float(given)))
        elif name in known:
            found.append(Target(name, *_ends(known[name], given), margins.get(name)))
        else:
            raise SetupError(unknown("measure", name, [*known, FAIR_SEATS]))
    return found


def _measures(plan: Plan, games: Simulation | None = None, seats: int | None = None) -> dict[str, Measure]:
    by_seat = [seat_wins, *([seat_score] if plan.variant.definition.payoff == "score" else [])]
    found = [measure(seat) for measure in by_seat for seat in range(seats or plan.variant.players)]
    return {one.name: one for one in (*found, *measures(plan, games.rows if games else ()))}


def _ends(measure: Measure, given: Any) -> tuple[float, float]:
    if isinstance(given, range) and given:
        given = given[0], given[-1]
    ends = list(given) if isinstance(given, list | tuple) else [given, given]
    numbers = [end for end in ends if end is not None]
    if len(ends) != 2 or not numbers or not all(is_within(end, -1e12, 1e12) for end in numbers):
        raise SetupError(
            f"The target for {measure.name!r} is a number, or a range such as (25, 35) or (None, 35), "
            f"not {shorten(given)}."
        )
    if measure.kind != "amount" and not all(0 <= end <= 1 for end in numbers):
        raise SetupError(f"The target for {measure.name!r} is a share from 0 to 1, not {shorten(given)}.")
    if numbers != sorted(numbers):
        raise SetupError(f"The range for {measure.name!r} has its lower end first, not {shorten(given)}.")
    return -inf if ends[0] is None else float(ends[0]), inf if ends[1] is None else float(ends[1])


def _miss(values: Values, least: float, most: float) -> float:
    """The mean's expected distance from a range, given its noise. So the middle beats the very edge."""
    known = values[~np.isnan(values)]
    if not len(known) or isnan(mean := float(known.mean())) or not isfinite(mean):
        return FAR
    error = float(known.std()) / sqrt(len(known))
    beyond = [gap for gap in (least - mean, mean - most) if isfinite(gap)]
    if error < 1e-12:
        return sum(max(gap, 0.0) for gap in beyond)
    normal = NormalDist()
    return sum(gap * normal.cdf(gap / error) + error * normal.pdf(gap / error) for gap in beyond)
