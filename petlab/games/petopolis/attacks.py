"""Attacks and the reactions that they set off. A chain is plain recursion: `react` calls `use_ability`.

Every chain ends. A block makes no attack. A pet that trashes or steals may fire again and again, but only
after an attack has landed; and each trash or steal that lands leaves one hatched pet fewer. Every other
reaction, so every one that could hatch a pet, fires once for each pet in an action.
"""

from collections.abc import Sequence

from petlab.engine import Dialogue, Move, Steps, privately
from petlab.games.petopolis import menus
from petlab.games.petopolis.abilities import Ability
from petlab.games.petopolis.cards import ON_CARDS
from petlab.games.petopolis.effects import aimed_card, give_benefit, land, pay_cost
from petlab.games.petopolis.menus import Hindrance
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

# A pet that reacts, and its first target if it attacks.
Reaction = tuple[int, Move | None]


def use_ability(
    state: Petopolis, seat: int, ability: Ability, aim: Move | None, cause: int, attacker: int | None = None
) -> Steps[None]:
    """Do what a card says: give its benefit, or make its attacks one by one."""
    if not ability.attacks:
        give_benefit(state, seat, ability, cause=cause)
        return
    rule = "attack" if attacker is None else "chain"
    seats = ability.seats(seat, attacker)
    groups = [[rival] for rival in seats] if ability.hits_each else [seats]
    for group in groups:
        for _ in range(ability.times):
            # The first target may have been chosen with the card. Each other waits for the last attack.
            if aim is None:
                aim = yield from choose_aim(state, seat, ability, group)
            if aim is None:
                break
            if aim.target == seat:
                play_trick_on_yourself(state, seat, ability, aim, cause=cause)
            else:
                yield from attack(state, seat, ability, aim, rule=rule, cause=cause)
            aim = None


def choose_aim(state: Petopolis, seat: int, ability: Ability, seats: Sequence[int]) -> Dialogue[Move | None]:
    """Choose what to hit among those seats, if there is anything."""
    moves = menus.aims(state, ability, seats)
    if not moves:
        return None
    if len(moves) == 1 and moves[0].value is None:  # one player, and no card to point at
        return moves[0]
    aim = yield state.ask(
        "aim",
        seat,
        "Choose a target for {card}.",
        moves,
        rule="attack",
        refused=lambda: menus.refused_aims(state, seat, ability, seats),
        card=ability.name,
    )
    return aim


def play_trick_on_yourself(state: Petopolis, seat: int, ability: Ability, aim: Move, cause: int) -> None:
    """An egg trick on your own card is no attack, and wakes no defender."""
    # A pet that aimed at itself and then napped has done the flip already.
    if aim.verb != "flip" or aim.value in state.by_name(state.pets[seat]):
        land(state, seat, aim, ability.amount, cause=cause)


def attack(state: Petopolis, seat: int, ability: Ability, aim: Move, rule: str, cause: int) -> Steps[None]:
    """An attack is declared and may be blocked; if not, it lands and may be answered."""
    victim, text = aim.target, "{seat}'s {card} " + TRIES[aim.verb]
    state.threat = Threat(seat, aim)
    declared = state.emit(
        "attack", seat, text, rule=rule, cause=cause, card=ability.name, rival=victim, what=aim.value
    )

    # Who may answer is settled now, before the attack can take anyone away.
    blockers, avengers = woken_pets(state, victim, ability)
    struck = aimed_card(state, seat, aim) if avengers else None

    if blockers and (yield from offer_block(state, seat, ability, aim, blockers, cause=declared)):
        for pet in avengers:
            stay_silent(state, victim, pet, Hindrance("must-land", "the attack was blocked"), cause=declared)
        return

    state.threat = None
    landed = land(state, seat, aim, ability.amount, cause=declared)
    if avengers:
        yield from offer_reactions(state, victim, seat, avengers, struck, cause=landed)


def woken_pets(state: Petopolis, victim: int, ability: Ability) -> tuple[list[int], list[int]]:
    """An attack wakes the victim's hatched pets that name its kind: blockers, and those that react."""
    blockers, avengers = [], []
    for pet in state.pets[victim]:
        if pet in ability.blockers:
            blockers.append(pet)
        elif pet in ability.wakes:
            avengers.append(pet)
    return blockers, avengers


# Blocking


def offer_block(
    state: Petopolis, attacker: int, ability: Ability, aim: Move, blockers: list[int], cause: int
) -> Steps[bool]:
    """The victim may stop the attack with one blocker, and this says whether they did."""
    victim, able = aim.target, []
    for pet in blockers:
        if hindrance := why_not_block(state, attacker, aim, pet):
            stay_silent(state, victim, pet, hindrance, cause=cause)
        else:
            able.append(pet)

    offered = state.by_name(able)
    move = yield state.ask(
        "block",
        victim,
        "{by}'s {card} " + TRIES[aim.verb] + " Block it?",
        menus.answers("block", offered),
        rule="block",
        refused=lambda: menus.refused_answers(state, victim, "block", offered),
        by=attacker,
        card=ability.name,
        rival=victim,
        what=aim.value,
    )
    if move.verb == "pass":
        decline(state, victim, able, cause=cause)
        return False
    block(state, victim, offered[move.card], cause=cause)
    return True


def why_not_block(state: Petopolis, attacker: int, aim: Move, pet: int) -> Hindrance | None:
    """A blocker must guard the kind of card that is attacked, and be paid for."""
    blocker = state.cards[pet]
    if blocker.only:
        back = aimed_back(state, attacker, aim)
        if back is None or not blocker.covers(back):
            return Hindrance("defend", f"it guards only {blocker.only} cards")
    return why_unpaid(state, aim.target, pet)


def aimed_back(state: Petopolis, attacker: int, aim: Move) -> str | None:
    """The back of the card that is attacked, if the attack is on a card."""
    if aim.verb in ON_CARDS:
        return str(aim.value)
    card = aimed_card(state, attacker, aim)
    return None if card is None else state.cards[card].back


def block(state: Petopolis, seat: int, pet: int, cause: int) -> None:
    """A blocker stops the attack before it lands."""
    state.threat = None
    blocked = state.emit("block", seat, "{seat}'s {card} blocks it.", rule="block", cause=cause, card=pet)
    pay_cost(state, seat, pet, cause=blocked)


# Reacting


def offer_reactions(
    state: Petopolis, seat: int, attacker: int, waiting: list[int], struck: int | None, cause: int
) -> Steps[None]:
    """The victim's woken pets react one at a time, in any order, until none can or the victim passes."""
    while waiting:
        hindrances = {pet: why_not_react(state, seat, attacker, pet, struck) for pet in waiting}
        able = [pet for pet in waiting if not hindrances[pet]]
        reaction = (yield from ask_for_reaction(state, seat, attacker, able)) if able else None
        if reaction is None:
            decline(state, seat, able, cause=cause)
            for pet, hindrance in hindrances.items():
                if hindrance:
                    stay_silent(state, seat, pet, hindrance, cause=cause)
            return
        pet, aim = reaction
        waiting.remove(pet)
        rule = "self-defense" if pet == struck else "order" if len(able) > 1 else "revenge"
        yield from react(state, seat, attacker, pet, aim, rule=rule, cause=cause)


def why_not_react(
    state: Petopolis, seat: int, attacker: int, pet: int, struck: int | None
) -> Hindrance | None:
    """A woken pet reacts only if it has not done so already, is paid for and has something to do."""
    card = state.cards[pet]
    if state.options.recheck_triggers and pet != struck and pet not in state.pets[seat]:
        return Hindrance("declared", "it was removed before its turn to react")
    if pet in state.fired and card.effect not in ("trash", "steal"):
        return Hindrance("chains-end", "it has already reacted to this action")
    if unpaid := why_unpaid(state, seat, pet):
        return unpaid
    if not menus.does_something(state, seat, menus.ability_of(state, card.name), attacker):
        return Hindrance("needs-target", "it has nothing to act on")
    return None


def ask_for_reaction(state: Petopolis, seat: int, attacker: int, able: list[int]) -> Steps[Reaction | None]:
    """Nobody sees which pet reacts until its target is chosen too."""
    return privately(seat, lambda seat: choose_reaction(state, seat, attacker, able))


def choose_reaction(state: Petopolis, seat: int, attacker: int, able: list[int]) -> Dialogue[Reaction | None]:
    """Choose a pet to react, and then its first target if it needs one; or pass."""
    offered = state.by_name(able)
    move = yield state.ask(
        "react",
        seat,
        "{rival} attacked you. Which pet reacts?",
        menus.answers("react", offered),
        rule="order" if len(offered) > 1 else "revenge",
        refused=lambda: menus.refused_answers(state, seat, "react", offered),
        rival=attacker,
    )
    if move.verb == "pass":
        return None
    pet, ability = offered[move.card], menus.ability_of(state, move.card)
    if ability.is_aimed_at_once:
        return pet, (yield from choose_aim(state, seat, ability, ability.seats(seat, attacker)))
    return pet, None


def react(
    state: Petopolis, seat: int, attacker: int, pet: int, aim: Move | None, rule: str, cause: int
) -> Steps[None]:
    """A defense pet is paid for and does what it says, which may be answered in its turn."""
    state.fired += (pet,)
    reacted = state.emit("react", seat, "{seat}'s {card} reacts.", rule=rule, cause=cause, card=pet)
    pay_cost(state, seat, pet, cause=reacted)
    ability = menus.ability_of(state, state.cards[pet].name)
    yield from use_ability(state, seat, ability, aim, cause=reacted, attacker=attacker)


# Pets that do not answer


def why_unpaid(state: Petopolis, seat: int, pet: int) -> Hindrance | None:
    """A pet that costs a stone needs one from an earlier turn."""
    if state.cards[pet].cost != "stone" or state.stones[seat]:
        return None
    if state.fresh_stones[seat]:
        return Hindrance("fresh-stones", "a stone got this turn cannot pay for it")
    return Hindrance("cost", "there is no stone to pay it with")


def decline(state: Petopolis, seat: int, pets: list[int], cause: int) -> None:
    """You never have to use a defense pet."""
    text = "{seat} chooses not to use {card}."
    for pet in pets:
        state.emit("decline", seat, text, rule="optional", cause=cause, card=pet)


def stay_silent(state: Petopolis, seat: int, pet: int, hindrance: Hindrance, cause: int) -> None:
    """Everyone is told why a woken pet could not answer."""
    text = "{seat}'s {card} stays silent: {why}."
    state.emit("silent", seat, text, rule=hindrance.rule, cause=cause, card=pet, why=hindrance.why)
