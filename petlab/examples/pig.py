"""Pig, the traditional dice game: push your luck."""

from random import Random

from pydantic import Field

from petlab.engine import Card, Counter, Dice, GameDefinition, Move, Options, Rule, State, Steps, View

RULES = [
    Rule("roll", "Roll as often as you dare. Each roll is added to the pot.", "ruling"),
    Rule("bust", "A 1 loses the pot and ends your turn.", "ruling"),
    Rule("bank", "Bank the pot to keep it, and end your turn.", "ruling"),
    Rule("win", "The first to reach the goal wins. A pot that is enough is banked at once.", "ruling"),
]


class PigOptions(Options):
    goal: int = Field(default=100, ge=2, le=1000, description="The points that win.")


class Pig(State[Card, PigOptions]):
    def set_up(self) -> None:
        self.die = Dice("die")
        self.pot = Counter("pot", art="🍯")
        self.points = Counter("points", seats=self.players, art="⭐", goal=self.options.goal)


def take_turn(state: Pig) -> Steps[None]:
    seat = (state.options.starting_seat + state.turn) % state.players
    turn = state.begin_turn(seat, rule="roll")
    pot, points, prompt = state.pot, state.points, "Roll, or bank {pot:#point}?"
    moves = [Move("roll", on=state.die.spot()), Move("bank")]
    while points[seat] + pot.value < state.options.goal:
        move = yield state.ask("dare", seat, prompt, moves, rule="roll", pot=pot.value)
        if move.verb == "bank":
            break
        (face,) = state.die.roll(state)
        if face == 1:
            lost, pot.value = pot.value, 0
            state.emit("bust", seat, "{seat} rolls a 1 and loses {lost}.", rule="bust", cause=turn, lost=lost)
            return
        pot.value += face
        state.emit("roll", seat, "{seat} rolls a {face}.", rule="roll", cause=turn, face=face)
    won, pot.value = pot.value, 0
    points[seat] += won
    banked = state.emit("bank", seat, "{seat} banks {won:#point}.", rule="bank", cause=turn, won=won)
    if points[seat] >= state.options.goal:
        state.end([seat], "goal", text="{seat} reaches the goal.", rule="win", cause=banked, scores=points)


def bank_at_twenty(view: View, rng: Random) -> Move:
    roll, bank = view.moves
    return roll if view.board.public["pot"].value < 20 else bank


GAME = GameDefinition(
    name="pig",
    art="🐷",
    blurb="Roll as often as you dare, and bank before a 1 takes it all.",
    how_to_play=[rule.text for rule in RULES],
    credit="Pig is a traditional game, in the public domain.",
    players=range(2, 7),
    rules=RULES,
    options=PigOptions,
    state=Pig,
    play=take_turn,
    no_secrets=True,
    heuristic=bank_at_twenty,
)
