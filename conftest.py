"""What every test shares: its tier, and a data folder that is not the user's."""

import os
import tempfile

import pytest

pytest_plugins = ["tests.servers", "tests.tables"]


def pytest_configure(config):
    # Set here, not in a fixture, so that it also holds for notebooks' kernels, doctests and imports.
    folder = tempfile.TemporaryDirectory(prefix="petlab-tests-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv("PETLAB_DATA", os.path.realpath(folder.name))
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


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
