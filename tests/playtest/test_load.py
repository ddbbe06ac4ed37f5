"""The load benchmark still speaks the pages' language. Its times are not judged here."""

import pytest

from tests.benchmarks import load


@pytest.mark.slow
def test_two_scripted_players_lose_no_move_and_leave_no_kernel():
    figures = load.run(players=2, tables=1, seconds=1.5, think=0.1, preheat=0)
    assert figures["stored"] == figures["accepted"] > 0
    assert figures["kernels"] == 0
