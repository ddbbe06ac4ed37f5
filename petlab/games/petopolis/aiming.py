"""Whom and what an ability may hit, and how its owner chooses."""

from collections.abc import Iterable, Sequence
from typing import Any

from petlab.abilities import Hindrance, Phrase, Players, Use
from petlab.abilities.common import A_RIVAL, ANYONE, THEY
from petlab.engine import Dialogue, Move
from petlab.games.petopolis import menus
from petlab.games.petopolis.abilities import RIVALS_ONLY, PetPower, Strike
from petlab.games.petopolis.state import Petopolis


class PetUse(Use):
    """A use of an ability in Petopolis."""

    state: Petopolis
    power: PetPower
    aim: Move | None = None  # its next target, once that is chosen
    attacker: int | None = None  # whom it answers, if an attack woke it
    reserve = 0  # stones that it cannot pay with, as they buy the action
    in_hand = False  # it is an event that is not yet played, and so cannot be discarded to pay for itself

    def strike_of(self, values: dict[str, Any]) -> Strike:
        return self.power.strike if self.power.sole_effect and self.power.strike else Strike(**values)

    def reach(self, strike: Strike) -> Players:
        """Revenge is for the attacker, unless an option lets it go to any rival."""
        if self.attacker is None and strike is self.power.strike and self.power.reach:
            return self.power.reach[self.seat]
        if strike.who.word is THEY and self.attacker is not None:
            is_free = self.state.options.revenge_target == "any_rival"
            return Players(self.order()[1:] if is_free else (self.attacker,))
        seats, each = strike.who(self)
        is_revenge = self.attacker is not None and strike.who.word in (A_RIVAL, ANYONE)
        if is_revenge and self.state.options.revenge_target == "attacker":
            seats = [seat for seat in seats if seat in (self.seat, self.attacker)]
        if strike.attack in RIVALS_ONLY:
            seats = [seat for seat in seats if seat != self.seat]
        return Players(seats, each)

    def prepare(self) -> Iterable[Any]:
        """An ability that opens with an attack is aimed before anyone sees it."""
        if (strike := self.power.strike) and not strike.every:
            seats, each = self.reach(strike)
            if not each and (strike.attack != "discard card" or list(seats) != [self.seat]):
                return self.choose_aim(strike, seats)
        return ()

    def choose_aim(self, strike: Strike, seats: Sequence[int]) -> Dialogue[None]:
        """Choose what to hit next among those seats, if there is anything."""
        moves = menus.aims(self.state, self.seat, strike, seats)
        if not moves or (len(moves) == 1 and moves[0].value is None):  # one player, and no card to point at
            self.aim = moves[0] if moves else None
            return
        aim: Move = yield self.state.ask(
            "aim",
            self.seat,
            "Choose a target for {source}." if self.power.house else "Choose a target for {card}.",
            moves,
            rule="attack",
            refused=lambda: menus.refused_aims(self, strike, seats),
            **self.named,
        )
        self.aim = aim if aim.note is None else aim.noting(None)

    def is_ready(self) -> bool:
        """Its cost, or a trigger, may have taken the first target away. A pet that napped has hit itself."""
        aim, strike = self.aim, self.power.strike
        if aim and strike and (self.state.listener or self.power.ability.cost):
            is_itself = (aim.verb, aim.rival, aim.value) == ("flip", self.seat, self.name)
            if not is_itself and aim not in menus.aims(self.state, self.seat, strike, [aim.target]):
                self.aim = None
        return self.aim is not None

    def why_idle(self) -> Hindrance:
        hindrance = super().why_idle()
        return hindrance._replace(rule="needs-target") if hindrance.rule == "ability-skip" else hindrance

    def why_unpaid(self, cost: Phrase) -> Hindrance | None:
        """A cost in stones needs ones from an earlier turn."""
        unpaid = super().why_unpaid(cost)
        if not unpaid or "stones" not in cost.values:
            return unpaid
        if self.state.all_stones(self.seat) - self.reserve >= cost.values["n"]:
            return Hindrance("fresh-stones", "a stone got this turn cannot pay for it")
        lack = "there is no stone" if cost.values["n"] == 1 else "there are too few stones"
        return Hindrance("cost", f"{lack} to pay it with")
