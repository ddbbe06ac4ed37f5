"""Passives: what each says, and what those in force add up to."""

from collections.abc import Callable
from typing import Any

from petlab.abilities import Phrase, Use, in_force
from petlab.games.petz.state import MOST_GOODS, NO_NEEDS, Pet, Petz, Shop


def brings_potion(use: Use) -> None:
    """When it is bought, if one is left. The keyword `potion` says this."""


def wrecks(use: Use) -> None:
    """Even if it is caught. The keyword `wreck` says this."""


def radiates(use: Use) -> None:
    """In place of this pet. The keyword `radiate` says this."""


def ignores(use: Use, n: int, need: str) -> tuple[str, int]:
    """Those cards are met as they turn up. Judges and customers still count them."""
    return need, n


def all_ignore(use: Use, who: Phrase, n: int, need: str) -> tuple[str, int]:
    """For each pet, that many cards are met as they turn up. Judges and customers still count them."""
    return need, n


def unsellable(use: Use) -> None:
    """No customer may buy it."""


def growth(use: Use, n: int) -> int:
    """When the pets age. No pet passes size 7."""
    return n


def stunted(use: Use) -> None:
    """It stays the size that it is."""


def income(use: Use, who: Phrase, n: int, way: str) -> int:
    """The gold that a round begins with. It is never below 0."""
    return n if way == "higher" else -n


def fresh(use: Use, who: Phrase) -> None:
    """It stays in the last chamber."""


def own(state: Petz, shop: Shop, pet: Pet, meaning: Callable[..., Any]) -> Any:
    """The use of the pet's own passive, if it has that meaning and holds now."""
    powers = state.variant.abilities
    power = powers.by_name.get(pet.name)
    if power is None or (passive := power.ability.passive) is None or passive.word.meaning is not meaning:
        return None
    use = powers.words.use(state, shop.seat, power, pet.card)
    return use if power.ability.condition is None or power.ability.condition(use) else None


def read_natures(state: Petz, shop: Shop) -> None:
    """Settle what passives make of each pet's needs for this round."""
    shared = [ignored for _, ignored in in_force(state, all_ignore, shop.seat)]
    for _, pet in shop.occupied():
        pet.ignores, ignored = NO_NEEDS, shared
        if pet.row.ability:
            pet.wrecks = bool(own(state, shop, pet, wrecks))
            pet.radiates = bool(own(state, shop, pet, radiates))
            if use := own(state, shop, pet, ignores):
                ignored = [*shared, use.power.ability.passive(use)]
        for need, count in ignored:
            pet.ignores = pet.ignores._replace(**{need: getattr(pet.ignores, need) + count})


def changed_income(state: Petz, shop: Shop, usual: int) -> int:
    if not (change := sum([more for _, more in in_force(state, income, shop.seat)])):
        return usual
    return max(usual + min(change, max(MOST_GOODS - shop.gold, 0)), 0)
