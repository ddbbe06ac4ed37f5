"""Drawing from the deck, and the creepers that lurk in it."""

from petlab.engine import Zone, only
from petlab.games.shapeshift.changes import check_limits, gain
from petlab.games.shapeshift.state import Shapeshift


def draw(state: Shapeshift, seat: int, count: int, hand: Zone, rule: str, cause: int) -> None:
    """Draw that many cards, not counting creepers, or as many as there are."""
    refilled = False
    while count:
        if not state.deck:
            # Only once, or creepers that fit nobody would go round for ever.
            if refilled or not refill_deck(state, cause=cause):
                return
            refilled = True
        if state.cards[state.deck[-1]].kind == "creeper":
            draw_creeper(state, seat, cause=cause)
            continue
        card = state.draw(state.deck, hand)
        text, cover = "{seat} draws {card}.", "{seat} draws a card."
        state.emit("draw", seat, text, rule=rule, cause=cause, seen_by=only(seat), cover=cover, card=card)
        count -= 1


def draw_creeper(state: Shapeshift, seat: int, cause: int) -> None:
    """A creeper lands on whoever draws it, or is discarded if they are out."""
    if seat in state.exits:
        card = state.draw(state.deck, state.discard)
        text = "{seat} is out, so the creeper {card} is discarded."
        state.emit("creeper", seat, text, rule="creeper", cause=cause, card=card)
        return
    card = state.draw(state.deck, state.moving)
    text = "{seat} draws a creeper: {card}!"
    drawn = state.emit("creeper", seat, text, rule="creeper", cause=cause, card=card)
    gain(state, seat, card, state.moving, rule="creeper", cause=drawn)
    check_limits(state, cause=drawn)


def refill_deck(state: Shapeshift, cause: int) -> bool:
    """Remake the empty deck from the discards, and say whether there were any."""
    if not state.discard:
        return False
    state.move_all(state.discard, state.deck)
    state.shuffle(state.deck)
    state.emit("reshuffle", None, "The discards are shuffled into a new deck.", rule="reshuffle", cause=cause)
    return True
