"""What caused what: a game's events as a networkx graph."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from numbers import Integral
from typing import Any, Literal, NamedTuple

import networkx as nx

from petlab.analysis.answers import FRAMES
from petlab.engine import GameDefinition, View
from petlab.engine.errors import PetlabError, shorten, whole
from petlab.engine.events import SeenEvent, Silence
from petlab.engine.game import Game
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Seat

UNUSED = ("decline", "silent")

Chain = int | Literal["last", "deepest"] | None


def reaction_graph(game: Game | View, chain: Chain = None) -> nx.DiGraph:
    """A graph over event ids, with an edge from each cause to its effect.

    `chain` narrows it to one chain: "last", "deepest", or the one that holds an event's id. Each node has
    the event's `kind`, `seat`, `rule`, `text`, `card` and `turn`; its `depth` in reactions; the event that
    it `answers`, if any; and in `silent`, the cards that did not answer it.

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
            if silences := tuple(definition.silences(moment, event)):
                graph.nodes[event.id]["silent"] = tuple(_settled(graph, event.id, silences))
    return graph


def _answers_to(graph: nx.DiGraph, event: int) -> list[int]:
    """The events in which a card answered this one, or what it did; or in which one declined to."""
    nodes, found = graph.nodes, []
    for effect in graph.succ[event]:
        if nodes[effect]["reaction"] or nodes[effect]["kind"] in UNUSED:
            found.append(effect)
        elif nodes[effect]["kind"] != nodes[event]["kind"]:
            found += _answers_to(graph, effect)
    return found


def _settled(graph: nx.DiGraph, event: int, silences: Iterable[Silence]) -> Iterator[Silence]:
    """A woken card keeps its silence only if no event tells what it did, and then this says why not."""
    answers = [graph.nodes[answer] for answer in _answers_to(graph, event)]
    for answer in answers:
        answer["answers"] = event
    told = Counter((answer["seat"], answer["card"]) for answer in answers)
    ending = graph.nodes[len(graph) - 1]
    is_latest = ending["chain"] == graph.nodes[event]["chain"]
    for silence in silences:
        key = silence.seat, silence.card
        if not silence.woken:
            yield silence
        elif told[key] > 0:
            told[key] -= 1
        else:
            who = silence.why.replace(silence.card, f"other {silence.card}") if key in told else silence.why
            if any(answer["kind"] == "block" for answer in answers):
                why = f"{who} was not needed: the attack was blocked already."
            elif is_latest and ending["kind"] == "end":
                why = f"The game ended before {who} could react."
            elif is_latest:
                why = f"{who} may still react. The choice is yet to be made."
            else:
                why = f"{who} was not called on."
            yield silence._replace(why=why)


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
            answers=event.cause if reacts or event.kind in UNUSED else None,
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


def notable_chains(graph: nx.DiGraph, upsets: Iterable[str] = ()) -> dict[int, list[int]]:
    """The chains worth a look: a card answered or might have, the game ended, or there was such an upset."""
    kinds = {*UNUSED, "out", "end", *upsets}

    def is_notable(node: dict[str, Any]) -> bool:
        return node["reaction"] or node["kind"] in kinds or any(silence.notable for silence in node["silent"])

    return {
        first: events
        for first, events in chains(graph).items()
        if any(is_notable(graph.nodes[event]) for event in events)
    }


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


class _Reason(NamedTuple):
    event: int  # what called on the card
    seat: int | None
    words: str
    notable: bool = True
    is_event: bool = False
    has_reacted: bool = False


def why_silent(game: Game, card: str, chain: Chain = "last", seat: int | None = None) -> str:
    """Why a card did not react in a chain. `seat` asks about one owner's card alone.

    Where there is more than one reason, each says whose card it means, and at which attack.

    >>> import petlab
    >>> why_silent(petlab.scenario("petopolis", "sleeping-snake", played=True), "Snake")
    'Snake is an egg.'
    """
    name, names = game.variant.deck[card].name, game.names
    seats = range(game.players) if seat is None else [whole(seat, "The seat", 0, game.players - 1)]
    graph = reaction_graph(game, chain)
    found = sorted(
        (reason for reason in _reasons(graph, name) if reason.seat is None or reason.seat in seats),
        key=lambda reason: reason.event,
    )
    reasons = [reason for reason in found if reason.notable]
    has_twin = len({reason.seat for reason in found}) > 1

    asked, is_latest = game.decision, not reasons or len(game.events) - 1 in graph
    is_waiting = asked and asked.kind in game.definition.mid_chain and asked.seat in seats and is_latest
    is_offered = asked and is_waiting and any(move.card == name for move in asked.moves)
    if asked and is_offered and all(reason.seat == asked.seat for reason in reasons):
        whose = f"{names[asked.seat]}'s " * has_twin
        return f"{whose}{name} may react now: the game is waiting for that choice."
    if not reasons:
        remarks = [reason.words for reason in found]
        if any(kind == "end" for _, kind in graph.nodes(data="kind")):
            remarks.append(f"The game ended before {name} could react.")
        return " ".join(dict.fromkeys(remarks)) or f"Nothing in this chain called on {name}."
    if len({reason.words for reason in reasons}) == 1:
        first = reasons[0]
        if first.is_event or has_twin or first.seat is None:
            return f"It was not silent: {first.words}" if first.has_reacted else first.words
        return first.words.replace(f"{names[first.seat]}'s {name}", name, 1)
    by_event = {
        event: " ".join(dict.fromkeys(reason.words for reason in group))
        for event, group in groupby(reasons, key=lambda reason: reason.event)
    }
    if len(by_event) == 1:
        return by_event[reasons[0].event]
    return " ".join(
        f"At “{graph.nodes[event]['text'].rstrip('.')}”: {words}" for event, words in by_event.items()
    )


def _reasons(graph: nx.DiGraph, name: str) -> Iterator[_Reason]:
    for event, node in graph.nodes(data=True):
        if node["card"] == name and (node["reaction"] or node["kind"] in UNUSED):
            called = node["answers"] if node["answers"] in graph else event
            yield _Reason(called, node["seat"], node["text"], is_event=True, has_reacted=node["reaction"])
    for event, silences in graph.nodes(data="silent"):
        for silence in silences:
            if silence.card == name:
                yield _Reason(event, silence.seat, silence.why, silence.notable)
