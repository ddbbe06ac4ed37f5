"""The stepper's reading room: step through a game, try other moves, compare them, take notes, send it."""

import warnings
from functools import partial
from os import PathLike
from typing import Any, Final

from petlab.analysis.branches import Branches
from petlab.bots.choosing import usual_bot
from petlab.bots.seating import Seating, play_out
from petlab.display.scene import Scene
from petlab.display.templating import render
from petlab.engine import Move, View
from petlab.engine.errors import IllegalMove, whole
from petlab.engine.files import write_file
from petlab.engine.game import Game
from petlab.engine.record import Record, read_record, record_bytes
from petlab.engine.replay import definition_of
from petlab.engine.views import ALL, Seat
from petlab.games import find_game
from petlab.pages.kept import KeptPage
from petlab.pages.stepper.comparing import compared, end_of_chapter
from petlab.pages.stepper.reader import BranchReader
from petlab.pages.stepper.sharing import share
from petlab.pages.stepper.tabs import TABS, Search, Tabs
from petlab.pages.window import Click, Window
from petlab.playtest.links import holding

AUTOPLAY_PAUSE = 1.1
REFINING_SECONDS = 0.25  # the longest that a click waits for win chances
AS_SHOWN: Final[Any] = object()  # the seat that is looking now

Source = Game | str | PathLike[str] | bytes


def opened(source: Source | Record) -> Branches:
    """A game, or a saved one with its branches and notes."""
    if isinstance(source, Game):
        return Branches(source)
    record = source if isinstance(source, Record) else read_record(source)
    return Branches.from_record(record, definition_of(record, find_game))


class ReadingPage(KeptPage):
    """Walks through a copy of a game, or a saved one, by event, decision or turn."""

    template = "pages/stepper/stepper.html.j2"
    page_name = "stepper"

    _place: Branches
    _tabs: Tabs
    _beside: int | None  # the branch that it is compared with

    def __init__(
        self, window: Window, game: Game | str | PathLike[str], seat: Seat = ALL, guarded: bool = False
    ) -> None:
        """A `guarded` page is of a game that is still being played: it asks before it shows any secret."""
        super().__init__(window)
        self._guarded = guarded
        self._held: Click | None = None  # the click that it is asking about
        self._seat: Seat = ALL
        self._tab = "chain"
        self._focus = ""  # the name of the field that is to take the focus
        self._said: list[str] = []  # what there is to tell of a file that was just shared
        self.load(game, seat)

    @property
    def index(self) -> int:
        """The step that is shown, from 0 to `last`."""
        return self._place.index

    @index.setter
    def index(self, index: int) -> None:
        self._place.index = whole(index, "The index", 0, self.last)

    @property
    def last(self) -> int:
        return self._place.last

    @property
    def seat(self) -> Seat:
        return self._seat

    @seat.setter
    def seat(self, seat: Seat) -> None:
        self._seat = self._checked(seat)

    @property
    def game(self) -> Game:
        """A copy of the game at the step that is shown."""
        return self._place.game()

    @property
    def branches(self) -> list[Game]:
        """A copy of each branch's whole game, the original first."""
        return [branch.game.copy() for branch in self._place.branches]

    @property
    def notes(self) -> dict[int, str]:
        """The notes on the branch that is shown, by step."""
        return {note.frame: note.stored.text for note in self._reader.notes()}

    @property
    def view(self) -> View:
        """What is shown now."""
        return self._place.view(self._seat)

    def load(self, game: Source, seat: Seat = AS_SHOWN) -> None:
        """Show another game, or a saved one. The seat stays, or becomes a spectator if that game lacks it."""
        self._open(opened(game), seat)
        self.begin_work()
        self.redraw()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game with all its branches and notes. `petlab.load` opens the branch that is shown."""
        write_file(path, record_bytes(self._place.to_record()))

    def to_html(self, path: str | PathLike[str], seat: Seat = AS_SHOWN, all_branches: bool = True) -> None:
        """Write one file that steps through the game anywhere, offline. It shows what that seat may know."""
        shared = share(self._place, self._seat if seat is AS_SHOWN else self._checked(seat), all_branches)
        write_file(path, shared.html)
        for remark in shared.remarks:
            warnings.warn(remark, stacklevel=2)

    def forward(self, by: str = "event") -> None:
        """Go on by one "event", "decision" or "turn"."""
        self._place.step(by, 1, self._seat)
        self.redraw()

    def back(self, by: str = "event") -> None:
        self._place.step(by, -1, self._seat)
        self.redraw()

    def go_to_event(self, event: int) -> None:
        self._place.go_to_event(event, self._seat)
        self.redraw()

    def go_to_move(self, moves: int) -> None:
        """Go to where the game stood after that many moves."""
        self._place.go_to_move(moves)
        self.redraw()

    def play(self, move: Move | str) -> None:
        """Make a move here. If it is not the one that was made, both branches are kept."""
        self._place.play(move, self._seat if isinstance(self._seat, int) else None)
        self.redraw()

    def switch(self, branch: int) -> None:
        before = self._place.branch
        self._place.switch(branch)
        if self._beside == self._place.branch:
            self.compare(before)
        self.redraw()

    def compare(self, branch: int | None) -> None:
        """Show another branch beside this one, or with None stop. It goes on to where the two differ."""
        place = self._place
        self._beside = (
            None if branch is None or place.checked(branch) == place.branch else place.checked(branch)
        )
        if self._beside is not None:
            fork = place.timeline.frame_after(place.shared(place.branch, self._beside))
            if place.index <= fork:
                place.index = end_of_chapter(place.timeline, fork)
        self.redraw()

    def name_branch(self, name: str) -> None:
        self._place.rename(name, self._seat)
        self.redraw()

    def note(self, text: str, index: int | None = None) -> None:
        """Write a note on the step that is shown, or on another. No text takes the note off."""
        place = self._place
        index = place.index if index is None else whole(index, "The index", 0, self.last)
        stop = place.timeline.stop_of(index, self._seat)
        old = next((note for note in self._reader.notes() if note.frame == stop), None)
        place.write_note(index, text, self._seat, old)
        self.redraw()

    def view_as(self, seat: Seat) -> None:
        """A seat's number, None for a spectator, or "all"."""
        self.seat = seat
        self.redraw()

    def _open(self, place: Branches, seat: Seat = AS_SHOWN) -> None:
        game = place.timeline.game
        if seat is AS_SHOWN:
            seat = None if isinstance(self._seat, int) and self._seat >= game.players else self._seat
        self._seat = game.view(seat).seat
        self._place, self.definition, self._playing = place, game.definition, False
        self._beside = None
        self._tabs = Tabs(BranchReader(place, place.branch, self._seat), Search())

    def _checked(self, seat: Seat) -> Seat:
        return self._place.timeline.game.view(seat).seat

    @property
    def _reader(self) -> BranchReader:
        place, reader = self._place, self._tabs.reader
        if (reader.timeline, reader.branch, reader.seat) != (place.timeline, place.branch, self._seat):
            self._tabs = Tabs(BranchReader(place, place.branch, self._seat), self._tabs.search)
        return self._tabs.reader

    # Drawing

    def context(self) -> dict[str, Any]:
        """More names for the page's template."""
        return {}

    def draw(self) -> str:
        place, reader, view = self._place, self._reader, self.view
        names, figure = getattr(self._tabs, self._tab)(view, place.index)
        if self._tab == "chances" and not self._playing and not self._tabs.curve.is_done:
            self.later(REFINING_SECONDS / 5, partial(self._tabs.curve.refine, REFINING_SECONDS))
        if self._beside == place.branch:
            self._beside = None
        if self._beside is None:
            names |= {"scene": self._scene(view), "sides": ()}
        else:
            sides, differences = compared(reader, place.index, BranchReader(place, self._beside, self._seat))
            names, figure = {"sides": sides, "differences": differences}, None
        return render(
            self.template,
            self.definition,
            **{"words": "", "endings": (), **names},
            reader=reader,
            at=int,  # here a step is reached by its own number
            view=view,
            index=place.index,
            last=place.last,
            notes=reader.notes_so_far(place.index),
            beside=self._beside,
            tabs=TABS,
            tab=self._tab,
            figure=self.figure("side", figure, "point"),
            playing=self._playing,
            focus=self._focus,
            said=self._said,
            is_published=self.visit.is_published,
            is_asking=self._held is not None,
            divergence=place.branches[0].game.divergence,
            home=self.home,
            notice=self.notice,
            piece=self.piece,
            **self.context(),
        )

    def _scene(self, view: View) -> Scene:
        timeline, index = self._place.timeline, self._place.index
        if (news := self._reader.news(index)) is None:
            return Scene(view, live=True)
        earlier = max(timeline.frame_of(news.id, self._seat) - 1, 0)
        before = View(timeline.frames[earlier].state, self._seat).frozen(timeline.seen(self._seat, earlier))
        return Scene(view, Scene(before).spots, live=True)

    # Clicks

    def handle(self, click: Click) -> None:
        if self._guarded and self._reveals(click):
            with self.changing():
                self._held = click
        elif click.act == "reveal" and self._held:
            self._guarded = False
            super().handle(self._held)
        else:
            super().handle(click)

    def _reveals(self, click: Click) -> bool:
        if click.act == "seat":
            return click.value not in ("spectator", str(self._seat))
        # Any move may draw a card that is yet to come.
        return click.act in ("save", "edit", "bots", "move") or (click.act, click.value) == ("tab", "chances")

    def act_keep_hidden(self, click: Click) -> None:
        """Every click drops the one that was held."""

    def before_act(self, click: Click) -> None:
        self._held = None
        self._focus, self._said = "", []
        if click.act not in ("autoplay", "tab", "seat"):
            self._playing = False

    def act_forward(self, click: Click) -> None:
        self.forward(click.value)

    def act_back(self, click: Click) -> None:
        self.back(click.value)

    def act_seek(self, click: Click) -> None:
        self._place.index = whole(click.value, "The step", 0, self.last)

    def act_event(self, click: Click) -> None:
        self.go_to_event(whole(click.value, "The event", 0, 10**6))

    def act_point(self, click: Click) -> None:
        {"endings": self.act_ending}.get(self._tab, self.act_event)(click)

    def act_ending(self, click: Click) -> None:
        if outcomes := self._tabs.outcomes:
            game = self.game
            for move in outcomes.nodes[whole(click.value, "The ending", 0, len(outcomes) - 1)]["moves"]:
                game.play(move)
            self._place.follow(game)
            self._tab = "chain"

    def act_move(self, click: Click) -> None:
        if click.number != self._place.index:
            raise IllegalMove("The stepper had moved on just before that click.")
        self.play(click.value)

    def act_take_back(self, click: Click) -> None:
        self.back("decision")

    def act_about(self, click: Click) -> None:
        card = self._place.timeline.game.variant.deck[click.value]
        self.notice = f"{card.name}: {card.describe()}"

    def act_bots(self, click: Click) -> None:
        game, index = self.game, self._place.index
        if click.value == "all":
            self._place.follow(play_out(game, usual_bot(game.definition)))
            self._place.index = index
        else:
            Seating(game.variant, usual_bot(game.definition), game.seed + index).step(game)
            self._place.follow(game)

    def act_autoplay(self, click: Click) -> None:
        if not self._playing and self._place.index == self._place.last:
            self._place.index = 0
        self._playing = not self._playing and self.later(AUTOPLAY_PAUSE / 4, self._autoplay)

    def _autoplay(self) -> None:
        if self._playing:
            self.forward()
            self._playing = self._place.index < self._place.last and self.later(
                AUTOPLAY_PAUSE, self._autoplay
            )

    def act_seat(self, click: Click) -> None:
        self.view_as(self._seat_named(click.value))

    def _seat_named(self, text: str) -> Seat:
        named: dict[str, Seat] = {"all": ALL, "spectator": None}
        return (
            named[text]
            if text in named
            else whole(text, "The seat", 0, self._place.timeline.game.players - 1)
        )

    def act_branch(self, click: Click) -> None:
        self.switch(self._place.checked(click.value))

    def act_compare(self, click: Click) -> None:
        self.compare(self._place.checked(click.value) if click.value else None)

    def act_remove_branch(self, click: Click) -> None:
        if self._place.checked(click.value) == self._place.branch:
            self._place.remove()
            self._beside = None

    def act_tab(self, click: Click) -> None:
        if click.value in TABS and click.value != self._tab:
            self._tab, self._tabs.search = click.value, Search()

    def act_write(self, click: Click) -> None:
        self._tab, self._focus, self._beside = "notes", click.value, None

    def act_note(self, click: Click) -> None:
        # The step is the one that the note was typed at, though the page may have moved on.
        self.note(click.fields.get("note", ""), click.number if click.number >= 0 else None)

    def act_name(self, click: Click) -> None:
        self.name_branch(click.value)

    def act_search(self, click: Click) -> None:
        seat = self._seat_named(click.fields.get("search-seat") or "spectator")
        words, rule = click.fields.get("search", "")[:200].strip(), click.fields.get("search-rule", "")
        self._tabs.search = Search(words, None if seat == ALL else seat, rule)

    def act_save(self, click: Click) -> None:
        self.window.download(f"{self._file_name}.json", record_bytes(self._place.to_record()))

    def act_link(self, click: Click) -> None:
        words = "Whoever opens it gets this game with its branches and notes, and can see every card."
        self.window.offer_link(self.visit.link(self.page_name) + holding(self._place.to_record()), words)

    def act_share(self, click: Click) -> None:
        shared, seat = share(self._place, self._seat, click.value != "alone"), self._seat
        self.window.download(f"{self._file_name}.html", shared.html.encode())
        if seat == ALL:
            holds = "It shows every card. To keep a seat's secrets, choose its view and share again."
        else:
            holds = f"It shows only what {'a spectator' if seat is None else self.view.names[seat]} may know."
        self._said = ["The file is in your downloads, and opens anywhere, offline.", holds, *shared.remarks]

    @property
    def _file_name(self) -> str:
        game = self._place.timeline.game
        return f"{game.definition.name}-turn-{game.turn}"
