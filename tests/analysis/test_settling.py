"""Playing until a question is settled, and the sentence that answers it."""

import numpy as np
import pytest

import petlab
from petlab.analysis.comparison import Comparison
from petlab.analysis.estimates import difference
from petlab.analysis.plans import make_plan
from petlab.analysis.runs import StudyRun
from tests.analysis.toys import RAFFLE, Charm, charms, eager

CHARMS = charms(
    Charm(name="Crown", count=2, power=90), Charm(name="Dud", count=2), Charm(name="Straw", count=4)
)


def test_peeking_breaks_a_plain_interval_and_not_one_for_any_time():
    rng, alarms = np.random.default_rng(0), {False: 0, True: 0}
    for _ in range(150):
        no_change = rng.integers(2, size=1000) - rng.integers(2, size=1000) * 1.0
        for any_time in alarms:
            looks = (difference(no_change[:n], "rate", 0, any_time=any_time) for n in range(30, 1000, 30))
            alarms[any_time] += any(look.low > 0 or look.high < 0 for look in looks)
    assert alarms[True] <= 0.05 * 150 and alarms[False] > 0.15 * 150


def test_a_clear_question_stops_early_at_the_same_deal_however_it_is_run():
    asked = {"games": 5000, "measures": ["turns"], "fast": True}
    result = petlab.compare(RAFFLE, {"shortest": 8}, until_settled=True, **asked)
    assert result.complete and result.played == result.settled_at < 100
    assert result.headline().startswith("The change makes games longer (")
    plans = {
        side: make_plan(RAFFLE, {"shortest": n}, 0, fast=True, until_settled=True)
        for side, n in (("a", 5), ("b", 8))
    }
    run = StudyRun(Comparison(plans, 5000, ["turns"]))
    while not run.study.complete:
        run.advance()
    assert run.study.to_csv() == result.to_csv()
    assert petlab.compare(RAFFLE, {"shortest": 8}, **asked | {"games": 50}).played == 50


def test_an_open_question_spends_its_budget_and_says_how_large_the_effect_could_be():
    result = petlab.compare(RAFFLE, {"luck": 1}, games=300, fast=True, until_settled=True)
    assert (result.played, result.settled_at) == (300, 0)
    bound = np.ceil(100 * result.differences.loc[["wins_A"], ["low", "high"]].abs().max(axis=None))
    assert result.headline().startswith(
        "No sign that the change matters: it moves length in turns by at most"
    )
    assert result.headline().endswith(f"a seat's wins by at most {bound:g} points.")
    assert "the same so far" in result._repr_html_()  # 100% of games finish on both sides


def test_an_unfair_seat_settles_a_simulation():
    result = petlab.simulate(RAFFLE, favour=80, games=5000, fast=True, until_settled=True)
    assert result.played < 200 and "and seat A wins more than an even share" in result.headline()


def test_a_sweep_names_the_ends():
    result = petlab.sweep(RAFFLE, "shortest", [1, 5, 9], games=99, measures=["turns"], until_settled=True)
    low, high = (result.variants[value].games.turns.mean() for value in "19")
    assert (
        result.headline()
        == f"Changing shortest moves length in turns from {low:.2f} at 1 to {high:.1f} at 9."
    )


def test_a_strong_card_is_settled_and_opens_a_deal_that_it_swung():
    result = petlab.card_worth(CHARMS, "Crown", games=5000, bots=eager, until_settled=True)
    assert result.played < 1000 and result.headline().startswith("Crown is stronger than an average card")
    deal = result.telling_deal("Crown")
    holder = result.deals[deal][0].holder
    assert result.replay(deal).outcome.winners == (holder,) != result.replay(deal, "Crown").outcome.winners


def test_no_sign_that_a_card_is_too_strong():
    even = charms(Charm(name="Dud", count=4), Charm(name="Straw", count=4))
    result = petlab.card_worth(even, "Dud", games=300, bots=eager)
    most = np.ceil(100 * result.against_average.high)
    said = f"No sign that Dud is too strong: it is worth at most {most:g} points more than an average card."
    assert result.headline() == said


def test_a_history_in_a_notebook():
    first, second = (petlab.simulate(RAFFLE, players, games=2) for players in (2, 3))
    first.decide("Try  three.")
    story = petlab.history([second, first])
    assert [(entry.question, len(entry.decisions)) for entry in story.entries] == [
        ("How does it play for 2?", 1),
        ("How does it play for 3?", 0),
    ]
    assert b"Try three." in story.to_html() and "Decided: Try three." in str(first)
    with pytest.raises(petlab.SetupError, match="of one game"):
        petlab.history(first, petlab.simulate(CHARMS, games=1))
