"""Tiny games whose right moves are known. None has a heuristic unless a test gives it one."""

from functools import partial

from petlab.engine import PASS, Batch, Card, GameDefinition, Move, Rule, State, Zone

RULES = [Rule("play", "Choose a move.", "invented")]


class Table(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.sticks = 6


def toy(name, play, players=range(2, 3), **more):
    cards = [Card(name="Prize"), Card(name="Dud", count=3)]
    return GameDefinition(
        name=name, players=players, rules=RULES, cards=cards, state=Table, play=play, **more
    )


def win(state, *seats):
    state.end(seats, "won", "play", None, "The game is over.")


def nim(state):
    """Take one to three sticks, and win with the last: leave a multiple of four."""
    seat = state.turn % state.players
    state.begin_turn(seat, "play")
    moves = [Move(f"take {count}", value=count) for count in (1, 2, 3) if count <= state.sticks]
    move = yield state.ask("take", "play", seat, "Take sticks.", moves)
    state.sticks -= move.value
    if not state.sticks:
        win(state, seat)


def wager(state):
    """Bet on the top card, of which one in four is the prize."""
    state.begin_turn(0, "play")
    move = yield state.ask("bet", "play", 0, "Which is on top?", [Move("Prize"), Move("Dud")])
    win(state, 0 if state.cards[state.deck[-1]].name == move.verb else 1)


def pennies(state):
    """Both choose in secret, and seat 1 wins a match. Seat 0 may give up, for a win in one game of four."""

    def choose(seat):
        moves = [Move("heads"), Move("tails"), *[Move("give up")] * (seat == 0)]
        return (yield state.ask("coin", "play", seat, "Choose.", moves))

    state.begin_turn(0, "play")
    coins = yield Batch((0, 1), choose)
    if coins[0].verb == "give up":
        win(state, int(state.roll("pity", 4) > 0))
    win(state, int(coins[0] == coins[1]))


def snatch(state, wins):
    """Seat 1 may cut in before seat 0 moves, which settles the game one way or the other."""
    state.begin_turn(0, "play")
    move = yield state.ask("go", "play", 0, "Go.", [Move("go"), PASS], side=lambda: [Move("snatch", by=1)])
    win(state, int((move.verb == "snatch") == wins))


NIM = toy("nim", nim, range(2, 6), public=("sticks",))
WAGER = toy("wager", wager, deal=lambda state: state.shuffle(state.deck))
PENNIES = toy("pennies", pennies)
GOOD_SNATCH = toy("snatch", partial(snatch, wins=True))
BAD_SNATCH = toy("snatch", partial(snatch, wins=False))
