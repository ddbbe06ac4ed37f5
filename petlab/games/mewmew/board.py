"""What a seat may know of the table."""

from typing import NamedTuple

from petlab.engine import Eye, Face, Move, View
from petlab.engine.words import counted
from petlab.games.mewmew.beating import Challenge
from petlab.games.mewmew.state import MewMew


class Place(NamedTuple):
    """One player's side of the table."""

    hand: tuple[Face, ...]
    called: bool
    exposed: bool  # to Busted
    in_play: tuple[str, ...] = ()  # specials with a trigger or a passive
    skipping: bool = False


class Board(NamedTuple):
    seats: tuple[Place, ...]
    wild: int
    sanctuary: tuple[str, ...]
    showing: int  # how many of the Sanctuary's cards belong to the last play
    cleared: tuple[str, ...]
    challenge: Challenge
    clockwise: bool
    failures: int
    last_player: int | None
    luck: int | None  # of the call that this seat owes


def board(state: MewMew, eye: Eye) -> Board:
    places, luck = [], None
    for seat, hand in enumerate(state.hands):
        if call := state.calls.get(seat):
            places.append(Place(eye.faces(hand), call.made, call.exposed))
            luck = call.luck if seat == eye.seat else luck
        else:
            places.append(Place(eye.faces(hand), False, False))
    if state.skipping or any(state.in_play):
        places = [
            place._replace(in_play=eye.names(state.in_play[seat]), skipping=seat in state.skipping)
            for seat, place in enumerate(places)
        ]
    return Board(
        tuple(places),
        len(state.wild),
        eye.names(state.sanctuary),
        state.showing,
        eye.names(state.cleared),
        state.challenge,
        state.direction == 1,
        state.failures,
        state.last_player,
        luck,
    )


def gives_away(view: View, move: Move) -> str | None:
    if move.verb == "hush":
        return "If you say nothing, a rival may bust you before you win. Keep quiet?"
    if move.verb == "concede":
        return f"That ends the game, and {view.names[move.target]} wins. Are you sure?"
    return None


def summary(view: View) -> list[str]:
    return [
        counted(len(place.hand), "card") + (", to play" if seat == view.active else "")
        for seat, place in enumerate(view.board.seats)
    ]
