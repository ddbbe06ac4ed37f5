"""The table of Shapeshift, its switches, and the questions that every rule asks of it."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from petlab.engine import NOBODY, Options, State, Zone
from petlab.engine.options import Cosmetic, Worded
from petlab.games.shapeshift.slots import STACKING, limit_for

if TYPE_CHECKING:
    from petlab.games.shapeshift.cards import ShapeshiftCard  # noqa: F401

THEMES = 1_000_000

Look = Literal[
    "",
    "brown-haired woman",
    "black-haired woman",
    "fair-haired woman",
    "dark-skinned woman",
    "red-haired woman",
    "brown-haired man",
    "black-haired man",
    "fair-haired man",
    "dark-skinned man",
    "red-haired man",
]
_CARDS = Worded({"full": "all", "base": "animals and actions", "classroom": "no gender or age"})


class ShapeshiftOptions(Options):
    cards: Annotated[Literal["full", "base", "classroom"], _CARDS] = Field(
        default="full", description="All 100 cards; only animals and actions; or all but gender and age."
    )
    duplicate: Annotated[Literal["illegal", "wasted_turn"], Worded({"illegal": "refused"})] = Field(
        default="illegal",
        title="A second of a kind",
        description="A change for a slot that is taken is refused, or wastes the play.",
    )
    stack_counts: Literal["once", "each"] = Field(
        default="once",
        title="A stack counts",
        description="A stack of age or size cards counts once, or once for each card.",
    )
    self_target: bool = Field(
        default=True, title="Changing yourself", description="You may play a change on yourself."
    )
    shared_hand: bool = Field(
        default=True, description="One hand goes round. If off, everyone has their own."
    )
    creepers: bool = Field(
        default=False, description="Add petlab's own changes that land on whoever draws them."
    )
    starting_age: int = Field(default=20, ge=1, le=99, description="Every avatar's age at the start.")
    looks: Annotated[tuple[Look, ...], Cosmetic] = Field(
        default=(),
        max_length=12,
        exclude_if=lambda looks: not looks,
        description="Each avatar's starting look, by seat, such as “red-haired woman”.",
    )


class Worn(NamedTuple):
    """A change in front of a player, and the change that it is attached to, if any."""

    name: str
    host: str = ""


class Exit(NamedTuple):
    """How a player went out."""

    turn: int
    changes: tuple[Worn, ...]  # those that counted, which under a Mirror are someone else's
    total: int
    source: int  # whose they were


class Shapeshift(State["ShapeshiftCard", ShapeshiftOptions]):
    def set_up(self) -> None:
        seats = range(self.players)
        self.slot_of = tuple([card.slot for card in self.cards])  # empty for an action
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.discard = Zone.face_up("discard")
        shared = self.options.shared_hand
        self.hands = [Zone("hand", None, NOBODY, "hand")] if shared else [Zone.hand(seat) for seat in seats]
        self.swift: list[Zone] = []  # the cards that each unfinished Swift drew, the innermost last
        self.playing = Zone.face_up("playing")  # cards that are not yet done, the innermost last
        self.moving = Zone.face_up("moving")  # cards on their way to a player
        self.mix = Zone.pile("mix")

        self.changes = [Zone.face_up("changes", seat) for seat in seats]
        self.slots: list[list[str]] = [[] for _ in seats]  # the slot of each of those changes
        self.hosts: dict[int, int] = {}  # by attached card: the change that it is attached to
        self.gear = [Zone.face_up("gear", seat) for seat in seats]  # Safety nets, Shields and Mirrors
        self.serves: dict[int, str] = {}  # by card: what it last stayed as
        self.leeway = (0,) * self.players  # how much of each limit is due to passives
        self.skipping: frozenset[int] = frozenset()  # the seats that will miss their next turn
        self.goes_again = False
        self.limits = [limit_for(self.players)] * self.players
        self.reflects: dict[int, int] = {}  # by mirrored seat: the seat that it copies
        self.living = tuple(seats)
        self.exits: dict[int, Exit] = {}

        self.theme = self.roll("theme", THEMES)  # settles which canine a canine is, and so on
        self.next_seat = self.options.starting_seat
        self.plays = 0  # cards played this turn

    def hand(self, seat: int) -> Zone:
        """The hand that the seat plays from: the shared one, or its own."""
        return self.hands[seat % len(self.hands)]

    def living_from(self, seat: int) -> list[int]:
        """Those still in, in the order that the hand travels, from this seat on."""
        return [other for other in self.around(seat) if other not in self.exits]

    def living_but(self, seat: int) -> tuple[int, ...]:
        """The others who are still in."""
        return tuple([other for other in self.living if other != seat])

    def right_of(self, seat: int) -> int:
        """The next player who is still in."""
        seat = (seat + 1) % self.players
        while seat in self.exits:
            seat = (seat + 1) % self.players
        return seat

    def fits(self, slot: str, seat: int) -> bool:
        """Nobody can have two changes of one kind, unless that kind stacks."""
        return slot not in self.slots[seat] or slot in STACKING

    def gear_of(self, seat: int, effect: str) -> int | None:
        """The seat's Shield, Mirror or Safety net, if it has one."""
        for card in self.gear[seat]:
            if self.serves[card] == effect:
                return card
        return None

    def put_aside(self, card: int, source: Zone, seat: int, serves: str) -> None:
        """An action stays in front of a player, as a Shield or the like."""
        self.move(card, source, self.gear[seat])
        self.serves[card] = serves

    def source(self, seat: int) -> int:
        """Whose changes count as this seat's: their own, unless they are mirrored."""
        while seat in self.reflects:
            seat = self.reflects[seat]
        return seat

    def count(self, seat: int) -> int:
        """How many changes count towards the seat's limit."""
        slots = self.slots[self.source(seat) if self.reflects else seat]
        return len(set(slots)) if self.options.stack_counts == "once" else len(slots)

    def at_their_limit(self) -> list[int]:
        """Those still in who have as many changes as put them out."""
        slots, limits, reached = self.slots, self.limits, []
        for seat in self.living:
            # With fewer cards than that, only a Mirror could bring a seat there.
            might = len(slots[seat]) >= limits[seat] or seat in self.reflects
            if might and self.count(seat) >= limits[seat]:
                reached.append(seat)
        return reached

    def worn(self, seat: int) -> tuple[Worn, ...]:
        """The seat's own changes by name, each with its host."""
        names, hosts = self.wording.cards, self.hosts
        return tuple(
            [Worn(names[card], names[hosts[card]] if card in hosts else "") for card in self.changes[seat]]
        )

    def names_in(self, zone: Zone) -> list[str]:
        """Each name once, in the zone's order."""
        names = self.wording.cards
        return list({names[card]: None for card in zone})
