"""Step through a game, and try other moves."""

from functools import partial
from os import PathLike
from typing import Any

from petlab.analysis.branches import Branches
from petlab.bots.choosing import usual_bot
from petlab.bots.seating import Seating, play_out
from petlab.display.scene import Scene
from petlab.display.templating import render
from petlab.engine import Move, View
from petlab.engine.errors import IllegalMove, whole
from petlab.engine.game import Game
from petlab.engine.playout import Redeal
from petlab.engine.record import MAX_BYTES, to_json
from petlab.engine.views import ALL, Seat
from petlab.games.starting import load_quietly
from petlab.pages.page import Page
from petlab.pages.stepper.tabs import TABS, Tabs
from petlab.pages.window import Click, Window

AUTOPLAY_PAUSE = 1.1
REFINING_SECONDS = 0.25  # the longest that a click waits for win chances


class StepperPage(Page):
    """Walks through a copy of a game, or a saved one, by event, decision or turn."""

    template = "pages/stepper/stepper.html.j2"

    def __init__(self, window: Window, game: Game | str | PathLike[str], seat: Seat = ALL) -> None:
        super().__init__(window)
        self._tab = "chain"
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
        self._seat = self._place.timeline.game.view(seat).seat

    @property
    def game(self) -> Game:
        """A copy of the game at the step that is shown."""
        return self._place.game()

    @property
    def branches(self) -> list[Game]:
        """A copy of each branch's whole game, the original first."""
        return [branch.timeline.game.copy() for branch in self._place.branches]

    @property
    def view(self) -> View:
        """What is shown now."""
        return self._place.view(self._seat)

    def load(self, game: Game | str | PathLike[str] | bytes, seat: Seat = ALL) -> None:
        """Show another game, or a saved one."""
        if not isinstance(game, Game):
            game = load_quietly(game)
        self._seat = game.view(seat).seat
        self._place, self.definition, self._playing = Branches(game), game.definition, False
        self._tabs = Tabs(self._place.timeline, self._seat)
        self.redraw()

    def forward(self, by: str = "event") -> None:
        """Go on by one "event", "decision" or "turn"."""
        self._place.step(by, 1)
        self.redraw()

    def back(self, by: str = "event") -> None:
        self._place.step(by, -1)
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
        self._place.switch(branch)
        self.redraw()

    def view_as(self, seat: Seat) -> None:
        """A seat's number, None for a spectator, or "all"."""
        self.seat = seat
        self.redraw()

    def context(self) -> dict[str, Any]:
        """More names for the controls' template."""
        return {}

    def draw(self) -> str:
        place, view = self._place, self.view
        if self._tabs.timeline is not place.timeline or self._tabs.seat != self._seat:
            self._tabs = Tabs(place.timeline, self._seat)
        names, figure = getattr(self._tabs, self._tab)(view, place.index)
        names = {"words": "", "endings": (), "tabs": TABS, "tab": self._tab, **names}
        if self._tab == "chances" and not self._playing and not self._tabs.curve.is_done:
            self.later(REFINING_SECONDS / 5, partial(self._tabs.curve.refine, REFINING_SECONDS))
        return render(
            self.template,
            self.definition,
            view=view,
            board=self._draw_board(view),
            side=render("pages/stepper/side.html.j2", self.definition, view=view, **names),
            figure=self.figure("side", figure, "point"),
            home=self.home,
            notice=self.notice,
            branches=[branch.label for branch in place.branches],
            branch=place.branch,
            index=place.index,
            last=place.last,
            marks=self._tabs.marks,
            playing=self._playing,
            divergence=place.branches[0].timeline.game.divergence,
            max_bytes=MAX_BYTES,
            **self.context(),
        )

    def _draw_board(self, view: View) -> str:
        place = self._place
        earlier = place.timeline.frames[max(place.index - 1, 0)]
        before = View(earlier.state, self._seat).frozen(
            place.timeline.seen(self._seat, max(place.index - 1, 0))
        )
        is_news = len(view.events) > len(before.events) or (place.index == 0 and view.events)
        return render(
            "pages/stepper/board.html.j2",
            self.definition,
            view=view,
            scene=Scene(view, Scene(before).spots if is_news else None, live=True),
            event=view.events[-1] if is_news else None,
            chose=self._move_in_words(place.frame.steps - 1, "{name} chose: {move}."),
            next_move=self._move_in_words(place.frame.steps, "{move}"),
            index=place.index,
            at_rest=place.frame.at_rest,
            at_end=place.index == place.last,
        )

    def _move_in_words(self, step: int, words: str) -> str:
        """A move of the record in words, if the seat that is looking made it."""
        game = self._place.timeline.game
        made = game.steps[step : step + 1] if step >= 0 else []
        if not made or isinstance(made[0], Redeal) or self._seat not in (made[0][0], ALL):
            return ""
        seat, move = made[0]
        return words.format(name=game.names[seat], move=move.label(game.names))

    def before_act(self, click: Click) -> None:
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
        named: dict[str, Seat] = {"all": ALL, "spectator": None}
        players = range(self._place.timeline.game.players)
        self.view_as(
            named[click.value]
            if click.value in named
            else whole(click.value, "The seat", players[0], players[-1])
        )

    def act_branch(self, click: Click) -> None:
        self.switch(whole(click.value, "The branch", 0, len(self._place.branches) - 1))

    def act_tab(self, click: Click) -> None:
        self._tab = click.value if click.value in TABS else self._tab

    def act_save(self, click: Click) -> None:
        game = self._place.timeline.game
        self.window.download(f"{game.definition.name}-turn-{game.turn}.json", to_json(game).encode("utf-8"))

    def act_open(self, click: Click) -> None:
        self.load(click.file)
