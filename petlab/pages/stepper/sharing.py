"""A game with its branches and notes as one HTML file, for someone who has no petlab."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from petlab.analysis.branches import Branches
from petlab.display.scene import Drawn, Scene
from petlab.display.templating import environment, render, style_sheets
from petlab.engine import View
from petlab.engine.views import ALL, Seat
from petlab.engine.words import counted
from petlab.pages.forms import Form
from petlab.pages.offline import offline_file
from petlab.pages.stepper.reader import BranchReader
from petlab.pages.window import Drawing


class Shared(NamedTuple):
    """The file's text, and what its sender should know of it."""

    html: str
    remarks: list[str]


def share(place: Branches, seat: Seat, all_branches: bool = True) -> Shared:
    """Only drawings go into the file, and they are made from the seat's views. It has no record or seed."""
    numbers = range(len(place.branches)) if all_branches else [place.branch]
    book = _Book([BranchReader(place, number, seat) for number in numbers])
    shown = book.readers[place.branch]
    first = book.start(place.branch)
    story = render("pages/stepper/story.html.j2", shown.game.definition, book=book, reader=shown, live=False)
    html = offline_file(f"{shown.game.definition.title}, step by step", book.drawings(), first, story)
    return Shared(html, list(_remarks(place, list(book.readers.values()))))


def _remarks(place: Branches, readers: Sequence[BranchReader]) -> Iterator[str]:
    seat, game = readers[0].seat, readers[0].game
    if any(reader.game.divergence for reader in readers):
        yield "Today's rules replay this game differently, so the file stops where they part."
    if seat == ALL:
        return
    who = "a spectator" if seat is None else game.names[seat]
    if len(readers) > 1:
        yield f"Each branch shows what {who} would have seen in it, such as a card that is played only there."
    notes = {note.stored for reader in readers for note in place.notes(reader.branch)}
    if left_out := len(notes - {note.stored for reader in readers for note in reader.notes()}):
        yield f"Left out, for naming a card that is hidden from {who}: {counted(left_out, 'note')}."
    named = [reader for reader in readers if place.branches[reader.branch].name]
    if unnamed := sum(not reader.name(reader.branch, len(reader.timeline.frames) - 1) for reader in named):
        names = counted(unnamed, "branch name")
        yield f"Left out, for naming a card that is hidden from {who}: {names}."


class _Book:
    """Numbers the screens: for each branch its steps, and then its whole story."""

    def __init__(self, readers: Sequence[BranchReader]) -> None:
        self.readers = {reader.branch: reader for reader in readers}
        self._screens: dict[tuple[int, int | None], int] = {}
        for reader in readers:
            for index in (*reader.timeline.stops(reader.seat), None):
                self._screens[reader.branch, index] = len(self._screens)
        options = readers[0].game.options
        form = Form(type(options))
        form.fill(**options.model_dump(exclude={"starting_seat"}))
        self.options = [form[name] for name in form.edited()]

    def screen(self, branch: int, index: int | None) -> int:
        """The screen that shows a frame, or with None the branch's story."""
        reader = self.readers[branch]
        return self._screens[branch, None if index is None else reader.timeline.stop_of(index, reader.seat)]

    def start(self, branch: int) -> int:
        """The screen of the first decision that the seat knows of."""
        reader = self.readers[branch]
        return self.screen(branch, next(iter(reader.timeline.stops(reader.seat, "decision")), 0))

    def crossing(self, reader: BranchReader, index: int, other: int) -> int:
        """The screen of another branch that is the same step, or else the last one that the two share."""
        fork = reader.timeline.frame_after(reader.place.shared(reader.branch, other))
        return self.screen(other, index if other == reader.branch else min(index, fork))

    def after_fork(self, reader: BranchReader, other: int) -> int:
        """The first screen of another branch after it has left this one."""
        timeline = self.readers[other].timeline
        fork = timeline.stop_of(timeline.frame_after(reader.place.shared(reader.branch, other)), reader.seat)
        return self.screen(other, timeline.next_stop(fork, reader.seat, "event", 1))

    def drawings(self) -> Iterator[Drawing]:
        boards: dict[tuple[int, int], Scene] = {}
        for reader in self.readers.values():
            definition = reader.game.definition
            css = style_sheets(definition, Path(__file__).parent)
            for html in self._steps(reader, boards):
                yield Drawing(html, css)
            yield Drawing(
                render("pages/stepper/story.html.j2", definition, book=self, reader=reader, live=True), css
            )

    def _steps(self, reader: BranchReader, boards: dict[tuple[int, int], Scene]) -> Iterator[str]:
        """What is the same as at the step before is not drawn again, nor a board that two branches share."""
        definition, timeline = reader.game.definition, reader.timeline
        room: Any = environment(definition).get_template("pages/stepper/room.html.j2").module
        notes, at = reader.notes(), cache(partial(self.screen, reader.branch))
        context = {
            "book": self,
            "reader": reader,
            "notes": notes,
            "at": at,
            "marks": room.marks(reader, notes, at),
        }
        shared = {other: reader.place.shared(reader.branch, other) for other in self.readers}
        drawn: dict[Hashable, Drawn] = {}
        scene, chains, rows = None, {}, {}
        for index in timeline.stops(reader.seat):
            view = timeline.view(index, reader.seat)
            board = next(other for other in shared if shared[other] >= timeline.frames[index].steps), index
            if scene and reader.news(index) is None and _is_the_same_choice(scene.view, view):
                boards.setdefault(board, scene)
            elif board not in boards:
                boards[board] = Scene(view, scene.spots if scene else None, drawn=drawn)
            scene, listed = boards[board], reader.chains(index)
            first, news = reader.chain_at(index), reader.news(index)
            if (list_key := (first in listed and first, *listed.values())) not in chains:
                chains[list_key] = room.chain_list(reader, index, "go", at)
            if (row_key := (reader.latest(index), news is None)) not in rows:
                rows[row_key] = room.chain(reader, index, "go", at)
            step = {
                "index": index,
                "view": view,
                "board": scene.html,
                "chain": chains[list_key] + rows[row_key],
            }
            yield render("pages/stepper/shared.html.j2", definition, **step, **context)


def _is_the_same_choice(before: View, now: View) -> bool:
    """Whether a seat is still putting one choice together. Drawing each half-made choice would take long."""
    one, other = before.decision, now.decision
    return bool(
        one and other and (one.seat, one.kind) == (other.seat, other.kind) and before.board == now.board
    )
