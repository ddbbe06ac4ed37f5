"""Finds the pictures that cards name: beside the sheet, in its zip, or among those already at hand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import TypeAlias

from petlab.engine import Card, Deck, DeckError
from petlab.engine.art_files import MAX_DECK_PICTURE_BYTES, Picture, leaves_the_folder, names_a_picture
from petlab.engine.errors import shorten
from petlab.engine.words import listed
from petlab.sheets.remarks import Remark, some
from petlab.sheets.tabs import tidy

Finder: TypeAlias = Callable[[str], Picture | None]
"""Gives the picture of that name if it has one, and raises DeckError for a file that will not do."""


def steps(name: str) -> tuple[str, ...]:
    r"""A path's folders and file, however its author's computer spells them.

    >>> steps(".\\Art\\Snake.PNG")
    ('art', 'snake.png')
    """
    return PureWindowsPath(tidy(name).casefold()).parts


def beside(folder: Path) -> Finder:
    @cache
    def entries(path: Path) -> dict[str, Path]:
        return {tidy(entry.name).casefold(): entry for entry in path.iterdir()} if path.is_dir() else {}

    def find(name: str) -> Picture | None:
        path = folder
        try:
            for step in steps(name):
                if step not in entries(path):
                    return None
                path = entries(path)[step]
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise DeckError(f"{shorten(name)} is a link to outside the sheet's folder.")
            return Picture.read(path, name) if path.is_file() else None
        except (OSError, RuntimeError):
            raise DeckError(f"{shorten(name)} cannot be read.") from None

    return find


def among(files: Mapping[str, bytes]) -> Finder:
    """Folders are lost or gained in an upload, so the file whose path ends most like the name is taken."""
    by_file = defaultdict(list)
    for path in filter(names_a_picture, files):
        by_file[steps(path)[-1]].append(path)

    def find(name: str) -> Picture | None:
        wanted = steps(name)
        likeness = {path: _likeness(steps(path), wanted) for path in by_file[wanted[-1]]}
        best = [path for path in likeness if likeness[path] == max(likeness.values())]
        if len(best) > 1:
            raise DeckError(f"{shorten(name)} could be {listed(map(shorten, best[:3]), 'or')}.")
        return Picture(name, files[best[0]]) if best else None

    return find


def _likeness(path: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[int, int]:
    shared = max(length for length in range(1, len(wanted) + 1) if path[-length:] == wanted[-length:])
    return shared, -len(path)


def at_hand(pictures: Iterable[Picture]) -> Finder:
    return {str(picture): picture for picture in pictures}.get


def lacks_its_picture(card: Card) -> bool:
    return names_a_picture(card.art) and not isinstance(card.art, Picture)


def illustrated(deck: Deck, *finders: Finder) -> tuple[Deck, list[Remark]]:
    """The deck with each picture that it names, from the first finder to have it, and what went wrong."""
    named: dict[str, Card] = {str(card.art): card for card in deck if names_a_picture(card.art)}
    found: dict[str, Picture] = {}
    troubles, missing, size = [], [], 0
    for name, card in named.items():
        try:
            if leaves_the_folder(name):
                raise DeckError(f"{shorten(name)} is outside the sheet's folder, so it was not read.")
            picture = next(filter(None, (find(name) for find in finders)), None)
        except DeckError as error:
            troubles.append(Remark(str(error), card=card.name))
            continue
        if picture:
            found[name] = picture
            size += len(picture.content)
            if size > 10 * MAX_DECK_PICTURE_BYTES:
                break  # the deck will refuse them
        elif lacks_its_picture(card):
            missing.append(shorten(name))
    if missing:
        words = (
            f"No picture file was found for {some(missing, 4)}, so paw prints stand in. "
            "Keep pictures beside the sheet or in its zip, or add them in the workshop."
        )
        troubles.insert(0, Remark(words))
    sheets = {
        sheet: tuple(
            card.model_copy(update={"art": found[str(card.art)]}) if str(card.art) in found else card
            for card in cards
        )
        for sheet, cards in deck.sheets.items()
    }
    return Deck(deck.game, sheets) if found else deck, troubles


def picture_files(deck: Deck) -> dict[str, bytes]:
    """The deck's pictures, by the path that each has beside its sheet."""
    files: dict[str, bytes] = {}
    for picture in deck.pictures:
        if files.setdefault(PureWindowsPath(picture).as_posix(), picture.content) != picture.content:
            raise DeckError(f"Two different pictures are named {shorten(picture)}. Rename one.")
    return files
