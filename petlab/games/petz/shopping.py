"""Shopping: secret groups of imps and gold, sent to the action spaces from the largest down."""

from petlab.abilities import settle
from petlab.engine import Batch, Dialogue, Move, Steps, privately
from petlab.games.petz.actions import visit
from petlab.games.petz.menus import shopping as menus
from petlab.games.petz.menus.shopping import OpenStalls
from petlab.games.petz.state import Group, Groups, Petz, Shop


def go_shopping(state: Petz) -> Steps[None]:
    """All form their groups in secret and reveal them, and then the groups go out one by one."""
    shoppers = [shop.seat for shop in state.shops if shop.imps]
    formed = yield Batch(shoppers, lambda seat: form_groups(state, state.shops[seat]))
    for shop in state.shops_in_order():
        if shop.seat in formed:
            reveal_groups(state, shop, formed[shop.seat])

    stalls = OpenStalls(state)
    sizes = [[group.size for group in shop.groups] for shop in state.shops]
    for seat, size in sending_order(sizes, state.order()):
        state.active = seat
        yield from send_group(state, state.shops[seat], size, stalls)
        yield from settle(state)


def form_groups(state: Petz, shop: Shop) -> Dialogue[Groups]:
    """Split imps into groups, and make any of them larger with gold or the Bodyguard."""
    imps, gold, guard = shop.imps, shop.gold, shop.bodyguard
    groups: list[Group] = []
    while True:
        move = yield menus.ask_groups(state, shop.seat, groups, imps, gold, guard)
        if move.verb == "group":
            groups.append(Group(move.value))
            imps -= move.value
        elif move.verb == "gold":
            last = groups[-1]
            groups[-1] = Group(last.imps, last.gold + move.value, last.guard)
            gold -= move.value
        elif move.verb == "guard":
            groups[-1] = groups[-1]._replace(guard=True)
            guard = False
        else:
            return Groups(sorted(groups, key=lambda group: -group.size))


def reveal_groups(state: Petz, shop: Shop, groups: Groups) -> None:
    """The imps and gold in a group are no longer at home."""
    shop.groups = tuple(groups)
    for group in groups:
        shop.imps -= group.imps
        shop.gold -= group.gold
    text = "{seat} reveals: {groups}."
    state.emit("groups", shop.seat, text, rule="groups", cause=state.phase_event, groups=groups)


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


def send_group(state: Petz, shop: Shop, size: int, stalls: OpenStalls) -> Steps[None]:
    """One group of this size takes a free action space, or stays home."""
    equals = [group for group in shop.groups if group.size == size]
    if len(set(equals)) == 1:
        group = equals[0]
        move = yield menus.ask_errand(state, shop, group, stalls)
    else:
        group, move = yield from privately(shop.seat, lambda _: choose_group(state, shop, equals, stalls))
    shop.remove_group(group)
    if move.verb == "decline":
        stay_home(state, shop, group)
    else:
        yield from visit(state, shop, group, stalls.free_space(move.verb), move)
        stalls.note_visit(state, move.verb)


def choose_group(
    state: Petz, shop: Shop, equals: list[Group], stalls: OpenStalls
) -> Dialogue[tuple[Group, Move]]:
    """Of unlike groups of one size, their owner picks which goes first, and then where."""
    choice = yield menus.ask_which_group(state, shop.seat, equals)
    errand = yield menus.ask_errand(state, shop, choice.value, stalls)
    return choice.value, errand


def stay_home(state: Petz, shop: Shop, group: Group) -> None:
    """A group that stays home keeps its gold, and its imps are free for other work."""
    shop.imps += group.imps
    shop.gold += group.gold
    text = "{seat} keeps {group} at home."
    state.emit("forfeit", shop.seat, text, rule="forfeit", cause=state.phase_event, group=group)
