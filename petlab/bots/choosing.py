"""Turns what a user calls a bot into one."""

import inspect
from collections.abc import Callable
from typing import Any

from petlab.bots.random_play import random_bot
from petlab.bots.search import search_bot
from petlab.engine import GameDefinition, SetupError
from petlab.engine.definition import Bot
from petlab.engine.errors import unknown

BotChoice = str | Callable[..., Any]


def named_bots(definition: GameDefinition) -> dict[str, Bot]:
    """The bots that can play a game, simplest first."""
    bots: dict[str, Bot] = {"random": random_bot}
    if definition.heuristic:
        bots["heuristic"] = definition.heuristic
    return bots | {"search": search_bot()}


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
        return search_bot(bot.removeprefix("search:"))
    bots = named_bots(definition)
    if not isinstance(bot, str) or bot not in bots:
        raise SetupError(unknown("bot", bot, bots))
    return bots[bot]
