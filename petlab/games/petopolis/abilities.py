"""The kinds of attack, and what the rules need to know of a card's ability or a house rule."""

from typing import Any, NamedTuple

from petlab.abilities import Ability, Phrase, Players, Power
from petlab.abilities.common import A_RIVAL, ANYONE, EACH_RIVAL, YOU
from petlab.engine.variant import Variant

ON_PETS = ("trash", "steal", "flip")
ON_EGGS = ("hatch", "return")
ON_CARDS = ("take card", "discard card")
ON_STONES = ("take stones", "discard stones")
ATTACKS = (*ON_PETS, *ON_EGGS, *ON_CARDS, "peek", *ON_STONES)
ONE_AT_A_TIME = (*ON_PETS, *ON_EGGS)
EGG_TRICKS = ("flip", "hatch", "return")
RIVALS_ONLY = ("steal", "take card", "peek", "take stones")  # done to yourself, they would be nothing

# The kinds of card within each sort that a sentence can name, and their backs.
KINDS = {
    "": ("event", "skill", "defense", "mythical"),
    "ordinary": ("event", "skill", "defense"),
    "pet": ("skill", "defense"),
    **{kind: (kind,) for kind in ("event", "skill", "defense", "mythical")},
}
COVERED = {
    sort: tuple(sorted({"pet" if kind in KINDS["pet"] else kind for kind in kinds}))
    for sort, kinds in KINDS.items()
}
_SEATS = {YOU: slice(1), A_RIVAL: slice(1, None), EACH_RIVAL: slice(1, None), ANYONE: slice(None)}


class Strike(NamedTuple):
    """An effect that attacks: its kind, whose things and of what sort, and how many or `every` one."""

    attack: str
    who: Phrase
    sort: str
    n: int
    every: bool


class PetPower(Power):
    def __init__(self, name: str, ability: Ability, variant: Variant, house: int = 0) -> None:
        super().__init__(name, ability, variant, house)
        opening: dict[str, Any] = self.opening.values if self.opening else {}

        # The attack that it opens with, whose first target is chosen together with the card.
        self.strike = Strike(**opening) if "attack" in opening else None
        # As a defender: the attacks that wake it, whether it may block, and if it is sure to, what it guards.
        self.answers: tuple[str, ...] = ability.trigger.values.get("attacks", ()) if ability.trigger else ()
        self.blocks = any("guards" in effect.values for effect in ability.effects)
        self.guards: str | None = opening.get("guards")
        self.repeats = bool(self.sole_effect) and (self.blocks or opening.get("attack") in ("trash", "steal"))
        if not variant.options.benefits_once:
            self.repeats |= not any("attack" in effect.values for effect in ability.effects)

        # By its user's seat: whom that attack may hit, where that never changes.
        self.reach: list[Players] | None = None
        if self.strike and (seats := _SEATS.get(who := self.strike.who.word)):
            seats = _SEATS[A_RIVAL] if who is ANYONE and self.strike.attack in RIVALS_ONLY else seats
            if who is not YOU or self.strike.attack not in RIVALS_ONLY:
                self.reach = [Players(order[seats], who is EACH_RIVAL) for order in variant.turn_orders]
