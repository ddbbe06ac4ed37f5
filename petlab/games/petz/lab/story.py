"""One shop's needs, played through the game's own evaluation and told step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from petlab.engine import Move
from petlab.engine.decisions import Decision
from petlab.engine.drawable import Drawable
from petlab.engine.errors import IllegalMove, shorten
from petlab.engine.events import Event, ObservedLog
from petlab.engine.words import counted, listed
from petlab.games.petz.cards import NEEDS
from petlab.games.petz.care import CARE
from petlab.games.petz.evaluation import evaluate_shop
from petlab.games.petz.lab import costs
from petlab.games.petz.lab.bounds import Bounds
from petlab.games.petz.lab.keeper import Rehearsal, best_care, twin_of
from petlab.games.petz.lab.shops import LabShop, expect_shop
from petlab.games.petz.resolve import run
from petlab.games.petz.state import Pet, Petz, Shop, entry_of
from petlab.games.petz.weighing import rehearsed_answer

STEP_NAMES: Final = ("cards", *NEEDS, "result")
RESULTS: Final = ("met", "suffering", "manure", "mutation", "hospital", "lost")


class Fate(NamedTuple):
    """What a round adds to one pet. `hospital` counts the imps that caught it."""

    pet: str
    suffering: int
    manure: int
    mutations: int
    hospital: int
    lost: bool

    @property
    def results(self) -> tuple[str, ...]:
        """Those of RESULTS that came about. A pet is "met" when none of the others did."""
        return tuple(name for name, count in zip(RESULTS[1:], self[1:], strict=True) if count) or RESULTS[:1]

    @property
    def words(self) -> str:
        if self.lost:
            return "lost"
        parts = (
            self.suffering and f"{self.suffering} suffering",
            self.manure and f"{self.manure} manure",
            self.mutations and counted(self.mutations, "mutation"),
            self.hospital and f"{counted(self.hospital, 'imp')} in hospital",
        )
        return listed(part for part in parts if part) if any(parts) else "all needs met"

    def __str__(self) -> str:
        return f"{self.pet}: {self.words}"


class Choice(NamedTuple):
    """A decision of the keeper's. `number` counts those before it."""

    number: int
    step: str
    prompt: str
    moves: tuple[Move, ...]
    made: Move
    is_aside: bool = False  # a sentence asked it, and not one of the seven steps


class Step(NamedTuple):
    """One step, and the shop as it left it. `pets` holds the lost ones too, by plot from 0."""

    name: str
    events: tuple[Event, ...]
    choices: tuple[Choice, ...]
    shop: Shop
    pets: dict[int, Pet]


class Flow(NamedTuple):
    """Where one need card led."""

    sign: int  # the event that showed it
    plot: int
    pet: str
    card: str
    step: str  # when it was dealt with
    means: str
    result: str
    fatal: bool  # it is among the causes of a loss


@dataclass(frozen=True, repr=False)
class Story(Drawable):
    shop: LabShop
    steps: tuple[Step, ...]
    fates: dict[int, Fate]  # by plot, from 1
    flows: tuple[Flow, ...]
    score: float
    proven: bool  # that no keeper would have done better

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def choices(self) -> list[Choice]:
        return [choice for step in self.steps for choice in step.choices]

    @property
    def moves(self) -> tuple[Move, ...]:
        """What the keeper chose, in order."""
        return tuple(choice.made for choice in self.choices)

    @property
    def lost(self) -> list[str]:
        return [fate.pet for fate in self.fates.values() if fate.lost]

    @property
    def cost(self) -> costs.Cost:
        """How it ranks among other stories of the same shop."""
        after = self.steps[-1].shop
        pets, manure = after.pets(), sum(plot.manure for plot in after.plots)
        tokens = sum(pet.mutations for pet in pets), sum(pet.suffering for pet in pets)
        potions = sum(flow.means == "potion" for flow in self.flows)
        return costs.Cost(len(self.lost), -self.score, costs.harm(*tokens, after.hospital, manure, potions))

    def fate(self, pet: str | int | None = None) -> Fate:
        return self.fates[self.shop.find(pet)[0].number]

    def __repr__(self) -> str:
        return "; ".join(map(str, self.fates.values()))


def resolve(shop: LabShop, goal: str = "safety", choices: Sequence[Move | str] = ()) -> Story:
    """Play the seven steps. After your `choices`, a careful keeper makes those that serve the goal best.

    >>> from petlab.games.petz.lab import example
    >>> resolve(example("doomed")).lost
    ['Snakitty']
    """
    expect_shop(shop)
    if not shop.is_assigned:
        pet = next(pet for plot, pet in shop.pets if len(shop.assigned[plot.index]) < len(pet.slots()))
        shop.refuse("assign", f"{pet.name} still has an open bar.")
    judge, state = shop.judge(goal), Rehearsal(shop.variant)
    told = tell(shop, judge, choices).choices[: len(choices)] if choices else []
    if len(told) < len(choices):
        raise IllegalMove(f"The keeper has only {counted(len(told), 'choice')} to make.")
    made = [choice.made for choice in told]
    if shop.unforeseeable:  # the search plays no sentences, so the keeper takes each choice as it comes
        return tell(shop, judge, made, proven=False)
    chosen = [choice.made for choice in told if not choice.is_aside]
    bare = state.furnished(shop.position)
    floor = Bounds(state, bare, judge).floor([shop.assigned[plot.index] for plot, _ in shop.pets])
    care = best_care(state, state.dealt(bare, shop.assigned), judge, floor, chosen)
    return tell(shop, judge, [*made, *care.script[len(chosen) :]], care.proven)


def tell(
    shop: LabShop,
    judge: costs.Judge,
    script: Sequence[Move | str],
    proven: bool = True,
    keeper: str = "The shop",
) -> Story:
    """Play the game's evaluation with these choices, and the first on each menu after them.

    The keeper answers by itself what a sentence asks, unless the next of these choices is an answer to it.
    """
    left = list(script)
    events: dict[str, list[Event]] = {name: [] for name in STEP_NAMES}
    pictures: dict[str, tuple[Shop, dict[int, Pet]]] = {}
    choices: list[Choice] = []

    def step_of(state: Petz, kind: str = "") -> str:
        return state.step or ("result" if kind == "lost" or events["result"] else "cards")

    def on_event(event: Event) -> None:
        events[step_of(state, event.kind)].append(event)
        # Lost pets are put back for the copy, so that their last tokens can still be drawn.
        whole = twin_of(mine)
        for index, pet in pets.items():
            whole.plots[index].pet = pet
        kept = {plot.index: pet for plot, pet in twin_of(whole).occupied()}
        pictures[step_of(state, event.kind)] = twin_of(mine), kept

    def choose(asked: Decision) -> Move:
        if asked.seat:  # a rival, whom a house rule asks
            return rehearsed_answer(state, asked)
        is_aside = asked.kind not in CARE and asked.kind != "discard"
        move = next((move for move in asked.moves if left and left[0] in (move, str(move))), None)
        if move is not None:
            del left[0]
        elif left and not is_aside:
            menu = listed([repr(str(move)) for move in asked.moves], "or")
            raise IllegalMove(f"The keeper cannot {shorten(str(left[0]))} here, only {menu}.", asked.rule)
        else:
            move = rehearsed_answer(state, asked) if is_aside or shop.unforeseeable else asked.moves[0]
        choices.append(Choice(len(choices), step_of(state), asked.prompt, tuple(asked.moves), move, is_aside))
        return move

    log = ObservedLog(on_event)
    state = shop.laid_out(shop.assigned, "evaluation", log)
    state.phase_event, state.wording = (
        None,
        state.wording._replace(seats=(keeper, *["A rival"] * (state.players - 1))),
    )
    mine = state.shops[0]
    pets = {plot.index: pet for plot, pet in mine.occupied()}
    run(evaluate_shop(state, mine), choose)

    steps, picture = [], pictures["cards"]
    for name in STEP_NAMES:
        picture = pictures.get(name, picture)
        made = tuple(choice for choice in choices if choice.step == name)
        steps.append(Step(name, tuple(events[name]), made, *picture))
    fates = {}
    for plot, pet in shop.pets:
        after, now = mine.plots[plot.index], pets[plot.index]
        caught = [event.fields for event in log if event.kind == "hospital"]
        hospital = sum(fields["count"] for fields in caught if fields["plot"] == plot.number)
        gains = (
            max(now.suffering - pet.suffering, 0),
            max(after.manure - plot.manure, 0),
            max(now.mutations - pet.mutations, 0),
        )
        fates[plot.number] = Fate(pet.name, *gains, hospital, after.pet is None)
    entries = {pet: entry_of(plot, pet) for plot, pet in mine.occupied()}
    score = costs.score(judge, mine, entries, sum(plot.manure for plot in mine.plots if not plot.pet))
    return Story(shop, tuple(steps), fates, tuple(_flows(steps)), score, proven)


def _causes(event: Event) -> tuple[int, ...]:
    return (*([] if event.cause is None else [event.cause]), *event.fields.get("also", ()))


# By the kind of event that deals with a card: what met the card, unless the event says, and the result.
_ENDS: Final = {
    "met": ("", "met"),
    "hospital": ("imp", "hospital"),
    "suffering": ("nothing", "suffering"),
    "illness": ("dirty cage", "suffering"),
    "manure": ("nothing", "manure"),
    "mutation": ("nothing", "mutation"),
    "radiate": ("other pets", "mutation"),
    "escape": ("nothing", "lost"),
}


def _flows(steps: Sequence[Step]) -> Iterator[Flow]:
    events = [(step.name, event) for step in steps for event in step.events]
    fatal: set[int] = set()
    for _, event in reversed(events):
        if event.kind == "lost" or event.id in fatal:
            fatal.update(_causes(event))
    for _, sign in events:
        if sign.kind != "need":
            continue
        fields = sign.fields
        step, means, result = fields["need"], "too late", "lost"  # if its pet was gone by its step
        for name, event in events:
            if event.kind in _ENDS and sign.id in _causes(event):
                step, (means, result) = name, _ENDS[event.kind]
                means = means or event.fields["means"]
                if event.kind == "radiate" and not any(event.id in _causes(other) for _, other in events):
                    means, result = "no other pet", "met"
                break
        yield Flow(
            sign.id, fields["plot"], fields["pet"], fields["card"], step, means, result, sign.id in fatal
        )
