"""Self-play that teaches a network what positions and moves are worth, by Watkins's Q(lambda).

A move's target is what the same seat could expect at its next decision, blended with how the game went on.
Only views go in, so it holds for any number of players, with chance and hidden cards.
"""

from collections import deque
from random import Random
from typing import NamedTuple

import numpy as np

from petlab.bots.features import Vector
from petlab.bots.judging import judge
from petlab.bots.loop import BotLoop, Observer
from petlab.bots.trained import TrainedBot
from petlab.engine import Move, View
from petlab.engine.chance import stable_hash
from petlab.engine.game import Game
from petlab.engine.variant import Variant

HIDDEN = (64, 32)
LAMBDA = 0.8
FIRST_WHIMS, LAST_WHIMS = 0.3, 0.05  # the share of moves that are made at random
ONLOOKERS = 0.25  # the share of positions that are also valued for some seat, whoever is to move
LESSON = 1500  # examples between two fits
REPEATS = 4  # how often an example is learnt from, on average
MEMORY = 30  # lessons
SMOOTHING = 0.1  # the bot plays by a running mean of the network, which is steadier than the network


class _Example(NamedTuple):
    row: Vector
    best: float | None  # the value of the best move there; None where no move was asked for
    was_whim: bool


class Learner(Observer):
    """Plays games, and improves `bot` in place whenever it has seen enough."""

    def __init__(self, variant: Variant, bot: TrainedBot, seed: int) -> None:
        from sklearn.neural_network import MLPRegressor

        self.variant, self.bot, self.seed = variant, bot, seed
        width = len(bot.views) + len(bot.moves)
        # The more there is to see, the easier it is to learn a few games' luck by heart.
        self._network = MLPRegressor(hidden_layer_sizes=HIDDEN, alpha=width / 5000, random_state=seed % 2**32)
        self._rng, self._draws = Random(seed), np.random.default_rng(seed)
        self._memory: deque[tuple[Vector, Vector]] = deque(maxlen=MEMORY)
        self._rows: list[Vector] = []
        self._targets: list[float] = []
        self._whims = 1.0
        self._fits = 0
        self._fit(np.zeros((1, width), np.float32), np.full(1, 0.5, np.float32))

    def play(self, progress: float) -> None:
        """Play one game. `progress` is the share of the training that is done."""
        variant, schooling = self.variant, self.bot.schooling
        seed = stable_hash("self-play", self.seed, schooling.games)
        self._whims = FIRST_WHIMS + progress * (LAST_WHIMS - FIRST_WHIMS) if self._memory else 1.0
        self._game = Game(variant, seed, log=False)
        self._examples: list[list[_Example]] = [[] for _ in range(variant.players)]
        BotLoop(variant, [self._choose] * variant.players, seed).run(self._game, self)
        for examples, payoff in zip(self._examples, judge(self._game.state), strict=True):
            self._take(examples, payoff)
        schooling.games += 1
        if len(self._rows) >= LESSON:
            self.learn()

    def learn(self) -> None:
        """Fit the network to the newest examples, among older ones."""
        if not self._rows:
            return
        self._memory.append((np.array(self._rows), np.array(self._targets, np.float32)))
        share = REPEATS / len(self._memory)
        picks = [self._draws.integers(len(rows), size=int(share * len(rows)) + 1) for rows, _ in self._memory]
        drawn = [
            (rows[some], targets[some]) for (rows, targets), some in zip(self._memory, picks, strict=True)
        ]
        self._fit(*map(np.concatenate, zip(*drawn, strict=True)))
        self._rows, self._targets = [], []

    def before_move(self) -> None:
        if self._rng.random() < ONLOOKERS:
            seat = int(self._rng.random() * self.variant.players)
            position, no_move = self.bot.inputs(View(self._game.state, seat), ())
            self._examples[seat].append(_Example(np.concatenate((position, no_move[0])), None, False))

    def _choose(self, view: View, rng: Random) -> Move:
        moves = view.moves
        if len(moves) == 1:
            return moves[0]
        position, rows = self.bot.inputs(view, moves)
        values = self.bot.outputs(position, rows).tolist()
        best = values.index(max(values))
        chosen = int(rng.random() * len(moves)) if rng.random() < self._whims else best
        # Before the first lesson the network knows nothing, and only how a game ends is worth learning from.
        expected = values[best] if self._memory else None
        assert isinstance(view.seat, int)
        self._examples[view.seat].append(
            _Example(np.concatenate((position, rows[chosen])), expected, chosen != best)
        )
        return moves[chosen]

    def _take(self, examples: list[_Example], target: float) -> None:
        for row, best, was_whim in reversed(examples):
            self._rows.append(row)
            self._targets.append(target)
            if best is not None:
                best = best if self.bot.schooling.scores else min(max(best, 0.0), 1.0)
                # What follows a whim says nothing of the position before it.
                target = best if was_whim else LAMBDA * target + (1 - LAMBDA) * best

    def _fit(self, rows: Vector, targets: Vector) -> None:
        network = self._network.partial_fit(rows, targets)
        fitted = list(zip(network.coefs_, network.intercepts_, strict=True))
        new = max(SMOOTHING, 1 / max(self._fits, 1))
        self.bot.layers = [
            (new * weights + (1 - new) * old_weights, new * biases + (1 - new) * old_biases)
            for (weights, biases), (old_weights, old_biases) in zip(
                fitted, self.bot.layers or fitted, strict=True
            )
        ]
        self._fits += 1
