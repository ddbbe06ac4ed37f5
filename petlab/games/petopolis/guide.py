"""A first game of Petopolis, on a position of petlab's own."""

from petlab.engine.guides import Guide, Idea

GUIDE = Guide(
    position={
        "hands": [
            ["Dragon", "Snake", "Tempting Treat", "Gust", "Goat"],
            ["Kitsune", "Rockslide", "Rabbit", "Owl", "Beaver"],
        ],
        "pets": [["Unicorn", "Hen"], ["Kraken"]],
        "top": ["Turtle", "Monkey", "Field Trip", "Crab", "Homesick", "Sloth", "Phoenix"],
    },
    ideas=(
        Idea(
            "Three mythicals win",
            "They are the starry cards, and you have a Unicorn. A pet goes down as an egg first. "
            "Tap Dragon, in the dashed ring, to lay it.",
            ["lay Dragon"],
        ),
        Idea(
            "Eggs hatch on your next turn",
            "That makes two, and Tutor will come for them. A defense pet guards you. Lay Snake.",
            ["lay Snake"],
        ),
        Idea(
            "Time stones",
            "You get one action a turn, and each stone buys one more. Spend this turn collecting two.",
            ["collect stones"],
        ),
        Idea(
            "Defenders answer out of turn",
            "Tutor's Rockslide trashed your Dragon, and that wakes your Snake. Tap Snake, then Kitsune.",
            ["react with Snake", "trash B's Kitsune"],
        ),
        Idea(
            "Events work at once",
            "Play Tempting Treat, and steal Kraken. A stolen pet comes to you as an egg.",
            ["play Tempting Treat", "steal B's Kraken"],
        ),
        Idea(
            "Stones keep",
            "A stone would buy another action now, but you will need one soon. End your turn, and draw.",
            ["end turn"],
        ),
        Idea(
            "Eggs are safe",
            "Nobody can trash or steal an egg, so Kraken has hatched. Now lay the Phoenix that you drew.",
            ["lay Phoenix"],
        ),
        Idea(
            "Skill pets are actions too",
            "Why wait a turn? Spend a stone: tap your Hen, then the Phoenix egg, and win.",
            ["use Hen", "hatch A's egg 1"],
        ),
    ),
    tutor={
        2: ["lay Kitsune"],
        4: ["lay Beaver"],
        6: ["play Rockslide", "trash A's Dragon"],
        8: ["lay Owl"],
    },
    farewell="In a real one, rivals have defenders too, and one attack can start a chain. "
    "Hold any card down to read it.",
)
