"""Comparisons, sweeps and card worth, on games whose true figures are known."""

import numpy as np
import pytest
from scipy import stats

import petlab
from petlab.analysis.estimates import difference, estimate
from petlab.analysis.sweeps import sweep
from petlab.analysis.worth import card_worth
from petlab.games import game_names
from tests.analysis.toys import RAFFLE, Charm, charms, clumsy, eager

ALARMS = ["higher", "lower"]
DUDS = [Charm(name=f"Dud {number}") for number in range(5)]


def test_intervals_agree_with_scipy():
    wins = np.array([1.0] * 13 + [0.0] * 37)
    assert estimate(wins, "rate")[1:] == pytest.approx(stats.binomtest(13, 50).proportion_ci(method="wilson"))
    changes = np.random.default_rng(1).normal(size=12)
    wanted = stats.ttest_1samp(changes, 0).confidence_interval(1 - 0.05 / 4)
    assert difference(changes, "amount", tolerance=0.1, tests=4)[1:3] == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("mean", "games", "verdict"),
    [
        (1, 400, "higher"),
        (-1, 400, "lower"),
        (0.1, 4000, "too small to matter"),
        (0.1, 20, "cannot tell yet"),
    ],
)
def test_verdicts(mean, games, verdict):
    assert difference(mean + np.resize([1.0, -1.0], games), "amount", tolerance=0.2).verdict == verdict


def test_a_few_games_with_no_change_prove_nothing():
    assert difference(np.zeros(10), "rate", tolerance=0.03).verdict == "cannot tell yet"
    assert difference(np.zeros(200), "rate", tolerance=0.03).verdict == "too small to matter"


def test_the_games_said_to_be_needed_usually_settle_it():
    needed = difference(0.1 + np.resize([1.0, -1.0], 50), "amount", tolerance=0.05).games_needed
    chance = np.random.default_rng(2)
    verdicts = [difference(chance.normal(0.1, 1, needed), "amount", 0.05).verdict for _ in range(300)]
    assert 0.72 < verdicts.count("higher") / 300 < 0.9  # the aim is 80%


def test_a_variant_against_itself_is_the_same_games():
    result = petlab.compare(RAFFLE, {}, {}, games=300)
    assert result.variants["a"].rows == result.variants["b"].rows
    assert set(result.differences.verdict) == {"too small to matter"}


@pytest.mark.slow
@pytest.mark.parametrize(("measures", "least"), [(["turns"], 0.02), (["wins_A"], 0.02), (None, 0.005)])
def test_false_alarms_come_at_about_the_stated_rate(measures, least):
    """The same rules with other luck. Measures that move together make the rate for all of them lower."""
    results = (
        petlab.compare(RAFFLE, {"luck": 1}, games=40, seed=seed, measures=measures, fast=True, shortest=1)
        for seed in range(300)
    )
    alarms = [any(row.difference.verdict in ALARMS for row in result.contrasts("b")) for result in results]
    assert least <= np.mean(alarms) <= 0.08


def test_a_planted_imbalance_is_found_and_nothing_else():
    found = petlab.compare(RAFFLE, {"favour": 30}, players=2, games=300).differences
    assert found.low["wins_A"] < 0.15 < found.high["wins_A"]
    assert found.verdict[found.verdict.isin(ALARMS)].to_dict() == {"wins_A": "higher", "wins_B": "lower"}


def test_matched_deals_narrow_the_interval():
    matched, unmatched = (
        petlab.compare(RAFFLE, {"favour": 10, "luck": luck}, games=300).differences.loc["wins_A"]
        for luck in (0, 1)
    )
    assert matched.high - matched.low < (unmatched.high - unmatched.low) / 2


def test_the_tolerance_decides_what_matters():
    def verdict(**keywords):
        return petlab.compare(RAFFLE, {"shortest": 6}, games=200, **keywords).differences.verdict["turns"]

    assert (verdict(), verdict(tolerance={"turns": 2})) == ("higher", "too small to matter")


def test_player_counts_are_compared_by_edge():
    found = petlab.compare(RAFFLE, {"players": 2}, {"players": 4}, games=200).differences
    assert found.verdict["edge_A"] not in ALARMS
    assert "wins_A" not in found.index


def test_a_deck_is_a_variant():
    deck = petlab.load_deck("petopolis").changed("Snake", count=0)
    result = petlab.compare("petopolis", deck, games=3)
    assert [side["deck"] for side in result.about.values()] == [
        petlab.load_deck("petopolis").digest,
        deck.digest,
    ]
    assert "Snake count 4 → 0" in result._repr_html_()
    assert list(result.games.seed[:3]) == list(result.games.seed[3:])


def test_crashes_count_against_completion_alone():
    with pytest.warns(UserWarning, match=r"crashed.*variant b"):
        result = petlab.compare(RAFFLE, {"bots": clumsy}, games=100)
    assert result.differences.verdict["completed"] == "lower"
    assert result.differences.difference["turns"] == 0
    assert result.differences.games["turns"] == 100 - len(result.errors)


@pytest.mark.slow
def test_a_sweep_judges_each_value_against_the_usual_one():
    result = sweep(RAFFLE, "shortest", np.array([2, 5, 9]), games=50)
    assert result.differences.loc["turns"].difference.to_dict() == {"2": -3, "9": 4}
    assert list(result.figure("decisions").data[0].x) == ["2", "5", "9"]
    assert "moves length in turns" in result._repr_html_()


def test_a_sweep_over_a_cards_count():
    result = sweep("petopolis", "snake", [0, 8], games=1)
    assert [plan.variant.wording.cards.count("Snake") for plan in result.plans] == [0, 8]


@pytest.mark.parametrize("forbid", [False, True])
def test_a_planted_card_is_worth_what_it_should_be(forbid):
    # Crown sorts first, so its holder plays it and wins for sure, instead of half the time.
    game = charms(Charm(name="Crown", power=100), *DUDS)
    result = card_worth(game, "Crown", games=300, bots=eager, forbid=forbid)
    crown, average = result.cards.itertuples()
    assert crown.low < 0.5 < crown.high
    assert (crown.verdict, crown.method) == ("higher", "forbid" if forbid else "blank")
    assert 170 < crown.deals < 230  # four of the six cards are dealt
    assert average.verdict not in ALARMS
    assert "stronger than an average card" in result.headline()


def test_a_placebo_is_worth_exactly_nothing():
    result = card_worth(charms(Charm(name="Placebo", fizz=False), *DUDS), "Placebo", games=400)
    assert tuple(result.cards.loc["Placebo"][["worth", "verdict"]]) == (0, "too small to matter")


@pytest.mark.slow
def test_a_placebo_in_a_real_game_is_worth_exactly_nothing():
    stock = petlab.load_deck("petopolis")
    deck = stock.replacing("Owl", stock["Owl"].blank())
    trials = card_worth("petopolis", ["Owl", "Snake"], games=30, deck=deck).games.dropna()
    same = (trials.with_card == trials.without).groupby(trials.card).all()
    assert same.to_dict() == {"Owl": True, "Snake": False}


@pytest.mark.slow
def test_many_harmless_cards_seldom_raise_an_alarm():
    """Uncorrected, twelve cards would raise one in nearly half of these studies."""
    game = charms(*(Charm(name=f"Dud {number}") for number in range(12)))
    studies = [card_worth(game, games=90, seed=seed, bots=eager).worths() for seed in range(60)]
    assert sum(any(gain.verdict in ALARMS for _, _, gain in worths) for worths in studies) <= 7


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_card_of_every_game_can_be_weighed(game):
    result = card_worth(game, games=1, players=3)
    assert not result.errors
    assert result.cards.deals.sum() > 5
    assert "Win chance that the card adds" in result._repr_html_()


def test_a_cards_name_stays_text():
    result = card_worth(charms(Charm(name="=1+</script><b>"), *DUDS), games=5)
    assert b"</script><b>" not in result.to_html()
    assert b"'=1+</script><b>" in result.to_csv()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: petlab.compare(RAFFLE), "Give a variant"),
        (lambda: petlab.compare(RAFFLE, 5), "A variant is"),
        (lambda: petlab.compare(RAFFLE, {"favor": 5}), "Did you mean 'favour'"),
        (lambda: petlab.compare(RAFFLE, {}, measures=["turn"]), "Did you mean 'turns'"),
        (lambda: petlab.compare(RAFFLE, {}, tolerance=0.1), "`tolerance` gives"),
        (lambda: sweep(RAFFLE, "favour", [1]), "2 to 20 values"),
        (lambda: sweep(RAFFLE, "favour", range(10**12)), "2 to 20 values"),
        (lambda: sweep(RAFFLE, "favour", [1, 1]), "each value once"),
        (lambda: sweep(RAFFLE, "favour", [1, 2], favour=3), "cannot also be set"),
        (lambda: sweep(RAFFLE, "Tiket", [1, 2]), "Did you mean 'Ticket'"),
        (lambda: card_worth("petopolis", "Snak"), "Did you mean 'Snake'"),
        (lambda: card_worth(charms(Charm(name="Off", count=0), *DUDS), "Off"), "Off is not dealt"),
    ],
)
def test_mistakes_are_named(ask, words):
    with pytest.raises(petlab.SetupError, match=words):
        ask()
