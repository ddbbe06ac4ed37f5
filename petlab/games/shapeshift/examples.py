"""Sentences for a designer to start from, by where they can stand. The cards are petlab's own."""

EXAMPLES = {
    "action": (
        "Give one of your changes to a rival.",
        "The player with the most changes discards a change.",
        "Choose one: shield yourself; or a rival gains a change from the deck.",
        "Each player discards a tail change, then draw a card.",
        "Miss your next turn: discard 2 of your changes.",
        "If you have the most changes, swap all your changes with a rival. Otherwise, play another card.",
        "When a rival plays a change on you, discard this card: they gain a change from the deck.",
    ),
    "change": (
        "Skip your next turn.",
        "Your limit is 1 higher.",
        "You cannot play actions.",
        "Once per game, at the start of your turn, give one of your changes to the next player.",
    ),
    "house rule": (
        "When a player is out, discard one of your changes.",
        "When you play a change on yourself, take another turn.",
        "While you have the most changes, you draw 1 more card each turn.",
    ),
}
