"""A first game of Shapeshift, on a position of petlab's own."""

from petlab.engine.guides import Guide, Idea

GUIDE = Guide(
    position={
        "hand": ["Feline head", "Horse legs", "Horse tail", "Revert"],
        "changes": [["Bunny ears", "Canine tail"], ["Lizard tail"]],
        "top": [
            *("Bat wings", "Bird tail", "Feline tail", "Dragon head", "Stone", "Tiny"),
            *("Dragon tail", "Shield", "Swift", "Large", "Unicorn horn"),
        ],
    },
    ideas=(
        Idea(
            "Be the last one left",
            "Five changes put a player out: watch the dots. Tap Feline head, in the dashed ring, then Tutor.",
            ["play Feline head", "change B"],
        ),
        Idea(
            "One hand goes round",
            "You left Horse legs in it, so Tutor gave them to you. Get back at Tutor with Bat wings.",
            ["play Bat wings", "change B"],
        ),
        Idea(
            "Actions undo the damage",
            "One more change and you are out! Play Revert, and tap your Dragon head to discard it.",
            ["play Revert", "revert A's Dragon head"],
        ),
        Idea(
            "One of each kind",
            "You both have a tail, so no tail can be played. But Stone fits: "
            "play it on Tutor, and change all of them.",
            ["play Stone", "change B", "change all of B"],
        ),
        Idea(
            "Some actions play more cards",
            "Tutor is one change from out, behind a Shield. Swift draws two cards and plays both. Play it.",
            ["play Swift"],
        ),
        Idea(
            "A Shield stops one card",
            "Then it is gone. Play Large on Tutor, to use it up.",
            ["play Large", "change B"],
        ),
        Idea(
            "The fifth change",
            "Nothing guards Tutor now. Give them the Unicorn horn, and see what everyone became.",
            ["play Unicorn horn", "change B"],
        ),
    ),
    tutor={
        2: ["play Horse legs", "change A"],
        4: ["play Dragon head", "change A"],
        6: ["play Tiny", "change A"],
        8: ["play Shield", "shield B"],
    },
    farewell="With more players it takes fewer changes to go out, and actions swap, mix and mirror them.",
)
