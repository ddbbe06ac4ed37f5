"""What caused what: a game's events as a networkx graph."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal

import networkx as nx

from petlab.engine import GameDefinition, View
from petlab.engine.errors import PetlabError, shorten
from petlab.engine.events import SeenEvent
from petlab.engine.game import Game
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Seat

# Whatever happens in a turn has the turn as its cause, which does not make it all one chain.
FRAMES = ("turn", "phase")
UNUSED = ("decline", "silent")

Chain = int | Literal["last", "deepest"] | None


def reaction_graph(game: Game | View, chain: Chain = None) -> nx.DiGraph:
    """A graph over event ids, with an edge from each cause to its effect.

    `chain` narrows it to one chain: "last", "deepest", or the one that holds an event's id. Each node has
    the event's `kind`, `seat`, `rule`, `text`, `card` and `turn`; its `depth` in reactions; and in `silent`,
    the cards that did not answer it.

    >>> import petlab
    >>> graph = reaction_graph(petlab.scenario("petopolis", "snake", played=True), "last")
    >>> [graph.nodes[event]["kind"] for event in graph]
    ['play', 'attack', 'trash', 'react', 'attack', 'trash']
    """
    if isinstance(game, View):
        graph = _graph_of(game.events, game.variant.definition, game.names, game.turn)
    elif not isinstance(game, Game):
        raise PetlabError(f"A reaction graph is made from a game or a view, not from {shorten(game)}.")
    elif game.definition.silences:
        graph = timeline_graph(Timeline(game), ALL)
    else:
        graph = _graph_of(game.view(ALL).events, game.definition, game.names, game.turn)
    return graph if chain is None else chain_of(graph, chain)


def timeline_graph(timeline: Timeline, seat: Seat) -> nx.DiGraph:
    """The graph of what one seat saw, with the silences that it could tell."""
    definition, events = timeline.game.definition, timeline.seen(seat)
    graph = _graph_of(events, definition, timeline.game.names, timeline.game.turn)
    if definition.silences:
        for event in events:
            moment = View(timeline.frames[timeline.frame_of(event.id, seat)].state, seat)
            graph.nodes[event.id]["silent"] = tuple(definition.silences(moment, event))
    return graph


def _graph_of(
    events: Sequence[SeenEvent], definition: GameDefinition, names: Sequence[str], last_turn: int
) -> nx.DiGraph:
    graph = nx.DiGraph(game=definition.name, names=tuple(names))
    turn = last_turn - sum(event.kind == "turn" for event in events)  # a scenario may start in any turn
    for event in events:
        turn += event.kind == "turn"
        cause: dict[str, Any] = (
            graph.nodes[event.cause] if event.cause is not None else {"kind": FRAMES[0], "depth": 0}
        )
        reacts = event.kind in definition.reactions
        graph.add_node(
            event.id,
            kind=event.kind,
            seat=event.seat,
            rule=event.rule,
            rule_text=definition.rulebook[event.rule].text,
            text=event.text,
            card=event.data.get("card"),
            turn=turn,
            cause=event.cause,
            chain=event.id if cause["kind"] in FRAMES else cause["chain"],
            reaction=reacts,
            depth=cause["depth"] + reacts,
            silent=(),
        )
        for earlier in (event.cause, *event.data.get("also", ())):
            if earlier is not None:
                graph.add_edge(earlier, event.id)
    return graph


def chains(graph: nx.DiGraph) -> dict[int, list[int]]:
    """The events of each chain, by the id of its first. A lone event is no chain."""
    found: dict[int, list[int]] = {}
    for event, first in graph.nodes(data="chain"):
        found.setdefault(first, []).append(event)
    return {first: events for first, events in found.items() if len(events) > 1}


def chain_of(graph: nx.DiGraph, chain: Chain) -> nx.DiGraph:
    """One chain, with whatever in earlier ones led up to it. It is empty if the game has had none."""
    every, nodes = chains(graph), graph.nodes
    if chain == "last":
        fights = [events for events in every.values() if len(events) > 2] or list(every.values())
        events = fights[-1] if fights else []
    elif chain == "deepest":
        events = max(
            every.values(), key=lambda ids: (max(nodes[id_]["depth"] for id_ in ids), len(ids)), default=[]
        )
    elif isinstance(chain, Integral) and chain in graph:
        events = every.get(nodes[chain]["chain"], [chain])
    else:
        raise PetlabError(
            f'A chain is "last", "deepest" or an event id below {len(graph)}, not {shorten(chain)}.'
        )
    kept, unread = set(events), list(events)
    while unread:
        for cause in graph.predecessors(unread.pop()):
            if cause not in kept and nodes[cause]["kind"] not in FRAMES:
                kept.add(cause)
                unread.append(cause)
    part = nx.DiGraph(**graph.graph)
    part.add_nodes_from((event, nodes[event]) for event in sorted(kept))
    part.add_edges_from(
        (cause, event) for event in sorted(kept) for cause in graph.pred[event] if cause in kept
    )
    return part


def why_silent(game: Game, card: str, chain: Chain = "last") -> str:
    """Why a card did not react in a chain.

    >>> import petlab
    >>> why_silent(petlab.scenario("petopolis", "sleeping-snake", played=True), "Snake")
    'Snake is an egg.'
    """
    name = game.variant.deck[card].name
    graph = reaction_graph(game, chain)
    reasons: list[str] = []
    remarks: list[str] = []
    for _, node in graph.nodes(data=True):
        if node["card"] == name and node["kind"] in UNUSED:
            reasons.append(node["text"])
        elif node["card"] == name and node["reaction"]:
            reasons.append(f"It was not silent: {node['text']}")
        for silence in node["silent"]:
            if silence.card == name:
                (reasons if silence.notable else remarks).append(silence.why)
    if not reasons and any(kind == "end" for _, kind in graph.nodes(data="kind")):
        remarks.append(f"The game ended before {name} could react.")
    pending = game.decision is not None and game.decision.kind in game.definition.mid_chain
    if not reasons and pending and any(move.card == name for move in game.glance(ALL).moves):
        return f"{name} may react now: the game is waiting for that choice."
    return " ".join(dict.fromkeys(reasons or remarks)) or f"Nothing in this chain called on {name}."
