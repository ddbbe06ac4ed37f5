"""A shop's steps and its Sankey diagram, as one file that opens anywhere."""

from pathlib import Path

from petlab.display.templating import render, style_sheets
from petlab.games.petz import GAME
from petlab.games.petz.lab.drawing import BOARD, STYLES, board_names
from petlab.games.petz.lab.figures import sankey_data
from petlab.games.petz.lab.story import STEP_NAMES
from petlab.pages.need_lab.stored import title_of
from petlab.pages.need_lab.tabs import TabChoices, Tabs
from petlab.pages.offline import offline_file
from petlab.pages.page import plain_figure
from petlab.pages.window import Drawing


def shared_file(tabs: Tabs) -> str:
    """It holds the pets' cards, and none that stayed in the hand. A shop with open bars has no steps."""
    shop, story = tabs.shop, tabs.story
    css = style_sheets(GAME, STYLES, Path(__file__).parent)
    figures = {"flow": plain_figure(sankey_data(story))} if story else {}
    drawings = []
    for step in range(len(STEP_NAMES) if story else 1):
        board = render(BOARD, GAME, live=False, shared=True, picked=None, **board_names(shop, story, step))
        names = tabs.steps(TabChoices(step=step))[0] | {"shop": shop, "story": story, "title": title_of(shop)}
        html = render("pages/need_lab/shared.html.j2", GAME, board=board, shared=True, **names)
        drawings.append(Drawing(html, css, figures))
    summary = render("pages/need_lab/summary.html.j2", GAME, story=story) if story else ""
    return offline_file(title_of(shop), drawings, summary=summary)
