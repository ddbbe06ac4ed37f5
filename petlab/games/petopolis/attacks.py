"""Attacks and the reactions that they set off. A chain is plain recursion: `attack` calls `use_card`.

Every chain ends. A block makes no attack. A pet that trashes or steals may fire again and again, but only
after an attack has landed; and each trash or steal that lands leaves one hatched pet fewer. Every other
reaction, so every one that could hatch a pet, fires once for each pet in an action.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from petlab.engine import PASS, Dialogue, Move, Refusal, Steps, privately
from petlab.games.petopolis.aims import Ability, abilities, choose_aim
from petlab.games.petopolis.cards import ON_CARDS
from petlab.games.petopolis.effects import aimed_card, give_benefit, land, pay_cost
from petlab.games.petopolis.state import Petopolis, Threat

_TRIES = {
    "trash": "trash {rival}'s {what}",
    "steal": "steal {rival}'s {what}",
    "flip": "flip {rival}'s {what}",
    "hatch": "hatch {rival}'s egg",
    "return": "return {rival}'s egg",
    "take card": "take {rival}'s {what} card",
    "discard card": "discard {rival}'s {what} card",
    "peek": "see {rival}'s hand",
    "take stones": "take {rival}'s stones",
    "discard stones": "destroy {rival}'s stones",
}
_DECLARED = {effect: "{seat}'s {card} tries to " + tries + "." for effect, tries in _TRIES.items()}
_BLOCK_PROMPTS = {
    effect: "{by}'s {card} tries to " + tries + ". Block it?" for effect, tries in _TRIES.items()
}


def use_card(
    state: Petopolis, seat: int, card: Ability, aim: Move | None, cause: int, attacker: int | None = None
) -> Steps[None]:
    """Carry out an event, a skill or a reaction. `aim` is its first target, if that is chosen already."""
    if not card.attacks:
        give_benefit(state, seat, card.card, cause)
    elif aim and card.times == 1:
        yield from attack(state, seat, card, aim, cause, attacker)
    else:
        seats = card.seats(seat, attacker)
        for group in [[rival] for rival in seats] if card.hits_each else [seats]:
            for _ in range(card.times):
                if aim := aim or (yield from choose_aim(state, seat, card, group)):
                    yield from attack(state, seat, card, aim, cause, attacker)
                aim = None


def attack(
    state: Petopolis, seat: int, card: Ability, aim: Move, cause: int, attacker: int | None
) -> Steps[None]:
    victim, effect = aim.rival, aim.verb
    assert victim is not None
    if victim == seat:
        # A pet that aimed at itself and then napped has done the flip already.
        if effect != "flip" or any(state.cards[pet].name == aim.value for pet in state.pets[seat]):
            land(state, seat, aim, card.amount, cause)
        return

    state.threat = Threat(seat, aim)
    rule, text = "attack" if attacker is None else "chain", _DECLARED[effect]
    declared = state.emit("attack", rule, cause, seat, text, card=card.name, rival=victim, what=aim.value)
    if card.wakes.isdisjoint(state.pets[victim]):
        state.threat = None
        land(state, seat, aim, card.amount, declared)
        return

    # Who may answer is settled now, before the attack can take anyone away.
    blockers = [pet for pet in state.pets[victim] if pet in card.blockers]
    avengers = [pet for pet in state.pets[victim] if pet in card.wakes and pet not in blockers]
    struck = aimed_card(state, seat, aim)
    blocked = bool(blockers) and (yield from _offer_block(state, seat, card, aim, blockers, declared))
    state.threat = None
    if blocked:
        for pet in avengers:
            _stays_silent(state, victim, pet, "must-land", "the attack was blocked", declared)
        return
    landed = land(state, seat, aim, card.amount, declared)
    if avengers:
        yield from _offer_reactions(state, victim, seat, avengers, struck, landed)


def _offer_block(
    state: Petopolis, attacker: int, card: Ability, aim: Move, blockers: list[int], cause: int
) -> Steps[bool]:
    seat, struck = aim.rival, aimed_card(state, attacker, aim)
    assert seat is not None
    back = aim.value if aim.verb in ON_CARDS else None if struck is None else state.cards[struck].back
    able = []
    for pet in blockers:
        blocker = state.cards[pet]
        if blocker.only and (back is None or not blocker.covers(back)):
            _stays_silent(state, seat, pet, "defend", f"it guards only {blocker.only} cards", cause)
        elif blocker.cost == "stone" and not state.stones[seat]:
            _stays_silent(state, seat, pet, *_why_unpaid(state, seat), cause)
        else:
            able.append(pet)

    offers = _by_name(state, able)
    move = yield state.ask(
        "block",
        "block",
        seat,
        _BLOCK_PROMPTS[aim.verb],
        [*(_answer("block", name) for name in offers), PASS],
        refused=lambda: _not_now(state, seat, "block", offers),
        by=attacker,
        card=card.name,
        rival=seat,
        what=aim.value,
    )
    if move.verb == "pass":
        _declines(state, seat, able, cause)
        return False
    pet = offers[move.card]
    state.threat = None
    blocked = state.emit("block", "block", cause, seat, "{seat}'s {card} blocks it.", card=pet)
    pay_cost(state, seat, pet, blocked)
    return True


def _offer_reactions(
    state: Petopolis, seat: int, attacker: int, waiting: list[int], struck: int | None, cause: int
) -> Steps[None]:
    while waiting:
        hindrances = {pet: _hindrance(state, seat, attacker, pet, struck) for pet in waiting}
        able = [pet for pet in waiting if hindrances[pet] is None]
        chosen = (
            (yield from privately(seat, partial(_choose_reaction, state, attacker, able))) if able else None
        )
        if chosen is None:
            _declines(state, seat, able, cause)
            for pet, hindrance in hindrances.items():
                if hindrance:
                    _stays_silent(state, seat, pet, *hindrance, cause)
            return
        pet, aim = chosen
        waiting.remove(pet)
        state.fired += (pet,)
        rule = "self-defense" if pet == struck else "order" if len(able) > 1 else "revenge"
        reaction = state.emit("react", rule, cause, seat, "{seat}'s {card} reacts.", card=pet)
        pay_cost(state, seat, pet, reaction)
        yield from use_card(
            state, seat, abilities(state.variant)[state.variant.names[pet]], aim, reaction, attacker
        )


def _hindrance(
    state: Petopolis, seat: int, attacker: int, pet: int, struck: int | None
) -> tuple[str, str] | None:
    """The rule that keeps a triggered pet from reacting, and why."""
    card = state.cards[pet]
    if state.options.recheck_triggers and pet != struck and pet not in state.pets[seat]:
        return "declared", "it was removed before its turn to react"
    if pet in state.fired and card.effect not in ("trash", "steal"):
        return "chains-end", "it has already reacted to this action"
    if card.cost == "stone" and not state.stones[seat]:
        return _why_unpaid(state, seat)
    if not abilities(state.variant)[card.name].does_something(state, seat, attacker):
        return "needs-target", "it has nothing to act on"
    return None


def _why_unpaid(state: Petopolis, seat: int) -> tuple[str, str]:
    if state.fresh_stones[seat]:
        return "fresh-stones", "a stone got this turn cannot pay for it"
    return "cost", "there is no stone to pay it with"


def _choose_reaction(
    state: Petopolis, attacker: int, able: list[int], seat: int
) -> Dialogue[tuple[int, Move | None] | None]:
    offers = _by_name(state, able)
    move = yield state.ask(
        "react",
        "order" if len(offers) > 1 else "revenge",
        seat,
        "{rival} attacked you. Which pet reacts?",
        [*(_answer("react", name) for name in offers), PASS],
        refused=lambda: _not_now(state, seat, "react", offers),
        rival=attacker,
    )
    if move.verb == "pass":
        return None
    pet, ability = offers[move.card], abilities(state.variant)[move.card]
    if not ability.is_aimed_at_once:
        return pet, None
    return pet, (yield from choose_aim(state, seat, ability, ability.seats(seat, attacker)))


def _by_name(state: Petopolis, pets: list[int]) -> dict[str, int]:
    return {state.variant.names[pet]: pet for pet in pets}


@lru_cache(maxsize=4096)
def _answer(verb: str, name: str) -> Move:
    return Move(verb, verb + " with {card}", name)


def _not_now(state: Petopolis, seat: int, verb: str, offers: dict[str, int]) -> Iterator[Refusal]:
    for name, pet in _by_name(state, state.pets[seat]).items():
        if name not in offers:
            card = state.cards[pet]
            says = f"It says: {card.describe()}" if card.trigger else "It is not a defense pet."
            yield Refusal(_answer(verb, name), "defend", f"{name} cannot {verb} now. {says}")


def _declines(state: Petopolis, seat: int, pets: list[int], cause: int) -> None:
    for pet in pets:
        state.emit("decline", "optional", cause, seat, "{seat} chooses not to use {card}.", card=pet)


def _stays_silent(state: Petopolis, seat: int, pet: int, rule: str, why: str, cause: int) -> None:
    state.emit("silent", rule, cause, seat, "{seat}'s {card} stays silent: {why}.", card=pet, why=why)
