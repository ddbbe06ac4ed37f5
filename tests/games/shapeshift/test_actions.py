import pytest

import petlab
from tests.games.shapeshift.tables import (
    FOUR,
    OTHER_FOUR,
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

STOCK = petlab.load_deck("shapeshift")
ON_B = ("play Bat wings", "change B")


def play(card, *moves, hand=(), **position):
    return table(f"play {card}", *moves, hand=[card, *hand], **position)


@pytest.mark.rule("action", "swap-both")
@pytest.mark.parametrize(
    "moves",
    [
        ["Revert"],
        ["Swap"],
        ["Mix it up", "mix A", "mix B"],
        ["Mix everything up", "start with A"],
        ["Magnetic", "pull to A"],
        ["Centrifugal force", "pass left"],
    ],
)
def test_an_action_may_do_nothing(moves):
    game = play(*moves)
    assert (discards(game), game.decision.seat) == (moves[:1], 1)
    assert f"{moves[0]} has no effect." in [event.text for event in game.events]


@pytest.mark.rule("swift", "swift-order")
def test_swift_plays_two_cards_in_either_order():
    game = play("Swift", hand=["Wood"], top=["Bat wings", "Tiny", "Gender"])
    assert menu(game) == ["play Bat wings", "play Tiny"]
    assert refusal(game, "play Wood") == "swift-order"
    assert [face.name for face in game.view(1).board.swift[0]] == [None, None]
    for move in ("play Tiny", "change B", *ON_B):
        game.play(move)
    assert (changes(game)[1], hand(game)) == (["Tiny", "Bat wings"], ["Armadillo armor", "Gender", "Wood"])


@pytest.mark.rule("swift-order")
def test_a_swift_card_that_fits_nobody_joins_the_hand():
    game = play("Swift", *ON_B, top=["Bat wings", "Wood"], changes=[["Stone"], ["Metal"]])
    assert "Wood" in hand(game)
    assert game.decision.seat == 1


@pytest.mark.rule("play-and-draw")
def test_play_two_draw_two():
    game = play("Play 2, draw 2", *ON_B, "play Tiny", "change A", hand=["Bat wings", "Tiny"], top=FOUR[:3])
    assert (changes(game)[:2], hand(game)) == (
        [["Tiny"], ["Bat wings"]],
        sorted(["Armadillo armor", *FOUR[:3]]),
    )


@pytest.mark.rule("short-hand")
def test_play_two_on_a_short_hand_still_draws_two():
    assert hand(play("Play 2, draw 2", *ON_B, drawn="Bat wings", top=FOUR[:3])) == sorted(FOUR[:3])


@pytest.mark.rule("out-in-turn", "check")
def test_going_out_in_mid_turn():
    position = {"changes": [FOUR, [], []], "top": OTHER_FOUR[:3]}
    game = play("Play 2, draw 2", "play Bat wings", "change A", hand=["Bat wings"], **position)
    assert (out(game), game.decision.seat) == ([0], 1)
    assert hand(game) == sorted(["Armadillo armor", *OTHER_FOUR[:3]])
    game = play(
        "Swift", "play Bat wings", "change A", changes=[FOUR, [], []], top=["Bat wings", "Tiny", "Wood"]
    )
    assert hand(game) == ["Armadillo armor", "Tiny", "Wood"]


def test_nested_plays_form_one_chain_of_causes():
    game = petlab.scenario("shapeshift", "swift-chain", played=True)
    plays = {event.data["card"]: event for event in game.events if event.kind == "play"}
    assert plays["Dragon head"].cause == plays["Tortoise shell"].cause == plays["Play 2, draw 2"].id
    assert plays["Play 2, draw 2"].cause == plays["Magnetic"].cause == plays["Swift"].id


@pytest.mark.rule("long-chain")
def test_a_chain_of_swifts_ends():
    deck = only_cards(**dict.fromkeys([*FOUR, "Wood"], 1), Swift=200)
    game = play("Swift", *["play Swift"] * 49, drawn="Swift", deck=deck, changes=[FOUR, ["Wood"]])
    assert game.decision.seat == 1


@pytest.mark.rule("new-hand", "no-refill")
@pytest.mark.parametrize(("moves", "passed_on"), [(["pass"], 5), (ON_B, 4)])
def test_new_opportunities(moves, passed_on):
    game = play("New opportunities", hand=["Wood"], top=[*FOUR, "Bat wings"])
    assert (hand(game), discards(game)) == (sorted([*FOUR, "Bat wings"]), ["Armadillo armor", "Wood"])
    for move in moves:
        game.play(move)
    assert (len(hand(game)), game.decision.seat) == (passed_on + 1, 1)


@pytest.mark.rule("empty-hand", "no-refill")
def test_empty_hand():
    game = play("Empty hand", hand=FOUR, top=["Bat wings", "Tiny"])
    assert (len(discards(game)), hand(game)) == (6, ["Bat wings"])
    for move in ON_B:
        game.play(move)
    assert hand(game) == ["Tiny"]


@pytest.mark.rule("revert", "stays")
def test_revert():
    game = play("Revert", changes=[["Wood"], ["Tiny", "Tiny"]], gear=[["Safety net"]])
    assert menu(game) == ["revert A's Wood", "revert B's Tiny"]
    assert refusal(game, "revert A's Safety net") == "stays"
    game.play("revert B's Tiny")
    assert (changes(game), discards(game)) == ([["Wood"], ["Tiny"]], ["Revert", "Tiny"])


@pytest.mark.rule("mix-two", "mix-deal")
def test_mix_it_up_evens_two_players_out():
    position = {"changes": [FOUR[:3], [], ["Wood"]]}
    deals = [changes(play("Mix it up", "mix B", "mix A", seed=seed, **position)) for seed in range(8)]
    for first, second, third in deals:
        assert (len(first), sorted(first + second), third) == (1, sorted(FOUR[:3]), ["Wood"])
    assert len({first[0] for first, _, _ in deals}) > 1


@pytest.mark.rule("mix-all", "mix-deal", "frozen", "shield-targets")
def test_mix_everything_up_skips_those_who_are_out():
    position = {"changes": [FOUR[:3], ["Wood"], [], OTHER_FOUR], "gear": [[], [], ["Shield"]]}
    game = play("Mix everything up", "start with C", **position)
    assert [len(worn) for worn in changes(game)] == [1, 1, 2, 4]
    assert (changes(game)[3], player(game, 2).gear) == (OTHER_FOUR, ("Shield",))


@pytest.mark.rule("swap", "swap-both", "arrivals")
def test_swap():
    position = {"changes": [["Horse legs", "Wood"], ["Bird legs", "Tiny"]]}
    game = play("Swap", "give Horse legs", **position)
    assert menu(game) == ["take B's Bird legs", "take B's Tiny"]
    game.play("take B's Bird legs")
    assert changes(game) == [["Wood", "Bird legs"], ["Tiny", "Horse legs"]]
    game = play("Swap", "give Horse legs", "take B's Tiny", **position)
    assert (changes(game), discards(game)) == ([["Wood", "Tiny"], ["Bird legs"]], ["Horse legs", "Swap"])
    assert changes(play("Swap", changes=[["Wood"], []])) == [["Wood"], []]


@pytest.mark.rule("full-swap", "swap-whole", "stays")
def test_full_swap_moves_changes_but_not_nets():
    worn = ["Bat wings", "Horse tail", "Feral"]
    position = {"changes": [worn, []], "attached": [{"Feral": "Horse tail"}], "gear": [["Safety net"]]}
    game = play("Full Swap", "swap with B", **position)
    assert (changes(game), hosts(game, 1)) == ([[], worn], {"Feral": "Horse tail"})
    assert [(player(game, seat).total, player(game, seat).limit) for seat in (0, 1)] == [(0, 6), (3, 5)]


@pytest.mark.rule("one-each", "hand-out")
def test_everybody_gets_one():
    top = [FOUR[0], "Revert", *FOUR[1:], "Tiny"]
    game = play("Everybody gets one", "hand it to D", hand=OTHER_FOUR, top=top, players=4)
    assert refusal(game, "hand it to D") == "hand-out"
    game.play("hand it to A")
    game.play("hand it to C")
    assert changes(game) == [[FOUR[1]], [FOUR[3]], [FOUR[2]], [FOUR[0]]]
    assert discards(game) == ["Everybody gets one", "Revert"]
    assert hand(game) == sorted([*OTHER_FOUR, "Armadillo armor", "Tiny"])


@pytest.mark.filterwarnings("ignore:This deck has")
@pytest.mark.rule("hand-out")
def test_everybody_gets_one_until_the_cards_run_out():
    deck = only_cards(**dict.fromkeys(FOUR, 1), Everybody_gets_one=1)
    game = play("Everybody gets one", "hand it to C", hand=FOUR[2:], drawn=FOUR[1], deck=deck, players=4)
    assert changes(game) == [[], [], [FOUR[0]], []]


@pytest.mark.rule("magnet", "givers", "arrivals", "shield-targets")
def test_magnetic():
    position = {"changes": [["Horse legs"], [], ["Bird legs", "Wood"], []], "gear": [[], [], ["Shield"]]}
    game = play("Magnetic", "pull to B", **position)
    assert (game.decision.seat, menu(game)) == (2, ["give Bird legs", "give Wood"])
    game.play("give Bird legs")
    assert (changes(game), discards(game)) == ([[], ["Horse legs"], ["Wood"], []], ["Bird legs", "Magnetic"])


@pytest.mark.rule("check")
def test_magnetic_finishes_before_anyone_is_out():
    game = play("Magnetic", "pull to B", changes=[["Wood"], FOUR, ["Tiny"]])
    assert (out(game), player(game, 1).total, changes(game)[2]) == ([1], 6, [])


@pytest.mark.rule("pass-round", "givers")
@pytest.mark.parametrize(
    ("way", "after"),
    [
        ("right", [["Wood"], ["Tiny", "Horse legs"], ["Bird legs"]]),
        ("left", [["Wood", "Bird legs"], ["Tiny"], ["Horse legs"]]),
    ],
)
def test_centrifugal_force(way, after):
    game = play(
        "Centrifugal force", f"pass {way}", changes=[["Horse legs", "Wood"], ["Bird legs", "Tiny"], []]
    )
    game.play("give Bird legs", seat=1)
    assert changes(game)[1] == ["Bird legs", "Tiny"]
    game.play("give Horse legs", seat=0)
    assert changes(game) == after


@pytest.mark.rule("safety-net", "stays")
def test_safety_nets_add_up():
    assert player(play("Safety net", gear=[["Safety net"]], players=4), 0).limit == 6
    position = {"gear": [[], ["Safety net"]], "players": 4, "hand": ["Bat wings"]}
    assert out(table(*ON_B, changes=[[], FOUR[:3]], **position)) == []
    assert out(table(*ON_B, changes=[[], FOUR], **position)) == [1]


@pytest.mark.rule("shield")
def test_a_shield_stops_one_card():
    game = play("Shield", "shield B", *ON_B, "play Bird wings", "change B", hand=["Bat wings", "Bird wings"])
    assert (changes(game)[1], discards(game)) == (["Bird wings"], ["Bat wings", "Shield"])


@pytest.mark.rule("shield-targets")
@pytest.mark.parametrize(
    "moves",
    [
        ["Revert", "revert B's Tiny"],
        ["Shield", "shield B"],
        ["Swap", "give Wood", "take B's Tiny"],
        ["Full Swap", "swap with B"],
        ["Magnetic", "pull to B"],
        ["Mirror", "mirror A", "copy B"],
        ["Mix it up", "mix A", "mix B"],
    ],
)
def test_a_shield_stops_any_action_that_chooses_its_player(moves):
    game = play(*moves, changes=[["Wood"], ["Tiny"]], gear=[[], ["Shield"]])
    assert (changes(game), discards(game)) == ([["Wood"], ["Tiny"]], sorted([moves[0], "Shield"]))


@pytest.mark.rule("shield-targets")
def test_every_chosen_shield_is_used_and_no_other():
    shields = {"gear": [["Shield"], ["Shield"]], "changes": [["Wood"], ["Tiny"], ["Bat wings"]]}
    assert discards(play("Mix it up", "mix A", "mix B", **shields)) == ["Mix it up", "Shield", "Shield"]
    assert discards(play("Swap", "give Wood", "take C's Bat wings", **shields)) == ["Swap"]
    assert discards(play("Safety net", **shields)) == []


@pytest.mark.rule("mirror", "mirror-new", "mirror-live")
def test_a_mirror_shows_anothers_changes():
    game = play(
        "Mirror",
        "mirror B",
        "copy C",
        *ON_B,
        hand=["Bat wings", "Tiny", "Bird wings"],
        changes=[[], FOUR, []],
    )
    assert (changes(game)[1], player(game, 1).total, out(game)) == ([*FOUR, "Bat wings"], 0, [])
    for move in ("play Tiny", "change C", "play Bird wings"):
        game.play(move)
    assert [worn.name for worn in player(game, 1).showing] == ["Tiny"]
    assert refusal(game, "change B") == "duplicate"


@pytest.mark.rule("mirror-live")
def test_a_mirrored_pair_go_out_together():
    game = petlab.scenario("shapeshift", "mirror-trap", played=True)
    assert (out(game), game.outcome.winners) == ([1, 2], (0,))
    assert player(game, 1).showing == player(game, 2).changes


@pytest.mark.rule("mirror-ends")
def test_cards_under_a_mirror_count_as_soon_as_it_goes():
    mirrored = {"gear": [[], ["Mirror"]], "reflects": [None, 2]}
    assert out(play("Revert", "revert B's Mirror", changes=[[], [*FOUR, "Wood"], []], **mirrored)) == [1]
    game = petlab.scenario("shapeshift", "mirror-trap", played=True, gear=[[], ["Mirror", "Safety net"], []])
    assert (out(game), player(game, 1).total, discards(game)) == ([2], 1, ["Mirror"])


@pytest.mark.rule("mirror-loop")
def test_mirrors_chain_but_never_loop():
    position = {"gear": [[], ["Mirror"]], "reflects": [None, 2], "changes": [["Wood"], [], []]}
    game = play("Mirror", deck=STOCK.changed("Mirror", count=2), **position)
    assert refusal(game, "mirror B") == "mirror-loop"
    game.play("mirror C")
    assert menu(game) == ["copy A"]
    game.play("copy A")
    assert [worn.name for worn in player(game, 1).showing] == ["Wood"]


@pytest.mark.rule("creeper")
def test_a_creeper_turned_up_for_everybody_is_handed_out_like_any_change():
    top = ["Frog legs", "Bat wings", "Revert"]
    game = table(
        "play Everybody gets one",
        "hand it to B",
        hand=["Everybody gets one"],
        top=top,
        players=2,
        creepers=True,
    )
    assert changes(game) == [["Bat wings"], ["Frog legs"]]


def test_a_swift_of_one_card_reads_in_the_singular():
    deck = petlab.load_deck("shapeshift").changed("Swift", amount=1)
    assert deck["Swift"].describe() == "Draw 1 card and play it at once."
