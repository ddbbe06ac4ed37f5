"""Lesson 6, costs and feedback: what a time stone is worth, and what catch-up rules do."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any

from petlab.bots.seating import Seating, play_out
from petlab.course.lessons.shortcuts import Case, rate, sorting, spread
from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars, lines
from petlab.engine.game import Game
from petlab.games.starting import new_game, scenario


def last_turn(stones: int) -> Game:
    return scenario(
        "petopolis",
        hands=[["Phoenix", "Heat Lamp", "Owl"], []],
        pets=[["Unicorn", "Dragon"], ["Kraken", "Kitsune"]],
        eggs=[[], ["Mermaid"]],
        stones=[stones, 0],
    )


def wins_with_stones(stones: int, seed: int) -> bool:
    """Whether A wins with so many stones for nothing. The seats take turns to start."""
    short: dict[str, Any] = {"seed": seed, "mythicals_to_win": 2, "starting_seat": seed % 2}
    yards = new_game("petopolis", 2, **short).view("all").board.seats
    hands = [[card.name for card in yard.hand] for yard in yards]
    game = play_out(scenario("petopolis", hands=hands, stones=[stones, 0], **short), "heuristic")
    assert game.outcome
    return game.outcome.winners == (0,)


def head_start(stones: str, games: int) -> list[float]:
    return rate([wins_with_stones(int(stones), seed) for seed in range(games)])


STONE_GUESSES = {
    "Under 53 games in 100": 0.53,
    "53 to 65 games in 100": 0.65,
    "65 to 80 games in 100": 0.80,
    "Over 80 games in 100": 1.0,
}


def _stones_figure(results: Results) -> Figure:
    figure = lines(
        {"With the head start": {0: 0.5} | {int(stones): found for stones, found in results.items()}},
        title="What a head start in stones buys",
        across="Free stones at the start",
        axis="Wins (95% interval)",
        percent=True,
        mark=("An even game", 0.5),
    )
    figure["layout"]["yaxis"]["range"] = [0.4, 1]
    return figure


def _stones_reading(results: Results) -> list[str]:
    return [
        f"With {stones} free stones a bot wins {spread(found)} of its games. That is about "
        f"{100 * (found[0] - 0.5) / int(stones):.1f} more wins in 100 for each stone."
        for stones, found in results.items()
    ]


HALFWAY = 3  # of the six rounds that four players play


def _race(seed: int, helped: bool) -> tuple[list[float], Game]:
    """The scores at halfway, and the finished game."""
    game = new_game("petz", 4, seed, catch_up_start=helped, loss_penalty=helped)
    bots = Seating(game.variant, "heuristic", seed)
    bots.run(game, until=lambda: game.turn > HALFWAY)
    halfway = [shop.reputation for shop in game.view("all").board.seats]
    bots.run(game)
    return halfway, game


def comebacks(rules: str, games: int) -> dict[str, Any]:
    first: list[float] = []
    last: list[float] = []
    fines: list[int] = []
    for seed in range(games):
        halfway, game = _race(seed, rules == "on")
        assert game.outcome
        winners = game.outcome.winners
        for wins, score in ((first, max(halfway)), (last, min(halfway))):
            # Seats that are level share the place, as joint winners share the win.
            seats = [seat for seat, points in enumerate(halfway) if points == score]
            wins.append(fmean(seat in winners for seat in seats) / len(winners))
        fines.append(sum(event.data["count"] for event in game.events if event.kind == "penalty"))
    scores = {"first": rate(first), "last": rate(last)}
    return scores | {"fines": fmean(fines) / 4}


CATCH_UP = {"off": "Catch-up rules off", "on": "Catch-up rules on"}
LEAD_GUESSES = {
    "No more than anyone else: up to 30 games in 100": 0.30,
    "More than their share: 30 to 60 games in 100": 0.60,
    "Usually: 60 to 85 games in 100": 0.85,
    "Nearly always: over 85 games in 100": 1.0,
}


def _loops_figure(results: Results) -> Figure:
    places = {"First at halfway": "first", "Last at halfway": "last"}
    return bars(
        {
            CATCH_UP[rules]: {name: found[key] for name, key in places.items()}
            for rules, found in results.items()
        },
        title="Who goes on to win Dungeon Petz",
        axis="Wins (95% interval)",
        percent=True,
        mark=("An even share", 0.25),
    )


def _loops_reading(results: Results) -> list[str]:
    return [
        f"{CATCH_UP[rules]}: the halfway leader wins {spread(found['first'])} of games, and the last player "
        f"{spread(found['last'])}. Fines for lost pets cost a player {found['fines']:.1f} points a game."
        for rules, found in results.items()
    ]


SNOWBALL, BRAKE, NO_LOOP = "positive feedback", "negative feedback", "no feedback"
CASES = {
    "sales": Case(
        "Selling pets earns gold, and gold buys more pets to sell.",
        SNOWBALL,
        "Take two players, one a little richer. Is the gap wider or narrower a round later?",
    ),
    "collect": Case(
        "Collecting gives you two stones if you have none, and otherwise one.",
        BRAKE,
        "It is a gift, but who gets more of it: the player with stones or the one without?",
    ),
    "income": Case(
        "Every player gets two coins each round.",
        NO_LOOP,
        "Does what you get depend on how well you are doing?",
    ),
    "debt": Case(
        "A player who cannot pay the rent must give up a shop, and so earns less.",
        SNOWBALL,
        "“Positive” does not mean pleasant. Does falling behind make you fall further behind?",
    ),
    "target": Case(
        "Whoever has two mythicals finds that everyone attacks them.",
        BRAKE,
        "No rule says so, but players can make a loop too. What does it do to a lead?",
    ),
}

ROUNDS = 10
LEAST_COMEBACKS, LEAST_SKILL = 0.25, 0.80


def dice_race(boost: int, behind: int) -> tuple[float, float]:
    """The exact chances of a win from behind at halfway, and of a win for the better runner.

    Each round both roll a die, and the better one adds 1. Whoever is `behind` or more back adds `boost`.
    """
    # By the better runner's lead, and by who led at halfway: 1 for that runner, -1 for the other.
    chances = {(0, 0): 1.0}
    for number in range(1, ROUNDS + 1):
        onward: dict[tuple[int, int], float] = defaultdict(float)
        for ((lead, led), chance), mine, theirs in product(chances.items(), range(6), range(6)):
            now = lead + 1 + mine - theirs - _sign(lead) * boost * (abs(lead) >= behind)
            onward[now, _sign(now) if number == ROUNDS // 2 else led] += chance / 36
        chances = onward
    parted = sum(chance for (_, led), chance in chances.items() if led)
    # A dead heat is half a win for each.
    back = sum(chance * (1 - _sign(lead) * led) / 2 for (lead, led), chance in chances.items() if led)
    return back / parted, sum(chance * (1 + _sign(lead)) / 2 for (lead, _), chance in chances.items())


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def judge_boost(answer: Mapping[str, int]) -> str:
    back, skill = dice_race(answer["boost"], answer["behind"])
    said = f"The runner behind at halfway wins {back:.1%} of races, and the better runner {skill:.1%}."
    if back < LEAST_COMEBACKS:
        raise Hint(f"{said} The race is still settled too soon. Make the help larger, or let it come sooner.")
    if skill < LEAST_SKILL:
        raise Hint(f"{said} Now being better counts for too little. Make the help smaller, or rarer.")
    return f"{said} You bought hope, and paid for it with a little of the reward for skill."


LESSON = Lesson(
    number=6,
    games=["petopolis", "petz"],
    practices={
        "last-turn": Practice(
            starts={
                "No stones": partial(last_turn, 0),
                "One stone": partial(last_turn, 1),
                "Five stones": partial(last_turn, 5),
            }
        )
    },
    experiments={
        "stones": Experiment(
            question="Two equal bots play, but one starts with four free stones. How often does it win?",
            guesses=list(STONE_GUESSES),
            control="the head start",
            settings={stones: f"{stones} stones" for stones in ("2", "4", "8", "16")},
            first=["4"],
            measure=head_start,
            trials=1000,
            outcome=lambda results: band(STONE_GUESSES, results["4"][0]),
            figure=_stones_figure,
            reading=_stones_reading,
            method="{trials} short games (two mythicals win) for each head start, between rule-of-thumb bots "
            "that take turns to begin, so with no stones the game is even. The brackets hold 95% intervals. "
            "Most cards are petlab's own, and a person might spend stones better.",
            shipped=True,
            probe=6,
            sampling=Sampling(
                trial=partial(wins_with_stones, 4),
                size=5,
                unit="game",
                hit="went to the bot with four stones",
            ),
        ),
        "catch-up": Experiment(
            question="Four equal bots play Dungeon Petz with both catch-up rules off. "
            "How often does the halfway leader go on to win?",
            guesses=list(LEAD_GUESSES),
            control="the catch-up rules",
            settings=CATCH_UP,
            first=["off"],
            measure=comebacks,
            trials=160,
            outcome=lambda results: band(LEAD_GUESSES, results["off"]["first"][0]),
            figure=_loops_figure,
            reading=_loops_reading,
            method="The same {trials} deals each way, with four rule-of-thumb bots and petlab's own pets "
            "and customers. The brackets hold 95% intervals. Beginners may lose more pets than bots do.",
            shipped=True,
            probe=2,
        ),
    },
    exercises={
        "loops": sorting(
            CASES,
            (SNOWBALL, BRAKE, NO_LOOP),
            nudge="For each, picture one player a little ahead. Does the gap grow, shrink or stay?",
            praise="You judged each by what it does to the gap, and not by whether it is pleasant.",
        ),
        "boost": Exercise(
            questions=[
                Question(
                    "behind", "Help a runner who is behind by at least", kind="integer", least=1, most=30
                ),
                Question("boost", "The extra steps that they get that round", kind="integer", most=10),
            ],
            judge=judge_boost,
            nudge="Try any two numbers: the check tells you what your rule does.",
            mistakes=[{"behind": 1, "boost": 0}, {"behind": 1, "boost": 6}, {"behind": 25, "boost": 1}],
        ),
    },
)
