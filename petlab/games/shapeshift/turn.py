"""A turn of Shapeshift: draw, play, pass the hand. Some cards play more cards, by plain recursion."""

from functools import partial

from petlab.engine import Steps, Zone, only, privately
from petlab.games.shapeshift import actions
from petlab.games.shapeshift.actions import Play, discard_hand
from petlab.games.shapeshift.aims import Aim, choose_play, targets
from petlab.games.shapeshift.cards import HAND_SIZE
from petlab.games.shapeshift.changes import check_limits, gain
from petlab.games.shapeshift.piles import draw
from petlab.games.shapeshift.state import Shapeshift

MAX_PLAYS = 50

_PROMPTS = {
    "play": "Play a card.",
    "swift": "Play one of the cards that you have just drawn.",
    "play-and-draw": "Play another card.",
    "new-hand": "Play a card from the new hand, or pass.",
}


def deal(state: Shapeshift) -> None:
    state.shuffle(state.deck)
    for hand in state.hands:
        for _ in range(min(HAND_SIZE, len(state.deck))):
            state.draw(state.deck, hand)
    if state.options.shared_hand:
        state.emit("deal", "deal", None, None, "The hand is dealt, face down.")
        state.hand_over(state.hands[0], only(state.next_seat))
    else:
        state.emit("deal", "own-hands", None, None, "Everyone is dealt a hand of their own.")


def take_turn(state: Shapeshift) -> Steps[None]:
    seat = state.next_seat
    shared = state.options.shared_hand
    turn = state.begin_turn(seat, "turn", "{seat} takes the hand." if shared else "{seat}'s turn begins.")
    hand = state.hand(seat)
    state.plays = 0
    draw(state, seat, 1, hand, "draw", turn)
    yield from play_from(state, seat, hand, "play", turn)

    state.next_seat = neighbour = state.right_of(seat)
    if shared:
        state.hand_over(hand, only(neighbour))


def play_from(state: Shapeshift, seat: int, hand: Zone, rule: str, cause: int) -> Steps[bool]:
    """Have the seat play one of these cards, and say whether it did."""
    if seat in state.exits:
        return False
    if state.plays >= MAX_PLAYS:
        state.emit("pass", "long-chain", cause, seat, "{seat} has played enough cards for one turn.")
        return False
    name, aim = yield from privately(seat, partial(choose_play, state, hand, rule, _PROMPTS[rule]))
    if not name:
        state.emit("pass", rule if rule == "new-hand" else "must-play", cause, seat, "{seat} plays no card.")
        return False

    card = state.find(name, hand)
    state.move(card, hand, state.playing)
    state.plays += 1
    chosen = targets(aim)
    text = "{seat} plays {card} on {chosen:seats}." if chosen else "{seat} plays {card}."
    played = state.emit("play", rule, cause, seat, text, card=card, chosen=chosen)

    slot = state.slot_of[card]
    if slot and not state.fits(slot, chosen[0]):
        state.move(card, state.playing, state.hand(seat))
        text = "{card} goes back to the hand, as {seat}'s {slot} slot is taken."
        state.emit("bounce", "duplicate", played, chosen[0], text, card=card, slot=slot)
    elif not shields_stop(state, card, chosen, played):
        if slot:
            gain(state, card, state.playing, chosen[0], "", played, _host(state, aim))
        elif steps := ACTIONS[state.cards[card].effect](state, Play(seat, card, aim, played)):
            yield from steps
    if card in state.playing:
        state.move(card, state.playing, state.discard)
    check_limits(state, played)
    return True


def _host(state: Shapeshift, aim: Aim) -> int | None:
    move = aim[-1]
    return state.find(move.value, state.changes[move.rival or 0]) if move.verb == "attach" else None


def shields_stop(state: Shapeshift, card: int, chosen: tuple[int, ...], cause: int) -> bool:
    stopped = False
    for seat in chosen:
        if state.gear[seat] and (shield := state.gear_of(seat, "shield")) is not None:
            if not stopped:
                state.move(card, state.playing, state.discard)
            state.move(shield, state.gear[seat], state.discard)
            text = "{seat}'s {card} stops {stopped:card}, and both are discarded."
            state.emit("block", "shield", cause, seat, text, card=shield, stopped=card)
            stopped = True
    return stopped


def swift(state: Shapeshift, play: Play) -> Steps[None]:
    seat, drawn = play.seat, Zone.hand(play.seat, "swift")
    state.swift.append(drawn)
    draw(state, seat, state.cards[play.card].amount, drawn, "swift", play.event)
    while drawn and (yield from play_from(state, seat, drawn, "swift", play.event)):
        pass
    left = len(drawn)
    state.move_all(state.swift.pop(), state.hand(seat))
    if left:
        text = "{seat} adds {count:#unplayed card} to the hand."
        state.emit("keep", "swift-order", play.event, seat, text, count=left)


def play_and_draw(state: Shapeshift, play: Play) -> Steps[None]:
    hand, amount = state.hand(play.seat), state.cards[play.card].amount
    for _ in range(amount):
        if not (yield from play_from(state, play.seat, hand, "play-and-draw", play.event)):
            break
    draw(state, play.seat, amount, hand, "play-and-draw", play.event)


def new_hand(state: Shapeshift, play: Play) -> Steps[None]:
    hand = state.hand(play.seat)
    discard_hand(state, play, "new-hand")
    draw(state, play.seat, state.cards[play.card].amount, hand, "new-hand", play.event)
    yield from play_from(state, play.seat, hand, "new-hand", play.event)


ACTIONS = {**actions.ACTIONS, "swift": swift, "play and draw": play_and_draw, "new hand": new_hand}
