"""Lesson 5, timing and emergence: Petopolis's reaction chains as graphs, and when their order matters."""

from collections.abc import Iterator, Mapping
from math import inf
from statistics import fmean
from typing import TYPE_CHECKING, Any

from petlab.bots.seating import play_out
from petlab.course.lessons.shortcuts import rate, spread
from petlab.course.parts import Exercise, Experiment, Graph, Lesson, Practice, Results, band
from petlab.course.questions import Hint, Question
from petlab.display.lesson_figures import Figure, bars
from petlab.engine import Move
from petlab.engine.game import Game
from petlab.games.starting import load_deck, new_game, scenario

if TYPE_CHECKING:
    from networkx import DiGraph

# Each way to attack the defender's Owl: the card, and its aim.
ATTACKS = {"steals your Owl": ("Tempting Treat", "steal"), "trashes your Owl": ("Rockslide", "trash")}
LONG = 5  # reactions, each set off by the one before


def attacked(attack: str, attackers: list[str], defenders: list[str]) -> Game:
    card, verb = ATTACKS[attack]
    moves = [f"play {card}", f"{verb} B's Owl"]
    return scenario("petopolis", hands=[[card], []], pets=[attackers, [*defenders, "Owl"]], moves=moves)


def ambush() -> Game:
    return attacked("steals your Owl", ["Dog", "Dragon"], ["Tiger", "Skunk", "Unicorn", "Phoenix"])


def feud() -> Game:
    return scenario("petopolis", "meteor-shower", played=True)


def feud_figure() -> Figure:
    from petlab.analysis.reactions import reaction_graph
    from petlab.display.graphs import chain_figure

    return chain_figure(reaction_graph(feud(), "deepest"))


def ambush_figure() -> Figure:
    from petlab.analysis.outcomes import outcome_graph
    from petlab.display.graphs import outcome_figure

    return outcome_figure(outcome_graph(ambush()))


def play_with_snakes(snakes: str, games: int) -> dict[str, Any]:
    from petlab.analysis.watching import deepest

    deck, depths, provocations = load_deck("petopolis").changed("Snake", count=int(snakes)), [], []
    for seed in range(games):
        game = play_out(new_game("petopolis", 2, seed, deck=deck), "heuristic")
        depths.append(deepest(game.events, game.definition.reactions)[0])
        actions = [event.data["card"] for event in game.events if event.kind in ("play", "use")]
        provocations.append(sum(game.state.row(name).effect == "trash" for name in actions))
    return {
        "long": rate([depth >= LONG for depth in depths]),
        "deepest": max(depths),
        "provocations": fmean(provocations),
    }


SNAKES = {"0": "No Snakes", "4": "4 Snakes (as usual)", "8": "8 Snakes", "16": "16 Snakes"}
GUESSES = {"2 or 3 reactions": 3, "4 to 6 reactions": 6, "7 to 9 reactions": 9, "10 reactions or more": inf}


def _figure(results: Results) -> Figure:
    return bars(
        {"Games": {SNAKES[snakes]: found["long"] for snakes, found in results.items()}},
        title=f"Games with a chain {LONG} or more deep",
        axis="Games (95% interval)",
        percent=True,
    )


def _reading(results: Results) -> list[str]:
    return [
        f"{SNAKES[snakes]}: the deepest chain of all had {found['deepest']} reactions, and "
        f"{spread(found['long'])} of games had one of {LONG} or more. On their own turns, the bots used "
        f"{found['provocations']:.1f} trashing cards a game."
        for snakes, found in results.items()
    ]


def feud_facts() -> dict[str, int]:
    from petlab.analysis.reactions import reaction_graph

    events = [event for _, event in reaction_graph(feud(), "deepest").nodes(data=True)]
    return {
        "trashed": sum(event["kind"] == "trash" for event in events),
        "reactions": sum(event["reaction"] for event in events),
        "depth": max(event["depth"] for event in events),
    }


def judge_reading(answer: Mapping[str, int]) -> str:
    facts = feud_facts()
    if answer["trashed"] != facts["trashed"]:
        raise Hint("Count only the lines that say “is trashed”. An attack that “tries to” may be blocked.")
    if answer["reactions"] != facts["reactions"]:
        raise Hint("For the reactions, count each line that says “reacts” or “blocks”, on every branch.")
    if answer["depth"] != facts["depth"]:
        raise Hint(
            "For the depth, start at the last pet trashed and follow the line back up to the Meteor Shower. "
            "Count the reactions that you pass through, and leave out side branches."
        )
    return "The size of a chain and its depth are different things, and the graph shows both."


Answers = tuple[tuple[int, Move], ...]


def _endings(graph: "DiGraph", node: int = 0, so_far: Answers = ()) -> Iterator[tuple[Answers, int]]:
    """Each way through an outcome graph on which nobody passes, and where it ends."""
    if graph.nodes[node]["kind"] == "ending":
        yield so_far, node
    for _, onward, lines in graph.out_edges(node, data="lines"):
        for line in lines:
            if line[0].verb != "pass":
                yield from _endings(graph, onward, (*so_far, (graph.nodes[node]["seat"], line[0])))


def judge_order(answer: Mapping[str, Any]) -> str:
    from petlab.analysis.outcomes import outcome_graph

    mine = [answer["first"], answer["second"]]
    theirs = [pet for pet in (answer["rival"], answer["other"]) if pet]
    if mine[0] == mine[1]:
        raise Hint("Two of a kind do the same thing in either order. Choose two different defenders.")
    if set(mine) == {"Tiger", "Skunk"} and "Dog" in theirs:
        raise Hint(
            "That is the ambush that you played. Find another: take the Dog away, or change a defender."
        )
    game = attacked(answer["attack"], theirs, mine)
    assert game.decision
    ways = list(_endings(outcome_graph(game))) if game.decision.kind == "react" else []
    used = {move.card for answers, _ in ways for seat, move in answers if seat == 1 and move.verb == "react"}
    for pet in mine:
        if pet not in used:
            says = game.variant.deck[pet].describe()
            raise Hint(f"Your {pet} never gets to react. It says: “{says}” Has it a cause, and a target?")
    after = {pet: {end for answers, end in ways if answers[0][1].card == pet} for pet in mine}
    for early, late in (mine, mine[::-1]):
        if not after[late]:
            return f"{late} has nothing to work on until {early} has been, so only one order uses both."
    for early, late in (mine, mine[::-1]):
        if after[early] - after[late]:
            return f"With {early} first you can reach a table that you never can with {late} first."
    raise Hint(
        "Both react, but either order leads to the same tables. Can one of them use up, or create, "
        "something that the other needs?"
    )


_DEFENDERS = ["Snake", "Tiger", "Skunk", "Rooster", "Rabbit", "Squirrel"]
_RIVALS = ["Dragon", "Hen", "Dog", "Turtle", "Penguin", "Goose", "Snake", "Tiger"]
_THEFT = {"attack": "steals your Owl", "first": "Tiger"}

LESSON = Lesson(
    number=5,
    games=["petopolis"],
    practices={"ambush": Practice(starts={"The ambush": ambush}, people=(1,))},
    exhibits={
        "ambush": Graph("every ending of the ambush", ambush_figure),
        "feud": Graph("what one Meteor Shower caused", feud_figure),
    },
    experiments={
        "snakes": Experiment(
            question="Two bots play a few hundred games with the usual deck, which has four Snakes. "
            "How deep is the deepest chain in any of those games?",
            guesses=list(GUESSES),
            control="the Snakes in the deck",
            settings=SNAKES,
            first=["4"],
            measure=play_with_snakes,
            trials=600,
            outcome=lambda results: band(GUESSES, results["4"]["deepest"]),
            figure=_figure,
            reading=_reading,
            method="{trials} games for each deck, between two rule-of-thumb bots, with cards that are mostly "
            "petlab's own. The brackets hold 95% intervals. People might let a feud drop sooner.",
            shipped=True,
        )
    },
    exercises={
        "reading": Exercise(
            questions=[
                Question("trashed", "How many pets were trashed?", kind="integer"),
                Question("reactions", "How many reactions were there, blocks included?", kind="integer"),
                Question("depth", "How deep is the chain?", kind="integer"),
            ],
            judge=judge_reading,
            nudge="Go down the Meteor Shower's graph with a finger, a line at a time.",
            mistakes=[
                {"trashed": 7, "reactions": 7, "depth": 4},
                {"trashed": 6, "reactions": 6, "depth": 4},
                {"trashed": 6, "reactions": 7, "depth": 7},
            ],
        ),
        "order": Exercise(
            questions=[
                Question("attack", "Your rival", list(ATTACKS)),
                Question("first", "One defender of yours", _DEFENDERS),
                Question("second", "Your other defender", _DEFENDERS),
                Question("rival", "A pet of your rival's", _RIVALS),
                Question("other", "Another pet of your rival's", _RIVALS, optional=True),
            ],
            judge=judge_order,
            nudge="Pick an attack, and then two defenders that both answer it.",
            mistakes=[
                _THEFT | {"second": "Tiger", "rival": "Hen"},
                _THEFT | {"second": "Snake", "rival": "Hen"},
                _THEFT | {"second": "Squirrel", "rival": "Hen"},
                _THEFT | {"second": "Skunk", "rival": "Dog", "other": "Dragon"},
            ],
        ),
    },
)
