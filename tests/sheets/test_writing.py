"""Export, and export followed by import."""

import csv
import io
from random import Random

import pytest
from openpyxl import load_workbook

import petlab
from petlab import DeckError
from petlab.engine import EVERYONE
from petlab.games import find_game
from petlab.sheets import read_deck, read_sheets, write_deck
from petlab.sheets.writing import as_csv_files, as_xlsx, as_zip

GAMES = ("petopolis", "mewmew", "shapeshift", "petz")
PETOPOLIS = find_game("petopolis")
AWKWARD = ["=1+1", "+5", "-10", "@SUM(A1)", "'=quoted", "'tis", "007", "#N/A", "a;=1", '="x"', "Total"]
NEW_CARDS = [
    ("petopolis", "cards", {"kind": "defense", "trigger": "steal", "effect": "draw", "amount": 2}),
    ("mewmew", "cards", {"kind": "animal", "rank": 6, "element": "fire"}),
    ("shapeshift", "cards", {"kind": "animal", "slot": "tail", "look": "newt", "like": "lizard"}),
    ("petz", "pets", {"diet": "omnivore", "bars": "GGRRYYP"}),
    ("petz", "customers", {"hunger": 2, "suffering": -1}),
]


@pytest.mark.parametrize(
    "file", [pytest.param("mine.xlsx", marks=pytest.mark.slow), "mine.csv", "mine.zip", "mine"]
)
@pytest.mark.parametrize("game", GAMES)
def test_export_then_import_gives_the_same_deck(game, file, tmp_path):
    definition = find_game(game)
    write_deck(definition, definition.stock, tmp_path / file)
    assert read_sheets(definition, tmp_path / file) == (definition.stock, (), ())


@pytest.mark.parametrize("game", GAMES)
def test_the_reader_agrees_with_the_stock_loader(game):
    definition = find_game(game)
    assert read_deck(definition, definition.folder / "sheets") == definition.stock


def test_each_file_of_a_family_is_known_by_its_content():
    petz = find_game("petz")
    files = as_csv_files(petz, petz.stock)
    for sheet in petz.sheets:
        fewer = files[sheet].rstrip().rpartition(b"\r\n")[0]
        deck = read_sheets(petz, fewer, "download (1).csv").deck
        assert deck.sheets == {**petz.stock.sheets, sheet: petz.stock.sheets[sheet][:-1]}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "sheet", "columns"), NEW_CARDS)
def test_a_row_typed_into_the_workbook_is_played(game, sheet, columns, tmp_path):
    definition, path = find_game(game), tmp_path / "mine.xlsx"
    write_deck(definition, definition.stock, path)
    book = load_workbook(path)
    row = columns | {"name": "Newt", "count": 6}
    book[sheet].append([row.get(heading.value) for heading in book[sheet][1]])
    book.save(path)
    deck = petlab.load_deck(game, path)
    assert deck == definition.stock.adding(sheet, **row)
    games = (petlab.play_out(petlab.new_game(game, seed=seed, deck=deck)) for seed in range(10))
    assert any("Newt" in event.text and event.seen_by == EVERYONE for game in games for event in game.events)


def test_exported_text_is_never_a_formula_and_comes_back_whole():
    deck = PETOPOLIS.stock
    for words in AWKWARD:
        deck = deck.adding(name=words, kind="mythical", text=words)
    workbook, text = as_xlsx(PETOPOLIS, deck), as_csv_files(PETOPOLIS, deck)["cards"]
    assert {cell.data_type for row in load_workbook(io.BytesIO(workbook))["cards"] for cell in row} <= {
        "s",
        "n",
    }
    cells = [cell for row in csv.reader(io.StringIO(text.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert read_sheets(PETOPOLIS, workbook).deck == read_sheets(PETOPOLIS, text).deck == deck


def test_a_workbook_has_drop_downs_and_a_legend():
    book = load_workbook(io.BytesIO(as_xlsx(PETOPOLIS, PETOPOLIS.stock)))
    checks = {check.promptTitle: check for check in book["cards"].data_validations.dataValidation}
    assert checks["kind"].formula1 == '"event,skill,defense,mythical"'
    assert "D900" in checks["kind"].sqref
    assert (checks["count"].formula1, checks["count"].formula2) == ("0", "200")
    legend = {row[1]: row for row in book["legend"].values}
    assert legend["kind"][2] == PETOPOLIS.sheets["cards"].model_fields["kind"].description


def test_nothing_is_overwritten_unasked(tmp_path):
    petz, mine = find_game("petz"), tmp_path / "mine-needs.csv"
    mine.write_text("my work", "utf-8")
    with pytest.raises(DeckError, match="exists already"):
        write_deck(petz, petz.stock, tmp_path / "mine.csv")
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text("utf-8") == "my work"
    assert mine in write_deck(petz, petz.stock, tmp_path / "mine.csv", overwrite=True)
    assert "green hunger" in mine.read_text("utf-8")


@pytest.mark.slow
def test_a_damaged_file_raises_only_deck_errors():
    chance, stock, refused = Random(1), PETOPOLIS.stock, 0
    samples = [as_csv_files(PETOPOLIS, stock)["cards"], as_zip(PETOPOLIS, stock), as_xlsx(PETOPOLIS, stock)]
    for _ in range(150):
        content = bytearray(chance.choice(samples))
        for _ in range(3):
            place = chance.randrange(len(content))
            content[place : place + chance.randrange(4)] = chance.choice(
                [b'"', b"\0", b"\xff", b",", b"\n", b"9"]
            )
        try:
            read_sheets(PETOPOLIS, content)
        except DeckError:
            refused += 1
    assert refused > 50
