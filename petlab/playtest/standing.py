"""A player's standing order: "always use this defender"."""

from collections import Counter
from collections.abc import Collection

from petlab.engine import Move, View


def repeatable(view: View) -> dict[str, Move]:
    """By card, the moves that could be made without asking: answers in a chain that are only yes or no."""
    asked = view.decision
    if asked is None or asked.timed or asked.kind not in view.variant.definition.mid_chain:
        return {}
    ways = Counter(move.card for move in asked.moves)
    if "" not in ways:  # there is no way to decline, so this is a choice between cards
        return {}
    return {move.card: move for move in asked.moves if move.card and ways[move.card] == 1}


def standing_move(view: View, cards: Collection[str]) -> Move | None:
    """The move that a seat has said it always makes here, if there is one."""
    moves = repeatable(view) if cards else {}
    return next((moves[card] for card in cards if card in moves), None)
