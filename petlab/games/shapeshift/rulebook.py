"""The rules of Shapeshift in petlab's words."""

from petlab.engine import Rule, topic

RULES = (
    *topic(
        "Cards and set-up",
        Rule("cards", "Of the 100 cards, 80 are changes to someone's body and 20 are actions."),
        Rule("deal", "Shuffle, and deal five cards unseen. They are the one hand, which everyone shares."),
        Rule(
            "players",
            "Two to twelve can play. Seat A starts, unless “First player” says otherwise.",
            "ruling",
        ),
        Rule(
            "avatars", "Changes happen to a made-up avatar, whose age is the option “Starting age”.", "ruling"
        ),
        Rule(
            "optional",
            "Gender, age, size, form, material and fantasy cards may be left out (option “Cards”).",
        ),
        Rule("editing", "Add or remove any cards between games, but try to keep at least 30."),
        Rule("hopeless-deck", "A deck with too few kinds of change to put anyone out is refused.", "ruling"),
        Rule(
            "names", "petlab says form for a type card, and reads Medium as Large and tuar as taur.", "ruling"
        ),
        Rule(
            "memory",
            "The table and discards are public. You remember the hand as you last held it.",
            "ruling",
        ),
        Rule("own-hands", "With “Shared hand” off, each player is dealt five cards to keep.", "invented"),
    ),
    *topic(
        "A turn",
        Rule("turn", "A turn has three phases: draw, play, end."),
        Rule("draw", "Draw a card into the hand. While you hold the hand, you may look at it."),
        Rule("play", "Play one card from the hand, and do what it says."),
        Rule("pass-hand", "End your turn by passing the hand to the right."),
        Rule("seating", "Seats are numbered as the hand travels. It skips those who are out.", "ruling"),
        Rule("must-play", "You must play if you can. If no card can be played, you pass.", "ruling"),
        Rule(
            "reshuffle", "An empty deck is remade from the discards. If both are empty, do without.", "ruling"
        ),
        Rule("no-refill", "The hand is never topped up: once it has shrunk, it stays small.", "ruling"),
    ),
    *topic(
        "Changes",
        Rule("aim", "Play a change on anyone still in, yourself too (option “Changing yourself”).", "ruling"),
        Rule(
            "duplicate", "A change fails on someone who already has one of its kind, and stays in the hand."
        ),
        Rule(
            "choose-again",
            "A change that would fail cannot be played. With “A second of a kind” at wasted turn it"
            " can, and costs the play.",
            "ruling",
        ),
        Rule(
            "slots",
            "The kinds are legs, tail, wings, torso, head, ears, back, horns, eyes, hair, gender, age, size,"
            " form and material. petlab calls them slots.",
            "ruling",
        ),
        Rule("fantasy", "Fantasy cards work just as animal cards do."),
        Rule("gender", "A gender card switches the avatar's gender. Nobody can have two."),
        Rule("age", "Age cards add or take away years, and stack. No age goes below 1."),
        Rule("size", "Size cards make the avatar large, small or tiny, and stack."),
        Rule(
            "stacks",
            "Ages and sizes add up as they arrive. A stack counts once, even if it cancels out (option"
            " “A stack counts”).",
            "ruling",
        ),
        Rule(
            "form",
            "Anthro, feral or taur goes under an animal change, or waits for the first one.",
        ),
        Rule("material", "A material stands alone, or is attached to a change that is already there."),
        Rule("one-form", "Each player can have one form and one material. A waiting form counts.", "ruling"),
        Rule(
            "hosts",
            "Whoever plays a form or material picks its host. If it comes any other way, or loses"
            " its host, a form takes the oldest body part and a material stands alone.",
            "ruling",
        ),
        Rule(
            "creeper",
            "With “Creepers” on, a creeper lands on whoever draws it, Shield or not, and they draw again."
            " One in an opening hand, or turned up by Everybody gets one, is a change like any other.",
            "invented",
        ),
    ),
    *topic(
        "Actions",
        Rule(
            "action",
            "An action is discarded once it is done. It may be played even if it does nothing.",
            "ruling",
        ),
        Rule("swift", "Swift: draw two cards and play both at once."),
        Rule(
            "swift-order",
            "Swift's cards stay apart, and you pick their order. One left unplayed joins the hand.",
            "ruling",
        ),
        Rule("play-and-draw", "Play 2, draw 2: play two more cards, then draw two."),
        Rule(
            "short-hand",
            "If you cannot play both extra cards, play what you can and still draw two.",
            "ruling",
        ),
        Rule("new-hand", "New opportunities: discard the hand and draw five. You may then play one of them."),
        Rule("empty-hand", "Empty hand: discard the whole hand, and draw nothing."),
        Rule("revert", "Revert: discard one change from any player."),
        Rule("mix-two", "Mix it up: shuffle two players' changes together and deal them back."),
        Rule(
            "mix-all",
            "Mix everything up: shuffle all changes together and deal them out. You pick who starts.",
        ),
        Rule(
            "mix-deal",
            "A mix is dealt one card at a time, from the player named first. You may be in it.",
            "ruling",
        ),
        Rule("swap", "Swap: give a player one of your changes, and take one of theirs."),
        Rule("swap-both", "Swap needs a change on each side, and you cannot take your gift back.", "ruling"),
        Rule("full-swap", "Full Swap: trade all your changes for all of another player's."),
        Rule("swap-whole", "In a Full Swap a side may be empty, and attached cards stay attached.", "ruling"),
        Rule(
            "one-each", "Everybody gets one: turn up cards until there is a change each. Discard the actions."
        ),
        Rule(
            "hand-out",
            "The card's player says who gets which change. If the cards run out, some get none.",
            "ruling",
        ),
        Rule("magnet", "Magnetic: choose a player, and everyone else gives them a change."),
        Rule(
            "pass-round",
            "Centrifugal force: everyone passes a change to the right, or to the left, as you say.",
        ),
        Rule(
            "givers",
            "Each giver picks their own card, if they have any: in turn for Magnetic, all at once for"
            " Centrifugal force.",
            "ruling",
        ),
        Rule(
            "arrivals",
            "A change that is moved or dealt to a taken slot is discarded. Leaving comes first.",
            "ruling",
        ),
        Rule(
            "long-chain",
            "After 50 cards in one turn, further plays lapse. Only edited decks get there.",
            "ruling",
        ),
    ),
    *topic(
        "Actions that stay",
        Rule("safety-net", "Safety net: it takes one more change to put you out."),
        Rule(
            "stays",
            "Nets add up. Nets, Shields and Mirrors are not changes: they never count or move.",
            "ruling",
        ),
        Rule(
            "shield",
            "Shield: the next card that targets the chosen player is discarded, and so is the Shield.",
        ),
        Rule(
            "shield-targets",
            "A card targets the players it chooses. One Shield stops all of it, helpful or not, and every"
            " chosen player's Shield is used. Cards that reach the whole table get past.",
            "ruling",
        ),
        Rule(
            "mirror", "Mirror: one player's changes are turned over, and a second player's count as theirs."
        ),
        Rule("mirror-new", "A change that comes to a mirrored player is turned over too."),
        Rule(
            "mirror-live",
            "The copy is live, and each player keeps their own limit. Turned-over cards keep their slots, and"
            " are the ones that actions move.",
            "ruling",
        ),
        Rule(
            "mirror-ends",
            "A Mirror goes when it is reverted or either player is out. The cards under it count at once,"
            " before anyone wins.",
            "ruling",
        ),
        Rule(
            "mirror-loop",
            "Nobody can have two Mirrors, and Mirrors may form a chain but not a loop.",
            "ruling",
        ),
    ),
    *topic(
        "Cards of your own",
        Rule(
            "sentence-card",
            "An action with a trigger or a passive stays in front of its player. A change's sentence is for "
            "whoever wears it, unless it is behind a Mirror; with no trigger, it is done when the change "
            "is played on them. A Shield stops the step that chooses its owner, and all later steps.",
            "invented",
        ),
    ),
    *topic(
        "Going out and winning",
        Rule(
            "limit", "You are out at 5 changes with 2 or 3 players, 4 with 4, 3 with 5 or 6, and 2 with more."
        ),
        Rule("counting", "Attached changes count. Changes of the same kind count once."),
        Rule("fixed-limit", "The limit is set by how many started, and stays as players go out.", "ruling"),
        Rule("check", "Limits are checked when a card is done, never halfway through it.", "ruling"),
        Rule("frozen", "A player who is out keeps their cards, and no card touches them again.", "ruling"),
        Rule(
            "out-in-turn",
            "If you go out on your own turn, your plays lapse but owed draws are made.",
            "ruling",
        ),
        Rule("win", "The last player left wins."),
        Rule(
            "nobody-left", "Players can go out together. If that leaves nobody, the game is a draw.", "ruling"
        ),
    ),
    *topic(
        "What you become",
        Rule(
            "theme", "A canine may be any canine, but your later canine parts match the first. So with all."
        ),
        Rule("wings", "Wing cards add wings. A winged torso turns the arms into wings."),
        Rule(
            "whole-body",
            "A form turns the whole body into its animal, except where another card says otherwise.",
        ),
        Rule(
            "all-fours", "Only a feral or a taur walks on four legs. Having no hands never stops you playing."
        ),
        Rule(
            "made-of",
            "A material on a body part changes that part. Otherwise it changes all of you.",
            "ruling",
        ),
    ),
)
