"""One option over a range of values, on matched deals."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from petlab.analysis.batches import Workers
from petlab.analysis.comparison import Comparison, Contrast, Judged, Tolerance, changed_plan, columns
from petlab.analysis.measures import Measure
from petlab.analysis.numbers import change, change_interval, number, verdict
from petlab.analysis.plans import Plan, settled_seed
from petlab.analysis.provenance import capital, option_label, option_value, small
from petlab.analysis.studies import frame
from petlab.bots.seating import Lineup
from petlab.engine import Deck, GameDefinition, SetupError
from petlab.engine.errors import PetlabError, unknown
from petlab.engine.words import as_typed, counted, listed
from petlab.games import find_game
from petlab.games.starting import Cards, load_deck

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_VALUES = 20


class Sweep(Comparison):
    """The result of `sweep`. Each value is judged against the usual one, or else against the first."""

    kind = "sweep"
    option: str
    value_words: Mapping[str, str]  # by each variant's label

    @property
    def label(self) -> str:
        """What is swept, in a designer's words."""
        is_option = self.option in self.definition.options.model_fields
        return option_label(self.definition, self.option) if is_option else self.option

    @property
    def differences(self) -> "DataFrame":
        """For each measure and value but the base: its mean, the change, its interval and the verdict."""
        rows = (
            {"measure": row.measure.name, "value": label, "mean": row.after.value, **columns(row.difference)}
            for label, row in self._against_base()
        )
        return frame(rows, ["measure", "value"])

    def table(self) -> list[dict[str, Contrast]]:
        """For each measure, every value's contrast with the base."""
        by_value = [self.contrasts(label) for label in self.variants]
        return [dict(zip(self.variants, row, strict=True)) for row in zip(*by_value, strict=True)]

    def side_words(self, label: str) -> str:
        return f"at {self.value_words[label]}"

    def question(self) -> str:
        return f"Which is best for {self.label}: {listed(self.value_words.values(), 'or')}?"

    def headline(self) -> str:
        found, subject = self._all_contrasts(), f"changing {self.label}"
        if not (moved := {one.measure.name: one.measure for one in found if one.has_moved}):
            return self._no_sign(subject, found)
        lead = next(iter(moved.values()))
        means = {label: games.estimate(lead).value for label, games in self.variants.items()}
        low, high = (
            f"{number(means[label], lead.kind)} {self.side_words(label)}"
            for label in (end(means, key=means.__getitem__) for end in (min, max))
        )
        others = f", and {counted(len(moved) - 1, 'other measure')} with it" if len(moved) > 1 else ""
        return f"{capital(subject)} moves {small(lead.label)} from {low} to {high}{others}."

    def lines(self) -> list[list[str]]:
        lines = [["", capital(self.label), "Mean", "Change", "Interval", "Verdict"]]
        for row in self.table():
            for label, (measure, _, mean, found) in row.items():
                judged = [
                    change(found.value, measure.kind),
                    change_interval(found, measure.kind),
                    verdict(found),
                ]
                said = ["", "", "the base"] if label == self.base else judged
                lines.append([measure.label, label, number(mean.value, measure.kind), *said])
        return lines

    def measure_named(self, name: str | None) -> Measure:
        """With no name, the length of a game if that is judged, and else the first measure."""
        known = {one.name: one for one in self.measures()}
        name = name or ("turns" if "turns" in known else next(iter(known)))
        if name not in known:
            raise PetlabError(unknown("measure", name, known))
        return known[name]

    def _against_base(self) -> list[tuple[str, Contrast]]:
        return [(label, one) for row in self.table() for label, one in row.items() if label != self.base]


def plan_sweep(
    game: str | GameDefinition,
    option: str,
    values: Iterable[Any],
    games: int,
    options: Mapping[str, Any],
    measures: Judged = None,
    tolerance: Tolerance = None,
    **shared: Any,
) -> Sweep:
    definition = find_game(game)
    given = shared.get("deck")
    deck = shared["deck"] = given if isinstance(given, Deck) else load_deck(definition, given)
    values = list(islice(values, MAX_VALUES + 1)) if isinstance(values, Iterable) else []
    if not 2 <= len(values) <= MAX_VALUES:
        raise SetupError(f"A sweep takes a list of 2 to {MAX_VALUES} values.")
    values = [value.item() if hasattr(value, "item") else value for value in values]  # numpy's numbers

    switches = ["players", *definition.options.model_fields]
    if option in switches:
        if option in options or shared.get(option) is not None:
            raise SetupError(f"{option!r} is swept, so it cannot also be set.")
        changes: list[Any] = [{option: value} for value in values]
        usual = {"players": definition.usual_players, **dict(definition.options())}[option]
    elif card := next((card for card in deck if card.name.casefold() == str(option).casefold()), None):
        changes = [deck.changed(card.name, count=value) for value in values]
        option, usual = f"copies of {card.name}", card.count
    else:
        raise SetupError(unknown("option or card", option, [*switches, *deck.by_name]))

    plans: dict[str, Plan] = {
        as_typed(value): changed_plan(definition, changed, options, **shared)
        for value, changed in zip(values, changes, strict=True)
    }
    if len(plans) < len(values):
        raise SetupError("A sweep takes each value once.")
    base = as_typed(usual) if as_typed(usual) in plans else next(iter(plans))
    planned = Sweep(plans, games, measures, tolerance, base)
    planned.option = option
    planned.value_words = {as_typed(value): option_value(definition, option, value) for value in values}
    return planned


def sweep(
    game: str | GameDefinition,
    option: str,
    values: Iterable[Any],
    *,
    players: int | None = None,
    games: int = 500,
    bots: Lineup = "random",
    seed: int | None = 0,
    workers: Workers = 1,
    deck: Cards = None,
    rotate: bool = False,
    fast: bool = False,
    rollouts: int = 0,
    measures: Judged = None,
    tolerance: Tolerance = None,
    until_settled: bool = False,
    progress: bool = False,
    **options: Any,
) -> Sweep:
    """As `compare`, for each value of an option, of "players", or of a card's count if a card is named.

    >>> result = sweep("petopolis", "mythicals_to_win", [1, 2, 3], games=15, measures=["turns"])
    >>> result.differences.verdict["turns", "1"]
    'lower'
    """
    shared = {"players": players, "deck": deck, "bots": bots, "seed": settled_seed(seed)}
    shared |= {"rotate": rotate, "fast": fast, "rollouts": rollouts, "until_settled": until_settled}
    planned = plan_sweep(game, option, values, games, options, measures, tolerance, **shared)
    return planned.run(workers, progress)
