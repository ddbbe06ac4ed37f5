"""What a seat may know of the table."""

from collections.abc import Iterator
from typing import NamedTuple

from petlab.engine import Eye, Face, View
from petlab.engine.events import SeenEvent
from petlab.games.petopolis.state import Petopolis, Threat


class Yard(NamedTuple):
    """One player's side of the table."""

    hand: tuple[Face, ...]
    eggs: tuple[Face, ...]
    pets: tuple[str, ...]
    used: tuple[bool, ...]  # for each pet
    mythicals: int  # hatched
    stones: int
    fresh_stones: int


class Board(NamedTuple):
    seats: tuple[Yard, ...]
    deck: int
    deck_top: str | None  # its back
    trash: tuple[str, ...]
    threat: Threat | None


def board(state: Petopolis, eye: Eye) -> Board:
    yards = [
        Yard(
            eye.faces(state.hands[seat]),
            eye.faces(state.eggs[seat]),
            eye.names(state.pets[seat]),
            tuple([pet in state.used for pet in state.pets[seat]]),
            state.mythicals(seat),
            state.stones[seat],
            state.fresh_stones[seat],
        )
        for seat in range(state.players)
    ]
    top = eye.top(state.deck)
    return Board(
        tuple(yards), len(state.deck), top.back if top else None, eye.names(state.trash), state.threat
    )


def silences(view: View, event: SeenEvent) -> Iterator[tuple[str, str, str]]:
    """The defense pets in sight that an attack did not even trigger, and why."""
    table: Board = view.board
    if event.kind != "attack" or table.threat is None:
        return
    effect, victim = table.threat.aim.verb, table.threat.aim.rival
    for seat, yard in enumerate(table.seats):
        for name in dict.fromkeys(yard.pets):
            card = view.cards[name]
            if seat == victim and card.trigger and not card.answers(effect):
                yield name, "defend", f"{name} answers another kind of attack. {card.describe()}"
            elif seat != victim and card.answers(effect) and seat != event.seat:
                yield name, "defend", f"{name} belongs to {view.names[seat]}, who was not attacked."
        if seat == victim:
            for faces, where in ((yard.eggs, "is an egg"), (yard.hand, "is still in hand")):
                for hidden in dict.fromkeys(face.name for face in faces):
                    if hidden and view.cards[hidden].answers(effect):
                        yield hidden, "egg-asleep" if faces is yard.eggs else "defend", f"{hidden} {where}."
