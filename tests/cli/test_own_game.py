"""Every command takes a game file where it takes a name."""

import json
import runpy
import shlex
import sys

import pytest

import petlab
from petlab import games

BOTS = """
def lowest(view):
    return min(view.moves, key=lambda move: view.cards[move.card].steps)

def slid(game):
    return any(event.kind == "slide" for event in game.events)
"""


@pytest.fixture
def folder(tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    status, out, _ = command("new-game", "Mud Run")
    assert status == 0 and 'petlab serve --game "Mud Run/game.py"' in out
    monkeypatch.chdir("Mud Run")
    (tmp_path / "Mud Run" / "bots.py").write_text(BOTS, "utf-8")
    return tmp_path / "Mud Run"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


@pytest.mark.slow
def test_a_new_game_passes_its_own_test(folder, capsys):
    runpy.run_path("test_game.py", run_name="__main__")
    assert "Both tests pass." in capsys.readouterr().out


def test_a_new_game_overwrites_nothing(folder, command):
    (folder / "game.py").unlink()
    status, _, error = command("new-game", folder)
    assert status == 1 and "cards.csv exists" in error and not (folder / "game.py").exists()


def test_a_new_game_may_start_from_an_example(folder, command):
    assert command("new-game", "petz", "--like", "pig")[0] == 0
    assert "My Petz keeps every promise" in command("check", "petz/game.py", "--games=1", "--set=goal=5")[1]
    assert "has no cards" in command("deck", "export", "petz/game.py", "none.csv")[2]
    assert "Did you mean 'pig'" in command("new-game", "other", "--like", "pigs")[2]


def test_its_sheet_is_read_as_a_spreadsheet_saves_it(folder):
    (folder / "cards.csv").write_bytes("Name;Count;Steps\r\nFée;20;3\r\n".encode("cp1252"))
    with pytest.warns(UserWarning, match="Windows-1252"):
        stock = games.open_game("game.py").stock
    assert [(card.name, card.count, card.steps) for card in stock] == [("Fée", 20, 3)]


def test_simulate_and_compare_take_a_game_a_bot_and_a_measure(folder, command):
    own = "--games=20", "--bots=bots.py:lowest,random", "--measure=bots.py:slid"
    status, out, _ = command("simulate", "game.py", *own)
    assert status == 0 and all(
        words in out for words in ("Mud Run: 20", "Bot lowest", "Slid", "Winning margin")
    )
    status, out, _ = command("compare", "game.py", "--count=Horse=0", *own)
    assert status == 0 and "Slid" in out and "Length" not in out


def test_deck_commands_and_replay_take_it(folder, command, monkeypatch):
    assert command("deck", "export", "game.py", "mine.csv")[0] == 0
    assert "This deck is playable" in command("deck", "check", "game.py", "mine.csv", "--games=3")[1]
    assert command("deck", "print", "game.py")[0] == 0
    assert "steps 4" in (folder / "mud_run-cards.html").read_text("utf-8")
    petlab.play_out(petlab.new_game("mud_run", seed=1)).save("saved.json")
    monkeypatch.setattr(games, "_own_games", {})
    assert command("replay", "saved.json")[0] == 1
    assert "reaches the flag" in command("replay", "saved.json", "--game=game.py")[1]


def test_a_notebook_is_run_only_as_far_as_it_is_needed(folder, command):
    cells = "%pip install petlab\n!ls", "from game import GAME", BOTS, "raise SystemExit"
    (folder / "mine.ipynb").write_text(notebook(*cells), "utf-8")
    assert command("simulate", "mine.ipynb", "--games=2", "--bots=mine.ipynb:lowest")[0] == 0


def test_one_of_several_games_is_chosen_by_name(folder, command):
    source = "from dataclasses import replace\nfrom petlab.games.petz import GAME\n"
    (folder / "two.py").write_text(
        source + "A, B = replace(GAME, name='a'), replace(GAME, name='b')", "utf-8"
    )
    assert "as in two.py:a" in command("simulate", "two.py")[2]
    assert games.open_game("two.py:b").name == "b"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["gone.py"], "Cannot read"),
        (["."], "is a folder"),
        (["bots.py"], "makes no GameDefinition"),
        (["broken.ipynb"], "KeyError at `{}[2]` (line 2 of broken.ipynb, code cell 2)"),
        (["empty.ipynb"], "it is not a notebook"),
        (["game.py", "--bots=bots.py"], "Say which function"),
        (["game.py", "--bots=bots.py:lowst"], "Did you mean 'lowest'"),
        (["game.py", "--measure=turns"], "FILE:FUNCTION"),
    ],
)
def test_a_faulty_file_says_why(folder, command, words, complaint):
    (folder / "broken.ipynb").write_text(notebook("x = 1", "y = 2\n{}[2]"), "utf-8")
    (folder / "empty.ipynb").touch()
    status, _, error = command("simulate", *words)
    assert status == 1 and complaint in error


@pytest.mark.slow
def test_train_saves_a_bot_that_its_next_command_seats(folder, command):
    status, out, _ = command("train", "game.py", "my bot.json", "--games=3", "--players=2")
    assert status == 0 and petlab.load_bot("my bot.json").schooling.games == 3
    _, *words = shlex.split(out.splitlines()[-1])
    status, out, _ = command(*words, "--games=2")
    assert status == 0 and "trained" in out


@pytest.mark.parametrize(("file", "complaint"), [("game.py", "exists"), ("none/bot.json", "no folder")])
def test_train_refuses_a_bad_file_before_it_trains(folder, command, file, complaint):
    status, _, error = command("train", "game.py", file)
    assert status == 1 and complaint in error
