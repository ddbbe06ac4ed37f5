"""Where a card may be aimed. An aim is a move whose verb is the effect and whose rival is the seat hit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from petlab.engine import Dialogue, Move, Refusal
from petlab.games.petopolis.cards import ATTACKS, EGG_TRICKS, ON_CARDS, ON_EGGS, ON_PETS, PetopolisCard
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


@lru_cache(maxsize=8192)
def aim(effect: str, seat: int, value: str | int | None = None) -> Move:
    """`value` is a pet's name, an egg's place from 1, or a back in a hand."""
    return Move(effect, _WORDS[effect], rival=seat, value=value)


def seats_in_reach(state: Petopolis, seat: int, card: PetopolisCard, attacker: int | None) -> Sequence[int]:
    """Whom the seat's card may hit. `attacker` is whom it answers, if it is a reaction."""
    if card.target == "you":
        return (seat,)
    rivals = state.around(seat)[1:]
    if attacker is not None and card.target != "each rival" and state.options.revenge_target == "attacker":
        rivals = (attacker,)
    return (*rivals, seat) if card.target == "anyone" else rivals


def aims(state: Petopolis, card: PetopolisCard, seats: Sequence[int]) -> Iterator[Move]:
    """Every aim at those seats. They rest on public facts alone, and copies repeat."""
    effect, backs = card.effect, state.variant.backs
    for seat in seats:
        if effect in ON_PETS:
            for pet in state.pets[seat]:
                if card.covers(backs[pet]):
                    yield aim(effect, seat, state.cards[pet].name)
        elif effect in ON_EGGS:
            for place, egg in enumerate(state.eggs[seat], 1):
                if card.covers(backs[egg]):
                    yield aim(effect, seat, place)
        elif effect in ON_CARDS:
            for back in sorted({backs[held] for held in state.hands[seat]}):
                if card.covers(back):
                    yield aim(effect, seat, back)
        elif state.hands[seat] if effect == "peek" else state.all_stones(seat):
            yield aim(effect, seat)


def does_something(state: Petopolis, seat: int, card: PetopolisCard, attacker: int | None = None) -> bool:
    effect = card.effect
    if effect in ATTACKS:
        return next(aims(state, card, seats_in_reach(state, seat, card, attacker)), None) is not None
    if effect == "draw":
        return bool(state.deck or state.trash)
    return effect != "top up stones" or state.all_stones(seat) < card.amount


def choose_aim(
    state: Petopolis, seat: int, card: PetopolisCard, seats: Sequence[int]
) -> Dialogue[Move | None]:
    """Ask where an attack goes. None if there is nothing to hit."""
    moves = list(dict.fromkeys(aims(state, card, seats)))
    if not moves or (len(moves) == 1 and moves[0].value is None):
        return moves[0] if moves else None
    return (
        yield state.ask(
            "aim",
            "attack",
            seat,
            "Choose a target for {card}.",
            moves,
            refused=lambda: _out_of_reach(state, seat, card, seats),
            card=card.name,
        )
    )


def first_aim(
    state: Petopolis, seat: int, card: PetopolisCard, attacker: int | None = None
) -> Dialogue[Move | None]:
    """The aim that is chosen along with the card, if it has one."""
    if card.effect not in ATTACKS or card.target == "each rival":
        return None
    return (yield from choose_aim(state, seat, card, seats_in_reach(state, seat, card, attacker)))


def _out_of_reach(
    state: Petopolis, seat: int, card: PetopolisCard, seats: Sequence[int]
) -> Iterator[Refusal]:
    effect = card.effect
    anything = card.model_copy(update={"only": ""})
    for other in range(state.players):
        allowed = set(aims(state, card, [other])) if other in seats else set()
        for move in dict.fromkeys(aims(state, anything, [other])):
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
