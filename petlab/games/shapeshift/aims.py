"""Choosing whom and what a card is aimed at. An effect's aim is given the players that it may choose."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from petlab.engine import Dialogue, Move
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.shapeshift.using import Aim, ShapeUse

if TYPE_CHECKING:
    from petlab.games.shapeshift.cards import ShapeshiftCard


def host_of(state: Shapeshift, aim: Aim) -> int | None:
    """The change that a form or a material was aimed at, if any."""
    move = aim[-1]
    return state.find(move.value, state.changes[move.target]) if move.verb == "attach" else None


def aim_change(state: Shapeshift, seat: int, card: "ShapeshiftCard") -> Dialogue[Aim]:
    """A change is aimed at a player, and a form or a material then at one of their changes."""
    slot = card.slot
    moves = menus.takers(state, seat, slot)
    move = yield state.ask(
        "aim",
        seat,
        "Who gets {card}?",
        moves,
        rule="aim",
        refused=lambda: menus.refused_takers(state, seat, slot, moves),
        card=card.name,
    )
    if slot in ("form", "material") and state.fits(slot, move.target):
        return move, *(yield from aim_at_host(state, seat, card, move.target))
    return (move,)


def aim_at_host(state: Shapeshift, seat: int, card: "ShapeshiftCard", rival: int) -> Dialogue[Aim]:
    """Whoever plays a form or a material picks its host, if there is a choice."""
    hosts = menus.hosts(state, rival, card.slot)
    if len(hosts) < 2:
        return tuple(hosts)
    prompt = "Which of {rival}'s changes does {card} attach to?"
    host = yield state.ask("attach", seat, prompt, hosts, rule=card.slot, card=card.name, rival=rival)
    return (host,)


def choose_player(
    use: ShapeUse, verb: str, prompt: str, among: Sequence[int], rule: str, why_not: str = "", **fields: Any
) -> Dialogue[Move]:
    """Ask for one of some players, with `why_not` to explain the others who are still in."""
    moves = menus.players(verb, among)
    if len(moves) == 1 and not use.is_open_choice:
        return moves[0]
    because = (use.citing(rule), why_not or "The sentence cannot reach that player.")
    fields["refused"] = lambda: menus.refused_players(use.state, verb, moves, *because)
    move: Move = yield use.question("aim", use.seat, prompt, moves, rule, **fields)
    return move


def aim_player(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Most effects are aimed at one player."""
    if len(seats) == 1:
        return tuple(menus.players("pick", seats))
    return ((yield from choose_player(use, "pick", "{card}: choose a player.", seats, rule="ability")),)


def aim_revert(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Revert is aimed at any change or Mirror."""
    moves = menus.reverts(use.state, seats)
    if not moves:
        return ()
    refused = partial(menus.refused_changes, use.state, use.seat, "revert", moves)
    return (
        (yield use.question("aim", use.seat, "What does {card} undo?", moves, "revert", refused=refused)),
    )


def aim_swap(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Swap is aimed at one of your changes, and then at one of another player's."""
    state, seat = use.state, use.seat
    gifts, takes = menus.changes(state, "give", [seat]), menus.changes(state, "take", seats)
    if not gifts or not takes:
        return ()
    gift = yield use.question("aim", seat, "{card}: which change do you give away?", gifts, rule="swap")
    take = yield use.question(
        "aim",
        seat,
        "{card}: what do you take for {gift:card}?",
        takes,
        rule="swap",
        refused=lambda: menus.refused_changes(state, seat, "take", takes),
        gift=gift.value,
    )
    return gift, take


def aim_full_swap(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Full Swap is aimed at another player."""
    why_not = "You cannot swap with yourself." if use.is_open_choice else ""
    return ((yield from choose_player(use, "swap", "{card}: with whom?", seats, "full-swap", why_not)),)


def aim_mix_two(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Mix it up is aimed at two different players."""
    prompt = "{card}: choose two players. The first is dealt to first."
    first = yield from choose_player(use, "mix", prompt, seats, rule="mix-two")
    prompt, why_not = "{card}: who is mixed with {rival}?", "A mix needs two different players."
    others = use.state.living_but(first.target)
    return first, (
        yield from choose_player(use, "mix", prompt, others, "mix-two", why_not, rival=first.target)
    )


def aim_mix_all(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Mix everything up needs someone to deal to first."""
    return (
        (yield from choose_player(use, "start", "{card}: who is dealt to first?", seats, rule="mix-all")),
    )


def aim_magnet(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Magnetic is aimed at any player."""
    prompt = "{card}: who gets a change from everyone?"
    return ((yield from choose_player(use, "pull", prompt, seats, rule="magnet")),)


def aim_pass_round(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """Centrifugal force goes to the right or to the left."""
    prompt = "{card}: which way do the changes go? Right is the way that the hand goes."
    return ((yield use.question("aim", use.seat, prompt, menus.directions(), rule="pass-round")),)


def aim_shield(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """A Shield is aimed at any player."""
    return ((yield from choose_player(use, "shield", "Who gets {card}?", seats, rule="shield")),)


def aim_mirror(use: ShapeUse, seats: Sequence[int]) -> Dialogue[Aim]:
    """A Mirror is aimed at a player who has none, and then at whom they copy."""
    state, rule = use.state, "mirror-loop"
    free = [other for other in seats if other not in state.reflects and models_for(state, other)]
    if not free:
        return ()
    prompt, why_not = "Who gets {card}, and loses their own look?", "No other Mirror can go there."
    first = yield from choose_player(use, "mirror", prompt, free, rule, why_not)
    prompt, why_not = "{card}: whom does {rival} copy?", "Nobody can end up copying themselves."
    models = models_for(state, first.target)
    return first, (yield from choose_player(use, "copy", prompt, models, rule, why_not, rival=first.target))


def models_for(state: Shapeshift, seat: int) -> list[int]:
    """Mirrors may form a chain but not a loop, so a seat may copy anyone who does not copy it."""
    return [other for other in state.living if state.source(other) != seat]
