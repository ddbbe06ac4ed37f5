"""Many games as one network of cards."""

from collections.abc import Iterable

import networkx as nx

from petlab.analysis.answers import Pair, Tally, add_game, answers
from petlab.analysis.matched import MatchedStudy
from petlab.analysis.simulation import Simulation
from petlab.engine.errors import PetlabError, shorten
from petlab.engine.game import Game
from petlab.engine.variant import Variant


def card_graph(games: Iterable[Game] | Game | Simulation) -> nx.DiGraph:
    """A graph over card names, with an edge from each card to those that answered it.

    An edge has its `weight`, the times that it happened; the number of `games` in which it did; as
    `examples`, the places of the first few of those in the list or the simulation; and `loop`, whether
    answers lead on from it back to its first card. A node has the card's `art`.

    >>> import petlab
    >>> graph = card_graph([petlab.scenario("petopolis", "snake", played=True)] * 2)
    >>> list(graph.edges(data="weight"))
    [('Rockslide', 'Snake', 2)]
    """
    if isinstance(games, MatchedStudy):
        label = list(games.variants)[-1]
        raise PetlabError(f"A card graph is of one side of a comparison, such as `.variants[{label!r}]`.")
    if isinstance(games, Simulation):
        if not games.plan.fast:
            return _graph(games.answers, [games.plan.variant], games.played)
        games = map(games.replay, range(games.played))  # it kept no events
    tallies: dict[Pair, Tally] = {}
    variants: dict[str, Variant] = {}
    count = 0
    for game in games if isinstance(games, Iterable) and not isinstance(games, str) else [games]:
        if not isinstance(game, Game):
            raise PetlabError(f"A card graph is made from games or a simulation, not from {shorten(game)}.")
        variants.setdefault(game.variant.deck.digest, game.variant)
        add_game(tallies, (one.pair for one in answers(game.events, game.definition.reactions)), count)
        count += 1
    if len(names := sorted({variant.definition.title for variant in variants.values()})) > 1:
        raise PetlabError(f"A card graph is of one game, but these are of {names[0]} and {names[1]}.")
    return _graph(tallies, list(variants.values()), count)


def _graph(tallies: dict[Pair, Tally], variants: list[Variant], games: int) -> nx.DiGraph:
    graph = nx.DiGraph(game=variants[0].definition.name if variants else None, games=games)
    for pair, tally in sorted(tallies.items()):
        graph.add_edge(*pair, weight=tally.times, games=tally.games, examples=tuple(tally.examples))
    art = {card.name: card.art or one.definition.art for one in variants for card in one.deck}
    nx.set_node_attributes(graph, {card: art.get(card, "") for card in graph}, "art")
    rings = {card: ring for ring in nx.strongly_connected_components(graph) for card in ring}
    nx.set_edge_attributes(graph, {(card, by): by in rings[card] for card, by in graph.edges}, "loop")
    return graph
