"""Decks and house rules made at random from a game's grammar."""

from petlab.abilities import AbilityCard
from petlab.engine import Deck
from petlab.games import find_game, game_names

GAMES_WITH_WORDS = [name for name in game_names() if find_game(name).words]


def random_deck(definition, rng, share=0.7):
    """The stock deck, with a random sentence on most of the cards that can have one."""
    words = definition.words

    def rewritten(card):
        if not (isinstance(card, AbilityCard) and card.place in words.places and rng.random() < share):
            return card
        return type(card)(**card.cells_with({"ability": str(words.invent(rng, card.place))}))

    sheets = {sheet: tuple(map(rewritten, cards)) for sheet, cards in definition.stock.sheets.items()}
    return Deck(definition.name, sheets)


def random_house_rules(definition, rng):
    return [str(definition.words.invent(rng, "house rule")) for _ in range(rng.choice((0, 1, 3)))]
