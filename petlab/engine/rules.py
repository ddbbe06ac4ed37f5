"""Rules as data: what events, decisions and refusals cite."""

from typing import Literal, NamedTuple

Source = Literal["rulebook", "publisher", "ruling", "invented"]

SOURCE_LABELS: dict[Source, str] = {
    "rulebook": "from the rulebook",
    "publisher": "from the publisher",
    "ruling": "petlab's ruling",
    "invented": "petlab's own",
}


class Rule(NamedTuple):
    """One rule in petlab's words, where it comes from, and the heading that it stands under."""

    id: str
    text: str
    source: Source = "rulebook"
    topic: str = "Rules"


def topic(heading: str, *rules: Rule) -> tuple[Rule, ...]:
    """Put rules under one heading."""
    return tuple(rule._replace(topic=heading) for rule in rules)


# Any game can have card sentences and house rules, so every game has these.
ABILITY_RULES = topic(
    "Card sentences and house rules",
    Rule("ability", "A card with a sentence does what the sentence says, step by step.", "invented"),
    Rule(
        "house-rule", "A house rule is an ability that every player has. Nobody may decline it.", "invented"
    ),
    Rule(
        "ability-trigger",
        "Face-up cards answer what everyone saw. Several go in turn order; you order or decline your own.",
        "invented",
    ),
    Rule("ability-passive", "A passive holds for as long as its card is face up in play.", "invented"),
    Rule("ability-cost", "A cost is paid in full before any step.", "invented"),
    Rule(
        "ability-limit",
        "A limit counts for each copy in play; for other cards and for house rules, for each player.",
        "invented",
    ),
    Rule("ability-skip", "A step with nothing to act on is skipped.", "invented"),
    Rule(
        "ability-chain",
        "No trigger answers what it set going itself, and a chain has 40 triggers at most.",
        "invented",
    ),
)

# The engine cites these itself, so every game has them.
COMMON_RULES = ABILITY_RULES + topic(
    "Every game",
    Rule("turn-cap", "A game that reaches its turn cap stops there, and nobody wins.", "ruling"),
    Rule("scenario", "A scenario starts from a described position instead of a deal.", "ruling"),
    Rule("your-move", "Only a seat that is being asked may move, and only as it is offered.", "ruling"),
)
