"""Writes a site into its folder. A list of what was written tells petlab's files from anyone else's."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from petlab.engine.files import write_file
from petlab.publish.fetching import PublishError

LIST = "petlab-site.json"


def files_made_in(folder: Path) -> set[str]:
    """What an earlier build wrote there. Raises if the folder is in use for something else."""
    try:
        if not folder.exists() or not any(folder.iterdir()):
            return set()
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            listed = json.loads((folder / LIST).read_bytes())
            if listed["petlab"] == "site":
                inside = folder.resolve()
                return {name for name in listed["files"] if (inside / name).resolve().is_relative_to(inside)}
    except OSError as error:
        raise PublishError(f"{folder} cannot hold a site: {error.strerror}.") from None
    raise PublishError(f"{folder} has files that petlab publish did not make. Name a new or empty folder.")


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the last build. Files that someone has added since, such as a CNAME, stay."""
    old = files_made_in(folder)
    if taken := [name for name in files if name not in old and (folder / name).exists()]:
        raise PublishError(f"{folder / taken[0]} is in the way, and petlab did not make it. Move it first.")
    _write_list(folder, old | files.keys())  # first, so that a build that is cut short can be run again
    for name in sorted(files, key=lambda name: name.endswith(".html")):  # no page before what it needs
        write_file(folder / name, files[name], make_folder=True, error=PublishError)
    for name in old - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it still has files
            (folder / name).parent.rmdir()
    _write_list(folder, set(files))


def _write_list(folder: Path, names: set[str]) -> None:
    listed = json.dumps({"petlab": "site", "files": sorted(names)}, indent=1)
    write_file(folder / LIST, listed, make_folder=True, error=PublishError)
