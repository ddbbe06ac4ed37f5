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


# The engine cites these itself, so every game has them.
COMMON_RULES = topic(
    "Every game",
    Rule("turn-cap", "A game that reaches its turn cap stops there, and nobody wins.", "ruling"),
    Rule("scenario", "A scenario starts from a described position instead of a deal.", "ruling"),
    Rule("your-move", "Only a seat that is being asked may move, and only as it is offered.", "ruling"),
)
