"""What the editor lays on its table: a slot for each thing that can be set, in groups by seat."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from petlab.engine import Part

Write = Callable[[Any], None]


@dataclass
class Slot:
    """One thing to set. `write` puts a new value into the position."""

    key: str
    label: str
    kind: Literal["cards", "card", "counter", "flag", "choice", "text", "space"]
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
    cell: tuple[int, int] | None = None  # of a space on a grid: its row and column, from 1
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
    columns: int = 0  # of a grid
    kind = "group"

    def slots(self) -> Iterator[Slot]:
        for item in self.items:
            yield from item.slots() if isinstance(item, Group) else (item,)


class Layout:
    """The middle of the table, and a group for each seat."""

    def __init__(self, names: Sequence[str]) -> None:
        self.middle, self.seats = Group(""), [Group(name) for name in names]

    def place_of(self, owner: int | None) -> Group:
        return self.middle if owner is None else self.seats[owner]

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """Every slot by its key, once all are laid."""
        for group in (self.middle, *self.seats):
            _say_where(group, group.label)
        return {slot.key: slot for group in (self.middle, *self.seats) for slot in group.slots()}


def _say_where(group: Group, where: str) -> None:
    for item in group.items:
        if isinstance(item, Group):
            _say_where(item, f"{where}, {item.label.lower()}" if where else item.label)
        else:
            item.where = where


def padded(values: Sequence[Any] | None, length: int, blank: Any) -> list[Any]:
    return [*(values or ()), *[blank] * (length - len(values or ()))]


def in_words(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def write_field(write: Write, values: dict[str, Any], name: str, value: Any) -> None:
    write(values | {name: value})


def write_entry(write: Write, values: list[Any], index: int, value: Any) -> None:
    write([*values[:index], value, *values[index + 1 :]])
