"""Showing off as a player sees it: their pets' needs, the podium and the sales."""

import re

import pytest

import petlab
from petlab.bots.seating import Seating
from petlab.course.lessons.lesson4_risk import LESSON
from petlab.games.petz.cards import NEEDS
from petlab.games.petz.lab.opening import as_played
from petlab.pages.lesson.parts import PracticePage
from petlab.pages.page import Page
from petlab.pages.table.hosted import HostedTablePage
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Click, Window
from tests.games.petz.tables import keeper, pet, table
from tests.tables import Clock, click, moves_on, open_table

# One hunger to feed, and magic that will be its second mutation.
DRAGO = pet("Drago", "green hunger", "purple magic", "red anger", "red poop", antimagic=0, mutations=1)
DUNGUIN = pet("Dunguin", "green poop", "green poop", "purple magic", "yellow play")


def showing_off(**more):
    shops = keeper(DRAGO, meat=1, reputation=20, hand=["yellow disease"]), keeper(DUNGUIN, imps=0)
    return table(*shops, round=3, exhibition="Magic Show", customers=["Farmer Troll"], seed=1, **more)


def slide(page):
    found = re.search(r'data-step="(\w+)"', page.html)
    return found and found[1]


def go_on(page):
    return click(page, "go_on", page.interludes.mark)


def test_the_steps_play_by_themselves_and_the_result_waits():
    clock = Clock()
    page = TablePage(Window(timer=clock.timer), local_match(showing_off(), "heuristic"))
    assert slide(page) == "cards" and not moves_on(page)
    clock.run(3)
    click(page, "move", moves_on(page)[0])
    seen = []
    for _ in range(200):
        seen.append(slide(page))
        clock.run(0.3)
    assert list(dict.fromkeys(seen)) == [*NEEDS, "result"]
    for words in ("Drago gains 1 mutation.", "mutated too far", "costs A 2 VP", "hunger (meat)"):
        assert words in page.html

    assert "Drago&#39;s cage holds 1 anger." in click(page, "slide", 4)
    clock.run(30)
    assert slide(page) == "anger"
    stale = page.interludes.mark
    click(page, "hurry")
    click(page, "go_on", stale)
    assert slide(page) == "result"


def test_then_come_the_podium_and_the_sales_and_the_record_is_the_same():
    page = TablePage(Window(), local_match(showing_off(), "heuristic"))
    click(page, "move", "feed Drago meat")
    steps = page.game.steps
    assert slide(page) == "result"
    podium = go_on(page)
    assert "Magic Show: first place goes to B." in podium and "+6 VP" in podium and "no prize" in podium
    assert "B sells Dunguin to Farmer Troll" in go_on(page) and slide(page) == "sales"
    go_on(page)
    assert slide(page) is None and moves_on(page) and page.game.steps == steps


def test_one_click_opens_the_need_lab_with_what_would_have_saved_the_pet():
    game = table(keeper(pet("Direbunny", "red anger", "red anger", "green poop"), imps=1))
    page = TablePage(Window(), local_match(game, "heuristic"))
    assert "lost for good" in click(page, "move", "let Direbunny escape") and not game.steps
    assert "What would have saved Direbunny?" in click(page, "confirm", "yes")
    assert "“catch Direbunny with 1 imp” in place of “let Direbunny escape”" in click(page, "close_up")
    page.handle(Click(act="rescue", value="0", region=("close-up",)))
    assert "1 imp in hospital" in page.html and "nl-stamp" not in page.html
    click(page, "panel")
    assert slide(page) == "result" and "nl-stamp" in page.html


def test_a_shared_screen_shows_each_shop_and_no_hand_unless_asked():
    page = TablePage(Window(), local_match(showing_off(), people=[0, 1]))
    click(page, "uncover")
    click(page, "move", "feed Drago meat")
    assert "Drago is lost." in page.html and "yellow disease" not in page.html
    assert "looking away" in click(page, "close_up") and "yellow disease" not in page.html
    assert "yellow disease in hand" in click(page, "confirm", "yes")
    click(page, "panel")
    assert "Dunguin is bored" in go_on(page)
    go_on(page)
    assert slide(page) == "podium" and "Hand the screen to" in go_on(page)


def test_a_hosted_seat_sees_its_own_pets_and_a_reload_keeps_the_result(store):
    shared = open_table(store, game=showing_off())

    def sit(key):
        return HostedTablePage(Window(), Page(Window()), store, store.ticket(key))

    first, second = (sit(seat.key) for seat in shared.table.seats)
    click(first, "move", "feed Drago meat")
    second.tick()
    assert "Dunguin is bored" in second.html and "Drago" not in second.html
    assert "yellow disease in hand" not in click(second, "close_up")
    assert "Drago is lost." in sit(shared.table.seats[0].key).html
    assert slide(sit(shared.table.watch_key)) is None


def test_moves_from_python_and_undo_leave_no_old_slide():
    game = showing_off()
    page = TablePage(Window(), local_match(game, people=[0, 1]))
    game.play("feed Drago meat")
    game.undo()
    assert slide(page) is None
    game.play("let Drago go hungry")
    assert "Drago goes hungry" in page.html
    game.play("sell no more")
    assert slide(page) is None


def test_lesson_4_shows_the_bunny_break_out():
    practice = PracticePage(Window(), LESSON.practices["feeding"])
    practice.handle(Click(act="start", value="Tuesday's draw"))
    while not slide(practice):
        click(practice.table, "move", moves_on(practice)[0])
    assert "Direbunny breaks out" in practice.html
    assert "more strength for Direbunny&#39;s cage" in click(practice.table, "close_up")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_the_story_is_what_the_game_did(players):
    game = petlab.new_game("petz", players=players, seed=players)
    seating = Seating(game.variant, "heuristic", 0)
    while game.decision:
        seating.step(game)
    happened, round = {}, 0
    for event in game.events:
        round += event.kind == "turn"
        if "need" in event.fields:
            happened.setdefault((event.seat, round), []).append(event.text)
    assert len(happened) > players
    for (seat, round), texts in happened.items():
        story, undecided = as_played(game, seat, round)
        assert sorted(event.text for event in story.events if "need" in event.fields) == sorted(texts)
        assert not undecided
