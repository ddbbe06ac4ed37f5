"""Seats bots at a game by name."""

import sys
from collections.abc import Sequence

from petlab.bots.choosing import BotChoice, find_bot
from petlab.bots.loop import BotLoop
from petlab.engine import SetupError
from petlab.engine.errors import expect
from petlab.engine.game import Game
from petlab.engine.variant import Variant

Lineup = BotChoice | Sequence[BotChoice | None]


class Seating(BotLoop):
    """The bots that a user named: one for all seats, or one for each, with None where a person plays."""

    def __init__(self, variant: Variant, bots: Lineup, seed: int) -> None:
        lineup = [bots] * variant.players if isinstance(bots, str) or callable(bots) else bots
        if not isinstance(lineup, Sequence) or len(lineup) != variant.players:
            raise SetupError(f"Give one bot for all seats, or a list of {variant.players}, one for each.")
        found = [None if bot is None else find_bot(bot, variant.definition) for bot in lineup]
        super().__init__(variant, found, seed)


def play_out(game: Game, bots: Lineup = "random", seed: int | None = None) -> Game:
    """Let bots play a game on, to its end or until a seat with no bot must move.

    >>> import petlab
    >>> play_out(petlab.new_game("petopolis", seed=1), "heuristic").outcome.reason
    'mythicals'
    """
    expect(game, Game, "a game, from new_game(), scenario() or load()")
    seating = Seating(game.variant, bots, game.seed if seed is None else seed)
    try:
        seating.run(game, limit=sys.maxsize, apply=game.apply_or_undo)
    finally:
        if seating.decisions:
            game.announce_change()
    return game
