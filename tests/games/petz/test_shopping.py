"""Groups, their order, and every action space."""

import pytest

import petlab
from tests.games.petz.tables import READY, board, events, form, idle, menu, play, shop, table, to_round


def market(*shops, **more):
    return table(*shops, phase="shopping", **{"players": 4, **more})


def refused(game, move):
    with pytest.raises(petlab.IllegalMove) as error:
        game.play(move)
    return error.value.rule


@pytest.mark.rule("groups")
def test_groups_are_secret_until_all_are_in():
    game = market()
    before = game.view(1).to_dict()
    assert refused(game, READY) == refused(game, "add 1 gold") == "groups"
    play(game, "new group of 1 imp", "new group of 2 imps", "add 2 gold")
    assert game.view(1).to_dict() == before
    assert "add 2 gold" not in menu(game) and "new group of 5 imps" not in menu(game)
    game.play(READY)
    for seat in (3, 1, 2):
        game.play("new group of 1 imp", seat=seat)
        game.play(READY, seat=seat)
    assert [group.size for group in game.view(1).board.seats[0].groups] == [4, 1]
    assert (shop(game).imps, shop(game).gold) == (4, 1)


@pytest.mark.rule("groups")
def test_six_groups_at_most():
    game = play(market(), *["new group of 1 imp"] * 6)
    assert refused(game, "new group of 1 imp") == "groups"
    game.take_back(0)
    assert "new group of 7 imps" in menu(game)


@pytest.mark.rule("send", "equal-groups")
def test_example_1_the_order_of_equal_groups():
    game = form(market(), [4, 1], [(2, 2), (3, 1)], [3], [4])
    idle(game, lambda game: game.turn == 2)
    assert [event.seat for event in events(game, "forfeit")] == [0, 1, 3, 1, 2, 0]


@pytest.mark.rule("equal-groups")
def test_a_player_picks_among_equal_groups():
    game = form(market(), [2, (1, 1)])
    assert menu(game) == ["send 2 imps", "send 1 imp and 1 gold"]
    play(game, "send 1 imp and 1 gold", f"buy {board(game).stalls['young'][0]}")
    assert shop(game).groups == ((2, 0, False),)


@pytest.mark.rule("forfeit", "send", "buy-food")
def test_gold_is_spent_only_by_a_group_that_goes():
    game = play(form(market(), [(2, 2), (2, 1)]), "stay home", "empty the mixed stand")
    own = shop(game)
    assert (own.imps, own.busy, own.gold, own.vegetables, own.meat) == (5, 2, 2, (1, 0, 0), (1, 0))
    assert refused(game, "empty the mixed stand") == "send"


@pytest.mark.rule("neutrals")
def test_a_blocked_space_is_refused():
    assert refused(form(market(players=3)), "empty the mixed stand") == "neutrals"


@pytest.mark.rule("buy-cage", "buy-pet", "buy-addon", "buy-accessory")
def test_what_a_group_needs():
    game = form(market(), [(1, 3)], [3], [2], [2, 1])
    stalls = board(game).stalls
    assert refused(game, f"take {stalls['cage'][0]}") == "buy-cage"
    game.play(f"buy the older {stalls['older'][0]}")
    assert refused(game, f"buy {stalls['young'][0]}") == "buy-pet"
    play(game, f"take {stalls['cage'][0]}", f"take {stalls['cage'][1]}")
    assert refused(game, f"take {stalls['cage'][2]}") == "send"
    game.play(f"take {stalls['addon'][1]}")
    assert [(pet.name, pet.size) for pet in shop(game).strays] == [(stalls["older"][0], 3)]
    game.play(f"take {stalls['accessory'][0]}")
    assert shop(game, 3).crates == (stalls["addon"][1], stalls["accessory"][0])


@pytest.mark.rule("buy-pet")
def test_two_young_pets_a_round():
    game = form(market(), [(1, 1)], [(1, 1)], [(1, 1)])
    first, second, third = board(game).stalls["young"]
    play(game, f"buy {first}", f"buy {second}")
    assert refused(game, f"buy {third}") == "send"
    assert shop(game, 1).strays[0].size == 2


@pytest.mark.rule("immigration")
def test_example_4_immigration():
    game = market(dark_alleys=False)
    for number, seat in ((1, 0), (2, 1), (3, 0)):
        form(to_round(game, number), *[[2] if other == seat else [1] for other in range(4)])
        free = shop(game, seat).imps
        game.play("fetch new imps")
        assert shop(game, seat).imps == free
    assert [event.data["count"] for event in events(game, "immigrate")] == [1, 2, 2]
    assert shop(game, 2).arrivals == 3
    assert shop(to_round(game, 4)).imps == 6 + 3


@pytest.mark.rule("hospital", "imps-home")
def test_example_5_the_hospital():
    game = play(form(market({"hospital": 2}, {"hospital": 1}), [(1, 2)]), "visit the hospital")
    own = shop(game)
    assert (own.gold, own.potions, own.busy, own.hospital, board(game).potions) == (1, ("Potion",), 3, 0, 4)
    assert [(own.imps, own.hospital) for own in board(to_round(game, 2)).seats[:2]] == [(7, 0), (6, 1)]


@pytest.mark.rule("platform", "judging", "imps-home")
def test_the_platform_keeps_imps_and_the_judges_do_not():
    game = form(market(round=2, exhibition="Magic Show"), [3, 2])
    to_round(play(game, "climb the platform", "help the judges"), 3)
    assert (shop(game).platform, shop(game).imps, shop(game).judging) == (3, 4, False)
    assert events(game, "award", 0)[0].data["score"] == 2
    assert "climb the platform" in menu(form(game))


@pytest.mark.rule("buy-artifacts", "book", "box")
def test_artifacts_come_in_pairs_and_work_at_once():
    game = form(table(phase="setup", players=4, top=["Book of Feasts", "Magic Box"]), [2])
    game.play("take the artifacts")
    assert menu(game) == ["read about green needs", "read about red needs"]
    to_round(play(game, "read about red needs"), 3)
    assert [face.back for face in shop(game).hand].count("red") == 2
    assert (shop(game).artifacts, shop(game).boxed) == (("Book of Feasts", "Magic Box"), 1)


@pytest.mark.rule("skelly")
def test_skelly_brings_a_potion():
    game = form(table(phase="setup", players=4, top=["Skelly"]), [(1, 1)])
    assert shop(play(game, "buy the older Skelly")).potions == ("Potion",)


@pytest.mark.rule("black-market")
@pytest.mark.parametrize("lot", range(1, 7))
def test_each_lot_costs_a_gold_and_is_not_replaced(lot):
    game = form(market())
    name = board(game).stalls["black market"][lot]
    game.play(f"buy {name} on the black market")
    own = shop(game)
    assert own.gold == 2 and name in (*own.crates, *own.artifacts, *[pet.name for pet in own.strays])
    assert len(board(to_round(game, 2)).stalls["black market"]) == 6


@pytest.mark.rule("black-market")
def test_black_market_food_and_an_empty_purse():
    assert refused(form(market(), [(1, 3)]), "hire the Bodyguard") == "black-market"
    game = form(market())
    meat = game.variant.deck[board(game).stalls["black market"][0]].meat_stand
    play(game, "buy food on the black market", f"take {meat} meat")
    assert shop(game).meat == (meat, 0)


@pytest.mark.rule("bodyguard")
def test_the_bodyguard_swells_a_group_and_comes_home():
    game = to_round(play(form(market()), "hire the Bodyguard"), 2)
    assert "add the Bodyguard" not in menu(game) and not board(game).guard_for_hire
    play(game, "new group of 1 imp", "add the Bodyguard", READY)
    idle(game, lambda game: game.decision.kind == "send")
    assert (game.decision.seat, shop(game).groups[0].size) == (0, 3)
    assert refused(game, f"take {board(game).stalls['cage'][0]}") == "buy-cage"
    to_round(play(game, "climb the platform"), 3)
    assert (shop(game).platform, shop(game).bodyguard) == (1, True)


@pytest.mark.rule("permit")
def test_a_permit_covers_what_was_face_up():
    game = to_round(play(form(market(round=2)), "get a facility permit"), 4)
    assert (shop(game).permission, board(game).face_up["facility"]) == (2, 4)


@pytest.mark.rule("fortune-teller", "fortune-discard")
def test_the_fortune_teller():
    game = play(form(market()), "visit the Fortune Teller", "peek at customer 4")
    name = board(game).rows["customer"][3]
    assert game.view(0).board.rows["customer"][3] == name
    assert name not in str(game.view(1).to_dict())
    assert len(shop(game).hand) == 8
    assert [face.back for face in shop(to_round(game, 2)).hand] == ["green", "red", "yellow", "purple"]
