"""Lays a game's own position out for the editor, from its fields' types and `Part`s."""

from collections.abc import Iterator, Sequence
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from petlab.engine import Part
from petlab.engine.variant import Variant
from petlab.pages.stepper.slots import Group, Layout, Slot, Write, in_words, padded, write_entry, write_field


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


class FieldSlots:
    """Fills a layout from the fields of a game's own position."""

    def __init__(self, layout: Layout, variant: Variant, parts: dict[str, Any]) -> None:
        self.middle, self.seats, self._variant, self._parts = layout.middle, layout.seats, variant, parts

    def lay(self) -> None:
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
                    key, entry = f"{name}.{seat}", partial(write_entry, write, values, seat)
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
            info, entry = model.model_fields[name], partial(write_field, write, values, name)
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
                entry = partial(write_entry, write, padded(value, index + 1, {}), index)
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
            choices = {
                str(seat): (seat, name) for seat, name in enumerate(group.label for group in self.seats)
            }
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


def _default(info: FieldInfo) -> Any:
    if info.is_required():
        return Shape.of(info.annotation, info.metadata).blank
    default = info.get_default(call_default_factory=True)
    return default.model_dump(mode="json") if isinstance(default, BaseModel) else default


def _label(name: str, info: FieldInfo) -> str:
    return info.title or in_words(name)


def _write_amount(write: Write, values: list[Any], index: int, value: Any) -> None:
    amounts = [*values[:index], value, *values[index + 1 :]]
    while len(amounts) > 1 and not amounts[-1]:
        amounts.pop()
    write(amounts if len(amounts) > 1 else amounts[0])


def _write_tie(write: Write, ties: dict[str, str], name: str, host: str) -> None:
    write({guest: its for guest, its in (ties | {name: host}).items() if its})


def _enlist(write: Write, seats: Sequence[int], seat: int, is_listed: bool) -> None:
    write(sorted({*seats, seat} if is_listed else set(seats) - {seat}))


def applying(variant: Variant, parts: dict[str, Any]) -> dict[str, Any]:
    """The parts that apply to these seats and options. A draft keeps the rest, in case those come back."""
    found, players, has_seats = {}, variant.players, False
    for name, shape in shapes_of(variant.definition.position).items():
        if shape.part.when and not shape.part.when(variant.options):
            continue
        if shape.item and shape.is_by_seat:
            values = padded(parts.get(name), players, shape.item.blank)[:players]
            # The first such part is given even if blank: seats that are not described may be dealt cards.
            if not has_seats or any(value != shape.item.blank for value in values):
                found[name] = values
            has_seats = True
        elif name in parts:
            found[name] = (
                [seat for seat in parts[name] if seat < players] if shape.lists_seats else parts[name]
            )
    return found
