"""Passives: what each says, and what those in force add up to."""

from petlab.abilities import Phrase, Use, in_force
from petlab.games.shapeshift.state import Shapeshift


def limit_moves(use: Use, who: Phrase, n: int, way: int) -> int:
    """How many changes put a player out. It is never below 1."""
    return way * n


def draws_more(use: Use, who: Phrase, n: int) -> int:
    """At the start of the turn."""
    return n


def no_actions(use: Use, who: Phrase) -> None:
    """They can still play changes."""


def protected(use: Use, slot: str) -> str:
    """One can still arrive in other ways, such as by a swap."""
    return slot


def move_limits(state: Shapeshift) -> None:
    """Bring each limit into line with the passives that hold now."""
    wanted = [sum(more for _, more in in_force(state, limit_moves, seat)) for seat in range(state.players)]
    bare = [limit - leeway for limit, leeway in zip(state.limits, state.leeway, strict=True)]
    for seat in state.living:
        state.limits[seat] = max(bare[seat] + wanted[seat], 1)
    state.leeway = tuple([limit - own for limit, own in zip(state.limits, bare, strict=True)])


def more_drawn(state: Shapeshift, seat: int) -> int:
    return sum(more for _, more in in_force(state, draws_more, seat))


def forbidder(state: Shapeshift, seat: int) -> Use | None:
    """The passive that keeps the seat from playing actions, if one does."""
    return next((use for use, _ in in_force(state, no_actions, seat)), None)


def protector(state: Shapeshift, seat: int, target: int, slot: str) -> Use | None:
    """The passive that keeps the seat from playing a change for that slot on the target, if one does."""
    guards = in_force(state, protected, target) if target != seat else ()
    return next((use for use, kept in guards if kept == slot), None)
