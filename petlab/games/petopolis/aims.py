"""Where a card may be aimed. An aim is a move whose verb is the effect and whose rival is the seat hit."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from operator import attrgetter

from petlab.engine import Dialogue, Move, Refusal, Zone
from petlab.engine.variant import Variant
from petlab.games.petopolis.cards import (
    ATTACKS,
    COVERED,
    EGG_TRICKS,
    ON_CARDS,
    ON_EGGS,
    ON_PETS,
    ON_STONES,
    ONE_AT_A_TIME,
    PetopolisCard,
)
from petlab.games.petopolis.state import Petopolis

_WORDS = {
    "trash": "trash {rival}'s {value}",
    "steal": "steal {rival}'s {value}",
    "flip": "flip {rival}'s {value}",
    "hatch": "hatch {rival}'s egg {value}",
    "return": "return {rival}'s egg {value}",
    "take card": "take {rival}'s {value} card",
    "discard card": "discard {rival}'s {value} card",
    "peek": "look at {rival}'s hand",
    "take stones": "take {rival}'s stones",
    "discard stones": "discard {rival}'s stones",
}
_ZONES: dict[str, Callable[[Petopolis], list[Zone]]] = {
    **dict.fromkeys(ON_PETS, attrgetter("pets")),
    **dict.fromkeys(ON_EGGS, attrgetter("eggs")),
    **dict.fromkeys((*ON_CARDS, "peek"), attrgetter("hands")),
}


@lru_cache(maxsize=8192)
def aim(effect: str, seat: int, value: str | int | None = None) -> Move:
    """`value` is a pet's name, an egg's place from 1, or a back in a hand."""
    return Move(effect, _WORDS[effect], rival=seat, value=value)


class Ability:
    """What one card can be aimed at, and whom that wakes. Worked out once, as it is asked so often."""

    def __init__(self, card: PetopolisCard, variant: Variant) -> None:
        self.card, self.name, self.effect, self.amount, self.cost = (
            card,
            card.name,
            card.effect,
            card.amount,
            card.cost,
        )
        self.attacks = card.effect in ATTACKS
        self.hits_each = card.target == "each rival"
        self.is_aimed_at_once = self.attacks and not self.hits_each  # its first target is chosen with it
        self.times = card.amount if card.effect in ONE_AT_A_TIME else 1
        woken = [pet for pet, row in enumerate(variant.cards) if self.attacks and row.answers(card.effect)]
        self.blockers = frozenset(pet for pet in woken if variant.cards[pet].effect == "block")
        self.wakes = frozenset(woken)
        self.zones = _ZONES.get(card.effect)  # None unless it hits cards
        self.hittable = frozenset(number for number, back in enumerate(variant.backs) if card.covers(back))
        whom = {"you": slice(1), "anyone": slice(None)}.get(card.target, slice(1, None))
        self._seats = [order[whom] for order in variant.turn_orders]
        names = variant.names if card.effect in ON_PETS else ()
        self._at_pets = [[aim(card.effect, seat, name) for name in names] for seat in range(variant.players)]
        self._avenges = not self.hits_each and variant.options.revenge_target == "attacker"

    def seats(self, seat: int, attacker: int | None = None) -> Sequence[int]:
        """Whom the seat may hit with it. `attacker` is whom it answers, if it is a reaction."""
        if attacker is not None and self._avenges:
            return [other for other in self._seats[seat] if other in (seat, attacker)]
        return self._seats[seat]

    def aims(self, state: Petopolis, seats: Sequence[int]) -> list[Move]:
        """Every aim at those seats, each once. They rest on public facts alone."""
        effect, hittable = self.effect, self.hittable
        if self.zones is None:
            return [aim(effect, seat) for seat in seats if state.all_stones(seat)]
        zones, names = self.zones(state), state.variant.names
        if effect in ON_PETS:
            moves = []
            for seat in seats:
                aims, met = self._at_pets[seat], set()
                for pet in zones[seat]:
                    if pet in hittable and (name := names[pet]) not in met:
                        met.add(name)
                        moves.append(aims[pet])
            return moves
        if effect in ON_EGGS:
            return [
                aim(effect, seat, nth)
                for seat in seats
                for nth, egg in enumerate(zones[seat], 1)
                if egg in hittable
            ]
        if effect == "peek":
            return [aim(effect, seat) for seat in seats if zones[seat]]
        backs = [(back, state.variant.with_back[back]) for back in COVERED[self.card.only]]
        return [
            aim(effect, seat, back)
            for seat in seats
            for back, cards in backs
            if not cards.isdisjoint(zones[seat])
        ]

    def does_something(self, state: Petopolis, seat: int, attacker: int | None = None) -> bool:
        if self.zones:
            zones = self.zones(state)
            for other in self._seats[seat] if attacker is None else self.seats(seat, attacker):
                if not self.hittable.isdisjoint(zones[other]):
                    return True
            return False
        if self.effect in ON_STONES:
            return any(map(state.all_stones, self.seats(seat, attacker)))
        if self.effect == "draw":
            return bool(state.deck or state.trash)
        return self.effect != "top up stones" or state.all_stones(seat) < self.amount


@lru_cache(maxsize=16)
def abilities(variant: Variant) -> dict[str, Ability]:
    """Each card's ability, by name."""
    cards = dict(zip(variant.wording.cards, variant.cards, strict=True))
    return {name: Ability(card, variant) for name, card in cards.items()}


def choose_aim(state: Petopolis, seat: int, ability: Ability, seats: Sequence[int]) -> Dialogue[Move | None]:
    """Ask where an attack goes. None if there is nothing to hit."""
    moves = ability.aims(state, seats)
    if not moves or (len(moves) == 1 and moves[0].value is None):
        return moves[0] if moves else None
    refused = partial(_out_of_reach, state, seat, ability, seats)
    return (
        yield state.ask(
            "aim", "attack", seat, "Choose a target for {card}.", moves, refused, card=ability.name
        )
    )


def _out_of_reach(state: Petopolis, seat: int, ability: Ability, seats: Sequence[int]) -> Iterator[Refusal]:
    card, effect, allowed = ability.card, ability.effect, ability.aims(state, seats)
    unlimited = Ability(card.model_copy(update={"only": ""}), state.variant) if card.only else ability
    for other in range(state.players):
        for move in unlimited.aims(state, [other]):
            if move not in allowed:
                yield Refusal(move, *_why_out_of_reach(seat, card, other, seats))
        if effect in ON_PETS:
            rule = "flip" if effect == "flip" else "eggs-safe"
            for place in range(1, len(state.eggs[other]) + 1):
                yield Refusal(
                    aim(effect, other, f"egg {place}"), rule, f"That is an egg, and {card.name} needs a pet."
                )
        else:
            rule = "hand-attack" if "hand" in ATTACKS[effect] else "attack"
            for name in dict.fromkeys(state.cards[pet].name for pet in state.pets[other]):
                move = Move(effect, "aim at {rival}'s {value}", rival=other, value=name)
                yield Refusal(move, rule, f"{name} is a hatched pet. {card.name} says: {card.describe()}")


def _why_out_of_reach(seat: int, card: PetopolisCard, other: int, seats: Sequence[int]) -> tuple[str, str]:
    if other in seats or card.target == "you" or (other == seat and card.effect in EGG_TRICKS):
        return "attack", f"{card.name} cannot reach that. It says: {card.describe()}"
    if other == seat:
        return "rivals-only", f"{card.name} must be aimed at a rival."
    if card.target == "each rival":
        return "each-rival", f"{card.name} is aimed at one rival at a time."
    return "revenge-target", "That rival did not attack you."
