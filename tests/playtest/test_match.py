"""What a match does, whichever storage keeps its game."""

import re
from pathlib import Path

import pytest

import petlab
from petlab.playtest.match import Match, StaleMove
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.storage import MemoryStorage
from tests.tables import attacked_snake, move, open_table, play_to_the_end


@pytest.fixture(params=["memory", "sqlite"])
def match_of(request, store):
    def make(game, bots, pace=0):
        if request.param == "memory":
            return Match(MemoryStorage(game, bots, pace))
        return SharedGame(store, store.open_table(game, bots, pace=pace).id)

    return make


def deal(**options):
    return petlab.new_game("petopolis", players=2, seed=7, **options)


@pytest.mark.parametrize("name", ["petopolis", "mewmew"])
def test_bots_play_the_same_game_in_memory_and_in_the_store(name, store):
    game, bots = petlab.new_game(name, players=3, seed=3, turn_cap=12), ["random", "heuristic", "random"]
    stored, kept = open_table(store, bots, game.copy()), Match(MemoryStorage(game, bots, 0))
    for match in (stored, kept):
        play_to_the_end(match)
    assert kept.game is game
    assert stored.game.steps == game.steps


def test_subscribers_hear_of_each_change_and_of_no_refusal(match_of):
    match, heard = match_of(deal(), [None, None]), []
    stop = match.subscribe(lambda: heard.append(len(match.game.steps)))
    match.play(0, "collect stones", 0)
    with pytest.raises(StaleMove):
        match.play(0, "collect stones", 0)
    stop()
    move(match, "collect stones")
    assert heard == [1]


def test_a_subscriber_hears_of_another_pages_move_at_the_next_tick(store):
    (mine, yours), heard = open_table(store, pages=2), []
    yours.subscribe(lambda: heard.append(yours.view(1).decision.seat))
    move(mine, "collect stones")
    assert (yours.tick(), yours.tick(), heard) == (True, False, [1])


def test_bots_wait_for_the_pace_and_while_the_match_is_paused(match_of):
    match = match_of(deal(), [None, "random"], pace=60)
    move(match, "collect stones")
    assert not match.tick()
    match.set_pace(0)
    match.is_paused = True
    assert not match.tick()
    match.is_paused = False
    assert match.tick()
    with pytest.raises(petlab.SetupError, match="0 to 60"):
        match.set_pace(61)


def test_a_standing_order_answers_at_a_tick(match_of):
    game = attacked_snake()
    seat, made = game.decision.seat, len(game.steps)
    match = match_of(game, [None] * game.players)
    assert not match.tick()
    match.always_use(seat, "Snake")
    assert match.tick()
    assert match.game.steps[made][1].card == "Snake"


def test_play_again_keeps_the_variant_the_players_and_the_pace(match_of):
    match = match_of(deal(turn_cap=2, names=["Red", "Bot B"]), [None, "random"])
    play_to_the_end(match)
    match.set_pace(5)
    match.play_again()
    game = match.game
    assert (game.steps, game.names, game.options.turn_cap) == ([], ("Red", "Bot B"), 2)
    assert (match.storage.bots, match.pace) == ([None, "random"], 5)
    assert game.seed != 7


def test_a_stored_bot_keeps_its_budget_and_a_withdrawn_one_is_replaced(store):
    shared = open_table(store, ["search:5", "random"])
    store.rows("UPDATE seats SET bot = 'withdrawn' WHERE seat = 1")
    assert SharedGame(store, shared.id).storage.bots == ["search:5", "heuristic"]


def test_only_the_store_holds_queries():
    package = Path(petlab.__file__).parent
    query = re.compile(r"\b(SELECT|INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b|store\.(rows|value|insert)\(")
    found = {path for path in package.rglob("*.py") if query.search(path.read_text("utf-8"))}
    assert {path for path in found if path.parent.name != "store"} == {package / "playtest" / "database.py"}
