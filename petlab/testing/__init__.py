"""The conformance suite, for petlab's games and for your own."""

from petlab.testing.checks import ConformanceError
from petlab.testing.suite import Report, check_game

__all__ = ["ConformanceError", "Report", "check_game"]
