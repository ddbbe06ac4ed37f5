"""A designer's own pictures: where they come from, what is refused, and where they travel."""

import pickle
from pathlib import Path

import pytest

import petlab
from petlab import DeckError, Picture
from petlab.display.printing import print_and_play
from petlab.engine.record import to_json
from petlab.games import find_game
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store
from petlab.sheets import read_sheets, write_deck
from tests.sheets.files import SVG, packed, png, workbook

GAME = find_game("petopolis")
RED = Picture("art/red.png", png())
DECK = (
    GAME.stock.changed("Snake", art=RED).changed("Tiger", art=RED).changed("Owl", art=Picture("o.svg", SVG))
)


def snake(folder, art):
    (folder / "mine.csv").write_text(f"name,count,art\nSnake,4,{art}\n", "utf-8")
    reading = read_sheets(GAME, folder / "mine.csv")
    return reading.deck["Snake"].art, " ".join(map(str, reading.cautions))


@pytest.mark.parametrize(
    "name",
    ["Pictures/of the pets/defense/snake-front.png", r".\pictures\Of the pets\defense\Snake-front.PNG"],
)
def test_a_picture_beside_the_sheet_or_in_its_zip_is_read(name, tmp_path):
    path = tmp_path / "Pictures/of the pets/defense/snake-front.png"
    path.parent.mkdir(parents=True)
    path.write_bytes(png())
    assert snake(tmp_path, name) == (Picture(name, png()), "")
    files = {
        "My game/mine.xlsx": workbook(cards=[["name", "art"], ["Snake", name]]),
        f"My game/{path.relative_to(tmp_path)}": png(),
        "My game/old/snake-front.png": png((0, 0, 0)),
    }
    assert read_sheets(GAME, packed(files)).deck["Snake"].art == Picture(name, png())


@pytest.mark.parametrize(
    "name", ["../secret.png", r"a\..\..\secret.png", "{}/secret.png", "link.png", "up/secret.png"]
)
def test_a_path_cannot_reach_outside_the_sheets_folder(name, tmp_path):
    (tmp_path / "secret.png").write_bytes(png())
    (folder := tmp_path / "game").mkdir()
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    (folder / "up").symlink_to(tmp_path)
    art, cautions = snake(folder, name.format(tmp_path))
    assert not isinstance(art, Picture)
    assert "outside the sheet's folder" in cautions


UNUSABLE = {
    "No picture file was found for 'a.png'": None,
    "does not hold a PNG": b"<html><script>alert(1)</script></html>",
    "damaged": png()[:12],
    "2 MB at most": png(padding=2_000_000),
    "5,000 pixels": png(width=5001),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_picture_that_will_not_do_is_a_warning_and_the_card_is_kept(cause, tmp_path):
    if UNUSABLE[cause]:
        (tmp_path / "a.png").write_bytes(UNUSABLE[cause])
    art, cautions = snake(tmp_path, "a.png")
    assert art == "a.png"
    assert cause in cautions


def test_a_decks_pictures_have_a_limit_and_a_shared_one_counts_once():
    deck, big = GAME.stock, png(padding=1_900_000)
    for card in list(deck)[:9]:
        deck = deck.changed(card.name, art=Picture("same.png", big))
    assert len(to_json(petlab.new_game("petopolis", deck=deck))) < 2_700_000
    with pytest.raises(DeckError, match="6 MB in all"):
        for number, card in enumerate(list(deck)[:3]):
            deck = deck.changed(card.name, art=Picture(f"{number}.png", big))


@pytest.mark.parametrize("file", ["mine.xlsx", "mine.csv", "mine.zip", "mine"])
def test_an_export_brings_its_pictures(file, tmp_path):
    write_deck(GAME, DECK, tmp_path / file)
    assert read_sheets(GAME, tmp_path / file) == (DECK, (), ())


def test_pictures_travel_with_a_saved_game_and_to_workers():
    odd = DECK.changed("Cheetah", art="art/red.png").changed("Shark", art=Picture("o.svg", png()))
    saved = to_json(petlab.new_game("petopolis", deck=odd, seed=1))
    assert petlab.load(saved.encode()).variant.deck == odd == pickle.loads(pickle.dumps(odd))
    assert DECK.digest != DECK.changed("Owl", art=Picture("o.svg", png())).digest
    for old, new, cause in [("art/red.png", "../red.png", "outside"), (RED.base64, "AAAA", "does not hold")]:
        with pytest.raises(petlab.PetlabError, match=cause):
            petlab.load(saved.replace(old, new).encode())


def test_a_hosted_table_holds_its_pictures(tmp_path):
    with Store(tmp_path) as store:
        table = store.open_table(petlab.new_game("petopolis", 2, deck=DECK), (None, None))
    with Store(tmp_path) as store:
        assert SharedGame(store, table.id).view(0).variant.deck == DECK


def test_a_shared_replay_holds_the_pictures_that_it_shows(tmp_path):
    game = petlab.scenario("petopolis", deck=DECK, hands=[["Snake"], []])
    petlab.Stepper(game).to_html(tmp_path / "replay.html")
    assert RED.base64 in (tmp_path / "replay.html").read_text("utf-8")


def test_a_stored_game_has_its_picture():
    game = petlab.load(Path(__file__).parents[1] / "stored/format-1/own-picture.json")
    assert game.variant.deck.pictures == (Picture("dot.svg", SVG),)
    assert game.variant.deck["Tiger"].art == game.variant.deck["Snake"].art


@pytest.mark.parametrize("name", ["petopolis", "mewmew", "shapeshift", "petz"])
def test_every_card_of_every_game_shows_its_picture_and_the_file_is_there_once(name):
    game = find_game(name)
    cards = [card.model_copy(update={"art": RED, "count": 1}) for card in game.stock]
    page = print_and_play(game, game.stock, backs=False, only=cards)
    assert page.count(f'data-picture="own-{RED.digest}"') == len(cards)
    assert page.count(f"url(data:image/png;base64,{RED.base64})") == 1
