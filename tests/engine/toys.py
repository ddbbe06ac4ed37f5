"""Tiny games that reach each part of the engine."""

from petlab.engine import PASS, Batch, Card, GameDefinition, Move, Rule, State, Zone, only


class Auction(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.hands = [Zone.hand(seat) for seat in range(self.players)]
        self.pot = Zone.face_up("pot")
        self.cheers = 0


def deal(state):
    state.shuffle(state.deck)
    for seat, hand in enumerate(state.hands):
        cards = state.draw_many(state.deck, hand, 3)
        state.emit("draw", "bid", None, seat, "{seat} draws {cards}.", seen_by=only(seat), cards=cards)


def names_in(state, zone):
    return sorted({state.cards[card].name for card in zone})


def play(state):
    """Everyone bids a card in secret; seat 1 may veto with a Six; seat 0 rings, while anyone may cheer."""
    turn = state.begin_turn(0, "bid")

    def bid(seat):
        cards = [Move("bid", card=name) for name in names_in(state, state.hands[seat])]
        card = yield state.ask("bid", "bid", seat, "Bid a card.", cards)
        voice = yield state.ask("voice", "bid", seat, "How?", [Move("shout"), Move("whisper")], timed=True)
        return card.card, voice.note

    bids = yield Batch(range(state.players), bid)
    for seat, (name, note) in bids.items():
        card = state.find(name, state.hands[seat])
        state.move(card, state.hands[seat], state.pot)
        state.emit("bid", "bid", turn, seat, "{seat} bids {card} after {ms}.", card=card, ms=note)

    def vetoes():
        return [Move("veto"), PASS] if "Six" in names_in(state, state.hands[1]) else [PASS]

    if (yield state.ask("veto", "bid", 1, "Veto?", vetoes, secret=True)).verb == "veto":
        state.emit("veto", "bid", turn, 1, "{seat} vetoes.")

    def cheers():
        return [Move("cheer", "{by} cheers", by=seat) for seat in range(state.players) if state.cheers < 2]

    while (move := (yield state.ask("ring", "bid", 0, "Ring.", [Move("ring")], side=cheers))).by is not None:
        state.cheers += 1
        state.emit("cheer", "bid", turn, move.by, "{seat} cheers.")
    if not state.hands[0]:
        state.end([state.roll("winner", state.players)], "empty hands", "bid", turn, "{seat} wins.")


AUCTION = GameDefinition(
    name="auction",
    players=range(2, 4),
    usual_players=3,
    rules=[Rule("bid", "Everyone bids.")],
    cards=[Card(name=name, count=3) for name in ("One", "Two", "Three", "Six")],
    state=Auction,
    deal=deal,
    play=play,
    public=["cheers"],
)
