"""Turns what a user calls a bot into one."""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any

from petlab.engine import GameDefinition, Move, SetupError, View
from petlab.engine.definition import Bot
from petlab.engine.errors import unknown

BotChoice = str | Callable[..., Any]


def random_bot(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.moves
    return moves[int(rng.random() * len(moves))]


def named_bots(definition: GameDefinition) -> dict[str, Bot]:
    """The bots that can play a game, simplest first."""
    bots: dict[str, Bot] = {"random": random_bot}
    if definition.heuristic:
        bots["heuristic"] = definition.heuristic
    return bots | {"search": _search_bot(None)}


def usual_bot(definition: GameDefinition) -> str:
    """The bot that a table seats unless told otherwise."""
    return "heuristic" if definition.heuristic else list(named_bots(definition))[-1]


def find_bot(bot: BotChoice, definition: GameDefinition) -> Bot:
    """A bot by name, such as "search:200" for 200 iterations, or a function of `(view, rng)` or `view`."""
    if bot is random_bot:  # reading a signature takes as long as several moves
        return random_bot
    if callable(bot):
        try:
            inspect.signature(bot).bind(None, None)
        except TypeError:
            return lambda view, rng: bot(view)
        return bot
    if isinstance(bot, str) and bot.startswith("search:"):
        return _search_bot(bot.removeprefix("search:"))
    bots = named_bots(definition)
    if not isinstance(bot, str) or bot not in bots:
        raise SetupError(unknown("bot", bot, bots))
    return bots[bot]


def _search_bot(iterations: Any) -> Bot:
    from petlab.bots.search import search_bot  # it seats bots of its own, so it needs this module first

    return search_bot(iterations)
