"""Choosing whom and what a card is aimed at."""

from collections.abc import Callable, Iterable
from typing import Any

from petlab.engine import Dialogue, Move
from petlab.engine.decisions import Decision
from petlab.games.shapeshift import menus
from petlab.games.shapeshift.cards import ShapeshiftCard
from petlab.games.shapeshift.state import Shapeshift

# The moves that aim a card, in the order that they were made. There are none if it has nothing to aim at.
Aim = tuple[Move, ...]

# These moves name a player without choosing them as a target.
NOT_TARGETS = ("attach", "alone", "give", "start")


def targets(aim: Aim) -> tuple[int, ...]:
    """The players that a card has chosen, and whose Shields can stop it."""
    chosen: tuple[int, ...] = ()
    for move in aim:
        if move.rival is not None and move.verb not in NOT_TARGETS:
            chosen += (move.rival,)
    return chosen


def host_of(state: Shapeshift, aim: Aim) -> int | None:
    """The change that a form or a material was aimed at, if any."""
    move = aim[-1]
    return state.find(move.value, state.changes[move.target]) if move.verb == "attach" else None


def ask_for_player(
    state: Shapeshift,
    seat: int,
    verb: str,
    prompt: str,
    among: Iterable[int],
    rule: str,
    card: ShapeshiftCard,
    why_not: str = "",
    **fields: Any,
) -> Decision:
    """Ask for one of some players, with `why_not` to explain the others who are still in."""
    moves = menus.players(verb, among)
    return state.ask(
        "aim",
        seat,
        prompt,
        moves,
        rule=rule,
        refused=lambda: menus.refused_players(state, verb, moves, rule, why_not),
        card=card.name,
        **fields,
    )


def aim_change(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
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


def aim_at_host(state: Shapeshift, seat: int, card: ShapeshiftCard, rival: int) -> Dialogue[Aim]:
    """Whoever plays a form or a material picks its host, if there is a choice."""
    hosts = menus.hosts(state, rival, card.slot)
    if len(hosts) < 2:
        return tuple(hosts)
    prompt = "Which of {rival}'s changes does {card} attach to?"
    host = yield state.ask("attach", seat, prompt, hosts, rule=card.slot, card=card.name, rival=rival)
    return (host,)


def aim_revert(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Revert is aimed at any change or Mirror."""
    moves = menus.reverts(state)
    if not moves:
        return ()
    move = yield state.ask(
        "aim",
        seat,
        "What does {card} undo?",
        moves,
        rule="revert",
        refused=lambda: menus.refused_changes(state, "revert", moves),
        card=card.name,
    )
    return (move,)


def aim_swap(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Swap is aimed at one of your changes, and then at one of another player's."""
    gifts = menus.changes(state, "give", [seat])
    takes = menus.changes(state, "take", state.living_but(seat))
    if not gifts or not takes:
        return ()
    prompt = "{card}: which change do you give away?"
    gift = yield state.ask("aim", seat, prompt, gifts, rule="swap", card=card.name)
    take = yield state.ask(
        "aim",
        seat,
        "{card}: what do you take for {gift:card}?",
        takes,
        rule="swap",
        refused=lambda: menus.refused_changes(state, "take", takes),
        card=card.name,
        gift=gift.value,
    )
    return gift, take


def aim_full_swap(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Full Swap is aimed at another player."""
    prompt, why_not, others = "{card}: with whom?", "You cannot swap with yourself.", state.living_but(seat)
    move = yield ask_for_player(
        state, seat, "swap", prompt, others, rule="full-swap", card=card, why_not=why_not
    )
    return (move,)


def aim_mix_two(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Mix it up is aimed at two different players."""
    prompt = "{card}: choose two players. The first is dealt to first."
    first = yield ask_for_player(state, seat, "mix", prompt, state.living, rule="mix-two", card=card)
    prompt, why_not = "{card}: who is mixed with {rival}?", "A mix needs two different players."
    others = state.living_but(first.target)
    second = yield ask_for_player(
        state, seat, "mix", prompt, others, rule="mix-two", card=card, why_not=why_not, rival=first.target
    )
    return first, second


def aim_mix_all(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Mix everything up needs someone to deal to first."""
    prompt = "{card}: who is dealt to first?"
    move = yield ask_for_player(state, seat, "start", prompt, state.living, rule="mix-all", card=card)
    return (move,)


def aim_magnet(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Magnetic is aimed at any player."""
    prompt = "{card}: who gets a change from everyone?"
    move = yield ask_for_player(state, seat, "pull", prompt, state.living, rule="magnet", card=card)
    return (move,)


def aim_pass_round(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """Centrifugal force goes to the right or to the left."""
    prompt = "{card}: which way do the changes go? Right is the way that the hand goes."
    move = yield state.ask("aim", seat, prompt, menus.directions(), rule="pass-round", card=card.name)
    return (move,)


def aim_shield(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """A Shield is aimed at any player."""
    prompt = "Who gets {card}?"
    move = yield ask_for_player(state, seat, "shield", prompt, state.living, rule="shield", card=card)
    return (move,)


def aim_mirror(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    """A Mirror is aimed at a player who has none, and then at whom they copy."""
    free = [other for other in state.living if other not in state.reflects and models_for(state, other)]
    if not free:
        return ()
    prompt, why_not = "Who gets {card}, and loses their own look?", "No other Mirror can go there."
    first = yield ask_for_player(
        state, seat, "mirror", prompt, free, rule="mirror-loop", card=card, why_not=why_not
    )
    prompt, why_not = "{card}: whom does {rival} copy?", "Nobody can end up copying themselves."
    models = models_for(state, first.target)
    second = yield ask_for_player(
        state,
        seat,
        "copy",
        prompt,
        models,
        rule="mirror-loop",
        card=card,
        why_not=why_not,
        rival=first.target,
    )
    return first, second


def models_for(state: Shapeshift, seat: int) -> list[int]:
    """Mirrors may form a chain but not a loop, so a seat may copy anyone who does not copy it."""
    return [other for other in state.living if state.source(other) != seat]


# By effect. A card that is not listed needs no aim.
AIMS: dict[str, Callable[[Shapeshift, int, ShapeshiftCard], Dialogue[Aim]]] = {
    "": aim_change,  # a change has no effect but itself
    "revert": aim_revert,
    "swap": aim_swap,
    "full swap": aim_full_swap,
    "mix two": aim_mix_two,
    "mix all": aim_mix_all,
    "magnet": aim_magnet,
    "pass round": aim_pass_round,
    "shield": aim_shield,
    "mirror": aim_mirror,
}
