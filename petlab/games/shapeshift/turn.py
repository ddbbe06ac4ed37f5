"""A turn of Shapeshift: draw, play, pass the hand. Some cards play more cards, by plain recursion."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from petlab.abilities import moment, settle
from petlab.engine import Dialogue, Steps, Zone, only, privately
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.actions import discard_hand
from petlab.games.shapeshift.aims import aim_change, host_of
from petlab.games.shapeshift.changes import check_limits, gain
from petlab.games.shapeshift.passives import more_drawn
from petlab.games.shapeshift.piles import draw
from petlab.games.shapeshift.slots import HAND_SIZE, LASTING
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.shapeshift.using import Aim, ShapeUse, shields_stop, targets

MAX_PLAYS = 50

# What a seat is asked, by the rule that lets it play a card.
PROMPTS = {
    "play": "Play a card.",
    "swift": "Play one of the cards that you have just drawn.",
    "play-and-draw": "Play another card.",
    "new-hand": "Play a card from the new hand, or pass.",
}
SLOTS_WITH_A_RULE = ("gender", "age", "size", "form", "material")


class Play(NamedTuple):
    """A card under way: who played it, how it is aimed, at whom, and the event that announced it."""

    seat: int
    card: int
    aim: Aim
    targets: tuple[int, ...]
    event: int


# A card's name, its aim, and for an action the use of its ability.
Choice = tuple[str, Aim, ShapeUse | None]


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
    count = 1
    if state.variant.abilities.passives:
        check_limits(state, cause=turn)
        count += more_drawn(state, seat)
    if state.listener:
        yield from settle(state)
    draw(state, seat, count, hand, rule="draw", cause=turn)
    yield from play_from(state, seat, hand, rule="play", cause=turn)
    if state.listener:
        yield from moment(state, "turn end", seat, cause=turn)
    pass_hand(state, seat, hand)


def play_from(state: Shapeshift, seat: int, hand: Zone, rule: str, cause: int) -> Steps[bool]:
    """The seat plays one of these cards if it can, and this says whether it did."""
    if state.listener:
        yield from settle(state)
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

    name, aim, use = choice
    play = put_down(state, seat, hand, name, aim, rule=rule, cause=cause)
    if use:
        yield from play_action(state, play, use)
    elif play_change(state, play) and state.cards[play.card].ability:
        yield from use_change(state, play)
    check_limits(state, cause=play.event)
    if state.listener:
        yield from moment(state, "action played" if use else "change played", seat, cause=play.event)
    return True


def pass_hand(state: Shapeshift, seat: int, hand: Zone) -> None:
    """The turn goes to the right, and a shared hand goes with it."""
    onward = seat if state.goes_again and seat not in state.exits else state.right_of(seat)
    while onward in state.skipping:
        state.skipping -= {onward}
        state.emit("miss", onward, "{seat} misses a turn.", rule="ability", cause=None)
        onward = state.right_of(onward)
    state.next_seat, state.goes_again = onward, False
    if state.options.shared_hand:
        state.hand_over(hand, only(state.next_seat))


# Playing a card


def choose_play(state: Shapeshift, seat: int, hand: Zone, rule: str) -> Dialogue[Choice | None]:
    """Choose a card by name, and then what it is aimed at; or pass."""
    kind = "play" if rule == "play" else "extra"
    moves = menus.plays(state, seat, hand, may_pass=rule == "new-hand")
    move = yield state.ask(
        kind,
        seat,
        PROMPTS.get(rule, "Play another card."),
        moves,
        rule=rule,
        refused=lambda: menus.refused_plays(state, seat, hand, moves),
    )
    if move.verb == "pass":
        return None
    card = state.row(move.card)
    if card.slot:
        return move.card, (yield from aim_change(state, seat, card)), None
    use = ShapeUse(state, seat, state.variant.abilities.by_name[move.card])
    yield from use.aim_first()
    return move.card, use.aim, use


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


def play_change(state: Shapeshift, play: Play) -> bool:
    """A change lands on its target, unless they have one of its kind or a Shield. This says if it did."""
    (target,), slot = play.targets, state.slot_of[play.card]
    if not state.fits(slot, target):
        state.move(play.card, state.playing, state.hand(play.seat))
        text = "{card} goes back to the hand, as {seat}'s {slot} slot is taken."
        state.emit("bounce", target, text, rule="duplicate", cause=play.event, card=play.card, slot=slot)
    elif not shields_stop(state, play.targets, play.card, cause=play.event):
        rule, host = slot if slot in SLOTS_WITH_A_RULE else "aim", host_of(state, play.aim)
        gain(state, target, play.card, state.playing, rule=rule, cause=play.event, host=host)
        return True
    return False


def use_change(state: Shapeshift, play: Play) -> Iterable[Any]:
    """A change's sentence is for whoever wears it. Without a trigger, it is done as the change lands."""
    power = state.variant.abilities.by_card[play.card]
    if not power.ability.is_action:
        return ()
    use = ShapeUse(state, play.targets[0], power, cause=play.event)
    use.played = play.card
    return do_as_it_says(use)


def play_action(state: Shapeshift, play: Play, use: ShapeUse) -> Steps[None]:
    """An action does what it says unless a Shield stops it, and is discarded unless it stays."""
    use.played, use.cause = play.card, play.event
    if not use.power.ability.is_action:
        use.stay(play.seat, LASTING)
        use.say("stay", "{card} stays in front of {seat}.", rule="sentence-card", card=play.card)
    elif not (play.targets and use.meets_a_shield()):
        yield from do_as_it_says(use)
    if play.card in state.playing:
        state.move(play.card, state.playing, state.discard)


def do_as_it_says(use: ShapeUse) -> Iterable[Any]:
    """A card may be played even if its sentence can do nothing."""
    if not use.is_aimed and (hindrance := use.hindrance()):
        use.stay_silent(hindrance)
        return ()
    return use.carry_out()


# Actions that play more cards


def swift(use: ShapeUse, n: int) -> Steps[None]:
    """Swift: draw two cards and play both at once; one that cannot be played joins the hand."""
    state = use.state
    seat, drawn = use.seat, Zone.hand(use.seat, "swift")
    state.swift.append(drawn)
    draw(state, seat, n, drawn, rule=use.citing("swift"), cause=use.cause)
    while drawn:
        if not (yield from play_from(state, seat, drawn, rule="swift", cause=use.cause)):
            break
    left = len(drawn)
    state.move_all(state.swift.pop(), state.hand(seat))
    if left:
        text = "{seat} adds {count:#unplayed card} to the hand."
        state.emit("keep", seat, text, rule=use.citing("swift-order"), cause=use.cause, count=left)


def play_and_draw(use: ShapeUse, n: int) -> Steps[None]:
    """Play 2, draw 2: play two more cards, or as many as you can, and then draw two."""
    state = use.state
    hand = state.hand(use.seat)
    for _ in range(n):
        if not (yield from play_from(state, use.seat, hand, rule="play-and-draw", cause=use.cause)):
            break
    draw(state, use.seat, n, hand, rule=use.citing("play-and-draw"), cause=use.cause)


def new_hand(use: ShapeUse, n: int) -> Steps[None]:
    """New opportunities: discard the hand and draw five, of which you may play one."""
    state = use.state
    hand = state.hand(use.seat)
    discard_hand(state, use.seat, rule=use.citing("new-hand"), cause=use.cause)
    draw(state, use.seat, n, hand, rule=use.citing("new-hand"), cause=use.cause)
    yield from play_from(state, use.seat, hand, rule="new-hand", cause=use.cause)


def play_more(use: ShapeUse, n: int) -> Steps[None]:
    """From the hand, or as many as you can."""
    state, rule = use.state, use.citing("ability")
    for _ in range(n):
        if not (yield from play_from(state, use.seat, state.hand(use.seat), rule=rule, cause=use.cause)):
            break
