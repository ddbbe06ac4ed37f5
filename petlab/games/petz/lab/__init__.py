"""The need lab's analysis: how a shop's needs resolve, their odds, and the best way to give the cards.

>>> from petlab.games.petz import lab
>>> lab.resolve(lab.example("presets"))
Wormie: 4 suffering and 1 manure
"""

from petlab.games.petz.lab.advice import compare_presets, rescues
from petlab.games.petz.lab.chances import heat_map, odds, shop_risk
from petlab.games.petz.lab.drawing import picture
from petlab.games.petz.lab.examples import EXAMPLES, example
from petlab.games.petz.lab.figures import heat_figure, odds_figure, sankey
from petlab.games.petz.lab.opening import from_game
from petlab.games.petz.lab.planning import best_assignments
from petlab.games.petz.lab.shops import LabShop, shop
from petlab.games.petz.lab.story import Story, resolve

LabShop.painter = picture
Story.painter = lambda story: picture(story.shop, story)

__all__ = [
    "EXAMPLES",
    "LabShop",
    "best_assignments",
    "compare_presets",
    "example",
    "from_game",
    "heat_figure",
    "heat_map",
    "odds",
    "odds_figure",
    "rescues",
    "resolve",
    "sankey",
    "shop",
    "shop_risk",
]
