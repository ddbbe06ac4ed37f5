"""Explore, playtest and teach tabletop game rules.

>>> import petlab
>>> game = petlab.new_game("petopolis", players=3, seed=7)
>>> game.play(game.decision.moves[0])
"""

from importlib import import_module
from typing import Any

from petlab.engine.art_files import Picture
from petlab.engine.drawable import Drawable
from petlab.engine.errors import DeckError, IllegalMove, PetlabError, SaveError, SetupError

# These are imported on first use, as some bring pandas, plotly or ipywidgets with them.
_HOMES = {
    "BalanceLab": "petlab.widgets.balance_lab",
    "NeedLab": "petlab.widgets.need_lab",
    "Stepper": "petlab.widgets.stepper",
    "Table": "petlab.widgets.table",
    "Workshop": "petlab.widgets.workshop",
    "card_graph": "petlab.analysis.card_graphs",
    "card_worth": "petlab.analysis.worth",
    "compare": "petlab.analysis.comparison",
    "draw": "petlab.display.graphs",
    "env": "petlab.environment.making",
    "history": "petlab.pages.balance.history",
    "ladder": "petlab.analysis.ladder",
    "load": "petlab.games.starting",
    "load_bot": "petlab.bots.trained",
    "load_deck": "petlab.games.starting",
    "new_game": "petlab.games.starting",
    "option_controls": "petlab.widgets.option_controls",
    "outcome_graph": "petlab.analysis.outcomes",
    "play_out": "petlab.bots.seating",
    "reaction_graph": "petlab.analysis.reactions",
    "scenario": "petlab.games.starting",
    "simulate": "petlab.analysis.simulation",
    "sweep": "petlab.analysis.sweeps",
    "train": "petlab.analysis.training",
    "tune": "petlab.analysis.tuning.study",
    "why_silent": "petlab.analysis.reactions",
}

__all__ = ["DeckError", "IllegalMove", "PetlabError", "Picture", "SaveError", "SetupError"]
__all__ += sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "testing":
        return import_module("petlab.testing")
    if name not in _HOMES:
        raise AttributeError(f"module 'petlab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)


# These modules stand in higher layers than what they draw.
_PAINTERS = {
    "bot": "petlab.display.learning_curve",
    "game": "petlab.display.pictures",
    "study": "petlab.pages.balance.results",
}


def _paint(subject: Drawable, drawing: str = "picture", *details: Any) -> Any:
    return getattr(import_module(_PAINTERS[subject.drawn_as]), drawing)(subject, *details)


Drawable.painter = _paint
