"""`petlab replay`: a saved game as text, or as a page to send."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from petlab.games import open_game


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    file: Annotated[Path, Argument(help="A saved game.")],
    seat: Annotated[int | None, Option(help="Give only what this seat saw; seats count from 0.")] = None,
    game: Annotated[str, Option(metavar="FILE", help="The .py or notebook, for a game of your own.")] = "",
    rules: Annotated[bool, Option("--rules", help="Name the rule behind each event.")] = False,
    html: Annotated[
        Path | None, Option(help="Write one file that steps through the game offline, instead of printing.")
    ] = None,
) -> None:
    """Replay a saved game, and print what happened."""
    if game:
        open_game(game)  # it is known by its name from then on
    if html is not None:
        _write_page(file, seat, html)
    else:
        _print_events(file, seat, rules)


def _print_events(file: Path, seat: int | None, rules: bool) -> None:
    from petlab.engine.errors import SaveError
    from petlab.games.starting import load_quietly

    game = load_quietly(file)
    if game.divergence and seat is not None:
        raise SaveError(f"{game.divergence} That holds every seat's secrets, so leave out --seat to read it.")
    events = (
        game.divergence.transcript if game.divergence else game.view("all" if seat is None else seat).events
    )
    for event in events:
        text = "".join(letter if letter.isprintable() else " " for letter in event.text)
        typer.echo(f"{'' if event.kind == 'turn' else '  '}{text}{f'  [{event.rule}]' if rules else ''}")
    if game.divergence:
        typer.echo(str(game.divergence), err=True)


def _write_page(file: Path, seat: int | None, html: Path) -> None:
    from petlab.engine.errors import SaveError
    from petlab.engine.files import write_file
    from petlab.pages.stepper.reading import opened
    from petlab.pages.stepper.sharing import share

    place = opened(file)
    if html.exists() and html.samefile(file):
        raise SaveError("The page would take the saved game's place. Give --html another name.")
    shared = share(place, place.timeline.game.view("all" if seat is None else seat).seat)
    write_file(html, shared.html)
    typer.echo(f"Wrote {html}.")
    for remark in shared.remarks:
        typer.echo(remark, err=True)
