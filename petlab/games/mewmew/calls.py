"""MewMew, Woof and Busted: the calls that are due, the price of forgetting one, and going out."""

from petlab.engine import Move, Steps
from petlab.games.mewmew import menus
from petlab.games.mewmew.passives import more_drawn
from petlab.games.mewmew.state import LUCK, Call, MewMew

BUSTED_CARDS = 2


def finish_play(state: MewMew, seat: int, cause: int) -> Steps[None]:
    """Once its cards are down, a seat with one left owes a MewMew, and a seat with none goes out."""
    cards_left = len(state.hands[seat])
    if cards_left == 1:
        expect_mewmew(state, seat, cause=cause)
    elif cards_left == 0:
        yield from go_out(state, seat, cause=cause)


def expect_mewmew(state: MewMew, seat: int, cause: int | None) -> None:
    """A seat that has just come to hold one card must call MewMew."""
    if len(state.hands[seat]) == 1:
        state.calls[seat] = Call("MewMew", cause, state.roll("calls", LUCK))
        if state.options.calls == "auto":
            make_call(state, seat, rule="auto-calls")


def go_out(state: MewMew, seat: int, cause: int) -> Steps[None]:
    """A seat with no cards wins, unless it is busted before it calls Woof."""
    state.calls[seat] = Call("Woof", cause, state.roll("calls", LUCK))
    if state.options.calls == "auto":
        cause = make_call(state, seat, rule="auto-calls")
    elif (yield from wait_for_woof(state, seat)):
        cause = make_call(state, seat, rule="woof-call")
    if not state.hands[seat]:
        state.end([seat], "empty hand", text="{seat} has no cards left, and wins!", rule="win", cause=cause)


def wait_for_woof(state: MewMew, seat: int) -> Steps[bool]:
    """Say whether the seat calls Woof before a rival busts it or lets it win."""
    decision = menus.ask_for_woof(state, seat)
    while (call := state.calls.get(seat)) and call.word == "Woof" and call.exposed:
        move = yield decision
        if move in (menus.WOOF, menus.call_move(seat, "Woof")):
            return True
        if move.by is None:
            return False
        if move.verb == "hush":
            state.emit("hush", seat, "{seat} says nothing.", rule="last-window", cause=call.cause)
            decision = menus.ask_if_woof_was_heard(state, seat)
        else:
            shout(state, move)
    return False


def shout(state: MewMew, move: Move) -> None:
    """Anyone may call MewMew, count a rival's cards or call Busted, whoever's turn it is."""
    assert move.by is not None
    if move.verb == "call":
        make_call(state, move.by, rule="mewmew")
    elif move.verb == "count":
        count_cards(state, move.by, move.target)
    else:
        bust(state, move.by, move.target)


def make_call(state: MewMew, seat: int, rule: str) -> int:
    """A seat that makes its call is safe from Busted."""
    call = state.calls[seat] = state.calls[seat]._replace(made=True, exposed=False)
    return state.emit("call", seat, "{seat} calls “{word}!”", rule=rule, cause=call.cause, word=call.word)


def count_cards(state: MewMew, seat: int, rival: int) -> None:
    """Let a moment go by, so that a person has time to call before a bot says Busted."""
    call = state.calls[rival]
    state.calls[rival] = call._replace(waited=call.waited + 1)
    text = "{seat} counts {rival}'s cards…"
    state.emit("count", seat, text, rule="fair-moment", cause=call.cause, rival=rival)


def bust(state: MewMew, seat: int, rival: int) -> None:
    """A rival who is caught without their call draws two cards."""
    call = state.calls[rival]
    state.calls[rival] = call._replace(exposed=False)
    text = "{seat} calls “Busted!”: {rival} did not say {word}."
    busted = state.emit("busted", seat, text, rule="busted", cause=call.cause, rival=rival, word=call.word)
    drew = state.draw_cards(
        rival, BUSTED_CARDS + more_drawn(state, rival, "when busted"), rule="busted", cause=busted
    )
    if rival not in state.calls:  # they drew, but a short Wild may have left them at one card
        expect_mewmew(state, rival, cause=drew)
