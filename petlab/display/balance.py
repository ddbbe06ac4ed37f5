"""Draws the result of a simulation, comparison, sweep or card worth: as HTML, a report, text and cells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from importlib.resources import files
from math import isfinite, isnan
from typing import Any

from markupsafe import Markup

from petlab.display import numbers
from petlab.display.numbers import as_typed
from petlab.display.templating import render, with_styles
from petlab.engine import Deck

MOST_CHANGES = 8


def findings(study: Any, running: bool = False) -> Markup:
    """A result's panels. While it is `running`, they are marked as provisional."""
    return render(
        f"balance_{study.kind}.html.j2",
        study.definition,
        study=study,
        running=running,
        say=numbers,
        changed=_changed,
        place=_place,
        reach=_reach,
        made_by=made_by(study),
    )


def picture(study: Any) -> str:
    return with_styles(findings(study), study.definition)


def report(study: Any) -> str:
    """One page with everything inside it, plotly.js too."""
    body = render("balance_report_body.html.j2", study.definition, findings=findings(study))
    return render(
        "balance_report.html.j2",
        study.definition,
        body=Markup(with_styles(body, study.definition)),
        chart=study.chart(),
        plotly=Markup((files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")),
    )


def as_text(study: Any) -> str:
    lines = study.lines()
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    parts = [study.headline(), "\n".join(table), study.trouble(), "\n".join(made_by(study))]
    return "\n\n".join(filter(None, parts))


def as_cells(records: Iterable[Mapping[str, Any]]) -> Iterator[list[Any]]:
    """Headings, then a row for each record, as a spreadsheet wants them."""
    for number, record in enumerate(records):
        if not number:
            yield list(record)
        yield [_cell(value) for value in record.values()]


def made_by(study: Any) -> list[str]:
    """The cards, options, bots and seeds behind a result, in sentences."""
    plan, sides = study.plan, getattr(study, "variants", {})
    count = f"{study.played:,}{'' if study.complete else f' of {study.wanted:,}'} {study.unit}s"
    race = f" Win chances come from {plan.rollouts} random rollouts a round." if plan.rollouts else ""
    each = " of each variant, on the same deals," if sides else ""
    source = f"from seed {plan.seed}, with petlab {version('petlab')}"
    said = [f"{study.definition.title}: {count}{each} by bots, {source}.{race}"]
    set_ups = [f"{label}: {_set_up(side.plan)}" for label, side in sides.items()]
    return said + (set_ups or [_set_up(plan)])


def _set_up(plan: Any) -> str:
    variant = plan.variant
    bots = plan.labels[0] if len(set(plan.labels)) == 1 else ", ".join(plan.labels)
    changed = variant.options.model_dump(exclude_defaults=True)
    options = ", ".join(f"{name} = {as_typed(value)}" for name, value in changed.items()) or "usual options"
    cards = "; ".join(deck_changes(variant.definition.stock, variant.deck)) or "stock"
    rotated = ", rotated" if plan.rotate else ""
    return (
        f"{variant.players} players; {bots} bots{rotated}; {options}; deck {variant.deck.digest} ({cards})."
    )


def _changed(before: Any, after: Any) -> str:
    """What sets two plans apart."""
    old, new = (
        {
            "players": plan.variant.players,
            "bots": tuple(dict.fromkeys(plan.labels)),
            **dict(plan.variant.options),
        }
        for plan in (before, after)
    )
    said = [
        f"{name.replace('_', ' ')} {as_typed(old[name]) or 'usual'} → {as_typed(new[name]) or 'usual'}"
        for name in new
        if new[name] != old[name]
    ]
    return "; ".join(said + deck_changes(before.variant.deck, after.variant.deck)) or "none to rules or cards"


def deck_changes(stock: Deck, deck: Deck) -> list[str]:
    """How a deck differs from the stock one, in a few phrases."""
    said = [f"no {card.name}" for card in stock if card.name not in deck]
    for card in deck:
        if (old := stock.by_name.get(card.name)) is None:
            said.append(f"new: {card.name} ×{card.count}")
        elif old != card:
            before = old.model_dump()
            cells = [
                f"{column} {as_typed(before.get(column))[:30] or 'none'} → {as_typed(value)[:30] or 'none'}"
                for column, value in card.model_dump().items()
                if value != before.get(column) and column != "source"
            ]
            said.append(f"{card.name} {', '.join(cells) or 'has another source'}")
    more = len(said) - MOST_CHANGES
    return said[:MOST_CHANGES] + ([f"{more} more"] if more > 0 else [])


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return "" if value is None or (isinstance(value, float) and isnan(value)) else value


def _reach(found: Iterable[Sequence[float]], least: float = 0.0) -> float:
    """How far from zero a scale must go to hold these intervals."""
    return 1.08 * max([least, 1e-9, *(abs(bound) for one in found for bound in one[:3] if isfinite(bound))])


def _place(value: float, start: float, end: float) -> float:
    """Where a value lies along a scale, in percent."""
    share = (value - start) / (end - start)
    return 50.0 if isnan(share) else round(100 * min(max(share, 0.0), 1.0), 1)
