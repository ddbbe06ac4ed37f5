"""Stampede, Shield and Woof. Each rule starts with its card already on the Sanctuary."""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn

from petlab.engine import Dialogue, Move, Refusal, Steps, privately
from petlab.games.mewmew.beating import LEAD, OPEN_PILE, Challenge, set_by
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.cards import MewMewCard
from petlab.games.mewmew.menus import best_friend, card_move, cats, possible_friends, refused_friends
from petlab.games.mewmew.state import MewMew

NO_TUCK = Move("done", "tuck nothing")
NO_MORE_FRIENDS = Move("done", "no more friends")


def stampede(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    yield from finish_play(state, seat, played)
    element = state.row(move.card).element
    state.direction = -state.direction
    state.pass_on(seat, Challenge("stampede-lock", element=element))
    text = "Play turns around, and {rival} must play {element}."
    state.emit("reverse", "stampede", played, seat, text, rival=state.next_seat, element=element.title())


def shield(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    def tucks() -> list[Move]:
        names = dict.fromkeys(animal.name for animal in state.held(seat, "animal"))
        return [*(card_move("tuck", name) for name in names), NO_TUCK]

    def refused() -> Iterator[Refusal]:
        for card in dict.fromkeys(state.cards[held] for held in sorted(state.hands[seat])):
            if card.kind != "animal":
                yield Refusal(Move("tuck", card=card.name), "tuck", f"{card.name} is not an animal.")

    tuck = NO_TUCK
    if state.hands[seat]:  # even with no animal in it, which is nobody else's business
        tuck = yield state.ask("tuck", "tuck", seat, "Tuck an animal under your Shield.", tucks, refused)
    if tuck.card:
        card = state.add(seat, tuck.card)
        state.pass_on(seat, set_by(state.cards[card], "tuck-beat"))
        text = "{seat} tucks {card} under the Shield: “{cry}!”"
        played = state.emit("tuck", "tuck", played, seat, text, card=card, cry=state.cards[card].cry)
    else:
        state.pass_on(seat, OPEN_PILE)
    yield from finish_play(state, seat, played)


def woof(state: MewMew, seat: int, move: Move, played: int) -> Steps[None]:
    friends = (yield from privately(seat, partial(choose_friends, state))) if state.hands[seat] else []
    if friends:
        cards = tuple(
            [state.add(seat, friend.name) for friend in sorted(friends, key=lambda card: card.rank)]
        )
        best = best_friend(friends)
        state.pass_on(seat, set_by(best, "woof-beat"))
        text = "{seat} brings {cards} along: “{cry}!”"
        played = state.emit("friends", "woof", played, seat, text, cards=cards, cry=best.cry)
    else:
        state.pass_on(seat, OPEN_PILE)
    yield from finish_play(state, seat, played)


def choose_friends(state: MewMew, seat: int) -> Dialogue[list[MewMewCard]]:
    chosen: list[MewMewCard] = []
    while True:
        names = dict.fromkeys(animal.name for animal in possible_friends(state, seat, chosen))
        if chosen and not names:
            return chosen
        moves = [card_move("bring", name) for name in names]
        if chosen or not moves or state.challenge == LEAD:
            moves.append(NO_MORE_FRIENDS)
        move = yield state.ask(
            "friends",
            "woof",
            seat,
            "Woof brings {cards}. Who else?" if chosen else "Pick Woof's friends: animals of one element.",
            moves,
            partial(refused_friends, state, seat, tuple(chosen)),
            cards=tuple([friend.name for friend in chosen]),
        )
        if not move.card:
            return chosen
        chosen.append(state.row(move.card))


def play_combo(state: MewMew, seat: int, move: Move, turn: int) -> NoReturn:
    pair = cats(state, seat)[:2]
    cards = (state.lay(seat, move.card), *(state.add(seat, cat.name) for cat in pair))
    text = "{seat} plays {cards}: “{cry}!”"
    played = state.emit("play", "combo", turn, seat, text, cards=cards, cry="MewMew! Woof")
    state.end([seat], "combo", "combo", played, "{seat} wins with two Cats and a Woof!")
