"""Set petlab up in its own virtual environment, and run it.

python3 start.py                 play in a browser (petlab serve)
python3 start.py test [ARGS]     run the tests; ARGS go to pytest
python3 start.py WORDS           run petlab WORDS, such as: lab
"""

# Old Pythons must be able to read this file, to be told that they are too old.
import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "petlab-installed.txt"


def succeeds(*command, **options):
    try:
        return subprocess.call([str(word) for word in command], **options) == 0
    except OSError:
        return False


def install(dev):
    """Install petlab, unless this very pyproject.toml, in this folder, is installed already."""
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    receipt = RECEIPT.read_text(encoding="utf-8") if RECEIPT.exists() and PYTHON.exists() else ""
    if receipt == project + " dev" or (receipt == project and not dev):
        return
    print("Setting petlab up in .venv. The first time takes a few minutes.", flush=True)
    RECEIPT.unlink(missing_ok=True)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*pip, "--editable", ".[dev]" if dev else ".", cwd=ROOT):
        sys.exit("The install failed; pip says why above. Run this again to retry.")
    # pip does not compile an editable install, and where Python keeps no bytecode, each page would.
    succeeds(PYTHON, "-m", "compileall", "-qq", ROOT / "petlab")
    RECEIPT.write_text(project + (" dev" if dev else ""), encoding="utf-8")


def command_for(words):
    """The module to run, and its arguments."""
    if words[:1] == ["test"]:
        # loadfile keeps the cells of a notebook together and in order.
        return ["pytest", "--numprocesses=2", "--dist=loadfile", *words[1:]]
    if not words or (words[0].startswith("-") and words[0] not in ("--help", "--version")):
        return ["petlab", "serve", *words]
    return ["petlab", *words]


def main(words):
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        sys.exit("petlab needs Python 3.11 or newer, but this is " + found + ". See python.org/downloads.")
    testing = words[:1] == ["test"]
    install(dev=testing)
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-m", *command_for(words)]
    if os.name == "posix":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while process.poll() is None:
        with suppress(KeyboardInterrupt):  # the child gets Ctrl+C too, and tidies up
            process.wait()
    sys.exit(process.returncode)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
