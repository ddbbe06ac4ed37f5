"""The table of Petopolis, its switches, and what every rule asks of it."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from petlab.engine import Move, Options, State, Zone
from petlab.engine.options import Formerly, Worded

if TYPE_CHECKING:
    from petlab.games.petopolis.cards import PetopolisCard  # noqa: F401


class PetopolisOptions(Options):
    hand_size: int = Field(default=5, ge=1, le=12, description="Cards dealt, and drawn up to each turn.")
    mythicals_to_win: int = Field(default=3, ge=1, le=8, description="Hatched mythicals that win.")
    stones_when_empty: int = Field(
        default=2,
        ge=0,
        le=9,
        title="Stones for one with none",
        description="Stones collected by one who has none.",
    )
    stones_otherwise: int = Field(
        default=1,
        ge=0,
        le=9,
        title="Stones for one with some",
        description="Stones collected by one who has some.",
    )
    revenge_target: Annotated[Literal["attacker", "any_rival"], Worded({"attacker": "the attacker"})] = Field(
        default="attacker", title="Revenge hits", description="Whom a defense pet's revenge may hit."
    )
    recheck_triggers: bool = Field(
        default=False,
        title="Removed pets stay silent",
        description="A defense pet that is removed before its turn to react stays silent.",
    )
    smaller_hands: Annotated[bool, Formerly(False)] = Field(
        default=False, description="The publisher's hands: one card fewer for six players, two for seven."
    )
    benefits_once: Annotated[bool, Formerly(True)] = Field(
        default=False,
        title="Benefits only once",
        description="A defense pet that only gives a benefit answers once in an action.",
    )
    top_up_before_spending: Annotated[bool, Formerly(True)] = Field(
        default=False,
        title="Cheetah counts first",
        description="Cheetah counts your stones before you spend one on the extra action.",
    )

    def cards_in_hand(self, players: int) -> int:
        """What a hand is dealt and refilled to, before any card has its say."""
        if self.smaller_hands and players > 5:
            return max(self.hand_size - (players - 5), 1)
        return self.hand_size


class Threat(NamedTuple):
    """An attack that is declared and may yet be blocked."""

    attacker: int
    aim: Move


class Petopolis(State["PetopolisCard", PetopolisOptions]):
    def set_up(self) -> None:
        seats = range(self.players)
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.trash = Zone.face_up("trash")
        self.hands = [Zone.hand(seat) for seat in seats]
        self.eggs = [Zone.face_down("eggs", seat) for seat in seats]
        self.pets = [Zone.face_up("pets", seat) for seat in seats]
        self.stones = [0] * self.players
        self.fresh_stones = [0] * self.players  # got this turn, so not yet spendable
        self.next_seat = self.options.starting_seat
        self.used: tuple[int, ...] = ()  # skill pets used this turn, and house rules as minus their number
        self.fired: tuple[Hashable, ...] = ()  # defense pets that have reacted to this action
        self.threat: Threat | None = None
        # Only sentences change these.
        self.free_actions = 0
        self.free_actions_got = 0  # this turn
        self.goes_again = False
        self.skipping: frozenset[int] = frozenset()

    def all_stones(self, seat: int) -> int:
        """Spendable and fresh stones together."""
        return self.stones[seat] + self.fresh_stones[seat]

    def mythicals(self, seat: int) -> int:
        """How many hatched mythicals the seat has."""
        return len(self.variant.with_back["mythical"].intersection(self.pets[seat]))

    def by_name(self, pets: list[int]) -> dict[str, int]:
        """One of those pets for each name among them."""
        return {self.variant.names[pet]: pet for pet in pets}
