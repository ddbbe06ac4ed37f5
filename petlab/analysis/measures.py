"""What can be measured of a game, from its row."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from petlab.analysis.estimates import Kind, Values
from petlab.analysis.plans import DEADLOCK, ERROR, Plan, Row
from petlab.engine.state import TURN_CAP
from petlab.engine.words import LETTERS


class Measure(NamedTuple):
    name: str
    label: str
    help: str
    kind: Kind
    read: Callable[[Row], float | None]
    needs_scores: bool = False

    def of(self, rows: Sequence[Row]) -> Values:
        """Its value in each game. A game that crashed counts only against completion."""
        counts_crashes = self.name == "completed"
        values = [self.read(row) if counts_crashes or not row.error else None for row in rows]
        return np.array(values, dtype=float)

    def applies_to(self, rows: Sequence[Row]) -> bool:
        """Few games put seats out or keep scores, and the others need not say so."""
        if self.name == "eliminated":
            return any(map(self.read, rows))
        return not self.needs_scores or any(row.scores for row in rows)


def score(row: Row, seat: int) -> float:
    return 1 / len(row.winners) if seat in row.winners else 0.0


def seat_wins(seat: int) -> Measure:
    letter = LETTERS[seat]
    words = "A shared win is split between the winners."
    return Measure(f"wins_{letter}", f"Seat {letter} wins", words, "rate", lambda row: score(row, seat))


def seat_edge(seat: int) -> Measure:
    """Unlike a seat's wins, this can be compared between player counts."""
    return Measure(
        f"edge_{LETTERS[seat]}",
        f"Seat {LETTERS[seat]}'s edge",
        "Its wins, less an even share.",
        "rate",
        lambda row: score(row, seat) - bool(row.winners) / row.players,
    )


def seat_score(seat: int) -> Measure:
    letter = LETTERS[seat]
    return _of_scores(
        f"score_{letter}", f"Seat {letter}'s score", "Its final score.", lambda row: (row.scores or ())[seat]
    )


def _of_scores(name: str, label: str, words: str, read: Callable[[Row], float | None]) -> Measure:
    return Measure(name, label, words, "amount", lambda row: read(row) if row.scores else None, True)


SCORE_MEASURES = (
    _of_scores("score", "Score", "The mean final score of the seats.", lambda row: fmean(row.scores or ())),
    _of_scores(
        "winning_score",
        "Winning score",
        "The winner's final score.",
        lambda row: row.scores[row.winners[0]] if row.scores and row.winners else None,
    ),
    _of_scores(
        "margin",
        "Winning margin",
        "From the winner's score to the nearest other; 0 for a shared win.",
        lambda row: row.margin,
    ),
)


def _own_measure(name: str, place: int, rows: Sequence[Row]) -> Measure:
    """A measure that answers yes or no is a rate."""

    def read(row: Row) -> float | None:
        return row.measured[place] if row.measured else None

    is_rate = {type(read(row)) for row in rows} - {type(None)} == {bool}
    label = name.replace("_", " ").strip() or name
    return Measure(name, label[0].upper() + label[1:], "Your own.", "rate" if is_rate else "amount", read)


def measures(plan: Plan, rows: Sequence[Row] = ()) -> list[Measure]:
    """What a plan's games are measured by, seats aside. The rows tell what kind its own measures are."""
    turns = f"{plan.variant.definition.turn_name.lower()}s"
    found = [
        Measure(
            "completed",
            "Games that finish",
            "Ended by the rules: no turn cap, deadlock or crash.",
            "rate",
            lambda row: row.reason not in (TURN_CAP, DEADLOCK, ERROR),
        ),
        Measure(
            "turns",
            f"Length in {turns}",
            "A stopped game counts as far as it got.",
            "amount",
            _column("turns"),
        ),
        Measure(
            "decisions", "Decisions", "Moves made in a game, by all seats.", "amount", _column("decisions")
        ),
        Measure(
            "real_choices",
            "Real choices",
            "Decisions with two or more moves to choose from.",
            "share",
            lambda row: row.choices / row.decisions if row.decisions else None,
        ),
    ]

    def add(part: str, name: str, label: str, kind: Kind, words: str) -> None:
        found.append(Measure(name, label, words, kind, lambda row: getattr(getattr(row, part), name, None)))

    if not plan.fast:
        add("pace", "waiting", "Time waiting", "share", "The turns in which a seat has no real choice.")
        add("pace", "longest_wait", "Longest wait", "amount", "Most turns in a row with no real choice.")
        add("pace", "eliminated", "Time eliminated", "share", "The turns that a seat sits out.")
        if plan.variant.has_reactions:
            add("pace", "chain_depth", "Deepest chain", "amount", "Most reactions in a row in a game.")
    if plan.rollouts:
        add("race", "lead_changes", "Lead changes", "amount", "Times that a new seat is likeliest to win.")
        add("race", "comeback", "Comebacks", "rate", "How often the seat that is last at halfway wins.")
        add("race", "drama", "Drama", "share", "How far the winner's chance trails the leader's, on average.")
        add(
            "race",
            "decided_early",
            "Decided early",
            "share",
            "Play after the winner's chance stays over 90%.",
        )
    own = [_own_measure(name, place, rows) for place, name in enumerate(plan.measures)]
    return [measure for measure in (*found, *SCORE_MEASURES) if measure.name not in plan.measures] + own


def _column(name: str) -> Callable[[Row], float]:
    return lambda row: getattr(row, name)
