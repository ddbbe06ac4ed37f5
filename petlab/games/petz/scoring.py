"""What exhibitions and customers make of a pet. These are plain functions of what it shows."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from petlab.games.petz.cards import CustomerCard, ExhibitionCard, Judge, PetCard

AWARDS: Final = {4: (8, 6, 4, 2), 3: (7, 4, 2), 2: (6, 2)}
SELLING_SIZE: Final = 4
MUTANT_FEE: Final = 2
JUDGING_BONUS: Final = 2


class Entry(NamedTuple):
    """A pet as it is judged. Its cards are (colour, need) pairs, and a potion is ("potion", "potion")."""

    cards: tuple[tuple[str, str], ...]
    suffering: int = 0
    mutations: int = 0
    manure: int = 0


def _points(judge: Judge, entry: Entry) -> int:
    for_needs: int = sum([getattr(judge, need) for _, need in entry.cards])
    return for_needs + judge.suffering * entry.suffering + judge.mutations * entry.mutations


def pet_score(exhibition: ExhibitionCard, entry: Entry) -> int:
    """What one pet adds in an exhibition."""
    score = _points(exhibition, entry) + exhibition.manure * entry.manure + exhibition.pets
    if exhibition.favourite:
        needs = [need for _, need in entry.cards if need != "potion"]
        score += exhibition.favourite * max(map(needs.count, needs), default=0)
    if exhibition.variety:
        score += exhibition.variety * len({need for _, need in entry.cards})
    if exhibition.colours:
        score += exhibition.colours * len({colour for colour, _ in entry.cards})
    return score


def exhibition_score(
    exhibition: ExhibitionCard, entries: Sequence[Entry], other_manure: int = 0, bonus: float = 0
) -> float:
    """A shop's score. `other_manure` lies in its empty cages; `bonus` is for judging and the whip."""
    scores = [pet_score(exhibition, entry) for entry in entries]
    if exhibition.scope == "pet":
        return max(scores) + bonus if scores else 0
    return sum(scores) + exhibition.manure * other_manure + bonus


def exhibition_bonus(judging: bool, whips: int) -> float:
    """Helping the judges adds 2 to a score, and a whip adds a half."""
    return JUDGING_BONUS * judging + whips / 2


def awards(scores: Sequence[float]) -> list[int]:
    """The VP for each seat's score.

    >>> awards([5, 5, 3, 0])
    [7, 7, 4, 0]
    """
    prizes = AWARDS[len(scores)]
    return [
        prizes[sum([other > score for other in scores])] - (scores.count(score) - 1) if score > 0 else 0
        for score in scores
    ]


def match(customer: CustomerCard, entry: Entry) -> int:
    """How well a pet suits a customer. Manure never counts."""
    score = _points(customer, entry)
    if customer.per_colour:
        colours = [colour for colour, need in entry.cards if need == customer.per_colour]
        score -= getattr(customer, customer.per_colour) * (len(colours) - len(set(colours)))
    return score


def sale_points(match: int, from_platform: bool) -> int:
    """A sale brings twice the match in VP, or three times from the platform."""
    return match * (3 if from_platform else 2)


def sale_gold(pet: PetCard, size: int, mutations: int, accessories: int) -> int:
    """What a sale brings in. Below 0, the seller pays."""
    return pet.price(size) + accessories - (MUTANT_FEE if mutations else 0)
