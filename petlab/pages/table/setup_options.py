"""A game's options as the set-up shows them: presets, the main choices, and the rest in order."""

from petlab.engine import GameDefinition, Options
from petlab.engine.options import former_values, value_words
from petlab.pages.forms import Control, Form

PREFIX = "option-"


def options_query(form: Form[Options]) -> dict[str, str]:
    """The options that were changed, as the parameters of a link to a set-up."""
    return {PREFIX + name: form.typed[name] for name in form.edited()}


class OptionsForm(Form[Options]):
    def __init__(self, definition: GameDefinition) -> None:
        super().__init__(definition.options, PREFIX)
        self.definition = definition

    @property
    def preset(self) -> str | None:
        """The preset that the form holds, if it holds just that."""
        if self.faults():
            return None
        chosen, presets = self.read(), self.definition.presets
        return next((name for name in presets if self.model(**presets[name]) == chosen), None)

    @property
    def has_house_rules(self) -> bool:
        return self.definition.words is not None and self["house_rules"].kind == "lines"

    def use_preset(self, name: str) -> None:
        if name in self.definition.presets:
            self.reset()
            self.fill(**self.definition.presets[name])

    def seat(self, players: int) -> None:
        """Offer each of these seats the first turn."""
        seats = {seat: value_words(Options, "starting_seat", seat) for seat in range(players)}
        self.offer("starting_seat", seats, help="The seat that goes first.")

    def main(self) -> list[Control]:
        return [self[name] for name in self.definition.main_options]

    def more(self) -> list[Control]:
        """The game's own options, and then those that every game has."""
        looks = self.definition.looks
        elsewhere = {*self.definition.main_options, *former_values(self.model), looks and looks.option}
        if self["house_rules"].kind == "lines":  # or it is the game's own option
            elsewhere.add("house_rules")
        rest = [control for control in self.controls() if control.name not in elsewhere]
        return sorted(rest, key=lambda control: control.name in Options.model_fields)

    def older(self) -> list[Control]:
        """The switches that are there for games which were saved before a rule was put right."""
        return [self[name] for name in former_values(self.model) if name not in self.definition.main_options]
