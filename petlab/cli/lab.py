"""`petlab lab`: your own copy of the notebooks, open in JupyterLab."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from petlab.engine.errors import PetlabError
from petlab.engine.files import write_file


def register(app: typer.Typer) -> None:
    app.command()(lab)


def lab(
    folder: Annotated[Path, Argument(help="Where your copies live.")] = Path("petlab-notebooks"),
    port: Annotated[int | None, Option(min=1, max=65535, help="The port to listen on.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    teacher: Annotated[bool, Option("--teacher", help="Write the lessons with notes and solutions.")] = False,
    pages: Annotated[bool, Option(hidden=True, help="Write what JupyterLab's Voila should open.")] = False,
    no_launch: Annotated[bool, Option("--no-launch", help="Only copy the notebooks.")] = False,
) -> None:
    """Copy the notebooks to a folder and open them in JupyterLab. Your own files are never overwritten."""
    from petlab.course import folders
    from petlab.server import launcher

    folder = folder.expanduser().resolve()
    if port and not no_launch:
        launcher.take_port(port).close()
    files = folders.for_pages() if pages else folders.for_teacher() if teacher else folders.for_student()
    copied, kept = write_missing(files, folder)
    typer.echo(f"Your notebooks are in {folder} ({copied} copied, {kept} already there and left alone).")
    if teacher:
        typer.echo(
            f"Notes and solutions are in {folders.TEACHER}/, and nbgrader's course is {folders.MARKING}/."
        )
    if no_launch:
        return
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ip={launcher.LOOPBACK}", "--allow-root"]
    command += [f"--ServerApp.root_dir={folder}", "--LabApp.news_url=None"]
    if port:
        command += [f"--port={port}", "--ServerApp.port_retries=0"]
    if no_browser:
        command.append("--no-browser")
    # The kernelspec beside this interpreter must win over a user's own "python3", which may lack petlab.
    _hand_over(command, {**os.environ, "JUPYTER_PREFER_ENV_PATH": "1"})


def write_missing(files: Mapping[str, bytes], target: Path, what: str = "the notebooks") -> tuple[int, int]:
    """Write the files that `target` lacks. Returns how many were written and how many were there."""
    copied = kept = 0
    try:
        target.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            if os.path.lexists(target / name):
                kept += 1
                continue
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            write_file(target / name, content)
            copied += 1
    except FileExistsError as error:
        raise PetlabError(f"Cannot copy {what}: {error.filename} is a file, not a folder.") from None
    except OSError as error:
        raise PetlabError(f"Cannot copy {what} to {target}: {error.strerror}.") from None
    return copied, kept


def _hand_over(command: list[str], environment: dict[str, str]) -> None:
    """Become JupyterLab, so that Ctrl+C reaches it alone. Windows can only wait for it."""
    if os.name == "posix":
        os.execve(command[0], command, environment)
    process = subprocess.Popen(command, env=environment)
    while process.poll() is None:
        with suppress(KeyboardInterrupt):
            process.wait()
    raise typer.Exit(process.returncode)
