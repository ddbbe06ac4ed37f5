"""How a position of Dungeon Petz is described, and how it is put on the table."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final, Literal, NoReturn, get_args

from pydantic import BaseModel, ConfigDict, Field

from petlab.engine import EVERYONE, Position, SetupError, Zone
from petlab.engine.words import listed
from petlab.games.petz import market
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.cards import COLOURS, MAX_SIZE, NEEDS, Diet, is_printed
from petlab.games.petz.housing import MAX_ACCESSORIES
from petlab.games.petz.needs import FATAL_MUTATIONS, count_needs, fatal_suffering
from petlab.games.petz.state import CagePlot, Pet, Petz, Phase, Shop

Names = Annotated[list[str], Field(max_length=60)]
Amount = Annotated[int, Field(ge=0, le=99)]
Imps = Annotated[int, Field(ge=0, le=12)]
PHASES: Final[tuple[Phase, ...]] = get_args(Phase)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PlotPosition(_Part):
    """One plot. A pet with no `cage` gets one like the printed cage; the last fields overrule the tiles."""

    pet: str = ""
    size: int = Field(default=2, ge=2, le=MAX_SIZE)
    suffering: Amount = 0
    mutations: Amount = 0
    accessories: Names = []
    assigned: Names = []
    cage: str = ""
    addon: str = ""
    tune: Literal["strength", "antimagic", "toys"] = "strength"
    manure: Amount = 0
    diet: Diet | None = None
    strength: Amount | None = None
    antimagic: Amount | None = None


class ShopPosition(_Part):
    """One player's shop. What is left out is as in a new game, and a hand left out is dealt."""

    plots: list[PlotPosition] | None = Field(default=None, max_length=4)
    hand: Names | None = None
    potions: Amount = 0
    artifacts: Names = []
    boxed: Amount | None = None  # food in the Magic Box; full unless given
    bought: Names = []  # pets, cages, addons and accessories that are not yet placed
    vegetables: Amount | list[Amount] = 0  # fresh, or by chamber with the freshest first
    meat: Amount | list[Amount] = 0
    imps: Imps | None = None  # available
    hospital: Imps = 0
    platform: Imps = 0
    waiting: int | None = Field(default=None, ge=0, le=5)
    gold: int | None = Field(default=None, ge=0, le=999)
    reputation: float = Field(default=0, ge=-999, le=999)
    bodyguard: bool = False
    judging: bool = False
    permission: int = Field(default=0, ge=0, le=6)


class PetzPosition(Position):
    """A table as a stage of a round is about to begin."""

    shops: list[ShopPosition] = Field(default=[], max_length=4, description="Each seat's shop.")
    round: int = Field(default=1, ge=1, le=7, description="The round.")
    phase: Phase = Field(
        default="needs",
        description="The stage: at needs the cards are yet to be drawn, at assign they are in hand, "
        "and from evaluation to business they lie on the pets.",
    )
    exhibition: str = Field(default="", description="This round's exhibition, from round 2.")
    customers: Names = Field(default=[], description="This round's customers, from round 3.")
    facilities: Names = Field(default=[], description="The first facilities of the row.")
    top: Names = Field(
        default=[], description="The next cards and tiles of their piles, the first one first."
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
    _lay_rows(state, position)
    if position.phase != "setup":
        market.stock_food(state)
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


def _lay_rows(state: Petz, position: PetzPosition) -> None:
    number = position.round
    if position.exhibition and number < 2:
        _refuse(state, "exhibition", "Round 1 has no exhibition.")
    if len(position.customers) > (number > 2) + (number == state.rounds):
        _refuse(state, "reveal", f"Round {number} does not have {len(position.customers)} customers.")
    if len(position.facilities) > market.row_lengths(state)["facility"]:
        _refuse(state, "facility-row", "That is too many facilities.")
    named = {
        "exhibition": (number - 2, [position.exhibition] if position.exhibition else []),
        "customer": (number - 3, position.customers),
        "facility": (0, position.facilities),
    }
    for kind, (start, names) in named.items():
        pile, aside = state.piles[kind], Zone.pile("aside")
        for name in names:
            _fetch(state, name, aside, kind)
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
            shop.strays.append(Pet(tile, 2))
        else:
            shop.crates += (tile,)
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
    pet = plot.pet = Pet(_fetch(state, position.pet, shop.tiles, "pet"), position.size)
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
            yield "assign", f"{pet.name} cannot have cards yet: start at the phase 'evaluation'."
    elif len(colours) != len(slots) or len(replaced_colours(slots, colours)) != colours.count("potion"):
        yield "assign", f"{pet.name} takes {listed(slots)}, but has {listed(colours)}."


def _check_hand(state: Petz, shop: Shop) -> None:
    bars = [colour for _, pet in shop.occupied() for colour in pet.slots()]
    due = bars if state.phase == "assign" else shop.owed
    if short := replaced_colours(due, [state.variant.backs[card] for card in shop.hand]):
        rule = "draw" if state.phase == "assign" else "potion"
        _refuse(state, rule, f"The hand of {state.wording.seats[shop.seat]} is short of {listed(short)}.")
