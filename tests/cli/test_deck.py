import pytest

import petlab
from tests.sheets.files import workbook


@pytest.fixture
def sheet(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("deck", "export", "petopolis", "mine.csv")[0] == 0
    return tmp_path / "mine.csv"


def add(sheet, *rows):
    with sheet.open("a", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rows)


def test_check_tells_how_a_playable_deck_differs(command, sheet):
    lines = sheet.read_text("utf-8").replace("Snake,4", "Snake,1").splitlines()
    sheet.write_text("".join(f"{line}\n" for line in lines if not line.startswith("Tiger,")), "utf-8")
    add(sheet, "Newt,3,newt.png,defense,steal,draw,,2")
    status, output, errors = command("deck", "check", "petopolis", sheet, "--games", 2)
    assert (status, errors) == (0, "")
    assert "added Newt ×3: When a rival steals your pet, draw 2 cards." in output
    assert "changed Snake: count 4 → 1" in output
    assert "removed Tiger" in output
    assert "No picture file was found for 'newt.png'" in output
    assert "never played. (seed " in output


def test_check_gives_each_fault_a_line(command, sheet):
    add(sheet, "Newt,3,,defence,steal,draw", "Eft,many,,event,,draw")
    status, _, errors = command("deck", "check", "petopolis", sheet)
    first, second, summary = errors.splitlines()
    assert status == 1
    assert "column D (kind)" in first and "'defense'" in first
    assert "column B (count)" in second
    assert summary.endswith("has 2 faults.")


def test_check_fails_a_deck_that_cannot_be_dealt(command, sheet):
    sheet.write_text("name,count\nSnake,30", "utf-8")
    status, _, errors = command("deck", "check", "petopolis", sheet)
    assert status == 1
    assert "not playable" in errors and "mythicals" in errors


def test_print_draws_what_a_card_does_and_keeps_names_as_text(command, sheet):
    add(sheet, "<b>Newt,2,🦎,event,,draw,,2,,,,Win the game")
    assert (
        command("deck", "print", "petopolis", sheet, "--changed", "--no-backs", "--paper", "letter")[0] == 0
    )
    page = sheet.with_name("petopolis-cards.html").read_text("utf-8")
    assert page.count('class="pr-place"') == page.count(">Draw 2 cards.<") == 2
    assert "Win the game" not in page and "<b>Newt" not in page
    assert "215.9mm 279.4mm" in page and "OpenMoji" in page


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("export petopolis mine.csv", "--force"),
        ("export petopolis mine.pdf", ".xlsx or .csv"),
        ("export petopolis mine.csv/inner.csv", "cannot be written"),
        ("export petopoliss new.csv", "Did you mean 'petopolis'"),
        ("check petopolis gone.csv", "no file"),
        ("check petopolis mine.csv --players 99", "2 to 7"),
        ("print petopolis -o mine.csv", ".html"),
        ("print petopolis --paper A3", "'A4'"),
        ("print petopolis --changed", "no card to print"),
    ],
)
def test_a_mistake_is_one_line(command, sheet, words, cause):
    before = sheet.read_bytes()
    status, _, errors = command("deck", *words.split())
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors
    assert sheet.read_bytes() == before


@pytest.mark.parametrize(
    "words",
    [
        ("deck", "check", "petopolis", "mine.xlsx", "--games", 1),
        ("deck", "print", "petopolis", "mine.xlsx"),
        ("simulate", "petopolis", "--deck", "mine.xlsx", "--games", 2),
        ("compare", "petopolis", "--new-deck", "mine.xlsx", "--games", 2),
    ],
    ids=lambda words: " ".join(words[:2]),
)
@pytest.mark.slow
def test_every_command_asks_for_tabs_and_gives_the_readers_notes(command, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [[card.name] for card in petlab.load_deck("petopolis")]
    (tmp_path / "mine.xlsx").write_bytes(workbook(One=[["name"], *names[:9]], Two=[["name"], *names[9:]]))
    status, _, errors = command(*words)
    assert status and '--tab "One" --tab "Two"' in errors
    status, output, errors = command(*words, "--tab", "One", "--tab", "Two")
    assert status == 0 and "Two: It has no column for count" in output + errors
