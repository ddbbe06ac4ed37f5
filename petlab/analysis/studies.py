"""The base of every result, from a simulation to a ladder: running, stopping, drawing and saving."""

import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from importlib.metadata import version
from math import ceil, isnan
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from petlab.analysis.batches import WorkerLost, Workers, checked_workers, play_deals, sigterm_as_ctrl_c
from petlab.analysis.decisions import DesignDecision, decision_on
from petlab.analysis.plans import Plan
from petlab.analysis.provenance import set_up_words
from petlab.engine import GameDefinition
from petlab.engine.drawable import Drawable
from petlab.engine.errors import whole
from petlab.engine.files import write_file
from petlab.engine.game import Game
from petlab.engine.words import counted, listed
from petlab.sheets.csv_files import write_csv

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_GAMES = 10_000_000
FEWEST_OFFERS = 5  # deals in which something was on offer, before it counts as never used
MOST_NAMED = 12
FIRST_LOOK = 30  # deals, before a question can count as settled


class Crash(NamedTuple):
    """A game in which a bot or a rule raised an error."""

    seed: int
    error: str


class Side(NamedTuple):
    """Some of the games behind a result. `replay` opens one by its number, from 0."""

    played: int
    replay: Callable[[int], Game]


class Study(Drawable):
    """Games on numbered deals. It can be read at any point, and says if it is not complete."""

    kind: ClassVar[str]  # names its template and its files
    unit: ClassVar[str] = "game"
    drawn_as = "study"

    def __init__(self, plan: Plan, games: int) -> None:
        self.plan = plan
        self.wanted = whole(games, "`games`", 1, MAX_GAMES)
        self.interrupted = False
        self.settled_at = 0  # how many games it took to settle the question, if that stopped them
        self.asked_at = time.time()
        self.decisions: list[DesignDecision] = []

    @property
    def definition(self) -> GameDefinition:
        return self.plan.variant.definition

    @property
    def played(self) -> int:
        raise NotImplementedError

    @property
    def complete(self) -> bool:
        """False after Ctrl-C or Cancel."""
        return self.played >= self.wanted

    @property
    def errors(self) -> list[Crash]:
        raise NotImplementedError

    @property
    def plans(self) -> Sequence[Plan]:
        return [self.plan]

    @property
    def games(self) -> "DataFrame":
        """A row for each game."""
        return frame(self.records())

    @property
    def about(self) -> dict[str, Any]:
        """All that made this result."""
        variant = self.plan.variant
        return {
            "petlab": version("petlab"),
            "game": self.definition.name,
            "players": variant.players,
            "deck": variant.deck.digest,
            "options": variant.options.model_dump(mode="json"),
            "bots": self.plan.labels,
            "rotate": self.plan.rotate,
            "rollouts": self.plan.rollouts,
            "seed": self.plan.seed,
            "games": self.played,
        }

    def task(self) -> Callable[[int], Any]:
        """Plays one deal. It is sent to workers, so it holds no results."""
        raise NotImplementedError

    def take(self, played: Any) -> None:
        """Add what the task gave for the next deal."""
        raise NotImplementedError

    def records(self, stamped: bool = False) -> Generator[dict[str, Any], None, None]:
        """A dict for each game; if `stamped`, with what made it."""
        raise NotImplementedError

    def question(self) -> str:
        """What was asked, in a designer's words."""
        raise NotImplementedError

    def headline(self) -> str:
        """The answer, in one sentence."""
        raise NotImplementedError

    def remarks(self) -> list[str]:
        """What else to know before acting on the answer."""
        return []

    def is_settled(self) -> bool:
        """Whether more games would be wasted on the question."""
        return False

    def sides(self) -> dict[str, Side]:
        """The games behind the result, by words such as "before the change". Like numbers are like deals."""
        raise NotImplementedError

    def decide(self, text: str) -> DesignDecision:
        """Record what you decided on this evidence. It shows with the result, and in `petlab.history`."""
        self.decisions.append(decision_on(self, text))
        return self.decisions[-1]

    def add(self, played: Any) -> None:
        """Take the next deal, and stop there if that settles the question."""
        self.take(played)
        if self.plan.until_settled and not self.settled_at and not self.complete:
            deals = self.played // self.plan.per_deal
            # A look reads every game, so looks thin out. They fall on the same deals however it is run.
            if (
                deals >= FIRST_LOOK
                and deals % max(10, 10 ** (len(str(deals // 2)) - 1)) == 0
                and self.is_settled()
            ):
                self.settled_at = self.wanted = self.played

    def lines(self) -> list[list[str]]:
        """The main table, as words."""
        raise NotImplementedError

    def deals_left(self) -> range:
        """The deals that can be handed out now. A study in rounds has more once these are taken."""
        return self._deals_between(self.played, self.wanted)

    def user_code(self) -> list[object]:
        """The functions and classes that a user may have written, which workers must be sent."""
        bots = [bot for plan in self.plans for bot in plan.bots]
        return [self.definition.play, self.definition.state, *bots, *self.plan.measures.values()]

    def play(self, deals: range, workers: Workers = 1) -> Generator[Any, None, None]:
        """Play some deals, and leave the study as it is. Give each result to `add`, in order."""
        return play_deals(self.task(), deals, checked_workers(workers), self.user_code())

    def run(self, workers: Workers = 1, progress: bool = False) -> Self:
        """Play the games that are still to do. Ctrl-C or SIGTERM keeps those that are done."""
        from tqdm import tqdm

        workers, why = checked_workers(workers), "Interrupted."
        bar = tqdm(total=self.wanted, initial=self.played, unit=self.unit, disable=not progress, leave=False)
        try:
            with sigterm_as_ctrl_c(), bar:
                while not self.complete and (left := self.deals_left()):
                    with closing(self.play(left, workers)) as deals:
                        for played in deals:
                            self.add(played)
                            bar.update(self.played - bar.n)
                            if self.complete:
                                break
        except KeyboardInterrupt:
            self.interrupted = True
        except WorkerLost as error:
            if not self.played:
                raise
            why = str(error)
        if not self.complete:
            warnings.warn(f"{why} Kept {self.played:,} of {self.wanted:,} {self.unit}s.", stacklevel=3)
        if self.errors:
            warnings.warn(self.trouble(), stacklevel=3)
        return self

    def trouble(self) -> str:
        """The games that crashed, in words."""
        if not (errors := self.errors):
            return ""
        return (
            f"{counted(len(errors), 'game')} crashed. The first has seed {errors[0].seed}: {errors[0].error}"
        )

    def never_used(self) -> list[str]:
        """The cards and moves that were on offer in several deals, and that no bot ever chose."""
        return []

    def blind_spots(self) -> str:
        """Those, in words."""
        if not (unused := self.never_used()):
            return ""
        named = [f"“{name}”" for name in unused[:MOST_NAMED]]
        named += [f"{len(unused) - MOST_NAMED} more"] if len(unused) > MOST_NAMED else []
        them = "it" if len(unused) == 1 else "them"
        return f"The bots never chose {listed(named, 'or')}, so this result says nothing about {them}."

    def made_by(self) -> list[str]:
        """The cards, options, bots and seeds behind the result, in sentences."""
        return [self._source_words(self._count_words(self.played, self.wanted)), set_up_words(self.plan)]

    def chart(self, measure: str | None = None) -> dict[str, Any]:
        """What `figure` draws, as plain data."""
        return dict(Drawable.painter(self, "chart", measure))

    def figure(self, measure: str | None = None) -> Any:
        """The result's chart, as a plotly figure. A sweep or a tuning can draw a measure, given by name."""
        from plotly.graph_objects import Figure

        return Figure(self.chart(measure))

    def to_csv(self, path: str | PathLike[str] | None = None) -> bytes | None:
        """A row for each game, with what made it. Written to `path`, or with none returned."""
        return written(write_csv(_as_cells(self.records(stamped=True))), path)

    def to_html(self, path: str | PathLike[str] | None = None) -> bytes | None:
        """A report in one file, which opens offline. Written to `path`, or with none returned."""
        return written(Drawable.painter(self, "report").encode("utf-8"), path)

    def __repr__(self) -> str:
        count = f"{self.played:,} of {self.wanted:,} {self.unit}s"
        return f"<{type(self).__name__} of {self.definition.name}: {count}>"

    def __str__(self) -> str:
        lines = self.lines()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        parts = [
            " ".join([self.headline(), *self.remarks()]),
            "\n".join(table),
            self.trouble(),
            self.blind_spots(),
            "\n".join(f"Decided: {decision.text}" for decision in self.decisions),
            "\n".join(self.made_by()),
        ]
        return "\n\n".join(filter(None, parts))

    def _deals_between(self, played: int, wanted: int) -> range:
        return range(ceil(played / self.plan.per_deal), ceil(wanted / self.plan.per_deal))

    def _count_words(self, played: int, wanted: int) -> str:
        return f"{played:,}{'' if self.complete else f' of {wanted:,}'} {self.unit}s"

    def _source_words(self, count: str) -> str:
        plan = self.plan
        source = f"from seed {plan.seed}, with petlab {version('petlab')}"
        race = f" Win chances come from {plan.rollouts} random rollouts a round." if plan.rollouts else ""
        stopping = " The intervals hold whenever the games are stopped." if plan.until_settled else ""
        return f"{self.definition.title}: {count} by bots, {source}.{race}{stopping}"


def frame(records: Any, index: str | list[str] | None = None) -> "DataFrame":
    """Built a column at a time, as a dict for each of a million games would be heavy."""
    from pandas import DataFrame

    columns: dict[str, list[Any]] = {}
    for record in records:
        for name, value in record.items():
            columns.setdefault(name, []).append(value)
    table = DataFrame(columns)
    return table.set_index(index) if index and columns else table


def _as_cells(records: Iterable[Mapping[str, Any]]) -> Iterator[list[Any]]:
    """Headings, then a row for each record, as a spreadsheet wants them."""
    for number, record in enumerate(records):
        if not number:
            yield list(record)
        yield [_cell(value) for value in record.values()]


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return "" if value is None or (isinstance(value, float) and isnan(value)) else value


def written(data: bytes, path: str | PathLike[str] | None) -> bytes | None:
    if path is None:
        return data
    write_file(path, data)
    return None
