"""A place in a game's past, the other ways that it could have gone on, and a reader's notes on them."""

from functools import cached_property
from typing import NamedTuple, Self

from petlab.engine import GameDefinition, Move, View
from petlab.engine.errors import IllegalMove, PetlabError, SaveError, shorten, whole
from petlab.engine.game import Game
from petlab.engine.playout import shared_start
from petlab.engine.record import (
    EXTENDED_FORMAT,
    FORMAT,
    MAX_BRANCH_NAME,
    MAX_BRANCHES,
    MAX_NOTE,
    Record,
    StoredBranch,
    StoredNote,
    to_record,
)
from petlab.engine.replay import from_record
from petlab.engine.timeline import Frame, Timeline
from petlab.engine.views import ALL, Seat


class Branch:
    """One way that the game went. A name, like a note, remembers whose view it was written in."""

    def __init__(self, game: Game, about: StoredBranch | None = None) -> None:
        about = about or StoredBranch()
        self.game, self.steps = game, game.steps
        self.name, self.named_as, self.notes = about.name, about.named_as, list(about.notes)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.game)

    @cached_property
    def record(self) -> Record:
        return to_record(self.game)

    @property
    def about(self) -> StoredBranch:
        return StoredBranch(name=self.name, named_as=self.named_as, notes=self.notes)


class Note(NamedTuple):
    """A note as one branch shows it. Branches share the notes on the steps that they share."""

    frame: int
    stored: StoredNote
    holder: Branch


class Branches:
    """Holds every branch, and a bookmark in one of them. The game that it is given never changes."""

    def __init__(self, game: Game) -> None:
        self.branches = [Branch(game.copy())]
        self.branch = 0
        self.index = self.timeline.frame_after(0)

    @classmethod
    def from_record(cls, record: Record, definition: GameDefinition) -> Self:
        """Open a saved game with its branches and notes, at the start of the branch that was shown."""
        stored = record.branches or [StoredBranch(shown=True)]
        if sum(branch.shown for branch in stored) != 1:
            raise SaveError("The saved game is damaged: exactly one of its branches must be the shown one.")
        place = cls.__new__(cls)
        place.branches = []
        for branch in stored:
            own = {} if branch.shown else {"moves": branch.moves, "transcript": branch.transcript}
            alone = record.model_copy(update={"format": FORMAT, "branches": [], **own})
            place.branches.append(Branch(from_record(alone, definition), branch))
        place.branch = [branch.shown for branch in stored].index(True)
        place.index = place.timeline.frame_after(0)
        return place

    def to_record(self) -> Record:
        """The shown branch as a saved game, which carries the others. With no more to keep, it is plain."""
        shown = self.branches[self.branch]
        if len(self.branches) == 1 and not (shown.name or shown.notes):
            return shown.record
        stored = [
            branch.about.model_copy(
                update={"shown": True}
                if branch is shown
                else {"moves": branch.record.moves, "transcript": branch.record.transcript}
            )
            for branch in self.branches
        ]
        return shown.record.model_copy(update={"format": EXTENDED_FORMAT, "branches": stored})

    @property
    def timeline(self) -> Timeline:
        return self.branches[self.branch].timeline

    @property
    def frame(self) -> Frame:
        return self.timeline.frames[self.index]

    @property
    def last(self) -> int:
        return len(self.timeline.frames) - 1

    def game(self) -> Game:
        """The game at the bookmark, or at the next decision if the bookmark is between two."""
        return self.timeline.game.at(self.frame.steps)

    def view(self, seat: Seat) -> View:
        return self.timeline.view(self.index, seat)

    # Moving the bookmark

    def step(self, by: str, way: int, seat: Seat = ALL) -> None:
        self.index = self.timeline.next_stop(self.index, seat, by, way)

    def go_to_event(self, event: int, seat: Seat) -> None:
        self.index = self.timeline.frame_of(
            whole(event, "The event", 0, len(self.timeline.seen(seat)) - 1), seat
        )

    def go_to_move(self, steps: int) -> None:
        self.index = self.timeline.frame_after(whole(steps, "The move", 0, len(self.timeline.game.steps)))

    def switch(self, branch: int) -> None:
        """Go to another branch, at the last decision that the two share."""
        before = self.timeline.game.steps[: self.frame.steps]
        self.branch = self.checked(branch)
        self.go_to_move(shared_start(before, self.timeline.game.steps))

    # Branching

    def checked(self, branch: object) -> int:
        return whole(branch, "The branch", 0, len(self.branches) - 1)

    def shared(self, one: int, other: int) -> int:
        """How many moves two branches begin with in common."""
        return shared_start(self.branches[one].steps, self.branches[other].steps)

    def nearest(self, branch: int) -> int | None:
        """The branch that this one left, or for the first, the one that left it first."""
        if branch == 0:
            return min(range(1, len(self.branches)), key=lambda other: self.shared(0, other), default=None)
        return max(range(branch), key=lambda other: self.shared(branch, other))

    def play(self, move: Move | str, seat: int | None = None) -> None:
        if not self.frame.at_rest:
            raise IllegalMove("Nobody decides at this step. Go on to the next decision.")
        game = self.game()
        game.play(move, seat=seat)
        self.follow(game)

    def follow(self, game: Game) -> None:
        """Go to the end of a game that went on from the bookmark, on a new branch if none holds it."""
        steps, shown = game.steps, self.branches[self.branch]
        holders = [
            number
            for number in (self.branch, *range(len(self.branches)))
            if self.branches[number].steps[: len(steps)] == steps
        ]
        if holders:
            self.branch = holders[0]
        elif self.frame.steps == len(shown.steps) and not shown.game.divergence:
            self.branches[self.branch] = Branch(game, shown.about)
        elif len(self.branches) == MAX_BRANCHES:
            raise PetlabError(f"A game may have {MAX_BRANCHES} branches. Remove one under Notes first.")
        else:
            self.branches.append(Branch(game))
            self.branch = len(self.branches) - 1
        self.go_to_move(len(steps))

    def remove(self) -> None:
        """Drop the shown branch. Its notes on steps that another branch has too stay with that one."""
        gone, others = self.branch, [number for number in range(len(self.branches)) if number != self.branch]
        if not others:
            raise PetlabError("The only branch cannot be removed.")
        heir = max(others, key=lambda other: self.shared(gone, other))
        kept = [note for note in self.branches[gone].notes if note.moves <= self.shared(gone, heir)]
        self.branches[heir].notes += kept
        self.switch(heir)
        del self.branches[gone]
        self.branch -= heir > gone

    # Names and notes

    def rename(self, name: str, seat: Seat) -> None:
        branch = self.branches[self.branch]
        branch.name = " ".join(_checked_text(name, "A branch's name", MAX_BRANCH_NAME).split())
        branch.named_as = seat if branch.name else ALL

    def notes(self, branch: int) -> list[Note]:
        """Every note on that branch's steps, in their order."""
        timeline = self.branches[branch].timeline
        found = [
            Note(timeline.frame_at(note.moves, note.events), note, holder)
            for other, holder in enumerate(self.branches)
            for note in holder.notes
            if other == branch or note.moves <= self.shared(branch, other)
        ]
        return sorted(found, key=lambda note: note.frame)

    def write_note(self, index: int, text: str, seat: Seat, old: Note | None) -> None:
        """Put a note on a frame, in place of `old`. No text just takes that one off."""
        text, frame = _checked_text(text, "A note", MAX_NOTE), self.timeline.frames[index]
        if old and old.stored.text == text:
            return
        if old:
            old.holder.notes.remove(old.stored)
        if text:
            note = StoredNote(moves=frame.steps, events=frame.events, text=text, written_as=seat)
            self.branches[self.branch].notes.append(note)


def _checked_text(text: object, what: str, most: int) -> str:
    if not isinstance(text, str):
        raise PetlabError(f"{what} is a text, not {shorten(text, 40)}.")
    clean = "\n".join(text.encode("utf-8", "replace").decode().strip().splitlines())
    if len(clean) > most:
        raise PetlabError(f"{what} may be {most:,} characters long at most.")
    return clean
