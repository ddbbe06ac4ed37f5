"""The sdist builds a wheel that works away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from petlab.games import game_names
from tests.browser.pages import visit
from tests.servers import Server

ROOT = Path(__file__).parents[2]
GAMES = game_names()
PLAY_ALL = """
import sys, petlab
assert petlab.__file__.startswith(sys.argv[1]), petlab.__file__
for name in sys.argv[2:]:
    game = petlab.play_out(petlab.new_game(name, seed=1))
    assert game.outcome and "pl-art" in game._repr_html_()
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def run(installed, *words):
    environment = os.environ | {"PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, *words], cwd=installed.parent, env=environment, check=True)


def test_the_wheel_plays_every_game_and_hands_out_every_notebook(installed):
    run(installed, "-c", PLAY_ALL, str(installed), *GAMES)
    run(installed, "-m", "petlab", "lab", "mine", "--no-launch")
    shipped = {path.relative_to(ROOT / "notebooks") for path in (ROOT / "notebooks").rglob("*.ipynb")}
    assert all(
        (installed.parent / "mine" / path).is_file()
        for path in shipped
        if ".ipynb_checkpoints" not in path.parts
    )


def test_the_wheel_serves_its_dashboards(installed, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(data=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        visit(page, server.url)
        assert page.locator(".hm-game").count() == len(GAMES)
        assert page.locator(".pl-tile[href*=lessons]").count() == 9
        assert Path(server.kernels()[0].cwd()).is_relative_to(installed)
