"""The table of Dungeon Petz, and the chores that every rule shares."""

from typing import Any, Final, Literal, NamedTuple, TypeVar

from petlab.engine import Card, State, Zone, only, per_variant
from petlab.engine.variant import Variant
from petlab.engine.words import counted, listed
from petlab.games.petz.cards import (
    COLOURS,
    AccessoryCard,
    AddonCard,
    ArtifactCard,
    CageCard,
    CustomerCard,
    ExhibitionCard,
    PetCard,
    Tile,
    is_printed,
)
from petlab.games.petz.needs import TUNES, Home, Needs, home_of, loss_cost, with_addon
from petlab.games.petz.options import PetzOptions
from petlab.games.petz.scoring import Entry

# The rulebook's six phases, with the third and fourth cut where a scenario may want to start.
Phase = Literal[
    "setup",
    "shopping",
    "housing",
    "needs",
    "assign",
    "evaluation",
    "exhibition",
    "business",
    "aging",
    "finals",
]
TILES: Final = ("pet", "cage", "addon", "artifact", "accessory", "exhibition", "customer", "facility")
NO_NEEDS: Final = Needs()
GUARD_SIZE: Final = 2
MOST_GOODS: Final = 50  # no sentence takes a shop's gold, a food or a cage's manure past this

Causes = tuple[int, ...]  # the ids of the events that something follows from
TileT = TypeVar("TileT", bound=Tile)


class Group(NamedTuple):
    """Imps that go shopping together."""

    imps: int
    gold: int = 0
    guard: bool = False

    @property
    def size(self) -> int:
        return self.imps + self.gold + GUARD_SIZE * self.guard

    def __format__(self, form: str) -> str:
        parts = [counted(self.imps, "imp"), self.gold and f"{self.gold} gold", self.guard and "the Bodyguard"]
        return listed(part for part in parts if part)


class Groups(tuple[Group, ...]):
    """One player's groups, as a prompt or an event lists them."""

    def __format__(self, form: str) -> str:
        return "; ".join(map(format, self)) or "none"


class Gift(NamedTuple):
    """A card for the pet in a plot (from 0), and the colour of the bar that it fills."""

    plot: int
    card: str
    colour: str


class Assignment(tuple[Gift, ...]):
    """The cards chosen so far. A prompt says how many, and the board draws the rest."""

    def __format__(self, form: str) -> str:
        return str(len(self))


class Traits(NamedTuple):
    """A pet as a sentence reads it. A pet without a cage has plot 0."""

    seat: int
    card: int
    name: str
    size: int = 0
    suffering: int = 0
    mutations: int = 0
    accessories: int = 0
    plot: int = 0
    manure: int = 0
    needs: tuple[str, ...] = ()  # of its face-up cards


class Pet:
    """A pet that a shop owns. `card` is the number of its tile, which tells two of one name apart."""

    def __init__(self, row: PetCard, size: int, card: int = 0) -> None:
        self.row = row
        self.card = card
        self.name = row.name
        self.diet = row.diet
        self.size = size
        self.suffering = 0
        self.mutations = 0
        self.accessories: tuple[AccessoryCard, ...] = ()
        # This round's cards, once they are face up: (colour, need) pairs, and their totals.
        self.shown: tuple[tuple[str, str], ...] = ()
        self.needs = NO_NEEDS
        self.bored = 0  # play needs that are still open
        # What passives make of this round's needs.
        self.ignores = NO_NEEDS
        self.wrecks = self.radiates = False
        # Event ids, so that a loss can be traced to its cards, however many rounds ago they were played.
        self.need_causes: dict[str, Causes] = {}  # by need: the event that showed each card
        self.suffering_causes: Causes = ()
        self.mutation_causes: Causes = ()

    def slots(self) -> tuple[str, ...]:
        """The colour of each need card that it takes."""
        bars = self.row.colours(self.size)
        return bars + tuple([worn.colour for worn in self.accessories]) if self.accessories else bars


class CagePlot:
    """One of a shop's four plots, with its cage, addon, pet and manure."""

    def __init__(self, seat: int, index: int) -> None:
        self.index = index
        self.number = index + 1  # as players read it
        self.cage: CageCard | None = None
        self.addon: AddonCard | None = None
        self.tune: str = TUNES[0]
        self.bare = Home()  # the cage alone
        self.boosts: tuple[str, ...] = ()  # for this round: an experiment, and imps in armor
        self.home = self.bare
        self.manure = 0
        self.manure_causes: Causes = ()  # the event behind each token, the oldest first
        self.pet: Pet | None = None
        self.cards = Zone.face_down(f"needs of plot {self.number}", seat)

    def build(self, cage: CageCard) -> None:
        self.cage, self.bare = cage, home_of(cage)
        self.refit()

    def attach(self, addon: AddonCard | None) -> None:
        self.addon = addon
        self.refit()

    def boost(self, feature: str, amount: int = 1) -> None:
        """Improve the cage until the round ends."""
        self.boosts += (feature,) * amount
        self.refit()

    def end_boosts(self) -> None:
        if self.boosts:
            self.boosts = ()
            self.refit()

    def refit(self) -> None:
        """Add up what the cage, its addon and this round's boosts do."""
        home = with_addon(self.bare, self.addon, self.tune) if self.cage else self.bare
        for feature in self.boosts:
            home = home.plus(feature)
        self.home = home

    def clear_manure(self, count: int) -> None:
        self.manure -= count
        self.manure_causes = self.manure_causes[max(len(self.manure_causes) - self.manure, 0) :]


class Shop:
    """All that one player has."""

    def __init__(self, seat: int, options: PetzOptions) -> None:
        self.seat = seat
        self.reputation: float = 0
        self.gold = 3 if options.dark_alleys else 2
        self.imps = 7 if options.dark_alleys else 6  # available
        self.busy = 0  # out or at work, and home at the round's end
        self.hospital = 0
        self.platform = 0
        self.waiting = options.immigrants
        self.bodyguard = False
        self.groups: tuple[Group, ...] = ()  # revealed, and not yet sent
        # Food by chamber, the freshest first.
        vegetables, meat = map(int, options.shelf_life.split("/"))
        self.food = {"vegetables": [0] * vegetables, "meat": [0] * meat}
        self.boxed = 0
        self.plots = [CagePlot(seat, index) for index in range(4)]
        self.hand = Zone.hand(seat)
        self.potions = Zone.face_up("potions", seat)
        self.tiles = Zone.face_up("tiles", seat)  # every tile that the attributes below refer to
        self.artifacts: tuple[ArtifactCard, ...] = ()
        self.powers: dict[str, int] = {}  # by artifact effect: its amount
        self.used: tuple[str, ...] = ()  # powers, once for each use this round
        self.crates: tuple[Tile, ...] = ()  # cages, addons and accessories that are not yet placed
        self.strays: list[Pet] = []  # pets that are not yet in a cage
        self.playing: tuple[tuple[int, int], ...] = ()  # the gap of each imp at play
        self.owed: tuple[str, ...] = ()  # the colours that potions replaced
        self.permission = 0  # how many facilities it may choose from
        self.judging = False
        self.fortune = False
        self.score: float | None = None  # in this round's exhibition
        self.finals: tuple[float, ...] = ()

    def occupied(self) -> list[tuple[CagePlot, Pet]]:
        return [(plot, plot.pet) for plot in self.plots if plot.pet]

    def pets(self) -> list[Pet]:
        """With a cage or without."""
        return [*self.strays, *[plot.pet for plot in self.plots if plot.pet]]

    def traits(self, pet: Pet) -> Traits:
        plot, needs = self.plot_of(pet), tuple([need for _, need in pet.shown])
        tokens = pet.size, pet.suffering, pet.mutations, len(pet.accessories)
        where = (plot.number, plot.manure) if plot else (0, 0)
        return Traits(self.seat, pet.card, pet.name, *tokens, *where, needs)

    def needing(self, need: str) -> list[tuple[CagePlot, Pet]]:
        """The pets that show a card of this need, each with its plot."""
        return [(plot, plot.pet) for plot in self.plots if plot.pet and need in plot.pet.need_causes]

    def pet_in(self, index: int) -> Pet:
        """The pet in a plot that a move names."""
        pet = self.plots[index].pet
        assert pet is not None
        return pet

    def plot_of(self, pet: Pet) -> CagePlot | None:
        for plot in self.plots:
            if plot.pet is pet:
                return plot
        return None

    def crated(self, kind: type[TileT]) -> list[TileT]:
        """The cages, the addons or the accessories that are not yet placed."""
        return [tile for tile in self.crates if isinstance(tile, kind)]

    def unpack(self, tile: Tile) -> None:
        index = self.crates.index(tile)
        self.crates = self.crates[:index] + self.crates[index + 1 :]

    def remove_group(self, group: Group) -> None:
        index = self.groups.index(group)
        self.groups = self.groups[:index] + self.groups[index + 1 :]

    def uses_left(self, power: str) -> int:
        return self.powers[power] - self.used.count(power) if power in self.powers else 0

    def artifact(self, effect: str) -> ArtifactCard:
        return next(artifact for artifact in self.artifacts if artifact.effect == effect)

    def keep(self, artifacts: tuple[ArtifactCard, ...]) -> None:
        self.artifacts, self.powers = artifacts, {}
        for artifact in artifacts:
            self.powers[artifact.effect] = self.powers.get(artifact.effect, 0) + artifact.amount

    def put_to_work(self, imps: int = 1, as_employee: bool = False) -> None:
        """Free imps are busy until the round ends. One may work as the Employee of the Month."""
        self.imps -= imps
        self.busy += imps
        if as_employee:
            self.used += ("employee",)

    def take_oldest(self, food: str) -> None:
        chambers = self.food[food]
        chambers[max(age for age, count in enumerate(chambers) if count)] -= 1


def entry_of(plot: CagePlot, pet: Pet) -> Entry:
    return Entry(pet.shown, pet.suffering, pet.mutations, plot.manure)


@per_variant
def _sorted_box(variant: Variant) -> tuple[dict[str, list[int]], CageCard]:
    """The cards by their backs, and the cage that every shop starts with."""
    heaps: dict[str, list[int]] = {}
    for card, row in enumerate(variant.cards):
        heaps.setdefault(f"spare {row.back}" if getattr(row, "spare", False) else row.back, []).append(card)
    printed = next(row for row in variant.deck if is_printed(row))
    assert isinstance(printed, CageCard)
    return heaps, printed


class Petz(State[Any, PetzOptions]):
    def set_up(self) -> None:
        heaps, self.printed_cage = _sorted_box(self.variant)
        self.piles = {back: Zone.pile(f"{back} pile", heaps.get(back, ())) for back in (*TILES, *COLOURS)}
        self.discards = {back: Zone.face_up(f"{back} discards") for back in self.piles}
        self.spares = {
            colour: Zone.face_up(f"{colour} spares", None, heaps.get(f"spare {colour}", ()))
            for colour in COLOURS
        }
        self.potions = Zone.face_up("potions", None, heaps.get("potion", ()))
        self.shops = [Shop(seat, self.options) for seat in range(self.players)]
        for shop in self.shops:
            shop.plots[0].build(self.printed_cage)
            shop.plots[0].manure = 1

        self.rounds = self.options.rounds(self.players)
        self.phase: Phase = "setup"
        self.step = ""  # the need that is being evaluated
        self.phase_event: int | None = None
        self.starter = self.options.starting_seat
        # Exhibitions, customers and facilities turn up from the left.
        self.coming = {kind: Zone.face_down(f"coming {kind}") for kind in TILES[5:]}
        self.known = {kind: Zone.face_up(f"known {kind}") for kind in TILES[5:]}

        self.market = Zone.face_up("market")  # every tile that the stalls refer to
        self.stalls: dict[str, list[Any]] = {
            "cage": [None] * 3,
            "addon": [None] * 2,
            "accessory": [None] * 3,
            "artifacts": [],
            "young": [],
            "older": [],
            "black market": [],
        }
        self.opened = False  # whether the stalls have had their first stock
        self.guard_for_hire = False
        self.stands = dict.fromkeys(("vegetables", "mixed", "meat"), (0, 0, 0))  # vegetables, meat, gold
        self.neutral_steps = 0
        self.visitors: dict[str, tuple[int, Group]] = {}  # by action space

    def order(self) -> tuple[int, ...]:
        """The seats in this round's order of play."""
        return self.around(self.starter)

    def shops_in_order(self) -> list[Shop]:
        return self.shops[self.starter :] + self.shops[: self.starter]

    def exhibition(self) -> ExhibitionCard | None:
        """This round's exhibition. The first round has none."""
        return self.cards[self.known["exhibition"][self.turn - 2]] if self.turn > 1 else None

    def customers(self) -> list[CustomerCard]:
        """This round's customers: one from the third round on, and two in the last."""
        last = self.turn - 2 + (self.turn == self.rounds)
        return [self.cards[card] for card in self.known["customer"][max(self.turn - 3, 0) : max(last, 0)]]

    def hand_on(self, tile: Card, source: Zone, target: Zone) -> None:
        self.move(self.find(tile.name, source), source, target)

    def scrap(self, tile: Card, source: Zone) -> None:
        """Discard a tile. The printed cage is no tile, and is simply built over."""
        if not is_printed(tile):
            self.hand_on(tile, source, self.discards[tile.back])

    def draw_needs(self, seat: int, colours: tuple[str, ...], rule: str, cause: int | None) -> None:
        """Draw a need card of each of these colours, from the discards or the spares if its deck is empty."""
        hand, drawn = self.shops[seat].hand, []
        for colour in colours:
            pile = self.piles[colour]
            if not pile and self.discards[colour]:
                self.move_all(self.discards[colour], pile)
                self.shuffle(pile)
                text = "The {colour} discards are shuffled into a new deck."
                self.emit("reshuffle", None, text, rule="empty-deck", cause=cause, colour=colour)
            if source := pile or self.spares[colour]:  # type: ignore[index]
                drawn.append(self.draw(source, hand))
        if drawn:
            self.emit(
                "draw",
                seat,
                "{seat} draws {cards}.",
                rule=rule,
                cause=cause,
                seen_by=only(seat),
                cover="{seat} draws {count:#need card}.",
                cards=tuple(drawn),
                count=len(drawn),
            )

    def discard_need(self, card: int, source: Zone) -> None:
        """A need card goes to its colour's discards, and a spare or a potion back to its stack."""
        row = self.cards[card]
        if row.colour:
            self.move(card, source, (self.spares if row.spare else self.discards)[row.colour])
        else:
            self.move(card, source, self.potions)

    def discard_assigned(self, plot: CagePlot) -> None:
        while plot.cards:
            self.discard_need(plot.cards[-1], plot.cards)

    def part_with(self, shop: Shop, pet: Pet) -> None:
        """Take a pet out of the game with all that it wears. Its manure stays."""
        for tile in (pet.row, *pet.accessories):
            self.scrap(tile, shop.tiles)
        if plot := shop.plot_of(pet):
            plot.pet = None
            self.discard_assigned(plot)
        else:
            shop.strays.remove(pet)

    def lose(self, shop: Shop, pet: Pet, text: str, rule: str, causes: Causes = ()) -> None:
        """A lost pet leaves the game, and costs its keeper reputation."""
        plot, was = shop.plot_of(pet), shop.traits(pet)
        self.part_with(shop, pet)
        lost = self.emit(
            "lost",
            shop.seat,
            text,
            rule=rule,
            cause=causes[-1] if causes else self.phase_event,
            pet=pet.name,
            plot=plot.number if plot else None,
            also=causes[:-1],
            copy=pet.card,
            was=was,
        )
        if cost := loss_cost(shop.reputation, self.options):
            shop.reputation -= cost
            text = "The loss costs {seat} {count} VP."
            self.emit("penalty", shop.seat, text, rule="loss-cost", cause=lost, count=cost)
