"""A table with people at it, wherever its game is kept: the hand-over cover, hints and standing orders."""

from collections.abc import Sequence
from typing import Any

from petlab.engine import View
from petlab.engine.errors import IllegalMove, PetlabError
from petlab.engine.game import Game
from petlab.engine.record import to_json
from petlab.playtest.standing import repeatable
from petlab.widgets.screen import Click
from petlab.widgets.table_face import TableFace

PACES = {1.8: "slow", 0.9: "steady", 0.35: "brisk", 0.0: "instant"}
HINTS_SHOWN = 3


class SeatedTable(TableFace):
    """Subclasses say where the game is kept, and call `sit` and then `hand_over` after each move."""

    template = "local_table.html.j2"

    def __init__(self) -> None:
        super().__init__()
        self._stepper: Any = None

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def may_see_all(self) -> bool:
        """Whether this visitor may have the whole record, which gives every card away."""
        return True

    def standing_orders(self, seat: int) -> Sequence[str]:
        raise NotImplementedError

    def always_use(self, seat: int, card: str, wanted: bool) -> None:
        raise NotImplementedError

    def sit(self, people: Sequence[int], against_bots: bool) -> None:
        """Begin with these seats at this screen. `against_bots` says that no other person plays."""
        self._people = list(people)
        self._may_hint = against_bots and len(people) == 1
        self._viewer = people[0] if len(people) == 1 else None
        self._covered: int | None = None
        self._hints: tuple[int, Sequence[Any]] = (-1, ())
        self._panel = self._explained = ""
        self.forget_drawings()

    def hand_over(self) -> None:
        asked = [decision.seat for decision in self.game.decisions if decision.seat in self._people]
        # Someone who owes a call keeps the screen until they make it, or hand over without it.
        owes_call = self._viewer is not None and self.game.glance(self._viewer).hurried_moves()
        if asked and self._viewer not in asked and self._covered not in asked and not owes_call:
            self._cover(asked[0])
        elif self.game.outcome:
            self._covered = None

    def view(self) -> View:
        return self.game.view(self._viewer)

    def context(self, view: View) -> dict[str, Any]:
        # Offered to everyone alike, so that the offer shows nothing of anyone's hand.
        open_floor = self.game.decision is not None and self.game.decision.side is not None
        others = [seat for seat in self._people if seat not in (self._viewer, self._covered)]
        orders = () if self._viewer is None else self.standing_orders(self._viewer)
        hinted_at, hints = self._hints
        return {
            "covered": self._covered,
            "may_cut_in": others if open_floor else [],
            "may_see_all": self.may_see_all,
            "may_hint": self._can_hint(view),
            "hints": hints if hinted_at == self.number(view) else (),
            "orders": orders,
            "repeatable": [card for card in repeatable(view) if card not in orders],
        }

    def draw_panel(self, panel: str, view: View) -> str:
        if panel == "stepper" and self._stepper is not None:
            self.children = [self.screen, self._stepper]
            return ""
        return super().draw_panel(panel, view)

    def act_cover(self, click: Click) -> None:
        self._cover(next((seat for seat in self._people if str(seat) == click.value), self._covered))

    def act_uncover(self, click: Click) -> None:
        if self._covered is not None:
            self._viewer, self._covered = self._covered, None
            self.forget_drawings()

    def act_hint(self, click: Click) -> None:
        from petlab.bots.search import hints  # most visits never ask

        view = self._current(click)
        if self._can_hint(view):
            self._hints = self.number(view), hints(self.game.glance(view.seat))[:HINTS_SHOWN]

    def act_always(self, click: Click) -> None:
        view = self._current(click)
        if (move := repeatable(view).get(click.value)) is None or not isinstance(view.seat, int):
            raise IllegalMove("That card is not being asked to answer now.")
        self.always_use(view.seat, click.value, True)
        self.submit(view.seat, str(move), None, click.number)

    def act_ask_again(self, click: Click) -> None:
        if self._viewer is not None:
            self.always_use(self._viewer, click.value, False)

    def act_save(self, click: Click) -> None:
        self._check_may_see_all()
        name = f"{self.game.definition.name}-turn-{self.game.turn}.json"
        self.screen.download(name, to_json(self.game).encode("utf-8"))

    def act_step_through(self, click: Click) -> None:
        self._check_may_see_all()
        from petlab.widgets.stepper import Stepper  # it brings networkx

        if self._stepper is not None:
            self._stepper.close()
        self._stepper = Stepper(self.game.copy())
        self._stepper.go_to_move(0 if self.game.outcome else len(self.game.steps))
        self._panel = "stepper"

    def _check_may_see_all(self) -> None:
        if not self.may_see_all:
            raise PetlabError("Only the host can do that before the game is over.")

    def _can_hint(self, view: View) -> bool:
        return (
            self._may_hint and view.decision is not None and not view.decision.timed and len(view.moves) > 1
        )

    def _cover(self, seat: int | None) -> None:
        if seat is not None:
            self._viewer, self._covered, self._explained = None, seat, ""
            self.forget_drawings()


def pace_choices(pace: float) -> dict[float, str]:
    return PACES if pace in PACES else {pace: f"{pace:g} s"} | PACES


def chosen_pace(typed: str, otherwise: float) -> float:
    return next((pace for pace in PACES if str(pace) == typed), otherwise)
