"""Positions of Dungeon Petz that are worth a name."""

from petlab.engine import Scenario

SCENARIOS = (
    Scenario(
        "dirty-cage",
        "Lost to a dirty cage",
        "Direbunny has suffered before. One poop card and one disease card finish it: follow the chain back.",
        {
            "round": 4,
            "phase": "assign",
            "shops": [
                {
                    "plots": [
                        {"pet": "Direbunny", "size": 4, "suffering": 3, "cage": "Iron Cage", "manure": 1}
                    ],
                    "hand": [
                        *("green poop", "green hunger", "red anger", "red anger", "red hunger"),
                        *("yellow disease", "yellow play", "purple magic"),
                    ],
                    "meat": 1,
                    "imps": 1,
                    "reputation": 14,
                }
            ],
        },
        ending=[
            *("give Direbunny green poop", "give Direbunny yellow disease"),
            *("give Direbunny red anger", "give Direbunny red anger", "confirm these needs"),
        ],
    ),
    Scenario(
        "one-imp-two-pets",
        "One imp, two pets",
        "Neighbours want to play twice and once. With a toy in the first cage, one imp between them is "
        "enough.",
        {
            "round": 2,
            "phase": "evaluation",
            "exhibition": "Children's Day",
            "shops": [
                {
                    "plots": [
                        {
                            "pet": "Trollie",
                            "size": 3,
                            "cage": "Playpen",
                            "assigned": ["yellow play", "green poop", "yellow play"],
                        },
                        {"pet": "Uni", "assigned": ["yellow play", "purple magic"]},
                    ],
                    "imps": 1,
                }
            ],
        },
        ending=["play between plots 1 and 2"],
    ),
    Scenario(
        "catch-or-not",
        "Catch it, or let it go?",
        "Stegobully is two anger too strong for its cage. Catching it puts both free imps in hospital.",
        {
            "round": 3,
            "phase": "evaluation",
            "exhibition": "Arena",
            "shops": [
                {
                    "plots": [
                        {
                            "pet": "Stegobully",
                            "size": 4,
                            "assigned": ["green anger", "red anger", "green poop", "red anger"],
                        }
                    ],
                    "imps": 2,
                    "reputation": 12,
                }
            ],
        },
        ending=["catch Stegobully with 2 imps"],
    ),
    Scenario(
        "farmer-troll",
        "A sale to Farmer Troll",
        "Poop in two colours, one magic and one suffering make a match of 5. From the platform that is 15 "
        "VP.",
        {
            "round": 4,
            "phase": "business",
            "customers": ["Farmer Troll"],
            "shops": [
                {
                    "plots": [
                        {
                            "pet": "Dunguin",
                            "size": 4,
                            "suffering": 1,
                            "assigned": ["green poop", "purple magic", "green poop", "yellow poop"],
                        }
                    ],
                    "platform": 1,
                    "imps": 2,
                }
            ],
        },
        ending=["sell Dunguin in plot 1 to Farmer Troll from the platform"],
    ),
    Scenario(
        "one-too-many",
        "Summary or published?",
        "Birdie ends with as much suffering as its size. The summary lets it live; with rules='published' "
        "it is lost.",
        {
            "phase": "assign",
            "shops": [
                {
                    "plots": [{"pet": "Birdie"}],
                    "hand": [
                        "green hunger",
                        "green poop",
                        "yellow play",
                        "yellow play",
                        "red anger",
                        "purple magic",
                    ],
                    "imps": 0,
                }
            ],
        },
        ending=["give Birdie green hunger", "confirm these needs"],
    ),
    Scenario(
        "full-house",
        "A full house",
        "Four pets, three imps and too little food. Can you keep them all, and still please the Warlock?",
        {
            "round": 5,
            "phase": "needs",
            "exhibition": "Moody Medley",
            "customers": ["Warlock"],
            "shops": [
                {
                    "plots": [
                        {
                            "pet": "Drago",
                            "size": 6,
                            "cage": "Experimental Cage",
                            "addon": "Ward Stone",
                            "suffering": 1,
                        },
                        {"pet": "Wreckie", "size": 5, "cage": "Paddock", "addon": "Jukebox", "manure": 2},
                        {
                            "pet": "Uni",
                            "size": 4,
                            "cage": "Rune Cage",
                            "accessories": ["Top Hat"],
                            "mutations": 1,
                        },
                        {"pet": "Wormie", "cage": "Sandpit"},
                    ],
                    "artifacts": ["Long-Handled Shovel", "Lollipop"],
                    "potions": 1,
                    "vegetables": [1, 0, 1],
                    "meat": 1,
                    "imps": 3,
                    "platform": 1,
                    "reputation": 23,
                }
            ],
        },
    ),
)
