"""Where each seat's VP came from, read from the log for the last screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from petlab.engine import View


class ScoreRow(NamedTuple):
    label: str
    short: str  # under the chart
    gains: list[Counter[str]]  # by seat: VP from each "award", "sell", "penalty" and "ability"


class ScoreTable(NamedTuple):
    rows: list[ScoreRow]
    running: Sequence[Sequence[float]]  # by seat: its VP after each row
    ranking: list[int]  # the seats, the winner first


def score_table(view: View) -> ScoreTable:
    """A row for each round and each final, after one for any VP that a prepared position began with."""
    rows: dict[str, ScoreRow] = {}

    def row(label: str, short: str) -> ScoreRow:
        return rows.setdefault(label, ScoreRow(label, short, [Counter() for _ in range(view.players)]))

    before = row("At the start", "0")
    round = view.turn - sum(event.kind == "turn" for event in view.events)
    for event in view.events:
        round += event.kind == "turn"
        data = event.data
        if event.kind == "turn":
            row(f"Round {round}", str(round))
        elif event.kind in ("award", "sell", "penalty"):
            is_final = event.kind == "award" and event.rule != "exhibition"
            line = row(data["show"], data["show"][0]) if is_final else row(f"Round {round}", str(round))
            points = -data["count"] if event.kind == "penalty" else data.get("points", -data.get("cost", 0))
            line.gains[data["seat"]][event.kind] += points
        elif event.kind in ("gain VP", "pay VP"):
            points = data["count"] if event.kind == "gain VP" else -data["count"]
            row(f"Round {round}", str(round)).gains[data["seat"]]["ability"] += points

    totals = [shop.reputation for shop in view.board.seats]
    for seat, total in enumerate(totals):
        before.gains[seat]["start"] = total - sum(line.gains[seat].total() for line in rows.values())
    shown = [line for line in rows.values() if line is not before or any(map(Counter.total, line.gains))]
    running = [list(accumulate(line.gains[seat].total() for line in shown)) for seat in range(view.players)]
    return ScoreTable(shown, running, sorted(range(view.players), key=lambda seat: -totals[seat]))
