"""MewMew, Woof and Busted: the calls that are due, the price of forgetting one, and going out."""

from collections.abc import Iterator
from functools import cache, partial

from petlab.engine import Move, Refusal, Steps
from petlab.games.mewmew.state import LUCK, Call, MewMew

BUSTED_CARDS = 2
CALL_VERBS = frozenset({"call", "bust", "count", "hush"})

# Woof is a side move like MewMew. It is a plain move too, for programs that make no others.
WOOF = Move("woof", "call Woof")


@cache
def call_move(seat: int, word: str) -> Move:
    return Move("call", "{by} calls {value}", value=word, by=seat)


@cache
def bust_move(seat: int, rival: int) -> Move:
    return Move("bust", "{by} calls Busted on {rival}", rival=rival, by=seat)


@cache
def count_move(seat: int, rival: int) -> Move:
    """A way to let a moment go by, so that a person has time to call before a bot says Busted."""
    return Move("count", "{by} counts {rival}'s cards", rival=rival, by=seat)


@cache
def hush_move(seat: int) -> Move:
    return Move("hush", "{by} says nothing", by=seat)


def call_moves(state: MewMew) -> list[Move]:
    """The calls on offer. Those who owe one come first, so that bots are asked in that order."""
    due = [(seat, call) for seat, call in reversed(state.calls.items()) if not call.made]
    moves = [call_move(seat, call.word) for seat, call in due]
    for seat, call in due:
        if call.exposed:
            rivals = state.onward_from(seat)
            moves += [bust_move(rival, seat) for rival in rivals]
            if call.waited < state.options.bot_patience:
                moves += [count_move(rival, seat) for rival in rivals]
    return moves


def refused_calls(state: MewMew, seat: int) -> Iterator[Refusal]:
    call = state.calls.get(seat)
    if call is None or call.made:
        why = "You have called already." if call else "You have more than one card."
        yield Refusal(call_move(seat, "MewMew"), "mewmew", why)
    yield Refusal(WOOF, "woof-call", "You still have cards.")
    for rival in state.onward_from(seat):
        call = state.calls.get(rival)
        if call is None or call.made:
            yield Refusal(bust_move(seat, rival), "false-busted", "No call was forgotten.")
        elif not call.exposed:
            yield Refusal(bust_move(seat, rival), "busted", "It is too late.")


def shout(state: MewMew, move: Move) -> None:
    """Carry out one of `call_moves`."""
    assert move.by is not None
    if move.rival is None:
        _make_call(state, move.by, "mewmew")
        return
    seat, rival, call = move.by, move.rival, state.calls[move.rival]
    if move.verb == "count":
        state.calls[rival] = call._replace(waited=call.waited + 1)
        state.emit("count", "fair-moment", call.cause, seat, "{seat} counts {rival}'s cards…", rival=rival)
        return
    state.calls[rival] = call._replace(exposed=False)
    text = "{seat} calls “Busted!”: {rival} did not say {word}."
    busted = state.emit("busted", "busted", call.cause, seat, text, rival=rival, word=call.word)
    drew = state.draw_cards(rival, BUSTED_CARDS, "busted", busted)
    if rival not in state.calls:
        watch_hand(state, rival, drew)


def _make_call(state: MewMew, seat: int, rule: str) -> int:
    call = state.calls[seat] = state.calls[seat]._replace(made=True, exposed=False)
    return state.emit("call", rule, call.cause, seat, "{seat} calls “{word}!”", word=call.word)


def watch_hand(state: MewMew, seat: int, cause: int | None) -> None:
    """Make MewMew due, if the seat has just come to hold one card."""
    if len(state.hands[seat]) == 1:
        state.calls[seat] = Call("MewMew", cause, state.roll("calls", LUCK))
        if state.options.calls == "auto":
            _make_call(state, seat, "auto-calls")


def finish_play(state: MewMew, seat: int, cause: int) -> Steps[None]:
    """After a seat's cards are down: with none left it wins, unless it is caught without a Woof."""
    if state.hands[seat]:
        watch_hand(state, seat, cause)
        return
    state.calls[seat] = Call("Woof", cause, state.roll("calls", LUCK))
    if state.options.calls == "auto":
        cause = _make_call(state, seat, "auto-calls")
    elif (yield from _last_word(state, seat)):
        cause = _make_call(state, seat, "woof-call")
    if not state.hands[seat]:
        state.end([seat], "empty hand", "win", cause, "{seat} has no cards left, and wins!")


def _last_word(state: MewMew, seat: int) -> Steps[bool]:
    """Whether the seat calls Woof before anyone calls Busted."""
    question = state.ask(
        "last-card",
        "woof-call",
        seat,
        "That was your last card!",
        [WOOF],
        side=lambda: [hush_move(seat), *call_moves(state)],
    )
    while state.calls.get(seat) and state.calls[seat].word == "Woof" and state.calls[seat].exposed:
        move = yield question
        if move.by is None:
            return bool(move == WOOF)
        if move == call_move(seat, "Woof"):
            return True
        if move.verb != "hush":
            shout(state, move)
            continue
        state.emit("hush", "last-window", state.calls[seat].cause, seat, "{seat} says nothing.")
        question = state.ask(
            "last-window",
            "last-window",
            state.after(seat),
            "{rival} has no cards left. Did you hear a Woof?",
            [Move("concede", "let {rival} win", rival=seat)],
            side=partial(call_moves, state),
            rival=seat,
        )
    return False
