"""A game's results and decisions, as one person's shelf holds them.

A decision is a piece of its own. So it outlives its result, and a tab that plays on cannot overwrite it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from petlab.analysis.decisions import DesignDecision
from petlab.engine.errors import PetlabError
from petlab.playtest.work import MAX_NAME, Piece, Shelf, ShelfWork

RESULT, DECISION = "balance", "decision"  # the `page` of a piece


class KeptDecision(BaseModel):
    result: str  # the id of its result's piece
    decision: DesignDecision


class Chapter(NamedTuple):
    """A result, or None if it has been deleted, with its decisions by their ids."""

    result: Piece | None
    decisions: dict[str, DesignDecision]

    @property
    def when(self) -> float:
        return self.result.changed if self.result else min(one.when for one in self.decisions.values())


class Journal:
    def __init__(self, shelf: Shelf, game: str) -> None:
        self.shelf, self.game = shelf, game

    def record(self, result: Piece, decision: DesignDecision) -> None:
        content = KeptDecision(result=result.id, decision=decision).model_dump()
        self.shelf.add(DECISION, ShelfWork(content, self.game, decision.text[:MAX_NAME]))

    def withdraw(self, decision_id: str) -> None:
        if (piece := self.shelf.find(decision_id)) and piece.page == DECISION:
            self.shelf.delete(piece.id)

    def decisions_on(self, result: Piece | None) -> dict[str, DesignDecision]:
        found = self._decisions(self._pieces()) if result else ()
        return {name: kept.decision for name, kept in found if result and kept.result == result.id}

    def chapters(self) -> list[Chapter]:
        """The oldest first."""
        pieces = self._pieces()
        chapters = {piece.id: Chapter(piece, {}) for piece in pieces if piece.page == RESULT}
        for name, kept in self._decisions(pieces):
            chapters.setdefault(kept.result, Chapter(None, {})).decisions[name] = kept.decision
        return sorted(chapters.values(), key=lambda chapter: chapter.when)

    def _pieces(self) -> list[Piece]:
        return [piece for piece in reversed(self.shelf.pieces()) if piece.game == self.game]

    def _decisions(self, pieces: list[Piece]) -> Iterator[tuple[str, KeptDecision]]:
        for piece in pieces:
            if piece.page != DECISION:
                continue
            try:
                yield piece.id, KeptDecision.model_validate(self.shelf.read(piece.id)[1])
            except (PetlabError, ValueError):  # its label still has the first words
                lost = "The rest of this decision's file is damaged."
                decision = DesignDecision(
                    text=piece.title, when=piece.changed, question="", answer=lost, evidence=""
                )
                yield piece.id, KeptDecision(result=piece.id, decision=decision)
