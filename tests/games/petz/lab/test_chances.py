from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import sqrt

import pytest

import petlab
from petlab.games.petz import GAME, lab, resolve_pet
from petlab.games.petz.lab.story import RESULTS
from tests.games.petz.lab.oracles import cost_of, every_assignment, random_shop


def every_draw(shop):
    """Each different draw and its chance, by counting the single cards that are not in the hand."""
    by_colour = []
    for colour, count in Counter(shop.pets[0][1].slots()).items():
        deck = [
            row.name for row in GAME.stock if row.back == colour and not row.spare for _ in range(row.count)
        ]
        for name in shop.position.hand:
            if name in deck:
                deck.remove(name)
        ways = Counter(combinations(deck, count))
        by_colour.append([(cards, number / ways.total()) for cards, number in ways.items()])
    for parts in product(*by_colour):
        chance = 1
        for _, share in parts:
            chance *= share
        yield tuple(card for cards, _ in parts for card in cards), chance


def test_odds_that_can_be_worked_out_by_hand():
    shop = lab.shop({"pet": "Wormie", "size": 2}, hand=["green anger"])  # two green bars, strength 1, no imp
    blind = lab.odds(shop).blind
    assert blind.lost == pytest.approx(3 / 31 * 2 / 30)
    assert blind.manure == pytest.approx(1 - 21 / 31 * 20 / 30)
    assert lab.odds(shop.change(hand=["green hunger"])).best.lost == 0
    assert lab.odds(shop.change(potions=2)).best.met == pytest.approx(1)


def test_a_short_deck_goes_on_with_its_discards_and_then_its_spares():
    shop = lab.shop({"pet": "Wormie", "size": 2})
    short = replace(shop, piles={"green": 1}, discards=("green anger",))
    assert lab.odds(short).blind.lost == pytest.approx(3 / 31)
    assert lab.odds(replace(shop, piles={"green": 0})).blind.suffering == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_odds_match_brute_force(seed):
    shop = random_shop(seed, pets=1, sizes=(2, 3), aids=seed % 3)
    if seed > 6:
        plot = {"pet": "Wreckie" if seed == 7 else "Drago", "size": 3, "manure": 2, "strength": 0}
        plot |= {"cage": "Experimental Cage", "addon": "Jukebox", "antimagic": 0}
        shop = lab.shop(plot, imps=1, hand=["red play"])
    blind, best = Counter(), Counter()
    for drawn, chance in every_draw(shop):
        dealt = replace(shop, drawn=drawn)
        stories = map(lab.resolve, every_assignment(dealt))
        safest = min(stories, key=lambda story: (cost_of(story), story.fate()))
        for tally, story in ((blind, lab.resolve(dealt.give(None, *drawn))), (best, safest)):
            tally.update(dict.fromkeys(story.fate().results, chance))
    found = lab.odds(shop)
    assert list(found.blind) == pytest.approx([blind[result] for result in RESULTS])
    assert list(found.best) == pytest.approx([best[result] for result in RESULTS])


@pytest.mark.slow
def test_a_grown_pets_odds_match_brute_force_through_resolve_pet():
    shop = lab.shop({"pet": "Ghosty", "size": 7, "manure": 1}, meat=1, rules="published")
    hands = Counter()
    for drawn, chance in every_draw(shop):
        hands[tuple(sorted(name.split()[1] for name in drawn))] += chance
    ends = {needs: resolve_pet(needs, size=7, manure=1, meat=1, rules="published") for needs in hands}
    blind = lab.odds(shop).blind
    assert blind.lost == pytest.approx(sum(hands[needs] for needs in hands if ends[needs].lost))
    assert blind.mutation == pytest.approx(sum(hands[needs] for needs in hands if ends[needs].mutations))


@pytest.mark.slow
def test_odds_match_real_games_dealt_by_the_engine():
    plot, hand, deals = {"pet": "Fiery Fairy", "size": 6}, ["green hunger", "red anger", "purple play"], 250
    mine, blind, best = {"imps": 1, "meat": 1, "hand": hand}, Counter(), Counter()
    for seed in range(deals):
        game = petlab.scenario("petz", shops=[mine | {"plots": [plot]}], seed=seed)
        shop = lab.from_game(game, 0).assign([])
        blind.update(lab.resolve(shop.assign(shop.blind())).fate().results)
        best.update(lab.best_assignments(shop, top=1)[0].fate().results)
    found = lab.odds(lab.shop(plot, **mine))
    for exact, tally in ((found.blind, blind), (found.best, best)):
        for result, chance in exact._asdict().items():
            margin = 3.5 * sqrt(chance * (1 - chance) / deals) + 1 / deals
            assert tally[result] / deals == pytest.approx(chance, abs=margin), result


@pytest.mark.slow
@pytest.mark.parametrize("addon", ["", "Ward Stone", "Jukebox"])
def test_each_square_of_the_heat_map_is_the_odds_in_that_cage(addon):
    shop = lab.shop({"pet": "Drago", "size": 4, "addon": addon}, imps=1, hand=["red play"])
    heat = lab.heat_map(shop)
    for strength, antimagic in [(0, 0), (1, 1), (2, 0), (0, 3)]:
        alone = lab.odds(shop.change_plot(1, strength=strength, antimagic=antimagic))
        assert heat.cells[strength, antimagic] == alone
    assert lab.heat_figure(heat, "blind").data[0].z[3][0] == heat.cells[0, 3].blind.lost > 0


@pytest.mark.slow
def test_the_sampled_risk_of_one_pet_holds_its_exact_odds():
    shop = lab.example("gamble").change(imps=0)
    risk, exact = lab.shop_risk(shop, samples=400), lab.odds(shop)
    assert risk.blind.low < exact.blind.lost < risk.blind.high < risk.blind.low + 0.1
    assert risk.best.low < exact.best.lost < risk.best.high
