"""One iteration of the search: deal the hidden cards, go down the tree and roll out."""

from collections import defaultdict
from collections.abc import Hashable
from math import log, sqrt
from random import Random

from petlab.bots.calibrated import Calibrated
from petlab.bots.judging import are_chances, judge
from petlab.bots.random_play import random_bot
from petlab.bots.rollout_bots import RolloutBots
from petlab.engine import PASS, Move, View
from petlab.engine.playout import Playout

EXPLORATION = 0.7
PATIENCE = 40  # visits to a node before anything but the heuristic's move is tried there
PRIOR = 3.0  # the heuristic's move counts as this many wins ahead
# With `evaluate`, a rollout stops after this many moves; if it gives chances, after a turn of each seat.
HORIZON_MOVES = 40
LONGEST_ROLLOUT = 2000
GUESSES = 12
ROUND_DEAL_MOVES = 25  # a game of rounds has a large table, and dealing it takes as long as this many moves


class Node:
    """A decision as its seat can tell it from others, and how each move has done there."""

    def __init__(self) -> None:
        self.visits = 0
        self.tries: dict[Move, int] = {}
        self.wins: dict[Move, float] = {}

    def choose(self, moves: tuple[Move, ...], favourite: Move | None, rng: Random) -> Move:
        """By upper confidence bound, which tries a move for doing well or for being little tried."""
        if untried := [move for move in moves if move not in self.tries]:
            return untried[int(rng.random() * len(untried))]

        def bound(move: Move) -> float:
            tries = self.tries[move]
            mean = (self.wins[move] + PRIOR * (move == favourite)) / tries
            return mean + EXPLORATION * sqrt(log(self.visits) / tries)

        return max(moves, key=bound)

    def learn(self, move: Move, result: float) -> None:
        self.visits += 1
        self.tries[move] = self.tries.get(move, 0) + 1
        self.wins[move] = self.wins.get(move, 0.0) + result


class Tree:
    """Every seat has nodes of its own, known by the menu and the moves that it saw on the way there.

    So all deals share a node, and nobody in the tree answers a secret bid.
    """

    def __init__(self, view: View) -> None:
        assert view.decision is not None
        self.view, self.decision, self.definition = view, view.decision, view.variant.definition
        evaluate = self.definition.evaluate
        # One round may take hundreds of small moves, and only at its end can a purchase be told from a waste.
        self.is_by_rounds = self.definition.is_in_rounds and evaluate is not None
        self.horizon = evaluate.horizon if isinstance(evaluate, Calibrated) else 1
        self.nodes: defaultdict[Hashable, Node] = defaultdict(Node)
        self.iterations = self.moves = 0
        self._guesses: dict[int, float] = {}  # by deal
        self.weighed = 0  # the moves on all the menus met, which is what a heuristic's time goes on
        self._bots = RolloutBots(view.variant, self._choose)
        self._trails: list[tuple[Move, ...]] = []
        self._path: list[tuple[Node, int, Move]] = []
        self._lessons: list[tuple[Node, Move, float]] = []
        self._in_tree = True

    @property
    def guesses(self) -> list[float]:
        """The seat's chance before it moves, on the first few deals; none unless `evaluate` is calibrated."""
        return list(self._guesses.values())

    def iterate(self, move: Move, seed: int) -> float:
        """Try a move on the deal of that seed, and return the seat's chance of winning afterwards."""
        playout, seat = self.view.sample(seed), self.decision.seat
        is_guessing = isinstance(self.definition.evaluate, Calibrated) and len(self._guesses) < GUESSES
        if is_guessing and seed not in self._guesses:
            self._guesses[seed] = judge(playout.state)[seat]
        self._bots.restart(seed)
        self._trails, self._path, self._in_tree = [()] * playout.players, [], True
        if self.decision.kind == "side" and move == PASS:
            self._bots.let_pass(playout, seat)
        else:
            self._apply(playout, seat, self._bots.timed(playout, seat, move) if self.decision.timed else move)
        self._roll_out(playout)

        chances = judge(playout.state)
        self._lessons += [(node, chosen, chances[mover]) for node, mover, chosen in self._path]
        self.iterations += 1
        self.moves += 1 + (ROUND_DEAL_MOVES if self.is_by_rounds else 1)  # the first move, and the deal
        self.weighed += 2
        return chances[seat]

    def learn(self) -> None:
        """Take in the results so far. Until then, every move meets the same tree."""
        for node, move, result in self._lessons:
            node.learn(move, result)
        self._lessons = []

    def _roll_out(self, playout: Playout) -> None:
        evaluate = self.definition.evaluate
        last_turn = self.view.turn + self.horizon * (1 if self.is_by_rounds else playout.players)
        for _ in range(HORIZON_MOVES if evaluate and not self.is_by_rounds else LONGEST_ROLLOUT):
            if playout.decision is None:
                return
            if evaluate and playout.turn >= last_turn and not self._is_deep:
                if self.is_by_rounds or are_chances(evaluate(playout.state)):
                    return
                evaluate = None  # mere scores mislead so soon, so play on
            self._apply(playout, *self._bots.next_legal_move(playout))
            self.moves += 1

    @property
    def _is_deep(self) -> bool:
        """Whether the tree has grown past the horizon, which is how a large budget sees further."""
        return self._in_tree and bool(self._path) and self._path[-1][0].visits >= PATIENCE

    def _apply(self, playout: Playout, seat: int, move: Move) -> None:
        if not self._in_tree:
            playout.apply(seat, move)
            return
        before = [playout.number(other) for other in range(playout.players)]
        playout.apply(seat, move)
        for other, number in enumerate(before):
            if playout.number(other) != number:
                self._trails[other] += (move.noting(None),)

    def _choose(self, view: View, rng: Random) -> Move:
        moves, heuristic = view.moves, self.definition.heuristic
        self.weighed += len(moves)
        if len(moves) == 1:
            return moves[0]
        if not self._in_tree:
            return (heuristic or random_bot)(view, rng)
        assert isinstance(view.seat, int)
        key = view.seat, self._trails[view.seat], moves
        node = self.nodes[key]
        self._in_tree = node.visits > 0
        favourite = heuristic(view, rng) if heuristic else None
        move = favourite if favourite and node.visits < PATIENCE else node.choose(moves, favourite, rng)
        self._path.append((node, view.seat, move))
        return move
