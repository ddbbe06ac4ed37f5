"""What a seat may know of the table."""

from typing import NamedTuple

from petlab.engine import Eye, Face, Move, View
from petlab.games.shapeshift.state import Shapeshift, Worn


class Player(NamedTuple):
    """One player's place at the table."""

    changes: tuple[Worn, ...]  # their own, which are turned over while they are mirrored
    showing: tuple[Worn, ...]  # those that count and can be seen on the avatar
    total: int  # how many count towards the limit
    limit: int
    gear: tuple[str, ...]
    reflects: int | None
    theme: int
    out_on_turn: int | None
    shields: int = 0  # how many of the gear are Shields


class Board(NamedTuple):
    seats: tuple[Player, ...]
    hands: tuple[tuple[Face, ...], ...]  # the shared hand, or one for each seat
    holder: int  # of the shared hand
    swift: tuple[tuple[Face, ...], ...]
    playing: tuple[str, ...]
    moving: tuple[str, ...]
    mix: int
    deck: int
    discard: tuple[str, ...]


def board(state: Shapeshift, eye: Eye) -> Board:
    return Board(
        tuple([_player(state, eye, seat) for seat in range(state.players)]),
        tuple([eye.faces(hand) for hand in state.hands]),
        state.next_seat,
        tuple([eye.faces(drawn) for drawn in state.swift]),
        eye.names(state.playing),
        eye.names(state.moving),
        len(state.mix),
        len(state.deck),
        eye.names(state.discard),
    )


def gives_away(view: View, move: Move) -> str | None:
    if move.verb != "change" or move.rival != view.seat or len(view.moves) == 1:
        return None
    player: Player = view.board.seats[move.target]
    return (
        "You are one change from going out. Take this one yourself?"
        if player.total == player.limit - 1
        else None
    )


def _player(state: Shapeshift, eye: Eye, seat: int) -> Player:
    own, gear, limit = state.worn(seat), eye.names(state.gear[seat]), state.limits[seat]
    if left := state.exits.get(seat):
        return Player(own, left.changes, left.total, limit, gear, None, state.theme + left.source, left.turn)
    source = state.source(seat)
    shields = [state.serves[card] for card in state.gear[seat]].count("shield") if gear else 0
    showing = own if source == seat else state.worn(source)
    return Player(
        own,
        showing,
        state.count(seat),
        limit,
        gear,
        state.reflects.get(seat),
        state.theme + source,
        None,
        shields,
    )
