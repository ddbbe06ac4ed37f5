"""What `petlab publish` chooses and refuses, short of running Pyodide."""

import json
import subprocess
import sys

import pytest

import petlab
from petlab.games import find_game
from petlab.playtest import shipped
from petlab.publish import fetching, parcels, tours
from petlab.publish.choosing import Choice, code_alone
from petlab.publish.fetching import PublishError
from petlab.publish.folder import LIST, write_site
from petlab.publish.site import publish
from petlab.sheets import write_deck

STARTER = shipped.root() / "petlab" / "examples" / "starter" / "game.py"


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["index.html", LIST, ".hidden"])
def test_someone_elses_folder_is_refused_before_any_work(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(PublishError, match="did not make"):
        publish(tmp_path)
    with pytest.raises(PublishError, match="cannot hold a site"):
        publish(tmp_path / name)
    assert (files_in(tmp_path), (tmp_path / name).read_text()) == ({name}, "mine")


def test_a_second_build_replaces_only_its_own_files(tmp_path):
    site = tmp_path / "site"
    write_site(site, {"index.html": b"1", "tours/old.html": b""})
    for path in (site / "CNAME", site / "play.html", tmp_path / "beside"):
        path.write_text("mine")
    listed = json.loads((site / LIST).read_text())
    (site / LIST).write_text(json.dumps(listed | {"files": [*listed["files"], "../beside"]}))
    with pytest.raises(PublishError, match=r"play\.html is in the way"):
        write_site(site, {"index.html": b"2", "play.html": b""})
    assert (site / "index.html").read_text() == "1"
    write_site(site, {"index.html": b"2"})
    assert files_in(tmp_path) == {"beside", "site/CNAME", "site/play.html", "site/index.html", f"site/{LIST}"}


def test_a_missing_tool_is_named_with_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PETLAB_CACHE", str(tmp_path / "cache"))
    with pytest.raises(PublishError, match=r"needs node.*Install Node\.js"):
        publish(tmp_path / "site")
    with pytest.raises(PublishError, match=r"needs npm.*Install Node\.js"):
        fetching.runtime(print)
    assert not files_in(tmp_path)


def test_a_client_that_fails_is_quoted():
    with pytest.raises(PublishError, match=r"Could not fetch it\..*no network"):
        fetching.run("fetch it", sys.executable, "-c", "raise SystemExit('no network')")


def test_a_demo_has_one_game_and_no_lesson():
    choice = Choice([], [], "mewmew", print)
    assert set(choice.contents.pages) == {"home", "play", "stepper", "workshop", "balance"}
    names = parcels.of_petlab(choice.left_out)
    assert {
        name.split("/")[2] for name in names if name.startswith("petlab/games/") and name.count("/") > 2
    } == {"mewmew"}
    assert not [name for name in names if "lessons/lesson" in name or "/results/" in name]
    assert "need-lab" in Choice([], [], "petz", print).contents.pages
    own = Choice([], [], str(STARTER), print).contents
    assert (own.only, own.game_files) == ("starter", ["/site/games/0/game.py"])
    with pytest.raises(petlab.SetupError, match="petopolis"):
        Choice([], [], "petopolos", print)


def test_a_deck_finds_its_game(tmp_path):
    game = find_game("shapeshift")
    deck = game.stock.changed(next(iter(game.stock)).name, count=9)
    (file,) = write_deck(game, deck, tmp_path / "try_this.xlsx")
    for given in (str(file), f"shapeshift={file}"):
        (own,) = Choice([], [given], None, print).contents.decks
        assert (own.name, own.game, own.digest) == ("try this", "shapeshift", deck.digest)
    with pytest.raises(petlab.DeckError, match="cards for Shapeshift"):
        Choice([], [str(file)], "petopolis", print)
    with pytest.raises(petlab.PetlabError, match=r"missing\.csv"):
        Choice([], [str(tmp_path / "missing.csv")], None, print)


def test_a_games_notebook_goes_without_its_prose_and_outputs():
    cells = [
        {"cell_type": "markdown", "source": "secret"},
        {"cell_type": "code", "source": "GAME = 1", "outputs": [{"text": "secret"}]},
    ]
    bare = code_alone(json.dumps({"cells": cells}).encode())
    assert b"GAME = 1" in bare and b"secret" not in bare


def test_a_tour_links_only_to_what_the_site_has():
    cell = {"cell_type": "markdown", "source": "[Next](petz.ipynb), [a manual](../docs/hosting.md)"}
    ((_, html),) = tours._parts_of(cell, {}, ["petz"])
    assert html.strip() == '<p><a href="petz.html">Next</a>, a manual</p>'


@pytest.mark.slow
def test_the_command_says_a_mistake_in_one_line(tmp_path):
    (tmp_path / "mine").touch()
    done = subprocess.run(
        [sys.executable, "-m", "petlab", "publish", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n"), "did not make" in done.stderr) == (1, 1, True)
