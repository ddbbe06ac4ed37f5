import networkx as nx
import pytest

import petlab
from petlab.display.card_network import LOOP_SIGN, MAX_EDGES, network_figure


def test_an_edge_runs_from_the_attack_to_its_answer_and_not_from_its_victim():
    game = petlab.scenario("petopolis", "snake", played=True)
    graph = petlab.card_graph([petlab.new_game("petopolis"), game, game])
    edge = {"weight": 2, "games": 2, "examples": (1, 2), "loop": False}
    assert list(graph.edges(data=True)) == [("Rockslide", "Snake", edge)]
    assert graph.nodes["Snake"]["art"] == "🐍"


@pytest.fixture(scope="module")
def simulation():
    return petlab.simulate("petopolis", players=4, games=40, seed=3)


@pytest.mark.slow
def test_a_simulation_gives_the_graph_of_its_games_and_counts_every_reaction(simulation):
    games = [simulation.replay(row) for row in range(simulation.played)]
    graph = petlab.card_graph(simulation)
    assert list(graph.edges(data=True)) == list(petlab.card_graph(games).edges(data=True))
    assert graph.size("weight") == sum(
        event.kind in ("block", "react") for game in games for event in game.events
    )


def test_a_fast_simulation_is_replayed():
    fast, whole = (petlab.simulate("mewmew", games=4, fast=is_fast) for is_fast in (True, False))
    assert (
        list(petlab.card_graph(fast).edges(data=True))
        == list(petlab.card_graph(whole).edges(data=True))
        != []
    )


@pytest.mark.slow
def test_the_drawing_has_each_cards_art_and_marks_just_the_loops(simulation):
    graph = petlab.card_graph(simulation)
    loops = {(card, by) for card, by in graph.edges if nx.has_path(graph, by, card)}
    figure = petlab.draw(graph)
    lines, (discs, _) = figure.data[:-2], figure.data[-2:]
    assert {tuple(line.customdata[0]) for line in lines if LOOP_SIGN in "".join(line.text)} == loops != set()
    assert len(lines) == min(len(graph.edges), MAX_EDGES)
    assert len({image.source for image in figure.layout.images}) == len(discs.x)


def test_a_game_with_no_answers_says_so():
    graph = petlab.card_graph([petlab.new_game("petz")])
    assert network_figure(graph)["layout"]["title"]["text"] == "No card answered another in 1 game."


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        (lambda: "petopolis", "games or a simulation"),
        (lambda: [petlab.new_game("mewmew"), petlab.new_game("petopolis")], "of one game"),
        (lambda: petlab.compare("petopolis", {"hand_size": 3}, games=1), r"variants\['b'\]"),
    ],
)
def test_a_refusal_names_its_cause(games, cause):
    with pytest.raises(petlab.PetlabError, match=cause):
        petlab.card_graph(games())
