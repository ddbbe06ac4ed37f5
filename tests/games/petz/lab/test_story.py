import pytest

import petlab
from petlab.games.petz import lab, resolve_pet
from petlab.games.petz.lab.bounds import Bounds
from petlab.games.petz.lab.keeper import Rehearsal
from tests.games.petz.lab.oracles import as_game, brute_cost, cost_of, random_shop


def pet(name, *cards, **parts):
    return {"pet": name, "size": len(cards), "assigned": list(cards), **parts}


@pytest.mark.parametrize(("manure", "suffering"), [(1, 0), (2, 2), (3, 3)])
def test_disease_and_manure(manure, suffering):
    shop = lab.shop(pet("Wormie", "green disease", "green anger", "yellow magic", manure=manure))
    assert lab.resolve(shop).fate().suffering == suffering


def test_one_imp_is_enough_for_two_neighbours_and_a_toy():
    trollie = pet("Trollie", "yellow play", "green poop", "yellow play", cage="Playpen")
    birdie = pet("Birdie", "yellow play", "green poop")
    beside = lab.resolve(lab.shop(trollie, birdie, imps=1))
    across = lab.resolve(lab.shop(trollie, {}, {}, birdie, imps=1))
    assert [sum(fate.suffering for fate in story.fates.values()) for story in (beside, across)] == [0, 1]


def test_worked_scores():
    bunny = lab.shop(pet("Direbunny", "red anger", "green disease", "red anger", strength=2))
    assert lab.resolve(bunny, "Arena").score == 3
    cards = "green poop", "green poop", "yellow magic", "green anger", "green hunger", "red poop"
    assert lab.resolve(lab.shop(pet("Wormie", *cards)), "Farmer Troll").score == 6 + 1 - 2
    cards = "yellow play", "green hunger", "yellow play", "red anger"
    assert (
        lab.resolve(lab.shop(pet("Trollie", *cards, suffering=1), imps=2, vegetables=1), "Dungeon Girl").score
        == 3
    )


def test_the_keeper_saves_its_imp_for_the_catch_unless_told_otherwise():
    shop = lab.example("one-imp")
    story = lab.resolve(shop)
    assert (story.lost, story.fate("Direbunny").hospital) == ([], 1)
    told = ["feed Direbunny meat", "play between plots 1 and 2"]
    assert lab.resolve(shop, choices=told).lost == ["Direbunny"]
    with pytest.raises(petlab.IllegalMove, match="only 'feed Direbunny meat'"):
        lab.resolve(shop, choices=["feed Direbunny cake"])
    with pytest.raises(petlab.IllegalMove, match="only 2 choices"):
        lab.resolve(shop, choices=[*told, "catch Direbunny with 1 imp"])


def test_each_step_shows_the_totals_that_it_left():
    steps = {step.name: step for step in lab.resolve(lab.example("busy")).steps}
    assert list(steps)[1:-1] == ["hunger", "poop", "play", "anger", "magic", "disease", "potion"]
    assert [step.shop.imps for step in steps.values()] == [2, 2, 2, 1, 0, 0, 0, 0, 0]
    assert [step.shop.plots[0].manure for step in steps.values()] == [1, 1, 2, 2, 2, 2, 2, 2, 2]
    assert [step.pets[0].suffering for step in steps.values()] == [0, 0, 0, 0, 0, 0, 2, 2, 2]


def test_a_loss_is_traced_to_its_cards():
    story = lab.resolve(lab.example("presets").change(rules="published"))
    assert [(flow.card, flow.means, flow.result, flow.fatal) for flow in story.flows] == [
        ("green poop", "nothing", "manure", True),
        ("green hunger", "nothing", "suffering", True),
        ("yellow play", "nothing", "suffering", True),
        ("green disease", "dirty cage", "suffering", True),
    ]
    sankey = lab.sankey(story).data[0]
    into_lost = [
        (sankey.node.label[source], value)
        for source, target, value in zip(
            sankey.link.source, sankey.link.target, sankey.link.value, strict=True
        )
        if sankey.node.label[target] == "lost"
    ]
    assert into_lost == [("manure", 1), ("suffering", 3)]


@pytest.mark.parametrize("seed", range(12))
def test_the_story_is_the_games_own(seed):
    shop = random_shop(seed, pets=1 + seed % 4, sizes=(3, 5, 7), aids=seed % 3)
    story = lab.resolve(shop := shop.assign(shop.blind()))
    game = as_game(shop)
    for choice in story.choices:
        game.play(choice.made)
    real = [event.text for event in game.events if event.seat == 0 and event.kind != "draw"]
    assert [event.text.replace("The shop", "A") for event in story.events] == real
    assert len(story.flows) == sum(map(len, shop.assigned))


def test_it_agrees_with_resolve_pet():
    shop = lab.shop(pet("Snakitty", "green hunger", "yellow disease", "green poop", "yellow magic", manure=1))
    alone = resolve_pet(["hunger", "disease", "poop", "magic"], size=4, diet="carnivore", manure=1)
    assert (lab.resolve(shop).fate().suffering, alone.suffering) == (3, 3)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["safety", "exhibition", "customer"])
def test_no_way_of_playing_the_game_beats_the_keeper_or_the_bound(goal):
    for seed in range(24):
        shop = random_shop(seed, pets=1 + seed % 3, sizes=(3, 4, 5), aids=seed % 4)
        shop = shop.assign(shop.blind())
        state, best = Rehearsal(shop.variant), brute_cost(shop, goal)
        bounds = Bounds(state, state.furnished(shop.position), shop.judge(goal))
        assert cost_of(lab.resolve(shop, goal)) == best, seed
        assert bounds.floor([cards for cards in shop.assigned if cards]) <= best, seed
