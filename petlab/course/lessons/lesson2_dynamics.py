"""Lesson 2, mechanics, dynamics and aesthetics: Shapeshift's shared hand, elimination and kingmaking."""

from collections.abc import Mapping
from functools import partial
from statistics import fmean
from typing import Any

from petlab.bots.loop import Observer
from petlab.bots.seating import Seating, play_out
from petlab.course.lessons.turns import whole_turns
from petlab.course.parts import Exercise, Experiment, Lesson, Practice, Results, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine import Move
from petlab.engine.game import Game
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.starting import new_game, scenario

classroom_game = partial(new_game, "shapeshift", cards="classroom")
classroom_position = partial(scenario, "shapeshift", cards="classroom")

HANDS = {"shared": "One shared hand", "own": "A hand each"}


def hot_potato(shared: bool) -> Game:
    """Both players hold cards that cannot hurt A, but for one pair of ears in A's hand."""
    mine = ["Horse ears", "Horse tail", "Bird wings"]
    hands: dict[str, Any] = {"hand": mine} if shared else {"hands": [mine, ["Canine tail", "Bird head"]]}
    return classroom_position(
        changes=[
            ["Lizard legs", "Dragon tail", "Bat wings", "Lizard head"],
            ["Stone", "Unicorn horn", "Tortoise shell"],
        ],
        top=["Snake head", "Feline legs", "Horse legs"],
        shared_hand=shared,
        **hands,
    )


def kingmaker() -> Game:
    return classroom_position(
        hand=["Horse ears", "Bunny ears"],
        changes=[
            ["Lizard legs", "Dragon tail", "Bat wings", "Lizard head"],
            ["Horse legs", "Canine tail", "Bird wings", "Bird head"],
            ["Feline legs", "Horse tail", "Dragonfly wings", "Snake head"],
        ],
        top=["Unicorn horn", "Tortoise shell", "Demon horns"],
    )


class _Boomerangs(Observer):
    def __init__(self, game: Game) -> None:
        assert isinstance(game.state, Shapeshift)
        self.game, self.state = game, game.state
        self.passed_up: dict[int, set[int]] = {}  # by card in a hand: the seats that ended a turn with it
        self.hits: list[bool] = []

    def before_move(self) -> None:
        self.turn, self.active, self.seen = self.game.turn, self.state.active, len(self.game.events)

    def after_move(self, seat: int, move: Move) -> None:
        state = self.state
        for event in self.game.events[self.seen :]:
            if event.kind == "play" and state.slot_of[card := event.fields["card"]]:
                victim = event.fields["chosen"][0]
                if victim != event.seat:
                    self.hits.append(victim in self.passed_up.get(card, ()))
        self.passed_up = {card: self.passed_up.get(card, set()) for hand in state.hands for card in hand}
        if state.turn != self.turn:
            # The next turn has begun, so in a shared hand the last card is one that this seat never saw.
            for card in state.hand(self.active)[: -1 if state.options.shared_hand else None]:
                self.passed_up[card].add(self.active)


def boomerangs(game: Game) -> list[bool]:
    """Let bots play. For each change played on a rival: had that rival held the card and passed it up?"""
    observer = _Boomerangs(game)
    Seating(game.variant, "heuristic", game.seed).run(game, observer)
    return observer.hits


def measure_hands(hands: str, games: int) -> dict[str, float]:
    played = [classroom_game(4, seed, shared_hand=hands == "shared") for seed in range(games)]
    hits = [hit for game in played for hit in boomerangs(game)]
    return {"boomerangs": fmean(hits), "turns": fmean(game.turn for game in played)}


def _hands_figure(results: Results) -> Figure:
    series = {
        "A card that the victim had passed up": {
            HANDS[name]: found["boomerangs"] for name, found in results.items()
        },
        "A card that the victim never held": {
            HANDS[name]: 1 - found["boomerangs"] for name, found in results.items()
        },
    }
    return bars(
        series,
        title="Where the card that hits you comes from",
        axis="Share of hits",
        percent=True,
    )


def _hands_reading(results: Results) -> list[str]:
    return [
        f"{HANDS[name]}: {found['boomerangs']:.0%} of the changes that hit a player were cards that "
        "they had held "
        f"and not played. A game takes {found['turns']:.1f} turns on average."
        for name, found in results.items()
    ]


def measure_waiting(players: str, games: int) -> dict[str, float]:
    watched, unplayed, turns = [], [], []
    for seed in range(games):
        game = play_out(classroom_game(int(players), seed), bots="heuristic")
        assert isinstance(game.state, Shapeshift)
        first_out = min(went.turn for went in game.state.exits.values())
        watched.append(1 - first_out / game.turn)
        unplayed.append(_out_before_playing(game))
        turns.append(game.turn)
    return {"watching": fmean(watched), "never_played": fmean(unplayed), "turns": fmean(turns)}


def _out_before_playing(game: Game) -> bool:
    assert game.outcome
    had_a_turn = {event.seat for event in game.events if event.kind == "turn"}
    return len(had_a_turn | set(game.outcome.winners)) < game.players


def _waiting_figure(results: Results) -> Figure:
    watching = {f"{players} players": found["watching"] for players, found in results.items()}
    return bars(
        {"Watching": watching},
        title="How long the first one out must watch",
        axis="Share of the game's turns",
        percent=True,
    )


def _waiting_reading(results: Results) -> list[str]:
    return [
        f"{players} players: the first one out watches {found['watching']:.0%} of a game of "
        f"{found['turns']:.0f} turns."
        + (
            f" In {found['never_played']:.0%} of games someone is out before their first turn."
            if found["never_played"] >= 0.005
            else ""
        )
        for players, found in results.items()
    ]


LAYERS = MECHANIC, DYNAMIC, AESTHETIC = "mechanic", "dynamic", "aesthetic"
REMARKS = {
    "passing": ("“At the end of your turn, pass the hand on.”", MECHANIC),
    "dread": ("“I could hardly bear to hand those cards over.”", AESTHETIC),
    "ganging": ("“Whoever has the fewest changes gets picked on.”", DYNAMIC),
    "limit": ("“With four players, your fourth change puts you out.”", MECHANIC),
    "dumping": ("“People play the card they fear, not the card that hurts most.”", DYNAMIC),
    "bored": ("“Once I was out, I was bored.”", AESTHETIC),
}
TESTS = {
    MECHANIC: "Could a player choose to do otherwise, without cheating?",
    DYNAMIC: "Does a rule demand it? Is it a feeling? Or is it something that you could watch players do?",
    AESTHETIC: "Could a camera record it, or would you have to ask the player?",
}


def judge_layers(answer: Mapping[str, str]) -> str:
    if wrong := [(remark, layer) for name, (remark, layer) in REMARKS.items() if answer[name] != layer]:
        remark, layer = wrong[0]
        raise Hint(
            f"{len(REMARKS) - len(wrong)} of {len(REMARKS)} are right. Look again at {remark} {TESTS[layer]}"
        )
    return "A designer can write only the mechanics. The other two layers have to be found by playing."


def tight_spot() -> Game:
    return classroom_position(
        hand=["Horse ears", "Bird head", "Shield", "Revert"],
        changes=[["Lizard legs", "Dragon tail", "Bat wings", "Stone"], ["Horse legs", "Unicorn horn"]],
        top=["Bird wings", "Canine tail"],
    )


def _escapes() -> dict[str, Game]:
    return {", then ".join(moves): after for moves, after in whole_turns(tight_spot())}


def judge_escape(answer: Mapping[str, str]) -> str:
    game = _escapes()[answer["turn"]]
    if game.outcome:
        raise Hint("That is your fifth change: you have put yourself out. Look at who gets the card.")
    for moves, after in whole_turns(game):
        if after.outcome and 0 not in after.outcome.winners:
            raise Hint(
                f"B answers “{', then '.join(moves)}”, and you are out. How many cards in the hand fit you?"
            )
    return "Two cards in the hand fit you and you could play only one, so you had to defend instead."


BOOMERANG_GUESSES = {
    "Hardly any: under 10%": 0.1,
    "Some: 10% to 30%": 0.3,
    "Many: 30% to 60%": 0.6,
    "Most: over 60%": 1.0,
}
WAITING_GUESSES = {
    "The last few turns: under 20%": 0.2,
    "20% to 40%": 0.4,
    "About half: 40% to 60%": 0.6,
    "Most of it: over 60%": 1.0,
}
METHOD = (
    "{trials} games for each setting, by rule-of-thumb bots with the classroom cards. Bots bear "
    "no grudges and feel nothing."
)

LESSON = Lesson(
    number=2,
    games=["shapeshift"],
    practices={
        "hot-potato": Practice(
            starts={words: partial(hot_potato, name == "shared") for name, words in HANDS.items()}
        ),
        "kingmaker": Practice(starts={"Three on the brink": kingmaker}),
    },
    experiments={
        "hands": Experiment(
            question="Four bots share one hand. Of the changes that are played on you, how many are "
            "cards that you had held and passed on?",
            guesses=list(BOOMERANG_GUESSES),
            control="who holds the cards",
            settings=HANDS,
            first=["shared"],
            measure=measure_hands,
            trials=500,
            outcome=lambda results: band(BOOMERANG_GUESSES, results["shared"]["boomerangs"]),
            figure=_hands_figure,
            reading=_hands_reading,
            method=f"{METHOD} A hand each is petlab's own variant.",
            shipped=True,
        ),
        "waiting": Experiment(
            question="Six bots play. How much of the game does the first one out spend watching?",
            guesses=list(WAITING_GUESSES),
            control="the number of players",
            settings={str(players): f"{players} players" for players in (3, 4, 6, 8)},
            first=["6"],
            measure=measure_waiting,
            trials=500,
            outcome=lambda results: band(WAITING_GUESSES, results["6"]["watching"]),
            figure=_waiting_figure,
            reading=_waiting_reading,
            method=METHOD,
            shipped=True,
        ),
    },
    exercises={
        "layers": Exercise(
            questions=[Question(name, remark, LAYERS) for name, (remark, _) in REMARKS.items()],
            judge=judge_layers,
            nudge="Ask of each remark: is it written in the rules, seen at the table, or felt?",
            mistakes=[dict.fromkeys(REMARKS, layer) for layer in LAYERS],
        ),
        "escape": Exercise(
            questions=[Question("turn", "Your turn", list(_escapes()))],
            judge=judge_escape,
            nudge="Which cards in the hand could B play on you?",
            mistakes=[{"turn": f"play Horse ears, then change {seat}"} for seat in "AB"],
        ),
    },
)
