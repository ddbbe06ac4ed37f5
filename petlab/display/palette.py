"""petlab's colours, and the one look that its plotly figures share. base.css repeats the named ones."""

from typing import Any

INK = "#2b2440"
MUTED = "#625a73"
PAPER = "#fffdf8"
LINE = "#ddd3c0"
TEAL = "#17756b"
GOLD = "#f2b632"
RED = "#b93a32"
BLUE = "#2f62b3"
PURPLE = "#7a45ad"
GREEN = "#36752f"
ORANGE = "#a8540f"

# Each is dark enough for white text, and always comes with the seat's name or letter.
SEATS = (
    BLUE,
    RED,
    GREEN,
    PURPLE,
    ORANGE,
    TEAL,
    "#a8326e",
    "#5b6470",
    "#6b5b12",
    "#1d3f72",
    "#7a2e1c",
    "#43307a",
)

FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"

_AXIS = {"gridcolor": "#ece4d4", "zerolinecolor": LINE, "linecolor": LINE, "automargin": True}

# Plain data, so that drawing a figure need not import plotly.
TEMPLATE: dict[str, Any] = {
    "layout": {
        "font": {"family": FONT, "color": INK, "size": 13},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "colorway": list(SEATS),
        "margin": {"l": 16, "r": 16, "t": 48, "b": 16},
        "title": {"x": 0.02, "font": {"size": 15}},
        "hoverlabel": {"bgcolor": "white", "font": {"color": INK}, "align": "left"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def seat_colour(seat: int) -> str:
    return SEATS[seat % len(SEATS)]


def figure_text(text: object) -> str:
    """Users' text for a figure, where plotly would read tags, `%{fields}` and `$maths$`."""
    safe = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return safe.replace("%{", "%&#123;").replace("$", "&#36;")
