"""The painter of every study: its panels, its picture in a notebook, its chart and its report."""

import time
from collections.abc import Iterable, Sequence
from importlib.resources import files
from math import isfinite, isnan
from pathlib import Path
from typing import Any

from markupsafe import Markup

from petlab.analysis import numbers
from petlab.analysis.comparison import Comparison
from petlab.analysis.ladder import Ladder
from petlab.analysis.provenance import capital, change_words
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Study
from petlab.analysis.sweeps import Sweep
from petlab.analysis.tuning.study import Tuning
from petlab.analysis.worth import CardWorth
from petlab.display.templating import render, with_styles
from petlab.engine.errors import PetlabError
from petlab.pages.balance import charts, tuning_charts

FOLDER = Path(__file__).parent


def findings(study: Study, running: bool = False, tools: str = "", leads: bool = True) -> Markup:
    """A result's panels, which its answer `leads`. While it is `running`, they are marked as provisional.

    In the lab, `tools` stand under the answer, and the panels have buttons that open games.
    """
    return render(
        f"pages/balance/{study.kind}.html.j2",
        study.definition,
        study=study,
        running=running,
        say=numbers,
        changed=change_words,
        capital=capital,
        place=_place,
        reach=_reach,
        span=_span,
        day=day,
        tools=tools,
        leads=leads,
        live=bool(tools) and not running,
    )


def picture(study: Study) -> str:
    return with_styles(findings(study), study.definition, FOLDER)


def chart(study: Study, measure: str | None = None) -> dict[str, Any]:
    """A result's chart, as plain data for plotly."""
    match study:
        case Sweep():
            shown = study.measure_named(measure)
            found = [variant.estimate(shown) for variant in study.variants.values()]
            return charts.trend(
                capital(study.label), list(study.value_words.values()), shown.label, shown.kind, found
            )
        case Tuning():
            return (
                tuning_charts.mattered(study) if measure is None else tuning_charts.searched(study, measure)
            )
        case _ if measure is not None:
            raise PetlabError("Only a sweep or a tuning can chart a measure that is given by name.")
        case Comparison():
            sides = {"Before": study.variants["a"].lengths(), "After": study.variants["b"].lengths()}
            return charts.lengths(sides, study.definition.turn_name)
        case Simulation():
            return charts.lengths({"Games": study.lengths()}, study.definition.turn_name)
        case CardWorth():
            return charts.ranking({card: gain[:3] for card, _, gain in study.worths()})
        case Ladder():
            return charts.ladder_bars(study.rungs, study.even)
    raise NotImplementedError(f"A {study.kind} has no chart.")


def report(study: Study) -> str:
    """One page with everything inside it, plotly.js too."""
    body = render("pages/balance/report_body.html.j2", study.definition, findings=findings(study))
    return render(
        "pages/balance/report.html.j2",
        study.definition,
        body=Markup(with_styles(body, study.definition, FOLDER)),
        what="balance report",
        chart=chart(study),
        plotly=Markup((files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")),
    )


def day(when: float) -> str:
    return time.strftime("%d %B %Y", time.localtime(when)).lstrip("0")


def _reach(found: Iterable[Sequence[float]], least: float = 0.0) -> float:
    """How far from zero a scale must go to hold these intervals."""
    return 1.08 * max([least, 1e-9, *(abs(bound) for one in found for bound in one[:3] if isfinite(bound))])


def _span(found: Iterable[Sequence[float]]) -> tuple[float, float]:
    """The ends of a scale that holds these intervals."""
    bounds = [bound for one in found for bound in one if isfinite(bound)] or [0.0]
    margin = 0.08 * (max(bounds) - min(bounds)) or 1.0
    return min(bounds) - margin, max(bounds) + margin


def _place(value: float, start: float, end: float) -> float:
    """Where a value lies along a scale, in percent."""
    share = (value - start) / (end - start)
    return 50.0 if isnan(share) else round(100 * min(max(share, 0.0), 1.0), 1)
