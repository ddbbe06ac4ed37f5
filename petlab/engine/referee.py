"""Matches what someone tried to a move on offer, or says why it is not one."""

from collections.abc import Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

from petlab.engine.decisions import Decision, Move
from petlab.engine.errors import IllegalMove, nearest, shorten
from petlab.engine.playout import Playout
from petlab.engine.words import listed

MAX_NOTE = 200
MAX_REACTION_MS = 3_600_000


def legal_move(game: Playout, tried: Any, seat: int | None, note: Any = None) -> tuple[int, Move]:
    """The seat and the move that were meant. A refusal tells the seat only what it may know."""
    if (pending := game.decision) is None:
        raise IllegalMove("The game is over.", "your-move")
    if note is None and (seat is None or seat == pending.seat):
        for offer in pending.moves:
            if offer is tried:  # nearly every move, so it is looked for first
                return pending.seat, offer
    if isinstance(tried, Move) and tried.note is not None:
        tried, note = tried.noting(None), tried.note if note is None else note
    elif not isinstance(tried, Move | str):
        raise IllegalMove(f"A move is one of decision.moves, or its text, not {shorten(tried)}.")

    names = game.state.wording.seats
    asked = pending if seat is None else game.decision_for(seat)
    offered = asked.moves if asked else ()
    if tried not in offered:
        offered = [*offered, *[move for move in game.side_moves if seat in (None, move.by)]]
    if move := _match(tried, offered, names):
        if isinstance(note, Real) and not isinstance(note, bool):  # numpy's numbers cannot be saved
            note = int(note) if isinstance(note, Integral) else float(note)
        _check_note(note, asked)
        mover = move.by if move.by is not None else asked.seat if asked else None
        assert mover is not None
        return mover, move if note is None else move.noting(note)

    if asked is None:
        waiting = [names[other] for other in game.glance(seat).waiting] or ["another seat"]
        raise IllegalMove(f"It is not your move: the game is waiting for {listed(waiting)}.", "your-move")
    refusals = {refusal.move: refusal for refusal in (asked.refused() if asked.refused else ())}
    if move := _match(tried, list(refusals), names):
        _, rule, why = refusals[move]
        raise IllegalMove(f"{why} Rule: {game.variant.definition.rulebook[rule].text}", rule)
    hint = nearest(tried, map(str, asked.moves))
    raise IllegalMove(
        f"{shorten(str(tried))} is not a move now. {names[asked.seat]} is asked: {asked.prompt} {hint}",
        asked.rule,
    )


def _match(tried: Move | str, moves: Sequence[Move], names: tuple[str, ...]) -> Move | None:
    if isinstance(tried, Move):
        return moves[moves.index(tried)] if tried in moves else None
    if exact := next((move for move in moves if str(move) == tried), None):
        return exact
    typed = _loosely(tried[:1000])
    close = [move for move in moves if typed in (_loosely(str(move)), _loosely(move.label(names)))]
    return close[0] if len(close) == 1 else None


def _loosely(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())


def _check_note(note: Any, asked: Decision | None) -> None:
    if note is None:
        return
    is_time = type(note) in (int, float) and 0 <= note <= MAX_REACTION_MS and isfinite(note)
    if asked is not None and asked.timed and not is_time:
        raise IllegalMove(f"The note of a race is a reaction time in milliseconds, not {shorten(note)}.")
    if not is_time and not (isinstance(note, str) and len(note) <= MAX_NOTE and note.isprintable()):
        raise IllegalMove(f"A note is a time in milliseconds or a line of up to {MAX_NOTE} characters.")
