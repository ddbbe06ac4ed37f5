"""Lays a game with no position of its own out for the editor: its zones, numbers and components."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from petlab.engine import Counter, Dice, Grid, SetupError, State, Supply, Token, Track
from petlab.engine.components import Component
from petlab.engine.positions import (
    bare_table,
    counters_of,
    named_components,
    named_zones,
    names_in,
    stock_name,
)
from petlab.engine.spaces import Spaces
from petlab.engine.variant import Variant
from petlab.engine.words import LETTERS
from petlab.pages.stepper.slots import Group, Layout, Slot, Write, in_words, write_entry, write_field

MAX_SUPPLY = 999


def tokens_in(states: Iterable[State[Any, Any]]) -> list[Token]:
    """One of each token that lies on any of these tables."""
    found: dict[Token, None] = {}
    for component in (component for state in states for component in state.components()):
        if isinstance(component, Supply):
            found |= dict.fromkeys(component)
        elif isinstance(component, Spaces):
            found |= dict.fromkeys(token for stack in component.tokens.values() for token in stack)
    return list(found)


def lay_plainly(layout: Layout, variant: Variant, parts: dict[str, Any], tokens: Sequence[Token]) -> None:
    bare, stock = bare_table(variant), stock_name(variant)
    zones, counters, components = (parts.setdefault(part, {}) for part in ("zones", "counters", "components"))
    for name, zone in named_zones(bare).items():
        if name == stock:
            slot = Slot(
                "top", f"Top of the {name}", "cards", parts.get("top"), partial(parts.__setitem__, "top")
            )
        else:
            cards = zones.get(name, names_in(bare, zone))
            slot = Slot(
                f"zones.{name}", _label(name, zone.owner), "cards", cards, partial(zones.__setitem__, name)
            )
        layout.place_of(zone.owner).items.append(slot)
    for name, usual in counters_of(bare).items():
        _lay_counter(
            layout,
            f"counters.{name}",
            name,
            counters.get(name, usual),
            usual,
            partial(counters.__setitem__, name),
        )

    kinds = _kinds([*tokens, *tokens_in([bare])], [group.label for group in layout.seats])
    for name, component in named_components(bare).items():
        key, label, place = (
            f"components.{name}",
            _label(name, component.owner),
            layout.place_of(component.owner),
        )
        given, write = components.get(name, {}), partial(components.__setitem__, name)
        if isinstance(component, Counter):
            values, usual = given.get("values", component.values), component.values
            if component.seats:
                _lay_counter(layout, key, name, values, usual, partial(write_field, write, {}, "values"))
            else:
                _lay_counter(
                    layout,
                    key,
                    name,
                    values[0] if isinstance(values, list) and values else values,
                    usual[0],
                    partial(_write_value, write),
                )
            continue
        with suppress(SetupError):  # the verdict says what is wrong with what was typed
            component.restore(given)
        if isinstance(component, Dice):
            place.items.append(Group(label, list(_dice(key, component, write))))
        elif isinstance(component, Supply):
            place.items.append(Group(label, list(_supply(key, component, kinds, write))))
        elif isinstance(component, Spaces):
            columns = component.columns if isinstance(component, Grid) else 0
            place.items.append(Group(label, list(_spaces(key, component, kinds, write)), columns=columns))


def applying_plainly(variant: Variant, parts: dict[str, Any]) -> dict[str, Any]:
    """The parts less those of seats that have left. A draft keeps them, in case those come back."""
    bare, players = bare_table(variant), variant.players
    usual, fresh = counters_of(bare), named_components(bare)
    absent = tuple(f"{letter}'s " for letter in LETTERS[players:])
    zones, components = (
        {name: held for name, held in parts.get(part, {}).items() if not name.startswith(absent)}
        for part in ("zones", "components")
    )
    return parts | {
        "zones": zones,
        "counters": {
            name: _fitted(value, usual.get(name)) for name, value in parts.get("counters", {}).items()
        },
        "components": {name: _present(held, fresh.get(name), players) for name, held in components.items()},
    }


def _fitted(value: Any, usual: Any) -> Any:
    """A number for each seat that is there now."""
    is_by_seat = isinstance(value, list) and isinstance(usual, list)
    return [*value, *usual[len(value) :]][: len(usual)] if is_by_seat else value


def _present(contents: dict[str, Any], fresh: Component | None, players: int) -> dict[str, Any]:
    def here(tokens: Any) -> Any:
        if isinstance(tokens, dict):
            return {space: left for space, stack in tokens.items() if (left := here(stack))}
        if not isinstance(tokens, list):
            return tokens
        gone = range(players, len(LETTERS))
        return [token for token in tokens if not (isinstance(token, dict) and token.get("owner") in gone)]

    if isinstance(fresh, Counter) and "values" in contents:
        return contents | {"values": _fitted(contents["values"], fresh.values)}
    return {part: here(held) if part == "tokens" else held for part, held in contents.items()}


def _lay_counter(layout: Layout, key: str, name: str, value: Any, usual: Any, write: Write) -> None:
    def counter(key: str, value: Any, usual: Any, write: Write) -> Slot:
        kind: Any = "flag" if isinstance(usual, bool) else "counter"
        return Slot(
            key,
            in_words(name),
            kind,
            value,
            write,
            is_whole=not isinstance(usual, float) and not isinstance(value, float),
        )

    if not isinstance(usual, list):
        layout.middle.items.append(counter(key, value, usual, write))
        return
    values = [*value, *usual[len(value) :]] if isinstance(value, list) else usual
    for seat, group in enumerate(layout.seats[: len(usual)]):
        group.items.append(
            counter(f"{key}.{seat}", values[seat], usual[seat], partial(write_entry, write, values, seat))
        )


def _dice(key: str, dice: Dice, write: Write) -> Iterator[Slot]:
    faces = {"": (None, "not rolled")} | {str(face): (face, str(face)) for face in dice.faces}
    for die, face in enumerate(dice):
        turn = partial(write_entry, partial(write_field, write, dice.contents(), "values"), dice.values, die)
        yield Slot(f"{key}.{die}", f"Die {die + 1}", "choice", face, turn, choices=faces)
        if len(dice) > 1:
            yield Slot(
                f"{key}.{die}.held",
                f"Hold {die + 1}",
                "flag",
                die in dice.held,
                partial(_hold, write, dice, die),
            )


def _supply(key: str, supply: Supply, kinds: dict[str, Token], write: Write) -> Iterator[Slot]:
    for name, token in kinds.items():
        yield Slot(
            f"{key}.{name}",
            in_words(name),
            "counter",
            supply.count(token),
            partial(_stock, write, supply, token),
            least=0,
            most=MAX_SUPPLY,
        )


def _spaces(key: str, spaces: Spaces, kinds: dict[str, Token], write: Write) -> Iterator[Slot]:
    choices = {name: (token, name) for name, token in kinds.items()}
    for space in spaces.spaces:
        slot = Slot(
            f"{key}.{space}",
            str(space),
            "space",
            spaces.at(space),
            partial(_put, write, spaces, space),
            choices=choices,
        )
        if isinstance(spaces, Grid):
            column, row = spaces.coordinates(space)
            slot.cell = spaces.rows - row, column + 1
        yield slot


def _kinds(tokens: Sequence[Token], names: Sequence[str]) -> dict[str, Token]:
    """The tokens on offer, by name. What one seat has, every seat may have."""
    kinds: dict[str, Token] = {}
    for token in tokens or [Token(0)]:
        for owner in [None] if token.owner is None else range(len(names)):
            whose = "" if owner is None else f"{names[owner]}'s "
            own = [other for other in tokens if (other.owner, other.name) == (owner, token.name)]
            for kind in own or [token._replace(owner=owner)]:
                kinds.setdefault(f"{whose}{kind}{f' {kind.art}' * (len(set(own)) > 1)}", kind)
    return kinds


def _label(name: str, owner: int | None) -> str:
    return in_words(name if owner is None else name.partition(" ")[2])


def _write_value(write: Write, value: Any) -> None:
    write({"values": [value]})


def _hold(write: Write, dice: Dice, die: int, is_held: bool) -> None:
    (dice.hold if is_held else dice.release)(die)
    write(dice.contents())


def _stock(write: Write, supply: Supply, token: Token, count: Any) -> None:
    if not isinstance(count, int) or not 0 <= count <= MAX_SUPPLY:
        raise SetupError(f"A supply holds a whole number of each token, from 0 to {MAX_SUPPLY}.")
    supply.tokens = [other for other in supply if other != token] + [token] * count
    write(supply.contents())


def _put(write: Write, spaces: Spaces, space: Any, token: Token | None) -> None:
    """None empties the space. On a track, a token that stands elsewhere comes over."""
    if token is None:
        spaces.tokens.pop(space, None)
    elif isinstance(spaces, Track) and len(spaces.find(token)) == 1:
        spaces.move(token, space)
    else:
        spaces.put(token, space)
    write(spaces.contents())
