"""Stampede, Shield and Woof, each with its card already on the Sanctuary, and the winning combo."""

from typing import NoReturn

from petlab.engine import Dialogue, Move, Steps, privately
from petlab.games.mewmew import menus
from petlab.games.mewmew.beating import OPEN_PILE, Challenge, best_friend, set_by
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.cards import MewMewCard
from petlab.games.mewmew.state import MewMew


def stampede(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Play turns around, and the next card must be of the Stampede's element."""
    yield from finish_play(state, seat, cause=cause)
    element = state.row(move.card).element
    state.direction = -state.direction
    state.pass_on(seat, Challenge("stampede-lock", element=element))
    text, rival = "Play turns around, and {rival} must play {element}.", state.next_seat
    state.emit("reverse", seat, text, rule="stampede", cause=cause, rival=rival, element=element.title())


def shield(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """A Shield goes on anything, and may have an animal tucked under it."""
    choice = menus.NO_TUCK
    if state.hands[seat]:  # even with no animal in it, which is nobody else's business
        choice = yield menus.ask_tuck(state, seat)
    if choice.verb == "tuck":
        cause = tuck(state, seat, choice.card, cause=cause)
    else:
        state.pass_on(seat, OPEN_PILE)
    yield from finish_play(state, seat, cause=cause)


def tuck(state: MewMew, seat: int, name: str, cause: int) -> int:
    """The tucked animal is the one to beat."""
    card = state.add(seat, name)
    animal = state.cards[card]
    state.pass_on(seat, set_by(animal, "tuck-beat"))
    text = "{seat} tucks {card} under the Shield: “{cry}!”"
    return state.emit("tuck", seat, text, rule="tuck", cause=cause, card=card, cry=animal.cry)


def woof(state: MewMew, seat: int, move: Move, cause: int) -> Steps[None]:
    """Woof brings any number of animals of one element along."""
    friends: list[MewMewCard] = []
    if state.hands[seat]:
        friends = yield from privately(seat, lambda seat: choose_friends(state, seat))
    if friends:
        cause = bring_friends(state, seat, friends, cause=cause)
    else:
        state.pass_on(seat, OPEN_PILE)
    yield from finish_play(state, seat, cause=cause)


def choose_friends(state: MewMew, seat: int) -> Dialogue[list[MewMewCard]]:
    """Pick friends one at a time, until the seat stops or none is left to join them."""
    friends: list[MewMewCard] = []
    while True:
        candidates = menus.possible_friends(state, seat, friends)
        if friends and not candidates:
            return friends
        move = yield menus.ask_friend(state, seat, friends, candidates)
        if move.verb == "done":
            return friends
        friends.append(state.row(move.card))


def bring_friends(state: MewMew, seat: int, friends: list[MewMewCard], cause: int) -> int:
    """The friends go down with the highest on top, which is the one to beat."""
    cards = [state.add(seat, friend.name) for friend in sorted(friends, key=lambda friend: friend.rank)]
    best = best_friend(friends)
    state.pass_on(seat, set_by(best, "woof-beat"))
    text = "{seat} brings {cards} along: “{cry}!”"
    return state.emit("friends", seat, text, rule="woof", cause=cause, cards=tuple(cards), cry=best.cry)


def play_combo(state: MewMew, seat: int, move: Move, cause: int) -> NoReturn:
    """Two Cats and a Woof win at once."""
    first, second = state.cats(seat)[:2]
    cards = state.lay(seat, move.card), state.add(seat, first.name), state.add(seat, second.name)
    text = "{seat} plays {cards}: “{cry}!”"
    played = state.emit("play", seat, text, rule="combo", cause=cause, cards=cards, cry="MewMew! Woof")
    state.end([seat], "combo", text="{seat} wins with two Cats and a Woof!", rule="combo", cause=played)
