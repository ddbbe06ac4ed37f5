"""What the lab's templates draw: the shop at one step, and its running totals."""

from pathlib import Path
from typing import Any, Final, NamedTuple

from petlab.display.templating import render, with_styles
from petlab.engine import Eye, Rule
from petlab.engine.events import Event
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.board import PlotSeen, ShopSeen, shop_seen
from petlab.games.petz.cards import COLOURS, NeedCard
from petlab.games.petz.lab.keeper import twin_of
from petlab.games.petz.lab.shops import LabShop
from petlab.games.petz.lab.story import STEP_NAMES, Fate, Flow, Story

BOARD: Final = "games/petz/lab/board.html.j2"
STYLES: Final = Path(__file__).parent
LAST_STEP: Final = len(STEP_NAMES) - 1
# The rules that stand beside a step even if none of its events cites them. The rest share its name.
_RULES: Final = {"cards": "evaluate", "result": "lost-suffering"}


class Bar(NamedTuple):
    """A colour bar, its card, and where that card has led by now."""

    colour: str
    card: NeedCard | None
    place: int  # of the card in its pet's list
    flow: Flow | None


class PlotDrawn(NamedTuple):
    seen: PlotSeen  # with its pet, even if lost
    before: PlotSeen  # a step earlier
    bars: list[Bar]
    is_lost: bool
    fate: Fate | None


class Total(NamedTuple):
    label: str
    icon: str
    counts: list[int]  # after each step


def _seen(shop: LabShop, story: Story | None, step: int) -> ShopSeen:
    whole = twin_of(story.steps[step].shop if story else shop.table.shops[0])
    for index, pet in story.steps[step].pets.items() if story else ():
        whole.plots[index].pet = pet
    return shop_seen(shop.table, whole, Eye(shop.table, "all"))


def _bars(shop: LabShop, index: int, slots: tuple[str, ...], flows: list[Flow]) -> list[Bar]:
    cards = [shop.card(name) for name in shop.assigned[index]]
    open_bars = replaced_colours(slots, [card.back for card in cards])
    bars = [
        Bar(card.colour or open_bars.pop(0), card, place, flows[place] if flows else None)
        for place, card in enumerate(cards)
    ]
    bars += [Bar(colour, None, -1, None) for colour in open_bars]
    return sorted(bars, key=lambda bar: list[str](COLOURS).index(bar.colour))


def board_names(shop: LabShop, story: Story | None, step: int) -> dict[str, Any]:
    """The names that `BOARD` needs."""
    now, before = _seen(shop, story, step), _seen(shop, story, max(step - 1, 0))
    plots = []
    for index, plot in enumerate(now.plots):
        flows = [flow for flow in story.flows if flow.plot == index + 1] if story else []
        is_lost = bool(story and plot.pet and not story.steps[step].shop.plots[index].pet)
        bars = _bars(shop, index, plot.pet.slots if plot.pet else (), flows)
        plots.append(
            PlotDrawn(plot, before.plots[index], bars, is_lost, story.fates.get(index + 1) if story else None)
        )
    return {
        "shop": shop,
        "story": story,
        "rows": shop.variant.deck.by_name,
        "plots": plots,
        "now": now,
        "before": before,
        "step": step if story else 0,
        "rules": rules_of(story, step) if story else [],
        "STEP_NAMES": STEP_NAMES,
        "reasons": _reasons(story, step) if story else {},
    }


def _reasons(story: Story, step: int) -> dict[int, list[Event]]:
    """By plot, what befell its pet at this step; at the last, all that did it harm."""
    if step == LAST_STEP:
        events = [event for event in story.events if event.kind not in ("need", "met", "manure")]
    else:
        events = [event for event in story.steps[step].events if event.kind != "need"]
    reasons: dict[int, list[Event]] = {}
    plot = 0
    for event in events:
        plot = event.fields.get("plot", plot if event.kind == "penalty" else 0)  # which follows its loss
        reasons.setdefault(plot, []).append(event)
    return reasons


def rules_of(story: Story, step: int) -> list[Rule]:
    name, rulebook = STEP_NAMES[step], story.shop.variant.definition.rulebook
    cited = [_RULES.get(name, name), *[event.rule for event in story.steps[step].events]]
    return [rulebook[rule] for rule in dict.fromkeys(cited)]


def totals(story: Story) -> list[Total]:
    """Each count that changes in the seven steps."""
    shops = [_seen(story.shop, story, step) for step in range(LAST_STEP)]
    rows = []
    for plot, pet in story.shop.pets:
        plots = [shop.plots[plot.index] for shop in shops]
        pets = [plot.pet for plot in plots if plot.pet]
        rows += [
            Total(f"{pet.name}: suffering", "suffering", [pet.suffering for pet in pets]),
            Total(f"{pet.name}: manure", "manure", [plot.manure for plot in plots]),
            Total(f"{pet.name}: mutations", "mutations", [pet.mutations for pet in pets]),
        ]
    rows += [
        Total("Meat", "meat", [sum(shop.meat) for shop in shops]),
        Total("Vegetables", "vegetables", [sum(shop.vegetables) for shop in shops]),
        Total("Free imps", "imp", [shop.imps for shop in shops]),
        Total("In hospital", "hospital", [shop.hospital for shop in shops]),
    ]
    return [row for row in rows if len(set(row.counts)) > 1]


def picture(shop: LabShop, story: Story | None = None) -> str:
    """How a shop, or the end of its story, draws itself in a notebook."""
    definition = shop.variant.definition
    names = board_names(shop, story, LAST_STEP)
    return with_styles(
        render(BOARD, definition, live=False, shared=False, picked=None, **names), definition, STYLES
    )
