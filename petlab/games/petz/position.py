"""How a position of Dungeon Petz is described, and how it is put on the table."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final, Literal, NoReturn, get_args

from pydantic import BaseModel, ConfigDict, Field

from petlab.engine import EVERYONE, Part, Position, SetupError, Zone
from petlab.engine.words import listed
from petlab.games.petz import market
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.cards import COLOURS, MAX_SIZE, NEEDS, Diet, is_printed
from petlab.games.petz.housing import MAX_ACCESSORIES
from petlab.games.petz.needs import FATAL_MUTATIONS, count_needs, fatal_suffering
from petlab.games.petz.state import TILES, CagePlot, Pet, Petz, Phase, Shop

Names = Annotated[list[str], Field(max_length=60)]
Amount = Annotated[int, Field(ge=0, le=99)]
Imps = Annotated[int, Field(ge=0, le=12)]
PHASES: Final[tuple[Phase, ...]] = get_args(Phase)
# The stall of each part of a market.
STALLS: Final = {
    "cages": "cage",
    "addons": "addon",
    "accessories": "accessory",
    "artifacts": "artifacts",
    "young_pets": "young",
    "older_pets": "older",
    "black_market": "black market",
}
RARE: Final = Part(rare=True)
USUAL: Final = Part(unset="usual")
FROM_TILE: Final = Part(rare=True, unset="as printed")
CHAMBERS: Final = ("fresh", "1 round old", "2 rounds old", "3 rounds old")


def _holding(*backs: str, **more: Any) -> Part:
    return Part(holds=lambda card: card.back in backs, **more)


def _larder(food: int) -> Part:
    return Part(each=lambda options: CHAMBERS[: int(options.shelf_life.split("/")[food])])


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PlotPosition(_Part):
    """One plot. A pet with no `cage` gets one like the printed cage; the last fields overrule the tiles."""

    pet: Annotated[str, _holding("pet")] = ""
    size: int = Field(default=2, ge=2, le=MAX_SIZE)
    suffering: Amount = 0
    mutations: Amount = 0
    accessories: Annotated[Names, _holding("accessory", rare=True)] = []
    assigned: Annotated[Names, _holding(*COLOURS, "potion"), Field(title="Needs on it")] = []
    cage: Annotated[str, _holding("cage")] = ""
    addon: Annotated[str, _holding("addon")] = ""
    tune: Annotated[Literal["strength", "antimagic", "toys"], RARE, Field(title="Addon tuned to")] = (
        "strength"
    )
    manure: Amount = 0
    diet: Annotated[Diet | None, FROM_TILE] = None
    strength: Annotated[Amount | None, FROM_TILE] = None
    antimagic: Annotated[Amount | None, FROM_TILE] = None


class ShopPosition(_Part):
    """One player's shop. What is left out is as in a new game, and a hand left out is dealt."""

    plots: Annotated[
        list[PlotPosition] | None, Part(unset="As in a new game: one cage, with 1 manure in it.")
    ] = Field(default=None, max_length=4, title="Plot")
    hand: Annotated[Names | None, _holding(*COLOURS, "potion", unset="dealt at random")] = None
    potions: Amount = 0
    artifacts: Annotated[Names, _holding("artifact", rare=True)] = []
    boxed: Annotated[Amount | None, Part(rare=True, unset="full"), Field(title="Food in the Magic Box")] = (
        None
    )
    bought: Annotated[
        Names, _holding("pet", "cage", "addon", "accessory", rare=True), Field(title="Bought, not yet placed")
    ] = []
    bought_older: Annotated[Names, _holding("pet", rare=True), Field(title="Older pets, not yet placed")] = []
    vegetables: Annotated[Amount | list[Amount], _larder(0)] = (
        0  # fresh, or by chamber with the freshest first
    )
    meat: Annotated[Amount | list[Amount], _larder(1)] = 0
    imps: Annotated[Imps | None, USUAL, Field(title="Free imps")] = None
    hospital: Annotated[Imps, RARE, Field(title="Imps in hospital")] = 0
    platform: Annotated[Imps, RARE, Field(title="Imps on the platform")] = 0
    waiting: Annotated[int | None, Part(rare=True, unset="usual")] = Field(
        default=None, ge=0, le=5, title="Imps yet to immigrate"
    )
    gold: Annotated[int | None, USUAL] = Field(default=None, ge=0, le=999)
    reputation: float = Field(default=0, ge=-999, le=999, title="VP")
    bodyguard: Annotated[bool, RARE] = False
    judging: Annotated[bool, RARE, Field(title="Has a judge")] = False
    permission: Annotated[int, RARE] = Field(default=0, ge=0, le=6, title="Facilities to choose from")


class MarketPosition(_Part):
    """What is for sale."""

    cages: Annotated[list[str], _holding("cage")] = Field(default=[], max_length=3)
    addons: Annotated[list[str], _holding("addon")] = Field(default=[], max_length=2)
    accessories: Annotated[list[str], _holding("accessory")] = Field(default=[], max_length=3)
    artifacts: Annotated[list[str], _holding("artifact")] = Field(default=[], max_length=2)
    young_pets: Annotated[list[str], _holding("pet")] = Field(default=[], max_length=3)
    older_pets: Annotated[list[str], _holding("pet")] = Field(default=[], max_length=3)
    black_market: Annotated[list[str], _holding(*market.BLACK_MARKET)] = Field(default=[], max_length=7)


class PetzPosition(Position):
    """A table as a stage of a round is about to begin."""

    shops: list[ShopPosition] = Field(default=[], max_length=4, description="Each seat's shop.")
    round: int = Field(default=1, ge=1, le=7, description="The round.")
    phase: Phase = Field(
        default="needs",
        title="Stage",
        description="The stage: at needs the cards are yet to be drawn, at assign they are in hand, "
        "and from evaluation to business they lie on the pets.",
    )
    exhibition: Annotated[str, _holding("exhibition")] = Field(
        default="", description="This round's exhibition, from round 2."
    )
    customers: Annotated[Names, _holding("customer")] = Field(
        default=[], description="This round's customers, from round 3."
    )
    later_exhibitions: Annotated[Names, _holding("exhibition", rare=True)] = Field(
        default=[], description="The exhibitions of the rounds to come."
    )
    later_customers: Annotated[Names, _holding("customer", rare=True)] = Field(
        default=[], description="The customers of the rounds to come."
    )
    facilities: Annotated[Names, _holding("facility", rare=True)] = Field(
        default=[], description="The first facilities of the row."
    )
    market: Annotated[MarketPosition | None, Part(rare=True, unset="Stocked at random.")] = Field(
        default=None, description="What is for sale. Left out, it is stocked at random."
    )
    top: Annotated[Names, _holding(*TILES, *COLOURS, rare=True)] = Field(
        default=[],
        title="Top of the piles",
        description="The next cards and tiles of their piles, the first one first.",
    )

    def seats(self) -> int:
        return len(self.shops)


def _refuse(state: Petz, rule: str, why: str) -> NoReturn:
    raise SetupError(f"{why} Rule: {state.variant.definition.rulebook[rule].text}")


def _row(state: Petz, name: str, *backs: str) -> Any:
    row = state.variant.deck[name]
    if row.back not in backs:
        wanted = "need card" if backs[0] in COLOURS else listed(backs, "or")
        raise SetupError(f"{row.name} is no {wanted}.")
    return row


def _fetch(state: Petz, name: str, target: Zone, *backs: str) -> Any:
    row = _row(state, name, *backs)
    if not is_printed(row):
        spare = state.spares[row.colour] if getattr(row, "spare", False) else None
        state.place(row.name, state.piles.get(row.back, state.potions) if spare is None else spare, target)
    return row


def _fetch_pet(state: Petz, shop: Shop, name: str, size: int) -> Pet:
    row = _fetch(state, name, shop.tiles, "pet")
    return Pet(row, size, shop.tiles[-1])


def arrange(state: Petz, position: PetzPosition) -> None:
    if position.round > state.rounds:
        _refuse(state, "length", f"This game has {state.rounds} rounds, not {position.round}.")
    for pile in state.piles.values():
        state.shuffle(pile)
    state.phase, state.turn = position.phase, position.round
    state.neutral_steps = max(position.round - 1 - (position.phase == "setup"), 0)
    described = [*position.shops, *[ShopPosition()] * (state.players - len(position.shops))]
    for shop, shop_position in zip(state.shops, described, strict=True):
        furnish(state, shop, shop_position)
        _check_shop(state, shop)
    if sum(shop.bodyguard for shop in state.shops) > state.options.dark_alleys:
        _refuse(state, "bodyguard", "The game has too few Bodyguards for this.")

    aside = Zone.pile("aside")
    for name in position.top:
        _fetch(state, name, aside, *state.piles)
    stalls = _fetch_stock(state, position.market) if position.market else None
    _lay_rows(state, position)
    if stalls:
        _fill_stalls(state, stalls)
    if position.phase != "setup":
        market.stock_food(state)
        if not stalls:
            market.stock_stalls(state, opening=True)
    for shop, shop_position in zip(state.shops, described, strict=True):
        if shop_position.hand is None:
            drawn = [colour for _, pet in shop.occupied() for colour in pet.slots()] * (
                state.phase == "assign"
            )
            state.draw_needs(shop.seat, (*COLOURS, *drawn, *shop.owed), rule="start", cause=None)
        _check_hand(state, shop)
    while aside:
        state.draw(aside, state.piles[state.variant.backs[aside[-1]]])
    state.turn -= position.phase == "setup"


def _fetch_stock(state: Petz, position: MarketPosition) -> dict[str, list[Any]]:
    backs = {
        "artifacts": ["artifact"],
        "young": ["pet"],
        "older": ["pet"],
        "black market": [*market.BLACK_MARKET],
    }
    return {
        stall: [
            _fetch(state, name, state.market, *backs.get(stall, [stall])) for name in getattr(position, part)
        ]
        for part, stall in STALLS.items()
    }


def _fill_stalls(state: Petz, stock: dict[str, list[Any]]) -> None:
    for tile in state.stalls["black market"]:  # it was dealt with the rows
        state.hand_on(tile, state.market, state.piles[tile.back])
    for stall, tiles in stock.items():
        state.stalls[stall] = [*[None] * (state.stalls[stall].count(None) - len(tiles)), *tiles]
    state.opened = True


def _lay_rows(state: Petz, position: PetzPosition) -> None:
    number = position.round
    if position.exhibition and number < 2:
        _refuse(state, "exhibition", "Round 1 has no exhibition.")
    if len(position.customers) > (number > 2) + (number == state.rounds):
        _refuse(state, "reveal", f"Round {number} does not have {len(position.customers)} customers.")
    if len(position.facilities) > market.row_lengths(state)["facility"]:
        _refuse(state, "facility-row", "That is too many facilities.")
    named = (
        ("exhibition", number - 2, [position.exhibition] if position.exhibition else []),
        ("exhibition", number - 1, position.later_exhibitions),
        ("customer", number - 3, position.customers),
        ("customer", max(number - 2 + (number == state.rounds), 0), position.later_customers),
        ("facility", 0, position.facilities),
    )
    asides = [Zone.pile("aside") for _ in named]
    for (kind, start, names), aside in zip(named, asides, strict=True):
        if names and start + len(names) > market.row_lengths(state)[kind]:
            _refuse(state, "reveal", f"The game ends before that many {kind}s have come.")
        for name in names:
            _fetch(state, name, aside, kind)
    for (kind, start, _), aside in zip(named, asides, strict=True):
        pile = state.piles[kind]
        pile[len(pile) - start : len(pile) - start] = reversed(aside)
    market.lay_out(state)
    permitted = max(shop.permission for shop in state.shops)
    if permitted > len(state.coming["facility"]):
        _refuse(state, "permit", f"This game does not have {permitted} facilities.")
    market.turn_up(state, "facility", max(number - (position.phase == "setup"), permitted))
    market.reveal_tiles(state)


def furnish(state: Petz, shop: Shop, position: ShopPosition) -> None:
    """Fill a new shop with what is described, without asking whether play could lead there."""
    family = shop.imps + shop.waiting
    for name in (
        "imps",
        "waiting",
        "gold",
        "hospital",
        "platform",
        "reputation",
        "bodyguard",
        "judging",
        "permission",
    ):
        if (value := getattr(position, name)) is not None:
            setattr(shop, name, value)
    away = shop.hospital + shop.platform
    if position.imps is None:
        shop.imps = max(shop.imps - away, 0)
    if position.waiting is None:
        shop.waiting = max(min(shop.waiting, family - shop.imps - away), 0)
    if shop.imps + away + shop.waiting > family or shop.waiting > state.options.immigrants:
        rule = "start" if state.options.dark_alleys else "base-game"
        _refuse(state, rule, f"A player has {family} imps in all, and this shop has too many.")
    for food, chambers in shop.food.items():
        stock = getattr(position, food)
        stock = [stock] if isinstance(stock, int) else stock
        if len(stock) > len(chambers):
            _refuse(state, "spoil", f"There are only {len(chambers)} chambers for {food}.")
        chambers[: len(stock)] = stock
    shop.keep(tuple([_fetch(state, name, shop.tiles, "artifact") for name in position.artifacts]))
    shop.boxed = shop.powers.get("box", 0) if position.boxed is None else position.boxed
    for name in position.bought:
        tile = _fetch(state, name, shop.tiles, "pet", "cage", "addon", "accessory")
        if tile.back == "pet":
            shop.strays.append(Pet(tile, 2, shop.tiles[-1]))
        else:
            shop.crates += (tile,)
    shop.strays += [_fetch_pet(state, shop, name, 3) for name in position.bought_older]
    for name in position.hand or ():
        _fetch(
            state,
            name,
            shop.potions if _row(state, name, *COLOURS, "potion").back == "potion" else shop.hand,
            *COLOURS,
            "potion",
        )
    if position.potions > len(state.potions):
        _refuse(state, "hospital", f"Only {len(state.potions)} potions are left.")
    for _ in range(position.potions):
        state.draw(state.potions, shop.potions)
    if position.plots is not None:
        shop.plots[0].manure = 0
        for plot, plot_position in zip(shop.plots, position.plots, strict=False):
            _furnish_plot(state, shop, plot, plot_position)


def _furnish_plot(state: Petz, shop: Shop, plot: CagePlot, position: PlotPosition) -> None:
    numbers = position.model_dump(include={"strength", "antimagic"}, exclude_none=True)
    if position.cage or position.pet or numbers or position.manure:
        plot.build(_fetch(state, position.cage or state.printed_cage.name, shop.tiles, "cage"))
    if position.addon:
        plot.addon = _fetch(state, position.addon, shop.tiles, "addon")
    plot.bare, plot.tune, plot.manure = plot.bare._replace(**numbers), position.tune, position.manure
    plot.refit()
    if not position.pet:
        if position.assigned or position.accessories or position.suffering or position.mutations:
            _refuse(state, "house", f"Plot {plot.number} has a pet's cards or tokens, but no pet.")
        return
    pet = plot.pet = _fetch_pet(state, shop, position.pet, position.size)
    pet.diet, pet.suffering, pet.mutations = position.diet or pet.diet, position.suffering, position.mutations
    pet.accessories = tuple([_fetch(state, name, shop.tiles, "accessory") for name in position.accessories])
    rows = [_fetch(state, name, plot.cards, *COLOURS, "potion") for name in position.assigned]
    if state.phase in ("exhibition", "business"):
        state.hand_over(plot.cards, EVERYONE)
        pet.shown, pet.needs = (
            tuple([(row.back, row.need) for row in rows]),
            count_needs(row.need for row in rows),
        )
    else:
        potions = sum(row.need == NEEDS[-1] for row in rows)
        shop.owed += tuple(replaced_colours(pet.slots(), [row.back for row in rows])[:potions])


def _check_shop(state: Petz, shop: Shop) -> None:
    if shop.boxed > shop.powers.get("box", 0):
        _refuse(state, "box", "That much food does not fit in this shop's boxes.")
    unplaced = [pet.name for pet in shop.strays] + [
        tile.name for tile in shop.crates if tile.back != "accessory"
    ]
    if unplaced and PHASES.index(state.phase) > PHASES.index("housing"):
        _refuse(state, "install", f"{unplaced[0]} would have been placed by now.")
    for plot, pet in shop.occupied():
        for rule, why in _faults(state, pet, [state.variant.backs[card] for card in plot.cards]):
            _refuse(state, rule, why)


def _faults(state: Petz, pet: Pet, colours: Sequence[str]) -> Iterator[tuple[str, str]]:
    if pet.suffering >= fatal_suffering(pet.size, state.options):
        yield (
            "lost-suffering",
            f"With {pet.suffering} suffering at size {pet.size}, {pet.name} is lost already.",
        )
    if pet.mutations >= FATAL_MUTATIONS:
        yield "lost-mutation", f"With {pet.mutations} mutations, {pet.name} is lost already."
    if len(pet.accessories) > MAX_ACCESSORIES:
        yield "accessories", f"{pet.name} wears too many accessories."
    slots = pet.slots()
    if state.phase not in ("evaluation", "exhibition", "business"):
        if colours:
            yield "assign", f"{pet.name} cannot have cards yet: start at the evaluation stage."
    elif len(colours) != len(slots) or len(replaced_colours(slots, colours)) != colours.count("potion"):
        yield "assign", f"{pet.name} takes {listed(slots)}, but has {listed(colours)}."


def _check_hand(state: Petz, shop: Shop) -> None:
    bars = [colour for _, pet in shop.occupied() for colour in pet.slots()]
    due = bars if state.phase == "assign" else shop.owed
    if short := replaced_colours(due, [state.variant.backs[card] for card in shop.hand]):
        rule = "draw" if state.phase == "assign" else "potion"
        _refuse(state, rule, f"The hand of {state.wording.seats[shop.seat]} is short of {listed(short)}.")
