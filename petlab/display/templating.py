"""Finds and fills templates. A game's own `templates` folder comes before the shared one.

A feature's templates stand beside its Python, and are named from the package: "pages/home/home.html.j2".
"""

from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from petlab.abilities.composing import compose, fault_of
from petlab.display.art import CREDIT, art, art_code, art_codes, art_styles
from petlab.display.layouts import layouts
from petlab.display.palette import seat_colour
from petlab.display.values import as_table, heading, in_words, only_move, own_columns, values_at
from petlab.engine import GameDefinition
from petlab.engine.art_files import Picture
from petlab.engine.files import MAX_UPLOAD
from petlab.engine.rules import SOURCE_LABELS
from petlab.engine.words import LETTERS, counted, listed

PACKAGE = Path(__file__).parent.parent
SHARED = PACKAGE / "display" / "templates"
COMPILED = PACKAGE / "_templates"  # only a published site has it: there, compiling would hold up the start


def _folders(definition: GameDefinition | None) -> list[Path]:
    return [definition.folder / "templates", SHARED] if definition and definition.folder else [SHARED]


@lru_cache(maxsize=32)
def environment(definition: GameDefinition | None = None) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader([*_folders(definition), PACKAGE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(str(COMPILED)) if COMPILED.is_dir() else None,
    )
    jinja.globals.update(
        art=art, counted=counted, listed=listed, seat_colour=seat_colour, definition=definition
    )
    jinja.globals.update(art_code=art_code, layouts=layouts, only_move=only_move, own_columns=own_columns)
    jinja.globals.update(as_table=as_table, heading=heading, in_words=in_words, values_at=values_at)
    jinja.globals.update(compose=compose, fault_of=fault_of)
    jinja.tests["own_picture"] = lambda art: isinstance(art, Picture)
    jinja.globals.update(
        ART_CREDIT=CREDIT, LETTERS=LETTERS, SOURCE_LABELS=SOURCE_LABELS, MAX_UPLOAD=MAX_UPLOAD
    )
    jinja.globals.update(definition.drawing_helpers if definition else {})
    return jinja


def render(template: str, definition: GameDefinition | None = None, /, **context: Any) -> Markup:
    """Fill a template. With a definition, `cards.html.j2` and `board.html.j2` are that game's."""
    return Markup(environment(definition).get_template(template).render(context))


def style_sheets(definition: GameDefinition | None = None, *features: Path) -> tuple[str, ...]:
    """The shared styles, those in each feature's folder, and then the game's."""
    return tuple(filter(None, map(_styles_in, [SHARED, *features, *_folders(definition)[:-1]])))


@lru_cache(maxsize=64)
def _styles_in(folder: Path) -> str:
    files = sorted(folder.glob("*.css"), key=lambda path: (path.name != "base.css", path.name))
    return "\n".join(path.read_text("utf-8") for path in files)


def with_styles(html: str, definition: GameDefinition | None = None, *features: Path) -> str:
    """HTML that needs nothing else, for a notebook's output or a file."""
    styles = "\n".join(style_sheets(definition, *features)) + art_styles(art_codes(html))
    return f'<style>{styles}</style><div class="petlab">{html}</div>'
