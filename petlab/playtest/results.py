"""What happened at the tables, as DataFrames and as files. No frame holds a key or a seed."""

import io
import json
from os import PathLike
from typing import NamedTuple

import pandas as pd

from petlab.playtest.exporting import write_export
from petlab.playtest.feedback import SURVEY
from petlab.playtest.store import Store
from petlab.playtest.store.result_rows import TIMES, YES_OR_NO, read_results

_TYPES = dict.fromkeys(YES_OR_NO, bool) | dict.fromkeys(("minutes", "seconds", "won"), float)
_TYPES_WITH_GAPS = dict.fromkeys(("class_id", *SURVEY), "Int64")


class Playtests(NamedTuple):
    """Six DataFrames that join on `table_id` and `seat`; docs/hosting.md lists their columns."""

    tables: pd.DataFrame
    seats: pd.DataFrame
    answers: pd.DataFrame
    refusals: pd.DataFrame
    flags: pd.DataFrame
    surveys: pd.DataFrame

    @property
    def peoples_games(self) -> pd.DataFrame:
        """The tables that were played from the deal to the end, with a person's moves among them."""
        tables = self.tables
        return tables[tables.finished & (tables.origin == "deal") & (tables.moves_by_people > 0)]

    def thinking(self) -> pd.DataFrame:
        """The seconds that people took over each kind of decision, slowest first."""
        seconds = self.answers[self.answers.made_by == "person"].groupby("kind").seconds
        summary = {"decisions": seconds.size(), "median": seconds.median(), "slow": seconds.quantile(0.9)}
        return pd.DataFrame(summary).sort_values("median", ascending=False)

    def stumbles(self) -> pd.DataFrame:
        """The rules that refused people's clicks, most often first."""
        refusals = self.refusals.assign(player=self.refusals.groupby(["table_id", "seat"]).ngroup())
        counted = refusals.groupby("rule").agg(
            times=("move", "size"), players=("player", "nunique"), text=("rule_text", "last")
        )
        return counted.sort_values("times", ascending=False)

    def ratings(self) -> pd.DataFrame:
        """For each question of the survey, how many answered it and their mean."""
        given = self.surveys[list(SURVEY)].astype(float)
        return pd.DataFrame({"answers": given.count(), "mean": given.mean()})


def load_playtests(
    data: Store | str | PathLike[str] | None = None, variant: str | None = None, solo: bool = True
) -> Playtests:
    """Read the tables of a data folder: yours, unless another is given.

    `variant` keeps one variant's tables, and `solo=False` leaves out the games played on one screen.

    >>> load_playtests().thinking().columns.tolist()
    ['decisions', 'median', 'slow']
    """
    if not isinstance(data, Store):
        with Store(data) as store:
            return load_playtests(store, variant, solo)
    return Playtests(**{name: _frame(*read) for name, read in read_results(data, variant, solo).items()})


def export(store: Store) -> bytes:
    """A zip file with a CSV file for each frame, and every table as a saved game."""
    packed = io.BytesIO()
    for _ in write_export(store, packed):
        pass
    return packed.getvalue()


def _frame(rows: list[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=columns)
    frame = frame.astype(
        {name: kind for name, kind in (_TYPES | _TYPES_WITH_GAPS).items() if name in columns}
    )
    for name in set(TIMES) & set(columns):
        frame[name] = pd.to_datetime(frame[name].astype(float), unit="s", utc=True).dt.round("ms")
    if "winners" in columns:
        frame["winners"] = [
            tuple(json.loads(seats)) if isinstance(seats, str) else () for seats in frame.winners
        ]
    return frame
