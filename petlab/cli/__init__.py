"""The `petlab` command. Each module here that defines `register(app)` adds its own commands.

All of them load on every run, so they keep heavy imports inside their commands.
"""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from petlab.engine.errors import PetlabError


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_petlab)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "register"):
            module.register(app)
    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. A user's mistake is one line and a non-zero exit."""
    # Output that Windows sends to a file or a pipe is in a code page that lacks arrows and emoji.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = build_app()(arguments, prog_name="petlab", standalone_mode=False)
    except PetlabError as error:
        _fail(str(error), 1)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)


def _petlab(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Explore, playtest and teach tabletop game rules."""
    if show_version or context.invoked_subcommand is None:
        typer.echo(f"petlab {version('petlab')}" if show_version else context.get_help())
        raise typer.Exit


def _fail(message: str, status: int) -> NoReturn:
    typer.echo(f"petlab: {' '.join(message.split())}", err=True)
    sys.exit(status)
