"""The play page, a tester's table and the host's page, clicked without a browser."""

import json
import re

import pytest
from markupsafe import escape

import petlab
from petlab.engine.record import to_json
from petlab.games import find_game, game_names
from petlab.playtest.results import load_playtests
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.shelf import shelve
from petlab.sheets.writing import as_xlsx
from petlab.widgets.door import Door
from petlab.widgets.host import Host
from petlab.widgets.play import Play
from petlab.widgets.screen import Screen
from tests.tables import attacked_snake, click, move, moves_on, open_table, play_to_the_end

TAGS = "<img src=x>{{7}}"


@pytest.fixture
def sent(monkeypatch):
    """What pages ask the browser to do: download, or remember an address."""
    messages = []
    monkeypatch.setattr(Screen, "send", lambda _, asked, files=(): messages.append((asked, *files)))
    return messages


@pytest.fixture
def as_tester(monkeypatch):
    monkeypatch.setenv("PETLAB_PAGE", "table")
    monkeypatch.setenv("PETLAB_ROLE", "guest")


def seated(shared, seat=0, name="Red"):
    door = Door({"key": shared.table.seats[seat].key}, shared.store)
    click(door, "join", name=name)
    return door.table


def started(store, query=None, **fields):
    play = Play(query or {"game": "petopolis"}, store)
    click(play, "start", **fields)
    assert play.table, play.notice
    return play.table


@pytest.mark.parametrize("name", game_names())
def test_start_deals_each_game_once_and_its_address_resumes_it(name, store, sent, monkeypatch):
    monkeypatch.setenv("PETLAB_PAGE", "play")
    monkeypatch.setenv("PETLAB_ROLE", "host")
    play = Play({"game": name}, store)
    for _ in range(2):
        click(play, "start", name_0="Red")
    (table,), remembered = store.tables(), sent[0][0]["address"]
    assert [seat.name for seat in table.seats[:2]] == ["Red", "Bot B"]
    reloaded = Play({"key": remembered.partition("key=")[2]}, store)
    assert reloaded.table.html == play.table.html


def test_the_set_up_takes_players_bots_options_and_a_card_sheet(store):
    definition = find_game("petopolis")
    play = Play({"game": "petopolis"}, store)
    click(play, "players", 4, seat_1="person", option_hand_size="99")
    assert "no row of headings" in click(play, "sheet", "notes.xlsx", b"not a workbook")
    click(play, "sheet", "mine.xlsx", as_xlsx(definition, definition.stock.changed("Snake", count=9)))
    assert "hand_size" in click(play, "start")
    assert "same name" in click(play, "start", option_hand_size="3", name_0="Red", name_1="red")
    assert store.tables() == []
    click(play, "start", name_1="Blue", seat_3="random")
    game = play.table.game
    assert (game.options.hand_size, game.variant.deck["Snake"].count) == (3, 9)
    assert [seat.bot for seat in store.table(1).seats] == [None, None, "heuristic", "random"]


def test_a_link_carries_a_deck_or_a_scenario(store):
    digest = shelve(petlab.load_deck("petopolis").changed("Snake", count=9))
    assert started(store, {"game": "petopolis", "deck": digest}).game.variant.deck.digest == digest
    table = started(store, {"game": "petopolis", "scenario": "snake"})
    assert table.game.steps == petlab.scenario("petopolis", "snake").steps
    assert moves_on(table)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"game": "petoplis"}, "Did you mean"),
        ({"game": "petopolis", "deck": "0123456789"}, "not kept here"),
        ({"game": "petopolis", "scenario": "nope"}, "Unknown scenario"),
        ({"key": "gone"}, "opens no table"),
    ],
)
def test_a_stale_link_says_why_and_still_offers_a_game(query, why, store):
    html = Play(query, store).html
    assert why in html
    assert 'data-act="start"' in html


def test_a_game_is_saved_opened_resumed_and_discarded(store, sent):
    table = started(store)
    click(table, "move", "collect stones")
    click(table, "save")
    play = Play({"game": "mewmew"}, store)
    assert "damaged, or not a saved game" in click(play, "open", "game.json", sent[-1][1][:-9])
    click(play, "open", "game.json", sent[-1][1])
    click(play, "start")
    assert to_json(play.table.game) == to_json(table.game)

    play = Play({}, store)
    assert click(play, "discard", 2).count('data-act="resume"') == 1
    click(play, "resume", 1)
    click(play.table, "undo")
    assert play.table.game.steps == []


def test_people_on_one_screen_hand_it_over_under_a_cover(store):
    table = started(store, seat_1="person", name_1="Blue")
    assert moves_on(table) == []
    assert 'data-act="hint"' not in click(table, "uncover")
    assert "Hand the screen to <bdi>Blue" in click(table, "move", "collect stones")
    assert table.view().seat is None


@pytest.mark.slow
def test_a_hint_lists_moves_on_offer_until_the_game_moves_on(store):
    table = started(store)
    hinted = re.findall(r'data-hint data-move="([^"]*)"', click(table, "hint"))
    assert hinted and set(hinted) <= set(map(str, table.game.decision.moves))
    assert "data-hint" not in click(table, "move", hinted[0])


def test_always_use_plays_the_defender_and_can_be_called_off(store):
    game = attacked_snake()
    seat = game.decision.seat
    stored = seated(open_table(store, [None] * game.players, game), seat)
    for table in (stored, petlab.Table(attacked_snake(), people=[seat])):
        assert "not being asked" in click(table, "always", "Tiger")
        assert "Used without asking" in click(table, "always", "Snake")
        assert table.game.steps[len(game.steps)][1].card == "Snake"
        assert "Used without asking" not in click(table, "ask_again", "Snake")


def test_a_double_click_is_one_move_and_a_second_tab_is_told(store):
    shared = open_table(store)
    table = seated(shared)
    second_tab = Door({"key": shared.table.seats[0].key}, store).table
    for _ in range(2):
        assert "pl-notice" not in click(table, "move", "collect stones", number=0)
    assert "changed just before" in click(second_tab, "move", moves_on(second_tab)[0])
    assert "Waiting for B" in second_tab.html
    assert store.table(shared.id).steps == 1


def test_a_tester_gets_no_more_than_their_seat_until_the_game_is_over(store, sent, as_tester):
    shared = open_table(store, turn_cap=4)
    table, watcher = seated(shared, 1), Door({"key": shared.table.watch_key}, store).table
    for page in (table, watcher):
        for act in ("save", "step_through", "undo"):
            assert "Only the host" in click(page, act)
        for act, value in [("cover", 0), ("uncover", 0), ("move", "collect stones"), ("pace", "1.8")]:
            click(page, act, value)
        assert page.view().seat == (1 if page is table else None)
        assert "data-region" not in page.html
        assert "opened on the play page" in click(page, "open", "game.json", shared.saved())
    assert (sent, store.table(1).steps, store.table(1).pace) == ([], 0, 0)
    with pytest.raises(petlab.PetlabError, match="Only the host"):
        Host({}, store)

    play_to_the_end(shared)
    table.tick()
    click(table, "save")
    assert json.loads(sent[0][1])["seed"] == 7


def test_a_page_says_when_a_bot_has_its_seat_the_store_fails_or_the_table_is_gone(store):
    shared = open_table(store)
    table = seated(shared)
    shared.hand_to(0, "random")
    table.tick()
    assert "A bot is playing for you" in table.html
    assert moves_on(table) == []

    store.rows("PRAGMA query_only = ON")
    assert not table.tick()
    assert "nothing was changed" in table.html
    store.rows("PRAGMA query_only = OFF")
    assert table.tick()
    assert "nothing was changed" not in table.html

    store.delete_table(shared.id)
    table.tick()
    assert "deleted this table" in table.html


@pytest.mark.parametrize(("query", "why"), [({}, "Ask the host"), ({"key": "abc"}, "opens no table")])
def test_a_link_without_a_good_key_says_so(query, why, store):
    assert why in Door(query, store).html


def test_a_table_from_older_rules_shows_a_seat_what_it_saw(store, as_tester):
    shared = open_table(store)
    move(shared, "collect stones")
    store.rows("UPDATE events SET text = 'A secret of seat A.', seen_by = 1, cover = 'A cover.' WHERE id = 1")
    mine, theirs = (Door({"key": seat.key}, store).table.html for seat in shared.table.seats)
    assert "A secret of seat A." in mine
    assert "A secret" not in theirs
    assert "A cover." in theirs


def test_the_host_opens_a_table_and_looks_after_it(store, sent):
    host = Host({"game": "petopolis"}, store)
    for _ in range(2):
        html = click(host, "open_table", seat_2="random")
    (table,) = store.tables()
    keys = [table.seats[0].key, table.seats[1].key, table.watch_key]
    assert re.findall(r"<code>[^<]*key=(\w+)", html) == keys
    assert html.count('class="pt-qr"') == 3

    assert "Give back" in click(host, "to_bot", "1:1")
    assert "Give back" not in click(host, "to_person", "1:1")
    assert "Only a person" in click(host, "to_bot", "1:2")
    move(SharedGame(store, 1))
    click(host, "save", 1)
    click(host, "rewind", 1)
    assert (len(petlab.load(sent[0][1]).steps), store.table(1).steps) == (1, 0)
    assert "No tables yet" in click(host, "delete", 1)


@pytest.mark.slow
def test_what_a_tester_does_reaches_the_host_as_text(store):
    shared = open_table(store, [None, "heuristic"], turn_cap=6)
    table = seated(shared, name=TAGS)
    click(table, "move", "collect stones")
    click(table, "flagging")
    while not moves_on(table):  # play goes on while the note is typed
        table.tick()
    assert "too long" in click(table, "flag", "bored", note="x" * 501)
    assert "Thank you" in click(table, "flag", "bored", note=TAGS)
    refused = table.view().refusals[0]
    click(table, "move", refused.move)
    play_to_the_end(shared)
    table.tick()
    assert "How much fun" in table.html
    assert "How much fun" not in click(table, "survey", fun="4", comment=TAGS)
    assert 0 < load_playtests(store).answers.seconds[0] < 60

    host = Host({}, store)
    pages = [table.html, host.html, click(host, "tab", "results")]
    host.page._findings.play_bot_games()
    host.redraw()
    assert [trace["name"] for trace in host.screen.figures["lengths"]["data"]] == ["People", "Bots"]
    assert escape(shared.game.definition.rulebook[refused.rule].text) in pages[-1]
    assert "<b>4.0</b>" in pages[-1]
    pages.append(click(host, "moment", 1))
    assert host.page._inner["stepper"].game.steps == shared.game.steps[:1]
    for html in pages:
        assert "<img" not in html
        assert "&lt;img src=x&gt;{{7}}" in html


def test_a_saved_game_from_older_rules_opens_with_its_whole_transcript(store, sent):
    saved = json.loads(to_json(petlab.play_out(petlab.new_game("petopolis", seed=1, turn_cap=4))))
    saved["transcript"][-3]["text"] = "An older wording."
    play = Play({}, store)
    assert "replays differently" in click(play, "open", "old.json", json.dumps(saved).encode())
    click(play, "start")
    assert "An older wording." in click(play.table, "save")
    assert json.loads(sent[-1][1]) == saved | {"format": 2, "bots": [None, None, None]}
