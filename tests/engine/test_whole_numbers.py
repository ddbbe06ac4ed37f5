import numpy as np
import pytest

from petlab.engine.errors import SetupError, whole


@pytest.mark.parametrize("given", [1200, np.int64(1200), "1200", " 1,200\n", "+1200", "１２００"])
def test_python_numbers_and_typed_text_read_alike(given):
    number = whole(given, "Deals", 1, 5000)
    assert (number, type(number)) == (1200, int)


@pytest.mark.parametrize("given", [0, 5001, True, 2.0, None, "", "2.5", "1,2", "1_0", "²", np.array([1, 2])])
def test_anything_else_is_refused_by_name(given):
    with pytest.raises(SetupError, match="Deals must be a whole number from 1 to 5,000, not "):
        whole(given, "Deals", 1, 5000)


def test_a_huge_number_is_refused_in_a_short_line():
    for given in ("9" * 10**5, 10**5000):
        with pytest.raises(SetupError, match=r"^.{,120}$"):
            whole(given, "Deals", 1, 5000)
