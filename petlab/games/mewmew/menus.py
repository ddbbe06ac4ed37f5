"""Each question that the rules ask: what a seat may answer, on its turn and out of it, and why not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from petlab.engine import Move, Refusal, interned, per_variant
from petlab.engine.decisions import Decision
from petlab.engine.variant import Variant
from petlab.games.mewmew.beating import LEAD, Challenge, best_friend, why_not
from petlab.games.mewmew.passives import barred
from petlab.games.mewmew.state import MewMew

if TYPE_CHECKING:
    from petlab.games.mewmew.cards import MewMewCard

CALL_VERBS = frozenset({"call", "bust", "count", "hush"})

DRAW = Move("draw", "draw a card")
# Woof is a side move like MewMew. It is a plain move too, for programs that make no others.
WOOF = Move("woof", "call Woof")
SLAP = Move("slap")
NO_TUCK = Move("done", "tuck nothing")
NO_MORE_FRIENDS = Move("done", "no more friends")
ALL_GIVE = Move("blow", "everyone passes a card", value="give")
ALL_TAKE = Move("blow", "everyone takes a card", value="take")


class CardIndex:
    """What every turn's menu needs to know of a variant's cards, worked out once and then looked up."""

    def __init__(self, variant: Variant) -> None:
        self._cards: tuple[MewMewCard, ...] = variant.cards
        self._elephant_on_elephant: bool = variant.options.elephant_on_elephant
        self._meeting: dict[Challenge, frozenset[int]] = {}
        self.kinds = tuple(card.kind for card in self._cards)
        self.plays = tuple(card_move("play", card.name) for card in self._cards)
        self.animals, self.shields = self._of_kind("animal"), self._of_kind("shield")
        self.cut_ins = self._of_kind("trap") | self._of_kind("scratch")
        self.cats = frozenset(card for card in self.animals if self._cards[card].trait == "cat")

    def _of_kind(self, kind: str) -> frozenset[int]:
        return frozenset(card for card, its_kind in enumerate(self.kinds) if its_kind == kind)

    def meeting(self, challenge: Challenge) -> frozenset[int]:
        """Every card that meets the challenge."""
        if (found := self._meeting.get(challenge)) is None:
            found = self._meeting[challenge] = frozenset(
                number
                for number, card in enumerate(self._cards)
                if not why_not(card, challenge, self._elephant_on_elephant)
            )
        return found


MAX_INDEXES = 64
_indexes: dict[object, CardIndex] = {}


@per_variant
def card_index(variant: Variant) -> CardIndex:
    """Variants with the same cards share an index, since each `new_game` makes a variant of its own."""
    key = variant.deck.digest, variant.names, variant.options.elephant_on_elephant
    if (index := _indexes.get(key)) is None:
        if len(_indexes) >= MAX_INDEXES:
            _indexes.clear()
        index = _indexes[key] = CardIndex(variant)
    return index


@interned
def card_move(verb: str, name: str) -> Move:
    return Move(verb, card=name)


def _different_cards(state: MewMew, seat: int) -> list[MewMewCard]:
    return [*{state.cards[held].name: state.cards[held] for held in sorted(state.hands[seat])}.values()]


def _animals(state: MewMew, seat: int) -> list[MewMewCard]:
    held = card_index(state.variant).animals.intersection(state.hands[seat])
    return [state.cards[card] for card in sorted(held)]


# The turn


def ask_turn(state: MewMew, seat: int) -> Decision:
    rule, prompt = _rule_and_prompt(state.challenge)
    return state.ask(
        "turn",
        seat,
        prompt,
        lambda: turn_moves(state, seat),
        rule=rule,
        refused=lambda: _refused_turn_moves(state, seat),
        side=lambda: side_moves(state),
    )


@interned
def _rule_and_prompt(challenge: Challenge) -> tuple[str, str]:
    return "mouse" if challenge.giant else challenge.rule, challenge.wish


@interned
def _cut_in(seat: int, name: str) -> Move:
    return Move("play", "{by} cuts in with {card}", name, by=seat)


@interned
def _with_cat(name: str, cat: str, by: int | None = None) -> Move:
    words = "play {card} with {value}" if by is None else "{by} cuts in with {card} and {value}"
    return Move("play", words, name, value=cat, by=by)


def _combo(name: str) -> Move:
    return Move("combo", "play two Cats and {card}", name)


def turn_moves(state: MewMew, seat: int) -> list[Move]:
    """The cards that fit, and a draw unless one of them must be played."""
    index = card_index(state.variant)
    fitting = index.meeting(state.challenge).intersection(state.hands[seat])
    if state.variant.abilities.passives:
        fitting = fitting.difference(barred(state, seat))
    if not fitting:
        return [DRAW]
    kinds, plays = index.kinds, index.plays
    moves: list[Move] = []
    must_play = False
    previous = None
    for card in sorted(fitting):
        move, kind = plays[card], kinds[card]
        if move.card == previous:  # copies lie side by side, and make one move
            continue
        previous = move.card
        if kind == "animal":
            must_play = True
        elif kind == "woof":
            if has_combo(state, seat):
                moves.append(_combo(move.card))
            if state.challenge != LEAD and not possible_friends(state, seat, ()):
                continue
        elif kind == "scratch":
            moves += dict.fromkeys([_with_cat(move.card, cat.name) for cat in state.cats(seat)])
        elif kind == "crossing" and len(state.hands[seat]) > 1 and not crossing_targets(state, seat):
            continue
        moves.append(move)
    if not must_play and not (moves and state.challenge == LEAD):
        moves.append(DRAW)
    return moves


def has_combo(state: MewMew, seat: int) -> bool:
    """Whether a seat that holds a Woof may win with it."""
    hand = state.hands[seat]
    cats = card_index(state.variant).cats.intersection(hand)
    return len(cats) >= 2 and (not state.options.combo_exact_hand or len(hand) == 3)


def side_moves(state: MewMew) -> list[Move]:
    """The calls, then each Trap and Scratch that could cut in, from the next player on."""
    moves = call_moves(state) if state.calls else []
    if state.opened and state.options.interrupts:
        cut_ins, hands = card_index(state.variant).cut_ins, state.hands
        for seat in state.onward_from(state.active):
            if not cut_ins.isdisjoint(hands[seat]):
                moves += _cut_ins(state, seat, sorted(cut_ins.intersection(hands[seat])))
    return moves


def _cut_ins(state: MewMew, seat: int, cards: list[int]) -> dict[Move, None]:
    moves: dict[Move, None] = {}
    if state.variant.abilities.passives:
        cards = sorted(set(cards).difference(barred(state, seat)))
    for held in cards:
        card = state.cards[held]
        moves[_cut_in(seat, card.name)] = None
        if card.kind == "scratch":
            moves |= {_with_cat(card.name, cat.name, by=seat): None for cat in state.cats(seat)}
    return moves


def _refused_turn_moves(state: MewMew, seat: int) -> Iterator[Refusal]:
    offered, challenge = turn_moves(state, seat), state.challenge
    bars = {state.cards[card].name: use for card, use in barred(state, seat).items()}
    for card in _different_cards(state, seat):
        if card.kind == "woof" and _combo(card.name) not in offered:
            rule = "combo-any-hand" if len(state.cats(seat)) >= 2 else "combo"
            yield Refusal(_combo(card.name), rule, "Your hand does not make the combo.")
        if (move := card_move("play", card.name)) in offered:
            continue
        if reason := why_not(card, challenge, state.options.elephant_on_elephant):
            yield Refusal(move, reason[0], f"{card.name} {reason[1]}.")
        elif use := bars.get(card.name):
            yield Refusal(move, use.citing("ability-passive"), f"By {use.name}: {use.power.ability}")
        elif card.kind == "woof":
            yield Refusal(move, "woof-alone", f"{card.name} has no friend that can come along.")
        else:
            yield Refusal(move, "crossing-safe", "Every rival has called MewMew.")
    if DRAW not in offered:
        yield Refusal(DRAW, "must-play", "You have a card that you can play.")
    yield from _refused_calls(state, seat)


# Calls


@interned
def call_move(seat: int, word: str) -> Move:
    return Move("call", "{by} calls {value}", value=word, by=seat)


@interned
def _bust(seat: int, rival: int) -> Move:
    return Move("bust", "{by} calls Busted on {rival}", rival=rival, by=seat)


@interned
def _count(seat: int, rival: int) -> Move:
    return Move("count", "{by} counts {rival}'s cards", rival=rival, by=seat)


def call_moves(state: MewMew) -> list[Move]:
    """The calls on offer. Those who owe one come first, so that bots are asked in that order."""
    due = [(seat, call) for seat, call in reversed(state.calls.items()) if not call.made]
    moves = [call_move(seat, call.word) for seat, call in due]
    for seat, call in due:
        if call.exposed:
            rivals = state.onward_from(seat)
            moves += [_bust(rival, seat) for rival in rivals]
            if call.waited < state.options.bot_patience:
                moves += [_count(rival, seat) for rival in rivals]
    return moves


def _refused_calls(state: MewMew, seat: int) -> Iterator[Refusal]:
    call = state.calls.get(seat)
    if call is None or call.made:
        why = "You have called already." if call else "You have more than one card."
        yield Refusal(call_move(seat, "MewMew"), "mewmew", why)
    yield Refusal(WOOF, "woof-call", "You still have cards.")
    for rival in state.onward_from(seat):
        call = state.calls.get(rival)
        if call is None or call.made:
            yield Refusal(_bust(seat, rival), "false-busted", "No call was forgotten.")
        elif not call.exposed:
            yield Refusal(_bust(seat, rival), "busted", "It is too late.")


def ask_for_woof(state: MewMew, seat: int) -> Decision:
    def side() -> list[Move]:
        return [Move("hush", "{by} says nothing", by=seat), *call_moves(state)]

    return state.ask("last-card", seat, "That was your last card!", [WOOF], rule="woof-call", side=side)


def ask_if_woof_was_heard(state: MewMew, silent: int) -> Decision:
    """The next player has a last chance to bust a seat that went out in silence."""
    return state.ask(
        "last-window",
        state.after(silent),
        "{rival} has no cards left. Did you hear a Woof?",
        [Move("concede", "let {rival} win", rival=silent)],
        rule="last-window",
        side=lambda: call_moves(state),
        rival=silent,
    )


# Special cards


@interned
def _block(shield: str) -> Move:
    return Move("block", "block with {card}", shield)


def ask_slap(state: MewMew, seat: int, trapper: int) -> Decision:
    moves = [SLAP]
    if seat != trapper and (shields := card_index(state.variant).shields.intersection(state.hands[seat])):
        moves += {_block(state.cards[shield].name): None for shield in sorted(shields)}
    timed = not state.options.untimed
    return state.ask("slap", seat, "A Trap! Slap the pile!", moves, rule="slap", timed=timed)


def ask_tuck(state: MewMew, seat: int) -> Decision:
    def moves() -> list[Move]:
        names = dict.fromkeys([animal.name for animal in _animals(state, seat)])
        return [*[card_move("tuck", name) for name in names], NO_TUCK]

    def refused() -> Iterator[Refusal]:
        for card in _different_cards(state, seat):
            if card.kind != "animal":
                yield Refusal(card_move("tuck", card.name), "tuck", f"{card.name} is not an animal.")

    return state.ask("tuck", seat, "Tuck an animal under your Shield.", moves, rule="tuck", refused=refused)


def possible_friends(state: MewMew, seat: int, chosen: Sequence[MewMewCard]) -> list[MewMewCard]:
    """The animals in hand that could join those already chosen to go with Woof."""
    animals = _animals(state, seat)
    if element := chosen[0].element if chosen else state.challenge.lock:
        animals = [animal for animal in animals if animal.element == element]
    for friend in chosen:
        del animals[[animal.name for animal in animals].index(friend.name)]  # names compare faster than cards
    if state.options.woof_must_beat:
        top, lenient = state.challenge, state.options.elephant_on_elephant
        return [animal for animal in animals if not why_not(best_friend([*chosen, animal]), top, lenient)]
    return animals


def ask_friend(
    state: MewMew, seat: int, chosen: Sequence[MewMewCard], candidates: Sequence[MewMewCard]
) -> Decision:
    moves = [card_move("bring", name) for name in dict.fromkeys([animal.name for animal in candidates])]
    if chosen or not moves or state.challenge == LEAD:
        moves.append(NO_MORE_FRIENDS)
    return state.ask(
        "friends",
        seat,
        "Woof brings {cards}. Who else?" if chosen else "Pick Woof's friends: animals of one element.",
        moves,
        rule="woof",
        refused=partial(_refused_friends, state, seat, tuple(chosen)),
        cards=tuple([friend.name for friend in chosen]),
    )


def _refused_friends(state: MewMew, seat: int, chosen: Sequence[MewMewCard]) -> Iterator[Refusal]:
    possible = possible_friends(state, seat, chosen)
    element = chosen[0].element if chosen else state.challenge.lock
    for card in _different_cards(state, seat):
        move = card_move("bring", card.name)
        if card.kind != "animal":
            yield Refusal(move, "woof", f"{card.name} is not an animal.")
        elif element and card.element != element:
            yield Refusal(move, "woof" if chosen else "lock", f"{card.name} is not {element.title()}.")
        elif card not in possible and card not in chosen:
            why = f"{card.name} does not beat the top card"
            why += ", and would be the best friend." if chosen else ". Pick the best friend first."
            yield Refusal(move, "woof-any-rank", why)


def crossing_targets(state: MewMew, seat: int) -> list[int]:
    """The rivals who have not made themselves safe by calling MewMew."""
    return [
        rival for rival in state.onward_from(seat) if not (rival in state.calls and state.calls[rival].made)
    ]


def ask_whose_hand(state: MewMew, seat: int) -> Decision:
    swaps = {rival: Move("swap", "swap hands with {rival}", rival=rival) for rival in state.onward_from(seat)}
    targets = crossing_targets(state, seat)

    def refused() -> Iterator[Refusal]:
        for rival, swap in swaps.items():
            if rival not in targets:
                yield Refusal(swap, "crossing-safe", "They have called MewMew.")

    moves = [swaps[rival] for rival in targets]
    return state.ask("swap", seat, "Whose hand do you want?", moves, rule="crossing", refused=refused)


def ask_wind(state: MewMew, seat: int) -> Decision:
    return state.ask("blow", seat, "Which way does the wind blow?", [ALL_GIVE, ALL_TAKE], rule="hurricane")


def cards_to(verb: str, state: MewMew, seat: int) -> list[Move]:
    """A move for each different card in the seat's hand."""
    return [card_move(verb, card.name) for card in _different_cards(state, seat)]


def ask_gift(state: MewMew, seat: int) -> Decision:
    moves = cards_to("give", state, seat)
    prompt = "Pick a card for {rival}."
    return state.ask("give", seat, prompt, moves, rule="hurricane-how", rival=state.after(seat))
