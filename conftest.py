"""What every test shares: its tier, and a data folder that is not the user's."""

import gc
import os
import tempfile

import pytest

from petlab import games

pytest_plugins = ["tests.servers", "tests.tables"]
collect_ignore = ["tests/screenshots.py"]  # a script with no tests, which alone needs Pillow


def pytest_configure(config):
    gc.set_threshold(50_000)  # at the usual 700, collecting takes a tenth of the run
    # Set here, not in a fixture, so that it also holds for notebooks' kernels, doctests and imports.
    folder = tempfile.TemporaryDirectory(prefix="petlab-tests-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv("PETLAB_DATA", os.path.realpath(folder.name))
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True)
def _forget_toy_games(monkeypatch):
    """A game that one test passes in must not be among the games of the next."""
    monkeypatch.setattr(games, "_own_games", dict(games._own_games))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if "browser" in fixtures:
            item.add_marker("browser")
        starts_server = any(name in fixtures for name in ("server", "scratchpad", "start_server"))
        if item.path.suffix == ".ipynb" or starts_server or item.get_closest_marker("browser"):
            item.add_marker("slow")
        if not item.get_closest_marker("slow"):
            item.add_marker("quick")
