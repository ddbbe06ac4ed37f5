"""The two pieces of statistics that games and analyses share. A browser has no scipy to ask."""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

MANY = 500  # degrees of freedom from which a short series is exact to ten digits


def wilson_bounds(rate: float, trials: float, alpha: float = 0.05) -> tuple[float, float]:
    """The ends of Wilson's interval for a rate.

    >>> [round(bound, 2) for bound in wilson_bounds(0.7, trials=10)]
    [0.4, 0.89]
    """
    pull = NormalDist().inv_cdf(1 - alpha / 2) ** 2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    half = sqrt(max(pull * rate * (1 - rate), 0) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))


@lru_cache(maxsize=1024)
def student_bound(alpha: float, freedom: int) -> float:
    """The value that Student's t passes, on one side or the other, with the chance `alpha`.

    >>> round(student_bound(0.05, freedom=9), 3)
    2.262
    """
    if freedom >= MANY:  # Abramowitz and Stegun, 26.7.5
        z = NormalDist().inv_cdf(1 - alpha / 2)
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return float(sum(term / freedom**power for power, term in enumerate(terms)))
    low, high = 0.0, pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _chance_within(angle, freedom) < 1 - alpha else (low, angle)
    return sqrt(freedom) * tan(angle)


def _chance_within(angle: float, freedom: int) -> float:
    """That t is within `sqrt(freedom) * tan(angle)` of zero; Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    odd, shrink = freedom % 2, cos(angle) ** 2
    total, term = 0.0, cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= shrink * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
