"""Pets and house rules that are written as sentences, each played on a small table."""

import warnings
from random import Random

import pytest

import petlab
from petlab.abilities import in_sentences
from petlab.display.scene import Scene
from petlab.games.petz import GAME, lab
from petlab.games.petz.preview import preview
from petlab.games.petz.score_table import score_table
from petlab.games.petz.state import Gift
from tests.games.petz import tables
from tests.games.petz.tables import board, events, form, keeper, menu, pet, play, shop

STOCK = petlab.load_deck("petz")
FED = "When this pet is fed, gain 1 gold."
CATCH_UP = "At the start of each round, if you have the fewest VP, gain 2 gold."
HEALS = "When this pet suffers, pay 1 gold: remove 1 suffering from this pet."
ANGRY = pet("Stegobully", "red anger", "green anger")
USE = "react with Wormie"


def deck_with(sentence, name="Wormie", **more):
    deck = STOCK.changed(name, ability=sentence, **more)
    assert deck[name].describe().endswith(sentence)
    return deck


def table(sentence, *shops, name="Wormie", **more):
    return tables.table(*shops, deck=deck_with(sentence, name), **more)


def choice(game):
    return str(GAME.heuristic(game.view(game.decision.seat), Random(0)))


def test_a_fed_pet_earns_gold_for_each_meal_and_the_gold_hangs_from_the_meal():
    hungry = pet("Wormie", "green hunger", "green hunger")
    game = table(FED, keeper(hungry, vegetables=2, gold=0, imps=0))
    play(game, "feed Wormie vegetables", "feed Wormie vegetables", USE)
    meal, reaction, gain = events(game, "met")[-1], *events(game, "react"), *events(game, "gain")
    assert (reaction.cause, gain.cause, gain.text) == (meal.id, reaction.id, "A gains 1 gold.")
    assert (shop(game).gold, menu(game)) == (1, [USE, "pass"])
    assert FED in Scene(game.view(1)).html


def test_of_two_pets_of_one_name_only_the_fed_one_answers():
    plots = pet("Wormie", "green hunger", "green poop"), pet("Wormie", "green poop", "green poop")
    game = tables.table(keeper(*plots, vegetables=1), deck=deck_with(FED, count=2))
    play(game, "feed Wormie vegetables", USE)
    assert len(events(game, "react")) == 1 and game.decision.kind != "react"


def test_a_sold_pet_is_counted_as_it_was_and_the_score_sheet_says_so():
    sold = pet("Dunguin", "green poop", "purple magic", "green poop", "yellow poop", mutations=1)
    sentence = "When this pet is sold, gain 2 VP for each of its mutations."
    parts = {"phase": "business", "round": 4, "customers": ["Farmer Troll"], "name": "Dunguin"}
    game = play(table(sentence, keeper(sold), **parts), "sell Dunguin in plot 1 to Farmer Troll")
    before = shop(game).reputation
    assert choice(game) == "react with Dunguin"
    assert shop(play(game, "react with Dunguin")).reputation == before + 2
    assert score_table(game.view(0)).rows[0].gains[0] == {"sell": before, "ability": 2}


def test_ignored_anger_needs_no_imp_and_still_counts_for_the_judges():
    parts = {"name": "Stegobully", "round": 3, "exhibition": "Arena"}
    calm = table("This pet ignores 1 anger.", keeper(ANGRY, imps=0), **parts)
    caught = table(FED, keeper(ANGRY, imps=1), **parts)
    play(caught, "catch Stegobully with 1 imp")
    assert "Stegobully ignores 1 anger." in [event.text for event in calm.events] and not events(calm, "lost")
    assert events(calm, "award")[0].fields["score"] == events(caught, "award")[0].fields["score"] > 0


@pytest.mark.parametrize(("gold", "lost"), [(5, 0), (4, 1)])
def test_a_passive_holds_only_while_its_condition_does(gold, lost):
    rules = ["While you have at least 5 gold, your pets ignore 1 anger."]
    assert len(events(tables.table(keeper(ANGRY, imps=0, gold=gold), house_rules=rules), "lost")) == lost


def test_a_house_rule_helps_whoever_trails_and_is_cited():
    shops = [keeper(reputation=points, gold=0) for points in (5, 3, 4)]
    game = tables.table(*shops, phase="setup", round=2, house_rules=[CATCH_UP])
    assert [shop(game, seat).gold for seat in range(3)] == [1, 4, 2]
    assert [(event.seat, event.rule) for event in events(game, "gain")] == [(1, "house-rule")]


def test_the_owner_picks_a_pet_and_a_second_mutation_loses_it_at_once():
    sentence = "Once per round, when this pet poops, add 1 mutation to one of a rival's pets."
    rival = keeper(pet("Uni", "yellow play", "purple magic", mutations=1), ANGRY)
    game = play(table(sentence, keeper(pet("Wormie", "green poop", "green poop")), rival), USE)
    assert menu(game) == ["choose B's Uni in plot 1", "choose B's Stegobully in plot 2"]
    play(game, choice(game))
    assert [event.fields["pet"] for event in events(game, "lost")] == ["Uni"]
    assert "only once per round" in events(game, "silent")[0].text


def test_a_pet_that_cannot_be_sold_says_why():
    plots = [
        pet(name, "green poop", "green poop", "yellow poop", "green poop") for name in ("Wormie", "Twin")
    ]
    deck = deck_with("This pet cannot be sold.").adding(**STOCK["Wormie"].model_dump() | {"name": "Twin"})
    game = tables.table(keeper(*plots), phase="business", round=4, customers=["Farmer Troll"], deck=deck)
    with pytest.raises(petlab.IllegalMove, match="By Wormie: This pet cannot be sold"):
        game.play("sell Wormie in plot 1 to Farmer Troll")


@pytest.mark.parametrize(
    ("sentence", "size", "meat", "gold"),
    [
        ("This pet grows 1 more size each round.", 5, 0, 2),
        ("This pet never grows.", 2, 0, 2),
        ("Your food never spoils.", 4, 1, 2),
        ("Your income is 3 lower.", 4, 0, 0),
        ("At the end of each round, take 2 gold from each rival.", 4, 0, 4),
        ("When this pet grows, gain 99 gold.", 4, 0, 52),
    ],
)
def test_what_a_sentence_does_between_rounds(sentence, size, meat, gold):
    game = table(sentence, keeper({"pet": "Wormie"}, meat=[0, 1], gold=0), phase="aging")
    if USE in menu(game):
        game.play(USE)
    assert (shop(game).plots[0].pet.size, sum(shop(game).meat), shop(game).gold) == (size, meat, gold)


@pytest.mark.parametrize(
    ("sentence", "has_slides"),
    [
        ("Your pets ignore 1 anger.", True),
        ("Each rival's pets ignore 1 anger.", False),
        ("When a rival's pet poops, gain 1 gold.", False),
    ],
)
def test_a_shop_is_replayed_as_slides_only_if_no_rival_can_have_joined_in(sentence, has_slides):
    own = keeper(pet("Birdie", "yellow play", "green poop"))
    game = table(sentence, own, keeper(pet("Wormie", "green poop", "green poop")))
    assert bool(list(GAME.interludes(game.view(0)))) == has_slides


def test_the_forecast_plays_the_sentence():
    shops = keeper({"pet": "Wormie"}, hand=["green hunger", "green poop"], gold=1)
    plan = [Gift(0, "green hunger", "green"), Gift(0, "green poop", "green")]
    forecasts = [preview(table(says, shops, phase="assign").view(0), 0, plan) for says in (FED, HEALS)]
    assert [forecast.pets[0].suffering for forecast in forecasts] == [1, 0]


def test_the_lab_stays_exact_with_a_passive_or_a_trigger_that_only_pays():
    def lost(sentence):
        bench = lab.shop({"pet": "Wormie", "size": 2, "strength": 0}, deck=deck_with(sentence))
        return lab.odds(bench).blind.lost

    # Four of the 32 green cards are anger.
    assert lost("This pet ignores 1 anger.") == pytest.approx(4 / 32 * 3 / 31)
    assert lost(FED) == pytest.approx(1 - 28 / 32 * 27 / 31)


def test_the_lab_says_when_a_sentence_puts_exact_odds_out_of_reach_and_plays_it_all_the_same():
    plot = pet("Wormie", "green hunger", "green poop", suffering=2)
    bench = lab.shop(plot, gold=1, deck=deck_with(HEALS))
    with pytest.raises(petlab.SetupError, match=r"out of reach\. Wormie's sentence"):
        lab.odds(bench)
    assert (lab.resolve(bench).lost, lab.resolve(bench, choices=["pass"]).lost) == ([], ["Wormie"])
    assert not lab.best_assignments(bench).exact
    assert lab.shop_risk(bench, 10).blind.chance < lab.shop_risk(bench.change(gold=0), 10).blind.chance


def test_a_sheet_takes_sentences_beside_the_old_keywords_however_they_are_spelled(tmp_path):
    rows = ["name,ability", "Skelly,Potion", "Birdie,none", f'Wormie,"{FED}"']
    (sheet := tmp_path / "pets.csv").write_text("\n".join([*rows, "Uni,", "Trollie,"]), "utf-8")
    with warnings.catch_warnings(action="ignore"):  # about the columns and rows that it leaves out
        deck = petlab.load_deck("petz", sheet)
    assert [deck[name].ability for name in ("Skelly", "Birdie", "Wormie")] == ["potion", "", FED]


def test_the_graph_and_why_not_tell_of_a_sentence():
    game = table(HEALS, keeper(pet("Wormie", "green hunger", "green poop"), gold=0))
    (silent,) = events(game, "silent")
    assert "its cost cannot be paid" in petlab.why_silent(game, "Wormie", silent.id)
    kinds = [kind for _, kind in petlab.reaction_graph(game, silent.id).nodes(data="kind")]
    assert kinds[-3:] == ["need", "suffering", "silent"]


def test_old_keywords_are_stored_as_they_were_and_play_like_their_sentences():
    written = in_sentences(STOCK)
    assert (STOCK["Skelly"].to_row()["ability"], STOCK["Wormie"].to_row()["ability"]) == ("potion", "")
    assert written["Skelly"].ability == "Comes with a potion."
    assert all(card.plays_like(STOCK[card.name]) for card in written)


@pytest.mark.parametrize(
    ("sentence", "is_bought"),
    [("At the start of each round, gain 3 VP.", True), ("This pet cannot be sold.", False)],
)
def test_the_bot_buys_a_strong_pet_and_leaves_a_harmful_one(sentence, is_bought):
    for name, other in (("Wormie", "Birdie"), ("Birdie", "Wormie")):
        game = table(sentence, phase="shopping", players=4, name=name, market={"young_pets": [name, other]})
        form(game, [(1, 2)])
        assert board(game).stalls["young"] and (name if is_bought else other) in choice(game)


def test_the_bot_declines_a_harmful_trigger():
    game = table("When this pet poops, lose 2 gold.", keeper(pet("Wormie", "green poop", "green poop")))
    assert choice(game) == "pass"


@pytest.mark.slow
def test_a_planted_strong_pet_wins_games():
    def wins(sentence):
        parts = {"phase": "setup", "round": 6, "deck": deck_with(sentence)}
        shops = [keeper({"pet": name, "size": 4}) for name in ("Wormie", "Birdie", "Trollie")]
        games = (tables.table(*shops, seed=seed, **parts) for seed in range(15))
        return sum(petlab.play_out(game, "heuristic").outcome.winners == (0,) for game in games)

    assert wins("At the start of each round, take 5 VP from each rival, then gain 8 VP.") > 2 * wins(FED)
