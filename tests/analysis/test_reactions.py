import networkx as nx
import pytest

import petlab
from petlab.display.graphs import chain_rows


def named(name, **more):
    return petlab.scenario("petopolis", name, **more)


def endings(graph):
    return [node for _, node in graph.nodes(data=True) if node["kind"] == "ending"]


def test_the_graph_has_every_event_and_an_edge_from_each_cause():
    game = named("meteor-shower", played=True)
    graph = petlab.reaction_graph(game)
    assert list(graph) == [event.id for event in game.events]
    assert set(graph.edges) == {(event.cause, event.id) for event in game.events if event.cause is not None}
    chain = petlab.reaction_graph(game, "deepest")
    assert nx.is_arborescence(chain)
    assert {"block", "decline", "silent", "react"} <= {kind for _, kind in chain.nodes(data="kind")}
    assert max(depth for _, depth in chain.nodes(data="depth")) == 4


def test_a_views_graph_shows_only_what_the_seat_saw():
    graph = petlab.reaction_graph(named("meteor-shower", played=True).view(0), "last")
    assert "C draws 2 cards." in [text for _, text in graph.nodes(data="text")]


@pytest.mark.parametrize(
    ("scenario", "card", "why"),
    [
        ("sleeping-snake", "snake", "Snake is an egg."),
        ("sleeping-snake", "Tiger", "answers another kind of attack"),
        ("sleeping-snake", "Crab", "Nothing in this chain called on Crab."),
        ("meteor-shower", "Rabbit", "the attack was blocked"),
        ("meteor-shower", "Squirrel", "C chooses not to use Squirrel"),
        ("crab-tug-of-war", "Crab", "already reacted"),
        ("win-in-mid-chain", "Tiger", "game ended before"),
    ],
)
def test_why_a_defender_stayed_silent(scenario, card, why):
    assert why in petlab.why_silent(named(scenario, played=True), card)


def rows(game):
    return [row.text for row in chain_rows(petlab.reaction_graph(game, "last"))]


def attacked(card, aim, *answers, **position):
    return petlab.scenario("petopolis", hands=[[card]], moves=[f"play {card}", aim, *answers], **position)


def test_with_a_stolen_tiger_every_defender_has_a_row_that_says_whose_it_is():
    answers = "react with Tiger", "steal A's Unicorn"
    game = attacked("Tempting Treat", "steal B's Tiger", *answers, pets=[["Unicorn"], ["Tiger", "Snake"]])
    told = rows(game)
    assert told[2].startswith("No answer: B's Snake answers another kind of attack.")
    assert told[told.index("B's Tiger tries to steal A's Unicorn.") + 1] == "No answer: A's Tiger is an egg."
    assert petlab.why_silent(game, "Tiger") == (
        "At “A's Tempting Treat tries to steal B's Tiger”: B's Tiger reacts. "
        "At “B's Tiger tries to steal A's Unicorn”: A's Tiger is an egg."
    )
    assert petlab.why_silent(game, "Tiger", seat=1) == "It was not silent: B's Tiger reacts."


def test_two_cards_of_one_name_at_one_seat_are_told_apart():
    table = {"pets": [["Hen"], ["Snake", "Owl"]], "eggs": [[], ["Snake"]]}
    game = attacked("Rockslide", "trash B's Owl", "react with Snake", "trash A's Hen", **table)
    assert petlab.why_silent(game, "Snake") == "B's Snake reacts. B's other Snake is an egg."


def test_a_woken_defender_that_no_event_mentions_has_a_row_too():
    assert "No answer: The game ended before B's Tiger could react." in rows(
        named("win-in-mid-chain", played=True)
    )
    assert any("B's Snake may still react" in row for row in rows(named("snake")))
    game = attacked("Rockslide", "trash B's Owl", "block with Turtle", pets=[[], ["Turtle", "Turtle", "Owl"]])
    assert "No answer: B's other Turtle was not needed: the attack was blocked already." in rows(game)


def test_outcomes_show_when_the_order_matters():
    game = named("order-matters")
    graph = petlab.outcome_graph(game)
    assert graph.graph["complete"] and len(game.steps) == 2
    first = {graph.edges[0, node]["label"]: node for node in graph[0]}

    def deciders(label):
        later = {first[label], *nx.descendants(graph, first[label])}
        return {graph.nodes[node]["seat"] for node in later if graph.nodes[node]["kind"] == "choice"}

    assert deciders("react with Skunk, flip A's Dog") == {1}  # A never gets to block
    assert deciders("react with Tiger, steal A's Dragon") == {0, 1}


def test_orders_that_end_alike_share_their_ending():
    game = petlab.scenario(
        "petopolis",
        hands=[["Rockslide"]],
        pets=[[], ["Owl", "Rabbit", "Squirrel"]],
        moves=["play Rockslide", "trash B's Owl"],
    )
    assert sorted(end["ways"] for end in endings(petlab.outcome_graph(game))) == [1, 1, 1, 2]


def test_an_ending_knows_a_win():
    assert {end["winners"] for end in endings(petlab.outcome_graph(named("win-in-mid-chain")))} == {(), (1,)}


def test_the_cap_is_reported_in_words_and_in_the_figure():
    with pytest.warns(UserWarning, match="cap of 20"):
        graph = petlab.outcome_graph(named("meteor-shower"), cap=20)
    assert not graph.graph["complete"]
    assert "cap of 20" in petlab.draw(graph).layout.title.text


def test_a_figure_has_a_clickable_row_for_each_node_and_keeps_names_as_text():
    graph = petlab.reaction_graph(
        named("meteor-shower", played=True, names=["<b>x", "%{y}", "$z$", "D"]), "last"
    )
    *_, bars, words, _ = petlab.draw(graph).data
    assert list(bars.customdata) == list(graph)
    assert len(set(bars.y)) == len(graph) >= 28
    assert not any(bad in text for text in words.text for bad in ("<b>", "%{", "$"))
