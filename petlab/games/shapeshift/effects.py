"""The effects that only sentences have. The first line of each docstring is the word's help."""

from functools import partial

from petlab.engine import Move, Steps
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.actions import Gift, choose_gift, deal_from_deck, exchange
from petlab.games.shapeshift.changes import settle_form, take_off
from petlab.games.shapeshift.piles import draw
from petlab.games.shapeshift.using import ShapeUse

# Changes


def give(use: ShapeUse, n: int) -> Steps[None]:
    """You pick them. One for a slot that is taken is discarded."""
    state, (taker,), rule = use.state, use.targets, use.citing("ability")
    for _ in range(min(n, len(state.changes[use.seat]))):
        exchange(state, [(yield from choose_gift(use, use.seat, taker, rule))], rule=rule, cause=use.cause)


def take(use: ShapeUse, n: int) -> Steps[None]:
    """You pick them. One for a slot that you have filled is discarded."""
    state, (giver,) = use.state, use.targets
    for _ in range(min(n, len(state.changes[giver]))):
        moves = menus.changes(state, "take", [giver])
        card = yield from _choose_change(use, "take", use.seat, "{card}: which change do you take?", moves)
        exchange(state, [Gift(giver, card, use.seat)], rule=use.citing("ability"), cause=use.cause)


def sheddable(use: ShapeUse, seat: int, slot: str, n: int = 1) -> list[Move]:
    moves = menus.changes(use.state, "shed", [seat])
    return [move for move in moves if slot in ("", use.state.row(move.value).slot)]


def shed(use: ShapeUse, n: int, slot: str) -> Steps[None]:
    """Each player picks their own."""
    state, (seat,) = use.state, use.targets
    for _ in range(n):
        if moves := sheddable(use, seat, slot):
            card = yield from _choose_change(use, "shed", seat, "{card}: which change do you discard?", moves)
            take_off(state, seat, card, state.discard)
            settle_form(state, seat, cause=use.say("revert", "{seat} loses {card}.", seat=seat, card=card))


def _choose_change(use: ShapeUse, kind: str, seat: int, prompt: str, moves: list[Move]) -> Steps[int]:
    move = moves[0] if len(moves) == 1 else (yield use.question(kind, seat, prompt, moves, rule="ability"))
    return use.state.find(move.value, use.state.changes[move.target])


def gain_from_deck(use: ShapeUse, n: int) -> Steps[None]:
    """Cards are turned up until that many are changes. The actions among them are discarded."""
    return deal_from_deck(use, use.targets * n, rule=use.citing("ability"))


def lower_limit(use: ShapeUse, n: int) -> None:
    """For the rest of the game, and never below 1."""
    limits, (seat,) = use.state.limits, use.targets
    limits[seat] = max(limits[seat] - n, 1)
    use.say("limit", "It now takes {count:#change} to put {seat} out.", seat=seat, count=limits[seat])


# The hand


def holds_the_hand(use: ShapeUse, n: int = 0) -> bool:
    """A shared hand is only yours in your own turn."""
    return use.seat == use.state.active or not use.state.options.shared_hand


def draw_cards(use: ShapeUse, n: int) -> None:
    """Into the hand. A shared hand is only yours in your own turn."""
    draw(use.state, use.seat, n, use.state.hand(use.seat), rule=use.citing("ability"), cause=use.cause)


def can_discard(use: ShapeUse, n: int) -> bool:
    return holds_the_hand(use) and len(use.state.hand(use.seat)) >= n


def discard_cards(use: ShapeUse, n: int) -> Steps[None]:
    """From the hand, face up. You pick them."""
    state, hand = use.state, use.state.hand(use.seat)
    for _ in range(min(n, len(hand))):
        move = yield use.ask("discard", "discard a card.", partial(menus.discards, state, use.seat))
        card = state.find(move.card, hand)
        state.move(card, hand, state.discard)
        use.say("discard", "{seat} discards {cards}.", cards=(card,))


def discard_itself(use: ShapeUse) -> None:
    """An action that has stayed in front of you leaves, and its sentence with it."""
    if (source := use.lies_in()) is not None and use.its_card is not None:
        use.state.move(use.its_card, source, use.state.discard)
        use.say("discard", "{seat} discards {cards}.", cards=(use.its_card,))


# Turns


def skip(use: ShapeUse) -> None:
    """The hand passes them by once. Skips do not add up."""
    use.state.skipping |= set(use.targets)
    use.say("skipped", "{rival} will miss a turn.", rival=use.targets[0])


def can_go_again(use: ShapeUse) -> bool:
    return use.seat == use.state.active and not use.state.goes_again


def go_again(use: ShapeUse) -> None:
    """Straight after this one. Only in your own turn."""
    use.state.goes_again = True
    use.say("again", "{seat} will take another turn.")
