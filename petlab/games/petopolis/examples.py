"""Sentences for a designer to start from, by where they can stand. The cards are petlab's own."""

EXAMPLES = {
    "event": (
        "Trash a rival's pet, then draw 2 cards.",
        "Choose one: steal a rival's pet; or gain 2 stones.",
        "Each rival discards a card.",
        "The rival with the most mythicals discards 2 stones.",
        "Take a pet from the trash into your hand.",
        "Look at the top 3 cards of the deck and keep one.",
    ),
    "skill": (
        "If you have at least 3 stones, trash a rival's pet. Otherwise, gain a stone.",
        "Once per game, hatch all your eggs.",
        "Pay a stone: draw a card for each of your defense pets.",
    ),
    "defense": (
        "When any egg hatches, draw a card.",
        "Once per turn, when a rival plays an event, gain a stone.",
        "When a rival trashes your pet, flip one of their pets, then draw a card.",
        "Your hand size is 1 higher.",
    ),
    "mythical": (
        "At the start of your turn, gain a stone.",
        "Rivals cannot steal this pet.",
    ),
    "house rule": (
        "At the start of your turn, if you have the fewest mythicals, gain a stone.",
        "You cannot have more than 3 stones.",
        "Pay 2 stones: draw 3 cards.",
    ),
}
