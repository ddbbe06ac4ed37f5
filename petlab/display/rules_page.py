"""A game's rules and cards as a page."""

from collections import Counter

from petlab.display.templating import render
from petlab.engine.variant import Variant


def rules_page(variant: Variant) -> str:
    changes = variant.options.model_dump(exclude_defaults=True)
    copies = Counter(variant.wording.cards)
    return render("rules.html.j2", variant.definition, deck=variant.deck, copies=copies, changes=changes)
