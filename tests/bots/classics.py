"""Two games whose best play is known, written as a student would: with no heuristic and no `evaluate`."""

from functools import cache

import numpy as np

from petlab.engine import Card, GameDefinition, Move, Options, Rule, State, Zone

RULES = [Rule("play", "Choose a move.", "invented")]
ROLL, HOLD = Move("roll"), Move("hold")


class PigOptions(Options):
    goal: int = 100


class Pig(State):
    def set_up(self):
        self.banked = [0] * self.players
        self.pot = 0


def pig_turn(state):
    seat = state.turn % state.players
    state.begin_turn(seat, rule="play")
    while state.banked[seat] + state.pot < state.options.goal:
        if (yield state.ask("dare", seat, "Roll or hold?", [ROLL, HOLD], rule="play")) == HOLD:
            break
        face = 1 + state.roll(f"die {seat}", 6)
        state.pot = 0 if face == 1 else state.pot + face
        if face == 1:
            break
    state.banked[seat] += state.pot
    state.pot = 0
    if state.banked[seat] >= state.options.goal:
        state.end([seat], "goal", text="{seat} wins.", rule="play", cause=None)


PIG = GameDefinition(
    name="plain_pig",
    players=range(2, 5),
    rules=RULES,
    options=PigOptions,
    state=Pig,
    play=pig_turn,
    public=("banked", "pot"),
)


@cache
def pig_solution(goal):
    """The chance to win, and whether to roll, by [own, other, pot]. After Neller and Presser (2004)."""
    own, other, pot = np.indices((goal, goal, goal + 6))
    has_won, held = own + pot >= goal, np.minimum(own + pot, goal - 1)
    chances, change = np.where(has_won, 1.0, 0.5), 1.0
    rolls = np.ones_like(has_won)
    while change > 1e-7:
        starts = chances[:, :, 0].copy()
        holding = 1 - starts[other, held]
        for size in reversed(range(goal)):
            rolling = (1 - starts.T + chances[:, :, size + 2 : size + 7].sum(axis=2)) / 6
            rolls[:, :, size] = (rolling > holding[:, :, size]) | (size == 0)
            best = np.where(rolls[:, :, size], rolling, holding[:, :, size])
            chances[:, :, size] = np.where(has_won[:, :, size], 1.0, best)
        change = np.abs(chances[:, :, 0] - starts).max()
    return chances, rolls


def optimal_pig(view):
    public, rolls = view.board.public, pig_solution(view.options.goal)[1]
    return (
        ROLL if rolls[public["banked"][view.seat], public["banked"][1 - view.seat], public["pot"]] else HOLD
    )


class Kuhn(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(3))
        self.hands = [Zone.hand(seat) for seat in (0, 1)]
        self.stakes = [1, 1]


def kuhn_deal(state):
    state.shuffle(state.deck)
    for hand in state.hands:
        state.draw(state.deck, hand)


def kuhn_hand(state):
    state.begin_turn(0, rule="play")
    winner = int(state.hands[1][0] > state.hands[0][0])
    for seat in (0, 1):
        if (yield state.ask("open", seat, "Bet?", [Move("check"), Move("bet")], rule="play")).verb == "bet":
            state.stakes[seat] += 1
            answer = yield state.ask("answer", 1 - seat, "Call?", [Move("call"), Move("fold")], rule="play")
            state.stakes[1 - seat] += answer.verb == "call"
            winner = winner if answer.verb == "call" else seat
            break
    won = state.stakes[1 - winner]
    scores = [won if seat == winner else -won for seat in (0, 1)]
    state.end([winner], "showdown", text="{seat} wins.", rule="play", cause=None, scores=scores)


KUHN = GameDefinition(
    name="kuhn",
    players=range(2, 3),
    rules=RULES,
    cards=[Card(name="Jack"), Card(name="Queen"), Card(name="King")],
    state=Kuhn,
    deal=kuhn_deal,
    play=kuhn_hand,
    public=("stakes",),
    payoff="score",
)
