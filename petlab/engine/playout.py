"""The game loop: runs the rules from one decision to the next."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from petlab.engine.decisions import PASS, Batch, Decision, Dialogue, Move, Steps
from petlab.engine.errors import PetlabError
from petlab.engine.redeal import redeal
from petlab.engine.state import GameOver, Outcome, State
from petlab.engine.variant import Variant
from petlab.engine.views import Seat, View, mask_of

MAX_UNASKED = 50_000  # turns and automatic passes in a row; past this the rules are going in circles
_UNASKED = range(MAX_UNASKED)


class Redeal(NamedTuple):
    """A step in the record that deals afresh what `seat` cannot know."""

    seat: Seat
    seed: int


# What a record is made of: a seat and its move, or a redeal.
Step = tuple[int, Move] | Redeal


def shared_start(steps: Sequence[Step], others: Sequence[Step]) -> int:
    """How many steps two records begin with in common."""
    pairs = enumerate(zip(steps, others, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(steps), len(others)))


class Playout:
    """A game that only goes forward, and does not check its moves. A bot's samples are these."""

    state: State[Any, Any]
    decision: Decision | None
    _steps: list[Step]
    _rule: Steps[None]
    # How many answers each seat alone knows of, and last, how many everyone does.
    _ticks: list[int]
    _batch: Batch | None
    _batch_start: int
    _asked: dict[int, Decision]
    _results: dict[int, Any]
    # For undo: each batch that was answered out of seat order, as it was answered, by where it ends.
    _as_answered: Mapping[int, list[Step]] = MappingProxyType({})

    @property
    def variant(self) -> Variant:
        return self.state.variant

    @property
    def players(self) -> int:
        return self.state.players

    @property
    def turn(self) -> int:
        """How many turns have begun."""
        return self.state.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    @property
    def decisions(self) -> list[Decision]:
        """Every decision that may be answered now. Only a batch has more than one."""
        if self._batch is not None:
            return list(self._asked.values())
        return [] if self.decision is None else [self.decision]

    @property
    def batch(self) -> Batch | None:
        """The secret choices that are being made, during which the state stands still."""
        return self._batch

    @property
    def side_moves(self) -> Sequence[Move]:
        """The optional moves that hold nobody up. Each says in `by` whose it is."""
        decision = self.decision
        return decision.side() if decision is not None and decision.side and self._batch is None else ()

    def decision_for(self, seat: int) -> Decision | None:
        if self._batch is not None:
            return self._asked.get(seat)
        return self.decision if self.decision is not None and self.decision.seat == seat else None

    def number(self, seat: Seat) -> int:
        """The state number that a seat's next move answers. Others' secret answers do not change it."""
        return self._ticks[-1] + (self._ticks[seat] if isinstance(seat, int) else 0)

    def can_take_back(self, seat: int) -> bool:
        """Whether the seat is partway through a choice that nobody else has seen."""
        if self._batch is None or seat not in self._asked:
            return False
        return any(type(step) is tuple and step[0] == seat for step in self._steps[self._batch_start :])

    def glance(self, seat: Seat, aside: bool = False) -> View:
        """A view that is worked out as it is read, and so holds only until the next move.

        With `aside`, its decision is whether to make one of the seat's side moves.
        """
        return View(self.state, seat, self, aside)

    def apply(self, seat: int, move: Move) -> None:
        """Make a move that is known to be on offer."""
        self._steps.append((seat, move))
        if self._batch is None:
            unseen = move.verb == "pass" and self.decision is not None and self.decision.secret
            self._ticks[seat if unseen else -1] += 1
            self._advance(move)
            return
        self._ticks[seat] += 1
        self._converse(seat, self._asked[seat].dialogue, move)
        if not self._asked:
            self._ticks[-1] += 1
            self._advance(self._close_batch())

    def _begin(self, state: State[Any, Any], steps: list[Step], ticks: list[int]) -> None:
        self.state, self._steps, self._ticks, self._batch = state, steps, ticks, None
        self._next_stretch()
        self._advance(None)

    def _replay(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if isinstance(step, Redeal):
                self._redeal(step)
            else:
                self.apply(*step)

    def _next_stretch(self) -> None:
        self._rule = self.state.variant.play(self.state)

    def _advance(self, answer: Any) -> None:
        for _ in _UNASKED:
            try:
                asked = self._rule.send(answer)
            except StopIteration:
                self._next_stretch()
                answer = None
                continue
            except GameOver:
                self.decision = None
                return
            if isinstance(asked, Decision):
                if len(asked.moves) > 1 or not _passes_itself(asked):
                    self.decision = asked
                    return
                answer = PASS
            else:
                self._open_batch(asked)
                if self._asked:
                    return
                answer = self._close_batch()
        raise PetlabError("The rules go on without asking anyone anything, and never end the game.")

    def _open_batch(self, batch: Batch) -> None:
        self._batch, self._batch_start = batch, len(self._steps)
        self._asked, self._results = {}, {}
        for seat in batch.seats if len(batch.seats) < 2 else sorted(batch.seats):
            self._converse(seat, batch.dialogue(seat), None)

    def _converse(self, seat: int, dialogue: Dialogue[Any], answer: Any, auto_pass: bool = True) -> None:
        still_open = self._asked
        try:
            asked = dialogue.send(answer)
            while len(asked.moves) < 2 and auto_pass and _passes_itself(asked):
                asked = dialogue.send(PASS)
        except StopIteration as done:
            self._results[seat] = done.value
            still_open.pop(seat, None)
            if not still_open:
                return
        else:
            asked.dialogue = dialogue
            still_open[seat] = asked
            if len(still_open) == 1:
                self.decision = asked
                return
        self.decision = next(iter(still_open.values()))

    def _close_batch(self) -> dict[int, Any]:
        self._batch = None
        if len(self._results) == 1:
            return self._results
        answers = self._steps[self._batch_start :]
        if not any(isinstance(step, Redeal) for step in answers):
            # The record must not depend on who was quickest to click.
            by_seat = sorted(answers, key=lambda step: step[0] or 0)
            if by_seat != answers:
                self._steps[self._batch_start :] = by_seat
                self._as_answered = {**self._as_answered, len(self._steps): answers}
        return dict(sorted(self._results.items()))

    def _redeal(self, step: Redeal, ask_again: bool = False) -> None:
        self._steps.append(step)
        knowers = mask_of(step.seat)
        redeal(self.state, knowers, step.seed)
        decision = self.decision
        if self._batch is not None:
            chance = Random(step.seed + 1).random
            for seat in sorted(self._batch.seats):
                if knowers >> seat & 1:
                    continue
                # Others' answers are secrets too: they start over. If they had finished they are made
                # at random, unless bots will be there to be asked again.
                finished = seat not in self._asked
                dialogue = self._batch.dialogue(seat)
                self._converse(seat, dialogue, None, auto_pass=finished)
                while finished and not ask_again and seat in self._asked:
                    moves = self._asked[seat].moves
                    self._converse(seat, dialogue, moves[int(chance() * len(moves))])
        elif decision is not None and callable(decision.menu):
            decision.moves = decision.menu()


def _passes_itself(decision: Decision) -> bool:
    if not decision.moves:
        raise PetlabError(f"The rules ask {decision.prompt!r} but offer no move. Offer PASS at least.")
    return decision.moves[0] == PASS
