"""Seats bots at a game, and asks them for their moves."""

from collections.abc import Sequence
from random import Random

from petlab.bots.choosing import BotChoice, find_bot
from petlab.engine import PASS, Move, SetupError, View
from petlab.engine.chance import stable_hash
from petlab.engine.errors import expect
from petlab.engine.game import Game
from petlab.engine.playout import Playout
from petlab.engine.variant import Variant

Lineup = BotChoice | Sequence[BotChoice | None]


class Seating:
    """A bot for each seat, or None where a person plays. Each bot has chance of its own."""

    def __init__(self, variant: Variant, bots: Lineup, seed: int) -> None:
        lineup = [bots] * variant.players if isinstance(bots, str) or callable(bots) else bots
        if not isinstance(lineup, Sequence) or len(lineup) != variant.players:
            raise SetupError(f"Give one bot for all seats, or a list of {variant.players}, one for each.")
        self.bots = [None if bot is None else find_bot(bot, variant.definition) for bot in lineup]
        self._manners = variant.definition.manners
        self._rngs = [Random(stable_hash("bot", seed, seat)) for seat in range(variant.players)]
        self._let_pass = [-1] * variant.players  # by seat: the state at which it last declined to cut in

    def next_move(self, game: Playout) -> tuple[int, Move] | None:
        """The next move of any bot, side moves first; None if the game is over or waits for people."""
        if (side_moves := game.side_moves) and (chosen := self._cut_in(game, side_moves, side_moves)):
            return chosen
        for decision in game.decisions:
            if self.bots[decision.seat]:
                return decision.seat, self._ask(
                    game.glance(decision.seat), decision.seat, bodily=decision.timed
                )
        return None

    def hurried_move(self, game: Game) -> tuple[int, Move] | None:
        """The move of a bot that has one of the game's `at_once` side moves to make."""
        moves = game.side_moves
        return self._cut_in(game, moves, [move for move in moves if move.verb in game.definition.at_once])

    def step(self, game: Game, hurried: bool = False) -> bool:
        """Make the next bot move, or with `hurried` only one that cannot wait. False if there is none."""
        if (chosen := self.hurried_move(game) if hurried else self.next_move(game)) is None:
            return False
        seat, move = chosen
        usual = game.decision is not None and game.decision.seat == seat and move in game.decision.moves
        game.play(move, seat=None if usual else seat)
        return True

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


def play_out(game: Game, bots: Lineup = "random", seed: int | None = None) -> Game:
    """Let bots play a game on, to its end or until a seat with no bot must move.

    >>> import petlab
    >>> play_out(petlab.new_game("petopolis", seed=1), "heuristic").outcome.reason
    'mythicals'
    """
    expect(game, Game, "a game, from new_game(), scenario() or load()")
    seating = Seating(game.variant, bots, game.seed if seed is None else seed)
    while seating.step(game):
        pass
    return game
