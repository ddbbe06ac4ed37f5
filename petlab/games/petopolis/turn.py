"""A turn of Petopolis: hatch, play, draw.

Triggers are answered wherever a step says `settle`. Rules that are added in Python come in at `prevented`.
"""

from petlab.abilities import in_force, moment, prevented, settle
from petlab.engine import Dialogue, Move, Steps, privately
from petlab.games.petopolis import menus
from petlab.games.petopolis.aiming import PetUse
from petlab.games.petopolis.effects import check_win, draw_cards, lay_egg, spill_stones, take_from_deck
from petlab.games.petopolis.passives import full_hand, more_collected
from petlab.games.petopolis.state import Petopolis

# An action, and the use of its ability if it has one.
Action = tuple[Move, PetUse | None]


def deal(state: Petopolis) -> None:
    """Shuffle the deck, and give everyone a full hand."""
    state.shuffle(state.deck)
    for seat in range(state.players):
        take_from_deck(state, seat, full_hand(state, seat), rule="deal", cause=None)


def take_turn(state: Petopolis) -> Steps[None]:
    """Hatch, play, draw."""
    seat = state.next_seat
    if state.listener and (yield from prevented(state, "turn", seat, None)):
        pass_the_turn(state, seat)
        return
    turn = state.begin_turn(seat, rule="turn")
    if state.listener:
        yield from settle(state)
    if state.eggs[seat]:
        yield from hatch_eggs(state, seat, cause=turn)
    yield from act_or_collect(state, seat, cause=turn)
    yield from refill_hand(state, seat, cause=turn)
    if state.listener:
        yield from moment(state, "turn end", seat, cause=turn)
    end_turn(state, cause=turn)


def hatch_eggs(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """All your eggs hatch, which may win you the game."""
    if not (yield from prevented(state, "hatch", seat, cause)) and (eggs := tuple(state.eggs[seat])):
        state.move_all(state.eggs[seat], state.pets[seat])
        hatched = state.emit("hatch", seat, "{seat} hatches {cards}.", rule="hatch", cause=cause, cards=eggs)
        yield from check_win(state, seat, cause=hatched)
        yield from settle(state)


def act_or_collect(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """Take one free action and as many more as you pay for, or collect stones instead."""
    move, use = yield from privately(seat, lambda seat: choose_action(state, seat, extra=False))
    if move.verb == "collect":
        yield from collect_stones(state, seat, cause=cause)
        return
    yield from act(state, seat, move, use, cause=cause)

    # A seat is asked even if it has no action left, or the others would learn something about its hand.
    while state.stones[seat] or state.free_actions:
        move, use = yield from privately(seat, lambda seat: choose_action(state, seat, extra=True))
        if move.verb == "end":
            return
        yield from spend_stone(state, seat, cause=cause)
        yield from act(state, seat, move, use, cause=cause)


def refill_hand(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """Draw up to a full hand, or one card if your hand is full."""
    missing = full_hand(state, seat) - len(state.hands[seat])
    return draw_cards(state, seat, max(missing, 1), rule="draw", cause=cause)


def end_turn(state: Petopolis, cause: int) -> None:
    """Fresh stones become spendable, and skills are ready again."""
    spill_stones(state, cause=cause)
    if any(state.fresh_stones):
        for seat in range(state.players):
            state.stones[seat] += state.fresh_stones[seat]
        state.fresh_stones = [0] * state.players
    state.used = state.fired = ()
    if state.free_actions_got:
        state.free_actions = state.free_actions_got = 0
    if state.goes_again:
        state.goes_again = False
    else:
        pass_the_turn(state, state.active)


def pass_the_turn(state: Petopolis, seat: int) -> None:
    """The turn goes clockwise, past anyone who must miss theirs."""
    seat = (seat + 1) % state.players
    while seat in state.skipping:
        state.skipping -= {seat}
        state.emit("miss", seat, "{seat} misses a turn.", rule="ability", cause=None)
        seat = (seat + 1) % state.players
    state.next_seat = seat


# Time stones


def collect_stones(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """Take two stones if you have none, and otherwise one."""
    if (yield from prevented(state, "collect", seat, cause)):
        return
    count = state.options.stones_otherwise if state.all_stones(seat) else state.options.stones_when_empty
    for _, more in in_force(state, more_collected, seat):
        count += more
    state.fresh_stones[seat] += count
    text = "{seat} collects {count:#stone}."
    spill_stones(state, cause=state.emit("collect", seat, text, rule="collect", cause=cause, count=count))
    yield from settle(state)


def spend_stone(state: Petopolis, seat: int, cause: int) -> Steps[None]:
    """A stone buys one more action, unless an ability has given a free one."""
    if state.free_actions:
        state.free_actions -= 1
    elif not (yield from prevented(state, "spend", seat, cause)) and state.stones[seat]:
        state.stones[seat] -= 1
        text = "{seat} spends a stone on another action."
        state.emit("spend", seat, text, rule="extra-action", cause=cause)


# Actions


def choose_action(state: Petopolis, seat: int, extra: bool) -> Dialogue[Action]:
    """Choose an action, and then its first target if it needs one."""
    if not extra:
        rule, prompt = "action", "Play an event, lay an egg or use a skill; or collect stones."
    elif state.free_actions:
        rule, prompt = "extra-action", "Take a free action, or end your turn."
    else:
        rule, prompt = "extra-action", "Spend a stone on another action, or end your turn."
    moves = menus.actions(state, seat, extra)
    move = yield state.ask(
        rule, seat, prompt, moves, rule=rule, refused=lambda: menus.refused_actions(state, seat, extra)
    )
    if move.verb not in ("play", "use"):
        return move, None
    abilities = state.variant.abilities
    power = abilities.by_name[move.card] if move.card else abilities.house[move.value - 1]
    use = PetUse(state, seat, power)
    if move.verb == "use" and move.card:
        use.card = menus.ready_pet(state, seat, move.card)
    if power.strike:
        yield from use.prepare()
    return move, use


def act(state: Petopolis, seat: int, move: Move, use: PetUse | None, cause: int) -> Steps[None]:
    """Lay an egg; or play an event or use a skill, and do what it says."""
    if state.listener and (yield from is_called_off(state, seat, move, cause=cause)):
        return
    state.fired = ()  # every defense pet may answer this action
    if use is None:
        lay_egg(state, seat, state.find(move.card, state.hands[seat]), rule="lay", cause=cause)
        yield from settle(state)
    else:
        use.cause = play_event(use, cause=cause) if move.verb == "play" else use_skill(use, cause=cause)
        yield from use.carry_out()
    state.fired = ()


def is_called_off(state: Petopolis, seat: int, move: Move, cause: int) -> Steps[bool]:
    """A rule that was added in Python may stop an action, or take its card away."""
    if (yield from prevented(state, move.verb, seat, cause, card=move.card)):
        return True
    zone = state.pets[seat] if move.verb == "use" else state.hands[seat]
    return bool(move.card) and move.card not in state.by_name(zone)


def play_event(use: PetUse, cause: int) -> int:
    """An event goes face up from your hand to the trash."""
    state, seat = use.state, use.seat
    card = state.find(use.name, state.hands[seat])
    state.move(card, state.hands[seat], state.trash)
    return state.emit("play", seat, "{seat} plays {card}.", rule="event", cause=cause, card=card)


def use_skill(use: PetUse, cause: int) -> int:
    """A skill pet works once a turn, and so does a house rule that is an action."""
    state, seat = use.state, use.seat
    if use.card is None:
        state.used += (-use.power.house,)
        use.cause = cause
        return use.announce()
    state.used += (use.card,)
    return state.emit("use", seat, "{seat} uses {card}.", rule="skill", cause=cause, card=use.card)
