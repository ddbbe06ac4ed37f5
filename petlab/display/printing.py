"""Print and play: pages of card fronts, each followed by its backs, for a browser to print."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from petlab.display.templating import render, with_styles
from petlab.engine import Card, Deck, DeckError, GameDefinition
from petlab.engine.errors import unknown

CARD_MM = (63, 88)
ACROSS = DOWN = 3
PAPERS_MM = {"A4": (210, 297), "Letter": (215.9, 279.4)}


class Place(NamedTuple):
    card: Card
    column: int
    row: int


def lay_out(cards: Iterable[Card]) -> list[list[Place]]:
    """Every copy of these cards, page by page."""
    copies = [card for card in cards for _ in range(card.count)]
    return [
        [
            Place(card, index % ACROSS, index // ACROSS)
            for index, card in enumerate(copies[first : first + ACROSS * DOWN])
        ]
        for first in range(0, len(copies), ACROSS * DOWN)
    ]


def pages_needed(cards: Iterable[Card], backs: bool) -> int:
    return ceil(sum(card.count for card in cards) / (ACROSS * DOWN)) * (2 if backs else 1)


def print_and_play(
    definition: GameDefinition,
    deck: Deck,
    paper: str = "A4",
    backs: bool = True,
    only: Iterable[Card] | None = None,
) -> str:
    """A whole HTML document, of the deck or `only` some of its cards."""
    size = next((size for size in PAPERS_MM if size.casefold() == paper.strip().casefold()), None)
    if size is None:
        raise DeckError(unknown("paper", paper, PAPERS_MM))
    if not (pages := lay_out(deck if only is None else only)):
        raise DeckError("There is no card to print.")
    measures = {"paper": size, "paper_mm": PAPERS_MM[size], "card_mm": CARD_MM, "grid": (ACROSS, DOWN)}
    sheets = render("print_pages.html.j2", definition, deck=deck, pages=pages, backs=backs, **measures)
    return str(render("print.html.j2", definition, body=with_styles(sheets, definition), **measures))
