"""The Special Edition's Great Crossing, Hurricane and Scratch. Each starts with its card already down."""

from typing import NamedTuple

from petlab.engine import Batch, Dialogue, Move, Steps, Zone, only
from petlab.games.mewmew import menus
from petlab.games.mewmew.calls import expect_mewmew, finish_play, go_out
from petlab.games.mewmew.state import MewMew

SCRATCH_CARDS = 3


class BlownCard(NamedTuple):
    """A card that a Hurricane carries from one hand to another."""

    card: int
    giver: int
    taker: int


def great_crossing(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Swap hands with a rival who has not called MewMew, and then lead."""
    if not state.hands[seat]:
        yield from go_out(state, seat, cause=cause)
    if menus.crossing_targets(state, seat):
        choice = yield menus.ask_whose_hand(state, seat)
        swap_hands(state, seat, choice.target, rule="crossing", cause=cause)
    state.new_round(seat, rule="crossing", cause=cause)


def swap_hands(state: MewMew, seat: int, rival: int, rule: str, cause: int) -> None:
    """Two hands change places, and whoever gets a single card owes a new MewMew."""
    in_the_air = Zone.pile("in the air")
    state.move_all(state.hands[seat], in_the_air)
    state.move_all(state.hands[rival], state.hands[seat])
    state.move_all(in_the_air, state.hands[rival])
    state.calls.pop(seat, None)
    state.calls.pop(rival, None)
    text = "{seat} swaps hands with {rival}."
    swapped = state.emit("swap", seat, text, rule=rule, cause=cause, rival=rival)
    expect_mewmew(state, seat, cause=swapped)
    expect_mewmew(state, rival, cause=swapped)


def hurricane(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Make everyone pass a card or take one, and then lead."""
    yield from finish_play(state, seat, cause=cause)
    wind = yield menus.ask_wind(state, seat)
    if wind.value == "give":
        yield from all_give(state, seat, cause=cause)
    else:
        all_take(state, seat, cause=cause)
    state.new_round(seat, rule="hurricane", cause=cause)


def all_give(state: MewMew, seat: int, cause: int) -> Steps[None]:
    """Everyone picks a card in secret, and passes it to the next player."""
    blown = state.emit("blow", seat, "{seat} makes everyone pass a card on.", rule="hurricane", cause=cause)
    givers = [seat, *state.onward_from(seat)]
    gifts = yield Batch(givers, lambda giver: choose_gift(state, giver))
    cards = [
        BlownCard(state.find(gifts[giver], state.hands[giver]), giver, state.after(giver)) for giver in givers
    ]
    blow(state, cards, cause=blown)


def choose_gift(state: MewMew, seat: int) -> Dialogue[str]:
    """Name the card to pass on."""
    move = yield menus.ask_gift(state, seat)
    return move.card


def all_take(state: MewMew, seat: int, cause: int) -> None:
    """Everyone takes a card, unseen, from the next player."""
    blown = state.emit("blow", seat, "{seat} makes everyone take a card.", rule="hurricane", cause=cause)
    cards = []
    for taker in [seat, *state.onward_from(seat)]:
        giver = state.after(taker)
        cards.append(BlownCard(state.pick_blind("hurricane", state.hands[giver]), giver, taker))
    blow(state, cards, cause=blown)


def blow(state: MewMew, cards: list[BlownCard], cause: int) -> None:
    """Every card leaves before any lands, and only its giver and its taker know it."""
    in_the_air = [Zone.face_down("in the air", giver) for giver in range(state.players)]
    for card, giver, _ in cards:
        state.move(card, state.hands[giver], in_the_air[giver])
    for card, giver, taker in cards:
        state.move(card, in_the_air[giver], state.hands[taker])
    for card, giver, taker in cards:
        state.emit(
            "gift",
            giver,
            "{gift:card} blows from {seat} to {rival}.",
            rule="hurricane-how",
            cause=cause,
            seen_by=only(giver, taker),
            cover="A card blows from {seat} to {rival}.",
            gift=card,
            rival=taker,
        )


def scratch(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Take the lead, and with a Cat also scratch whoever played before."""
    cat, victim = move.value, state.player_before
    if cat:
        cause = add_cat(state, seat, cat, cause=cause)
    yield from finish_play(state, seat, cause=cause)
    if cat and victim is not None:
        scratch_rival(state, seat, victim, cause=cause)
    state.new_round(seat, rule="scratch-lead", cause=cause)


def add_cat(state: MewMew, seat: int, name: str, cause: int) -> int:
    """Put a Cat down with the Scratch."""
    cat = state.add(seat, name)
    text = "{seat} adds {card}: “{cry}!”"
    return state.emit("cat", seat, text, rule="scratch-cat", cause=cause, card=cat, cry=state.cards[cat].cry)


def scratch_rival(state: MewMew, seat: int, rival: int, cause: int) -> None:
    """A scratched rival draws three cards."""
    text = "{seat} scratches {rival}!"
    scratched = state.emit("scratch", seat, text, rule="scratch-victim", cause=cause, rival=rival)
    state.draw_cards(rival, SCRATCH_CARDS, rule="scratch-cat", cause=scratched)
