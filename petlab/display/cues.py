"""How an event looks and sounds at a table, beyond the pieces that it moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from petlab.engine import View
from petlab.engine.events import SeenEvent


class Cue(NamedTuple):
    """`source` and `target` are the keys of spots, or "seat:1" for a seat's nameplate."""

    look: str = ""  # an arrow that is an "attack", a "gift" or stopped by a "block"; or a "hatch"
    source: str = ""
    target: str = ""
    sound: str = ""  # one of those in pages/table/sounds.js


def usual_cue(view: View) -> Cue:
    """An event with a `rival` is an attack on them, and one of the kind "block" stops its cause."""
    if not view.events:
        return Cue()
    event = view.events[-1]
    if event.kind == "end":
        return Cue(sound="win")
    if event.seat is None or event.kind == "turn":
        return Cue()
    here, rival = f"seat:{event.seat}", event.data.get("rival")
    if event.kind == "block":
        others = [cause.seat for cause in causes(view.events, event) if cause.seat not in (None, event.seat)]
        return Cue("block", f"seat:{others[0]}" if others else here, here, "block")
    if isinstance(rival, int) and rival != event.seat:
        return Cue("attack", here, f"seat:{rival}", "attack")
    return Cue("hatch", here, sound="hatch") if event.kind == "hatch" else Cue(source=here, sound="card")


def causes(events: Sequence[SeenEvent], event: SeenEvent) -> Iterator[SeenEvent]:
    """What led to an event, nearest first."""
    while event.cause is not None:
        event = events[event.cause]
        yield event
