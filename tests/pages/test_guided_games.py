"""Each game teaches itself, whatever the learner does."""

import re
from html import unescape
from random import Random

import pytest

from petlab.games import find_game, game_names
from petlab.pages.home.page import HomePage
from petlab.pages.table.play import PlayPage
from petlab.pages.window import Window
from tests.tables import click, moves_on

GAMES = ("petopolis", "mewmew", "shapeshift", "petz")


def learning(store, game, window=None):
    play = PlayPage(window or Window(), {"game": game, "guide": "1"}, store)
    click(play.table, "pace", 0.0)
    return play


def guide_says(table):
    said = re.search(r'<div class="pt-guide.*?</p>', table.html, re.S)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", said[0])).split()) if said else ""


def ringed(table):
    """The move that the page's own style rule picks out."""
    selector = re.search(r"<style>[^<]*\[data-move='([^']*)'", table.html)
    return selector and "".join(chr(int(code, 16)) for code in selector[1].split("\\")[1:])


def settle(table):
    """Let the tutor answer, and turn any slides."""
    while True:
        table.match.refresh()
        if table.interludes.slide:
            click(table, "go_on", table.interludes.mark)
        elif not table.match.tick():
            return


def follow(table, until=None):
    """Make the ringed moves, and return what the guide said at each."""
    said = []
    while settle(table) or ((move := ringed(table)) and move != until):
        assert move in moves_on(table)
        said.append(guide_says(table))
        click(table, "move", move, ms=700)
        assert not table.notice
    return said


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_ring_leads_through_every_idea_to_a_win_and_on_to_a_real_game(store, game):
    play, guide = learning(store, game), find_game(game).guide
    said = follow(play.table)
    assert len(said) == sum(len(idea.moves) for idea in guide.ideas)
    for number, idea in enumerate(guide.ideas, 1):
        assert any(f"{number} of {len(guide.ideas)} {idea.title}. {idea.words}" in line for line in said)
        assert len(idea.title + idea.words) < 170
    assert play.table.game.outcome.winners == (0,)
    assert "pt-last" in play.html and guide.farewell in guide_says(play.table)
    assert 'data-act="again"' not in play.html
    click(play.table, "real_game")
    assert play.table is None and play.setup.definition.name == game and "Who is playing?" in play.html


def test_the_home_page_and_the_set_up_lead_there_in_one_tap(store):
    home = HomePage(Window()).html
    assert all(f"game={game}&amp;guide=1" in home for game in GAMES)
    assert {game for game in game_names() if find_game(game).guide} == set(GAMES)
    play = PlayPage(Window(), {"game": "shapeshift"}, store)
    assert 'data-act="guide"' in play.html
    click(play, "guide")
    assert ringed(play.table) == "play Feline head"


def test_a_reload_finds_the_same_place_even_between_a_card_and_its_target(store):
    table = learning(store, "petopolis").table
    follow(table, until="trash B's Kitsune")
    again = PlayPage(Window(), {"key": table.match.table.screen_key}, store).table
    assert guide_says(again).startswith("4 of 8") and ringed(again) == "trash B's Kitsune"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_learner_may_wander_off_and_come_back(store, game):
    table, rng = learning(store, game).table, Random(1)
    first = ringed(table)
    click(table, "move", first)
    settle(table)
    left_at = ringed(table)
    for _ in range(5):
        others = [str(move) for move in table.view().moves if str(move) != ringed(table)]
        click(table, "move", rng.choice(others), ms=700)
        click(table, "confirm", "yes")
        settle(table)
        if table.game.outcome:
            break
        assert "Off the path" in guide_says(table) and not ringed(table)
    click(table, "back_to_guide")
    assert ringed(table) == left_at
    follow(table)
    assert table.game.outcome.winners == (0,)


def test_the_tutor_waits_for_each_call_and_a_slow_slap_can_be_tried_again(store, clock):
    table = learning(store, "mewmew", Window(timer=clock.timer)).table
    follow(table, until="slap")
    click(table, "move", "slap", ms=20_000)
    settle(table)
    assert "Off the path" in guide_says(table)
    click(table, "back_to_guide")
    assert ringed(table) == "slap"
    for call in ("A calls MewMew", "call Woof"):
        follow(table, until=call)
        steps = table.steps
        clock.run(30)
        assert table.steps == steps and ringed(table) == call


def test_needs_may_be_given_in_another_order(store):
    table = learning(store, "petz").table
    follow(table, until="give Fluffy green hunger")
    click(table, "move", "give Fluffy red anger")
    assert ringed(table) == "give Fluffy green hunger"
