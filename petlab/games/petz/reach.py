"""Which sentences have a say while needs are met. The table's slides and the need lab must know."""

from collections.abc import Iterable
from typing import Any, Final

from petlab.abilities import Phrase, Power
from petlab.abilities.common import YOU, do_nothing
from petlab.engine.variant import Variant
from petlab.games.petz import passives

_NEED_EVENTS: Final = {"need", "met", "manure", "hospital", "illness", "suffering", "mutation", "lost"}
_NEED_PASSIVES: Final = (passives.ignores, passives.all_ignore, passives.wrecks, passives.radiates)


def _powers(variant: Variant, pets: Iterable[str]) -> list[Power]:
    powers: Any = variant.abilities
    held = [powers.by_name[name] for name in dict.fromkeys(pets) if name in powers.by_name]
    return [*held, *powers.house]


def joins_in(variant: Variant, pets: Iterable[str]) -> bool:
    """Whether a shop's needs may go otherwise, among these pets, than they would by themselves."""
    return any(_stirs(power) or _helps_a_rival(power) for power in _powers(variant, pets))


def _helps_a_rival(power: Power) -> bool:
    passive = power.ability.passive
    if power.house or passive is None or passive.word.meaning is not passives.all_ignore:
        return False
    return passive.values["who"].word is not YOU


def _stirs(power: Power) -> bool:
    """Whether the needs can set it off, or switch it."""
    ability = power.ability
    if ability.passive:
        return ability.condition is not None and ability.passive.word.meaning in _NEED_PASSIVES
    return ability.trigger is not None and not _NEED_EVENTS.isdisjoint(ability.trigger.word.on)


def unforeseeable(variant: Variant, pets: Iterable[str]) -> list[Power]:
    """These pets' sentences, and the house rules, that can change the needs while they are met."""
    return [
        power
        for power in _powers(variant, pets)
        if _stirs(power)
        and (power.ability.passive or not all(map(_is_aside, (power.ability.cost, *power.ability.effects))))
    ]


def _is_aside(phrase: Phrase | None) -> bool:
    return phrase is None or phrase.word.meaning is do_nothing or phrase.values.get("good") in ("gold", "VP")
