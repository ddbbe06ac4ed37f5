"""Cards and house rules that are written as sentences, each played on a small table."""

from random import Random

import pytest

import petlab
from petlab.abilities import in_sentences
from petlab.display.scene import Scene
from petlab.engine.timeline import Timeline
from petlab.games.shapeshift import GAME
from tests.games.shapeshift import tables
from tests.games.shapeshift.tables import FOUR, OTHER_FOUR, changes, player

STOCK = petlab.load_deck("shapeshift")
GIVE = "Give one of your changes to a rival."


def deck_with(sentence, count=1):
    return STOCK.adding(name="New", kind="action", count=count, ability=sentence)


def table(sentence, *moves, **parts):
    deck = deck_with(sentence)
    assert deck["New"].describe() == sentence
    return tables.table(*moves, deck=deck, **{"hand": ["New", "Bat wings"], "players": 3} | parts)


def test_a_change_is_given_to_a_rival():
    game = table(GIVE, "play New", "choose C", "give Lizard tail", changes=[FOUR[:2], [], []])
    assert changes(game) == [["Canine legs"], [], ["Lizard tail"]]


def test_the_player_with_the_most_changes_picks_what_to_discard():
    sentence = "The player with the most changes discards a change."
    game = table(sentence, "play New", changes=[FOUR[:1], OTHER_FOUR[:2], []])
    assert game.decision.seat == 1
    game.play("discard Bird tail")
    assert changes(game) == [["Canine legs"], ["Horse legs"], []]


def test_a_house_rule_answers_a_player_going_out_and_is_cited():
    rule = "When a player is out, discard one of your changes."
    parts = {"changes": [["Dragon tail"], FOUR, ["Horse legs"]], "house_rules": [rule]}
    game = table(GIVE, "play Bat wings", "change B", **parts)
    assert [len(worn) for worn in changes(game)] == [0, 5, 0]
    assert [event.rule for event in game.events if event.kind == "revert"] == ["house-rule"] * 2


@pytest.mark.rule("sentence-card")
def test_a_shield_stops_a_later_step_and_the_rest_of_the_card():
    sentence = "Raise your limit by 1, then give a change to a rival, then discard a change."
    game = table(sentence, "play New", "choose B", changes=[FOUR[:2], [], []], gear=[[], ["Shield"]])
    assert (changes(game)[0], player(game, 0).limit, player(game, 1).gear) == (FOUR[:2], 6, ())


def test_what_reaches_everyone_gets_past_a_shield():
    game = table("Each player discards a change.", "play New", changes=[[], FOUR[:1]], gear=[[], ["Shield"]])
    assert (changes(game)[1], player(game, 1).gear) == ([], ("Shield",))


@pytest.mark.rule("sentence-card")
def test_an_action_with_a_trigger_stays_until_it_is_spent_and_every_step_is_drawn():
    sentence = "When a rival plays a change on you, discard this card: they gain a change from the deck."
    game = table(sentence, "play New", top=["Demon horns", "Swift", "Snake hair"])
    assert player(game, 0).gear == ("New",)
    for move in ("play Bat wings", "change A", "react with New"):
        game.play(move)
    assert (changes(game)[:2], player(game, 0).gear) == ([["Bat wings"], ["Snake hair"]], ())
    timeline = Timeline(game)
    assert any(sentence in Scene(timeline.view(at, 2)).html for at in range(len(timeline.frames)))


def test_a_change_speaks_for_its_wearer():
    deck = STOCK.changed("Bat wings", ability="You cannot play actions.")
    game = tables.table("play Bat wings", "change B", deck=deck, hand=["Bat wings", "Swift", "Snake hair"])
    with pytest.raises(petlab.IllegalMove, match="By Bat wings: You cannot play actions"):
        game.play("play Swift")


def test_a_passive_moves_the_limit_while_it_holds():
    rule = "While you have the most changes, your limit is 1 higher."
    game = table(GIVE, "play Bat wings", "change B", changes=[[], FOUR, []], house_rules=[rule])
    assert [(player(game, seat).limit, player(game, seat).out_on_turn) for seat in (0, 1)] == [
        (5, None),
        (6, None),
    ]


def test_the_hand_passes_a_skipped_player_by():
    assert table("Skip the next player.", "play New").decision.seat == 2


def test_a_sentence_takes_the_place_of_an_effect_and_its_amount():
    assert STOCK.changed("Swift", ability=GIVE)["Swift"].describe() == GIVE


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", "heuristic"])
def test_the_stock_cards_as_sentences_play_the_same_games(bots):
    deck = in_sentences(STOCK)
    assert not any(card.effect for card in deck) and deck["Swift"].source == "rulebook"
    assert all(card.plays_like(STOCK[card.name]) for card in deck)
    for seed in range(8):
        old, new = (
            petlab.play_out(petlab.new_game("shapeshift", 2 + seed % 3, seed, deck=cards), bots)
            for cards in (STOCK, deck)
        )
        assert [(e.text, e.rule) for e in old.events] == [(e.text, e.rule) for e in new.events]


@pytest.mark.parametrize(
    ("sentence", "is_played"),
    [("Give 2 of your changes to a rival.", True), ("Take 2 changes from a rival.", False)],
)
def test_the_bot_plays_a_good_card_and_avoids_a_harmful_one(sentence, is_played):
    game = table(sentence, changes=[FOUR[:2], OTHER_FOUR[2:], []])
    assert (str(GAME.heuristic(game.view(0), Random(0))) == "play New") == is_played


@pytest.mark.slow
def test_a_planted_strong_card_wins_games():
    def wins(sentence):
        hands = [["New", "Bat wings"], ["Snake hair", "Demon horns"], ["Wood", "Stone"]]
        parts = {"deck": deck_with(sentence), "hands": hands, "shared_hand": False}
        parts["changes"] = [FOUR[:3], OTHER_FOUR[:3], ["Dragon legs", "Dragon tail", "Dragon head"]]
        games = (petlab.scenario("shapeshift", seed=seed, **parts) for seed in range(40))
        return sum(petlab.play_out(game, "heuristic").outcome.winners == (0,) for game in games)

    # Luck makes a gap of about 4 in 40 games.
    strong = "Discard 3 of your changes, then each rival gains a change from the deck."
    assert wins(strong) - wins("Do nothing.") >= 10
