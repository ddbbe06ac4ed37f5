"""From scores to chances."""

from collections.abc import Sequence
from math import exp


def softmax(scores: Sequence[float], scale: float = 1.0) -> list[float]:
    """Chances that add up to 1, reading each scaled score as log-odds.

    >>> [round(chance, 2) for chance in softmax([1, 0])]
    [0.73, 0.27]
    """
    best = max(scores)
    odds = [exp(scale * (score - best)) for score in scores]
    return [round(one / sum(odds), 12) for one in odds]  # platforms may differ in exp's last digit
