"""The table of MewMew Woof, its switches, and the chores that every rule shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from petlab.engine import Options, State, Zone
from petlab.engine.options import Formerly, Worded
from petlab.games.mewmew.beating import LEAD, Challenge

if TYPE_CHECKING:
    from petlab.games.mewmew.cards import MewMewCard

LUCK = 1_000_000
MAX_DECKS = 4


class MewMewOptions(Options):
    special_edition: bool = Field(
        default=False, title="Special Edition", description="Add Great Crossing, Hurricane and Scratch."
    )
    untimed: bool = Field(
        default=False,
        title="No races",
        description="Chance settles the slap, and bots never call Busted.",
    )
    calls: Annotated[Literal["manual", "auto"], Worded({"manual": "by hand", "auto": "automatic"})] = Field(
        default="manual", description="You call MewMew and Woof, or the table does it for you."
    )
    bot_reaction_ms: int = Field(
        default=1200,
        ge=50,
        le=10_000,
        title="Bots' slap time",
        description="How long a bot takes to slap, on average, in milliseconds.",
    )
    bot_forgets: float = Field(
        default=0.2,
        ge=0,
        le=1,
        title="Bots' forgetfulness",
        description="The share of its calls that a bot forgets, from 0 to 1.",
    )
    bot_patience: int = Field(
        default=2,
        ge=0,
        le=9,
        title="Bots' patience",
        description="How many moves' time bots wait before they call Busted.",
    )
    hand_size: int = Field(default=7, ge=2, le=20, description="Cards dealt to each player.")
    decks: int = Field(
        default=1,
        ge=1,
        le=MAX_DECKS,
        description="Decks shuffled together. One seats seven, and the set-up adds more.",
    )
    interrupts: bool = Field(
        default=True, title="Cutting in", description="Trap and Scratch may be played out of turn."
    )
    elephant_on_elephant: bool = Field(
        default=False,
        title="Elephant beats Elephant",
        description="An Elephant of a stronger element beats an Elephant.",
    )
    woof_must_beat: bool = Field(
        default=False,
        title="Woof must beat the pile",
        description="Woof's best friend must beat the top card.",
    )
    combo_exact_hand: bool = Field(
        default=False,
        title="Combo only to go out",
        description="Two Cats and a Woof win only as the last three cards.",
    )
    reshuffle_traps: Annotated[bool, Formerly(True)] = Field(
        default=False,
        title="Traps come back",
        description="Played Traps and Scratches are shuffled back into the Wild too.",
    )
    late_shields: Annotated[bool, Formerly(True)] = Field(
        default=False, title="Late Shields", description="A Shield blocks a Trap however late it comes."
    )


class Call(NamedTuple):
    """A call that is due from a seat with one card or none."""

    word: Literal["MewMew", "Woof"]
    cause: int | None
    luck: int  # below LUCK, and drawn once, so that a bot that forgets does not remember when asked again
    made: bool = False
    exposed: bool = True  # to Busted
    waited: int = 0  # how often rivals have counted the cards


class MewMew(State["MewMewCard", MewMewOptions]):
    def set_up(self) -> None:
        """Lay out the table, with every card in the Wild."""
        self.wild = Zone.pile("Wild", range(len(self.cards)))
        self.sanctuary = Zone.face_up("Sanctuary")
        self.cleared = Zone.face_up("cleared")
        self.hands = [Zone.hand(seat) for seat in range(self.players)]
        self.in_play = [Zone.face_up("in play", seat) for seat in range(self.players)]  # specials that stay
        self.skipping: frozenset[int] = frozenset()  # the seats that will miss their next turn
        self.challenge = LEAD
        self.showing = 0  # how many of the Sanctuary's cards belong to the last play
        self.direction = 1
        self.next_seat = self.options.starting_seat
        self.failures = 0  # draws in a row
        self.opened = False
        self.last_player: int | None = None
        self.player_before: int | None = None  # the last one other than last_player
        self.calls: dict[int, Call] = {}

    def after(self, seat: int) -> int:
        """The next seat in the order of play."""
        return (seat + self.direction) % self.players

    def onward_from(self, seat: int) -> tuple[int, ...]:
        """The other seats, in the order of play."""
        clockwise = self.variant.turn_orders[seat]
        return clockwise[1:] if self.direction == 1 else clockwise[:0:-1]

    def held(self, seat: int, kind: str) -> list[MewMewCard]:
        """The seat's cards of one kind, in the deck's order."""
        cards = self.cards
        return [cards[card] for card in sorted(self.hands[seat]) if cards[card].kind == kind]

    def cats(self, seat: int) -> list[MewMewCard]:
        """The seat's Cats, in the deck's order."""
        return [animal for animal in self.held(seat, "animal") if animal.trait == "cat"]

    def lay(self, seat: int, name: str) -> int:
        """Begin a play with this card. From now on it is too late to call Busted on an earlier slip."""
        hand = self.hands[seat]
        card = self.find(name, hand)
        self.move(card, hand, self.sanctuary)
        self.showing, self.failures, self.opened = 1, 0, True
        if seat != self.last_player:
            self.last_player, self.player_before = seat, self.last_player
        if self.calls:
            self.calls.pop(seat, None)
            for other, call in self.calls.items():
                if call.exposed:
                    self.calls[other] = Call(call.word, call.cause, call.luck, exposed=False)
        return card

    def add(self, seat: int, name: str) -> int:
        """Put one more card down with the one just laid."""
        hand = self.hands[seat]
        card = self.find(name, hand)
        self.move(card, hand, self.sanctuary)
        self.showing += 1
        return card

    def pass_on(self, seat: int, challenge: Challenge) -> None:
        """Set what the next seat has to beat."""
        self.challenge, self.next_seat = challenge, (seat + self.direction) % self.players

    def new_round(self, leader: int, rule: str, cause: int | None) -> None:
        """Clear the Sanctuary, so that the leader may play any card."""
        self.move_all(self.sanctuary, self.cleared)
        self.challenge, self.showing, self.failures, self.next_seat = LEAD, 0, 0, leader
        self.emit("clear", leader, "The Sanctuary is cleared, and {seat} leads.", rule=rule, cause=cause)

    def draw_cards(self, seat: int, count: int, rule: str, cause: int | None) -> int:
        """Draw as many of these as there are, and return the event."""
        hand, wild = self.hands[seat], self.wild
        if len(wild) < count:
            self._refill_wild(cause=cause)
            count = min(count, len(wild))
        if not count:
            return self.emit(
                "draw", seat, "{seat} finds no card left to draw.", rule="empty-wild", cause=cause
            )
        drawn = self.draw_many(wild, hand, count)
        if self.calls:
            self.calls.pop(seat, None)
        return self.emit(
            "draw",
            seat,
            "{seat} draws {cards}.",
            rule=rule,
            cause=cause,
            seen_by=hand.viewers,
            cover="{seat} draws {count:#card}.",
            cards=drawn,
            count=count,
        )

    def _refill_wild(self, cause: int | None) -> None:
        """Shuffle all but the last play back into the Wild. Traps and Scratches stay out."""
        buried = len(self.sanctuary) - self.showing
        self.cleared += self.sanctuary[:buried]
        del self.sanctuary[:buried]
        spent = [card for card in self.cleared if self.cards[card].kind in ("trap", "scratch")]
        spent = [] if self.options.reshuffle_traps else spent
        if len(self.cleared) == len(spent):
            return
        self.cleared[:] = [card for card in self.cleared if card not in spent]
        self.move_all(self.cleared, self.wild)
        self.shuffle(self.wild)
        self.cleared += spent
        text = "The old cards are shuffled into the Wild."
        shuffled = self.emit("reshuffle", None, text, rule="empty-wild", cause=cause)
        if spent:
            text = "Left out for good: {cards}."
            self.emit("spent", None, text, rule="spent-traps", cause=shuffled, cards=tuple(spent))
