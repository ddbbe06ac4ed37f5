import json
import os
import subprocess
import sys

import pytest

import petlab
from petlab.pages.offline import screens_in


def test_replay_prints_the_game_or_one_seats_part_of_it(command, tmp_path):
    petlab.scenario("petopolis", hands=[["Goose"], []], moves=["lay Goose"]).save(tmp_path / "game.json")
    status, output, _ = command("replay", tmp_path / "game.json", "--rules")
    assert status == 0 and "  A lays Goose as an egg.  [lay]" in output
    assert "Goose" not in command("replay", tmp_path / "game.json", "--seat", 1)[1]


def test_a_game_that_replays_differently_is_printed_as_it_was_stored(command, tmp_path):
    path = tmp_path / "game.json"
    petlab.scenario("petopolis", "snake", played=True).save(path)
    saved = json.loads(path.read_text("utf-8"))
    saved["transcript"][4]["text"] = "It rained."
    path.write_text(json.dumps(saved), "utf-8")
    status, output, errors = command("replay", path)
    assert status == 0 and "It rained." in output and "B's turn begins." in output and "event 4" in errors


def test_a_missing_file_is_one_line(command, tmp_path):
    status, _, errors = command("replay", tmp_path / "none.json")
    assert status != 0 and "Cannot read" in errors and len(errors.splitlines()) == 1


@pytest.mark.slow
def test_a_name_that_a_windows_code_page_lacks_is_no_crash(tmp_path):
    petlab.new_game("petopolis", names=["猫", "Blue"]).save(tmp_path / "game.json")
    words = [sys.executable, "-m", "petlab", "replay", tmp_path / "game.json"]
    done = subprocess.run(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, b"?'s turn begins.")


def test_replay_writes_a_page_as_one_seat_and_never_over_the_game(command, tmp_path):
    game, page = tmp_path / "game.json", tmp_path / "game.html"
    petlab.scenario("petopolis", hands=[["Goose"], []], moves=["lay Goose"]).save(game)
    for seat, is_told in ((0, True), (1, False)):
        assert command("replay", game, "--html", page, "--seat", seat)[0] == 0
        assert ("Goose" in "".join(screens_in(page.read_text("utf-8")))) == is_told
    assert command("replay", game, "--html", game)[0] != 0 and petlab.load(game).steps
