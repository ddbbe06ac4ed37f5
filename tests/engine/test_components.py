"""Dice, counters, tokens, tracks, grids and maps."""

import json
import pickle

import networkx as nx
import pytest

import petlab
from petlab.engine import Counter, Dice, Grid, HexGrid, Map, Supply, Token, Track
from petlab.testing import check_game
from tests.engine.component_toys import FAIR, WOOD

A, B = Token(0), Token(1)


@pytest.fixture
def state():
    return petlab.new_game(FAIR, seed=1).state


def test_dice_show_real_faces_while_a_plain_roll_counts_from_zero(state):
    assert set(Dice("many", 100).roll(state)) == {1, 2, 3, 4, 5, 6}
    assert {state.roll("plain", 6) for _ in range(100)} == {0, 1, 2, 3, 4, 5}


def test_held_dice_keep_their_faces(state):
    dice = Dice("big", 3, faces=1000)
    first = dice.roll(state)
    dice.hold(0, 2)
    (second,) = dice.roll(state)
    assert list(dice) == [first[0], second, first[2]] and second != first[1]
    assert [str(move) for move in dice.offer("hold", dice.free)] == ["hold die 2"]
    dice.release()
    assert len(dice.roll(state)) == 3


def test_a_track_stops_at_its_ends_and_a_loop_goes_round():
    path, lap = Track("path", 5), Track("lap", 5, loop=True)
    assert [path.advance(A, steps) for steps in (2, 9, -1, -9)] == [2, 5, 4, 0]
    assert [lap.advance(A, steps) for steps in (5, 1, -1, 12)] == [5, 1, 5, 2]
    assert not path.tokens and lap.neighbours(1) == (5, 2) and path.neighbours(1) == (2,)


def test_a_grid_knows_its_geometry():
    chess = Grid("chess", 8, 8)
    assert chess.step("b1", (1, 2)) == "c3" and chess.step("a1", (-1, 0)) is None
    assert chess.reach("a1")["h8"] == 14 and Grid("king", 8, 8, diagonals=True).reach("a1")["h8"] == 7
    assert len(Grid("four in a row", 7, 6).lines(4)) == 69
    assert Grid("holed", 4, 1, without=["c1"]).ray("a1", (1, 0)) == ("b1",)


def test_a_hexagon_of_side_five_has_61_spaces_within_four_steps_of_its_middle():
    steps = HexGrid.hexagon("hive", 5).reach("e5")
    assert [list(steps.values()).count(ring) for ring in range(5)] == [1, 6, 12, 18, 24]


def test_a_group_is_joined_by_one_owners_tokens():
    grid = Grid("go", 3, 3)
    for token, space in ((A, "a1"), (A, "a2"), (B, "b2"), (A, "c2")):
        grid.put(token, space)
    assert grid.group("a1") == ["a1", "a2"]


def test_a_map_follows_its_graph_and_its_arrows():
    river = Map("river", nx.DiGraph([("Spring", "Ford"), ("Ford", "Sea")]))
    assert river.reach("Ford") == {"Ford": 0, "Sea": 1}
    with pytest.raises(petlab.PetlabError, match="No link"):
        river.link("Sea", "Ford")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Dice(2), "name comes first"),
        (lambda: Grid("field", 3, 3).put(A, "d1"), "Unknown space 'd1'"),
        (lambda: Grid("field", 3, 3).put(0, "a1"), "takes a Token"),
        (lambda: Grid("field", 3, 3).take("a1"), "no token on a1"),
        (lambda: Grid("field", 99, 3), "from 1 to 26"),
        (lambda: Supply("store").take(WOOD), "no wood left"),
        (lambda: Counter("points", seats=2).value, "for each seat"),
        (lambda: Counter("pot")[0], "seats="),
        (lambda: Map("land", {"a": "b"}), "networkx"),
        (lambda: Dice("dice").restore({"values": [7]}), "of the faces"),
        (lambda: Track("path", 3).restore({"tokens": 3}), "cannot be set"),
    ],
)
def test_a_slip_says_what_to_do(slip, advice):
    with pytest.raises(petlab.PetlabError, match=advice):
        slip()


def test_components_are_plain_state():
    check_game(FAIR, games=1)
    fresh, game = petlab.new_game(FAIR), petlab.play_out(petlab.new_game(FAIR, seed=2))
    for blank, played in zip(fresh.state.components(), game.state.components(), strict=True):
        blank.restore(json.loads(json.dumps(played.contents())))
        assert blank == played == pickle.loads(pickle.dumps(played))


def test_a_view_holds_a_copy_of_each_and_gives_it_as_data():
    game = petlab.new_game(FAIR, seed=1)
    view = game.view(0)
    game.play("settle c1")
    assert not view.board.public["hive"].tokens
    hive = game.view(1).to_dict()["board"]["public"]["hive"]
    assert hive["kind"] == "hex grid" and hive["tokens"] == {"c1": [{"owner": 0, "name": "", "art": ""}]}
