"""The need lab's side: what each tab shows of a shop. Slow answers are worked out once."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeVar

from petlab.engine import Move
from petlab.engine.words import listed
from petlab.games.petz import lab
from petlab.games.petz.cards import COLOURS
from petlab.games.petz.housing import MAX_ACCESSORIES
from petlab.games.petz.lab.advice import PRESETS, Rescue, under
from petlab.games.petz.lab.chances import ShopRisk
from petlab.games.petz.lab.drawing import rules_of, totals
from petlab.games.petz.lab.figures import Figure, heat_data, percent, sankey_data
from petlab.games.petz.lab.planning import Plans
from petlab.games.petz.lab.story import RESULTS, Story

TABS: Final = {
    "steps": ("Steps", "👣"),
    "flow": ("Flow", "🌊"),
    "odds": ("Odds", "🎲"),
    "best": ("Best", "🏆"),
    "rescue": ("Rescue", "🛟"),
    "presets": ("Presets", "⚖️"),
    "build": ("Build", "🛠️"),
}
GOALS: Final = ("safety", "exhibition", "customer")
_RESULT_WORDS: Final = ("All met", "Suffers", "Manure", "Mutates", "Imp hurt", "Lost")
# The picture beside each kind of event.
_MARKS: Final = {kind: kind for kind in RESULTS} | {
    "illness": "disease",
    "escape": "anger",
    "penalty": "lost",
}

Tab = tuple[dict[str, Any], Figure | None]  # names for the template, and a figure
Answer = TypeVar("Answer")


@dataclass
class TabChoices:
    """What the visitor has chosen to look at."""

    tab: str = "steps"
    step: int = 0
    focus: int = 1  # a plot
    goal: str = "safety"  # of the best assignments
    mapped: tuple[str, str] = ("blind", "lost")  # in the heat map


class Tabs:
    def __init__(self, shop: lab.LabShop, aim: str = "safety", choices: Sequence[Move | str] = ()) -> None:
        self.shop, self.aim, self.choices = shop, aim, choices
        self.story: Story | None = lab.resolve(shop, aim, choices) if shop.is_assigned else None
        self.risk: ShopRisk | None = None
        self._known: dict[tuple[object, ...], Any] = {}

    def _once(self, work: Callable[..., Answer], *about: object) -> Answer:
        if (key := (work, *about)) not in self._known:
            self._known[key] = work(self.shop, *about)
        answer: Answer = self._known[key]
        return answer

    def _unassigned(self) -> Tab:
        if not self.shop.drawn:
            return {"words": "Draw the need cards first: one for each colour bar."}, None
        return {
            "words": "Give a card to every open bar first: click a card in your hand, then a lit bar."
        }, None

    def _of_kind(self, kind: str) -> dict[str, Any]:
        return {row.name: row for row in self.shop.variant.cards if row.back == kind}

    def pet_in_focus(self, settings: TabChoices) -> int:
        numbers = [plot.number for plot, _ in self.shop.pets]
        return settings.focus if settings.focus in numbers else numbers[0]

    def plans(self, settings: TabChoices) -> Plans:
        return self._once(lab.best_assignments, settings.goal)

    def rescues(self, settings: TabChoices) -> tuple[dict[int, str], int, list[Rescue]]:
        """The doomed pets by plot, the one in focus, and what saves it."""
        story = self.story or lab.resolve(self.shop)  # which says what bar is open
        doomed = {number: fate.pet for number, fate in story.fates.items() if fate.lost}
        focus = settings.focus if settings.focus in doomed else min(doomed, default=0)
        return doomed, focus, self._once(self._rescues, focus) if doomed else []

    def _rescues(self, shop: lab.LabShop, plot: int) -> list[Rescue]:
        return lab.rescues(self.story or shop, plot)

    def steps(self, settings: TabChoices) -> Tab:
        if self.story is None:
            return self._unassigned()
        shows = {}
        for plot, _ in self.shop.pets:
            needs = Counter[str](self.shop.card(name).need for name in self.shop.assigned[plot.index])
            shows[plot.number] = listed(
                f"{needs[step.name]} {step.name}" for step in self.story.steps if step.name in needs
            )
        return {
            "step": settings.step,
            "rules": rules_of(self.story, settings.step),
            "totals": totals(self.story),
            "shows": shows,
            "marks": _MARKS,
            "chosen": len(self.choices),
            "aim": self.aim,
        }, None

    def flow(self, settings: TabChoices) -> Tab:
        return ({}, sankey_data(self.story)) if self.story else self._unassigned()

    def odds(self, settings: TabChoices) -> Tab:
        focus = self.pet_in_focus(settings)
        if self.shop.unforeseeable:
            return {"found": None, "risk": self.risk, "percent": percent}, None
        heat = self._once(lab.heat_map, focus)
        return {
            "pets": {plot.number: pet.name for plot, pet in self.shop.pets},
            "focus": focus,
            "found": heat.cells.get(heat.now) or self._once(lab.odds, focus),
            "results": dict(zip(RESULTS, _RESULT_WORDS, strict=True)),
            "mapped": settings.mapped,
            "risk": self.risk,
            "percent": percent,
        }, heat_data(heat, *settings.mapped)

    def best(self, settings: TabChoices) -> Tab:
        if not self.shop.drawn:
            return self._unassigned()
        goal = settings.goal
        can_judge = goal == "safety" or getattr(self.shop, goal)
        return {
            "goal": goal,
            "judge": self.shop.judge(goal) if can_judge else None,
            "judges": ({} if can_judge else {"": "none"}) | {name: name for name in self._of_kind(goal)},
            "plans": self.plans(settings) if can_judge else None,
        }, None

    def rescue(self, settings: TabChoices) -> Tab:
        if self.story is None:
            return self._unassigned()
        return dict(zip(("pets", "focus", "found"), self.rescues(settings), strict=True)), None

    def presets(self, settings: TabChoices) -> Tab:
        if self.story is None:
            return self._unassigned()
        return {
            "verdicts": self._once(lab.compare_presets),
            "overruled": bool(self.choices),
            "risks": self._once(_blind_risks),
            "percent": percent,
        }, None

    def build(self, settings: TabChoices) -> Tab:
        table, stores = self.shop.table, self.shop.table.shops[0]
        lists = {
            colour: {name: name for name in self._of_kind(colour) if not table.row(name).spare}
            for colour in COLOURS
        }
        cages = {table.printed_cage.name: table.printed_cage} | self._of_kind("cage")
        tiles = {
            kind: {"": "none"} | {name: f"{name}: {_about(row)}" for name, row in self._of_kind(kind).items()}
            for kind in ("pet", "addon", "accessory")
        }
        return {
            "plot": stores.plots[settings.focus - 1],
            "places": {
                plot.number: f"{plot.number}. {plot.pet.name if plot.pet else 'empty'}"
                for plot in stores.plots
            },
            "lists": {
                **lists,
                **tiles,
                "cage": {name: f"{name}: {_about(row)}" for name, row in cages.items()},
            },
            "stores": stores,
            "artifacts": list(self._of_kind("artifact").values()),
            "most_accessories": MAX_ACCESSORIES,
        }, None


def _about(row: Any) -> str:
    if row.back == "pet":
        return f"{row.diet}, {row.bars}"
    return str(row.colour if row.back == "accessory" else row.describe().rstrip(".").lower())


def _blind_risks(shop: lab.LabShop) -> dict[str, list[float | None]]:
    """For each pet and preset, the chance that a blind deal loses it."""
    shops = [under(shop, preset) for preset in PRESETS]
    return {
        pet.name: [
            lab.odds(one, plot.number).blind.lost
            if one and one.table.shops[0].plots[plot.index].pet
            else None
            for one in shops
        ]
        for plot, pet in shop.pets
    }
