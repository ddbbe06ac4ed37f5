"""A game's rules and cards as a page."""

from collections import Counter

from petlab.display.templating import render
from petlab.engine.rules import ABILITY_RULES
from petlab.engine.variant import Variant


def rules_page(variant: Variant) -> str:
    changes = variant.options.model_dump(exclude_defaults=True)
    house_rules = [str(power.ability) for power in variant.abilities.house] if variant.abilities else []
    if house_rules:
        del changes["house_rules"]
    has_sentences = house_rules or any(getattr(card, "ability", "") for card in variant.deck)
    rules = [*variant.definition.rules, *(ABILITY_RULES if variant.abilities and has_sentences else ())]
    copies = Counter(variant.wording.cards)
    shown = {"copies": copies, "changes": changes, "house_rules": house_rules, "rules": rules}
    return render("rules.html.j2", variant.definition, deck=variant.deck, **shown)
