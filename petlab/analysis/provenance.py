"""What made a result: its cards, options and bots, in words and as columns."""

from typing import TYPE_CHECKING, Any

from petlab.engine import Deck, GameDefinition
from petlab.engine.options import own_words
from petlab.engine.words import as_typed

MOST_CHANGES = 8

if TYPE_CHECKING:  # it brings numpy, which the home page does without
    from petlab.analysis.plans import Plan


def stamp_of(plan: "Plan") -> dict[str, Any]:
    """The columns that say what made a row."""
    variant = plan.variant
    options = variant.options.model_dump(mode="json", exclude_defaults=True)
    return {
        "rules": variant.definition.name,
        "players": variant.players,
        "deck": variant.deck.digest,
        "options": ", ".join(f"{name}={value}" for name, value in options.items()),
        "bots": plan.labels,
        "batch_seed": plan.seed,
    }


def small(words: str) -> str:
    return words[:1].lower() + words[1:]


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def option_label(definition: GameDefinition, name: str) -> str:
    """What an option is called in the middle of a sentence."""
    field = definition.options.model_fields.get(name)
    return small(field.title) if field and field.title else name.replace("_", " ")


def value_words(value: Any) -> str:
    """
    >>> value_words(True), value_words("any_rival"), value_words(None)
    ('yes', 'any rival', 'none')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    return as_typed(value).replace("_", " ") or "none"


def option_value(definition: GameDefinition, name: str, value: Any) -> str:
    """A value as the option's own control shows it, such as "seat B" for 1."""
    words = own_words(definition.options, name, value) if name in definition.options.model_fields else None
    return value_words(value) if words is None else words


def set_up_words(plan: "Plan") -> str:
    variant = plan.variant
    bots = plan.labels[0] if len(set(plan.labels)) == 1 else ", ".join(plan.labels)
    changed = variant.options.model_dump(exclude_defaults=True, exclude=_sentence_options(plan))
    game = variant.definition
    said = [f"{option_label(game, name)} {option_value(game, name, to)}" for name, to in changed.items()]
    rules = ", ".join(said + [_house_rule(one) for one in _house_rules(plan)]) or "usual rules"
    cards = "; ".join(deck_changes(variant.definition.stock, variant.deck)) or "stock"
    rotated = ", rotated" if plan.rotate else ""
    deck = f"; deck {variant.deck.digest} ({cards})" if variant.deck or variant.definition.stock else ""
    return f"{variant.players} players; {bots} bots{rotated}; {rules}{deck}."


def change_words(before: "Plan", after: "Plan") -> str:
    """What sets two plans apart."""
    old, new = (
        {
            "players": plan.variant.players,
            "bots": tuple(dict.fromkeys(plan.labels)),
            **{name: value for name, value in plan.variant.options if name not in _sentence_options(plan)},
        }
        for plan in (before, after)
    )
    definition = after.variant.definition
    said = [
        f"{option_label(definition, name)} "
        + " → ".join(option_value(definition, name, side.get(name)) for side in (old, new))
        for name in new
        if new[name] != old.get(name)
    ]
    said += [_house_rule(one) for one in _house_rules(after) if one not in _house_rules(before)]
    said += [f"without {_house_rule(one)}" for one in _house_rules(before) if one not in _house_rules(after)]
    if before.variant.definition is not definition:
        said.insert(0, f"another definition of the rules ({definition.title})")
    return "; ".join(said + deck_changes(before.variant.deck, after.variant.deck)) or "none to rules or cards"


def _sentence_options(plan: "Plan") -> set[str]:
    """A game with no words of its own may use this option's name for something else."""
    return {"house_rules"} if plan.variant.definition.words else set()


def _house_rules(plan: "Plan") -> tuple[str, ...]:
    return tuple(plan.variant.options.house_rules) if _sentence_options(plan) else ()


def _house_rule(sentence: str) -> str:
    return f"the house rule “{sentence.rstrip('.')}”"


def deck_changes(stock: Deck, deck: Deck) -> list[str]:
    """How a deck differs from the stock one, in a few phrases."""
    said = [f"no {card.name}" for card in stock if card.name not in deck]
    for card in deck:
        if (old := stock.by_name.get(card.name)) is None:
            said.append(f"new: {card.name} ×{card.count}")
        elif old != card:
            before = old.model_dump()
            cells = [
                f"{value_words(column)} {value_words(before.get(column))[:30]} → {value_words(value)[:30]}"
                for column, value in card.model_dump().items()
                if value != before.get(column) and column != "source"
            ]
            said.append(f"{card.name} {', '.join(cells) or 'has another source'}")
    more = len(said) - MOST_CHANGES
    return said[:MOST_CHANGES] + ([f"{more} more"] if more > 0 else [])
