"""How the lab ranks the ways in which a round can end. The weights are petlab's own."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from petlab.games.petz.cards import CustomerCard, ExhibitionCard
from petlab.games.petz.scoring import (
    SELLING_SIZE,
    Entry,
    exhibition_bonus,
    exhibition_score,
    match,
    sale_gold,
)
from petlab.games.petz.state import Pet, Shop

Judge = ExhibitionCard | CustomerCard | None

MUTATION: Final = 8
SUFFERING: Final = 4
HOSPITAL: Final = 3
MANURE: Final = 2
POTION: Final = 1


class Cost(NamedTuple):
    """Less is better: first the pets lost, then the score forgone, then the harm."""

    lost: int
    forgone: float  # the score, negated
    harm: int


def harm(mutations: int, suffering: int, hospital: int, manure: int, potions: int) -> int:
    return (
        MUTATION * mutations
        + SUFFERING * suffering
        + HOSPITAL * hospital
        + MANURE * manure
        + POTION * potions
    )


def score(judge: Judge, shop: Shop, entries: Mapping[Pet, Entry], other_manure: int) -> float:
    """The shop's score in an exhibition, or the best match among the pets that a customer could buy."""
    if judge is None:
        return 0
    if isinstance(judge, ExhibitionCard):
        bonus = exhibition_bonus(shop.judging, shop.powers.get("whip", 0))
        return exhibition_score(judge, list(entries.values()), other_manure, bonus)
    matches = [
        match(judge, entry)
        for pet, entry in entries.items()
        if pet.size >= SELLING_SIZE
        and shop.gold + sale_gold(pet.row, pet.size, entry.mutations, len(pet.accessories)) >= 0
    ]
    return max([0, *matches])
