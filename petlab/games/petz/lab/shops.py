"""A shop on the lab's bench. It never changes: each edit gives a new shop, or is refused with its rule."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Final, NoReturn, Self

from petlab.engine import Deck, SetupError
from petlab.engine.drawable import Drawable
from petlab.engine.errors import expect, shorten, unknown
from petlab.engine.events import Event
from petlab.engine.options import validated
from petlab.engine.variant import Variant
from petlab.engine.words import listed
from petlab.games.petz.assigning import replaced_colours
from petlab.games.petz.cards import COLOURS, CustomerCard, ExhibitionCard, NeedCard
from petlab.games.petz.options import PetzOptions
from petlab.games.petz.passives import read_natures
from petlab.games.petz.position import PetzPosition, PlotPosition, ShopPosition, arrange
from petlab.games.petz.reach import unforeseeable
from petlab.games.petz.state import CagePlot, Pet, Petz
from petlab.games.starting import make_variant

PLOTS: Final = 4
# By plot, from 0: the names of the cards that its pet has.
Assignment = tuple[tuple[str, ...], ...]
NO_CARDS: Final[Assignment] = ((),) * PLOTS
# A pet's name, or the number of its plot from 1. None is the first pet.
Which = str | int | None


@dataclass(frozen=True, eq=False, repr=False)
class LabShop(Drawable):
    """One player's shop, as the need cards are dealt. Make one with `shop`, `example` or `from_game`."""

    variant: Variant
    position: ShopPosition  # its hand is the one before the draw, potions included
    drawn: tuple[str, ...] = ()
    assigned: Assignment = NO_CARDS
    exhibition: str = ""
    customer: str = ""
    discards: tuple[str, ...] = ()
    piles: Mapping[str, int] | None = None  # by colour: how many of the unseen cards lie in the deck

    @cached_property
    def table(self) -> Petz:
        """The game's own state before any card is given. Only read it."""
        return self.laid_out(NO_CARDS, "needs")

    @property
    def pets(self) -> list[tuple[CagePlot, Pet]]:
        return self.table.shops[0].occupied()

    @cached_property
    def unforeseeable(self) -> str:
        """Why nothing can be worked out exactly for this shop, if a sentence is in the way."""
        pets = [self.variant.deck[plot.pet].name for plot in self.position.plots or () if plot.pet]
        if not (powers := unforeseeable(self.variant, pets)):
            return ""
        whose = listed(power.name if power.house else f"{power.name}'s sentence" for power in powers)
        return f"{whose[0].upper()}{whose[1:]} can change how the needs end while they are being met."

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card, given or not."""
        return (*(self.position.hand or ()), *self.drawn)

    @property
    def hand(self) -> tuple[str, ...]:
        """The cards that no pet has."""
        return self.in_order(_without(self.cards, [card for cards in self.assigned for card in cards]))

    @property
    def is_assigned(self) -> bool:
        return all(len(self.assigned[plot.index]) == len(pet.slots()) for plot, pet in self.pets)

    def card(self, name: str) -> NeedCard:
        row = self.variant.deck[name]
        if not isinstance(row, NeedCard):
            raise SetupError(f"{row.name} is no need card.")
        return row

    def in_order(self, names: Iterable[str]) -> tuple[str, ...]:
        backs = (*COLOURS, "potion")
        return tuple(sorted(names, key=lambda name: (backs.index(self.card(name).back), name)))

    def find(self, which: Which = None) -> tuple[CagePlot, Pet]:
        for plot, pet in self.pets:
            if which in (None, plot.number) or str(which).casefold() == pet.name.casefold():
                return plot, pet
        if not isinstance(which, str):
            self.refuse("house", f"Plot {shorten(which)} has no pet.")
        raise SetupError(unknown("pet", which, [pet.name for _, pet in self.pets]))

    def judge(self, goal: str) -> ExhibitionCard | CustomerCard | None:
        """Whom a goal is to please: "safety", "exhibition", "customer", or one of those by name."""
        if goal == "safety":
            return None
        name = {"exhibition": self.exhibition, "customer": self.customer}.get(goal, goal)
        if not name:
            raise SetupError(f"This shop has no {goal}. Name one as the goal.")
        judges = {
            row.name: row for row in self.variant.deck if isinstance(row, ExhibitionCard | CustomerCard)
        }
        for known, row in judges.items():
            if known.casefold() == str(name).strip().casefold():
                return row
        raise SetupError(unknown("goal", name, ["safety", "exhibition", "customer", *judges]))

    def refuse(self, rule: str, why: str) -> NoReturn:
        raise SetupError(f"{why} Rule: {self.variant.definition.rulebook[rule].text}")

    def laid_out(self, assigned: Assignment, phase: str, log: list[Event] | None = None) -> Petz:
        """Put the shop on a table of its own, as a scenario would, which refuses what cannot be."""
        plots = [
            plot.model_copy(update={"assigned": list(cards)})
            for plot, cards in zip(self.position.plots or (), assigned, strict=True)
        ]
        hand = _without(self.cards, [card for cards in assigned for card in cards])
        mine = self.position.model_copy(update={"plots": plots, "hand": hand})
        state = Petz(self.variant, 0, self.variant.wording, None)
        state.set_up()
        arrange(state, PetzPosition.model_validate({"shops": [mine], "phase": phase}))
        read_natures(state, state.shops[0])
        state.log = log
        self.variant.abilities.listen(state)
        return state

    def checked(self) -> Self:
        if not self.pets:
            self.refuse("draw", "The lab needs a pet in a cage.")
        bars, colours = self._bars(), [self.card(name).back for name in self.drawn]
        if self.drawn and Counter(colours) != Counter(bars):
            self.refuse("draw", f"These pets draw {listed(sorted(bars))}, not {listed(sorted(colours))}.")
        if lacking := _without([card for cards in self.assigned for card in cards], self.cards):
            self.refuse("assign", f"The hand has no {lacking[0]} left to give.")
        for index, cards in enumerate(self.assigned):
            if cards and (extra := _without(cards, self._fitting(index, cards))):
                colour, name = self.card(extra[0]).colour, self.find(index + 1)[1].name
                self.refuse("assign", f"{name} has no open {f'{colour} ' if colour else ''}bar.")
        for goal, kind in (("exhibition", ExhibitionCard), ("customer", CustomerCard)):
            if getattr(self, goal) and not isinstance(self.judge(goal), kind):
                raise SetupError(f"{getattr(self, goal)} is no {goal}.")
        return self

    def unseen(self, colour: str) -> list[tuple[Counter[str], int]]:
        """Where draws of a colour come from, in turn: each heap of cards, and how many it can give."""
        rows = [row for row in self.variant.cards if row.back == colour]
        discards = Counter(name for name in self.discards if self.card(name).back == colour)
        held = Counter(self.position.hand or ())
        deck = Counter(row.name for row in rows if not row.spare) - held - discards
        spares = Counter(row.name for row in rows if row.spare) - held
        in_deck = min(self.piles[colour], deck.total()) if self.piles else deck.total()
        return [(deck, in_deck), (discards, discards.total()), (spares, spares.total())]

    def draw(self, seed: int = 0) -> Self:
        """Draw a card for each bar, afresh, and give none."""
        return replace(self, drawn=self.draws(Random(seed)), assigned=NO_CARDS)

    def draws(self, chance: Random, so_far: Sequence[str] = ()) -> tuple[str, ...]:
        """A card for each bar, beginning with those of `so_far` that still have one."""
        drawn: list[str] = []
        for colour, count in Counter(self._bars()).items():
            mine = [name for name in so_far if self.card(name).back == colour][:count]
            for heap, most in self.unseen(colour):
                pool = _without(sorted(heap.elements()), mine)
                for _ in range(min(count - len(mine), most, len(pool))):
                    mine.append(pool.pop(int(chance.random() * len(pool))))
            drawn += mine
        return tuple(drawn)

    def blind(self, cards: Sequence[str] | None = None) -> Assignment:
        """Each bar that is open gets the next card of its colour, from the draw unless others are given."""
        given = [card for cards in self.assigned for card in cards]
        left, assigned = _without(self.drawn if cards is None else cards, given), list(self.assigned)
        for plot, _ in self.pets:
            assigned[plot.index] = self._fitting(plot.index, (*assigned[plot.index], *left))
            left = _without(left, _without(assigned[plot.index], self.assigned[plot.index]))
        return tuple(assigned)

    def assign(self, assigned: Sequence[Sequence[str]]) -> Self:
        """Give each plot its list of cards, in place of those that it has."""
        lists = isinstance(assigned, list | tuple) and all(
            isinstance(cards, list | tuple) for cards in assigned
        )
        if not lists or len(assigned) > PLOTS:
            raise SetupError(f"An assignment is a list of card names for each of up to {PLOTS} plots.")
        named = [tuple(self.card(name).name for name in cards) for cards in assigned]
        if any(named) and not self.drawn:
            self.refuse("draw", "No cards have been drawn yet.")
        return replace(self, assigned=(*named, *NO_CARDS[len(named) :])).checked()

    def give(self, pet: Which, *cards: str) -> Self:
        """Give a pet more cards from the hand."""
        index = self.find(pet)[0].index
        return self.assign(
            [(*mine, *cards) if at == index else mine for at, mine in enumerate(self.assigned)]
        )

    def change(self, **parts: Any) -> Self:
        """Change the supplies, the `hand` before the draw, the judges or the game's switches."""
        return self.altered(**parts)._refitted()

    def change_plot(self, plot: int, **parts: Any) -> Self:
        """Change the pet, cage or tokens of a plot, counted from 1. New bars draw their cards."""
        return self.altered_plot(plot, **parts)._refitted()

    def altered(self, **parts: Any) -> Self:
        """`change`, without asking the rules."""
        known = [*ShopPosition.model_fields, *PetzOptions.model_fields, "exhibition", "customer"]
        if strange := [name for name in parts if name not in known]:
            raise SetupError(unknown("part of a shop, or switch,", strange[0], known))
        variant = self.variant
        if switches := {name: parts.pop(name) for name in PetzOptions.model_fields if name in parts}:
            options = variant.options.model_dump() | switches
            variant = Variant(variant.definition, variant.players, options, variant.deck)
        judges = {goal: parts.pop(goal) for goal in ("exhibition", "customer") if goal in parts}
        position = validated(ShopPosition, dict(self.position) | parts, "part")
        plots = [*(position.plots or ()), *[PlotPosition()] * PLOTS][:PLOTS]
        if any(plot.assigned for plot in plots):
            raise SetupError("Give a pet its cards with `give` or `assign`.")
        hand = [self.card(name).name for name in position.hand or ()]
        if "potions" in parts:
            potions = [row.name for row in variant.cards if row.back == "potion"]
            if position.potions > len(potions):
                self.refuse("hospital", f"The game has only {len(potions)} potions.")
            hand = [name for name in hand if self.card(name).colour] + potions[: position.potions]
        position = position.model_copy(update={"plots": plots, "hand": hand, "potions": 0})
        return replace(self, variant=variant, position=position, **judges)

    def altered_plot(self, plot: int, **parts: Any) -> Self:
        if plot not in range(1, PLOTS + 1):
            self.refuse("house", f"A shop has plots 1 to {PLOTS}, not {shorten(plot)}.")
        plots = list(self.position.plots or ())
        plots[plot - 1] = validated(PlotPosition, dict(plots[plot - 1]) | parts, "part")
        return self.altered(plots=plots)

    def _bars(self) -> list[str]:
        return [colour for _, pet in self.pets for colour in pet.slots()]

    def _fitting(self, index: int, cards: Iterable[str]) -> tuple[str, ...]:
        """As many of the cards, from the first, as the plot's pet has bars for."""
        pet = self.table.shops[0].plots[index].pet
        slots = pet.slots() if pet else ()
        fitting: list[NeedCard] = []
        for card in map(self.card, cards):
            open_bars = replaced_colours(slots, [row.back for row in fitting])
            if len(fitting) < len(slots) and card.colour in ("", *open_bars):
                fitting.append(card)
        return tuple(card.name for card in fitting)

    def _refitted(self) -> Self:
        """Draw for new bars, and take back the cards that have lost theirs."""
        bare = replace(self, drawn=(), assigned=NO_CARDS).checked()
        given = [card for cards in self.assigned for card in cards]
        wanted = sorted(self.drawn, key=lambda name: name not in given)
        drawn = bare.draws(Random(len(self.drawn)), wanted) if self.drawn else ()
        if Counter(drawn) == Counter(self.drawn):
            drawn = self.drawn
        left, assigned = [*bare.cards, *drawn], []
        for index, cards in enumerate(self.assigned):
            assigned.append(bare._fitting(index, _without(cards, _without(cards, left))))
            left = _without(left, assigned[-1])
        return replace(bare, drawn=drawn, assigned=tuple(assigned)).checked()

    def __repr__(self) -> str:
        pets = listed(f"{pet.name} (size {pet.size})" for _, pet in self.pets)
        return f"<Shop with {pets}, {sum(map(len, self.assigned))} of {len(self._bars())} cards given>"


def _without(cards: Iterable[str], others: Iterable[str]) -> list[str]:
    left = list(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return left


def expect_shop(given: object) -> None:
    expect(given, LabShop, "a shop, from lab.shop(), lab.example() or lab.from_game()")


def shop(
    *plots: Mapping[str, Any], drawn: Sequence[str] = (), deck: Deck | None = None, **parts: Any
) -> LabShop:
    """Build a shop from one to four plots, described as in a scenario.

    Other keywords are its supplies, its `hand` before the draw, an `exhibition`, a `customer`, or the
    game's switches. Unless you say otherwise it has no imps, food or hand. A pet's `assigned` cards
    count as drawn, unless `drawn` says what was.

    >>> shop({"pet": "Snakitty", "size": 4}, meat=1, imps=1).draw(seed=1)
    <Shop with Snakitty (size 4), 0 of 4 cards given>
    """
    made = LabShop(make_variant("petz", 2, {}, deck), ShopPosition(imps=0, hand=[]))
    if len(plots) > PLOTS:
        made.refuse("house", f"A shop has {PLOTS} plots, not {len(plots)}.")
    if not all(isinstance(plot, Mapping) for plot in plots) or isinstance(drawn, str):
        raise SetupError("A plot is a dict such as {'pet': 'Snakitty', 'size': 4}, and `drawn` is a list.")
    described = [validated(PlotPosition, plot, "part") for plot in plots]
    made = made.altered(plots=[plot.model_copy(update={"assigned": []}) for plot in described], **parts)
    assigned = [[made.card(name).name for name in plot.assigned] for plot in described]
    names = tuple(made.card(name).name for name in drawn)
    if not names and (given := [name for cards in assigned for name in cards]):
        names = made.checked().draws(Random(0), given)
        potions = [name for name in given if not made.card(name).colour]
        made = made.altered(hand=[*made.cards, *_without(potions, made.cards)])
    return replace(made, drawn=names).assign(assigned)
