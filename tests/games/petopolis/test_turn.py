from collections import Counter

import pytest

import petlab
from tests.games.petopolis.table import eggs, hand, moves, pets, position, refusing_rule, stones, texts, yard

PETS = ["Cheetah", "Shark", "Eagle", "Hen", "Sloth", "Goat", "Monkey", "Owl"]


@pytest.mark.rule("players", "mythical-count", "deal")
@pytest.mark.parametrize(("players", "mythicals"), [(2, 6), (3, 8), (4, 10), (5, 12), (6, 14), (7, 16)])
def test_set_up(players, mythicals):
    game = petlab.new_game("petopolis", players, seed=1)
    assert sum(card.kind == "mythical" for card in game.state.cards) == mythicals
    assert [(len(hand(game, seat)), stones(game, seat)) for seat in range(players)] == [(5, 0)] * players


@pytest.mark.rule("players")
@pytest.mark.parametrize("players", [1, 8])
def test_other_player_counts_are_refused(players):
    with pytest.raises(petlab.SetupError, match="2 to 7 players"):
        petlab.new_game("petopolis", players)


@pytest.mark.rule("cards", "backs")
def test_backs_tell_three_classes_apart():
    game = position(hands=[[], ["Rockslide", "Snake", "Cheetah", "Unicorn"]])
    seen = game.view(0).board.seats[1].hand
    assert Counter(seen) == {(None, "event"): 1, (None, "pet"): 2, (None, "mythical"): 1}


@pytest.mark.rule("starter", "turn")
def test_turns_go_clockwise_from_the_starting_seat():
    game = petlab.new_game("petopolis", 3, seed=1, starting_seat=2)
    order = []
    for _ in range(4):
        order.append(game.decision.seat)
        game.play("collect stones")
    assert order == [2, 0, 1, 2]
    assert game.turn == 5


@pytest.mark.rule("lay", "hatch", "turn")
def test_an_egg_hatches_at_its_owners_next_turn_and_all_hatch_together():
    game = position("lay Snake", "lay Owl", hands=[["Snake", "Owl"], []], stones=[1])
    assert (eggs(game, 0), pets(game, 0)) == (["Snake", "Owl"], [])
    assert game.view(1).board.seats[0].eggs == ((None, "pet"), (None, "pet"))
    game.play("collect stones")
    assert (eggs(game, 0), pets(game, 0)) == ([], ["Snake", "Owl"])
    assert "use Owl" in moves(game)


@pytest.mark.rule("action", "must-act")
def test_one_free_action_and_no_idling():
    game = position(hands=[["Snake", "Lucky Find"]], pets=[["Owl"]])
    assert sorted(moves(game)) == ["collect stones", "lay Snake", "play Lucky Find", "use Owl"]
    assert refusing_rule(game, "end turn") == "must-act"
    game.play("lay Snake")
    assert game.decision.seat == 1


@pytest.mark.rule("event")
def test_an_event_is_in_the_trash_before_it_works():
    game = position("play Rockslide", "trash B's Owl", hands=[["Rockslide"]], pets=[[], ["Owl"]])
    assert game.view(None).board.trash == ("Rockslide", "Owl")


@pytest.mark.rule("skill", "skill-once", "skill-only")
def test_a_skill_works_once_a_turn_and_stays():
    game = position("use Owl", pets=[["Owl", "Monkey", "Snake", "Unicorn"], []], stones=[2, 1])
    assert refusing_rule(game, "use Owl") == "skill-once"
    assert refusing_rule(game, "use Snake") == refusing_rule(game, "use Unicorn") == "skill-only"
    for move in ("use Monkey", "end turn", "collect stones"):
        game.play(move)
    assert "use Owl" in moves(game)


@pytest.mark.rule("skill-per-card")
def test_once_a_turn_is_per_copy_and_survives_hatching_again():
    assert "use Owl" in moves(position("use Owl", pets=[["Owl", "Owl"]], stones=[1]))
    again = ("use Owl", "use Sloth", "flip A's Owl", "use Hen", "hatch A's egg 1")
    assert (
        refusing_rule(position(*again, pets=[["Owl", "Sloth", "Hen"]], stones=[3]), "use Owl") == "skill-once"
    )


@pytest.mark.rule("egg-asleep")
def test_an_egg_has_no_skill():
    assert refusing_rule(position("lay Owl", hands=[["Owl"]], stones=[1]), "use Owl") == "egg-asleep"


@pytest.mark.rule("needs-target")
def test_a_card_with_nothing_to_do_is_refused():
    game = position(hands=[["Rockslide"]], pets=[["Cheetah"]], stones=[2])
    assert refusing_rule(game, "play Rockslide") == refusing_rule(game, "use Cheetah") == "needs-target"


@pytest.mark.rule("cost")
def test_a_skill_that_costs_a_stone():
    table = {"pets": [["Raccoon", "Owl"], []], "hands": [[], ["Snake"]]}
    assert refusing_rule(position(**table), "use Raccoon") == "cost"
    assert refusing_rule(position("use Owl", stones=[1], **table), "use Raccoon") == "cost"
    assert stones(position("use Raccoon", "take B's pet card", stones=[1], **table), 0) == 0


@pytest.mark.rule("draw", "no-limits")
@pytest.mark.parametrize(("before", "after"), [(0, 5), (4, 5), (5, 6), (8, 9)])
def test_drawing(before, after):
    assert len(hand(position("collect stones", hands=[PETS[:before]]), 0)) == after


@pytest.mark.rule("reshuffle")
def test_an_empty_deck_is_remade_from_the_trash_and_then_runs_dry():
    names = petlab.new_game("petopolis", 2).variant.wording.cards
    game = position("collect stones", players=2, trash=names[2:])
    assert (len(hand(game, 0)), game.view(0).board.deck, game.view(0).board.trash) == (5, len(names) - 5, ())
    dry = position(
        "collect stones", hands=[[], names[:40], names[40:80], [*names[80:], *["Yeti", "Nessie", "Sphinx"]]]
    )
    assert hand(dry, 0) == ["Fairy"]


@pytest.mark.rule("collect")
@pytest.mark.parametrize(("before", "after"), [(0, 2), (1, 2), (3, 4)])
def test_collecting_takes_the_whole_play_step(before, after):
    game = position("collect stones", stones=[before], hands=[["Snake"]])
    assert (stones(game, 0), game.decision.seat, len(hand(game, 0))) == (after, 1, 5)


@pytest.mark.rule("extra-action", "collect")
def test_two_stones_buy_two_more_actions():
    game = position("lay Cheetah", hands=[PETS[:4]], stones=[2])
    assert refusing_rule(game, "collect stones") == "collect"
    game.play("lay Shark")
    game.play("lay Eagle")
    assert (len(eggs(game, 0)), stones(game, 0), game.decision.seat) == (3, 0, 1)
    assert stones(position("lay Cheetah", "end turn", hands=[PETS[:4]], stones=[2]), 0) == 2


@pytest.mark.rule("fresh-stones", "gain-stones")
def test_new_stones_wait_for_the_next_turn():
    game = position("use Cheetah", pets=[["Cheetah"]], hands=[PETS[1:5]])
    assert (game.decision.seat, stones(game, 0)) == (1, 2)
    for move in ("collect stones", "lay Shark", "lay Eagle", "lay Hen"):
        game.play(move)
    assert (len(eggs(game, 0)), game.decision.seat) == (3, 1)


@pytest.mark.rule("extra-action", "needs-target")
def test_cheetah_is_an_extra_action_at_two_stones_since_one_is_spent_first():
    table = {"pets": [["Cheetah"]], "hands": [PETS[1:5]]}
    assert stones(position("lay Shark", "use Cheetah", stones=[2], **table), 0) == 2
    assert "use Cheetah" not in moves(position("lay Shark", stones=[3], **table))
    assert "use Cheetah" not in moves(position("lay Shark", stones=[2], top_up_before_spending=True, **table))


@pytest.mark.rule("smaller-hands")
@pytest.mark.parametrize(("players", "cards"), [(5, 5), (6, 4), (7, 3)])
def test_the_publishers_smaller_hands_are_dealt_and_refilled(players, cards):
    game = petlab.new_game("petopolis", players, seed=1, smaller_hands=True)
    assert {len(hand(game, seat)) for seat in range(players)} == {cards}
    game.play(next(move for move in game.decision.moves if move.verb == "lay"))
    assert (game.decision.seat, len(hand(game, 0))) == (1, cards)


@pytest.mark.rule("stones-ripen")
def test_stolen_stones_are_fresh_but_those_got_on_a_rivals_turn_are_ready_by_yours():
    assert position("use Monkey", pets=[["Monkey"]], stones=[0, 1]).decision.seat == 1
    game = position(
        "play Spyglass", "react with Squirrel", hands=[["Spyglass"], ["Owl"]], pets=[[], ["Squirrel"]]
    )
    assert yard(game, 1).stones == 1


@pytest.mark.rule("win")
def test_the_third_mythical_wins_when_it_hatches():
    game = position("lay Phoenix", hands=[["Phoenix"]], pets=[["Unicorn", "Dragon"]])
    assert game.outcome is None
    game.play("collect stones")
    assert game.outcome == ((0,), "mythicals")
    assert game.decision is None


@pytest.mark.rule("win", "hatch-early")
def test_hatching_a_rivals_third_mythical_hands_them_the_game():
    game = position(
        "use Hen", "hatch B's egg 1", pets=[["Hen"], ["Unicorn", "Dragon"]], eggs=[[], ["Kraken"]]
    )
    assert game.outcome.winners == (1,)


@pytest.mark.rule("turn-cap")
def test_the_turn_cap_ends_a_game_with_no_winner():
    game = position("collect stones", "collect stones", players=2, turn_cap=2)
    assert (game.outcome, game.turn) == (((), "turn cap"), 2)


def test_switches():
    assert len(hand(petlab.new_game("petopolis", 7, hand_size=3), 6)) == 3
    assert len(hand(position("collect stones", hand_size=3), 0)) == 3
    assert stones(position("collect stones", stones_when_empty=4), 0) == 4
    assert stones(position("collect stones", stones=[1], stones_otherwise=3), 0) == 4
    assert texts(position(eggs=[["Unicorn", "Dragon"]], mythicals_to_win=2), "end") == [
        "A wins with 2 mythicals!"
    ]


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"pets": [["Snak"]]}, "Did you mean 'Snake'"),
        ({"pets": [["Rockslide"]]}, "is an event"),
        ({"pets": [["Unicorn"], ["Unicorn"]]}, "more copies of Unicorn"),
        ({"pets": [["Basilisk"]]}, "more copies of Basilisk"),
        ({"pets": [["Unicorn", "Dragon", "Kraken"]]}, "won already"),
        ({"stones": [-1]}, "stones"),
        ({"pets": [[], [], []], "players": 2}, "describes 3 seats"),
        ({"pets": [[]] * 8}, "2 to 7 players"),
        ({"pet": [[]]}, "Did you mean 'pets'"),
    ],
)
def test_an_impossible_scenario_says_why(parts, complaint):
    with pytest.raises(petlab.SetupError, match=complaint):
        position(**parts)
