"""The log as a seat reads it: by turn, cut down to what concerns it, and as a recap."""

from collections.abc import Sequence
from typing import NamedTuple

from petlab.display.cues import causes
from petlab.engine import View
from petlab.engine.events import SeenEvent
from petlab.engine.game import Game
from petlab.engine.playout import Redeal


class Chapter(NamedTuple):
    """One turn of the log. The deal is turn 0, and has no opening."""

    turn: int
    opening: SeenEvent | None
    events: list[SeenEvent]


def concerns(event: SeenEvent, seat: object) -> bool:
    return event.kind == "end" or (seat is not None and seat in (event.seat, event.data.get("rival")))


def chapters(view: View, only_mine: bool = False) -> list[Chapter]:
    """The whole log, oldest first."""
    found = [Chapter(0, None, [])]
    for event in view.events:
        if event.kind == "turn":
            found.append(Chapter(len(found), event, []))
        elif not only_mine or concerns(event, view.seat):
            found[-1].events.append(event)
    return [chapter for chapter in found if chapter.events or (chapter.opening and not only_mine)]


def seen_at_last_move(game: Game, seat: int) -> int | None:
    """How many events the seat had seen when it last moved, or None if it has not moved yet."""
    moved = [nth for nth, step in enumerate(game.steps) if not isinstance(step, Redeal) and step[0] == seat]
    return len(game.at(moved[-1]).view(seat).events) if moved else None


def recap(view: View, since: int) -> list[SeenEvent]:
    """What others did to the seat from event `since` on, each time with the deed that began it."""
    kinds = view.variant.definition.recap_kinds
    listed: dict[int, SeenEvent] = {}
    for event in view.events[since:]:
        if event.kind == "turn" or not concerns(event, view.seat):
            continue
        deed = _rivals_deed(view.events, event, view.seat)
        if deed is not None and deed.id >= since:
            listed |= {deed.id: deed, event.id: event}
        elif event.kind in kinds:
            listed[event.id] = event
    return [listed[number] for number in sorted(listed)]


def _rivals_deed(events: Sequence[SeenEvent], event: SeenEvent, seat: object) -> SeenEvent | None:
    chain = (event, *causes(events, event))
    return next((link for link in chain if link.kind != "turn" and link.seat not in (None, seat)), None)
