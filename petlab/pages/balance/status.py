"""The right half of the lab: how far a run has got, the games worth watching, and the findings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from petlab.analysis.comparison import Comparison
from petlab.analysis.decisions import MAX_DECISION, DesignDecision
from petlab.analysis.runs import StudyRun
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import Sweep
from petlab.analysis.tuning.study import Tuning
from petlab.analysis.worth import CardWorth
from petlab.display.templating import render
from petlab.engine.words import counted
from petlab.pages.balance.form import MOST_DEALS
from petlab.pages.balance.results import chart, day, findings


class Highlight(NamedTuple):
    """A game that is worth watching in the stepper."""

    art: str
    words: str
    games: Simulation
    row: int


def watched_games(study: Study | None) -> tuple[Simulation | None, str]:
    """The games that can be watched, and words for which they are: of a comparison, those with the change."""
    if isinstance(study, Comparison):
        label, games = list(study.variants.items())[-1]
        return games, f" {study.side_words(label)}"
    if isinstance(study, Tuning):
        return next(iter(study.variants.values()), None), " with this change" if study.changes else ""
    return study if isinstance(study, Simulation) else None, ""


def highlights(study: Study | None) -> dict[str, Highlight]:
    games, side = watched_games(study)
    if games is None:
        return {}
    turn, found = games.definition.turn_name.lower(), {}
    for name, (row, figure) in games.highlights().items():
        art, words = {
            "longest": ("🐢", f"Longest game{side}: {counted(figure, turn)}"),
            "shortest": ("🐇", f"Shortest: {counted(figure, turn)}"),
            "deepest": ("⛓️", f"Deepest chain: {counted(figure, 'reaction')}"),
            "swingiest": ("🎢", f"Closest race: {counted(figure, 'lead change')}"),
            "crashed": ("💥", "First crash"),
        }[name]
        found[name] = Highlight(art, words, games, row)
    return found


def draw_status(
    study: Study,
    run: StudyRun | None,
    charted: str | None,
    decisions: Mapping[str, DesignDecision] | None,
    refusal: str,
) -> Markup:
    """`decisions` is None where none can be kept, and `refusal` says why the last was not."""
    left = run.seconds_left() if run else None
    is_tuned = isinstance(study, Tuning) and study.met and bool(study.changes)
    tools = render(
        "pages/balance/status.html.j2",
        study.definition,
        study=study,
        running=run is not None,
        time_left=""
        if left is None
        else f", {'at most' if study.plan.until_settled else 'about'} {_roughly(left)} to go",
        can_go_on=study.played < MOST_DEALS,
        best=is_tuned,
        has_games=any(side.played for side in study.sides().values()),
        highlights=highlights(study),
        decisions=decisions,
        answer=study.headline() if decisions else "",
        refusal=refusal,
        max_decision=MAX_DECISION,
        day=day,
    )
    return findings(study, run is not None, tools) + render(
        "pages/balance/charted.html.j2",
        study.definition,
        charts=chart_choices(study),
        charted=charted or "turns",
    )


def chart_choices(study: Study | None) -> dict[str, str]:
    """The measures that the chart can show, if there is a choice."""
    if isinstance(study, Tuning):
        return {aim.name: aim.label for aim in study.aims()}
    return {one.name: one.label for one in study.measures()} if isinstance(study, Sweep) else {}


def status_chart(study: Study, charted: str | None) -> dict[str, Any] | None:
    """A card's worth has none here, as its panel is its chart. So is what mattered in a tuning."""
    if isinstance(study, Tuning):
        charted = charted or study.targets[0].name
    return chart(study, charted) if study.played and not isinstance(study, CardWorth) else None


def _roughly(seconds: float) -> str:
    return counted(round(seconds / 60), "minute") if seconds > 90 else f"{5 * (seconds // 5 + 1):g} seconds"
