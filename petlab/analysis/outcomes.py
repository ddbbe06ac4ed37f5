"""Every way that a chain can end, found by trying every answer."""

import json
import sys
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import networkx as nx

from petlab.analysis.answers import FRAMES
from petlab.engine import Move, State, View
from petlab.engine.errors import PetlabError, whole
from petlab.engine.events import Event, ObservedLog
from petlab.engine.game import Game
from petlab.engine.views import ALL, plain

CAP = 1000


class _Line(NamedTuple):
    """One whole answer, such as a pet and its target, and where it leads."""

    moves: tuple[Move, ...]
    game: Game
    table: State[Any, Any]  # as the chain left it, before the turn went on
    goes_on: bool


def outcome_graph(game: Game, cap: int = CAP) -> nx.DiGraph:
    """A graph from the pending decision, node 0, to every way that its chain can end.

    A node's `kind` is "choice" or "ending", and lines that leave the same table share their ending. An
    ending has a `summary`, the `ways` to reach it, and the `game` after the first of them. An edge has a
    `label`, and in `lines` the moves of each answer. It looks at hidden cards, and follows `cap` answers
    at most: `graph.graph["complete"]` says whether that was enough.

    >>> import petlab
    >>> graph = outcome_graph(petlab.scenario("petopolis", "snake"))
    >>> [graph.edges[edge]["label"] for edge in graph.edges]
    ["react with Snake, trash A's Cheetah", 'pass']
    """
    if not isinstance(game, Game) or game.decision is None:
        raise PetlabError("Outcomes need a game with a decision pending.")
    search = _Search(game, whole(cap, "`cap`", 1, sys.maxsize))
    search.branch(game.copy(), ())
    if not search.graph.graph["complete"]:
        warnings.warn(f"Stopped at the cap of {cap} answers, so some endings may be missing.", stacklevel=2)
    return search.graph


class _Search:
    def __init__(self, game: Game, cap: int) -> None:
        self.graph = nx.DiGraph(game=game.definition.name, names=game.names, complete=True, cap=cap)
        self.left = cap
        self.endings: dict[object, int] = {}

    def branch(self, game: Game, path: tuple[Move, ...]) -> int:
        assert game.decision is not None
        node = len(self.graph)
        self.graph.add_node(
            node, kind="choice", seat=game.decision.seat, text=game.decision.prompt, moves=path
        )
        for line in _lines(game, ()):
            if not self.left:
                self.graph.graph["complete"] = False
                break
            self.left -= 1
            reached = self.branch(line.game, path + line.moves) if line.goes_on else self.ending(line, path)
            label = ", ".join(move.label(game.names) for move in line.moves)
            edge = self.graph.get_edge_data(node, reached) or {"label": "", "lines": ()}
            label = f"{edge['label']}; or {label}" if edge["label"] else label
            self.graph.add_edge(node, reached, label=label, lines=(*edge["lines"], line.moves))
        return node

    def ending(self, line: _Line, path: tuple[Move, ...]) -> int:
        view, summarise = View(line.table, ALL), line.game.definition.summary
        seats = zip(view.names, summarise(view), strict=True) if summarise else ()
        summary = tuple(f"{name}: {words}" for name, words in seats)
        key = (summary or json.dumps(plain(view.board)), view.outcome)
        if key not in self.endings:
            self.endings[key] = len(self.graph)
            self.graph.add_node(
                self.endings[key],
                kind="ending",
                text=f"Ending {len(self.endings)}",
                summary=summary,
                winners=view.outcome.winners if view.outcome else (),
                ways=0,
                moves=path + line.moves,
                game=line.game,
            )
        self.graph.nodes[self.endings[key]]["ways"] += 1
        return self.endings[key]


def _lines(game: Game, made: tuple[Move, ...]) -> Iterator[_Line]:
    assert game.decision is not None
    seat = game.decision.seat
    for move in game.decision.moves:
        line = _follow(game, move, (*made, move))
        if line.game.can_take_back(seat):
            yield from _lines(line.game, line.moves)
        else:
            yield line


def _follow(game: Game, move: Move, moves: tuple[Move, ...]) -> _Line:
    after, earlier = game.copy(), game.state.log or []
    tables, over = [game.state], False

    def picture(event: Event) -> None:
        nonlocal over
        log = after.state.log or []
        is_new_matter = event.cause is None or log[event.cause].kind in FRAMES
        # The first event of a fresh action also hangs on the turn, but it opens the chain.
        over = over or (is_new_matter and event.id > len(earlier))
        if not over:
            tables.append(after.state.copy())

    after.state.log = ObservedLog(picture, earlier)
    after.play(move)
    after.state.log = list(after.state.log)
    decision = after.decision
    goes_on = not over and decision is not None and decision.kind in game.definition.mid_chain
    return _Line(moves, after, tables[-1], goes_on)
