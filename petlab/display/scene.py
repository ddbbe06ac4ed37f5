"""One drawing of a view: which elements make which moves, and which have just changed."""

from collections.abc import Hashable, Mapping
from typing import Any

from markupsafe import Markup

from petlab.display.templating import render
from petlab.engine import Move, View

Spots = Mapping[str, Hashable]


class Scene:
    """Draws a game's board. Its template calls `spot` for each thing on the table.

    `before` is an earlier scene's `spots`. Moves that no spot takes are left in `loose_moves`, to be
    shown as buttons, so every move can be reached whatever the board draws.
    """

    def __init__(self, view: View, before: Spots | None = None, live: bool = False) -> None:
        self.view = view
        self.live = live
        self.spots: dict[str, Hashable] = {}
        self._before = before
        self._moves = (*view.moves, *view.side_moves) if live else ()
        self._refused = tuple(refusal.move for refusal in view.refusals) if live else ()
        self._taken: set[Move] = set()
        self.html = render("board.html.j2", view.variant.definition, scene=self, view=view, board=view.board)

    @property
    def loose_moves(self) -> list[Move]:
        return [move for move in self._moves if move not in self._taken]

    def offered(self, **match: Any) -> list[Move]:
        """The moves on offer whose fields have these values. `verb` may be a tuple of verbs."""
        return [move for move in self._moves if _fits(move, match)]

    def spot(
        self,
        key: Hashable,
        shows: Hashable = True,
        about: str | None = None,
        button: bool = False,
        **match: Any,
    ) -> Markup:
        """The attributes of one element.

        key: what the element is, the same from one drawing to the next.
        shows: what it shows now; the element lights up when this is new.
        about: the name of a card to explain when the element is clicked and makes no move.
        button: its move gets a button in the prompt as well.
        match: fields of the move that it makes, such as `verb="lay", card="Snake"`, or `move=` itself.
        """
        name = ":".join(map(str, key)) if isinstance(key, tuple) else str(key)
        self.spots[name] = shows
        attributes = Markup(' data-key="{}"').format(name)
        if self._before is not None and self._before.get(name) != shows:
            attributes += Markup(" data-changed")
        if match and (move := next(iter(self.offered(**match)), None)):
            if not button:
                self._taken.add(move)
            # A label would hide the card's own words from screen readers and voice control.
            as_button = Markup(' role="button" tabindex="0" data-move="{}" aria-description="{}"')
            return attributes + as_button.format(move, move.label(self.view.names))
        if match and (move := next((move for move in self._refused if _fits(move, match)), None)):
            return attributes + Markup(' data-try="{}"').format(move)
        return attributes + Markup(' data-about="{}"').format(about) if about and self.live else attributes


def _fits(move: Move, match: Mapping[str, Any]) -> bool:
    for field, wanted in match.items():
        if field == "verb" and isinstance(wanted, tuple | list):
            if move.verb not in wanted:
                return False
        elif (move if field == "move" else getattr(move, field)) != wanted:
            return False
    return True
