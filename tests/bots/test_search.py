import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import petlab
from petlab.bots.choosing import find_bot, named_bots, usual_bot
from petlab.bots.judging import judge
from petlab.bots.search import hints, search_bot
from petlab.bots.seating import Seating
from petlab.bots.tree import Tree
from petlab.engine.game import Game
from tests.bots.toys import BAD_SNATCH, GOOD_SNATCH, NIM, PENNIES, WAGER

GAMES = ["petopolis", "mewmew", "shapeshift", "petz"]


def chances(game, seat=0, iterations=600):
    return {str(move): chance for move, chance in hints(game.glance(seat), iterations)}


def choices(name, count):
    """Positions from all through a game, at which there is a choice to make."""
    played = petlab.play_out(petlab.new_game(name, players=3, seed=5), "heuristic")
    for steps in range(0, len(played.steps), max(len(played.steps) // count, 1)):
        if len((game := played.at(steps)).decision.moves) > 1:
            yield game


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_finds_the_only_winning_move(seed):
    assert str(search_bot(400)(petlab.new_game(NIM).glance(0), Random(seed))) == "take 2"


def test_the_tree_sees_that_a_rival_will_play_well():
    # Random play would win 1 game in 2 after taking one stick, and 2 in 3 after taking two.
    found = chances(petlab.new_game(NIM), iterations=1500)
    assert found["take 2"] > 0.85
    assert max(found["take 1"], found["take 3"]) < 0.3


def test_a_heuristic_is_overruled_on_evidence():
    stubborn = replace(WAGER, heuristic=lambda view, rng: view.moves[0])
    assert str(search_bot(200)(petlab.new_game(stubborn).glance(0), Random(1))) == "Dud"
    assert str(search_bot(2)(petlab.new_game(stubborn).glance(0), Random(1))) == "Prize"


def test_a_heuristic_may_answer_with_a_moves_text():
    wordy = replace(NIM, heuristic=lambda view, rng: str(view.moves[0]))
    assert petlab.play_out(petlab.new_game(wordy, seed=1), "search:300").outcome.winners == (0,)


def test_hints_give_the_true_odds_whatever_the_top_card_is():
    games = [petlab.new_game(WAGER, seed=seed) for seed in range(12)]
    by_top = {game.state.cards[game.state.deck[-1]].name: game for game in games}
    assert chances(by_top["Prize"]) == chances(by_top["Dud"])
    assert chances(by_top["Prize"]) == pytest.approx({"Dud": 0.75, "Prize": 0.25}, abs=0.07)


def test_nobody_in_the_tree_answers_a_secret_choice():
    expected = {"heads": 0.5, "tails": 0.5, "give up": 0.25}
    assert chances(petlab.new_game(PENNIES), iterations=1200) == pytest.approx(expected, abs=0.08)


def test_a_secret_choice_that_is_already_made_stays_secret():
    heads, tails = petlab.new_game(PENNIES), petlab.new_game(PENNIES)
    heads.play("heads")
    tails.play("tails")
    assert chances(heads, 1, 40) == chances(tails, 1, 40)


@pytest.mark.parametrize("definition", [GOOD_SNATCH, BAD_SNATCH])
def test_it_cuts_in_only_when_that_wins(definition):
    assert petlab.play_out(petlab.new_game(definition), "search:10").outcome.winners == (1,)


@pytest.mark.parametrize("players", [2, 5])
def test_it_is_the_usual_bot_of_a_game_with_no_heuristic(players):
    assert usual_bot(NIM) == "search"
    assert petlab.play_out(petlab.new_game(NIM, players=players), "search:20").outcome.reason == "won"


def test_hints_are_empty_for_a_seat_that_is_not_asked():
    assert hints(petlab.new_game(NIM).glance(1)) == []


@pytest.mark.parametrize("iterations", [1, 2, 7, 50])
def test_the_budget_is_the_most_samples_that_it_takes(iterations, monkeypatch):
    seeds, sample = [], Game.sample
    monkeypatch.setattr(
        Game, "sample", lambda game, seat, seed: seeds.append(seed) or sample(game, seat, seed)
    )
    hints(petlab.new_game("petopolis", seed=1).glance(0), iterations)
    assert len(seeds) == iterations


@pytest.mark.parametrize(("scores", "rollouts"), [([0.5, 0.5], 30), ([3, 1], 100)])
def test_the_usual_budget_is_larger_unless_evaluate_gives_chances(scores, rollouts, monkeypatch):
    monkeypatch.setattr("petlab.bots.search.USUAL_MOVES", 60)
    monkeypatch.setattr("petlab.bots.search.USUAL_WEIGHED", 200)
    tried, iterate = [], Tree.iterate
    monkeypatch.setattr(Tree, "iterate", lambda *given: tried.append(given) or iterate(*given))
    wager = replace(WAGER, heuristic=lambda view, rng: view.moves[0], evaluate=lambda state: scores)
    hints(petlab.new_game(wager).glance(0))
    assert len(tried) == rollouts  # each costs two: the deal and the bet


def test_a_budget_can_be_named_and_pickled():
    bot = find_bot("search:200", NIM)
    assert bot == search_bot(iterations=200) == pickle.loads(pickle.dumps(bot))
    assert bot.__name__ == "search:200"
    assert list(named_bots(petlab.new_game("mewmew").definition)) == ["random", "heuristic", "search"]


@pytest.mark.parametrize("name", ["search:", "search:0", "search:-3", "search:1.5", "search:" + "9" * 5000])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(petlab.SetupError, match="iterations"):
        find_bot(name, NIM)


def test_scores_become_chances_whatever_their_scale():
    def chance(scale):
        stock = petlab.new_game("mewmew").definition
        scaled = replace(stock, evaluate=lambda state: [scale * score for score in stock.evaluate(state)])
        return judge(petlab.new_game(replace(scaled, heuristic=None), players=2, seed=3).state)

    assert chance(2) == pytest.approx(chance(1000))
    assert sum(found := chance(2)) == pytest.approx(1) and found[0] != found[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_choice_changes_when_only_hidden_cards_do(name):
    changed = 0
    for number, game in enumerate(choices(name, 7)):
        seat = game.decision.seat
        twin = game.redeal(seat, seed=number)
        changed += list(twin.state.zones()) != list(game.state.zones())
        for bot in ("random", "heuristic", "search:6"):
            choose = find_bot(bot, game.definition)
            assert choose(game.glance(seat), Random(number)) == choose(twin.glance(seat), Random(number))
        found = hints(game.glance(seat), 6)
        assert found == hints(twin.glance(seat), 6)
        assert {hint.move for hint in found} <= set(game.decision.moves)
        assert [hint.chance for hint in found] == sorted((hint.chance for hint in found), reverse=True)
        assert 0 <= found[-1].chance <= found[0].chance <= 1
    assert changed >= 3


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_it_plays_a_game_out_at_a_table_of_four_and_repeats_it(name):
    played = petlab.play_out(petlab.new_game(name, players=4, seed=2), "heuristic")
    late = played.at(max(len(played.steps) - 25, 0))
    first, second = (petlab.play_out(late.copy(), ["search:3", *["heuristic"] * 3]) for _ in range(2))
    assert first.outcome is not None
    assert first.steps == second.steps


def test_samples_respect_card_backs_and_cards_once_seen():
    game = petlab.new_game("petopolis", players=3, seed=4)
    seating, backs = Seating(game.variant, "heuristic", seed=4), game.variant.backs

    def known(state):
        """Rivals' hidden cards that seat 0 has seen."""
        zones = [*state.hands[1:], *state.eggs[1:]]
        return [sorted(card for card in zone if state.glimpses.get(card, 0) & 1) for zone in zones]

    while not (any(known(game.state)) and game.decision.seat == 0):
        assert seating.step(game)
    real, samples = game.state, [game.glance(0).sample(seed).state for seed in range(20)]
    for state in samples:
        assert known(state) == known(real)
        assert (state.hands[0], state.eggs[0], state.pets) == (real.hands[0], real.eggs[0], real.pets)
        for sampled, hand in zip(state.hands, real.hands, strict=True):
            assert Counter(backs[card] for card in sampled) == Counter(backs[card] for card in hand)
        for sampled, eggs in zip(state.eggs, real.eggs, strict=True):
            assert [backs[card] for card in sampled] == [backs[card] for card in eggs]
        assert backs[state.deck[-1]] == backs[real.deck[-1]]
        assert sorted(card for zone in state.zones() for card in zone) == list(range(len(backs)))
    assert len({(*sorted(state.hands[1]), *sorted(state.hands[2])) for state in samples}) > 15
