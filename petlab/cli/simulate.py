"""`petlab simulate`: many bot games, and what they show."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from petlab.engine.errors import PetlabError, shorten
from petlab.games.own import file_and_name, load_function

if TYPE_CHECKING:
    from petlab.analysis.plans import OwnMeasures
    from petlab.analysis.studies import Study
    from petlab.bots.choosing import BotChoice
    from petlab.engine import Deck, GameDefinition

GameName = Annotated[
    str, Argument(metavar="GAME", help="A game's name, or the .py or notebook that defines one.")
]
Players = Annotated[int | None, Option(help="How many seats; the game's usual number if left out.")]
Games = Annotated[int, Option(help="How many games to play.")]
Bots = Annotated[str, Option(help="A bot's name or FILE:FUNCTION, or one for each seat with commas between.")]
Seed = Annotated[int, Option(help="The same seed gives the same games.")]
WorkerCount = Annotated[int, Option(help="How many processes; -1 uses every core.")]
Dask = Annotated[str, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")]
DeckFile = Annotated[Path | None, Option(metavar="FILE", help="A card sheet to play with.")]
Tabs = Annotated[list[str] | None, Option("--tab", metavar="NAME", help="A tab of the sheet; repeatable.")]
Settings = Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="An option; repeatable.")]
Rotate = Annotated[bool, Option("--rotate", help="Move the bots through every seat on each deal.")]
Fast = Annotated[bool, Option("--fast", help="Keep only how each game ended and how long it was.")]
Rollouts = Annotated[int, Option(help="Measure lead changes and comebacks, with this many rollouts a round.")]
UntilSettled = Annotated[bool, Option("--until-settled", help="Stop as soon as the answer is clear.")]
CsvFile = Annotated[Path | None, Option(metavar="FILE", dir_okay=False, help="Write a row for each game.")]
ReportFile = Annotated[Path | None, Option(metavar="FILE", dir_okay=False, help="Write an HTML report.")]


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    game: GameName,
    players: Players = None,
    games: Games = 1000,
    bots: Bots = "random",
    seed: Seed = 0,
    workers: WorkerCount = 1,
    dask: Dask = "",
    deck: DeckFile = None,
    settings: Settings = None,
    rotate: Rotate = False,
    fast: Fast = False,
    rollouts: Rollouts = 0,
    csv: CsvFile = None,
    report: ReportFile = None,
    tabs: Tabs = None,
    measure: Annotated[
        list[str] | None,
        Option(metavar="FILE:FUNCTION", help="Measure each finished game with this too; repeatable."),
    ] = None,
    until_settled: UntilSettled = False,
) -> None:
    """Let bots play many games: length, seats, waiting and more."""
    from petlab.analysis.plans import make_plan, settled_seed
    from petlab.analysis.simulation import Simulation
    from petlab.games import open_game

    definition = open_game(game)
    options, cards = read_settings(definition, settings), read_cards(definition, deck, tabs)
    own = {name: function for text in measure or () for name, function in own_measure(text).items()}
    plan = make_plan(
        definition,
        options,
        settled_seed(seed),
        players,
        cards,
        lineup(bots),
        rotate,
        fast,
        rollouts,
        own,
        until_settled,
    )
    carry_out(Simulation(plan, games), workers, dask, csv, report)


def lineup(bots: str) -> "BotChoice | list[BotChoice]":
    return [_bot(bot.strip()) for bot in bots.split(",")] if "," in bots else _bot(bots)


def _bot(text: str) -> "BotChoice":
    return load_function(*named) if (named := file_and_name(text)) else text


def own_measure(text: str) -> "OwnMeasures":
    if (named := file_and_name(text)) is None:
        raise PetlabError(f"--measure takes a function in a file, as FILE:FUNCTION, not {shorten(text)}.")
    return {named[1]: load_function(*named)}


def name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise PetlabError(f"{shorten(text)} has no value. Write NAME=VALUE.")
    return name.strip(), value.strip()


def read_settings(definition: "GameDefinition", settings: Sequence[str] | None) -> dict[str, Any]:
    from petlab.pages.forms import read_value

    options = {}
    for name, text in map(name_and_value, settings or ()):
        if (name := name.replace("-", "_")) in options:
            raise PetlabError(f"The option {shorten(name)} is given twice.")
        options[name] = read_value(definition.options, name, text)
    return options


def read_cards(definition: "GameDefinition", path: Path | None, tabs: Sequence[str] | None) -> "Deck":
    from petlab.games import decks
    from petlab.sheets import CardFile

    if path is None:
        if tabs:
            raise PetlabError("--tab chooses among the tabs of a card sheet, but none was given.")
        return definition.stock
    reading = decks.read_cards(CardFile(definition, path), tabs or ())
    for remark in reading.remarks:
        typer.echo(f"petlab: {remark}", err=True)
    return reading.deck


def carry_out(study: "Study", workers: int, dask: str, csv: Path | None, report: Path | None) -> None:
    """Run with a progress bar, and print and save the result, even after Ctrl-C."""
    for path in (csv, report):
        if path and not path.parent.is_dir():
            raise PetlabError(f"{path} cannot be written: there is no folder {path.parent}.")
        if path and path.is_file() and not _holds_results(path):
            raise PetlabError(f"{path} exists, and is not an earlier result. Choose another name.")
    if dask and workers != 1:
        raise PetlabError("Give either --workers or --dask.")
    with (
        _cluster(dask) as client,
        warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught,
    ):
        study.run(client or workers, progress=True)
    typer.echo(str(study))
    if csv:
        study.to_csv(csv)
    if report:
        study.to_html(report)
    for warning in caught:
        typer.echo(f"petlab: {warning.message}", err=True)
    if study.errors or not study.complete:
        raise typer.Exit(130 if study.interrupted else 1)


def _holds_results(path: Path) -> bool:
    """Whether a file is empty or was written by an earlier run, so that replacing it loses no work."""
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError:
        return False
    return not start or b"batch_seed" in start or b": balance report</title>" in start


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    if not address:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise PetlabError("--dask needs Dask: pip install 'petlab[dask]'") from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise PetlabError(f"No Dask scheduler answers at {shorten(address)}.") from None
    with client:
        yield client
