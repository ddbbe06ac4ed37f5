"""Sheets as people really keep them: nothing is dropped or assumed in silence."""

import pickle

import pytest

import petlab
from petlab import DeckError
from petlab.games import find_game
from petlab.sheets import SheetError, SheetWarning, read_sheets, write_deck
from petlab.sheets.remarks import TabsToChoose
from petlab.sheets.writing import tables_of
from tests.sheets.files import PLAIN, ods, packed, workbook

GAMES = [find_game(name) for name in ("petopolis", "mewmew", "shapeshift", "petz")]
PETOPOLIS = GAMES[0]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def read(content, game=PLAIN, **options):
    return read_sheets(game, content.encode() if isinstance(content, str) else content, "mine", **options)


def counts(reading):
    return {card.name: card.count for card in reading.deck}


def said(reading):
    return "\n".join(map(str, reading.remarks))


def first_sheet(game):
    sheet = next(iter(game.sheets))
    return sheet, tables_of(game, game.stock)[sheet]


@each_game
def test_a_missing_count_column_keeps_the_stock_counts(game):
    sheet = max(game.sheets, key=lambda sheet: max(card.count for card in game.stock.sheets[sheet]))
    reading = read("name\n" + "\n".join(f'"{card.name}"' for card in game.stock.sheets[sheet]), game)
    assert reading.deck == game.stock
    assert "no column for count" in said(reading)


def test_a_new_card_with_no_count_column_has_one_copy_and_says_so():
    reading = read("name,text\nMap,Look.")
    assert counts(reading) == {"Map": 1}
    assert "each new card has one copy" in said(reading)


@each_game
def test_cards_split_over_tabs_are_asked_about_and_then_joined(game):
    sheet, (headings, *rows) = first_sheet(game)
    content = workbook(**{f"Base {sheet}": [headings, *rows[:-2]], "Promos": [headings, *rows[-2:]]})
    with pytest.raises(TabsToChoose, match=r"joined.*tabs=\['Base .*--tab") as question:
        read(content, game)
    assert read(content, game, tabs=pickle.loads(pickle.dumps(question.value)).tabs).deck == game.stock


def test_a_tab_beside_the_exported_one_adds_its_cards_unless_it_is_a_copy_or_hidden():
    def hide(book):
        book["Cut"].sheet_state = "hidden"

    tabs = {
        "cards": [["name", "count"], ["Map", 2], ["Key", 1]],
        "Expansion": [["Title", "Qty"], ["Torch", 4]],
        "Last week": [["name", "count"], ["Map", 9], ["Key", 9]],
        "Cut": [["name", "count"], ["Bomb", 1]],
        "Testers": [["Name", "Team"], ["A", "red"]],
    }
    reading = read(workbook(hide, **tabs))
    assert counts(reading) == {"Map": 2, "Key": 1, "Torch": 4}
    assert {remark.tab for remark in reading.cautions} == {"Expansion", "Last week", "Cut"}
    assert "Testers: It was not read as cards." in said(reading)


def test_load_deck_takes_tabs_and_warns_of_notes_too(tmp_path):
    tabs = {
        "Gear": [["name", "count", "drawn"], ["Map", 2, "yes"]],
        "Allies": [["name", "count"], ["Scout", 3]],
    }
    (path := tmp_path / "mine.xlsx").write_bytes(workbook(**tabs))
    with pytest.warns(SheetWarning, match=r"do not read column C \(drawn\)") as warned:
        assert petlab.load_deck(PLAIN, path, tabs=["Gear", "Allies"]).size == 5
    assert warned.pop(SheetWarning).filename == __file__


@pytest.mark.parametrize("label", ["GEAR", "Gear:", "-- gear --", "[Gear]", "# gear"])
@pytest.mark.parametrize("total", ["Deck size,7", "Cards in the box,7", ",7", "Subtotal,7\nTotal,7"])
def test_labels_and_totals_are_not_cards(label, total):
    reading = read(f"name,count,text\n{label}\nMap,2,Look.\nKey,5,Open.\n{total}")
    assert counts(reading) == {"Map": 2, "Key": 5}
    assert [remark.row for remark in reading.remarks] == [2, 5]


def test_labels_and_subtotals_between_stock_cards():
    rows = "Defenders,\nSnake,4\nTiger,2\nAll defenders,6\nEvents,\nRockslide,3"
    assert counts(read(f"name,count\n{rows}", PETOPOLIS)) == {"Snake": 4, "Tiger": 2, "Rockslide": 3}


def test_a_card_that_only_looks_like_a_label_or_a_total_stays_and_is_remarked_on():
    reading = read("name,count,text\nCoin\nMap,2,Look.\nKey,5,Open.\nGem,8")
    assert counts(reading) == {"Coin": 1, "Map": 2, "Key": 5, "Gem": 8}
    assert [remark.card for remark in reading.cautions] == ["Coin", "Gem"]
    assert counts(read("name,count\nMAP\nKEY,2\nALL IN,4")) == {"MAP": 1, "KEY": 2, "ALL IN": 4}


def test_an_effect_column_of_prose_gets_one_message():
    reading = read("name,count,effect\nMap,2,Look at the top card.\nKey,1,Open a door.")
    assert reading.deck["Key"].describe() == "Open a door."
    assert ["was read as the cards' text" in remark.words for remark in reading.remarks] == [True]
    with pytest.raises(SheetError) as refusal:
        read("name,kind,rank,element,effect\nYak,animal,4,fire,Draw two\nGnu,animal,3,fire,Skip", GAMES[1])
    assert len(refusal.value.faults) == 1


@pytest.mark.parametrize("name", ["Éclair", "Dragão", "Tiger’s den – “old”", "Größe", "½ turn"])
def test_windows_text_reads_as_it_was_typed(name):
    assert counts(read(f"name,count\r\n{name},2\r\n".encode("cp1252"))) == {name: 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_another_encoding(encoding):
    for name in ("→", "ÉÀÜ", "★★★", "猫", "🧙‍♀️"):
        reading = read(f"name;count\r\n{name};2\r\n".encode(encoding))
        assert (counts(reading), reading.remarks) == ({name: 2}, ())


def test_an_encoding_that_cannot_be_known_is_named_with_a_word_to_check():
    assert "(Windows-1252). If 'BŠr' is not" in str(read("name,count\nBär,2".encode("mac_roman")).cautions[0])


@each_game
def test_another_games_sheet_is_named_as_that(game, tmp_path):
    write_deck(game, game.stock, path := tmp_path / "mine.zip")
    for other in GAMES:
        if other is not game:
            with pytest.raises(DeckError, match=f"^These are cards for {game.title}, not for {other.title}"):
                petlab.load_deck(other, path)


def test_a_faulty_sheet_of_the_right_game_keeps_its_faults(tmp_path):
    (path := tmp_path / "mine.csv").write_text("name,kind,effect,amount\nYak,evnt,draw,1", "utf-8")
    with pytest.raises(SheetError, match="'event'"):
        petlab.load_deck("petopolis", path)


def row(*cells, times=1):
    texts = (
        cell if cell[:1] == "<" else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(texts)}</table:table-row>'


def table(*rows, name="cards", style="shown"):
    headings = row("name", "count", "art", "text")
    start = f'<table:table table:name="{name}" table:style-name="{style}">'
    return f"{start}{headings}{''.join(rows)}</table:table>"


def test_an_ods_workbook_reads_as_it_looks():
    three = (
        '<table:table-cell table:formula="of:=1+2" office:value-type="float"'
        ' office:value="3.0000000000000004" table:number-rows-spanned="2">'
        "<text:p>3,00</text:p></table:table-cell>"
    )
    lines = (
        "<table:table-cell><office:annotation><text:p>Too strong?</text:p></office:annotation>"
        "<text:p>Look.</text:p><text:p>Then <text:span>run</text:span>.</text:p></table:table-cell>"
    )
    gap = '<table:table-cell table:number-columns-repeated="{}"/>'.format
    cards = table(
        row("Map", three, gap(1), lines, gap(16380)),
        row("Key", "<table:covered-table-cell/>"),
        row(gap(16384), times=3),
        row("Gem", gap(2), "Shine."),
        row(gap(16384), times=1_048_000),
    )
    reading = read(ods(cards + table(row("Bomb", "1"), name="Cut", style="hid")))
    assert [(card.name, card.count, card.text) for card in reading.deck] == [
        ("Map", 3, "Look.\nThen run."),
        ("Key", 3, ""),
        ("Gem", 1, "Shine."),
    ]
    assert "Cut: It is hidden" in said(reading)


def merged_all_over():
    def change(book):
        book.active.merged_cells.add("A2:XFD1048576")

    return workbook(change, cards=[["name"]])


REFUSED = {
    "row 2.*no stored value": lambda: ods(table(row("Map", '<table:table-cell table:formula="of:=1"/>'))),
    "made it a date": lambda: ods(table(row("Map", '<table:table-cell office:value-type="date"/>'))),
    "too many rows": lambda: ods(table(row("Map", times=10**9))),
    "damaged": lambda: ods(table(row("Map")) + "<oops>"),
    "spreads over too many": lambda: ods(table(row('Map<text:s text:c="9999999999"/>'))),
    "too many cells": merged_all_over,
    "several workbooks": lambda: packed({"a.xlsx": b"", "b.ods": b""}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refused_workbook_names_its_cause(cause):
    with pytest.raises(DeckError, match=cause):
        read(REFUSED[cause]())
