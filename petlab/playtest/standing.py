"""A player's standing order: "always use this defender"."""

from collections import Counter
from collections.abc import Collection

from petlab.engine import PASS, Move, View


def repeatable(view: View) -> dict[str, Move]:
    """By card, the moves that could be made without asking: answers in a chain that are only yes or no."""
    asked, definition = view.decision, view.variant.definition
    if asked is None or asked.timed or asked.kind not in definition.mid_chain or PASS not in asked.moves:
        return {}
    if asked.seat == view.active and asked.kind not in definition.reactions:
        return {}  # the rest of one's own turn is no defence
    ways = Counter(move.card for move in asked.moves)
    return {move.card: move for move in asked.moves if move.card and ways[move.card] == 1}


def standing_move(view: View, cards: Collection[str]) -> Move | None:
    """The move that a seat has said it always makes here, if there is one."""
    moves = repeatable(view) if cards else {}
    return next((moves[card] for card in cards if card in moves), None)
