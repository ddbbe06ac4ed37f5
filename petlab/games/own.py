"""Loads a game of one's own from a file that the host names. Nothing else in petlab ever loads code."""

import json
import sys
from pathlib import Path
from types import ModuleType

from petlab.engine import GameDefinition, SetupError

VARIABLE = "PETLAB_GAMES"  # how `petlab serve --game` names the files to its kernels


def load_game_file(path: Path) -> list[GameDefinition]:
    """Run a Python file, or a notebook as far as the cell that defines a game, and return its games."""
    module = ModuleType(f"petlab_own_{path.stem}")
    module.__file__ = str(path)
    # Dataclasses look their module up while they are made. It leaves again, so that workers get the
    # game's code by value: they could not import it by name.
    sys.modules[module.__name__] = module
    try:
        for source in _sources(path):
            exec(compile(source, str(path), "exec"), vars(module))
            if games := [value for value in vars(module).values() if isinstance(value, GameDefinition)]:
                return games
    except (Exception, SystemExit) as error:
        raise SetupError(f"{path.name} cannot be loaded: {type(error).__name__}: {error}") from error
    finally:
        del sys.modules[module.__name__]
    raise SetupError(f"{path.name} makes no GameDefinition, so there is no game in it.")


def _sources(path: Path) -> list[str | bytes]:
    content = path.read_bytes()
    if path.suffix != ".ipynb":
        return [content]
    return ["".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
