"""How the bot weighs a sentence: by what its goods are worth, and by how near each pet is to being lost."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from petlab.abilities import QUESTIONS, Do, Guess, Phrase, Power, power_asking
from petlab.engine import Eye, Move, View
from petlab.engine.decisions import Decision
from petlab.engine.views import SeenDecision
from petlab.games.petz import effects, passives
from petlab.games.petz.board import PetSeen, ShopSeen, shop_seen
from petlab.games.petz.care import CARE, LOSS, careful_move
from petlab.games.petz.needs import FATAL_MUTATIONS, Needs, fatal_suffering
from petlab.games.petz.state import NO_NEEDS, Petz, Traits
from petlab.games.petz.using import aim_at, amount_of

ABILITY_QUESTIONS: Final = frozenset({*QUESTIONS, "react", "pet"})
ROUNDS_KEPT: Final = 3  # that a pet usually stays in a shop
_PRICES: Final = {"VP": 1.0, "gold": 0.7, "meat": 0.8, "vegetable(s)": 0.8}
_HARMS: Final = {"suffering": 3.0, "mutation(s)": 4.0, "manure": 0.8}
_NUISANCES: Final = {"hunger": 1.5, "poop": 1.0, "play": 1.5, "anger": 1.5, "magic": 2.0, "disease": 1.0}


class PetzGuess(Guess):
    """`plot` says which of two pets of one name has the sentence."""

    def __init__(self, view: View, seat: int, power: Power, plot: int | None = None) -> None:
        super().__init__(view, seat, power, None if view.active == seat else view.active)
        self.plot = plot

    def pets_of(self, seat: int) -> list[Traits]:
        shop: ShopSeen = self.board.seats[seat]
        pets = [_traits(seat, pet) for pet in shop.strays]
        for number, plot in enumerate(shop.plots, 1):
            if plot.pet:
                needs = tuple([self.view.cards[face.name].need for face in plot.cards if face.name])
                pets.append(_traits(seat, plot.pet)._replace(plot=number, manure=plot.manure, needs=needs))
        return pets

    def this_pet(self) -> list[Traits]:
        """One that is not yet bought, or has just left, is taken to be an average one."""
        own = [pet for pet in self.pets_of(self.seat) if pet.name == self.name]
        return [pet for pet in own if self.plot in (None, pet.plot)][:1] or [_average(self.seat, self.name)]

    def that_pet(self) -> list[Traits]:
        """A view does not say which pet it was, so any of its keeper's stands in."""
        trigger = self.power.ability.trigger
        assert trigger is not None
        if "pet" in trigger.values:
            pets: list[Traits] = trigger.values["pet"](self).pets
        else:
            pets = [pet for seat in trigger.values["who"](self).seats for pet in self.pets_of(seat)]
        likely = [pet for pet in pets if pet.seat == self.view.active] or pets
        return [max(likely, key=lambda pet: pet.suffering + pet.mutations + pet.manure)] if likely else []

    def counted(self, step: Do) -> tuple[dict[str, Any], int]:
        """A pet that has just left is taken to have had one of what is counted."""
        values, times = super().counted(step)
        return values, times or (self.this_pet()[0].card < 0 and not self.power.house)

    def to(self, seat: int, phrase: Phrase, values: dict[str, Any]) -> float:
        meaning, worth = phrase.word.meaning, phrase.word.worth
        if meaning is passives.income and values["way"] == "lower":
            return -super().to(seat, phrase, values)
        if "good" not in values or callable(worth):
            return super().to(seat, phrase, values)
        gain: float = worth * _PRICES[values["good"]] * min(values["n"], 20 if values["good"] == "VP" else 8)
        if meaning in (effects.take, effects.give):
            return self.for_owner(seat, gain) - gain
        return self.for_owner(seat, gain)

    def on_pet(self, pet: Traits, n: int, token: str, adding: bool) -> float:
        """What the owner gains when that pet gets such tokens, or is rid of them."""
        has = amount_of(token, pet)
        if not adding:
            return self.for_owner(pet.seat, _HARMS[token] * (min(n, has) or 0.3 * self.is_forecast))
        fatal = {"suffering": fatal_suffering(pet.size, self.view.options), "mutation(s)": FATAL_MUTATIONS}
        is_lost = token in fatal and has + n >= fatal[token]
        return self.for_owner(pet.seat, -(LOSS if is_lost else _HARMS[token] * min(n, 6)))

    def answer(self, move: Move) -> float:
        if move.verb != "aim":
            return super().answer(move)
        (effect,) = self.variant.abilities.words.parse(self.view.question[2]["step"]).effects
        pet = next(pet for pet in self.pets_of(move.target) if aim_at(pet) == move)
        values = effect.values
        return self.on_pet(pet, values["n"], values["token"], effect.word.meaning is effects.add)


def _traits(seat: int, pet: PetSeen) -> Traits:
    return Traits(seat, 0, pet.name, pet.size, pet.suffering, pet.mutations, len(pet.accessories))


def _average(seat: int, name: str) -> Traits:
    return Traits(seat, -1, name, size=4, plot=1)


# The worths that words.py gives its words


def _on_pets(guess: PetzGuess, pet: Phrase, n: int, token: str, adding: bool) -> float:
    pets, each = pet(guess)
    gains = [guess.on_pet(one, n, token, adding) for one in pets]
    return sum(gains) if each else max(gains, default=0)


def adding(guess: PetzGuess, pet: Phrase, n: int, token: str) -> float:
    return _on_pets(guess, pet, n, token, adding=True)


def removing(guess: PetzGuess, pet: Phrase, n: int, token: str) -> float:
    return _on_pets(guess, pet, n, token, adding=False)


def ignoring(guess: PetzGuess, n: int, need: str) -> float:
    return _NUISANCES[need] * min(n, 2)


def how_often(for_one: float) -> Callable[..., float]:
    """A trigger about pets comes up that often in a round for each of them."""
    return lambda guess, pet, **_: for_one * max(len(pet(guess).pets), 1)


# What the bot asks


def worth_keeping(view: View, seat: int, name: str) -> float:
    """What a pet's sentence adds to the worth of buying it."""
    power = view.variant.abilities.by_name.get(name)
    if power is None or (power.ability.passive and not power.ability.passive.word.worth):
        return 0
    return PetzGuess(view, seat, power).lasting(min(view.board.rounds - view.turn + 1, ROUNDS_KEPT))


def worth_selling(view: View, seat: int, name: str, plot: int) -> float:
    """What its sentence adds to a pet's sale: what the sale sets off, less what keeping it would bring."""
    power = view.variant.abilities.by_name.get(name)
    if power is None or (power.ability.passive and not power.ability.passive.word.worth):
        return 0
    guess, trigger = PetzGuess(view, seat, power, plot), power.ability.trigger
    if trigger and "sell" in trigger.word.on:
        return max(guess.now(), 0)
    if trigger and "buy" in trigger.word.on:
        return 0
    rounds = min(view.board.rounds - view.turn, ROUNDS_KEPT - 1)
    return -guess.lasting(rounds) if rounds else 0


def ignored_by(view: View, seat: int, pet: PetSeen) -> Needs:
    """The need cards that a pet will ignore, by its own sentence, a neighbour's or a house rule."""
    ignored = NO_NEEDS
    if view.variant.abilities.passives & {passives.ignores, passives.all_ignore}:
        for need, n in _ignoring(view, seat, pet.name):
            ignored = ignored._replace(**{need: getattr(ignored, need) + n})
    return ignored


def _ignoring(view: View, seat: int, name: str) -> Iterator[tuple[str, int]]:
    powers = view.variant.abilities
    for owner, shop in enumerate(view.board.seats):
        names = [plot.pet.name for plot in shop.plots if plot.pet and plot.pet.name in powers.by_name]
        for power in (*[powers.by_name[one] for one in dict.fromkeys(names)], *powers.house):
            passive, condition = power.ability.passive, power.ability.condition
            if passive and passive.word.meaning in (passives.ignores, passives.all_ignore):
                guess, values = PetzGuess(view, owner, power), passive.values
                is_own = (owner, power.name) == (seat, name)
                applies = seat in values["who"](guess).seats if "who" in values else is_own
                if applies and (condition is None or condition(guess)):
                    yield values["need"], values["n"]


def best_answer(view: View) -> Move:
    """The answer to one of the ABILITY_QUESTIONS."""

    def worth(move: Move) -> float:
        if move.verb == "pass":
            return 0
        if move.verb == "react":
            return PetzGuess(view, view.question[0], power_asking(view, move)).now()
        return PetzGuess(view, view.question[0], power_asking(view)).answer(move)

    return max(view.moves, key=worth)


def rehearsed_answer(state: Petz, asked: Decision) -> Move:
    """What a careful keeper says to any question of an evaluation that is played away from a game."""
    seat, kind, moves = asked.seat, asked.kind, tuple(asked.moves)
    if kind in CARE:
        seen = shop_seen(state, state.shops[seat], Eye(state, seat))
        return careful_move(kind, moves, asked.about, seen, state.variant.deck.by_name, state.options)
    if kind not in ABILITY_QUESTIONS:
        return moves[0]
    view = View(state, seat)
    view.moves, view.decision = moves, SeenDecision(seat, kind, asked.rule, "", moves, asked.about, False)
    return best_answer(view)
