"""Dare, petlab's own kit for lesson 9: Pig, with a die whose faces the student chooses."""

from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from petlab.engine import Card, Counter, Dice, GameDefinition, Move, Options, Rule, State, Steps, View

Face = Literal["1", "2", "3", "4", "5", "6", "10", "bust", "stop", "double", "steal"]
LOOT = 3

RULES = [
    Rule("roll", "Roll as often as you dare. A number is added to the pot.", "invented"),
    Rule("bank", "Bank the pot to keep it, and end your turn.", "invented"),
    Rule("bust", "Bust: you lose the pot, and your turn ends.", "invented"),
    Rule("stop", "Stop: you must bank.", "invented"),
    Rule("double", "Double: the pot doubles.", "invented"),
    Rule("steal", f"Steal: up to {LOOT} of your rival's points go into the pot.", "invented"),
    Rule("win", "The first to reach the goal wins. A pot that is enough is banked at once.", "invented"),
]


class DareOptions(Options):
    face_1: Face = Field(default="bust", description="The die's first face.")
    face_2: Face = Field(default="2", description="Its second face.")
    face_3: Face = Field(default="3", description="Its third face.")
    face_4: Face = Field(default="4", description="Its fourth face.")
    face_5: Face = Field(default="5", description="Its fifth face.")
    face_6: Face = Field(default="6", description="Its sixth face.")
    goal: int = Field(default=30, ge=5, le=100, description="The points that win.")
    head_start: int = Field(default=0, ge=0, le=30, description="The second player's points at the start.")

    @property
    def faces(self) -> list[int | str]:
        faces = self.face_1, self.face_2, self.face_3, self.face_4, self.face_5, self.face_6
        return [int(face) if face.isdigit() else face for face in faces]

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        if not any(isinstance(face, int) for face in self.faces):
            raise ValueError("The die needs a number on it, or nobody can score")
        if self.head_start >= self.goal:
            raise ValueError("The head start must be less than the goal")
        return self


class Dare(State[Card, DareOptions]):
    def set_up(self) -> None:
        self.die = Dice("die", faces=self.options.faces)
        self.pot = Counter("pot", art="🍯")
        self.points = Counter("points", seats=self.players, art="⭐", goal=self.options.goal)
        self.points[1 - self.options.starting_seat] = self.options.head_start


def take_turn(state: Dare) -> Steps[None]:
    seat = (state.options.starting_seat + state.turn) % state.players
    turn = state.begin_turn(seat, rule="roll")
    pot, points, face = state.pot, state.points, None
    moves = [Move("roll", on=state.die.spot()), Move("bank")]
    while face != "stop" and points[seat] + pot.value < state.options.goal:
        move = yield state.ask("dare", seat, "Roll, or bank {pot:#point}?", moves, rule="roll", pot=pot.value)
        if move.verb == "bank":
            break
        face = roll(state, seat, turn)
        if face == "bust":
            return
    won, pot.value = pot.value, 0
    points[seat] += won
    banked = state.emit("bank", seat, "{seat} banks {won:#point}.", rule="bank", cause=turn, won=won)
    if points[seat] >= state.options.goal:
        state.end([seat], "goal", text="{seat} reaches the goal.", rule="win", cause=banked, scores=points)


def roll(state: Dare, seat: int, cause: int) -> int | str:
    face: int | str = state.die.roll(state)[0]
    loot = min(LOOT, state.points[1 - seat])
    state.pot.value += gain(face, state.pot.value, loot)
    if face == "steal":
        state.points[1 - seat] -= loot
    rule = face if isinstance(face, str) else "roll"
    text = "{seat} rolls {face}, and the pot is {pot}."
    state.emit(rule, seat, text, rule=rule, cause=cause, face=face, pot=state.pot.value)
    return face


def gain(face: int | str, pot: int, loot: int) -> int:
    """What a face adds to the pot."""
    return face if isinstance(face, int) else {"bust": -pot, "stop": 0, "double": pot, "steal": loot}[face]


def roll_while_it_pays(view: View, rng: Random) -> Move:
    again, bank = view.moves
    table = view.board.public
    seat, _, _ = view.question
    loot = min(LOOT, table["points"][1 - seat])
    return again if sum(gain(face, table["pot"].value, loot) for face in table["die"].faces) > 0 else bank


GAME = GameDefinition(
    name="dare",
    art="🎲",
    blurb="Roll a die of your own design as often as you dare.",
    how_to_play=[rule.text for rule in RULES],
    players=range(2, 3),
    rules=RULES,
    options=DareOptions,
    state=Dare,
    play=take_turn,
    no_secrets=True,
    heuristic=roll_while_it_pays,
)
