"""One drawing of a view: which elements make which moves, and which have just changed."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from petlab.display.cues import Cue, usual_cue
from petlab.display.templating import render
from petlab.engine import Move, View

Spots = Mapping[str, Hashable]


class ReadableCard(NamedTuple):
    """A card that can be read, with the move that a click on it makes, or would but for a refusal."""

    card: str
    move: Move | None = None


class Drawn(NamedTuple):
    """A part of a board as it was last drawn, and what it was drawn from."""

    given: tuple[Any, ...]
    html: Markup
    spots: Spots


class Scene:
    """Draws a game's board. Its template calls `spot` for each thing on the table.

    `before` is an earlier scene's `spots`. Moves that no spot takes are left in `loose_moves`, to be
    shown as buttons, so every move can be reached whatever the board draws.

    A `fitted` scene is at a table, where it must fit the screen. It may fold things away, and `opened`
    is the one that the player has opened. Anywhere else a board shows everything.

    To draw a whole game quickly, give each of its scenes the same `drawn`. See `part`.
    """

    def __init__(
        self,
        view: View,
        before: Spots | None = None,
        live: bool = False,
        fitted: bool = False,
        opened: str = "",
        drawn: dict[Hashable, Drawn] | None = None,
    ) -> None:
        self.view = view
        self.live = live
        self.fitted = fitted
        self.opened = opened
        self.spots: dict[str, Hashable] = {}
        self.readings: dict[str, ReadableCard] = {}
        self.answers: dict[str, str] = {}
        self.cue = usual_cue(view) if fitted else Cue()
        self._before = before
        self._drawn = None if live or fitted else drawn
        self._moves = (*view.moves, *view.side_moves) if live else ()
        self._refused = tuple(refusal.move for refusal in view.refusals) if live else ()
        self._taken: set[Move] = set()
        self.html = render("board.html.j2", view.variant.definition, scene=self, view=view, board=view.board)

    @property
    def loose_moves(self) -> list[Move]:
        """Those that give something away come last."""
        loose = [move for move in self._moves if move not in self._taken]
        return sorted(loose, key=lambda move: self.warning(move) is not None)

    def warning(self, move: Move) -> str | None:
        """What to ask before a move that gives something away."""
        gives_away = self.view.variant.definition.gives_away
        return gives_away(self.view, move) if gives_away else None

    def offered(self, **match: Any) -> list[Move]:
        """The moves on offer whose fields have these values. `verb` may be a tuple of verbs."""
        return [move for move in self._moves if _fits(move, match)]

    def spot(
        self,
        key: Hashable,
        shows: Hashable = True,
        about: str | None = None,
        button: bool = False,
        piece: str | None = None,
        holds: int | None = None,
        otherwise: str = "",
        **match: Any,
    ) -> Markup:
        """The attributes of one element.

        key: what the element is, the same from one drawing to the next. It slides if it is drawn elsewhere.
        shows: what it shows now; the element lights up when this is new, and a number ticks.
        about: the name of a card that can be read here.
        button: its move gets a button in the prompt as well.
        piece: what travels when this key goes and another comes. A card needs none: it has its name.
        holds: how many pieces a pile or a folded hand stands for, so that they travel to and from it.
        otherwise: the answer to a click while it makes no move.
        match: fields of the move that it makes, such as `verb="lay", card="Snake"`, or `move=` itself.
        """
        name = _name_of(key)
        self.spots[name] = shows
        marks: dict[str, object] = {"data-key": name}
        if self._before is not None and self._before.get(name) != shows:
            marks["data-changed"] = ""
        move = next(iter(self.offered(**match)), None) if match else None
        if move:
            if not button:
                self._taken.add(move)
            # A label would hide the card's own words from screen readers and voice control.
            marks |= _AS_BUTTON | {"data-move": move, "aria-description": move.label(self.view.names)}
        elif match and (move := next((move for move in self._refused if _fits(move, match)), None)):
            marks["data-try"] = move
        elif otherwise and self.fitted:
            self.answers[name] = otherwise
            marks |= _AS_BUTTON | {"data-act": "not_now", "data-value": name}
        elif about and (self.live or self.fitted):
            marks |= (_AS_BUTTON if self.fitted else {}) | {"data-about": about}
        if self.fitted:
            if about and move:
                self.readings[name] = ReadableCard(about, move)
                marks["data-reads"] = ""
            tally = shows if type(shows) in (int, float) else None
            marks |= {"data-piece": piece, "data-holds": holds, "data-tally": tally}
        return _attributes(marks)

    def part(self, key: Hashable, *given: Any, caller: Callable[[], Markup]) -> Markup:
        """A block that is drawn afresh only in a new turn, or when what it is `given` has changed.

        {% call scene.part("market", board.stalls) %}...{% endcall %}
        """
        if self._drawn is None or self._before is None:
            return caller()
        given, last = (self.view.turn, *given), self._drawn.get(key)
        if last and last.given == given and last.spots.items() <= self._before.items():
            self.spots.update(last.spots)
            return last.html
        outer, self.spots = self.spots, {}
        html = caller()
        self._drawn[key] = Drawn(given, Markup(str(html).replace('" data-changed', '"')), self.spots)
        self.spots = outer | self.spots
        return html

    def opener(self, key: Hashable) -> Markup:
        """The attributes of an element that opens what is folded away under `key`, or closes it again."""
        state = {
            "data-act": "unfold",
            "data-value": _name_of(key),
            "aria-expanded": str(self.is_open(key)).lower(),
        }
        return _attributes(_AS_BUTTON | state if self.fitted else {})

    def is_open(self, key: Hashable) -> bool:
        return self.opened == _name_of(key)

    def stage(self, **cue: Hashable) -> str:
        """Say how the latest event looks and sounds, where the usual `Cue` will not do."""
        self.cue = self.cue._replace(**{field: _name_of(value) for field, value in cue.items()})
        return ""


_AS_BUTTON: dict[str, object] = {"role": "button", "tabindex": 0}


def _name_of(key: Hashable) -> str:
    return ":".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _attributes(marks: Mapping[str, object]) -> Markup:
    return _written(tuple([(name, str(value)) for name, value in marks.items() if value is not None]))


@lru_cache(maxsize=4096)
def _written(marks: tuple[tuple[str, str], ...]) -> Markup:
    return Markup("".join(f' {name}="{Markup.escape(text)}"' if text else f" {name}" for name, text in marks))


def _fits(move: Move, match: Mapping[str, Any]) -> bool:
    for field, wanted in match.items():
        if field == "verb" and isinstance(wanted, tuple | list):
            if move.verb not in wanted:
                return False
        elif (move if field == "move" else getattr(move, field)) != wanted:
            return False
    return True
