"""Shorthand for setting a table and reading it."""

import pytest

import petlab


def position(*moves, **parts):
    return petlab.scenario("petopolis", moves=list(moves), **parts)


def yard(game, seat):
    return game.view("all").board.seats[seat]


def pets(game, seat):
    return list(yard(game, seat).pets)


def eggs(game, seat):
    return [egg.name for egg in yard(game, seat).eggs]


def hand(game, seat):
    return [card.name for card in yard(game, seat).hand]


def stones(game, seat):
    return yard(game, seat).stones + yard(game, seat).fresh_stones


def moves(game):
    return [str(move) for move in game.decision.moves]


def texts(game, kind):
    return [event.text for event in game.events if event.kind == kind]


def refusing_rule(game, move):
    with pytest.raises(petlab.IllegalMove) as refusal:
        game.play(move)
    return refusal.value.rule
