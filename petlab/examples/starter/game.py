"""A small race with cards, a die and a track. Change anything, and run the test again."""

from pathlib import Path

from petlab.engine import (
    Card,
    Dice,
    GameDefinition,
    Move,
    Options,
    Rule,
    State,
    Steps,
    Token,
    Track,
    Zone,
    only,
)
from petlab.games.own import cards_in

FINISH = 20

RULES = [
    Rule("play", "Play a card, and run its steps. With a die on it, add a roll.", "invented"),
    Rule("mud", "Stop in a pig's mud, and you slide back 3 spaces.", "invented"),
    Rule("draw", "Draw back up to three cards.", "invented"),
    Rule("win", "The first to the flag wins.", "invented"),
]


class RaceCard(Card):
    """Each field is a column of cards.csv."""

    steps: int = 0
    die: bool = False


class Race(State[RaceCard, Options]):
    def set_up(self) -> None:
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.played = Zone.face_up("played")
        self.hands = [Zone.hand(seat) for seat in range(self.players)]
        self.die = Dice("die")
        self.path = Track("path", FINISH, marks={5: "🐷", 9: "🐷", 13: "🐷", 17: "🐷", FINISH: "🏁"})
        for seat in range(self.players):
            self.path.put(Token(seat), 1)


def refill(state: Race, seat: int, cause: int | None = None) -> None:
    hand = state.hands[seat]
    if not state.deck:
        state.move_all(state.played, state.deck)
        state.shuffle(state.deck)
    cards = state.draw_many(state.deck, hand, 3 - len(hand))
    text, cover = "{seat} draws {cards}.", "{seat} draws."
    state.emit("draw", seat, text, rule="draw", cause=cause, seen_by=only(seat), cover=cover, cards=cards)


def deal(state: Race) -> None:
    state.shuffle(state.deck)
    for seat in range(state.players):
        refill(state, seat)


def plays(state: Race, seat: int) -> list[Move]:
    return [
        Move("play", card=name) for name in sorted({state.cards[card].name for card in state.hands[seat]})
    ]


def take_turn(state: Race) -> Steps[None]:
    seat = (state.options.starting_seat + state.turn) % state.players
    turn = state.begin_turn(seat, rule="play")
    move = yield state.ask("play", seat, "Play a card.", lambda: plays(state, seat), rule="play")
    card, hand, pawn = state.row(move.card), state.hands[seat], Token(seat)
    state.move(state.find(card.name, hand), hand, state.played)
    steps = card.steps + (sum(state.die.roll(state)) if card.die else 0)
    space = state.path.advance(pawn, steps)
    text = "{seat} plays {card} and runs {steps:#step}."
    ran = state.emit("run", seat, text, rule="play", cause=turn, card=card.name, steps=steps)
    if space == FINISH:
        scores = [state.path.position(Token(other)) for other in range(state.players)]
        state.end([seat], "flag", text="{seat} reaches the flag.", rule="win", cause=ran, scores=scores)
    if space in state.path.marks:
        state.path.advance(pawn, -3)
        state.emit("slide", seat, "{seat} slides back in the mud.", rule="mud", cause=ran)
    refill(state, seat, turn)


GAME = GameDefinition(
    name="starter",
    art="🏁",
    blurb="Race to the flag, and keep out of the mud.",
    how_to_play=[rule.text for rule in RULES],
    players=range(2, 5),
    rules=RULES,
    sheets={"cards": RaceCard},
    cards=cards_in(Path(__file__).parent / "cards.csv"),
    state=Race,
    deal=deal,
    play=take_turn,
)
