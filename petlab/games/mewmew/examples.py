"""Sentences for a designer to start from, by where they can stand. The cards are petlab's own."""

EXAMPLES = {
    "special": (
        "Skip the next player.",
        "Reverse the direction of play.",
        "The next player draws 2 cards, then skip the next player.",
        "Choose one: call for an element; or give a card to a rival.",
        "If you have the most cards, discard 2 cards. Otherwise, each rival draws a card.",
        "Draw a card: swap hands with the rival with the fewest cards.",
        "When a rival plays an Elephant, they draw a card.",
        "You cannot be skipped.",
    ),
    "animal": (
        "Look at the next player's hand.",
        "The previous player draws a card.",
        "If there are at least 4 cards in the Sanctuary, take the lead.",
    ),
    "house rule": (
        "When you play a Mouse, the next player draws a card.",
        "When you topple an Elephant, take the lead.",
        "When a rival gets busted, give a card to them.",
        "You cannot go out with a special.",
        "You draw 1 more card when stuck.",
    ),
}
