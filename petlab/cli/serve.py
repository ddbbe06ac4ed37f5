"""`petlab serve`: the dashboards, for you alone or for playtesters."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    port: Annotated[
        int, Option(min=0, max=65535, help="The port to listen on; 0 takes any free one.")
    ] = 8866,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    network: Annotated[bool, Option("--network", help="Let other devices in, with an access token.")] = False,
    lessons: Annotated[bool, Option("--lessons", help="Let testers open the lessons too.")] = False,
    data: Annotated[Path | None, Option(metavar="FOLDER", help="Where keys and tables are kept.")] = None,
    game: Annotated[list[Path] | None, Option(metavar="FILE", help="A game of your own; repeatable.")] = None,
    max_kernels: Annotated[int, Option(min=1, help="How many pages may be open at once.")] = 70,
    base_url: Annotated[str, Option(metavar="PATH", help="Serve under a path, such as /petlab/.")] = "",
    public_url: Annotated[
        str, Option(metavar="URL", help="The address of your reverse proxy. Turns on the access token.")
    ] = "",
    pages: Annotated[Path | None, Option(hidden=True, exists=True, file_okay=False)] = None,
    grace: Annotated[float, Option(hidden=True, min=1)] = 90,
    preheat: Annotated[
        int, Option(min=0, help="How many pages to keep ready while a lesson or a class link is open.")
    ] = 30,
) -> None:
    """Play in a browser, or host games for playtesters."""
    from nbformat import from_dict

    from petlab.course.copies import one_page_copy
    from petlab.games import offer_game_file
    from petlab.playtest import shipped, visit
    from petlab.server import launcher
    from petlab.server.settings import Settings

    settings = Settings(
        port=port,
        max_kernels=max_kernels,
        network=network,
        lessons=lessons,
        base_url=base_url,
        public_url=public_url,
        games=tuple(game or ()),
        data=data or visit.data_folder(),
        pages=pages or shipped.root(),
        grace=grace,
        preheat=preheat,
        prepare_lesson=lambda source: from_dict(one_page_copy(source)),
    )
    for file in settings.games:
        offer_game_file(file)  # so that a fault in it shows here, and not on every page
    launcher.serve(settings, open_browser=not no_browser)
