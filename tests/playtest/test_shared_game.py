"""Several pages on one stored game."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

import petlab
from petlab.bots.choosing import random_bot
from petlab.engine.game import Game
from petlab.engine.record import to_json
from petlab.engine.variant import Variant
from petlab.games import find_game, game_names
from petlab.playtest import shared_game
from petlab.playtest.match import StaleMove
from petlab.playtest.shared_game import SharedGame, join_class
from petlab.playtest.store import Store, sqlite_storage, tables
from petlab.playtest.store.records import read_account
from tests.tables import attacked_snake, move, open_table, play_to_the_end


def with_bot(bot, monkeypatch, game="petopolis"):
    """A deal of a game whose heuristic bot is this one."""
    definition = replace(find_game(game), heuristic=bot)
    monkeypatch.setattr(sqlite_storage, "find_game", lambda _: definition)
    return Game(Variant(definition, players=2), seed=7)


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_every_page_agrees_with_a_plain_game_whatever_order_answers_come_in(name, store):
    """Batches are answered in any order, with side moves, choices taken back, and pages that lag."""
    plain = petlab.new_game(name, players=3, seed=5, turn_cap=60)
    pages, rng = open_table(store, [None] * 3, plain.copy(), pages=3), Random(1)
    for _ in range(400):
        if plain.outcome:
            break
        asked = rng.choice(plain.decisions)
        chosen = rng.choice([*asked.moves, *plain.side_moves])
        seat, note = (
            asked.seat if chosen.by is None else chosen.by,
            rng.randrange(900) if asked.timed else None,
        )
        if plain.can_take_back(seat) and rng.random() < 0.2:
            pages[seat].take_back(seat, plain.number(seat))
            plain.take_back(seat)
        else:
            pages[seat].play(seat, str(chosen), plain.number(seat), note)
            plain.play(chosen, seat=seat, note=note)
        assert pages[seat].game.steps == plain.steps
    for page in [*pages, SharedGame(store, pages[0].id)]:
        page.refresh()
        assert json.loads(page.saved()) == json.loads(to_json(plain)) | {"format": 2, "bots": [None] * 3}


def test_secret_groups_are_chosen_at_once_and_no_answer_makes_another_stale(store):
    pages = open_table(store, [None] * 3, "petz", pages=3)
    while len(pages[0].game.decisions) < 3:
        move(pages[0])
    for page in pages:
        page.refresh()
    shown = [(page.number(seat), page.game.decision_for(seat).moves[0]) for seat, page in enumerate(pages)]
    for seat in (2, 0, 1):
        pages[seat].play(seat, shown[seat][1], shown[seat][0])
    assert store.value("SELECT count(DISTINCT seat) FROM answers") == 3


def test_a_second_click_and_a_second_tab_are_stale(store):
    tab, other_tab = open_table(store, pages=2)
    number = tab.number(0)
    tab.play(0, "collect stones", number)
    for page in (tab, other_tab):
        with pytest.raises(StaleMove):
            page.play(0, "collect stones", number)
    assert len(other_tab.game.steps) == store.table(tab.id).steps == 1


def test_of_moves_that_race_exactly_one_is_made(store):
    table = open_table(store)
    moves, gun = table.game.decision.moves[:4], threading.Barrier(4)

    def race(chosen):
        with Store(store.path.parent) as own:
            page = SharedGame(own, table.id)
            gun.wait()
            try:
                page.play(0, chosen, 0)
            except StaleMove:
                return None
            return chosen

    with ThreadPoolExecutor(4) as tabs:
        (winner,) = filter(None, tabs.map(race, moves))
    assert SharedGame(store, table.id).game.steps == [(0, winner)]


def test_seat_and_legality_are_checked(store):
    shared = open_table(store, [None, None, "random"])
    for seat, text, why in [
        (1, "collect stones", "not your move"),
        (0, "win", "not a move"),
        (2, "pass", "A bot"),
    ]:
        with pytest.raises(petlab.IllegalMove, match=why):
            shared.play(seat, text, 0)
    assert store.table(shared.id).steps == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["petopolis", "mewmew"])
def test_bots_play_the_same_game_however_many_pages_are_open(name, store):
    alone = open_table(store, ["heuristic"] * 3, name, turn_cap=25)
    play_to_the_end(alone)
    table = open_table(store, ["heuristic"] * 3, name, turn_cap=25)

    def watch(_):
        with Store(store.path.parent) as own:
            page = SharedGame(own, table.id)
            while not page.game.outcome:
                page.refresh()
                page.let_bots_move()
            return page.game.steps

    with ThreadPoolExecutor(3) as pages:
        assert list(pages.map(watch, range(3))) == [alone.game.steps] * 3
    assert store.value("SELECT count(*) FROM answers WHERE table_id = ?", table.id) == len(alone.game.steps)


def test_a_thinking_bot_holds_no_lock_and_drops_its_move_if_the_seat_is_given_back(store, monkeypatch):
    def bot(view, rng):
        with Store(store.path.parent) as other:
            other.rows("PRAGMA busy_timeout = 0")
            page = SharedGame(other, shared.id)
            assert not page.let_bots_move(), "Another page thought about the same move."
            page.hand_to(0, None)
        return random_bot(view, rng)

    shared = open_table(store, game=with_bot(bot, monkeypatch))
    shared.hand_to(0, "heuristic")
    shared.let_bots_move()
    assert shared.game.steps == []
    assert shared.table.seats[0].bot is None


def test_bots_go_on_after_the_page_that_had_their_turn_dies(store, monkeypatch):
    dead, alive = open_table(store, ["random", None], pages=2)
    assert dead.storage.take_bots_turn()
    assert not alive.let_bots_move()
    later = sqlite_storage.time.time() + sqlite_storage.BOTS_LEASE + 1
    monkeypatch.setattr(sqlite_storage.time, "time", lambda: later)
    assert alive.let_bots_move()


def test_bots_wait_for_people_to_see_the_last_move(store):
    shared = open_table(store, [None, "random"])
    shared.set_pace(60)
    move(shared, "collect stones")
    assert not shared.let_bots_move()
    shared.set_pace(0)
    assert shared.let_bots_move()


def test_a_bots_own_call_does_not_wait_for_the_pace(store):
    finished = petlab.play_out(petlab.new_game("mewmew", players=2, seed=1), "heuristic")
    step = next(nth for nth, (_, made) in enumerate(finished.steps) if made.verb == "call")
    caller, call = finished.steps[step]
    bots = ["heuristic" if seat == caller else None for seat in range(2)]
    pages = open_table(store, bots, finished.at(step), pages=2)
    pages[0].set_pace(60)
    for page in pages:
        page.let_bots_move()
        page.refresh()
    assert pages[1].game.steps[step:] == [(caller, call)]
    assert petlab.Table(finished.at(step), bots).game.steps[step] == (caller, call)


def test_a_seat_goes_to_a_bot_and_back(store):
    host, absent = open_table(store, pages=2)
    host.hand_to(0, "heuristic")
    with pytest.raises(petlab.IllegalMove, match="A bot is playing"):
        move(absent)
    assert absent.let_bots_move()
    host.hand_to(0, None)
    while host.game.decision.seat:
        move(host)
    move(absent, seat=0)
    made_by = [row[0] for row in store.rows("SELECT made_by FROM answers WHERE seat = 0")]
    assert (made_by[0], made_by[-1]) == ("bot", "person")


def test_a_rewind_reaches_every_page_and_no_old_click_counts_after_it(store):
    host, tester = open_table(store, [None, "heuristic"], pages=2)
    number = tester.number(0)
    move(tester, "collect stones")
    tester.let_bots_move()
    host.rewind()
    with pytest.raises(StaleMove):
        tester.play(0, "collect stones", number)
    assert tester.game.steps == SharedGame(store, host.id).game.steps == []
    with pytest.raises(petlab.IllegalMove, match="Nobody has made a move"):
        host.rewind()


def test_a_defender_that_is_always_used_answers_from_any_page(store):
    game = attacked_snake()
    seat = game.decision.seat
    owner, rival = open_table(store, [None] * game.players, game, pages=2)
    assert not rival.let_bots_move()
    owner.always_use(seat, "Snake")
    owner.always_use(seat, "Snake", False)
    rival.refresh()
    assert not rival.let_bots_move()
    owner.always_use(seat, "Snake")
    rival.refresh()
    assert rival.let_bots_move()
    assert rival.game.steps[len(game.steps)][1].card == "Snake"
    assert store.value("SELECT made_by FROM answers") == "always"


def test_a_name_arrives_after_the_deal_and_is_kept(store):
    first, second = open_table(store, pages=2)
    move(first, "collect stones")
    first.arrive(0, "  Red ")
    second.arrive(0, "Usurper")
    second.arrive(1, "red")
    reloaded = SharedGame(store, first.id)
    assert reloaded.game.names == ("Red", "red (2)")
    assert any(event.text.startswith("Red") for event in reloaded.game.events)


@pytest.mark.parametrize(
    ("name", "why"),
    [("x" * 31, "too long"), (" \n", "Type a name"), ("\u200b", "Type a name"), ("a\0", "one line")],
)
def test_a_bad_name_is_refused_and_seats_nobody(name, why, store):
    link = store.open_class(petlab.new_game("petopolis", players=2), [None, None])
    with pytest.raises(petlab.SetupError, match=why):
        join_class(store, link.id, name)
    assert store.tables() == []


def test_a_class_that_arrives_at_once_fills_as_many_tables_as_it_takes(store, monkeypatch):
    link = store.open_class(petlab.new_game("petopolis", players=3, hand_size=4), [None, "random", None])

    def arrive(nth):
        with Store(store.path.parent) as own:
            return own.ticket(join_class(own, link.id, f"Tester {nth}"))

    with ThreadPoolExecutor(5) as crowd:
        assert sorted(crowd.map(arrive, range(5))) == [(1, (0,)), (1, (2,)), (2, (0,)), (2, (2,)), (3, (0,))]
    games = [SharedGame(store, table).game for table in (1, 2, 3)]
    assert len({game.seed for game in games}) == 3
    assert {game.options.hand_size for game in games} == {4}

    monkeypatch.setattr(shared_game, "MAX_CLASS_TABLES", 3)
    assert arrive(6) == (3, (2,))
    with pytest.raises(petlab.PetlabError, match="full"):
        arrive(7)
    store.close_class(link.id)
    assert store.find_class(link.key) is None
    assert len(store.tables()) == 3


def test_each_key_opens_one_thing(store):
    table = open_table(store, [None, "random", None]).table
    first, bot, third = (seat.key for seat in table.seats)
    assert [store.ticket(key).seats for key in (first, third, table.watch_key)] == [(0,), (2,), ()]
    assert bot is None
    assert len(first) == 32
    for key in ("", first[:-1], "%", "é\ud800"):
        with pytest.raises(petlab.PetlabError, match="opens no table"):
            store.ticket(key)


def test_a_full_store_says_so(store, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    open_table(store)
    with pytest.raises(petlab.PetlabError, match="full"):
        open_table(store)


def test_a_table_keeps_its_own_cards_and_options(store):
    deck = petlab.load_deck("petopolis").changed("Snake", count=9)
    game = SharedGame(store, open_table(store, deck=deck, hand_size=3).id).game
    assert (game.variant.deck["Snake"].count, game.options.hand_size) == (9, 3)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE events SET text = 'An older wording.' WHERE id = (SELECT max(id) FROM events)",
        """UPDATE moves SET move = '{"seat": 1, "move": "a move since withdrawn"}' WHERE step = 1""",
        "UPDATE starts SET start = json_set(start, '$.options.since_withdrawn', 1)",
        "UPDATE starts SET start = json_set(start, '$.game', 'withdrawn')",
    ],
)
def test_a_table_that_replays_differently_stays_readable_and_keeps_its_secrets(change, store):
    shared = open_table(store)
    for _ in range(4):
        move(shared)
    store.rows(change)
    old = SharedGame(store, shared.id)
    assert not old.is_playable
    assert not old.let_bots_move()
    with pytest.raises(petlab.PetlabError, match="can only be read"):
        old.play(0, "collect stones", 0)
    for seat in (0, None, "all"):
        assert (
            read_account(store, old.id, seat)[:-1]
            == [seen.text for seen in shared.game.view(seat).events][:-1]
        )
    saved = json.loads(old.saved())
    assert (len(saved["moves"]), len(saved["transcript"])) == (4, len(shared.game.events))
