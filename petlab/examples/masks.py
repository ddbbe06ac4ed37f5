"""Masks, petlab's own deduction game: who is behind your neighbour's mask?"""

from typing import Any, Literal

from petlab.engine import (
    Card,
    Counter,
    Eye,
    GameDefinition,
    Move,
    Options,
    Rule,
    State,
    Steps,
    Zone,
    leaders,
    only,
)

RULES = [
    Rule("mask", "Everyone holds one guest, hidden. You try to unmask the next player's.", "invented"),
    Rule("ask", "Ask about a coat or a number of points. Only you hear the yes or no.", "invented"),
    Rule("guess", "Then guess aloud. If you are right, you score the guest, and they draw anew.", "invented"),
    Rule("win", "When no guest is left to draw, the most points win.", "invented"),
]


class Guest(Card):
    points: int
    coat: Literal["fur", "feathers", "scales"]


GUESTS = [
    Guest(name="Mouse", art="🐭", points=1, coat="fur"),
    Guest(name="Fox", art="🦊", points=2, coat="fur"),
    Guest(name="Bear", art="🐻", points=3, coat="fur"),
    Guest(name="Duck", art="🦆", points=1, coat="feathers"),
    Guest(name="Owl", art="🦉", points=2, coat="feathers"),
    Guest(name="Eagle", art="🦅", points=3, coat="feathers"),
    Guest(name="Fish", art="🐟", points=1, coat="scales"),
    Guest(name="Snake", art="🐍", points=2, coat="scales"),
    Guest(name="Dragon", art="🐉", points=3, coat="scales"),
]


class Masks(State[Guest, Options]):
    def set_up(self) -> None:
        self.queue = Zone.pile("queue", range(len(self.cards)))
        self.unmasked = Zone.face_up("unmasked")
        self.hands = [Zone.hand(seat, "mask") for seat in range(self.players)]
        self.points = Counter("points", seats=self.players, art="⭐")


def deal(state: Masks) -> None:
    state.shuffle(state.queue)
    for hand in state.hands:
        state.draw(state.queue, hand)


def suspects(state: Masks, seat: int, rival: int) -> list[Guest]:
    """The guests that a seat may still take the rival's for."""
    eye = Eye(state, seat)
    seen = (
        *eye.names(state.unmasked),
        *eye.names(state.hands[seat]),
        *eye.faces(state.hands[rival])[0].is_not,
    )
    return [guest for guest in dict.fromkeys(state.cards) if guest.name not in seen]


def ask(state: Masks, seat: int, rival: int, turn: int) -> Steps[None]:
    moves = [
        Move("coat", "{value}?", value=coat) for coat in dict.fromkeys(card.coat for card in state.cards)
    ]
    moves += [
        Move("points", "{value:#point}?", value=n) for n in sorted({card.points for card in state.cards})
    ]
    move = yield state.ask("ask", seat, "Ask {rival} about their guest.", moves, rule="ask", rival=rival)
    fitting = {card.name for card in state.cards if getattr(card, move.verb) == move.value}
    is_so = state.cards[state.hands[rival][0]].name in fitting
    for card in state.cards:
        if (card.name in fitting) != is_so:
            state.rule_out(card.name, state.hands[rival], to=only(seat))
    asks = "{seat} asks {host:seat}: {question}"
    heard: dict[str, Any] = {
        "seen_by": only(seat, rival),
        "cover": asks,
        "host": rival,
        "question": str(move),
    }
    state.emit("ask", seat, asks + (" Yes." if is_so else " No."), rule="ask", cause=turn, **heard)


def guess(state: Masks, seat: int, rival: int, turn: int) -> Steps[None]:
    def guesses() -> list[Move]:
        return [Move("guess", "the {value}", value=guest.name) for guest in suspects(state, seat, rival)]

    name = (
        yield state.ask("guess", seat, "Who is {rival}'s guest?", guesses, rule="guess", rival=rival)
    ).value
    hand = state.hands[rival]
    told: dict[str, Any] = {"rule": "guess", "cause": turn, "rival": rival, "name": name}
    if state.cards[hand[0]].name != name:
        state.rule_out(name, hand)
        state.emit("miss", seat, "{seat} guesses wrong: {rival}'s guest is not the {name}.", **told)
        return
    state.points[seat] += state.cards[state.draw(hand, state.unmasked)].points
    found = state.emit("unmask", seat, "{seat} unmasks {rival}'s {name}.", **told)
    if not state.queue:
        text = "The last guest is in, and the most points go to {winners:seats}."
        state.end(leaders(state.points), "last guest", "win", found, text, scores=state.points)
    state.draw(state.queue, hand)
    state.emit("draw", rival, "{seat} masks a new guest.", rule="mask", cause=found)


def take_turn(state: Masks) -> Steps[None]:
    seat = (state.options.starting_seat + state.turn) % state.players
    turn, rival = state.begin_turn(seat, rule="mask"), state.around(seat)[1]
    yield from ask(state, seat, rival, turn)
    yield from guess(state, seat, rival, turn)


GAME = GameDefinition(
    name="masks",
    art="🎭",
    blurb="Ask one question, and guess who is behind your neighbour's mask.",
    how_to_play=["There are nine guests: one for each coat and each of 1, 2 and 3 points."]
    + [rule.text for rule in RULES],
    credit="Masks is petlab's own game.",
    players=range(2, 5),
    rules=RULES,
    cards=GUESTS,
    state=Masks,
    deal=deal,
    play=take_turn,
)
