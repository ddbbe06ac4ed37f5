"""`petlab publish`: a site that needs no server."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from petlab.cli.simulate import read_settings


def register(app: typer.Typer) -> None:
    app.command()(publish)


def publish(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new folder, or one that this command made.")],
    game: Annotated[list[Path] | None, Option(metavar="FILE", help="A game of your own; repeatable.")] = None,
    deck: Annotated[
        list[str] | None, Option(metavar="FILE", help="A card sheet of your own, or GAME=FILE; repeatable.")
    ] = None,
    only: Annotated[
        str | None, Option(metavar="GAME", help="A demo of this game alone, with no lessons or tours.")
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="An option of the demo; repeatable.")
    ] = None,
    house_rule: Annotated[
        list[str] | None, Option(metavar="SENTENCE", help="A house rule of the demo; repeatable.")
    ] = None,
    no_tours: Annotated[
        bool, Option("--no-tours", help="Leave out the tours, which are slow to run.")
    ] = False,
) -> None:
    """Write a static site on which the pages run in the visitor's browser."""
    from petlab.engine.errors import PetlabError
    from petlab.games import open_game
    from petlab.publish import site

    if only is None and (settings or house_rule):
        raise PetlabError("Options and house rules belong to one game. Name it with --only.")
    options = {} if only is None else read_settings(open_game(only), settings)
    options |= {"house_rules": house_rule} if house_rule else {}
    folder = folder.expanduser()
    size = site.publish(folder, game or (), deck or (), only, [] if no_tours else None, typer.echo, options)
    typer.echo(f"Wrote {folder} ({size / 10**6:.0f} MB). Put it on any web server. To try it here, run:")
    typer.echo(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
