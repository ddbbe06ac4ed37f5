"""Lesson 4, risk: the same need cards, dealt blind or chosen after the draw."""

from collections.abc import Mapping
from functools import partial
from math import comb
from typing import TYPE_CHECKING, Any

from petlab.course.lessons.shortcuts import Case, sorting
from petlab.course.parts import Exercise, Experiment, Goal, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine.game import Game
from petlab.games.starting import load_deck, scenario

if TYPE_CHECKING:
    from petlab.games.petz.lab import LabShop
    from petlab.games.petz.lab.chances import PetOdds

SPARES = ["green hunger", "red play", "yellow play", "purple magic"]
KIND_DRAW = ["red anger", "red anger", "red hunger", "green anger", "yellow magic"]
CRUEL_DRAW = ["red anger", "red anger", "red anger", "green poop", "yellow magic"]


def feeding_time(drawn: list[str]) -> Game:
    shop = {"plots": [{"pet": "Direbunny", "size": 5}], "hand": [*SPARES, *drawn], "meat": 1, "imps": 0}
    return scenario("petz", players=2, phase="assign", shops=[shop])


def kept_the_pet(game: Game) -> bool | None:
    """None until its needs have been met, which is all of the game that the lesson asks for."""
    if sum(event.kind == "phase" for event in game.events) < 2:  # showing off, and the one after it
        return None
    return not any(event.kind == "lost" and event.seat == 0 for event in game.events)


def shop(size: int, strength: int, imps: int = 0, potions: int = 0) -> "LabShop":
    from petlab.games.petz import lab

    pet = {"pet": "Direbunny", "size": size, "strength": strength}
    return lab.shop(pet, hand=[*SPARES, *["Potion"] * potions], meat=1, imps=imps)


def odds(size: int, strength: int, imps: int = 0, potions: int = 0) -> "PetOdds":
    from petlab.games.petz import lab

    return lab.odds(shop(size, strength, imps, potions))


def lost_blind(seed: int) -> bool:
    from petlab.games.petz import lab

    return lab.shop_risk(shop(5, 1), samples=1, seed=seed).blind.chance == 1


def risk(strength: str, _trials: int) -> dict[str, float]:
    found = odds(5, int(strength))
    return {"blind": found.blind.lost, "chosen": found.best.lost}


CAGES = {"0": "Strength 0", "1": "Strength 1", "2": "Strength 2", "3": "Strength 3"}

# By the share of the blind risk that is left.
GUESSES = {
    "Choosing removes the risk altogether": 0.0,
    "Choosing removes over two thirds of the risk": 1 / 3,
    "Choosing removes about half of the risk": 2 / 3,
    "Choosing makes little difference": 1.0,
}


def _figure(results: Results) -> Figure:
    ways = {"Dealt blind (output)": "blind", "Chosen after the draw (input)": "chosen"}
    return bars(
        {way: {CAGES[cage]: found[key] for cage, found in results.items()} for way, key in ways.items()},
        title="Direbunny's risk in each cage",
        axis="Chance of losing the pet this round",
        percent=True,
    )


def _reading(results: Results) -> list[str]:
    from petlab.games.petz.lab.figures import percent

    return [
        f"{CAGES[cage]}: the chance of losing Direbunny is {percent(found['blind'])} if it is dealt its "
        f"cards blind, and {percent(found['chosen'])} if you choose them."
        for cage, found in results.items()
    ]


INPUT, OUTPUT = "input randomness", "output randomness"
CASES = {
    "tiles": Case(
        "You draw seven letter tiles, and look for a word.",
        INPUT,
        "Do you know your letters when you choose the word?",
    ),
    "battle": Case(
        "You send your army over the border, and roll to see who wins.",
        OUTPUT,
        "Once the dice have landed, is there anything left to decide?",
    ),
    "dice": Case(
        "You roll two dice, and pick which of your pieces to move that far.",
        INPUT,
        "Dice can be of either kind. Which comes first here, the roll or the choice?",
    ),
    "theft": Case(
        "You pick a rival to rob, and take a card from their hand unseen.",
        OUTPUT,
        "Cards can be of either kind. Did you know what you would get when you picked the rival?",
    ),
    "market": Case(
        "New pets are turned up at the market, and then you plan your shopping.",
        INPUT,
        "Can your plan take account of which pets turned up?",
    ),
}


def all_anger(cards: int) -> float:
    """The percentage of draws from the red deck that hold nothing but anger."""
    reds = [card for card in load_deck("petz") if card.name.startswith("red ")]
    anger = sum(card.count for card in reds if card.name == "red anger")
    return 100 * comb(anger, cards) / comb(sum(card.count for card in reds), cards)


def judge_chances(answer: Mapping[str, float]) -> str:
    for name, cards, hint in (
        ("blind", 2, "Both cards must be anger. Multiply the first card's chance by the second's."),
        ("chosen", 3, "You can leave one card out. How many of the three must be anger to leave no way out?"),
    ):
        exact, given = all_anger(cards), answer[name]
        if abs(given - exact) <= 0.5:
            continue
        if abs(given - 100 * (all_anger(1) / 100) ** cards) <= 0.5:
            hint = "Close, but a drawn card does not go back. What is left in the deck after one anger?"
        elif abs(100 * given - exact) <= 1:
            hint = "That looks like a share of 1. Multiply it by 100 to make a percentage."
        raise Hint(f"{'Dealt blind' if name == 'blind' else 'Choosing two of three'}: {hint}")
    return f"{all_anger(2):.1f}% and {all_anger(3):.1f}%. One spare card cuts the risk by more than half."


# The lesson's own prices, in gold.
PRICES = {"bars": 4, "imps": 2, "potions": 3}
BUDGET, MOST_LOST, MOST_HURT = 6, 0.05, 0.10


def judge_shopping(answer: Mapping[str, Any]) -> str:
    bought = {name: answer[name] or 0 for name in PRICES}
    cost = sum(PRICES[name] * count for name, count in bought.items())
    if cost > BUDGET:
        raise Hint(f"That costs {cost} gold, and you have {BUDGET}. Can something cheaper do the same job?")
    found = odds(7, 1 + bought["bars"], bought["imps"], bought["potions"]).best
    said = f"For {cost} gold, the risk is {found.lost:.1%} to the pet and {found.hospital:.1%} to an imp."
    if found.lost >= MOST_LOST:
        raise Hint(f"{said} The pet is not safe enough. Each thing that you buy deals with one more anger.")
    if found.hospital >= MOST_HURT:
        raise Hint(f"{said} Your imps are doing too much catching. What stops anger before they must?")
    return f"{said} You cannot choose the draw, but you chose how much it can hurt."


LESSON = Lesson(
    number=4,
    games=["petz"],
    practices={
        "feeding": Practice(
            starts={
                "Monday's draw": partial(feeding_time, KIND_DRAW),
                "Tuesday's draw": partial(feeding_time, CRUEL_DRAW),
            },
            goal=Goal("Kept Direbunny in", kept_the_pet),
        )
    },
    experiments={
        "choosing": Experiment(
            question="Direbunny is in its cage of strength 1. Compared with dealing it five cards blind, "
            "how much does choosing them cut the risk of losing it?",
            guesses=list(GUESSES),
            control="the cage",
            settings=CAGES,
            first=["1"],
            measure=risk,
            trials=1,
            outcome=lambda results: band(GUESSES, results["1"]["chosen"] / results["1"]["blind"]),
            figure=_figure,
            reading=_reading,
            method="Exact odds over every possible draw, for a keeper with one meat, no imps and the four "
            "spare cards named above, who always makes the safest choice. The need cards are the "
            "publisher's; Direbunny's colours are petlab's own.",
            sampling=Sampling(trial=lost_blind, size=10, unit="blind deal", hit="lost Direbunny"),
        )
    },
    exercises={
        "kinds": sorting(
            CASES,
            (INPUT, OUTPUT),
            nudge="For each, ask which comes first: the luck or the decision.",
            praise="Dice and cards turned up on both sides. Only the order of luck and choice counts.",
        ),
        "chances": Exercise(
            questions=[
                Question("blind", "Dealt two cards blind, the chance that it breaks out", kind="percent"),
                Question("chosen", "Given the best two of three, the chance that it does", kind="percent"),
            ],
            judge=judge_chances,
            nudge="Start with one card: how many of the red cards are anger, out of how many?",
            mistakes=[
                {"blind": 25, "chosen": 12.5},
                {"blind": 0.239, "chosen": 0.109},
                {"blind": 23.9, "chosen": 50},
            ],
        ),
        "shopping": Exercise(
            questions=[
                Question(name, f"{words}, at {PRICES[name]} gold each", kind="integer", most=3, optional=True)
                for name, words in (("bars", "Extra bars"), ("imps", "Imps"), ("potions", "Potions"))
            ],
            judge=judge_shopping,
            nudge="Try buying one thing, and see what risk is left.",
            mistakes=[{"bars": 2}, {"bars": 1}, {"imps": 2}, {"bars": 0, "imps": 0, "potions": 0}],
        ),
    },
)
