"""A link as a QR code."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(address: str) -> Markup:
    """Inline SVG that fills its container. Black on white in any theme, as cameras need."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff", border=4, svgclass="pt-qr"))
