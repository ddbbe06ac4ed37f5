"""Positions as an editor sees them: what each part holds, and how a table is read back into one.

A game with no `arrange` of its own gets `PlainPosition`, which names what its table holds.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pydantic import Field

from petlab.engine.components import Component
from petlab.engine.errors import SetupError, unknown
from petlab.engine.options import Position
from petlab.engine.state import State
from petlab.engine.words import LETTERS, listed
from petlab.engine.zones import Zone

if TYPE_CHECKING:
    from petlab.engine.variant import Variant

NEXT_CARDS = 8  # how much of a draw pile's order is carried over from a game
RESHUFFLED = f"Below its top {NEXT_CARDS} cards, the draw pile is shuffled afresh."

Number = bool | int | float
Thing = TypeVar("Thing", Zone, Component)


@dataclass(frozen=True)
class Part:
    """Tells the stepper's editor more of a position's field than its type does. It goes in `Annotated`.

    pets: Annotated[list[list[str]], Part(holds=lambda card: card.kind != "event")] = []
    """

    holds: Callable[[Any], bool] | None = None  # the cards that it may name
    seats: bool = False  # its numbers are seats
    each: Callable[[Any], Iterable[str]] | None = None  # from the options: a label for each entry of a list
    among: str = ""  # it ties cards of that other field to each other
    when: Callable[[Any], bool] | None = None  # from the options: whether it applies
    unset: str = ""  # what it comes to if it is left out
    rare: bool = False  # folded away until it is wanted


class Description(NamedTuple):
    """A table as keywords for `petlab.scenario`, and a sentence for each thing that they cannot hold."""

    parts: dict[str, Any]
    left_out: tuple[str, ...] = ()


def describe(state: State[Any, Any]) -> Description:
    """Read a table back into its game's position."""
    definition = state.variant.definition
    if definition.describe:
        return definition.describe(state)
    return _describe_plainly(state) if definition.position is PlainPosition else _describe_by_names(state)


def names_in(state: State[Any, Any], cards: Iterable[int]) -> list[str]:
    return [state.variant.names[card] for card in cards]


def next_cards(state: State[Any, Any], pile: Zone) -> list[str]:
    """The top of a pile, the first card first."""
    return names_in(state, pile[: -NEXT_CARDS - 1 : -1])


def _describe_by_names(state: State[Any, Any]) -> Description:
    """Each part is read from the state's attribute of the same name."""

    def read(value: Any) -> Any:
        if isinstance(value, Zone):
            return names_in(state, value)
        return [read(item) for item in value] if isinstance(value, list | tuple) else value

    fields = state.variant.definition.position.model_fields
    parts = {name: read(getattr(state, name)) for name in fields if name in vars(state)}
    unread = [f"“{name.replace('_', ' ')}”" for name in fields if name not in parts]
    return Description(parts, (f"This game does not say how to read {listed(unread)}.",) if unread else ())


# The position of a game that has none of its own


class PlainPosition(Position):
    """The first turn is about to begin. What is not named is as `set_up` leaves it."""

    zones: dict[str, list[str]] = Field(
        default={}, description="""The cards in each zone, its top card last: {"A's hand": ["Ace"]}."""
    )
    counters: dict[str, Number | list[Number]] = Field(
        default={}, description='Each number of the table, or one for each seat: {"coins": [3, 0]}.'
    )
    components: dict[str, dict[str, Any]] = Field(
        default={}, description='What dice, counters and boards hold: {"dice": {"values": [6, 1]}}.'
    )
    top: list[str] = Field(default=[], description="The next cards to be drawn, the first one first.")


def bare_table(variant: "Variant") -> State[Any, Any]:
    """The table before any deal."""
    state = variant.definition.state(variant, 0, variant.wording, None)
    state.set_up()
    return state


def named_zones(state: State[Any, Any]) -> dict[str, Zone]:
    """Every zone by a name of its own, such as "bin" or "A's hand"."""
    return _by_name(state.zones())


def named_components(state: State[Any, Any]) -> dict[str, Component]:
    return _by_name(state.components())


def _by_name(things: Iterable[Thing]) -> dict[str, Thing]:
    named: dict[str, Thing] = {}
    for thing in things:
        name = label = thing.name if thing.owner is None else f"{LETTERS[thing.owner]}'s {thing.name}"
        number = 1
        while label in named:
            label = f"{name} {(number := number + 1)}"
        named[label] = thing
    return named


def stock_name(variant: "Variant") -> str | None:
    """The draw pile: the one that starts with the most cards. It takes every card that lies nowhere else."""
    piles = {name: zone for name, zone in named_zones(bare_table(variant)).items() if zone.layout == "pile"}
    fullest = max(piles, key=lambda name: len(piles[name]), default=None)
    return fullest if fullest and piles[fullest] else None


def counters_of(state: State[Any, Any]) -> dict[str, Any]:
    """The state's numbers, alone or one for each seat. Those that follow the starting seat are left to it."""
    variant = state.variant
    tables = []
    for seat in (0, variant.players - 1):
        table = variant.definition.state(variant, 0, variant.wording, None)
        table.options, table.active = variant.options.model_copy(update={"starting_seat": seat}), seat
        table.set_up()
        tables.append(vars(table))
    return {
        name: value
        for name, value in vars(state).items()
        if _is_counter(value, state.players)
        and _is_counter(tables[0].get(name), state.players)
        and tables[0][name] == tables[1][name]
    }


def _is_counter(value: Any, players: int) -> bool:
    if type(value) is list:
        return len(value) == players and all(isinstance(item, Number) for item in value)
    return isinstance(value, Number)


def arrange_plainly(state: State[Any, Any], position: PlainPosition) -> None:
    zones, stock = named_zones(state), stock_name(state.variant)
    for zone in zones.values():
        if zone.layout == "pile" and not zone.viewers:
            state.shuffle(zone)
    if strange := [name for name in position.zones if name not in zones or name == stock]:
        raise SetupError(unknown("zone", strange[0], [name for name in zones if name != stock]))
    if position.top and stock is None:
        raise SetupError("This game has no draw pile whose top could be set.")

    homes = {card: zone for zone in zones.values() for card in zone}
    box, top = Zone.pile("box"), Zone.pile("top")
    for name in position.zones:
        box += zones[name]
        zones[name].clear()
    sources = [box, *sorted((zones[name] for name in zones if name not in position.zones), key=len)[::-1]]
    for target, names in (
        *((zones[name], names) for name, names in position.zones.items()),
        (top, position.top),
    ):
        for name in names:
            name = state.variant.deck[name].name
            source = next((zone for zone in sources if name in names_in(state, zone)), box)
            state.place(name, source, target)
    for card in box:
        (homes[card] if stock is None else zones[stock]).insert(0, card)
    if stock:
        zones[stock] += reversed(top)
    state.glimpses.clear()
    _set_counters(state, position.counters)
    components = named_components(state)
    for name, contents in position.components.items():
        if name not in components:
            raise SetupError(unknown("component", name, components))
        components[name].restore(contents)


def _set_counters(state: State[Any, Any], counters: dict[str, Any]) -> None:
    known = counters_of(state)
    for name, value in counters.items():
        if name not in known:
            raise SetupError(unknown("counter", name, known))
        by_seat = isinstance(known[name], list)
        if isinstance(value, list) != by_seat or (by_seat and len(value) != state.players):
            raise SetupError(f"The counter {name!r} takes one number{' for each seat' * by_seat}.")
        setattr(state, name, list(value) if by_seat else value)


def _describe_plainly(state: State[Any, Any]) -> Description:
    bare, stock = bare_table(state.variant), stock_name(state.variant)
    zones, usual, counters = named_zones(state), named_zones(bare), counters_of(state)
    fresh = named_components(bare)
    parts = {
        "zones": {
            name: names_in(state, zone)
            for name, zone in zones.items()
            if name in usual and name != stock and (zone or usual[name])
        },
        "counters": {name: value for name, value in counters.items() if value != getattr(bare, name)},
        "components": {
            name: component.contents()
            for name, component in named_components(state).items()
            if name in fresh and component != fresh[name]
        },
        "top": next_cards(state, zones[stock]) if stock in zones else [],
    }
    others = [
        f"“{name.replace('_', ' ')}”"
        for name, value in vars(state).items()
        if name not in counters and not _holds_things(value) and value != vars(bare).get(name)
    ]
    left_out = ["Turns are counted from 1 again.", *[RESHUFFLED] * bool(stock)]
    return Description(parts, (*left_out, *[f"As in a new game: {listed(others)}."] * bool(others)))


def _holds_things(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return isinstance(value, Zone | Component) or any(map(_holds_things, items))
