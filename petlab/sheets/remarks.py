"""What the reader has to say about a sheet, and where in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from petlab.engine import DeckError
from petlab.engine.words import counted, listed
from petlab.sheets.limits import MAX_FAULTS


def column_letter(index: int) -> str:
    """
    >>> column_letter(0), column_letter(27)
    ('A', 'AB')
    """
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


def fault_words(message: str) -> str:
    """A validator's message as a sentence."""
    reason = message.removeprefix("Value error, ").rstrip(".")
    return f"{reason[:1].upper()}{reason[1:]}."


def some(things: Sequence[str], most: int) -> str:
    """
    >>> some(["A", "B", "C", "D"], 3)
    'A, B and 2 more'
    """
    return listed(things if len(things) <= most else [*things[: most - 1], f"{len(things) - most + 1} more"])


class Remark(NamedTuple):
    """A fault or a note. Rows count from 1, as in a spreadsheet; row 0 is the tab as a whole."""

    words: str
    tab: str = ""
    row: int = 0
    column: str = ""
    card: str = ""

    def __str__(self) -> str:
        row = f"row {self.row}" + (f" ({self.card})" if self.card else "")
        parts = (self.tab, row if self.row else self.card, self.column and f"column {self.column}")
        place = ", ".join(filter(None, parts))
        return f"{place}: {self.words}" if place else self.words


class SheetError(DeckError):
    """A sheet with faults. `faults` has each of them, and the message lists them all."""

    def __init__(self, faults: Sequence[Remark]) -> None:
        super().__init__(faults)
        self.faults = tuple(faults)

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return str(self.faults[0])
        heading = f"The sheet has {counted(len(self.faults), 'fault')}:"
        return "\n".join([heading, *(f"  {fault}" for fault in self.faults)])


class TabsToChoose(SheetError):
    """Several tabs hold cards, and only their author knows whether they are one deck."""

    def __init__(self, tabs: Sequence[str], sheet: str) -> None:
        self.tabs = list(tabs)
        flags = " ".join(f'--tab "{tab}"' for tab in tabs)
        words = (
            f"{listed(map(repr, tabs))} could each hold the {sheet}. Name the ones to read, and they are "
            f"joined: load_deck(..., tabs={self.tabs}) in Python, or {flags} on the command line."
        )
        super().__init__([Remark(words)])
        self.args = (self.tabs, sheet)


class SheetWarning(UserWarning):
    """A sheet that loads, but with something ignored or assumed."""


@dataclass
class Findings:
    """What reading has found so far, over all tabs. `cautions` are the notes that may change the game."""

    faults: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    cautions: list[Remark] = field(default_factory=list)
    first_seen: dict[str, str] = field(default_factory=dict)

    def fault(self, fault: Remark) -> None:
        if len(self.faults) == MAX_FAULTS:
            raise SheetError([*self.faults, Remark(f"Reading stopped after {MAX_FAULTS} faults.")])
        self.faults.append(fault)
