"""Runs the files that a designer names: a game, or a bot. Nothing else in petlab ever loads code."""

import json
import linecache
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from importlib.util import decode_source
from inspect import isfunction
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from petlab.engine import Deck, GameDefinition, SetupError
from petlab.engine.errors import unknown

VARIABLE = "PETLAB_GAMES"  # how `petlab serve --game` names the files to its kernels

_FILE_AND_NAME = re.compile(r"(.+\.(?:py|ipynb))(?::([^:/\\]+))?", re.IGNORECASE)
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_PACKAGE = Path(__file__).parent.parent


def file_and_name(text: str) -> tuple[Path, str] | None:
    """What a command's argument names, if that is a file.

    >>> file_and_name("bots.py:careful")[1], file_and_name("search:200")
    ('careful', None)
    """
    found = _FILE_AND_NAME.fullmatch(text.strip())
    return (Path(found[1]), found[2] or "") if found else None


def load_game_file(path: Path) -> list[GameDefinition]:
    """Run a Python file, or a notebook as far as the cell that defines a game, and return its games."""
    for names in _script(path).run():
        games = dict.fromkeys(value for value in names.values() if isinstance(value, GameDefinition))
        # One of petlab's own may have been imported, to make a variant of it.
        if own := [game for game in games if not _is_built_in(game)]:
            return own
    raise SetupError(f"{path.name} makes no GameDefinition, so there is no game in it.")


def load_function(path: Path, name: str) -> Callable[..., Any]:
    """A function from a Python file, or from a notebook, which is run as far as the cell that makes it."""
    script = _script(path)
    for names in script.run() if name else ():
        if callable(function := names.get(name)):
            return function  # type: ignore[no-any-return]
    if not name:
        raise SetupError(f"Say which function of {path.name} you mean, as in {path.name}:my_function.")
    defined = [key for key, value in names.items() if isfunction(value) and value.__globals__ is names]
    raise SetupError(f"In {path.name}: {unknown('function', name, defined)}")


def cards_in(path: str | PathLike[str]) -> Callable[[GameDefinition], Deck]:
    """For a definition's `cards`: those in a spreadsheet, read with the care that any card sheet gets."""

    def read(definition: GameDefinition) -> Deck:
        from petlab.sheets import read_deck

        # The reader compares a sheet with the game's stock cards, and these are to be those.
        no_cards = Deck(definition.name, dict.fromkeys(definition.sheets, ()))
        return read_deck(replace(definition, cards=lambda _: no_cards), path)

    return read


def own_line(error: BaseException) -> str:
    """The last line of a game's own code that led to an error, as words to follow the error's name."""
    machinery = [str(_PACKAGE / part) for part in ("engine", "testing", "bots", "display", "analysis")]
    libraries = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith((*machinery, *libraries, __file__, "<frozen")):
            name, file = frame.name, Path(frame.filename).name
            is_cell = "ipykernel" in frame.filename or file.startswith("<")
            where = f"line {frame.lineno} of {'its cell' if is_cell else file}"
            inside = "" if name == "<module>" else f" in {name},"
            return f"{inside} at `{frame.line}` ({where})" if frame.line else f"{inside} at {where}"
    return ""


class _Script:
    """A file that is run only as far as is needed, and only once, so its game and its bots share classes."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        self._module = ModuleType(f"petlab_own_{path.stem}")
        self._module.__file__ = str(path)
        self._cells = _cells(path, content)

    def run(self) -> Iterator[dict[str, Any]]:
        """The file's names so far, and again after each further cell."""
        yield vars(self._module)
        while self._cells:
            self._run_cell(*self._cells[0])
            del self._cells[0]
            yield vars(self._module)

    def _run_cell(self, label: str, source: str) -> None:
        linecache.cache[label] = len(source), None, source.splitlines(keepends=True), label
        if (folder := str(self._path.parent)) not in sys.path:
            sys.path.append(folder)  # for the files beside it; last, so that none of them hides a library
        # Dataclasses look their module up while they are made. It leaves again, so that workers get the
        # game's code by value: they could not import it by name.
        sys.modules[self._module.__name__] = self._module
        try:
            exec(compile(source, label, "exec"), vars(self._module))
        except (Exception, SystemExit) as error:
            fault = f"{type(error).__name__}{own_line(error)}: {error}"
            raise SetupError(f"{self._path.name} cannot be loaded: {fault}") from error
        finally:
            del sys.modules[self._module.__name__]


def _script(path: Path) -> _Script:
    try:
        path = path.expanduser().resolve()
        return _script_of(path, path.read_bytes())
    except (OSError, RuntimeError) as error:
        raise SetupError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


_script_of = lru_cache(maxsize=32)(_Script)


def _cells(path: Path, content: bytes) -> list[tuple[str, str]]:
    """Each piece of code, after what errors call it."""
    try:
        if path.suffix.lower() != ".ipynb":
            return [(str(path), decode_source(content))]
        code = [
            "".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"
        ]
    except (ValueError, SyntaxError, LookupError, TypeError):
        kind = "a notebook" if path.suffix.lower() == ".ipynb" else "Python saved as UTF-8"
        raise SetupError(f"{path.name} cannot be loaded: it is not {kind}.") from None
    return [(f"{path}, code cell {number}", _without_magics(cell)) for number, cell in enumerate(code, 1)]


def _without_magics(cell: str) -> str:
    """Lines such as `%pip install` are for Jupyter, and are passed over."""
    try:
        compile(cell, "cell", "exec")
    except SyntaxError:
        return "" if re.match(r"\s*%%(?!time\b|capture\b)", cell) else _MAGIC.sub(r"\1pass", cell)
    return cell


def _is_built_in(game: GameDefinition) -> bool:
    return getattr(sys.modules.get(f"petlab.games.{game.name}"), "GAME", None) is game
