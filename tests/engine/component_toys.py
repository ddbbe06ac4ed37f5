"""A game with one of every component, and values of every shape."""

import networkx as nx

from petlab.engine import Counter, Dice, GameDefinition, HexGrid, Map, Move, Rule, State, Supply, Token, Track

WOOD = Token(name="wood", art="🪵")
COAST = nx.Graph([("Port", "Mill"), ("Mill", "Peak"), ("Peak", "Port"), ("Peak", "<Fort>")])
COAST.edges["Port", "Mill"]["weight"] = 3
COAST.nodes["Peak"]["art"] = "⛰️"


class Fair(State):
    def set_up(self):
        self.dice = Dice("dice", 3)
        self.weather = Dice("weather", 2, ["🌧️", "sunny", 12])
        self.hive = HexGrid.hexagon("hive", 3, marks={"c3": "🍯"})
        self.coast = Map("coast", COAST, on_links=True)
        self.laps = [Track("lap", 8, loop=True, owner=seat) for seat in range(self.players)]
        self.store = Supply("store", [WOOD] * 9)
        self.coins = Counter("coins", seats=self.players, art="🪙")
        self.last_pair, self.camps, self.is_night = (3, 4), {2: 0, (3, "b"): 1.5}, False


def play(state):
    seat = (state.options.starting_seat + state.turn) % state.players
    turn = state.begin_turn(seat, rule="fair")
    state.weather.roll(state)
    state.dice.roll(state)
    moves = [Move("roll", on=state.dice.spot()), *state.dice.offer("hold", state.dice.free)]
    moves += state.hive.offer("settle", state.hive.empty[:3]) + state.coast.offer("claim", state.coast.empty)
    moves += state.store.offer("take", state.store.kinds)
    move = yield state.ask("act", seat, "Act.", moves, rule="fair")
    if move.verb == "hold":
        state.dice.hold(move.value)
    elif move.verb == "take":
        state.hive.put(state.store.take(move.value), "c3")
    elif move.verb != "roll":
        (state.hive if move.verb == "settle" else state.coast).put(Token(seat), move.value)
    state.coins[seat] += state.laps[seat].advance(Token(seat), state.dice.total)
    if state.turn == 10:
        state.end([seat], "dusk", text="Dusk.", rule="fair", cause=turn, scores=state.coins)


FAIR = GameDefinition(
    name="fair",
    players=range(2, 4),
    rules=[Rule("fair", "Do anything.")],
    state=Fair,
    play=play,
    public=["last_pair", "camps", "is_night"],
)
