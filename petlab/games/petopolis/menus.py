"""The moves on offer in Petopolis, and why the others are refused.

An aim is a move whose verb is the effect, and whose rival is the seat that it hits.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from petlab.engine import PASS, Move, Refusal, interned, per_variant
from petlab.engine.variant import Variant
from petlab.games.petopolis.abilities import Ability
from petlab.games.petopolis.cards import (
    ATTACKS,
    COVERED,
    EGG_TRICKS,
    ON_EGGS,
    ON_PETS,
    ON_STONES,
    PetopolisCard,
)
from petlab.games.petopolis.state import Petopolis

COLLECT = Move("collect", "collect stones")
END_TURN = Move("end", "end turn")

_AIM_WORDS = {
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


class Hindrance(NamedTuple):
    """The rule that keeps a card from working, and how to say so."""

    rule: str
    why: str


_USED = Hindrance("skill-once", "has been used this turn")
_TOO_DEAR = Hindrance("cost", "costs a stone that you cannot spare")
_NO_TARGET = Hindrance("needs-target", "has nothing to act on")
_ASLEEP = Hindrance("egg-asleep", "is still an egg")
_NO_SKILL = Hindrance("skill-only", "is not a skill pet")


@interned
def _action(verb: str, name: str) -> Move:
    return Move(verb, card=name)


@interned
def _aim(effect: str, seat: int, value: str | int | None = None) -> Move:
    """`value` is a pet's name, an egg's place from 1, or a back in a hand."""
    return Move(effect, _AIM_WORDS[effect], rival=seat, value=value)


@interned
def _answer(verb: str, name: str) -> Move:
    return Move(verb, verb + " with {card}", name)


@per_variant
def _abilities(variant: Variant) -> dict[str, Ability]:
    cards = dict(zip(variant.names, variant.cards, strict=True))
    return {name: Ability(card, variant) for name, card in cards.items()}


def ability_of(state: Petopolis, name: str) -> Ability:
    """What the card of that name does."""
    return _abilities(state.variant)[name]


def does_something(state: Petopolis, seat: int, ability: Ability, attacker: int | None = None) -> bool:
    """A card that would do nothing cannot be played, and cannot react."""
    effect = ability.effect
    if ability.attacks:
        seats = ability.reach[seat] if attacker is None else ability.seats(seat, attacker)
        if effect in ON_STONES:
            return any(map(state.all_stones, seats))
        zones = state.pets if effect in ON_PETS else state.eggs if effect in ON_EGGS else state.hands
        for other in seats:  # noqa: SIM110 - `any` is slower, and every menu comes here
            if not ability.hittable.isdisjoint(zones[other]):
                return True
        return False
    if effect == "draw":
        return bool(state.deck or state.trash)
    if effect == "top up stones":
        return state.all_stones(seat) < ability.amount
    return True


# Actions


@per_variant
def _actions_by_card(
    variant: Variant,
) -> tuple[list[tuple[Move, Ability | None]], dict[int, tuple[Move, Ability]]]:
    """Each card's move from a hand, with its ability if it is an event; and the same for each skill pet."""
    from_hand: list[tuple[Move, Ability | None]] = []
    skills = {}
    for number, card in enumerate(variant.cards):
        ability = _abilities(variant)[card.name]
        if card.kind == "event":
            from_hand.append((_action("play", card.name), ability))
        else:
            from_hand.append((_action("lay", card.name), None))
        if card.kind == "skill":
            skills[number] = _action("use", card.name), ability
    return from_hand, skills


def actions(state: Petopolis, seat: int, extra: bool) -> list[Move]:
    """Each action on offer, and last what the seat may do instead."""
    from_hand, skills = _actions_by_card(state.variant)
    moves, previous = [], None
    for held in sorted(state.hands[seat]):  # which brings copies together
        move, event = from_hand[held]
        if move is not previous and (event is None or does_something(state, seat, event)):
            moves.append(move)
        previous = move
    for pet in state.pets[seat]:
        if pet in skills:
            move, skill = skills[pet]
            if not _why_not_use(state, seat, pet, skill, extra) and move not in moves:
                moves.append(move)
    moves.append(END_TURN if extra else COLLECT)
    return moves


def _why_not_use(state: Petopolis, seat: int, pet: int, skill: Ability, extra: bool) -> Hindrance | None:
    if pet in state.used:
        return _USED
    if skill.cost == "stone" and state.stones[seat] < (2 if extra else 1):
        return _TOO_DEAR
    return None if does_something(state, seat, skill) else _NO_TARGET


def refused_actions(state: Petopolis, seat: int, extra: bool) -> Iterator[Refusal]:
    """Why each of the seat's other cards is not on offer."""
    cards, offered = state.cards, actions(state, seat, extra)
    hindrances: dict[Move, Hindrance | None] = {}
    for egg in state.eggs[seat]:
        hindrances[_action("use", cards[egg].name)] = _ASLEEP
    for pet in state.pets[seat]:
        name = cards[pet].name
        if cards[pet].kind == "skill":
            hindrances[_action("use", name)] = _why_not_use(state, seat, pet, ability_of(state, name), extra)
        else:
            hindrances[_action("use", name)] = _NO_SKILL
    for held in sorted(state.hands[seat]):
        if cards[held].kind == "event":
            hindrances[_action("play", cards[held].name)] = _NO_TARGET
    for move, hindrance in hindrances.items():
        if hindrance and move not in offered:
            yield Refusal(move, hindrance.rule, f"{move.card} {hindrance.why}.")
    if extra:
        yield Refusal(COLLECT, "collect", "You have already acted this turn.")
    else:
        yield Refusal(END_TURN, "must-act", "You have not acted yet.")


# Aims


def aims(state: Petopolis, ability: Ability, seats: Sequence[int]) -> list[Move]:
    """Every aim at those seats, each once, from public facts alone."""
    effect, hittable = ability.effect, ability.hittable
    if effect in ON_PETS:
        moves, names = [], state.variant.names
        for seat in seats:
            met = set()
            for pet in state.pets[seat]:
                if pet in hittable and (name := names[pet]) not in met:
                    met.add(name)
                    moves.append(_aim(effect, seat, name))
        return moves
    if effect in ON_EGGS:
        return [
            _aim(effect, seat, place)
            for seat in seats
            for place, egg in enumerate(state.eggs[seat], 1)
            if egg in hittable
        ]
    if effect in ON_STONES:
        return [_aim(effect, seat) for seat in seats if state.all_stones(seat)]
    if effect == "peek":
        return [_aim(effect, seat) for seat in seats if state.hands[seat]]
    with_back, backs = state.variant.with_back, COVERED[ability.card.only]
    return [
        _aim(effect, seat, back)
        for seat in seats
        for back in backs
        if not with_back[back].isdisjoint(state.hands[seat])
    ]


def refused_aims(state: Petopolis, seat: int, ability: Ability, seats: Sequence[int]) -> Iterator[Refusal]:
    """Why each other thing on the table is out of the card's reach."""
    card, effect, allowed = ability.card, ability.effect, aims(state, ability, seats)
    unlimited = Ability(card.model_copy(update={"only": ""}), state.variant) if card.only else ability
    for other in range(state.players):
        for move in aims(state, unlimited, [other]):
            if move not in allowed:
                yield Refusal(move, *_why_out_of_reach(seat, card, other, seats))
        if effect in ON_PETS:
            rule = "flip" if effect == "flip" else "eggs-safe"
            for place in range(1, len(state.eggs[other]) + 1):
                move = _aim(effect, other, f"egg {place}")
                yield Refusal(move, rule, f"That is an egg, and {card.name} needs a pet.")
        else:
            rule = "hand-attack" if "hand" in ATTACKS[effect] else "attack"
            for name in state.by_name(state.pets[other]):
                move = Move(effect, "aim at {rival}'s {value}", rival=other, value=name)
                yield Refusal(move, rule, f"{name} is a hatched pet. {card.name} says: {card.describe()}")


def _why_out_of_reach(seat: int, card: PetopolisCard, other: int, seats: Sequence[int]) -> Hindrance:
    if other in seats or card.target == "you" or (other == seat and card.effect in EGG_TRICKS):
        return Hindrance("attack", f"{card.name} cannot reach that. It says: {card.describe()}")
    if other == seat:
        return Hindrance("rivals-only", f"{card.name} must be aimed at a rival.")
    if card.target == "each rival":
        return Hindrance("each-rival", f"{card.name} is aimed at one rival at a time.")
    return Hindrance("revenge-target", "That rival did not attack you.")


# Answers to an attack


def answers(verb: str, names: Collection[str]) -> list[Move]:
    """To block or to react with each of those pets, or to pass."""
    return [*[_answer(verb, name) for name in names], PASS]


def refused_answers(state: Petopolis, seat: int, verb: str, offered: Collection[str]) -> Iterator[Refusal]:
    """Why each of the seat's other pets cannot block or react."""
    for name in state.by_name(state.pets[seat]):
        if name not in offered:
            card = state.row(name)
            says = f"It says: {card.describe()}" if card.trigger else "It is not a defense pet."
            yield Refusal(_answer(verb, name), "defend", f"{name} cannot {verb} now. {says}")
