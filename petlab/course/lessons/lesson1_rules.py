"""Lesson 1, rules as a system: the gaps in MewMew Woof, and what each ruling changes."""

from collections.abc import Mapping
from functools import partial
from statistics import fmean
from typing import Any

from petlab.bots.seating import play_out
from petlab.course.lessons.turns import whole_turns
from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine.game import Game
from petlab.games.starting import load_deck, new_game, scenario

# No races and no calls to forget, so that only the cards decide.
CALM: dict[str, Any] = {"untimed": True, "calls": "auto"}

# Each gap: its name in class, and the option that reads it the other way from petlab.
GAPS: dict[str, tuple[str, dict[str, Any]]] = {
    "elephant": ("Elephant beats Elephant", {"elephant_on_elephant": True}),
    "woof": ("Woof's friends must beat the top card", {"woof_must_beat": True}),
    "combo": ("Combo only as your last cards", {"combo_exact_hand": True}),
}


def standoff(elephant_on_elephant: bool) -> Game:
    return scenario(
        "mewmew",
        hands=[["Energy Elephant", "Water Fox"], ["Tree Rabbit"]],
        sanctuary=["Tree Elephant"],
        top=["Fire Monkey", "Tree Cat", "Water Rabbit"],
        elephant_on_elephant=elephant_on_elephant,
        **CALM,
    )


def _played(seed: int, gap: str | None) -> tuple[list[str], tuple[int, ...], int]:
    """A game's moves, its winners and its length."""
    options = GAPS[gap][1] if gap else {}
    game = play_out(new_game("mewmew", 4, seed, **CALM, **options), bots="heuristic")
    assert game.outcome
    return list(map(str, game.steps)), game.outcome.winners, game.turn


def play_both_ways(gap: str, deals: int) -> dict[str, float]:
    pairs = [(_played(seed, None), _played(seed, gap)) for seed in range(deals)]
    return {
        "differs": fmean(usual[0] != other[0] for usual, other in pairs),
        "new_winner": fmean(usual[1] != other[1] for usual, other in pairs),
        "turns_before": fmean(usual[2] for usual, _ in pairs),
        "turns_after": fmean(other[2] for _, other in pairs),
    }


GUESSES = {
    "Hardly ever: under 2 games in 100": 0.02,
    "Now and then: 2 to 10 games in 100": 0.10,
    "Often: 10 to 40 games in 100": 0.40,
    "Very often: over 40 games in 100": 1.0,
}


def _figure(results: Results) -> Figure:
    shares = {"The play goes differently": "differs", "Someone else wins": "new_winner"}
    return bars(
        {name: {GAPS[gap][0]: found[key] for gap, found in results.items()} for name, key in shares.items()},
        title="The same deals, with one ruling changed",
        axis="Share of games",
        percent=True,
    )


def _reading(results: Results) -> list[str]:
    return [
        f"{GAPS[gap][0]}: {found['differs']:.0%} of games go differently, and {found['new_winner']:.0%} have "
        f"another winner. The average game goes from {found['turns_before']:.1f} turns to "
        f"{found['turns_after']:.1f}."
        for gap, found in results.items()
    ]


ALLOWED, FORBIDDEN, UNSETTLED = "allowed", "forbidden", "not settled"

# Each case: the question, what the lesson's short rulebook says of it, and a hint.
CASES = {
    "fox": (
        "A Fire Fox is on top. May you play a Water Fox?",
        ALLOWED,
        "The ranks are equal. Which rule speaks of that, and which way do the elements run?",
    ),
    "tiger": (
        "A Tree Elephant is on top. May you play an Energy Tiger?",
        FORBIDDEN,
        "Try rules 1, 2 and 3 in turn. Does any of them let a Tiger through?",
    ),
    "holding": (
        "You hold an animal that beats the top card. May you keep it, and draw instead?",
        UNSETTLED,
        "Rule 4 is about a player who cannot play. Does any rule speak of one who does not want to?",
    ),
    "mouse": (
        "An Energy Elephant is on top. May you play a Tree Mouse, the weakest card of all?",
        ALLOWED,
        "One rule names both animals. Does it say anything about their elements?",
    ),
    "empty": (
        "You cannot play, and there is no card left to draw. May you shuffle the played cards and draw one?",
        UNSETTLED,
        "You may know what other games do. Can you point to the line that says so here?",
    ),
}


def judge_verdicts(answer: Mapping[str, str]) -> str:
    wrong = [(question, hint) for name, (question, right, hint) in CASES.items() if answer[name] != right]
    if wrong:
        question, hint = wrong[0]
        raise Hint(f"{len(CASES) - len(wrong)} of {len(CASES)} are right. Look again at “{question}” {hint}")
    return "You kept what the rules say apart from what you assumed. That is how gaps are found."


def _turns(game: Game) -> set[tuple[str, ...]]:
    return {moves for moves, _ in whole_turns(game)}


def judge_position(answer: Mapping[str, str | None]) -> str:
    hand = [card for name, card in answer.items() if name != "top" and card]
    position = partial(scenario, "mewmew", players=2, hands=[hand], sanctuary=[answer["top"]], **CALM)
    usual = _turns(position())
    changed = {gap: usual ^ _turns(position(**options)) for gap, (_, options) in GAPS.items()}
    for gap in ("combo", "woof"):
        if changed[gap]:
            disputed = ", ".join(min(changed[gap]))
            return f"Whether you may “{disputed}” hangs on this ruling: {GAPS[gap][0]}."
    if changed["elephant"]:
        raise Hint("That is the Elephant's gap, which we have seen. Find one in rule 5 or rule 6.")
    if "Woof" not in hand:
        raise Hint("Every reading gives this hand the same choices. Which card do rules 5 and 6 both name?")
    raise Hint(
        "Every reading gives this hand the same choices. What if Woof's friend were weaker than the top "
        "card? Or if the combo left a card in your hand?"
    )


_ANIMALS = [card.name for card in load_deck("mewmew") if getattr(card, "kind", "") == "animal"]
_HAND = ["Woof", *_ANIMALS]

LESSON = Lesson(
    number=1,
    games=["mewmew"],
    practices={
        "standoff": Practice(
            starts={
                "Only a Mouse beats an Elephant": partial(standoff, False),
                "A stronger Elephant does too": partial(standoff, True),
            }
        )
    },
    experiments={
        "rulings": Experiment(
            question="Four bots play each deal twice, once under each Elephant ruling. "
            "How often does the ruling change who wins?",
            guesses=list(GUESSES),
            control="the ruling",
            settings={gap: name for gap, (name, _) in GAPS.items()},
            first=["elephant"],
            measure=play_both_ways,
            trials=1000,
            outcome=lambda results: band(GUESSES, results["elephant"]["new_winner"]),
            figure=_figure,
            reading=_reading,
            method="{trials} deals, each played both ways by four rule-of-thumb bots, with petlab's own "
            "animals. People would play differently.",
            shipped=True,
            probe=20,
            sampling=Sampling(
                trial=lambda seed: _played(seed, None)[1] != _played(seed, "elephant")[1],
                size=10,
                unit="deal",
                hit="had another winner under the other Elephant ruling",
            ),
        )
    },
    exercises={
        "verdicts": Exercise(
            questions=[
                Question(name, case[0], (ALLOWED, FORBIDDEN, UNSETTLED)) for name, case in CASES.items()
            ],
            judge=judge_verdicts,
            nudge="For each case, look for the numbered rule that settles it.",
            mistakes=[dict.fromkeys(CASES, ALLOWED), dict.fromkeys(CASES, UNSETTLED)],
        ),
        "position": Exercise(
            questions=[
                Question("top", "The card on top of the pile", _ANIMALS),
                Question("first", "A card in your hand", _HAND),
                Question("second", "A second card", _HAND, optional=True),
                Question("third", "A third card", _HAND, optional=True),
                Question("fourth", "A fourth card", _HAND, optional=True),
            ],
            judge=judge_position,
            nudge="Read rules 5 and 6 again, and ask what a player who wants to win would try.",
            mistakes=[
                {"top": "Tree Elephant", "first": "Fire Elephant"},
                {"top": "Tree Fox", "first": "Fire Lion"},
                {"top": "Tree Fox", "first": "Woof", "second": "Fire Lion"},
                {"top": "Tree Fox", "first": "Tree Fox"},
            ],
        ),
    },
)
