"""The seven steps of evaluation, the artifacts that bear on them, and lost pets."""

import networkx as nx
import pytest

import petlab
from petlab.games.petz import resolve_pet
from tests.games.petz.tables import events, idle, keeper, menu, pet, play, shop, table, to_round

HUNGRY = pet("Wormie", "green hunger", "green hunger")
PLAYFUL = pet("Trollie", "yellow play", "green poop", "yellow play")
ANGRY = pet("Stegobully", "green anger", "red anger", "green poop", "red anger")
MAGICAL = pet("Ghosty", "purple magic", "yellow magic", "purple magic")


def totals(game, index=0):
    plot = shop(game).plots[index]
    return plot.pet and (plot.pet.suffering, plot.pet.mutations, plot.manure)


@pytest.mark.rule(
    "hunger", "cage-food", "poop", "absorbing", "play", "toy", "anger", "magic", "potion", "lost-mutation"
)
@pytest.mark.parametrize(
    ("needs", "given", "expected"),
    [
        (["hunger"] * 2, {"diet": "carnivore", "meat": 1, "vegetables": 5}, (1, 0, 0, False)),
        (["hunger"] * 2, {"diet": "herbivore", "meat": 5}, (2, 0, 0, False)),
        (["hunger"] * 2, {"diet": "omnivore", "meat": 1, "vegetables": 1}, (0, 0, 0, False)),
        (["hunger"] * 2, {"diet": "carnivore", "grazing": 1, "feeder": 1}, (1, 0, 0, False)),
        (["hunger"] * 2, {"diet": "herbivore", "grazing": 1, "feeder": 1}, (1, 0, 0, False)),
        (["hunger"] * 2, {"diet": "omnivore", "grazing": 1, "feeder": 1}, (0, 0, 0, False)),
        (["poop"] * 2, {"manure": 1}, (0, 3, 0, False)),
        (["poop"] * 2, {"manure": 1, "absorbing": 1}, (0, 2, 0, False)),
        (["potion"], {"manure": 1, "absorbing": 1}, (0, 1, 0, False)),
        (["play"] * 3, {"imps": 1, "toys": 1}, (1, 0, 0, False)),
        (["anger"], {}, (0, 0, 0, False)),
        (["anger"] * 3, {"imps": 2}, (0, 0, 0, False)),
        (["anger"] * 3, {"imps": 1}, (0, 0, 0, True)),
        (["anger", "anger", "play"], {"imps": 1}, (0, 0, 0, True)),
        (["magic"] * 2, {}, (0, 0, 1, False)),
        (["magic"] * 2, {"mutations": 1}, (0, 0, 2, True)),
        (["magic"] * 3, {}, (0, 0, 2, True)),
        (["disease", "poop", "hunger"], {"manure": 1, "meat": 1}, (2, 2, 0, False)),
    ],
)
def test_one_pets_round(needs, given, expected):
    assert resolve_pet(needs, **given)[:4] == expected


@pytest.mark.rule("disease", "disease-card")
def test_example_9_disease():
    assert [resolve_pet(["disease"], manure=manure).suffering for manure in (1, 2, 3)] == [0, 2, 3]
    assert resolve_pet(["disease"] * 3).suffering == 2
    assert resolve_pet(["poop"], manure=3).suffering == 0
    assert resolve_pet(["poop"], manure=3, disease_needs_card=False).suffering == 3


@pytest.mark.rule("lost-suffering")
@pytest.mark.parametrize(
    ("switches", "fatal"),
    [
        ({}, 5),
        ({"rules": "published"}, 4),
        ({"lost_at": "size"}, 4),
        ({"rules": "published", "lost_at": "above_size"}, 5),
    ],
)
def test_how_much_suffering_loses_a_pet(switches, fatal):
    assert [resolve_pet(["play"] * count, size=4, **switches).lost for count in (fatal - 1, fatal)] == [
        False,
        True,
    ]
    game = table(keeper({**HUNGRY, "suffering": 0}, imps=0), **switches)
    assert bool(events(game, "lost")) == (fatal == 4)


@pytest.mark.parametrize(
    "wrong",
    [
        {"needs": ["hungry"]},
        {"needs": "poop"},
        {"size": 9},
        {"imps": -1},
        {"diet": "fish"},
        {"rules": "x"},
        {"colour": 1},
        {"finals": "ranked"},
    ],
)
def test_resolve_pet_names_a_bad_argument(wrong):
    with pytest.raises(petlab.PetlabError, match=next(iter(wrong))):
        resolve_pet(**{"needs": ["poop"], **wrong})


@pytest.mark.rule("evaluate")
def test_steps_come_in_order_whatever_the_cards():
    needs = ["potion", "disease", "magic", "anger", "play", "poop", "hunger"]
    steps = [event.data["need"] for event in resolve_pet(needs, size=7).events if event.kind != "need"]
    assert steps == needs[::-1]


@pytest.mark.rule("hunger")
def test_the_keeper_picks_the_food_and_the_oldest_goes_first():
    game = table(keeper(pet("Lifffard", "green hunger", "red hunger"), vegetables=[1, 1], meat=1))
    assert menu(game) == ["feed Lifffard meat", "feed Lifffard vegetables", "let Lifffard go hungry"]
    assert shop(play(game, "feed Lifffard vegetables")).vegetables == (1, 0, 0)
    assert totals(play(game, "let Lifffard go hungry")) == (1, 0, 0)
    with pytest.raises(petlab.IllegalMove, match="does not eat meat"):
        table(keeper(HUNGRY, vegetables=1, meat=1)).play("feed Wormie meat")


@pytest.mark.rule("play", "toy")
def test_example_8_one_imp_between_two_neighbours():
    game = petlab.scenario("petz", "one-imp-two-pets", played=True)
    assert not events(game, "suffering")


@pytest.mark.rule("play")
def test_an_imp_does_not_reach_across_the_diagonal():
    game = table(keeper(PLAYFUL, {}, {}, pet("Uni", "yellow play", "purple magic"), imps=2))
    play(game, "play between plots 1 and 2", "play between plots 1 and 3")
    assert (totals(game)[0], totals(game, 3)[0]) == (0, 1)


@pytest.mark.rule("anger")
def test_catching_is_a_choice():
    game = table(keeper(ANGRY, imps=3))
    assert menu(game) == ["catch Stegobully with 2 imps", "let Stegobully escape"]
    caught, gone = play(game.copy(), menu(game)[0]), play(game, menu(game)[1])
    assert (shop(caught).hospital, totals(caught)) == (2, (0, 0, 1))
    assert (shop(gone).hospital, totals(gone), shop(gone).plots[0].manure) == (0, None, 1)


@pytest.mark.rule("loss-cost")
@pytest.mark.parametrize(
    ("points", "switches", "left"),
    [(9, {}, 9), (10, {}, 9), (19, {}, 18), (20, {}, 18), (20, {"loss_penalty": False}, 20)],
)
def test_example_16_what_a_loss_costs(points, switches, left):
    assert shop(table(keeper(ANGRY, imps=0, reputation=points), **switches)).reputation == left


@pytest.mark.rule("canned-food", "lollipop", "box")
def test_food_and_treats_from_artifacts():
    game = table(keeper(HUNGRY, PLAYFUL, artifacts=["Canned Food", "Lollipop", "Magic Box"], imps=0))
    assert shop(play(game, "feed Wormie from Magic Box")).boxed == 0
    game.undo()
    play(game, "feed Wormie Canned Food", "give Lollipop to Trollie in plot 2")
    assert not events(game, "suffering") and shop(game).artifacts == ("Magic Box",)


@pytest.mark.rule("armor")
def test_armor_serves_two_imps_for_one_round():
    game = table(keeper(ANGRY, MAGICAL, artifacts=["Imp Armor"], imps=5))
    play(
        game, "add 1 strength with Imp Armor", "catch Stegobully with 1 imp", "add 1 antimagic with Imp Armor"
    )
    assert (totals(game, 1), shop(game).hospital) == ((0, 1, 0), 1)
    assert shop(to_round(game, 2)).plots[0].home.strength == 1


@pytest.mark.rule("employee")
@pytest.mark.parametrize(
    ("plot", "move", "after"),
    [
        (PLAYFUL, "play between plots 1 and 2 with Employee of the Month", (0, 0, 1)),
        (ANGRY, "catch Stegobully with 1 imp, using Employee of the Month", (0, 0, 1)),
        (MAGICAL, "add 2 antimagic with Imp Armor", (0, 0, 0)),
        (
            pet("Uni", "yellow disease", "purple magic", manure=5),
            "clear up to 4 manure with Long-Handled Shovel",
            (0, 0, 1),
        ),
    ],
)
def test_the_employee_counts_double(plot, move, after):
    artifacts = ["Employee of the Month", "Imp Armor", "Long-Handled Shovel"]
    assert totals(play(table(keeper(plot, artifacts=artifacts, imps=1)), move)) == after


@pytest.mark.rule("employee")
def test_the_employee_works_once_a_round():
    game = table(keeper(PLAYFUL, ANGRY, artifacts=["Employee of the Month"], imps=3))
    game.play("play between plots 1 and 2 with Employee of the Month")
    assert menu(game) == ["catch Stegobully with 2 imps", "let Stegobully escape"]


@pytest.mark.rule("shovel")
def test_the_shovel_works_between_poop_and_disease_and_may_be_split():
    plots = (
        pet("Wormie", "green poop", "green disease", manure=1),
        pet("Uni", "yellow disease", "purple magic", manure=2),
    )
    game = table(keeper(*plots, artifacts=["Long-Handled Shovel"], imps=2))
    play(game, "clear up to 2 manure with Long-Handled Shovel", "clear plot 1", "clear plot 2")
    assert totals(game) == totals(game, 1) == (0, 0, 1)


@pytest.mark.rule("experiment")
def test_the_experimental_cage_is_set_each_round():
    game = table(keeper(pet("Snappy", "red anger", "yellow play", cage="Experimental Cage"), imps=0))
    assert len(menu(game)) == 6
    assert totals(play(game, "set Experimental Cage to a toy")) == (0, 0, 0)
    assert shop(to_round(game, 2)).plots[0].home.toys == 0


@pytest.mark.rule("jukebox")
def test_the_jukebox_is_set_free_once_and_then_for_gold():
    game = table(keeper({"pet": "Uni"}, bought=["Jukebox"]), phase="housing")
    play(game, "put Jukebox on plot 1", "set Jukebox to antimagic")
    assert (shop(game).gold, shop(game).plots[0].home[:2]) == (3, (1, 2))
    idle(game, lambda game: game.decision.kind == "retune").play("pay 1 gold to set Jukebox to strength")
    assert shop(to_round(game, 2)).plots[0].home[:2] == (2, 1)
    game = table(keeper({**PLAYFUL, "addon": "Jukebox"}, gold=1))
    assert shop(play(game, "pay 1 gold to set Jukebox to a toy")).gold == 0
    assert table(keeper({**PLAYFUL, "addon": "Jukebox"}, gold=0)).decision.kind == "play"


@pytest.mark.rule("wreckie")
@pytest.mark.parametrize(("green", "addon"), [("green anger", None), ("green poop", "Bouncy Ball")])
def test_an_angry_wreckie_smashes_its_addon(green, addon):
    game = to_round(table(keeper(pet("Wreckie", "red anger", green, addon="Bouncy Ball"))), 2)
    assert (shop(game).plots[0].addon, shop(game).plots[0].pet.name) == (addon, "Wreckie")


@pytest.mark.rule("radiate")
def test_glowie_mutates_the_others():
    glowie = pet("Glowie", "purple magic", "green poop", "yellow magic")
    game = table(keeper(glowie, pet("Wormie", "green poop", "green poop"), {**MAGICAL, "mutations": 1}))
    assert [totals(game, index) for index in range(3)] == [(0, 0, 1), (0, 1, 2), None]


def test_a_loss_is_traced_back_to_the_cards():
    game = petlab.scenario("petz", "dirty-cage", played=True)
    graph, log = petlab.reaction_graph(game), game.events
    poop = next(event for event in events(game, "need") if event.data["card"] == "green poop")
    path = nx.shortest_path(graph, poop.id, events(game, "lost")[0].id)
    assert [log[step].kind for step in path] == ["need", "manure", "illness", "suffering", "lost"]


def test_the_trace_reaches_earlier_rounds():
    plot = pet("Wormie", "green poop", "green poop", suffering=2)
    hand = ["green disease", "yellow disease"]
    game = table(
        keeper(plot, hand=hand), top=["green disease", "green anger", "green anger", "yellow disease"]
    )
    idle(game, lambda game: events(game, "lost"))
    causes = nx.ancestors(petlab.reaction_graph(game), events(game, "lost")[0].id)
    assert game.turn > 1 and {event.id for event in events(game, "need")[:2]} <= causes
