"""A game's design history as one report: each question, its evidence, and what was decided."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import NamedTuple

from markupsafe import Markup

from petlab.analysis.decisions import DesignDecision
from petlab.analysis.studies import Study, written
from petlab.display.templating import render, with_styles
from petlab.engine import GameDefinition, SetupError
from petlab.engine.errors import PetlabError, shorten
from petlab.games import find_game
from petlab.pages.balance.journal import Chapter, Journal
from petlab.pages.balance.kept_study import OLD_RULES, KeptStudy
from petlab.pages.balance.results import FOLDER, day, findings
from petlab.playtest.visit import Visit
from petlab.playtest.work import Shelf


class Entry(NamedTuple):
    when: float
    question: str
    answer: str
    decisions: Sequence[DesignDecision]
    study: Study | None = None
    note: str = ""


class History:
    """The result of `history`. It draws itself in a notebook."""

    def __init__(self, definition: GameDefinition, entries: Iterable[Entry]) -> None:
        self.definition, self.entries = definition, sorted(entries, key=lambda entry: entry.when)

    def to_html(self, path: str | PathLike[str] | None = None) -> bytes | None:
        """The report in one file, which opens offline. Written to `path`, or with none returned."""
        body = Markup(self._repr_html_())
        page = render(
            "pages/balance/report.html.j2", self.definition, body=body, what="design history", chart=None
        )
        return written(page.encode("utf-8"), path)

    def _repr_html_(self) -> str:
        drawn = render(
            "pages/balance/history.html.j2", self.definition, entries=self.entries, findings=findings, day=day
        )
        return with_styles(drawn, self.definition, FOLDER)

    def __repr__(self) -> str:
        lines = [f"{self.definition.title}: design history"]
        for place, entry in enumerate(self.entries, 1):
            lines += ["", f"{place}. {entry.question}", f"   {entry.answer}"]
            lines += [f"   Decided: {decision.text}" for decision in entry.decisions]
        return "\n".join(lines)


def kept_history(journal: Journal) -> History:
    return History(find_game(journal.game), (_kept_entry(journal.shelf, one) for one in journal.chapters()))


def history(*sources: str | GameDefinition | Study | Iterable[Study]) -> History:
    """One report of some results, with the decisions that `decide` recorded on them.

    A game among the sources stands for all that your balance lab has kept for it.

    >>> import petlab
    >>> shorter = petlab.compare("petopolis", {"mythicals_to_win": 1}, games=2)
    >>> decision = shorter.decide("Too few games to go on.")
    >>> history(shorter)
    Petopolis: design history
    <BLANKLINE>
    1. What does this change do: mythicals to win 3 → 1?
       It is too soon to tell what the change does.
       Decided: Too few games to go on.
    """
    games, entries = [], []
    for source in sources:
        if isinstance(source, str | GameDefinition):
            games.append(find_game(source))
            entries += kept_history(Journal(Shelf(Visit()), games[-1].name)).entries
            continue
        for study in source if isinstance(source, Iterable) else [source]:
            if not isinstance(study, Study):
                raise SetupError(
                    f"A history is made of results, such as compare() gives, not {shorten(study)}."
                )
            games.append(study.definition)
            entries.append(_entry(study, study.decisions))
    if len({game.name for game in games}) != 1:
        raise SetupError("A history is of one game. Give its name, or some of its results.")
    return History(games[0], entries)


def _entry(study: Study, decisions: Iterable[DesignDecision], note: str = "") -> Entry:
    return Entry(study.asked_at, study.question(), study.headline(), list(decisions), study, note)


def _kept_entry(shelf: Shelf, chapter: Chapter) -> Entry:
    piece, decisions = chapter.result, list(chapter.decisions.values())
    if piece is None:
        first = decisions[0]
        return Entry(
            chapter.when, first.question, first.answer, decisions, note="Its games are no longer kept."
        )
    try:
        kept = KeptStudy.from_content(shelf.read(piece.id)[1])
    except (PetlabError, ValueError, LookupError, TypeError):
        return Entry(piece.changed, piece.name, piece.summary, decisions, note="Its games cannot be opened.")
    entry = _entry(kept.study, decisions, OLD_RULES if kept.has_old_rules else "")
    return entry._replace(when=entry.when or piece.changed)
