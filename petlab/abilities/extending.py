"""A game with more words or hooks than it came with."""

from dataclasses import replace
from typing import Any

from petlab.abilities.cards import AbilityCard
from petlab.abilities.vocabulary import Vocabulary
from petlab.engine import Card, Deck, GameDefinition
from petlab.engine.errors import expect


def extend(game: GameDefinition, words: Vocabulary, **changes: Any) -> GameDefinition:
    """The game with these words and hooks, as they are now. Keywords change other parts of its definition.

    It keeps the game's name unless given one, so that the game's card sheets fit it.
    """
    expect(game, GameDefinition, "a game's definition, such as petlab.games.petopolis.GAME")
    expect(words, Vocabulary, "a Vocabulary, such as GAME.words.copy()")
    words = words.copy()
    sheets = {sheet: _speaking(kind, words) for sheet, kind in game.sheets.items()}
    stock = Deck.from_rows(changes.get("name", game.name), sheets, game.stock.to_rows())
    return replace(game, **{"words": words, "sheets": sheets, "cards": lambda _: stock, **changes})


def _speaking(kind: type[Card], words: Vocabulary) -> type[Card]:
    if not issubclass(kind, AbilityCard):
        return kind
    return type(kind.__name__, (kind,), {"words": words, "__module__": __name__})
