"""Attacks and the reactions that they set off. A chain is plain recursion: a defender may `strike` too.

Every chain ends. A block or a benefit makes no attack. A pet that only trashes or steals may fire again and
again, but only after an attack has landed; and each trash or steal that lands leaves one hatched pet fewer.
Every other defender, so every one that could hatch a pet, fires once in an action. Other triggers have their
own rule.
"""

from collections.abc import Sequence
from typing import Any

from petlab.abilities import Hindrance, prevented, settle
from petlab.abilities.triggers import answering, fire
from petlab.engine import PASS, Move, Steps
from petlab.games.petopolis import menus
from petlab.games.petopolis.abilities import COVERED, ON_PETS, ONE_AT_A_TIME, Strike
from petlab.games.petopolis.aiming import PetUse
from petlab.games.petopolis.benefits import discard_your_own
from petlab.games.petopolis.effects import EVENT_OF, aimed_card, check_win, land
from petlab.games.petopolis.state import Petopolis, Threat

TRIES = {
    "trash": "tries to trash {rival}'s {what}.",
    "steal": "tries to steal {rival}'s {what}.",
    "flip": "tries to flip {rival}'s {what}.",
    "hatch": "tries to hatch {rival}'s egg.",
    "return": "tries to return {rival}'s egg.",
    "take card": "tries to take {rival}'s {what} card.",
    "discard card": "tries to discard {rival}'s {what} card.",
    "peek": "tries to see {rival}'s hand.",
    "take stones": "tries to take {rival}'s stones.",
    "discard stones": "tries to destroy {rival}'s stones.",
}


def make_attacks(use: PetUse, **values: Any) -> Steps[None]:
    """What every word that attacks means."""
    strike = use.strike_of(values)
    if use.aim and (
        strike.n == 1 or strike.attack not in ONE_AT_A_TIME
    ):  # one attack, which was aimed with the card
        aim, use.aim = use.aim, None
        return hit(use, strike, aim)
    return attack_in_turn(use, strike)


def attack_in_turn(use: PetUse, strike: Strike) -> Steps[None]:
    """Each player who is hit, and each pet or egg, is an attack of its own."""
    kind, _, sort, n, every = strike
    seats, each = use.reach(strike)
    for group in [[seat] for seat in seats] if each else [seats]:
        if every:
            yield from hit_every_one(use, strike, group)
        elif kind == "discard card" and list(group) == [use.seat]:
            yield from discard_your_own(use, n, sort)
        else:
            for _ in range(n if kind in ONE_AT_A_TIME else 1):
                # The first target may have been chosen with the card. Each other waits for the last attack.
                if use.aim is None:
                    yield from use.choose_aim(strike, group)
                aim, use.aim = use.aim, None
                if aim is None:
                    break
                yield from hit(use, strike, aim)


def hit_every_one(use: PetUse, strike: Strike, seats: Sequence[int]) -> Steps[None]:
    """One player's pets or eggs are each hit once, from the first to the last."""
    state = use.state
    seats = [seat for seat in seats if menus.aims(state, use.seat, strike, [seat])]
    for owner in (yield from use.one_of(seats)):
        zone, spared = (state.pets if strike.attack in ON_PETS else state.eggs)[owner], 0
        for _ in range(len(zone)):
            size, aims = len(zone), menus.aims(state, use.seat, strike, [owner])
            if spared < len(aims):
                yield from hit(use, strike, aims[spared])
                spared += len(zone) >= size


def hit(use: PetUse, strike: Strike, aim: Move) -> Steps[None]:
    return (play_on_yourself if aim.rival == use.seat else attack)(use, strike, aim)


def play_on_yourself(use: PetUse, strike: Strike, aim: Move) -> Steps[None]:
    """What you do to your own cards is no attack, and wakes no defender."""
    state = use.state
    stopped = yield from prevented(state, EVENT_OF[aim.verb], use.seat, use.cause, rival=aim.rival)
    if not stopped and is_in_reach(use, strike, aim):  # a pet that aimed at itself may have napped already
        landed = land(state, use.seat, aim, strike.n, cause=use.cause)
        if aim.verb == "hatch":
            yield from check_win(state, use.seat, cause=landed)


def attack(use: PetUse, strike: Strike, aim: Move) -> Steps[None]:
    """An attack is declared and may be blocked; if not, it lands and may be answered."""
    state, seat, victim = use.state, use.seat, aim.target
    if state.listener and (yield from is_called_off(use, strike, aim, "attack", cause=use.cause)):
        return
    state.threat = Threat(seat, aim)
    text = "{seat}'s " + use.power.mention + " " + TRIES[aim.verb]
    rule = use.citing("attack" if use.attacker is None else "chain")
    declared = state.emit(
        "attack", seat, text, rule=rule, cause=use.cause, rival=victim, what=aim.value, **use.named
    )

    # Who may answer is settled now, before the attack can take anyone away.
    avengers, blocker = woken(state, seat, victim, aim, cause=declared), None
    if avengers and (blockers := [defender for defender in avengers if defender.power.blocks]):
        avengers = [defender for defender in avengers if not defender.power.blocks]
        blocker = yield from offer_block(use, aim, blockers)
    if blocker and blocker.has_blocked:
        for avenger in avengers:
            avenger.stay_silent(Hindrance("must-land", "the attack was blocked"))
        return
    state.threat = None
    if (blocker or state.listener) and (
        yield from is_called_off(use, strike, aim, EVENT_OF[aim.verb], declared)
    ):
        return

    landed = land(state, seat, aim, strike.n, cause=declared)
    if aim.verb == "hatch":
        yield from check_win(state, victim, cause=landed)
    for avenger in avengers:
        avenger.cause = landed
    if avengers or state.listener:
        yield from settle(state, avengers)


def is_in_reach(use: PetUse, strike: Strike, aim: Move) -> bool:
    return aim in menus.aims(use.state, use.seat, strike, [aim.target])


def is_called_off(use: PetUse, strike: Strike, aim: Move, kind: str, cause: int) -> Steps[bool]:
    """A rule that was added in Python may stop an attack, and an ability may take its target away."""
    if (yield from prevented(use.state, kind, use.seat, cause, rival=aim.rival, what=aim.value)):
        return True
    if is_gone := not is_in_reach(use, strike, aim):
        use.skip("its target is gone")
    return is_gone


def woken(state: Petopolis, attacker: int, victim: int, aim: Move, cause: int) -> list["Defender"]:
    """An attack wakes the victim's hatched pets that name its kind, and any house rule that does."""
    abilities, names_it, defenders = state.variant.abilities, menus.woken_by(state.variant)[aim.verb], []
    for pet in state.pets[victim]:
        if pet in names_it:
            defenders.append(Defender(state, victim, abilities.by_card[pet], pet, cause))
    for rule in abilities.house:
        if aim.verb in rule.answers:
            defenders.append(Defender(state, victim, rule, None, cause))
    if defenders:
        struck = aimed_card(state, attacker, aim)
        for defender in defenders:
            defender.attacker = defender.them = attacker
            defender.struck, defender.back = (
                struck,
                aim.value if struck is None else state.variant.backs[struck],
            )
    return defenders


def offer_block(use: PetUse, aim: Move, blockers: list["Defender"]) -> Steps["Defender | None"]:
    """The victim may stop the attack with one blocker, and this says which they used."""
    state, victim, able = use.state, aim.target, []
    for blocker in blockers:
        if hindrance := blocker.why_silent():
            blocker.stay_silent(hindrance)
        else:
            able.append(blocker)
    if not able:
        return None

    offered = {answering("block", blocker.name, blocker.power.house): blocker for blocker in able}
    if able[-1].power.house:  # which cannot be declined
        move = answering("block", able[-1].name, able[-1].power.house)
    else:
        move = yield state.ask(
            "block",
            victim,
            f"{{by}}'s {use.power.mention} {TRIES[aim.verb]} Block it?",
            [*offered, PASS],
            rule="block",
            refused=lambda: menus.refused_answers(state, victim, "block", offered),
            by=use.seat,
            rival=victim,
            what=aim.value,
            **use.named,
        )
    if move.verb == "pass":
        for blocker in able:
            blocker.decline()
        return None
    blocker = offered.get(move) or offered[move.noting(None)]
    yield from fire(blocker)
    return blocker


class Defender(PetUse):
    """A pet, or a house rule, that an attack on its owner has woken."""

    struck: int | None  # the pet or egg that is attacked
    back: str | None  # of the card that is attacked, if the attack is on a card
    has_blocked = False

    @property
    def kind(self) -> str:
        return "react" if self.power.guards is None else "block"

    def why_silent(self) -> Hindrance | None:
        """It answers only if it has not done so already, is paid for and has something to do."""
        state, power, pet = self.state, self.power, self.card
        if power.guards and not self.guards(power.guards):
            return Hindrance("defend", f"it guards only {power.guards} cards")
        if state.options.recheck_triggers and pet not in (None, self.struck, *state.pets[self.seat]):
            return Hindrance("declared", "it was removed before its turn to react")
        if not power.repeats and self.key in state.fired:
            return Hindrance("chains-end", "it has already reacted to this action")
        return self.hindrance()

    def guards(self, sort: str) -> bool:
        return not sort or self.back in COVERED[sort]

    def offer(self, moves: list[Move]) -> Any:
        """The victim's woken pets react one at a time, in any order, until none can or the victim passes."""
        return self.state.ask(
            "react",
            self.seat,
            "{rival} attacked you. Which pet reacts?",
            moves,
            rule="order" if len(moves) > 2 else "revenge",
            refused=lambda: menus.refused_answers(self.state, self.seat, "react", moves),
            rival=self.attacker,
        )

    def announce(self, among_several: bool = False) -> int:
        self.state.fired += (self.key,)
        if self.power.guards is not None:
            return self.block()
        if self.power.house:
            return super().announce()
        rule = "self-defense" if self.card == self.struck else "order" if among_several else "revenge"
        return self.say("react", "{seat}'s {card} reacts.", rule=rule, card=self.name)

    def block(self) -> int:
        """A blocker stops the attack before it lands."""
        self.state.threat, self.has_blocked = None, True
        return self.say("block", f"{{seat}}'s {self.power.mention} blocks it.", rule="block", **self.named)

    def decline(self, rule: str = "optional") -> None:
        """You never have to use a defense pet."""
        super().decline(rule)
