"""Drawing from the deck, and the creepers that lurk in it."""

from petlab.engine import Zone
from petlab.games.shapeshift.changes import check_limits, gain
from petlab.games.shapeshift.state import Shapeshift


def refill_deck(state: Shapeshift, cause: int) -> bool:
    """Remake the empty deck from the discards, if there are any."""
    if not state.discard:
        return False
    state.move_all(state.discard, state.deck)
    state.shuffle(state.deck)
    state.emit("reshuffle", "reshuffle", cause, None, "The discards are shuffled into a new deck.")
    return True


def draw(state: Shapeshift, seat: int, count: int, hand: Zone, rule: str, cause: int) -> None:
    deck, refilled = state.deck, False
    while count:
        if not deck:
            # Only once, or creepers that fit nobody would go round for ever.
            if refilled or not refill_deck(state, cause):
                return
            refilled = True
        if state.cards[deck[-1]].kind == "creeper":
            _creep(state, seat, cause)
            continue
        card = state.draw(deck, hand)
        state.emit(
            "draw", rule, cause, seat, "{seat} draws {card}.", 1 << seat, "{seat} draws a card.", card=card
        )
        count -= 1


def _creep(state: Shapeshift, seat: int, cause: int) -> None:
    is_out = seat in state.exits
    card = state.draw(state.deck, state.discard if is_out else state.moving)
    text = (
        "{seat} is out, so the creeper {card} is discarded." if is_out else "{seat} draws a creeper: {card}!"
    )
    drawn = state.emit("creeper", "creeper", cause, seat, text, card=card)
    if not is_out:
        gain(state, card, state.moving, seat, "creeper", drawn)
        check_limits(state, drawn)
