"""What the templates need to know that a view does not say in so many words."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from petlab.engine import Face, View
from petlab.games.petz.board import Board, PlotSeen, ShopSeen
from petlab.games.petz.cards import NEEDS
from petlab.games.petz.market import food_offers
from petlab.games.petz.menus.housing import feature_words
from petlab.games.petz.menus.shopping import HIRE_GUARD, PLAIN_ERRANDS, peek, pick
from petlab.games.petz.needs import FATAL_MUTATIONS, GAPS, fatal_suffering, home_of
from petlab.games.petz.position import PHASES
from petlab.games.petz.preview import preview
from petlab.games.petz.score_table import score_table
from petlab.games.petz.scoring import AWARDS, SELLING_SIZE, Entry, match, sale_gold, sale_points
from petlab.games.petz.shopping import sending_order
from petlab.games.petz.state import Gift, Group
from petlab.games.petz.turn import PHASE_NAMES

ICONS: Final = {
    "hunger": "🍴",
    "poop": "💩",
    "play": "🧶",
    "anger": "😡",
    "magic": "✨",
    "disease": "🦠",
    "potion": "🧪",
    "suffering": "💔",
    "mutations": "🧬",
    "manure": "🟤",
    "pets": "🐾",
    "strength": "💪",
    "antimagic": "🧿",
    "grazing": "🌿",
    "absorbing": "🧽",
    "toys": "🧸",
    "meat": "🥩",
    "vegetables": "🥦",
    "gold": "🪙",
    "hospital": "🏥",
    "mutation": "🧬",
    "cards": "🃏",
    "result": "🏁",
    "lost": "💀",
}


class Deal(NamedTuple):
    customer: str
    match: int
    points: int
    platform_points: int
    gold: int


def tracker(table: Board) -> list[tuple[str, bool]]:
    """The six phases by name, and whether each is the current one."""
    begun = [phase for phase in PHASE_NAMES if PHASES.index(phase) <= PHASES.index(table.phase)]
    return [(name, phase == begun[-1] and table.phase != "finals") for phase, name in PHASE_NAMES.items()]


def own_seat(view: View) -> int:
    """Whose shop is "the" shop: the viewer's, or for an onlooker that of whoever acts."""
    if isinstance(view.seat, int):
        return view.seat
    return view.decision.seat if view.decision else view.active


def part_in_play(view: View) -> str:
    """What the phase is about: "market", "show", or the shop of a seat, as "shop-0"."""
    phase, asked = view.board.phase, view.decision
    if phase in ("exhibition", "finals") or (asked and asked.kind == "peek"):
        return "show"
    if phase in ("setup", "shopping"):
        return "market"
    is_watching = not asked and phase in ("housing", "evaluation")
    return f"shop-{view.active if is_watching else own_seat(view)}"


def plot_shares(plots: Sequence[PlotSeen], caged: int, bare: int) -> list[int]:
    """How much room the top row, the bottom row, the left column and the right column get.

    A plot with a pet asks for 5 shares, an empty cage for `caged`, and a plot with no cage for `bare`.
    """
    wants = [5 if plot.pet else caged if plot.cage else bare for plot in plots]
    return [max(wants[one], wants[other]) for one, other in GAPS]


def stall_width(view: View, stall: str) -> int:
    """About how many letters wide a stall must be, for no word of a tile's name to break."""
    names = [name for name in view.board.stalls[stall] if name]
    least = 9 if stall == "cage" else 7  # for the numbers under the name
    return max(sum(max(least, *map(len, name.replace("-", " ").split())) + 2 for name in names), 18)


def queue(view: View) -> list[tuple[int, Group]]:
    """The groups that are yet to be sent, in the order that they will go."""
    table: Board = view.board
    groups = [list(shop.groups) for shop in table.seats]
    sizes = [[group.size for group in own] for own in groups]
    line = sending_order(sizes, view.variant.turn_orders[table.starter])
    # Within a size the turn goes on from whoever sent last, not from the start player.
    last = next(
        (event for event in reversed(view.events) if event.kind in ("groups", "send", "forfeit")), None
    )
    if last and last.seat is not None and last.kind != "groups":
        size, onward = last.data["group"].size, view.variant.turn_orders[(last.seat + 1) % view.players]
        equals = sending_order([[size] * own.count(size) for own in sizes], onward)
        line[: len(equals)] = equals
    if (asked := view.decision) and asked.kind == "send":
        own = groups[asked.seat]
        own.insert(0, own.pop(own.index(asked.about["group"])))
    return [(seat, groups[seat].pop(0)) for seat, _ in line]


def plan_of(view: View, seat: int) -> tuple[Gift, ...] | None:
    """The cards that the viewer has given so far, while that seat is assigning."""
    asked = view.decision
    return tuple(asked.about["plan"]) if asked and asked.seat == seat and "plan" in asked.about else None


def still_held(shop: ShopSeen, plan: tuple[Gift, ...] | None) -> list[Face]:
    held = [*shop.hand, *[Face(name, "potion") for name in shop.potions]]
    for given in plan or ():
        held.remove(next(face for face in held if face.name == given.card))
    return held


def deals(view: View, shop: ShopSeen, index: int) -> list[Deal]:
    """What each of this round's customers would give for the pet in a plot."""
    plot = shop.plots[index]
    if not plot.pet or plot.pet.size < SELLING_SIZE or not plot.cards or view.board.phase != "business":
        return []
    pet, rows = plot.pet, [view.cards[face.name] for face in plot.cards if face.name]
    entry = Entry(tuple([(row.back, row.need) for row in rows]), pet.suffering, pet.mutations)
    gold = sale_gold(view.cards[pet.name], pet.size, pet.mutations, len(pet.accessories))
    matches = {name: match(view.cards[name], entry) for name in view.board.customers}
    return [
        Deal(name, fit, sale_points(fit, False), sale_points(fit, True), gold)
        for name, fit in matches.items()
    ]


HELPERS: Final[dict[str, Any]] = {
    **{helper.__name__: helper for helper in (tracker, queue, plan_of, still_held, deals, preview)},
    **{helper.__name__: helper for helper in (own_seat, part_in_play, plot_shares, stall_width, score_table)},
    **{
        helper.__name__: helper
        for helper in (pick, peek, feature_words, food_offers, home_of, fatal_suffering)
    },
    "ICONS": ICONS,
    "NEEDS": NEEDS,
    "GAPS": GAPS,
    "FATAL_MUTATIONS": FATAL_MUTATIONS,
    "AWARDS": AWARDS,
    "PLAIN_ERRANDS": PLAIN_ERRANDS,
    "HIRE_GUARD": HIRE_GUARD,
}
