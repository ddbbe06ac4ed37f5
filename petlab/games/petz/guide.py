"""A first game of Dungeon Petz: the last round of the base game, on a position of petlab's own."""

from petlab.engine.guides import Guide, Idea

_HAND = ["green hunger", "red anger", "yellow play", "purple magic"]

GUIDE = Guide(
    position={
        "round": 6,
        "phase": "shopping",
        "exhibition": "Children's Day",
        "customers": ["Dungeon Girl", "Dungeon Master"],
        "shops": [
            {
                "plots": [{"pet": "Fluffy", "size": 4, "cage": "Iron Cage"}, {"cage": "Rune Cage"}],
                "hand": _HAND,
                "imps": 4,
                "waiting": 0,
                "gold": 2,
                "reputation": 20,
            },
            {
                "plots": [{"pet": "Direbunny", "size": 4}],
                "hand": _HAND,
                "imps": 2,
                "waiting": 0,
                "gold": 0,
                "reputation": 26,
            },
        ],
        "market": {
            "young_pets": ["Lifffard", "Birdie"],
            "older_pets": ["Dunguin"],
            "cages": ["Sandpit", "Strongroom"],
        },
        "top": [
            *("yellow play", "yellow disease", "red anger", "red poop", "green hunger", "green poop"),
            *("yellow magic", "red anger", "red anger", "green hunger"),
        ],
    },
    options={"dark_alleys": False},
    ideas=(
        Idea(
            "Most victory points (VP) wins",
            "It is the last round, and you trail by 6. Imps shop in secret groups. "
            "Follow the dashed ring: make a group of 1 imp, and add 1 gold.",
            ["new group of 1 imp", "add 1 gold"],
        ),
        Idea(
            "Keep some imps at home",
            "Send one more imp, alone, for food. The other two will play with your pets. Then reveal.",
            ["new group of 1 imp", "done: reveal my groups"],
        ),
        Idea(
            "The biggest group goes first",
            "Gold counts towards its size, and only a group with gold can buy a pet. Buy Lifffard.",
            ["buy Lifffard"],
        ),
        Idea(
            "Each stall serves one group",
            "Fluffy eats plants, and Lifffard eats anything. The mixed stand has a meal for each.",
            ["empty the mixed stand"],
        ),
        Idea(
            "Every pet needs a cage",
            "A cage's strength holds anger, and its antimagic holds magic. Lifffard gets the empty one.",
            ["put Lifffard in plot 2", "keep Fluffy in plot 1"],
        ),
        Idea(
            "You choose the needs",
            "Each colour bar on a pet takes a card of its colour. Today's judges love play, "
            "so give Fluffy play for both yellow bars.",
            ["give Fluffy yellow play", "give Fluffy yellow play"],
        ),
        Idea(
            "Pick needs that you can meet",
            "You have food, and cages that hold anger. Give each pet a hunger and an anger, and confirm.",
            [
                *("give Fluffy green hunger", "give Fluffy red anger"),
                *("give Lifffard green hunger", "give Lifffard red anger"),
                "confirm these needs",
            ],
        ),
        Idea(
            "Hunger takes food",
            "A need that goes unmet makes a pet suffer, and too much suffering loses it. Feed both.",
            ["feed Fluffy vegetables", "feed Lifffard meat"],
        ),
        Idea(
            "Play takes an imp",
            "This is why two stayed at home. Send both to play with Fluffy. Then comes the exhibition.",
            ["play between plots 1 and 2", "play between plots 1 and 2"],
        ),
        Idea(
            "Sell to the right customer",
            "From size 4 a pet can be sold, and its cards set the VP. Dungeon Girl loves play, "
            "so sell her Fluffy.",
            ["sell Fluffy in plot 1 to Dungeon Girl"],
        ),
    ),
    tutor={
        6: [
            *("done: reveal my groups", "new group of 1 imp", "empty the meat stand"),
            "keep Direbunny in plot 1",
            *("give Direbunny red anger", "give Direbunny green hunger", "give Direbunny yellow play"),
            *("confirm these needs", "feed Direbunny meat", "play no more", "catch Direbunny with 1 imp"),
            "sell Direbunny in plot 1 to Dungeon Master",
        ]
    },
    farewell="A whole one has up to seven such rounds. Pets grow and need more, so buy cages and look ahead "
    "under Show.",
)
