"""A game's rules and cards as a page."""

from collections import Counter

from pydantic.fields import FieldInfo

from petlab.display.templating import render
from petlab.engine.rules import ABILITY_RULES
from petlab.engine.variant import Variant
from petlab.engine.words import as_typed


def _in_words(name: str, field: FieldInfo, value: object) -> str:
    """An option as a player would say it, such as "Special edition: on"."""
    words = ("on" if value else "off") if isinstance(value, bool) else as_typed(value).replace("_", " ")
    return f"{field.title or name.replace('_', ' ').capitalize()}: {words or 'none'}"


def rules_page(variant: Variant) -> str:
    changes = variant.options.model_dump(exclude_defaults=True)
    house_rules = [str(power.ability) for power in variant.abilities.house] if variant.abilities else []
    if house_rules:
        del changes["house_rules"]
    has_sentences = house_rules or any(getattr(card, "ability", "") for card in variant.deck)
    rules = [*variant.definition.rules, *(ABILITY_RULES if variant.abilities and has_sentences else ())]
    copies = Counter(variant.wording.cards)
    fields = type(variant.options).model_fields
    said = [_in_words(name, fields[name], value) for name, value in changes.items()]
    shown = {"copies": copies, "changes": said, "house_rules": house_rules, "rules": rules}
    return render("rules.html.j2", variant.definition, deck=variant.deck, **shown)
