"""Forming groups, sending them, and the choices at a stall. An errand's verb is the stall that it visits."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Final

from petlab.engine import Move, Refusal, interned
from petlab.engine.decisions import Decision
from petlab.games.petz.cards import ArtifactCard, ExhibitionCard
from petlab.games.petz.market import blocked, food_offers
from petlab.games.petz.menus.offers import goods, offer
from petlab.games.petz.spaces import BLACK_MARKET_FEE, CAGE_IMPS, MAX_GROUPS, open_spaces
from petlab.games.petz.state import Group, Groups, Petz, Shop

_GOLD_AT_ONCE: Final = 8  # keeps the menu short; more can be added in a second go

READY: Final = Move("ready", "done: reveal my groups")
ADD_GUARD: Final = Move("guard", "add the Bodyguard")
STAY_HOME: Final = Move("decline", "stay home")
HIRE_GUARD: Final = Move("black market", "hire the Bodyguard")
PLAIN_ERRANDS: Final = {
    space: Move(space, words)
    for space, words in {
        "vegetables": "empty the vegetable stand",
        "mixed": "empty the mixed stand",
        "meat": "empty the meat stand",
        "artifacts": "take the artifacts",
        "immigration": "fetch new imps",
        "hospital": "visit the hospital",
        "judging": "help the judges",
        "platform": "climb the platform",
        "facility": "get a facility permit",
        "fortune teller": "visit the Fortune Teller",
    }.items()
}
_PICKS: Final = {
    "cage": "take {card}",
    "addon": "take {card}",
    "accessory": "take {card}",
    "young": "buy {card}",
    "older": "buy the older {card}",
    "black market": "buy {card} on the black market",
}


def ask_groups(
    state: Petz, seat: int, groups: Sequence[Group], imps: int, gold: int, guard: bool
) -> Decision:
    """The next step in forming groups, with the imps, gold and Bodyguard that are in none yet."""
    moves = _grouping_moves(imps if len(groups) < MAX_GROUPS else 0, gold, guard, bool(groups))
    prompt = (
        "Your groups: {groups}. Add to the last one, start another, or finish."
        if groups
        else "Split your imps into secret groups, one for each errand. Groups so far: {groups}."
    )
    refused = partial(_refused_groups, moves, imps, gold, len(groups))
    return state.ask("group", seat, prompt, moves, rule="groups", refused=refused, groups=Groups(groups))


@interned
def _grouping_moves(imps: int, gold: int, guard: bool, started: bool) -> tuple[Move, ...]:
    moves = [Move("group", "new group of {value:#imp}", value=count) for count in range(1, imps + 1)]
    if started:
        moves += [
            Move("gold", "add {value} gold", value=count) for count in range(1, min(gold, _GOLD_AT_ONCE) + 1)
        ]
        moves += [ADD_GUARD, READY] if guard else [READY]
    return tuple(moves)


def _refused_groups(offered: tuple[Move, ...], imps: int, gold: int, groups: int) -> Iterator[Refusal]:
    for move in _grouping_moves(max(imps, 1), max(gold, 1), guard=False, started=True):
        if move in offered:
            continue
        if move.verb == "group":
            yield Refusal(move, "groups", "You have six groups." if imps else "You have no imp left.")
        else:
            yield Refusal(move, "groups", "You have no gold left." if groups else "Start a group first.")


def ask_which_group(state: Petz, seat: int, equals: Sequence[Group]) -> Decision:
    moves = [offer("send", "send {value}", "", group) for group in dict.fromkeys(equals)]
    prompt = "These groups are the same size. Which goes first?"
    return state.ask("which-group", seat, prompt, moves, rule="equal-groups")


def pick(stall: str, tile: Any) -> Move:
    """The move that takes one tile from a stall."""
    if type(tile) is ExhibitionCard:
        return offer(stall, "buy food on the black market", "", tile.name)
    return offer(stall, _PICKS[stall], tile.name)


def _errands(state: Petz, stall: str) -> list[Move]:
    if stall in PLAIN_ERRANDS:
        return [PLAIN_ERRANDS[stall]]
    moves = list({tile.name: pick(stall, tile) for tile in state.stalls[stall] if tile}.values())
    return [*moves, HIRE_GUARD] if stall == "black market" and state.guard_for_hire else moves


class OpenStalls:
    """The stalls that still have a free space this round, with the errands that each offers."""

    def __init__(self, state: Petz) -> None:
        self._spaces = open_spaces(blocked(state), state.options.dark_alleys)
        self.errands = {stall: _errands(state, stall) for stall in self._spaces}

    def free_space(self, stall: str) -> str:
        return self._spaces[stall][0]

    def note_visit(self, state: Petz, stall: str) -> None:
        """A group has taken the stall's first free space, and what it bought there is gone."""
        del self._spaces[stall][0]
        if self._spaces[stall]:
            self.errands[stall] = _errands(state, stall)
        else:
            del self.errands[stall]


def ask_errand(state: Petz, shop: Shop, group: Group, stalls: OpenStalls) -> Decision:
    barred, moves = _barred(shop, group), []
    for stall, errands in stalls.errands.items():
        if stall not in barred:
            moves += errands
    moves.append(STAY_HOME)
    prompt, refused = "Where does your group of {group} go?", partial(_refused_errands, state, barred, moves)
    return state.ask("send", shop.seat, prompt, moves, rule="send", refused=refused, group=group)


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


def _refused_errands(
    state: Petz, barred: dict[str, tuple[str, str]], offered: list[Move]
) -> Iterator[Refusal]:
    unblocked = open_spaces(blocked(state), state.options.dark_alleys)
    for stall in open_spaces((), state.options.dark_alleys):
        if stall not in unblocked:
            reason = "neutrals", "A neutral imp is in the way."
        elif stall in barred and any(space not in state.visitors for space in unblocked[stall]):
            reason = barred[stall]
        else:
            reason = "send", "That space is taken."
        yield from (Refusal(move, *reason) for move in _errands(state, stall) if move not in offered)


def ask_book_colour(state: Petz, shop: Shop, book: ArtifactCard) -> Decision:
    colours = book.colour, book.other_colour
    moves = [offer("read", "read about {value} needs", "", colour) for colour in colours]
    prompt = "{card} gives you one more need card to choose from, for good. Which colour?"
    return state.ask("book", shop.seat, prompt, moves, rule="book", card=book.name)


def ask_crate(state: Petz, shop: Shop, tile: ExhibitionCard) -> Decision:
    crates = dict.fromkeys(food_offers(tile).values())
    moves = [offer("food", "take {haul}", "", food, haul=goods(*food)) for food in crates]
    return state.ask("crate", shop.seat, "Pick one crate of food.", moves, rule="black-market")


def peek(kind: str, index: int) -> Move:
    """The move that looks at a face-down tile, counted from the start of its row."""
    return offer("peek", "peek at {kind} {number}", "", (kind, index), kind=kind, number=index + 1)


def ask_peek(state: Petz, shop: Shop) -> Decision:
    moves = [
        peek(kind, len(state.known[kind]) + place)
        for kind in ("exhibition", "customer")
        for place in range(len(state.coming[kind]))
    ]
    prompt = "Which face-down tile does the Fortune Teller show you?"
    return state.ask("peek", shop.seat, prompt, moves, rule="fortune-teller")
