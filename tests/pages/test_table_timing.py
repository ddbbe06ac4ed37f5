"""The table page on a timer that the test winds on."""

import petlab
from petlab.pages.table.join import JoinPage
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Window
from tests.tables import click, move, moves_on, open_table


def table_on(clock, bots=None):
    game = petlab.new_game("petopolis", players=2, seed=7)
    return TablePage(Window(timer=clock.timer), local_match(game, bots))


def test_bots_move_once_the_last_move_has_played_out_and_then_the_timer_rests(clock):
    page = table_on(clock)
    page.game.play("collect stones")
    clock.run(1.7)  # A collects, A draws, and B's turn begins
    assert page.steps == 1
    clock.run(0.3)
    assert page.steps > 1
    clock.run(30)
    assert moves_on(page)
    assert clock.waiting == []


def test_bots_wait_while_the_rules_are_read(clock):
    page = table_on(clock)
    click(page, "move", "collect stones")
    click(page, "panel", "rules")
    clock.run(30)
    assert page.steps == 1
    click(page, "panel")
    clock.run(30)
    assert moves_on(page)


def test_a_bot_that_fails_is_named_once_and_not_asked_again(clock):
    page = table_on(clock, lambda view: "win")
    click(page, "move", "collect stones")
    clock.run(30)
    assert "not a move" in page.html
    assert (page.steps, clock.waiting) == (1, [])


def test_a_stored_table_follows_others_through_trouble_until_it_is_deleted(clock, store):
    shared = open_table(store, [None, None, "random"])
    page = JoinPage(Window(timer=clock.timer), {"key": shared.table.watch_key}, store)
    drawing = page.window.drawing
    clock.run(1)
    assert page.window.drawing is drawing, "An idle look at the store redrew the page."

    for _ in range(2):
        move(shared, "collect stones")
    store.rows("PRAGMA query_only = ON")
    clock.run(1)
    assert "nothing was changed" in page.html
    store.rows("PRAGMA query_only = OFF")
    clock.run(4)
    assert "nothing was changed" not in page.html
    assert "Waiting for A" in page.html

    store.delete_table(shared.id)
    clock.run(10)
    assert "deleted this table" in page.html
    assert clock.waiting == []
