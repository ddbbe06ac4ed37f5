"""Turns what a user calls a bot into one."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

from petlab.bots.random_play import random_bot
from petlab.bots.search import search_bot
from petlab.engine import GameDefinition, Move, SetupError, View
from petlab.engine.definition import Bot
from petlab.engine.errors import SaveError, shorten, unknown
from petlab.engine.files import file_path

BotChoice = str | Callable[..., Any]

TUTOR = "tutor"  # the rival in a guided first game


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
    """A function of `(view, rng)` or `view`, or a name, such as "search:200" or "trained:pig.json"."""
    if bot is random_bot:  # reading a signature takes as long as several moves
        return random_bot
    if isinstance(bot, str) and bot.startswith("trained:"):
        bot = _saved_bot(bot.removeprefix("trained:"))
    if check_game := getattr(bot, "check_game", None):  # a trained bot knows one game only
        check_game(definition)
    if callable(bot):
        try:
            inspect.signature(bot).bind(None, None)
        except TypeError:
            return lambda view, rng: bot(view)
        return bot
    if isinstance(bot, str) and bot.startswith("search:"):
        return search_bot(bot.removeprefix("search:"))
    if bot == TUTOR and definition.guide:
        return _tutor
    bots = named_bots(definition)
    if not isinstance(bot, str) or bot not in bots:
        raise SetupError(unknown("bot", bot, bots))
    return bots[bot]


def _tutor(view: View, rng: Random) -> Move:
    """Makes the moves that its guide has prepared, for as long as they are on offer."""
    definition = view.variant.definition
    offered = {str(move): move for move in view.moves}
    prepared = definition.guide.tutor.get(view.turn, ()) if definition.guide else ()
    move = next((offered[move] for move in prepared if move in offered), None)
    return move or (definition.heuristic or random_bot)(view, rng)


def _saved_bot(path: str) -> Bot:
    try:
        return _loaded(path, file_path(path).stat().st_mtime_ns)
    except (OSError, SaveError) as error:
        raise SetupError(
            f"The bot in {shorten(path, 200)} cannot be seated: {getattr(error, 'strerror', error)}"
        ) from None


@lru_cache(maxsize=8)  # a table seats its bots anew for each move
def _loaded(path: str, changed: int) -> Bot:
    from petlab.bots.trained import load_bot  # most tables never need numpy

    return load_bot(path)
