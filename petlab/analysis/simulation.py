"""Many bot games of one variant, and what they show."""

import warnings
from collections import Counter
from collections.abc import Callable, Generator
from functools import partial
from itertools import zip_longest
from math import inf, nan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from petlab.analysis import estimates
from petlab.analysis.answers import Pair, Tally, add_game
from petlab.analysis.batches import Workers
from petlab.analysis.estimates import (
    Difference,
    Estimate,
    Kind,
    Values,
    difference,
    estimate,
    linked_rate,
    wilson,
)
from petlab.analysis.measures import Measure, measures, score, seat_edge, seat_score, seat_wins
from petlab.analysis.numbers import at_most, furthest, interval, number, verdict
from petlab.analysis.plans import OwnMeasures, Plan, Played, Row, make_plan, settled_seed
from petlab.analysis.provenance import stamp_of
from petlab.analysis.studies import FEWEST_OFFERS, Crash, Side, Study, frame
from petlab.analysis.watching import ACTION, Pace, Race
from petlab.bots.seating import Lineup
from petlab.engine import GameDefinition
from petlab.engine.errors import PetlabError, whole
from petlab.engine.game import Game
from petlab.engine.words import LETTERS, counted, listed
from petlab.games.starting import Cards

if TYPE_CHECKING:
    from pandas import DataFrame

SEAT_TOLERANCE = 0.03
KNOWN_LENGTH = 0.1  # the mean length counts as known once its interval is within this part of it


class SeatResult(NamedTuple):
    seat: int
    wins: Estimate
    edge: Difference  # over an even share


class CardUse(NamedTuple):
    card: str
    played: int
    playable: int
    use: Estimate


class Simulation(Study):
    """The result of `simulate`. It draws itself in a notebook."""

    kind = "simulation"

    def __init__(self, plan: Plan, games: int) -> None:
        super().__init__(plan, games)
        self.rows: list[Row] = []
        # By card, summed over deals: played, playable, their squares and product, and the deals.
        self.use_sums: dict[str, list[int]] = {}
        self.answers: dict[Pair, Tally] = {}
        self._frame: DataFrame | None = None

    @property
    def played(self) -> int:
        return len(self.rows)

    @property
    def errors(self) -> list[Crash]:
        return [Crash(row.seed, row.error) for row in self.rows if row.error]

    @property
    def games(self) -> "DataFrame":
        """A row for each game: its seed, winners, reason, turns, decisions and more."""
        if self._frame is None or len(self._frame) != self.played:
            self._frame = frame(self.records())
            self._frame.attrs = self.about
        return self._frame

    @property
    def summary(self) -> "DataFrame":
        """Each measure's mean, with its 95% interval."""
        rows = ({"measure": measure.name, **found._asdict()} for measure, found in self.measured())
        return frame(rows, "measure")

    @property
    def endings(self) -> "DataFrame":
        """How often games end for each reason, stalls and crashes included."""
        rows = (
            {"reason": why, "games": count, **_as("share", share)} for why, count, share in self.reasons()
        )
        return frame(rows, "reason")

    @property
    def seats(self) -> "DataFrame":
        """Each seat's wins, and whether they differ from an even share."""
        rows = (
            {"seat": seat, **_as("wins", wins), "edge": edge.value, "verdict": edge.verdict}
            for seat, wins, edge in self.seat_results()
        )
        return frame(rows, "seat")

    @property
    def bots(self) -> "DataFrame":
        """How often a seat wins when each bot plays it. Rotate the bots to make this fair."""
        scores = {bot: {"score": found.value} for bot, found in self.bot_scores().items()}
        rows = (
            {"bot": bot, **_as("wins", wins), **scores.get(bot, {})}
            for bot, wins in self.bot_results().items()
        )
        return frame(rows, "bot")

    @property
    def cards(self) -> "DataFrame":
        """The turns in which each card was played, out of those in which it could have been."""
        if self.plan.fast:
            raise PetlabError("A fast simulation does not count cards. Run it without `fast`.")
        rows = (
            {"card": card, "played": played, "playable": playable, **_as("use", use)}
            for card, played, playable, use in self.card_use()
        )
        return frame(rows, "card")

    def replay(self, row: Any) -> Game:
        """Play a game again, for `petlab.Stepper`. Give a row of `games`, or its number."""
        place = whole(getattr(row, "name", getattr(row, "Index", row)), "`row`", 0, self.played - 1)
        game, kept = self.plan.replay(place), self.rows[place]
        if getattr(row, "seed", kept.seed) != kept.seed:
            raise PetlabError("That row is not this result's row of that number. Keep the index of `games`.")
        if not kept.error and (game.turn, len(game.steps)) != (kept.turns, kept.decisions):
            warnings.warn("The replay differs: a bot must take all its chance from `rng`.", stacklevel=2)
        return game

    def highlights(self) -> dict[str, tuple[int, int]]:
        """Games worth a look: for each, its row and the figure that it stands out by."""
        whole_games = {place: row for place, row in enumerate(self.rows) if not row.error}
        turns = {place: row.turns for place, row in whole_games.items()}
        figures = {
            "longest": turns,
            "shortest": turns,
            "deepest": {place: row.pace.chain_depth for place, row in whole_games.items() if row.pace},
            "swingiest": {place: row.race.lead_changes for place, row in whole_games.items() if row.race},
        }
        found = {
            name: (min if name == "shortest" else max)(values.items(), key=lambda item: item[1])
            for name, values in figures.items()
            if any(values.values())
        }
        crashed = next(((place, row.seed) for place, row in enumerate(self.rows) if row.error), None)
        return found | ({"crashed": crashed} if crashed else {})

    def task(self) -> Callable[[int], Played]:
        return partial(self.plan.play_deal, games=self.wanted)

    def take(self, played: Played) -> None:
        self.rows += played.rows
        for place, pairs in played.answers.items():
            add_game(self.answers, pairs, place)
        for card, (used, playable) in played.use.items():
            terms = used, playable, used**2, playable**2, used * playable, 1
            sums = self.use_sums.get(card, [0] * len(terms))
            self.use_sums[card] = [old + term for old, term in zip(sums, terms, strict=True)]

    def records(self, stamped: bool = False) -> Generator[dict[str, Any], None, None]:
        plan, stamp = self.plan, stamp_of(self.plan) if stamped else {}
        parts = {"pace": () if plan.fast else Pace._fields, "race": Race._fields if plan.rollouts else ()}
        is_scored = any(row.scores for row in self.rows)
        for place, row in enumerate(self.rows):
            record: dict[str, Any] = dict(zip(Row._fields[:6], row, strict=False))
            for part, names in parts.items():
                for name in names:
                    value = getattr(getattr(row, part), name, None)
                    record[name] = nan if value is None else value
            if is_scored:
                record |= {"scores": row.scores or (), "margin": nan if row.margin is None else row.margin}
            for name, value in zip_longest(plan.measures, row.measured):
                record[name] = nan if value is None else value
            if len(set(plan.labels)) > 1:
                record["bots"] = tuple(plan.labels[bot] for bot in plan.order(place))
            yield record | {"error": row.error} | stamp | record

    def estimate(self, measure: Measure) -> Estimate:
        return self._estimate(measure.of(self.rows), measure.kind)

    def measured(self) -> list[tuple[Measure, Estimate]]:
        found = measures(self.plan, self.rows)
        if self.definition.payoff == "score":
            found += map(seat_score, range(self.plan.variant.players))
        return [(one, self.estimate(one)) for one in found if one.applies_to(self.rows)]

    def reasons(self) -> list[tuple[str, int, Estimate]]:
        reasons = np.array([row.reason for row in self.rows], dtype=object)
        return [
            (reason, count, self._estimate((reasons == reason).astype(float), "rate"))
            for reason, count in Counter(reasons).most_common()
        ]

    def percentiles(self, column: str = "turns") -> list[float]:
        """The 10th, 50th and 90th."""
        values = [getattr(row, column) for row in self.rows if not row.error]
        return np.percentile(values, [10, 50, 90], method="nearest").tolist() if values else [nan] * 3

    def seat_results(self) -> list[SeatResult]:
        players, per_deal = self.plan.variant.players, self.plan.per_deal
        tests = players if players > 2 else 1  # one seat's edge is the other's loss
        return [
            SeatResult(
                seat,
                self.estimate(seat_wins(seat)),
                difference(
                    seat_edge(seat).of(self.rows),
                    "rate",
                    SEAT_TOLERANCE,
                    per_deal,
                    tests,
                    any_time=self.plan.until_settled,
                ),
            )
            for seat in range(players)
        ]

    def bot_results(self) -> dict[str, Estimate]:
        labels = self.plan.labels
        wins = {label: np.zeros(self.played) for label in labels}
        for place, row in enumerate(self.rows):
            for seat, bot in enumerate(self.plan.order(place)):
                wins[labels[bot]][place] += nan if row.error else score(row, seat)
        return {
            label: Estimate(*(part / labels.count(label) for part in self._estimate(won, "rate")))
            for label, won in wins.items()
        }

    def bot_scores(self) -> dict[str, Estimate]:
        """Each bot's mean score from a seat; none in a game without scores."""
        labels = self.plan.labels
        if not any(row.scores for row in self.rows):
            return {}
        scores = {label: np.zeros(self.played) for label in labels}
        for place, row in enumerate(self.rows):
            for seat, bot in enumerate(self.plan.order(place)):
                scores[labels[bot]][place] += (
                    row.scores[seat] / labels.count(labels[bot]) if row.scores else nan
                )
        return {label: self._estimate(scored, "amount") for label, scored in scores.items()}

    def card_use(self) -> list[CardUse]:
        """Most used first. A card that no move ever named comes last."""
        found = []
        for card in dict.fromkeys(self.plan.variant.wording.cards):
            if card not in self.use_sums:
                found.append(CardUse(card, 0, 0, wilson(nan, 0)))
                continue
            used, playable, used_squared, playable_squared, product, deals = self.use_sums[card]
            rate = used / playable
            squares = used_squared - 2 * rate * product + rate**2 * playable_squared
            variance = squares / playable**2 * deals / (deals - 1) if deals > 1 else inf
            found.append(CardUse(card, used, playable, linked_rate(rate, variance, playable, deals)))
        return sorted(found, key=lambda card: -card.use.value if card.playable else 1)

    def never_used(self) -> list[str]:
        unused = [
            name for name, (used, *_, deals) in self.use_sums.items() if not used and deals >= FEWEST_OFFERS
        ]
        return sorted({name.removeprefix(ACTION) for name in unused})

    def sides(self) -> dict[str, Side]:
        return {"as played": Side(self.played, self.replay)}

    def question(self) -> str:
        return f"How does it play for {self.plan.variant.players}?"

    def headline(self) -> str:
        if all(row.error for row in self.rows):
            return "No game has been played to its end."
        short, usual, long = self.percentiles()
        length = counted(usual, self.definition.turn_name.lower())
        who = self._bot_words() if len(set(self.plan.labels)) > 1 else self._seat_words()
        return f"{'Nearly every' if short == long else 'A typical'} game takes {length}, and {who}."

    def remarks(self) -> list[str]:
        short, _, long = self.percentiles()
        turns = f"{self.definition.turn_name.lower()}s"
        return [f"Eight games in ten take {short:g} to {long:g} {turns}."] if short < long else []

    def is_settled(self) -> bool:
        """The length is known, and so is whether a seat, or else which bot, does best."""
        length = self._estimate(np.array(self.lengths(), dtype=float), "amount")
        if not length.high - length.value <= KNOWN_LENGTH * length.value:
            return False
        if len(set(self.plan.labels)) > 1:
            scores = self.definition.payoff == "score" and self.bot_scores()
            *others, best = sorted((scores or self.bot_results()).values())
            return all(other.high < best.low for other in others)
        verdicts = {seat.edge.verdict for seat in self.seat_results()}
        return verdicts == {estimates.TOO_SMALL} or bool(verdicts & {estimates.HIGHER, estimates.LOWER})

    def lines(self) -> list[list[str]]:
        def line(label: str, found: Estimate, kind: str, said: str = "") -> list[str]:
            return [label, number(found.value, kind), interval(found, kind), said]

        lines = [["", "Mean", "95% interval", ""]]
        lines += [line(measure.label, found, measure.kind) for measure, found in self.measured()]
        lines += [line(f"Ends by {reason}", share, "rate") for reason, _, share in self.reasons()]
        for seat, wins, edge in self.seat_results():
            lines.append(line(seat_wins(seat).label, wins, "rate", f"against an even share: {verdict(edge)}"))
        if len(set(self.plan.labels)) > 1:
            lines += [line(f"Bot {bot} wins", wins, "rate") for bot, wins in self.bot_results().items()]
            lines += [line(f"Bot {bot} scores", mean, "amount") for bot, mean in self.bot_scores().items()]
        return lines

    def lengths(self) -> list[int]:
        return [row.turns for row in self.rows if not row.error]

    def _estimate(self, values: Values, kind: Kind) -> Estimate:
        return estimate(values, kind, self.plan.per_deal, self.plan.until_settled)

    def _bot_words(self) -> str:
        if self.definition.payoff == "score" and (scores := self.bot_scores()):
            bot, best = max(scores.items(), key=lambda result: result[1].value)
            return f"the {bot} bot does best, scoring {number(best.value, 'amount')} a game"
        bot, wins = max(self.bot_results().items(), key=lambda result: result[1].value)
        return f"the {bot} bot does best, winning {number(wins.value, 'rate')} from a seat"

    def _seat_words(self) -> str:
        seats = self.seat_results()
        for found, words in ((estimates.HIGHER, "more"), (estimates.LOWER, "less")):
            if uneven := [seat for seat in seats if seat.edge.verdict == found]:
                letters = listed(LETTERS[one.seat] for one in uneven)
                who = f"seats {letters} win" if len(uneven) > 1 else f"seat {letters} wins"
                return (
                    f"{who} {words} than an even share ({listed(f'{one.wins.value:.0%}' for one in uneven)})"
                )
        if all(seat.edge.verdict == estimates.TOO_SMALL for seat in seats):
            return "no seat has an edge that matters"
        if (bound := furthest(seat.edge for seat in seats)) > estimates.WIDE:
            return "it is too soon to tell whether the seats are even"
        return f"no seat is clearly favoured: each is within {at_most(bound, 'rate')} of an even share"


def _as(name: str, found: Estimate) -> dict[str, float]:
    return {name: found.value, "low": found.low, "high": found.high}


def simulate(
    game: str | GameDefinition,
    players: int | None = None,
    games: int = 1000,
    bots: Lineup = "random",
    seed: int | None = 0,
    workers: Workers = 1,
    *,
    deck: Cards = None,
    rotate: bool = False,
    fast: bool = False,
    rollouts: int = 0,
    measures: OwnMeasures | None = None,
    until_settled: bool = False,
    progress: bool = False,
    **options: Any,
) -> Simulation:
    """Let bots play many games. Other keywords are the game's options.

    bots: a name, a function, or a list with one for each seat.
    workers: how many processes, -1 for one on each core, or a Dask client. The result is the same.
    rotate: play each deal once for each seat, moving the list of bots round the table.
    fast: the same games, but keep only how each ended and how long it was.
    rollouts: measure lead changes and comebacks, with this many random playouts a round.
    measures: your own, as `{"name": function}`. Each is given a finished game, and returns a number.
    until_settled: stop as soon as the question is answered, with `games` as the most to play.

    >>> result = simulate("petopolis", players=3, games=5, seed=1)
    >>> longest = result.games.turns.idxmax()
    >>> result.replay(longest).turn == int(result.games.turns.max())
    True
    """
    plan = make_plan(
        game,
        options,
        settled_seed(seed),
        players,
        deck,
        bots,
        rotate,
        fast,
        rollouts,
        measures,
        until_settled,
    )
    return Simulation(plan, games).run(workers, progress)
