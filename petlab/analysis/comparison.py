"""Variants of a game on matched deals, and what the change did."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.analysis.batches import Workers
from petlab.analysis.estimates import (
    CANNOT_TELL,
    HIGHER,
    LOWER,
    WIDE,
    Difference,
    Estimate,
    difference,
    estimate,
)
from petlab.analysis.matched import MatchedStudy
from petlab.analysis.measures import Measure, measures, seat_edge, seat_score, seat_wins
from petlab.analysis.numbers import at_most, change, change_interval, furthest, number, verdict
from petlab.analysis.plans import OwnMeasures, Plan, checked_measures, make_plan, settled_seed
from petlab.analysis.provenance import capital, change_words, small
from petlab.analysis.studies import frame
from petlab.bots.seating import Lineup
from petlab.engine import Deck, GameDefinition, SetupError
from petlab.engine.errors import is_within, shorten, unknown
from petlab.engine.words import counted, listed
from petlab.games.starting import Cards

if TYPE_CHECKING:
    from pandas import DataFrame

POINTS = 0.03  # the change in a rate or share that matters, unless a tolerance is given
PART = 0.05  # and in an amount, as a part of it

# What a variant changes: options, "game", "deck", "players" or "bots". A game or a deck may stand alone.
Changes = Mapping[str, Any] | Cards | GameDefinition
Tolerance = Mapping[str, float] | None
# Measures of one's own, to judge beside the usual ones; or a list of all to judge, by name or one's own.
Judged = OwnMeasures | Sequence[str | OwnMeasures] | None


class Contrast(NamedTuple):
    """One measure, in the base variant and another."""

    measure: Measure
    before: Estimate
    after: Estimate
    difference: Difference

    @property
    def has_moved(self) -> bool:
        return self.difference.verdict in (HIGHER, LOWER)

    @property
    def is_of_seat(self) -> bool:
        return self.measure.name[:-1] in ("wins_", "edge_")


class Comparison(MatchedStudy):
    """The result of `compare`. `variants` holds each side's own simulation."""

    kind = "comparison"

    def __init__(
        self,
        plans: Mapping[str, Plan],
        games: int,
        measures: Judged = None,
        tolerance: Tolerance = None,
        base: str = "a",
    ) -> None:
        self._chosen, own = _chosen_and_own(measures)
        if own:
            plans = {label: replace(plan, measures=own) for label, plan in plans.items()}
        super().__init__(plans, games, base)
        self.base = base
        if len({plan.per_deal for plan in plans.values()}) > 1:
            raise SetupError("Rotated bots need the same number of players in every variant.")
        self._tolerance = checked_tolerance(tolerance)
        known = [measure.name for measure in self._all_measures()]
        for name in (*self._chosen, *self._tolerance):
            if name not in known:
                raise SetupError(unknown("measure", name, known))

    @property
    def differences(self) -> "DataFrame":
        """For each measure: both means, b less a, its interval and the verdict."""
        rows = (
            {"measure": measure.name, "a": before.value, "b": after.value, **columns(found)}
            for measure, before, after, found in self.contrasts("b")
        )
        return frame(rows, "measure")

    def measures(self) -> list[Measure]:
        if self._chosen:
            return [measure for measure in self._all_measures() if measure.name in self._chosen]
        rows = [row for variant in self.variants.values() for row in variant.rows]
        return [measure for measure in self._all_measures() if measure.applies_to(rows)]

    def contrasts(self, label: str) -> list[Contrast]:
        """Each measure in one variant, against the base."""
        chosen, per_deal, found = self.measures(), self.plan.per_deal, []
        tests, any_time = len(chosen) * (len(self.variants) - 1), self.plan.until_settled
        for measure in chosen:
            old, new = (measure.of(self.variants[side].rows[: self.played]) for side in (self.base, label))
            before, after = (estimate(values, measure.kind, per_deal, any_time) for values in (old, new))
            scale = abs(before.value or after.value or 1.0) if measure.kind == "amount" else 1.0
            tolerance = self._tolerance.get(
                measure.name, PART * scale if measure.kind == "amount" else POINTS
            )
            judged = difference(new - old, measure.kind, tolerance, per_deal, tests, scale, any_time)
            found.append(Contrast(measure, before, after, judged))
        return found

    def side_words(self, label: str) -> str:
        return "before the change" if label == self.base else "after the change"

    def question(self) -> str:
        return f"What does this change do: {change_words(*self.plans)}?"

    def headline(self) -> str:
        found = self._all_contrasts()
        if not (moved := [one for one in found if one.has_moved]):
            return self._no_sign("the change", found)
        named = ([one for one in moved if one.measure.name == "turns" or one.is_of_seat] or moved)[:2]
        others = [f"moves {counted(left, 'other measure')}"] if (left := len(moved) - len(named)) else []
        return f"The change {listed([*map(self._move_words, named), *others])}."

    def remarks(self) -> list[str]:
        found = self._all_contrasts()
        seats = [one for one in found if one.is_of_seat]
        if not seats or any(one.has_moved for one in seats) or not any(one.has_moved for one in found):
            return []
        if (bound := furthest(one.difference for one in seats)) > WIDE:
            return ["It is too soon to tell whether it favours a seat."]
        return [f"No sign that it favours a seat: none gains or loses more than {at_most(bound, 'rate')}."]

    def is_settled(self) -> bool:
        return all(one.difference.verdict != CANNOT_TELL for one in self._all_contrasts())

    def telling_deal(self, name: str, label: str) -> int | None:
        """A game that shows a measure's change: of those that moved its way, the one nearest the mean."""
        measure = next(one for one in self._all_measures() if one.name == name)
        old, new = (measure.of(self.variants[side].rows[: self.played]) for side in (self.base, label))
        changes = {row: one for row, one in enumerate((new - old).tolist()) if abs(one) > 0}
        mean = sum(changes.values()) / max(len(changes), 1)
        return min(changes, key=lambda row: abs(changes[row] - mean), default=None)

    def lines(self) -> list[list[str]]:
        return [["", "a", "b", "Change", "Interval", "Verdict"]] + [
            [
                measure.label,
                number(before.value, measure.kind),
                number(after.value, measure.kind),
                change(found.value, measure.kind),
                change_interval(found, measure.kind),
                verdict(found),
            ]
            for measure, before, after, found in self.contrasts("b")
        ]

    def _all_contrasts(self) -> list[Contrast]:
        """Length and the seats first, as those are what a table notices."""
        found = [one for label in self.variants if label != self.base for one in self.contrasts(label)]
        return sorted(found, key=lambda one: (one.measure.name != "turns", not one.is_of_seat))

    def _move_words(self, contrast: Contrast) -> str:
        measure, before, after, found = contrast
        figures = f"{number(before.value, measure.kind)} → {number(after.value, measure.kind)}"
        if measure.name == "turns":
            turns = f"{self.definition.turn_name.lower()}s"
            return f"makes games {'longer' if found.value > 0 else 'shorter'} ({figures} {turns})"
        if contrast.is_of_seat:
            return f"{'helps' if found.value > 0 else 'hurts'} seat {measure.name[-1]} ({figures})"
        return f"{'raises' if found.value > 0 else 'lowers'} {small(measure.label)} ({figures})"

    def _no_sign(self, subject: str, found: Sequence[Contrast]) -> str:
        """The answer where nothing has clearly moved."""
        if all(one.difference.verdict != CANNOT_TELL for one in found):
            return f"{capital(subject)} makes no difference that matters to any of these measures."
        bounds = []
        lead = [one for one in found if one.measure.name == found[0].measure.name and not one.is_of_seat]
        for some in filter(None, (lead, [one for one in found if one.is_of_seat])):
            measure, before, _, _ = some[0]
            bound = furthest(one.difference for one in some)
            if bound <= WIDE * (abs(before.value) if measure.kind == "amount" else 1):
                label = "a seat's wins" if some[0].is_of_seat else small(measure.label)
                bounds.append(f"{label} by at most {at_most(bound, measure.kind)}")
        if not bounds:
            return f"It is too soon to tell what {subject} does."
        return f"No sign that {subject} matters: it moves {listed(bounds)}."

    def _all_measures(self) -> list[Measure]:
        counts = {plan.variant.players for plan in self.plans}
        seats = map(seat_wins if len(counts) == 1 else seat_edge, range(min(counts)))
        scores = map(seat_score, range(min(counts) if self.definition.payoff == "score" else 0))
        rows = (
            [row for variant in self.variants.values() for row in variant.rows] if self.plan.measures else []
        )
        return [*measures(self.plan, rows), *scores, *seats]


def _chosen_and_own(measures: Judged) -> tuple[list[str], OwnMeasures]:
    if isinstance(measures, Mapping) or callable(measures):
        return [], checked_measures(measures)
    chosen: list[str] = []
    own: dict[str, Any] = {}
    for part in [measures] if isinstance(measures, str) else measures or ():
        if isinstance(part, str):
            chosen.append(part)
        else:
            own |= checked_measures(part)
    return [*chosen, *own], own


def columns(found: Difference) -> dict[str, Any]:
    named = found._asdict()
    return {"difference": named.pop("value"), **named}


def checked_tolerance(tolerance: Any) -> dict[str, float]:
    if tolerance is None:
        return {}
    if not isinstance(tolerance, Mapping) or not all(is_within(size, 0, 1e9) for size in tolerance.values()):
        raise SetupError("`tolerance` gives measures the least change that matters, such as {'turns': 2}.")
    return {measure: float(size) for measure, size in tolerance.items()}


def changed_plan(
    game: str | GameDefinition, changes: Changes, options: Mapping[str, Any], **shared: Any
) -> Plan:
    """The plan of the `shared` settings and options, with some changes."""
    if isinstance(changes, Deck | str | PathLike):
        changes = {"deck": changes}
    elif isinstance(changes, GameDefinition):
        changes = {"game": changes}
    if not isinstance(changes, Mapping | None):
        raise SetupError(
            f"A variant is a dict of options, a deck, a deck's file or a game, not {shorten(changes)}."
        )
    changed = dict(changes or {})
    game = changed.pop("game", game)
    settings = {name: changed.pop(name) for name in ("players", "deck", "bots") if name in changed}
    return make_plan(game, {**options, **changed}, **(shared | settings))


def compare(
    game: str | GameDefinition,
    a: Changes = None,
    b: Changes = None,
    *,
    players: int | None = None,
    games: int = 1000,
    bots: Lineup = "random",
    seed: int | None = 0,
    workers: Workers = 1,
    deck: Cards = None,
    rotate: bool = False,
    fast: bool = False,
    rollouts: int = 0,
    measures: Judged = None,
    tolerance: Tolerance = None,
    until_settled: bool = False,
    progress: bool = False,
    **options: Any,
) -> Comparison:
    """Play the same deals under two variants, and judge each difference, b less a.

    A variant is a deck, another game definition, or a dict of options that may also hold "game", "deck",
    "players" and "bots". Given just one, it is b, and a is the game unchanged. The keywords of `simulate`
    hold for both.

    measures: `{"name": function}` adds your own, as in `simulate`. A list, of names and such dicts, says
        which alone to judge. Fewer measures get narrower intervals.
    tolerance: by measure, the least change that matters. It is 3 points, or 5% of an amount, unless given.
    until_settled: stop as soon as every measure has a verdict, with `games` as the most to play.

    >>> result = compare("petopolis", {"mythicals_to_win": 1}, games=20, measures=["turns"])
    >>> result.differences.verdict["turns"]
    'lower'
    """
    if a is None and b is None:
        raise SetupError("Give a variant to compare, such as a dict of options or a changed deck.")
    shared = {"players": players, "deck": deck, "bots": bots, "seed": settled_seed(seed)}
    shared |= {"rotate": rotate, "fast": fast, "rollouts": rollouts, "until_settled": until_settled}
    sides = {"a": None, "b": a} if b is None else {"a": a, "b": b}
    plans = {label: changed_plan(game, changes, options, **shared) for label, changes in sides.items()}
    return Comparison(plans, games, measures, tolerance).run(workers, progress)
