"""Lays a position out for the editor: a slot for each zone and counter, from its types and `Part`s."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from petlab.engine import Part
from petlab.engine.positions import PlainPosition, bare_table, counters_of, named_zones, names_in, stock_name
from petlab.engine.variant import Variant

Write = Callable[[Any], None]


@dataclass
class Slot:
    """One thing to set. `write` puts a new value into the position."""

    key: str
    label: str
    kind: Literal["cards", "card", "counter", "flag", "choice", "text"]
    value: Any
    write: Write
    part: Part = field(default_factory=Part)
    help: str = ""
    least: float | None = None
    most: float | None = None  # of a zone, how many cards
    is_whole: bool = True
    is_optional: bool = False
    choices: Mapping[str, tuple[Any, str]] = field(
        default_factory=dict
    )  # each value and its words, by its text
    where: str = ""  # the groups around it, such as "B, plot 2"

    @property
    def cards(self) -> list[str]:
        return (
            list(self.value or ())
            if self.kind == "cards"
            else [self.value] * bool(self.kind == "card" and self.value)
        )

    @property
    def title(self) -> str:
        return f"{self.where}: {self.label}" if self.where else self.label


@dataclass
class Group:
    """A seat's side of the table, the middle of it, or a part of either, such as a plot."""

    label: str
    items: list["Slot | Group"] = field(default_factory=list)
    part: Part = field(default_factory=Part)
    remark: str = ""
    is_blank: bool = False

    def slots(self) -> Iterator[Slot]:
        for item in self.items:
            yield from item.slots() if isinstance(item, Group) else (item,)


class Shape(NamedTuple):
    """A field's type, with what `Annotated` and `| None` said of it."""

    type: Any
    metadata: tuple[Any, ...]
    is_optional: bool

    @classmethod
    def of(cls, annotation: Any, metadata: Sequence[Any] = (), is_optional: bool = False) -> "Shape":
        if get_origin(annotation) is Annotated:
            inner, *extras = get_args(annotation)
            more = [
                one
                for extra in extras
                for one in (extra.metadata if isinstance(extra, FieldInfo) else [extra])
            ]
            return cls.of(inner, [*metadata, *more], is_optional)
        if get_origin(annotation) in (Union, UnionType):
            return cls.of(get_args(annotation)[0], metadata, NoneType in get_args(annotation))
        return cls(annotation, tuple(metadata), is_optional)

    @property
    def part(self) -> Part:
        return next((one for one in self.metadata if isinstance(one, Part)), Part())

    @property
    def item(self) -> "Shape | None":
        """The shape of a list's entries."""
        if get_origin(self.type) not in (list, tuple, Sequence) or not get_args(self.type):
            return None
        return Shape.of(get_args(self.type)[0], [self.part])

    @property
    def is_model(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, BaseModel)

    @property
    def is_by_seat(self) -> bool:
        """A position's list has an entry for each seat, unless it lists cards or seats."""
        return self.item is not None and self.item.type is not str and not self.lists_seats

    @property
    def lists_seats(self) -> bool:
        return self.part.seats and self.item is not None and not self.item.is_optional

    @property
    def blank(self) -> Any:
        if self.is_optional:
            return None
        if self.is_model or get_origin(self.type) is dict:
            return {}
        if get_origin(self.type) is Literal:
            return get_args(self.type)[0]
        return [] if self.item else max(self.limit("ge") or 0, 0) if self.type is int else self.type()

    def limit(self, name: str) -> Any:
        return next((getattr(one, name) for one in self.metadata if hasattr(one, name)), None)


def shapes_of(model: type[BaseModel]) -> dict[str, Shape]:
    return {name: Shape.of(info.annotation, info.metadata) for name, info in model.model_fields.items()}


def padded(values: Sequence[Any] | None, length: int, blank: Any) -> list[Any]:
    return [*(values or ()), *[blank] * (length - len(values or ()))]


class Layout:
    """The middle of the table and a group for each seat."""

    def __init__(self, variant: Variant, names: Sequence[str], parts: dict[str, Any]) -> None:
        self._variant, self._names, self._parts = variant, names, parts
        self.middle, self.seats = Group(""), [Group(name) for name in names]
        if variant.definition.position is PlainPosition:
            self._lay_plainly()
        else:
            self._lay_fields()
        for group in (self.middle, *self.seats):
            _say_where(group, group.label)
        self.slots = {slot.key: slot for group in (self.middle, *self.seats) for slot in group.slots()}

    def _lay_fields(self) -> None:
        model, parts = self._variant.definition.position, self._parts
        for name, shape in shapes_of(model).items():
            if shape.part.when and not shape.part.when(self._variant.options):
                continue
            info, write = model.model_fields[name], partial(parts.__setitem__, name)
            value, label = parts.get(name, _default(info)), _label(name, info)
            if shape.lists_seats:
                for seat, group in enumerate(self.seats):
                    enlist = partial(_enlist, write, value, seat)
                    group.items.append(Slot(f"{name}.{seat}", label, "flag", seat in value, enlist))
            elif shape.item and shape.is_by_seat:
                values = padded(value, len(self.seats), shape.item.blank)
                for seat, group in enumerate(self.seats):
                    key, entry = f"{name}.{seat}", partial(_write_entry, write, values, seat)
                    if shape.part.among:
                        group.items += self._ties(key, shape.part, values[seat], entry, seat)
                    elif shape.item.is_model:
                        group.items += self._fields(key, shape.item.type, values[seat], entry)
                    else:
                        group.items += self._items(key, label, shape.item, values[seat], entry)
            else:
                self.middle.items += self._items(name, label, shape, value, write, info.description or "")

    def _fields(
        self, key: str, model: type[BaseModel], values: dict[str, Any], write: Write
    ) -> Iterator[Slot | Group]:
        for name, shape in shapes_of(model).items():
            info, entry = model.model_fields[name], partial(_write_field, write, values, name)
            yield from self._items(
                f"{key}.{name}", _label(name, info), shape, values.get(name, _default(info)), entry
            )

    def _items(
        self, key: str, label: str, shape: Shape, value: Any, write: Write, help: str = ""
    ) -> Iterator[Slot | Group]:
        part, item = shape.part, shape.item
        slot = partial(Slot, part=part, help=help, is_optional=shape.is_optional)
        span = {"least": shape.limit("ge"), "most": shape.limit("le")}
        if part.each:
            labels = list(part.each(self._variant.options))
            values = padded(value if isinstance(value, list) else [value], len(labels), 0)
            for index, amount in enumerate(values):
                words = labels[index] if index < len(labels) else "spoilt"
                if index < len(labels) or amount:
                    entry = partial(_write_amount, write, values, index)
                    yield slot(f"{key}.{index}", f"{label}, {words}", "counter", amount, entry, **span)
        elif shape.is_model:
            yield Group(
                label,
                list(self._fields(key, shape.type, value or {}, write)),
                part,
                part.unset * (value is None),
            )
        elif item and item.is_model:
            values = padded(value, shape.limit("max_length") or len(value or ()) + 1, {})
            for index, values_at in enumerate(values):
                entry = partial(_write_entry, write, padded(value, index + 1, {}), index)
                fields = list(self._fields(f"{key}.{index}", item.type, values_at, entry))
                remark = part.unset * (value is None and index == 0)
                yield Group(
                    f"{label} {index + 1}", fields, part, remark, is_blank=not any(values_at.values())
                )
        elif item and item.type is str:
            yield slot(key, label, "cards", value, write, most=shape.limit("max_length"))
        elif shape.type is str:
            yield slot(key, label, "card" if part.holds else "text", value, write)
        elif shape.type is bool:
            yield slot(key, label, "flag", value, write)
        elif part.seats:
            choices = {str(seat): (seat, name) for seat, name in enumerate(self._names)}
            yield slot(key, label, "choice", value, write, choices={"": (None, "nobody")} | choices)
        elif get_origin(shape.type) is Literal:
            choices = {
                str(choice): (choice, str(choice).replace("_", " ")) for choice in get_args(shape.type)
            }
            usual = {"": (None, part.unset or "usual")} if shape.is_optional else {}
            yield slot(key, label, "choice", value, write, choices=usual | choices)
        elif shape.type in (int, float):
            yield slot(key, label, "counter", value, write, is_whole=shape.type is int, **span)

    def _ties(self, key: str, part: Part, ties: dict[str, str], write: Write, seat: int) -> Iterator[Slot]:
        cards = padded(self._parts.get(part.among), seat + 1, [])[seat]
        rows = self._variant.deck.by_name
        for name in dict.fromkeys([*cards, *ties]):
            if name in ties or (name in rows and (part.holds is None or part.holds(rows[name]))):
                hosts = {
                    host: (host, host) for host in (*cards, ties.get(name, "")) if host not in (name, "")
                }
                tie = partial(_write_tie, write, ties, name)
                choices = {"": ("", "nothing")} | hosts
                yield Slot(
                    f"{key}.{name}",
                    f"{name} is attached to",
                    "choice",
                    ties.get(name, ""),
                    tie,
                    choices=choices,
                )

    def _lay_plainly(self) -> None:
        bare, stock, parts = bare_table(self._variant), stock_name(self._variant), self._parts
        zones, counters = parts.setdefault("zones", {}), parts.setdefault("counters", {})
        for name, zone in named_zones(bare).items():
            group = self.middle if zone.owner is None else self.seats[zone.owner]
            label = _words(name if zone.owner is None else name.partition(" ")[2])
            if name == stock:
                slot = Slot(
                    "top", f"Top of the {name}", "cards", parts.get("top"), partial(parts.__setitem__, "top")
                )
            else:
                cards = zones.get(name, names_in(bare, zone))
                slot = Slot(f"zones.{name}", label, "cards", cards, partial(zones.__setitem__, name))
            group.items.append(slot)
        for name, usual in counters_of(bare).items():
            value, write = counters.get(name, usual), partial(counters.__setitem__, name)
            if not isinstance(usual, list):
                self.middle.items.append(_counter(f"counters.{name}", name, value, usual, write))
                continue
            values = [*value, *usual[len(value) :]] if isinstance(value, list) else usual
            for seat, group in enumerate(self.seats):
                entry = partial(_write_entry, write, values, seat)
                group.items.append(
                    _counter(f"counters.{name}.{seat}", name, values[seat], usual[seat], entry)
                )


def _counter(key: str, name: str, value: Any, usual: Any, write: Write) -> Slot:
    kind: Any = "flag" if isinstance(usual, bool) else "counter"
    return Slot(key, _words(name), kind, value, write, is_whole=not isinstance(usual, float))


def _say_where(group: Group, where: str) -> None:
    for item in group.items:
        if isinstance(item, Group):
            _say_where(item, f"{where}, {item.label.lower()}" if where else item.label)
        else:
            item.where = where


def _default(info: FieldInfo) -> Any:
    if info.is_required():
        return Shape.of(info.annotation, info.metadata).blank
    default = info.get_default(call_default_factory=True)
    return default.model_dump(mode="json") if isinstance(default, BaseModel) else default


def _label(name: str, info: FieldInfo) -> str:
    return info.title or _words(name)


def _words(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _write_field(write: Write, values: dict[str, Any], name: str, value: Any) -> None:
    write(values | {name: value})


def _write_entry(write: Write, values: list[Any], index: int, value: Any) -> None:
    write([*values[:index], value, *values[index + 1 :]])


def _write_amount(write: Write, values: list[Any], index: int, value: Any) -> None:
    amounts = [*values[:index], value, *values[index + 1 :]]
    while len(amounts) > 1 and not amounts[-1]:
        amounts.pop()
    write(amounts if len(amounts) > 1 else amounts[0])


def _write_tie(write: Write, ties: dict[str, str], name: str, host: str) -> None:
    write({guest: its for guest, its in (ties | {name: host}).items() if its})


def _enlist(write: Write, seats: Sequence[int], seat: int, is_listed: bool) -> None:
    write(sorted({*seats, seat} if is_listed else set(seats) - {seat}))
