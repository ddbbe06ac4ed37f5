"""The stepper's side: the chain of the moment, how it could end, win chances, the log and the rules."""

import warnings
from functools import cached_property
from typing import Any

import networkx as nx

from petlab.analysis.chances import ChanceCurve
from petlab.analysis.outcomes import outcome_graph
from petlab.analysis.reactions import chain_of, chains, timeline_graph
from petlab.display.graphs import chain_figure, outcome_figure
from petlab.display.rules_page import rules_page
from petlab.engine import View
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Seat
from petlab.engine.words import counted
from petlab.pages.stepper.chance_figure import chance_figure

TABS = {"chain": "Chain", "endings": "Endings", "chances": "Win chances", "log": "Log", "rules": "Rules"}
MAX_ANSWERS = 200  # more would not fit on the page

Tab = tuple[dict[str, Any], dict[str, Any] | None]  # names for the template, and a figure


class Tabs:
    """Works each tab out for one branch as one seat sees it, and keeps what is slow."""

    def __init__(self, timeline: Timeline, seat: Seat) -> None:
        self.timeline, self.seat = timeline, seat
        self.outcomes: nx.DiGraph | None = None

    @cached_property
    def graph(self) -> nx.DiGraph:
        return timeline_graph(self.timeline, self.seat)

    @cached_property
    def marks(self) -> list[tuple[int, str]]:
        """The frames where turns begin and where cards react."""
        return [
            (self.timeline.frame_of(event, self.seat), "reaction" if node["reaction"] else "turn")
            for event, node in self.graph.nodes(data=True)
            if node["reaction"] or node["kind"] == "turn"
        ]

    @cached_property
    def curve(self) -> ChanceCurve:
        return ChanceCurve(self.timeline, self.seat)

    @cached_property
    def _chains(self) -> dict[int, str]:
        labels, nodes, turn_name = {}, self.graph.nodes, self.timeline.game.definition.turn_name
        for first, events in chains(self.graph).items():
            reactions = sum(nodes[event]["reaction"] for event in events)
            size = counted(reactions, "reaction") if reactions else counted(len(events), "event")
            labels[first] = f"{turn_name} {nodes[first]['turn']}: {nodes[first]['text'][:50]} ({size})"
        return labels

    def chain(self, view: View, index: int) -> Tab:
        now = len(view.events) - 1
        own = self.graph.nodes[now]["chain"] if now >= 0 else None
        latest = [first for first in self._chains if first <= now] or list(self._chains)[:1]
        first = own if own in self._chains else latest[-1] if latest else None
        figure = None if first is None else chain_figure(chain_of(self.graph, first), now)
        return {"chains": self._chains, "chain": first}, figure

    def endings(self, view: View, index: int) -> Tab:
        self.outcomes = None
        if self.seat != ALL:
            return {"words": "Endings look at hidden cards, so choose the view with all cards open."}, None
        if view.decision is None:
            return {"words": "Step to a decision to see every way that it can end."}, None
        with warnings.catch_warnings(action="ignore"):  # the figure says when the cap is hit
            self.outcomes = outcome_graph(
                self.timeline.game.at(self.timeline.frames[index].steps), MAX_ANSWERS
            )
        endings = [
            (number, node) for number, node in self.outcomes.nodes(data=True) if node["kind"] == "ending"
        ]
        words = "Every way that this decision can end. Click one to play it out as a branch."
        return {"words": words, "endings": endings}, outcome_figure(self.outcomes)

    def chances(self, view: View, index: int) -> Tab:
        curve, now = self.curve, len(view.events) - 1
        moments, leaps = curve.moments, curve.turning_points
        latest = [moment for moment in moments if moment.event <= now] or moments[:1]
        turn_starts = [event.id for event in self.timeline.seen(self.seat) if event.kind == "turn"]
        figure = chance_figure(
            moments, leaps, view.names, now, turn_starts, view.variant.definition.turn_name
        )
        return {"curve": curve, "leaps": leaps, "latest": latest[-1]}, figure

    def log(self, view: View, index: int) -> Tab:
        return {"fresh": len(view.events) - 1}, None

    def rules(self, view: View, index: int) -> Tab:
        return {"rules": rules_page(view.variant)}, None
