"""The part of a build that runs inside Pyodide. rehearsal.py gives it a job, and takes the files it makes."""

import io
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any
from zipfile import ZipFile

JOB, ROOT = Path("/job"), Path("/site")
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # PEP 552: unpacking changes the sources' times


def main() -> list[tuple[str, bytes]]:
    job = json.loads((JOB / "job.json").read_bytes())
    if "compile" in job:
        return [(name, compile_parcel(name)) for name in job["compile"]]
    return list(rehearse(job).items())


def compile_parcel(parcel: str) -> bytes:
    """Bytecode in place of source. The standard library does without its docstrings."""
    with ZipFile(JOB / f"{parcel}.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in files if name.endswith(".py")]:
        is_bare = parcel == "stdlib" and "pyodide" not in name
        files[f"{name}c"] = bytecode(files.pop(name), name, 2 if is_bare else 0)
    return bundle(files)


def rehearse(job: dict[str, Any]) -> dict[str, bytes]:
    sys.dont_write_bytecode = True
    read: set[str] = set()
    sys.addaudithook(lambda event, details: read.add(str(details[0])) if event == "open" else None)
    ZipFile(JOB / "petlab.zip").extractall(ROOT)
    (ROOT / "petlab" / "_templates").mkdir()
    loader: dict[str, Any] = {"__name__": "loader"}
    exec((ROOT / "petlab/publish/browser/loader.py").read_text("utf-8"), loader)
    loader["install"](json.dumps(job["modules"]), lambda name: (JOB / f"{name}.zip").read_bytes())

    from petlab.engine.errors import PetlabError
    from petlab.publish.browser.first_visit import first_visit

    try:
        home, folders = first_visit()
    except PetlabError as error:
        return {"fault": str(error).encode()}
    modules = dict(sys.modules)
    used = {Path(name).resolve() for name in list(read)}
    used |= {Path(getattr(module, "__file__", None) or "/") for module in modules.values()}
    used |= {path for folder in folders for path in folder.rglob("[!.]*")}
    kept = [path for path in used if path.is_relative_to(ROOT / "games") and path.suffix != ".pyc"]
    kept += (ROOT / "petlab" / "_templates").iterdir()
    files = {str(path): path.read_bytes() for path in kept if path.is_file()}
    for name, module in modules.items():
        if name.partition(".")[0] == "petlab" and (source := module.__file__):
            # A game's source is read, to stamp results with. Other modules' bytecode replaces theirs.
            place = cache_from_source(source) if name.startswith("petlab.games.") else f"{source}c"
            files[place] = bytecode(Path(source).read_bytes(), source)
    report = {"modules": sorted({name.partition(".")[0] for name in modules}), "home": home}
    files = {name.removeprefix(f"{ROOT}/"): file for name, file in files.items()}
    return {"report": json.dumps(report).encode(), "files": bundle(files)}


def bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def bundle(files: dict[str, bytes]) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return buffer.getvalue()
