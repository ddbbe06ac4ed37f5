"""The lab's card graph: which card it is narrowed to, and the game behind a click on an edge."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from petlab.analysis.answers import Pair, answers
from petlab.analysis.card_graphs import card_graph
from petlab.analysis.simulation import Simulation
from petlab.display.card_network import network_figure
from petlab.engine.errors import PetlabError
from petlab.engine.game import Game


class Example(NamedTuple):
    game: Game
    event: int
    words: str
    has_another: bool


class Network:
    def __init__(self, games: Simulation, side: str) -> None:
        self.games, self.side, self.graph = games, side, card_graph(games)
        self.only: str | None = None
        self._opened: Counter[Pair] = Counter()

    def figure(self) -> dict[str, Any] | None:
        return network_figure(self.graph, self.only) if self.graph else None

    def pairs(self) -> list[tuple[str, str, dict[str, Any]]]:
        """The most frequent first."""
        edges = [edge for edge in self.graph.edges(data=True) if self.only in (None, *edge[:2])]
        return sorted(edges, key=lambda edge: -edge[2]["weight"])

    def narrow(self, card: str) -> None:
        self.only = card if card in self.graph else None

    def follow(self, clicked: str) -> Example | None:
        """A card narrows the graph, or widens it again. An edge gives its games in turn."""
        with suppress(ValueError, RecursionError):
            match json.loads(clicked):
                case [str(card)]:
                    self.narrow("" if card == self.only else card)
                case [str(card), str(by)] if self.graph.has_edge(card, by):
                    return self._example((card, by))
        return None

    def _example(self, pair: Pair) -> Example:
        rows = self.graph.edges[pair]["examples"]
        place = self._opened[pair] % len(rows)
        self._opened[pair] += 1
        game = self.games.replay(rows[place])
        for answer in answers(game.events, game.definition.reactions):
            if answer.pair == pair:
                words = f"{pair[1]} answers {pair[0]}: example {place + 1} of {len(rows)}"
                return Example(game, answer.event, words, len(rows) > 1)
        raise PetlabError("That game plays differently now. A bot must take all its chance from its seed.")
