"""The rules of MewMew Woof in petlab's words."""

from petlab.engine import Rule, topic

RULES = (
    *topic(
        "Cards and set-up",
        Rule("deck", "The 54 cards are 40 animals, 4 Stampedes, 4 Traps, 4 Shields and 2 Woofs."),
        Rule(
            "animals",
            "Between Mouse and Elephant come Rabbit, Cat, Monkey, Fox, Wolf, Bear, Lion and Tiger. "
            "Each comes in all four elements, and each card has a language.",
            "invented",
        ),
        Rule("special-elements", "There is a Stampede of each element. Other specials have none.", "ruling"),
        Rule("deal", "Everyone gets seven cards. The rest lie face down, and are called the Wild."),
        Rule("players", "One deck seats two to seven. More players need another.", "ruling"),
        Rule(
            "opening",
            "Seat A stands for the youngest player. Its first card is a turn, and a special has its effect.",
            "ruling",
        ),
    ),
    *topic(
        "A turn",
        Rule("turn", "Turns start clockwise. Cards go face up on one pile, the Sanctuary."),
        Rule("lead", "Whoever starts a round may play any card."),
        Rule("stronger", "An animal must beat the top one. Mouse is rank 1, and Elephant 10."),
        Rule("elements", "At equal rank the element decides: Tree, then Fire, then Water, then Energy."),
        Rule("speak", "Say the animal's name, or hello in its card's language. Lions and Tigers may roar."),
        Rule("speak-free", "The table speaks for you, and silence has no penalty.", "ruling"),
        Rule("mouse", "The one animal that beats an Elephant is a Mouse, of any element."),
        Rule(
            "elephant-on-elephant",
            "Not even a stronger element lets one Elephant beat another (option “Elephant beats Elephant”).",
            "ruling",
        ),
        Rule("after-mouse", "A Mouse that has beaten an Elephant needs rank 2 or more on top of it."),
        Rule("draw", "If you cannot play, draw one card. That ends your turn."),
        Rule(
            "must-play",
            "You must play if you lead or have an animal that fits. If not, you may keep specials and draw.",
            "ruling",
        ),
        Rule("reset", "When nobody can beat a card, its player clears the Sanctuary and leads."),
        Rule(
            "full-circle",
            "The reset comes once every other player has drawn. It leaves the direction as it is.",
            "ruling",
        ),
        Rule(
            "empty-wild",
            "When the Wild runs short, all played cards but the last play are shuffled in. "
            "If it is still short, you draw what there is.",
            "ruling",
        ),
        Rule(
            "spent-traps",
            "A played Trap or Scratch is never shuffled back. At a full table its own penalty would draw it, "
            "and it could be played for ever (option “Traps come back”).",
            "ruling",
        ),
    ),
    *topic(
        "Stampede, Shield and Woof",
        Rule("specials", "On your turn a special goes on a card of any rank, even an Elephant.", "ruling"),
        Rule("stampede", "A Stampede turns the direction of play around."),
        Rule("stampede-lock", "After a Stampede, the next card must have its element."),
        Rule(
            "stampede-any-rank",
            "Any rank will do after a Stampede. With two players, nobody is skipped.",
            "ruling",
        ),
        Rule(
            "lock",
            "A called-for element holds until the next play or reset. It binds animals, Stampedes and "
            "Woof's friends, but no other card.",
            "ruling",
        ),
        Rule("shield", "On your turn a Shield is wild."),
        Rule("tuck", "You may tuck one animal from your hand under your Shield."),
        Rule("tuck-beat", "The next animal needs a higher rank than the tucked one."),
        Rule(
            "tuck-shown", "Any animal may be tucked, face up. A tucked Elephant falls to a Mouse.", "ruling"
        ),
        Rule("open-pile", "A Shield or a Woof with no animal leaves no rank or element to beat.", "ruling"),
        Rule("woof", "Woof goes down with one or more friends: animals of one element."),
        Rule("woof-beat", "The next animal must beat the best of Woof's friends, in the same element."),
        Rule(
            "woof-any-rank",
            "Woof's friends need not beat the top card (option “Woof must beat the pile”).",
            "ruling",
        ),
        Rule(
            "woof-elephant", "An Elephant among the friends falls only to its own element's Mouse.", "ruling"
        ),
        Rule("woof-alone", "Woof may go down without a friend only to lead.", "ruling"),
    ),
    *topic(
        "The Trap",
        Rule("trap", "A Trap may be played on anybody's turn."),
        Rule(
            "cut-in",
            "You may cut in while a player is choosing a card, once the game's first card is down. "
            "That player's turn is lost (option “Cutting in”).",
            "ruling",
        ),
        Rule("slap", "On a Trap everyone slaps the pile, and the slowest draws two cards."),
        Rule(
            "slap-time",
            "The Trap's player slaps too. Each time runs from when that player's screen shows the Trap. "
            "Chance settles ties and slaps with no time (option “No races”).",
            "ruling",
        ),
        Rule("trap-lead", "The Trap's player then clears the Sanctuary and leads."),
        Rule("hero", "The Hero Move: right after the first slap, a Shield blocks a Trap, and nobody draws."),
        Rule(
            "hero-time",
            "A Shield is in time until the second slap, and for at most 1.5 seconds after the first. "
            "A later one counts as a slap, and stays hidden in the hand (option “Late Shields”). "
            "Without times, none is late.",
            "ruling",
        ),
        Rule(
            "hero-lead",
            "Any rival of the Trap's player may block in place of slapping; the first in turn order does. "
            "The pile is cleared, and the player after the Trap's leads.",
            "ruling",
        ),
    ),
    *topic(
        "Calls and winning",
        Rule("win", "The first player with no cards wins."),
        Rule("last-special", "A special wins as a last card, even out of turn, and has no effect.", "ruling"),
        Rule("mewmew", "Call “MewMew!” when you have just one card."),
        Rule(
            "mewmew-due", "MewMew is due each time that your hand becomes one card, by any route.", "ruling"
        ),
        Rule("woof-call", "Call “Woof!” as you play your last card."),
        Rule("busted", "Forget a call, and if a rival says “Busted!” before the next card, you draw two."),
        Rule(
            "false-busted",
            "A wrong Busted costs nothing. One slip costs once, and a draw is not the next card.",
            "ruling",
        ),
        Rule(
            "last-window",
            "A last card without a Woof gives rivals one chance to say Busted. "
            "If they do, the card has its effect and play goes on.",
            "ruling",
        ),
        Rule(
            "fair-moment",
            "Bots count your cards before they say Busted, to give you time (option “Bots' patience”).",
            "invented",
        ),
        Rule("auto-calls", "With the option “Calls” on automatic, every call is made for you.", "invented"),
        Rule("combo", "Two Cats and a Woof, played together, win at once."),
        Rule(
            "combo-any-hand",
            "The combo works on your turn, on any card and from any hand (option “Combo only to go out”).",
            "ruling",
        ),
    ),
    *topic(
        "Cards of your own",
        Rule(
            "sentence-card",
            "A special card of your own goes on any card on your turn, even if it can do nothing, and "
            "leaves the same card to beat. With a trigger or a passive it stays in front of you. Any other "
            "card's ability follows its own rule, but not when it is tucked, brought along or blocks.",
            "invented",
        ),
        Rule(
            "skipped",
            "A missed turn counts towards the reset like a draw, and passes a lead on. Skips do not add up.",
            "invented",
        ),
    ),
    *topic(
        "Special Edition",
        Rule("edition", "The option “Special Edition” adds two of each of its three cards.", "invented"),
        Rule("crossing", "Great Crossing: swap hands with a rival, then lead. No Shield stops it."),
        Rule("crossing-safe", "A rival who has called MewMew cannot be picked for a Great Crossing."),
        Rule(
            "crossing-how",
            "Great Crossing goes down on your turn, before the swap. It needs a rival to pick, "
            "unless it is your last card.",
            "ruling",
        ),
        Rule(
            "hurricane", "Hurricane: you choose whether everyone passes a card or takes one. Then you lead."
        ),
        Rule(
            "hurricane-how",
            "All at once, each passes a chosen card to the next player, or takes one from them blind.",
            "ruling",
        ),
        Rule("scratch", "A Scratch clears the Sanctuary, on anybody's turn."),
        Rule("scratch-lead", "The Scratch's player leads. It cannot stop a Trap.", "ruling"),
        Rule("scratch-cat", "A Scratch with a Cat beats anything, and the previous player draws three."),
        Rule(
            "scratch-victim",
            "The Cat scratches the last rival to have played a card, if any. No Shield stops it, "
            "and no ink is used.",
            "ruling",
        ),
    ),
)
