"""Lesson 7, skill against luck: the bot ladder, and why a card's win rate when drawn misleads."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from petlab.bots.seating import play_out
from petlab.course.lessons.lesson1_rules import CALM
from petlab.course.lessons.shortcuts import Case, rate, sorting, spread
from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, Sampling, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine.chance import stable_hash
from petlab.engine.game import Game
from petlab.games.starting import new_game, scenario


def endgame(rivals_card: str) -> Game:
    return scenario(
        "mewmew",
        hands=[["Tree Rabbit", "Water Lion", "Energy Tiger"], [rivals_card]],
        top=["Tree Cat", "Tree Monkey", "Fire Rabbit"],
        **CALM,
    )


class Match(NamedTuple):
    words: str
    game: str
    bots: tuple[str, str]  # the weaker first
    options: Mapping[str, Any]


_FIRST_RUNG = ("random", "heuristic")
MATCHES = {
    "mewmew": Match("MewMew Woof: Thumb against Random", "mewmew", _FIRST_RUNG, CALM),
    "search": Match("MewMew Woof: Search against Thumb", "mewmew", ("heuristic", "search:10"), CALM),
    "shapeshift": Match(
        "Shapeshift: Thumb against Random", "shapeshift", _FIRST_RUNG, {"cards": "classroom"}
    ),
    "petopolis": Match("Petopolis: Thumb against Random", "petopolis", _FIRST_RUNG, {}),
}


def climb(match: str, deals: int, **changes: Any) -> list[float]:
    """How often the stronger bot wins, with the ends of the interval."""
    from petlab.analysis.ladder import ladder

    _, game, bots, options = MATCHES[match]
    [rung] = ladder(game, bots, players=2, deals=deals, seed=7, **options, **changes).rungs
    return [round(part, 4) for part in rung.wins]


def thumb_wins(seed: int) -> bool:
    """One game of MewMew Woof against Random. The bots take turns to have the first seat."""
    thumb = seed % 2
    bots = ["heuristic" if seat == thumb else "random" for seat in range(2)]
    game = play_out(new_game("mewmew", 2, seed, **CALM), bots)
    assert game.outcome
    return game.outcome.winners == (thumb,)


LADDER_GUESSES = {
    "It is all luck: up to 55 games in 100": 0.55,
    "Skill helps: 55 to 85 games in 100": 0.85,
    "Skill nearly always tells: over 85 games in 100": 1.0,
}


def _ladder_figure(results: Results) -> Figure:
    figure = bars(
        {"The first-named bot": {MATCHES[match].words: found for match, found in results.items()}},
        title="How often the cleverer bot wins",
        axis="Wins (95% interval)",
        percent=True,
        mark=("Pure luck", 0.5),
    )
    figure["layout"]["xaxis"]["range"] = [0, 1.02]
    return figure


class Deal(NamedTuple):
    """A finished game. For each card, how and to whom its copies came: "dealt" or "drawn", and a seat."""

    arrivals: dict[str, list[tuple[str, int]]]
    winners: tuple[int, ...]


@lru_cache(maxsize=4096)
def _played(seed: int) -> Deal:
    game = play_out(new_game("mewmew", 2, seed, **CALM), "heuristic")
    assert game.outcome
    deal = Deal({}, game.outcome.winners)
    for event in game.events:
        if event.kind == "draw" and event.seat is not None:
            for card in event.data["cards"]:
                way = "dealt" if event.rule == "deal" else "drawn"
                deal.arrivals.setdefault(card, []).append((way, event.seat))
    return deal


STICKER = "sticker"
CARDS = {STICKER: "The sticker", "Woof": "Woof", "Energy Tiger": "Energy Tiger", "Tree Rabbit": "Tree Rabbit"}


def win_rates(card: str, games: int) -> dict[str, list[float]]:
    """A card's win rates, over the games in which just one seat got it in that way."""
    # Any copy may get the sticker. On animals alone it would mark the weaker cards, and so seem to do harm.
    names = new_game("mewmew", 2, 0, **CALM).variant.wording.cards
    wins: dict[str, list[float]] = {"drawn": [], "dealt": []}
    for seed in range(games):
        deal = _played(seed)
        if card == STICKER:
            place = stable_hash(STICKER, seed) % len(names)
            copy = names[:place].count(names[place])
            arrivals = deal.arrivals.get(names[place], [])[copy : copy + 1]
        else:
            arrivals = deal.arrivals.get(card, [])
        for way, won in wins.items():
            if len(holders := {seat for how, seat in arrivals if how == way}) == 1:
                won.append(holders.pop() in deal.winners)
    return {way: rate(won) for way, won in wins.items()}


STICKER_GUESSES = {
    "Clearly less than half the time": 0.45,
    "About half the time: it is only a sticker": 0.55,
    "Clearly more than half the time": 1.0,
}


def _cards_figure(results: Results) -> Figure:
    ways = {"When drawn during play": "drawn", "When dealt at the start": "dealt"}
    return bars(
        {way: {CARDS[card]: found[key] for card, found in results.items()} for way, key in ways.items()},
        title="Two win rates for the same card",
        axis="Wins (95% interval)",
        percent=True,
        mark=("An even share", 0.5),
    )


FAIR, SLANTED = "a fair test", "slanted"
CASES = {
    "late": Case(
        "In a knock-out game, players who reach the tenth round's treasure win more often than the rest.",
        SLANTED,
        "Who is still in the game by the tenth round? Would they win more even if the chest were empty?",
    ),
    "coin": Case(
        "A coin toss decides who starts with the Sword. Those who get it win more often.",
        FAIR,
        "Could being ahead, or being a good player, make the coin fall your way?",
    ),
    "experts": Case(
        "Players may pick any hero. Those who pick the hard-to-play Wizard win more often.",
        SLANTED,
        "What sort of player picks the hard hero?",
    ),
    "blank": Case(
        "Bots play each deal twice, once with a card and once with a blank in its place.",
        FAIR,
        "Apart from the card, does anything differ between the two games?",
    ),
    "bandage": Case(
        "Players who use the Bandage lose more often than those who never do.",
        SLANTED,
        "What must have happened to a player who needs a Bandage?",
    ),
}

DEALS, MOST_FOR_FAMILY, LEAST_FOR_CLUB = 100, 0.68, 0.78


@lru_cache(maxsize=32)
def skill_with(hand_size: int) -> float:
    return climb("mewmew", DEALS, hand_size=hand_size)[0]


def judge_editions(answer: Mapping[str, int]) -> str:
    family, club = skill_with(answer["family"]), skill_with(answer["club"])
    said = f"Thumb beats Random in {family:.1%} of family games and {club:.1%} of club games."
    if family > MOST_FOR_FAMILY:
        raise Hint(
            f"{said} The family edition needs more luck. Which hands leave fewer choices to get right?"
        )
    if club < LEAST_FOR_CLUB:
        raise Hint(f"{said} The club edition needs more skill. Which hands give a good player more to do?")
    return f"{said} One number moved the game between luck and skill."


LESSON = Lesson(
    number=7,
    games=["mewmew", "shapeshift", "petopolis"],
    practices={
        "endgame": Practice(
            starts={"Deal 1": partial(endgame, "Fire Fox"), "Deal 2": partial(endgame, "Fire Elephant")}
        )
    },
    experiments={
        "ladder": Experiment(
            question="In MewMew Woof, how often does Thumb beat Random?",
            guesses=list(LADDER_GUESSES),
            control="the match",
            settings={name: match.words for name, match in MATCHES.items()},
            first=["mewmew"],
            measure=climb,
            trials=100,
            sampling=Sampling(trial=thumb_wins, size=10, unit="game", hit="went to Thumb"),
            outcome=lambda results: band(LADDER_GUESSES, results["mewmew"][0]),
            figure=_ladder_figure,
            reading=lambda results: [
                f"{MATCHES[match].words} wins {spread(found)}." for match, found in results.items()
            ],
            method="{trials} deals a match, played from both seats, with no slapping races. The brackets "
            "hold 95% intervals. Each game has its own Thumb, so the bars measure petlab's bots and cards as "
            "well as the games.",
            shipped=True,
            probe=2,
        ),
        "sticker": Experiment(
            question="Two equal bots play MewMew Woof. When one of them draws the card with the sticker "
            "during play, how often does it go on to win?",
            guesses=list(STICKER_GUESSES),
            control="the card",
            settings=CARDS,
            first=[STICKER],
            measure=win_rates,
            trials=3000,
            outcome=lambda results: band(STICKER_GUESSES, results[STICKER]["drawn"][0]),
            figure=_cards_figure,
            reading=lambda results: [
                f"{CARDS[card]}: its holder wins {spread(found['drawn'])} when it is drawn, and "
                f"{spread(found['dealt'])} when it is dealt."
                for card, found in results.items()
            ],
            method="{trials} games between two rule-of-thumb bots, counting those in which just one got "
            "the card in that way. The brackets hold 95% intervals. Tiger and Rabbit are petlab's own.",
            shipped=True,
            probe=30,
        ),
    },
    exercises={
        "evidence": sorting(
            CASES,
            (FAIR, SLANTED),
            nudge="For each, ask what decided who got the thing being tested.",
            praise="A test is fair when chance, or the tester, decides who gets the card.",
        ),
        "editions": Exercise(
            questions=[
                Question("family", "Cards dealt in the family edition", kind="integer", least=2, most=20),
                Question("club", "Cards dealt in the club edition", kind="integer", least=2, most=20),
            ],
            judge=judge_editions,
            nudge="The usual hand is seven cards. Try one smaller and one larger.",
            mistakes=[{"family": 7, "club": 7}, {"family": 2, "club": 3}],
        ),
    },
)
