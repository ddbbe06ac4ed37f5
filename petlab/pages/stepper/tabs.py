"""The stepper's side: the chain of the moment, how it could end, win chances, the log, notes and rules."""

import warnings
from functools import cached_property
from typing import Any, NamedTuple

import networkx as nx

from petlab.analysis.chances import ChanceCurve
from petlab.analysis.outcomes import outcome_graph
from petlab.display.graphs import outcome_figure
from petlab.display.rules_page import rules_page
from petlab.engine import View
from petlab.engine.record import MAX_BRANCH_NAME, MAX_NOTE
from petlab.engine.views import ALL
from petlab.pages.stepper.chance_figure import chance_figure
from petlab.pages.stepper.reader import BranchReader

TABS = {
    "chain": "Chain",
    "endings": "Endings",
    "chances": "Win chances",
    "log": "Log",
    "notes": "Notes",
    "rules": "Rules",
}
MAX_ANSWERS = 200  # more would not fit on the page
MAX_FOUND = 150

Tab = tuple[dict[str, Any], dict[str, Any] | None]  # names for the template, and a figure


class Search(NamedTuple):
    words: str = ""
    seat: int | None = None
    rule: str = ""


class Tabs:
    """Works each tab out for one branch as one seat sees it, and keeps what is slow."""

    def __init__(self, reader: BranchReader, search: Search) -> None:
        self.reader, self.timeline, self.seat, self.search = reader, reader.timeline, reader.seat, search
        self.outcomes: nx.DiGraph | None = None

    @cached_property
    def curve(self) -> ChanceCurve:
        return ChanceCurve(self.timeline, self.seat)

    def chain(self, view: View, index: int) -> Tab:
        return {}, None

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
        curve, now, horizon = self.curve, len(view.events) - 1, self.reader.horizon(index)
        moments, leaps = curve.moments, [leap for leap in curve.turning_points if leap.after.event <= horizon]
        latest = [moment for moment in moments if moment.event <= now] or moments[:1]
        turn_starts = [event.id for event in self.reader.events if event.kind == "turn"]
        figure = chance_figure(
            moments, leaps, view.names, now, turn_starts, view.variant.definition.turn_name
        )
        return {"curve": curve, "leaps": leaps, "latest": latest[-1]}, figure

    def log(self, view: View, index: int) -> Tab:
        """With no search, what has happened so far, newest first."""
        reader, is_searching = self.reader, self.search != Search()
        found = reader.search(index, *self.search) if is_searching else view.events[::-1]
        cited = {event.rule for event in reader.events[: reader.horizon(index) + 1]} | {self.search.rule}
        return {
            "search": self.search,
            "is_searching": is_searching,
            "found": found[:MAX_FOUND],
            "total": len(found),
            "cited": [rule for rule in view.variant.definition.rulebook.values() if rule.id in cited],
        }, None

    def notes(self, view: View, index: int) -> Tab:
        return {"max_note": MAX_NOTE, "max_name": MAX_BRANCH_NAME}, None

    def rules(self, view: View, index: int) -> Tab:
        return {"rules": rules_page(view.variant)}, None
