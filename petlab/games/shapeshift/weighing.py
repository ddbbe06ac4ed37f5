"""How the bot weighs a sentence: it tries each step out on its picture of the table."""

from random import Random
from typing import Any

from petlab.abilities import Do, Guess, If, Phrase, Power
from petlab.abilities.common import YOU
from petlab.abilities.shape import Run
from petlab.engine import View, per_variant
from petlab.engine.variant import Variant
from petlab.games.shapeshift.cards import ShapeshiftCard
from petlab.games.shapeshift.outlook import Outlook, plans
from petlab.games.shapeshift.using import keyword_of
from petlab.games.shapeshift.words import KEYWORDS, compiled

SENTENCE = "sentence"  # the effect of a stand-in that no keyword describes
ROUNDS_IN_PLAY = 2
MOST_TIMES = 6


def stand_in(name: str, keyword: str, amount: int = 1) -> ShapeshiftCard:
    """An action in the few terms that the bot plans with."""
    cells: dict[str, Any] = {"name": name, "kind": "action", "effect": keyword, "amount": amount}
    return ShapeshiftCard.model_construct(**cells)


@per_variant
def stand_ins(variant: Variant) -> dict[str, Any]:
    """Each card by name. A sentence that says what keywords could is planned with as they would be."""
    cards: dict[str, Any] = dict(zip(variant.names, variant.cards, strict=True))
    for name, card in cards.items():
        if card.ability and not card.slot:
            power = variant.abilities.by_name[name]
            effect = power.sole_effect
            keyword, amount = (keyword_of(effect), effect.values.get("n", 1)) if effect else ("", 1)
            is_stock = keyword in KEYWORDS and amount <= 9 and compiled(keyword, amount) == power.ability
            cards[name] = stand_in(name, keyword if is_stock else SENTENCE, amount)
    return cards


class Foresight(Guess):
    def __init__(self, view: View, seat: int, power: Power, rng: Random) -> None:
        super().__init__(view, seat, power, None if view.active == seat else view.active)
        self.rng = rng

    def played(self, table: Outlook) -> Outlook:
        """The table once the card is played, or is worn."""
        if self.power.ability.is_action:
            return self.used(table)
        return self._shifted(table, self.lasting(ROUNDS_IN_PLAY))

    def used(self, table: Outlook) -> Outlook:
        ability = self.power.ability
        return self.after(table, (Do(ability.cost), *ability.steps) if ability.cost else ability.steps)

    def after(self, table: Outlook, steps: Run) -> Outlook:
        for step in steps:
            if isinstance(step, Do):
                (values, times), done = self.counted(step), table
                for _ in range(min(times, MOST_TIMES)):
                    done = self._doing(done, step.effect, values)
                table = self._best([table, done]) if step.optional else done
            elif isinstance(step, If):
                table = self.after(table, step.then if step.condition(self) else step.otherwise)
            else:
                table = self._best([self.after(table, option) for option in step.options])
        return table

    def _best(self, tables: list[Outlook]) -> Outlook:
        return max(tables, key=lambda table: table.chance(self.seat) or 0)

    def _doing(self, table: Outlook, effect: Phrase, values: dict[str, Any]) -> Outlook:
        card, who = stand_in(self.name, keyword_of(effect) or SENTENCE, values.get("n", 1)), values.get("who")
        if who is None or card.effect == SENTENCE:
            tables = [plan.tables[0] for plan in plans(table, self.seat, card, self.rng)]
            return self._best(tables) if tables else self._shifted(table, self.phrase(effect, values))
        seats, each = who(self)
        if slot := values.get("slot"):
            seats = [seat for seat in seats if slot in table.slots.get(seat, ())]
        unheeded = table.shields if each or who.word is YOU else frozenset()
        table = table._replace(shields=table.shields - unheeded)
        for among in [[seat] for seat in seats] if each else [seats]:
            ways = plans(table, self.seat, card, self.rng)
            click = card.effect == "swap"  # whose first click is your own change
            table = self._best([way.tables[0] for way in ways if way.clicks[click][0] in among] or [table])
        return table._replace(shields=table.shields | unheeded)

    def _shifted(self, table: Outlook, worth: float) -> Outlook:
        """What the picture cannot show counts as room to spare, but neither saves nor sinks a player."""
        if (spare := table.room().get(self.seat)) is None:
            return table
        limit = table.limits[self.seat] + max(min(worth, 9), -0.9 * min(spare, table.limits[self.seat]))
        return table._replace(limits=table.limits | {self.seat: limit})
