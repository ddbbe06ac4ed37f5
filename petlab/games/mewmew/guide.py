"""A first game of MewMew Woof, on a position of petlab's own."""

from petlab.engine.guides import Guide, Idea

GUIDE = Guide(
    position={
        "hands": [
            ["Energy Mouse", "Tree Fox", "Water Fox", "Tree Bear", "Fire Stampede", "Trap"],
            [
                *("Fire Fox", "Tree Elephant", "Energy Tiger", "Water Lion"),
                *("Fire Monkey", "Tree Wolf", "Tree Rabbit", "Water Mouse"),
            ],
        ],
        "sanctuary": ["Tree Cat"],
        "top": ["Fire Rabbit", "Water Cat", "Energy Rabbit", "Tree Mouse"],
    },
    options={"bot_reaction_ms": 6000, "bot_forgets": 0},
    ideas=(
        Idea(
            "Be first out of cards",
            "Beat the pile with a higher number. The Cat is a 3, so tap Tree Fox, in the dashed ring.",
            ["play Tree Fox"],
        ),
        Idea(
            "Elements break ties",
            "They rise from Tree to Fire, Water and Energy. Tutor's Fire Fox beat yours. Play Water Fox.",
            ["play Water Fox"],
        ),
        Idea(
            "The Elephant fears a Mouse",
            "It is the highest animal, and only the lowest can topple it. Play Energy Mouse.",
            ["play Energy Mouse"],
        ),
        Idea(
            "Stuck? Draw",
            "None of your animals beats a Tiger. Keep your specials for later, and tap the Wild to draw.",
            ["draw a card"],
        ),
        Idea(
            "The Trap is a race",
            "You drew, so Tutor led afresh. A Trap goes on anything: play it, then be quick to hit SLAP!",
            ["play Trap", "slap"],
        ),
        Idea(
            "Specials bend the rules",
            "Tutor was slowest and drew two, and you lead. Play Fire Stampede: the next card must be Fire.",
            ["play Fire Stampede"],
            is_true=lambda view: len(view.board.seats[0].hand) == 3,
        ),
        Idea(
            "Down to one card",
            "Beat the Monkey with Tree Bear. That leaves one card, so get ready to shout.",
            ["play Tree Bear"],
        ),
        Idea(
            "Call MewMew!",
            "Forget it, and a rival who says Busted makes you draw two. Tutor waits, but others will not.",
            ["A calls MewMew"],
        ),
        Idea(
            "Go out with a Woof",
            "Tutor could not beat the Bear, so you lead. Play your last card, and call Woof!",
            ["play Fire Rabbit", "call Woof"],
        ),
    ),
    tutor={
        2: ["play Fire Fox"],
        4: ["play Tree Elephant"],
        6: ["play Energy Tiger"],
        8: ["play Water Lion"],
        11: ["play Fire Monkey"],
    },
    farewell="Real rivals slap faster, and forget their own calls: press Busted! "
    "You will also meet the Shield and the Woof card.",
)
