"""A game's options as stock ipywidgets controls."""

from collections.abc import Mapping
from html import escape
from typing import Any

import ipywidgets
import traitlets

from petlab.engine import GameDefinition, Options, SetupError
from petlab.engine.errors import expect
from petlab.engine.game import Game
from petlab.engine.variant import Variant
from petlab.games import find_game
from petlab.pages.forms import Control, Form

LONGEST_SLIDER = 100  # a wider span is easier to type


class OptionControls(ipywidgets.VBox, ipywidgets.ValueWidget):
    """The result of `option_controls`. `controls` holds each option's own widget, by name."""

    value = traitlets.Any(help="Every option, as a dict. Options that a new value leaves out are usual.")
    description = "Options"  # `interact` asks for one

    def __init__(self, definition: GameDefinition, players: int | None, options: Mapping[str, Any]) -> None:
        self._definition, self._players = definition, players
        self._form = Form(definition.options)
        self._is_showing = False
        # The game's own options come before those that every game has.
        fields = sorted(self._form.controls(), key=lambda field: field.name in Options.model_fields)
        self.controls = {field.name: _widget_for(field, definition.options) for field in fields}
        self.notice = ipywidgets.HTML()
        rows = [_with_help(self.controls[field.name], field.help) for field in fields]
        super().__init__([*rows, self.notice])
        self.value = options
        for widget in self.controls.values():
            widget.observe(self._read, "value")

    @traitlets.validate("value")
    def _checked(self, proposal: Mapping[str, Any]) -> dict[str, Any]:
        expect(proposal["value"], Mapping, "a dict of options")
        variant = Variant(self._definition, self._players, proposal["value"])
        Game(variant, seed=0)  # some options are refused only by the deal, such as too large a hand
        options: dict[str, Any] = variant.options.model_dump()
        # Shown here and not by an observer, so that setting the value it has mends refused controls.
        self._show(options)
        return options

    def _show(self, options: Mapping[str, Any]) -> None:
        self._form.reset()
        self._form.fill(**options)
        self.notice.value, self._is_showing = "", True
        try:
            for name, widget in self.controls.items():
                is_typed = isinstance(widget, ipywidgets.Text | ipywidgets.Textarea | ipywidgets.Dropdown)
                widget.value = self._form.typed[name] if is_typed else options[name]
        finally:
            self._is_showing = False

    def _read(self, change: object) -> None:
        if self._is_showing:
            return
        self._form.fill(**{name: widget.value for name, widget in self.controls.items()})
        try:
            with self._form.by_label():
                options = self._checked({"value": self._form.changes()})
        except SetupError as error:
            words = escape(f"{error} The last options that worked are still in force.")
            self.notice.value = f'<b role="alert" style="color: var(--jp-error-color1)">{words}</b>'
        else:
            self.value = options


def _widget_for(field: Control, model: type[Options]) -> Any:
    kind = model.model_fields[field.name].annotation
    look = {"description": field.label, "style": {"description_width": "11em"}, "layout": {"width": "26em"}}
    if kind is bool:
        return ipywidgets.Checkbox(**look)
    if field.choices:
        return ipywidgets.Dropdown(options=[(words, text) for text, words in field.choices.items()], **look)
    least, most = field.least, field.most
    if kind is int and least is not None and most is not None and most - least <= LONGEST_SLIDER:
        return ipywidgets.IntSlider(min=least, max=most, continuous_update=False, **look)
    # These take any number, so that one out of range is refused aloud and not clipped.
    if kind is int:
        return ipywidgets.IntText(**look)
    if kind is float:
        return ipywidgets.FloatText(step=0.05, **look)
    if field.kind == "lines":
        return ipywidgets.Textarea(continuous_update=False, **look)
    return ipywidgets.Text(continuous_update=False, **look)


def _with_help(widget: Any, help: str) -> ipywidgets.HBox:
    note = ipywidgets.HTML(f'<small style="opacity: .75">{escape(help)}</small>')
    return ipywidgets.HBox([widget, note], layout={"flex_flow": "row wrap"})


def option_controls(game: str | GameDefinition, players: int | None = None, **options: Any) -> OptionControls:
    """A control for each of a game's options, with their values as one trait, `value`.

    Options that cannot be dealt for that many `players` are said to be so, and do not become the value.

    >>> import petlab
    >>> rules = option_controls("petopolis", hand_size=4)
    >>> rules.controls["mythicals_to_win"].value = 2
    >>> petlab.new_game("petopolis", **rules.value).variant.options.mythicals_to_win
    2
    """
    return OptionControls(find_game(game), players, options)
