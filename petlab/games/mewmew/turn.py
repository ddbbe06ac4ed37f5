"""The deal and the turn: beat the top card, or draw."""

from petlab.abilities import moment, settle
from petlab.engine import Move, Steps
from petlab.games.mewmew import menus
from petlab.games.mewmew.beating import LEAD, OPEN_PILE, Challenge, set_by
from petlab.games.mewmew.calls import finish_play, shout
from petlab.games.mewmew.chaos import great_crossing, hurricane, scratch
from petlab.games.mewmew.effects import use_ability
from petlab.games.mewmew.passives import more_drawn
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
    while state.next_seat in state.skipping:
        miss_turn(state, state.next_seat)
    seat = state.next_seat
    turn = state.begin_turn(seat, rule="turn")
    while True:
        if state.listener:
            yield from settle(state)
            if state.next_seat != seat:  # a rival's ability has taken the lead
                return
        move = yield menus.ask_turn(state, seat)
        if move.verb not in menus.CALL_VERBS:
            break
        shout(state, move)  # anyone may, and the turn goes on

    if move.verb == "draw":
        drew = draw_instead(state, seat, cause=turn)
        if state.listener:
            yield from moment(state, "stuck", seat, cause=drew)
        reset_if_unbeaten(state, cause=drew)
    elif move.verb == "combo":
        play_combo(state, seat, move, cause=turn)
    elif move.by is not None:
        yield from cut_in(state, move.by, move, cause=turn)
    else:
        showing, card = state.showing, state.lay(seat, move.card)
        kind = state.cards[card].kind
        if kind == "animal":
            played = play_animal(state, seat, card, cause=turn)
            yield from finish_play(state, seat, cause=played)
        elif kind == "special":
            played = play_beside(state, seat, card, showing, cause=turn)
            yield from finish_play(state, seat, cause=played)
        else:
            played = state.emit("play", seat, "{seat} plays {card}.", rule=kind, cause=turn, card=card)
            yield from SPECIALS[kind](state, seat, move, cause=played)
        if state.cards[card].ability:
            yield from use_ability(state, seat, card, cause=played)
    if state.listener:
        yield from settle(state)
        yield from moment(state, "turn end", seat, cause=turn)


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


def play_beside(state: MewMew, seat: int, card: int, showing: int, cause: int) -> int:
    """A card that is only an ability leaves the last play to beat. One that lasts stays with its player."""
    state.pass_on(seat, OPEN_PILE if state.challenge == LEAD else state.challenge)
    state.showing, text = showing + 1, "{seat} plays {card}."
    if not state.variant.abilities.by_card[card].ability.is_action:
        state.move(card, state.sanctuary, state.in_play[seat])
        state.showing, text = showing, "{seat} plays {card}, which stays in play."
    return state.emit("play", seat, text, rule="sentence-card", cause=cause, card=card)


def cut_in(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Play a Trap or a Scratch on someone else's turn."""
    card = state.lay(seat, move.card)
    played = state.emit("play", seat, "{seat} cuts in with {card}!", rule="cut-in", cause=cause, card=card)
    yield from SPECIALS[state.cards[card].kind](state, seat, move, cause=played)
    if state.cards[card].ability:
        yield from use_ability(state, seat, card, cause=played)


def draw_instead(state: MewMew, seat: int, cause: int) -> int:
    """Draw one card, which ends your turn."""
    more = more_drawn(state, seat, "when stuck") if state.variant.abilities.passives else 0
    drew = state.draw_cards(seat, 1 + more, rule="draw", cause=cause)
    state.next_seat = state.after(seat)
    state.failures += 1
    return drew


def miss_turn(state: MewMew, seat: int) -> None:
    """A player who is skipped has failed to beat the top card, and passes any lead on."""
    state.skipping -= {seat}
    state.next_seat = state.after(seat)
    state.failures += 1
    missed = state.emit("miss", seat, "{seat} misses a turn.", rule="skipped", cause=None)
    reset_if_unbeaten(state, cause=missed)


def reset_if_unbeaten(state: MewMew, cause: int) -> None:
    """Once every rival has failed to beat the top card, whoever played it leads afresh."""
    if state.failures >= state.players - 1 and state.challenge != LEAD:
        leader = state.next_seat if state.last_player is None else state.last_player
        state.new_round(leader, rule="reset", cause=cause)
