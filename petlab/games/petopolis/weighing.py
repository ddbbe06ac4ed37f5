"""What the bot knows of the cards before any game, whether they are written in keywords or sentences."""

from typing import Any, NamedTuple

from petlab.abilities import Guess
from petlab.abilities.common import A_RIVAL, ANYONE, DO_NOTHING, EACH_RIVAL, THEY, YOU
from petlab.engine import View, per_variant
from petlab.engine.variant import Variant
from petlab.games.petopolis.abilities import ATTACKS, COVERED, PetPower
from petlab.games.petopolis.state import Petopolis
from petlab.games.petopolis.words import ATTACK_TRIGGERS, DRAW, GAIN, NAP, PAY, TOP_UP

# What a card adds to its owner's log-odds of winning.
EVENT_ODDS = {
    "take card": 0.25,
    "gain stones": 0.19,
    "return": 0.15,
    "trash": 0.17,
    "steal": 0.15,
    "draw": 0.07,
}
SKILL_ODDS = {"take card": 0.26, "draw": 0.17}
TRIGGER_ODDS = {ATTACK_TRIGGERS["any"]: 0.32, ATTACK_TRIGGERS["hand"]: 0.19, ATTACK_TRIGGERS["steal"]: 0.1}
# Those were fitted to the stock cards. Any other is judged by its words, at this rate.
POINTS_IN_ODDS = 40
ROUNDS_IN_PLAY = 4

BENEFITS = {DRAW: "draw", GAIN: "gain stones", TOP_UP: "top up stones", DO_NOTHING: "nothing"}
_TARGETS = {YOU: "you", ANYONE: "anyone", EACH_RIVAL: "each rival", A_RIVAL: "rival", THEY: "rival"}
_COSTS = {PAY: "stone", NAP: "nap"}


class Tool:
    """One effect of an ability, in the few terms that the bot plans with."""

    def __init__(self, power: PetPower, values: dict[str, Any], effect: str = "") -> None:
        cost = power.ability.cost
        self.name, self.power = power.name, power
        self.effect: str = values.get("attack", "block" if "guards" in values else effect)
        self.target = _TARGETS.get(values["who"].word, "") if "who" in values else "you"
        self.amount: int = 9 if values.get("every") else values.get("n", 1)
        self.only: str = values.get("sort", values.get("guards", ""))
        self.cost = _COSTS.get(cost.word, "other") if cost else ""
        # Whether it is all that the ability does, and the bot's rules of thumb cover it.
        self.is_plain = bool(
            power.sole_effect
            and self.effect
            and self.target in (("you",) if effect else _TARGETS.values())
            and self.only in ("", "ordinary", "mythical")
            and (cost is None or (self.cost != "other" and cost.values.get("n", 1) == 1))
            and (power.ability.trigger is None or power.answers)
            and self.amount <= (3 if effect else 2)
            and not power.ability.limit
        )

    def answers(self, attack: str) -> bool:
        return attack in self.power.answers

    def covers(self, back: str) -> bool:
        return back in COVERED[self.only]


class Facts(NamedTuple):
    tools: dict[str, Tool]  # of each card with steps: its block, else its first attack or first effect
    odds: dict[str, float]  # of each pet but the mythicals, beyond being one
    mythical_odds: dict[str, float]  # of those with abilities
    event_odds: dict[str, float]
    defenders: dict[str, frozenset[str]]  # by attack: the pets that answer it
    answers: frozenset[str]  # the events that could reach a mythical
    blockers: frozenset[str]


@per_variant
def facts_of(variant: Variant) -> Facts:
    powers: dict[str, PetPower] = variant.abilities.by_name
    tools = {name: main_tool(power) for name, power in powers.items() if power.ability.steps}
    empty_table = Petopolis(variant, 0, variant.wording, None)
    empty_table.set_up()
    view = View(empty_table, None)
    odds: dict[str, dict[str, float]] = {"pet": {}, "mythical": {}, "event": {}}
    for name, power in powers.items():
        back = variant.deck.by_name[name].back
        odds[back][name] = _odds(power, tools.get(name), back, view)
    return Facts(
        tools,
        odds["pet"],
        odds["mythical"],
        odds["event"],
        {attack: frozenset(name for name in tools if tools[name].answers(attack)) for attack in ATTACKS},
        frozenset(name for name in odds["event"] if _is_answer(tools[name])),
        frozenset(name for name, tool in tools.items() if tool.effect == "block"),
    )


def main_tool(power: PetPower) -> Tool:
    main = min(
        power.ability.effects, key=lambda one: ("guards" not in one.values, "attack" not in one.values)
    )
    return Tool(power, main.values, BENEFITS.get(main.word, ""))


def _is_answer(tool: Tool) -> bool:
    reaches = tool.effect in ("trash", "steal", "return", "take card") and tool.covers("mythical")
    return reaches and tool.target != "you"


def _odds(power: PetPower, tool: Tool | None, back: str, view: View) -> float:
    if tool is None or not tool.is_plain:
        guess = Guess(view, 0, power)
        points = guess.lasting(2 if back == "event" else ROUNDS_IN_PLAY)
        # A passive that harms cannot be declined, and outweighs being a pet.
        return max(points / 8, -1.5) if points < 0 else min(points / POINTS_IN_ODDS, 0.8)
    if back == "event":
        return EVENT_ODDS.get(tool.effect, 0) if tool.only != "ordinary" else 0
    if trigger := power.ability.trigger:
        return TRIGGER_ODDS.get(trigger.word, 0.02) + 0.15 * (tool.effect == "block")
    return SKILL_ODDS.get(tool.effect, -0.04)
