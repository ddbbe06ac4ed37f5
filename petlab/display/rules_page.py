"""A game's rules and cards as a page."""

from collections import Counter

from petlab.display.templating import render
from petlab.engine.options import changes_in_words
from petlab.engine.rules import ABILITY_RULES
from petlab.engine.variant import Variant


def rules_page(variant: Variant) -> str:
    house_rules = [str(power.ability) for power in variant.abilities.house] if variant.abilities else []
    has_sentences = house_rules or any(getattr(card, "has_sentence", False) for card in variant.deck)
    rules = [*variant.definition.rules, *(ABILITY_RULES if variant.abilities and has_sentences else ())]
    copies = Counter(variant.wording.cards)
    said = changes_in_words(variant.options, but="house_rules" if house_rules else "")
    shown = {"copies": copies, "changes": said, "house_rules": house_rules, "rules": rules}
    return render("rules.html.j2", variant.definition, deck=variant.deck, **shown)
