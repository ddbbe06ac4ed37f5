"""The lab's figures. The `_data` functions give plain dicts, so that a page need not import plotly."""

from collections import Counter
from typing import TYPE_CHECKING, Any, Final

from petlab.display import palette
from petlab.display.palette import TEMPLATE, figure_text
from petlab.engine import SetupError
from petlab.engine.errors import expect, unknown
from petlab.games.petz.lab.chances import CAGE_RANGE, HeatMap, PetOdds
from petlab.games.petz.lab.story import RESULTS, Story

if TYPE_CHECKING:
    import plotly.graph_objects as go

Figure = dict[str, Any]

DEALINGS: Final = {"blind": "Dealt blind", "best": "Assigned at best"}
_CARD_COLOURS: Final = {
    "green": palette.GREEN,
    "red": palette.RED,
    "yellow": palette.GOLD,
    "purple": palette.PURPLE,
}
_RESULT_COLOURS: Final = {
    "met": palette.TEAL,
    "suffering": palette.RED,
    "manure": "#7b4f2c",
    "mutation": palette.PURPLE,
    "hospital": palette.BLUE,
    "lost": palette.INK,
}


def percent(chance: float) -> str:
    """Only the impossible reads as 0%, and only the certain as 100%.

    >>> percent(0), percent(0.0002), percent(0.256), percent(0.9999)
    ('0%', '<0.1%', '25.6%', '>99.9%')
    """
    if not 1e-12 < chance < 1 - 1e-12:
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def _faint(colour: str) -> str:
    return f"rgba({', '.join(str(int(colour[at : at + 2], 16)) for at in (1, 3, 5))}, 0.33)"


def sankey_data(story: Story) -> Figure:
    nodes: dict[tuple[str, object], tuple[str, str]] = {}  # each with its label and colour
    links: Counter[tuple[tuple[str, object], tuple[str, object], str]] = Counter()
    for flow in story.flows:
        row, tint = story.shop.card(flow.card), _RESULT_COLOURS[flow.result]
        card, means, result = ("card", flow.sign), ("means", flow.means), ("result", flow.result)
        nodes[card] = f"{flow.pet}: {flow.card}", _CARD_COLOURS.get(row.colour, palette.BLUE)
        nodes[means], nodes[result] = (flow.means, palette.MUTED), (flow.result, tint)
        links.update([(card, means, tint), (means, result, tint)])
        if flow.fatal and flow.result != "lost":
            nodes["result", "lost"] = "lost", _RESULT_COLOURS["lost"]
            links[result, ("result", "lost"), _RESULT_COLOURS["lost"]] += 1
    places = list(nodes)
    trace = {
        "type": "sankey",
        "valueformat": "d",
        "valuesuffix": " card(s)",
        "textfont": {"color": palette.INK, "size": 12},
        "node": {
            "label": [figure_text(label) for label, _ in nodes.values()],
            "color": [colour for _, colour in nodes.values()],
            "pad": 10,
            "thickness": 14,
            "line": {"width": 0},
        },
        "link": {
            "source": [places.index(source) for source, _, _ in links],
            "target": [places.index(target) for _, target, _ in links],
            "color": [_faint(colour) for _, _, colour in links],
            "value": list(links.values()),
        },
    }
    title = {"text": "Need card → what met it → result"}
    return {
        "data": [trace],
        "layout": {"template": TEMPLATE, "title": title, "height": 110 + 34 * max(len(story.flows), 5)},
    }


def heat_data(heat: HeatMap, dealing: str = "best", result: str = "lost") -> Figure:
    for what, word, known in (("dealing", dealing, DEALINGS), ("result", result, RESULTS)):
        if word not in known:
            raise SetupError(unknown(what, word, known))
    rows = [
        [getattr(getattr(heat.cells[strength, antimagic], dealing), result) for strength in CAGE_RANGE]
        for antimagic in CAGE_RANGE
    ]
    trace = {
        "type": "heatmap",
        "x": list(CAGE_RANGE),
        "y": list(CAGE_RANGE),
        "z": rows,
        "zmin": 0,
        "zmax": 1,
        "xgap": 3,
        "ygap": 3,
        "text": [[figure_text(percent(chance)) for chance in row] for row in rows],
        "customdata": [[f"{strength}:{antimagic}" for strength in CAGE_RANGE] for antimagic in CAGE_RANGE],
        "texttemplate": "%{text}",
        "hovertemplate": "Strength %{x}, antimagic %{y}: %{text}<extra></extra>",
        "colorscale": [[0, "#f1f5ec"], [1, palette.TEAL]]
        if result == "met"
        else [[0, "#f1f5ec"], [0.15, "#ffe2a0"], [0.5, "#ec8b55"], [1, "#8f1f1f"]],
        "showscale": False,
    }
    strength, antimagic = heat.now
    frame = {
        "type": "rect",
        "x0": strength - 0.5,
        "x1": strength + 0.5,
        "y0": antimagic - 0.5,
        "y1": antimagic + 0.5,
    }
    axis = {"dtick": 1, "showgrid": False, "zeroline": False, "fixedrange": True}
    layout = {
        "template": TEMPLATE,
        "title": {"text": f"{figure_text(heat.pet)}: “{result}”, {DEALINGS[dealing].lower()}"},
        "xaxis": {**axis, "title": {"text": "Cage strength"}},
        "yaxis": {**axis, "title": {"text": "Cage antimagic"}},
        "shapes": [{**frame, "line": {"color": palette.INK, "width": 3}}] if heat.now in heat.cells else [],
        "height": 330,
    }
    return {"data": [trace], "layout": layout}


def _figure(data: Figure) -> "go.Figure":
    import plotly.graph_objects as go

    return go.Figure(data)


def sankey(story: Story) -> "go.Figure":
    """From each need card, through what met it, to its result."""
    expect(story, Story, "a story, from lab.resolve(shop)")
    return _figure(sankey_data(story))


def heat_figure(heat: HeatMap, dealing: str = "best", result: str = "lost") -> "go.Figure":
    """The chance of a result in each cage, dealt "blind" or at "best". The pet's own cage is framed."""
    expect(heat, HeatMap, "a heat map, from lab.heat_map(shop)")
    return _figure(heat_data(heat, dealing, result))


def odds_figure(found: PetOdds) -> "go.Figure":
    """A pet's odds as bars, dealt blind beside assigned at best."""
    expect(found, PetOdds, "odds, from lab.odds(shop)")
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": RESULTS,
            "y": list(getattr(found, dealing)),
            "text": [figure_text(percent(chance)) for chance in getattr(found, dealing)],
            "marker": marker,
        }
        for (dealing, name), marker in zip(
            DEALINGS.items(),
            ({"color": palette.GOLD, "pattern": {"shape": "/", "solidity": 0.1}}, {"color": palette.TEAL}),
            strict=True,
        )
    ]
    title = {"text": f"What may become of {figure_text(found.pet)}"}
    return _figure(
        {"data": bars, "layout": {"template": TEMPLATE, "title": title, "yaxis": {"tickformat": ".0%"}}}
    )
