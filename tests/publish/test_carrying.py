"""What leaves a published site in a link or a file, and comes in again elsewhere."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

import pytest

import petlab
from petlab.engine.record import to_record
from petlab.games import game_names
from petlab.pages.host.page import HostPage
from petlab.pages.stepper.page import StepperPage
from petlab.pages.table.play import PlayPage
from petlab.pages.window import Click, Window
from petlab.playtest import links
from petlab.playtest.store import Store, visitor_rows
from petlab.playtest.visit import Visit
from petlab.playtest.visitor_file import take_in
from tests.visits import click

STORED = Path(__file__).parent.parent / "stored"


def through_a_link(thing):
    return links.held_by(links.holding(thing).removeprefix(links.MARK))


def edited_link(thing, **changes):
    content = json.loads(zlib.decompress(urlsafe_b64decode(links.holding(thing)[len(links.MARK) :] + "==")))
    return urlsafe_b64encode(zlib.compress(json.dumps(content | changes).encode())).decode()


@pytest.mark.parametrize("name", game_names())
def test_a_whole_game_comes_back_from_its_link(name):
    record = to_record(petlab.play_out(petlab.new_game(name, seed=3), "random"))
    assert through_a_link(record) == record


def test_a_position_keeps_its_branches_and_own_cards():
    deck = petlab.load_deck("petopolis").changed("Snake", count=7)
    stepper = StepperPage(Window(), petlab.scenario("petopolis", "snake", played=True, deck=deck))
    stepper.go_to_move(2)
    stepper.play("pass")
    record = stepper._place.to_record()
    assert len(record.branches) == 2
    assert through_a_link(record) == record
    assert len(links.holding(deck)) < 1500


def test_a_link_that_is_cut_or_outdated_says_so():
    record = to_record(petlab.scenario("petopolis", "snake", played=True))
    packed = links.holding(record).removeprefix(links.MARK)
    huge = urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode()
    for text, words in [
        *((packed[:cut], "cut short") for cut in (0, 1, 50, -1, -3)),
        (huge, "cut short"),
        (edited_link(record, record=[]), "damaged"),
        (edited_link(record, check="0"), "have changed"),
        (edited_link(record, cards={"cards": ["Dodo"]}), "have changed"),
        (edited_link(record, format=2), "newer petlab"),
        (edited_link(record, game="game.py"), "game.py"),
    ]:
        with pytest.raises(petlab.PetlabError, match=words):
            links.held_by(text)


def test_a_deck_too_large_for_a_link_is_refused(monkeypatch):
    monkeypatch.setattr(links, "MAX_LETTERS", 100)
    with pytest.raises(petlab.SaveError, match="send the file"):
        links.holding(petlab.load_deck("petopolis").changed("Snake", count=7))


def feedback_files(folder):
    """What a visitor downloads after a flag, and again after the survey."""
    store = Store(folder)
    game = petlab.play_out(petlab.new_game("shapeshift", 2, seed=1), "random")
    key = store.open_table(game, [None, "random"], one_screen=True).screen_key
    page = PlayPage(Window(Visit({"key": key}, "play", site_pages=("play",))), store=store)
    page.handle(Click(act="flagging", region=("table",)))
    page.handle(Click(act="flag", value="bored", fields={"note": "<b>Slow</b>"}, region=("table",)))
    assert "Download my feedback" in page.html
    page.handle(Click(act="feedback", region=("table",)))
    first = page.window.file[1]
    page.handle(Click(act="survey", fields={"fun": "4", "comment": "More cats"}, region=("table",)))
    assert "The host has your answers" not in page.html
    return first, page.window.file[1]


@pytest.mark.slow
def test_the_host_takes_a_visitors_feedback_in_once(tmp_path):
    first, second = feedback_files(tmp_path / "visitor")
    host = HostPage(Window(), store=(store := Store(tmp_path / "host")))
    click(host, "tab", "results")
    assert "Took in 1 game, 1 flag and 0 surveys." in click(host, "take_in", "a.json", first)
    assert "Took in 1 game, 1 flag and 1 survey." in click(host, "take_in", "b.json", second)
    html = click(host, "take_in", "a.json", first)
    assert "nothing new" in html
    assert (html.count("&lt;b&gt;Slow"), html.count("More cats"), len(store.tables())) == (1, 1, 1)


def test_a_wrong_feedback_file_is_named_and_changes_nothing(tmp_path):
    file, store = feedback_files(tmp_path / "visitor")[1], Store(tmp_path / "host")
    content = json.loads(file)
    second = content["tables"][0] | {"watch_key": "0" * 40, "bots": ["nobody", None]}
    for wrong, words in [
        (file[:-9], "cut short"),
        (json.dumps(content["tables"][0]["record"]).encode(), "it is a saved game"),
        (file.replace(b'"bored"', b'"odd"'), "unknown kind"),
        (file.replace(b'"fun":4', b'"fun":9'), "damaged"),
        (json.dumps(content | {"format": 2}).encode(), "newer petlab"),
        (json.dumps(content | {"tables": [*content["tables"], second]}).encode(), "nobody"),
    ]:
        with pytest.raises(petlab.PetlabError, match=words):
            take_in(store, wrong)
    assert not store.tables()


def test_the_stored_samples_open(tmp_path):
    take_in(store := Store(tmp_path), (STORED / "site" / "feedback-1.json").read_bytes())
    assert visitor_rows.read(store, 1)["surveys"][0]["comment"] == "More cats"
    deck = links.held_by((STORED / "site" / "link-1.txt").read_text().strip().removeprefix(links.MARK))
    assert deck["Snake"].count == 7
