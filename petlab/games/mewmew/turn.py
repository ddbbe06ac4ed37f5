"""The deal and the turn: beat the top card, or draw."""

from petlab.engine import Move, Steps
from petlab.games.mewmew import menus
from petlab.games.mewmew.beating import LEAD, Challenge, set_by
from petlab.games.mewmew.calls import finish_play, shout
from petlab.games.mewmew.chaos import great_crossing, hurricane, scratch
from petlab.games.mewmew.specials import play_combo, shield, stampede, woof
from petlab.games.mewmew.state import MewMew
from petlab.games.mewmew.trap import trap

SPECIALS = {
    "stampede": stampede,
    "trap": trap,
    "shield": shield,
    "woof": woof,
    "crossing": great_crossing,
    "hurricane": hurricane,
    "scratch": scratch,
}


def deal(state: MewMew) -> None:
    """Shuffle the Wild, and give everyone a hand."""
    state.shuffle(state.wild)
    for seat in range(state.players):
        state.draw_cards(seat, state.options.hand_size, rule="deal", cause=None)


def take_turn(state: MewMew) -> Steps[None]:
    """Play a card or draw one, unless a rival cuts in first."""
    seat = state.next_seat
    turn = state.begin_turn(seat, rule="turn")
    move = yield menus.ask_turn(state, seat)
    while move.verb in menus.CALL_VERBS:  # anyone may shout, and the turn goes on
        shout(state, move)
        move = yield menus.ask_turn(state, seat)

    if move.verb == "draw":
        draw_instead(state, seat, cause=turn)
    elif move.verb == "combo":
        play_combo(state, seat, move, cause=turn)
    elif move.by is not None:
        yield from cut_in(state, move.by, move, cause=turn)
    else:
        card = state.lay(seat, move.card)
        if state.cards[card].kind == "animal":
            played = play_animal(state, seat, card, cause=turn)
            yield from finish_play(state, seat, cause=played)
        else:
            yield from play_special(state, seat, card, move, cause=turn)


def play_animal(state: MewMew, seat: int, card: int, cause: int) -> int:
    """Beat the top card with a stronger animal, or an Elephant with a Mouse."""
    animal, beaten = state.cards[card], state.challenge
    if beaten.giant and animal.trait == "tiny":
        state.pass_on(seat, Challenge("after-mouse", animal.rank))
        rule, text = "mouse", "{seat} plays {card} and topples the Elephant: “{cry}!”"
    else:
        state.pass_on(seat, set_by(animal, "stronger"))
        rule, text = beaten.rule, "{seat} plays {card}: “{cry}!”"
    return state.emit("play", seat, text, rule=rule, cause=cause, card=card, cry=animal.cry)


def play_special(state: MewMew, seat: int, card: int, move: Move, cause: int) -> Steps[None]:
    """Each special card has a rule of its own."""
    kind = state.cards[card].kind
    played = state.emit("play", seat, "{seat} plays {card}.", rule=kind, cause=cause, card=card)
    yield from SPECIALS[kind](state, seat, move, cause=played)


def cut_in(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Play a Trap or a Scratch on someone else's turn."""
    card = state.lay(seat, move.card)
    played = state.emit("play", seat, "{seat} cuts in with {card}!", rule="cut-in", cause=cause, card=card)
    yield from SPECIALS[state.cards[card].kind](state, seat, move, cause=played)


def draw_instead(state: MewMew, seat: int, cause: int) -> None:
    """Draw one card; once every rival has had to, whoever played the top card leads afresh."""
    drew = state.draw_cards(seat, 1, rule="draw", cause=cause)
    state.next_seat = state.after(seat)
    state.failures += 1
    if state.failures == state.players - 1 and state.challenge != LEAD:
        state.new_round(state.next_seat, rule="reset", cause=drew)
