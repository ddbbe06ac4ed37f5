"""Triggers and hooks: events are heard as they happen, and answered when the game's rules say `settle`.

Every chain ends. No trigger or hook answers what it set going itself, and a chain has MAX_CHAIN at most.
"""

from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from petlab.abilities.using import Hindrance, Use
from petlab.engine import EVERYONE, PASS, Dialogue, Move, Steps, interned, privately
from petlab.engine.events import Event

MAX_CHAIN = 40
PREVENT = "prevent"  # what a hook returns to stop the event that it stands before

Hook = Callable[[Any, "Heard"], Any]


class Heard(NamedTuple):
    """An event, or one that is about to happen. `id` is what further events should give as their cause."""

    kind: str
    seat: int | None
    id: int | None
    fields: dict[str, Any]


class _Waiting(NamedTuple):
    """A trigger that is set off. It holds no state, so that the state can be copied."""

    seat: int
    power: Any
    card: int | None
    them: int | None
    event: Heard


class Listener:
    """What one game remembers for its abilities. A game without triggers, limits or hooks has none."""

    def __init__(self) -> None:
        self._triggers: tuple[_Waiting, ...] = ()
        self._hooks: tuple[tuple[Hook, Heard], ...] = ()
        self._last_used: dict[Hashable, int] = {}  # the turn, for abilities with a limit
        self._running: tuple[Hashable, ...] = ()
        self._chain = 0

    def copy(self) -> "Listener":
        twin = object.__new__(Listener)
        twin.__dict__ = self.__dict__ | {"_last_used": self._last_used.copy()}
        return twin

    def has_used(self, use: Use) -> bool:
        turn = self._last_used.get(use.key)
        return turn is not None and (use.power.ability.limit == "game" or turn == use.state.turn)

    def note_use(self, use: Use) -> None:
        self._last_used[use.key] = use.state.turn

    def why_cut_off(self, key: Hashable) -> Hindrance | None:
        if key in self._running:
            return Hindrance("ability-chain", "it cannot answer what it set going itself")
        if self._chain >= MAX_CHAIN:
            return Hindrance("ability-chain", f"this chain has had its {MAX_CHAIN} triggers")
        return None

    def hear(self, state: Any, event: Event) -> None:
        """Hooks are rules, and hear all. Triggers hear only what everyone does."""
        if event.kind not in state.variant.abilities.heard_kinds or event.rule == "ability-chain":
            return
        whole = Heard(event.kind, event.seat, event.id, event.fields)
        if event.seen_by == EVERYONE:
            self.note(state, whole, whole)
        elif event.cover is None:
            self.note(state, whole, None)
        else:
            told = event.wording.named(event.cover, {"seat": event.seat, **event.fields})
            self.note(
                state, whole, whole._replace(fields={k: v for k, v in event.fields.items() if k in told})
            )

    def note(self, state: Any, whole: Heard, public: Heard | None) -> None:
        abilities = state.variant.abilities
        self._hooks += tuple((hook, whole) for hook in abilities.words.hooks.get(("after", whole.kind), ()))
        if public is None:
            return
        for use in abilities.listening(state, public):
            use.them = public.seat
            times = int(use.power.ability.trigger(use, public))
            self._triggers += (_Waiting(use.seat, use.power, use.card, use.them, public),) * times

    def settle(self, state: Any, woken: Sequence[Use] = ()) -> Steps[None]:
        if not self._running:
            self._chain = 0
        hooks, triggers, self._hooks, self._triggers = self._hooks, self._triggers, (), ()
        for hook, event in hooks:
            yield from self.run_hook(state, hook, event)
        uses = list(woken)
        for seat, power, card, them, event in triggers:
            use = state.variant.abilities.words.use(state, seat, power, card, event.id)
            use.them, use.event = them, event
            uses.append(use)
        if uses:
            for seat in state.variant.abilities.turn_order(state):
                yield from _answer([use for use in uses if use.seat == seat])

    def run_hook(self, state: Any, hook: Hook, event: Heard) -> Steps[object]:
        if hindrance := self.why_cut_off(hook):
            text = "A rule that was added in Python stays silent: {why}."
            state.emit("silent", None, text, rule=hindrance.rule, cause=event.id, why=hindrance.why)
            return None
        return (yield from self.running(state, hook, lambda: hook(state, event)))

    def running(self, state: Any, key: Hashable, start: Callable[[], Any]) -> Steps[object]:
        """Run a trigger or a hook as a link of the chain, and then all that it set off."""
        self._running += (key,)
        self._chain += 1
        result = start()
        if isinstance(result, Generator):
            result = yield from result
        yield from self.settle(state)
        self._running = self._running[:-1]
        return result


def settle(state: Any, woken: Sequence[Use] = ()) -> Iterable[Any]:
    """`yield from` this wherever triggers may interrupt the rules. It is also done after each turn.

    `woken` are further triggers of one seat, which the game's own rules have set off.
    """
    if state.listener:
        return state.listener.settle(state, woken)  # type: ignore[no-any-return]
    return _answer(list(woken)) if woken else ()


def moment(state: Any, kind: str, seat: int | None, cause: int | None) -> Iterable[Any]:
    """`yield from` this at a moment that triggers may name, but that the log has no line for."""
    if not state.listener:
        return ()
    event = Heard(kind, seat, cause, {})
    state.listener.note(state, event, event)
    return settle(state)


def prevented(state: Any, kind: str, seat: int | None, cause: int | None, **fields: Any) -> Any:
    """`yield from` this before an event, for the hooks that wait for it. It says whether one stopped it."""
    if state.listener and (hooks := state.variant.abilities.words.hooks.get(("before", kind))):
        return _run_hooks(state, hooks, Heard(kind, seat, cause, fields))
    return ()


def _run_hooks(state: Any, hooks: Sequence[Hook], event: Heard) -> Steps[bool]:
    yield from settle(state)
    for hook in hooks:
        if (yield from state.listener.run_hook(state, hook, event)) == PREVENT:
            return True
    return False


def _answer(waiting: list[Use]) -> Steps[None]:
    """One seat's triggers go one at a time, in the order that it likes. It may pass on its cards'."""
    while waiting:
        hindrances = [(use, use.why_silent()) for use in waiting]
        able = [use for use, hindrance in hindrances if not hindrance]
        chosen = able[0] if able else None
        if chosen and _has_a_say(able):
            chosen = yield from privately(chosen.seat, partial(_choose, able))
        if chosen is not None:
            waiting.remove(chosen)
            yield from fire(chosen, among_several=len(able) > 1)
            continue
        for use in able:
            if not use.power.house:
                use.decline()
        waiting = [use for use in able if use.power.house]
        for use, hindrance in hindrances:
            if hindrance:
                use.stay_silent(hindrance)


def _has_a_say(able: list[Use]) -> bool:
    """A house rule that waits alone simply happens."""
    return not able[0].power.house or any(use.power is not able[0].power for use in able)


def _choose(able: list[Use], seat: int) -> Dialogue[Use | None]:
    offered = {answering("react", use.power.name, use.power.house): use for use in able}
    moves = list(offered)
    move = yield able[0].offer([*moves, PASS] if any(move.card for move in moves) else moves)
    if move.verb == "pass":
        return None
    chosen = offered.get(move) or offered[move.noting(None)]
    yield from chosen.prepare()
    return chosen


def fire(use: Use, among_several: bool = False) -> Iterable[Any]:
    """What to `yield from` to announce a trigger and carry it out."""
    return _fire_in_chain(use, among_several) if use.state.listener else _start(use, among_several)


def _fire_in_chain(use: Use, among_several: bool) -> Steps[None]:
    state = use.state
    if not (yield from prevented(state, use.kind, use.seat, use.cause, **use.named)):
        yield from state.listener.running(state, use.key, partial(_start, use, among_several))


def _start(use: Use, among_several: bool) -> Iterable[Any]:
    use.cause = use.announce(among_several)
    return use.carry_out()


@interned
def answering(verb: str, name: str, house: int = 0) -> Move:
    """The move that answers with a card or a house rule."""
    if house:
        return Move(verb, verb + " with house rule {value}", value=house)
    return Move(verb, verb + " with {card}", name)
