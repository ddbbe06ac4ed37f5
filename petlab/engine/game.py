"""A game with its record, so that it can be checked, undone, copied and saved."""

import secrets
import sys
from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from typing import Any, NamedTuple, Self

from petlab.engine.decisions import Move, Note
from petlab.engine.definition import GameDefinition
from petlab.engine.drawable import Drawable
from petlab.engine.errors import IllegalMove, SetupError, shorten, whole
from petlab.engine.events import Event, ObservedLog, SeatLog
from petlab.engine.options import Position
from petlab.engine.playout import Playout, Redeal, Step
from petlab.engine.record import ReplayDivergence, save_game
from petlab.engine.referee import legal_move
from petlab.engine.state import GameOver, State
from petlab.engine.variant import Variant
from petlab.engine.views import ALL, Sampler, Seat, View, mask_of

MAX_NAME = 30
MAX_SEED = 2**256 - 1
NEVER = sys.maxsize

EventListener = Callable[[State[Any, Any], Event], None]


class Start(NamedTuple):
    """All that settles a game before its first move."""

    variant: Variant
    seed: int
    position: Position | None
    names: tuple[str, ...]


class Checkpoint(NamedTuple):
    """The state as a turn or phase began. A suspended rule cannot be copied, but it can be run again."""

    state: State[Any, Any]
    steps: int
    events: int
    ticks: list[int]


class Game(Playout, Drawable):
    """A game in progress.

    >>> import petlab
    >>> game = petlab.new_game("petopolis", players=2, seed=7)
    >>> game.play("collect stones")
    >>> game.decision.seat
    1
    """

    # Set on a saved game that today's rules replay differently.
    divergence: ReplayDivergence | None = None
    _checkpoint: Checkpoint | None
    _listeners: tuple[Callable[[], object], ...] = ()

    def __init__(
        self,
        variant: Variant,
        seed: int | None = None,
        position: Position | None = None,
        names: Sequence[str] | None = None,
        log: list[Event] | bool = True,
        on_event: EventListener | None = None,
    ) -> None:
        """`log` is False to keep no events, which is faster, or the list to keep them in.

        `on_event` is given the state and each event as it happens, from the deal until any undo.
        """
        if position is not None and position.seats() > variant.players:
            raise SetupError(
                f"The scenario describes {position.seats()} seats, but has {variant.players} players."
            )
        seats = variant.wording.seats if names is None else _checked_names(names, variant.players)
        self.start = Start(variant, _checked_seed(seed), position, seats)
        self._deal([] if log is True else None if log is False else log, on_event=on_event)

    @property
    def definition(self) -> GameDefinition:
        return self.start.variant.definition

    @property
    def seed(self) -> int:
        return self.start.seed

    @property
    def names(self) -> tuple[str, ...]:
        return self.start.names

    @property
    def options(self) -> Any:
        return self.start.variant.options

    @property
    def events(self) -> list[Event]:
        """Everything that has happened, secrets included."""
        return list(self.state.log or ())

    @property
    def steps(self) -> list[Step]:
        """The record: each move with its seat, and any redeals."""
        return self._steps.copy()

    @property
    def parting(self) -> ReplayDivergence | None:
        """The earlier name of `divergence`."""
        return self.divergence

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Call `listener` after each `play`, `undo` and `take_back`, until the returned function is called.

        A copy of the game, or a pickled one, has no listeners.
        """
        call = partial(listener)  # an object of its own, even if the same listener subscribes twice
        self._listeners = (*self._listeners, call)

        def unsubscribe() -> None:
            self._listeners = tuple(other for other in self._listeners if other is not call)

        return unsubscribe

    def announce_change(self) -> None:
        """Call the listeners. Whoever makes moves with `apply` does this when done."""
        for listener in self._listeners:
            listener()

    def play(self, move: Move | str, *, seat: int | None = None, note: Note | None = None) -> None:
        """Make one of `decision.moves` or `side_moves`, given as it is or as its text.

        `seat` answers a batch out of order, and refuses any move that is not that seat's.
        """
        seat, move = legal_move(self, move, None if seat is None else self._checked_seat(seat), note)
        self.apply_or_undo(seat, move)
        if self._listeners:
            self.announce_change()

    def apply_or_undo(self, seat: int, move: Move) -> None:
        """Like `apply`, but a rule that crashes or is interrupted leaves no half of a move behind."""
        length = len(self._steps)
        try:
            self.apply(seat, move)
        except BaseException:
            self._go_back_to(length)
            raise

    def undo(self) -> None:
        """Take back the last move. The cards will come as they did before."""
        if not self._steps:
            raise IllegalMove("There is no move to undo.")
        self._go_back_to(len(self._steps) - 1)
        self.announce_change()

    def take_back(self, seat: int) -> None:
        """Let a seat start its unfinished choice over, such as a card whose target is not yet chosen."""
        if not self.can_take_back(seat):
            raise IllegalMove("There is no unfinished choice to take back.", "your-move")
        start = self._batch_start
        kept = [step for step in self._steps[start:] if isinstance(step, Redeal) or step[0] != seat]
        self._rebuild(self._steps[:start] + kept)
        self.announce_change()

    def copy(self) -> Self:
        """An independent game at the same point."""
        twin = object.__new__(type(self))
        twin.start, twin.divergence, twin._as_answered = self.start, self.divergence, self._as_answered
        twin._run(self._checkpoint, self.state.log, self._steps, keep_from=self._stretch_start)
        self._checkpoint = twin._checkpoint
        return twin

    def at(self, steps: int) -> Self:
        """A copy of the game as it stood after that many steps."""
        twin = object.__new__(type(self))
        twin.start, twin.state, twin._checkpoint = self.start, self.state, self._checkpoint
        twin._rebuild(self._steps[: whole(steps, "`steps`", 0, len(self._steps))])
        return twin

    def renamed(self, names: Sequence[str]) -> "Game":
        """A copy of the game whose seats have these names."""
        twin = Game(self.start.variant, self.seed, self.start.position, names)
        twin._replay(self._steps)
        twin.divergence = self.divergence
        return twin

    def view(self, seat: Seat) -> View:
        """What a seat may know. None is a spectator, and "all" turns every card face up."""
        seat = seat if seat is None or seat == ALL else self._checked_seat(seat)
        log = self.state.log or []
        seat_log = self._seat_logs.setdefault(seat, SeatLog(mask_of(seat)))
        return self.glance(seat).frozen(seat_log.account(log, len(log)), _sampler(self.start, self.steps))

    def redeal(self, seat: Seat, seed: int | None = None) -> Self:
        """A copy in which all that the seat cannot know, future chance included, is dealt afresh."""
        twin = self.copy()
        twin._redeal(
            Redeal(seat if seat is None or seat == ALL else self._checked_seat(seat), _checked_seed(seed))
        )
        return twin

    def sample(self, seat: Seat, seed: int) -> Playout:
        """A redeal with no past, for bots: a record would give the real cards away."""
        if self._checkpoint is None or self._checkpoint.steps < self._stretch_start:
            self.copy()
        checkpoint = self._checkpoint
        assert checkpoint is not None
        playout = Playout()
        playout._begin(checkpoint.state.copy(), [], checkpoint.ticks.copy())
        playout._replay(self._steps[checkpoint.steps :])
        playout._redeal(Redeal(seat, seed), ask_again=True)
        playout._steps, playout._batch_start = [], 0
        return playout

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON, for `petlab.load`."""
        save_game(self, path)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Start, list[Step], bool]:
        return self.start, self._steps, self.state.log is not None

    def __setstate__(self, kept: tuple[Start, list[Step], bool]) -> None:
        self.start, steps, logged = kept
        self._run(None, [] if logged else None, steps)

    def __repr__(self) -> str:
        ending = f"over ({self.outcome.reason})" if self.outcome else "in progress"
        return f"<{self.definition.title} for {self.players}, turn {self.turn}, {ending}>"

    def _checked_seat(self, seat: Any) -> int:
        return whole(seat, "The seat", 0, self.players - 1)

    def _deal(
        self, log: list[Event] | None, keep_from: int = NEVER, on_event: EventListener | None = None
    ) -> None:
        variant, seed, position, names = self.start
        definition = variant.definition
        state = definition.state(variant, seed, variant.wording._replace(seats=names), log)
        if on_event:
            state.log = ObservedLog(partial(on_event, state))
        self.state = state
        self._checkpoint = None
        self._keep_from = keep_from
        self._seat_logs: dict[Seat, SeatLog] = {}
        try:
            state.set_up()
            if position is not None and definition.arrange:
                definition.arrange(state, position)
                state.emit("scenario", "scenario", None, None, "The position is set up.")
            elif definition.deal:
                definition.deal(state)
        except GameOver:
            raise SetupError("The game would be over before it began.") from None
        self._begin(state, [], [0] * (variant.players + 1))

    def _go_back_to(self, length: int) -> None:
        """Drop the move that was made last, which in a batch need not be last in the record."""
        steps = self._steps
        if answers := self._as_answered.get(len(steps)):
            steps = steps[: -len(answers)] + answers
        self._as_answered = {end: answers for end, answers in self._as_answered.items() if end <= length}
        self._rebuild(steps[:length])

    def _rebuild(self, steps: list[Step]) -> None:
        usable = self._checkpoint is not None and self._checkpoint.steps <= len(steps)
        self._run(self._checkpoint if usable else None, self.state.log, steps)

    def _run(
        self,
        checkpoint: Checkpoint | None,
        log: list[Event] | None,
        steps: list[Step],
        keep_from: int = NEVER,
    ) -> None:
        """Play the steps since the checkpoint, and keep a newer one once `keep_from` steps are made."""
        if checkpoint is None:
            self._deal(None if log is None else [], keep_from)
        else:
            state = checkpoint.state.copy()
            state.log = None if log is None else log[: checkpoint.events]
            self._checkpoint, self._seat_logs = checkpoint, {}
            self._keep_from = keep_from if keep_from > checkpoint.steps else NEVER
            self._begin(state, steps[: checkpoint.steps], checkpoint.ticks.copy())
        self._replay(steps[len(self._steps) :])
        self._keep_from = NEVER

    def _next_stretch(self) -> None:
        # Checkpoints are made only for a copy, so that plain play never pays for them.
        state = self.state
        self._stretch_start = made = len(self._steps)
        if made >= self._keep_from:
            self._checkpoint = Checkpoint(
                state.copy(), len(self._steps), len(state.log or ()), self._ticks.copy()
            )
        self._rule = state.variant.play(state)


def _sampler(start: Start, steps: list[Step]) -> Sampler:
    """Samples of one moment, however the game goes on. It is replayed only if someone asks for one."""
    moment: list[Game] = []

    def sample(seat: Seat, seed: int) -> Playout:
        if not moment:
            game = Game(*start, log=False)
            game._replay(steps)
            moment.append(game)
        return moment[0].sample(seat, seed)

    return sample


def _checked_seed(seed: Any) -> int:
    return secrets.randbits(63) if seed is None else whole(seed, "The seed", -MAX_SEED, MAX_SEED)


def _checked_names(names: Any, players: int) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or len(names) != players:
        raise SetupError(f"Give a list of {players} names, one for each seat.")
    for name in names:
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME or not _is_one_line(name):
            raise SetupError(f"A name is one line of 1 to {MAX_NAME} characters, not {shorten(name, 40)}.")
    return tuple(name.strip() for name in names)


def _is_one_line(text: str) -> bool:
    return not any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in text)
