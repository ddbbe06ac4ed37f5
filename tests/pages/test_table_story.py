"""A table plays moves out, lets a player catch up, and asks before anything is given away."""

import re
from html import unescape
from random import Random

import pytest

import petlab
from petlab.engine.timeline import Timeline
from petlab.games import game_names
from petlab.pages.table.film import Film
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.table.play import PlayPage
from petlab.pages.window import Window
from tests.tables import click, moves_on, open_table


def words(page, part):
    """What one element says. It must hold no other of its tag."""
    html = re.search(rf'<(\w+) class="[^"]*\b{part}\b.*?</\1>', page.html, re.S)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def rockslide(window=None, **more):
    """B, a bot, is about to trash A's Owl."""
    table = {"hands": [["Hen"], ["Rockslide"]], "pets": [["Owl"], []]}

    def attacker(view):
        return next((move for move in view.moves if move.card == "Rockslide"), view.moves[0])

    return TablePage(window or Window(), local_match(petlab.scenario("petopolis", **table), attacker, **more))


def recorded(timer):
    """A window, and the list of all that it is shown."""
    window, drawn = Window(timer=timer), []
    show = window.show
    window.show = lambda drawing: (drawn.append(drawing.html), show(drawing))
    return window, drawn


def test_each_event_is_shown_in_turn_on_the_board_of_its_moment(clock):
    window, drawn = recorded(clock.timer)
    page = rockslide(window)
    first = len(page.view().events)
    click(page, "move", "collect stones")
    assert moves_on(page) == []
    clock.run(30)
    shown = {int(re.search(r'data-event="(\d+)"', html)[1]): html for html in drawn}
    assert list(shown) == list(range(first, len(page.view().events) + 1))

    attack, trash = (shown[event.id + 1] for event in page.view().events if event.kind in ("attack", "trash"))
    assert 'data-look="attack" data-source="seat:1" data-target="pet:0:Owl:0"' in attack
    assert 'data-key="pet:0:Owl:0"' in attack and 'data-key="pet:0:Owl:0"' not in trash


def test_skip_goes_straight_to_the_next_question(clock):
    page = rockslide(Window(timer=clock.timer))
    click(page, "move", "collect stones")
    click(page, "skip")
    assert page.game.turn == 3 and moves_on(page)


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_a_film_has_the_stepper_s_view_of_each_event_that_the_seat_saw(name):
    game, film, rng = petlab.new_game(name, 3, seed=5), Film(), Random(5)
    film.follow(game, 1)
    first = len(game.view(1).events)
    while game.decisions and len(game.steps) < 60:
        asked = rng.choice(game.decisions)  # a batch is answered in any order
        game.play(rng.choice(asked.moves), seat=asked.seat)
        film.follow(game, 1)
    assert [len(frame.events) for frame in film.frames] == list(
        range(first + 1, len(game.view(1).events) + 1)
    )
    timeline = Timeline(game)
    for frame in film.frames:
        if not timeline.frames[index := timeline.frame_of(frame.events[-1].id, 1)].at_rest:
            assert frame.board == timeline.view(index, 1).board


def test_all_that_is_drawn_is_the_same_whichever_card_is_hidden(clock):
    def films(hidden, next_in_deck):
        game = petlab.scenario("petopolis", hands=[[hidden], ["Hen"]], top=next_in_deck)
        window, drawn = recorded(clock.timer)
        page = TablePage(
            window, local_match(game, lambda view: next(move for move in view.moves if move.card), [1])
        )
        click(page, "panel", "log")
        clock.run(30)
        assert page.game.turn == 2
        return drawn

    one = films("Skunk", ["Owl", "Owl", "Dog", "Crab", "Goose"])
    assert one == films("Turtle", ["Goose", "Crab", "Tiger", "Dog", "Owl"])
    assert len(one) > 3 and "Skunk" not in "".join(one)


def test_the_recap_says_what_was_done_to_you_until_you_act_and_outlives_a_reload():
    page = rockslide()
    click(page, "move", "collect stones")
    expected = "Since you moved: B's Rockslide tries to trash A's Owl. A's Owl is trashed."
    click(page, "panel", "rules")
    assert words(page, "pt-recap") == expected
    assert words(TablePage(Window(), page.match), "pt-recap") == expected
    assert "pt-recap" not in click(page, "move", "lay Hen")


def test_the_log_is_whole_can_be_cut_down_and_each_line_says_why():
    game = petlab.play_out(petlab.new_game("petopolis", 3, seed=1))
    page, events = TablePage(Window(), local_match(game)), game.view(0).events
    listed = re.findall(r'data-act="why" data-value="(\d+)"', click(page, "panel", "log"))
    assert sorted(map(int, listed)) == list(range(len(events))) and len(events) > 100
    assert f"<h3>Turn {game.turn}</h3>" in page.html

    page = rockslide()
    click(page, "move", "collect stones")
    click(page, "log", "mine")
    assert "A's Owl is trashed." in words(page, "pt-log") and "B draws" not in words(page, "pt-log")
    click(page, "why", next(event.id for event in page.view().events if event.kind == "trash"))
    why = words(page, "pt-log").partition("A's Owl is trashed.")[2]
    assert page.game.definition.rulebook["trash"].text in why
    assert re.search("because.*tries to trash.*because.*B plays Rockslide", why)


def test_a_card_that_is_a_move_is_read_without_making_it():
    page = rockslide()
    assert page.view().cards["Hen"].describe() in unescape(click(page, "read", "hand:0:Hen:0"))
    assert re.search(r'pl-explained.*data-move="lay Hen"', page.html, re.S)
    assert page.steps == 0
    assert "pl-explained" not in click(page, "read", "hand:1:Rockslide:0")


def test_a_rival_opens_on_a_tap_and_shows_no_more_than_is_known():
    game = petlab.scenario("petopolis", hands=[["Hen"], ["Goose"]], pets=[[], ["Snake"]], eggs=[[], ["Crab"]])
    page = TablePage(Window(), local_match(game))
    assert "pl-sheet" not in page.html
    click(page, "unfold", "seat:1")
    assert game.variant.deck["Snake"].describe() in words(page, "pl-sheet")
    assert "Goose" not in page.html and "Crab" not in page.html


def mewmew(clock, *mine, **more):
    hands = [list(mine), ["Water Wolf", "Tree Bear", "Fire Lion"]]
    return TablePage(
        Window(timer=clock.timer), local_match(petlab.scenario("mewmew", hands=hands, **more), people=[0])
    )


@pytest.mark.parametrize(
    ("call", "answer"),
    [("mewmew", "You hold 2 cards"), ("woof", "your last card"), ("busted", "Nobody can be")],
)
def test_a_call_that_is_not_due_gets_an_answer(clock, call, answer):
    page = mewmew(clock, "Tree Mouse", "Fire Fox", starting_seat=1)
    assert f'data-act="not_now" data-value="{call}"' in page.html
    assert answer in click(page, "not_now", call)


def test_a_move_that_gives_the_game_away_asks_first(clock):
    page = mewmew(clock, "Tree Mouse")
    click(page, "move", "play Tree Mouse")
    for answer, steps in (("no", 1), ("yes", 2)):
        assert "Keep quiet?" in click(page, "move", "A says nothing")
        click(page, "confirm", answer)
        assert len([step for step in page.game.steps if step[0] == 0]) == steps


def test_the_last_screen_has_standings_and_says_why_it_ended(clock):
    page = mewmew(clock, "Tree Mouse", special_edition=True)
    for move in ("play Tree Mouse", "call Woof"):
        click(page, "move", move)
        clock.run(0.1 if move.startswith("play") else 5)
    assert words(page, "pl-standings") == "1 A Player A you winner No cards left 2 B Player B 3 cards left"
    assert page.game.definition.rulebook["win"].text in words(page, "pt-headline")
    assert "pl-board" in click(page, "last_table")
    assert "Special Edition: on." in click(page, "panel", "rules")


@pytest.fixture
def shared_screen(store):
    """Red has moved, and the screen is on its way to Blue, who holds a Crab."""
    game = petlab.scenario(
        "petopolis", hands=[["Goose"], ["Crab"]], top=["Owl"] * 2 + ["Hen"] * 2, names=["Red", "Blue"]
    )
    key = open_table(store, game=game, one_screen=True).table.screen_key
    page = PlayPage(Window(), {"key": key}, store).table
    click(page, "uncover")
    click(page, "move", "collect stones")
    return page


def test_stepping_through_under_the_cover_shows_no_hand(shared_screen):
    html = click(shared_screen, "step_through")
    assert "data-region" in html and "Crab" not in html and "Goose" not in html


def test_undo_asks_before_it_takes_back_another_person_s_move(shared_screen):
    click(shared_screen, "uncover")
    assert "The last move was Red&#39;s" in click(shared_screen, "undo")
    click(shared_screen, "confirm", "no")
    assert shared_screen.steps == 1
    click(shared_screen, "undo")
    assert "last move was taken back" in click(shared_screen, "confirm", "yes")
    assert shared_screen.steps == 0 and "Crab" not in shared_screen.html
