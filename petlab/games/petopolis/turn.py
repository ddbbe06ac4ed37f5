"""A turn of Petopolis: hatch, play, draw."""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import add

from petlab.engine import Dialogue, Move, Refusal, Steps, only, privately
from petlab.engine.variant import Variant
from petlab.games.petopolis.aims import Reach, first_aim, reaches
from petlab.games.petopolis.attacks import use_card
from petlab.games.petopolis.effects import pay_cost
from petlab.games.petopolis.state import Petopolis

COLLECT = Move("collect", "collect stones")
END_TURN = Move("end", "end turn")


@lru_cache(maxsize=4096)
def _action(verb: str, name: str) -> Move:
    return Move(verb, card=name)


def deal(state: Petopolis) -> None:
    state.shuffle(state.deck)
    for seat in range(state.players):
        state.draw_cards(seat, state.options.hand_size, "deal", None)


def take_turn(state: Petopolis) -> Steps[None]:
    seat = state.next_seat
    turn = state.begin_turn(seat, "turn")
    if state.eggs[seat]:
        hatch(state, seat, turn)

    move, aim = yield from privately(seat, partial(choose_action, state, False))
    if move.verb == "collect":
        collect(state, seat, turn)
    else:
        yield from act(state, seat, move, aim, turn)
        if state.stones[seat]:
            yield from spend_stones(state, seat, turn)
    state.draw_cards(seat, max(state.options.hand_size - len(state.hands[seat]), 1), "draw", turn)

    if any(state.fresh_stones):
        state.stones = list(map(add, state.stones, state.fresh_stones))
        state.fresh_stones = [0] * state.players
    state.used = ()
    state.next_seat = (seat + 1) % state.players


def hatch(state: Petopolis, seat: int, turn: int) -> None:
    eggs = tuple(state.eggs[seat])
    state.move_all(state.eggs[seat], state.pets[seat])
    state.check_win(seat, state.emit("hatch", "hatch", turn, seat, "{seat} hatches {cards}.", cards=eggs))


def collect(state: Petopolis, seat: int, turn: int) -> None:
    count = state.options.stones_otherwise if state.all_stones(seat) else state.options.stones_when_empty
    state.fresh_stones[seat] += count
    state.emit("collect", "collect", turn, seat, "{seat} collects {count:#stone}.", count=count)


def spend_stones(state: Petopolis, seat: int, turn: int) -> Steps[None]:
    # Asked even if no action is left, or the others would learn something about the hand.
    while state.stones[seat]:
        move, aim = yield from privately(seat, partial(choose_action, state, True))
        if move.verb == "end":
            return
        state.stones[seat] -= 1
        state.emit("spend", "extra-action", turn, seat, "{seat} spends a stone on another action.")
        yield from act(state, seat, move, aim, turn)


def act(state: Petopolis, seat: int, move: Move, aim: Move | None, turn: int) -> Steps[None]:
    hand = state.hands[seat]
    if move.verb == "lay":
        card = state.find(move.card, hand)
        state.move(card, hand, state.eggs[seat])
        cover = (
            "{seat} lays a mythical egg." if state.cards[card].kind == "mythical" else "{seat} lays an egg."
        )
        state.emit("lay", "lay", turn, seat, "{seat} lays {card} as an egg.", only(seat), cover, card=card)
        return
    if move.verb == "play":
        card = state.find(move.card, hand)
        state.move(card, hand, state.trash)
        cause = state.emit("play", "event", turn, seat, "{seat} plays {card}.", card=card)
    else:
        card = next(
            pet for pet in state.pets[seat] if state.cards[pet].name == move.card and pet not in state.used
        )
        state.used += (card,)
        cause = state.emit("use", "skill", turn, seat, "{seat} uses {card}.", card=card)
        pay_cost(state, seat, card, cause)
    yield from use_card(state, seat, state.cards[card], aim, cause)
    state.fired = ()


def choose_action(state: Petopolis, extra: bool, seat: int) -> Dialogue[tuple[Move, Move | None]]:
    if extra:
        rule, prompt, instead = "extra-action", "Spend a stone on another action, or end your turn.", END_TURN
    else:
        rule, prompt, instead = (
            "action",
            "Play an event, lay an egg or use a skill; or collect stones.",
            COLLECT,
        )
    moves = actions(state, seat, extra)
    moves.append(instead)
    move = yield state.ask(rule, rule, seat, prompt, moves, partial(refused_actions, state, seat, extra))
    if move.verb not in ("play", "use"):
        return move, None
    return move, (yield from first_aim(state, seat, move.card))


def actions(state: Petopolis, seat: int, extra: bool) -> list[Move]:
    """The actions on offer, each once."""
    from_hand, skills = _actions_by_card(state.variant)
    moves, last = [], None
    for held in sorted(state.hands[seat]):
        move, event = from_hand[held]
        if move is not last and (event is None or event.does_something(state, seat)):
            moves.append(move)
        last = move
    for pet in state.pets[seat]:
        if pet in skills and not _why_not_use(state, seat, pet, extra) and skills[pet] not in moves:
            moves.append(skills[pet])
    return moves


@lru_cache(maxsize=16)
def _actions_by_card(variant: Variant) -> tuple[list[tuple[Move, Reach | None]], dict[int, Move]]:
    """Each card's move from a hand, with its reach if it is an event; and each skill pet's move."""
    cards, reach = variant.cards, reaches(variant)
    from_hand: list[tuple[Move, Reach | None]] = [
        (_action("play", card.name), reach[card.name])
        if card.kind == "event"
        else (_action("lay", card.name), None)
        for card in cards
    ]
    return from_hand, {
        pet: _action("use", card.name) for pet, card in enumerate(cards) if card.kind == "skill"
    }


def _why_not_use(state: Petopolis, seat: int, pet: int, extra: bool) -> tuple[str, str] | None:
    card = state.cards[pet]
    if card.kind != "skill":
        return "skill-only", "is not a skill pet"
    if pet in state.used:
        return "skill-once", "has been used this turn"
    if card.cost == "stone" and state.stones[seat] < 1 + extra:
        return "cost", "costs a stone that you cannot spare"
    if not reaches(state.variant)[card.name].does_something(state, seat):
        return "needs-target", "has nothing to act on"
    return None


def refused_actions(state: Petopolis, seat: int, extra: bool) -> Iterator[Refusal]:
    cards, offered = state.cards, actions(state, seat, extra)
    reasons: dict[Move, tuple[str, str] | None] = {}
    for egg in state.eggs[seat]:
        reasons[_action("use", cards[egg].name)] = "egg-asleep", "is still an egg"
    for pet in state.pets[seat]:
        reasons[_action("use", cards[pet].name)] = _why_not_use(state, seat, pet, extra)
    for held in sorted(state.hands[seat]):
        if cards[held].kind == "event":
            reasons[_action("play", cards[held].name)] = "needs-target", "has nothing to act on"
    for move, reason in reasons.items():
        if reason and move not in offered:
            yield Refusal(move, reason[0], f"{move.card} {reason[1]}.")
    if extra:
        yield Refusal(COLLECT, "collect", "You have already acted this turn.")
    else:
        yield Refusal(END_TURN, "must-act", "You have not acted yet.")
