"""Draws the editor of one card."""

import unicodedata
from typing import Any

from petlab.display.art import missing_art
from petlab.display.templating import render
from petlab.engine import GameDefinition
from petlab.sheets.changes import text_caution
from petlab.sheets.drafts import Draft
from petlab.sheets.pictures import lacks_its_picture

# For people who do not know how to type an emoji.
PICTURES = "🐶🐱🦊🐻🐼🐨🐯🦁🐮🐷🐸🐵🐧🦉🦇🐺🐗🦄🐝🦋🐌🐞🦂🐢🐍🦎🦖🐙🦀🐬🐳🦈🐊🦒🦔🦩🐉👻🤖🧙🔥💧⚡🌈🍄🎁💎🔮"


def draw_editor(game: GameDefinition, draft: Draft, **context: Any) -> str:
    return render(
        "pages/workshop/editor.html.j2",
        game,
        draft=draft,
        original=game.stock.by_name.get(draft.replaces or ""),
        caution=text_caution(draft.card, game.stock),
        lacks_art=bool(missing_art([draft.card])),
        lacks_file=lacks_its_picture(draft.card),
        pictures={emoji: unicodedata.name(emoji).lower() for emoji in PICTURES},
        **context,
    )


def card_ideas(game: GameDefinition) -> dict[str, list[str]]:
    """The game's example sentences for cards, by where they can stand."""
    examples = game.words.examples if game.words else {}
    return {place: list(sentences) for place, sentences in examples.items() if place != "house rule"}
