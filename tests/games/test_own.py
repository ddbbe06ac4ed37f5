"""A game of one's own, from the notebook that teaches it."""

import json
from pathlib import Path

import pytest

import petlab
from petlab.games import offer_game_file, own

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "your-own-game.ipynb"


def picnic_source():
    cells = [
        "".join(cell["source"])
        for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]
        if cell["cell_type"] == "code"
    ]
    last = next(nth for nth, cell in enumerate(cells) if "GameDefinition(" in cell)
    return "\n".join(cells[: last + 1])


def test_the_notebooks_game_is_under_100_lines():
    assert len([line for line in picnic_source().splitlines() if line.strip()]) < 100


def test_a_python_file_and_a_notebook_give_the_same_game(tmp_path):
    (tmp_path / "mine.py").write_text(picnic_source(), "utf-8-sig")
    games = [own.load_game_file(path)[0] for path in (tmp_path / "mine.py", NOTEBOOK)]
    one, other = (petlab.play_out(petlab.new_game(game, seed=1)) for game in games)
    assert one.events == other.events and one.outcome.winners
    one.save(tmp_path / "picnic.json")
    assert petlab.load(tmp_path / "picnic.json", games[0]).events == one.events


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("x = 1", "makes no GameDefinition"),
        ("def (", "SyntaxError"),
        ("1 / 0", "ZeroDivisionError"),
        (picnic_source().replace('"picnic"', '"petz"'), "Rename it"),
    ],
    ids=range(4),
)
def test_a_faulty_file_says_why(tmp_path, source, complaint):
    (tmp_path / "mine.py").write_text(source, "utf-8")
    with pytest.raises(petlab.SetupError, match=complaint):
        offer_game_file(tmp_path / "mine.py")


def test_a_saved_game_never_causes_code_to_load(tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise AssertionError", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    petlab.new_game("petopolis").save(tmp_path / "game.json")
    saved = json.loads((tmp_path / "game.json").read_text("utf-8"))
    for name in ("trap", str(tmp_path / "trap.py"), "..trap", "own"):
        with pytest.raises(petlab.SaveError, match="Unknown game"):
            petlab.load(json.dumps(saved | {"game": name}).encode())
