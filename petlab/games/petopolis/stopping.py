"""How the bot stops a rival who would win at their next hatch, when that takes more than one card."""

from collections.abc import Sequence
from functools import lru_cache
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
    useful = sorted([tool for tool in tools if tool.effect in ONE_AT_A_TIME], key=lambda tool: tool.name)
    return _fewest(leader, goal, tuple(useful), stones, LONGEST_PLAN - 1)


@lru_cache(maxsize=4096)  # many lines meet, and each step of a turn asks again
def _fewest(leader: Leader, goal: int, tools: tuple[Tool, ...], stones: int, most: int) -> int | None:
    if leader.hatched >= goal:
        return None
    if leader.hatched + leader.eggs < goal:
        return 0
    if not (most and any(tool.effect in ("trash", "steal", "return") for tool in tools)):
        return None
    fewest = None
    for card in dict.fromkeys(tools):
        left = stones - 1 - (card.cost == "stone")
        for blocker in (None, *leader.blockers) if left >= 0 else ():
            if after := after_attack(leader, card, blocker):
                further = _fewest(after, goal, _without(tools, card), left, most - 1)
                if further is not None:
                    fewest, most = further + 1, further  # only a shorter line is of interest now
                    if not most:
                        return fewest
    return fewest


def _without(cards: tuple[Tool, ...], card: Tool) -> tuple[Tool, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
