"""What made a result: its cards, options and bots, in words and as columns."""

from typing import Any

from petlab.analysis.plans import Plan
from petlab.engine import Deck
from petlab.engine.words import as_typed

MOST_CHANGES = 8


def stamp_of(plan: Plan) -> dict[str, Any]:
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


def set_up_words(plan: Plan) -> str:
    variant = plan.variant
    bots = plan.labels[0] if len(set(plan.labels)) == 1 else ", ".join(plan.labels)
    changed = variant.options.model_dump(exclude_defaults=True)
    options = ", ".join(f"{name} = {as_typed(value)}" for name, value in changed.items()) or "usual options"
    cards = "; ".join(deck_changes(variant.definition.stock, variant.deck)) or "stock"
    rotated = ", rotated" if plan.rotate else ""
    return (
        f"{variant.players} players; {bots} bots{rotated}; {options}; deck {variant.deck.digest} ({cards})."
    )


def change_words(before: Plan, after: Plan) -> str:
    """What sets two plans apart."""
    old, new = (
        {
            "players": plan.variant.players,
            "bots": tuple(dict.fromkeys(plan.labels)),
            **dict(plan.variant.options),
        }
        for plan in (before, after)
    )
    said = [
        f"{name.replace('_', ' ')} {as_typed(old.get(name)) or 'usual'} → {as_typed(new[name]) or 'usual'}"
        for name in new
        if new[name] != old.get(name)
    ]
    if before.variant.definition is not after.variant.definition:
        said.insert(0, f"another definition of the rules ({after.variant.definition.title})")
    return "; ".join(said + deck_changes(before.variant.deck, after.variant.deck)) or "none to rules or cards"


def deck_changes(stock: Deck, deck: Deck) -> list[str]:
    """How a deck differs from the stock one, in a few phrases."""
    said = [f"no {card.name}" for card in stock if card.name not in deck]
    for card in deck:
        if (old := stock.by_name.get(card.name)) is None:
            said.append(f"new: {card.name} ×{card.count}")
        elif old != card:
            before = old.model_dump()
            cells = [
                f"{column} {as_typed(before.get(column))[:30] or 'none'} → {as_typed(value)[:30] or 'none'}"
                for column, value in card.model_dump().items()
                if value != before.get(column) and column != "source"
            ]
            said.append(f"{card.name} {', '.join(cells) or 'has another source'}")
    more = len(said) - MOST_CHANGES
    return said[:MOST_CHANGES] + ([f"{more} more"] if more > 0 else [])
