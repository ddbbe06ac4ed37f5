"""Passives: what each says, and what those in force add up to."""

from petlab.abilities import Phrase, Use, in_force
from petlab.games.petopolis.abilities import ON_CARDS, ON_EGGS, ON_PETS, ON_STONES
from petlab.games.petopolis.state import Petopolis

_ATTACKS_ON = {"eggs": ON_EGGS, "hand": (*ON_CARDS, "peek"), "stones": ON_STONES}


def hand_size(use: Use, who: Phrase, n: int, way: int) -> int:
    """What a hand is dealt and refilled to."""
    return way * n


def more_collected(use: Use, who: Phrase, n: int) -> int:
    """Each time that stones are collected."""
    return n


def stone_limit(use: Use, who: Phrase, n: int) -> int:
    """Any more are lost at once."""
    return n


def forbidden(use: Use, who: Phrase, deed: str) -> str:
    """They can still lay eggs and collect stones."""
    return "play" if deed == "play events" else "use"


def protected(use: Use, verb: str, things: str) -> tuple[tuple[str, ...], str | None]:
    """Such an attack cannot even be aimed."""
    attacks = _ATTACKS_ON.get(things, ON_PETS) if verb == "attack" else (verb,)
    return attacks, use.name if things == "this pet" else None


def full_hand(state: Petopolis, seat: int) -> int:
    size: int = state.options.cards_in_hand(state.players)
    if not state.variant.abilities.passives:
        return size
    for _, change in in_force(state, hand_size, seat):
        size += change
    return max(size, 1)


def protector(state: Petopolis, owner: int, attack: str, target: object) -> Use | None:
    """The passive that keeps a rival's attack from that target, if one does."""
    for use, (attacks, pet) in in_force(state, protected, owner):
        if attack in attacks and pet in (None, target):
            return use
    return None


def forbidder(state: Petopolis, seat: int, verb: str) -> Use | None:
    """The passive that keeps the seat from playing events, or from using skills, if one does."""
    return next((use for use, deed in in_force(state, forbidden, seat) if deed == verb), None)
