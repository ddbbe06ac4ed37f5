"""How the bot stops a rival who would win at their next hatch, when that takes more than one card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from petlab.games.petopolis.abilities import ONE_AT_A_TIME
from petlab.games.petopolis.weighing import Tool

LONGEST_PLAN = 4  # actions


class Leader(NamedTuple):
    """As much of a rival's table as decides whether they win."""

    hatched: int  # mythicals
    eggs: int  # mythical ones
    blockers: tuple[Tool, ...]
    stones: int


def after_attack(leader: Leader, card: Tool, blocker: Tool | None) -> Leader | None:
    """Their table once the card is aimed at that blocker, or else at a mythical. None if that is futile."""
    hatched, eggs, blockers, stones = leader
    back = "pet" if blocker else "mythical"
    if card.effect not in ONE_AT_A_TIME or card.target == "you":
        return None
    if card.effect in ("hatch", "return"):
        can_aim = not blocker and eggs > 0
    else:
        can_aim = bool(blocker) or (hatched > 0 and card.effect != "flip")
    if not (can_aim and card.covers(back)):
        return None
    for guard in blockers:
        if guard.answers(card.effect) and guard.covers(back) and (guard.cost != "stone" or stones):
            if not guard.cost:
                return None
            awake = _without(blockers, guard) if guard.cost == "nap" else blockers
            return Leader(hatched, eggs, awake, stones - (guard.cost == "stone"))
    if blocker:
        return Leader(hatched, eggs, _without(blockers, blocker), stones)
    if card.effect in ("trash", "steal"):
        return Leader(hatched - min(card.amount, hatched), eggs, blockers, stones)
    hit = min(card.amount, eggs)
    return Leader(hatched + hit * (card.effect == "hatch"), eggs - hit, blockers, stones)


def actions_to_stop(leader: Leader, goal: int, tools: Sequence[Tool], stones: int) -> int | None:
    """The fewest further actions, each bought with a stone, that leave them short of the goal."""
    useful = tuple([tool for tool in tools if tool.effect in ONE_AT_A_TIME])
    if not any(tool.effect in ("trash", "steal", "return") for tool in useful):
        useful = ()
    lines = [(leader, useful, stones)]
    for actions in range(LONGEST_PLAN):
        lines = [line for line in lines if line[0].hatched < goal]
        if any(table.hatched + table.eggs < goal for table, _, _ in lines):
            return actions
        if actions + 1 < LONGEST_PLAN:
            lines = [longer for line in lines for longer in _one_more(*line)]
    return None


def _one_more(
    leader: Leader, tools: tuple[Tool, ...], stones: int
) -> Iterator[tuple[Leader, tuple[Tool, ...], int]]:
    for card in {tool.name: tool for tool in tools}.values():
        price = 1 + (card.cost == "stone")
        for blocker in (None, *leader.blockers) if price <= stones else ():
            if after := after_attack(leader, card, blocker):
                yield after, _without(tools, card), stones - price


def _without(cards: Sequence[Tool], card: Tool) -> tuple[Tool, ...]:
    place = next(place for place, other in enumerate(cards) if other is card)
    return (*cards[:place], *cards[place + 1 :])
