"""What a seat may know of the table."""

from collections.abc import Iterator
from typing import NamedTuple

from petlab.abilities import Guess
from petlab.engine import Eye, Face, View
from petlab.engine.events import SeenEvent, Silence
from petlab.engine.words import counted
from petlab.games.petopolis.abilities import ATTACKS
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
            eye.faces(state.eggs[seat]) if state.eggs[seat] else (),
            eye.names(state.pets[seat]),
            tuple(map(state.used.__contains__, state.pets[seat])),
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
    """How an attack finds each defense pet in sight. All those of the attacked seat are notable."""
    yield from _unheard(view, event)
    if event.kind != "attack" or (threat := view.board.threat) is None:
        return
    effect, victim = threat.aim.verb, threat.aim.rival
    yards: tuple[Yard, ...] = view.board.seats
    owner, yard, told = view.names[victim], yards[victim], set()
    for name in yard.pets:
        if (card := view.cards[name]).answers(effect):
            yield Silence(name, "defend", f"{owner}'s {name}", True, victim, woken=True)
        elif _defends(view, name) and name not in told:
            why = f"{owner}'s {name} answers another kind of attack. {card.describe()}"
            yield Silence(name, "defend", why, True, victim)
        told.add(name)
    for faces, rule, where in (
        (yard.eggs, "egg-asleep", "is an egg"),
        (yard.hand, "defend", "is still in hand"),
    ):
        for hidden in dict.fromkeys(face.name for face in faces):
            if hidden and _defends(view, hidden):
                which = "other " if hidden in told else ""
                yield Silence(hidden, rule, f"{owner}'s {which}{hidden} {where}.", True, victim)
                told.add(hidden)
    for seat in view.variant.turn_orders[victim][1:]:
        for name in dict.fromkeys(yards[seat].pets):
            if view.cards[name].answers(effect):
                why = f"{name} belongs to {view.names[seat]}, who was not attacked."
                yield Silence(name, "defend", why, False, seat)


def _defends(view: View, name: str) -> bool:
    return any(map(view.cards[name].answers, ATTACKS))


def _unheard(view: View, event: SeenEvent) -> Iterator[Silence]:
    """The cards in sight whose sentences wait for this kind of event, but could not hear this one."""
    powers = view.variant.abilities
    if event.kind not in powers.heard_kinds:
        return
    for seat, yard in enumerate(view.board.seats):
        places = {face.name: "is still in hand" for face in yard.hand}
        places |= {face.name: "is an egg" for face in yard.eggs} | dict.fromkeys(yard.pets, "")
        for name, where in places.items():
            trigger = powers.by_name[name].ability.trigger if name in powers.by_name else None
            if not trigger or event.kind not in trigger.word.on:
                continue
            who, doer = trigger.values.get("who"), event.data.get("rival") if event.kind == "hatch" else None
            reader, whose = Guess(view, seat, powers.by_name[name]), f"{view.names[seat]}'s {name}"
            if who and (event.seat if doer is None else doer) not in who(reader).seats:
                if not where:
                    why = f"{whose} waits for another player. {view.cards[name].describe()}"
                    yield Silence(name, "ability-trigger", why, False, seat)
            elif where:
                yield Silence(name, "ability-trigger", f"{whose} {where}.", who is not None, seat)


def summary(view: View) -> list[str]:
    lines = []
    for yard in view.board.seats:
        table = [*sorted(yard.pets), *sorted(f"{egg.name or egg.back} egg" for egg in yard.eggs)] or [
            "no pets"
        ]
        stones = counted(yard.stones + yard.fresh_stones, "stone")
        lines.append(f"{', '.join(table)}; {counted(len(yard.hand), 'card')}, {stones}")
    return lines
