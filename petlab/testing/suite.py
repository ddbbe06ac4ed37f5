"""Plays seeded random games, and checks each promise along the way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from petlab.bots.loop import BotLoop, Observer
from petlab.engine import GameDefinition, Move
from petlab.engine.errors import SetupError, whole
from petlab.engine.game import Game
from petlab.engine.playout import Playout
from petlab.engine.state import TURN_CAP
from petlab.engine.views import Seat
from petlab.games import find_game
from petlab.games.starting import Cards, new_game
from petlab.testing import checks
from petlab.testing.checks import ConformanceError

MAX_GAMES = 100_000
MAX_MOVES = 50_000


class Report(NamedTuple):
    game: str
    games: int
    moves: int
    capped: int
    ignores_starting_seat: bool

    def __repr__(self) -> str:
        capped = f" {self.capped} ran into the turn cap." if self.capped else ""
        said = f"{self.game} keeps every promise in {self.games} random games ({self.moves} moves).{capped}"
        if self.ignores_starting_seat:
            said += " But the option starting_seat changes nothing: begin with state.options.starting_seat."
        return said


def check_game(
    game: str | GameDefinition,
    games: int = 12,
    *,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    deck: Cards = None,
    **options: Any,
) -> Report:
    """Run the conformance suite. It raises ConformanceError, saying what to mend and how to see it.

    >>> check_game("petopolis", games=1).games
    1
    """
    definition = find_game(game)
    players = definition.players if players is None else players
    counts = list(players) if isinstance(players, Iterable) else [players]
    games = whole(games, "`games`", 1, MAX_GAMES)
    if not counts:
        raise SetupError("Check one player count or more.")
    moves = capped = 0
    for number in range(games):
        count, deal = counts[number % len(counts)], seed + number
        where = f"with players={count}, seed={deal}"
        try:
            played = new_game(definition, count, deal, deck=deck, **options)
        except SetupError:
            raise
        except Exception as error:
            raise ConformanceError(f"Setting up {where}: {checks.crash_words(error)}") from error
        check_playthrough(played, Random(deal), where)
        moves += len(played.steps)
        capped += played.outcome is not None and played.outcome.reason == TURN_CAP
    checks.require(
        capped < games or games < 3 or "turn_cap" in options,
        "No random game ended before the turn cap. Call state.end when someone wins.",
    )
    return Report(definition.title, games, moves, capped, _ignores_starting_seat(played))


def _ignores_starting_seat(game: Game) -> bool:
    def opening(seat: int) -> object:
        options = game.options.model_dump() | {"starting_seat": seat}
        begun = new_game(game.definition, game.players, game.seed, deck=game.variant.deck, **options)
        return begun.decisions, [event.text for event in begun.events]

    return game.players > 1 and opening(0) == opening(1)


class _UnrulyPlayers(BotLoop):
    """Unlike seated bots, they answer a batch in any order, and often leave a side move unmade."""

    def __init__(self, game: Game, rng: Random) -> None:
        super().__init__(game.variant, [None] * game.players, game.seed)
        self._rng = rng
        self.seen: dict[Move, None] = {}  # some of the moves offered so far, to try when they are not

    def answer(self, game: Playout) -> tuple[int, Move]:
        decision = self._rng.choice(game.decisions)
        self.seen |= dict.fromkeys(decision.moves[:3])
        side: Sequence[Move] = game.side_moves if self._rng.random() < 0.3 else ()
        move = self._rng.choice(side or decision.moves)
        return decision.seat if move.by is None else move.by, move


@dataclass
class _Inspector(Observer):
    game: Game
    rng: Random
    looks: float
    seen: dict[Move, None]

    def before_move(self) -> None:
        checks.check_cards(self.game.state)
        checks.check_menu(self.game)
        made = len(self.game.steps)
        # Look closely at the opening, and ever less often as a long game goes on.
        if self.rng.random() < self.looks / 100 * (4 if made < 4 else min(1, 60 / made)):
            _look_closely(self.game, list(self.seen), self.rng)


def check_playthrough(game: Game, rng: Random, where: str = "in the given game", looks: float = 12) -> None:
    """Play a game to its end at random. The slower checks come about `looks` times in a hundred moves."""
    try:
        checks.check_public(game)
        checks.check_components(game.state)
        players = _UnrulyPlayers(game, rng)
        players.run(
            game, _Inspector(game, rng, looks, players.seen), limit=MAX_MOVES, apply=game.apply_or_undo
        )
        checks.require(game.decision is None, "The game never ends. Call state.begin_turn in every turn.")
        checks.check_cards(game.state)
        checks.check_events(game)
        checks.check_saving(game)
        checks.check_drawing(game, "all")
    except Exception as error:
        why = str(error) if isinstance(error, ConformanceError) else checks.crash_words(error)
        last = ", ".join(str(step[1]) for step in game.steps[-3:])
        raise ConformanceError(
            f"{why}\nThis was {where}, after {len(game.steps)} moves (the last: {last or 'none'})."
        ) from error


def _look_closely(game: Game, seen: list[Move], rng: Random) -> None:
    assert game.decision is not None
    onlookers: list[Seat] = [None, *range(game.players)]
    onlooker = rng.choice(onlookers)
    checks.check_refusals(game, seen, rng)
    checks.check_copy_and_undo(game, rng)
    checks.check_secrets(game, game.decision.seat, rng)
    checks.check_secrets(game, onlooker, rng)
    checks.check_bot(game, rng)
    checks.check_drawing(game, rng.choice([game.decision.seat, onlooker]))
