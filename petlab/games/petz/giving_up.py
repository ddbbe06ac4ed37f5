"""What the table asks before a move that gives up a pet or a tile."""

from petlab.engine import Move, View
from petlab.games.petz.board import ShopSeen


def gives_away(view: View, move: Move) -> str | None:
    if (asked := view.decision) is None:
        return None
    shop: ShopSeen = view.board.seats[asked.seat]
    match asked.kind, move.verb:
        case "house", "decline":
            return f"Let {move.card} go? It is lost for good."
        case "catch", "decline":
            return f"Let {asked.about['pet']} escape? It is lost for good."
        case "install", "decline":
            return f"Throw {move.card} away? You cannot get it back."
        case "install", "install" if old := getattr(shop.plots[move.value], view.cards[move.card].kind):
            return f"Discard {old} to make room for {move.card}? You cannot get it back."
        case "house", "house" if _takes_last_cage(shop, asked.moves):
            return f"Give {move.card} your last cage? Each pet that has none is then lost."
    return None


def _takes_last_cage(shop: ShopSeen, moves: tuple[Move, ...]) -> bool:
    """Every other cage has been given out, and more pets than this one are waiting."""
    pets = len(shop.strays) + sum(bool(plot.pet) for plot in shop.plots)
    cages = sum(bool(plot.cage) for plot in shop.plots)
    return pets > cages and sum(move.verb == "house" for move in moves) == 1
