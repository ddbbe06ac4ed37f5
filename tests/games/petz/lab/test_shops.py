from collections import Counter

import pytest

import petlab
from petlab.games.petz import GAME, lab

WORMIE = {"pet": "Wormie", "size": 3}  # two green bars and a yellow one
DRAWN = ["green poop", "green hunger", "yellow play"]


@pytest.mark.parametrize(
    ("attempt", "why", "rule"),
    [
        (lambda shop: shop.give(1, "red anger"), "no open red bar", "assign"),
        (lambda shop: shop.give(1, "green poop", "green poop"), "no green poop left", "assign"),
        (lambda shop: shop.give(1, *DRAWN, "Potion"), "no open bar", "assign"),
        (lambda shop: shop.give(2, "green poop"), "Plot 2 has no pet", "house"),
        (lambda shop: shop.assign([[], ["green poop"]]), "Plot 2 has no pet", "house"),
        (lambda shop: lab.resolve(shop), "still has an open bar", "assign"),
        (lambda shop: shop.change_plot(1, suffering=4), "lost already", "lost-suffering"),
        (
            lambda shop: shop.change_plot(1, suffering=3).change(rules="published"),
            "lost already",
            "lost-suffering",
        ),
        (lambda shop: shop.change_plot(1, mutations=2), "lost already", "lost-mutation"),
        (lambda shop: shop.change_plot(1, accessories=["Scarf"] * 3), "too many", "accessories"),
        (lambda shop: shop.change_plot(1, pet=""), "needs a pet", "draw"),
        (lambda shop: shop.change_plot(5, pet="Uni"), "plots 1 to 4", "house"),
        (lambda shop: shop.change(potions=6), "only 5 potions", "hospital"),
        (lambda shop: lab.shop(*[WORMIE] * 5), "4 plots", "house"),
        (lambda shop: lab.shop(WORMIE, drawn=["red anger"]), "These pets draw", "draw"),
        (lambda shop: lab.shop(WORMIE | {"assigned": ["red anger"]}), "red", "assign"),
    ],
)
def test_the_impossible_is_refused_with_its_rule(attempt, why, rule):
    shop = lab.shop(WORMIE, drawn=DRAWN, hand=["red anger", "Potion"])
    with pytest.raises(petlab.SetupError, match=why) as refusal:
        attempt(shop)
    assert GAME.rulebook[rule].text in str(refusal.value)
    assert len(shop.hand) == 5


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        (lambda: lab.shop({"pet": "Wormy"}), "Did you mean 'Wormie'"),
        (lambda: lab.shop(WORMIE, WORMIE), "more copies of Wormie"),
        (
            lambda: lab.shop(WORMIE, drawn=["green disease"] * 2 + DRAWN[2:], hand=["green disease"]),
            "more copies",
        ),
        (lambda: lab.shop(WORMIE, imp=1), "Did you mean 'imps'"),
        (lambda: lab.shop(WORMIE, imps=-1), "imps"),
        (lambda: lab.shop(WORMIE | {"size": 8}), "size"),
        (lambda: lab.shop(WORMIE, customer="Arena"), "Arena is no customer"),
        (lambda: lab.shop(WORMIE, hand=["Uni"]), "Uni is no need card"),
        (lambda: lab.shop("Wormie"), "A plot is a dict"),
        (lambda: lab.odds(lab.shop(WORMIE), "Wormy"), "Did you mean 'Wormie'"),
        (lambda: lab.example("domed"), "Did you mean 'doomed'"),
        (lambda: lab.from_game(petlab.new_game("petopolis")), "not Petopolis"),
        (lambda: lab.from_game(petlab.new_game("petz", seed=1), 0), "no pet in a cage"),
    ],
)
def test_mistakes_are_named(attempt, why):
    with pytest.raises(petlab.SetupError, match=why):
        attempt()


def test_growing_draws_a_card_and_shrinking_takes_one_back():
    shop = lab.shop(WORMIE | {"assigned": DRAWN})
    grown, shrunk = shop.change_plot(1, size=4), shop.change_plot(1, size=2)
    assert (list(grown.assigned[0]), [shop.card(name).colour for name in grown.hand]) == (DRAWN, ["green"])
    assert (list(shrunk.assigned[0]), shrunk.hand) == (DRAWN[:2], ())


def test_shops_and_stories_draw_themselves():
    shop = lab.example("doomed")
    assert ("Snakitty" in shop._repr_html_(), "data-act" in shop._repr_html_().partition("</style>")[2]) == (
        True,
        False,
    )
    assert ">Lost<" in lab.resolve(shop)._repr_html_()


def dealt_game():
    shops = [
        {"plots": [{"pet": "Drago", "size": 5}], "meat": 2},
        {"plots": [{}, WORMIE], "vegetables": 1, "imps": 2},
    ]
    return petlab.scenario("petz", shops=shops, round=3, exhibition="Arena", customers=["Warlock"], seed=3)


def test_a_game_opens_as_its_seat_sees_it():
    game = dealt_game()
    shop = lab.from_game(game, 1)
    assert (shop.find("Wormie")[0].number, shop.position.imps) == (2, 2)
    assert (shop.exhibition, shop.customer, len(shop.drawn)) == ("Arena", "Warlock", 3)
    assert Counter(shop.cards) == Counter(face.name for face in game.view(1).board.seats[1].hand)
    for seed in range(3):
        other = lab.from_game(game.redeal(1, seed), 1)
        assert (other.cards, lab.odds(other)) == (shop.cards, lab.odds(shop))


def test_it_follows_the_assignment_and_never_meets_a_need_twice():
    game = dealt_game()
    before = lab.from_game(game, 0)
    first = game.decision.moves[0]
    game.play(first)
    assert first.card in lab.from_game(game, 0).assigned[0]
    while game.state.phase in ("assign", "evaluation"):
        game.play(game.decision.moves[0])
    after = lab.from_game(game, 0, round=3)
    assert after.is_assigned
    assert lab.from_game(game.at(len(game.steps) - 1), 0).position.meat == [2, 0]
    assert (after.position.meat, Counter(after.cards)) == (before.position.meat, Counter(before.cards))


@pytest.mark.parametrize("name", [scenario.name for scenario in GAME.scenarios])
def test_each_scenario_with_a_pet_opens(name):
    game = petlab.scenario("petz", name)
    for seat, seen in enumerate(game.view("all").board.seats):
        if any(plot.pet for plot in seen.plots):
            pets = {pet.name for _, pet in lab.from_game(game, seat).pets}
            assert pets >= {plot.pet.name for plot in seen.plots if plot.pet}


@pytest.mark.slow
def test_each_round_of_a_finished_game_opens_with_the_cards_that_were_given():
    game = petlab.play_out(petlab.new_game("petz", players=2, seed=5), "heuristic")
    shown, round = {}, 0
    for event in game.events:
        round += event.kind == "turn"
        if event.kind == "need":
            shown.setdefault((event.seat, round), Counter())[event.data["card"]] += 1
    assert len(shown) > 6
    for (seat, round), cards in shown.items():
        shop = lab.from_game(game, seat, round)
        assert Counter(card for given in shop.assigned for card in given) == cards
        assert lab.resolve(shop).fates
