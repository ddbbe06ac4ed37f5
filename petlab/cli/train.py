"""`petlab train`: a bot for any game, by self-play."""

import shlex
import warnings
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from petlab.cli import simulate as common
from petlab.engine.errors import PetlabError


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    game: common.GameName,
    file: Annotated[Path, Argument(metavar="FILE", dir_okay=False, help="Where to save the bot, as JSON.")],
    players: common.Players = None,
    seconds: Annotated[float | None, Option(help="How long to train; three minutes if left out.")] = None,
    games: Annotated[int | None, Option(help="Train on this many games instead.")] = None,
    seed: common.Seed = 0,
    deck: common.DeckFile = None,
    settings: common.Settings = None,
    tabs: common.Tabs = None,
) -> None:
    """Teach a bot a game by letting it play itself. Ctrl-C saves what it has learnt."""
    from petlab.analysis import training
    from petlab.games import open_game

    if not file.parent.is_dir():
        raise PetlabError(f"{file} cannot be written: there is no folder {file.parent}.")
    if file.exists():
        raise PetlabError(f"{file} exists. Choose another name, or delete it first.")
    definition = open_game(game)
    options, cards = common.read_settings(definition, settings), common.read_cards(definition, deck, tabs)
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        bot = training.train(
            definition, players, seconds=seconds, games=games, seed=seed, deck=cards, **options
        )
    bot.save(file)
    for warning in caught:
        typer.echo(f"petlab: {warning.message}", err=True)
    seats = bot.schooling.players
    lineup = ",".join([f"trained:{file}", *["random"] * (seats - 1)])
    test = ["petlab", "simulate", game, "--players", str(seats), "--bots", lineup, "--rotate"]
    test += ["--games", str(200 * seats), *(f"--set={setting}" for setting in settings or ())]
    test += [*([f"--deck={deck}"] if deck else []), *(f"--tab={tab}" for tab in tabs or ())]
    typer.echo(f"Wrote {file}, a bot that learnt from {bot.schooling.games:,} games. To see how good it is:")
    typer.echo("  " + shlex.join(test).replace("'", '"'))
