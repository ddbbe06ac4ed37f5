"""The Special Edition's Great Crossing, Hurricane and Scratch. Each starts with its card already down."""

from functools import partial

from petlab.engine import Batch, Dialogue, Move, Refusal, Steps, Zone, only
from petlab.games.mewmew.calls import finish_play, watch_hand
from petlab.games.mewmew.menus import crossing_targets
from petlab.games.mewmew.state import MewMew

SCRATCH_CARDS = 3

ALL_GIVE = Move("blow", "everyone passes a card", value="give")
ALL_TAKE = Move("blow", "everyone takes a card", value="take")


def swap_with(rival: int) -> Move:
    return Move("swap", "swap hands with {rival}", rival=rival)


def great_crossing(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    if not state.hands[seat]:
        yield from finish_play(state, seat, played)
    if targets := crossing_targets(state, seat):
        safe = [rival for rival in state.onward_from(seat) if rival not in targets]
        choice = yield state.ask(
            "swap",
            "crossing",
            seat,
            "Whose hand do you want?",
            [swap_with(rival) for rival in targets],
            lambda: [
                Refusal(swap_with(rival), "crossing-safe", "They have called MewMew.") for rival in safe
            ],
        )
        swap_hands(state, seat, choice.rival, played)
    state.new_round(seat, "crossing", played)


def swap_hands(state: MewMew, seat: int, rival: int, played: int) -> None:
    in_the_air = Zone.pile("in the air")
    state.move_all(state.hands[seat], in_the_air)
    state.move_all(state.hands[rival], state.hands[seat])
    state.move_all(in_the_air, state.hands[rival])
    state.calls.pop(seat, None)
    state.calls.pop(rival, None)
    swapped = state.emit("swap", "crossing", played, seat, "{seat} swaps hands with {rival}.", rival=rival)
    watch_hand(state, seat, swapped)
    watch_hand(state, rival, swapped)


def hurricane(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    yield from finish_play(state, seat, played)
    way = yield state.ask("blow", "hurricane", seat, "Which way does the wind blow?", [ALL_GIVE, ALL_TAKE])
    seats, hands = [seat, *state.onward_from(seat)], state.hands
    if way.value == "give":
        blown = state.emit("blow", "hurricane", played, seat, "{seat} makes everyone pass a card on.")
        gifts = yield Batch(seats, partial(choose_gift, state))
        flights = [(giver, state.after(giver), state.find(gifts[giver], hands[giver])) for giver in seats]
    else:
        blown = state.emit("blow", "hurricane", played, seat, "{seat} makes everyone take a card.")
        givers = [state.after(taker) for taker in seats]
        flights = [
            (giver, taker, state.pick_blind("hurricane", hands[giver]))
            for giver, taker in zip(givers, seats, strict=True)
        ]
    # Every card leaves before any lands, so that each giver knows where theirs is.
    in_the_air = [Zone.face_down("in the air", giver) for giver in range(state.players)]
    for giver, _, card in flights:
        state.move(card, hands[giver], in_the_air[giver])
    for giver, taker, card in flights:
        state.move(card, in_the_air[giver], hands[taker])
    for giver, taker, card in flights:
        text, cover = "{gift:card} blows from {seat} to {rival}.", "A card blows from {seat} to {rival}."
        state.emit(
            "gift", "hurricane-how", blown, giver, text, only(giver, taker), cover, gift=card, rival=taker
        )
    state.new_round(seat, "hurricane", played)


def choose_gift(state: MewMew, seat: int) -> Dialogue[str]:
    names = dict.fromkeys(state.cards[card].name for card in sorted(state.hands[seat]))
    moves = [Move("give", card=name) for name in names]
    move = yield state.ask(
        "give", "hurricane-how", seat, "Pick a card for {rival}.", moves, rival=state.after(seat)
    )
    return move.card


def scratch(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    victim = None
    if move.value:
        victim, cat = state.player_before, state.add(seat, move.value)
        text = "{seat} adds {card}: “{cry}!”"
        played = state.emit("cat", "scratch-cat", played, seat, text, card=cat, cry=state.cards[cat].cry)
    yield from finish_play(state, seat, played)
    if victim is not None:
        scratched = state.emit(
            "scratch", "scratch-victim", played, seat, "{seat} scratches {rival}!", rival=victim
        )
        state.draw_cards(victim, SCRATCH_CARDS, "scratch-cat", scratched)
    state.new_round(seat, "scratch-lead", played)
