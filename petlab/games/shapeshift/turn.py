"""A turn of Shapeshift: draw, play, pass the hand. Some cards play more cards, by plain recursion."""

from petlab.engine import Dialogue, Steps, Zone, carry_out, only, privately
from petlab.games.shapeshift import actions, menus
from petlab.games.shapeshift.actions import Play, discard_hand
from petlab.games.shapeshift.aims import AIMS, Aim, host_of, targets
from petlab.games.shapeshift.cards import HAND_SIZE
from petlab.games.shapeshift.changes import check_limits, gain
from petlab.games.shapeshift.piles import draw
from petlab.games.shapeshift.state import Shapeshift

MAX_PLAYS = 50

# What a seat is asked, by the rule that lets it play a card.
PROMPTS = {
    "play": "Play a card.",
    "swift": "Play one of the cards that you have just drawn.",
    "play-and-draw": "Play another card.",
    "new-hand": "Play a card from the new hand, or pass.",
}
SLOTS_WITH_A_RULE = ("gender", "age", "size", "form", "material")


def deal(state: Shapeshift) -> None:
    """Shuffle, and deal five cards: one hand for the whole table, or one for each player."""
    state.shuffle(state.deck)
    for hand in state.hands:
        state.draw_many(state.deck, hand, HAND_SIZE)
    if state.options.shared_hand:
        state.emit("deal", None, "The hand is dealt, face down.", rule="deal", cause=None)
        state.hand_over(state.hands[0], only(state.next_seat))
    else:
        state.emit("deal", None, "Everyone is dealt a hand of their own.", rule="own-hands", cause=None)


def take_turn(state: Shapeshift) -> Steps[None]:
    """Draw, play, pass the hand."""
    seat = state.next_seat
    hand = state.hand(seat)
    text = "{seat} takes the hand." if state.options.shared_hand else "{seat}'s turn begins."
    turn = state.begin_turn(seat, rule="turn", text=text)
    state.plays = 0
    draw(state, seat, 1, hand, rule="draw", cause=turn)
    yield from play_from(state, seat, hand, rule="play", cause=turn)
    pass_hand(state, seat, hand)


def play_from(state: Shapeshift, seat: int, hand: Zone, rule: str, cause: int) -> Steps[bool]:
    """The seat plays one of these cards if it can, and this says whether it did."""
    if seat in state.exits:
        return False
    if state.plays >= MAX_PLAYS:
        text = "{seat} has played enough cards for one turn."
        state.emit("pass", seat, text, rule="long-chain", cause=cause)
        return False
    choice = yield from privately(seat, lambda seat: choose_play(state, seat, hand, rule))
    if choice is None:
        excuse = "new-hand" if rule == "new-hand" else "must-play"
        state.emit("pass", seat, "{seat} plays no card.", rule=excuse, cause=cause)
        return False

    name, aim = choice
    play = put_down(state, seat, hand, name, aim, rule=rule, cause=cause)
    if state.slot_of[play.card]:
        play_change(state, play)
    else:
        yield from play_action(state, play)
    check_limits(state, cause=play.event)
    return True


def pass_hand(state: Shapeshift, seat: int, hand: Zone) -> None:
    """The turn goes to the right, and a shared hand goes with it."""
    state.next_seat = state.right_of(seat)
    if state.options.shared_hand:
        state.hand_over(hand, only(state.next_seat))


# Playing a card


def choose_play(state: Shapeshift, seat: int, hand: Zone, rule: str) -> Dialogue[tuple[str, Aim] | None]:
    """Choose a card by name, and then what it is aimed at; or pass."""
    kind = "play" if rule == "play" else "extra"
    moves = menus.plays(state, seat, hand, may_pass=rule == "new-hand")
    move = yield state.ask(
        kind,
        seat,
        PROMPTS[rule],
        moves,
        rule=rule,
        refused=lambda: menus.refused_plays(state, seat, hand, moves),
    )
    if move.verb == "pass":
        return None
    card = state.row(move.card)
    if choose_aim := AIMS.get(card.effect):
        return move.card, (yield from choose_aim(state, seat, card))
    return move.card, ()


def put_down(state: Shapeshift, seat: int, hand: Zone, name: str, aim: Aim, rule: str, cause: int) -> Play:
    """The card goes face up on the table, and its targets are named."""
    card, chosen = state.find(name, hand), targets(aim)
    state.move(card, hand, state.playing)
    state.plays += 1
    text = "{seat} plays {card} on {chosen:seats}." if chosen else "{seat} plays {card}."
    way = {}
    if aim and aim[0].verb == "spin":
        way = {"side": aim[0].value, "formerly": text}
        text = "{seat} plays {card}: everyone passes a change to the {side}."
    played = state.emit("play", seat, text, rule=rule, cause=cause, card=card, chosen=chosen, **way)
    return Play(seat, card, aim, chosen, played)


def play_change(state: Shapeshift, play: Play) -> None:
    """A change lands on its target, unless they have one of its kind or a Shield."""
    (target,), slot = play.targets, state.slot_of[play.card]
    if not state.fits(slot, target):
        state.move(play.card, state.playing, state.hand(play.seat))
        text = "{card} goes back to the hand, as {seat}'s {slot} slot is taken."
        state.emit("bounce", target, text, rule="duplicate", cause=play.event, card=play.card, slot=slot)
    elif not shields_stop(state, play):
        rule, host = slot if slot in SLOTS_WITH_A_RULE else "aim", host_of(state, play.aim)
        gain(state, target, play.card, state.playing, rule=rule, cause=play.event, host=host)


def play_action(state: Shapeshift, play: Play) -> Steps[None]:
    """An action does what it says unless a Shield stops it, and is discarded unless it stays."""
    if not shields_stop(state, play):
        action = ACTIONS[state.cards[play.card].effect]
        yield from carry_out(action(state, play))
    if play.card in state.playing:
        state.move(play.card, state.playing, state.discard)


def shields_stop(state: Shapeshift, play: Play) -> bool:
    """One Shield among a card's targets stops all of it, and each target's Shield is used up."""
    stopped = False
    for seat in play.targets:
        shield = state.gear_of(seat, "shield")
        if shield is not None:
            if not stopped:
                state.move(play.card, state.playing, state.discard)
            state.move(shield, state.gear[seat], state.discard)
            text = "{seat}'s {card} stops {stopped:card}, and both are discarded."
            state.emit("block", seat, text, rule="shield", cause=play.event, card=shield, stopped=play.card)
            stopped = True
    return stopped


# Actions that play more cards


def swift(state: Shapeshift, play: Play) -> Steps[None]:
    """Swift: draw two cards and play both at once; one that cannot be played joins the hand."""
    seat, drawn = play.seat, Zone.hand(play.seat, "swift")
    state.swift.append(drawn)
    draw(state, seat, state.cards[play.card].amount, drawn, rule="swift", cause=play.event)
    while drawn:
        if not (yield from play_from(state, seat, drawn, rule="swift", cause=play.event)):
            break
    left = len(drawn)
    state.move_all(state.swift.pop(), state.hand(seat))
    if left:
        text = "{seat} adds {count:#unplayed card} to the hand."
        state.emit("keep", seat, text, rule="swift-order", cause=play.event, count=left)


def play_and_draw(state: Shapeshift, play: Play) -> Steps[None]:
    """Play 2, draw 2: play two more cards, or as many as you can, and then draw two."""
    hand, amount = state.hand(play.seat), state.cards[play.card].amount
    for _ in range(amount):
        if not (yield from play_from(state, play.seat, hand, rule="play-and-draw", cause=play.event)):
            break
    draw(state, play.seat, amount, hand, rule="play-and-draw", cause=play.event)


def new_hand(state: Shapeshift, play: Play) -> Steps[None]:
    """New opportunities: discard the hand and draw five, of which you may play one."""
    hand = state.hand(play.seat)
    discard_hand(state, play.seat, rule="new-hand", cause=play.event)
    draw(state, play.seat, state.cards[play.card].amount, hand, rule="new-hand", cause=play.event)
    yield from play_from(state, play.seat, hand, rule="new-hand", cause=play.event)


ACTIONS = {**actions.ACTIONS, "swift": swift, "play and draw": play_and_draw, "new hand": new_hand}
