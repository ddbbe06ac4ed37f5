"""Lesson 9, a game of your own: design a dice game, test it on bots and people, and keep its history."""

from collections.abc import Mapping
from functools import lru_cache, partial
from statistics import fmean
from typing import Any, get_args

from petlab.bots.seating import play_out
from petlab.course.lessons.dare import GAME, DareOptions, Face
from petlab.course.lessons.shortcuts import Case, rate, sorting, spread
from petlab.course.parts import Exercise, Experiment, FromForm, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question, is_blank, read_answers
from petlab.display.lesson_figures import Figure, lines
from petlab.engine.game import Game
from petlab.games.starting import new_game

GAMES, PILOT = 400, 20
SHORTEST, LONGEST = 6, 14  # turns, on average
FAIR = (0.40, 0.60)  # the first player's whole interval must lie between these

DESIGN = [
    *(Question(f"face_{face}", f"Face {face} of the die", get_args(Face)) for face in range(1, 7)),
    Question("goal", "The points that win", kind="integer", least=5, most=100),
    Question("head_start", "The second player's head start", kind="integer", most=30),
]
PIG = {question.name: getattr(DareOptions(), question.name) for question in DESIGN}


def own_game(design: Mapping[str, Any]) -> Game:
    """A new game of a student's design. What is left blank is as in Pig."""
    given = {name: value for name, value in design.items() if not is_blank(value)}
    return new_game(GAME, **read_answers(DESIGN, PIG | given))


def _played(seed: int, **design: Any) -> Game:
    return play_out(new_game(GAME, 2, seed, turn_cap=10 * LONGEST, **design), "heuristic")


def _first_won(game: Game) -> bool:
    return game.outcome is not None and game.outcome.winners == (0,)


@lru_cache(maxsize=32)
def trial(games: int, **design: Any) -> dict[str, Any]:
    played = (_played(seed, **design) for seed in range(games))
    rows = [(_first_won(one), one.turn, any(str(move) == "bank" for _, move in one.steps)) for one in played]
    wins, turns, banked = zip(*rows, strict=True)
    return {"first": rate(wins), "turns": fmean(turns), "banked": fmean(banked)}


GUESSES = {
    "The second player has the edge: under 47 games in 100": 0.47,
    "It is even: 47 to 53 games in 100": 0.53,
    "An edge: 53 to 70 games in 100": 0.70,
    "A landslide: over 70 games in 100": 1.0,
}


def _figure(results: Results) -> Figure:
    figure = lines(
        {"The first player": {int(points): found["first"] for points, found in results.items()}},
        title="What it takes to make Pig fair",
        across="The second player's head start",
        axis="Wins (95% interval)",
        percent=True,
        mark=("An even game", 0.5),
    )
    figure["layout"]["yaxis"]["range"] = [0.2, 0.7]
    return figure


def _reading(results: Results) -> list[str]:
    return [
        f"With a head start of {points}, the first player wins {spread(found['first'])} of games, and a game "
        f"takes {found['turns']:.1f} turns."
        for points, found in results.items()
    ]


def judge_design(design: Mapping[str, Any]) -> str:
    faces = [face for name, face in design.items() if name.startswith("face")]
    if sorted(faces) == sorted(map(str, DareOptions().faces)):
        raise Hint("That is Pig's die. Change a face or more, to make the game your own.")
    if trial(PILOT, **design)["turns"] > 2 * LONGEST:
        raise Hint(
            f"In {PILOT} trial games it averaged over {2 * LONGEST} turns. Lower the goal, or be kinder."
        )
    found = trial(GAMES, **design)
    _, low, high = found["first"]
    said = (
        f"In {GAMES} games between bots, a game took {found['turns']:.1f} turns, the first player won "
        f"{spread(found['first'])}, and somebody chose to bank in {found['banked']:.0%}."
    )
    if found["banked"] < 0.5:
        raise Hint(f"{said} Rolling on is nearly always right, so there is no choice. What is there to fear?")
    if not SHORTEST <= found["turns"] <= LONGEST:
        fault = "short" if found["turns"] < SHORTEST else "long"
        raise Hint(f"{said} That is too {fault}. Which one number would change that?")
    if low < FAIR[0] or high > FAIR[1]:
        seat = "first" if high > FAIR[1] else "second"
        raise Hint(f"{said} The {seat} player may have too great an edge. Look at the head start.")
    return f"{said} All three targets are met. Now find out whether it is fun."


SOUND, NO_EVIDENCE, TANGLED, OVERCLAIMS = KINDS = (
    "sound",
    "no evidence",
    "too many changes",
    "claims too much",
)
ENTRIES = {
    "felt": Case(
        "Version 2. We raised the goal to 40, because 40 is a nicer number.",
        NO_EVIDENCE,
        "What did they see or measure that called for it?",
    ),
    "three": Case(
        "Version 3. New goal, a second bust and a head start. 400 games ran longer, so we kept it.",
        TANGLED,
        "They measured something. Can they say which change caused it?",
    ),
    "fun": Case(
        "Version 4. We added a steal. The seats won equally in 400 bot games, so players will love it.",
        OVERCLAIMS,
        "What can bots show, and what can only people?",
    ),
    "undone": Case(
        "Version 5. We tried a double. Three of four testers said that it decided the game, so it went.",
        SOUND,
        "To undo a change is no failure. Is there one change, evidence, and a decision that follows?",
    ),
    "twice": Case(
        "Version 6. We cut the head start by 2. Each of us then won a game, which proves that it is fair.",
        OVERCLAIMS,
        "They did play it. How much can two games prove?",
    ),
}

LESSON = Lesson(
    number=9,
    games=[],  # Dare has no cards, and the probe shows a change to its rules or its bot
    practices={
        "pig": Practice(starts={"Pig, against a bot": partial(new_game, GAME)}),
        "classmates": Practice(
            starts={"Pig": partial(new_game, GAME), "Our game": FromForm("design", own_game)}, people=(0, 1)
        ),
    },
    experiments={
        "first": Experiment(
            question="Two equal bots play Pig to 30 points. How often does the one who goes first win?",
            guesses=list(GUESSES),
            control="the second player's head start",
            settings={points: f"{points} points" for points in ("0", "3", "6", "9", "12")},
            first=["0"],
            measure=lambda points, games: trial(games, head_start=int(points)),
            trials=2000,
            outcome=lambda results: band(GUESSES, results["0"]["first"][0]),
            figure=_figure,
            reading=_reading,
            method="{trials} games for each head start, between bots that roll for as long as a roll gains "
            "points on average. The brackets hold 95% intervals. A person who is behind might dare more.",
            shipped=True,
            probe=20,
            sampling=Sampling(
                trial=lambda seed: _first_won(_played(seed)),
                size=20,
                unit="game",
                hit="went to the first player",
            ),
        )
    },
    exercises={
        "design": Exercise(
            questions=DESIGN,
            judge=judge_design,
            nudge="Start from Pig (bust, 2, 3, 4, 5 and 6, to 30 points), and change one face.",
            mistakes=[
                PIG,
                PIG | {"face_1": "10", "goal": 10},
                PIG | {"face_2": "bust", "head_start": 30},
                PIG | {f"face_{face}": "double" for face in range(2, 7)},
            ],
        ),
        "entries": sorting(
            ENTRIES,
            KINDS,
            nudge="Of each, ask: is there one change, was it tested, and does the test bear it out?",
            praise="One change, its evidence, and a decision that claims no more. Write yours in that way.",
        ),
    },
)
