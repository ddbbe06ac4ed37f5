"""The keyword columns of a sheet are a short way to write a sentence. This writes it, without a parser."""

from functools import lru_cache

from petlab.abilities import Ability, Do, Phrase
from petlab.abilities.common import A_RIVAL, ANYONE, DO_NOTHING, EACH_RIVAL, THEY, YOU
from petlab.games.petopolis.abilities import ONE_AT_A_TIME
from petlab.games.petopolis.words import ATTACK_TRIGGERS, ATTACK_WORDS, BLOCK, DRAW, GAIN, NAP, PAY, TOP_UP

_TARGETS = {"each rival": EACH_RIVAL, "you": YOU, "anyone": ANYONE}
_BENEFITS = {"draw": DRAW, "gain stones": GAIN, "top up stones": TOP_UP}
_COSTS = {"": None, "stone": PAY.said(n=1), "nap": NAP.said()}
_WHOM, _WHOSE, _SEVERAL = 1, 2, 2  # the forms of a player; "your rivals" stands that much after "a rival"


@lru_cache(maxsize=4096)
def compiled(trigger: str, effect: str, target: str, amount: int, only: str, cost: str) -> Ability:
    if effect in ATTACK_WORDS:
        phrase = _attack(effect, target, amount, only, is_revenge=bool(trigger))
    elif effect in _BENEFITS:
        phrase = _BENEFITS[effect].said(n=amount)
    elif effect == "block":
        phrase = BLOCK.said(1, guards=only) if only else BLOCK.said()
    else:
        phrase = DO_NOTHING.said()
    return Ability((Do(phrase),), "", ATTACK_TRIGGERS[trigger].said() if trigger else None, _COSTS[cost])


def _attack(effect: str, target: str, n: int, sort: str, is_revenge: bool) -> Phrase:
    word, player = ATTACK_WORDS[effect], _TARGETS.get(target, THEY if is_revenge else A_RIVAL)
    several = _SEVERAL if player is A_RIVAL and n > 1 and effect in ONE_AT_A_TIME else 0
    whom, whose = player.said(_WHOM + several), player.said(_WHOSE + several)
    if effect == "peek":
        return word.said(who=whose)
    if effect not in ONE_AT_A_TIME:
        return word.said(who=whom, n=n, sort=sort, _verb="take" if "take" in effect else "lose")
    if effect == "steal":
        return word.said(2, who=whom, n=n, sort=sort, _of="from")
    ending = {"_verb": "send", "_to": "back to an egg(s)" if effect == "flip" else "back to hand"}
    return word.said(0 if n == 1 and player in (A_RIVAL, ANYONE) else 1, who=whose, n=n, sort=sort, **ending)
