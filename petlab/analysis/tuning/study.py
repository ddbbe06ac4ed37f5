"""The smallest change that makes a game meet some targets."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import partial
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.analysis.batches import Workers
from petlab.analysis.comparison import Tolerance
from petlab.analysis.measures import measures
from petlab.analysis.numbers import at_most, interval, number
from petlab.analysis.plans import OwnMeasures, Plan, Played, make_plan, settled_seed
from petlab.analysis.provenance import capital, option_label, small, stamp_of
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import MAX_GAMES, Crash, Side, Study, frame
from petlab.analysis.tuning.effects import Influence, effects
from petlab.analysis.tuning.knobs import Choice, Knobs
from petlab.analysis.tuning.rounds import FINAL, Rounds
from petlab.analysis.tuning.search import check_search
from petlab.analysis.tuning.targets import FAIR_SEATS, MET, MISSED, TargetFigure, read_targets
from petlab.bots.seating import Lineup
from petlab.engine import GameDefinition
from petlab.engine.errors import whole
from petlab.engine.words import counted, listed
from petlab.games.starting import Cards

if TYPE_CHECKING:
    from pandas import DataFrame

FEWEST_GAMES = 50
MOST_JOBS = 2000  # that are handed out at once
FEWEST_FRESH = 2  # deals for each finalist, before the final is shown
UNFINISHED = 0.05  # a share of stopped games that is worth a warning
UNCHANGED = "the game as it is"


class Finalist(NamedTuple):
    """A variant, with its figures from fresh deals."""

    choice: Choice
    words: str
    readings: list[TargetFigure]
    games: Simulation

    @property
    def is_on_target(self) -> bool:
        return all(reading.is_on_target for reading in self.readings) and not self.games.errors


class Tuning(Study):
    """The result of `tune`. It draws itself in a notebook."""

    kind = "tuning"

    def __init__(
        self,
        plan: Plan,
        games: int,
        vary: Mapping[str, Iterable[Any]],
        targets: Mapping[str, Any],
        tolerance: Tolerance = None,
        search: str = "optuna",
    ) -> None:
        super().__init__(plan, whole(games, "The budget of games", FEWEST_GAMES, MAX_GAMES))
        check_search(search)
        self.knobs = Knobs(plan, vary)
        seats = min((knob.values[0] for knob in self.knobs if knob.kind == "players"), default=None)
        self.targets = read_targets(plan, targets, tolerance, seats or plan.variant.players)
        self.rounds = Rounds(self.knobs, self.targets, self.wanted, search)
        self._finalists: tuple[int, list[Finalist]] = 0, []

    @property
    def played(self) -> int:
        return self.rounds.played

    @property
    def errors(self) -> list[Crash]:
        return [
            Crash(seed, f"{error} (with {self.words(choice)})")
            for _, choice, games in self._batches()
            for seed, error in games.errors
        ]

    @property
    def best(self) -> dict[str, Any]:
        """Keywords for `new_game` or `simulate`. Unless `met`, they are only the nearest that was found."""
        return self.knobs.keywords(self._best_choice())

    @property
    def changes(self) -> dict[str, Any]:
        """What `best` changes, by the names in `vary`."""
        changes: dict[str, Any] = {}
        for knob, place in self.knobs.turned(self._best_choice()):
            value = knob.values[place]
            changes[knob.name] = [*changes.get(knob.name, ()), value] if knob.kind == "house rule" else value
        return changes

    @property
    def met(self) -> bool:
        """Whether the best variant was on every target, on fresh deals."""
        return any(finalist.is_on_target for finalist in self.finalists())

    @property
    def variants(self) -> dict[str, Simulation]:
        """Each finalist's games on fresh deals, the best first."""
        return {finalist.words: finalist.games for finalist in self.finalists()}

    @property
    def confirmed(self) -> "DataFrame":
        """Each finalist's figure for each target, from fresh deals. The best comes first."""
        rows = (
            {"variant": words, "measure": reading.name, **reading.found._asdict()}
            | {"verdict": reading.verdict, "games": games.played}
            for _, words, readings, games in self.finalists()
            for reading in readings
        )
        return frame(rows, ["variant", "measure"])

    @property
    def trials(self) -> "DataFrame":
        """Every variant of the search, in order. The leaders' figures are flattered by being chosen."""
        return frame(
            {
                knob.label if knob.kind == "house rule" else knob.name: knob.values[place]
                for knob, place in each
            }
            | {target.name: target.read(games).found.value for target in self.targets}
            | {"games": games.played, "size": self.knobs.size(choice)}
            for choice, games in self.rounds.tried.items()
            if games.played and (each := list(zip(self.knobs, choice, strict=True)))
        )

    @property
    def importance(self) -> "DataFrame":
        """How far each thing moves each measure, from one end of its values to the other."""
        rows = (
            {"measure": effect.measure, "varied": effect.knob.label, "swing": effect.swing, "way": effect.way}
            for some in self.effects()
            for effect in some
        )
        return frame(rows, ["measure", "varied"])

    def effects(self) -> list[list[Influence]]:
        return list(filter(None, (effects(self.knobs, target, self.rounds.tried) for target in self.targets)))

    def finalists(self) -> list[Finalist]:
        """Those on target by the size of their change, and then the others by how near they are."""
        final = self.rounds.final
        if not final or min(games.played for games in final.values()) < FEWEST_FRESH:
            return []
        if self._finalists[0] != self.played:
            tests = len(final) * len(self.targets)
            found = [
                Finalist(choice, self.words(choice), [one.read(games, tests) for one in self.targets], games)
                for choice, games in final.items()
            ]
            found.sort(key=lambda one: (0, self.knobs.size(one.choice)) if one.is_on_target else (1, 0))
            on_target = [one for one in found if one.is_on_target]
            others = sorted(found[len(on_target) :], key=lambda one: self.rounds.miss(one.games))
            self._finalists = self.played, on_target + others
        return self._finalists[1]

    def words(self, choice: Choice) -> str:
        turned = self.knobs.turned(choice)
        return listed(knob.words(place) for knob, place in turned) if turned else UNCHANGED

    def aims(self) -> list[TargetFigure]:
        """The targets, as the unchanged game of the search meets them."""
        return [target.read(self.rounds.tried[self.knobs.unchanged]) for target in self.targets]

    def deals_left(self) -> range:
        return range(len(self._jobs()))

    def task(self) -> Callable[[int], tuple[Choice, Played]]:
        jobs = self._jobs()
        return partial(_play, {choice: games.plan for choice, games in self.rounds.playing.items()}, jobs)

    def take(self, played: tuple[Choice, Played]) -> None:
        choice, deal = played
        games = self.rounds.playing[choice]
        games.take(deal)
        games.wanted = games.played

    def records(self, stamped: bool = False) -> Generator[dict[str, Any], None, None]:
        columns: dict[str, Any] = {}
        for _, _, games in self._batches():  # a variant whose games all crashed has fewer of its own
            columns |= dict.fromkeys(next(games.records(), {}))
        for stage, choice, games in self._batches():
            stamp = stamp_of(games.plan) if stamped else {}
            for record in games.records():
                yield {"stage": stage, "variant": self.words(choice)} | columns | stamp | record

    def sides(self) -> dict[str, Side]:
        return {f"with {words}": Side(games.played, games.replay) for words, games in self.variants.items()}

    def never_used(self) -> list[str]:
        return next((finalist.games.never_used() for finalist in self.finalists()), [])

    def aim_words(self) -> str:
        return listed(
            "fair seats" if aim.name == FAIR_SEATS else self._figure_words(aim, aim.aim)
            for aim in self.aims()
        )

    def question(self) -> str:
        return f"Which change gives {self.aim_words()}?"

    def headline(self) -> str:
        if not (finalists := self.finalists()):
            tried = sum(bool(games.played) for games in self.rounds.tried.values())
            if not tried:
                return "No variant has been tried yet."
            leader = self.words(self._best_choice())
            return f"Nothing is confirmed yet: of {counted(tried, 'variant')} so far, {leader} leads."
        best = finalists[0]
        if len(best.games.errors) == best.games.played:
            return "Nothing could be tuned, because the games crashed."
        figures = listed(self._figure_words(one, number(one.found.value, one.kind)) for one in best.readings)
        targets = "targets" if len(self.targets) > 1 else "target"
        if not best.is_on_target:
            is_sure = all(any(one.verdict == MISSED for one in each.readings) for each in finalists)
            return (
                f"No variant that was tried {'meets' if is_sure else 'seems to meet'} the {targets}: "
                f"the nearest is {best.words}, with {figures}."
            )
        meets = "meets" if all(one.verdict == MET for one in best.readings) else "seems to meet"
        if best.choice == self.knobs.unchanged:
            return f"Change nothing: the game {meets} the {targets} as it is, with {figures}."
        return f"Try {best.words}: that gives {figures}, which {meets} the {targets}."

    def remarks(self) -> list[str]:
        said = []
        for best in self.finalists()[:1]:
            if len(best.games.errors) == best.games.played:
                break
            finished = measures(best.games.plan)[0].of(best.games.rows).mean()
            if 1 - finished > UNFINISHED:
                said.append(f"Beware: {1 - finished:.0%} of its games were stopped before anyone had won.")
            if any(one.verdict not in (MET, MISSED) for one in best.readings):
                said.append("Luck could still change that: more games would make it surer.")
            elif not best.is_on_target:
                said.append("Allow more things to change, or wider values, or ease a target.")
            said += [
                f"These games have no {small(one.label)}." for one in best.readings if isnan(one.found.value)
            ]
        if refused := self.rounds.refused:
            choice, why = next(iter(refused.items()))
            for name in self.definition.options.model_fields:
                why = why.replace(repr(name), f"“{option_label(self.definition, name)}”")
            left_out = f"The game refused {counted(len(refused), 'variant')}"
            said.append(f"{left_out}, such as {self.words(choice)}. {why}")
        return said

    def lines(self) -> list[list[str]]:
        return [["On fresh deals", "Measure", "Mean", "Interval", "Target", "Verdict"]] + [
            [
                capital(words),
                one.label,
                number(one.found.value, one.kind),
                interval(one.found, one.kind),
                one.aim,
                one.verdict,
            ]
            for _, words, readings, _ in self.finalists()
            for one in readings
        ]

    def made_by(self) -> list[str]:
        rounds = self.rounds
        tried = f"{len(rounds.tried):,} of {self.knobs.count:,} variants were tried"
        if rounds.round.stage == FINAL:
            fresh = min(games.played for games in rounds.final.values())
            tried += f", and {len(rounds.final)} of them then played {fresh:,} fresh deals each"
        return [*super().made_by(), f"Varied: {listed(knob.label for knob in self.knobs)}. {tried}."]

    def _figure_words(self, reading: TargetFigure, figure: str) -> str:
        if reading.name == "turns":
            return f"games of {figure} {self.definition.turn_name.lower()}s"
        if reading.name == FAIR_SEATS:
            return f"seats within {at_most(reading.found.value, 'rate')} of an even share"
        return f"{small(reading.label)} at {figure}".replace(" at at ", " at ")

    def _jobs(self) -> list[tuple[Choice, int]]:
        return self.rounds.jobs(min(MOST_JOBS, self.wanted - self.played))

    def _best_choice(self) -> Choice:
        if finalists := self.finalists():
            return finalists[0].choice
        seen = [choice for choice, games in self.rounds.tried.items() if games.played]
        return min(seen, key=self.rounds.cost, default=self.knobs.unchanged)

    def _batches(self) -> list[tuple[str, Choice, Simulation]]:
        stages = {"search": self.rounds.tried, "fresh": self.rounds.final}
        return [(stage, choice, games) for stage, some in stages.items() for choice, games in some.items()]


def _play(
    plans: Mapping[Choice, Plan], jobs: Sequence[tuple[Choice, int]], job: int
) -> tuple[Choice, Played]:
    choice, deal = jobs[job]
    return choice, plans[choice].play_deal(deal, deal + 1)


def tune(
    game: str | GameDefinition,
    vary: Mapping[str, Iterable[Any]],
    targets: Mapping[str, Any],
    *,
    players: int | None = None,
    games: int = 2000,
    bots: Lineup = "random",
    seed: int | None = 0,
    workers: Workers = 1,
    deck: Cards = None,
    fast: bool = False,
    rollouts: int = 0,
    measures: OwnMeasures | None = None,
    tolerance: Tolerance = None,
    search: str = "optuna",
    progress: bool = False,
    **options: Any,
) -> Tuning:
    """Find the smallest change that meets some targets, within a budget of `games`.

    vary: the values to try, by option, by card for its count, or for "players". "house_rules" takes
        sentences, each of which is in or out. Anything may also stay as it is.
    targets: by measure, a value, or a range such as `(25, 35)` or `(None, 35)`. `"fair_seats": True`
        wants every seat within 5 points of an even share.
    tolerance: by measure, how near to a value is near enough. It is 5% of an amount, or 3 points.
    search: "random" draws variants blindly, to show what a guided search adds.

    The other keywords are those of `simulate`.

    >>> from petlab.examples import pig
    >>> result = tune(pig.GAME, {"goal": [10, 30]}, {"turns": (4, 7)}, bots="heuristic", games=200)
    >>> result.met, result.best
    (True, {'players': 2, 'goal': 30})
    """
    plan = make_plan(game, options, settled_seed(seed), players, deck, bots, False, fast, rollouts, measures)
    return Tuning(plan, games, vary, targets, tolerance, search).run(workers, progress)
