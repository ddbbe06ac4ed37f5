import ipywidgets
import pytest
import traitlets

import petlab
from petlab.games import find_game, game_names


@pytest.mark.parametrize("game", game_names())
def test_every_option_has_a_stock_control_that_changes_the_value(game):
    rules, usual = petlab.option_controls(game), find_game(game).options().model_dump()
    assert rules.value == usual
    for name, control in rules.controls.items():
        assert type(control).__module__.startswith("ipywidgets.")
        if name in ("house_rules", "looks"):
            continue  # they take words, and have tests of their own
        if isinstance(control, ipywidgets.Dropdown):
            control.index = (control.index + 1) % len(control.options)
        elif isinstance(control, ipywidgets.Checkbox):
            control.value = not control.value
        else:
            control.value += 0.25 if isinstance(control, ipywidgets.FloatText) else 1
        assert rules.value == usual | {name: control.value} != usual
        assert getattr(petlab.new_game(game, **rules.value).variant.options, name) == control.value
        rules.value = {}


def test_looks_are_typed():
    rules = petlab.option_controls("shapeshift")
    rules.controls["looks"].value = "red-haired woman"
    assert rules.value["looks"] == ("red-haired woman",)


def test_house_rules_are_typed_one_to_a_line():
    rules = petlab.option_controls("petopolis")
    sentences = ("When you lay an egg, draw a card.", "You cannot have more than 3 stones.")
    rules.controls["house_rules"].value = "\n".join(sentences)
    assert rules.value["house_rules"] == sentences
    rules.value = {}
    assert rules.controls["house_rules"].value == ""


def test_setting_the_value_moves_the_controls_and_is_heard_once():
    rules, heard = petlab.option_controls("petopolis", stones_otherwise=3), []
    rules.observe(heard.append, "value")
    rules.value = {"hand_size": 3, "revenge_target": "any_rival"}
    shown = [rules.controls[name].value for name in ("hand_size", "revenge_target", "stones_otherwise")]
    assert shown == [3, "any_rival", 1]
    assert [(change.old["hand_size"], change.new["hand_size"]) for change in heard] == [(5, 3)]


def test_link_and_interact():
    one, other, seen = petlab.option_controls("petopolis"), petlab.option_controls("petopolis"), []
    traitlets.link((one, "value"), (other, "value"))
    ipywidgets.interactive(lambda options: seen.append(options["hand_size"]), options=one)
    other.controls["hand_size"].value = 7
    assert (one.controls["hand_size"].value, seen[-1]) == (7, 7)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("starting_seat", 7, "“First player” must be a seat from 0 to 6"),
        ("bot_forgets", 2, "forgetfulness” must be a number from 0 to 1"),
        ("hand_size", 20, "cards"),
    ],
)
def test_options_that_cannot_be_dealt_are_said_and_do_not_become_the_value(name, value, words):
    rules = petlab.option_controls("mewmew", players=7)
    before = rules.value
    rules.controls[name].value = value
    assert rules.value == before and words in rules.notice.value
    rules.controls[name].value = before[name]
    assert rules.notice.value == ""


@pytest.mark.parametrize(("value", "words"), [({"hand_sise": 3}, "Did you mean"), (3, "a dict of options")])
def test_a_bad_value_from_python_raises(value, words):
    rules = petlab.option_controls("petopolis", hand_size=4)
    with pytest.raises(petlab.SetupError, match=words):
        rules.value = value
    assert rules.value["hand_size"] == 4
