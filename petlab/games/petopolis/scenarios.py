"""Positions of Petopolis: how one is described, and those that are worth a name."""

from typing import Annotated

from pydantic import Field

from petlab.engine import Description, Part, Position, Scenario, SetupError
from petlab.engine.positions import RESHUFFLED, names_in, next_cards
from petlab.games.petopolis.state import Petopolis

Names = Annotated[list[str], Field(max_length=40)]
Pets = Annotated[list[Names], Part(holds=lambda card: card.kind != "event")]


class PetopolisPosition(Position):
    """Each list has an entry for each seat. The starting seat's turn is about to begin, so its eggs hatch."""

    hands: list[Names] = Field(default=[], title="Hand", description="The cards in each hand.")
    pets: Pets = Field(default=[], description="Each seat's hatched pets.")
    eggs: Pets = Field(default=[], description="Each seat's eggs.")
    stones: list[Annotated[int, Field(ge=0, le=99)]] = Field(default=[], description="Each seat's stones.")
    trash: list[str] = Field(default=[], description="The trash, its top card last.")
    top: list[str] = Field(
        default=[], title="Top of the deck", description="The next cards to be drawn, the first one first."
    )

    def seats(self) -> int:
        return max(len(self.hands), len(self.pets), len(self.eggs), len(self.stones))


def arrange(state: Petopolis, position: PetopolisPosition) -> None:
    state.shuffle(state.deck)
    for described, zones in (
        (position.hands, state.hands),
        (position.pets, state.pets),
        (position.eggs, state.eggs),
    ):
        for names, zone in zip(described, zones, strict=False):
            for name in names:
                card = state.cards[state.place(name, state.deck, zone)]
                if card.kind == "event" and zones is not state.hands:
                    raise SetupError(f"{card.name} is an event, so it cannot be among the {zone.name}.")
    for name in position.trash:
        state.place(name, state.deck, state.trash)
    state.stack(state.deck, position.top)
    state.stones[: len(position.stones)] = position.stones
    for seat in range(state.players):
        if state.mythicals(seat) >= state.options.mythicals_to_win:
            raise SetupError(f"{state.wording.seats[seat]} has enough hatched mythicals to have won already.")


def describe(state: Petopolis) -> Description:
    zones = {"hands": state.hands, "pets": state.pets, "eggs": state.eggs}
    parts = {
        **{part: [names_in(state, zone) for zone in by_seat] for part, by_seat in zones.items()},
        "stones": [state.all_stones(seat) for seat in range(state.players)],
        "trash": names_in(state, state.trash),
        "top": next_cards(state, state.deck),
    }
    fresh = ["Stones that were got this turn can be spent at once."] * any(state.fresh_stones)
    return Description(
        parts, (RESHUFFLED, *fresh, *["Each seat knows its own cards only."] * bool(state.glimpses))
    )


SCENARIOS = (
    Scenario(
        "snake",
        "Snake strikes back",
        "The rulebook's example: A trashes a pet of B's, and B's Snake trashes one of A's in return.",
        {"hands": [["Rockslide"], []], "pets": [["Cheetah"], ["Snake", "Owl"]]},
        moves=["play Rockslide", "trash B's Owl"],
        ending=["react with Snake", "trash A's Cheetah"],
    ),
    Scenario(
        "stolen-tiger",
        "The stolen Tiger",
        "The rulebook's example: Tiger is stolen, and still steals a pet for its old owner on the way out.",
        {"hands": [["Tempting Treat"], []], "pets": [["Unicorn", "Hen"], ["Tiger"]]},
        moves=["play Tempting Treat", "steal B's Tiger"],
        ending=["react with Tiger", "steal A's Unicorn"],
    ),
    Scenario(
        "snake-duel",
        "Two Snakes",
        "Each side has a Snake. Every trash earns another, until both tables are bare.",
        {"hands": [["Rockslide"], []], "pets": [["Snake", "Cheetah"], ["Snake", "Owl"]]},
        moves=["play Rockslide", "trash B's Owl"],
        ending=[
            *("react with Snake", "trash A's Cheetah"),
            *("react with Snake", "trash B's Snake"),
            *("react with Snake", "trash A's Snake"),
        ],
    ),
    Scenario(
        "order-matters",
        "Skunk first, or Tiger first?",
        "A's Dog blocks thefts. If B's Skunk flips it before B's Tiger pounces, the Dragon changes hands.",
        {"hands": [["Tempting Treat"], []], "pets": [["Dog", "Dragon"], ["Tiger", "Skunk", "Unicorn"]]},
        moves=["play Tempting Treat", "steal B's Unicorn"],
        ending=["react with Skunk", "flip A's Dog", "react with Tiger", "steal A's Dragon"],
    ),
    Scenario(
        "sleeping-snake",
        "Why did Snake stay silent?",
        "A sings B's Snake to sleep, then spends a stone to trash B's Phoenix in safety.",
        {
            "hands": [["Lullaby", "Rockslide"], []],
            "pets": [["Owl"], ["Snake", "Tiger", "Phoenix"]],
            "stones": [1, 0],
        },
        moves=["play Lullaby", "flip B's Snake"],
        ending=["play Rockslide", "trash B's Phoenix"],
    ),
    Scenario(
        "win-in-mid-chain",
        "A win on a rival's turn",
        "A steals B's Owl. B's Rooster hatches a third mythical, and B's Tiger never gets its turn.",
        {
            "hands": [["Tempting Treat"], []],
            "pets": [["Hen"], ["Rooster", "Tiger", "Owl", "Unicorn", "Dragon"]],
            "eggs": [[], ["Phoenix"]],
        },
        moves=["play Tempting Treat", "steal B's Owl"],
        ending=["react with Rooster", "hatch B's egg 1"],
    ),
    Scenario(
        "crab-tug-of-war",
        "A chain that must be stopped",
        "Two Crabs would pass one stone back and forth for ever, if each did not fire only once an action.",
        {"pets": [["Monkey", "Crab"], ["Crab"]], "stones": [0, 1]},
        moves=["use Monkey"],
        ending=["react with Crab", "react with Crab"],
    ),
    Scenario(
        "meteor-shower",
        "One card, three fights",
        "A Meteor Shower hits three rivals: one blocks, one profits, and one starts a feud.",
        {
            "hands": [["Meteor Shower"], [], [], []],
            "pets": [
                ["Snake", "Squirrel", "Cheetah", "Hen"],
                ["Turtle", "Rabbit"],
                ["Rabbit", "Squirrel", "Owl"],
                ["Snake", "Goat", "Sloth"],
            ],
        },
        moves=["play Meteor Shower"],
        ending=[
            *("trash B's Rabbit", "block with Turtle"),
            *("trash C's Owl", "react with Rabbit", "pass"),
            *("trash D's Goat", "react with Snake", "trash A's Cheetah"),
            *("react with Squirrel", "react with Snake", "trash D's Sloth"),
            *("react with Snake", "trash A's Snake", "react with Snake", "trash D's Snake", "pass", "pass"),
        ],
    ),
)
