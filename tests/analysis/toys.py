"""Two tiny games whose true figures can be worked out by hand."""

from pydantic import Field

from petlab.engine import Card, GameDefinition, Move, Options, Rule, State, Zone

RULES = [Rule("play", "Play a turn.", "invented")]
GO, STAY = Move("go"), Move("stay")


class RaffleOptions(Options):
    luck: int = Field(default=0, ge=0, description="Changes every roll, and no odds.")
    favour: int = Field(default=0, ge=0, le=100, description="The percentage of games handed to seat A.")
    shortest: int = Field(
        default=5, ge=1, le=50, description="A game takes this many turns, or up to 9 more."
    )
    knockout: bool = Field(default=False, description="Seat B goes out in turn 2, after a chain of 2.")


class Raffle(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.length = self.options.shortest + self.roll(f"length {self.options.luck}", 10)


def raffle_turn(state):
    """Only seat A has a choice. Who wins is drawn by lot."""
    seat, luck = state.turn % state.players, state.options.luck
    cause = state.begin_turn(seat, "play")
    yield state.ask("act", "play", seat, "Well?", [GO, STAY] if seat == 0 else [GO])
    if state.options.knockout and state.turn == 2:
        state.emit("answer", "play", cause, seat, "A side branch.")
        for kind in ("answer", "effect", "answer", "out"):
            cause = state.emit(kind, "play", cause, seat, "And so on.")
    if state.turn >= state.length:
        handed = state.roll(f"favour {luck}", 100) < state.options.favour
        state.end(
            [0 if handed else state.roll(f"winner {luck}", state.players)], "lot", "play", None, "Over."
        )


RAFFLE = GameDefinition(
    name="raffle",
    players=range(2, 5),
    rules=RULES,
    cards=[Card(name="Ticket")],
    options=RaffleOptions,
    state=Raffle,
    play=raffle_turn,
    reactions=frozenset({"answer"}),
)


class Charm(Card):
    power: int = 0  # how often in 100 it wins outright
    fizz: bool = True  # changes the lot, and not its odds

    def blank(self):
        return self.model_copy(update={"power": 0, "fizz": False})


class Charms(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.hands = [Zone.hand(seat) for seat in range(self.players)]


def deal_charms(state):
    state.shuffle(state.deck)
    for hand in state.hands * 2:
        state.draw(state.deck, hand)


def charms_turn(state):
    """Each seat may play one of its two cards, and then the winner is drawn by lot."""
    fizzing = []
    for seat, hand in enumerate(state.hands):
        state.begin_turn(seat, "play")
        offers = {Move("play", card=state.cards[card].name): None for card in sorted(hand)}
        move = yield state.ask("act", "play", seat, "Well?", [*offers, STAY])
        if move.card and state.roll("power", 100) < state.row(move.card).power:
            state.end([seat], "charm", "play", None, "Over.")
        fizzing += [move.card] if move.card and state.row(move.card).fizz else []
    state.end([state.roll(f"lot {fizzing}", state.players)], "lot", "play", None, "Over.")


def charms(*cards):
    return GameDefinition(
        name="charms",
        players=range(2, 3),
        rules=RULES,
        cards=cards,
        state=Charms,
        deal=deal_charms,
        play=charms_turn,
    )


def eager(view, rng):
    return view.moves[0]


def clumsy(view, rng):
    if rng.random() < 0.05:
        raise ValueError("<b>oops</b>")
    return view.moves[0]
