"""A class at shared tables: finding your seat again, the host's changes to who sits where, and tidying up."""

import io
import re
import zipfile

import pytest

import petlab
from petlab.engine.game import Game
from petlab.engine.record import read_record
from petlab.pages.host import chores
from petlab.pages.host.page import HostPage
from petlab.pages.table.join import JoinPage
from petlab.pages.window import Window
from petlab.playtest import exporting, feedback, shared_game
from petlab.playtest.results import load_playtests
from petlab.playtest.shared_game import SharedGame, join_class
from petlab.playtest.store import tables
from petlab.playtest.visit import Visit
from tests.tables import click, move, open_table, play_to_the_end


@pytest.fixture
def link(store):
    return store.open_class(petlab.new_game("petopolis", players=2, turn_cap=4), [None, None])


def scan(store, key, browser):
    return JoinPage(Window(Visit({"key": key}, "table", is_host=False, browser=browser)), store=store)


def sit(store, link, *names):
    pages = [scan(store, link.key, name) for name in names]
    for page, name in zip(pages, names, strict=True):
        click(page, "join", name=name)
    return pages


def names(store, table):
    return [seat.name if seat.arrived else seat.bot for seat in store.table(table).seats]


def key_of(store, table, seat):
    return store.table(table).seats[seat].key


def cards(host):
    return [int(table) for table in re.findall(r'data-table="(\d+)"', host.html)]


def test_scanning_again_offers_only_your_own_seat_even_once_the_link_is_closed(store, link):
    sit(store, link, "Red", "Blue")
    stranger = scan(store, link.key, "Green")
    assert "Welcome back" not in click(stranger, "return", "1:0")
    assert stranger.table is None
    for _ in ("open", "closed"):
        again = scan(store, link.key, "Blue")
        assert re.findall(r"Back to (\w+)", again.html) == ["Blue"]
        click(again, "return", "1:1")
        assert again.table.view().seat == 1
        assert key_of(store, 1, 1) in again.window.address
        store.close_class(link.id)
    assert store.table_ids() == [1]


def test_a_shared_phone_can_take_a_second_seat_and_a_finished_game_holds_nobody(store, link):
    sit(store, link, "Red")
    click(scan(store, link.key, "Red"), "join", name="Blue")
    assert re.findall(r"Back to (\w+)", scan(store, link.key, "Red").html) == ["Red", "Blue"]
    play_to_the_end(SharedGame(store, 1))
    assert "Welcome back" not in scan(store, link.key, "Red").html


def test_the_same_name_in_a_new_browser_is_warned_and_never_given_that_seat(store, link):
    sit(store, link, "Red")
    other = scan(store, link.key, "a scanner app")
    assert "sits at table 1 already" in click(other, "join", name="red")
    assert names(store, 1) == ["Red", None]
    click(other, "join", name="red")
    assert other.table.view().seat == 1


def test_a_freed_seat_shuts_its_player_out_and_goes_to_the_next_who_comes(store, link):
    red, _ = sit(store, link, "Red", "Blue")
    old_key, host = key_of(store, 1, 0), HostPage(Window(), store=store)
    feedback.flag(SharedGame(store, 1), 0, "bored")
    assert "is free" in click(host, "free", old_key)
    assert "no longer yours" in click(red.table, "move", "collect stones")  # before its page has heard
    assert "data-number" not in red.html
    assert store.table(1).steps == 0
    assert "opens no table" in scan(store, old_key, "Red").html
    assert "Welcome back" not in scan(store, link.key, "Red").html

    sit(store, link, "Green")
    assert "just been freed" in click(host, "free", old_key)
    assert names(store, 1) == ["Green", "Blue"]
    feedback.flag(SharedGame(store, 1), 0, "great")
    assert load_playtests(store).flags[["name", "mood"]].to_numpy().tolist() == [
        ["Red", "bored"],
        ["Green", "great"],
    ]


def test_a_moved_player_keeps_their_link_and_their_page_follows(store, link):
    red, blue, green = sit(store, link, "Red", "Blue", "Green")
    host, reds_key = HostPage(Window(), store=store), key_of(store, 1, 0)
    assert click(host, "moving", reds_key).count('data-act="move_to"') == 2
    target = key_of(store, 2, 1)
    for _ in range(2):
        click(host, "move_to", target)
    assert [names(store, 1), names(store, 2)] == [[None, "Blue"], ["Green", "Red"]]
    red.table.tick()
    assert (red.table.match.id, red.table.view().seat) == (2, 1)
    assert store.ticket(reds_key) == (2, (1,))
    assert "moved you to table 2" in red.html
    assert "Table 2, seat B" in scan(store, link.key, "Red").html

    click(host, "moving", key_of(store, 1, 1))
    click(host, "move_to", key_of(store, 2, 0))
    for page in (blue, green):
        page.table.tick()
    assert [(page.table.match.id, page.table.view().seat) for page in (blue, green)] == [(2, 0), (1, 1)]
    assert [SharedGame(store, table).game.names for table in (1, 2)] == [("A", "Green"), ("Blue", "Red")]


def test_nobody_is_moved_within_a_table_or_to_one_that_is_over(store, link):
    sit(store, link, "Red", "Blue", "Green", "Grey")
    play_to_the_end(SharedGame(store, 2))
    host = HostPage(Window(), store=store)
    for table, why in [(1, "another table"), (2, "is over")]:
        click(host, "moving", key_of(store, 1, 0))
        assert why in click(host, "move_to", key_of(store, table, 1))
    assert [names(store, 1), names(store, 2)] == [["Red", "Blue"], ["Green", "Grey"]]


def test_one_click_fills_the_seats_that_keep_somebody_waiting(store, link):
    sit(store, link, *"PQRST")
    host = HostPage(Window(), store=store)
    for table, seat in [(1, 0), (2, 0), (2, 1)]:
        click(host, "free", key_of(store, table, seat))
    assert "Fill 2 empty seats" in host.html
    assert "Bots have taken 2 seats" in click(host, "fill", link.id)
    assert [names(store, table) for table in (1, 2, 3)] == [
        ["heuristic", "Q"],
        [None, None],
        ["T", "heuristic"],
    ]


def test_cards_keep_their_order_through_moves_endings_and_arrivals(store, link):
    sit(store, link, *"PQRST")
    host = HostPage(Window(), store=store)
    move(SharedGame(store, 2))
    play_to_the_end(SharedGame(store, 1))
    sit(store, link, "U", "V")
    open_table(store, one_screen=True)
    host.redraw()
    assert cards(host) == [1, 2, 3, 4]
    click(host, "group", "solo")
    assert cards(host) == [5]


def test_a_survey_sent_again_keeps_what_it_leaves_out(store, link):
    (red,) = sit(store, link, "Red")
    play_to_the_end(SharedGame(store, 1))
    red.table.tick()
    click(red.table, "survey", fun="4", clarity="2", comment="More cats")
    form = click(scan(store, key_of(store, 1, 0), "Red").table, "surveying")
    assert re.findall(r'name="(\w+)" value="(\d)" checked', form) == [("fun", "4"), ("clarity", "2")]
    assert 'value="More cats"' in form
    click(red.table, "survey", clarity="3", comment="")
    assert feedback.answers_of(red.table.match, 0) == {"fun": 4, "clarity": 3, "comment": "More cats"}


def test_solo_games_leave_a_class_its_room_and_the_host_is_warned_early(store, link, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 4)
    monkeypatch.setattr(tables, "MAX_SOLO_GAMES", 4)
    warned = []
    for _ in range(4):
        open_table(store, one_screen=True)
        warned.append("data-running-out" in HostPage(Window(), store=store).html)
    assert warned == [False, False, True, True]
    with pytest.raises(petlab.PetlabError, match="full, at 4 games on one screen"):
        open_table(store, one_screen=True)
    assert store.ticket(join_class(store, link.id, "Red")).table == 5


def test_a_class_link_lasts_a_term(store, link, monkeypatch):
    monkeypatch.setattr(shared_game, "MAX_CLASS_TABLES", 1)
    for table in (1, 2):
        assert store.ticket(join_class(store, link.id, "Red")).table == table
        play_to_the_end(SharedGame(store, table))


def test_tidying_deletes_only_what_the_host_was_asked_about(store, link, clock):
    sit(store, link, "Red")
    finished, idle, woken, fresh = (open_table(store, one_screen=True, turn_cap=2) for _ in range(4))
    feedback.flag(finished, 0, "bug")
    play_to_the_end(finished)
    clock.now += 2 * 24 * 3600
    move(fresh)
    host = HostPage(Window(), store=store)
    click(host, "group", "solo")
    assert re.search(r"<b>1 table</b> for good,\s+with 1 flag", click(host, "tidy", "finished"))
    click(host, "cancel")
    click(host, "delete_many")
    assert len(store.table_ids()) == 5

    click(host, "tidy", "idle")
    move(woken)
    assert "Deleted 1 table. Any that changed" in click(host, "delete_many")
    assert not store.has_table(idle.id)
    click(host, "tidy", "every")
    late = open_table(store, one_screen=True)
    click(host, "delete_many")
    assert store.table_ids() == [1, late.id]


def test_export_shows_progress_replays_nothing_and_sees_one_moment(store, clock, monkeypatch):
    played = [open_table(store, [None, bot], turn_cap=2) for bot in ("random", None, "heuristic")]
    played[0].arrive(0, 'Réd "🐈"')
    play_to_the_end(played[0])
    expected = [read_record(shared.saved()) for shared in played]
    monkeypatch.setattr(exporting, "TABLES_A_STEP", 1)
    monkeypatch.setattr(chores, "SLICE", 0)
    host = HostPage(Window(timer=clock.timer), store=store)
    monkeypatch.setattr(Game, "__init__", None)
    assert "Exporting: 0 of 3 tables" in click(host, "export")
    assert "was stopped" in click(host, "stop")
    clock.run(0.5)
    assert host.window.file is None

    click(host, "export")
    assert "still under way" in click(host, "export")
    store.delete_table(3)
    clock.run(0.015)
    assert "Exporting: 1 of 3 tables" in host.html
    clock.run(0.5)
    assert "Exported as" in host.html
    with zipfile.ZipFile(io.BytesIO(host.window.file[1])) as archive:
        assert [read_record(archive.read(f"games/table-{table}.json")) for table in (1, 2, 3)] == expected
        assert [line[:2] for line in archive.read("tables.csv").decode().splitlines()[1:]] == [
            "1,",
            "2,",
            "3,",
        ]
