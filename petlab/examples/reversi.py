"""Reversi on a small board: a game on a grid, with a score."""

from random import Random

from petlab.engine import Card, GameDefinition, Grid, Move, Options, Rule, State, Steps, Token, View, leaders

RULES = [
    Rule("place", "Place a disc so that a straight line of rival discs lies between two of yours.", "ruling"),
    Rule("flip", "Every disc that you close in like that becomes yours.", "ruling"),
    Rule("pass", "If you cannot close any in, you pass.", "ruling"),
    Rule("win", "When neither can move, whoever has more discs wins.", "ruling"),
]


class Reversi(State[Card, Options]):
    def set_up(self) -> None:
        self.grid = Grid("board", 6, 6, diagonals=True)
        for space, seat in {"c4": 0, "d3": 0, "c3": 1, "d4": 1}.items():
            self.grid.put(Token(seat), space)

    @property
    def discs(self) -> list[int]:
        return [len(self.grid.find(Token(seat))) for seat in range(self.players)]


def closed_in(grid: Grid, seat: int, space: str) -> list[str]:
    """The discs that one placed here would flip."""
    flipped: list[str] = []
    for direction in grid.directions:
        line = grid.ray(space, direction)
        for length, other in enumerate(line):
            if (owner := grid.owner_at(other)) != 1 - seat:
                flipped += line[:length] if owner == seat else ()
                break
    return flipped


def open_spaces(grid: Grid, seat: int) -> list[str]:
    return [space for space in grid.empty if closed_in(grid, seat, space)]


def take_turn(state: Reversi) -> Steps[None]:
    seat, grid = (state.options.starting_seat + state.turn) % 2, state.grid
    spaces = open_spaces(grid, seat)
    if not spaces and not open_spaces(grid, 1 - seat):
        winners = leaders(state.discs)
        text = "{seat} has more discs." if len(winners) == 1 else "It is a draw."
        state.end(winners, "no moves", text=text, rule="win", cause=None, scores=state.discs)
    turn = state.begin_turn(seat, rule="place")
    if not spaces:
        state.emit("pass", seat, "{seat} has no move.", rule="pass", cause=turn)
        return
    move = yield state.ask("place", seat, "Place a disc.", grid.offer("place", spaces), rule="place")
    grid.put(Token(seat), move.value)
    placed = state.emit("place", seat, "{seat} plays {space}.", rule="place", cause=turn, space=move.value)
    flipped = tuple(closed_in(grid, seat, move.value))
    for space in flipped:
        grid.take(space)
        grid.put(Token(seat), space)
    state.emit("flip", seat, "{seat} flips {spaces:list}.", rule="flip", cause=placed, spaces=flipped)


def corners_first(view: View, rng: Random) -> Move:
    """A space with few neighbours is hard to close in, unless it gives a corner away."""
    grid = view.board.public["grid"]
    risky = {space for corner in ("a1", "a6", "f1", "f6") for space in grid.neighbours(corner)}
    return min(
        view.moves, key=lambda move: (move.value in risky, len(grid.neighbours(move.value)), rng.random())
    )


GAME = GameDefinition(
    name="reversi",
    art="🔴",
    blurb="Close your rival's discs in between your own, and turn them over.",
    how_to_play=[rule.text for rule in RULES],
    credit="Reversi dates from the 1880s, and is in the public domain. The small board is petlab's choice.",
    players=range(2, 3),
    rules=RULES,
    state=Reversi,
    play=take_turn,
    no_secrets=True,
    public=["discs"],
    heuristic=corners_first,
)
