"""petlab's widgets compose with ipywidgets' own tools."""

import ipywidgets
import pytest
import traitlets

import petlab
from petlab.games.petz import lab
from petlab.pages.window import Click


@pytest.fixture
def stepper():
    return petlab.Stepper(petlab.scenario("petopolis", "snake", played=True))


def heard(widget, name):
    changes = []
    widget.observe(lambda change: changes.append(change.new), name)
    return changes


def test_a_slider_and_the_stepper_drive_each_other(stepper):
    slider, start = ipywidgets.IntSlider(), stepper.index
    ipywidgets.dlink((stepper, "last"), (slider, "max"))
    ipywidgets.link((stepper, "index"), (slider, "value"))
    changes = heard(stepper, "index")
    slider.value = slider.max
    assert f"step {stepper.last + 1} of" in stepper.screen.html
    stepper.handle(Click(act="seek", value=str(start)))
    stepper.forward()
    assert slider.value == start + 1
    assert changes == [stepper.last, start, start + 1]


def test_interact_sets_the_seat(stepper):
    changes = heard(stepper, "seat")
    made = ipywidgets.interactive(lambda seat: setattr(stepper, "seat", seat), seat=["all", 0, 1])
    made.children[0].value = 1
    assert (stepper.view.seat, changes) == (1, [1])


@pytest.mark.parametrize(("name", "value"), [("index", 999), ("index", 1.5), ("seat", 7)])
def test_a_value_that_cannot_be_shown_is_refused_and_changes_nothing(stepper, name, value):
    before, changes = getattr(stepper, name), heard(stepper, name)
    with pytest.raises(petlab.PetlabError):
        setattr(stepper, name, value)
    assert (getattr(stepper, name), changes) == (before, [])


def test_a_read_only_trait_says_so(stepper):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        stepper.last = 3


def test_a_faulty_observer_is_logged_and_the_page_lives_on(stepper, caplog):
    stepper.observe(lambda change: 1 / 0, "index")
    stepper.handle(Click(act="forward", value="event"))
    assert "ZeroDivisionError" in caplog.text and "st-board" in stepper.screen.html


def test_a_workshops_deck_feeds_the_balance_lab_and_another_workshop():
    shop, twin, balance = petlab.Workshop("petopolis"), petlab.Workshop("mewmew"), petlab.BalanceLab("petz")
    ipywidgets.link((shop, "deck"), (twin, "deck"))
    ipywidgets.dlink((shop, "deck"), (balance, "deck"))
    shop.handle(Click(act="more", value="Snake"))
    assert twin.deck["Snake"].count == balance.deck["Snake"].count == 5
    twin.handle(Click(act="undo"))
    assert shop.deck["Snake"].count == balance.deck["Snake"].count == 4


def test_two_need_labs_share_a_shop():
    one, other = petlab.NeedLab("doomed"), petlab.NeedLab()
    ipywidgets.link((one, "shop"), (other, "shop"))
    other.handle(Click(act="set", value="imps=2"))
    assert (one.shop.position.imps, one.story.lost) == (2, [])
    one.shop = lab.example("doomed")
    assert other.story.lost == ["Snakitty"]


@pytest.mark.parametrize(
    ("make", "click"),
    [
        (lambda: petlab.Table("petopolis"), Click(act="panel", value="chain")),
        (lambda: petlab.Workshop("petopolis"), Click(act="try", value="Snake")),
        (lambda: petlab.BalanceLab("petopolis"), Click(act="game", value="mewmew")),
    ],
)
def test_a_child_that_is_added_stays(make, click):
    widget, label = make(), ipywidgets.Label("mine")
    widget.children += (label,)
    widget.handle(click)
    assert (widget.children, widget.notice) == ((widget.screen, label), "")
