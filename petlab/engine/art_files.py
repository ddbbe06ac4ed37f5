"""A designer's own picture for a card, which its deck carries wherever it goes."""

import hashlib
import io
from base64 import b64decode, b64encode
from functools import cached_property
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Self
from xml.etree import ElementTree

from petlab.engine.errors import DeckError, shorten

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
MAX_PICTURE_BYTES = 2_000_000
MAX_DECK_PICTURE_BYTES = (
    6_000_000  # a saved game holds them as text, a third larger, and must fit in an upload
)
MAX_PIXELS_A_SIDE = 5000


def names_a_picture(art: str) -> bool:
    return art.lower().endswith(SUFFIXES)


def leaves_the_folder(name: str) -> bool:
    r"""
    >>> [leaves_the_folder(name) for name in ("art/a.png", "..\\a.png", "/a.png", "C:a.png", "http://a.png")]
    [False, True, True, True, True]
    """
    path = PureWindowsPath(name)  # which knows both kinds of slash
    return bool(path.anchor) or ".." in path.parts or ":" in name or "\0" in name


class Picture(str):
    r"""The name of a PNG, JPEG or SVG file, with the file in it. It goes wherever an emoji does.

    >>> dot = Picture("dot.svg", b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>')
    >>> dot, dot.media_type
    ('dot.svg', 'image/svg+xml')
    """

    content: bytes
    media_type: str
    digest: str

    def __new__(cls, name: str, content: bytes) -> Self:
        if not names_a_picture(name):
            raise DeckError(f"{shorten(name)} is not a PNG, JPEG or SVG file.")
        if leaves_the_folder(name):
            raise DeckError(f"{shorten(name)} is outside the sheet's folder.")
        if len(content) > MAX_PICTURE_BYTES:
            raise DeckError(
                f"{shorten(name)} is too large: a picture may take {MAX_PICTURE_BYTES // 10**6} MB at most."
            )
        picture = super().__new__(cls, name.strip())
        picture.content, picture.media_type = bytes(content), _media_type(name, content)
        picture.digest = hashlib.sha256(content).hexdigest()[:20]
        return picture

    @classmethod
    def read(cls, path: str | PathLike[str], name: str | None = None) -> Self:
        """The picture in a file, under the file's name unless it is given another."""
        try:
            with Path(path).open("rb") as file:
                return cls(name or Path(path).name, file.read(MAX_PICTURE_BYTES + 1))
        except OSError as error:
            raise DeckError(f"{shorten(name or str(path))} cannot be read: {error.strerror}.") from None

    @classmethod
    def from_base64(cls, name: object, text: object) -> Self:
        try:
            return cls(str(name), b64decode(str(text), validate=True))
        except ValueError:
            raise DeckError(f"The picture {shorten(name)} is damaged.") from None

    @cached_property
    def base64(self) -> str:
        return b64encode(self.content).decode("ascii")

    def __eq__(self, other: object) -> bool:
        """A card whose picture was redrawn, or was missing and is found, is a changed card."""
        return isinstance(other, Picture) and (str(self), self.digest) == (str(other), other.digest)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((str(self), self.digest))

    def __reduce__(self) -> tuple[type[Self], tuple[str, bytes]]:
        return type(self), (str(self), self.content)


def _media_type(name: str, content: bytes) -> str:
    """What a file is follows from its content, as names are often wrong."""
    if content.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")):
        import imagesize

        sides = imagesize.get(io.BytesIO(content))
        if min(sides) < 1:
            raise DeckError(f"{shorten(name)} is damaged. Save the picture again.")
        if max(sides) > MAX_PIXELS_A_SIDE:
            raise DeckError(
                f"{shorten(name)} is too large: a picture may be {MAX_PIXELS_A_SIDE:,} pixels a side at most."
            )
        return "image/png" if content.startswith(b"\x89") else "image/jpeg"
    try:
        root = ElementTree.fromstring(content).tag
    except (ElementTree.ParseError, ValueError, LookupError):
        root = ""
    if root != "{http://www.w3.org/2000/svg}svg":
        raise DeckError(f"{shorten(name)} does not hold a PNG, JPEG or SVG picture.")
    return "image/svg+xml"
