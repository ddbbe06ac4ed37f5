"""A turn of Petopolis: hatch, play, draw."""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import add

from petlab.engine import Dialogue, Move, Refusal, Steps, only, privately
from petlab.engine.variant import Variant
from petlab.games.petopolis.aims import Ability, abilities, choose_aim
from petlab.games.petopolis.attacks import use_card
from petlab.games.petopolis.effects import pay_cost
from petlab.games.petopolis.state import Petopolis

COLLECT = Move("collect", "collect stones")
END_TURN = Move("end", "end turn")
_FREE_ACTION = "action", "Play an event, lay an egg or use a skill; or collect stones.", COLLECT
_EXTRA_ACTION = "extra-action", "Spend a stone on another action, or end your turn.", END_TURN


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
    short = state.options.hand_size - len(state.hands[seat])
    state.draw_cards(seat, short if short > 0 else 1, "draw", turn)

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
    hand, verb, name = state.hands[seat], move.verb, move.card
    if verb == "lay":
        card = state.find(name, hand)
        state.move(card, hand, state.eggs[seat])
        cover = (
            "{seat} lays a mythical egg."
            if state.variant.backs[card] == "mythical"
            else "{seat} lays an egg."
        )
        state.emit("lay", "lay", turn, seat, "{seat} lays {card} as an egg.", only(seat), cover, card=card)
        return
    if verb == "play":
        card = state.find(name, hand)
        state.move(card, hand, state.trash)
        cause = state.emit("play", "event", turn, seat, "{seat} plays {card}.", card=card)
    else:
        card = state.find(name, [pet for pet in state.pets[seat] if pet not in state.used])
        state.used += (card,)
        cause = state.emit("use", "skill", turn, seat, "{seat} uses {card}.", card=card)
        pay_cost(state, seat, card, cause)
    yield from use_card(state, seat, abilities(state.variant)[name], aim, cause)
    state.fired = ()


def choose_action(state: Petopolis, extra: bool, seat: int) -> Dialogue[tuple[Move, Move | None]]:
    rule, prompt, instead = _EXTRA_ACTION if extra else _FREE_ACTION
    moves = actions(state, seat, extra)
    moves.append(instead)
    move = yield state.ask(rule, rule, seat, prompt, moves, partial(refused_actions, state, seat, extra))
    if move.verb in ("play", "use") and (ability := abilities(state.variant)[move.card]).is_aimed_at_once:
        return move, (yield from choose_aim(state, seat, ability, ability.seats(seat)))
    return move, None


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
        if pet in skills:
            move, skill = skills[pet]
            if not _why_not_use(state, seat, pet, skill, extra) and move not in moves:
                moves.append(move)
    return moves


@lru_cache(maxsize=16)
def _actions_by_card(
    variant: Variant,
) -> tuple[list[tuple[Move, Ability | None]], dict[int, tuple[Move, Ability]]]:
    """Each card's move from a hand, with its ability if it is an event; and the same for each skill pet."""
    from_hand: list[tuple[Move, Ability | None]] = []
    skills = {}
    for number, card in enumerate(variant.cards):
        ability, is_event = abilities(variant)[card.name], card.kind == "event"
        from_hand.append(
            (_action("play", card.name), ability) if is_event else (_action("lay", card.name), None)
        )
        if card.kind == "skill":
            skills[number] = _action("use", card.name), ability
    return from_hand, skills


def _why_not_use(
    state: Petopolis, seat: int, pet: int, skill: Ability, extra: bool
) -> tuple[str, str] | None:
    if pet in state.used:
        return "skill-once", "has been used this turn"
    if skill.cost == "stone" and state.stones[seat] < 1 + extra:
        return "cost", "costs a stone that you cannot spare"
    if not skill.does_something(state, seat):
        return "needs-target", "has nothing to act on"
    return None


def refused_actions(state: Petopolis, seat: int, extra: bool) -> Iterator[Refusal]:
    cards, offered = state.cards, actions(state, seat, extra)
    reasons: dict[Move, tuple[str, str] | None] = {}
    for egg in state.eggs[seat]:
        reasons[_action("use", cards[egg].name)] = "egg-asleep", "is still an egg"
    for pet in state.pets[seat]:
        name, is_skill = cards[pet].name, cards[pet].kind == "skill"
        why_not = _why_not_use(state, seat, pet, abilities(state.variant)[name], extra)
        reasons[_action("use", name)] = why_not if is_skill else ("skill-only", "is not a skill pet")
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
