"""Gets Pyodide with npm and wheels with pip, in the versions that pyproject.toml pins, and caches them."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from petlab.engine.errors import PetlabError
from petlab.engine.files import write_file
from petlab.playtest import shipped

Say = Callable[[str], object]

LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
NEEDS_NODE = "Install Node.js 18 or newer, which has it (on Debian or Ubuntu: sudo apt install npm)."


class PublishError(PetlabError):
    """The site cannot be built."""


def cache_folder() -> Path:
    return Path(os.environ.get("PETLAB_CACHE") or user_cache_path("petlab", appauthor=False)) / "site"


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave before under this name, which must change whenever that would."""
    if not (path := cache_folder() / name).is_file():
        write_file(path, make(), make_folder=True, error=PublishError)
    return path.read_bytes()


def pins() -> dict[str, str]:
    """The version of each package that a site carries."""
    return dict(_project()["tool"]["petlab"]["site"]["pins"])


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise PublishError(f"Building a site needs {name}, which is not installed. {NEEDS_NODE}")


def run(doing: str, *command: str | Path, folder: str | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).strip().splitlines()[-4:])
        raise PublishError(f"Could not {doing}. {Path(command[0]).stem} said: {said[-600:]}")


def runtime(say: Say) -> Path:
    """The folder that holds Pyodide."""
    version = _project()["tool"]["petlab"]["site"]["pyodide"]
    folder = cache_folder() / f"pyodide-{version}"
    if not all((folder / name).is_file() for name in RUNTIME):
        npm = program("npm")
        say(f"Fetching Pyodide {version} with npm…")
        with TemporaryDirectory() as scratch:
            run("fetch Pyodide", npm, "pack", f"pyodide@{version}", "--loglevel=error", folder=scratch)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
                for name in RUNTIME:
                    if file := package.extractfile(f"package/{name}"):
                        write_file(folder / name, file.read(), make_folder=True, error=PublishError)
    return folder


def about(pyodide: Path) -> dict[str, str]:
    """Its Python's version, and its ABI's."""
    return dict(json.loads((pyodide / LOCK).read_bytes())["info"])


def wheels(pyodide: Path, say: Say) -> dict[str, Path]:
    """A wheel for each pin, by its package's name."""
    info, wanted = about(pyodide), pins()
    folder = cache_folder() / f"wheels-{info['abi_version']}"
    found = {name: folder / f"{_plain(name)}-{version}.whl" for name, version in wanted.items()}
    if not (lacking := [name for name, path in found.items() if not path.is_file()]):
        return found
    if find_spec("pip") is None:
        raise PublishError(f"Building a site needs pip. Install it with: {sys.executable} -m ensurepip")
    say("Fetching Python packages with pip…")
    built = _project()["tool"]["petlab"]["site"]["built-here"]
    platform = f"--platform=pyemscripten_{info['abi_version']}_wasm32"
    for_browsers = ["--only-binary=:all:", platform, f"--python-version={info['python']}"]

    def fetch(names: Sequence[str], *command: str) -> None:
        with TemporaryDirectory() as scratch:
            pip = [sys.executable, "-m", "pip", *command, "--no-deps", "--disable-pip-version-check"]
            run("fetch the wheels", *pip, *(f"{name}=={wanted[name]}" for name in names), folder=scratch)
            files = {_plain(path.name.partition("-")[0]): path for path in Path(scratch).glob("*.whl")}
            for name in names:
                write_file(found[name], files[_plain(name)].read_bytes(), make_folder=True)

    if names := [name for name in lacking if name not in built]:
        fetch(names, "download", *for_browsers)
    if names := [name for name in lacking if name in built]:
        fetch(names, "wheel")
    return found


def _project() -> dict[str, Any]:
    return tomllib.loads((shipped.root() / "pyproject.toml").read_text("utf-8"))


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()
