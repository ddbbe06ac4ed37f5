"""How a sentence sees the pets, and its use at a table of Dungeon Petz."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from petlab.abilities import Heard, Phrase, Use
from petlab.engine import Dialogue, Move
from petlab.games.petz.state import Pet, Petz, Shop, Traits


class Pets(NamedTuple):
    """Some pets: `each` of them in turn, or one that the ability's owner chooses."""

    pets: Sequence[Traits]
    each: bool = False


def in_play(state: Petz, seat: int) -> list[int]:
    """A pet's sentence works from the moment that it is bought."""
    return [pet.card for pet in state.shops[seat].pets()]


def departed(event: Heard) -> Iterable[tuple[int, int]]:
    return [(was.seat, was.card)] if (was := event.fields.get("was")) else []


def aim_at(pet: Traits) -> Move:
    words = "choose {rival}'s {card} in plot {value}" if pet.plot else "choose {rival}'s new {card}"
    return Move("aim", words, pet.name, pet.seat, pet.plot)


class PetzUse(Use):
    """A use of an ability in Dungeon Petz."""

    state: Petz

    def pets_of(self, seat: int) -> list[Traits]:
        """A pet whose sale or loss is being answered is among them, as it was."""
        shop, was = self.state.shops[seat], self.event and self.event.fields.get("was")
        return [*map(shop.traits, shop.pets()), *([was] if was and was.seat == seat else [])]

    def this_pet(self) -> list[Traits]:
        return [pet for pet in self.pets_of(self.seat) if pet.card == self.card]

    def that_pet(self) -> list[Traits]:
        if self.event is None or self.event.seat is None:
            return []
        return [pet for pet in self.pets_of(self.event.seat) if pet.card == self.event.fields.get("copy")]

    def find(self, seen: Traits) -> tuple[Shop, Pet] | None:
        """The pet itself, unless it has left."""
        shop = self.state.shops[seen.seat]
        return next(((shop, pet) for pet in shop.pets() if pet.card == seen.card), None)

    def one_pet_of(self, pets: Sequence[Traits]) -> Dialogue[Sequence[Traits]]:
        """The owner chooses which pet the effect is done to, if there is a choice."""
        offered = {aim_at(pet): pet for pet in pets}
        if len(offered) < 2:
            return pets[:1]
        move = yield self.ask("pet", "{step}. Choose a pet.", list(offered), step=str(self.effect))
        return [offered[move.noting(None)]]


# The words for pets. Their reader is a PetzUse, or the bot's PetzGuess.


def this_pet(reader: Any) -> Pets:
    """The pet that has the sentence."""
    return Pets(reader.this_pet())


def that_pet(reader: Any) -> Pets:
    """The pet that set the trigger off."""
    return Pets(reader.that_pet())


def one_pet(reader: Any, who: Phrase) -> Pets:
    """The owner chooses which. In a trigger or a condition, any of them."""
    return Pets([pet for seat in who(reader).seats for pet in reader.pets_of(seat)])


def each_pet(reader: Any, who: Phrase) -> Pets:
    """All of them. Here "a rival" means every rival."""
    return Pets(one_pet(reader, who).pets, each=True)


def other_pets(reader: Any, which: str) -> Pets:
    """The owner's pets, but for this one."""
    this = reader.this_pet()
    return Pets([pet for pet in reader.pets_of(reader.seat) if pet not in this], each=which == "each of")


def amount_of(what: str, pet: Traits) -> int:
    """A pet's tokens, size or face-up need cards, by the word that a sentence has for them.

    >>> amount_of("mutation(s)", Traits(0, 0, "Uni", mutations=1))
    1
    """
    word = what.replace("(s)", "s").removesuffix(" cards")
    return int(getattr(pet, word) if word in Traits._fields else pet.needs.count(word))
