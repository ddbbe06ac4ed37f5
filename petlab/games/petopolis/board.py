"""What a seat may know of the table."""

from collections.abc import Iterator
from typing import NamedTuple

from petlab.engine import Eye, Face, View
from petlab.engine.events import SeenEvent, Silence
from petlab.engine.words import counted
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


def silences(view: View, event: SeenEvent) -> Iterator[Silence]:
    """The defense pets in sight that an attack did not even trigger, and why."""
    if event.kind != "attack" or (threat := view.board.threat) is None:
        return
    effect, victim = threat.aim.verb, threat.aim.rival
    yards: tuple[Yard, ...] = view.board.seats
    for faces, rule, where in (
        (yards[victim].eggs, "egg-asleep", "is an egg"),
        (yards[victim].hand, "defend", "is still in hand"),
    ):
        for hidden in dict.fromkeys(face.name for face in faces):
            if hidden and view.cards[hidden].answers(effect):
                yield Silence(hidden, rule, f"{hidden} {where}.", notable=True)
    for seat in view.variant.turn_orders[victim]:
        for name in dict.fromkeys(yards[seat].pets):
            card = view.cards[name]
            if seat == victim and card.trigger and not card.answers(effect):
                yield Silence(
                    name, "defend", f"{name} answers another kind of attack. {card.describe()}", False
                )
            elif seat != victim and card.answers(effect):
                yield Silence(
                    name, "defend", f"{name} belongs to {view.names[seat]}, who was not attacked.", False
                )


def summary(view: View) -> list[str]:
    lines = []
    for yard in view.board.seats:
        table = [*sorted(yard.pets), *sorted(f"{egg.name or egg.back} egg" for egg in yard.eggs)] or [
            "no pets"
        ]
        stones = counted(yard.stones + yard.fresh_stones, "stone")
        lines.append(f"{', '.join(table)}; {counted(len(yard.hand), 'card')}, {stones}")
    return lines
