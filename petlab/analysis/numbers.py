"""How estimates are written. Rates and shares read as percentages, and their changes as points."""

from collections.abc import Iterable, Sequence
from math import ceil, isfinite
from typing import Any

from petlab.analysis.estimates import CANNOT_TELL, WIDE


def number(value: float, kind: str) -> str:
    """
    >>> number(0.3333, "rate"), number(52.61, "amount"), number(1.234, "amount")
    ('33.3%', '52.6', '1.23')
    """
    if not isfinite(value):
        return "?"
    return _digits(value) if kind == "amount" else f"{value:.1%}"


def change(value: float, kind: str, unit: bool = True) -> str:
    """
    >>> change(0.042, "rate"), change(-3.5, "amount")
    ('+4.2 points', '-3.50')
    """
    if not isfinite(value):
        return "?"
    size = _digits(abs(value)) if kind == "amount" else f"{100 * abs(value):.1f}"
    sign = "" if not size.strip("0.") else "+" if value > 0 else "-"
    return f"{sign}{size}{' points' if unit and kind != 'amount' else ''}"


def interval(found: Sequence[Any], kind: str) -> str:
    return f"{number(found[1], kind)} to {number(found[2], kind)}"


def change_interval(found: Sequence[Any], kind: str) -> str:
    return f"{change(found[1], kind, unit=False)} to {change(found[2], kind, unit=False)}"


def at_most(size: float, kind: str) -> str:
    """A bound, which is never rounded down.

    >>> at_most(0.052, "rate"), at_most(2.31, "amount")
    ('6 points', '2.4')
    """
    if not isfinite(size):
        return "?"
    if kind == "amount":
        return f"{ceil(size):,}" if size >= 10 else f"{ceil(round(10 * size, 6)) / 10:g}"
    points = ceil(round(100 * size, 6))
    return f"{points} point{'s' * (points != 1)}"


def furthest(found: Iterable[Sequence[Any]]) -> float:
    """How far from zero any of these intervals reaches."""
    return float(max(max(-one[1], one[2]) for one in found))


def verdict(found: Any, unit: str = "game") -> str:
    return (
        f"{found.verdict} (about {found.games_needed:,} {unit}s would)"
        if found.games_needed
        else found.verdict
    )


def plain_verdict(found: Any, kind: str) -> str:
    """A verdict for a page. Where there is none yet, it says what the games do show."""
    if found.verdict != CANNOT_TELL:
        return str(found.verdict)
    if found.games < 2 or (kind != "amount" and furthest([found]) > WIDE):
        return "too few games"
    return f"within {at_most(furthest([found]), kind)}" if found.value else "the same so far"


def _digits(value: float) -> str:
    return f"{value:,.{0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2}f}"
