"""Shops to start from, each with a point to make."""

from typing import Any, Final, NamedTuple

from petlab.engine import Deck, SetupError
from petlab.engine.errors import unknown
from petlab.games.petz.lab.shops import LabShop, shop


class Example(NamedTuple):
    title: str
    art: str
    story: str
    tab: str  # of the page, where its point shows
    plots: tuple[dict[str, Any], ...]
    parts: dict[str, Any]


def _pet(name: str, size: int, cage: str, cards: str = "", **more: Any) -> dict[str, Any]:
    return {"pet": name, "size": size, "cage": cage, "assigned": cards.split(", ") if cards else [], **more}


_HAND: Final = ["green hunger", "red play", "yellow play", "purple magic"]
_JUDGES: Final = {"exhibition": "Arena", "customer": "Dungeon Girl"}

EXAMPLES: Final = {
    "busy": Example(
        "A busy day",
        "🎪",
        "Two pets, two imps and a little of every need. Press Next and watch each card find its answer.",
        "steps",
        (
            _pet(
                "Snakitty",
                5,
                "Old Cage",
                "green hunger, yellow play, green poop, yellow disease, red anger",
                manure=1,
            ),
            _pet("Drago", 5, "Rune Cage", "red anger, purple magic, green hunger, red anger, Potion"),
        ),
        {"imps": 2, "meat": 2, "hand": _HAND, **_JUDGES},
    ),
    "doomed": Example(
        "A doomed pet",
        "🆘",
        "Snakitty will not last the day, yet one small change would save it. Can you find one?",
        "steps",
        (
            _pet(
                "Snakitty",
                6,
                "Old Cage",
                "green anger, yellow play, green hunger, yellow magic, red anger, red anger",
            ),
            _pet("Birdie", 3, "Playpen", "yellow play, green hunger, purple magic"),
        ),
        {
            "imps": 1,
            "meat": 1,
            "vegetables": 1,
            "hand": ["green poop", "red anger", "yellow play", "purple anger"],
            **_JUDGES,
        },
    ),
    "presets": Example(
        "Two rulebooks",
        "⚖️",
        "Wormie ends with as much suffering as its size. Whether it stays depends on whose rules you read.",
        "presets",
        (_pet("Wormie", 4, "Old Cage", "green poop, green hunger, yellow play, green disease", manure=1),),
        {"hand": _HAND, **_JUDGES},
    ),
    "one-imp": Example(
        "One imp, two jobs",
        "😈",
        "The only imp can play with both neighbours, or stay free to catch Direbunny. Try its other choice.",
        "steps",
        (
            _pet("Direbunny", 4, "Old Cage", "red anger, green hunger, red anger, yellow play"),
            _pet("Trollie", 3, "Meadow Pen", "yellow play, green hunger, yellow disease"),
        ),
        {"imps": 1, "meat": 1, "hand": _HAND, **_JUDGES},
    ),
    "gamble": Example(
        "Before the draw",
        "🎲",
        "Fiery Fairy has outgrown its cage. How likely is disaster, and which cage would be safest?",
        "odds",
        (_pet("Fiery Fairy", 6, "Old Cage"),),
        {
            "imps": 1,
            "meat": 1,
            "hand": ["green hunger", "red anger", "yellow play", "purple play"],
            **_JUDGES,
        },
    ),
    "full": Example(
        "A full house",
        "🏰",
        "Four grown pets and 28 bars to fill. Give out the cards yourself, or use the lab's best.",
        "best",
        (
            _pet("Drago", 7, "Iron Cage", addon="Ward Stone"),
            _pet("Birdie", 7, "Fairy Ring", addon="Bouncy Ball"),
            _pet("Cthulie", 7, "Playpen", manure=1),
            _pet("Stegobully", 7, "Paddock", addon="Extra Bars"),
        ),
        {"imps": 3, "meat": 3, "vegetables": 2, "potions": 1, "hand": _HAND, **_JUDGES},
    ),
}


def example(name: str = "busy", deck: Deck | None = None) -> LabShop:
    """One of EXAMPLES.

    >>> example("full")
    <Shop with Drago (size 7), Birdie (size 7), Cthulie (size 7) and Stegobully (size 7), 0 of 28 cards given>
    """
    if name not in EXAMPLES:
        raise SetupError(unknown("example", name, EXAMPLES))
    chosen = EXAMPLES[name]
    made = shop(*chosen.plots, deck=deck, **chosen.parts)
    return made if made.drawn or chosen.tab == "odds" else made.draw()
