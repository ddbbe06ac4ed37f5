"""Reads a designer's cards for every page and command, with what only the list of games can add."""

from collections.abc import Sequence

from petlab.display.art import missing_art
from petlab.engine import DeckError
from petlab.engine.errors import shorten
from petlab.games import find_game, game_names
from petlab.sheets.matching import likelier_game
from petlab.sheets.reading import CardFile, Reading
from petlab.sheets.remarks import Remark, some


def read_cards(file: CardFile, tabs: Sequence[str] = ()) -> Reading:
    """As `file.read`, but it knows another game's sheet, and art that cannot be drawn."""
    try:
        reading = file.read(tabs)
    except DeckError:
        if other := likelier_game(file.definition, file.tabs, map(find_game, game_names())):
            raise DeckError(
                f"These are cards for {other.title}, not for {file.definition.title}. "
                f"Choose {other.title} as the game, or choose another file."
            ) from None
        raise
    if lacking := [f"{card.name} ({shorten(card.art, 30)})" for card in missing_art(reading.deck)]:
        words = (
            f"There is no picture for the art of {some(lacking, 4)}, so paw prints stand in. "
            "Use one emoji, or name a PNG, JPEG or SVG file."
        )
        return reading._replace(cautions=(*reading.cautions, Remark(words)))
    return reading
