"""Finds and fills templates. A game's own `templates` folder comes before the shared one."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from petlab.display.art import CREDIT, art, art_codes, art_styles
from petlab.display.palette import seat_colour
from petlab.engine import GameDefinition
from petlab.engine.rules import SOURCE_LABELS
from petlab.engine.words import LETTERS, counted, listed

SHARED = Path(__file__).parent / "templates"


def _folders(definition: GameDefinition | None) -> list[Path]:
    return [definition.folder / "templates", SHARED] if definition and definition.folder else [SHARED]


@lru_cache(maxsize=32)
def environment(definition: GameDefinition | None = None) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(_folders(definition)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(
        art=art, counted=counted, listed=listed, seat_colour=seat_colour, definition=definition
    )
    jinja.globals.update(ART_CREDIT=CREDIT, LETTERS=LETTERS, SOURCE_LABELS=SOURCE_LABELS)
    jinja.globals.update(definition.drawing_helpers if definition else {})
    return jinja


def render(template: str, definition: GameDefinition | None = None, /, **context: Any) -> Markup:
    """Fill a template. With a definition, `cards.html.j2` and `board.html.j2` are that game's."""
    return Markup(environment(definition).get_template(template).render(context))


@lru_cache(maxsize=32)
def style_sheet(definition: GameDefinition | None = None) -> str:
    """Every shared style sheet, base.css first, then the game's."""
    files = [path for folder in reversed(_folders(definition)) for path in folder.glob("*.css")]
    files.sort(key=lambda path: (path.parent != SHARED, path.name != "base.css", path.name))
    return "\n".join(path.read_text("utf-8") for path in files)


def with_styles(html: str, definition: GameDefinition | None = None) -> str:
    """HTML that needs nothing else, for a notebook's output or a file."""
    styles = style_sheet(definition) + art_styles(art_codes(html))
    return f'<style>{styles}</style><div class="petlab">{html}</div>'
