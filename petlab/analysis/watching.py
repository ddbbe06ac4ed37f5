"""Watches one game, and notes who had a say, which cards were used and who was ahead."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile
from math import sqrt
from typing import NamedTuple

from petlab.analysis.rollouts import scores, win_chances
from petlab.bots.loop import Observer
from petlab.engine import Move
from petlab.engine.chance import stable_hash
from petlab.engine.events import Event
from petlab.engine.game import Game

DECIDED = 0.9  # a win chance that the winner never falls below again


# Marks a count of a kind of move among the counts of cards. No card's name has a line break.
ACTION = "action\n"


class Pace(NamedTuple):
    """Time is counted in turns, over all seats."""

    waiting: float  # the share spent in the game but with no real choice
    eliminated: float
    longest_wait: int
    chain_depth: int


class Race(NamedTuple):
    lead_changes: int
    comeback: float | None  # the score of the seat that was last at halfway, if just one was
    drama: float  # how far the winner was behind the leader, on average
    decided_early: float  # the share of the game that was played after it was decided


class RaceObserver(Observer):
    """Estimates the win chances once a round: after every turn, mere turn-taking would seem exciting."""

    def __init__(self, game: Game, rollouts: int) -> None:
        self._game, self._rollouts = game, rollouts
        self._next_look = 0
        self.chances: list[list[float]] = []

    def before_move(self) -> None:
        game = self._game
        if game.turn >= self._next_look:
            self.chances.append(
                win_chances(game, self._rollouts, "random", stable_hash(game.seed, game.turn))
            )
            self._next_look = game.turn + (1 if game.definition.is_in_rounds else game.players)


class PaceObserver(Observer):
    """Notes who had a say, and with what. In a game of rounds, a turn lasts until another seat decides."""

    def __init__(self, game: Game) -> None:
        self._game, self._in_rounds = game, game.definition.is_in_rounds
        self._turn = 0
        self._menu: Sequence[Move] = ()
        self._mover: int | None = None
        self._rounds: list[int] = []  # the round of each such turn
        self._turns_with_a_say: list[set[int]] = [set() for _ in range(game.players)]
        self._offered: set[tuple[str, int, int]] = set()
        self._played: set[tuple[str, int, int]] = set()
        self._moves_offered: dict[int, Move] = {}  # by id, since a move's value may be a list
        self._moves_made: dict[int, Move] = {}

    def before_move(self) -> None:
        game = self._game
        assert game.decision is not None
        self._turn, self._menu = game.state.turn, game.decision.moves

    def after_move(self, seat: int, move: Move) -> None:
        turn, offered = self._turn, self._menu if move.by is None else ()
        if self._in_rounds and (seat != self._mover or turn != self._rounds[-1]):
            self._mover = seat
            self._rounds.append(turn)
        if len(offered) > 1 or move.by is not None:
            self._turns_with_a_say[seat].add(len(self._rounds) or turn)
        self._offered.update([(other.card, seat, turn) for other in (*offered, move) if other.card])
        self._moves_offered.update(zip(map(id, offered), offered, strict=True))
        self._moves_made[id(move)] = move
        if move.card:
            self._played.add((move.card, seat, turn))

    def card_use(self) -> dict[str, list[int]]:
        """For each card: the turns in which a seat played it, and those in which it could have.

        For each kind of move, under ACTION and its name: whether it was made in the game, and 1.
        """
        use = {ACTION + _kind_of(move): [0, 1] for move in self._moves_offered.values()}
        use |= {ACTION + _kind_of(move): [1, 1] for move in self._moves_made.values()}
        for chance in self._offered:
            counts = use.setdefault(chance[0], [0, 0])
            counts[0] += chance in self._played
            counts[1] += 1
        return use

    def pace(self) -> Pace:
        game = self._game
        events, turns = game.events, len(self._rounds) or max(game.turn, 1)
        last_turns = _last_turns(events)
        if self._rounds:
            last_turns = {seat: bisect_right(self._rounds, last) for seat, last in last_turns.items()}
        waiting = eliminated = longest = 0
        for seat, says in enumerate(self._turns_with_a_say):
            last = last_turns.get(seat, turns)
            marks = [0, *sorted(turn for turn in says if 1 <= turn <= last), last + 1]
            waits = [after - before - 1 for before, after in pairwise(marks)]
            waiting, longest = waiting + sum(waits), max(longest, *waits)
            eliminated += turns - last
        time = turns * game.players
        return Pace(waiting / time, eliminated / time, longest, deepest(events, game.definition.reactions)[0])


def _kind_of(move: Move) -> str:
    """A move that always reads the same goes by its words, and any other by its verb."""
    if move.card or move.value is not None or "{" in move.words:
        return move.verb
    return move.words or move.verb


def _last_turns(events: Sequence[Event]) -> dict[int, int]:
    """The turn in which each eliminated seat went out."""
    turn, last_turns = 0, {}
    for event in events:
        if event.kind == "turn":
            turn += 1
        elif event.kind == "out" and event.seat is not None:
            last_turns[event.seat] = turn
    return last_turns


def deepest(events: Sequence[Event], reactions: Collection[str]) -> tuple[int, int | None]:
    """The most reactions on one path from cause to effect, and the event at which that path ends."""
    depths: list[int] = []
    for event in events if reactions else ():
        depths.append((0 if event.cause is None else depths[event.cause]) + (event.kind in reactions))
    depth = max(depths, default=0)
    return depth, depths.index(depth) if depth else None


def race(chances: Sequence[Sequence[float]], winners: Sequence[int], rollouts: int) -> Race:
    """How the lead moved, from every seat's win chance at even steps through a game.

    >>> race([[0.5, 0.5], [0.8, 0.2], [0.7, 0.3], [0.0, 1.0]], winners=[1], rollouts=100)
    Race(lead_changes=1, comeback=1.0, drama=0.25, decided_early=0.25)
    """
    final = scores(winners, len(chances[0]))
    leaders: list[int] = []
    for now in [*chances, final]:
        best = max(range(len(now)), key=now.__getitem__)
        rival = now[leaders[-1]] if leaders else sorted(now)[-2:][0]
        # A gap within the rollouts' own noise is a tie, and a tie keeps the old leader.
        if now[best] - rival > (0 if now is final else sqrt((now[best] + rival) / rollouts)):
            leaders.append(best)

    halfway = chances[len(chances) // 2]
    last = [seat for seat, chance in enumerate(halfway) if chance == min(halfway)]
    winning = [max((now[seat] for seat in winners), default=0.0) for now in chances]
    gaps = [max(now) - chance for now, chance in zip(chances, winning, strict=True) if winners]
    decided = len(list(takewhile(lambda chance: chance >= DECIDED, reversed(winning))))
    return Race(
        lead_changes=max(len(leaders) - 1, 0),
        comeback=final[last[0]] if len(last) == 1 else None,
        drama=round(sum(gaps) / len(chances), 6),
        decided_early=decided / len(chances),
    )
