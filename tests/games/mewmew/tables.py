"""Short ways to set a MewMew Woof table and to look at it."""

import pytest

import petlab

FILLER = (["Tree Rabbit", "Fire Rabbit"], ["Water Rabbit", "Energy Rabbit"], ["Tree Wolf", "Fire Wolf"])


def table(*hands, on=(), players=3, **keywords):
    """The hands given, then weak ones for the other seats. Two decks, so that no test runs out of copies."""
    hands = [*hands, *FILLER[: max(players - len(hands), 0)]]
    sanctuary = [on] if isinstance(on, str) else list(on)
    return petlab.scenario("mewmew", hands=hands, sanctuary=sanctuary, **{"decks": 2, **keywords})


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def menu(game):
    return {str(move) for move in game.decision.moves}


def playable(game):
    return {move.card for move in game.decision.moves if move.card}


def asides(game):
    return {str(move) for move in game.side_moves}


def sizes(game):
    return [len(place.hand) for place in game.view(None).board.seats]


def hand(game, seat):
    return {face.name for face in game.view(seat).board.seats[seat].hand}


def leader(game):
    """The seat that leads a new round, or None if a round is under way."""
    return None if game.view(None).board.sanctuary else game.decision.seat


def slap(game, *times):
    for seat, ms in enumerate(times):
        game.play("slap", seat=seat, note=ms)
    return game


def refusing_rule(game, move, **keywords):
    with pytest.raises(petlab.IllegalMove) as refusal:
        game.play(move, **keywords)
    return refusal.value.rule
