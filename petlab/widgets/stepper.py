"""The stepper as a widget."""

from os import PathLike

from petlab.engine.game import Game
from petlab.engine.views import ALL, Seat
from petlab.pages.stepper.page import StepperPage
from petlab.widgets.page_widget import PageTrait, PageWidget


class Stepper(PageWidget[StepperPage]):
    """Walk through a game, or a saved one, by event, decision or turn. It works on a copy.

    >>> import petlab
    >>> stepper = Stepper(petlab.scenario("petopolis", "snake", played=True))
    >>> stepper.go_to_move(2)
    >>> stepper.play("pass")  # what if Snake had let it go?
    >>> len(stepper.branches)
    2
    """

    index = PageTrait("The step that is shown, from 0 to `last`.")
    last = PageTrait("The last step of the branch that is shown.", read_only=True)
    seat = PageTrait('Whose eyes it uses: a seat\'s number, None for a spectator, or "all".')

    def __init__(self, game: Game | str | PathLike[str], seat: Seat = ALL) -> None:
        super().__init__(lambda window: StepperPage(window, game, seat))
