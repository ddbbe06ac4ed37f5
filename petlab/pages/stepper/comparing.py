"""Two branches side by side, at the same point of their turns, with what differs marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from petlab.analysis.answers import FRAMES
from petlab.display.scene import Scene
from petlab.engine import Eye, Supply, Token, View
from petlab.engine.components import Component
from petlab.engine.positions import named_components, named_zones
from petlab.engine.spaces import Spaces
from petlab.engine.timeline import Timeline
from petlab.engine.words import counted
from petlab.pages.stepper.reader import BranchReader

MAX_EVENTS = 40


class Side(NamedTuple):
    label: str
    view: View
    scene: Scene
    events: list[tuple[Any, bool]]  # since the two parted, each with whether it happens on this side alone


class Difference(NamedTuple):
    """What one side has and the other has not."""

    where: str
    left: str
    right: str


def compared(left: BranchReader, index: int, right: BranchReader) -> tuple[list[Side], list[Difference]]:
    fork = left.timeline.frame_after(left.place.shared(left.branch, right.branch))
    indexes = index, index if index <= fork else counterpart(left.timeline, index, right.timeline)
    readers = left, right
    views = [reader.timeline.view(at, reader.seat) for reader, at in zip(readers, indexes, strict=True)]
    since = [view.events[left.latest(fork) + 1 :] for view in views]
    spots = [Scene(view).spots for view in views]
    sides = []
    for side, other in ((0, 1), (1, 0)):
        texts = {event.text for event in since[other]}
        events = [(event, event.text not in texts) for event in since[side][-MAX_EVENTS:]]
        label = f"{readers[side].branch + 1}. {left.label(readers[side].branch, index)}"
        sides.append(Side(label, views[side], Scene(views[side], spots[other]), events))
    tables = [_table(*both) for both in zip(readers, indexes, views, strict=True)]
    differences = []
    for where in tables[0] | tables[1]:
        mine, theirs = (table.get(where, Counter()) for table in tables)
        if mine != theirs:
            differences.append(Difference(where, _in_words(mine - theirs), _in_words(theirs - mine)))
    return sides, differences


def counterpart(timeline: Timeline, index: int, other: Timeline) -> int:
    """The other's frame as far into the same turn or phase. The end of one stands beside the other's end."""
    mine, theirs = _chapters(timeline), _chapters(other)
    same = [frame for frame, chapter in enumerate(theirs) if chapter == mine[index]]
    if not same:
        return len(theirs) - 1
    is_last = mine[index + 1 : index + 2] != [mine[index]]
    is_first = index == mine.index(mine[index])
    return same[-1] if is_last and not is_first else same[min(index - mine.index(mine[index]), len(same) - 1)]


def end_of_chapter(timeline: Timeline, index: int) -> int:
    """The last frame of the turn or phase that holds this one."""
    chapters = _chapters(timeline)
    return index + chapters[index:].count(chapters[index]) - 1


def _chapters(timeline: Timeline) -> list[int]:
    return list(
        accumulate(int(bool(frame.event and frame.event.kind in FRAMES)) for frame in timeline.frames)
    )


def _table(reader: BranchReader, index: int, view: View) -> dict[str, Counter[str]]:
    """What the seat sees in each zone, and the game's own line on each seat."""
    state, table = reader.timeline.frames[index].state, {}
    eye, summary = Eye(state, reader.seat), view.variant.definition.summary
    for seat, line in enumerate(summary(view) if summary else ()):
        table[view.names[seat]] = Counter(line.split("; "))
    for name, zone in named_zones(state).items():
        if zone.layout != "pile":
            owned = name if zone.owner is None else view.names[zone.owner] + name[1:]
            table[owned] = Counter(face.name or "" for face in eye.faces(zone))
    for name, component in named_components(state).items():
        table[name] = Counter(_held_by(component, view.names))
    return table


def _held_by(component: Component, names: Sequence[str]) -> Iterator[str]:
    def whose(token: Token) -> str:
        return str(token) if token.owner is None else f"{names[token.owner]}'s {token}"

    if isinstance(component, Spaces):
        yield from (
            f"{whose(token)} on {space}" for space, stack in component.tokens.items() for token in stack
        )
    elif isinstance(component, Supply):
        yield from map(whose, component)
    else:
        yield ", ".join(str(value or 0) for value in component.contents().get("values", ()))


def _in_words(cards: Counter[str]) -> str:
    return ", ".join(
        counted(count, "hidden card") if not name else name if count == 1 else f"{count} of {name}"
        for name, count in cards.items()
    )
