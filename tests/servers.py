"""Real `petlab serve` and `petlab lab` processes on loopback, and the fixtures that start them."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

PATIENCE = 120  # seconds; only a failing test waits this long


def wait_until(condition, what, timeout=PATIENCE):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def write_notebook(path, *cells, **metadata):
    """Write a notebook of code cells. A cell that is a dict goes in as it is."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
        | metadata,
        "cells": [cell if isinstance(cell, dict) else blank | {"source": cell} for cell in cells],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


class Running:
    """A petlab command in its own process. `url` is where it says that it listens."""

    def __init__(self, arguments, announcement, env=None):
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "log.txt")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "petlab", *map(str, arguments), "--no-browser"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | (env or {}),
            )

        def announced():
            assert self.process.poll() is None, f"The server stopped:\n{self.log}"
            return re.search(announcement, self.log)

        try:
            self.url = wait_until(announced, "the server to start")[1]
        except BaseException:
            self.stop()
            raise

    @property
    def log(self):
        """All that the server and its kernels have printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def kernels(self):
        """The live kernels, as psutil processes."""
        alive = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if child.status() != psutil.STATUS_ZOMBIE:
                    alive.append(child)
        return alive

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()


class Server(Running):
    """`petlab serve FLAGS` on a free port, keeping its data in `data`. It preheats only if told to."""

    def __init__(self, *flags, data, port=0, env=None):
        self.data = Path(data)
        arguments = ["serve", "--port", port, "--data", data, "--preheat", 0, *flags]
        super().__init__(arguments, r"running at (\S+)\s", env)
        self.port = int(re.search(r":(\d+)/", self.url)[1])

    @property
    def keys(self):
        """{"host": ..., "guest": ...}, once --public-url has turned them on."""
        return json.loads((self.data / "keys.json").read_text(encoding="utf-8"))


class Scratchpad(Server):
    """A server of dashboards that a test writes."""

    def __init__(self, folder, *flags, **options):
        self.folder = Path(folder)
        super().__init__("--pages", folder, *flags, data=self.folder / "data", **options)

    def add(self, *cells, name=None, **metadata):
        """Serve these cells as a dashboard, and return its address."""
        name = name or f"page-{secrets.token_hex(4)}"
        write_notebook(self.folder / "dashboards" / f"{name}.ipynb", *cells, **metadata)
        return self.url + name


@contextmanager
def jupyter_lab(folder):
    """`petlab lab`, with none of the user's Jupyter settings. Has `.folder` and `.token`."""
    token, private = secrets.token_hex(16), folder / "jupyter"
    env = {
        name: str(private / name.lower())
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    }
    config = Path(env["JUPYTER_CONFIG_DIR"])
    config.mkdir(parents=True)
    offline = {
        "expose_app_in_browser": True,
        "extension_manager": "readonly",
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    (config / "jupyter_lab_config.json").write_text(json.dumps({"LabApp": offline}), encoding="utf-8")
    # The question about news would cover what a test wants to click.
    news = config / "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    news.parent.mkdir(parents=True)
    news.write_text('{"fetchNews": "false"}', encoding="utf-8")
    arguments = ["lab", folder / "notebooks", "--port", free_port()]
    with Running(arguments, r"(http://127\.0\.0\.1:\d+/)lab", env | {"JUPYTER_TOKEN": token}) as lab:
        lab.folder, lab.token = folder / "notebooks", token
        yield lab


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The shipped dashboards on plain loopback, where every visitor is the host."""
    with Server(data=tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def scratchpad(tmp_path_factory):
    """`scratchpad.add(code)` gives the address of a dashboard that runs the code."""
    with Scratchpad(tmp_path_factory.mktemp("pages")) as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    """`start_server(*flags, port=0)`. A test's servers share one data folder, so a second is a restart.

    With `guarded=True` it asks for keys as it would on a network, but still listens on loopback.
    """

    def start(*flags, guarded=False, port=0, data=tmp_path / "data", env=None):
        if guarded:
            port = port or free_port()
            flags += ("--public-url", f"http://127.0.0.1:{port}")
        return servers.enter_context(Server(*flags, data=data, port=port, env=env))

    with ExitStack() as servers:
        yield start
