import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from petlab.playtest import shipped


def test_version(command):
    assert command("--version") == (0, f"petlab {version('petlab')}\n", "")


def test_no_words_lists_the_commands(command):
    status, printed, _ = command()
    assert status == 0
    assert "serve" in printed and "lab" in printed.split()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("srve", "srve"),
        ("serve --prot 1", "--prot"),
        ("serve --port many", "--port"),
        ("serve --port 70000", "65535"),
        ("serve --max-kernels 0", "--max-kernels"),
        ("serve --game absent.py", "absent.py"),
        ("serve --base-url /a/../b", "--base-url"),
        ("serve --public-url example.org", "--public-url"),
        ("serve --public-url https://example.org:port", "--public-url"),
        ("serve --public-url https://example.org/a --base-url /b", "/b/"),
    ],
)
def test_a_mistake_is_one_line(command, words, cause):
    status, printed, error = command(*words.split())
    assert status != 0 and not printed
    assert error.startswith("petlab: ") and error.count("\n") == 1 and cause in error


@pytest.mark.parametrize("name", ["serve", "lab"])
def test_a_busy_port_is_an_error(command, name):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, error = command(name, "--port", port, "--no-browser")
    assert (status, error) == (1, f"petlab: Port {port} is already in use. Choose another with --port.\n")


def test_lab_copies_only_what_is_missing(command, tmp_path, monkeypatch):
    source, mine = tmp_path / "shipped", tmp_path / "my notebooks"
    shipped_file = b'{\n "cells": []\n}\n'
    for name in ("tour.ipynb", "lessons/one.ipynb", ".ipynb_checkpoints/tour.ipynb"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(shipped_file)
    monkeypatch.setattr(shipped, "notebooks", lambda: source)
    assert "2 copied" in command("lab", mine, "--no-launch")[1]

    (mine / "tour.ipynb").write_bytes(b"my work")
    (mine / "lessons/one.ipynb").unlink()
    assert "1 copied, 1 already there" in command("lab", mine, "--no-launch")[1]
    found = {path.name: path.read_bytes() for path in mine.rglob("*.ipynb")}
    assert found == {"tour.ipynb": b"my work", "one.ipynb": shipped_file}


def test_lab_hands_out_the_tours_without_their_asserts(command, tmp_path):
    command("lab", tmp_path, "--no-launch")
    tours = list(shipped.notebooks().glob("*.ipynb"))
    assert tours
    for tour in tours:
        assert b'"assert ' in tour.read_bytes(), f"Nothing holds what {tour.name} says."
        assert b'"assert ' not in (tmp_path / tour.name).read_bytes()


@pytest.mark.parametrize("words", ["lab --no-launch", "serve --data"])
def test_a_file_is_not_a_folder(command, tmp_path, words):
    (tmp_path / "notes").touch()
    status, _, error = command(*words.split(), tmp_path / "notes")
    assert status == 1 and "notes is a file" in error


@pytest.mark.slow
def test_commands_and_kernel_helpers_import_lightly():
    code = (
        "import sys, petlab.cli, petlab.playtest.visit, petlab.server.kernel; petlab.cli.build_app();"
        "print(*{'voila', 'pandas', 'plotly', 'ipywidgets', 'rfc3987_syntax'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
