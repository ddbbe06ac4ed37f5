"""`petlab simulate` and `petlab compare`."""

import pytest

import petlab
from petlab.analysis.sweeps import sweep
from petlab.analysis.worth import card_worth

FEW = ["petopolis", "--games", "3", "--seed", "4"]
SAME = {"games": 3, "seed": 4}


def test_simulate_prints_and_saves_what_python_gives(command, tmp_path):
    files = ["--csv", tmp_path / "games.csv", "--report", tmp_path / "report.html"]
    status, output, errors = command("simulate", *FEW, "--players", 2, "--set", "hand-size=4", *files)
    result = petlab.simulate("petopolis", players=2, hand_size=4, **SAME)
    assert (status, output) == (0, f"{result}\n")
    assert "0/3" in errors  # the progress bar
    assert (tmp_path / "games.csv").read_bytes() == result.to_csv()
    assert (tmp_path / "report.html").read_bytes() == result.to_html()
    assert command("simulate", *FEW, *files)[0] == 0, "Earlier results may be replaced."


@pytest.mark.parametrize("flag", ["--csv", "--report"])
def test_results_never_replace_a_file_of_the_users(command, tmp_path, flag):
    (sheet := tmp_path / "mine.csv").write_text("name,count\nSnake,4\n", "utf-8")
    status, _, errors = command("simulate", *FEW, flag, sheet)
    assert (status, sheet.read_text("utf-8")) == (1, "name,count\nSnake,4\n")
    assert "not an earlier result" in errors


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        (
            ["--change", "recheck_triggers=true"],
            lambda: petlab.compare("petopolis", {"recheck_triggers": True}, **SAME),
        ),
        (["--change", "players=2"], lambda: petlab.compare("petopolis", {"players": 2}, **SAME)),
        (
            ["--count", "snake=1"],
            lambda: petlab.compare(
                "petopolis", petlab.load_deck("petopolis").changed("Snake", count=1), **SAME
            ),
        ),
        (["--sweep", "hand_size=3,5"], lambda: sweep("petopolis", "hand_size", [3, 5], **SAME)),
        (["--sweep", "Snake=0,4"], lambda: sweep("petopolis", "Snake", [0, 4], **SAME)),
        (["--worth", "Snake"], lambda: card_worth("petopolis", "Snake", **SAME)),
    ],
)
def test_compare_prints_what_python_gives(command, words, ask):
    assert command("compare", *FEW, *words)[:2] == (0, f"{ask()}\n")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("simulate petoplis", "Did you mean 'petopolis'"),
        ("simulate petopolis --set hand_size", "Write NAME=VALUE"),
        ("simulate petopolis --set hand_size=99", "'hand_size' cannot be"),
        ("simulate petopolis --set hand_size=3 --set hand_size=4", "given twice"),
        ("simulate petopolis --games 0", "`games` must be"),
        ("simulate petopolis --bots random,clever", "Unknown bot 'clever'"),
        ("simulate petopolis --csv no/such/folder.csv", "there is no folder"),
        ("simulate petopolis --deck no-such-sheet.csv", "no-such-sheet.csv"),
        ("compare petopolis", "Ask one question"),
        ("compare petopolis --worth Snake --change hand_size=3", "Ask one question"),
        ("compare petopolis --count Snake=many", "'count' cannot be 'many'"),
        ("compare petopolis --change deck=cards.csv", "--new-deck"),
        ("compare petopolis --worth Snake --fast", "takes no"),
    ],
)
def test_a_mistake_is_one_line(command, words, said):
    status, output, errors = command(*words.split())
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert said in errors
