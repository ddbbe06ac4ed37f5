"""What each effect does once nothing stops it. Each function changes the table, and returns its event."""

from petlab.engine import Move, only
from petlab.games.petopolis.cards import ON_CARDS, ON_EGGS, ON_PETS, PetopolisCard
from petlab.games.petopolis.state import Petopolis

_TOLD = {
    "trash": ("trash", "{rival}'s {card} is trashed."),
    "steal": ("steal", "{rival}'s {card} becomes {seat}'s egg."),
    "flip": ("flip", "{rival}'s {card} turns back into an egg."),
    "hatch": ("hatch-early", "{rival}'s egg hatches early: it is {card}."),
}


def give_benefit(state: Petopolis, seat: int, card: PetopolisCard, cause: int) -> None:
    if card.effect == "draw":
        state.draw_cards(seat, card.amount, "benefit", cause)
    elif card.effect in ("gain stones", "top up stones"):
        count = card.amount - (state.all_stones(seat) if card.effect == "top up stones" else 0)
        state.fresh_stones[seat] += count
        state.emit("stones", "gain-stones", cause, seat, "{seat} gains {count:#stone}.", count=count)


def pay_cost(state: Petopolis, seat: int, pet: int, cause: int) -> None:
    cost = state.cards[pet].cost
    if cost == "stone":
        state.stones[seat] -= 1
        state.emit("pay", "cost", cause, seat, "{seat} pays a stone for {card}.", card=pet)
    elif cost == "nap" and pet in state.pets[seat]:
        state.move(pet, state.pets[seat], state.eggs[seat])
        state.emit("nap", "cost", cause, seat, "{seat}'s {card} naps: it is an egg again.", card=pet)


def aimed_card(state: Petopolis, seat: int, aim: Move) -> int | None:
    """The pet or egg that a seat's aim points at."""
    assert aim.rival is not None
    if aim.verb in ON_PETS:
        pets = state.pets[aim.rival]
        if state.used and aim.rival == state.active:
            # Twins differ now: a rival wants the one that can still be used, and its owner the other.
            twins = [pet for pet in pets if state.cards[pet].name == aim.value]
            return max(twins, key=lambda pet: (pet in state.used) == (seat == aim.rival))
        return state.find(aim.value, pets)
    return state.eggs[aim.rival][int(aim.value) - 1] if aim.verb in ON_EGGS else None


def land(state: Petopolis, seat: int, aim: Move, amount: int, cause: int) -> int:
    assert aim.rival is not None
    if (card := aimed_card(state, seat, aim)) is not None:
        return _hit_table(state, seat, aim.verb, aim.rival, card, cause)
    if aim.verb in ON_CARDS:
        return _hit_hand(state, seat, aim.verb, aim.rival, aim.value, amount, cause)
    if aim.verb == "peek":
        return _peek(state, seat, aim.rival, cause)
    return _hit_stones(state, seat, aim.verb, aim.rival, amount, cause)


def _hit_table(state: Petopolis, seat: int, effect: str, rival: int, card: int, cause: int) -> int:
    pets, eggs = state.pets[rival], state.eggs[rival]
    if effect == "return":
        state.move(card, eggs, state.hands[rival])
        text, cover = "{rival}'s {card} egg goes back to hand.", "{rival}'s egg goes back to hand."
        return state.emit(
            effect, effect, cause, seat, text, seen_by=only(rival), cover=cover, rival=rival, card=card
        )
    source = eggs if effect == "hatch" else pets
    target = {"trash": state.trash, "steal": state.eggs[seat], "flip": eggs, "hatch": pets}[effect]
    state.move(card, source, target)
    rule, text = _TOLD[effect]
    event = state.emit(effect, rule, cause, seat, text, rival=rival, card=card)
    if effect == "hatch":
        state.check_win(rival, event)
    return event


def _hit_hand(
    state: Petopolis, seat: int, effect: str, rival: int, back: str, amount: int, cause: int
) -> int:
    hand, backs, taking = state.hands[rival], state.variant.backs, effect == "take card"
    picked: list[int] = []
    while len(picked) < amount and (alike := [card for card in hand if backs[card] == back]):
        picked.append(state.pick_blind("hand attack", alike))
        state.move(picked[-1], hand, state.hands[seat] if taking else state.trash)
    cards = tuple(picked)
    if not taking:
        return state.emit(
            "discard", "blind-pick", cause, seat, "{rival} discards {cards}.", rival=rival, cards=cards
        )
    return state.emit(
        "take",
        "blind-pick",
        cause,
        seat,
        "{seat} takes {cards} from {rival}'s hand.",
        seen_by=only(seat, rival),
        cover="{seat} takes {count:#card} from {rival}'s hand.",
        rival=rival,
        cards=cards,
        count=len(cards),
    )


def _peek(state: Petopolis, seat: int, rival: int, cause: int) -> int:
    hand, both = state.hands[rival], only(seat, rival)
    state.show(hand, hand, to=only(seat))
    text, cover = "{seat} sees {rival}'s hand: {cards}.", "{seat} sees {rival}'s hand."
    cards = tuple(sorted(hand))
    return state.emit(
        "peek", "hand-attack", cause, seat, text, seen_by=both, cover=cover, rival=rival, cards=cards
    )


def _hit_stones(state: Petopolis, seat: int, effect: str, rival: int, amount: int, cause: int) -> int:
    count = min(amount, state.all_stones(rival))
    ready = min(count, state.stones[rival])
    state.stones[rival] -= ready
    state.fresh_stones[rival] -= count - ready
    text = "{rival} loses {count:#stone}."
    if effect == "take stones":
        state.fresh_stones[seat] += count
        text = "{seat} takes {count:#stone} from {rival}."
    return state.emit("stones", "stone-attack", cause, seat, text, rival=rival, count=count)
