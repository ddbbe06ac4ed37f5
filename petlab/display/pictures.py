"""How a game or a view draws itself in a notebook."""

from petlab.display.scene import Scene
from petlab.display.templating import render, with_styles
from petlab.engine import View
from petlab.engine.game import Game


def picture(subject: Game | View) -> str:
    """A game is drawn as its deciding seat sees it, and face up once it is over."""
    divergence = None
    if isinstance(subject, Game):
        divergence = subject.divergence
        subject = subject.view(subject.decision.seat if subject.decision else "all")
    definition = subject.variant.definition
    html = render("picture.html.j2", definition, view=subject, scene=Scene(subject), divergence=divergence)
    return with_styles(html, definition)
