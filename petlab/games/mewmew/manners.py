"""A body for every bot: how fast it slaps, which calls it forgets, and how long it waits to say Busted."""

from random import Random

from petlab.engine import PASS, Move, View
from petlab.engine.definition import Bot
from petlab.games.mewmew.menus import CALL_VERBS
from petlab.games.mewmew.state import LUCK

SPREAD = 0.4  # a bot's slap takes its usual time, give or take this share


def manners(bot: Bot, view: View, rng: Random) -> Move:
    moves = view.moves
    if moves[0] != PASS:
        return _race(bot, view, rng)
    if calls := [move for move in moves if move.verb in CALL_VERBS]:
        if call := _call(view, calls):
            return call
        # The bot decides only about its cards, or it could make the very call that it forgot.
        view.moves = tuple([move for move in moves if move.verb not in CALL_VERBS])
    return bot(view, rng) if len(view.moves) > 1 else PASS


def _race(bot: Bot, view: View, rng: Random) -> Move:
    choice = bot(view, rng)
    move = choice if isinstance(choice, Move) else {str(move): move for move in view.moves}.get(choice)
    if move is None:
        return choice  # the game will say what is wrong with it
    return move.noting(round(view.options.bot_reaction_ms * (1 + SPREAD * (2 * rng.random() - 1))))


def _call(view: View, calls: list[Move]) -> Move | None:
    by_verb = {move.verb: move for move in reversed(calls)}
    if "call" in by_verb:
        forgets = view.board.luck < view.options.bot_forgets * LUCK
        # One that forgets its own call overlooks others' too, or it might bust a bot not yet asked.
        return by_verb.get("hush") if forgets else by_verb["call"]
    return None if view.options.untimed else by_verb.get("count") or by_verb.get("bust")
