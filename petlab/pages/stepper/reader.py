"""One branch as one seat reads it: what the live page and the shared file say of each step."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from petlab.analysis.branches import Branches, Note
from petlab.analysis.reactions import chain_of, chains, notable_chains, timeline_graph
from petlab.display.graphs import chain_rows, depths_of
from petlab.engine.events import SeenEvent
from petlab.engine.playout import Redeal
from petlab.engine.views import ALL, Seat
from petlab.engine.words import counted
from petlab.pages.stepper.discretion import Discretion


class ChainRow(NamedTuple):
    text: str
    role: str
    seat: int | None
    rule: str
    depth: int
    event: int
    is_event: bool  # and not a card that did not answer it
    frame: int


class BranchReader:
    """It keeps what is slow. In a seat's view, nothing that it says tells of a later step."""

    def __init__(self, place: Branches, branch: int, seat: Seat) -> None:
        self.place, self.branch, self.seat = place, branch, seat
        self.timeline = place.branches[branch].timeline
        self.game = self.timeline.game
        self.events = self.timeline.seen(seat)
        self._discretion = Discretion(self.timeline, seat)
        self._rows: dict[int, list[ChainRow]] = {}

    @cached_property
    def graph(self) -> nx.DiGraph:
        return timeline_graph(self.timeline, self.seat)

    @cached_property
    def frames(self) -> list[int]:
        """The frame that shows each event."""
        timeline = self.timeline
        return [timeline.stop_of(timeline.frame_of(event.id, self.seat), self.seat) for event in self.events]

    @cached_property
    def marks(self) -> list[tuple[int, str]]:
        """The frames where turns begin and where cards react."""
        return [
            (self.frames[event], "reaction" if node["reaction"] else "turn")
            for event, node in self.graph.nodes(data=True)
            if node["reaction"] or node["kind"] == "turn"
        ]

    def latest(self, index: int) -> int:
        """The id of the last event by that frame, or -1."""
        return bisect_left(self.frames, self.timeline.stop_of(index, self.seat) + 1) - 1

    def horizon(self, index: int) -> int:
        """The id of the last event that may be spoken of at that frame."""
        return len(self.events) - 1 if self.seat == ALL else self.latest(index)

    def news(self, index: int) -> SeenEvent | None:
        """The event that this frame shows, if it shows one."""
        latest = self.latest(index)
        is_new = latest >= 0 and self.frames[latest] == self.timeline.stop_of(index, self.seat)
        return self.events[latest] if is_new else None

    def move(self, step: int, words: str = "{move}") -> str:
        """A move of the record in words, if the seat that is looking made it."""
        steps = self.place.branches[self.branch].steps
        if (
            not 0 <= step < len(steps)
            or isinstance(made := steps[step], Redeal)
            or self.seat not in (made[0], ALL)
        ):
            return ""
        return words.format(name=self.game.names[made[0]], move=made[1].label(self.game.names))

    def chosen(self, index: int) -> str:
        """The seat's latest move by that frame, as a sentence."""
        earlier = reversed(range(self.timeline.frames[index].steps))
        return next(filter(None, (self.move(step, "{name} chose: {move}.") for step in earlier)), "")

    # Chains

    def chains(self, index: int) -> dict[int, str]:
        """The chains worth a look, by the id of their first event."""
        horizon, labels, nodes = self.horizon(index), {}, self.graph.nodes
        for first, (events, label) in self._notable.items():
            if events[-1] <= horizon:
                labels[first] = label
            elif first <= horizon:
                labels[first] = (
                    f"{self.game.definition.turn_name} {nodes[first]['turn']}: {nodes[first]['text']}"
                )
        return labels

    def chain_at(self, index: int) -> int | None:
        """The chain under way; or the last that was, or else the first to come."""
        now = self.latest(index)
        own: int | None = self.graph.nodes[now]["chain"] if now >= 0 else None
        if own in self._chains:
            return own
        earlier = self._chains[: bisect_left(self._chains, now + 1)]
        return earlier[-1] if earlier else next(iter(self.chains(index)), None)

    def rows(self, index: int) -> list[ChainRow]:
        """The rows of the chain at that frame."""
        if (first := self.chain_at(index)) is None:
            return []
        if first not in self._rows:
            rows = list(chain_rows(chain_of(self.graph, first)))
            depths = depths_of(rows)
            self._rows[first] = [
                ChainRow(
                    row.text,
                    row.role,
                    row.seat,
                    row.rule,
                    depths[row.key],
                    row.click,
                    row.key == row.click,
                    self.frames[row.click],
                )
                for row in rows
            ]
        horizon = self.horizon(index)
        return [row for row in self._rows[first] if row.event <= horizon]

    @cached_property
    def _chains(self) -> list[int]:
        return sorted(chains(self.graph))

    @cached_property
    def _notable(self) -> dict[int, tuple[list[int], str]]:
        definition, nodes, found = self.game.definition, self.graph.nodes, {}
        for first, events in notable_chains(self.graph, definition.upsets).items():
            reactions = sum(nodes[event]["reaction"] for event in events)
            size = counted(reactions, "reaction") if reactions else counted(len(events), "event")
            upsets = [event for event in events if nodes[event]["kind"] in definition.upsets]
            gist = nodes[upsets[-1] if upsets else first]["text"]
            found[first] = events, f"{definition.turn_name} {nodes[first]['turn']}: {gist[:70]} ({size})"
        return found

    def search(self, index: int, words: str, seat: int | None, rule: str) -> list[SeenEvent]:
        """The events whose text or rule has all those words, of that seat, under that rule."""
        wanted, rulebook = words.casefold().split(), self.game.definition.rulebook
        found = [
            event
            for event in self.events[: self.horizon(index) + 1]
            if seat in (None, event.seat) and rule in ("", event.rule)
        ]
        # A card's name is looked for in what happened first, as many a rule mentions it in passing.
        return [event for event in found if all(word in event.text.casefold() for word in wanted)] or [
            event
            for event in found
            if all(
                word in f"{event.text} {event.rule} {rulebook[event.rule].text}".casefold() for word in wanted
            )
        ]

    # What readers wrote

    def notes(self) -> list[Note]:
        """The notes that the seat may read, each at its stop."""
        return [
            note._replace(frame=self.timeline.stop_of(note.frame, self.seat))
            for note in self.place.notes(self.branch)
            if note.stored.written_as == self.seat
            or (
                self._discretion.has_seen(note.stored.text, self.timeline.stop_of(note.frame, self.seat))
                and not self._discretion.might_betray(note.stored.text, note.frame)
            )
        ]

    def notes_so_far(self, index: int) -> list[Note]:
        stop = self.timeline.stop_of(index, self.seat)
        return [note for note in self.notes() if self.seat == ALL or note.frame <= stop]

    def name(self, branch: int, index: int) -> str:
        """The name that someone gave a branch, unless it names a card that is hidden from the seat here."""
        named = self.place.branches[branch]
        return named.name if named.named_as == self.seat or self._may_say(named.name, branch, index) else ""

    def label(self, branch: int, index: int) -> str:
        """A branch's name, or else where and how it leaves the others."""
        if name := self.name(branch, index):
            return name
        if (other := self.place.nearest(branch)) is None:
            return "as played"
        steps, fork = self.place.branches[branch].steps, self.place.shared(branch, other)
        words = ""
        if fork < len(steps) and not isinstance(step := steps[fork], Redeal):
            words = (
                step[1].label(self.game.names)
                if self.seat in (step[0], ALL)
                else self._seen_apart(branch, other)
            )
        if not self._may_say(words, branch, index):
            words = ""
        if branch == 0:
            return f"as played: {words}" if words else "as played"
        turn = f"{self.game.definition.turn_name.lower()} {self._fork_turn(branch, fork)}"
        return f"{turn}: {words or 'another way'}"

    def forks(self, index: int) -> list[int]:
        """The other branches that leave this one at that frame."""
        stop, timeline = self.timeline.stop_of(index, self.seat), self.timeline
        return [
            other
            for other in range(len(self.place.branches))
            if other != self.branch
            and timeline.stop_of(timeline.frame_after(self.place.shared(self.branch, other)), self.seat)
            == stop
        ]

    def _fork_turn(self, branch: int, fork: int) -> int:
        # Making another branch's timeline is slow, and this one will do as far as the two are the same.
        timeline = (
            self.timeline
            if fork <= self.place.shared(self.branch, branch)
            else self.place.branches[branch].timeline
        )
        return timeline.frames[timeline.frame_after(fork)].state.turn

    def _seen_apart(self, branch: int, other: int) -> str:
        """The first event of a branch that the seat can tell from the other's."""
        mine, theirs = (self.place.branches[number].timeline.seen(self.seat) for number in (branch, other))
        texts = [event.text for event in theirs]
        return next((event.text for event in mine if texts[event.id : event.id + 1] != [event.text]), "")

    def _may_say(self, words: str, branch: int, index: int) -> bool:
        if self.seat == ALL or not words:
            return True
        other = self.place.nearest(self.branch) if branch == self.branch else branch
        fork = index if other is None else self.timeline.frame_after(self.place.shared(self.branch, other))
        return self._discretion.has_seen(words, index) and not self._discretion.might_betray(words, fork)
