"""What a seat may play, on its turn and out of it, and why not."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from petlab.engine import Move, Refusal
from petlab.games.mewmew.beating import LEAD, why_not
from petlab.games.mewmew.calls import call_moves, refused_calls
from petlab.games.mewmew.cards import MewMewCard
from petlab.games.mewmew.state import MewMew

DRAW = Move("draw", "draw a card")


@lru_cache(maxsize=4096)
def cut_in(seat: int, name: str) -> Move:
    return Move("play", "{by} cuts in with {card}", name, by=seat)


@lru_cache(maxsize=4096)
def with_cat(seat: int | None, name: str, cat: str) -> Move:
    words = "play {card} with {value}" if seat is None else "{by} cuts in with {card} and {value}"
    return Move("play", words, name, value=cat, by=seat)


@lru_cache(maxsize=4096)
def card_move(verb: str, name: str) -> Move:
    return Move(verb, card=name)


def combo(name: str) -> Move:
    return Move("combo", "play two Cats and {card}", name)


def turn_moves(state: MewMew, seat: int) -> list[Move]:
    guide = state.guide
    kinds, plays = guide.kinds, guide.plays
    moves: list[Move] = []
    must_play = False
    previous = None
    fitting = guide.answers(state.challenge).intersection(state.hands[seat])
    if not fitting:
        return [DRAW]
    for card in sorted(fitting):
        move, kind = plays[card], kinds[card]
        if move.card == previous:  # copies lie side by side, and make one move
            continue
        previous = move.card
        if kind == "animal":
            must_play = True
        elif kind == "woof":
            if has_combo(state, seat):
                moves.append(combo(move.card))
            if state.challenge != LEAD and not possible_friends(state, seat, ()):
                continue
        elif kind == "scratch":
            moves += [with_cat(None, move.card, cat.name) for cat in dict.fromkeys(cats(state, seat))]
        elif kind == "crossing" and len(state.hands[seat]) > 1 and not crossing_targets(state, seat):
            continue
        moves.append(move)
    if not must_play and not (moves and state.challenge == LEAD):
        moves.append(DRAW)
    return moves


def side_moves(state: MewMew) -> list[Move]:
    """The calls, then each Trap and Scratch that could cut in, from the next player on."""
    moves = call_moves(state) if state.calls else []
    if state.opened and state.options.interrupts:
        cut_ins, hands = state.guide.cut_ins, state.hands
        for seat in state.onward_from(state.active):
            if not cut_ins.isdisjoint(hands[seat]):
                moves += _cut_ins(state, seat)
    return moves


def _cut_ins(state: MewMew, seat: int) -> dict[Move, None]:
    moves: dict[Move, None] = {}
    for held in sorted(state.guide.cut_ins.intersection(state.hands[seat])):
        card = state.cards[held]
        moves[cut_in(seat, card.name)] = None
        if card.kind == "scratch":
            moves |= {with_cat(seat, card.name, cat.name): None for cat in cats(state, seat)}
    return moves


def cats(state: MewMew, seat: int) -> list[MewMewCard]:
    return [animal for animal in state.held(seat, "animal") if animal.trait == "cat"]


def has_combo(state: MewMew, seat: int) -> bool:
    """Whether a seat that holds a Woof may win with it."""
    return len(cats(state, seat)) >= 2 and (not state.options.combo_exact_hand or len(state.hands[seat]) == 3)


def crossing_targets(state: MewMew, seat: int) -> list[int]:
    return [
        rival for rival in state.onward_from(seat) if not (rival in state.calls and state.calls[rival].made)
    ]


def best_friend(friends: Sequence[MewMewCard]) -> MewMewCard:
    return max(friends, key=lambda friend: friend.rank)


def possible_friends(state: MewMew, seat: int, chosen: Sequence[MewMewCard]) -> list[MewMewCard]:
    """The animals in hand that could join those already chosen to go with Woof."""
    animals = state.held(seat, "animal")
    if element := chosen[0].element if chosen else state.challenge.lock:
        animals = [animal for animal in animals if animal.element == element]
    for friend in chosen:
        del animals[[animal.name for animal in animals].index(friend.name)]  # names compare faster than cards
    if state.options.woof_must_beat:
        top, lenient = state.challenge, state.options.elephant_on_elephant
        return [animal for animal in animals if not why_not(best_friend([*chosen, animal]), top, lenient)]
    return animals


def refused_friends(state: MewMew, seat: int, chosen: Sequence[MewMewCard]) -> Iterator[Refusal]:
    possible = possible_friends(state, seat, chosen)
    element = chosen[0].element if chosen else state.challenge.lock
    for card in dict.fromkeys(state.cards[held] for held in sorted(state.hands[seat])):
        move = Move("bring", card=card.name)
        if card.kind != "animal":
            yield Refusal(move, "woof", f"{card.name} is not an animal.")
        elif element and card.element != element:
            yield Refusal(move, "woof" if chosen else "lock", f"{card.name} is not {element.title()}.")
        elif card not in possible and card not in chosen:
            why = f"{card.name} does not beat the top card"
            why += ", and would be the best friend." if chosen else ". Pick the best friend first."
            yield Refusal(move, "woof-any-rank", why)


def refused_moves(state: MewMew, seat: int) -> Iterator[Refusal]:
    offered, challenge = turn_moves(state, seat), state.challenge
    for card in dict.fromkeys(state.cards[held] for held in sorted(state.hands[seat])):
        if card.kind == "woof" and combo(card.name) not in offered:
            rule = "combo-any-hand" if len(cats(state, seat)) >= 2 else "combo"
            yield Refusal(combo(card.name), rule, "Your hand does not make the combo.")
        if (move := Move("play", card=card.name)) in offered:
            continue
        if reason := why_not(card, challenge, state.options.elephant_on_elephant):
            yield Refusal(move, reason[0], f"{card.name} {reason[1]}.")
        elif card.kind == "woof":
            yield Refusal(move, "woof-alone", f"{card.name} has no friend that can come along.")
        else:
            yield Refusal(move, "crossing-safe", "Every rival has called MewMew.")
    if DRAW not in offered:
        yield Refusal(DRAW, "must-play", "You have a card that you can play.")
    yield from refused_calls(state, seat)
