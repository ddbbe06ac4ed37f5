"""Where lessons import `Bench` and `Exhibit` from."""

from petlab.widgets.exhibits import Bench, Exhibit

__all__ = ["Bench", "Exhibit"]
