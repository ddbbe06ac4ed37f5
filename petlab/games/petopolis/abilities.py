"""What a card's ability can reach, and which defense pets it wakes."""

from collections.abc import Sequence

from petlab.engine.variant import Variant
from petlab.games.petopolis.cards import ATTACKS, ONE_AT_A_TIME, PetopolisCard


class Ability:
    """What one card does, in a game with these cards, players and options."""

    def __init__(self, card: PetopolisCard, variant: Variant) -> None:
        self.card = card
        self.name = card.name
        self.effect = card.effect
        self.amount = card.amount
        self.cost = card.cost

        self.attacks = card.effect in ATTACKS
        self.hits_each = card.target == "each rival"
        self.is_aimed_at_once = self.attacks and not self.hits_each  # its first target is chosen with it
        self.times = card.amount if card.effect in ONE_AT_A_TIME else 1
        self.avenges = not self.hits_each and variant.options.revenge_target == "attacker"

        # The cards that it may hit, the pets that may answer it, and those of them that block.
        cards = list(enumerate(variant.cards))
        self.hittable = frozenset(number for number, other in cards if card.covers(other.back))
        self.wakes = frozenset(pet for pet, other in cards if self.attacks and other.answers(card.effect))
        self.blockers = frozenset(pet for pet in self.wakes if variant.cards[pet].effect == "block")
        self.reach = [_within_reach(card, order) for order in variant.turn_orders]  # by the user's seat

    def seats(self, seat: int, attacker: int | None = None) -> Sequence[int]:
        """Whom the seat may hit with it; `attacker` is whom it answers, if it is a reaction."""
        if attacker is not None and self.avenges:
            return [other for other in self.reach[seat] if other in (seat, attacker)]
        return self.reach[seat]


def _within_reach(card: PetopolisCard, clockwise: tuple[int, ...]) -> tuple[int, ...]:
    """Whom the first of these seats may aim the card at."""
    you, rivals = clockwise[:1], clockwise[1:]
    return {"you": you, "anyone": you + rivals}.get(card.target, rivals)
