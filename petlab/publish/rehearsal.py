"""Runs Pyodide under Node.js while a site is built, since only its Python can compile for a browser's.

A rehearsal opens the site's pages once. That shows a game which cannot run there, tells which modules and
files a first visit needs, and leaves them compiled.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from petlab.engine.files import write_file
from petlab.publish import fetching
from petlab.publish.fetching import PublishError, Say
from petlab.publish.parcels import Files, digest, modules_in, of_wheel, unzipped, zipped

HERE = Path(__file__).parent
STDLIB = "stdlib"
LEFT_AS_SOURCE = ("plotly", "narwhals")  # large, and next to nothing of them is imported


class Rehearsal(NamedTuple):
    modules: list[str]  # the top-level names that were imported
    files: Files  # what was compiled, and the files that a designer's games read
    home: dict[str, str]  # the home page, as screen.js would be sent it


def compiled(pyodide: Path, wheels: Mapping[str, Path], say: Say) -> dict[str, bytes]:
    """A parcel for each wheel, and one for the standard library."""
    makers = [pyodide.name.encode(), *((HERE / name).read_bytes() for name in ("rehearse.py", "parcels.py"))]
    folder = fetching.cache_folder() / f"compiled-{digest(*makers)}"
    paths = {name: folder / f"{wheel.stem}.zip" for name, wheel in wheels.items()}
    paths[STDLIB] = folder / "stdlib.zip"
    if lacking := [name for name, path in paths.items() if not path.is_file()]:
        say("Compiling them for browsers, which is done once…")
        stdlib = (pyodide / "python_stdlib.zip").read_bytes()
        files = {name: unzipped(stdlib) if name == STDLIB else of_wheel(wheels[name]) for name in lacking}
        wanted = [name for name in lacking if name not in LEFT_AS_SOURCE]
        given = {f"{name}.zip": zipped(files[name]) for name in wanted} | {"python.zip": stdlib}
        made = _in_pyodide(pyodide, {"compile": wanted}, given)
        for name in lacking:
            parcel = zipped(unzipped(made[name]) if name in made else files[name])
            write_file(paths[name], parcel, make_folder=True, error=PublishError)
    return {name: path.read_bytes() for name, path in paths.items()}


def rehearse(pyodide: Path, parcels: Mapping[str, bytes], game_folders: Mapping[str, Path]) -> Rehearsal:
    """`game_folders` are a designer's, by the place that each has on the site."""
    given = {f"{name}.zip": parcel for name, parcel in parcels.items()} | {"python.zip": parcels[STDLIB]}
    job = {
        "modules": parcel_of_each_module({name: parcels[name] for name in parcels if name != STDLIB}),
        "mounts": {place: str(folder) for place, folder in game_folders.items()},
    }
    made = _in_pyodide(pyodide, job, given)
    if "fault" in made:
        raise PublishError(f"The site would not start in a browser. {made['fault'].decode()}")
    return Rehearsal(**json.loads(made["report"]), files=unzipped(made["files"]))


def parcel_of_each_module(parcels: Mapping[str, bytes]) -> dict[str, str]:
    return {module: name for name, parcel in parcels.items() for module in sorted(modules_in(parcel))}


def _in_pyodide(pyodide: Path, job: dict[str, Any], given: Files) -> Files:
    node = fetching.program("node")
    with TemporaryDirectory() as scratch:
        for name, file in (given | {"job.json": json.dumps(job).encode()}).items():
            write_file(Path(scratch, name), file, error=PublishError)
        (made := Path(scratch, "made")).mkdir()
        fetching.run("run Pyodide", node, HERE / "rehearse.mjs", pyodide.resolve(), scratch)
        return {path.name: path.read_bytes() for path in made.iterdir()}
