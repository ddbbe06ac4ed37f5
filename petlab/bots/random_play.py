"""The simplest bot."""

from random import Random

from petlab.engine import Move, View


def random_bot(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.moves
    return moves[int(rng.random() * len(moves))]
