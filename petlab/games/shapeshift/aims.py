"""Choosing a card, and then whom and what it is aimed at."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from petlab.engine import PASS, Dialogue, Move, Refusal, Zone
from petlab.games.shapeshift.cards import PARTS, STACKING, ShapeshiftCard
from petlab.games.shapeshift.state import Shapeshift

# The moves that aim a card, in the order that they were made. There are none if it has nothing to aim at.
Aim = tuple[Move, ...]

_WORDS = {
    "change": "change {rival}",
    "attach": "attach to {rival}'s {value}",
    "alone": "change all of {rival}",
    "revert": "revert {rival}'s {value}",
    "mix": "mix {rival}",
    "start": "start with {rival}",
    "give": "give {value}",
    "take": "take {rival}'s {value}",
    "swap": "swap with {rival}",
    "pull": "pull to {rival}",
    "spin": "pass {value}",
    "mirror": "mirror {rival}",
    "copy": "copy {rival}",
    "shield": "shield {rival}",
    "deal": "hand it to {rival}",
}


@lru_cache(maxsize=8192)
def aimed(verb: str, rival: int | None = None, value: str | None = None) -> Move:
    return Move(verb, _WORDS[verb], rival=rival, value=value)


@lru_cache(maxsize=1024)
def _change_moves(living: tuple[int, ...]) -> tuple[tuple[int, Move], ...]:
    return tuple((seat, aimed("change", seat)) for seat in living)


def choose_play(
    state: Shapeshift, hand: Zone, rule: str, prompt: str, seat: int
) -> Dialogue[tuple[str, Aim]]:
    """The name of the card to play, or no name for a pass, and its aim."""
    moves: list[Move] = []
    slot_of, play_of, neighbours = state.slot_of, state.play_of, state.slots[state.right_of(seat)]
    previous = None
    for card in sorted(hand):  # which brings copies together
        # Most cards fit the neighbour, which settles it.
        fits = slot_of[card] not in neighbours or _takers(state, seat, slot_of[card])
        if fits and play_of[card] is not previous:
            moves.append(previous := play_of[card])
    if rule == "new-hand" or not moves:
        moves.append(PASS)
    kind = "play" if rule == "play" else "extra"
    move = yield state.ask(kind, rule, seat, prompt, moves, partial(_refused_plays, state, seat, hand, moves))
    if move.verb == "pass":
        return "", ()
    row = state.row(move.card)
    choose = _AIMS.get(row.effect)
    return move.card, (yield from choose(state, seat, row)) if choose else ()


def _takers(state: Shapeshift, seat: int, slot: str) -> list[Move]:
    """A move for each player on whom the seat may play a change for this slot."""
    slots, options = state.slots, state.options
    anyone = slot in STACKING or options.duplicate == "wasted_turn"
    barred = None if options.self_target else seat
    return [
        move
        for other, move in _change_moves(state.living)
        if (anyone or slot not in slots[other]) and other != barred
    ]


def _refused_plays(state: Shapeshift, seat: int, hand: Zone, moves: list[Move]) -> Iterator[Refusal]:
    for name in sorted(state.names_in(hand)):
        if Move("play", card=name) not in moves:
            why = f"{name} fits nobody: every {state.row(name).slot} slot in reach is taken."
            yield Refusal(Move("play", card=name), "duplicate", why)
    if hand is not state.hand(seat):
        for name in sorted(set(state.names_in(state.hand(seat))) - set(state.names_in(hand))):
            yield Refusal(
                Move("play", card=name), "swift-order", f"{name} is not one of the cards just drawn."
            )
    if PASS not in moves:
        yield Refusal(PASS, "must-play", "You have a card that can be played.")


def _aim_change(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    slot = card.slot
    moves = _takers(state, seat, slot)
    refused = partial(_refused_changes, state, seat, card, moves)
    move = yield state.ask("aim", "aim", seat, "Who gets {card}?", moves, refused, card=card.name)
    target = move.rival
    assert target is not None
    if slot not in ("form", "material") or not state.fits(slot, target):
        return (move,)

    names = state.names_in(state.changes[target])
    hosts = [
        aimed("attach", target, name) for name in names if slot == "material" or state.row(name).slot in PARTS
    ]
    if not hosts:
        return (move,)
    if slot == "material":
        hosts.append(aimed("alone", target))
    if len(hosts) == 1:
        return move, hosts[0]
    prompt = "Which of {rival}'s changes does {card} attach to?"
    return move, (yield state.ask("attach", slot, seat, prompt, hosts, card=card.name, rival=target))


def _refused_changes(
    state: Shapeshift, seat: int, card: ShapeshiftCard, moves: list[Move]
) -> Iterator[Refusal]:
    yield from _refused_out(state, "change")
    for other in state.living:
        if (move := aimed("change", other)) in moves:
            continue
        if other == seat and not state.options.self_target:
            yield Refusal(move, "aim", "At this table you may not change yourself.")
        else:
            older = state.cards[state.changes[other][state.slots[other].index(card.slot)]]
            yield Refusal(move, "duplicate", f"{state.wording.seats[other]} already has {older.name}.")


def _refused_out(state: Shapeshift, verb: str) -> Iterator[Refusal]:
    for seat in state.exits:
        yield Refusal(aimed(verb, seat), "frozen", f"{state.wording.seats[seat]} is out.")


def pick_player(
    state: Shapeshift,
    seat: int,
    verb: str,
    rule: str,
    prompt: str,
    among: Iterable[int],
    why_not: str = "",
    **fields: object,
) -> Dialogue[Move]:
    """Ask for one of some players. `why_not` explains the others who are still in."""
    moves = [aimed(verb, other) for other in among]

    def refused() -> Iterator[Refusal]:
        yield from _refused_out(state, verb)
        for other in state.living:
            if (move := aimed(verb, other)) not in moves:
                yield Refusal(move, rule, why_not)

    return (yield state.ask("aim", rule, seat, prompt, moves, refused, None, False, False, **fields))


def pick_own_change(
    state: Shapeshift, rule: str, prompt: str, card: str, rival: int, seat: int
) -> Dialogue[int]:
    """The change that a seat gives to a rival. With only one to give, nobody is asked."""
    names = state.names_in(state.changes[seat])
    name = names[0]
    if len(names) > 1:
        moves = [aimed("give", seat, name) for name in names]
        name = (yield state.ask("give", rule, seat, prompt, moves, card=card, rival=rival)).value
    return state.find(name, state.changes[seat])


def _changes_of(state: Shapeshift, verb: str, seats: Iterable[int]) -> list[Move]:
    return [aimed(verb, seat, name) for seat in seats for name in state.names_in(state.changes[seat])]


def _refused_cards(state: Shapeshift, verb: str, moves: list[Move]) -> Iterator[Refusal]:
    for seat in range(state.players):
        for name in state.names_in(state.changes[seat]) + state.names_in(state.gear[seat]):
            if (move := aimed(verb, seat, name)) in moves:
                continue
            if seat in state.exits:
                yield Refusal(move, "frozen", f"{state.wording.seats[seat]} is out.")
            elif state.row(name).effect:
                yield Refusal(move, "stays", f"{name} is not a change.")
            else:
                yield Refusal(move, "swap", "You take a change from another player.")


def _aim_revert(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    moves = _changes_of(state, "revert", state.living)
    for other in state.living:
        if (mirror := state.gear_of(other, "mirror")) is not None:
            moves.append(aimed("revert", other, state.cards[mirror].name))
    if not moves:
        return ()
    refused = partial(_refused_cards, state, "revert", moves)
    return (
        (yield state.ask("aim", "revert", seat, "What does {card} undo?", moves, refused, card=card.name)),
    )


def _aim_swap(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    gifts = _changes_of(state, "give", [seat])
    takes = _changes_of(state, "take", [other for other in state.living if other != seat])
    if not gifts or not takes:
        return ()
    gift = yield state.ask(
        "aim", "swap", seat, "{card}: which change do you give away?", gifts, card=card.name
    )
    prompt, refused = (
        "{card}: what do you take for {gift:card}?",
        partial(_refused_cards, state, "take", takes),
    )
    return gift, (
        yield state.ask("aim", "swap", seat, prompt, takes, refused, card=card.name, gift=gift.value)
    )


def _aim_mix_two(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    prompt = "{card}: choose two players. The first is dealt to first."
    first = yield from pick_player(state, seat, "mix", "mix-two", prompt, state.living, card=card.name)
    others = [other for other in state.living if other != first.rival]
    prompt, why_not = "{card}: who is mixed with {rival}?", "A mix needs two different players."
    second = yield from pick_player(
        state, seat, "mix", "mix-two", prompt, others, why_not, card=card.name, rival=first.rival
    )
    return first, second


def _aim_mirror(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    def models(mirrored: int | None) -> list[int]:
        return [other for other in state.living if state.source(other) != mirrored]

    free = [other for other in state.living if other not in state.reflects and models(other)]
    if not free:
        return ()
    prompt, why_not = "Who gets {card}, and loses their own look?", "No other Mirror can go there."
    first = yield from pick_player(
        state, seat, "mirror", "mirror-loop", prompt, free, why_not, card=card.name
    )
    prompt, why_not = "{card}: whom does {rival} copy?", "Nobody can end up copying themselves."
    second = yield from pick_player(
        state,
        seat,
        "copy",
        "mirror-loop",
        prompt,
        models(first.rival),
        why_not,
        card=card.name,
        rival=first.rival,
    )
    return first, second


def _aim_pass_round(state: Shapeshift, seat: int, card: ShapeshiftCard) -> Dialogue[Aim]:
    moves = [aimed("spin", None, "right"), aimed("spin", None, "left")]
    prompt = "{card}: which way do the changes go? Right is the way that the hand goes."
    return ((yield state.ask("aim", "pass-round", seat, prompt, moves, card=card.name)),)


def _aim_at_player(
    verb: str, rule: str, prompt: str, state: Shapeshift, seat: int, card: ShapeshiftCard
) -> Dialogue[Aim]:
    among = [other for other in state.living if other != seat or verb != "swap"]
    why_not = "You cannot swap with yourself."
    return ((yield from pick_player(state, seat, verb, rule, prompt, among, why_not, card=card.name)),)


_AIMS: dict[str, Callable[[Shapeshift, int, ShapeshiftCard], Dialogue[Aim]]] = {
    "": _aim_change,  # a change has no effect but itself
    "revert": _aim_revert,
    "swap": _aim_swap,
    "mix two": _aim_mix_two,
    "mirror": _aim_mirror,
    "pass round": _aim_pass_round,
    "mix all": partial(_aim_at_player, "start", "mix-all", "{card}: who is dealt to first?"),
    "full swap": partial(_aim_at_player, "swap", "full-swap", "{card}: with whom?"),
    "magnet": partial(_aim_at_player, "pull", "magnet", "{card}: who gets a change from everyone?"),
    "shield": partial(_aim_at_player, "shield", "shield", "Who gets {card}?"),
}


def targets(aim: Aim) -> tuple[int, ...]:
    """The players that a card has chosen, and whose Shields can stop it."""
    chosen: tuple[int, ...] = ()
    for move in aim:
        if move.rival is not None and move.verb not in _NOT_TARGETS:
            chosen += (move.rival,)
    return chosen


_NOT_TARGETS = ("attach", "alone", "give", "start")
