"""Each seat's win chance over a whole game, as one seat could judge it, and the turning points."""

import time
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, inf, sqrt
from typing import NamedTuple

from petlab.analysis.rollouts import MAX_ROLLOUTS, scores
from petlab.bots.calibrated import is_calibrated
from petlab.bots.judging import judge
from petlab.bots.seating import Seating
from petlab.engine.chance import stable_hash
from petlab.engine.errors import whole
from petlab.engine.game import Game
from petlab.engine.playout import Redeal
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Seat

MOST_MOMENTS = 32
FEW_TURNS = 12  # a game this short is also looked at within its turns
ROLLOUTS = 100
GUESS_DEALS = 6
GUESS_WEIGHT = 10  # in rollouts: it steadies the curve until there are many
TRUSTED_ROLLOUTS = 20
SWING = 0.15
MOST_TURNING_POINTS = 3


class Moment(NamedTuple):
    event: int  # the last that the seat had seen, by its id in that seat's view
    turn: int
    chances: list[float]


class TurningPoint(NamedTuple):
    """A stretch in which one seat's chance leapt."""

    seat: int
    before: Moment
    after: Moment

    @property
    def swing(self) -> float:
        return self.after.chances[self.seat] - self.before.chances[self.seat]


class ChanceCurve:
    """Starts from the game's `evaluate`, and is refined by playing each moment out with bots.

    Each rollout deals afresh what `seat` could not know at that moment.

    >>> import petlab
    >>> game = petlab.play_out(petlab.new_game("mewmew", players=2, seed=1), "heuristic")
    >>> curve = ChanceCurve(game, rollouts=2)
    >>> curve.refine()
    >>> curve.moments[-1].chances[game.outcome.winners[0]]
    1.0
    """

    def __init__(self, game: Game | Timeline, seat: Seat = ALL, rollouts: int = ROLLOUTS) -> None:
        self.timeline = game if isinstance(game, Timeline) else Timeline(game)
        self.game = self.timeline.game
        self.seat = self.game.view(seat).seat
        self.wanted = whole(rollouts, "`rollouts`", 1, MAX_ROLLOUTS)
        self.bot = "heuristic" if self.game.definition.heuristic else "random"
        self.guess_weight = GUESS_WEIGHT if is_calibrated(self.game.variant) else 1
        self.rollouts = 0  # for each moment, so far
        self._games = self._positions()
        self._wins = {
            event: [self.guess_weight * chance for chance in self._guess(position)]
            for event, position in self._games.items()
        }
        self._round: dict[int, list[float]] = {}  # counted only when whole, so that the curve repeats

    @property
    def is_done(self) -> bool:
        return self.rollouts >= self.wanted or not self._games

    @property
    def is_trusted(self) -> bool:
        """Whether the chances may be given as figures: the first guess is calibrated, or far outweighed."""
        return self.guess_weight > 1 or self.rollouts >= min(TRUSTED_ROLLOUTS, self.wanted)

    @property
    def moments(self) -> list[Moment]:
        weight = self.rollouts + self.guess_weight
        moments = [
            Moment(event, self._games[event].turn, [won / weight for won in wins])
            for event, wins in self._wins.items()
        ]
        if outcome := self.game.outcome:
            last = len(self.timeline.seen(self.seat)) - 1
            moments.append(Moment(last, self.game.turn, scores(outcome.winners, self.game.players)))
        return moments

    @property
    def turning_points(self) -> list[TurningPoint]:
        """The largest leaps that noise would not explain, in the order of play."""
        seats = range(self.game.players)
        leaps = [
            max((TurningPoint(seat, before, after) for seat in seats), key=lambda leap: leap.swing)
            for before, after in pairwise(self.moments)
        ]
        clear = [leap for leap in leaps if leap.swing >= max(SWING, 2.5 * self._error(leap))]
        largest = sorted(clear, key=lambda leap: -leap.swing)[:MOST_TURNING_POINTS]
        return sorted(largest, key=lambda leap: leap.before.event)

    @property
    def margin(self) -> float:
        """About how far the luck of the rollouts may put a chance out, 95 times in 100."""
        return 1 / sqrt(self.rollouts + self.guess_weight)

    def refine(self, seconds: float = inf) -> None:
        """Play rollouts for about this long, or until all are done."""
        deadline = time.monotonic() + seconds
        while not self.is_done:
            event = list(self._games)[len(self._round)]
            self._round[event] = self._roll_out(self._games[event])
            if len(self._round) == len(self._games):
                for event, shares in self._round.items():
                    self._wins[event] = [sum(pair) for pair in zip(self._wins[event], shares, strict=True)]
                self._round, self.rollouts = {}, self.rollouts + 1
            if time.monotonic() >= deadline:
                return

    def _error(self, leap: TurningPoint) -> float:
        chances = (moment.chances[leap.seat] for moment in (leap.before, leap.after))
        spread = sum(max(chance * (1 - chance), 0) for chance in chances)
        return sqrt(spread / (self.rollouts + self.guess_weight))

    def _roll_out(self, position: Game) -> list[float]:
        seed = stable_hash("curve", self.rollouts)
        playout = position.sample(self.seat, seed)
        Seating(position.variant, self.bot, seed).run(playout)
        return scores(playout.outcome.winners if playout.outcome else (), position.players)

    def _guess(self, position: Game) -> list[float]:
        if position.definition.payoff == "score":  # `judge` then tells of scores, and not of who wins
            return [1 / position.players] * position.players
        guesses = [judge(position.sample(self.seat, deal).state) for deal in range(GUESS_DEALS)]
        return [sum(chances) / GUESS_DEALS for chances in zip(*guesses, strict=True)]

    def _positions(self) -> dict[int, Game]:
        """The game at each moment, by event. No moment is one when another seat is asked in secret."""
        rests = {frame.steps: index for index, frame in enumerate(self.timeline.frames) if frame.at_rest}
        stops: dict[int, tuple[int, int]] = {}  # by event: the steps made, and the turn
        for made, game in enumerate(_replayed(self.game)):
            asked = game.decision
            if asked and (not asked.secret or self.seat in (asked.seat, ALL)):
                event = max(len(self.timeline.seen(self.seat, rests[made])) - 1, 0)
                stops.setdefault(event, (made, game.turn))

        events = list(stops)
        turn_starts = sorted({stops[event][1]: event for event in reversed(events)}.values())
        if len(turn_starts) > FEW_TURNS:
            events = turn_starts
        events = [*events[:: ceil(len(events) / MOST_MOMENTS) or 1], *events[-1:]]
        kept = {stops[event][0]: event for event in events}
        return {kept[made]: game.copy() for made, game in enumerate(_replayed(self.game)) if made in kept}


def _replayed(played: Game) -> Iterator[Game]:
    """The game at its start and after each step. Copy it to keep it."""
    game = Game(*played.start, log=False)
    yield game
    for step in played.steps:
        if isinstance(step, Redeal):
            game = game.redeal(*step)
        else:
            game.apply(*step)
        yield game
