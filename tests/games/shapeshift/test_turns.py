import json

import pytest

import petlab
from tests.games.shapeshift.tables import (
    FOUR,
    OTHER_FOUR,
    avatar,
    changes,
    discards,
    hand,
    hosts,
    menu,
    only_cards,
    out,
    player,
    refusal,
    table,
)

CHANGES = [card.name for card in petlab.load_deck("shapeshift") if card.slot and card.kind != "creeper"]
small_deck = pytest.mark.filterwarnings("ignore:This deck has")


@pytest.mark.rule("deal", "turn", "draw", "play", "pass-hand")
def test_the_first_turn():
    game = petlab.new_game("shapeshift", 4, seed=1)
    before = hand(game)
    assert (len(before), game.view(0).board.deck) == (6, 94)
    name = next(name for name in before if game.variant.deck[name].slot)
    game.play(f"play {name}")
    game.play("change C")
    assert changes(game)[2] == [name]
    kinds = [event.kind for event in game.events]
    assert kinds == ["deal", "turn", "draw", "play", "change", "turn", "draw"]
    before.remove(name)
    assert hand(game) == sorted([*before, game.events[-1].data["card"]])
    assert game.decision.seat == 1


@pytest.mark.rule("memory")
def test_only_holders_see_the_hand_and_they_remember_it():
    game = table("play Stone", "change A", hand=["Stone", "Swift"], top=["Bat wings"], players=3)
    known = [[face.name for face in game.view(seat).board.hands[0]] for seat in (0, 1, 2, None)]
    assert known[0] == ["Armadillo armor", "Swift", None]
    assert sorted(known[1]) == ["Armadillo armor", "Bat wings", "Swift"]
    assert known[2] == known[3] == [None] * 3
    assert "Bat wings" not in json.dumps(game.view(0).to_dict()) + game.view(0)._repr_html_()


@pytest.mark.rule("players")
def test_two_to_twelve_play():
    assert petlab.new_game("shapeshift", 12, starting_seat=11).decision.seat == 11
    for players in (1, 13):
        with pytest.raises(petlab.SetupError, match="2 to 12"):
            petlab.new_game("shapeshift", players)


@pytest.mark.rule("own-hands")
def test_hands_of_their_own():
    game = petlab.new_game("shapeshift", 3, seed=1, shared_hand=False)
    assert [len(hand(game, seat)) for seat in range(3)] == [6, 5, 5]
    game = table("play Empty hand", hands=[["Empty hand"], ["Swift"]], top=["Wood"], shared_hand=False)
    assert (hand(game, 0), hand(game, 1)) == ([], ["Swift", "Wood"])


@pytest.mark.rule("limit")
@pytest.mark.parametrize(("players", "limit"), [(2, 5), (3, 5), (4, 4), (5, 3), (6, 3), (7, 2), (12, 2)])
def test_the_limit_by_player_count(players, limit):
    for held, losers in ((limit - 2, []), (limit - 1, [1])):
        game = table("play Wood", "change B", hand=["Wood"], changes=[[], FOUR[:held]], players=players)
        if held:
            game.play("change all of B")
        assert out(game) == losers


@pytest.mark.rule("aim", "fantasy")
@pytest.mark.parametrize("name", CHANGES)
def test_every_change_lands_and_counts(name):
    game = table(f"play {name}", "change B", hand=[name], drawn="Revert", players=2)
    assert (changes(game), player(game, 1).total) == ([[], [name]], 1)


@pytest.mark.rule("aim")
def test_changing_yourself():
    assert changes(table("play Wood", "change A", hand=["Wood"]))[0] == ["Wood"]
    assert refusal(table("play Wood", hand=["Wood"], self_target=False), "change A") == "aim"
    game = table(hand=["Wood"], changes=[[], ["Stone"]], self_target=False)
    assert refusal(game, "play Wood") == "duplicate"


@pytest.mark.rule("duplicate", "choose-again", "fantasy")
@pytest.mark.parametrize("legs", ["Lizard legs", "Dragon legs"])
def test_a_second_pair_of_legs_fails(legs):
    position = {"hand": [legs], "changes": [[], ["Horse legs"]], "gear": [[], ["Shield"]]}
    assert refusal(table(f"play {legs}", **position), "change B") == "duplicate"
    game = table(f"play {legs}", "change B", duplicate="wasted_turn", **position)
    assert (changes(game)[1], player(game, 1).gear, game.decision.seat) == (["Horse legs"], ("Shield",), 1)
    assert legs in hand(game)


@pytest.mark.rule("slots")
def test_a_head_leaves_room_for_ears_horns_eyes_and_hair():
    worn = ["Bird head", "Bunny ears", "Demon horns", "Basilisk eyes"]
    assert player(table("play Snake hair", "change B", hand=["Snake hair"], changes=[[], worn]), 1).total == 5


@pytest.mark.rule("must-play")
def test_you_play_if_you_can_and_pass_if_not():
    assert refusal(table(hand=["Wood"]), "pass") == "must-play"
    game = table(hand=["Wood"], drawn="Plush", top=["Swift"], changes=[["Stone"], ["Metal"]])
    assert (game.decision.seat, hand(game)) == (1, ["Plush", "Swift", "Wood"])


@small_deck
@pytest.mark.rule("reshuffle")
def test_an_empty_deck_is_remade_from_the_discards():
    deck = only_cards(**dict.fromkeys(FOUR, 1), Revert=1)
    game = petlab.scenario("shapeshift", players=4, deck=deck, hand=FOUR, discard=["Revert"])
    assert "Revert" in hand(game)
    game.play("play Bird head")
    game.play("change C")
    assert (len(hand(game)), game.decision.seat) == (4, 1)


@small_deck
def test_a_game_that_cannot_finish_stops_at_the_cap():
    game = petlab.new_game("shapeshift", 4, seed=1, deck=only_cards(**dict.fromkeys(FOUR, 1)), turn_cap=30)
    assert petlab.play_out(game).outcome == ((), "turn cap")


@pytest.mark.rule("gender", "avatars")
def test_gender_switches_once():
    game = table("play Gender", "change B", "play Gender", hand=["Gender", "Gender"])
    assert (avatar(table(), 1).female, avatar(game, 1).female) == (False, True)
    assert refusal(game, "change B") == "duplicate"


@pytest.mark.rule("age", "stacks", "avatars")
def test_age_stacks_and_stops_at_one():
    game = table("play Age -10", "change B", hand=["Age -10", "Age +5"], starting_age=8)
    assert avatar(game, 1).age == 1
    game.play("play Age +5")
    game.play("change B")
    assert (avatar(game, 1).age, player(game, 1).total) == (6, 1)


@pytest.mark.rule("size", "stacks", "counting")
@pytest.mark.parametrize(("counts", "total"), [("once", 1), ("each", 2)])
def test_sizes_that_cancel_out_still_count(counts, total):
    game = table("play Large", "change B", hand=["Large"], changes=[[], ["Small"]], stack_counts=counts)
    assert (avatar(game, 1).size, player(game, 1).total) == (0, total)


@pytest.mark.rule("form", "one-form", "counting")
def test_a_form_waits_for_the_first_animal():
    game = table("play Anthro", "change B", hand=["Anthro", "Canine tail", "Feral"])
    assert (hosts(game, 1), player(game, 1).total) == ({}, 1)
    for move in ("play Canine tail", "change B", "play Feral"):
        game.play(move)
    assert (hosts(game, 1), player(game, 1).total) == ({"Anthro": "Canine tail"}, 2)
    assert refusal(game, "change B") == "duplicate"


@pytest.mark.rule("hosts", "material")
def test_the_player_picks_the_host():
    position = {"hand": ["Taur", "Wood"], "changes": [[], ["Tiny", "Bat wings", "Unicorn horn"]]}
    game = table("play Taur", "change B", **position)
    assert menu(game) == ["attach to B's Bat wings", "attach to B's Unicorn horn"]
    game.play("attach to B's Unicorn horn")
    assert hosts(game, 1) == {"Taur": "Unicorn horn"}
    assert hosts(table("play Wood", "change B", "attach to B's Tiny", **position), 1) == {"Wood": "Tiny"}
    assert hosts(table("play Wood", "change B", "change all of B", **position), 1) == {}


@pytest.mark.rule("hosts")
def test_a_host_leaves_its_guests_behind():
    game = table(
        *("play Revert", "revert B's Bat wings"),
        hand=["Revert"],
        changes=[[], ["Bat wings", "Horse tail", "Feral", "Wood"]],
        attached=[{}, {"Feral": "Bat wings", "Wood": "Bat wings"}],
    )
    assert (changes(game)[1], hosts(game, 1)) == (["Horse tail", "Feral", "Wood"], {"Feral": "Horse tail"})


@pytest.mark.rule("counting", "seating", "frozen", "fixed-limit")
def test_the_playtests_first_loser():
    game = petlab.scenario("shapeshift", "first-one-out", played=True, starting_seat=2)
    assert (out(game), game.decision.seat) == ([3], 0)
    assert changes(game)[3] == ["Feline legs", "Bird wings", "Feral", "Horse tail"]
    assert player(game, 0).limit == 4
    game.play("play Revert")
    assert refusal(game, "revert D's Feral") == "frozen"


@pytest.mark.rule("win")
def test_the_last_one_left_wins():
    game = table("play Bat wings", "change B", hand=["Bat wings"], changes=[OTHER_FOUR, FOUR])
    assert game.outcome == ((0,), "last standing")


@pytest.mark.rule("nobody-left", "check")
def test_the_last_two_go_out_together():
    game = petlab.scenario("shapeshift", "nobody-left", played=True)
    assert (out(game), game.outcome) == ([0, 1], ((), "nobody left"))


@pytest.mark.rule("creeper")
@pytest.mark.parametrize("name", ["Frog legs", "Mouse ears", "Butterfly wings", "Deer antlers", "Jelly"])
def test_a_creeper_lands_on_whoever_draws_it(name):
    game = table(drawn=name, top=["Swift"], gear=[["Shield"]], creepers=True)
    assert (changes(game)[0], hand(game), player(game, 0).gear) == ([name], ["Swift"], ("Shield",))


@pytest.mark.rule("creeper", "out-in-turn")
def test_a_creeper_can_put_its_drawer_out():
    top = ["Jelly", "Swift", "Wood"]
    game = table(drawn="Deer antlers", top=top, changes=[FOUR, [], []], creepers=True)
    assert (out(game), discards(game), hand(game), game.decision.seat) == (
        [0],
        ["Jelly"],
        ["Swift", "Wood"],
        1,
    )


@small_deck
def test_creepers_that_fit_nobody_do_not_go_round_for_ever():
    deck = only_cards(**dict.fromkeys(FOUR, 1), Frog_legs=1)
    position = {"changes": [FOUR[:1]], "hand": FOUR[1:], "players": 4}
    assert discards(petlab.scenario("shapeshift", deck=deck, creepers=True, **position)) == ["Frog legs"]
