import pytest

import petlab
from petlab.games.petz import lab
from petlab.games.petz.lab import planning
from tests.games.petz.lab.oracles import cost_of, every_assignment, random_shop

GOALS = ["safety", "exhibition", "customer"]


def needs_of(story):
    return [sorted(story.shop.card(name).need for name in cards) for cards in story.shop.assigned]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_best_and_its_runners_up_match_brute_force(seed):
    shop, goal = random_shop(seed, pets=2, sizes=(2, 4), aids=seed % 4), GOALS[seed % 3]
    stories = sorted((lab.resolve(one, goal) for one in every_assignment(shop)), key=cost_of, reverse=True)
    distinct = sorted({str(needs_of(story)): cost_of(story) for story in stories}.values())
    plans = lab.best_assignments(shop, goal)
    assert plans.exact
    assert [cost_of(plan) for plan in plans] == distinct[:3]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 5])
def test_the_search_finds_what_weighing_everything_finds(seed, monkeypatch):
    shop, goal = random_shop(seed, pets=3, sizes=(3, 4)), GOALS[seed % 3]
    exact = lab.best_assignments(shop, goal, effort=30)
    monkeypatch.setattr(planning, "MAX_WEIGHED", 0)
    sampled = lab.best_assignments(shop, goal)
    assert (exact.exact, sampled.exact) == (True, False)
    assert cost_of(sampled[0]) == cost_of(exact[0])
    assert sampled.least_lost <= len(exact[0].lost)
    assert sampled.top_score >= exact[0].score


@pytest.mark.slow
def test_a_full_house_is_sampled_and_says_so():
    plans = lab.best_assignments(lab.example("full"), "exhibition")
    assert not plans.exact
    assert "sampled" in repr(plans)
    assert [plan.shop.checked().is_assigned for plan in plans] == [True] * 3
    assert plans[0].lost == []
    assert 0 < plans[0].score <= plans.top_score


def test_goals_pull_apart():
    shop = lab.example("one-imp")
    safe, fierce = lab.best_assignments(shop)[0], lab.best_assignments(shop, "arena")[0]
    assert (safe.fate().hospital, fierce.fate().hospital, fierce.score) == (0, 1, 4)
    with pytest.raises(petlab.SetupError, match="Did you mean 'Arena'"):
        lab.best_assignments(shop, "Arenna")
    with pytest.raises(petlab.SetupError, match="No cards have been drawn"):
        lab.best_assignments(lab.example("gamble"))


def test_one_change_saves_the_doomed_pet():
    found = lab.rescues(lab.example("doomed"))
    assert found[0].words == "swap Snakitty's green anger for the green poop in hand"
    assert {"one more imp", "one more strength for Snakitty's cage"} <= {rescue.words for rescue in found}
    assert {(rescue.size, tuple(lab.resolve(rescue.story.shop).lost)) for rescue in found} == {(1, ())}
    assert lab.rescues(lab.example("busy")) == lab.rescues(lab.example("doomed"), "Birdie") == []


def test_a_rescue_may_take_several_changes():
    cards = ["red anger", "green anger", "red anger", "yellow magic", "red anger"]
    found = lab.rescues(lab.shop({"pet": "Direbunny", "size": 5, "assigned": cards}))
    assert {rescue.size for rescue in found} == {3}
    assert found[0].words == "3 more imps"


def test_a_rescue_does_not_doom_the_neighbour():
    shop = lab.shop(
        {"pet": "Wormie", "size": 2, "assigned": ["green anger", "green anger"]},
        {"pet": "Stegobully", "size": 2, "assigned": ["green poop", "red anger"]},
    )
    assert not [rescue for rescue in lab.rescues(shop) if rescue.is_free]
    assert lab.rescues(shop.change_plot(2, strength=2))[0].is_free


@pytest.mark.slow
def test_every_doomed_pet_gets_a_rescue_that_works():
    tried = 0
    for seed in range(20):
        shop = random_shop(seed, pets=1 + seed % 4, sizes=(4, 7), aids=seed % 2)
        for pet in (lost := lab.resolve(shop := shop.assign(shop.blind())).lost):
            tried += 1
            after = lab.resolve(lab.rescues(shop, pet, most=1)[0].story.shop).lost
            assert set(after) <= set(lost) - {pet}, seed
    assert tried > 10


def test_the_presets_differ_only_at_suffering_equal_to_size():
    shop = lab.example("presets")
    shops = shop.change(vegetables=1), shop, shop.change_plot(1, suffering=1)
    verdicts = [lab.compare_presets(one)[0] for one in shops]
    assert [(row.summary.lost, row.published.lost, row.differ) for row in verdicts] == [
        (False, False, False),
        (False, True, True),
        (True, True, False),
    ]
    assert lab.compare_presets(shop.change(lost_at="size"))[0].differ


def test_a_pet_that_the_published_rules_have_lost_already():
    frail, other = lab.compare_presets(lab.example("busy").change_plot(1, suffering=5))
    assert (frail.published, frail.differ) == (None, True)
    assert not other.published.lost
