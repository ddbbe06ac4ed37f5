"""Short ways to set a Shapeshift table and to read it."""

import pytest

import petlab
from petlab.games.shapeshift.avatars import figure

FOUR = ["Canine legs", "Lizard tail", "Bird head", "Horse ears"]
OTHER_FOUR = ["Horse legs", "Bird tail", "Feline head", "Bunny ears"]


def table(*moves, top=(), drawn="Armadillo armor", **position):
    """A game in which A draws `drawn`, and then these moves are made."""
    return petlab.scenario("shapeshift", moves=list(moves), top=[drawn, *top], **position)


def player(game, seat):
    return game.view("all").board.seats[seat]


def changes(game):
    return [[worn.name for worn in seat.changes] for seat in game.view("all").board.seats]


def hosts(game, seat):
    return {worn.name: worn.host for worn in player(game, seat).changes if worn.host}


def hand(game, owner=0):
    return sorted(face.name for face in game.view("all").board.hands[owner])


def discards(game):
    return sorted(game.view("all").board.discard)


def menu(game):
    return [str(move) for move in game.decision.moves]


def out(game):
    return [event.seat for event in game.events if event.kind == "out"]


def avatar(game, seat):
    return figure(game.view(None), seat)


def refusal(game, move):
    """The id of the rule that refuses a move."""
    with pytest.raises(petlab.IllegalMove) as refused:
        game.play(move)
    return refused.value.rule


def only_cards(**counts):
    """The stock deck with every other card benched. Underscores in the names stand for spaces."""
    deck = petlab.load_deck("shapeshift")
    wanted = {name.replace("_", " "): count for name, count in counts.items()}
    rows = tuple(card.model_copy(update={"count": wanted.get(card.name, 0)}) for card in deck)
    return type(deck)(deck.game, {"cards": rows})
