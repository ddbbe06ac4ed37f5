"""Shopping: secret groups of imps and gold, sent to the action spaces from the largest down."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Final

from petlab.engine import Batch, Dialogue, Move, Refusal, Steps, privately
from petlab.engine.decisions import Decision
from petlab.games.petz.actions import BLACK_MARKET_FEE, act, errands
from petlab.games.petz.market import blocked
from petlab.games.petz.spaces import open_spaces
from petlab.games.petz.state import Group, Petz, Shop, offer

MAX_GROUPS: Final = 6
CAGE_IMPS: Final = 2
_GOLD_AT_ONCE: Final = 8  # keeps the menu short; more can be added in a second go

READY: Final = Move("ready", "done: reveal my groups")
ADD_GUARD: Final = Move("guard", "add the Bodyguard")
STAY_HOME: Final = Move("decline", "stay home")


class Draft(tuple[Group, ...]):
    """Groups as a prompt or an event lists them."""

    def __format__(self, form: str) -> str:
        return "; ".join(map(format, self)) or "none"


def go_shopping(state: Petz) -> Steps[None]:
    shoppers = [shop.seat for shop in state.shops if shop.imps]
    drafts: dict[int, Draft] = yield Batch(shoppers, partial(form_groups, state))
    for seat in state.order():
        if seat in drafts:
            _reveal(state, state.shops[seat], drafts[seat])

    rings = dict(open_spaces(blocked(state), state.options.dark_alleys))
    free = {stall: errands(state, stall) for stall in rings}
    for seat, size in sending_order(
        [[group.size for group in shop.groups] for shop in state.shops], state.order()
    ):
        state.active, shop = seat, state.shops[seat]
        equals = [group for group in shop.groups if group.size == size]
        if equals.count(equals[0]) == len(equals):
            group, move = equals[0], (yield _where_to(state, shop, equals[0], free))
        else:
            group, move = yield from privately(seat, partial(_pick_group, state, equals, free))
        index = shop.groups.index(group)
        shop.groups = shop.groups[:index] + shop.groups[index + 1 :]
        if move.verb == "decline":
            shop.imps += group.imps
            shop.gold += group.gold
            state.emit(
                "forfeit", "forfeit", state.phase_event, seat, "{seat} keeps {group} at home.", group=group
            )
            continue
        stall = move.verb
        yield from act(state, shop, group, rings[stall][0], move)
        rings[stall] = rings[stall][1:]
        if rings[stall]:
            free[stall] = errands(state, stall)
        else:
            del free[stall]


def sending_order(sizes: list[list[int]], order: tuple[int, ...]) -> list[tuple[int, int]]:
    """The seat and size of each group in turn: the largest first, and one group a player within a size.

    >>> [seat for seat, _ in sending_order([[4], [4, 4], [], [4]], (0, 1, 2, 3))]
    [0, 1, 3, 1]
    """
    turns = [
        (-size, sizes[seat][:index].count(size), place, seat)
        for place, seat in enumerate(order)
        for index, size in enumerate(sizes[seat])
    ]
    return [(seat, -negative) for negative, _, _, seat in sorted(turns)]


@lru_cache(maxsize=4096)
def _grouping_moves(imps: int, gold: int, guard: bool, started: bool) -> tuple[Move, ...]:
    moves = [Move("group", "new group of {value:#imp}", value=count) for count in range(1, imps + 1)]
    if started:
        moves += [
            Move("gold", "add {value} gold", value=count) for count in range(1, min(gold, _GOLD_AT_ONCE) + 1)
        ]
        moves += [ADD_GUARD, READY] if guard else [READY]
    return tuple(moves)


def form_groups(state: Petz, seat: int) -> Dialogue[Draft]:
    shop = state.shops[seat]
    imps, gold, guard = shop.imps, shop.gold, shop.bodyguard
    groups: list[Group] = []
    while True:
        moves = _grouping_moves(imps if len(groups) < MAX_GROUPS else 0, gold, guard, bool(groups))
        prompt = (
            "Your groups: {groups}. Add to the last one, start another, or finish."
            if groups
            else "Split your imps into secret groups, one for each errand. Groups so far: {groups}."
        )
        refused = partial(_refused_groups, moves, imps, gold, len(groups))
        move = yield state.ask("group", "groups", seat, prompt, moves, refused, groups=Draft(groups))
        if move.verb == "group":
            groups.append(Group(move.value))
            imps -= move.value
        elif move.verb == "gold":
            last = groups[-1]
            groups[-1] = Group(last.imps, last.gold + move.value, last.guard)
            gold -= move.value
        elif move.verb == "guard":
            groups[-1], guard = groups[-1]._replace(guard=True), False
        else:
            return Draft(sorted(groups, key=lambda group: -group.size))


def _refused_groups(offered: tuple[Move, ...], imps: int, gold: int, groups: int) -> Iterator[Refusal]:
    for move in _grouping_moves(imps or 1, gold or 1, False, True):
        if move in offered:
            continue
        if move.verb == "group":
            yield Refusal(move, "groups", "You have six groups." if imps else "You have no imp left.")
        else:
            yield Refusal(move, "groups", "You have no gold left." if groups else "Start a group first.")


def _reveal(state: Petz, shop: Shop, groups: Draft) -> None:
    shop.groups = tuple(groups)
    for group in groups:
        shop.imps -= group.imps
        shop.gold -= group.gold
    state.emit("groups", "groups", state.phase_event, shop.seat, "{seat} reveals: {groups}.", groups=groups)


def _pick_group(
    state: Petz, equals: list[Group], free: dict[str, list[Move]], seat: int
) -> Dialogue[tuple[Group, Move]]:
    moves = [offer("send", "send {value}", "", group) for group in dict.fromkeys(equals)]
    prompt = "These groups are the same size. Which goes first?"
    group = (yield state.ask("which-group", "equal-groups", seat, prompt, moves)).value
    return group, (yield _where_to(state, state.shops[seat], group, free))


def _barred(shop: Shop, group: Group) -> dict[str, tuple[str, str]]:
    """The stalls that a group may not use, each with the rule and the reason."""
    barred = {}
    if group.imps < CAGE_IMPS:
        barred["cage"] = "buy-cage", "One imp cannot carry a cage."
    if not group.gold:
        barred["young"] = barred["older"] = "buy-pet", "This group has no gold."
    if shop.gold < BLACK_MARKET_FEE:
        barred["black market"] = "black-market", "You have no gold at home."
    return barred


def _where_to(state: Petz, shop: Shop, group: Group, free: dict[str, list[Move]]) -> Decision:
    barred, moves = _barred(shop, group), []
    for stall, offers in free.items():
        if stall not in barred:
            moves += offers
    moves.append(STAY_HOME)
    refused = partial(_refused_errands, state, barred, moves)
    return state.ask(
        "send", "send", shop.seat, "Where does your group of {group} go?", moves, refused, group=group
    )


def _refused_errands(
    state: Petz, barred: dict[str, tuple[str, str]], offered: list[Move]
) -> Iterator[Refusal]:
    unblocked = dict(open_spaces(blocked(state), state.options.dark_alleys))
    for stall, _ in open_spaces((), state.options.dark_alleys):
        if stall not in unblocked:
            reason = "neutrals", "A neutral imp is in the way."
        elif stall in barred and any(space not in state.visitors for space in unblocked[stall]):
            reason = barred[stall]
        else:
            reason = "send", "That space is taken."
        yield from (Refusal(move, *reason) for move in errands(state, stall) if move not in offered)
