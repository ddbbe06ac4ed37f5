"""`petlab replay`: a saved game as text."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    file: Annotated[Path, Argument(help="A saved game.")],
    seat: Annotated[int | None, Option(help="Print only what this seat saw; seats count from 0.")] = None,
    rules: Annotated[bool, Option("--rules", help="Name the rule behind each event.")] = False,
) -> None:
    """Replay a saved game, and print what happened."""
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
