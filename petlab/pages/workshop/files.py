"""What enters and leaves the workshop besides an uploaded sheet: pictures, downloads and printed pages."""

from pathlib import PurePosixPath
from typing import Literal

from pydantic import BaseModel, Field

from petlab.engine import Card, Deck, DeckError, GameDefinition
from petlab.engine.art_files import Picture, leaves_the_folder, names_a_picture
from petlab.engine.errors import shorten
from petlab.sheets.changes import changes
from petlab.sheets.columns import key
from petlab.sheets.pictures import steps
from petlab.sheets.writing import as_csv_files, as_xlsx, as_zip


class PrintSettings(BaseModel):
    cards: Literal["changed only", "the whole deck"] = "changed only"
    backs: Literal["with backs", "no backs"] = "with backs"
    paper: Literal["A4", "Letter"] = Field(default="A4", title="Paper size")

    def cards_of(self, game: GameDefinition, deck: Deck) -> list[Card]:
        """While no card is new or changed, that is the whole deck."""
        return (to_reprint(game, deck) if self.cards == "changed only" else []) or list(deck)

    @property
    def has_backs(self) -> bool:
        return self.backs == "with backs"


def to_reprint(game: GameDefinition, deck: Deck) -> list[Card]:
    return [card for card in changes(game.stock, deck).new_cards if card.count]


def as_download(game: GameDefinition, deck: Deck, workbook: bool) -> tuple[str, bytes]:
    """A suffix and a file. What is more than one file, such as a sheet with its pictures, is a zip."""
    if deck.pictures or (not workbook and len(game.sheets) > 1):
        return "zip", as_zip(game, deck, workbook)
    if workbook:
        return "xlsx", as_xlsx(game, deck)
    return "csv", as_csv_files(game, deck)[next(iter(game.sheets))]


def with_picture(deck: Deck, picture: Picture) -> tuple[Deck, list[str]]:
    """The deck with an uploaded picture on the cards whose art names its file, or else that bear its name."""
    file = steps(picture)[-1]
    cards = [card for card in deck if names_a_picture(card.art) and steps(card.art)[-1] == file]
    if len({steps(card.art) for card in cards}) > 1:
        raise DeckError(
            f"Several folders have a {shorten(picture)}. Upload the sheet and its folders as one zip."
        )
    for card in cards:
        name = picture if leaves_the_folder(card.art) else card.art
        deck = deck.changed(card.name, art=Picture(name, picture.content))
    if not cards:
        cards = [card for card in deck if key(card.name) == key(PurePosixPath(file).stem)]
        for card in cards:
            deck = deck.changed(card.name, art=picture)
    if not cards:
        raise DeckError(f"No card names {shorten(picture)}, or is called that. Click a card to give it one.")
    return deck, [card.name for card in cards]
