"""What happens on the table once nothing stops it. An attack that lands returns its event, for reactions."""

from typing import Any

from petlab.abilities import in_force, prevented
from petlab.engine import Move, Steps, Zone, only
from petlab.games.petopolis.abilities import ON_EGGS, ON_PETS, ON_STONES, ONE_AT_A_TIME
from petlab.games.petopolis.passives import stone_limit
from petlab.games.petopolis.state import Petopolis

# The kind of event that each attack lands as.
EVENT_OF = {attack: attack for attack in (*ONE_AT_A_TIME, "peek")}
EVENT_OF |= {"take card": "take", "discard card": "discard"} | dict.fromkeys(ON_STONES, "stones")


def check_win(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """The moment that you have three hatched mythicals, you win."""
    count = state.mythicals(seat)
    if count >= state.options.mythicals_to_win:
        text = "{seat} wins with {count:#mythical}!"
        yield from win(state, seat, "mythicals", text, rule="win", cause=cause, count=count)
    spill_stones(state, cause=cause)  # a pet that limits them may have hatched


def win(
    state: Petopolis, seat: int, reason: str, text: str, rule: str, cause: int, **fields: Any
) -> Steps[None]:
    """The game ends, unless a rule that was added in Python prevents it."""
    if not (yield from prevented(state, "end", seat, cause)):
        state.end([seat], reason, text=text, rule=rule, cause=cause, **fields)


def draw_cards(state: Petopolis, seat: int, count: int, rule: str, cause: int | None) -> Steps[None]:
    """Draw from the top of the deck, which is remade from the trash if it runs out."""
    if state.listener and (yield from prevented(state, "draw", seat, cause, count=count)):
        return
    missing = count - take_from_deck(state, seat, count, rule=rule, cause=cause)
    if missing and state.trash:
        yield from reshuffle(state, cause=cause)
        take_from_deck(state, seat, missing, rule=rule, cause=cause)


def take_from_deck(state: Petopolis, seat: int, count: int, rule: str, cause: int | None) -> int:
    """As many as there are. It says how many that was."""
    cards = state.draw_many(state.deck, state.hands[seat], count)
    if cards:
        state.emit(
            "draw",
            seat,
            "{seat} draws {cards}.",
            rule=rule,
            cause=cause,
            seen_by=only(seat),
            cover="{seat} draws {count:#card}.",
            cards=cards,
            count=len(cards),
        )
    return len(cards)


def reshuffle(state: Petopolis, cause: int | None) -> Steps[None]:
    """The trash is shuffled into a new deck."""
    if not (yield from prevented(state, "reshuffle", None, cause)):
        state.move_all(state.trash, state.deck)
        state.shuffle(state.deck)
        state.emit("reshuffle", None, "The trash is shuffled into a new deck.", rule="reshuffle", cause=cause)


def lay_egg(state: Petopolis, seat: int, pet: int, rule: str, cause: int) -> None:
    """A pet from your hand goes face down, so that rivals see only its back."""
    state.move(pet, state.hands[seat], state.eggs[seat])
    text = "{seat} lays {card} as an egg."
    cover = "{seat} lays a mythical egg." if state.cards[pet].kind == "mythical" else "{seat} lays an egg."
    state.emit("lay", seat, text, rule=rule, cause=cause, seen_by=only(seat), cover=cover, card=pet)


def spill_stones(state: Petopolis, cause: int | None) -> None:
    """Whoever has more stones than a passive allows loses the rest, fresh ones first."""
    if stone_limit not in state.variant.abilities.passives:
        return
    for seat in range(state.players):
        for use, limit in in_force(state, stone_limit, seat):
            if (count := state.all_stones(seat) - limit) > 0:
                state.stones[seat] = min(state.stones[seat], limit)
                state.fresh_stones[seat] = limit - state.stones[seat]
                text = f"{{seat}} loses {{count:#stone}}: {use.power.mention} allows no more than {limit}."
                use.cause = cause
                use.say("spill", text, rule="ability-passive", seat=seat, count=count, **use.named)


def aimed_card(state: Petopolis, seat: int, aim: Move) -> int | None:
    """The pet or egg that a seat's aim points at, if it points at one."""
    if aim.verb in ON_PETS:
        return aimed_pet(state, seat, aim)
    return aimed_egg(state, aim) if aim.verb in ON_EGGS else None


def aimed_pet(state: Petopolis, seat: int, aim: Move) -> int:
    """Of two like skill pets, a rival hits the one that is still unused, and its owner the other."""
    owner = aim.target
    if state.used and owner == state.active:
        for pet in state.pets[owner]:
            if state.variant.names[pet] == aim.value and (pet in state.used) == (seat == owner):
                return pet
    return state.find(aim.value, state.pets[owner])


def aimed_egg(state: Petopolis, aim: Move) -> int:
    """Eggs are face down, so they are pointed at by place, counting from 1."""
    return state.eggs[aim.target][int(aim.value) - 1]


def land(state: Petopolis, seat: int, aim: Move, amount: int, cause: int) -> int:
    """An attack that nobody blocked does what its card says."""
    rival = aim.target
    match aim.verb:
        case "trash":
            return trash_pet(state, seat, rival, aimed_pet(state, seat, aim), cause=cause)
        case "steal":
            return steal_pet(state, seat, rival, aimed_pet(state, seat, aim), cause=cause)
        case "flip":
            return flip_pet(state, seat, rival, aimed_pet(state, seat, aim), cause=cause)
        case "hatch":
            return hatch_early(state, seat, rival, aimed_egg(state, aim), cause=cause)
        case "return":
            return return_egg(state, seat, rival, aimed_egg(state, aim), cause=cause)
        case "take card":
            return take_cards(state, seat, rival, aim.value, amount, cause=cause)
        case "discard card":
            return discard_cards(state, seat, rival, aim.value, amount, cause=cause)
        case "peek":
            return peek(state, seat, rival, cause=cause)
        case "take stones":
            return take_stones(state, seat, rival, amount, cause=cause)
        case _:
            return discard_stones(state, seat, rival, amount, cause=cause)


# Attacks on pets and eggs


def trash_pet(state: Petopolis, seat: int, rival: int, pet: int, cause: int) -> int:
    """A rival's hatched pet goes to the trash."""
    state.move(pet, state.pets[rival], state.trash)
    text = "{rival}'s {card} is trashed."
    return state.emit("trash", seat, text, rule="trash", cause=cause, rival=rival, card=pet)


def steal_pet(state: Petopolis, seat: int, rival: int, pet: int, cause: int) -> int:
    """A stolen pet lands in front of the thief as an egg."""
    state.move(pet, state.pets[rival], state.eggs[seat])
    text = "{rival}'s {card} becomes {seat}'s egg."
    return state.emit("steal", seat, text, rule="steal", cause=cause, rival=rival, card=pet)


def flip_pet(state: Petopolis, seat: int, owner: int, pet: int, cause: int) -> int:
    """A pet turns back into an egg."""
    state.move(pet, state.pets[owner], state.eggs[owner])
    text = "{rival}'s {card} turns back into an egg."
    return state.emit("flip", seat, text, rule="flip", cause=cause, rival=owner, card=pet)


def hatch_early(state: Petopolis, seat: int, owner: int, egg: int, cause: int) -> int:
    """An egg hatches ahead of time, which may win its owner the game."""
    state.move(egg, state.eggs[owner], state.pets[owner])
    text = "{rival}'s egg hatches early: it is {card}."
    return state.emit("hatch", seat, text, rule="hatch-early", cause=cause, rival=owner, card=egg)


def return_egg(state: Petopolis, seat: int, owner: int, egg: int, cause: int) -> int:
    """An egg goes back to its owner's hand, unseen."""
    state.move(egg, state.eggs[owner], state.hands[owner])
    return state.emit(
        "return",
        seat,
        "{rival}'s {card} egg goes back to hand.",
        rule="return",
        cause=cause,
        seen_by=only(owner),
        cover="{rival}'s egg goes back to hand.",
        rival=owner,
        card=egg,
    )


# Attacks on a hand


def take_cards(state: Petopolis, seat: int, rival: int, back: str, amount: int, cause: int) -> int:
    """Cards picked blind from a rival's hand join yours, and only the two of you see them."""
    cards = pick_blind(state, rival, back, amount, into=state.hands[seat])
    return state.emit(
        "take",
        seat,
        "{seat} takes {cards} from {rival}'s hand.",
        rule="blind-pick",
        cause=cause,
        seen_by=only(seat, rival),
        cover="{seat} takes {count:#card} from {rival}'s hand.",
        rival=rival,
        cards=cards,
        count=len(cards),
    )


def discard_cards(state: Petopolis, seat: int, rival: int, back: str, amount: int, cause: int) -> int:
    """Cards picked blind from a rival's hand go to the trash."""
    cards = pick_blind(state, rival, back, amount, into=state.trash)
    text = "{rival} discards {cards}."
    return state.emit("discard", seat, text, rule="blind-pick", cause=cause, rival=rival, cards=cards)


def pick_blind(state: Petopolis, rival: int, back: str, amount: int, into: Zone) -> tuple[int, ...]:
    """Chance picks the cards, from those with the chosen back alone."""
    hand, picked = state.hands[rival], []
    alike = [card for card in hand if state.variant.backs[card] == back]
    for _ in range(min(amount, len(alike))):
        card = state.pick_blind("hand attack", alike)
        alike.remove(card)
        state.move(card, hand, into)
        picked.append(card)
    return tuple(picked)


def peek(state: Petopolis, seat: int, rival: int, cause: int) -> int:
    """You look at a rival's hand."""
    hand = state.hands[rival]
    state.show(hand, hand, to=only(seat))
    return state.emit(
        "peek",
        seat,
        "{seat} sees {rival}'s hand: {cards}.",
        rule="hand-attack",
        cause=cause,
        seen_by=only(seat, rival),
        cover="{seat} sees {rival}'s hand.",
        rival=rival,
        cards=tuple(sorted(hand)),
    )


# Attacks on stones


def take_stones(state: Petopolis, seat: int, rival: int, amount: int, cause: int) -> int:
    """A rival hands stones over, and they are fresh."""
    count = lose_stones(state, rival, amount)
    state.fresh_stones[seat] += count
    text = "{seat} takes {count:#stone} from {rival}."
    taken = state.emit("stones", seat, text, rule="stone-attack", cause=cause, rival=rival, count=count)
    spill_stones(state, cause=taken)
    return taken


def discard_stones(state: Petopolis, seat: int, rival: int, amount: int, cause: int) -> int:
    """A rival throws stones away."""
    count = lose_stones(state, rival, amount)
    text = "{rival} loses {count:#stone}."
    return state.emit("stones", seat, text, rule="stone-attack", cause=cause, rival=rival, count=count)


def lose_stones(state: Petopolis, seat: int, amount: int) -> int:
    """Spendable stones go first, and no more go than there are."""
    count = min(amount, state.all_stones(seat))
    spendable = min(count, state.stones[seat])
    state.stones[seat] -= spendable
    state.fresh_stones[seat] -= count - spendable
    return count
