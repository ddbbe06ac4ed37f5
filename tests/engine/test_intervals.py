"""petlab's own two functions, beside scipy's."""

import pytest

from petlab.engine.intervals import MANY, student_bound, wilson_bounds

pytestmark = pytest.mark.slow


def test_students_bound_is_scipys():
    from scipy.special import stdtrit

    for freedom in (1, 2, 3, 4, 9, 30, 199, MANY - 1, MANY, 10**4, 10**7):
        for alpha in (0.4, 0.05, 0.001, 1e-5):
            assert student_bound(alpha, freedom) == pytest.approx(stdtrit(freedom, 1 - alpha / 2), rel=1e-8)


def test_wilsons_bounds_are_scipys():
    from scipy.stats import binomtest

    for count, trials in ((0, 1), (0, 200), (7, 10), (13, 200), (200, 200)):
        expected = tuple(binomtest(count, trials).proportion_ci(method="wilson"))
        assert wilson_bounds(count / trials, trials) == pytest.approx(expected, abs=1e-12)
