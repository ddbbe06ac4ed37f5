"""Which sentences have a say while needs are met. The table's slides and the need lab must know."""

from collections.abc import Iterable
from typing import Any, Final

from petlab.abilities import Phrase, Power
from petlab.abilities.common import do_nothing
from petlab.engine.variant import Variant
from petlab.games.petz import passives

_NEED_EVENTS: Final = {"need", "met", "manure", "hospital", "illness", "suffering", "mutation", "lost"}
_NEED_PASSIVES: Final = (passives.ignores, passives.all_ignore, passives.wrecks, passives.radiates)


def stirring(variant: Variant, pets: Iterable[str]) -> list[Power]:
    """Those of these pets' sentences, and of the house rules, that the needs can set off or switch."""
    powers: Any = variant.abilities
    held = [powers.by_name[name] for name in dict.fromkeys(pets) if name in powers.by_name]
    return [power for power in (*held, *powers.house) if _stirs(power)]


def _stirs(power: Power) -> bool:
    ability = power.ability
    if ability.passive:
        return ability.condition is not None and ability.passive.word.meaning in _NEED_PASSIVES
    return ability.trigger is not None and not _NEED_EVENTS.isdisjoint(ability.trigger.word.on)


def unforeseeable(variant: Variant, pets: Iterable[str]) -> list[Power]:
    """Those that can also change how the needs end, which only playing them through can tell."""
    return [
        power
        for power in stirring(variant, pets)
        if power.ability.passive or not all(map(_is_aside, (power.ability.cost, *power.ability.effects)))
    ]


def _is_aside(phrase: Phrase | None) -> bool:
    return phrase is None or phrase.word.meaning is do_nothing or phrase.values.get("good") in ("gold", "VP")
