"""The deal and the turn: beat the top card, or draw."""

from functools import lru_cache, partial

from petlab.engine import Move, Steps
from petlab.games.mewmew.beating import LEAD, Challenge
from petlab.games.mewmew.calls import CALL_VERBS, finish_play, shout
from petlab.games.mewmew.chaos import great_crossing, hurricane, scratch
from petlab.games.mewmew.menus import refused_moves, side_moves, turn_moves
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


@lru_cache(maxsize=1024)
def _asking(challenge: Challenge) -> tuple[str, str]:
    return "mouse" if challenge.giant else challenge.rule, challenge.wish


def deal(state: MewMew) -> None:
    state.shuffle(state.wild)
    for seat in range(state.players):
        state.draw_cards(seat, state.options.hand_size, "deal", None)


def take_turn(state: MewMew) -> Steps[None]:
    seat = state.next_seat
    turn = state.begin_turn(seat, "turn")
    rule, wish = _asking(state.challenge)
    while True:
        move: Move = yield state.ask(
            "turn",
            rule,
            seat,
            wish,
            partial(turn_moves, state, seat),
            partial(refused_moves, state, seat),
            partial(side_moves, state),
        )
        if move.verb not in CALL_VERBS:
            break
        shout(state, move)

    if move.verb == "draw":
        draw_instead(state, seat, turn)
    elif move.verb == "combo":
        play_combo(state, seat, move, turn)
    elif move.by is not None:
        card = state.lay(move.by, move.card)
        played = state.emit("play", "cut-in", turn, move.by, "{seat} cuts in with {card}!", card=card)
        yield from SPECIALS[state.guide.kinds[card]](state, move.by, move, played)
    elif (kind := state.guide.kinds[card := state.lay(seat, move.card)]) != "animal":
        played = state.emit("play", kind, turn, seat, "{seat} plays {card}.", card=card)
        yield from SPECIALS[kind](state, seat, move, played)
    else:
        played = play_animal(state, seat, card, turn)
        if len(state.hands[seat]) < 2:
            yield from finish_play(state, seat, played)


def play_animal(state: MewMew, seat: int, card: int, turn: int) -> int:
    animal, beaten = state.cards[card], state.challenge
    if beaten.giant and animal.trait == "tiny":
        state.pass_on(seat, Challenge("after-mouse", animal.rank))
        rule, text = "mouse", "{seat} plays {card} and topples the Elephant: “{cry}!”"
    else:
        state.pass_on(seat, state.guide.challenges[card])
        rule, text = beaten.rule, "{seat} plays {card}: “{cry}!”"
    return state.emit("play", rule, turn, seat, text, card=card, cry=animal.cry)


def draw_instead(state: MewMew, seat: int, turn: int) -> None:
    drew = state.draw_cards(seat, 1, "draw", turn)
    state.next_seat = state.after(seat)
    state.failures += 1
    if state.failures == state.players - 1 and state.challenge != LEAD:
        state.new_round(state.next_seat, "reset", drew)
