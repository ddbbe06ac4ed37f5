"""What a seat may know of the table."""

from typing import Any, NamedTuple

from petlab.engine import Eye, Face, View
from petlab.games.petz.actions import arrivals
from petlab.games.petz.cards import COLOURS
from petlab.games.petz.market import blocked
from petlab.games.petz.needs import Home
from petlab.games.petz.position import PlotPosition, ShopPosition
from petlab.games.petz.state import CagePlot, Group, Pet, Petz, Shop


class PetSeen(NamedTuple):
    name: str
    size: int
    diet: str
    slots: tuple[str, ...]  # the colour of each need card that it takes
    suffering: int = 0
    mutations: int = 0
    accessories: tuple[str, ...] = ()
    bored: int = 0  # play needs that are open just now


class PlotSeen(NamedTuple):
    cage: str | None
    addon: str | None
    tune: str
    bare: Home  # the cage alone
    home: Home  # with its addon and this round's boosts
    manure: int
    pet: PetSeen | None
    cards: tuple[Face, ...]


class ShopSeen(NamedTuple):
    reputation: float
    gold: int
    imps: int
    busy: int
    hospital: int
    platform: int
    waiting: int
    arrivals: int  # of those waiting, how many could come now
    bodyguard: bool
    groups: tuple[Group, ...]
    vegetables: tuple[int, ...]  # by chamber, the freshest first
    meat: tuple[int, ...]
    boxed: int
    plots: tuple[PlotSeen, ...]
    hand: tuple[Face, ...]
    potions: tuple[str, ...]
    artifacts: tuple[str, ...]
    crates: tuple[str, ...]
    strays: tuple[PetSeen, ...]
    playing: tuple[tuple[int, int], ...]
    permission: int
    judging: bool
    score: float | None
    finals: tuple[float, ...]


class Board(NamedTuple):
    seats: tuple[ShopSeen, ...]
    rounds: int
    phase: str
    step: str
    starter: int
    exhibition: str | None  # this round's
    customers: tuple[str, ...]  # this round's
    rows: dict[str, tuple[str | None, ...]]  # exhibitions, customers and facilities; None if unknown
    face_up: dict[str, int]  # how many of each row everyone sees
    stalls: dict[str, tuple[str | None, ...]]
    guard_for_hire: bool
    stands: dict[str, tuple[int, int, int]]
    blocked: tuple[str, ...]
    visitors: dict[str, tuple[int, Group]]
    potions: int
    decks: dict[str, int]  # cards left in each need deck
    discards: dict[str, tuple[str, ...]]


def _names(tiles: Any) -> tuple[Any, ...]:
    return tuple([tile and tile.name for tile in tiles]) if tiles else ()


def _pet(pet: Pet) -> PetSeen:
    worn = _names(pet.accessories) if pet.accessories else ()
    return PetSeen(pet.name, pet.size, pet.diet, pet.slots(), pet.suffering, pet.mutations, worn, pet.bored)


def _plot(plot: CagePlot, eye: Eye) -> PlotSeen:
    cage, addon = plot.cage.name if plot.cage else None, plot.addon.name if plot.addon else None
    pet, cards = _pet(plot.pet) if plot.pet else None, eye.faces(plot.cards) if plot.cards else ()
    return PlotSeen(cage, addon, plot.tune, plot.bare, plot.home, plot.manure, pet, cards)


def shop_seen(state: Petz, shop: Shop, eye: Eye) -> ShopSeen:
    return ShopSeen(
        shop.reputation,
        shop.gold,
        shop.imps,
        shop.busy,
        shop.hospital,
        shop.platform,
        shop.waiting,
        arrivals(state, shop),
        shop.bodyguard,
        shop.groups,
        tuple(shop.food["vegetables"]),
        tuple(shop.food["meat"]),
        shop.boxed,
        tuple([_plot(plot, eye) for plot in shop.plots]),
        eye.faces(shop.hand),
        eye.names(shop.potions),
        _names(shop.artifacts),
        _names(shop.crates),
        tuple(map(_pet, shop.strays)),
        shop.playing,
        shop.permission,
        shop.judging,
        shop.score,
        shop.finals,
    )


def board(state: Petz, eye: Eye) -> Board:
    rows = {
        kind: (*eye.names(known), *[face.name for face in eye.faces(state.coming[kind])])
        for kind, known in state.known.items()
    }
    exhibition = state.exhibition()
    return Board(
        tuple([shop_seen(state, shop, eye) for shop in state.shops]),
        state.rounds,
        state.phase,
        state.step,
        state.starter,
        exhibition.name if exhibition else None,
        _names(state.customers()),
        rows,
        {kind: len(known) for kind, known in state.known.items()},
        {stall: _names(tiles) for stall, tiles in state.stalls.items()},
        state.guard_for_hire,
        state.stands.copy(),
        blocked(state),
        state.visitors.copy(),
        len(state.potions),
        {colour: len(state.piles[colour]) for colour in COLOURS},
        {colour: eye.names(state.discards[colour]) for colour in COLOURS},
    )


def shop_position(shop: ShopSeen) -> ShopPosition:
    """A shop as a scenario would describe it, with the cards that the viewer knows."""
    plots = []
    for plot in shop.plots:
        parts: dict[str, Any] = {"cage": plot.cage or "", "addon": plot.addon or "", "manure": plot.manure}
        if plot.cage:
            parts |= {"strength": plot.bare.strength, "antimagic": plot.bare.antimagic}
        if pet := plot.pet:
            parts |= {"pet": pet.name, "size": pet.size, "diet": pet.diet, "accessories": pet.accessories}
            parts |= {"suffering": pet.suffering, "mutations": pet.mutations}
            parts["assigned"] = [face.name for face in plot.cards if face.name]
        plots.append(PlotPosition.model_validate(parts | {"tune": plot.tune}))
    same = (
        "reputation",
        "gold",
        "imps",
        "hospital",
        "platform",
        "waiting",
        "bodyguard",
        "judging",
        "permission",
    )
    return ShopPosition.model_validate(
        {name: getattr(shop, name) for name in (*same, "vegetables", "meat", "boxed", "artifacts")}
        | {
            "plots": plots,
            "hand": [face.name for face in shop.hand if face.name],
            "potions": len(shop.potions),
        }
    )


def summary(view: View) -> list[str]:
    lines = []
    for shop in view.board.seats:
        pets = [
            f"{pet.name} (suffering {pet.suffering}, mutations {pet.mutations}, manure {plot.manure})"
            for plot in shop.plots
            if (pet := plot.pet)
        ]
        food = sum(shop.vegetables) + sum(shop.meat) + shop.boxed
        stores = f"{shop.reputation:g} VP, {shop.gold} gold, {food} food, {shop.hospital} in hospital"
        lines.append(f"{', '.join(pets) or 'no pets'}; {stores}")
    return lines
