"""`petlab tune`: the smallest change that meets some targets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from petlab.cli import simulate as common
from petlab.engine.errors import PetlabError, shorten

if TYPE_CHECKING:
    from petlab.engine import GameDefinition

NOT_MET = 3


def register(app: typer.Typer) -> None:
    app.command()(tune)


def tune(
    game: common.GameName,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=3..7", help="An option, a card's count or players, with its values; repeatable."
        ),
    ] = None,
    house_rule: Annotated[
        list[str] | None, Option(metavar="SENTENCE", help="A house rule that may be added; repeatable.")
    ] = None,
    target: Annotated[
        list[str] | None,
        Option(metavar="NAME=25..35", help="A measure with its value or range, or fair_seats; repeatable."),
    ] = None,
    measure: Annotated[
        list[str] | None, Option(metavar="FILE:FUNCTION", help="A measure of your own to aim at; repeatable.")
    ] = None,
    players: common.Players = None,
    games: Annotated[int, Option(help="The budget: how many games to play in all.")] = 2000,
    bots: common.Bots = "random",
    seed: common.Seed = 0,
    workers: common.WorkerCount = 1,
    dask: common.Dask = "",
    deck: common.DeckFile = None,
    settings: common.Settings = None,
    fast: common.Fast = False,
    rollouts: common.Rollouts = 0,
    csv: common.CsvFile = None,
    report: common.ReportFile = None,
    tabs: common.Tabs = None,
) -> None:
    """Find the smallest change that meets some targets. The exit status is 3 if none does."""
    from petlab.analysis.plans import make_plan, settled_seed
    from petlab.analysis.tuning.study import Tuning
    from petlab.games import open_game

    definition = open_game(game)
    if not (vary or house_rule) or not target:
        raise PetlabError("Say what may change and what to aim for: --vary hand_size=3..7 --target turns=30.")
    varied = _varied(definition, vary or ()) | ({"house_rules": house_rule} if house_rule else {})
    options, cards = common.read_settings(definition, settings), common.read_cards(definition, deck, tabs)
    own = {name: function for text in measure or () for name, function in common.own_measure(text).items()}
    lineup = common.lineup(bots)
    plan = make_plan(
        definition, options, settled_seed(seed), players, cards, lineup, False, fast, rollouts, own
    )
    study = Tuning(plan, games, varied, _once_each([_target(text) for text in target]))
    common.carry_out(study, workers, dask, csv, report)
    if not study.met:
        raise typer.Exit(NOT_MET)


def _varied(definition: "GameDefinition", given: Sequence[str]) -> dict[str, Any]:
    from petlab.analysis.tuning.knobs import typed_values
    from petlab.pages.forms import read_value

    varied: list[tuple[str, Any]] = []
    for name, text in map(common.name_and_value, given):
        if (option := name.replace("-", "_")) in definition.options.model_fields:
            varied.append(
                (option, [read_value(definition.options, option, one) for one in typed_values(text)])
            )
        else:
            varied.append((name, typed_values(text)))
    return _once_each(varied)


def _target(text: str) -> tuple[str, Any]:
    if text.strip().replace("-", "_") == "fair_seats":
        return "fair_seats", True
    name, value = common.name_and_value(text)
    try:
        ends = [float(end) if end.strip() else None for end in value.split("..")]
    except ValueError:
        raise PetlabError(f"A target is a number, or a range such as 25..35, not {shorten(value)}.") from None
    return name.replace("-", "_"), ends[0] if len(ends) == 1 else tuple(ends)


def _once_each(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in pairs]
    if twice := [name for name in names if names.count(name) > 1]:
        raise PetlabError(f"{shorten(twice[0])} is given twice.")
    return dict(pairs)
