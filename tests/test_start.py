import sys

import pytest

import start


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """start.py in an empty project, with a stand-in for venv and pip that records each install."""
    (tmp_path / "pyproject.toml").write_text("one", encoding="utf-8")
    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": "python", "RECEIPT": "receipt"}.items():
        monkeypatch.setattr(start, name, tmp_path / path)

    def succeeds(*command, **_):
        if "venv" in command:
            start.PYTHON.touch()
        if "install" in command:
            succeeds.installs.append(command[-1])
            return succeeds.online
        return start.PYTHON.exists()

    succeeds.installs, succeeds.online = [], True
    monkeypatch.setattr(start, "succeeds", succeeds)
    return succeeds


def test_installs_only_what_is_new(pip):
    for dev in (False, False, True, True, False):
        start.install(dev)
    assert pip.installs == [".", ".[dev]"]
    (start.ROOT / "pyproject.toml").write_text("two", encoding="utf-8")
    start.install(dev=False)
    assert pip.installs == [".", ".[dev]", "."]


def test_a_failed_install_is_tried_again(pip):
    start.install(dev=False)
    pip.online = False
    with pytest.raises(SystemExit, match="install failed"):
        start.install(dev=True)
    pip.online = True
    start.install(dev=False)
    assert pip.installs == [".", ".[dev]", "."]


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("", "petlab serve"),
        ("--port 9000", "petlab serve --port 9000"),
        ("--help", "petlab --help"),
        ("lab here", "petlab lab here"),
        ("test -m quick", "pytest --numprocesses=2 --dist=loadfile -m quick"),
    ],
)
def test_words_reach_their_command(words, command):
    assert start.command_for(words.split()) == command.split()


def test_an_old_python_is_told_so(pip, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 10, 9))
        start.main([])
    assert not pip.installs
