"""A turn of Petopolis: hatch, play, draw."""

from petlab.engine import Dialogue, Move, Steps, only, privately
from petlab.games.petopolis import menus
from petlab.games.petopolis.attacks import choose_aim, use_ability
from petlab.games.petopolis.effects import check_win, draw_cards, pay_cost
from petlab.games.petopolis.state import Petopolis

# An action, and its first target if it is an attack.
Action = tuple[Move, Move | None]


def deal(state: Petopolis) -> None:
    """Shuffle the deck, and give everyone a full hand."""
    state.shuffle(state.deck)
    for seat in range(state.players):
        draw_cards(state, seat, state.options.hand_size, rule="deal", cause=None)


def take_turn(state: Petopolis) -> Steps[None]:
    """Hatch, play, draw."""
    seat = state.next_seat
    turn = state.begin_turn(seat, rule="turn")
    hatch_eggs(state, seat, cause=turn)
    yield from act_or_collect(state, seat, cause=turn)
    refill_hand(state, seat, cause=turn)
    end_turn(state)


def hatch_eggs(state: Petopolis, seat: int, cause: int) -> None:
    """All your eggs hatch, which may win you the game."""
    if state.eggs[seat]:
        eggs = tuple(state.eggs[seat])
        state.move_all(state.eggs[seat], state.pets[seat])
        hatched = state.emit("hatch", seat, "{seat} hatches {cards}.", rule="hatch", cause=cause, cards=eggs)
        check_win(state, seat, cause=hatched)


def act_or_collect(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """Take one free action and as many more as you pay for, or collect stones instead."""
    move, aim = yield from privately(seat, lambda seat: choose_action(state, seat, extra=False))
    if move.verb == "collect":
        collect_stones(state, seat, cause=cause)
        return
    yield from act(state, seat, move, aim, cause=cause)

    # A seat is asked even if it has no action left, or the others would learn something about its hand.
    while state.stones[seat]:
        move, aim = yield from privately(seat, lambda seat: choose_action(state, seat, extra=True))
        if move.verb == "end":
            return
        spend_stone(state, seat, cause=cause)
        yield from act(state, seat, move, aim, cause=cause)


def refill_hand(state: Petopolis, seat: int, cause: int) -> None:
    """Draw up to a full hand, or one card if your hand is full."""
    missing = state.options.hand_size - len(state.hands[seat])
    draw_cards(state, seat, max(missing, 1), rule="draw", cause=cause)


def end_turn(state: Petopolis) -> None:
    """Fresh stones become spendable, skills are ready again, and the turn goes clockwise."""
    if any(state.fresh_stones):
        state.stones = [state.all_stones(seat) for seat in range(state.players)]
        state.fresh_stones = [0] * state.players
    state.used = ()
    state.next_seat = (state.active + 1) % state.players


# Time stones


def collect_stones(state: Petopolis, seat: int, cause: int) -> None:
    """Take two stones if you have none, and otherwise one."""
    count = state.options.stones_otherwise if state.all_stones(seat) else state.options.stones_when_empty
    state.fresh_stones[seat] += count
    state.emit("collect", seat, "{seat} collects {count:#stone}.", rule="collect", cause=cause, count=count)


def spend_stone(state: Petopolis, seat: int, cause: int) -> None:
    """A stone buys one more action."""
    state.stones[seat] -= 1
    state.emit("spend", seat, "{seat} spends a stone on another action.", rule="extra-action", cause=cause)


# Actions


def choose_action(state: Petopolis, seat: int, extra: bool) -> Dialogue[Action]:
    """Choose an action, and then its first target if it needs one."""
    if extra:
        rule, prompt = "extra-action", "Spend a stone on another action, or end your turn."
    else:
        rule, prompt = "action", "Play an event, lay an egg or use a skill; or collect stones."
    moves = menus.actions(state, seat, extra)
    move = yield state.ask(
        rule, seat, prompt, moves, rule=rule, refused=lambda: menus.refused_actions(state, seat, extra)
    )
    if move.verb in ("play", "use"):
        ability = menus.ability_of(state, move.card)
        if ability.is_aimed_at_once:
            return move, (yield from choose_aim(state, seat, ability, ability.seats(seat)))
    return move, None


def act(state: Petopolis, seat: int, move: Move, aim: Move | None, cause: int) -> Steps[None]:
    """Lay an egg; or play an event or use a skill, and do what it says."""
    if move.verb == "lay":
        lay_egg(state, seat, move.card, cause=cause)
        return
    if move.verb == "play":
        action = play_event(state, seat, move.card, cause=cause)
    else:
        action = use_skill(state, seat, move.card, cause=cause)
    yield from use_ability(state, seat, menus.ability_of(state, move.card), aim, cause=action)
    state.fired = ()  # every defense pet may answer the next action


def lay_egg(state: Petopolis, seat: int, name: str, cause: int) -> None:
    """A pet from your hand goes face down, so that rivals see only its back."""
    pet = state.find(name, state.hands[seat])
    state.move(pet, state.hands[seat], state.eggs[seat])
    text = "{seat} lays {card} as an egg."
    cover = "{seat} lays a mythical egg." if state.cards[pet].kind == "mythical" else "{seat} lays an egg."
    state.emit("lay", seat, text, rule="lay", cause=cause, seen_by=only(seat), cover=cover, card=pet)


def play_event(state: Petopolis, seat: int, name: str, cause: int) -> int:
    """An event goes face up from your hand to the trash."""
    card = state.find(name, state.hands[seat])
    state.move(card, state.hands[seat], state.trash)
    return state.emit("play", seat, "{seat} plays {card}.", rule="event", cause=cause, card=card)


def use_skill(state: Petopolis, seat: int, name: str, cause: int) -> int:
    """A skill pet works once a turn, and its cost is paid first."""
    unused = [pet for pet in state.pets[seat] if pet not in state.used]
    pet = state.find(name, unused)
    state.used += (pet,)
    used = state.emit("use", seat, "{seat} uses {card}.", rule="skill", cause=cause, card=pet)
    pay_cost(state, seat, pet, cause=used)
    return used
