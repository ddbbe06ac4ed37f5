"""One game's work in the workshop: the deck, its versions, and the cards that are not finished."""

from typing import Any, Self

from pydantic import BaseModel

from petlab.engine import Deck, GameDefinition
from petlab.engine.art_files import Picture, names_a_picture
from petlab.engine.words import counted
from petlab.games import find_game
from petlab.playtest.deck_history import DeckHistory
from petlab.playtest.work import Piece, ShelfWork
from petlab.sheets.changes import changes
from petlab.sheets.drafts import Draft
from petlab.sheets.remarks import some

MOST_NAMED = 3


class Unfinished(BaseModel):
    """What was typed into the card editor."""

    sheet: str
    replaces: str | None
    typed: dict[str, str]
    picture: str = ""  # the file that its art names, in base64

    @classmethod
    def of(cls, draft: Draft) -> Self:
        picture = draft.card.art.base64 if isinstance(draft.card.art, Picture) else ""
        return cls(sheet=draft.sheet, replaces=draft.replaces, typed=draft.typed, picture=picture)

    @property
    def name(self) -> str:
        return self.typed.get("name", "").strip()[:60] or "A card with no name"


class Bench:
    def __init__(self, game: GameDefinition, history: DeckHistory | None = None) -> None:
        self.game = game
        self.piece: Piece | None = None
        self.set_aside: list[Unfinished] = []
        self.history = history or DeckHistory(game=game.name)
        if history is None:
            self.history.add(game.stock.to_rows(), "The stock deck")
        self.deck = self.history.deck(game, history.current) if history else game.stock

    @classmethod
    def from_content(cls, content: Any) -> Self:
        history = DeckHistory.model_validate(content["history"])
        bench = cls(find_game(history.game), history)
        bench.set_aside = [Unfinished.model_validate(card) for card in content.get("set_aside", ())]
        return bench

    def work(self, editing: Unfinished | None) -> ShelfWork:
        content = {
            "history": self.history.model_dump(mode="json"),
            "set_aside": [card.model_dump() for card in self.set_aside],
            "editing": editing and editing.model_dump(),
        }
        summary = [counted(self.deck.size, "card"), counted(len(self.history.versions), "version")]
        if unfinished := [*self.set_aside, *filter(None, [editing])]:
            summary.append(f"unfinished: {_some([card.name for card in unfinished])}")
        made = changes(self.game.stock, self.deck)
        names = [card.name for card in (*made.added, *(change.new for change in made.changed))]
        lacking = f" without {_some([card.name for card in made.removed])}" if made.removed else ""
        title = f"{self.game.title} deck" + (f" with {_some(names)}" if names else lacking)
        return ShelfWork(content, self.game.name, title, ", ".join(summary))

    def take(self, deck: Deck, words: str = "") -> None:
        """Make a new version, unless nothing differs."""
        if deck != self.deck:
            self.history.add(deck.to_rows(), words or change_words(self.deck, deck))
            self.deck = deck

    def go_to(self, number: int) -> None:
        if number != self.history.current:
            self.deck = self.history.deck(self.game, number)
            self.history.go_to(number)

    def undo(self) -> None:
        self.history.undo()
        self.deck = self.history.deck(self.game, self.history.current)

    def draft_of(self, card: Unfinished) -> Draft:
        """The editor as it was left. If the card that it edited has gone since, it makes a new one."""
        old = self.deck.by_name.get(card.replaces or "")
        pattern = old or (*self.game.stock.sheets[card.sheet], *self.deck.sheets[card.sheet])[0]
        draft = Draft(self.game, self.deck, pattern, old.name if old else None)
        draft.retype(card.typed)
        if card.picture and names_a_picture(name := card.typed["art"].strip()):
            draft.illustrate(Picture.from_base64(name, card.picture))
        return draft


def change_words(before: Deck, after: Deck) -> str:
    """
    >>> stock = find_game("petopolis").stock
    >>> change_words(stock, stock.changed("Snake", count=5))
    'Snake: count 4 → 5'
    """
    made = changes(before, after)
    if len(made) == len(made.changed) == 1:
        return f"{made.changed[0].new.name}: {made.changed[0]}"
    groups = {"added": made.added, "changed": [one.new for one in made.changed], "removed": made.removed}
    parts = [f"{verb} {_some([card.name for card in cards])}" for verb, cards in groups.items() if cards]
    words = "; ".join(parts) or "the same cards in another order"
    return words[0].upper() + words[1:]


def _some(names: list[str]) -> str:
    return some(names, MOST_NAMED)
