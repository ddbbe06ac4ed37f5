"""An uploaded card sheet, for every page that takes one. uploads.html.j2 shows what became of it."""

from collections.abc import Iterable, Sequence

from petlab.engine import Deck, DeckError, GameDefinition
from petlab.engine.art_files import Picture
from petlab.games.decks import read_cards
from petlab.pages.window import Click
from petlab.sheets import CardFile, Reading, SheetError
from petlab.sheets.remarks import Remark, TabsToChoose


class SheetUpload:
    """It has a `reading`, or `faults`, or else its author must choose among its `tabs`."""

    def __init__(self, definition: GameDefinition, click: Click, pictures: Iterable[Picture] = ()) -> None:
        self.name = click.value[:80]
        self._file = CardFile(definition, click.file, self.name, pictures)
        self.tabs = self._file.choices()
        self._read(())

    def choose(self, click: Click) -> None:
        """Read it again, from the tabs that are ticked."""
        ticked = [tab for tab in self.tabs if click.fields.get(f"tab:{tab}") == "true"]
        if not ticked:
            raise DeckError("Tick at least one tab.")
        self._read(ticked)

    @property
    def deck(self) -> Deck | None:
        return None if self.reading is None else self.reading.deck

    def _read(self, tabs: Sequence[str]) -> None:
        self.reading: Reading | None = None
        self.faults: Sequence[Remark] = ()
        try:
            self.reading = read_cards(self._file, tabs)
        except TabsToChoose as question:
            self.ticked = question.tabs
            return
        except DeckError as error:
            self.faults = error.faults if isinstance(error, SheetError) else [Remark(str(error))]
        self.ticked = self._file.used
