"""Lesson 8, playtesting: design a Petopolis card, test it on bots and on people, and decide."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import Any, get_args

from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Workbench, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine import Deck
from petlab.engine.game import Game
from petlab.games.petopolis import GAME
from petlab.games.petopolis.cards import Effect, Target, Trigger
from petlab.games.starting import load_deck, scenario

# Short enough to play twice in a lesson.
SHORT_GAME: dict[str, Any] = {"players": 2, "mythicals_to_win": 2}
MAGPIE: dict[str, Any] = {"kind": "event", "effect": "take card", "amount": 2, "only": "mythical"}


def magpie_deck() -> Deck:
    return load_deck("petopolis").adding(name="Magpie Raid", count=3, art="🐦", **MAGPIE)


def raid() -> Game:
    return scenario(
        "petopolis",
        deck=magpie_deck(),
        hands=[["Magpie Raid", "Rabbit"], ["Unicorn", "Dragon", "Owl"]],
        stones=[2, 0],
        top=["Hen", "Turtle", "Goat", "Squirrel"],
        **SHORT_GAME,
    )


@lru_cache(maxsize=2)
def _gains(deals: int) -> list[float]:
    """For each deal in which the card came up: 1 if it won its holder the game, -1 if it lost it, or 0."""
    from petlab.analysis.worth import card_worth

    study = card_worth(
        "petopolis", "Magpie Raid", games=deals, bots="heuristic", seed=8, deck=magpie_deck(), **SHORT_GAME
    )
    trials = (own for own, *_ in study.deals)
    return [
        own.with_card - own.without for own in trials if own.with_card is not None and own.without is not None
    ]


def small_playtests(size: str, deals: int) -> dict[str, float]:
    """Cut one long test into many short ones, and see what each would have said."""
    gains, length = _gains(deals), int(size)
    tests = [sum(gains[start : start + length]) for start in range(0, len(gains) - length + 1, length)]
    return {
        "worth": fmean(gains),
        "deals": len(gains),
        "tests": len(tests),
        "missed": sum(gain <= 0 for gain in tests),
    }


SIZES = {size: f"{size} deals" for size in ("5", "10", "25", "50")}
GUESSES = {
    "Hardly any: up to 1 playtest in 10": 0.1,
    "Some: 1 to 3 playtests in 10": 0.3,
    "Many: over 3 playtests in 10": 1.0,
}


def missed(found: Mapping[str, float]) -> float:
    return found["missed"] / found["tests"]


def _figure(results: Results) -> Figure:
    return bars(
        {"Playtests": {f"Playtests of {SIZES[size]}": missed(found) for size, found in results.items()}},
        title="Playtests that miss a strong card",
        axis="Share of playtests",
        percent=True,
    )


def _reading(results: Results) -> list[str]:
    whole = next(iter(results.values()))
    return [
        f"Over all {whole['deals']:,} deals in which it came up, Magpie Raid gave its holder "
        f"{100 * whole['worth']:.0f} more wins in 100.",
        *(
            f"Of {found['tests']} playtests of {SIZES[size]}, {found['missed']} saw it do no better than a "
            f"blank: {missed(found):.0%}."
            for size, found in results.items()
        ),
    ]


def judge_card(answer: Mapping[str, Any]) -> str:
    stock, name = load_deck("petopolis"), answer["name"]
    if name in stock:
        raise Hint(f"The deck already has a card called {stock[name].name}. Give yours a name of its own.")
    if answer["effect"] == "nothing":
        raise Hint("A blank is what your card will be measured against. Give it something to do.")
    card = stock.adding(**{column: value for column, value in answer.items() if value is not None})[name]
    for other in magpie_deck():
        if (other.model_dump()["kind"], other.describe()) == (answer["kind"], card.describe()):
            raise Hint(f"That is {other.name} under another name. Change what it does, or what it costs.")
    return f"{name} is new, and can be played: “{card.describe()}”"


HELPS, HARMS = "it helps its holder", "it harms its holder"
TOO_SMALL, UNKNOWN = "it does too little to matter", "we cannot tell yet"
MATTERS = 3  # points of win chance, as in the balance lab


def judge_evidence(answer: Mapping[str, Any]) -> str:
    low, high = answer["low"], answer["high"]
    if not low <= answer["worth"] <= high or low == high:
        raise Hint("The worth lies between the two ends of its interval. Did you copy each minus sign?")
    if max(-low, high) <= MATTERS:
        right, hint = TOO_SMALL, f"Is any value in your interval more than {MATTERS} points from zero?"
    elif low > 0 or high < 0:
        right, hint = (
            HELPS if low > 0 else HARMS,
            "Is zero inside your interval? Which side of it are you on?",
        )
    else:
        right, hint = UNKNOWN, "Your interval holds zero, and it also holds values that would matter."
    if answer["verdict"] != right:
        raise Hint(f"Go by the whole interval, not by the middle. {hint}")
    return f"From {low:+g} to {high:+g} points, the honest reading is that {right}. Put that in your report."


def _column(name: str, words: Any, optional: bool = True) -> Question:
    return Question(name, name.capitalize(), [word for word in words if word], optional=optional)


def _points(name: str, label: str) -> Question:
    return Question(name, label, kind="number", least=-100, most=100)


_NEWT = {"name": "Newt", "kind": "defense"}

LESSON = Lesson(
    number=8,
    games=["petopolis"],
    practices={"raid": Practice(starts={"The raid": raid})},
    benches={"bench": Workbench(GAME, players=2, rules={"mythicals_to_win": 2})},
    experiments={
        "size": Experiment(
            question="Magpie Raid really is a strong card. Many designers each test it on five deals. "
            "How many see it do no better than a blank?",
            guesses=list(GUESSES),
            control="the size of a playtest",
            settings=SIZES,
            first=["5"],
            measure=small_playtests,
            trials=1000,
            outcome=lambda results: band(GUESSES, missed(results["5"])),
            figure=_figure,
            reading=_reading,
            method="Two rule-of-thumb bots played {trials} deals of the short game, with the card and with a "
            "blank. Those in which it came up were cut into playtests. Most of the cards are petlab's own.",
            shipped=True,
            probe=10,
        )
    },
    exercises={
        "card": Exercise(
            questions=[
                Question("name", "Name"),
                _column("kind", ("event", "skill", "defense"), optional=False),
                _column("trigger", get_args(Trigger)),
                _column("effect", get_args(Effect), optional=False),
                _column("target", get_args(Target)),
                Question("amount", "Amount", kind="integer", least=1, most=9, optional=True),
                _column("only", ("ordinary", "mythical")),
                _column("cost", ("stone", "nap")),
            ],
            judge=judge_card,
            nudge="Make your card in the workshop, and copy its fields here.",
            mistakes=[
                _NEWT | {"effect": "draw"},
                _NEWT | {"trigger": "trash", "effect": "trash"},
                _NEWT | {"trigger": "trash", "effect": "nothing"},
                {"name": "Snake", "kind": "event", "effect": "draw"},
                {"name": "Jackdaw", **MAGPIE},
            ],
        ),
        "evidence": Exercise(
            questions=[
                _points("worth", "Your card's worth, in points"),
                _points("low", "The low end of its interval"),
                _points("high", "The high end"),
                Question("verdict", "So the bots' games show that", (HELPS, HARMS, TOO_SMALL, UNKNOWN)),
            ],
            judge=judge_evidence,
            nudge="Weigh your card in the balance lab, and copy the numbers from its row.",
            mistakes=[
                {"worth": 4, "low": -3, "high": 11, "verdict": HELPS},
                {"worth": 1, "low": -6, "high": 8, "verdict": TOO_SMALL},
                {"worth": 1, "low": 6, "high": 8, "verdict": HELPS},
            ],
        ),
    },
)
