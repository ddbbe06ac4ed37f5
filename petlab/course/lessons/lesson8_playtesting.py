"""Lesson 8, playtesting: design a Petopolis card, test it on bots and on people, and decide."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import Any

from petlab.abilities.cards import in_sentences
from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Workbench, band
from petlab.course.questions import Hint, Question, is_blank
from petlab.display.lesson_figures import Figure, bars
from petlab.engine import Deck
from petlab.engine.game import Game
from petlab.games.petopolis import GAME
from petlab.games.starting import load_deck, scenario

# Short enough to play twice in a lesson.
SHORT_GAME: dict[str, Any] = {"players": 2, "mythicals_to_win": 2}
MAGPIE: dict[str, Any] = {"kind": "event", "ability": "Take 2 mythical cards from a rival."}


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
    card = stock.adding(**answer)[name]
    if card.describe().casefold().endswith("do nothing."):
        raise Hint("A blank is what your card will be measured against. Give it something to do.")
    for other in magpie_deck():
        if card.plays_like(other):
            raise Hint(f"That is {other.name} under another name. Change what it does, or what it costs.")
    return f"{name} is new, and can be played: “{card.describe()}”"


def in_a_sentence(answer: Mapping[str, Any]) -> dict[str, Any]:
    """Students who have the earlier notebook give a card's keyword columns."""
    keywords = ("trigger", "effect", "target", "amount", "only", "cost")
    rest = {name: value for name, value in answer.items() if name not in keywords}
    given = {
        name: str(answer[name]).lower() for name in ("kind", *keywords) if not is_blank(answer.get(name))
    }
    if not is_blank(rest.get("ability")) or "effect" not in given:
        return rest
    card = in_sentences(load_deck("petopolis").adding(name="Your card", **given))["Your card"]
    return rest | {"ability": card.describe()}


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
                Question("kind", "Kind", ("event", "skill", "defense")),
                Question("ability", "Its sentence"),
            ],
            judge=judge_card,
            upgrade=in_a_sentence,
            nudge="Make your card in the workshop, and copy its name, kind and sentence here.",
            mistakes=[
                _NEWT | {"ability": "Draw a card."},
                _NEWT | {"ability": "When a rival trashes your pet, trash one of their pets."},
                _NEWT | {"ability": "When a rival trashes your pet, do nothing."},
                _NEWT | {"ability": "When a rival trashes your pet, laugh."},
                {"name": "Snake", "kind": "event", "ability": "Draw a card."},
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
