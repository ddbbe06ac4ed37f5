"""Lesson 3, probability in a deck: MewMew Woof's combo, dealt and counted."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from math import comb, isclose
from typing import Any, NamedTuple

from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question, read_number
from petlab.display.lesson_figures import Figure, bars
from petlab.engine.game import Game
from petlab.games.mewmew.menus import has_combo
from petlab.games.mewmew.state import MewMew
from petlab.games.starting import make_variant, new_game, scenario

CALM: dict[str, Any] = {"untimed": True, "calls": "auto"}
TARGET = (0.045, 0.055)
BOX = 60  # the most cards that fit the box, in exercise 2


class Counts(NamedTuple):
    """A deck, as far as the combo cares."""

    cats: int
    woofs: int
    others: int
    hand: int

    @property
    def cards(self) -> int:
        return self.cats + self.woofs + self.others

    @property
    def chance(self) -> float:
        """Of being dealt at least two Cats and at least one Woof."""
        hands = sum(
            comb(self.cats, cats) * comb(self.woofs, woofs) * comb(self.others, self.hand - cats - woofs)
            for cats, woofs in product(range(2, self.hand + 1), range(1, self.hand + 1))
            if cats + woofs <= self.hand
        )
        return hands / comb(self.cards, self.hand)


def stock_counts() -> Counts:
    variant = make_variant("mewmew", 2, {})
    cats = sum(card.trait == "cat" for card in variant.cards)
    woofs = sum(card.kind == "woof" for card in variant.cards)
    return Counts(cats, woofs, len(variant.cards) - cats - woofs, variant.options.hand_size)


def dealt_the_combo(game: Game) -> bool:
    assert isinstance(game.state, MewMew)
    return bool(game.state.held(0, "woof")) and has_combo(game.state, 0)


def measure_deals(hundreds: str, per_hundred: int) -> dict[str, Any]:
    from petlab.analysis.estimates import wilson

    deals = int(hundreds) * per_hundred
    combos = sum(dealt_the_combo(new_game("mewmew", 2, seed)) for seed in range(deals))
    return {"deals": deals, "combos": combos, "share": list(wilson(combos / deals, deals))}


def _deals_figure(results: Results) -> Figure:
    return bars(
        {
            "Dealt, with its 95% interval": {
                f"{found['deals']:,} deals": found["share"] for found in results.values()
            }
        },
        title="Opening hands that hold the combo",
        axis="Share of hands",
        percent=True,
        mark=("The exact chance", stock_counts().chance),
    )


def _deals_reading(results: Results) -> list[str]:
    exact = stock_counts().chance
    return [
        *(
            f"{found['deals']:,} deals: {found['combos']:,} had the combo. From that alone, the "
            "chance could be "
            f"anything from {found['share'][1]:.2%} to {found['share'][2]:.2%}."
            for found in results.values()
        ),
        f"Counting every possible hand gives the exact chance: {exact:.2%}, or about 1 hand in "
        f"{1 / exact:.0f}.",
    ]


def measure_cats(cats: str, _trials: int) -> float:
    return stock_counts()._replace(cats=int(cats)).chance


def _cats_figure(results: Results) -> Figure:
    chances = {f"{cats} Cats": chance for cats, chance in results.items()}
    return bars(
        {"Exact": chances},
        title="More Cats in the deck",
        axis="Chance of being dealt the combo",
        percent=True,
    )


def _cats_reading(results: Results) -> list[str]:
    return [
        f"{cats} Cats: {chance:.2%}"
        + ("." if cats == "4" else f", which is {chance / results['4']:.1f} times the chance with 4.")
        for cats, chance in results.items()
    ]


def judge_draws(answer: Mapping[str, float]) -> str:
    deck = stock_counts()
    first, second = deck.cats / deck.cards, (deck.cats - 1) / (deck.cards - 1)
    steps = {
        "first": (first, "First card: how many Cats are there, out of how many cards?"),
        "second": (second, "Second card: one Cat has gone. How many Cats are left, and how many cards?"),
        "both": (
            first * second,
            "Both: the second must happen on top of the first. Multiply the two fractions.",
        ),
    }
    for name, (chance, hint) in steps.items():
        # Close enough for two significant figures, yet not for a deck that is one card out.
        if isclose(answer[name], 100 * chance, rel_tol=0.012):
            continue
        if isclose(answer[name], chance, rel_tol=0.05):
            raise Hint(f"{answer[name]:g} looks like a share of 1. Multiply it by 100 to make a percentage.")
        if isclose(answer[name], 100 * chance, rel_tol=0.1):
            raise Hint(f"You are close: check your counts, and keep two decimal places. {hint}")
        raise Hint(hint)
    return "Each card that is dealt changes the chances for the next. A deck remembers, and dice do not."


def judge_deck(answer: Mapping[str, int]) -> str:
    deck = stock_counts()._replace(cats=answer["cats"], woofs=answer["woofs"])
    found = f"With {deck.cats} Cats and {deck.woofs} Woofs the chance is {deck.chance:.2%}"
    if deck.cards > BOX:
        raise Hint(f"{found}, but that makes {deck.cards} cards, and the box holds {BOX}.")
    if deck.chance < TARGET[0]:
        raise Hint(f"{found}: too rare. Which helps more, another Cat or another Woof?")
    if deck.chance > TARGET[1]:
        raise Hint(f"{found}: too common. Take a card out.")
    return f"{found}, in a deck of {deck.cards}. Does a neighbour have another deck that works?"


def judge_big_hand(answer: Any) -> str:
    if (given := read_number(answer)) is None:
        raise Hint("The answer is one number from 0 to 1, such as 0.25.")
    deck = stock_counts()._replace(hand=10)
    just_three = (
        comb(deck.cats, 2) * deck.woofs * comb(deck.others, deck.hand - 3) / comb(deck.cards, deck.hand)
    )
    near = partial(isclose, float(given), rel_tol=0.01)
    if near(deck.chance):
        return (
            f"It is {deck.chance:.2%}: three more cards in hand do as much as several more Cats in the deck."
        )
    if near(100 * deck.chance):
        raise Hint("That is the percentage. Give the chance as a number from 0 to 1.")
    if near(just_three):
        raise Hint("That counts exactly two Cats and one Woof. Hands with more of either win too.")
    raise Hint(
        "Add up ways(cats, woofs, 10) for every winning count of each, then divide by all hands of 10."
    )


DEAL_GUESSES = {
    "Under 1 hand in 300": 1 / 300,
    "Between 1 in 300 and 1 in 100": 0.01,
    "Between 1 in 100 and 1 in 30": 1 / 30,
    "Over 1 hand in 30": 1.0,
}
CAT_GUESSES = {
    "It grows, but does not nearly double": 1.75,
    "It about doubles": 2.5,
    "It grows three or four times over": 4.5,
    "It grows five times over, or more": float("inf"),
}

LESSON = Lesson(
    number=3,
    games=["mewmew"],
    practices={
        "combo": Practice(
            starts={
                "A lucky hand": partial(scenario, "mewmew", "combo", **CALM),
                "A shuffled deal": partial(new_game, "mewmew", 2, **CALM),
            }
        )
    },
    experiments={
        "deals": Experiment(
            question="How often does a hand of seven hold at least two Cats and a Woof?",
            guesses=list(DEAL_GUESSES),
            control="how many hands we deal",
            settings={str(hundreds): f"{100 * hundreds:,} deals" for hundreds in (1, 10, 100, 1000)},
            first=["1"],
            measure=measure_deals,
            trials=100,
            outcome=lambda _: band(DEAL_GUESSES, stock_counts().chance),
            figure=_deals_figure,
            reading=_deals_reading,
            method="The first player's hand in real deals of the game. That there are four Cats is "
            "petlab's own choice.",
            shipped=True,
            probe=1,
            sampling=Sampling(
                trial=lambda seed: dealt_the_combo(new_game("mewmew", 2, seed)),
                size=100,
                unit="hand",
                hit="held the combo",
            ),
        ),
        "cats": Experiment(
            question="We add four more Cats to the deck, which makes eight. What happens to the "
            "chance of the combo?",
            guesses=list(CAT_GUESSES),
            control="the number of Cats",
            settings={str(cats): f"{cats} Cats" for cats in (2, 4, 6, 8, 12)},
            first=["4", "8"],
            measure=measure_cats,
            trials=1,
            outcome=lambda results: band(CAT_GUESSES, results["8"] / results["4"]),
            figure=_cats_figure,
            reading=_cats_reading,
            method="These chances are exact: every possible hand is counted. No other card is added "
            "or taken out.",
        ),
    },
    exercises={
        "draws": Exercise(
            questions=[
                Question("first", "The first card is a Cat.", kind="percent"),
                Question("second", "If the first was a Cat, the second is one too.", kind="percent"),
                Question("both", "Both cards are Cats.", kind="percent"),
            ],
            judge=judge_draws,
            nudge="A chance is the number of cards that would do, divided by the number of cards.",
            mistakes=[
                {"first": "4/54", "second": "4/54", "both": 0.55},
                {"first": 0.074, "second": 0.057, "both": 0.0042},
                {"first": "7.4%", "second": "3/54", "both": 0.41},
                {"first": "7,4", "second": 5.7, "both": 13.1},
            ],
        ),
        "deck": Exercise(
            questions=[
                Question("cats", "Cats in the deck", kind="integer", most=BOX),
                Question("woofs", "Woofs in the deck", kind="integer", most=BOX),
            ],
            judge=judge_deck,
            nudge="Start from 4 Cats and 2 Woofs, and change one number at a time.",
            mistakes=[{"cats": 4, "woofs": 2}, {"cats": 8, "woofs": 4}, {"cats": 3, "woofs": 30}],
        ),
        "big_hand": Exercise(
            judge=judge_big_hand,
            nudge="Count the winning hands, and divide by the number of all hands.",
            mistakes=[0.5, "often", 0.0146],
        ),
    },
)
