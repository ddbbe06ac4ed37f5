"""Every way to take a turn, for checks that accept any valid answer."""

from collections.abc import Iterator

from petlab.engine.game import Game


def whole_turns(game: Game) -> Iterator[tuple[tuple[str, ...], Game]]:
    """Each run of moves that ends the deciding player's turn, and the game after it."""
    assert game.decision
    seat = game.decision.seat
    for move in game.decision.moves:
        after = game.copy()
        after.play(move)
        if after.decision and after.decision.seat == seat and after.turn == game.turn:
            yield from (((str(move), *rest), end) for rest, end in whole_turns(after))
        else:
            yield (str(move),), after
