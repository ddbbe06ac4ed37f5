"""Sentences for a designer to start from, by where they can stand. The cards are petlab's own."""

EXAMPLES = {
    "pet": (
        "When this pet is fed, gain 1 gold.",
        "When this pet is sold, gain 2 VP for each of its mutations.",
        "This pet ignores 1 anger.",
        "When this pet is bought, choose one: gain 2 meat; or gain a potion.",
        "Once per round, when this pet plays, heal 1 suffering from one of your pets.",
        "When this pet poops, add 1 manure to one of a rival's pets.",
        "When this pet suffers, pay 1 gold: remove 1 suffering from this pet.",
        "At the end of each round, if this pet has no suffering, gain 1 VP.",
        "While this pet is at least size 5, your income is 2 higher.",
    ),
    "house rule": (
        "At the start of each round, if you have the fewest VP, gain 2 gold.",
        "When you win an exhibition, give 1 gold to the rival with the fewest VP.",
        "When one of your pets grows, heal 1 suffering from that pet.",
        "Your pets ignore 1 disease.",
        "Your food never spoils.",
    ),
}
