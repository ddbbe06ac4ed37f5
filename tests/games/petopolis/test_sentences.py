"""Cards and house rules that are written as sentences, each played on a small table."""

import pickle
import subprocess
import sys

import pytest

import petlab
from petlab.abilities import in_sentences
from petlab.display.rules_page import rules_page
from petlab.display.scene import Scene
from petlab.engine.record import to_json
from petlab.engine.timeline import Timeline
from petlab.playtest.store.records import variant_digest
from tests.games.petopolis.table import eggs, hand, moves, pets, position, refusing_rule, stones, texts

STOCK = petlab.load_deck("petopolis")
CATCH_UP = "At the start of your turn, if you have the fewest mythicals, gain a stone."


def table(kind, sentence, *made, **parts):
    """A position whose deck has a card called New. A mythical takes the Unicorn's place."""
    if kind == "mythical":
        deck = STOCK.changed("Unicorn", name="New", ability=sentence)
    else:
        deck = STOCK.adding(name="New", kind=kind, count=3, ability=sentence)
    assert deck["New"].describe() == sentence
    return position(*made, deck=deck, **parts)


def story(game):
    """What has happened since the first turn began, short of the draws at the ends of turns."""
    events = game.events[2:]
    return [event.text for event in events if event.kind not in ("turn", "attack") and event.rule != "draw"]


def test_steps_go_in_order_and_a_revenge_comes_between_them():
    sentence = "Trash a rival's pet, then draw 2 cards."
    made = "play New", "trash B's Owl", "react with Snake", "trash A's Hen"
    game = table(
        "event", sentence, *made, hands=[["New"]], pets=[["Hen"], ["Owl", "Snake"]], top=["Dog", "Goat"]
    )
    assert story(game) == [
        "A plays New.",
        "B's Owl is trashed.",
        "B's Snake reacts.",
        "A's Hen is trashed.",
        "A draws Dog and Goat.",
    ]


def test_a_step_with_nothing_to_act_on_is_skipped_aloud():
    game = table("event", "Trash a rival's pet, then gain a stone.", "play New", hands=[["New"], []])
    assert story(game)[1:] == [
        "A's New skips a step: there is nothing to act on for “trash a rival's pet”.",
        "A gains 1 stone.",
    ]


def test_a_choice_offers_what_can_be_done_and_its_attack_can_be_blocked():
    sentence = "Choose one: steal a rival's pet; or gain 2 stones."
    game = table("event", sentence, "play New", hands=[["New"]], pets=[[], ["Dog"]])
    assert moves(game) == ["steal a rival's pet", "gain 2 stones"]
    for move in ("steal a rival's pet", "steal B's Dog", "block with Dog"):
        game.play(move)
    assert eggs(game, 0) == []
    assert stones(table("event", sentence, "play New", hands=[["New"], []]), 0) == 2


def test_each_rival_is_attacked_in_turn():
    made = "play New", "discard B's pet card", "block with Hedgehog", "discard C's pet card"
    hands = [["New"], ["Owl"], ["Hen"]]
    game = table("event", "Each rival discards a card.", *made, hands=hands, pets=[[], ["Hedgehog"]])
    assert (hand(game, 1), hand(game, 2)) == (["Owl"], [])


def test_the_leader_is_hit_and_the_owner_breaks_a_tie():
    sentence = "The rival with the most mythicals discards 2 stones."
    parts = {"hands": [["New"]], "stones": [0, 3, 3]}
    game = table("event", sentence, "play New", pets=[["Dragon", "Kraken"], [], ["Phoenix"]], **parts)
    assert (stones(game, 1), stones(game, 2)) == (3, 1)
    assert moves(table("event", sentence, "play New", **parts)) == [
        "discard B's stones",
        "discard C's stones",
    ]


def test_a_pet_comes_back_from_the_trash():
    sentence = "Take a pet from the trash into your hand."
    game = table("event", sentence, "play New", hands=[["New"], []], trash=["Owl", "Gust", "Dragon"])
    assert moves(game) == ["take Owl from the trash", "take Dragon from the trash"]
    game.play("take Dragon from the trash")
    assert "Dragon" in hand(game, 0)
    assert refusing_rule(table("event", sentence, hands=[["New"], []]), "play New") == "needs-target"


def test_only_the_owner_sees_the_top_cards():
    sentence = "Look at the top 3 cards of the deck and keep one."
    parts = {"hands": [["New"], []], "top": ["Owl", "Hen", "Goat", "Dog"], "stones": [1, 0]}
    game = table("event", sentence, "play New", **parts)
    assert sorted(moves(game)) == ["keep Goat", "keep Hen", "keep Owl"]
    game.play("keep Hen")
    assert hand(game, 0) == ["Hen"]
    assert [event.text for event in game.view(1).events[-2:]] == [
        "A looks at the top 3 cards.",
        "A keeps one.",
    ]


@pytest.mark.parametrize(("held", "expected"), [(3, ([], 3)), (2, (["Owl"], 3))])
def test_a_condition_takes_one_way_or_the_other(held, expected):
    sentence = "If you have at least 3 stones, trash a rival's pet. Otherwise, gain a stone."
    made = ["use New", "trash B's Owl"] if held == 3 else ["use New"]
    game = table("skill", sentence, *made, pets=[["New"], ["Owl"]], stones=[held, 0])
    assert (pets(game, 1), stones(game, 0)) == expected


def test_once_per_game_counts_for_each_copy():
    parts = {"pets": [["New"], []], "hands": [["Owl", "Hen", "Goat"]], "stones": [9, 0]}
    game = table("skill", "Once per game, hatch all your eggs.", "lay Owl", "lay Hen", "use New", **parts)
    assert pets(game, 0) == ["New", "Owl", "Hen"]
    for move in ("end turn", "collect stones", "lay Goat"):
        game.play(move)
    assert refusing_rule(game, "use New") == "ability-limit"
    parts["pets"] = [["New", "New"], []]
    twins = table("skill", "Once per game, gain a stone.", "use New", "end turn", "collect stones", **parts)
    twins.play("use New")
    assert "use New" not in moves(twins)


def test_a_cost_is_paid_and_an_amount_is_counted():
    sentence = "Pay a stone: draw a card for each of your defense pets."
    yard = [["New", "Snake", "Dog", "Owl"], []]
    game = table("skill", sentence, "use New", pets=yard, stones=[1, 0], top=["Hen", "Goat"])
    assert story(game)[1:] == ["A pays a stone for New.", "A draws Hen and Goat."]
    assert refusing_rule(table("skill", sentence, pets=yard), "use New") == "cost"


def test_a_trigger_fires_for_each_egg_hangs_from_the_hatch_and_may_be_declined():
    sentence = "When any egg hatches, draw a card."
    game = table("defense", sentence, "react with New", "pass", pets=[[], ["New"]], eggs=[["Owl", "Hen"]])
    hatch, react, draw, decline = game.events[2:]
    assert (react.cause, draw.cause, decline.cause) == (hatch.id, react.id, hatch.id)
    assert (react.data["card"], len(hand(game, 1))) == ("New", 1)
    assert petlab.reaction_graph(game, hatch.id).nodes[draw.id]["depth"] == 1


def test_a_hidden_card_neither_fires_nor_shows():
    sentence = "When any egg hatches, draw a card."
    game = table("defense", sentence, hands=[[], ["New"]], eggs=[["Owl"], ["New"]])
    assert game.decision.kind == "action"
    assert "New" not in str(game.view(0).to_dict())


def test_once_per_turn_and_why_not():
    sentence = "Once per turn, when a rival plays an event, gain a stone."
    parts = {"hands": [["Lucky Find", "Field Trip"]], "stones": [1, 0]}
    made = "play Lucky Find", "react with New", "play Field Trip"
    game = table("defense", sentence, *made, pets=[[], ["New"]], **parts)
    assert stones(game, 1) == 1
    assert petlab.why_silent(game, "New") == "B's New stays silent: it works only once per turn."
    asleep = table("defense", sentence, "play Lucky Find", eggs=[[], ["New"]], **parts)
    assert petlab.why_silent(asleep, "New") == "New is an egg."
    own = table("defense", sentence, "play Lucky Find", pets=[["New"], []], **parts)
    assert petlab.why_silent(own, "New") == f"A's New waits for another player. {sentence}"


def test_revenge_with_two_steps_hits_the_attacker_alone():
    sentence = "When a rival trashes your pet, flip one of their pets, then draw a card."
    parts = {"hands": [["Rockslide"]], "pets": [["Hen"], ["New"], ["Owl"]], "stones": [1]}
    game = table("defense", sentence, "play Rockslide", "trash B's New", "react with New", **parts)
    assert moves(game) == ["flip A's Hen"]
    game.play("flip A's Hen")
    assert (eggs(game, 0), len(hand(game, 1))) == (["Hen"], 1)


def test_a_blocker_may_have_a_condition_and_further_steps():
    sentence = "When a rival attacks you, if you have no stones, block it, then gain a stone."
    parts = {"hands": [["Tidal Wave"]], "pets": [[], ["New", "Owl"]]}
    game = table("defense", sentence, "play Tidal Wave", "trash B's Owl", "block with New", **parts)
    assert (pets(game, 1), stones(game, 1)) == (["New", "Owl"], 1)
    game.play("trash B's Owl")
    assert pets(game, 1) == ["New"]


def test_triggers_go_in_turn_order_and_an_owner_orders_their_own():
    deck = STOCK.adding(name="Ant", kind="defense", count=3, ability="When anyone lays an egg, gain a stone.")
    deck = deck.adding(name="Bee", kind="defense", ability="When anyone lays an egg, draw a card.")
    parts = {"pets": [["Ant"], [], ["Ant", "Bee"]], "hands": [[], ["Owl"]], "starting_seat": 1}
    game = position("lay Owl", deck=deck, **parts)
    assert (game.decision.seat, moves(game)) == (2, ["react with Ant", "react with Bee", "pass"])
    for move in ("react with Bee", "react with Ant", "react with Ant"):
        game.play(move)
    assert texts(game, "react") == ["C's Bee reacts.", "C's Ant reacts.", "A's Ant reacts."]


def test_a_pet_answers_its_own_going():
    sentence = "When this pet is stolen, they discard 2 stones."
    made = "play Tempting Treat", "steal B's New", "react with New"
    game = table("defense", sentence, *made, hands=[["Tempting Treat"]], pets=[[], ["New"]], stones=[3, 0])
    assert (eggs(game, 0), stones(game, 0)) == (["New"], 1)


def test_you_may_and_if_you_do():
    sentence = "You may discard a card. If you do, gain 3 stones."
    parts = {"pets": [["New"], []], "hands": [["Owl", "Hen"]]}
    assert stones(table("skill", sentence, "use New", "discard a card", "discard Owl", **parts), 0) == 3
    assert stones(table("skill", sentence, "use New", "pass", **parts), 0) == 0


def test_a_passive_holds_only_while_its_pet_is_hatched():
    sentence = "Your hand size is 1 higher."
    assert len(hand(table("defense", sentence, "collect stones", pets=[["New"], []]), 0)) == 6
    assert len(hand(table("defense", sentence, "lay New", hands=[["New"], []]), 0)) == 5


def test_mythicals_have_abilities():
    sentence = "At the start of your turn, gain a stone."
    assert stones(table("mythical", sentence, "react with New", pets=[["New"], []]), 0) == 1
    assert stones(table("mythical", "Gain 2 stones.", "use New", pets=[["New"], []]), 0) == 2
    parts = {"hands": [["Tempting Treat", "Rockslide"]], "pets": [[], ["New", "Owl"]]}
    game = table("mythical", "Rivals cannot steal this pet.", "play Tempting Treat", **parts)
    assert moves(game) == ["steal B's Owl"]
    assert refusing_rule(game, "steal B's New") == "ability-passive"
    assert "trash B's New" in moves(
        table("mythical", "Rivals cannot steal this pet.", "play Rockslide", **parts)
    )


def test_a_new_mythical_with_an_ability_is_dealt_at_the_smallest_table():
    deck = STOCK.adding(name="Roc", kind="mythical", ability="Your hand size is 1 higher.")
    cards = petlab.new_game("petopolis", 2, deck=deck).variant.cards
    assert deck["Roc"] in cards and sum(card.kind == "mythical" for card in cards) == 6


def test_turns_can_be_skipped_and_taken_again():
    game = table("event", "Skip the next player.", "play New", hands=[["New"], [], []])
    assert (game.decision.seat, texts(game, "miss")) == (2, ["B misses a turn."])
    assert table("event", "Take another turn.", "play New", hands=[["New"], []]).decision.seat == 0


def test_free_actions_cannot_make_a_turn_endless():
    game = position(
        house_rules=["When you lay an egg, take 2 extra actions."], hands=[["Snake"] * 4 + ["Owl"], []]
    )
    while game.decision.seat == 0:
        game.play("lay Snake")
    assert len(texts(game, "lay")) == 4


def test_a_house_rule_is_cited_and_cannot_be_declined():
    game = position("collect stones", house_rules=[CATCH_UP], pets=[[], ["Dragon"]])
    assert [(event.rule, event.text) for event in game.events if event.rule == "house-rule"] == [
        ("house-rule", f"House rule, for A: {CATCH_UP}"),
        ("house-rule", "A gains 1 stone."),
        ("house-rule", "B's house rule 1 stays silent: it works only if you have the fewest mythicals."),
    ]


def test_a_stone_limit_holds_for_everyone():
    parts = {"hands": [["Lucky Find"]], "stones": [2, 3]}
    made = "play Lucky Find", "end turn", "collect stones"
    game = position(*made, house_rules=["You cannot have more than 3 stones."], **parts)
    assert (stones(game, 0), stones(game, 1)) == (3, 3)
    assert texts(game, "spill")[0] == "A loses 2 stones: house rule 1 allows no more than 3."


def test_a_house_rule_with_no_trigger_is_an_action_for_all():
    game = position("use house rule 1", house_rules=["Pay 2 stones: draw 3 cards."], stones=[3, 0])
    assert (len(hand(game, 0)), stones(game, 0)) == (3, 1)
    assert refusing_rule(game, "use house rule 1") == "skill-once"


def test_a_trigger_never_answers_itself():
    game = position("collect stones", house_rules=["When you gain stones, gain a stone."], players=2)
    assert stones(game, 0) == 3
    assert [event.rule for event in game.events if event.kind == "silent"] == ["ability-chain"]


def test_a_chain_is_cut_at_forty_triggers():
    rules = ["When anyone gains stones, each player gains a stone."]
    game = position("collect stones", house_rules=rules, players=7)
    assert len(texts(game, "house rule")) == 40
    assert any("has had its 40 triggers" in text for text in texts(game, "silent"))


def test_house_rules_are_saved_printed_and_told_apart():
    game = petlab.play_out(petlab.new_game("petopolis", 3, 1, house_rules=[CATCH_UP], turn_cap=12))
    for again in (petlab.load(to_json(game).encode()), pickle.loads(pickle.dumps(game))):
        assert [event.text for event in again.events] == [event.text for event in game.events]
    assert f"<li>{CATCH_UP}</li>" in rules_page(game.variant)
    plain = petlab.new_game("petopolis", 3, 1, turn_cap=12)
    assert variant_digest(game.variant) != variant_digest(plain.variant)
    assert "house_rules" not in to_json(plain) and '"ability"' not in to_json(plain)


def test_house_rules_are_measured():
    rule = {"house_rules": ["At the end of your turn, if you have a mythical, win the game."]}
    assert (
        petlab.compare("petopolis", rule, games=20, measures=["turns"]).differences.verdict["turns"]
        == "lower"
    )


@pytest.mark.parametrize("bots", ["random", "heuristic"])
def test_the_stock_cards_as_sentences_play_the_same_games(bots):
    deck = in_sentences(STOCK)
    assert not any(card.effect for card in deck) and deck["Snake"].source == "rulebook"
    for seed, revenge in enumerate(("attacker", "any_rival")):
        old, new = (
            petlab.play_out(petlab.new_game("petopolis", 4, seed, deck=cards, revenge_target=revenge), bots)
            for cards in (STOCK, deck)
        )
        assert [(*event[:5], event.text) for event in old.events] == [
            (*event[:5], event.text) for event in new.events
        ]


def test_a_sentence_and_keywords_take_each_others_place():
    deck = STOCK.changed("Snake", ability="When a rival attacks you, draw a card.")
    assert (deck["Snake"].effect, deck["Snake"].source) == ("", "invented")
    assert (
        deck.changed("Snake", trigger="trash", effect="trash")["Snake"].describe()
        == STOCK["Snake"].describe()
    )


@pytest.mark.parametrize(
    ("kind", "sentence", "complaint"),
    [
        ("event", "When any egg hatches, draw a card.", "An event can have no trigger or passive"),
        ("defense", "Draw a card.", "A defense pet needs a trigger or a passive"),
        ("event", "Trash this pet.", "that needs a pet"),
        ("skill", "Trash one of their pets.", "that needs a trigger"),
        ("defense", "When any egg hatches, block it.", "that needs a trigger that is an attack"),
    ],
)
def test_a_sentence_that_does_not_fit_its_card_is_refused(kind, sentence, complaint):
    with pytest.raises(petlab.DeckError, match=complaint):
        STOCK.adding(name="Odd", kind=kind, ability=sentence)


def test_a_quoted_name_must_be_in_the_deck():
    with pytest.raises(petlab.SetupError, match=r"House rule 1: Unknown card 'Snak'\. Did you mean 'Snake'"):
        petlab.new_game("petopolis", house_rules=['If you have a "Snak", draw a card.'])


@pytest.mark.filterwarnings("ignore:cards.csv")
def test_a_sheet_plays_sentences_and_gives_a_fault_its_row(tmp_path):
    sheet = tmp_path / "cards.csv"
    sheet.write_text(
        'name,kind,effect,ability\nOwl,skill,draw,"gain two stone"\nImp,event,,Trash a rival’s pett\n',
        "utf-8",
    )
    with pytest.raises(petlab.DeckError, match=r"(?s)row 3.*Imp.*Perhaps you meant “pet”.*▶pett◀"):
        petlab.load_deck("petopolis", sheet)
    sheet.write_text(sheet.read_text("utf-8").replace("pett", "pet"), "utf-8")
    deck = petlab.load_deck("petopolis", sheet)
    assert [card.describe() for card in deck] == ["Gain 2 stones.", "Trash a rival's pet."]


@pytest.mark.filterwarnings("ignore:cards.csv")
def test_an_old_sheet_may_head_the_stock_texts_ability(tmp_path):
    sheet = tmp_path / "cards.csv"
    rows = [f'{name},1,"{STOCK[name].describe()}"' for name in ("Turtle", "Unicorn")]
    sheet.write_text("\n".join(["name,count,ability", *rows]), "utf-8")
    assert [(card.ability, card.text) for card in petlab.load_deck("petopolis", sheet)] == [
        ("", STOCK[name].describe()) for name in ("Turtle", "Unicorn")
    ]


@pytest.mark.slow
def test_stock_games_never_import_the_parser():
    code = (
        "import sys, petlab; petlab.play_out(petlab.new_game('petopolis')); sys.exit('lark' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
def test_the_stepper_draws_every_moment_of_a_game_with_sentences():
    sentence = "When any egg hatches, you may look at the top 2 cards and keep one."
    made = "react with New", "look at the top 2 cards and keep one", "keep Hen"
    parts = {"pets": [["New"], []], "eggs": [["Owl"]], "top": ["Hen", "Dog"], "house_rules": [CATCH_UP]}
    timeline = Timeline(table("defense", sentence, *made, **parts))
    drawn = [Scene(timeline.view(index, "all")).html for index in range(len(timeline.frames))]
    assert sentence in drawn[-1]
    graph = petlab.reaction_graph(timeline.game, "last")
    assert [kind for _, kind in graph.nodes(data="kind")] == ["hatch", "react", "look", "keep"]
