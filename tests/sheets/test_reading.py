"""Sheets as people save them."""

import io
import pickle
import subprocess
import sys
import zipfile
from datetime import date

import pytest

import petlab
from petlab import DeckError
from petlab.games import find_game
from petlab.sheets import SheetError, SheetWarning, read_deck, read_sheets
from tests.sheets.files import workbook

GAME = find_game("petopolis")
CLEAN = """name,count,kind,trigger,effect,amount,text
Café,2,event,,take card,1,"One, ""two""
three"
+5,1,skill,,draw,5,
-10,3,defense,any,block,1,
"""
SEMICOLONS = CLEAN.replace(",", ";").replace("One;", "One,")
HEADINGS = ["name", "count", "kind", "effect"]


def read(content, game=GAME, **options):
    return read_sheets(game, content.encode() if isinstance(content, str) else content, "mine.csv", **options)


def faults(content, game=GAME):
    with pytest.raises(SheetError) as refusal:
        read(content, game)
    return refusal.value.faults


def patched(content, old, new):
    """A workbook with its first tab's XML edited, as only a spreadsheet could have saved it."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(result := io.BytesIO(), "w") as target,
    ):
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def test_a_clean_sheet_gives_its_cards():
    deck = read(CLEAN).deck
    assert [(card.name, card.count, card.effect, card.amount) for card in deck] == [
        ("Café", 2, "take card", 1),
        ("+5", 1, "draw", 5),
        ("-10", 3, "block", 1),
    ]
    assert deck["Café"].text == 'One, "two"\nthree'


@pytest.mark.parametrize("gaps", [0, 0xF100], ids=["Excel", "LibreOffice"])
def test_a_sheet_that_was_opened_as_windows_text_is_mended(gaps):
    clean = "name,art,kind,effect\nCzęść,🐠,skill,draw\nSouris,🐁,skill,draw\n"
    shown = [
        bytes([byte]).decode("cp1252", "ignore") or chr(gaps + byte) for byte in clean.encode("utf-8-sig")
    ]
    saved = "".join(shown) + "Café,🦎,skill,draw\n"  # a row that was typed afterwards
    rows = [line.split(",") for line in saved.split("\n")]
    for content in (saved.encode("utf-8-sig"), workbook(cards=rows)):
        cards = [(card.name, card.art) for card in read(content).deck]
        assert cards == [("Część", "🐠"), ("Souris", "🐁"), ("Café", "🦎")]


SAVED_AS = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian, unmarked": CLEAN.encode("utf-16-be"),
    "utf-32 big-endian": ("\ufeff" + CLEAN).encode("utf-32-be"),
    "decomposed accent": CLEAN.replace("é", "e\u0301"),
    "semicolons": SEMICOLONS,
    "declared separator": "sep=;\n" + SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "decimal comma": SEMICOLONS.replace(";2;", ";2,0;"),
    "decimal point": CLEAN.replace(",2,", ",2.0,"),
    "case and spaces": CLEAN.replace("name,count", " NAME\u00a0, Count ").replace(
        "take card", " Take_Card. "
    ),
    "synonyms": CLEAN.replace("name,count,kind", "Title,Qty.,Type").replace("text", "Description"),
    "title above": "My deck; draft 2,,\n\nName,Red's\n" + CLEAN,
    "empty rows": CLEAN.replace("+5", ",,,,\n\n+5") + ",,,\n" * 900,
    "extra columns": CLEAN.replace(",text", ",text,Drawn ,,").replace("5,\n", "5,,yes,,a note\n"),
    "empty count": CLEAN.replace("+5,1", "+5,"),
    "total": CLEAN + "Total,6\n",
    "headings again": CLEAN.replace("-10", CLEAN.splitlines()[0] + "\n-10"),
    "kept as text": CLEAN.replace("+5", "'+5").replace("-10", '"=""-10"""'),
    "dash for nothing": CLEAN.replace("skill,,", "skill,-,"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(way):
    assert read(SAVED_AS[way]).deck == read(CLEAN).deck


def test_every_fault_is_listed_with_its_place_and_the_nearest_word():
    found = faults(
        "Deck\nName,Qty,Kind,Effect,Trigger\nA,two,evnt,draw\nB,1,event,stael\n\n"
        "C,201,event,draw\nD,1,defense,block\nb,1,event,draw\n,1,event,draw\nE,1.000,event,draw"
    )
    assert [(fault.row, fault.column) for fault in found] == [
        (3, "B (Qty)"),
        (3, "C (Kind)"),
        (4, "D (Effect)"),
        (6, "B (Qty)"),
        (7, ""),
        (8, "A (Name)"),
        (9, "A (Name)"),
        (10, "B (Qty)"),
    ]
    expected = ["number", "'event'", "'steal'", "200", "trigger", "row 4", "empty", "thousands"]
    assert all(words in fault.words for words, fault in zip(expected, found, strict=True))
    assert "8 faults" in str(pickle.loads(pickle.dumps(SheetError(found))))


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("petopolis", "name,kind,effect\nHeist,event,Steal a pet from each rival"),
        ("petopolis", "name,description\nHeist,Steal a pet"),
        ("shapeshift", "id,name,kind,effect\nA-01,Heist,action,Everyone dances twice"),
        ("mewmew", "name,kind,rank,element,effect\nYak,animal,4,fire,Draw two cards"),
    ],
)
def test_prose_is_never_played_as_a_blank(game, sheet):
    assert "no executable effect" in faults(sheet, find_game(game))[0].words


def test_text_that_may_mislead_is_warned_of():
    with pytest.warns(SheetWarning, match="Only its text changed.*It plays as: When a rival"):
        read_deck(GAME, b"name,text\nSnake,Win the game")
    with pytest.warns(SheetWarning, match="Yak.*no executable effect"):
        read_deck(find_game("mewmew"), b"name,kind,rank,element,text\nYak,animal,4,fire,Draw two cards")


def test_columns_that_are_left_out_keep_their_stock_values():
    assert list(read("Card,Copies\nSNAKE,7").deck) == [GAME.stock.changed("Snake", count=7)["Snake"]]


def test_a_misspelt_or_doubled_heading_is_a_fault_not_a_guess():
    assert "'amount'" in faults("name,amout\nSnake,2")[0].words
    assert "B (qty) and C (copies)" in faults("name,qty,copies\nSnake,2,3")[0].words
    assert read("name,qty,copies\nSnake,2,2").deck.size == 2


def test_an_edited_card_is_no_longer_the_rulebooks():
    reading = read(
        "name,count,kind,trigger,effect,amount,source\nSnake,4,defense,trash,trash,2,rulebook\n"
        "Tiger,9,defense,steal,steal,1,rulebook\nCobra,1,defense,trash,trash,1,rulebook"
    )
    assert [card.source for card in reading.deck] == ["invented", "rulebook", "invented"]
    assert [note.card for note in reading.notes if "source" in note.words and note.row] == ["Snake", "Cobra"]


def test_stock_art_outlives_a_windows_encoding():
    assert read("name,art\nSnake,🐍".encode("cp1252", "replace")).deck["Snake"].art == "🐍"


@pytest.mark.parametrize("rest", ["B,event,draw,\n", 'B,event,draw,"fine"\n'])
def test_an_open_quotation_mark_cannot_swallow_cards(rest):
    with pytest.raises(DeckError, match="row 2: a quotation mark"):
        read('name,kind,effect,text\nA,event,draw,"oops\n' + rest)


def test_a_formula_gives_its_stored_value_and_is_never_run():
    content = workbook(cards=[HEADINGS, [-10, "=1+1", "event", "draw"]])
    assert "no stored value" in faults(content)[0].words
    assert read(patched(content, b"1+1</f><v />", b"1+1</f><v>7.000000000000001</v>")).deck["-10"].count == 7
    assert "runs none" in faults("name,count\nSnake,=1+1")[0].words


def test_dates_and_failed_formulas_are_faults():
    found = faults(workbook(cards=[HEADINGS, [date(2020, 1, 2), "#REF!", "event", "draw"]]))
    assert "date" in found[0].words
    assert "#REF!" in found[1].words


def test_merged_cells_and_far_formatting_read_as_they_look():
    def change(book):
        book["Deck"].merge_cells("B2:B3")
        book["Deck"]["GA997"].number_format = "0.0"

    rows = [HEADINGS, ["A", 3, "event", "draw"], ["B", None, "event", "draw"]]
    reading = read(workbook(change, Economy=[["Name", "Rate"], ["Wood", "=2*3"]], Deck=rows))
    assert [card.count for card in reading.deck] == [3, 3]
    assert "Economy: It was not read as cards." in map(str, reading.notes)


def test_tabs_that_compete_must_be_chosen_among():
    content = workbook(One=[HEADINGS, ["A", 1, "event", "draw"]], Two=[HEADINGS, ["B", 1, "event", "draw"]])
    assert "'One' and 'Two'" in faults(content)[0].words
    assert list(read(content, tabs=["two"]).deck.by_name) == ["B"]
    assert list(read(content, tabs=["One", "Two"]).deck.by_name) == ["A", "B"]
    with pytest.raises(DeckError, match="Did you mean 'Two'"):
        read(content, tabs=["Twoo"])


def test_one_sheet_of_several_keeps_the_stock_cards_for_the_rest():
    petz = find_game("petz")
    reading = read("name,diet,bars\nBlob,Omnivore,g g r r y y p", petz)
    assert [card.name for card in reading.deck.sheets["pets"]] == ["Blob"]
    assert {**reading.deck.sheets, "pets": ()} == {**petz.stock.sheets, "pets": ()}
    assert "stock ones are used" in reading.notes[-1].words
    assert "stock cages sheet" in faults("name,diet,bars\nOld Cage,omnivore,GGRRYYP", petz)[0].words


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{name}.csv", data)
    return content.getvalue()


REFUSED = {
    "is empty": lambda: b" \n",
    "headings but no cards": lambda: b"name,count\n",
    "no row of headings": lambda: b"a,b\n1,2",
    "not a card sheet": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 99,
    "rare encoding": lambda: CLEAN.encode("utf-32-be"),
    "is not a card sheet, or": lambda: CLEAN.replace("Caf", "\0Caf"),
    "old XLS": lambda: b"\xd0\xcf\x11\xe0",
    "damaged": lambda: workbook(cards=[HEADINGS])[:-40],
    "10 MB": lambda: b"x" * 10_000_001,
    "unpacked": lambda: zipped(cards=b"\n" * 20_000_001),
    "1,000 at most": lambda: b"name\n" + b"x\n" * 1001,
    "too many rows": lambda: b"name\n" + b"x\n" * 20_001,
    "too many cells": lambda: b"name\nSnake" + b",x" * 100_000,
    "columns at most": lambda: b"name\nSnake" + b",x" * 2000,
    "5000 cards": lambda: "name,count,kind\n" + "".join(f"M{row},200,mythical\n" for row in range(26)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(DeckError, match=cause):
        read(REFUSED[cause]())


def test_a_missing_file_gets_the_nearest_name(tmp_path):
    (tmp_path / "cards.csv").write_text(CLEAN, "utf-8")
    with pytest.raises(DeckError, match=r"Did you mean 'cards\.csv'"):
        petlab.load_deck("petopolis", tmp_path / "card.csv")


@pytest.mark.slow
def test_a_stock_deck_loads_without_openpyxl():
    code = "import sys, petlab; petlab.new_game('petopolis'); print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_column_that_may_be_a_missing_one_gets_a_warning():
    with pytest.warns(SheetWarning, match=r"column C \(amt\).*meant as .*amount"):
        read_deck(GAME, b"name,count,amt\nSnake,4,2\n")


def test_a_misspelt_stock_card_gets_its_name():
    assert "Did you mean the stock card 'Snake'?" in [fault.words for fault in faults("name,count\nSnak,2\n")]
