"""The rules of Petopolis in petlab's words."""

from petlab.engine import Rule, topic

RULES = (
    *topic(
        "Cards and set-up",
        Rule("cards", "A card is an event or a pet. A pet is a skill pet, a defense pet or a mythical."),
        Rule("backs", "Events, ordinary pets and mythicals have different backs, and all backs are public."),
        Rule("players", "Two to seven can play.", "publisher"),
        Rule("mythical-count", "The deck has two mythicals for each player, and two more."),
        Rule("deal", "Everyone starts with five cards from one shuffled deck, and no time stones."),
        Rule(
            "smaller-hands",
            "With the option “Smaller hands”, six players hold four cards and seven hold three.",
            "publisher",
        ),
        Rule("starter", "Seat A starts, unless the option “First player” names another.", "ruling"),
        Rule("memory", "The trash, the deck's top back and any egg once seen face up are public.", "ruling"),
        Rule("no-limits", "You may hold any number of cards, pets and stones."),
    ),
    *topic(
        "A turn",
        Rule("turn", "Turns go clockwise. Each has three steps: hatch, play, draw."),
        Rule("hatch", "Your turn opens with all your eggs hatching, like it or not."),
        Rule("action", "You get one free action: play an event, lay an egg or use a skill pet."),
        Rule("must-act", "You must act or collect stones. Only extra actions may be skipped.", "ruling"),
        Rule("event", "An event goes face up to the trash, and then does what it says."),
        Rule("lay", "A pet from your hand goes down as an egg, face down."),
        Rule("skill", "A hatched skill pet can be used as an action, and stays on the table."),
        Rule("skill-only", "Defense pets and mythicals cannot be used as an action."),
        Rule("egg-asleep", "An egg does nothing until it hatches."),
        Rule("skill-once", "Each skill pet works once a turn."),
        Rule(
            "skill-per-card",
            "Once a turn counts for each copy, and hatching again does not reset it.",
            "ruling",
        ),
        Rule("needs-target", "A card that would do nothing cannot be played, and cannot react.", "ruling"),
        Rule(
            "cost",
            "Some pets cost a stone to use. Others nap as they are used: they turn back into eggs.",
            "invented",
        ),
        Rule("draw", "End your turn by drawing up to five cards, or one card if you have five or more."),
        Rule(
            "reshuffle", "An empty deck is remade from the trash. With neither, nothing is drawn.", "ruling"
        ),
    ),
    *topic(
        "Time stones",
        Rule("collect", "In place of all actions you may collect stones: two if you have none, else one."),
        Rule("extra-action", "After an action, each stone that you spend buys one more. Stones keep."),
        Rule("fresh-stones", "A stone cannot be spent in the turn that you got it."),
        Rule(
            "stones-ripen",
            "Stones from cards and thefts are fresh too, until the current turn ends.",
            "ruling",
        ),
        Rule("gain-stones", "Some events and pets give stones."),
        Rule("benefit", "A card that draws cards does so at once, from the top of the deck.", "invented"),
    ),
    *topic(
        "Attacks",
        Rule("attack", "Whatever a card does to a rival's pets, eggs, hand or stones is an attack."),
        Rule("trash", "Trashing sends a rival's hatched pet to the trash."),
        Rule("steal", "A stolen pet lands in front of the thief as an egg."),
        Rule("eggs-safe", "Eggs can be neither trashed nor stolen."),
        Rule(
            "rivals-only",
            "Only egg tricks may be aimed at your own cards, and those wake no defender.",
            "ruling",
        ),
        Rule("hand-attack", "A hand attack reaches cards in a hand, never those on the table."),
        Rule(
            "blind-pick",
            "In a hand attack you choose one back. Chance picks the cards, from those with that back alone.",
            "ruling",
        ),
        Rule("hatch-early", "An egg can be hatched ahead of time, yours or a rival's."),
        Rule("flip", "A pet can be flipped back into an egg, yours or a rival's."),
        Rule("return", "An egg can be sent back to its owner's hand, yours or a rival's."),
        Rule("stone-attack", "A stone attack makes a rival throw stones away or hand them over."),
        Rule(
            "ready-first",
            "A stone attack takes spendable stones first, and no more than there are.",
            "ruling",
        ),
        Rule(
            "one-by-one",
            "A card that hits several pets or eggs makes one attack for each, while it has targets. "
            "Each is aimed once the last is settled, and may go to another rival.",
            "ruling",
        ),
        Rule(
            "twins",
            "Of two like skill pets, a rival hits the one not yet used this turn, and you flip the used one.",
            "ruling",
        ),
        Rule("each-rival", "A card that hits every rival makes one attack on each, clockwise.", "ruling"),
    ),
    *topic(
        "Defending",
        Rule("defend", "A hatched defense pet answers the kind of attack that it names, out of turn."),
        Rule("optional", "You never have to use a defense pet."),
        Rule("block", "A blocker stops the attack before it lands."),
        Rule(
            "must-land",
            "Revenge and benefits need the attack to land. A blocked action stays spent.",
            "ruling",
        ),
        Rule("revenge", "Revenge and benefits come straight after the attack, before the turn goes on."),
        Rule("revenge-target", "Revenge hits the attacker only (option “Revenge hits”).", "ruling"),
        Rule("chain", "A defense pet's attack can be blocked or answered like any other."),
        Rule("order", "When several defense pets match, you may use all, in the order that you like."),
        Rule(
            "depth-first",
            "A reaction and all replies to it finish before the next reaction starts.",
            "ruling",
        ),
        Rule("self-defense", "A defense pet can answer the very attack that takes it away."),
        Rule(
            "declared",
            "Which pets may answer is fixed as the attack is declared (option “Removed pets stay silent”).",
            "ruling",
        ),
        Rule(
            "chains-end",
            "A pet answers each attack once. If it attacks in another way than to trash or steal, it fires "
            "once an action.",
            "ruling",
        ),
    ),
    *topic(
        "Winning",
        Rule("win", "The moment that you have three hatched mythicals, you win, whoever's turn it is."),
        Rule("win-at-once", "A win in mid-chain cancels the reactions that were still to come.", "ruling"),
        Rule(
            "plain-mythicals",
            "The stock mythicals have no powers. Any can be attacked like other pets.",
            "ruling",
        ),
    ),
)
