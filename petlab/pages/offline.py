"""One HTML file that steps through ready-made drawings, with no server and no network.

An element with `data-act="go"` shows the drawing whose number is its value, be it a button, a select or a
slider. `data-shortcut` gives it a key, as on any page.

>>> ask = Drawing('<button data-act="go" data-value="1" data-shortcut="ArrowRight">Who is there?</button>')
>>> text = offline_file("A joke", [ask, Drawing("<p>An imp.</p>")])
>>> screens_in(text)[1]
'<p>An imp.</p>'
"""

import gzip
import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from importlib.resources import files

from markupsafe import Markup

from petlab.display.art import art_codes, art_styles
from petlab.display.templating import render
from petlab.pages.window import Drawing

# One drawing differs little from the next, but by more than gzip looks back. So each is cut into pieces,
# and a piece is kept once.
_CUT = "<div"


def offline_file(title: str, drawings: Iterable[Drawing], first: int = 0, summary: str = "") -> str:
    """The file's text. It opens at the drawing `first`.

    A mail preview runs no script, and shows that drawing and then `summary`, which is HTML.
    A figure adds plotly.js, and with it 2 MB.
    """
    pieces: dict[str, int] = {}
    figures: dict[str, int] = {}
    css: dict[str, None] = {}
    screens, figure_of = [], []
    for drawing in drawings:
        screens.append([pieces.setdefault(piece, len(pieces)) for piece in str(drawing.html).split(_CUT)])
        figure_of.append(figures.setdefault(json.dumps(dict(drawing.figures)), len(figures)))
        css |= dict.fromkeys(drawing.css)
    texts = list(pieces)
    packed = {
        "cut": _CUT,
        "pieces": texts,
        "screens": screens,
        "figures": list(figures),
        "figureOf": figure_of,
    }
    plotly = files("plotly") / "package_data" / "plotly.min.js" if figures.keys() - {"{}"} else None
    pages = files("petlab") / "pages"
    return str(
        render(
            "pages/offline.html.j2",
            title=title,
            css=Markup("\n".join(css) + art_styles(art_codes("".join(texts) + summary))),
            first=first,
            opening=Markup(_CUT.join(texts[piece] for piece in screens[first])),
            summary=Markup(summary),
            packed=_pack(json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode()),
            plotly=_pack(plotly.read_bytes()) if plotly else "",
            script=Markup("".join((pages / name).read_text("utf-8") for name in ("screen.js", "offline.js"))),
        )
    )


def screens_in(text: str) -> list[str]:
    """The HTML of every drawing in such a file."""
    packed = text.partition('id="screens">')[2].partition("<")[0]
    content = json.loads(gzip.decompress(b64decode(packed)))
    return [_CUT.join(content["pieces"][piece] for piece in screen) for screen in content["screens"]]


def _pack(data: bytes) -> str:
    return b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode("ascii")
