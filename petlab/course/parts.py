"""What a lesson is made of: positions to play, experiments to predict, and exercises to check."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from petlab.course.questions import Hint, Question, is_blank, read_answers
from petlab.engine import GameDefinition
from petlab.engine.errors import PetlabError
from petlab.engine.game import Game

# What an experiment measured, by setting, in the order of the experiment's settings.
Results = Mapping[str, Any]


class FromForm(NamedTuple):
    """A start that is made from what the student has entered in an exercise. It cannot be the first."""

    exercise: str
    make: Callable[[Mapping[str, str]], Game]


class Goal(NamedTuple):
    """What the projector counts in the room's games from a position, where that is not a win."""

    words: str  # "Kept Direbunny in", before "3 of 5 games"
    reached: Callable[[Game], bool | None]  # None while it is still open


@dataclass(frozen=True, kw_only=True)
class Practice:
    """A prepared position. `starts` has a button's words for each way to begin it."""

    starts: Mapping[str, Callable[[], Game] | FromForm]
    people: Sequence[int] = (0,)
    bots: str | None = None
    goal: Goal | None = None

    @property
    def counts(self) -> Goal:
        """The goal, or else a win for the first person."""
        words = "Won" if len(self.people) == 1 else "The first player won"
        return self.goal or Goal(words, lambda game: game.outcome and self.people[0] in game.outcome.winners)


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """A few trials that each student runs for themselves, and that a class pools."""

    trial: Callable[[int], bool]  # from a seed to whether the thing happened
    size: int  # the trials of one click, which should take under a second
    unit: str  # what one trial is: "hand"
    hit: str  # what is said of those in which it happened: "held the combo"


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """A question, a prediction, one control, and a measurement for each setting of it."""

    question: str
    guesses: Sequence[str]
    control: str
    settings: Mapping[str, str]  # each setting's name, and its words in the control
    first: Sequence[str]  # the settings that answer the question; they show once a guess is in
    measure: Callable[[str, int], Any]  # from a setting and a number of trials to plain, seeded data
    trials: int
    outcome: Callable[[Results], str]  # the guess that the first settings bear out
    figure: Callable[[Results], Mapping[str, Any]]
    reading: Callable[[Results], Sequence[str]]  # the figure in sentences, with numbers from the results
    method: str  # who played, and what the result rests on; `{trials}` is filled in
    shipped: bool = False  # too slow for a click, so read from petlab/course/results
    probe: int = 3  # the trials that are run again to see whether shipped results still hold
    sampling: Sampling | None = None


class Graph(NamedTuple):
    """A figure that shows when the student asks for it."""

    title: str
    figure: Callable[[], dict[str, Any]]


class Workbench(NamedTuple):
    """The card workshop and the balance lab, sharing a deck. The lab starts with these `rules`."""

    game: GameDefinition
    players: int
    rules: Mapping[str, object]


def band(guesses: Mapping[str, float], value: float) -> str:
    """The guess that a value bears out. Each guess comes with its upper end, the lowest first.

    >>> band({"few": 0.1, "many": 1.0}, 0.25)
    'many'
    """
    return next(guess for guess, most in guesses.items() if value <= most)


class Mark(NamedTuple):
    passed: bool
    words: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`judge` returns praise for any valid answer, and raises `Hint` for any other.

    With `questions` the exercise needs no programming: it is a form, and its answer is a dict.
    """

    judge: Callable[[Any], str]
    nudge: str  # where to begin, for a student with no answer yet
    mistakes: Sequence[Any]  # wrong answers that students are likely to give; the tests try each
    questions: Sequence[Question] = ()
    # From an answer to the questions of an earlier release, to one to today's.
    upgrade: Callable[[Mapping[str, Any]], dict[str, Any]] = dict

    def mark(self, answer: Any) -> Mark:
        if is_blank(answer):
            return Mark(False, f"No answer yet. {self.nudge}")
        try:
            answer = self.upgrade(answer) if isinstance(answer, Mapping) else answer
            return Mark(True, self.judge(read_answers(self.questions, answer) if self.questions else answer))
        except (Hint, PetlabError) as hint:  # a game's own refusal of a card or a position is a hint too
            return Mark(False, str(hint))


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: int
    games: Sequence[str]  # those whose rules and cards its results rest on
    practices: Mapping[str, Practice] = field(default_factory=dict)
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    exercises: Mapping[str, Exercise] = field(default_factory=dict)
    exhibits: Mapping[str, Graph] = field(default_factory=dict)
    benches: Mapping[str, Workbench] = field(default_factory=dict)
