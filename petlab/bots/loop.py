"""The one loop that plays a game with bots."""

from collections.abc import Callable, Sequence
from random import Random

from petlab.bots.random_play import random_bot
from petlab.engine import PASS, Batch, Move, View
from petlab.engine.chance import stable_hash
from petlab.engine.definition import Bot
from petlab.engine.game import Game
from petlab.engine.playout import Playout
from petlab.engine.referee import legal_move
from petlab.engine.variant import Variant

MAX_DECISIONS = 100_000  # past this, bots are going round in circles inside a turn


class Observer:
    """Follows a game that bots play. Override either method."""

    def before_move(self) -> None:
        """The game waits for a move, and no bot has been asked yet."""

    def after_move(self, seat: int, move: Move) -> None:
        """The move has been made."""


class BotLoop:
    """A bot for each seat, or None where a person plays. Each bot has chance of its own."""

    # Of the latest run, even if it crashed: the moves made, and those that were a real choice.
    decisions = 0
    choices = 0

    def __init__(self, variant: Variant, bots: Sequence[Bot | None], seed: int) -> None:
        self.bots = list(bots)
        self._manners = variant.definition.manners
        self._rngs = [Random(stable_hash("bot", seed, seat)) for seat in range(variant.players)]
        self._let_pass = [-1] * variant.players  # by seat: the state at which it last declined to cut in
        self._choosing: dict[int, tuple[Batch, View]] = {}  # by seat: its latest step in a secret choice

    def run(
        self,
        game: Playout,
        *observers: Observer,
        until: Callable[[], bool] | None = None,
        limit: int | None = None,
        apply: Callable[[int, Move], None] | None = None,
    ) -> None:
        """Play until the game ends or waits for a person, `until()` is true, or `limit` moves are made.

        A rule that crashes leaves its move half made. For a game that must outlive that, give its
        `apply_or_undo` as `apply`.
        """
        # Rollouts and fast batches take on trust what the game's own manners make of a random bot's move.
        is_trusting = apply is None and not observers
        apply, limit = apply or game.apply, MAX_DECISIONS if limit is None else limit
        # A random bot reads nothing but its moves, so it needs no view, and its choice needs no check.
        dice = [
            rng.random if bot is random_bot else None for bot, rng in zip(self.bots, self._rngs, strict=True)
        ]
        decisions = choices = 0
        try:
            while (decision := game.decision) is not None and decisions < limit and not (until and until()):
                if observers:
                    for observer in observers:
                        observer.before_move()
                seat, moves = decision.seat, decision.moves
                chosen = self._side_move(game) if decision.side else None
                if chosen is None and (die := dice[seat]) and not decision.timed:
                    move = moves[int(die() * len(moves))]
                elif chosen := chosen or self.answer(game):
                    seat, move = chosen
                    if not (is_trusting and dice[seat]):
                        seat, move = legal_move(game, move, seat)
                else:
                    return
                apply(seat, move)
                decisions += 1
                choices += len(moves) > 1 or move.by is not None
                if observers:
                    for observer in observers:
                        observer.after_move(seat, move)
        finally:
            self.decisions, self.choices = decisions, choices

    def next_move(self, game: Playout) -> tuple[int, Move] | None:
        """The next move of any bot, side moves first; None if the game is over or waits for people."""
        return self._side_move(game) or self.answer(game)

    def hurried_move(self, game: Game) -> tuple[int, Move] | None:
        """The move of a bot that has one of the game's `at_once` side moves to make."""
        moves = game.side_moves
        return self._cut_in(game, moves, [move for move in moves if move.verb in game.definition.at_once])

    def step(self, game: Game, hurried: bool = False) -> bool:
        """Make the next bot move, or with `hurried` only one that cannot wait. False if there is none."""
        if (chosen := self.hurried_move(game) if hurried else self.next_move(game)) is None:
            return False
        seat, move = chosen
        game.play(move, seat=seat)
        return True

    def _side_move(self, game: Playout) -> tuple[int, Move] | None:
        moves = game.side_moves
        return self._cut_in(game, moves, moves) if moves else None

    def answer(self, game: Playout) -> tuple[int, Move] | None:
        """Ask the first bot that has a decision to make."""
        for decision in game.decisions:
            if self.bots[seat := decision.seat]:
                return seat, self._ask(self._view(game, seat), seat, bodily=decision.timed)
        return None

    def _view(self, game: Playout, seat: int) -> View:
        view = game.glance(seat)
        if (batch := game.batch) is not None:
            if (earlier := self._choosing.get(seat)) and earlier[0] is batch:
                view.follow(earlier[1])
            self._choosing[seat] = batch, view
        return view

    def _cut_in(
        self, game: Playout, side_moves: Sequence[Move], among: Sequence[Move]
    ) -> tuple[int, Move] | None:
        """Ask the bots that have a move `among` the side moves."""
        for seat in dict.fromkeys([move.by for move in among]):
            if seat is not None and self.bots[seat] and self._let_pass[seat] != game.number(seat):
                view = game.glance(seat, aside=True)
                view.side_moves = tuple([move for move in side_moves if move.by == seat])  # listed already
                move = self._ask(view, seat, bodily=True)
                if move not in (PASS, "pass"):
                    return seat, move
                self._let_pass[seat] = game.number(seat)
        return None

    def _ask(self, view: View, seat: int, bodily: bool) -> Move:
        bot, rng = self.bots[seat], self._rngs[seat]
        assert bot is not None
        return self._manners(bot, view, rng) if bodily and self._manners else bot(view, rng)
